"""Finding the signs that every game uses: a cross, a play triangle, an arrow onward, a star, a tick and a padlock."""

import enum
from pathlib import Path
from typing import NamedTuple

import cv2
import numpy as np

from autoplay.core.geometry import Array, Box, Frame
from autoplay.vision import network

MODEL = Path(__file__).with_name("icons.onnx")
SIDE = 32  # pixels of a patch
MARGIN = 1.3  # a patch's side, over its mark's
_EDGE = 28  # levels of 255
_SMALLEST, _LARGEST = 8, 220  # pixels
_SLIMMEST = 0.35  # width over height, as of a chevron
_ROW_OF_STARS = 1.7, 6.0  # the same
_MOST_MARKS = 500
SURE = 0.85
_ELBOW_ROOM = 0.5  # of its size, in which a letter has the next one of its word


class Sign(enum.IntEnum):
    NONE = 0
    CROSS = enum.auto()
    PLAY = enum.auto()
    ARROW = enum.auto()  # to the right
    STAR = enum.auto()  # a filled one
    TICK = enum.auto()
    PADLOCK = enum.auto()


class Icon(NamedTuple):
    sign: Sign
    box: Box
    is_alone: bool = True  # unlike the x in a word


def patch(frame: Frame, mark: Box) -> Array:
    """(1, SIDE, SIDE): how far each pixel is from the colour around, so that no colour matters."""
    side = round(MARGIN * max(mark.width, mark.height))
    x, y = mark.centre
    square = cv2.resize(
        cv2.getRectSubPix(frame, (side, side), (x - 0.5, y - 0.5)), (SIDE, SIDE), None, 0, 0, cv2.INTER_AREA
    )
    rim = np.concatenate([square[0], square[-1], square[:, 0], square[:, -1]])
    distance = np.linalg.norm(square - np.median(rim, axis=0), axis=2)
    return (distance / max(_EDGE, distance.max()))[None].astype(np.float32)


def marks(edges: Array) -> list[Box]:
    """Around each thing that stands apart, largest first. `edges` is the frame's gradient."""
    stats = cv2.connectedComponentsWithStats((edges > _EDGE).astype(np.uint8))[2][1:, :4]
    sides = stats[:, 2:].max(axis=1)
    fitting = stats[(sides >= _SMALLEST) & (sides <= _LARGEST)]
    return [Box(*row) for row in fitting[np.argsort(-fitting[:, 3])][:_MOST_MARKS].tolist()]


def _squares(row: Box) -> list[Box]:
    count = round(row.width / row.height)
    return [Box(row.x + index * row.width / count, row.y, row.width / count, row.height) for index in range(count)]


def _is_alone(mark: Box, others: list[Box]) -> bool:
    beside = Box(mark.x - _ELBOW_ROOM * mark.height, mark.y, mark.width + 2 * _ELBOW_ROOM * mark.height, mark.height)
    return not any(
        beside.overlap(other).area and not other.holds(mark.centre) and not mark.holds(other.centre) for other in others
    )


def _signs(frame: Frame, boxes: list[Box]) -> list[Sign]:
    if not boxes:
        return []
    chances = network.run(MODEL, np.stack([patch(frame, box) for box in boxes]))
    return [Sign(int(row.argmax())) if row.max() > SURE else Sign.NONE for row in chances]


def find(frame: Frame, found: list[Box]) -> list[Icon]:
    """Among the marks found. Of a sign in a disc, only the inner is given."""
    single = [mark for mark in found if _SLIMMEST < mark.width / mark.height < 1 / _SLIMMEST]
    rows = [mark for mark in found if _ROW_OF_STARS[0] < mark.width / mark.height < _ROW_OF_STARS[1]]
    in_rows = [square for row in rows for square in _squares(row)][:_MOST_MARKS]
    icons = [
        Icon(sign, box, _is_alone(box, found)) for sign, box in zip(_signs(frame, single), single, strict=True) if sign
    ]
    icons += [Icon(sign, box) for sign, box in zip(_signs(frame, in_rows), in_rows, strict=True) if sign is Sign.STAR]

    def has_a_twin_inside(outer: Icon) -> bool:
        smaller = (icon for icon in icons if icon.sign is outer.sign and icon.box.area < outer.box.area)
        return any(outer.box.holds(icon.box.centre) for icon in smaller)

    return [icon for icon in icons if not has_a_twin_inside(icon)]
