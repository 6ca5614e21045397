"""Explaining the ink: the fewest lines between nodes that account for all of it."""

from __future__ import annotations

import functools
from collections.abc import Callable
from dataclasses import dataclass

import cv2
import numpy as np

from autoplay.geometry import Array
from autoplay.puzzles.one_stroke.read import palette
from autoplay.puzzles.one_stroke.read.ink import Marks
from autoplay.vision.compare import sample

SURE, POSSIBLE = 0.62, 0.4  # of a stroke's support
_CLOSE = 3.8  # radii between two nodes' centres; a radius in a crowd is underrated
_MOST_CHORDS = 1200  # on ink; a 10x10 lattice has 900, counting those that run through nodes
_MOST_LINES = 300
_HALO = 2.2  # radii from a node's centre


@dataclass(eq=False)
class Stroke:
    a: int
    b: int
    path: Array  # (n, 2) from node a to node b
    support: float  # 0 to 1: how plainly there is a line all along it

    @property
    def curved(self) -> bool:
        return len(self.path) > 2

    @functools.cached_property
    def length(self) -> float:
        return float(np.linalg.norm(np.diff(self.path, axis=0), axis=1).sum())


def spaced(path: Array, step: float) -> Array:
    """Points along a polyline, about `step` apart, both ends included."""
    run = np.zeros(len(path))
    np.cumsum(np.hypot(*(path[1:] - path[:-1]).T), out=run[1:])
    at = np.linspace(0, run[-1], max(2, round(run[-1] / step) + 1))
    return np.stack([np.interp(at, run, path[:, 0]), np.interp(at, run, path[:, 1])], axis=1)


def normals(points: Array) -> Array:
    way = np.gradient(points, axis=0)
    return way[:, ::-1] * (1, -1) / np.maximum(np.linalg.norm(way, axis=1, keepdims=True), 1e-9)


def gaps(points: Array, path: Array) -> Array:
    """The distance from each point to a polyline."""
    across, down = (path[1:] - path[:-1]).T
    x, y = points[:, :1] - path[:-1, 0], points[:, 1:2] - path[:-1, 1]
    along = ((x * across + y * down) / np.maximum(across**2 + down**2, 1e-9)).clip(0, 1)
    return np.sqrt(((x - along * across) ** 2 + (y - along * down) ** 2).min(axis=1))


def paint(canvas: Array, path: Array, width: float, value: int = 1) -> None:
    cv2.polylines(canvas, [np.round((path - 0.5) * 8).astype(np.int32)], False, value, max(1, round(width) - 1), 8, 3)


