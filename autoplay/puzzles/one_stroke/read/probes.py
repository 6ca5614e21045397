"""Sampling a known figure's lines and nodes, and measuring how the samples have changed.

*Line samples* are (lines, along, across, 3); *node samples* are (nodes, rays, outwards, 3).
"""

import numpy as np

from autoplay.core.geometry import Array, Frame, Point
from autoplay.puzzles.one_stroke import rules
from autoplay.puzzles.one_stroke.read import traits
from autoplay.puzzles.one_stroke.read.figure import FigureReading
from autoplay.vision.compare import NOTICEABLE, sample

_ALONG = 21
_MOST = 12  # the index, among sorted points, that two fifths of a line reach: a dashed line has gaps
# In line widths. A drawn line may get a thin stroke on top, or only grow thicker. The rims reach well past its edge,
# since the width and the middle are each known only to a pixel or two.
_ACROSS = (0, -0.25, 0.25, -0.5, -0.7, -0.9, 0.5, 0.7, 0.9)
_CORE, _ONE_RIM, _OTHER_RIM, _PAGE = slice(0, 3), slice(3, 6), slice(6, 9), slice(9, 11)
_BODY = 0.9  # of a node as it was read, which takes in any ring of a hint; those come and go in play
_RAYS = 12
_OUTWARDS = (0, 0.3, 0.55, 0.75, 0.9, 1.05, 1.4, 1.8, 3.0)  # in node radii; the last is clear of any glow
_INSIDE = slice(0, 6)
_CLEAR_OF_LABELS = slice(3, -1)
_EDGE = slice(2, -1)  # not the middle, where a passing line would do for a node


class Probes:
    """Points on and around each node, and on the parts of each line that nothing else covers."""

    def __init__(self, reading: FigureReading) -> None:
        nodes = rules.places(reading.puzzle)
        paths = [rules.course(edge, nodes) for edge in reading.puzzle.edges]
        radius = _BODY * reading.radius
        own = traits.own_points(paths, nodes, radius, reading.width)
        spread = np.array([line[np.linspace(0, len(line) - 1, _ALONG).round().astype(int)] for line in own])
        page = max(2 * reading.width + 4, 1.5 * radius)  # no ink is as wide as that
        across = np.r_[np.array(_ACROSS) * reading.width, -page, page]
        self._lines = spread[:, :, :1] + across[:, None] * spread[:, :, 1:]
        angles = np.linspace(0, 2 * np.pi, _RAYS, endpoint=False) + 0.2  # off the lines that most figures have
        rays = np.stack([np.cos(angles), np.sin(angles)], axis=1)[:, None] * np.array(_OUTWARDS)[:, None]
        self._nodes = nodes[:, None, None] + radius * rays

    def lines(self, frame: Frame, offset: Point = (0, 0)) -> Array:
        return sample(frame, self._lines + offset).astype(np.int16)

    def nodes(self, frame: Frame, offset: Point = (0, 0)) -> Array:
        return sample(frame, self._nodes + offset).astype(np.int16)


def _covered_points(before: Array, after: Array) -> Array:
    """(lines, along): where the page has changed on both sides, and no line is left between them."""
    page_changed = np.abs(after[:, :, _PAGE] - before[:, :, _PAGE]).max(axis=3).min(axis=2) > NOTICEABLE
    flat = np.ptp(after, axis=2).max(axis=2) < NOTICEABLE
    return page_changed & flat


def line_change(before: Array, after: Array) -> Array:
    """(lines, 12): for core and rims, how far each channel has risen and fallen along much of the line.

    What the page beside the line did too is left out, so a background that changes colour changes no line.
    """
    difference = after - before
    page = difference[:, :, _PAGE]
    page_rise = np.maximum(page.min(axis=2, keepdims=True), 0)
    page_fall = np.minimum(page.max(axis=2, keepdims=True), 0)
    own = difference - np.clip(difference, page_fall, page_rise)
    own[_covered_points(before, after)] = 0
    own.sort(axis=1)
    moved = np.maximum(np.concatenate([own[:, _MOST], -own[:, -1 - _MOST]], axis=2), 0)
    rims = np.minimum(moved[:, _ONE_RIM].max(axis=1), moved[:, _OTHER_RIM].max(axis=1))  # a line thickens both ways
    return np.hstack([moved[:, _CORE].max(axis=1), rims])


def strength(before: Array, after: Array) -> Array:
    """(lines,): the largest part of `line_change`."""
    return line_change(before, after).max(axis=1)


def changed_throughout(before: Array, after: Array) -> Array:
    """(lines,): whether the line has changed right to both its ends, as it has not under a band to the pointer."""
    is_changed = np.abs(after - before)[:, :, : _PAGE.start].max(axis=(2, 3)) > NOTICEABLE
    is_a_gap = (_against_page(before) <= NOTICEABLE) & (_against_page(after) <= NOTICEABLE)
    reaches = [
        np.where(is_a_gap[:, last], is_a_gap[:, inner] | is_changed[:, inner], is_changed[:, last])
        for last, inner in ((0, 1), (-1, -2))
    ]
    return (strength(before, after) > NOTICEABLE) & reaches[0] & reaches[1]


def untouched(before: Array, after: Array) -> Array:
    """(lines,): whether hardly a point of the line has changed, for any cause."""
    changed = np.abs(after - before)[:, :, _CORE].max(axis=(2, 3)) > NOTICEABLE
    return (changed.mean(axis=1) < 0.1) & (strength(before, after) <= NOTICEABLE)


def lines_covered(before: Array, after: Array) -> Array:
    return _covered_points(before, after).mean(axis=1) > 0.5


def _against_page(lines: Array) -> Array:
    """(lines, along): how far the middle stands out from the page on both sides."""
    contrast: Array = np.abs(lines[:, :, :1] - lines[:, :, _PAGE]).max(axis=3).min(axis=2)
    return contrast


def lines_in_sight(lines: Array) -> Array:
    return np.median(_against_page(lines), axis=1) > NOTICEABLE


def line_contrast(lines: Array) -> Array:
    """(lines,): on its dashes, if it has gaps."""
    return np.quantile(_against_page(lines), 0.75, axis=1)


def line_colours(lines: Array) -> Array:
    return np.median(lines[:, :, 0], axis=1)


def node_contrast(nodes: Array) -> Array:
    """(nodes,): how much the colour varies across the edge, along most rays."""
    return np.median(np.ptp(nodes[:, :, _EDGE], axis=2).max(axis=2), axis=1)


def node_looks(nodes: Array) -> Array:
    """(nodes, values): the colour of each ring, from clear of a label to just outside the node."""
    return np.median(nodes[:, :, _CLEAR_OF_LABELS], axis=1).reshape(len(nodes), -1)


def nodes_stirred(before: Array, after: Array) -> Array:
    """(nodes,): whether anything has changed across the edge, along any ray."""
    stirred: Array = np.abs(after - before)[:, :, _EDGE].max(axis=(1, 2, 3)) > NOTICEABLE
    return stirred


def node_change(before: Array, after: Array) -> tuple[Array, Array]:
    """By how much each ring of each node has changed, (nodes, rings), and the page around it, (nodes,)."""
    rings = np.median(np.abs(after - before).max(axis=3), axis=1)
    return rings[:, _INSIDE], rings[:, -1]
