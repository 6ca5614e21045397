"""Where the edges inside a grid lie: between its cells, as they should, or around something that straddles two.

Each step is written for upright edges, and is run again on the level ones, transposed.
"""

from collections.abc import Iterator

import cv2
import numpy as np

from autoplay.core.geometry import Array, Box, Frame
from autoplay.vision import grids
from autoplay.vision.grids import Axis, Tiling

_ALONG = np.linspace(0.2, 0.8, 15)  # the shares of a face at which its side is looked at, clear of round corners


class _Upright:
    def __init__(self, edges: Array, across: Axis, down: Axis) -> None:
        self._across = across
        ys = down.start + down.pitch * np.arange(down.cells)[:, None] + down.face * _ALONG
        near = cv2.dilate(edges, np.ones((1, 3), np.uint8))
        self._is_edge = near[np.rint(ys).astype(int).clip(0, len(near) - 1)].mean(axis=1) > 0.5  # (rows of cells, x)

    def _between(self, row: int, left: float, right: float) -> Array:
        """The x of each edge there."""
        first = max(0, round(left))
        return first + np.flatnonzero(self._is_edge[row, first : max(0, round(right) + 1)])

    def sides(self) -> Iterator[tuple[int, int, bool]]:
        """For each two cells side by side: the row and column of the first, and whether an edge divides them."""
        start, pitch, face, cells = self._across
        for row, col in np.ndindex(len(self._is_edge), cells - 1):
            left = start + col * pitch
            yield row, col, self._between(row, left + face, left + pitch).size > 0

    def has_a_tile_across(self, row: int, col: int) -> bool:
        """Whether this cell and the next each have an edge, a tile's width apart."""
        start, pitch, face, _ = self._across
        first, second = (self._between(row, left, left + face) for left in start + pitch * np.array([col, col + 1]))
        widths = second[:, None] - first
        return bool(((widths >= face) & (widths <= pitch)).any())


def _both_ways(frame: Frame, tiling: Tiling) -> tuple[_Upright, _Upright]:
    box = Box(*tiling.box.overlap(Box.of(frame)).rounded())
    upright, level = grids.find_edges(box.cut(frame))
    inside = tiling.shifted((-box.x, -box.y))
    return _Upright(upright, inside.across, inside.down), _Upright(level, inside.down, inside.across)


def divided_share(frame: Frame, tiling: Tiling) -> float:
    """Of the sides between its cells, the share that are edges."""
    return float(np.mean([is_divided for way in _both_ways(frame, tiling) for _, _, is_divided in way.sides()]))


def straddled(frame: Frame, tiling: Tiling) -> Iterator[tuple[int, int]]:
    """Each two cells that have no edge between them, and something the size of a tile across them."""
    steps = (tiling.cols, 1), (1, tiling.cols)  # from a cell to the next row and column, as each way counts them
    for way, (down, across) in zip(_both_ways(frame, tiling), steps, strict=True):
        for row, col, is_divided in way.sides():
            if not is_divided and way.has_a_tile_across(row, col):
                first = row * down + col * across
                yield first, first + across
