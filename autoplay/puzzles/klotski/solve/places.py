"""Every place that a block can have, and where it can hop from there.

A set of cells is a 64-bit word, with a byte for each row. A place is 64 times the sort, plus its corner's bit.
"""

import functools
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import product

import numpy as np

from autoplay.core.geometry import Array
from autoplay.puzzles.klotski import rules
from autoplay.puzzles.klotski.rules import Block, Cell, Klotski, Shape

Hop = tuple[Block, Block]  # from, to

PER_SORT = 64
_ROW = np.uint64(8)
_COLUMN = np.uint64(1)
_NOT_FIRST_COLUMN = np.uint64(0xFEFEFEFEFEFEFEFE)
_NOT_LAST_COLUMN = np.uint64(0x7F7F7F7F7F7F7F7F)


def bit_of(cell: Cell) -> int:
    return 8 * cell[0] + cell[1]


def as_bits(cells: Iterable[Cell]) -> int:
    return sum(1 << bit_of(cell) for cell in cells)


def as_flags(sets: Array) -> Array:
    """(sets,) -> (sets, 64) of bool."""
    return np.unpackbits(sets.astype("<u8").view(np.uint8), bitorder="little").view(bool).reshape(-1, PER_SORT)


def _beside(cells: Array) -> Array:
    sideways = ((cells << _COLUMN) & _NOT_FIRST_COLUMN) | ((cells >> _COLUMN) & _NOT_LAST_COLUMN)
    return sideways | (cells << _ROW) | (cells >> _ROW)


class Places:
    """For one box and its sorts of block. Sort 0 is the target. The arrays are indexed by place."""

    def __init__(self, box: Shape, sorts: tuple[Shape, ...]) -> None:
        self.box = box
        self.sorts = sorts
        self.count = PER_SORT * len(sorts)
        self.blocks: dict[int, Block] = {}
        self.cells = np.zeros(self.count, np.uint64)
        self._corners = np.zeros(self.count, np.uint64)  # all that keep this sort inside the box
        for sort, (height, width) in enumerate(sorts):
            corners = list(product(range(box[0] - height + 1), range(box[1] - width + 1)))
            self._corners[PER_SORT * sort : PER_SORT * (sort + 1)] = as_bits(corners)
            for corner in corners:
                place = PER_SORT * sort + bit_of(corner)
                self.blocks[place] = block = Block(*corner, height, width)
                self.cells[place] = as_bits(block.cells())
        self.whole_box = np.uint64(as_bits(Block(0, 0, *box).cells()))
        self._rims = _beside(self.cells) & self.whole_box & ~self.cells
        self._extents = np.repeat(np.array(sorts, np.uint64) - np.uint64(1), PER_SORT, axis=0)

    def empty_cells(self, positions: Array) -> Array:
        """(positions, blocks) of places -> (positions,) of sets of cells."""
        return self.whole_box ^ np.bitwise_or.reduce(self.cells[positions], axis=1)

    def touches(self, places: Array, empty: Array) -> Array:
        """Whether each has an empty cell beside it. Most blocks have none, and need no closer look."""
        return (self._rims[places] & empty) != 0

    def _room(self, places: Array, empty: Array) -> Array:
        """The corners at which each block would fit."""
        room = empty | self.cells[places]
        for axis, stride in enumerate((_ROW, _COLUMN)):
            extents = self._extents[places, axis]
            for _ in range(max(sort[axis] for sort in self.sorts) - 1):
                has_more = extents > 0
                room &= room >> (stride * has_more)
                extents -= has_more
        return room & self._corners[places]

    def hops(self, places: Array, empty: Array, by_steps: bool) -> tuple[Array, Array]:
        """Where blocks can go, each among its own empty cells: an index into `places`, and a new place, for each."""
        room = self._room(places, empty)
        bits = places % PER_SORT
        start = np.uint64(1) << bits.astype(np.uint64)
        reached = _beside(start) & room
        movers = np.flatnonzero(reached)
        reached, room = reached[movers], room[movers] ^ start[movers]
        while not by_steps:
            further = reached | (_beside(reached) & room)
            if np.array_equal(further, reached):
                break
            reached = further
        found = np.flatnonzero(as_flags(reached))
        which = movers[found // PER_SORT]
        return which, (places - bits)[which] + found % PER_SORT


_places = functools.lru_cache(maxsize=16)(Places)


@dataclass(frozen=True)
class Problem:
    places: Places
    start: tuple[int, ...]  # each block's place, the target's first
    exit: int  # the target's place at the end
    by_steps: bool

    @classmethod
    def of(cls, puzzle: Klotski, by_steps: bool) -> "Problem":
        others = rules.blocks_of(puzzle)
        target = others.pop(puzzle.target)
        sorts = (target.shape, *sorted({block.shape for block in others.values()}))
        start = [PER_SORT * sorts.index(block.shape, 1) + bit_of(block.corner) for block in others.values()]
        places = _places(rules.shape(puzzle), sorts)
        return cls(places, (bit_of(target.corner), *start), bit_of(puzzle.exit), by_steps)

    @property
    def cell_count(self) -> int:
        return self.places.box[0] * self.places.box[1]

    @property
    def empty_count(self) -> int:
        return self.cell_count - sum(int(self.places.cells[place]).bit_count() for place in self.start)
