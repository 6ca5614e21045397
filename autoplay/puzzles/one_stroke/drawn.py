"""Telling which lines of a known figure have been drawn, by how they have changed."""

import numpy as np

from autoplay.geometry import Array, Frame
from autoplay.puzzles.one_stroke import rules
from autoplay.puzzles.one_stroke.read import traits
from autoplay.puzzles.one_stroke.read.figure import FigureReading
from autoplay.vision.compare import NOTICEABLE, sample


class Probes:
    """Points on each line that no node or other line covers."""

    def __init__(self, reading: FigureReading) -> None:
        nodes = rules.places(reading.puzzle)
        paths = [rules.course(edge, nodes) for edge in reading.puzzle.edges]
        self.lines = traits.own_points(paths, nodes, reading.radius, reading.width)
        # Across the line and just beside it: a drawn line may get a thin stroke on top, or only grow thicker.
        # They reach well past its edge, since the width and the middle are each known only to a pixel or two.
        across = np.r_[0, np.outer([0.25, 0.5, 0.7, 0.9], [-1, 1]).ravel()][:, None] * reading.width
        self.points = np.vstack([line[:, :1] + across * line[:, 1:] for line in self.lines])
        self.ends = np.cumsum([len(line) for line in self.lines])[:-1]

    def change(self, before: Frame, after: Frame) -> Array:
        """For each line, the share of it that looks different."""
        difference = sample(after, self.points).astype(int) - sample(before, self.points)
        moved = np.concatenate([difference, -difference], axis=2) > NOTICEABLE  # (points, across, channel and sense)
        # A line changes alike along its length, and thickens on both sides. A moving background does neither.
        alike = moved[:, :3].any(axis=1) | (moved[:, 3::2].any(axis=1) & moved[:, 4::2].any(axis=1))
        return np.array([part.mean(axis=0).max() for part in np.split(alike, self.ends)])

    def changed(self, before: Frame, after: Frame) -> Array:
        """For each line, whether most of it looks different. Half is enough, since a dashed one has gaps."""
        return self.change(before, after) >= 0.5
