"""The rules of fill-every-cell.

A *cell* is a place that the *path* must visit once, and a *hole* is a place that it cannot enter. The path steps to a
*neighbour*: a cell beside, above or below, with no *wall* between. *Waypoints* are passed in order, and the first is
the start. Rows and columns count from 0, except in messages for people.
"""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Literal

from pydantic import Field

from autoplay.puzzles.reading import Puzzle, Solution

LARGEST_SIDE = 30
OPEN, HOLE = ".", "#"

Cell = tuple[int, int]  # row, column
Wall = tuple[Cell, Cell]
Way = Literal["up", "down", "left", "right"]
WAYS: dict[Way, tuple[int, int]] = {"up": (-1, 0), "down": (1, 0), "left": (0, -1), "right": (0, 1)}


class Fill(Puzzle):
    """A grid to cover with one path."""

    kind: Literal["fill"] = "fill"
    cells: tuple[str, ...] = Field(description="The rows: '.' for a cell to visit, and '#' for none.")
    start: Cell | None = Field(default=None, description="The row and column, from 0, of the first cell; null if free.")
    end: Cell | None = Field(default=None, description="The last cell; null if free.")
    waypoints: tuple[Cell, ...] = Field(default=(), description="Cells to pass in this order. The first is the start.")
    walls: tuple[Wall, ...] = Field(default=(), description="Each names the two cells that it parts.")
    board: tuple[float, float, float, float] | None = Field(
        default=None, description="x, y, width and height of the cells in the frame."
    )

    def to_json(self) -> dict[str, Any]:
        """A free start or end is written as null."""
        stored = super().to_json()
        return {**stored, "start": stored.get("start"), "end": stored.get("end")}


@dataclass(frozen=True, kw_only=True)
class Route(Solution):
    path: tuple[Cell, ...] = ()

    def _steps(self) -> dict[str, Any]:
        return {"path": [list(cell) for cell in self.path]}


def cell_name(cell: Cell) -> str:
    return f"row {cell[0] + 1}, column {cell[1] + 1}"


def colour(cell: Cell) -> int:
    """0 or 1, as on a chessboard."""
    return sum(cell) % 2


def way_between(one: Cell, other: Cell) -> Way:
    """Of two cells side by side."""
    return next(way for way, step in WAYS.items() if step == (other[0] - one[0], other[1] - one[1]))


def shape(puzzle: Fill) -> tuple[int, int]:
    return len(puzzle.cells), len(puzzle.cells[0])


def open_cells(puzzle: Fill) -> list[Cell]:
    """In reading order."""
    return [(row, col) for row, signs in enumerate(puzzle.cells) for col, sign in enumerate(signs) if sign == OPEN]


def neighbours(puzzle: Fill) -> dict[Cell, list[Cell]]:
    """For each cell, those that the path may step to."""
    cells = dict.fromkeys(open_cells(puzzle))
    walls = {frozenset(wall) for wall in puzzle.walls}
    found = {}
    for row, col in cells:
        beside = [(row + down, col + across) for down, across in WAYS.values()]
        found[row, col] = [other for other in beside if other in cells and {(row, col), other} not in walls]
    return found


def first_cell(puzzle: Fill) -> Cell | None:
    return puzzle.waypoints[0] if puzzle.waypoints else puzzle.start


def remainder(puzzle: Fill, path: Sequence[Cell]) -> Fill:
    """What is left once this much is drawn. It starts at the path's head."""
    if not path:
        return puzzle
    *behind, head = path
    rows = [list(signs) for signs in puzzle.cells]
    for row, col in behind:
        rows[row][col] = HOLE
    ahead = tuple(cell for cell in puzzle.waypoints if cell not in path)
    return puzzle.model_copy(
        update={
            "cells": tuple(map("".join, rows)),
            "start": head,
            "waypoints": (head, *ahead) if ahead else (),
            "walls": tuple(wall for wall in puzzle.walls if not set(wall) & set(behind)),
        }
    )


def is_same_level(one: Fill, other: Fill) -> bool:
    return one.model_copy(update={"board": other.board}) == other
