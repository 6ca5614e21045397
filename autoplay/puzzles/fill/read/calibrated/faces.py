"""What the places of a taught grid look like, and which of them another place is like.

A *face* is the picture of one place, and a *seam* that of the side between two cells. Each is like an example only if
no part of it differs, so that a small mark which was never taught is noticed.
"""

from __future__ import annotations

import enum
from collections import defaultdict
from typing import NamedTuple

import cv2
import numpy as np

from autoplay.core.geometry import Array, Frame
from autoplay.puzzles.fill import rules
from autoplay.puzzles.fill.rules import Cell, Fill, Wall
from autoplay.vision.cell_grid import Grid

SIDE = 24  # pixels across a face
_EDGE = 4  # pixels of it where walls and neighbours may show
_DIGITS = slice(5, 19)  # the part where one number differs from another
_WORST = 8  # pixels, by which the difference is judged
_UNLIKE = 22.0  # levels of 255
_TINTED = 3 * _UNLIKE  # for a seam, where a wall's look is known: a marked cell may colour its sides
_CLEARER = 1.8  # times as far from any other meaning
_NOISE = 1.0  # levels of 255
_MOST_EXAMPLES = 48  # of one meaning
_SAME_OUTLINE = 0.75  # correlation


class Role(enum.Enum):
    CELL = enum.auto()
    HOLE = enum.auto()  # or what lies around the board
    START = enum.auto()
    END = enum.auto()
    NUMBER = enum.auto()


class Patches(NamedTuple):
    """(count, height, width, 3) each: pictures, and the least and the most within a pixel of each place."""

    values: Array
    least: Array
    most: Array

    def picked(self, index: tuple[slice | None, ...]) -> Patches:
        return Patches(*(part[index] for part in self))

    def differences(self, others: Patches) -> Array:
        """(count, their count, height, width): by how much either lies outside what the other has nearby."""
        ours = self.picked((slice(None), None))
        outside = np.maximum(ours.values - others.most, others.least - ours.values)
        theirs_outside = np.maximum(others.values - ours.most, ours.least - others.values)
        return np.maximum(outside, theirs_outside).max(axis=4).clip(0)


def _joined(patches: list[Patches]) -> Patches:
    return Patches(*map(np.concatenate, zip(*patches, strict=True)))


class View:
    """A grid's places in one picture."""

    def __init__(self, frame: Frame, grid: Grid) -> None:
        picture = cv2.GaussianBlur(grid.picture(frame, SIDE), (3, 3), 0)
        near = np.ones((3, 3), np.uint8)
        self._whole = Patches(*np.array([picture, cv2.erode(picture, near), cv2.dilate(picture, near)], np.int16))

    def _part(self, top: int, left: int, height: int, width: int) -> Patches:
        return self._whole.picked((None, slice(top, top + height), slice(left, left + width)))

    def face(self, cell: Cell) -> Patches:
        return self._part(SIDE * cell[0], SIDE * cell[1], SIDE, SIDE)

    def seam(self, wall: Wall) -> Patches:
        """Its middle third, turned upright."""
        (row, _), (other_row, other_col) = sorted(wall)
        top, left, third = SIDE * other_row, SIDE * other_col, SIDE // 3
        if row == other_row:
            return self._part(top + third, left - 2, third, 4)
        return Patches(*(part.swapaxes(1, 2) for part in self._part(top - 2, left + third, 4, third)))


def _worst(differences: Array) -> Array:
    """Over the last two axes."""
    flat = differences.reshape(*differences.shape[:-2], -1)
    return np.partition(flat, -_WORST, axis=-1)[..., -_WORST:].mean(axis=-1)


def _face_distance(face: Patches, examples: Patches, has_digits: bool = False) -> float:
    """To the nearest. Walls may run along three sides, so the sides count for less, and the worst two not at all."""
    differences = face.differences(examples)[0]
    if has_digits:
        ours, theirs = (patches.values[:, _DIGITS, _DIGITS].mean(axis=(1, 2)) for patches in (face, examples))
        differences[:, _DIGITS, _DIGITS] = np.abs(ours - theirs).max(axis=1)[:, None, None]  # only their tone counts
    inside, near, far = slice(_EDGE, -_EDGE), slice(_EDGE), slice(-_EDGE, None)
    sides = [
        differences[:, rows, cols] for rows, cols in ((near, inside), (far, inside), (inside, near), (inside, far))
    ]
    best, second = np.sort([_worst(side) for side in sides], axis=0)[:2]
    return float((_worst(differences[:, inside, inside]) + (best + np.minimum(second, _UNLIKE)) / 2).min())


