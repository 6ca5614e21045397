"""Two nodes that overlap. The node scorer takes the second for the first, seen a little off; their paint tells."""

import numpy as np

from autoplay.core.geometry import Array
from autoplay.puzzles.one_stroke.read.ink import Marks
from autoplay.vision.compare import sample

_SAME = 25  # levels
_REACH = np.arange(0, 3.5, 0.05)  # radii
_APART = 0.9, 2.0  # radii between the middles of two such nodes
_PAINTED = 4  # odds of a node whose paint is plain to see


def _paint_reaches(marks: Marks, node: Array, way: Array) -> float:
    """In radii: how far the colour of the node's middle runs on."""
    colours = sample(marks.picture, node[:2] + _REACH[:, None] * node[2] * way).astype(int)
    return float(_REACH[(np.abs(colours - colours[0]).max(axis=1) > _SAME).argmax()])


def _has_own_paint(marks: Marks, node: Array) -> bool:
    colour = sample(marks.picture, node[None, :2])[0].astype(int)
    return all(np.abs(colour - other).max() > 2 * _SAME for other in (marks.line_colour, marks.page_colour))


def restored(marks: Marks, proposed: Array) -> Array:
    """`proposed` is (n, 4): x, y, radius and odds. A doubtful one is a node if another's paint runs on over it."""
    proposed = proposed.copy()
    kept = np.flatnonzero(proposed[:, 3] > 0)
    for index in np.flatnonzero(proposed[:, 3] < _PAINTED) if len(kept) else ():
        distances = np.where(kept == index, np.inf, np.linalg.norm(proposed[kept, :2] - proposed[index, :2], axis=1))
        node = proposed[kept[distances.argmin()]]
        if not 0 < distances.min() < _APART[1] * node[2] or not _has_own_paint(marks, node):
            continue
        way = (proposed[index, :2] - node[:2]) / distances.min()
        ahead, behind = (_paint_reaches(marks, node, sign * way) for sign in (1, -1))
        if behind > 0.7 and _APART[0] < ahead - behind < _APART[1]:
            if index not in kept:
                proposed[index, :3] = (*(node[:2] + (ahead - behind) * node[2] * way), node[2])
            proposed[index, 3], node[3] = _PAINTED, max(node[3], _PAINTED)
    return proposed
