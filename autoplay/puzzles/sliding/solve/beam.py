"""Beam search: keep the most promising boards of each depth, as many as the time allows."""

import functools
import threading
import time
from typing import Any, NamedTuple

import numpy as np

from autoplay.geometry import Array
from autoplay.puzzles.sliding.solve import layers
from autoplay.puzzles.sliding.solve.compiled import neighbours
from autoplay.puzzles.sliding.solve.guides import UNIT, Guide
from autoplay.puzzles.sliding.solve.patterns import Patterns, indices

_STRETCH = 6  # layers to a call, at most: their steps must fit in a trail. Even, as the two layers swap roles
_ENDGAME = 50  # moves
_STALL = 12  # layers with no better board
MOST_CELLS = 255  # a tile is a byte; past about 13x13 no beam finishes in seconds anyway
_MOST_BYTES = 150_000_000  # for the boards of one beam, and again for its history


class Found(NamedTuple):
    route: list[int]
    solved: bool  # if not, the route leads to the most promising board
    rate: float  # boards kept per second


@functools.lru_cache(maxsize=8)
def _layout(rows: int, cols: int, clicks: bool) -> tuple[Array, Array, Array]:
    """Hash keys, neighbours, and for each cell and last direction the open ones: two bits each, under a leading 1."""
    cells, beside = rows * cols, neighbours(rows, cols)
    keys = np.random.default_rng(0).integers(1 << 62, size=(cells, cells))
    ways = np.ones((cells, 5), np.int64)
    for last in range(5):
        for way in (way for way in range(4) if way ^ 1 != last and not (clicks and way == last)):
            ways[beside[:, way] >= 0, last] = ways[beside[:, way] >= 0, last] << 2 | way
    return keys ^ keys.diagonal()[:, None], beside, ways


class Beam:
    def __init__(self, board: Array, blank: int, rows: int, cols: int, tables: Patterns, clicks: bool) -> None:
        self.board, self.blank, self.cols, self.tables = board, blank, cols, tables
        self.layout, self.longest = _layout(rows, cols, clicks), max(rows, cols) if clicks else 1
        self.start = int(np.argmax(board == blank))
        self.fan = max(3, rows - 1, cols - 1) if clicks else 3
        self.widest = min(1 << 20, _MOST_BYTES // (len(board) + 24 * self.fan + 200))

    def search(
        self, guide: Guide, width: int, limit: int, deadline: float, stop: threading.Event, expected: int = 0
    ) -> Found:
        """Give up after `limit` layers. With an `expected` depth, the width adapts to finish by the deadline."""
        cells, began = len(self.board), time.perf_counter()
        stretch = 2 if 0 < expected < 150 else _STRETCH
        capacity = max(2, min(self.widest, 3 * width if expected else width, _MOST_BYTES // 8 * stretch // limit))
        # A slot is a board and then its table indices, so that one copy takes both.
        start = indices(self.tables, self.board, self.blank) if guide.weight else np.zeros(0, np.int32)
        words = np.zeros((capacity, -(-cells // 8) + len(start) // 2), np.uint64)
        boards, index = words.view(np.uint8), words.view(np.int32)
        boards[0, :cells] = np.where(self.board == self.blank, cells, self.board)
        offset = index.shape[1] - len(start)
        index[0, offset:] = start
        tiles = np.flatnonzero(self.board != self.blank)
        key = np.bitwise_xor.reduce(self.layout[0][self.board[tiles], tiles])
        live = np.empty((2, capacity, 7), np.int64)
        live[0, 0] = 0, key, 0, self.start, 4, np.argmax(boards[0, guide.order] != guide.order), 0
        free = np.r_[capacity - 1, np.arange(capacity - 1, -2, -1)].astype(np.int32)
        seen = np.zeros(1 << max(14, (3 * capacity).bit_length()), np.int32)
        ranks = np.empty(capacity * self.fan + 40, np.int32)
        stores = ranks, np.empty((len(ranks), 2), np.int64), boards, words, index, free, seen
        tables = self.tables.table, self.tables.group + np.int32(offset), self.tables.share
        pull, disorder = np.zeros(cells, np.int32), int(guide.cost[self.board[tiles], tiles].sum())
        shuffled = max(1.0, float(guide.cost.mean()) * cells)
        fixed: list[Any] = [*stores, *self.layout, self.cols, *guide[:-1], pull, *tables]
        # Near the goal the guide is nearly exact, so a narrow beam will do. The tail allows for a longer solution.
        ahead = (expected - np.arange(expected + 8 + expected // 25)) * (1.6 if self.longest > 1 else 1)
        shares = np.clip((ahead - _ENDGAME / 2) / _ENDGAME, 0.07 if expected < 200 else 0.5, 1)
        record, stalled, beacon = 1, 0, pull * 0
        history: list[tuple[Array, int]] = []
        count, depth, work, end, best = 1, 0, 1, layers.ALIVE, 0
        while end == layers.ALIVE and depth < limit and not stop.is_set() and (now := time.perf_counter()) < deadline:
            if expected and work > 4 * width:
                affordable = work / (now - began) * (deadline - now)
                width = int(affordable * shares[min(depth, expected)] / shares[min(depth, expected) :].sum())
            live[0, :count, layers.TRAIL], best = np.arange(count), int(np.argmin(live[0, :count, layers.SCORE]))
            score = int(live[0, best, layers.SCORE])
            pull[:] = guide.pull * min(1, max(0, (disorder + score) / shuffled))
            record, stalled = (score, 0) if score < record else (record, stalled + stretch)
            if stalled > _STALL and not guide.weight:
                if not beacon.any() or stalled % (5 * _STALL) < stretch:
                    beacon = self._beacon(guide, boards[live[0, best, layers.SLOT], :cells], stalled)
                pull += beacon
            else:
                beacon = pull * 0
            count, done, end = layers.advance(live, count, max(2, min(width, capacity)), stretch, self.longest, *fixed)
            history += [(live[0, :count, layers.TRAIL].copy(), done)] if count else []
            depth, work = depth + done, work + count * done
        best = int(np.argmin(live[0, :count, layers.SCORE])) if count else best
        return Found(self._route(history, best), end >= 0, work / (time.perf_counter() - began))

    def _beacon(self, guide: Guide, board: Array, stalled: int) -> Array:
        """A stalled blank has tidied all around it. Draw it to the worst tile, harder the longer it has stalled."""
        cells = np.flatnonzero(board < len(board))
        costs = guide.cost[board[cells], cells]
        row, col = np.divmod(np.arange(len(board)), self.cols)
        away = abs(row[cells] - row[board.argmax()]) + abs(col[cells] - col[board.argmax()])
        worst = cells[np.argmax(costs * np.minimum(away, 4))]
        strength = (UNIT + np.sqrt(costs.mean() * UNIT)) * min(4, 0.5 + stalled / 60)
        return (strength * (abs(row - row[worst]) + abs(col - col[worst]))).astype(np.int32)

    def _route(self, history: list[tuple[Array, int]], end: int) -> list[int]:
        steps = []
        for trails, done in reversed(history):
            end = int(trails[end])
            for _ in range(done):
                steps += [(-self.cols, self.cols, -1, 1)[end & 3]] * (end >> 2 & 31)
                end >>= layers.STEP_BITS
        return np.cumsum([self.start, *reversed(steps)]).tolist()
