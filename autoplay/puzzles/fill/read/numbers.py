"""Putting the numbered cells in order."""

from collections.abc import Sequence

import numpy as np

from autoplay.core.geometry import Frame
from autoplay.puzzles.fill.rules import Cell
from autoplay.vision import digits
from autoplay.vision.cell_grid import Grid
from autoplay.vision.digits import once_each

_HEIGHTS = (0.15, 0.2, 0.26, 0.34, 0.44)  # of a digit, as shares of the pitch


def in_order(frame: Frame, grid: Grid, cells: Sequence[Cell]) -> tuple[Cell, ...] | None:
    """None unless they plainly show 1, 2, 3 and so on, once each."""
    labels = list(range(1, len(cells) + 1))
    scores = [
        digits.name(
            np.stack([digits.patch(frame, grid.cell(cell).centre, share * grid.pitch[1], grid.pitch) for cell in cells])
        )
        for share in _HEIGHTS
    ]
    verdict = max((once_each.judge(each, labels) for each in scores), key=lambda verdict: verdict.fit)
    if verdict.doubtful:
        return None
    return tuple(cells[verdict.cells.index(label)] for label in labels)
