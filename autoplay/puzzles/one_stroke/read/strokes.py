"""Paths between nodes, and their geometry."""

import math
from collections.abc import Sequence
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
    if len(path) == 2:
        count = max(2, round(math.dist(*path.tolist()) / step) + 1)
        return path[0] + (path[1] - path[0]) * (np.arange(count)[:, None] / (count - 1))
    run = np.zeros(len(path))
    np.cumsum(np.hypot(*(path[1:] - path[:-1]).T), out=run[1:])
    at = np.linspace(0, run[-1], max(2, round(run[-1] / step) + 1))
    return np.stack([np.interp(at, run, path[:, 0]), np.interp(at, run, path[:, 1])], axis=1)


def span(path: Array) -> float:
    """The diagonal of the box around it."""
    return math.dist(*path.tolist()) if len(path) == 2 else math.dist(path.min(axis=0), path.max(axis=0))


def normals(points: Array) -> Array:
    way = np.concatenate([points[1:], points[-1:]]) - np.concatenate([points[:1], points[:-1]])
    return way[:, ::-1] * (1, -1) / np.maximum(np.hypot(way[:, :1], way[:, 1:]), 1e-9)


def gaps(points: Array, path: Array) -> Array:
    """The distance from each point to a polyline."""
    across, down = (path[1:] - path[:-1]).T
    x, y = points[:, :1] - path[:-1, 0], points[:, 1:2] - path[:-1, 1]
    along = ((x * across + y * down) / np.maximum(across**2 + down**2, 1e-9)).clip(0, 1)
    return np.sqrt(((x - along * across) ** 2 + (y - along * down) ** 2).min(axis=1))


def gaps_to_each(points: Array, paths: Sequence[Array]) -> Array:
    """(paths, points): `gaps` for many polylines. The straight ones, which most are, take one step together."""
    found = np.empty((len(paths), len(points)), np.float32)
    straight = [index for index, path in enumerate(paths) if len(path) == 2]
    starts, ends = np.array([paths[index] for index in straight], np.float32).reshape(-1, 2, 2).transpose(1, 2, 0)
    across, down = (ends - starts)[:, :, None]
    x, y = points.T.astype(np.float32)[:, None] - starts[:, :, None]
    along = ((x * across + y * down) / np.maximum(across**2 + down**2, 1e-9)).clip(0, 1)
    found[straight] = np.sqrt((x - along * across) ** 2 + (y - along * down) ** 2)
    for index, path in enumerate(paths):
        if len(path) > 2:
            corners = cv2.approxPolyDP(path.astype(np.float32), 0.3, False).reshape(-1, 2)
            found[index] = gaps(points.astype(np.float32), corners if len(corners) > 1 else path)
    return found


def paint(canvas: Array, path: Array, width: float, value: int = 1) -> None:
    cv2.polylines(canvas, [np.round((path - 0.5) * 8).astype(np.int32)], False, value, max(1, round(width) - 1), 8, 3)
