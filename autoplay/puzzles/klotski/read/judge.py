"""From scores to a layout, or to the cells that are in doubt."""

from collections.abc import Callable, Container
from dataclasses import dataclass

import numpy as np

from autoplay.core.messages import msg
from autoplay.puzzles.klotski.read import tilings
from autoplay.puzzles.klotski.read.cells import Scores
from autoplay.puzzles.klotski.read.tilings import Stock, Tiling
from autoplay.puzzles.klotski.rules import Block, Cell
from autoplay.vision import network

Oddity = Callable[[frozenset[Block]], float]  # a cost of 0 or more, for what is known of layouts before looking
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


def _no_preference(blocks: frozenset[Block]) -> float:
    return 0.0


def _best_two(scores: Scores, stock: Stock, oddity: Oddity) -> list[Tiling] | None:
    """With the oddity in their costs. There are fewer if no others are near, and None if the scores are too vague."""
    best: list[Tiling] = []
    for tiling in tilings.cheapest(scores, stock, _MOST_COST + _CLEAR_MARGIN):
        if tiling is None:
            return None
        best = sorted([*best, tiling._replace(cost=tiling.cost + oddity(tiling.blocks))], key=lambda one: one.cost)[:2]
        if len(best) == 2 and tiling.cost >= best[1].cost:
            break
    return best


def judge(
    scores: Scores, stock: Stock, expected: Container[frozenset[Block]] = (), oddity: Oddity = _no_preference
) -> Layout | Doubt:
    """`scores` are without the ring. A layout that is `expected` need only be the best."""
    if hidden := [(row, col) for row, col in np.argwhere(scores.in_view < _IN_VIEW).tolist()]:
        return Doubt(msg("it is partly covered, or a block lies between two places"), hidden)
    found = _best_two(scores, stock, oddity)
    if found is None:
        return Doubt(msg("its blocks cannot be made out"), [])
    if not found or found[0].cost > _MOST_COST:
        return Doubt(msg("its blocks are not of the shapes that were expected"), [])
    best, *rivals = found
    margin = rivals[0].cost - best.cost if rivals else _CLEAR_MARGIN
    if margin < _LEAST_MARGIN and best.blocks not in expected:
        return Doubt(msg("its blocks can be told apart in more than one way"), best.disputed(rivals[0]))
    return Layout(best.blocks, float(network.sigmoid(np.array(margin))))
