"""Positions in bits.

A *seam* lies between two neighbouring cells, and its bit is set where one block covers both. With the empty cells, the
seams give every block; one more bit for each of the target's places tells it from others of its shape. A key is the
exclusive or of its blocks' bits, so a hop changes it by a constant.
"""

import functools
import math
from itertools import product

import numpy as np

from autoplay.core.geometry import Array
from autoplay.puzzles.klotski.rules import Block, Cell
from autoplay.puzzles.klotski.solve.places import PER_SORT, Places


class Code:
    """Without the empty cells. The lists are indexed by place."""

    def __init__(self, places: Places) -> None:
        rows, cols = places.box
        self.length = 0  # bits
        self._seams: dict[Cell, int] = dict.fromkeys(product(range(rows), range(cols)), 0)  # round each cell
        for row, col in self._seams:
            for other in ((row + 1, col), (row, col + 1)):
                if other in self._seams:
                    seam = self._new_bit()
                    self._seams[row, col] |= seam
                    self._seams[other] |= seam
        self.target_bits = {block: self._new_bit() for place, block in places.blocks.items() if place < PER_SORT}
        self.values = [0] * places.count  # what a block there sets
        self.masks = [0] * places.count  # it is there if its cells are not empty, and key & mask == value
        for place, block in places.blocks.items():
            touched, inner = self._seams_of(block)
            target_bit = self.target_bits.get(block, 0)
            self.masks[place] = touched | target_bit
            self.values[place] = inner | target_bit if place < PER_SORT else inner

    def _new_bit(self) -> int:
        self.length += 1
        return 1 << (self.length - 1)

    def _seams_of(self, block: Block) -> tuple[int, int]:
        """Those in and round it, and those in it: they are the ones met twice."""
        touched = inner = 0
        for cell in block.cells():
            inner |= touched & self._seams[cell]
            touched |= self._seams[cell]
        return touched, inner


code_of = functools.lru_cache(maxsize=16)(Code)


def whole_words(places: Places) -> Array:
    """(places, words): each place's part of a key that has a bit for each covered cell as well."""
    code = code_of(places)
    rows, cols = places.box
    size = 8 * math.ceil((code.length + rows * cols) / 64)  # bytes
    words = np.zeros((places.count, size // 8), np.uint64)
    for place, block in places.blocks.items():
        covered = sum(1 << (row * cols + col) for row, col in block.cells())
        bits = code.values[place] | (covered << code.length)
        words[place] = np.frombuffer(bits.to_bytes(size, "little"), "<u8")
    return words


def sortable(words: Array) -> Array:
    """(keys, words) -> (keys,). Numbers sort several times faster than strings, and one is enough for the usual box."""
    count = words.shape[1]
    return (words if count == 1 else words.view(f"S{8 * count}"))[:, 0]
