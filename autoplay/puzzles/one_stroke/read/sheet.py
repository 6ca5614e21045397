"""A close look with its nodes settled: the straight strokes worth scoring, and the ink that strokes leave over."""

import functools
from collections.abc import Iterable

import cv2
import numpy as np

from autoplay.core.geometry import Array
from autoplay.puzzles.one_stroke.read.ink import STRIDE, Marks
from autoplay.puzzles.one_stroke.read.strokes import Stroke, gaps, gaps_to_each, paint
from autoplay.vision.compare import sample

TRACE = 0.12  # of the ridge: the least sign of a line. Proposals are generous, since the scorer decides
_FAINT, _PLAIN = 0.22, 0.4  # leftover ink is plain somewhere, and is followed on while it is faint
_LEAST_SEEN = 0.7  # share of a chord that shows a trace
_NEIGHBOURS = 4  # a line to so near a node is scored even where the marker saw none
_THROUGH = 0.4  # radii: a line this near a node's centre is two lines; one that only grazes the node is one
_MOST_CHORDS = 2000  # on ink; a 10x10 lattice has 900, counting those that run through nodes
_MOST_STROKES = 600


class Sheet:
    def __init__(self, marks: Marks, nodes: Array, radius: float) -> None:
        self.marks = marks
        self.nodes = nodes  # (n, 2)
        self.radius = radius
        self.discs: Array = np.zeros(marks.ink.shape, np.float32)  # where nodes hide the lines
        for x, y in nodes:
            cv2.circle(self.discs, (int(x), int(y)), round(1.2 * radius + 1.5), (1,), -1)

    @functools.cached_property
    def ridge(self) -> Array:
        """The marker's, and faintly the middle of any band in the lines' colour.

        Far from its nodes a line looks to the marker like a border.
        """
        picture = self.marks.picture
        colour = self.marks.line_colour.astype(float)
        slack = 0.3 * np.abs(colour - self.marks.page_colour).max()
        depth = cv2.distanceTransform(cv2.inRange(picture, colour - slack, colour + slack), cv2.DIST_L2, 3)
        deepest = cv2.dilate(depth, np.ones((9, 9), np.uint8))
        is_middle = (depth > 0.7 * deepest) & (deepest < self.radius)
        return np.maximum(self.marks.ridge, is_middle * np.float32((_FAINT + _PLAIN) / 2))

    @functools.cached_property
    def passable(self) -> Array:
        """How freely a line may run through each pixel."""
        return np.maximum(cv2.dilate(self.ridge, np.ones((3, 3), np.uint8)), self.discs)

    @functools.cached_property
    def _from_marks(self) -> Array:
        node, _, x, y = cv2.split(self.marks.signs)
        is_mark = np.maximum(node, np.hypot(x, y)) > 0.2
        is_mark &= cv2.resize(self.discs, node.shape[::-1]) == 0
        distances = cv2.distanceTransform((~is_mark).astype(np.uint8), cv2.DIST_L2, 3)
        return STRIDE * np.minimum(distances, max(node.shape))  # infinite, with no mark at all

    def clear_of_marks(self, points: Array, width: float) -> Array:
        """Which of a line's points are not under an arrow or another mark; failing that, the farthest from them."""
        room = sample(self._from_marks, points / STRIDE)
        return room >= min(max(2.5 * width, 1.5 * self.radius), 0.8 * room.max())

    def least_bulge(self, width: float) -> float:
        """A curve that keeps nearer to its chord is that chord, seen a little off."""
        return 0.6 * width + 0.3 * self.radius + 2

    def runs_through_node(self, stroke: Stroke) -> bool:
        is_near = gaps(self.nodes, stroke.path) < _THROUGH * self.radius
        is_near[[stroke.a, stroke.b]] = False
        return bool(is_near.any())

    def chords(self) -> list[Stroke] | None:
        """None if there is ink between nearly any two nodes, as on a pattern."""
        first, second = np.triu_indices(len(self.nodes), 1)
        share = np.linspace(0, 1, 22)[1:-1, None]
        points = self.nodes[first, None] * (1 - share) + self.nodes[second, None] * share
        is_on_ink = (sample(self.passable, points) > TRACE).mean(axis=1) >= _LEAST_SEEN
        if is_on_ink.sum() > _MOST_CHORDS:
            return None
        rank = np.linalg.norm(self.nodes - self.nodes[:, None], axis=2).argsort(axis=1).argsort(axis=1)
        is_wanted = is_on_ink | (np.minimum(rank, rank.T)[first, second] <= _NEIGHBOURS)
        pairs = zip(first[is_wanted].tolist(), second[is_wanted].tolist(), strict=True)
        chords = [Stroke(a, b, self.nodes[[a, b]]) for a, b in pairs]
        met = (gaps_to_each(self.nodes, [chord.path for chord in chords]) < _THROUGH * self.radius).sum(axis=1)
        chords = [chord for chord, nodes in zip(chords, met, strict=True) if nodes <= 2]  # its own ends
        return chords if len(chords) <= _MOST_STROKES else None

    def leftover(self, drawn: Iterable[tuple[Array, float]], width: float) -> Array:
        """A mask of the line middles that these paths, each with its width, do not explain, less specks."""
        left = ((self.ridge > _FAINT) & (self.discs == 0)).astype(np.uint8)
        for path, room in drawn:
            paint(left, path, room + 7, 0)
        _, labels, stats, _ = cv2.connectedComponentsWithStats(left)
        is_long = stats[:, 2:4].max(axis=1) > max(width, 0.8 * self.radius)
        is_plain = np.bincount(labels[self.ridge > _PLAIN], minlength=len(stats)) > 2
        return (is_long & is_plain).astype(np.uint8).take(labels) & left
