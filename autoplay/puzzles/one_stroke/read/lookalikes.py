"""Dots and lines that are no puzzle."""

import numpy as np

from autoplay.core.geometry import Array
from autoplay.core.messages import msg
from autoplay.puzzles.one_stroke.read.strokes import Stroke


def name(nodes: Array, strokes: list[Stroke], radius: float) -> str | None:
    """What these strokes look like, if it is no figure."""
    points = np.vstack([stroke.path for stroke in strokes])
    spread = np.linalg.svd(points - points.mean(axis=0), compute_uv=False)
    if len(strokes) < 2 or spread[1] < 0.02 * spread[0]:
        return msg("dots in a row, like a progress bar")
    ends = np.array([sorted((stroke.a, stroke.b), key=lambda node: nodes[node, 0]) for stroke in strokes])
    steps = nodes[ends[:, 1], 0] - nodes[ends[:, 0], 0]
    is_one_curve = max(np.bincount(ends[:, 0]).max(), np.bincount(ends[:, 1]).max()) == 1
    heights = len(np.unique(np.round(points[:, 1] / radius)))
    is_evenly_stepped = np.ptp(steps) < 0.1 * steps.mean() and len(strokes) > 6 and heights > 6
    # An M or a W is a fair first level: few lines, and nodes sized for a finger where a chart has small markers.
    is_letter = len(strokes) <= 6 and radius > 0.03 * np.ptp(points[:, 0])
    turns_back = any(np.ptp(stroke.path[:, 0]) > step + radius for stroke, step in zip(strokes, steps, strict=True))
    if steps.min() > radius and not turns_back and not is_letter and (is_one_curve or is_evenly_stepped):
        return msg("lines that only run from left to right, like a chart")
    return None
