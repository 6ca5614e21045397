"""How far a figure has slipped. A few pixels leave its nodes in sight, yet make every line look changed."""

import cv2
import numpy as np

from autoplay.core.geometry import Array, Box, Frame, Point
from autoplay.vision import compare

_PATCH = 1.3  # node radii: a node, and a little of the page around it
_REACH = 2.5  # node radii; a figure that has gone farther is plainly out of sight
_SAME_NODE = 0.7  # correlation
_MOST_NODES = 9
_SLACK = 1  # pixels by which a node that pulses or changes colour may seem to move


def _grey(frame: Frame, box: Box) -> Array:
    return cv2.cvtColor(box.cut(frame), cv2.COLOR_BGR2GRAY)


def _slip(before: Frame, was_at: Array, frame: Frame, sought_at: Array, radius: float) -> Array | None:
    """Of one node, which may have turned from light to dark as well."""
    half, reach = round(_PATCH * radius), round(_REACH * radius)
    old_x, old_y = np.round(was_at).tolist()
    node = Box(old_x, old_y, 0, 0).grown(half)
    x, y = np.round(sought_at).tolist()
    near = Box(x, y, 0, 0).grown(half + reach).overlap(Box.of(frame))
    if node.overlap(Box.of(before)) != node or near.area < node.area:
        return None
    likeness = np.abs(compare.matches(_grey(frame, near), _grey(before, node)))
    _, best, _, (left, top) = cv2.minMaxLoc(likeness)
    is_found = likeness.size > 1 and best > _SAME_NODE
    return np.array([near.x + left + half - x, near.y + top + half - y]) if is_found else None


def drift(before: Frame, were_at: Array, frame: Frame, sought_at: Array, radius: float) -> Point | None:
    """From where the (nodes, 2) are sought, if most have moved as one. `were_at` is where they lay `before`."""
    asked = np.unique(np.linspace(0, len(were_at) - 1, _MOST_NODES).round().astype(int))
    found = [_slip(before, were_at[node], frame, sought_at[node], radius) for node in asked]
    slips = np.array([slip for slip in found if slip is not None])
    if not len(slips):
        return None
    usual = np.median(slips, axis=0).round()
    agreeing = (np.abs(slips - usual).max(axis=1) <= _SLACK).sum()
    has_moved = 2 * agreeing > len(asked) and np.abs(usual).max() > _SLACK
    return (float(usual[0]), float(usual[1])) if has_moved else None
