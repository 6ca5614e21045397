"""Grids and their paths in words, for a person to follow."""

from collections.abc import Sequence
from itertools import groupby, pairwise
from typing import NamedTuple

from autoplay.core.messages import joined, msg, plural
from autoplay.puzzles import words
from autoplay.puzzles.fill import rules
from autoplay.puzzles.fill.rules import Cell, Fill, Route, Way


class Run(NamedTuple):
    """A straight part of a path."""

    way: Way
    steps: int
    reached: int  # the index in the path of its last cell

    def __str__(self) -> str:
        return words.run(self.way, self.steps)


def runs(path: Sequence[Cell]) -> list[Run]:
    found, reached = [], 0
    for way, alike in groupby(rules.way_between(*step) for step in pairwise(path)):
        steps = len(list(alike))
        reached += steps
        found.append(Run(way, steps, reached))
    return found


def describe(puzzle: Fill) -> str:
    rows, cols = rules.shape(puzzle)
    counts = [
        plural("{count} number", "{count} numbers", len(puzzle.waypoints)),
        plural("{count} wall", "{count} walls", len(puzzle.walls)),
    ]
    extras = [count for count, some in zip(counts, (puzzle.waypoints, puzzle.walls), strict=True) if some]
    cells = words.cells(len(rules.open_cells(puzzle)))
    grid = msg("{cols}x{rows} grid of {cells} to fill", cols=cols, rows=rows, cells=cells)
    return msg("{grid}, with {extras}", grid=grid, extras=joined(" and ", extras)) if extras else grid


def typed(puzzle: Fill) -> str:
    """In a form that is parsed as this grid."""

    def place(cell: Cell) -> str:
        return f"r{cell[0] + 1}c{cell[1] + 1}"

    stated = {
        "start": [place(puzzle.start)] if puzzle.start else [],
        "end": [place(puzzle.end)] if puzzle.end else [],
        "waypoints": [place(cell) for cell in puzzle.waypoints],
        "walls": [f"{place(one)}-{place(other)}" for one, other in puzzle.walls],
    }
    return "\n".join([*puzzle.cells, *(f"{name}: {', '.join(places)}" for name, places in stated.items() if places)])


def _numbered(puzzle: Fill, path: Sequence[Cell]) -> list[str]:
    """The grid, with each cell's place in the path."""
    rows, cols = rules.shape(puzzle)
    places, width = {cell: str(place) for place, cell in enumerate(path, 1)}, len(str(len(path)))
    return [" ".join(places.get((row, col), rules.HOLE).rjust(width) for col in range(cols)) for row in range(rows)]


def instructions(puzzle: Fill, solution: Route) -> str:
    path = solution.path
    start = rules.cell_name(path[0])
    if len(path) == 1:
        return msg("Start at {start}, which is the only cell.", start=start)
    lines = [msg("Start at {start}, and go:", start=start)]
    for number, run in enumerate(runs(path), 1):
        cell = rules.cell_name(path[run.reached])
        lines.append(msg("{number:>5}. {run}, to {cell}", number=number, run=str(run), cell=cell))
    if len(puzzle.waypoints) > 1 and path[-1] not in (puzzle.waypoints[-1], puzzle.end):
        lines.append(msg("This path goes on past the last number, which some games do not allow."))
    return joined("\n", [*lines, msg("The cells, in the order in which they are passed:"), *_numbered(puzzle, path)])
