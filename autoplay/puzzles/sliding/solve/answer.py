"""Board -> solution. Whatever the search returns is replayed under the rules before anyone sees it."""

import threading

import numpy as np

from autoplay.geometry import Array
from autoplay.puzzles.kind import Effort, SearchInterrupted
from autoplay.puzzles.sliding import goals, rules
from autoplay.puzzles.sliding.rules import Slides, Sliding

_preparing = threading.Lock()  # so that two threads do not both build one table


def _mirrored(puzzle: Sliding) -> tuple[Array, int, Array]:
    """The board, the blank's home, and the mirror that takes that home towards the last cell, as the tables want."""
    rows, cols = rules.shape(puzzle)
    home = rules.goal_of(puzzle).index(None)
    row, col = divmod(home, cols)
    mirror = (
        np.arange(rows * cols)
        .reshape(rows, cols)[:: -1 if 2 * row < rows - 1 else 1, :: -1 if 2 * col < cols - 1 else 1]
        .ravel()
    )
    return mirror[np.array(rules.homes(puzzle))[mirror]], int(mirror[home]), mirror


def prepare(puzzle: Sliding, effort: Effort) -> None:
    if not (rules.obstacle(puzzle) or rules.is_solved(puzzle)):
        from autoplay.puzzles.sliding.solve import strategy

        with _preparing:
            strategy.prepare(_mirrored(puzzle)[1], *rules.shape(puzzle), effort)


def solve(puzzle: Sliding, effort: Effort) -> Slides:
    if reason := rules.obstacle(puzzle):
        return Slides(solvable=False, reason=f"{reason}. {goals.advice(puzzle)}")
    if rules.is_solved(puzzle):
        return Slides(optimal=True)
    from autoplay.puzzles.sliding.solve import strategy

    board, blank, mirror = _mirrored(puzzle)
    search = strategy.Search(board, blank, *rules.shape(puzzle), effort)

    def answer() -> Slides:
        cells, route, moves = list(rules.flatten(puzzle.tiles)), mirror[search.best].tolist(), []
        for here, there in zip(route, route[1:], strict=False):
            cells[here], cells[there] = cells[there], None
            moves.append(cells[here])
        clicks = len(rules.run_ends(rules.blank_route(puzzle, moves)))  # type: ignore[arg-type]
        return Slides(moves=moves, clicks=clicks, optimal=search.proved, by_clicks=search.clicks)  # type: ignore[arg-type]

    try:
        search.run()
    except KeyboardInterrupt as interrupt:
        if type(interrupt) is KeyboardInterrupt:
            raise SearchInterrupted(answer()) from None
        raise
    return answer()
