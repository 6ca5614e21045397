"""How a beam ranks boards. Lower is better, and one step of one tile is worth about UNIT."""

import functools
from typing import NamedTuple

import numpy as np

from autoplay.core.geometry import Array
from autoplay.puzzles.sliding.solve.cache import STORED
from autoplay.puzzles.sliding.solve.problem import Layout, neighbours, steps_between

UNIT = 32
BAND = 4  # rows of a large board that are put right together
_UPPER_ROWS = 1.8  # over which the extra weight on the upper tiles falls to a third


class Taste(NamedTuple):
    power: float = 1.0  # of a tile's distance: above 1, far tiles come first and none is left behind
    roundness: float = 1.0  # the norm of that distance: above 1, a diagonal is cheaper, as it is in moves
    linear: float = 0.0  # weight of the plain distance
    convex: float = 0.0  # weight of the powered one
    conflict: float = 0.0  # for two tiles in their own line and in the wrong order
    outer: float = 0.0  # extra weight on tiles whose home is far from the blank's
    lure: float = 0.0  # on the blank's distance from the front, the first cell not yet right
    advance: float = 0.0  # reward for each cell behind the front
    patterns: float = 0.0  # weight of the pattern tables
    astray: float = 0.0  # for each axis on which a tile is off its home line
    # On a shuffled board most tiles want to go inwards, so a convex cost traps the blank in a corner.
    pull: float = 0.0  # share of that drift to cancel, by drawing the blank to the middle
    rim: float = 0.0  # on a blank at an edge, where it has fewer ways on; twice in a corner
    upper: float = 0.0  # extra weight on the top rows' tiles. With any, the front runs along the top band


_WITHOUT_TABLES = [
    Taste(1.9, 1.4, 0.1, 0.42, 1.8, 0.3, 0.25, 0.2, 0, 0.1, 0.5),
    Taste(1.9, 1.3, 0.05, 0.37, 1.8, 0.3, 0.28, 0.2, 0, 0.22, 0.55),
]


class Guide(NamedTuple):
    cost: Array  # (tile, cell)
    conflict: int
    order: Array  # cells, as they are to be put right
    rank: Array  # each cell's place in that order
    lure: Array  # (front, blank's cell)
    weight: int
    pull: Array  # by the blank's cell, while the board is wholly shuffled


def guide(taste: Taste, layout: Layout) -> Guide:
    rows, cols, blank = layout
    row, col = np.divmod(np.arange(layout.cells), cols)
    down, across = np.ogrid[:rows, :cols]
    far = (down**taste.roundness + across**taste.roundness) ** (taste.power / taste.roundness)
    by_offset = taste.linear * (down + across) + taste.convex * far + taste.astray * (np.sign(down) + np.sign(across))
    steps = steps_between(rows, cols)
    emphasis = 1 + taste.outer * (steps[blank] / steps[blank].max() - 0.5) + taste.upper * np.exp(-row / _UPPER_ROWS)
    cost = by_offset[abs(row - row[:, None]), abs(col - col[:, None])] * emphasis[:, None]
    if taste.upper:
        order = np.lexsort((row, col, row // BAND))
    else:
        rings = np.maximum(abs(row - row[blank]), abs(col - col[blank]))
        order = np.argsort(-(rings * 100 + steps[blank]), kind="stable")
    lure = taste.lure * steps[order] - taste.advance * np.arange(layout.cells)[:, None]
    lure += taste.rim * (neighbours(rows, cols) < 0).sum(axis=1)
    return Guide(
        np.round(UNIT * cost).astype(np.int32),
        round(UNIT * taste.conflict),
        order.astype(np.int32),
        np.argsort(order).astype(np.int32),
        np.round(UNIT * lure).astype(np.int32),
        round(UNIT * taste.patterns / 2),
        UNIT * taste.pull * cost.mean(axis=0),
    )


def tastes(layout: Layout, clicks: bool) -> list[Taste]:
    """Two for each sort of board, as two unlike beams find more than one twice as wide.

    The weights were tuned on random boards.
    """
    if layout in STORED:
        if not clicks and layout.rows == 5:
            first = Taste(2.47, 1.7, -0.25, 0.17, 1.29, 0.28, 0.05, 0.15, 1, -0.04, rim=0.3)
            return [first, first._replace(power=2.3, convex=0.21, conflict=1.2, outer=0.2, astray=-0.08)]
        if not clicks:
            return [
                Taste(2.5, 1.8, -0.3, 0.19, 0.7, 0.15, 0.04, 0.1, 1, -0.27),
                Taste(2.2, 1.4, -0.25, 0.22, 0.9, 0, 0.08, 0.15, 1, -0.1),
            ]
        if layout.rows == 4:
            return [
                Taste(2.02, 1.07, -0.26, 0.11, 0.44, -0.5, 0.03, 0, 1, -0.29),
                Taste(2, 1.5, -0.2, 0.12, 0.2, 0, 0.02, 0, 1, 0),
            ]
        return [
            Taste(2.42, 1.43, -0.3, 0.3, 2.37, 0, 0.1, 0.07, 1, -0.07),
            Taste(2.2, 1.5, -0.3, 0.2, 1, 0, 0.06, 0.1, 1, -0.2),
        ]
    if clicks:
        return [
            Taste(2.21, 1.4, 0.39, 0.42, 2.98, -0.3, 0.3, 0.18, 0, -0.25),
            Taste(2.1, 1.4, 0.1, 0.42, 2.5, 0, 0.4, 0.3),
        ]
    return _WITHOUT_TABLES


@functools.lru_cache(maxsize=8)
def guides(layout: Layout, clicks: bool) -> list[Guide]:
    return [guide(taste, layout) for taste in tastes(layout, clicks)]


@functools.lru_cache(maxsize=8)
def band_guides(layout: Layout) -> list[Guide]:
    """For the top band of a large board."""
    first = Taste(1.9, 1.3, 0.32, 0.16, 1.8, lure=0.2, advance=0.26, pull=0.85, upper=2.9)
    second = first._replace(power=1.8, convex=0.22, conflict=2.2, pull=0.75, upper=2.5)
    return [guide(first, layout), guide(second, layout)]


@functools.lru_cache(maxsize=8)
def plain_guide(layout: Layout) -> Guide:
    """For the beam in plain NumPy."""
    return guide(_WITHOUT_TABLES[0], layout)
