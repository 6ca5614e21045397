"""The likeliest ways to fill a box, given the scores of its cells and seams."""

import heapq
import itertools
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from typing import NamedTuple

import numpy as np

from autoplay.puzzles.klotski.read.cells import Scores
from autoplay.puzzles.klotski.rules import Block, Cell, Shape

Stock = Mapping[Shape, int | None]  # how many blocks of each shape there are; None is any number
_MOST_TRIED = 300  # partial tilings for each cell: clear scores need a few dozen


class Tiling(NamedTuple):
    cost: float
    blocks: frozenset[Block]

    def disputed(self, other: "Tiling") -> list[Cell]:
        return sorted({cell for block in self.blocks ^ other.blocks for cell in block.cells()})


class _Piece(NamedTuple):
    cost: float
    mask: int  # a bit for each cell
    block: Block | None  # None is an empty cell


def stock_of(blocks: Iterable[Block]) -> Counter[Shape]:
    return Counter(block.shape for block in blocks)


def _pieces(scores: Scores, shapes: Iterable[Shape]) -> list[list[_Piece]]:
    """For each cell, what may begin there. A seam is paid for by the cell to its left or above, and so only once."""
    rows, cols = scores.states.shape[:2]
    fullness = scores.fullness
    joins = scores.joins.copy()
    joins[:, -1, 0] = joins[-1, :, 1] = 0  # the box's own sides are no seams
    if_empty, if_filled = np.maximum(fullness, 0).tolist(), np.maximum(-fullness, 0).tolist()
    if_apart, if_joined = np.maximum(joins, 0).tolist(), np.maximum(-joins, 0).tolist()

    def piece(block: Block) -> _Piece:
        cost, mask = 0.0, 0
        for row, col in block.cells():
            right = if_joined if col + 1 < block.col + block.width else if_apart
            below = if_joined if row + 1 < block.row + block.height else if_apart
            cost += if_filled[row][col] + right[row][col][0] + below[row][col][1]
            mask |= 1 << (row * cols + col)
        return _Piece(cost, mask, block)

    found = []
    for row, col in np.ndindex(rows, cols):
        empty = _Piece(if_empty[row][col] + sum(if_apart[row][col]), 1 << (row * cols + col), None)
        blocks = (Block(row, col, *shape) for shape in shapes)
        found.append([empty, *(piece(block) for block in blocks if block.is_inside((rows, cols)))])
    return found


def cheapest(scores: Scores, stock: Stock, most_cost: float) -> Iterator[Tiling | None]:
    """In order of cost. A None ends them if the scores are too vague to search through."""
    pieces = _pieces(scores, stock)
    all_cells = (1 << len(pieces)) - 1
    tie_break = itertools.count()
    queue: list[tuple[float, int, int, tuple[Block, ...]]] = [(0.0, next(tie_break), 0, ())]
    for _ in range(_MOST_TRIED * len(pieces)):
        if not queue:
            return
        cost, _, taken, blocks = heapq.heappop(queue)
        used = [block.shape for block in blocks]
        if taken == all_cells:
            if all(count in (None, used.count(shape)) for shape, count in stock.items()):
                yield Tiling(cost, frozenset(blocks))
            continue
        first_free = (~taken & (taken + 1)).bit_length() - 1
        for piece in pieces[first_free]:
            block = piece.block
            is_used_up = block is not None and stock[block.shape] == used.count(block.shape)
            if cost + piece.cost <= most_cost and not piece.mask & taken and not is_used_up:
                more = (*blocks, block) if block else blocks
                heapq.heappush(queue, (cost + piece.cost, next(tie_break), taken | piece.mask, more))
    yield None
