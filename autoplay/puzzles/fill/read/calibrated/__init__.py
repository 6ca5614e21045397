"""Reading a calibrated game: a grid of any shape and size, whose places look like those of one example."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import Annotated, Self

import numpy as np
from pydantic import Field, model_validator

from autoplay.core.errors import BadInput, SearchLimit
from autoplay.core.geometry import Box, Frame
from autoplay.core.messages import msg
from autoplay.puzzles import words
from autoplay.puzzles.effort import Effort
from autoplay.puzzles.fill import rules
from autoplay.puzzles.fill.parse import one_grid
from autoplay.puzzles.fill.read.calibrated import faces, lattice
from autoplay.puzzles.fill.read.calibrated.faces import Role, Taught, View
from autoplay.puzzles.fill.read.reading import GridReading
from autoplay.puzzles.fill.rules import Cell, Fill, Wall
from autoplay.puzzles.fill.solve import solve
from autoplay.puzzles.kind import Answers, Settings
from autoplay.puzzles.reading import Refusal
from autoplay.storage.pictures import Picture, Pixels
from autoplay.vision import digits
from autoplay.vision.cell_grid import Grid

_STORED_SIDE = 2 * faces.SIDE  # pixels to a cell
_MARGINS = (0, -0.06, 0.06, 0.12, 0.2, 0.3, 0.4)  # of a cell, by which a dragged box may fall short on each side
_DIGIT_HEIGHTS = (0.14, 0.17, 0.21, 0.26, 0.32, 0.39, 0.48, 0.6)  # of a cell
_NAMED = np.log(0.9)  # likelihood
_MOST_ODD_NUMBERS = 3  # that look like none in the example, as the first may in a colour of its own
_MOST_RINGS = 5  # beyond the cells that the search found; a page that looks like a cell would go on for ever
_MOST_UNKNOWN = 0.3  # of the places, beyond which a lattice is not the board's
_QUICK_SEARCH = Effort(seconds=0.05)
_CONFIDENCE = 0.95


class Calibration(Settings):
    cells: tuple[str, ...]  # what the example shows, as in a dump
    start: Cell | None = None
    end: Cell | None = None
    waypoints: tuple[Cell, ...] = ()
    walls: tuple[Wall, ...] = ()
    pitch: tuple[Annotated[float, Field(ge=4)], Annotated[float, Field(ge=4)]]  # across and down, in the window
    example: Picture  # the grid, with a ring of one cell around it

    @model_validator(mode="after")
    def _check(self) -> Self:
        _plain_cells(self.puzzle())
        return self

    def puzzle(self) -> Fill:
        return Fill(cells=self.cells, start=self.start, end=self.end, waypoints=self.waypoints, walls=self.walls)


class _Doubt(Exception):
    def __init__(self, cause: str, places: Sequence[Box] = ()) -> None:
        self.refusal = Refusal(msg("a grid like the profile's, but {cause}", cause=cause), tuple(places), likeness=0.9)


def _plain_cells(puzzle: Fill) -> list[Cell]:
    plain = [cell for cell, role in faces.roles_of(puzzle).items() if role is Role.CELL]
    if len(plain) < 2:
        raise BadInput(msg("cells: the example needs at least two cells that have no mark; use a larger level"))
    return plain


def _pattern(frame: Frame, grid: Grid, cells: list[Cell]) -> Frame:
    """What these cells have in common, with a rim around it."""
    side, rim = lattice.SIDE, lattice.RIM
    picture = grid.with_ring().picture(frame, side)[side - rim :, side - rim :]
    each = [picture[side * row :, side * col :][: side + 2 * rim, : side + 2 * rim] for row, col in cells]
    return np.median(each, axis=0).astype(np.uint8)


def _snapped(frame: Frame, grid: Grid, plain: list[Cell]) -> Grid:
    """People drag round what they see, which leaves out half a gap, or most of a cell that shows only a dot."""

    near = grid.with_ring().box.cut(frame)

    def centred(across: float, down: float) -> Grid:
        (x, y), width, height = grid.box.centre, across * grid.cols, down * grid.rows
        return grid._replace(box=Box(x - width / 2, y - height / 2, width, height))

    def search(tried: Grid) -> tuple[float, Grid]:
        return lattice.best_at(near, _pattern(frame, tried, plain), tried.pitch) or (0, tried)

    _, _, width, height = grid.box
    rough = [centred(width / (grid.cols - 2 * margin), height / (grid.rows - 2 * margin)) for margin in _MARGINS]
    _, found = max(map(search, rough), key=lambda result: result[0])
    return centred(*search(centred(*found.pitch))[1].pitch)


def learn(frame: Frame, box: Box, answers: Answers) -> Calibration:
    try:
        puzzle = one_grid(answers.text("cells"))
    except BadInput as error:
        raise BadInput(words.at("cells", error)) from None
    grid = _snapped(frame, Grid(box, *rules.shape(puzzle)), _plain_cells(puzzle))
    if min(grid.pitch) < lattice.SIDE:
        raise BadInput(msg("cells: so many cells would be under {side} pixels wide in that box", side=lattice.SIDE))
    example = Pixels(grid.with_ring().picture(frame, _STORED_SIDE))
    pitch = round(grid.pitch[0], 2), round(grid.pitch[1], 2)
    calibration = Calibration(**puzzle.model_dump(exclude={"kind", "board"}), pitch=pitch, example=example)
    *_, read_back = None, *read_calibrated(frame, calibration)
    if isinstance(read_back, GridReading) and not rules.is_same_level(read_back.puzzle, puzzle):
        raise BadInput(
            msg(
                "cells: the picture seems to show {rows}, or other marks than were typed",
                rows="/".join(read_back.puzzle.cells),
            )
        )
    return calibration


def _whole_board(frame: Frame, part: Grid, taught: Taught) -> tuple[Grid, View, dict[Cell, Role | None]]:
    """It grows for as long as the ring around it has cells. The view and the roles include that ring."""
    for _ in range(_MOST_RINGS):
        if max(part.shape) > rules.LARGEST_SIDE:
            break
        ringed = part.with_ring()
        view = View(frame, ringed)
        roles = {(row, col): taught.role(view.face((row, col))) for row, col in np.ndindex(ringed.shape)}
        inside = [(row, col) for row, col in roles if 0 < row <= part.rows and 0 < col <= part.cols]
        cells = [cell for cell, role in roles.items() if role not in (Role.HOLE, None)]
        if len(cells) < 2 or sum(roles[cell] is None for cell in inside) > _MOST_UNKNOWN * len(inside) + 2:
            raise _Doubt(msg("many of its places look like none in the profile"), [part.box])
        (top, left), (bottom, right) = np.min([*cells, *inside], axis=0), np.max([*cells, *inside], axis=0)
        if (bottom - top + 1, right - left + 1) == part.shape:
            return ringed, view, roles
        part = ringed.part(int(top), int(left), int(bottom - top + 1), int(right - left + 1))
    raise _Doubt(msg("no edge of it was found within {most} cells", most=rules.LARGEST_SIDE), [part.box])


def _in_order(frame: Frame, grid: Grid, numbered: list[Cell]) -> list[Cell]:
    """They must be 1, 2, 3 and so on, each once. All are printed at one height, which is not known."""
    if not numbered:
        return []
    heights = [share * grid.pitch[1] for share in _DIGIT_HEIGHTS]
    patches = [
        digits.patch(frame, grid.cell(cell).centre, height, grid.pitch) for height in heights for cell in numbered
    ]
    scores = digits.name(np.array(patches)).reshape(len(heights), len(numbered), -1)[..., 1 : len(numbered) + 1]
    best = scores[scores.max(axis=1).sum(axis=1).argmax()]
    ranks = best.argmax(axis=1).tolist()
    doubtful = [
        cell
        for cell, row, rank in zip(numbered, best, ranks, strict=True)
        if row[rank] < _NAMED or ranks.count(rank) > 1
    ]
    if doubtful:
        raise _Doubt(msg("its marks cannot be read as the numbers 1, 2, 3 and so on"), list(map(grid.cell, doubtful)))
    return [cell for _, cell in sorted(zip(ranks, numbered, strict=True))]


def _walls(grid: Grid, view: View, cells: dict[Cell, Role], taught: Taught) -> list[Wall]:
    """In a game with no walls, a start or an end may spill over its sides."""
    seams = [
        seam
        for seam in faces.seams_of(cells)
        if taught.has_walls or not {Role.START, Role.END} & set(map(cells.get, seam))
    ]
    verdicts = {seam: taught.is_wall(view.seam(seam)) for seam in seams}
    if doubtful := [
        grid.cell(one).joined(grid.cell(other)) for (one, other), is_wall in verdicts.items() if is_wall is None
    ]:
        raise _Doubt(msg("something that the profile does not have lies between some cells"), doubtful)
    return [seam for seam in seams if verdicts[seam]]


def _read(frame: Frame, part: Grid, taught: Taught, example: Fill) -> GridReading:
    grid, view, roles = _whole_board(frame, part, taught)
    cells: dict[Cell, Role] = {cell: role for cell, role in roles.items() if role and role is not Role.HOLE}
    (top, left), (bottom, right) = np.min(list(cells), axis=0).tolist(), np.max(list(cells), axis=0).tolist()
    unknown = [cell for cell, role in roles.items() if role is None]
    inside = [(row, col) for row, col in unknown if top <= row <= bottom and left <= col <= right]
    if example.waypoints and len(inside) <= _MOST_ODD_NUMBERS:
        cells |= dict.fromkeys(inside, Role.NUMBER)
    odd = [cell for cell in unknown if cell in inside or taught.has_a_cells_outline(view.face(cell))]
    if doubtful := [cell for cell in odd if cell not in cells]:
        raise _Doubt(msg("some of its places look like none in the profile"), list(map(grid.cell, doubtful)))
    starts, ends, numbered = (
        [cell for cell in cells if cells[cell] is role] for role in (Role.START, Role.END, Role.NUMBER)
    )
    waypoints = _in_order(frame, grid, numbered)
    if len(starts + waypoints[:1]) != (rules.first_cell(example) is not None) or len(ends) > 1:
        raise _Doubt(msg("it does not have one start and at most one end"), list(map(grid.cell, starts + ends)))
    if example.waypoints and example.end == example.waypoints[-1]:
        ends = waypoints[-1:]

    def placed(some: Sequence[Cell]) -> tuple[Cell, ...]:
        return tuple((row - top, col - left) for row, col in some)

    box = grid.part(top, left, bottom - top + 1, right - left + 1).box
    rows = (
        "".join(rules.OPEN if (row, col) in cells else rules.HOLE for col in range(left, right + 1))
        for row in range(top, bottom + 1)
    )
    puzzle = Fill.model_validate(
        {
            "cells": list(rows),
            "start": next(iter(placed(starts + waypoints)), None),
            "end": next(iter(placed(ends)), None),
            "waypoints": placed(waypoints),
            "walls": list(map(placed, _walls(grid, view, cells, taught))),
            "board": [round(value, 1) for value in box],
        }
    )
    is_solvable = True
    with suppress(SearchLimit):
        is_solvable = solve(puzzle, _QUICK_SEARCH).solvable
    return GridReading(puzzle, _CONFIDENCE, box, is_solvable, frame)


def read_calibrated(frame: Frame, calibration: Calibration) -> Iterator[GridReading | Refusal]:
    example, picture = calibration.puzzle(), calibration.example.frame
    rows, cols = rules.shape(example)
    ringed = Grid(Box.of(picture), rows + 2, cols + 2)
    taught = Taught(View(picture, ringed), example)
    pattern = _pattern(picture, ringed.part(1, 1, rows, cols), _plain_cells(example))
    for part in lattice.grids(frame, pattern, calibration.pitch):
        try:
            yield _read(frame, part, taught, example)
            return
        except _Doubt as doubt:
            yield doubt.refusal
