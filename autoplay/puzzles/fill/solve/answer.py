"""A depth-first search."""

import random
import time

from autoplay.core.errors import SearchLimit
from autoplay.puzzles.effort import Effort
from autoplay.puzzles.fill import rules
from autoplay.puzzles.fill.rules import Cell, Fill, Route
from autoplay.puzzles.fill.solve.reasons import why_impossible


def solve(puzzle: Fill, effort: Effort) -> Route:
    if reason := why_impossible(puzzle):
        return Route(solvable=False, reason=reason)
    deadline, chance = time.perf_counter() + effort.seconds, random.Random(effort.variant)
    first = rules.first_cell(puzzle)
    on_last = [puzzle.model_copy(update={"end": puzzle.waypoints[-1]})] if puzzle.waypoints and not puzzle.end else []
    for tried in [*on_last, puzzle]:
        stack: list[tuple[Cell, ...]] = [(cell,) for cell in ([first] if first else rules.open_cells(puzzle))]
        while stack:
            if time.perf_counter() > deadline:
                raise SearchLimit("no path was found in the time; try a longer --time")
            path = stack.pop()
            left = rules.remainder(tried, path)
            passed = tuple(cell for cell in path if cell in puzzle.waypoints)
            if passed != puzzle.waypoints[: len(passed)] or why_impossible(left):
                continue
            beside = rules.neighbours(left)
            if len(beside) == 1:
                return Route(path=path)
            steps = sorted(beside[path[-1]], key=lambda cell: -len(beside[cell]) + chance.random())
            stack += [(*path, cell) for cell in steps]
    return Route(solvable=False, reason="every way was tried, and none passes through all the cells")
