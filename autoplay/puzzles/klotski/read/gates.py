"""The places where an exit may be drawn, and how each differs from the rest of the rim.

A *gate* is a stretch of one side, two cells long. A game marks it with a gap, a bar, an arrow or a word, or marks the
cells before it as the goal. A *profile* is the mean colour of a stretch at each depth, from a cell inside the box to
a cell outside it.
"""

import functools
from collections.abc import Iterable
from typing import NamedTuple

import cv2
import numpy as np

from autoplay.core.geometry import Array, Frame
from autoplay.puzzles.klotski.read.cells import SIDE
from autoplay.puzzles.klotski.rules import Block, Cell, Shape, Way

PLANES = 20
DEPTH = 2 * SIDE  # pixels
WIDTH = 2  # cells, of a gate and of the target
_ALONG = 8  # pixels to a cell; a mark may be thin, but it is long
_FAINT = 8  # levels of 255; greater differences count by their logarithm
_SPREAD = 13  # pixels
# Titles lie above a box and shadows below, so not all sides are alike.
_SIDES: dict[Way, int] = {"down": 1, "up": -1, "right": 0, "left": 0}
_OPPOSITE: dict[Way, Way] = {"down": "up", "up": "down", "right": "left", "left": "right"}


class Gate(NamedTuple):
    side: Way
    start: int  # its first row or column

    def exit(self, shape: Shape) -> Cell:
        """The top-left cell of the target, when that stands before the gate."""
        if self.side in ("up", "down"):
            return 0 if self.side == "up" else shape[0] - WIDTH, self.start
        return self.start, 0 if self.side == "left" else shape[1] - WIDTH

    def goal(self, shape: Shape) -> Block:
        return Block(*self.exit(shape), WIDTH, WIDTH)

    def sill(self, shape: Shape) -> list[Cell]:
        """The cells that touch it."""
        goal = self.goal(shape)
        return [cell for cell in goal.shifted(self.side).cells() if cell in goal.cells()]


def every_gate(shape: Shape) -> list[Gate]:
    return [Gate(side, start) for side in _SIDES for start in range(shape[side in ("up", "down")] - WIDTH + 1)]


def empty_cells(shape: Shape, blocks: Iterable[Block]) -> Array:
    is_empty = np.ones(shape, bool)
    for row, col, height, width in blocks:
        is_empty[row : row + height, col : col + width] = False
    return is_empty


def _strip(picture: Frame, side: Way) -> Array:
    """(length, DEPTH, 3): one side with its corners, from the inside out."""
    part = {"down": picture[-DEPTH:], "up": picture[:DEPTH], "right": picture[:, -DEPTH:], "left": picture[:, :DEPTH]}
    turned = cv2.transpose(part[side]) if side in ("up", "down") else part[side]
    short = cv2.resize(turned, (DEPTH, len(turned) * _ALONG // SIDE), interpolation=cv2.INTER_AREA)
    return (short[:, ::-1] if side in ("up", "left") else short).astype(np.float32)


@functools.cache
def _stretches(length: int) -> Array:
    """(7, gates, pixels): weights for a gate's span, the rest of its side, its middle, and both sides of each end."""
    along = (np.arange((length + 2) * _ALONG) + 0.5) / _ALONG - 1
    off = along - np.arange(1, length)[:, None]  # cells from the gate's middle
    rest = (np.abs(off) > 1.1) & (along > 0.1) & (along < length - 0.1)
    ends = [np.abs(off - middle) < 0.2 for middle in (-0.7, -1.3, 0.7, 1.3)]
    masks = np.array([np.abs(off) < 0.9, rest, np.abs(off) < 0.25, *ends], np.float32)
    return masks / masks.sum(axis=2, keepdims=True)


def _size(difference: Array) -> Array:
    """Of a difference in colour, whichever colours they are."""
    blue, green, red = np.moveaxis(np.abs(difference), -1, 0)
    return np.log1p(np.maximum(np.maximum(blue, green), red) / _FAINT)


def _sharp(difference: Array) -> Array:
    """The size of what is not spread over many depths, as a page's gradient is."""
    return _size(difference - cv2.blur(difference, (_SPREAD, 1)))


def _against_the_rim(strip: Array, opposite: Array) -> tuple[Array, list[Array]]:
    """The profile of each gate of a side, and its planes, each (gates, DEPTH)."""
    weights, flat = _stretches(len(strip) // _ALONG - 2), strip.reshape(len(strip), -1)
    means = (weights @ flat).reshape(*weights.shape[:2], DEPTH, 3)
    squares = (weights[:2] @ flat**2).reshape(means[:2].shape)
    span, rest, middle, first, before, last, after = means
    across_the_box = opposite[_ALONG:-_ALONG].mean(axis=0)
    steps = _size(first - before), _size(last - after)
    return (
        span,
        [
            _size(span - rest),
            _sharp(span - rest),
            np.minimum(_sharp(first - before), _sharp(last - after)),
            _size(middle - rest),
            np.minimum(*steps),
            np.maximum(*steps),
            _size(first - last),
            _size(before - after),
            *_size(np.sqrt(np.abs(squares - means[:2] ** 2))),  # how uneven the span is, and the rest
            *_size(means[:2] - across_the_box),
            *_size(np.gradient(means[:2], axis=2)),  # a gap lacks the lines that the rest has
            _size(span - rest[:, SIDE : SIDE + 1]),  # floor may show just outside the cells
            _size(span - span[:, SIDE // 2 : SIDE // 2 + 1]),  # and may run on through a gap
        ],
    )


def _against_the_floor(picture: Frame, gates: list[Gate], spans: Array, is_empty: Array) -> list[Array]:
    """Planes for a goal that is marked on the floor."""
    shape = is_empty.shape[0], is_empty.shape[1]
    colours = cv2.resize(picture[SIDE:-SIDE:4, SIDE:-SIDE:4], shape[::-1], interpolation=cv2.INTER_AREA)
    empty = {(row, col) for row, col in np.argwhere(is_empty).tolist()}
    floors = np.zeros((len(gates), 1, 3), np.float32)
    has_floor, is_open = np.zeros((2, len(gates), 1), np.float32)
    for index, gate in enumerate(gates):
        is_open[index] = len(empty.intersection(gate.sill(shape))) / WIDTH
        if elsewhere := empty.difference(gate.goal(shape).cells()):
            has_floor[index], floors[index] = 1, sum(colours[cell].astype(int) for cell in elsewhere) / len(elsewhere)
    return [_size(spans - floors) * has_floor, has_floor, is_open]


def features(picture: Frame, is_empty: Array) -> Array:
    """A box with its ring, and which of its cells are empty -> (PLANES, DEPTH, gates)."""
    gates = every_gate((is_empty.shape[0], is_empty.shape[1]))
    strips = {side: _strip(picture, side) for side in _SIDES}
    spans, of_each_side = zip(
        *(_against_the_rim(strips[side], strips[_OPPOSITE[side]]) for side in _SIDES), strict=True
    )
    planes = [
        *np.concatenate(of_each_side, axis=1),
        *_against_the_floor(picture, gates, np.concatenate(spans), is_empty),
        np.array([[_SIDES[gate.side]] for gate in gates], np.float32),
    ]
    return np.ascontiguousarray(np.stack(np.broadcast_arrays(*planes)).swapaxes(1, 2), np.float32)