class Sheet:
    """The marks, with the nodes settled and this game's stroke width measured."""

    def __init__(self, marks: Marks, nodes: Array, radius: float, pixels: Callable[[Array], Array]) -> None:
        """`pixels` gives the frame's own colours at places on the sheet."""
        self.marks, self.nodes, self.radius, self.pixels = marks, nodes, radius, pixels
        self._footprints: dict[Stroke, tuple[Array, Array]] = {}
        self.discs: Array = np.zeros(marks.ink.shape, np.uint8)  # where nodes and their halos hide the lines
        for x, y in nodes:
            cv2.circle(self.discs, (int(x), int(y)), round(1.2 * radius + 1.5), 1, -1)
        within = np.zeros_like(self.discs)
        cv2.fillConvexPoly(within, cv2.convexHull(nodes.astype(np.int32)), 1)
        within = (cv2.dilate(within, np.ones((2 * round(radius) + 9,) * 2, np.uint8)) > 0) & (self.discs == 0)
        depth = cv2.distanceTransform((marks.ink > 0.5).astype(np.uint8), cv2.DIST_L2, 3)
        spine = (depth >= cv2.dilate(depth, np.ones((3, 3), np.uint8))) & within & (marks.ridge > 0.5)
        self.width = max(2.5, 2 * float(np.percentile(depth[spine], 40)) - 0.5) if spine.any() else 2.5
        thick, near = self.width > 5, np.ones((3, 3), np.uint8)
        self.ink, colour = marks.ink, palette.line_colour(marks, within, thick)
        if colour is not None and thick:  # the network smears over narrow gaps between thick lines
            colour = cv2.medianBlur(cv2.morphologyEx(colour, cv2.MORPH_CLOSE, near[:2, :2]), 3)
            self.ink = np.minimum(self.ink, 0.15 + 3 * cv2.dilate(colour, near[:2, :2]))
        # Ink says that something is there; the ridge, that a line's middle is.
        ridge = cv2.dilate(marks.ridge, near) if thick else marks.ridge
        self.evidence = np.minimum(1, np.minimum(self.ink / 0.7, 0.25 + ridge / 0.65))
        self.inked = ((self.ink > 0.5) & (self.discs == 0)).astype(np.uint8)
        if colour is not None:
            coloured = cv2.erode(colour, near) if thick else cv2.dilate(colour, near[:2, :2])
            self.evidence = np.maximum(self.evidence, np.minimum(0.8, 1.3 * coloured))
            self.ink = np.maximum(self.ink, colour)
            self.inked &= cv2.dilate(colour, near) > 0.25  # streaks in the background have its colours

    def support(self, points: Array, gain: Array | float = 1) -> Array:
        """(..., n, 2) paths -> the mean of each one's worst fifth and of its worst point, where it can be seen."""
        hidden = sample(self.discs, points) > 0
        values = np.sort(np.where(hidden, 2, np.minimum(1, gain * sample(self.evidence, points))), axis=-1)
        seen = (~hidden).sum(axis=-1)
        fifth = np.maximum(1, seen // 5)
        worst = np.take_along_axis(np.cumsum(values, axis=-1), fifth[..., None] - 1, axis=-1)[..., 0] / fifth
        return np.where(seen > 0, 0.65 * worst + 0.35 * values[..., 0], 0)

    def runs_through_node(self, a: int, b: int, path: Array) -> bool:
        """A line through a node's middle is two edges; one that only grazes it is one."""
        near = gaps(self.nodes, path) < max(0.36 * self.radius, 0.3 * self.width, 1.5)
        near[[a, b]] = False
        return bool(near.any())

    def straight(self) -> list[Stroke] | None:
        """None if there is ink between nearly any two nodes, as on a pattern."""
        first, second = np.triu_indices(len(self.nodes), 1)

        def along(count: int) -> Array:
            share = np.linspace(0, 1, count + 2)[1:-1, None]
            return self.nodes[first, None] * (1 - share) + self.nodes[second, None] * share

        rough = along(12)
        likely = ((sample(self.evidence, rough) < 0.15) & (sample(self.discs, rough) == 0)).sum(axis=1) <= 1
        first, second = first[likely], second[likely]
        if len(first) > _MOST_CHORDS:
            return None
        pairs = zip(first.tolist(), second.tolist(), self.support(along(120)).tolist(), strict=True)
        strokes = [Stroke(a, b, self.nodes[[a, b]], support) for a, b, support in pairs]
        strokes = [stroke for stroke in strokes if stroke.support > POSSIBLE * 0.8 or self.is_tiny(stroke)]
        strokes = [stroke for stroke in strokes if not self.runs_through_node(stroke.a, stroke.b, stroke.path)]
        if len(strokes) > _MOST_LINES:
            return None
        for stroke in strokes:
            if stroke.support < 0.75 and not self.is_tiny(stroke):
                stroke.support = max(stroke.support, min(0.75, self.support_past_nodes(stroke)))
        # Between two close nodes the network mistakes their rims for a line, so there the pixels must agree.
        long = [stroke for stroke in strokes if not self.is_tiny(stroke) and stroke.support > SURE]
        short = [stroke for stroke in strokes if self.is_tiny(stroke)]
        if long and short:
            usual = np.median([self.contrast(stroke) for stroke in long[:12]])
            for stroke in short:
                ink = float(sample(self.marks.ink, spaced(stroke.path, stroke.length / 20)[9:12]).mean())
                stroke.support = min(0.8, 0.9 * self.contrast(stroke) / max(float(usual), 1), 3.2 * ink)
        return [stroke for stroke in strokes if stroke.support > POSSIBLE]

    def support_past_nodes(self, stroke: Stroke) -> float:
        """A ring or a halo hides part of a line that grazes its node, so there less evidence will do."""
        points, others = spaced(stroke.path, 1), np.delete(self.nodes, [stroke.a, stroke.b], axis=0)
        others = others[gaps(others, stroke.path) < _HALO * self.radius]
        grazing = np.linalg.norm(points[:, None] - others, axis=2).min(axis=1, initial=np.inf) < _HALO * self.radius
        return float(self.support(points, np.where(grazing, 1.6, 1)))

    def is_tiny(self, stroke: Stroke) -> bool:
        """A thin line between two nodes that nearly touch. A thick one is plain to the network even there."""
        return not stroke.curved and stroke.length < _CLOSE * self.radius and self.width < 0.45 * self.radius

    def contrast(self, stroke: Stroke) -> float:
        """How far the middle of a stroke differs from both its sides, at best: a dash will do."""
        middle, way = stroke.path.mean(axis=0), (stroke.path[1] - stroke.path[0]) / stroke.length
        rim = max(self.radius, self.marks.nodes[: len(self.nodes), 2].max())  # sizes in a crowd are underrated
        reach = np.clip(stroke.length / 2 - 1.08 * rim, 0, 3 * self.width)
        # Close beside the line, and in the frame's own pixels, so that a rim which crosses it cancels out.
        normal = way[::-1] * (1, -1)
        across = np.array([0, -1, 1])[:, None] * (0.5 * self.width + 0.8) * normal
        centres = (
            middle + np.linspace(-reach, reach, 15)[:, None, None] * way + np.array([-0.6, 0, 0.6])[:, None] * normal
        )
        values = self.pixels(centres.reshape(-1, 1, 2) + across).astype(int)
        steps = values[:, 1:] - values[:, :1]
        return float(np.maximum(steps.min(axis=1), -steps.max(axis=1)).max())

    def footprint(self, path: Array, width: float) -> Array:
        """The flat indices of the pixels that a stroke covers, outside the nodes."""
        low = np.maximum(0, path.min(axis=0) - width).astype(int)
        high = np.minimum(self.discs.shape[::-1], path.max(axis=0) + width + 1).astype(int)
        canvas = np.zeros(np.maximum(1, high - low)[::-1], np.uint8)
        paint(canvas, path - low, width)
        found = cv2.findNonZero(canvas)
        if found is None:
            return np.zeros(0, int)
        pixels = (found.reshape(-1, 2) + low) @ (1, self.discs.shape[1])
        pixels = pixels[pixels < self.discs.size]
        return pixels[self.discs.ravel()[pixels] == 0]

    def needed(self, strokes: list[Stroke]) -> tuple[list[Stroke], list[Stroke]]:
        """Those with ink of their own, and the rest: a chord that lies wholly on other lines is no line."""
        cover = np.zeros(self.discs.size, np.int16)
        for stroke in set(strokes) - set(self._footprints):
            path = stroke.path
            self._footprints[stroke] = (
                self.footprint(path, self.width + 1.5),
                self.footprint(path, max(2, self.width - 1)),
            )
        wide = {stroke: self._footprints[stroke][0] for stroke in strokes}
        core = {stroke: self._footprints[stroke][1] for stroke in strokes}
        fit = functools.cache(self._fit)
        ink = self.ink.ravel()
        for pixels in wide.values():
            cover[pixels] += 1

        def own(stroke: Stroke) -> float:
            if self.is_tiny(stroke):
                return 1.0  # judged by its contrast; the nodes may cover all its ink
            pixels = core[stroke]
            mine = ink[pixels][cover[pixels] == 1]
            return float((2 * mine - 1).sum() / max(1, len(pixels)))

        kept, dropped = list(strokes), []
        shares = {stroke: own(stroke) for stroke in kept}
        while weak := [stroke for stroke in kept if shares[stroke] < (0.15 if stroke.curved else 0.04)]:
            worst = min(weak, key=lambda stroke: 4 * shares[stroke] + fit(stroke))
            kept.remove(worst)
            dropped.append(worst)
            cover[wide[worst]] -= 1
            shares.update((stroke, own(stroke)) for stroke in weak if stroke is not worst)
        return kept, dropped

    def _fit(self, stroke: Stroke) -> float:
        points = spaced(stroke.path, 3)
        points = points[sample(self.discs, points) == 0]
        ridge = float(sample(self.marks.ridge, points).mean()) if len(points) else 0
        return ridge + 0.3 * stroke.support - 0.05 * stroke.curved - 0.01 * stroke.length / self.radius**1.5

    def leftover(self, strokes: list[Stroke]) -> Array:
        """Ink that these strokes do not explain, less specks and slivers."""
        left = self.inked.copy()
        for stroke in strokes:
            doubled = sample(self.marks.double, spaced(stroke.path, 5)).mean() > 0.4
            paint(left, stroke.path, (3.5 if doubled else 1.2) * self.width + 3.5, 0)
        for x, y, *_, likelihood in self.marks.arrows:
            if likelihood > 0.3:
                cv2.circle(left, (int(x), int(y)), round(max(self.radius, 1.5 * self.width)), 0, -1)
        on_ridge = (left > 0) & (self.marks.ridge > 0.45)
        least = 3 * max(self.width, 4)
        if np.count_nonzero(on_ridge) <= least:
            return np.zeros_like(left)
        count, labels, stats, _ = cv2.connectedComponentsWithStats(left)
        is_long = stats[:, 2:4].max(axis=1) > 1.5 * max(self.width, 5)
        is_large = (np.bincount(labels[on_ridge], minlength=count) > least) & is_long
        return is_large.astype(np.uint8).take(labels) & left
