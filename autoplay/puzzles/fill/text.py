"""Grids and their paths in words, for a person to follow."""

from collections.abc import Sequence
from itertools import groupby, pairwise
from typing import NamedTuple

from autoplay.core.plurals import counted
from autoplay.puzzles.fill import rules
from autoplay.puzzles.fill.rules import Cell, Fill, Route, Way


class Run(NamedTuple):
    """A straight part of a path."""

    way: Way
    steps: int
    reached: int  # the index in the path of its last cell

    def __str__(self) -> str:
        return f"{self.way} {self.steps}"


def runs(path: Sequence[Cell]) -> list[Run]:
    found, reached = [], 0
    for way, alike in groupby(rules.way_between(*step) for step in pairwise(path)):
        steps = len(list(alike))
        reached += steps
        found.append(Run(way, steps, reached))
    return found


def describe(puzzle: Fill) -> str:
    rows, cols = rules.shape(puzzle)
    extras = [counted(len(some), name) for some, name in ((puzzle.waypoints, "number"), (puzzle.walls, "wall")) if some]
    grid = f"{cols}x{rows} grid of {counted(len(rules.open_cells(puzzle)), 'cell')} to fill"
    return f"{grid}, with {' and '.join(extras)}" if extras else grid


def _numbered(puzzle: Fill, path: Sequence[Cell]) -> list[str]:
    """The grid, with each cell's place in the path."""
    rows, cols = rules.shape(puzzle)
    places, width = {cell: str(place) for place, cell in enumerate(path, 1)}, len(str(len(path)))
    return [" ".join(places.get((row, col), rules.HOLE).rjust(width) for col in range(cols)) for row in range(rows)]


def instructions(puzzle: Fill, solution: Route) -> str:
    path = solution.path
    start = f"Start at {rules.cell_name(path[0])}"
    if len(path) == 1:
        return f"{start}, which is the only cell."
    lines = [f"{start}, and go:"]
    for number, run in enumerate(runs(path), 1):
        lines.append(f"{number:>5}. {run}, to {rules.cell_name(path[run.reached])}")
    if len(puzzle.waypoints) > 1 and path[-1] not in (puzzle.waypoints[-1], puzzle.end):
        lines.append("This path goes on past the last number, which some games do not allow.")
    return "\n".join([*lines, "The cells, in the order in which they are passed:", *_numbered(puzzle, path)])
