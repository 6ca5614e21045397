"""The network that marks which pixels are nodes, lines and arrows."""

import functools
from dataclasses import dataclass
from pathlib import Path

import cv2
import numpy as np

from autoplay.core.geometry import Array, Frame
from autoplay.vision import network

MARKER = Path(__file__).with_name("marker.onnx")
STRIDE = 2
# The network's output channels. INK holds four, one for each pixel of a 2x2 block.
NODE, RADIUS, ARROW, WAY, DOUBLE, RIDGE, INK = 0, 1, 2, slice(3, 5), 5, 6, slice(7, 11)
_LEAST_NODE = 0.08  # low, since a node that is not proposed cannot be scored
_MOST_PEAKS = 600
ONE_NODE = 0.8  # radii within which two peaks are the same node


@dataclass(frozen=True)
class Marks:
    """What was seen in a picture, in that picture's pixels."""

    picture: Frame
    ink: Array  # how likely each pixel is to be part of a line
    ridge: Array  # and to be on a line's middle
    nodes: Array  # (n, 4): x, y, radius, likelihood; the likeliest first
    maps: Array  # (channels, h / STRIDE, w / STRIDE): the network's output as it came

    @functools.cached_property
    def line_colour(self) -> Array:
        ridge = self.ridge[::STRIDE, ::STRIDE]
        on_lines = self.picture[::STRIDE, ::STRIDE][ridge >= 0.8 * ridge.max()]
        return np.median(on_lines, axis=0).astype(np.uint8)

    @functools.cached_property
    def page_colour(self) -> Array:
        return np.median(self.picture[::8, ::8].reshape(-1, 3), axis=0)

    @functools.cached_property
    def signs(self) -> Array:
        """(h / STRIDE, w / STRIDE, 4): how likely a node is, and two strokes side by side; then an arrow's x and y."""
        node, double, arrow = network.sigmoid(self.maps[[NODE, DOUBLE, ARROW]])
        return cv2.merge([node, double, *(arrow * self.maps[WAY])])


def _centres(heat: Array, rows: Array, cols: Array) -> Array:
    """Each peak's centre of mass, in the picture's pixels."""
    padded, span = np.pad(heat, 2), np.arange(-2, 3)
    near = padded[(rows + 2)[:, None, None] + span[:, None], (cols + 2)[:, None, None] + span]
    near = np.maximum(near - 0.4 * heat[rows, cols][:, None, None], 0)
    shift = np.stack([near.sum(axis=1) @ span, near.sum(axis=2) @ span], axis=1) / near.sum(axis=(1, 2))[:, None]
    return (np.stack([cols, rows], axis=1) + 0.5 + shift) * STRIDE


def apart(found: Array, reach: Array) -> Array:
    """Of rows that start with x and y, drop each one that is within the reach of an earlier one."""
    x, y = found[:, 0], found[:, 1]
    is_within = np.hypot(x - x[:, None], y - y[:, None]) <= reach[:, None]
    kept = np.ones(len(found), bool)
    for index in range(len(found)):
        if kept[index]:
            kept[index + 1 :] &= ~is_within[index, index + 1 :]
    return found[kept]


def mark(picture: Frame) -> Marks:
    out = network.maps(MARKER, picture)
    _, rows, cols = out.shape
    height, width = picture.shape[:2]
    node = network.sigmoid(out[NODE])
    at = tuple(axis[:_MOST_PEAKS] for axis in network.peaks(node, _LEAST_NODE))
    nodes = np.c_[_centres(node, *at), 8 * np.exp(out[RADIUS][at]), node[at]]
    ink = network.sigmoid(out[INK]).reshape(2, 2, rows, cols).transpose(2, 0, 3, 1).reshape(2 * rows, 2 * cols)
    ridge = cv2.resize(network.sigmoid(out[RIDGE]), None, fx=STRIDE, fy=STRIDE)
    return Marks(
        picture,
        np.ascontiguousarray(ink[:height, :width]),
        np.ascontiguousarray(ridge[:height, :width]),
        apart(nodes, ONE_NODE * nodes[:, 2] + 1),
        out,
    )
