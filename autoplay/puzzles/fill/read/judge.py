"""Choosing the level that a board shows. What games deal is likelier: one piece, one start, and a way through."""

import functools
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import islice

import cv2
import numpy as np

from autoplay.core.errors import SearchLimit
from autoplay.core.messages import msg
from autoplay.puzzles.effort import Effort
from autoplay.puzzles.fill import rules, solve
from autoplay.puzzles.fill.read import customs
from autoplay.puzzles.fill.read.accounts import Account
from autoplay.puzzles.fill.read.looks import Meaning
from autoplay.puzzles.fill.rules import Cell, Fill
from autoplay.vision.cell_grid import Grid

Order = Callable[[tuple[Cell, ...]], tuple[Cell, ...] | None]  # of these numbered cells

LEAST_MARGIN = 2.5  # the cost of the next best account, less that of the best
_WIDE_MARGIN = 6.0  # none is sought beyond this
_MOST_COST = 7.0  # of an account that is accepted
_MOST_ACCOUNTS = 300
_NO_SOLUTION, _ILLEGIBLE, _FREE_START, _NO_LEVEL = 5.0, 4.0, 1.5, 1.0  # costs
_FEWEST_CELLS = 4
_MOST_NUMBERED = 0.6  # of the cells; a board with more is a menu, a calendar or sliding tiles
_QUICK_SEARCH = Effort(seconds=0.05)
TO_VISIT = Meaning.PLAIN, Meaning.START, Meaning.END, Meaning.NUMBER


@dataclass(frozen=True)
class Finding:
    """A level, or the reason that there is none."""

    cost: float
    account: Account
    puzzle: Fill | None = None
    reason: str = ""


@functools.lru_cache(maxsize=64)
def _may_be_solvable(puzzle: Fill) -> bool:
    try:
        return solve.solve(puzzle, _QUICK_SEARCH).solvable
    except SearchLimit:
        return True


def may_be_solvable(puzzle: Fill) -> bool:
    return _may_be_solvable(puzzle.model_copy(update={"board": None}))


def _are_joined(cells: Sequence[Cell], grid: Grid, by_way_of: Sequence[Cell] = ()) -> bool:
    mask = np.zeros(grid.shape, np.uint8)
    mask[tuple(np.transpose([*cells, *by_way_of]))] = 1
    pieces = cv2.connectedComponents(mask, connectivity=4)[1]
    return len({pieces[cell] for cell in cells}) == 1


def _is_a_level(account: Account, grid: Grid) -> bool:
    cells = account.cells(*TO_VISIT)
    starts, ends, numbers = (len(account.cells(each)) for each in (Meaning.START, Meaning.END, Meaning.NUMBER))
    has_marks_of_one_sort = starts == ends == 0 and numbers > 1 if numbers else ends <= starts <= 1
    if len(cells) < _FEWEST_CELLS or not has_marks_of_one_sort or not _are_joined(cells, grid):
        return False
    return bool(np.ptp(cells, axis=0).max() < rules.LARGEST_SIDE)


def _puzzle(account: Account, grid: Grid, waypoints: tuple[Cell, ...]) -> Fill:
    """Cut to the cells to visit."""
    cells = set(account.cells(*TO_VISIT))
    (top, left), (rows, cols) = np.min(list(cells), axis=0).tolist(), (np.ptp(list(cells), axis=0) + 1).tolist()

    def moved(cell: Cell) -> Cell:
        return cell[0] - top, cell[1] - left

    signs = [
        [rules.OPEN if (top + row, left + col) in cells else rules.HOLE for col in range(cols)] for row in range(rows)
    ]
    x, y, width, height = (round(value, 1) for value in grid.part(top, left, rows, cols).box)
    return Fill(
        cells=tuple(map("".join, signs)),
        start=next(map(moved, waypoints or account.cells(Meaning.START)), None),
        end=next(map(moved, account.cells(Meaning.END)), None),
        waypoints=tuple(map(moved, waypoints)),
        walls=tuple((moved(one), moved(other)) for one, other in sorted(account.walls) if {one, other} <= cells),
        board=(x, y, width, height),
    )


def _could_be_any_grid(puzzle: Fill) -> bool:
    """With no start, only its holes speak for it. A list that stops short of its last row has those too."""
    return puzzle.start is None and "".join(puzzle.cells).rstrip(rules.HOLE).count(rules.HOLE) < 2


def _finding(account: Account, grid: Grid, order: Order) -> Finding | None:
    def no_level(reason: str, cost: float = _NO_LEVEL) -> Finding:
        return Finding(account.cost + cost, account, reason=reason)

    if account.cells(Meaning.FOREIGN):
        return no_level(msg("it shows something that such puzzles do not have"))
    if account.cells(Meaning.DRAWN):
        is_a_path = _are_joined(account.cells(Meaning.DRAWN), grid, account.cells(Meaning.START, Meaning.NUMBER))
        return no_level(msg("a path is already drawn on it; start the level again")) if is_a_path else None
    if not _is_a_level(account, grid):
        return None
    numbered = tuple(account.cells(Meaning.NUMBER))
    if len(numbered) > _MOST_NUMBERED * len(account.cells(*TO_VISIT)):
        return no_level(msg("most of its cells are numbered"))
    waypoints = order(numbered) if numbered else ()
    if waypoints is None:
        return no_level(msg("its numbers are not plainly 1, 2, 3 and so on"), _ILLEGIBLE)
    if waypoints and list(waypoints) == account.cells(*TO_VISIT)[: len(waypoints)]:
        return no_level(msg("its first cells are numbered in order, as in a menu of levels"))
    puzzle = _puzzle(account, grid, waypoints)
    if _could_be_any_grid(puzzle):
        return no_level(msg("it has no start, and too few holes to tell it from any other grid"))
    oddity = _FREE_START * (puzzle.start is None) + _NO_SOLUTION * (not may_be_solvable(puzzle))
    return Finding(account.cost + oddity + customs.cost(account.meant), account, puzzle)


def _is_settled(best: Sequence[Finding], cost: float) -> bool:
    """Whether no account of this cost or more can change the verdict."""
    if not best:
        return cost > _MOST_COST
    needs_a_margin = best[0].puzzle is not None
    has_a_rival = len(best) > 1 and cost > best[1].cost
    return has_a_rival or cost > best[0].cost + _WIDE_MARGIN * needs_a_margin


def best_two(accounts: Iterator[Account], grid: Grid, order: Order, must_be_solvable: bool = False) -> list[Finding]:
    """The best, and the best that differs from it. There are fewer where no more come near."""
    best: list[Finding] = []
    for account in islice(accounts, _MOST_ACCOUNTS):
        if _is_settled(best, account.cost):
            break
        found = _finding(account, grid, order)
        if found is None or (must_be_solvable and found.puzzle and not may_be_solvable(found.puzzle)):
            continue
        first, *others = sorted([*best, found], key=lambda finding: finding.cost)
        best = [first, *[other for other in others if other.puzzle != first.puzzle][:1]]
    return best


def margin(best: Sequence[Finding]) -> float:
    """A costly account has as its rival that the board is something else altogether."""
    to_the_next = best[1].cost - best[0].cost if len(best) > 1 else _WIDE_MARGIN
    return min(to_the_next, _MOST_COST + LEAST_MARGIN - best[0].cost, _WIDE_MARGIN)
