"""Goals other than the usual one: by name, or typed as rows."""

from collections.abc import Callable

import numpy as np

from autoplay.core.errors import BadInput
from autoplay.core.messages import joined, msg
from autoplay.puzzles.sliding import rules
from autoplay.puzzles.sliding.parse import one_board
from autoplay.puzzles.sliding.rules import Sliding, Tiles

BLANK_FIRST = "blank-first"


def _blank_first(rows: int, cols: int) -> list[int]:
    return [*range(1, rows * cols), 0]


def _snake(rows: int, cols: int) -> list[int]:
    cells = np.arange(rows * cols).reshape(rows, cols)
    cells[1::2] = cells[1::2, ::-1]
    return cells.ravel().tolist()


def _spiral(rows: int, cols: int) -> list[int]:
    left = np.arange(rows * cols).reshape(rows, cols)
    route = []
    while left.size:
        route += left[0].tolist()
        left = np.rot90(left[1:])
    return route


# Each gives the cells that the tiles fill in ascending order, and last the blank's.
_ROUTES: dict[str, Callable[[int, int], list[int]]] = {BLANK_FIRST: _blank_first, "snake": _snake, "spiral": _spiral}


def _typed(goal: str) -> Tiles:
    if not any(map(str.isdigit, goal)):
        raise BadInput(
            msg(
                "{goal!r} is not a goal; write {names}, or rows such as '1 2 3 / 8 _ 4 / 7 6 5'",
                goal=goal,
                names=joined(", ", _ROUTES),
            )
        )
    try:
        return one_board(goal).tiles
    except BadInput as error:
        raise BadInput(msg("the goal, {cause}", cause=error)) from None


def check(goal: str) -> None:
    if goal not in _ROUTES:
        _typed(goal)


def _named(puzzle: Sliding, goal: str) -> Tiles:
    rows, cols = rules.shape(puzzle)
    ascending = sorted(tile for tile in rules.flatten(puzzle.tiles) if tile is not None)
    tile_in = dict(zip(_ROUTES[goal](rows, cols), [*ascending, None], strict=True))
    return rules.fold([tile_in[cell] for cell in range(rows * cols)], cols)


def aimed(puzzle: Sliding, goal: str) -> Sliding:
    """The same board with this goal. A picture has only one."""
    if puzzle.picture:
        return puzzle
    tiles = _named(puzzle, goal) if goal in _ROUTES else _typed(goal)
    try:
        return Sliding(tiles=puzzle.tiles, goal=tiles, board=puzzle.board)
    except ValueError:
        rows, cols = rules.shape(puzzle)
        raise BadInput(
            msg(
                "the goal must have the same shape and the same tiles as the board, which is {rows}x{cols}",
                rows=rows,
                cols=cols,
            )
        ) from None


def likely_other(puzzle: Sliding) -> str | None:
    """The goal that a game may mean, where the usual one has no solution."""
    if puzzle.goal is None and rules.obstacle(puzzle) and not rules.obstacle(aimed(puzzle, BLANK_FIRST)):
        return BLANK_FIRST
    return None


def reachable(puzzle: Sliding) -> list[str]:
    return [name for name in _ROUTES if not rules.obstacle(aimed(puzzle, name))]


def advice(puzzle: Sliding) -> str:
    """For a board with no solution: which goal was assumed, and what to do."""
    if puzzle.picture:
        return msg(
            "The goal was the picture as it was put together; check that in the overlay of `detect`, or deal again"
        )
    if puzzle.goal is not None:
        if name := next((name for name in _ROUTES if _named(puzzle, name) == puzzle.goal), None):
            return msg("The goal was {name}; check it and the tiles, or deal again", name=name)
        return msg("The goal was the one given; check it and the tiles, or deal again")
    blank = rules.cell_name(rules.goal_of(puzzle).index(None), rules.shape(puzzle)[1])
    assumed = msg("The goal assumed was the tiles in order, with the blank at {blank}", blank=blank)
    if others := reachable(puzzle):
        return msg(
            "{assumed}. There is a solution with --goal {goals}; else check the tiles, or deal again",
            assumed=assumed,
            goals=joined(" or ", others),
        )
    return msg("{assumed}. Check the tiles, deal again, or give the game's goal with --goal", assumed=assumed)
