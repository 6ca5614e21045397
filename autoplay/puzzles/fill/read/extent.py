"""Checking that a board ends where it was read to end."""

from collections.abc import Collection

import cv2
import numpy as np

from autoplay.core.geometry import Box, Frame
from autoplay.puzzles.fill.rules import WAYS, Cell
from autoplay.vision.cell_grid import Grid

_IN_VIEW = 0.85  # of a cell's area
_GLIMPSE = 0.15  # of a place's area: less shows nothing
_ALIKE = 0.4  # how far two places differ, over how much each varies within itself
_SIDE = 16  # pixels, at which they are compared


def _share_in_view(frame: Frame, place: Box) -> float:
    return place.overlap(Box.of(frame)).area / place.area


def _is_a_copy(frame: Frame, outer: Box, inner: Box) -> bool:
    """Whether as much of the outer place as is in view looks like the same part of the inner one."""
    seen = outer.overlap(Box.of(frame))
    parts = seen, seen.shifted((inner.x - outer.x, inner.y - outer.y))
    if _share_in_view(frame, outer) < _GLIMPSE or not all(part.cut(frame).size for part in parts):
        return False
    one, other = (cv2.resize(part.cut(frame), (_SIDE, _SIDE), interpolation=cv2.INTER_AREA) / 1.0 for part in parts)
    return bool(np.abs(one - other).mean() + 0.5 < _ALIKE * np.abs(other - other.mean(axis=(0, 1))).mean())


def unfinished(frame: Frame, grid: Grid, cells: Collection[Cell]) -> list[Box]:
    """Cells that the frame cuts, and places beyond a side of the board that look like more cells."""
    found = [grid.cell(cell) for cell in cells if _share_in_view(frame, grid.cell(cell)) < _IN_VIEW]
    for down, across in WAYS.values():
        furthest = max(row * down + col * across for row, col in cells)
        side = [(row, col) for row, col in cells if row * down + col * across == furthest]
        pairs = [(grid.cell((row + down, col + across)), grid.cell((row, col))) for row, col in side]
        copies = [outer for outer, inner in pairs if _is_a_copy(frame, outer, inner)]
        found += copies if 2 * len(copies) >= len(side) else []
    return found
