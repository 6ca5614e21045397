"""Faces: the closed shapes that buttons, cards and dialogs have."""

import cv2
import numpy as np

from autoplay.core.geometry import Array, Box, Frame

RIM = 24  # pixels at a window's edge, where its frame and scroll bars are
_EDGES = 7, 24, 60  # levels of 255: a faint card on a plain page, up to a picture on a pattern
_SMALLEST = 16  # pixels
_FILLED = 0.72  # of its box; a disc fills 0.79
_MOST = 600  # the largest; a photograph has any number
_MOST_CARDS = 120  # in a grid; more are a pattern
_SAME_PLACE = 3  # pixels
_SAME_SIZE = 0.08
_FARTHEST = 2.0  # times a card's size, between two neighbours
_DIALOG_AREA = 0.015, 0.85  # shares of the page
_DIALOG_HEIGHT = 0.1  # the same; a button is lower
_STRONG = 0.6  # of the contrast of a dialog's own print
_STRAYS = 0.15  # of a dialog's print, that may lie outside it: a cross, or a button that floats


def gradient(frame: Frame) -> Array:
    """(h, w): how sharply the colour changes at each pixel."""
    blue, green, red = cv2.split(cv2.morphologyEx(frame, cv2.MORPH_GRADIENT, np.ones((3, 3), np.uint8)))
    return cv2.max(cv2.max(blue, green), red)


def find(edges: Array) -> list[Box]:
    """Smallest first. A shape with a border or a shadow gives several."""
    found: dict[tuple[int, ...], Box] = {}
    for least in _EDGES:
        for contour in cv2.findContours((edges > least).view(np.uint8), cv2.RETR_LIST, cv2.CHAIN_APPROX_SIMPLE)[0]:
            box = Box(*cv2.boundingRect(contour))
            if min(box.width, box.height) >= _SMALLEST and cv2.contourArea(contour) > _FILLED * box.area:
                found.setdefault(tuple(round(value / _SAME_PLACE) for value in box), box)
    return sorted(found.values(), key=lambda box: box.area)[-_MOST:]


def around(box: Box, faces: list[Box]) -> list[Box]:
    """Those that hold nearly all of the box, smallest first."""
    return [face for face in faces if face.overlap(box).area > 0.8 * box.area and face.area > box.area]


def bold(edges: Array, panel: Box) -> int:
    """The least edge that is as plain as the print on this panel."""
    inside = panel.grown(-6).cut(edges)[::2, ::2]
    return int(_STRONG * np.percentile(inside[inside > _EDGES[1]], 95))


def dialog(edges: Array, faces: list[Box]) -> Box | None:
    """The smallest panel beside which the rest of the page is faint or empty."""
    page = Box.of(edges)
    counts = np.bincount(page.grown(-RIM).cut(edges)[::2, ::2].ravel(), minlength=256)
    for face in faces:
        is_large = face.area > _DIALOG_AREA[0] * page.area and face.height > _DIALOG_HEIGHT * min(page[2:])
        inside = face.grown(-6).cut(edges)[::2, ::2]
        if not is_large or face.area > _DIALOG_AREA[1] * page.area or np.count_nonzero(inside > _EDGES[2]) < 50:
            continue
        strong = bold(edges, face)
        outside = counts[strong:].sum() - np.count_nonzero(face.grown(10).cut(edges)[::2, ::2] >= strong)
        if outside < _STRAYS * np.count_nonzero(inside >= strong):
            return face
    return None


def in_reading_order(boxes: list[Box]) -> list[Box]:
    rows: list[list[Box]] = []
    for box in sorted(boxes, key=lambda box: box.centre[1]):
        if rows and box.centre[1] - rows[-1][0].centre[1] < box.height / 2:
            rows[-1].append(box)
        else:
            rows.append([box])
    return [box for row in rows for box in sorted(row)]


def _neighbours(one: Array, boxes: Array) -> Array:
    """Which of the (n, 4) boxes are as large as this one, and next in its row or column."""
    is_as_large = (np.abs(boxes[:, 2:] - one[2:]) <= np.maximum(4, _SAME_SIZE * one[2:])).all(axis=1)
    apart = np.abs(boxes[:, :2] + boxes[:, 2:] / 2 - one[:2] - one[2:] / 2) / one[2:]
    return is_as_large & (apart.min(axis=1) < 0.2) & (apart.max(axis=1) < 1 + _FARTHEST)


def grids(faces: list[Box]) -> list[list[Box]]:
    """Faces of one size that stand in rows and columns, each set in reading order."""
    boxes = np.array(faces, float).reshape(-1, 4)
    is_left = np.ones(len(faces), bool)
    found = []
    for first in reversed(range(len(faces))):
        members = [first] if is_left[first] else []
        is_left[first] = False
        for member in members:  # it grows on the way
            near = np.flatnonzero(is_left & _neighbours(boxes[member], boxes))
            is_left[near] = False
            members += near.tolist()
        grid: list[Box] = []
        for face in (faces[member] for member in members[: 3 * _MOST_CARDS]):
            if not any(known.holds(face.centre) for known in grid):  # a border gives a face on each side
                grid.append(face)
        if 1 < len(grid) <= _MOST_CARDS:
            found.append(in_reading_order(grid))
    return found
