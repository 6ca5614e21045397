"""The network that marks which pixels are nodes, lines and arrows."""

from dataclasses import dataclass
from pathlib import Path

import cv2
import numpy as np

from autoplay.geometry import Array, Frame
from autoplay.vision import network

MARKER = Path(__file__).with_name("marker.onnx")
STRIDE = 2
# The network's output channels. INK holds four, one for each pixel of a 2x2 block.
NODE, RADIUS, ARROW, WAY, DOUBLE, RIDGE, INK = 0, 1, 2, slice(3, 5), 5, 6, slice(7, 11)
_LEAST_NODE = 0.12  # weaker peaks are kept as doubts; see NODE_SURE
NODE_SURE = 0.35


@dataclass(frozen=True)
class Marks:
    """What was seen in a picture, in that picture's pixels."""

    picture: Frame
    ink: Array  # how likely each pixel is to be part of a line
    ridge: Array  # and to be on a line's middle
    double: Array  # and to be part of two strokes side by side
    nodes: Array  # (n, 4): x, y, radius, likelihood; the likeliest first
    arrows: Array  # (n, 5): x, y, direction x and y, likelihood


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

    def full(channel: int) -> Array:
        return cv2.resize(network.sigmoid(out[channel]), None, fx=STRIDE, fy=STRIDE)[:height, :width]

    node, arrow = network.sigmoid(out[NODE]), network.sigmoid(out[ARROW])
    at = tuple(axis[:600] for axis in network.peaks(node, _LEAST_NODE))
    nodes = np.c_[_centres(node, *at), 8 * np.exp(out[RADIUS][at]), node[at]]
    nodes = nodes[nodes[:, 3] > cv2.dilate(arrow, np.ones((5, 5), np.uint8))[at]]
    at = tuple(axis[:300] for axis in network.peaks(arrow, _LEAST_NODE, 2))
    arrows = np.c_[_centres(arrow, *at), out[WAY][:, at[0], at[1]].T, arrow[at]]
    ink = network.sigmoid(out[INK]).reshape(2, 2, rows, cols).transpose(2, 0, 3, 1).reshape(2 * rows, 2 * cols)
    return Marks(
        picture,
        np.ascontiguousarray(ink[:height, :width]),
        full(RIDGE),
        full(DOUBLE),
        apart(nodes, 1.3 * nodes[:, 2] + 1),
        apart(arrows, np.full(len(arrows), 6)),
    )
