"""Finding equal faces side by side. A first level has too few cells for its edges to stand out by repeating."""

from collections.abc import Iterator

import cv2
import numpy as np

from autoplay.core.geometry import Array, Box
from autoplay.vision.cell_grid import Grid

_EDGE_LEVELS = (40, 140)  # of an edge map: one for faint cells, and one for cells with a texture
_LEAST_SIDE = 10  # pixels of an edge map
_MOST_OBLONG = 1.25
_SOLID = 0.55  # the share of its box that a face fills
_MOST_FACES = 200
_ALIKE = 0.08  # of a side
_WIDEST_PITCH = 1.8  # sides


def _faces(edges: Array, level: int) -> Array:
    """(n, 4): the centre and the size of each flat part that is about square."""
    stats = cv2.connectedComponentsWithStats((edges < level).astype(np.uint8), connectivity=4)[2][1:]
    sizes = stats[:, 2:4]
    is_square = (sizes.min(axis=1) >= _LEAST_SIDE) & (sizes.max(axis=1) < _MOST_OBLONG * sizes.min(axis=1))
    kept = stats[is_square & (stats[:, 4] > _SOLID * sizes.prod(axis=1))][:_MOST_FACES]
    return np.hstack([kept[:, :2] + kept[:, 2:4] / 2, kept[:, 2:4]])


def _largest_family(faces: Array) -> tuple[Grid, int] | None:
    """The grid that holds the most of them, and how many."""
    sides = faces[:, 2:].max(axis=1)[:, None]
    apart = np.abs(faces[:, None] - faces)
    is_equal = apart[..., 2:].max(axis=2) < _ALIKE * sides + 1
    distance, is_in_line = apart[..., :2].max(axis=2), apart[..., :2].min(axis=2) < _ALIKE * sides
    is_beside = is_equal & is_in_line & (distance >= sides) & (distance < _WIDEST_PITCH * sides)
    if not is_beside.any():
        return None
    seed = np.argmax((is_equal @ is_beside.any(axis=1).astype(int)) * is_beside.any(axis=1) * sides[:, 0])
    pitch = float(np.median(distance[is_equal[seed]][is_beside[is_equal[seed]]]))
    centres = faces[is_equal[seed], :2]
    steps = (centres - faces[seed, :2]) / pitch
    is_in_step = np.abs(steps - np.round(steps)).max(axis=1) < 2 * _ALIKE
    centres, steps = centres[is_in_step], np.round(steps[is_in_step])
    steps -= steps.mean(axis=0)
    if not steps.any():
        return None
    pitch = float((steps * centres).sum() / (steps**2).sum())  # by least squares
    x, y = centres.mean(axis=0) + pitch * (steps.min(axis=0) - 0.5)
    cols, rows = np.round(np.ptp(steps, axis=0)).astype(int) + 1
    return Grid(Box(x, y, cols * pitch, rows * pitch), int(rows), int(cols)), len(steps)


def find(edges: Array) -> Iterator[tuple[Grid, int]]:
    """In the pixels of this edge map, each with its number of faces."""
    for level in _EDGE_LEVELS:
        faces = _faces(edges, level)
        if len(faces) > 1 and (family := _largest_family(faces)):
            yield family
