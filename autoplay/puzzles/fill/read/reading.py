"""A grid to fill, as found in one frame."""

from __future__ import annotations

import math
from dataclasses import dataclass, field

from autoplay.core.geometry import Frame
from autoplay.puzzles.fill import rules
from autoplay.puzzles.fill.rules import Fill
from autoplay.puzzles.reading import Reading
from autoplay.vision.cell_grid import Grid

_SAME_PLACE = 0.2  # of a cell


@dataclass(frozen=True)
class GridReading(Reading):
    puzzle: Fill
    frame: Frame = field(compare=False, repr=False)

    @property
    def grid(self) -> Grid:
        return Grid(self.box, *rules.shape(self.puzzle))

    def agrees(self, other: Reading) -> bool:
        if not isinstance(other, GridReading) or not rules.is_same_level(self.puzzle, other.puzzle):
            return False
        return math.dist(self.box, other.box) < _SAME_PLACE * min(self.grid.pitch)
