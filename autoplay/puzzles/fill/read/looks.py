"""Sorting a board's places by how they look, and a network that says what each look means.

Colour means little by itself: a black disc is the end in one game and an obstacle in the next. So the network sees
all the looks of one board together, with how many places have each.
"""

import enum
from collections.abc import Sequence
from itertools import compress
from pathlib import Path
from typing import NamedTuple

import cv2
import numpy as np

from autoplay.core.geometry import Array, Frame
from autoplay.puzzles.fill.read.sites import Survey
from autoplay.puzzles.fill.rules import Cell
from autoplay.vision import network
from autoplay.vision.cell_grid import Grid

INTERPRETER = Path(__file__).with_name("interpreter.onnx")
_SIDE = 32  # pixels to a cell
_OVERHANG = 4  # pixels of the cells around, which a mark may spill into
PATCH = _SIDE + 2 * _OVERHANG
PLANES, FACTS = 9, 4
_FACE = np.s_[..., _OVERHANG + 1 : -_OVERHANG - 1, _OVERHANG + 1 : -_OVERHANG - 1, :]
_MIDDLE = np.s_[3 * PATCH // 8 : 5 * PATCH // 8, 3 * PATCH // 8 : 5 * PATCH // 8]
_NEW_DETAIL = 24  # levels of 255, at any pixel
_NEW_TINT = 4.0  # the same, over the whole face
_SURE = 3.0  # log-odds
_SHOWN = 0.15, 0.5, 0.85  # how far through its places
_MOST_MARKS = 20
_MAY_BE_MARKS = 0.05  # a chance
_SLIP = np.ones((3, 3), np.uint8)  # cells are drawn on whole pixels, so equal ones differ by this much


class Meaning(enum.IntEnum):
    PLAIN = 0
    HOLE = 1
    START = 2
    END = 3
    NUMBER = 4
    DRAWN = 5  # a path has passed
    FOREIGN = 6  # nothing that this kind has


class Look(NamedTuple):
    patch: Frame
    cells: list[Cell]

    @property
    def tint(self) -> Array:
        return self.patch[_FACE].mean(axis=(0, 1))

    @property
    def is_blank(self) -> bool:
        return bool(np.ptp(self.patch[_MIDDLE], axis=(0, 1)).max() < _NEW_DETAIL)


def patches(frame: Frame, grid: Grid) -> Array:
    """(rows, cols, PATCH, PATCH, 3)."""
    picture = grid.with_ring().picture(frame, _SIDE)[_SIDE - _OVERHANG :, _SIDE - _OVERHANG :]
    windows = np.lib.stride_tricks.sliding_window_view(picture, (PATCH, PATCH, 3))
    return windows[::_SIDE, ::_SIDE, 0][: grid.rows, : grid.cols]


def sort(seen: Array, cells: Sequence[Cell]) -> list[Look]:
    """Of these cells, given the grid's patches."""
    if not cells:
        return []
    each = np.stack([seen[cell] for cell in cells])
    column = each.reshape(-1, PATCH, 3)
    faces, lowest, highest = (
        image.reshape(each.shape)[_FACE].reshape(len(each), -1).astype(np.int16)
        for image in (column, cv2.erode(column, _SLIP), cv2.dilate(column, _SLIP))
    )
    tints = cv2.resize(
        np.ascontiguousarray(each[_FACE]).reshape(-1, _SIDE - 2, 3), (1, len(each)), interpolation=cv2.INTER_AREA
    )
    tints = tints[:, 0].astype(np.int16)
    looks, left = [], np.arange(len(cells))
    while len(left):
        first = left[0]
        near = left[np.abs(tints[left] - tints[first]).max(axis=1) <= _NEW_TINT]
        beyond_first = np.maximum(faces[near] - highest[first], lowest[first] - faces[near])
        beyond_each = np.maximum(faces[first] - highest[near], lowest[near] - faces[first])
        alike = near[np.maximum(beyond_first, beyond_each).max(axis=1) < _NEW_DETAIL]
        looks.append(Look(each[alike[len(alike) // 2]], [cells[index] for index in alike]))
        left = np.setdiff1d(left, alike)
    return looks


def inputs(looks: Sequence[Look]) -> tuple[Array, Array]:
    """(n, PLANES, PATCH, PATCH) and (n, FACTS)."""
    seen = np.stack([look.patch for look in looks])
    counts = np.array([len(look.cells) for look in looks])
    column = seen.reshape(-1, PATCH, 3)
    # The usual look is that of the place whose brightness is the board's median.
    order = np.argsort(seen.mean(axis=(1, 2, 3)))
    usual = seen[order[np.searchsorted(np.cumsum(counts[order]), counts.sum() / 2)]]
    own_colour = cv2.resize(
        cv2.resize(column, (1, len(seen)), interpolation=cv2.INTER_AREA),
        column.shape[1::-1],
        interpolation=cv2.INTER_NEAREST,
    )
    planes = [
        column.transpose(2, 0, 1) / np.float32(128) - 1,
        network.contrast(column, own_colour),
        network.contrast(column, np.tile(usual, (len(seen), 1, 1))),
    ]
    places = np.array([cell for look in looks for cell in look.cells])
    outermost = places.min(axis=0), places.max(axis=0)
    on_rim = [np.mean([(np.array(look.cells) == side).any(axis=1) for side in outermost]) for look in looks]
    facts = np.stack([counts == 1, np.log(counts) / 2, 2 * counts / counts.sum(), 2 * np.array(on_rim)], axis=1)
    stacked = np.concatenate(planes).reshape(PLANES, len(seen), PATCH, PATCH).transpose(1, 0, 2, 3)
    return np.ascontiguousarray(stacked), facts.astype(np.float32)


def _parted(look: Look, seen: Array, survey: Survey) -> list[Look]:
    """A bare hole may look just like the inside of a cell. Then only the surveyor, who sees around, can part them."""
    odds = [survey.open[cell] for cell in look.cells]
    if min(odds) > -_SURE or max(odds) < _SURE:
        return [look]
    parts = ([cell for cell in look.cells if (survey.open[cell] > 0) == is_open] for is_open in (True, False))
    return [Look(seen[cells[len(cells) // 2]], cells) for cells in parts]


def of_survey(frame: Frame, survey: Survey) -> list[Look]:
    """Of the board's places, and of any around it that may be cells."""
    seen, (rows, cols) = patches(frame, survey.grid), survey.grid.shape
    inside = [(row, col) for row in range(1, rows - 1) for col in range(1, cols - 1)]
    doubtful = {(row, col) for row, col in np.argwhere(survey.open > -_SURE).tolist()}
    found = [part for look in sort(seen, inside) for part in _parted(look, seen, survey)]
    return found + sort(seen, sorted(doubtful - set(inside)))


def _scores(seen: Array, looks: Sequence[Look]) -> Array:
    """Each look is shown by several of its places in turn, so that one odd neighbour decides nothing."""
    turns = [
        [look._replace(patch=seen[look.cells[int(share * len(look.cells))]]) for look in looks] for share in _SHOWN
    ]
    return network.log_softmax(np.mean([network.run(INTERPRETER, *inputs(turn)) for turn in turns], axis=0))


def interpret(frame: Frame, grid: Grid, looks: Sequence[Look]) -> tuple[list[Look], Array]:
    """With (n, meanings) of log-likelihoods. Small marks are too alike to be sorted, so those are parted."""
    seen = patches(frame, grid)
    scores = _scores(seen, looks)
    is_shared = np.array([1 < len(look.cells) <= _MOST_MARKS for look in looks])
    to_part = is_shared & (np.exp(scores[:, [Meaning.START, Meaning.END, Meaning.NUMBER]]).sum(axis=1) > _MAY_BE_MARKS)
    if not to_part.any():
        return list(looks), scores
    parted = [Look(seen[cell], [cell]) for look in compress(looks, to_part) for cell in look.cells]
    parted += compress(looks, ~to_part)
    return parted, _scores(seen, parted)
