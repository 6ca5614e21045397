"""A box of blocks as found in one frame."""

from __future__ import annotations

import functools
import math
from dataclasses import dataclass, field

from autoplay.core.errors import SearchLimit
from autoplay.core.geometry import Box, Frame
from autoplay.core.messages import msg
from autoplay.puzzles.effort import Effort
from autoplay.puzzles.klotski import rules
from autoplay.puzzles.klotski.read.judge import Doubt, Layout
from autoplay.puzzles.klotski.rules import Block, Cell, Klotski
from autoplay.puzzles.klotski.solve import answer
from autoplay.puzzles.reading import Reading, Refusal
from autoplay.vision.cell_grid import Grid

_SAME_PLACE = 0.1  # of a cell
_QUICK_SEARCH = Effort(seconds=0.2, fewest="steps")  # a layout with no solution has few positions, as a rule


@dataclass(frozen=True)
class BoxReading(Reading):
    puzzle: Klotski
    frame: Frame = field(compare=False, repr=False)

    @property
    def grid(self) -> Grid:
        return Grid(self.box, *rules.shape(self.puzzle))

    @property
    def finished(self) -> bool:
        return rules.is_solved(self.puzzle)

    def agrees(self, other: Reading) -> bool:
        if not isinstance(other, BoxReading) or self.puzzle.blocks != other.puzzle.blocks:
            return False
        return math.dist(self.box, other.box) < _SAME_PLACE * min(self.grid.pitch)


@functools.lru_cache(maxsize=16)
def _may_be_solvable(blocks: tuple[str, ...], target: str, exit: Cell) -> bool:
    try:
        return answer.solve(Klotski(blocks=blocks, target=target, exit=exit), _QUICK_SEARCH).solvable
    except SearchLimit:
        return True


def reading(frame: Frame, grid: Grid, layout: Layout, target: Block, exit: Cell) -> BoxReading:
    box = Box(*(round(value, 1) for value in grid.box))
    puzzle = rules.laid_out(grid.shape, layout.blocks, target, exit, box)
    return BoxReading(puzzle, layout.confidence, box, _may_be_solvable(puzzle.blocks, puzzle.target, exit), frame)


def refusal(grid: Grid, doubt: Doubt, likeness: float) -> Refusal:
    places = tuple(grid.place(Block(*cell, 1, 1)) for cell in doubt.cells)
    return Refusal(msg("there is a Klotski box, but {reason}", reason=doubt.reason), places or (grid.box,), likeness)
