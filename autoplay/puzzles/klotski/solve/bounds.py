"""How far a position is from the goal: at least, and by guess.

A *lane* is a row of places that leads the target to the exit, with no short cut. Whatever way the target takes, it
passes through all the places of some lane, and each block that now lies on that lane must hop at least once.
"""

import functools

import numpy as np

from autoplay.core.geometry import Array
from autoplay.puzzles.klotski.rules import WAYS, Block
from autoplay.puzzles.klotski.solve.places import PER_SORT, Places, as_flags, bit_of

_MOST_OPEN_LANES = 40  # enough to follow each to its end in the usual box
_NO_LANE = 100  # hops; with a hop for each block it still fits in a byte
_PER_CELL_TO_GO = 4  # more than a step loses by leaving the empty cells behind, or no step would look like progress

Lane = tuple[Block, ...]  # from the exit backwards


def _distance(one: Block, other: Block) -> int:
    return abs(one.row - other.row) + abs(one.col - other.col)


def _longer(lane: Lane, places: Places) -> list[Lane]:
    ahead = [block for way in WAYS if (block := lane[-1].shifted(way)).is_inside(places.box)]
    return [(*lane, block) for block in ahead if all(_distance(block, earlier) > 1 for earlier in lane[:-1])]


def _lanes(places: Places, exit: Block) -> tuple[list[Lane], list[Lane]]:
    """All up to some length; and those one longer, with one of which every other lane ends."""
    whole: list[Lane] = []
    still_open: list[Lane] = [(exit,)]
    while still_open:
        longer = [grown for lane in still_open for grown in _longer(lane, places)]
        if len(longer) > _MOST_OPEN_LANES:
            break
        whole += still_open
        still_open = longer
    return whole, still_open


class Bounds:
    def __init__(self, places: Places, exit: int, by_steps: bool) -> None:
        self._places = places
        self._exit = places.blocks[exit]
        self._by_steps = by_steps
        targets = {place: block for place, block in places.blocks.items() if place < PER_SORT}
        whole, still_open = _lanes(places, self._exit)
        choices = {
            place: [lane for lane in whole if lane[-1] == block] + still_open for place, block in targets.items()
        }
        # What a block adds to each lane's cost, by the target's place and its own.
        self._costs = np.zeros((PER_SORT, places.count, max(map(len, choices.values()))), np.uint8)
        self._guesses = np.zeros((PER_SORT, places.count), np.float32)
        for place in targets:
            self._price_lanes(place, choices[place])
            self._guesses[place] = self._guess_parts(place)

    def _price_lanes(self, place: int, lanes: list[Lane]) -> None:
        cells, target = self._places.cells, self._places.blocks[place]
        swept = [np.bitwise_or.reduce(cells[[bit_of(block.corner) for block in lane]]) for lane in lanes]
        self._costs[place, :, : len(lanes)] = (cells[:, None] & np.array(swept, np.uint64)) != 0
        steps = np.array([len(lane) - 1 + _distance(lane[-1], target) for lane in lanes])
        self._costs[place, place] = _NO_LANE
        self._costs[place, place, : len(lanes)] = steps if self._by_steps else steps > 0

    def _guess_parts(self, place: int) -> Array:
        """By place, with the target here. They add up to its way to go, and the empty cells' way to its front."""
        target = self._places.blocks[place]
        to_go = _distance(target, self._exit)
        ahead = [block for way in WAYS if _distance(block := target.shifted(way), self._exit) < to_go]
        front = {cell for block in ahead for cell in block.cells()} - set(target.cells())
        rows, cols = np.divmod(np.arange(PER_SORT), 8)
        gaps = np.min([abs(rows - row) + abs(cols - col) for row, col in front or target.cells()], axis=0)
        if_empty = np.log1p(gaps)
        parts = -(as_flags(self._places.cells) @ if_empty)
        parts[place] += as_flags(np.array([self._places.whole_box]))[0] @ if_empty + _PER_CELL_TO_GO * to_go
        return parts

    def _total(self, table: Array, positions: Array) -> Array:
        flat = table.reshape(-1, *table.shape[2:])
        offsets = positions[:, 0].astype(np.intp) * self._places.count
        total = np.zeros((len(positions), *table.shape[2:]), table.dtype)
        for places in positions.T:
            total += flat.take(offsets + places, axis=0)
        return total

    def least(self, positions: Array) -> Array:
        """(positions, blocks) -> (positions,): no solution has fewer hops."""
        by_lane = self._total(self._costs, positions).T
        return np.ascontiguousarray(by_lane).min(axis=0)

    def guess(self, positions: Array) -> Array:
        """Lower is likely to be nearer."""
        return self.least(positions) + self._total(self._guesses, positions)


bounds_of = functools.lru_cache(maxsize=8)(Bounds)
