"""A beam in plain NumPy, for while the engine is not ready. It keeps a tenth as many boards, and has no tables."""

import math
import time

import numpy as np

from autoplay.core.geometry import Array
from autoplay.puzzles.sliding.solve.construct import construct, finish
from autoplay.puzzles.sliding.solve.guides import UNIT, Guide, plain_guide
from autoplay.puzzles.sliding.solve.problem import Problem, Route, neighbours

_MOST_CELLS = 110  # on a larger board it does not beat the construction
_DETOUR = 1.8  # a solution's length, over the tiles' distance
_NARROWEST, _WIDEST = 24, 1500
_LAYER_SECONDS, _BOARD_SECONDS = 1.2e-4, 1.2e-6  # what a layer costs, and each board in it
_TURN = 2 * UNIT  # where clicks count
_SEEN = 1 << 18


class _Beam:
    """Each array has an entry for each board. A board's blank is stored as the number of cells."""

    def __init__(self, problem: Problem, guide: Guide) -> None:
        rows, cols, blank = problem.layout
        cells = problem.layout.cells
        self._problem = problem
        self._guide = guide
        self._beside = neighbours(rows, cols)
        row, col = np.divmod(np.arange(cells), cols)
        # By axis, for each cell or the tile that belongs there: its line, and its place along that. The blank has none.
        self._line = np.array([[*row, -1], [*col, -1]])
        self._place = self._line[::-1]
        self._cells_in_line = np.full((2, max(rows, cols), max(rows, cols)), cells)  # padded with a second blank
        self._cells_in_line[0, :rows, :cols] = problem.layout.grid
        self._cells_in_line[1, :cols, :rows] = problem.layout.grid.T
        scrambled = np.arange(1, cells * cells + 1, dtype=np.uint64) * np.uint64(0x9E3779B97F4A7C15)
        keys = ((scrambled ^ scrambled >> np.uint64(29)) * np.uint64(0xBF58476D1CE4E5B9)).view(np.int64) >> 8
        keys = keys.reshape(cells, cells)
        self._keys = keys ^ keys.diagonal()[:, None]  # so that the goal's key is 0
        self._seen = np.ones(_SEEN, np.int64)

        held = np.flatnonzero(problem.board != blank)
        self._boards = np.array([[*np.where(problem.board == blank, cells, problem.board), cells]], np.uint8)
        self._key = np.bitwise_xor.reduce(self._keys[problem.board[held], held], keepdims=True)
        self._score = np.zeros(1, np.int64)
        self._gap = np.array([problem.start])
        self._way = np.array([-1])
        self._history: list[tuple[Array, Array]] = []  # each board's parent, and its blank's cell

    @property
    def is_solved(self) -> bool:
        return bool(self._key[0] == 0)

    def _conflicts(self, parent: Array, axis: Array, tile: Array, gap: Array, source: Array) -> Array:
        """How many more pairs are in their own line in the wrong order, once each tile has gone to its gap."""
        home = self._line[axis, tile]
        change = (home == self._line[axis, gap]).astype(int) - (home == self._line[axis, source])
        some = np.flatnonzero(change)
        axis, home = axis[some, None], home[some, None]
        others = self._boards[parent[some, None], self._cells_in_line[axis[:, 0], home[:, 0]]]
        lies_after = np.arange(others.shape[1]) - self._place[axis, gap[some, None]]
        belongs_after = self._place[axis, others] - self._place[axis, tile[some, None]]
        change[some] *= ((self._line[axis, others] == home) & (lies_after * belongs_after < 0)).sum(axis=1)
        return change

    def advance(self, width: int) -> bool:
        """Returns False if every way on has been seen before. The most promising board comes first."""
        guide = self._guide
        parent, way = np.nonzero((self._beside[self._gap] >= 0) & (np.arange(4) != (self._way ^ 1)[:, None]))
        gap = self._gap[parent]
        source = self._beside[gap, way]
        tile = self._boards[parent, source]
        key = self._key[parent] ^ self._keys[tile, gap] ^ self._keys[tile, source]
        score = self._score[parent] + guide.cost[tile, gap] - guide.cost[tile, source]
        score += guide.conflict * self._conflicts(parent, way >> 1, tile, gap, source)
        if self._problem.clicks:
            score += _TURN * (way != self._way[parent])
        front = np.argmax(self._boards[:, guide.order] != guide.order, axis=1)
        rank = score + guide.lure[np.minimum(front[parent], guide.rank[source]), source]
        rank[key == 0] = rank.min() - 1

        fresh = np.unique(key, return_index=True)[1]
        fresh = fresh[self._seen[key[fresh] % _SEEN] != key[fresh]]
        if not len(fresh):
            return False
        kept = fresh[np.argsort(rank[fresh])[:width]]
        self._key, self._score, self._gap, self._way = key[kept], score[kept], source[kept], way[kept]
        self._seen[self._key % _SEEN] = self._key
        self._boards = self._boards[parent[kept]]
        each = np.arange(len(kept))
        self._boards[each, gap[kept]] = tile[kept]
        self._boards[each, self._gap] = self._problem.layout.cells
        self._history.append((parent[kept], self._gap))
        return True

    def route(self) -> Route:
        cells, board = [], 0
        for parents, gaps in reversed(self._history):
            cells.append(int(gaps[board]))
            board = parents[board]
        return [self._problem.start, *reversed(cells)]


def search(problem: Problem, seconds: float, may_overrun: bool = False) -> Route:
    """With `may_overrun`, the time sets only the beam's width: one that is cut off leaves a far longer route."""
    deadline = math.inf if may_overrun else time.perf_counter() + 0.9 * seconds
    constructed = construct(problem)
    if problem.layout.cells > _MOST_CELLS:
        return constructed
    layer_seconds = 0.6 * seconds / (_DETOUR * problem.distance + 10)
    width = int(np.clip((layer_seconds - _LAYER_SECONDS) / _BOARD_SECONDS, _NARROWEST, _WIDEST))
    beam = _Beam(problem, plain_guide(problem.layout))
    for _ in constructed:
        if beam.is_solved or time.perf_counter() > deadline or not beam.advance(width):
            break
    return problem.better(constructed, finish(problem, beam.route()))
