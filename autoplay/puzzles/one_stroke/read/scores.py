"""The two networks that score what was proposed: a patch around each node, and a strip along each stroke.

Each sees all the proposals of a look at once, and judges every one beside those that it is sure of. So a ring is no
node where the nodes look otherwise, and a streak in the background is no line unless it is like this game's lines.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Self

import cv2
import numpy as np

from autoplay.core.geometry import Array
from autoplay.puzzles.one_stroke.read.ink import STRIDE, Marks
from autoplay.puzzles.one_stroke.read.strokes import normals, spaced
from autoplay.vision import network
from autoplay.vision.compare import sample

NODE_SCORER = Path(__file__).with_name("node_scorer.onnx")
LINE_SCORER = Path(__file__).with_name("line_scorer.onnx")
# Input channels: colour against the surroundings and against the lines' colour, and what the marker made of it.
# The last is the radius for a node, and where the nodes lie for a stroke.
CHANNELS = 12
LOCAL, AGAINST_LINES, RIDGE, INK, NODE, DOUBLE, ARROW, KNOWN = slice(0, 3), slice(3, 6), 6, 7, 8, 9, 10, 11
# Output channels. FIRST is the network's guess before it has seen the other proposals.
FIRST, PRESENT, SIZE, ON_LINES, DOUBLED, WAY = 0, 1, 2, 3, 4, slice(5, 8)
USUAL_SIZE = 8  # pixels; SIZE is the logarithm of a radius or width against it
BOTH_WAYS, FORWARD, BACKWARD = range(3)

_STEP = 2  # pixels between a strip's columns
_MARGIN = 3  # columns beyond each end
_BEYOND = np.arange(1, _MARGIN + 2)[:, None]
COLUMN_STRIDE = 2  # of a strip's columns, to one of the network's


def _offsets(count: int, reach: float) -> Array:
    """Close together in the middle, for hairlines, and wider apart outside."""
    return reach * np.sinh(np.linspace(-1.5, 1.5, count, dtype=np.float32)) / math.sinh(1.5)


ACROSS = _offsets(20, 15)
AROUND = _offsets(24, 26)


@dataclass(frozen=True)
class LineScore:
    odds: float  # that the stroke is a line, from end to end
    on_lines: float  # odds that it lies on the figure's lines, be it only a piece of one
    doubled: float  # odds that it is two strokes side by side
    ways: Array  # (3,): log-probabilities of BOTH_WAYS, FORWARD and BACKWARD
    width: float

    @classmethod
    def of(cls, out: Array) -> Self:
        ways = out[WAY] - np.logaddexp.reduce(out[WAY])
        odds, on_lines, doubled, size = out[[PRESENT, ON_LINES, DOUBLED, SIZE]].tolist()
        return cls(odds, on_lines, doubled, ways, USUAL_SIZE * math.exp(size))


class Scorer:
    def __init__(self, marks: Marks) -> None:
        self.marks = marks
        self._surround = network.surround(marks.picture)

    def _planes(self, points: Array, ways: Array | None) -> Array:
        """(h, w, 2) -> (CHANNELS, h, w). An arrow is measured along `ways`, if there are any."""
        points = points.astype(np.float32, copy=False)
        planes = np.empty((CHANNELS, *points.shape[:2]), np.float32)
        pixels = sample(self.marks.picture, points)
        planes[LOCAL] = network.contrast(pixels, sample(self._surround, points))
        planes[AGAINST_LINES] = network.contrast(
            pixels, cv2.repeat(self.marks.line_colour[None, None], *points.shape[:2])
        )
        planes[RIDGE] = sample(self.marks.ridge, points)
        planes[INK] = sample(self.marks.ink, points)
        planes[NODE], planes[DOUBLE], x, y = cv2.split(sample(self.marks.signs, points / STRIDE))
        planes[ARROW] = cv2.magnitude(x, y)
        if ways is not None:
            cosine = (x * ways[:, 0] + y * ways[:, 1]) / (planes[ARROW] + 1e-9)
            planes[ARROW] *= cosine * np.square(np.square(cosine))  # falls fast, for an arrow on a line that crosses
        return planes

    def patches(self, nodes: Array) -> Array:
        """(n, 4) as in Marks -> (n, CHANNELS, side, side)."""
        side = len(AROUND)
        points = nodes[:, None, None, :2] + np.stack(np.meshgrid(AROUND, AROUND), axis=2)
        planes = self._planes(points.reshape(-1, side, 2), None).reshape(CHANNELS, -1, side, side)
        planes[KNOWN] = np.log(nodes[:, 2, None, None] / USUAL_SIZE)
        return np.ascontiguousarray(planes.swapaxes(0, 1))

    def ribbon(self, paths: Sequence[Array], discs: Array) -> tuple[Array, list[int]]:
        """The strips of these paths end to end, (CHANNELS, across, columns), and the columns that each takes."""
        middles = [_middle_line(path) for path in paths]
        across = np.concatenate([normals(middle) for middle in middles], dtype=np.float32)
        points = np.concatenate(middles, dtype=np.float32) + ACROSS[:, None, None] * across
        planes = self._planes(points, across[:, ::-1] * np.array((-1, 1), np.float32))
        planes[KNOWN] = sample(discs, points)
        return planes, [len(middle) for middle in middles]

    def nodes(self, nodes: Array) -> tuple[Array, Array]:
        """For each proposal, the odds that it is a node, and its radius."""
        out = network.run(NODE_SCORER, self.patches(nodes))
        return out[:, PRESENT], USUAL_SIZE * np.exp(out[:, SIZE])

    def lines(self, paths: Sequence[Array], discs: Array) -> Array:
        """For each path, the network's output channels."""
        planes, lengths = self.ribbon(paths, discs)
        return network.run(LINE_SCORER, planes[None], columns(lengths))


def _middle_line(path: Array) -> Array:
    """A point for each column of the path's strip, running on a little at both ends."""
    points = spaced(path, _STEP)
    before = _BEYOND[_MARGIN - 1 :: -1] * (points[0] - points[1])
    after = _BEYOND[: _MARGIN + len(points) % COLUMN_STRIDE] * (points[-1] - points[-2])
    return np.concatenate([points[0] + before, points, points[-1] + after])


def columns(lengths: Sequence[int]) -> Array:
    """(strips, longest): which of the network's columns belong to each strip. A short one repeats its own."""
    counts = np.array(lengths)[:, None] // COLUMN_STRIDE
    starts = np.cumsum(counts)[:, None] - counts
    shares = (np.arange(counts.max()) + 0.5) / counts.max()
    return (starts + shares * counts).astype(np.int64)
