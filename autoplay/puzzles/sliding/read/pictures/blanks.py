"""Which cell is the blank, and where it belongs. It is mostly the plainest cell, but a piece may be as plain."""

import numpy as np

from autoplay.core.geometry import Array, Frame
from autoplay.vision import ruling
from autoplay.vision.grids import Tiling

_PLAINEST = 3  # cells that are tried as the blank
_PLAIN = 0.7  # levels of 255: what compression leaves of a flat colour
_WEIGHT = 3.0  # nats for each factor of e by which a cell is rougher
_CORNER = 0.14  # of a face: what round corners may take
_BARE = 4.0  # levels by which the tray may stray from its colour
_BARE_IN_A_SLIDE = 0.7  # of a face: a whole one, less gaps and shadows
_SAME_TRAY = 30.0  # levels by which it may differ from one cell to the next, if it has a grain or the page shows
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


def _bare_width(face: Array, colour: Array) -> int:
    """How many of its columns, from the left, show only this colour."""
    corner = round(_CORNER * len(face))
    is_bare = np.abs(face[corner:-corner] - colour).mean(axis=0).max(axis=1) < _BARE
    return int(np.cumprod(is_bare).sum())


def _has_a_piece_between(left: Array, right: Array) -> bool:
    side = len(left)
    colour = np.median(left[:, 1], axis=0)
    widths = _bare_width(left[:, 1:], colour), _bare_width(right[:, -2::-1], colour)
    return min(widths) > 0 and max(widths) < side - 2 and sum(widths) > _BARE_IN_A_SLIDE * side


def _on_a_bare_tray(faces: Array, blank: int, cols: int) -> tuple[int, ...]:
    across = [(cell, cell + 1) for cell in (blank - 1, blank) if (cell + 1) % cols]
    down = [(cell, cell + cols) for cell in (blank - cols, blank) if 0 <= cell < len(faces) - cols]
    for pairs, turned in ((across, faces), (down, faces.swapaxes(1, 2))):
        for first, second in pairs:
            if _has_a_piece_between(turned[first], turned[second]):
                return first, second
    return ()


def _by_its_outline(frame: Frame, tiling: Tiling, faces: Array) -> tuple[int, ...]:
    for first, second in ruling.straddled(frame, tiling):
        turned = faces if second == first + 1 else faces.swapaxes(1, 2)
        before, after = np.median(turned[first, :, 0], axis=0), np.median(turned[second, :, -1], axis=0)
        if np.abs(before - after).max() < _SAME_TRAY:
            return first, second
    return ()


def mid_slide(frame: Frame, tiling: Tiling, faces: Array, blank: int) -> tuple[int, ...]:
    """The two cells that a piece lies across, if any. The tray then shows at the far side of each.

    An outline is looked for all over the board, since with no cell empty, some plain piece passes for the blank.
    """
    return _by_its_outline(frame, tiling, faces) or _on_a_bare_tray(faces, blank, tiling.cols)


def homes(rows: int, cols: int) -> Array:
    """(cells,): the evidence for each cell's being the blank's home, before any piece is looked at."""
    evidence = np.zeros(rows * cols)
    evidence[[0, cols - 1, -cols]] = _AT_A_CORNER
    evidence[-1] = _AT_LAST_CELL
    return evidence
