"""Fixing the reading of a grid to fill."""

from __future__ import annotations

from collections import Counter
from dataclasses import dataclass, field, replace
from itertools import product
from typing import Any, Self

from autoplay.core.errors import BadInput
from autoplay.core.geometry import Box
from autoplay.core.messages import joined, msg
from autoplay.puzzles import editing, outlines, words
from autoplay.puzzles.editing import Draft, Spot, Tool
from autoplay.puzzles.fill import outline, rules
from autoplay.puzzles.fill.rules import Cell, Fill, Wall
from autoplay.puzzles.outlines import Outline
from autoplay.vision.cell_grid import Grid


@dataclass(frozen=True)
class GridDraft(Draft):
    cells: frozenset[Cell]
    shape: tuple[int, int]
    board: tuple[float, float, float, float] | None
    start: Cell | None = None  # where there are numbers, 1 is the start without this
    end: Cell | None = None
    numbers: dict[Cell, int] = field(default_factory=dict)
    walls: frozenset[Wall] = frozenset()  # each with its cells in reading order
    sides = range(1, rules.LARGEST_SIDE + 1)

    @classmethod
    def of(cls, puzzle: Fill, frame_box: Box | None) -> Self:
        cells = frozenset(rules.open_cells(puzzle))
        numbers = {cell: number for number, cell in enumerate(puzzle.waypoints, 1)}
        walls = frozenset((min(wall), max(wall)) for wall in puzzle.walls if cells.issuperset(wall))
        start = None if numbers else puzzle.start
        return cls(frame_box, cells, rules.shape(puzzle), puzzle.board, start, puzzle.end, numbers, walls)

    @classmethod
    def _empty(cls, frame_box: Box, grid: Grid) -> Self:
        return cls(frame_box, frozenset(product(range(grid.rows), range(grid.cols))), grid.shape, grid.box)

    @property
    def _grid(self) -> Grid:
        return outlines.grid_of(self.board, self.shape, self.frame_box)

    @property
    def _view(self) -> Box:
        return self.frame_box or self._grid.with_ring().box

    def tools(self) -> list[Tool]:
        return [
            Tool(
                "toggle",
                msg("Cell"),
                msg("Choose a cell to remove it, or a gap to add one. A place just outside the grid makes it larger."),
                self._toggle,
                among="places",
            ),
            Tool(
                "start",
                msg("Start point"),
                msg("Choose the cell where the path must begin. Choose it again to leave the start free."),
                lambda cell: replace(self, start=None if cell == self.start else cell),
            ),
            Tool(
                "end",
                msg("End point"),
                msg("Choose the cell where the path must end. Choose it again to leave the end free."),
                lambda cell: replace(self, end=None if cell == self.end else cell),
            ),
            Tool(
                "number",
                msg("Number"),
                msg("Choose a cell, and type its number. Type nothing to remove the number."),
                self._number,
                ("spot", "text"),
            ),
            Tool(
                "wall",
                msg("Wall"),
                msg("Choose the side between two cells, to put a wall there or to remove it."),
                lambda wall: replace(self, walls=self.walls ^ {wall}),
                among="sides",
            ),
        ]

    def _toggle(self, toggled: Cell) -> Self:
        """The grid is cut to its cells again, and a cell that goes takes its marks and walls along."""
        cells = self.cells ^ {toggled}
        if not cells:
            raise BadInput(msg("the last cell cannot be removed"))
        rows, cols = zip(*cells, strict=True)
        top, left = min(rows), min(cols)
        grid = self._grid.part(top, left, max(rows) - top + 1, max(cols) - left + 1)
        if max(grid.shape) > rules.LARGEST_SIDE:
            raise BadInput(msg("a grid may have at most {most} rows or columns", most=rules.LARGEST_SIDE))
        moved = {cell: (cell[0] - top, cell[1] - left) for cell in cells}
        return replace(
            self,
            cells=frozenset(moved.values()),
            shape=grid.shape,
            board=self.board and grid.box,
            start=self.start and moved.get(self.start),
            end=self.end and moved.get(self.end),
            numbers={moved[cell]: number for cell, number in self.numbers.items() if cell in cells},
            walls=frozenset((moved[one], moved[other]) for one, other in self.walls if cells >= {one, other}),
        )

    def _number(self, cell: Cell, text: str) -> Self:
        number = editing.typed_number(text)
        if number == 0:
            raise BadInput(msg("the numbers begin at 1"))
        others = {other: kept for other, kept in self.numbers.items() if other != cell}
        return replace(self, numbers=others if number is None else others | {cell: number})

    def _place_spot(self, grid: Grid, cell: Cell) -> Spot:
        number = str(self.numbers.get(cell, ""))
        facts = [
            msg("a cell to fill") if cell in self.cells else msg("no cell"),
            msg("the start") if cell == self.start else "",
            msg("the end") if cell == self.end else "",
            number,
        ]
        return editing.cell_spot(grid, cell, words.at(words.cell_name(cell), joined(", ", filter(None, facts))), number)

    def _side_spot(self, grid: Grid, wall: Wall) -> Spot:
        between = msg("between {one} and {other}", one=words.cell_name(wall[0]), other=words.cell_name(wall[1]))
        label = words.at(between, msg("a wall") if wall in self.walls else msg("no wall"))
        ends = outline.shared_side(grid, wall)
        return Spot(wall, label, Box.around(ends).centre, min(grid.pitch) / 6, ends)

    def spots(self) -> dict[str, list[Spot]]:
        grid, view = self._grid, self._view
        with_ring = product(range(-1, grid.rows + 1), range(-1, grid.cols + 1))
        places = [self._place_spot(grid, cell) for cell in with_ring]
        pairs = [((row, col), other) for row, col in sorted(self.cells) for other in ((row, col + 1), (row + 1, col))]
        return {
            "places": [spot for spot in places if view.holds(spot.place)],
            "cells": [spot for spot in places if spot.key in self.cells],
            "sides": [self._side_spot(grid, pair) for pair in pairs if pair[1] in self.cells],
        }

    def _unchecked(self) -> dict[str, Any]:
        """The puzzle's fields, but for the numbers."""
        rows, cols = map(range, self.shape)
        cells = ["".join(rules.OPEN if (row, col) in self.cells else rules.HOLE for col in cols) for row in rows]
        return {"cells": cells, "start": self.start, "end": self.end, "walls": sorted(self.walls), "board": self.board}

    def outline(self) -> Outline:
        counts = Counter(self.numbers.values())
        repeated = [cell for cell, number in self.numbers.items() if counts[number] > 1]
        shapes = outline.shapes(self._grid, Fill.model_construct(**self._unchecked()), self.numbers)
        return Outline(self._view, shapes + outlines.faults(self._grid, repeated))

    def _puzzle(self) -> Fill:
        waypoints = sorted(self.numbers, key=self.numbers.__getitem__)
        for wanted, cell in enumerate(waypoints, 1):
            if self.numbers[cell] < wanted:
                raise BadInput(msg("two cells have the number {number}", number=self.numbers[cell]))
            if self.numbers[cell] > wanted:
                raise BadInput(msg("no cell has the number {number}", number=wanted))
        if waypoints and self.start not in (None, waypoints[0]):
            raise BadInput(msg("the path begins at number 1, so no other cell can be the start"))
        start = waypoints[0] if waypoints else self.start
        return Fill.model_validate({**self._unchecked(), "start": start, "waypoints": waypoints})
