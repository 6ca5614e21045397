"""Which paths to look for, for how long, and the verdict."""

import math
import time
from collections.abc import Iterator
from itertools import islice

from autoplay.core.errors import SearchLimit
from autoplay.core.messages import msg
from autoplay.puzzles.effort import Effort
from autoplay.puzzles.fill import rules
from autoplay.puzzles.fill.rules import Cell, Fill, Route
from autoplay.puzzles.fill.solve.graph import graph_of
from autoplay.puzzles.fill.solve.reasons import why_impossible
from autoplay.puzzles.fill.solve.search import Search

_PATIENCE_IN_PLAY = 20.0  # seconds. A level with no answer is lost, which is worse than a late one
_FOR_THE_LAST_NUMBER = 0.8  # of the time, before a path may end elsewhere
_UNNOTICED = 0.3  # seconds, after which progress is shown
_NONE_FOUND = msg("a complete search found no path through all the cells that keeps to the rules")


class _Clock:
    def __init__(self, effort: Effort) -> None:
        self._began = time.perf_counter()
        self._progress = effort.progress
        usual = max(effort.seconds, _PATIENCE_IN_PLAY) if effort.is_urgent else effort.seconds
        self._seconds = math.inf if effort.optimal else usual

    def check(self, share: float) -> None:
        """Raises SearchLimit once this share of the time is spent."""
        spent = time.perf_counter() - self._began
        if spent > share * self._seconds:
            raise SearchLimit(
                msg(
                    "in {seconds:g} s no path was found, and no proof that there is none; allow more with --time, "
                    "or use --optimal",
                    seconds=self._seconds,
                )
            )
        if spent > _UNNOTICED:
            self._progress(msg("searching for a path"), spent / self._seconds or None)


def _paths(puzzle: Fill, clock: _Clock, share: float) -> Iterator[tuple[Cell, ...]]:
    if why_impossible(puzzle):
        return
    if len(cells := rules.open_cells(puzzle)) == 1:
        yield tuple(cells)
        return
    graph = graph_of(puzzle)
    for path in Search(graph, lambda: clock.check(share)).paths():
        yield tuple(graph.cells[node] for node in path)


def _best_first(puzzle: Fill, effort: Effort) -> Iterator[tuple[Cell, ...]]:
    """Most games want the path to end on the last number, and none forbids it."""
    clock = _Clock(effort)
    given, is_undecided = set(), False
    if len(puzzle.waypoints) > 1 and puzzle.end is None:
        try:
            for path in _paths(puzzle.model_copy(update={"end": puzzle.waypoints[-1]}), clock, _FOR_THE_LAST_NUMBER):
                given.add(path)
                yield path
        except SearchLimit:
            is_undecided = not given
    for path in _paths(puzzle, clock, 1):
        if is_undecided and path[-1] != puzzle.waypoints[-1]:
            effort.say(msg("no path that ends on the last number was found in the time, but there may be one"))
        if path not in given:
            yield path


def solve(puzzle: Fill, effort: Effort) -> Route:
    """Each variant is another path, until there are no more; then they come round again."""
    found: list[tuple[Cell, ...]] = []
    try:
        for path in islice(_best_first(puzzle, effort), effort.variant + 1):
            found.append(path)
    except SearchLimit:
        if not found:
            raise
    if not found:
        return Route(solvable=False, reason=why_impossible(puzzle) or _NONE_FOUND)
    path = found[effort.variant % len(found)]
    rules.replay(puzzle, path)
    return Route(path=path)
