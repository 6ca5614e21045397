"""Reading the numbers on cells."""

from collections.abc import Sequence

import numpy as np

from autoplay.core.geometry import Array, Frame
from autoplay.puzzles.fill.rules import Cell
from autoplay.vision import digits
from autoplay.vision.cell_grid import Grid
from autoplay.vision.digits import once_each

_HEIGHTS = (0.15, 0.2, 0.26, 0.34, 0.44)  # of a digit, as shares of the pitch


def _scores(frame: Frame, grid: Grid, cells: Sequence[Cell]) -> list[Array]:
    """At each height."""
    centres, heights = [grid.cell(cell).centre for cell in cells], np.multiply(_HEIGHTS, grid.pitch[1])
    return [
        digits.name(np.stack([digits.patch(frame, at, height, grid.pitch) for at in centres])) for height in heights
    ]


def legibility(frame: Frame, grid: Grid, cell: Cell) -> float:
    """The log-likelihood of the number that the cell most plainly shows."""
    return max(
        once_each.NO_EVIDENCE, *(float(each[0, 1 : once_each.BLANK].max()) for each in _scores(frame, grid, [cell]))
    )


def in_order(frame: Frame, grid: Grid, cells: Sequence[Cell]) -> tuple[Cell, ...] | None:
    """None unless they plainly show 1, 2, 3 and so on, once each."""
    labels = list(range(1, len(cells) + 1))
    verdicts = (once_each.judge(each, labels) for each in _scores(frame, grid, cells))
    verdict = max(verdicts, key=lambda verdict: verdict.fit)
    return None if verdict.doubtful else tuple(cells[verdict.cells.index(label)] for label in labels)
