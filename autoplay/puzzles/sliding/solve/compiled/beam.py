"""A beam: the most promising boards of one depth, and how each was reached."""

import functools
from typing import Any

import numpy as np

from autoplay.core.geometry import Array
from autoplay.puzzles.sliding.solve.compiled import layers
from autoplay.puzzles.sliding.solve.compiled.patterns import Patterns, indices
from autoplay.puzzles.sliding.solve.guides import UNIT, Guide
from autoplay.puzzles.sliding.solve.problem import Problem, Route, neighbours

STRETCH = 6  # layers to a call, at most: their steps must fit in a trail. Even, as the two layers swap roles
_MOST_BYTES = 150_000_000  # for the boards of one beam, and again for its history
_NO_WAY = 4
_HANDICAP = 100 * UNIT


@functools.lru_cache(maxsize=16)
def _constants(rows: int, cols: int, clicks: bool) -> tuple[Array, Array, Array]:
    """Hash keys, neighbours, and for each cell and last direction the open ones: two bits each, under a leading 1."""
    cells, beside = rows * cols, neighbours(rows, cols)
    keys = np.random.default_rng(0).integers(1 << 62, size=(cells, cells))
    ways = np.ones((cells, 5), np.int64)
    for last in range(5):
        for way in (way for way in range(4) if way ^ 1 != last and not (clicks and way == last)):
            ways[beside[:, way] >= 0, last] = ways[beside[:, way] >= 0, last] << 2 | way
    return keys ^ keys.diagonal()[:, None], beside, ways


class Beam:
    def __init__(self, problem: Problem, tables: Patterns, guide: Guide, widest: int, stretches: int) -> None:
        """It holds `widest` boards, or as many as fit in memory over so many `stretches`."""
        rows, cols, blank = problem.layout
        cells = problem.layout.cells
        self._problem = problem
        self._guide = guide
        self._longest = max(rows, cols) if problem.clicks else 1
        fan = max(3, rows - 1, cols - 1) if problem.clicks else 3
        tile = np.min_scalar_type(cells)
        board_bytes = cells * tile.itemsize
        fitting = min(1 << 20, _MOST_BYTES // (board_bytes + 24 * fan + 200), _MOST_BYTES // 8 // max(1, stretches))
        self._capacity = capacity = max(2, min(widest, fitting))

        # A slot is a board and then its table indices, so that one copy takes both.
        start = indices(tables, problem) if guide.weight else np.zeros(0, np.int32)
        words = np.zeros((capacity, -(-board_bytes // 8) + len(start) // 2), np.uint64)
        boards, index = words.view(tile), words.view(np.int32)
        boards[0, :cells] = np.where(problem.board == blank, cells, problem.board)
        offset = index.shape[1] - len(start)
        index[0, offset:] = start
        self._boards = boards

        keys, beside, ways = _constants(rows, cols, problem.clicks)
        held = np.flatnonzero(problem.board != blank)
        key = np.bitwise_xor.reduce(keys[problem.board[held], held])
        front = np.argmax(boards[0, guide.order] != guide.order)
        self._live = np.empty((2, capacity, 7), np.int64)
        self._live[0, 0] = 0, key, 0, problem.start, _NO_WAY, front, 0
        self._disorder = int(guide.cost[problem.board[held], held].sum())
        self._shuffled = max(1.0, float(guide.cost.mean()) * cells)

        free = np.r_[capacity - 1, np.arange(capacity - 1, -2, -1)].astype(np.int32)
        seen = np.zeros(1 << max(14, (3 * capacity).bit_length()), np.int32)
        ranks = np.empty(capacity * fan + 40, np.int32)
        children = np.empty((len(ranks), 2), np.int64)
        self.pull = np.zeros(cells, np.int32)  # added to a board's rank, by the cell of its blank
        self._fixed: list[Any] = [
            *(ranks, children, boards, words, index, free, seen, keys, beside, ways, cols),
            *(guide.cost, guide.conflict, guide.order, guide.rank, guide.lure, guide.weight, self.pull),
            *(tables.table, tables.group + np.int32(offset), tables.share),
        ]
        self._history: list[tuple[Array, int]] = []
        self._count = 1
        self._end = layers.ALIVE
        self.depth = 0
        self.work = 1  # boards kept, over all layers

    @property
    def is_alive(self) -> bool:
        return self._end == layers.ALIVE

    @property
    def is_solved(self) -> bool:
        return self._end >= 0

    @property
    def records(self) -> Array:
        """(boards, fields), with the fields that `layers` names."""
        return self._live[0, : self._count]

    def board(self, which: int) -> Array:
        """Its blank is stored as the number of cells."""
        return self._boards[self.records[which, layers.SLOT], : self._problem.layout.cells]

    def cancel_drift(self, score: int) -> None:
        """Set `pull` to the guide's, for as much disorder as a board of this score has left."""
        self.pull[:] = self._guide.pull * min(1, max(0, (self._disorder + score) / self._shuffled))

    def favour(self, part: int, parts: int) -> None:
        """Let all but one part of the boards die out. Beams that favour different parts seldom do the same work."""
        is_anothers = (self.records[:, layers.HASH] >> 20) % parts != part
        self.records[is_anothers, layers.SCORE] += _HANDICAP

    def advance(self, width: int, stretch: int = STRETCH) -> None:
        """A beam that dies keeps the way to its best board before, as its only one."""
        best = int(np.argmin(self.records[:, layers.SCORE]))
        self.records[:, layers.TRAIL] = np.arange(self._count)
        width = max(2, min(width, self._capacity))
        count, done, self._end = layers.advance(self._live, self._count, width, stretch, self._longest, *self._fixed)
        self._count = max(1, count)
        self._history.append((self.records[:, layers.TRAIL].copy(), done) if count else (np.array([best]), 0))
        self.depth += done
        self.work += count * done

    def route(self, which: int | None = None) -> Route:
        """To one of the boards; by default the most promising."""
        end = int(np.argmin(self.records[:, layers.SCORE])) if which is None else which
        cols = self._problem.layout.cols
        steps = []
        for trails, done in reversed(self._history):
            end = int(trails[end])
            for _ in range(done):
                steps += [(-cols, cols, -1, 1)[end & 3]] * (end >> 2 & 31)
                end >>= layers.STEP_BITS
        return np.cumsum([self._problem.start, *reversed(steps)]).tolist()
