"""Frames, points and boxes: the words that every layer shares."""

from __future__ import annotations

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]
Frame = NDArray[Any]  # (height, width, 3) of uint8, in BGR order
Point = tuple[float, float]
Colour = tuple[int, int, int]  # blue, green, red


class Box(NamedTuple):
    x: float
    y: float
    width: float
    height: float

    @classmethod
    def around(cls, points: Any) -> Box:
        low, high = np.min(points, axis=0), np.max(points, axis=0)
        return cls(float(low[0]), float(low[1]), float(high[0] - low[0]), float(high[1] - low[1]))

    @classmethod
    def of(cls, frame: Array) -> Box:
        return cls(0, 0, frame.shape[1], frame.shape[0])

    @property
    def centre(self) -> Point:
        return self.x + self.width / 2, self.y + self.height / 2

    @property
    def area(self) -> float:
        return self.width * self.height

    def holds(self, point: Point) -> bool:
        return self.x <= point[0] < self.x + self.width and self.y <= point[1] < self.y + self.height

    def grown(self, margin: float) -> Box:
        return Box(self.x - margin, self.y - margin, self.width + 2 * margin, self.height + 2 * margin)

    def shifted(self, offset: Point) -> Box:
        return self._replace(x=self.x + offset[0], y=self.y + offset[1])

    def overlap(self, other: Box) -> Box:
        x, y = max(self.x, other.x), max(self.y, other.y)
        right = min(self.x + self.width, other.x + other.width)
        bottom = min(self.y + self.height, other.y + other.height)
        return Box(x, y, max(0, right - x), max(0, bottom - y))

    def joined(self, other: Box) -> Box:
        """The least box that holds both."""
        ends = [(box.x + box.width, box.y + box.height) for box in (self, other)]
        return Box.around([self[:2], other[:2], *ends])

    def rounded(self) -> tuple[int, int, int, int]:
        x, y = round(self.x), round(self.y)
        return x, y, round(self.x + self.width) - x, round(self.y + self.height) - y

    def cut(self, frame: Array) -> Array:
        """The part of the frame inside this box, as a view."""
        x, y, width, height = self.overlap(Box.of(frame)).rounded()
        return frame[y : y + height, x : x + width]
