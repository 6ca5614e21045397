"""Looks at one place, and their pooled evidence."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Self

import cv2
import numpy as np

from autoplay.core.geometry import Array, Box, Frame
from autoplay.puzzles.one_stroke.read import ink
from autoplay.puzzles.one_stroke.read.scores import SIZE, LineScore, Scorer
from autoplay.vision import network

_GAIN = 0.3  # power of the number of looks, by which their mean odds grow: they share most of their mistakes


@dataclass(frozen=True)
class View:
    """How a marked picture lies in the frame."""

    frame: Frame
    corner: Array
    scale: float

    def point(self, points: Array) -> Array:
        return points / self.scale + self.corner

    def inward(self, points: Array) -> Array:
        """From the frame to the picture."""
        return (points - self.corner) * self.scale

    def box(self, box: Box) -> Box:
        x, y = self.point(np.array(box[:2])).tolist()
        return Box(x, y, box.width / self.scale, box.height / self.scale)


@dataclass(frozen=True)
class Look:
    marks: ink.Marks
    view: View

    @classmethod
    def at(cls, frame: Frame, box: Box, scale: float, is_negative: bool = False) -> Self:
        """The networks know no colours, but on a negative they make other mistakes."""
        box = Box(*box.overlap(Box.of(frame)).rounded())
        picture = network.rescale(box.cut(frame), scale)
        return cls(ink.mark(~picture if is_negative else picture), View(frame, np.array(box[:2]), scale))

    def takes_in(self, box: Box) -> bool:
        box = box.overlap(Box.of(self.view.frame))
        return box.overlap(self.view.box(Box.of(self.marks.picture))).area > 0.97 * box.area

    def points_from(self, other: "Look", points: Array) -> Array:
        return self.view.inward(other.view.point(points))

    def nodes_from(self, other: "Look", nodes: Array) -> Array:
        radii = nodes[:, 2] * self.view.scale / other.view.scale
        return np.c_[self.points_from(other, nodes[:, :2]), radii, nodes[:, 3]]

    def map_from(self, other: "Look", values: Array) -> Array:
        if other is self:
            return values
        zoom = self.view.scale / other.view.scale
        x, y = self.points_from(other, np.full(2, 0.5)) - 0.5
        height, width = self.marks.ink.shape
        return cv2.warpAffine(values, np.array([(zoom, 0, x), (0, zoom, y)]), (width, height))


class Jury:
    """Every look scores every proposal. Places and sizes are those of the closest look."""

    def __init__(self, looks: Sequence[Look]) -> None:
        self._scorers = [(look, Scorer(look.marks)) for look in looks]
        self._closest = closest = max(looks, key=lambda look: look.view.scale)
        self._gain = len(looks) ** _GAIN
        self.view = closest.view
        nodes = np.vstack([closest.nodes_from(look, look.marks.nodes) for look in looks])
        nodes = nodes[np.argsort(-nodes[:, 3], kind="stable")]
        ridge = np.mean([closest.map_from(look, look.marks.ridge) for look in looks], axis=0)
        self.marks = replace(closest.marks, ridge=ridge, nodes=ink.apart(nodes, ink.ONE_NODE * nodes[:, 2] + 1))

    def nodes(self, nodes: Array) -> tuple[Array, Array]:
        """For each proposal, the odds that it is a node, and its radius."""
        odds, radii = [], []
        for look, scorer in self._scorers:
            own_odds, own_radii = scorer.nodes(look.nodes_from(self._closest, nodes))
            odds.append(own_odds)
            radii.append(own_radii * self.view.scale / look.view.scale)
        return self._gain * np.mean(odds, axis=0), np.mean(radii, axis=0)

    def lines(self, paths: Sequence[Array], discs: Array) -> list[LineScore]:
        outputs = []
        for look, scorer in self._scorers:
            own_paths = [look.points_from(self._closest, path) for path in paths]
            out = scorer.lines(own_paths, look.map_from(self._closest, discs))
            outputs.append(out * self._gain)
            outputs[-1][:, SIZE] = out[:, SIZE] + np.log(self.view.scale / look.view.scale)
        return list(map(LineScore.of, np.mean(outputs, axis=0)))
