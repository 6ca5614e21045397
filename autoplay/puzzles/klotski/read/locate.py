"""Finding where a box of blocks may lie, with a network that is run on the frame at several scales.

For each patch it says whether that is inside a box, how large the cells are there, and how far through a cell the
patch lies, as an angle. The whole box then votes on one grid.
"""

import math
from collections.abc import Iterator
from pathlib import Path

import cv2
import numpy as np

from autoplay.core.geometry import Array, Box, Frame
from autoplay.puzzles.klotski.rules import Shape
from autoplay.vision import network
from autoplay.vision.cell_grid import Grid

FINDER = Path(__file__).with_name("finder.onnx")
STRIDE = 8  # pixels to a patch
SMALLEST, LARGEST = 11, 27  # pixels to a cell that the network knows; over a factor of two, so that scales overlap
USUAL_PITCH = math.sqrt(SMALLEST * LARGEST)
# The network's outputs for each patch. Pairs are across, then down; pitches are logarithms, about the usual one.
INSIDE, PITCHES, COSINES, SINES = 0, slice(1, 3), slice(3, 5), slice(5, 7)
OUTPUTS = 7
_LIKELY = 0.4
_LEAST_SHARE = 0.45  # of a box's area, that must look like one
_PITCHES_TRIED = np.exp(np.linspace(-0.2, 0.2, 81))  # times the one that the network gave
_MOST_BOXES = 3  # at one scale


def scales(frame: Frame, shape: Shape) -> list[float]:
    """From that at which the box would fill the frame, down to that for cells of about 22 pixels."""
    widest = min(frame.shape[0] / shape[0], frame.shape[1] / shape[1])
    halvings = max(1, math.ceil(math.log2(widest / (0.9 * LARGEST))))
    return [0.5**times for times in range(halvings, 0, -1)]


def _fit_lines(out: Array, weights: Array, axis: int) -> tuple[float, float]:
    """The place of one of the lines between cells along an axis (0 is across), and their pitch."""
    rough = USUAL_PITCH * math.exp(np.average(out[PITCHES][axis], weights=weights))
    angles = (weights * (out[COSINES][axis] + 1j * out[SINES][axis])).sum(axis=axis)
    places = STRIDE * (np.arange(len(angles)) + 0.5)
    pitches = rough * _PITCHES_TRIED
    votes = (angles * np.exp(-2j * np.pi * places / pitches[:, None])).sum(axis=1)
    best = np.abs(votes).argmax()
    return float(-np.angle(votes[best]) / (2 * np.pi) * pitches[best]), float(pitches[best])


def _best_start(weights: Array, axis: int, line: float, pitch: float, cells: int) -> float:
    """Of the run of cells that holds the most weight."""
    totals = np.r_[0, weights.sum(axis=axis).cumsum()]
    edges = STRIDE * np.arange(len(totals))
    starts = line + pitch * np.arange(-2, edges[-1] / pitch + 1)
    held = np.interp(starts + cells * pitch, edges, totals) - np.interp(starts, edges, totals)
    return float(starts[held.argmax()])


class Survey:
    """What the network makes of a frame at one scale."""

    def __init__(self, frame: Frame, scale: float) -> None:
        small = network.rescale(frame, scale)
        self._out = network.maps(FINDER, small)
        self._zoom = np.tile(np.divide(frame.shape[1::-1], small.shape[1::-1]), 2)

    def grids(self, shape: Shape, apart_from: Box | None = None) -> Iterator[Grid]:
        """The largest first. In a box of another shape, one lies on a part of it."""
        inside = network.sigmoid(self._out[INSIDE])
        if apart_from:
            Box(*(apart_from / self._zoom / STRIDE)).grown(0.5).cut(inside)[:] = 0
        _, parts, stats, _ = cv2.connectedComponentsWithStats((inside > _LIKELY).astype(np.uint8), connectivity=4)
        rows, cols = shape
        for part in 1 + np.argsort(-stats[1:, cv2.CC_STAT_AREA])[:_MOST_BOXES]:
            area = stats[part, cv2.CC_STAT_AREA] * STRIDE**2
            if area < _LEAST_SHARE * rows * cols * (SMALLEST / 2) ** 2:
                return
            weights = inside * (parts == part)
            line_across, across = _fit_lines(self._out, weights, 0)
            line_down, down = _fit_lines(self._out, weights, 1)
            if area < _LEAST_SHARE * cols * across * rows * down:
                continue
            x = _best_start(weights, 0, line_across, across, cols)
            y = _best_start(weights, 1, line_down, down, rows)
            yield Grid(Box(*(self._zoom * (x, y, cols * across, rows * down)).tolist()), *shape)