def _distinct(patches: list[Patches]) -> Patches:
    """Less those that repeat an earlier one."""
    kept = patches[0]
    for patch in patches[1:]:
        if len(kept.values) < _MOST_EXAMPLES and _worst(patch.differences(kept)).min() > 2 * _NOISE:
            kept = _joined([kept, patch])
    return kept


def _outline(face: Array) -> Array:
    """Where it has edges, whatever their colours; of unit length."""
    edges = cv2.morphologyEx(face.astype(np.uint8), cv2.MORPH_GRADIENT, np.ones((3, 3), np.uint8)).max(axis=2)
    edges = cv2.blur(edges, (5, 5))  # the grid fits worst outside the board, by a pixel or two
    centred = edges.ravel() - edges.mean()
    return centred / (np.linalg.norm(centred) + SIDE * _NOISE)


def roles_of(puzzle: Fill) -> dict[Cell, Role]:
    roles = dict.fromkeys(rules.open_cells(puzzle), Role.CELL)
    ends = {cell: role for cell, role in ((puzzle.end, Role.END), (puzzle.start, Role.START)) if cell}
    return roles | ends | dict.fromkeys(puzzle.waypoints, Role.NUMBER)


def seams_of(cells: dict[Cell, Role]) -> list[Wall]:
    return [((row, col), other) for row, col in cells for other in ((row, col + 1), (row + 1, col)) if other in cells]


class Taught:
    """From a view of the example with a ring of places around it."""

    def __init__(self, view: View, puzzle: Fill) -> None:
        rows, cols = rules.shape(puzzle)
        roles = {(row + 1, col + 1): role for (row, col), role in roles_of(puzzle).items()}
        walls = {frozenset((row + 1, col + 1) for row, col in wall) for wall in puzzle.walls}
        faces, seams = defaultdict(list), defaultdict(list)
        for cell in sorted(
            np.ndindex(rows + 2, cols + 2), key=lambda at: not (0 < at[0] <= rows and 0 < at[1] <= cols)
        ):
            faces[roles.get(cell, Role.HOLE)].append(view.face(cell))
        for seam in seams_of(roles):
            seams[frozenset(seam) in walls].append(view.seam(seam))
        self._faces = {role: _distinct(patches) for role, patches in faces.items()}
        self._seams = {is_wall: _distinct(patches) for is_wall, patches in seams.items()}
        self._outline = _outline(np.median(_joined(faces[Role.CELL]).values, axis=0))
        self.has_walls = bool(walls)

    def role(self, face: Patches) -> Role | None:
        """None if it is like no example, or like two."""
        distances = {
            role: _face_distance(face, known) for role, known in self._faces.items() if role is not Role.NUMBER
        }
        nearest, second, *_ = sorted(distances, key=distances.__getitem__)
        if distances[nearest] < _UNLIKE and _CLEARER * (distances[nearest] + _NOISE) < distances[second]:
            return nearest
        numbers = self._faces.get(Role.NUMBER)
        is_marked = distances[nearest] >= _UNLIKE
        return (
            Role.NUMBER
            if numbers and is_marked and _face_distance(face, numbers, has_digits=True) < 2 * _UNLIKE
            else None
        )

    def has_a_cells_outline(self, face: Patches) -> bool:
        return bool(_outline(face.values[0]) @ self._outline > _SAME_OUTLINE)

    def is_wall(self, seam: Patches) -> bool | None:
        """None if it is like no example, or like both kinds."""
        wall, gap = (
            _worst(seam.differences(self._seams[key])).min() if key in self._seams else np.inf for key in (True, False)
        )
        nearer, farther = sorted((wall, gap))
        is_clear = nearer < (_TINTED if self.has_walls else _UNLIKE) and _CLEARER * (nearer + _NOISE) < farther
        return bool(wall < gap) if is_clear else None
