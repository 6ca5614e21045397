"""How a beam ranks boards. Lower is better, and one step of one tile is worth about UNIT."""

import functools
from typing import NamedTuple

import numpy as np

from autoplay.geometry import Array
from autoplay.puzzles.sliding.solve.patterns import STORED

UNIT = 32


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


class Guide(NamedTuple):
    cost: Array  # (tile, cell)
    conflict: int
    order: Array  # cells, from the farthest to the blank's home
    rank: Array  # each cell's place in that order
    lure: Array  # (front, blank's cell)
    weight: int
    pull: Array  # by the blank's cell, while the board is wholly shuffled


def guide(taste: Taste, rows: int, cols: int, blank: int) -> Guide:
    row, col = np.divmod(np.arange(rows * cols), cols)
    down, across = abs(row - row[:, None]), abs(col - col[:, None])
    steps = down + across
    far = (down**taste.roundness + across**taste.roundness) ** (taste.power / taste.roundness)
    emphasis = 1 + taste.outer * (steps[blank] / steps[blank].max() - 0.5)
    cost = (taste.linear * steps + taste.convex * far + taste.astray * (np.sign(down) + np.sign(across))) * emphasis[
        :, None
    ]
    order = np.argsort(-(np.maximum(down, across) * 100 + steps)[blank], kind="stable")
    lure = taste.lure * steps[order] - taste.advance * np.arange(rows * cols)[:, None]
    return Guide(
        np.round(UNIT * cost).astype(np.int32),
        round(UNIT * taste.conflict),
        order.astype(np.int32),
        np.argsort(order).astype(np.int32),
        np.round(UNIT * lure).astype(np.int32),
        round(UNIT * taste.patterns / 2),
        UNIT * taste.pull * cost.mean(axis=0),
    )


def tastes(rows: int, cols: int, blank: int, clicks: bool) -> list[Taste]:
    """Two for each sort of board, as two unlike beams find more than one twice as wide.

    The weights were tuned on random boards.
    """
    if (rows, cols) in STORED and blank == rows * cols - 1:
        if not clicks:
            return [
                Taste(2.5, 1.8, -0.3, 0.19, 0.7, 0.15, 0.04, 0.1, 1, -0.27),
                Taste(2.2, 1.4, -0.25, 0.22, 0.9, 0, 0.08, 0.15, 1, -0.1),
            ]
        if rows == 4:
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
    return [
        Taste(1.9, 1.4, 0.1, 0.42, 1.8, 0.3, 0.25, 0.2, 0, 0.1, 0.5),
        Taste(1.9, 1.3, 0.05, 0.37, 1.8, 0.3, 0.28, 0.2, 0, 0.22, 0.55),
    ]


@functools.lru_cache(maxsize=8)
def guides(rows: int, cols: int, blank: int, clicks: bool) -> list[Guide]:
    return [guide(taste, rows, cols, blank) for taste in tastes(rows, cols, blank, clicks)]
