"""A board as the searches take it, and the routes that they give."""

import functools
from dataclasses import dataclass, replace
from itertools import pairwise
from typing import NamedTuple, Self

import numpy as np

from autoplay.core.geometry import Array

Route = list[int]


class Layout(NamedTuple):
    """All that tables depend on."""

    rows: int
    cols: int
    blank: int  # its home

    @property
    def cells(self) -> int:
        return self.rows * self.cols

    @property
    def grid(self) -> Array:
        """(rows, cols): each cell's number."""
        return np.arange(self.cells).reshape(self.rows, self.cols)


@dataclass(frozen=True)
class Problem:
    board: Array  # the tile in each cell
    layout: Layout
    clicks: bool = False  # whether a run of moves in one direction costs one

    @property
    def start(self) -> int:
        """The blank's cell."""
        return int(np.argmax(self.board == self.layout.blank))

    @property
    def distance(self) -> int:
        """Of all tiles from their homes, the blank's too."""
        row, col = np.divmod(np.arange(self.layout.cells), self.layout.cols)
        return int((abs(row - row[self.board]) + abs(col - col[self.board])).sum())

    @property
    def least_moves(self) -> int:
        """The same without the blank's. No route is shorter."""
        rows, cols, blank = self.layout
        return self.distance - int(steps_between(rows, cols)[self.start, blank])

    def cost(self, route: Route) -> int:
        if self.clicks:
            return int(np.count_nonzero(np.diff(route, 2))) + 1
        return len(route) - 1

    def better(self, *routes: Route) -> Route:
        return min(routes, key=lambda route: (self.cost(route), len(route)))

    def after(self, route: Route) -> Self:
        board = self.board.tolist()
        for here, there in pairwise(route):
            board[here], board[there] = board[there], board[here]
        return replace(self, board=np.array(board))

    def seen_as(self, grid: Array) -> Self:
        """The board in these cells, renumbered. They are all of them, turned over, or a part with its own tiles."""
        cells = grid.ravel()
        number = np.zeros(self.layout.cells, int)
        number[cells] = np.arange(len(cells))
        layout = Layout(len(grid), len(grid[0]), int(number[self.layout.blank]))
        return replace(self, board=number[self.board[cells]], layout=layout)

    def mirrored(self) -> Array:
        """The grid, turned over so that the blank's home is in its last quarter."""
        rows, cols, blank = self.layout
        down = -1 if 2 * (blank // cols) < rows - 1 else 1
        across = -1 if 2 * (blank % cols) < cols - 1 else 1
        return self.layout.grid[::down, ::across]

    def turned_upright(self) -> Array:
        """The same, and no wider than it is tall."""
        grid = self.mirrored()
        return grid if self.layout.rows >= self.layout.cols else grid.T


class Result(NamedTuple):
    route: Route
    proved: bool = False  # that none costs less


@functools.lru_cache(maxsize=8)
def neighbours(rows: int, cols: int) -> Array:
    """(cells, 4): the cell above, below, left and right, or -1. Direction d ^ 1 is the opposite of d."""
    grid = np.pad(np.arange(rows * cols, dtype=np.int32).reshape(rows, cols), 1, constant_values=-1)
    return np.stack([grid[:-2, 1:-1], grid[2:, 1:-1], grid[1:-1, :-2], grid[1:-1, 2:]], axis=2).reshape(-1, 4)


@functools.lru_cache(maxsize=8)
def steps_between(rows: int, cols: int) -> Array:
    """(cells, cells)"""
    row, col = np.divmod(np.arange(rows * cols, dtype=np.int32), cols)
    return abs(row - row[:, None]) + abs(col - col[:, None])


def join(first: Route, second: Route) -> Route:
    """One route and then the other, less any steps that cancel where they meet."""
    shared = 1
    while shared < min(len(first), len(second)) and first[-1 - shared] == second[shared]:
        shared += 1
    return first[: len(first) - shared + 1] + second[shared:]
