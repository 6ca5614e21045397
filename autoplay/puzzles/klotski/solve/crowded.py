"""Breadth-first search of a small box with few empty cells, as nearly all layouts are.

Which hops there is room for depends only on the *pattern* of empty cells, and there are few patterns: 190 in the usual
box. So the hops are listed once for each, and a key is one word that begins with its pattern's number.
"""

import functools
import math
from itertools import combinations
from typing import NamedTuple

import numpy as np

from autoplay.core.geometry import Array
from autoplay.puzzles.klotski.rules import Block
from autoplay.puzzles.klotski.solve.budget import USUAL_CELLS, Budget
from autoplay.puzzles.klotski.solve.keys import code_of
from autoplay.puzzles.klotski.solve.places import Hop, Places, Problem, as_bits

_MOST_PATTERNS = 1200  # three empty cells in the usual box; with more, solutions are short and a bound prunes well
_KEY_BITS = 62  # of a signed word, of which one more is the flag
_NEW = 1  # the flag, in the lowest bit, of a key that was just made
_WORK_PER_ENTRY = 32  # bytes, for each hop that is tried in a layer


def suits(problem: Problem) -> bool:
    patterns = math.comb(problem.cell_count, problem.empty_count)
    if problem.cell_count > USUAL_CELLS or patterns > _MOST_PATTERNS:
        return False
    return code_of(problem.places).length + patterns.bit_length() <= _KEY_BITS


class _Table:
    """Each array is (patterns, hops). A hop can be made where key & mask == value, and gives key ^ change."""

    def __init__(self, places: Places, empty_count: int, by_steps: bool) -> None:
        self._places = places
        code = code_of(places)
        self.pattern_shift = code.length + 1
        self._codes = np.array(code.values, np.int64) << 1
        cells = Block(0, 0, *places.box).cells()
        self._patterns = np.array(sorted(map(as_bits, combinations(cells, empty_count))), np.uint64)

        pattern, source, end = self._all_hops(by_steps)
        left_empty = self._patterns[pattern] ^ places.cells[source] ^ places.cells[end]
        new_pattern = self._patterns.searchsorted(left_empty)
        change = self._codes[source] ^ self._codes[end] ^ ((pattern ^ new_pattern) << self.pattern_shift)

        self.masks = self._by_pattern(pattern, np.array(code.masks, np.int64)[source] << 1)
        self.values = self._by_pattern(pattern, self._codes[source], filler=-1)  # which no key matches
        self.changes = self._by_pattern(pattern, change | _NEW)
        self._sources = self._by_pattern(pattern, source)
        self._ends = self._by_pattern(pattern, end)
        self.width = self.masks.shape[1]

    def _all_hops(self, by_steps: bool) -> tuple[Array, Array, Array]:
        """The pattern, the source and the end of each, in the order of the patterns."""
        every_place = np.array(list(self._places.blocks))
        empty = self._patterns[:, None]
        is_clear = (self._places.cells[every_place] & empty) == 0
        pattern, index = np.nonzero(is_clear & self._places.touches(every_place, empty))
        source = every_place[index]
        which, end = self._places.hops(source, self._patterns[pattern], by_steps)
        return pattern[which], source[which], end

    def _by_pattern(self, pattern: Array, items: Array, filler: int = 0) -> Array:
        counts = np.bincount(pattern, minlength=len(self._patterns))
        is_used = np.arange(max(1, counts.max())) < counts[:, None]
        table = np.full(is_used.shape, filler, np.int64)
        table[is_used] = items
        return table

    def key(self, position: tuple[int, ...]) -> int:
        places = np.array(position)
        pattern = self._patterns.searchsorted(self._places.empty_cells(places[None]))[0]
        return int(self._codes[places].sum()) | (int(pattern) << self.pattern_shift)

    def hop(self, key: int, column: int) -> Hop:
        pattern, blocks = key >> self.pattern_shift, self._places.blocks
        return blocks[self._sources.item(pattern, column)], blocks[self._ends.item(pattern, column)]


_table = functools.lru_cache(maxsize=8)(_Table)


class _Expansion(NamedTuple):
    layer: Array
    children: Array  # flagged, and with repeats
    origins: Array  # of each child: its parent's index times the table's width, plus the hop's column


def _expand(table: _Table, layer: Array) -> _Expansion:
    patterns = layer >> table.pattern_shift
    seen = table.masks.take(patterns, axis=0)
    seen &= layer[:, None]
    origins = (seen == table.values.take(patterns, axis=0)).ravel().nonzero()[0]
    children = table.changes.take(patterns, axis=0).take(origins)
    children ^= layer.take(origins // table.width)
    return _Expansion(layer, children, origins)


def _unseen(children: Array, layer: Array, layer_before: Array) -> Array:
    """Every hop can be taken back, so a child that is not new lies in one of the last two layers.

    Sorted, an old key stands just before its flagged copies. So a new one is flagged, and over 1 above its neighbour.
    """
    keys = np.concatenate(([-2], layer_before, layer, children))
    keys.sort()
    unflagged = keys[1:] - _NEW
    is_new = (unflagged > keys[:-1]) & ((unflagged & _NEW) == 0)
    return unflagged.compress(is_new)


def _trace_back(table: _Table, history: list[_Expansion], key: int) -> list[Hop]:
    hops = []
    for layer, children, origins in reversed(history):
        parent, column = divmod(origins.item((children == (key | _NEW)).argmax()), table.width)
        key = layer.item(parent)
        hops.append(table.hop(key, column))
    return hops[::-1]


def search(problem: Problem, budget: Budget) -> list[Hop] | None:
    """The fewest hops, or None if there is no solution."""
    table = _table(problem.places, problem.empty_count, problem.by_steps)
    goal_bit = code_of(problem.places).target_bits[problem.places.blocks[problem.exit]] << 1
    layer = layer_before = np.array([table.key(problem.start)], np.int64)
    history: list[_Expansion] = []
    kept = 0  # bytes
    while len(layer):
        at_exit = layer & goal_bit
        if np.count_nonzero(at_exit):
            return _trace_back(table, history, layer.item(at_exit.argmax()))
        budget.check(kept + len(layer) * table.width * _WORK_PER_ENTRY)
        expansion = _expand(table, layer)
        history.append(expansion)
        kept += layer.nbytes + expansion.children.nbytes + expansion.origins.nbytes
        layer, layer_before = _unseen(expansion.children, layer, layer_before), layer
    return None
