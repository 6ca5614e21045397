"""From scores to a layout, or to the cells that are in doubt."""

from collections.abc import Container
from dataclasses import dataclass

import numpy as np

from autoplay.puzzles.klotski.read import tilings
from autoplay.puzzles.klotski.read.cells import Scores
from autoplay.puzzles.klotski.read.tilings import Stock
from autoplay.puzzles.klotski.rules import Block, Cell

_IN_VIEW = 0.5  # a chance
_MOST_COST = 6.0  # one seam or cell may be overruled by the rest, but not a sure one
_LEAST_MARGIN = 2.5  # about 12 to 1
_CLEAR_MARGIN = 7.0  # beyond which the next best tiling is not looked for


@dataclass(frozen=True)
class Layout:
    blocks: frozenset[Block]
    confidence: float


@dataclass(frozen=True)
class Doubt:
    reason: str
    cells: list[Cell]


def judge(scores: Scores, stock: Stock, expected: Container[frozenset[Block]] = ()) -> Layout | Doubt:
    """`scores` are without the ring. A layout that is `expected` need only be the best."""
    if hidden := [(row, col) for row, col in np.argwhere(scores.in_view < _IN_VIEW).tolist()]:
        return Doubt("it is partly covered, or a block lies between two places", hidden)
    found = tilings.cheapest(scores, stock, _MOST_COST + _CLEAR_MARGIN)
    best = next(found, None)
    if best is None or best.cost > _MOST_COST:
        return Doubt("its blocks are not those that were expected", [])
    if best.blocks in expected:
        return Layout(best.blocks, 1.0)
    rival = next(found, tilings.Tiling(best.cost + _CLEAR_MARGIN, frozenset()))
    if rival is None or rival.cost - best.cost < _LEAST_MARGIN:
        return Doubt("its blocks can be told apart in more than one way", best.disputed(rival) if rival else [])
    return Layout(best.blocks, float(1 / (1 + np.exp(best.cost - rival.cost))))
