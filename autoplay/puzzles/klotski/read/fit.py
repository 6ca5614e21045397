"""Moving a rough grid onto its box."""

from collections.abc import Callable

import numpy as np

from autoplay.core.geometry import Box, Frame
from autoplay.puzzles.klotski.read import cells
from autoplay.puzzles.klotski.read.cells import Scores
from autoplay.puzzles.klotski.rules import Block
from autoplay.vision.cell_grid import Grid

_MOST_FITTINGS = 4  # at one size
_MOST_RESIZINGS = 5  # each by a cell on any side
_FITTED = 0.03  # of a cell
_LEAST_BOX = 0.5  # the share of its cells that must be in view for a grid to count as a box at all


def _better_place(frame: Frame, grid: Grid, scores: Scores) -> Block:
    """The cells, as many as the grid has, that hold the most of the box."""
    weights = scores.inside + scores.filled  # a wide rim may pass for floor, but not for blocks
    windows = np.lib.stride_tricks.sliding_window_view(weights, grid.shape).sum(axis=(2, 3))
    windows[1, 1] += 0.5  # where nothing is to be gained, it stays
    row, col = np.unravel_index(windows.argmax(), windows.shape)
    return Block(int(row) - 1, int(col) - 1, *grid.shape)


def _aligned(grid: Grid, scores: Scores) -> Grid:
    """The grid, moved and stretched to where its cells were seen to lie. `scores` are without the ring."""
    starts, lengths = [], []
    for axis, count in enumerate((grid.cols, grid.rows)):
        offsets = np.median(scores.offsets[..., axis], axis=axis)
        stretch, shift = np.polyfit(np.arange(count) + 0.5, offsets, 1) if count > 1 else (0, offsets[0])
        starts.append(float(grid.box[axis] + shift * grid.pitch[axis]))
        lengths.append(float(grid.box[axis + 2] * (1 + stretch)))
    return grid._replace(box=Box(*starts, *lengths))


def fitted(
    frame: Frame, grid: Grid, extent: Callable[[Frame, Grid, Scores], Block] = _better_place
) -> tuple[Grid, Scores] | None:
    """The grid where its box really lies, and its scores with the ring. None if there is no box.

    `extent` says which cells are the box's, counting from the grid's first. By default they are as many as it has.
    """
    fittings = resizings = 0
    while fittings < _MOST_FITTINGS:
        if not grid.box.overlap(Box.of(frame)).area:
            return None
        scores = cells.score(frame, grid)
        if scores.in_view.sum() < _LEAST_BOX * grid.rows * grid.cols:
            return None
        own = extent(frame, grid, scores)
        aligned = _aligned(grid, scores.without_ring())
        if own.shape != grid.shape and resizings < _MOST_RESIZINGS:
            resizings += 1
            grid = aligned.part(*own)
            continue
        fittings += 1
        better = grid.part(*own) if own.shape == grid.shape and own.corner != (0, 0) else aligned
        is_fitted = np.abs(np.subtract(better.box, grid.box)).max() < _FITTED * min(grid.pitch)
        grid = better
        if is_fitted:
            return grid, scores
    return None
