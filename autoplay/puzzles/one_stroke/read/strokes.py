"""Paths between nodes, and their geometry."""

from dataclasses import dataclass

import cv2
import numpy as np

from autoplay.core.geometry import Array


@dataclass(frozen=True, eq=False)
class Stroke:
    a: int
    b: int
    path: Array  # (n, 2) from node a to node b

    @property
    def curved(self) -> bool:
        return len(self.path) > 2

    @property
    def ends(self) -> frozenset[int]:
        return frozenset((self.a, self.b))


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
