"""What tells a layout, even a faulty one, from the other kinds of puzzle: above all, neighbours with one mark."""

import re
from collections.abc import Sequence
from itertools import pairwise

from autoplay.puzzles.klotski import rules
from autoplay.puzzles.klotski.parse.blocks import Marks
from autoplay.puzzles.klotski.parse.rows import Row
from autoplay.puzzles.klotski.rules import EMPTY, Block

_LEAST_JOINS = 4  # pairs of neighbours with one mark: a 2x2 block has as many
_IN_A_MATRIX = {EMPTY, "0", "1", "2"}  # of a figure; they fill over half of it, even with its nodes' names round it
_NAME = r"""["']?[^\W_]\w*+["']?"""
_PAIR = rf"{_NAME}(?:\s*+(?:[,|]|<?-+>?)\s*+|\s++){_NAME}"
_BETWEEN_PAIRS = r"[\s,;/|()\[\]{}]"
_PAIRS = re.compile(rf"{_BETWEEN_PAIRS}*+(?:{_PAIR}(?:\s*+[;/|)\]}}]{_BETWEEN_PAIRS}*+|\s*+,?\s*+$))+")
_SPACED_PAIRS = re.compile(rf"\s*+(?:{_NAME}[\s-]++{_NAME}\s*+(?:,\s*+|$))+")


def are_pairs(lines: Sequence[str]) -> bool:
    """As a figure's lines are. Names such as room1 and room2, one under the other, look much like blocks."""
    return 2 * sum(bool(_PAIRS.fullmatch(line) or _SPACED_PAIRS.fullmatch(line)) for line in lines) >= len(lines)


def may_be_words(rows: Sequence[Row]) -> bool:
    """Such as hall and wall, which were cut into letters for being of one length."""
    words = ["".join(row.marks) for row in rows if row.is_packed]
    return 2 * sum(bool(re.search("[a-z]{3}", word)) for word in words) >= len(rows) and EMPTY not in "".join(words)


def may_be_tiles(grid: Marks) -> bool:
    marks = [mark for row in grid for mark in row]
    return len(set(marks)) == len(marks) and sum(not mark.isdecimal() for mark in marks) <= 1


def has_a_square(grid: Marks) -> bool:
    groups = map(set, rules.cells_by_mark(grid).values())
    return any(cells.issuperset(Block(*cell, 2, 2).cells()) for cells in groups for cell in cells)


def has_cao(grid: Marks) -> bool:
    """And is too wide for pairs of names."""
    return len(grid) > 2 and max(map(len, grid)) > 2 and any("曹" in row or "曹操" in row for row in grid)


def _may_be_a_matrix(grid: Marks) -> bool:
    marks = [mark for row in grid for mark in row]
    if {"1", "2"}.isdisjoint(marks) or 2 * sum(mark in _IN_A_MATRIX for mark in marks) <= len(marks):
        return False
    # Numbers that stand for shapes are mostly 0, 1 and 2 as well. A slip in a matrix makes at most two others.
    others = sum(mark.isdecimal() and mark not in _IN_A_MATRIX for row in grid[1:] for mark in row[1:])
    return others <= 2 or len(grid) == len(grid[-1])


def has_blocks(grid: Marks) -> bool:
    if _may_be_a_matrix(grid):
        return False
    marks = [mark for row in grid for mark in row]
    if all(mark.isdecimal() or mark == EMPTY for mark in marks):  # lists of lines repeat their numbers too
        return has_a_square(grid) and min(map(len, grid)) > 2
    across = [pair for row in grid for pair in pairwise(row)]
    down = [pair for above, below in pairwise(grid) for pair in zip(above, below, strict=False)]
    joins = [sum(one == other != EMPTY and one.isalnum() for one, other in pairs) for pairs in (across, down)]
    return min(joins) > 0 and sum(joins) >= _LEAST_JOINS
