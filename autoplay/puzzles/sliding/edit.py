"""Fixing the reading of a sliding board."""

from __future__ import annotations

from collections import Counter
from dataclasses import dataclass, replace
from typing import Any, Self

from autoplay.core.errors import BadInput
from autoplay.core.geometry import Box
from autoplay.core.messages import msg
from autoplay.puzzles import editing, outlines, words
from autoplay.puzzles.editing import Draft, Spot, Tool
from autoplay.puzzles.outlines import Outline
from autoplay.puzzles.sliding import outline, rules
from autoplay.puzzles.sliding.rules import Cells, Sliding, Tiles
from autoplay.vision.cell_grid import Grid

Cell = tuple[int, int]


@dataclass(frozen=True)
class TileDraft(Draft):
    tiles: dict[Cell, int | None]  # in reading order. None is the blank, or a tile that has no number yet
    shape: tuple[int, int]
    board: tuple[float, float, float, float] | None
    goal: Tiles | None = None
    is_picture: bool = False
    sides = range(2, rules.LARGEST_SIDE + 1)

    @classmethod
    def of(cls, puzzle: Sliding, frame_box: Box | None) -> Self:
        tiles = {(row, col): tile for row, line in enumerate(puzzle.tiles) for col, tile in enumerate(line)}
        return cls(frame_box, tiles, rules.shape(puzzle), puzzle.board, puzzle.goal, bool(puzzle.picture))

    @classmethod
    def _empty(cls, frame_box: Box, grid: Grid) -> Self:
        cells = (divmod(index, grid.cols) for index in range(grid.rows * grid.cols))
        return cls(frame_box, dict.fromkeys(cells), grid.shape, grid.box)

    @property
    def _grid(self) -> Grid:
        return outlines.grid_of(self.board, self.shape, self.frame_box)

    @property
    def _cells(self) -> Cells:
        return tuple(self.tiles.values())

    def tools(self) -> list[Tool]:
        retype = Tool(
            "retype",
            msg("Retype"),
            msg("Choose a tile, and type the number of the cell where it belongs, counting row by row from 1.")
            if self.is_picture
            else msg("Choose a tile, and type its number."),
            lambda cell, text: self._with({cell: editing.typed_number(text)}),
            ("spot", "text"),
            goes_on=self._cells.count(None) > 1,
        )
        swap = Tool(
            "swap",
            msg("Swap"),
            msg("Choose two tiles, or drag from one to the other, to exchange their numbers."),
            lambda one, other: self._with({one: self.tiles[other], other: self.tiles[one]}),
            ("spot", "spot"),
        )
        blank = Tool(
            "blank", msg("Blank"), msg("Choose the cell that is empty."), lambda cell: self._with({cell: None})
        )
        faces = Tool(
            "faces",
            msg("Treat the tiles as numbers") if self.is_picture else msg("Treat the tiles as pieces of a picture"),
            msg("A picture's tiles are followed by their looks, and others by their numbers."),
            lambda: replace(self, is_picture=not self.is_picture),
            (),
        )
        tools = [swap, retype, blank] if self.is_picture else [retype, swap, blank]
        return [*tools, faces] if self.frame_box else tools

    def _with(self, changes: dict[Cell, int | None]) -> Self:
        return replace(self, tiles=self.tiles | changes)

    def spots(self) -> dict[str, list[Spot]]:
        grid, found = self._grid, []
        for cell, tile in self.tiles.items():
            text = "" if tile is None else str(tile)
            found.append(editing.cell_spot(grid, cell, words.at(words.cell_name(cell), text or msg("empty")), text))
        return {"cells": found}

    def outline(self) -> Outline:
        grid, counts = self._grid, Counter(self._cells)
        repeated = [cell for cell, tile in self.tiles.items() if tile is not None and counts[tile] > 1]
        shapes = [*outline.shapes(grid, self._cells), *outlines.faults(grid, repeated)]
        return Outline(self.frame_box or outlines.around(grid), shapes)

    def _puzzle(self) -> Sliding:
        if (empty := self._cells.count(None)) > 1:
            raise BadInput(msg("{count} cells have no number, and only the blank may have none", count=empty))
        tiles = rules.fold(self._cells, self.shape[1])
        return Sliding(tiles=tiles, goal=self.goal, board=self.board, picture=self.is_picture or None)

    def obstacle(self, solve: Any) -> str | None:
        """Parity tells, with no search."""
        puzzle = self.to_puzzle()
        assert isinstance(puzzle, Sliding)
        return rules.obstacle(puzzle)
