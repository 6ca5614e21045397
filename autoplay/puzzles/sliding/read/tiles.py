"""What a reading of a sliding board holds, whichever reader made it."""

from dataclasses import dataclass, replace
from typing import Self

from autoplay.core.geometry import Box
from autoplay.puzzles.reading import Reading
from autoplay.puzzles.sliding import rules
from autoplay.puzzles.sliding.read.lattice import Grid
from autoplay.puzzles.sliding.rules import Cells, Sliding


@dataclass(frozen=True)
class TileReading(Reading):
    puzzle: Sliding
    grid: Grid

    def agrees(self, other: Reading) -> bool:
        near = max(abs(a - b) for a, b in zip(self.box, other.box, strict=True)) < 0.1 * self.grid.pitch[1]
        return isinstance(other, TileReading) and near and self.puzzle.tiles == other.puzzle.tiles

    @property
    def finished(self) -> bool:
        return rules.is_solved(self.puzzle)

    def with_puzzle(self, puzzle: Sliding) -> Self:
        return replace(self, puzzle=puzzle, solvable=not rules.obstacle(puzzle))


def placed(cells: Cells, cols: int, box: Box) -> Sliding:
    x, y, width, height = (round(value, 1) for value in box)
    return Sliding(tiles=rules.fold(cells, cols), board=(x, y, width, height))
