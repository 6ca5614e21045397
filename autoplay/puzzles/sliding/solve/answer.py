"""Board -> solution, by the best search that is ready. Its route is replayed under the rules before anyone sees it."""

from itertools import pairwise

import numpy as np

from autoplay.core.errors import AutoplayError, BadInput
from autoplay.core.geometry import Array
from autoplay.core.messages import joined, msg
from autoplay.puzzles.effort import Effort
from autoplay.puzzles.kind import SearchInterrupted
from autoplay.puzzles.sliding import goals, rules
from autoplay.puzzles.sliding.rules import Slides, Sliding
from autoplay.puzzles.sliding.solve import cache, quick, shortest
from autoplay.puzzles.sliding.solve.construct import construct
from autoplay.puzzles.sliding.solve.engine import Engine, engine
from autoplay.puzzles.sliding.solve.problem import Layout, Problem, Result, Route
from autoplay.storage import files


def _problem(puzzle: Sliding, clicks: bool = False) -> tuple[Problem, Array]:
    """Mirrored as the tables want it, with the puzzle's cell for each of the problem's."""
    layout = Layout(*rules.shape(puzzle), rules.goal_of(puzzle).index(None))
    as_given = Problem(np.array(rules.homes(puzzle)), layout, clicks)
    grid = as_given.mirrored()
    return as_given.seen_as(grid), grid.ravel()


def _needs_the_engine(puzzle: Sliding) -> bool:
    is_small = len(rules.flatten(puzzle.tiles)) <= shortest.MOST_CELLS
    return not (is_small or rules.obstacle(puzzle) or rules.is_solved(puzzle))


def expect(puzzle: Sliding) -> None:
    if _needs_the_engine(puzzle):
        engine().prepare(_problem(puzzle)[0].layout)


def prepare(puzzle: Sliding, effort: Effort) -> None:
    """Only a proof is worth waiting for a compiler. Loading takes a second, which a level in play cannot spare."""
    if not _needs_the_engine(puzzle):
        return
    layout, ours = _problem(puzzle)[0].layout, engine()

    def is_worth_waiting() -> bool:
        may_load = ours.has_worked or not effort.is_urgent
        return effort.optimal or (may_load and ours.has_only_to_load(layout))

    ours.prepare(layout)
    ours.wait(layout, is_worth_waiting, effort.progress)


def _slides(puzzle: Sliding, route: Route, proved: bool, by_clicks: bool) -> Slides:
    cells, moves = list(rules.flatten(puzzle.tiles)), []
    for here, there in pairwise(route):
        tile = cells[there]
        assert tile is not None
        cells[here], cells[there] = tile, None
        moves.append(tile)
    clicks = len(rules.run_ends(rules.blank_route(puzzle, moves)))
    return Slides(moves=moves, clicks=clicks, optimal=proved, by_clicks=by_clicks)


def _why_plain(ours: Engine, layout: Layout) -> str | None:
    """None if the engine is about to be ready."""
    if ours.fault:
        return msg("the compiled search does not work here ({fault}), so solutions are longer", fault=ours.fault)
    if ours.has_only_to_load(layout):
        return None
    try:
        files.check_writable(cache.folder())
    except BadInput as error:
        return msg(
            "{error}; so the strongest search is not kept between runs, and until it is ready solutions are longer",
            error=error,
        )
    return msg("the strongest search is being prepared in the background, once; until then solutions are longer")


def _search(problem: Problem, effort: Effort, found: list[Route]) -> Result:
    """Routes are added to `found` as they improve."""
    if problem.layout.cells <= shortest.MOST_CELLS:
        return Result(shortest.shortest(problem), proved=True)
    ours = engine()
    if ours.is_ready(problem.layout) and (result := ours.search(problem, effort, found.append)):
        return result
    if effort.optimal:
        raise AutoplayError(
            msg("a proof needs the compiled search, which does not work here ({fault})", fault=ours.fault)
        )
    if reason := _why_plain(ours, problem.layout):
        effort.say(reason)
    route = found[-1] if found else quick.search(problem, effort.seconds, may_overrun=effort.is_urgent)
    is_direct = not problem.clicks and problem.cost(route) == problem.least_moves
    return Result(route, proved=is_direct)


def solve(puzzle: Sliding, effort: Effort) -> Slides:
    if reason := rules.obstacle(puzzle):
        return Slides(solvable=False, reason=joined(". ", [reason, goals.advice(puzzle)]))
    if rules.is_solved(puzzle):
        return Slides(optimal=True)
    problem, cells = _problem(puzzle, clicks=effort.fewest == "clicks")
    found: list[Route] = []
    try:
        route, proved = _search(problem, effort, found)
    except KeyboardInterrupt as interrupt:
        if type(interrupt) is not KeyboardInterrupt:
            raise
        best = found[-1] if found else construct(problem)
        raise SearchInterrupted(_slides(puzzle, cells[best].tolist(), False, problem.clicks)) from None
    return _slides(puzzle, cells[route].tolist(), proved, problem.clicks)
