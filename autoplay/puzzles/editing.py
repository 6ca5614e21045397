"""Fixing a reading, whatever its kind. Nothing here has a side effect.

A *draft* is a puzzle that is being fixed. It may break the rules for a while, as when two tiles hold one number.
A *tool* makes the next draft from *picks*: points, text, and *spots*, which are the parts that can be chosen.
"""

from __future__ import annotations

import math
import unicodedata
from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, ClassVar, Literal, Self

from pydantic import ValidationError

from autoplay.core.errors import BadInput
from autoplay.core.geometry import Box, Point
from autoplay.core.messages import msg
from autoplay.puzzles.effort import Effort
from autoplay.puzzles.outlines import Outline
from autoplay.puzzles.reading import Puzzle, Solution
from autoplay.storage import files
from autoplay.vision.cell_grid import Grid

Takes = Literal["spot", "point", "text"]
Pick = int | Point | str  # a spot by its index, a point, or text

_QUICK_SEARCH = Effort(seconds=0.5, fewest="steps")  # it runs after every edit
_SMALLEST_CELL = 4  # pixels
_MOST_DIGITS = 4


@dataclass(frozen=True)
class Spot:
    key: Any  # what the tool is given
    label: str
    place: Point
    radius: float  # how far it reaches from its place or its course
    course: Sequence[Point] = ()  # of a spot that is a line
    text: str = ""  # what is written there now


@dataclass(frozen=True)
class Tool:
    name: str
    label: str
    help: str
    act: Callable[..., Draft]  # takes a value for each of `takes`
    takes: tuple[Takes, ...] = ("spot",)
    among: str = "cells"  # the group that its spots are from
    goes_on: bool = False  # the next spot is likely to need it too


@dataclass(frozen=True)
class Draft(ABC):
    frame_box: Box | None  # of the picture; a typed puzzle has none
    sides: ClassVar[range | None] = None  # how many rows or columns it may have, if it has any

    @classmethod
    @abstractmethod
    def of(cls, puzzle: Any, frame_box: Box | None) -> Self:
        """Raises BadInput if the puzzle is too large to edit."""

    @classmethod
    @abstractmethod
    def _empty(cls, frame_box: Box, grid: Grid) -> Self:
        """A kind with no `sides` passes over the grid."""

    @abstractmethod
    def tools(self) -> list[Tool]:
        """The most wanted comes first."""

    @abstractmethod
    def spots(self) -> Mapping[str, Sequence[Spot]]:
        """By group, and each group in reading order."""

    @abstractmethod
    def outline(self) -> Outline: ...

    @abstractmethod
    def _puzzle(self) -> Puzzle:
        """Raises ValidationError, or BadInput for a fault that is better told in the tools' terms."""

    @classmethod
    def from_nothing(cls, frame_box: Box, box: Box | None, rows: int, cols: int) -> Self:
        """For a picture that could not be read. The box is round the cells."""
        if cls.sides is None:
            return cls._empty(frame_box, Grid(frame_box, 1, 1))
        if rows not in cls.sides or cols not in cls.sides:
            least, most = cls.sides[0], cls.sides[-1]
            raise BadInput(msg("rows and columns must each be from {least} to {most}", least=least, most=most))
        if box is None or not all(map(math.isfinite, box)):
            raise BadInput(msg("first drag a box round the cells"))
        grid = Grid(Box(*(round(value, 1) for value in box.overlap(frame_box))), rows, cols)
        if min(grid.pitch) < _SMALLEST_CELL:
            raise BadInput(msg("the box is too small for that many cells"))
        return cls._empty(frame_box, grid)

    def to_puzzle(self) -> Puzzle:
        """Raises BadInput with the draft's fault."""
        try:
            return self._puzzle()
        except ValidationError as error:
            raise BadInput(files.explain(error)) from None

    def obstacle(self, solve: Callable[[Any, Effort], Solution]) -> str | None:
        """Why there is no solution, if there is none. Raises SearchLimit if a quick search cannot tell."""
        solution = solve(self.to_puzzle(), _QUICK_SEARCH)
        return None if solution.solvable else solution.reason

    def after(self, tool_name: str, picks: Sequence[Pick]) -> Draft:
        """Raises BadInput if the tool cannot be used so."""
        tool = next((tool for tool in self.tools() if tool.name == tool_name), None)
        if tool is None:
            raise BadInput(msg("there is no tool {name!r}", name=tool_name[:40]))
        if len(picks) != len(tool.takes):
            raise _misused(tool)
        return tool.act(*(self._value(tool, takes, pick) for takes, pick in zip(tool.takes, picks, strict=True)))

    def _value(self, tool: Tool, takes: Takes, pick: Pick) -> Any:
        if takes == "text" and isinstance(pick, str):
            return pick
        if takes == "point" and isinstance(pick, tuple):
            if not self.outline().view.holds(pick):
                raise BadInput(msg("that point is outside the picture"))
            return pick
        spots = self.spots().get(tool.among, ())
        if takes == "spot" and isinstance(pick, int) and 0 <= pick < len(spots):
            return spots[pick].key
        raise _misused(tool)


def _misused(tool: Tool) -> BadInput:
    return BadInput(msg("that is not what the tool “{label}” takes", label=tool.label))


def cell_spot(grid: Grid, cell: tuple[int, int], label: str, text: str = "") -> Spot:
    return Spot(cell, label, grid.cell(cell).centre, min(grid.pitch) / 2, text=text)


def typed_number(text: str) -> int | None:
    """None where nothing is typed. A Chinese keyboard may give full-width digits."""
    digits = unicodedata.normalize("NFKC", text).strip()
    if digits and not (digits.isdecimal() and len(digits) <= _MOST_DIGITS):
        raise BadInput(msg("{text!r} is not a whole number of up to {most} digits", text=text[:20], most=_MOST_DIGITS))
    return int(digits) if digits else None
