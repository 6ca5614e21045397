"""The rules of fill-every-cell.

A *cell* is a place that the *path* must visit once, and a *hole* is a place that it cannot enter. The path steps to a
*neighbour*: a cell beside, above or below, with no *wall* between. *Waypoints* are passed in order, and the first is
the start. Rows and columns count from 0, except in messages for people.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence, Sized
from dataclasses import dataclass
from itertools import chain, pairwise
from statistics import mode
from typing import Any, Literal, Self

from pydantic import Field, model_validator

from autoplay.core.messages import msg, plural
from autoplay.puzzles import words
from autoplay.puzzles.reading import Puzzle, Solution
from autoplay.puzzles.words import cell_name as cell_name

LARGEST_SIDE = 30
OPEN, HOLE = ".", "#"

Cell = tuple[int, int]  # row, column
Wall = tuple[Cell, Cell]
Path = tuple[Cell, ...]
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

    @model_validator(mode="after")
    def _check(self) -> Self:
        check_shape(self.cells)
        if strange := set("".join(self.cells)) - {OPEN, HOLE}:
            raise ValueError(
                msg("the rows hold {sign!r}; write '.' for a cell to visit, and '#' for none", sign=min(strange))
            )
        if not open_cells(self):
            raise ValueError(msg("there is no cell to visit; write '.' for each, and '#' for none"))
        _check_marks(self)
        _check_walls(self)
        if self.board and min(self.board[2:]) <= 0:
            raise ValueError(msg("the board's width and height must be above zero"))
        return self

    def to_json(self) -> dict[str, Any]:
        """A free start or end is written as null."""
        stored = super().to_json()
        return {**stored, "start": stored.get("start"), "end": stored.get("end")}


@dataclass(frozen=True, kw_only=True)
class Route(Solution):
    path: tuple[Cell, ...] = ()

    def _steps(self) -> dict[str, Any]:
        return {"path": [list(cell) for cell in self.path]}


def check_shape(rows: Sequence[Sized]) -> None:
    widths = [len(row) for row in rows]
    if max(len(rows), *widths, 0) > LARGEST_SIDE:
        raise ValueError(
            msg(
                "the grid is {cols}x{rows}, and the largest that can be solved is {side}x{side}",
                cols=max(widths),
                rows=len(rows),
                side=LARGEST_SIDE,
            )
        )
    usual = mode(widths or [0])
    for number, width in enumerate(widths, 1):
        if width != usual:
            raise ValueError(
                msg(
                    "row {row} has {cells}, but row {other} has {usual}",
                    row=number,
                    cells=words.cells(width),
                    other=widths.index(usual) + 1,
                    usual=usual,
                )
            )


def _check_inside(puzzle: Fill, what: str, cell: Cell) -> None:
    rows, cols = shape(puzzle)
    if not (0 <= cell[0] < rows and 0 <= cell[1] < cols):
        raise ValueError(
            msg(
                "{what}, {cell}, lies outside the {rows} and {columns}; a place is [row, column], counted from 0",
                what=what,
                cell=list(cell),
                rows=plural("{count} row", "{count} rows", rows),
                columns=plural("{count} column", "{count} columns", cols),
            )
        )


def _check_marks(puzzle: Fill) -> None:
    ends = [(what, cell) for what, cell in ((msg("the start"), puzzle.start), (msg("the end"), puzzle.end)) if cell]
    waypoints = ((msg("waypoint {number}", number=number), cell) for number, cell in enumerate(puzzle.waypoints, 1))
    for what, cell in chain(ends, waypoints):
        _check_inside(puzzle, what, cell)
        if puzzle.cells[cell[0]][cell[1]] == HOLE:
            raise ValueError(
                msg("{what}, {cell}, is a hole; a place is [row, column], counted from 0", what=what, cell=list(cell))
            )
    if twice := [cell for cell, count in Counter(puzzle.waypoints).items() if count > 1]:
        raise ValueError(msg("{cell} is a waypoint twice, but the path visits each cell once", cell=list(twice[0])))
    if puzzle.start not in (None, first_cell(puzzle)):
        raise ValueError(msg("the start is not the first waypoint; put it first among them, or leave it out"))


def _check_walls(puzzle: Fill) -> None:
    for one, other in puzzle.walls:
        for cell in one, other:
            _check_inside(puzzle, msg("a cell of a wall"), cell)
        if not are_side_by_side(one, other):
            raise ValueError(
                msg(
                    "a wall parts two cells that share a side, which {one} and {other} do not",
                    one=list(one),
                    other=list(other),
                )
            )


def are_side_by_side(one: Cell, other: Cell) -> bool:
    return abs(one[0] - other[0]) + abs(one[1] - other[1]) == 1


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


def replay(puzzle: Fill, path: Sequence[Cell]) -> None:
    """Raises ValueError unless the path solves the puzzle. It shares nothing with the search."""
    if sorted(path) != open_cells(puzzle):
        raise ValueError(msg("the path does not visit each cell once"))
    walls = set(puzzle.walls)
    for one, other in pairwise(path):
        if not are_side_by_side(one, other) or (one, other) in walls or (other, one) in walls:
            raise ValueError(
                msg("the path cannot step from {one} to {other}", one=cell_name(one), other=cell_name(other))
            )
    if first_cell(puzzle) not in (None, path[0]) or puzzle.end not in (None, path[-1]):
        raise ValueError(msg("the path does not start and end as marked"))
    numbered = set(puzzle.waypoints)
    if tuple(cell for cell in path if cell in numbered) != puzzle.waypoints:
        raise ValueError(msg("the path does not pass the numbers in their order"))


def is_same_level(one: Fill, other: Fill) -> bool:
    """Wherever each lies, and in whatever order its walls are listed."""

    def essence(puzzle: Fill) -> object:
        return puzzle.cells, first_cell(puzzle), puzzle.end, puzzle.waypoints, set(map(frozenset, puzzle.walls))

    return essence(one) == essence(other)
