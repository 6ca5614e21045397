"""What tells a layout, even a faulty one, from the other kinds of puzzle: above all, neighbours with one mark."""

from itertools import pairwise

from autoplay.puzzles.klotski import rules
from autoplay.puzzles.klotski.parse.blocks import Grid
from autoplay.puzzles.klotski.rules import EMPTY, Block

_LEAST_JOINS = 4  # pairs of neighbours with one mark: a 2x2 block has as many
_IN_A_MATRIX = {EMPTY, "0", "1", "2"}  # of a figure; they fill over half of it, even with its nodes' names round it


def has_a_square(grid: Grid) -> bool:
    groups = map(set, rules.cells_by_mark(grid).values())
    return any(cells.issuperset(Block(*cell, 2, 2).cells()) for cells in groups for cell in cells)


def has_cao(grid: Grid) -> bool:
    """And is too wide for pairs of names."""
    return len(grid) > 2 and max(map(len, grid)) > 2 and any("曹" in row or "曹操" in row for row in grid)


def has_blocks(grid: Grid) -> bool:
    marks = [mark for row in grid for mark in row]
    if "1" in marks and 2 * sum(mark in _IN_A_MATRIX for mark in marks) > len(marks):
        return False
    if all(mark.isdecimal() or mark == EMPTY for mark in marks):  # lists of lines repeat their numbers too
        return has_a_square(grid) and min(map(len, grid)) > 2
    across = [pair for row in grid for pair in pairwise(row)]
    down = [pair for above, below in pairwise(grid) for pair in zip(above, below, strict=False)]
    joins = [sum(one == other != EMPTY and one.isalnum() for one, other in pairs) for pairs in (across, down)]
    return min(joins) > 0 and sum(joins) >= _LEAST_JOINS
