"""Numbers printed over the pieces. Where a busy picture hides some, the rest still say where their pieces belong."""

import numpy as np

from autoplay.core.geometry import Array, Frame
from autoplay.puzzles.sliding.read import lattice, numbers
from autoplay.vision.digits import once_each
from autoplay.vision.grids import Tiling

_LEAST_LEGIBLE = 0.4  # share of the cells
_SURE_ENOUGH = -12.0  # nats: the most that a number can say against a home, since the picture may mislead the namer


def _number_places(frame: Frame, tiling: Tiling) -> lattice.Grid | None:
    """The place in its cell that most of the spotted numbers share."""
    spots = numbers.spots_on(frame, tiling)
    pitch = np.array([tiling.across.pitch, tiling.down.pitch])
    within = (spots[:, :2] - tiling.box[:2]) % pitch
    is_near = (np.abs(within[:, None] - within) < 0.5 * spots[:, None, 2:3]).all(axis=2)
    agrees = is_near & (np.abs(np.log(spots[:, None, 2] / spots[:, 2])) < lattice.SAME_HEIGHT)
    if agrees.sum(axis=1).max(initial=0) < _LEAST_LEGIBLE * tiling.rows * tiling.cols:
        return None
    members = agrees[(agrees @ spots[:, 3]).argmax()]
    x, y = (within[members].mean(axis=0) + tiling.box[:2]).tolist()
    height = float(np.median(spots[members, 2]))
    return lattice.Grid((x, y), (tiling.across.pitch, tiling.down.pitch), tiling.rows, tiling.cols, height)


def homes(frame: Frame, tiling: Tiling) -> Array | None:
    """(n, n): the evidence in nats for piece i in cell j. None if the pieces are not numbered."""
    grid = _number_places(frame, tiling)
    if grid is None:
        return None
    count = tiling.rows * tiling.cols
    scores = numbers.score_cells(frame, grid)[:, 1 : count + 1]
    legible = set(scores.argmax(axis=1)[scores.max(axis=1) > once_each.SURE].tolist())
    if len(legible) < _LEAST_LEGIBLE * count:
        return None
    # A piece that shows no number fits every home alike. The blank, which has no number, gains nothing anywhere.
    unread = 1 - np.exp(scores).sum(axis=1, keepdims=True).clip(0, 1)
    odds = np.log(np.exp(scores) + unread / count + np.exp(_SURE_ENOUGH))
    return odds + np.log(count)
