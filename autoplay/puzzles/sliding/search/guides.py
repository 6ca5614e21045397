"""How a beam ranks boards. Lower is better, and one step of one tile is worth about UNIT."""

import functools
from typing import NamedTuple

import numpy as np

from autoplay.geometry import Array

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


class Guide(NamedTuple):
    cost: Array  # (tile, cell)
    conflict: int
    order: Array  # cells, from the farthest to the blank's home
    rank: Array  # each cell's place in that order
    lure: Array  # (front, blank's cell)
    weight: int


def guide(taste: Taste, rows: int, cols: int, blank: int) -> Guide:
    row, col = np.divmod(np.arange(rows * cols), cols)
    down, across = abs(row - row[:, None]), abs(col - col[:, None])
    steps = down + across
    far = (down**taste.roundness + across**taste.roundness) ** (taste.power / taste.roundness)
    emphasis = 1 + taste.outer * (steps[blank] / steps[blank].max() - 0.5)
    cost = (taste.linear * steps + taste.convex * far) * emphasis[:, None]
    order = np.argsort(-(np.maximum(down, across) * 100 + steps)[blank], kind="stable")
    lure = taste.lure * steps[order] - taste.advance * np.arange(rows * cols)[:, None]
    return Guide(
        np.round(UNIT * cost).astype(np.int32),
        round(UNIT * taste.conflict),
        order.astype(np.int32),
        np.argsort(order).astype(np.int32),
        np.round(UNIT * lure).astype(np.int32),
        round(UNIT * taste.patterns / 2),
    )


def tastes(rows: int, cols: int, blank: int, clicks: bool) -> list[Taste]:
    if rows * cols <= 25:
        return [Taste(patterns=1), Taste(1.7, 1, 0, 0.1, 0, 0, 0, 0, 1)]
    return [Taste(1.7, 1, 0, 0.5, 1, 0, 0.3, 0)] * 2


@functools.lru_cache(maxsize=8)
def guides(rows: int, cols: int, blank: int, clicks: bool) -> list[Guide]:
    return [guide(taste, rows, cols, blank) for taste in tastes(rows, cols, blank, clicks)]
