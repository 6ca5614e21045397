"""A frame as small pictures of equal size, one for each place of the grid, and how two such pictures differ."""

import cv2
import numpy as np

from autoplay.core.geometry import Array, Frame
from autoplay.vision.cell_grid import Grid
from autoplay.vision.compare import greatest_channel

_SIDE, _COARSE_SIDE = 24, 12  # pixels to a tile: a hairline across a large cell still shows
_MANY = 200  # cells, from which each is small on screen too


def cut(frame: Frame, grid: Grid) -> Array:
    """(rows, cols, side, side, 3) of int16."""
    side = _SIDE if grid.rows * grid.cols < _MANY else _COARSE_SIDE
    picture = grid.picture(frame, side).reshape(grid.rows, side, grid.cols, side, 3)
    return np.ascontiguousarray(picture.swapaxes(1, 2), np.int16)


def difference(one: Array, other: Array) -> Array:
    """(..., side, side, 3) -> (..., side, side) levels."""
    return greatest_channel(np.abs(one - other))


def edges(tiles: Array) -> Array:
    """(tiles, side, side, 3) -> (tiles, side - 2, side - 2): the range of levels around each inner pixel."""
    stacked = tiles.reshape(-1, *tiles.shape[2:])
    ranges = cv2.morphologyEx(stacked, cv2.MORPH_GRADIENT, np.ones((3, 3), np.uint8))
    return greatest_channel(ranges.reshape(tiles.shape))[:, 1:-1, 1:-1]
