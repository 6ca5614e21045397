"""Beam search: keep the most promising boards of each depth, as many as the time allows."""

import threading
import time
from typing import NamedTuple

import numpy as np

from autoplay.geometry import Array
from autoplay.puzzles.sliding.search.compiled import kernel, neighbours
from autoplay.puzzles.sliding.search.guides import Guide
from autoplay.puzzles.sliding.search.patterns import Patterns, indices

# A board's record. TRAIL holds its ancestor at the start of the stretch, and the steps since.
SCORE, HASH, TRAIL, BLANK, WAY, FRONT, SLOT, RUN = range(8)
_STRETCH, _STEP_BITS = 6, 7  # layers to a call; a step is its direction and its length
_BUCKETS = 1024
_MOST_BYTES = 150_000_000  # for the boards of one beam, and again for its history


@kernel
def _advance(
    live: Array, count: int, width: int, layers: int, longest: int, children: Array, boards: Array, words: Array,
    index: Array, free: Array, seen: Array, keys: Array, beside: Array, cols: int,
    cost: Array, conflict: int, order: Array, rank: Array, lure: Array,
    weight: int, table: Array, group: Array, share: Array,
) -> tuple[int, int, int]:  # fmt: skip
    """Returns the boards alive, the layers done, and the solved one's place or -1. free[0] counts free slots."""
    cells = len(beside)
    row_of, col_of = np.empty(cells + 1, np.int32), np.empty(cells + 1, np.int32)
    for cell in range(cells):
        row_of[cell], col_of[cell] = cell // cols, cell % cols
    row_of[cells] = col_of[cells] = -1  # the blank is stored as `cells`, and is in nobody's way
    histogram, chosen = np.empty(_BUCKETS, np.int32), np.empty(width + 1, np.int32)
    heirs, next_live = np.empty(len(live), np.int32), np.empty((width, 7), np.int64)
    for layer in range(layers):
        made, low, high = 0, 1 << 60, -(1 << 60)
        for parent in range(count):
            slot, last = np.uint32(live[parent, SLOT]), live[parent, WAY]
            origin = np.uint32(live[parent, BLANK])
            heirs[parent] = 0
            for way in range(4):
                if way ^ 1 == last or (longest > 1 and way == last):
                    continue
                here, front, run = origin, live[parent, FRONT], 0
                score, key = live[parent, SCORE] - lure[np.uint32(front), here], live[parent, HASH]
                while run < longest and beside[here, way] >= 0:
                    to = np.uint32(beside[here, way])
                    tile = boards[slot, to]
                    score += cost[tile, here] - cost[tile, to]
                    key ^= keys[tile, here] ^ keys[tile, to]
                    if weight:
                        for view in range(2):
                            which = np.uint32(group[view, tile])
                            before = index[slot, which]
                            after = index[slot, which] = before + share[view, tile, here] - share[view, tile, to]
                            score += weight * (np.int64(table[np.uint32(after)]) - table[np.uint32(before)])
                    boards[slot, here], boards[slot, to] = tile, cells
                    if conflict:  # pairs in their own line but in the wrong order
                        line, place = (row_of, col_of) if way < 2 else (col_of, row_of)
                        sign = (line[tile] == line[here]) - (line[tile] == line[to])
                        if sign:
                            first, stride, length = (
                                (line[tile] * cols, 1, cols) if way < 2 else (line[tile], cols, cells // cols)
                            )
                            pairs = 0
                            for spot in range(length):
                                other = boards[slot, np.uint32(first + spot * stride)]
                                pairs += (line[other] == line[tile]) & (
                                    (spot - place[here]) * (place[other] - place[tile]) < 0
                                )
                            score += conflict * sign * pairs
                    front = min(front, rank[to])
                    while front < cells - 1 and boards[slot, np.uint32(order[front])] == order[front]:
                        front += 1
                    here, run = to, run + 1
                    total = score + lure[np.uint32(front), here] if front < cells - 1 else -(1 << 40)
                    children[made, 0], children[made, 1] = total, key
                    children[made, 2] = (parent << 9 | front) << 7 | run << 2 | way
                    low, high, made = min(low, total), max(high, total), made + 1
                while here != origin:
                    back = np.uint32(beside[here, way ^ 1])
                    tile = boards[slot, back]
                    boards[slot, here], boards[slot, back] = tile, cells
                    if weight:
                        for view in range(2):
                            index[slot, np.uint32(group[view, tile])] += (
                                share[view, tile, here] - share[view, tile, back]
                            )
                    here = back
        shift = 0
        while (high - low) >> shift >= _BUCKETS:
            shift += 1
        buckets = ((high - low) >> shift) + 1
        for bucket in range(buckets):
            histogram[bucket] = 0
        for child in range(made):
            histogram[np.uint32((children[child, 0] - low) >> shift)] += 1
        # Take whole buckets while they fit, then part of the next; go on if too many were repeats.
        kept = start = 0
        while start < buckets and 2 * kept < width:
            cut, room = start, width - kept
            while cut < buckets - 1 and histogram[cut] < room:
                room, cut = room - histogram[cut], cut + 1
            for child in range(made):
                bucket = (children[child, 0] - low) >> shift
                if start <= bucket < cut or (bucket == cut and room > 0):
                    key = children[child, 1]
                    spot, mark = np.uint32(key & len(seen) - 1), np.int32(key >> 32)
                    fresh = seen[spot] != mark
                    seen[spot], chosen[kept] = mark, child
                    heirs[np.uint32(children[child, 2] >> 16)] += fresh
                    kept, room = kept + fresh, room - (fresh & (bucket == cut))
            start = cut + 1
        if kept == 0:
            return count, layer, -2
        for parent in range(count):
            free[free[0] + 1] = live[parent, SLOT]
            free[0] += heirs[parent] == 0
        solved = -1
        for new in range(kept):
            child = np.uint32(chosen[new])
            packed = children[child, 2]
            parent, way = packed >> 16, packed & 3
            slot, here = np.uint32(live[parent, SLOT]), np.uint32(live[parent, BLANK])
            heirs[parent] -= 1
            if heirs[parent]:  # the last heir takes its parent's slot; the others get a copy
                source, slot = slot, np.uint32(free[free[0]])
                free[0] -= 1
                for word in range(words.shape[1]):
                    words[slot, word] = words[source, word]
                for which in range(index.shape[1]):
                    index[slot, which] = index[source, which]
            for _ in range(packed >> 2 & 31):
                to = np.uint32(beside[here, way])
                tile = boards[slot, to]
                boards[slot, here], boards[slot, to] = tile, cells
                if weight:
                    for view in range(2):
                        index[slot, np.uint32(group[view, tile])] += share[view, tile, here] - share[view, tile, to]
                here = to
            next_live[new, SCORE], next_live[new, HASH] = children[child, 0], children[child, 1]
            next_live[new, TRAIL] = live[parent, TRAIL] << _STEP_BITS | packed & 127
            next_live[new, BLANK], next_live[new, WAY] = here, way
            next_live[new, FRONT], next_live[new, SLOT] = packed >> 7 & 511, slot
            if next_live[new, FRONT] == cells - 1:
                solved = new
        count = kept
        for new in range(kept):
            for column in range(7):
                live[new, column] = next_live[new, column]
        if solved >= 0:
            return count, layer + 1, solved
    return count, layers, -1


class Found(NamedTuple):
    route: list[int]
    solved: bool  # if not, the route leads to the most promising board
    rate: float  # boards kept per second


class Beam:
    def __init__(self, board: Array, blank: int, rows: int, cols: int, tables: Patterns, clicks: bool) -> None:
        self.board, self.blank, self.cols, self.tables = board, blank, cols, tables
        self.beside, self.longest = neighbours(rows, cols), max(rows, cols) if clicks else 1
        self.start = int(np.argmax(board == blank))
        self.keys = np.random.default_rng(0).integers(1 << 62, size=(len(board),) * 2)
        self.fan = max(4, rows + cols - 2) if clicks else 4
        self.widest = min(1 << 20, _MOST_BYTES // (2 * len(board) + 24 * self.fan + 200))

    def search(
        self, guide: Guide, width: int, limit: int, deadline: float, stop: threading.Event, expected: int = 0
    ) -> Found:
        """Give up after `limit` layers. With an `expected` depth, the width adapts to finish by the deadline."""
        cells, began = len(self.board), time.perf_counter()
        capacity = max(2, min(self.widest, 2 * width if expected else width, _MOST_BYTES // 8 * _STRETCH // limit))
        words = np.empty((capacity, -(-cells // 4)), np.uint64)
        boards = words.view(np.uint16)
        boards[0, :cells] = np.where(self.board == self.blank, cells, self.board)
        start = indices(self.tables, self.board, self.blank) if guide.weight else np.zeros(0, np.int32)
        index = np.empty((capacity, len(start)), np.int32)
        index[0] = start
        front = int(np.argmax(self.board[guide.order] != guide.order))
        live = np.empty((capacity, 7), np.int64)
        live[0] = guide.lure[front, self.start], 1 << 40, 0, self.start, 4, front, 0
        free = np.r_[capacity - 1, np.arange(capacity - 1, -2, -1)].astype(np.int32)
        seen = np.zeros(1 << max(14, (4 * capacity).bit_length()), np.int32)
        children = np.empty((capacity * self.fan, 3), np.int64)
        history: list[tuple[Array, int]] = []
        count, depth, work, solved = 1, 0, 1, -1
        while solved == -1 and depth < limit and not stop.is_set() and (now := time.perf_counter()) < deadline:
            if expected and work > 4 * width:
                layers_left = max(expected - depth, 0) + 4 + expected // 40
                width = int(work / (now - began) * (deadline - now) / layers_left)
            width = max(2, min(width, capacity))
            live[:count, TRAIL] = np.arange(count)
            count, layers, solved = _advance(
                live, count, width, min(_STRETCH if expected > 200 or not expected else 3, limit - depth), self.longest,
                children, boards, words, index, free, seen, self.keys, self.beside, self.cols, *guide, *self.tables[:3],
            )  # fmt: skip
            history.append((live[:count, TRAIL].copy(), layers))
            depth, work = depth + layers, work + count * layers
        end = solved if solved >= 0 else int(np.argmin(live[:count, SCORE]))
        return Found(self._route(history, end), solved >= 0, work / (time.perf_counter() - began))

    def _route(self, history: list[tuple[Array, int]], end: int) -> list[int]:
        steps = []
        for trails, layers in reversed(history):
            end = int(trails[end])
            for _ in range(layers):
                steps += [(-self.cols, self.cols, -1, 1)[end & 3]] * (end >> 2 & 31)
                end >>= _STEP_BITS
        return np.cumsum([self.start, *reversed(steps)]).tolist()
