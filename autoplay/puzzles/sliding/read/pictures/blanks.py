"""Which cell is the blank, and where it belongs. It is mostly the plainest cell, but a piece may be as plain."""

import numpy as np

from autoplay.geometry import Array

_PLAINEST = 3  # cells that are tried as the blank
_PLAIN = 0.7  # levels of 255: what compression leaves of a flat colour
_WEIGHT = 3.0  # nats for each factor of e by which a cell is rougher
_CORNER = 0.14  # of a face: what round corners may take
_AT_LAST_CELL, _AT_A_CORNER = 2.0, 1.0  # nats: where games leave the blank


def roughness(faces: Array) -> Array:
    """(n,): how far each face strays from its own colour, in levels."""
    side = faces.shape[1]
    is_near_the_side = np.abs(np.arange(side) + 0.5 - side / 2) > (0.5 - _CORNER) * side
    inside = faces[:, ~np.outer(is_near_the_side, is_near_the_side)]
    return inside.std(axis=1).max(axis=1)


def candidates(faces: Array, beside: Array, below: Array) -> dict[int, float]:
    """Each cell that may be the blank, likeliest first, with the evidence for that in nats."""
    rough = np.log(roughness(faces) + _PLAIN)
    others = ~np.eye(len(faces), dtype=bool)
    sides = (beside, beside.T, below, below.T)
    fit = np.sum([seams.max(axis=1, where=others, initial=-np.inf) for seams in sides], axis=0)
    # A page that shows through the blank may be no plainer than the pieces, but it goes on into none of them.
    cells = [*np.argsort(rough, kind="stable")[:_PLAINEST].tolist(), int(fit.argmin())]
    return {cell: float(_WEIGHT * (rough.min() - rough[cell])) for cell in cells}


def homes(rows: int, cols: int) -> Array:
    """(cells,): the evidence for each cell's being the blank's home, before any piece is looked at."""
    evidence = np.zeros(rows * cols)
    evidence[[0, cols - 1, -cols]] = _AT_A_CORNER
    evidence[-1] = _AT_LAST_CELL
    return evidence
