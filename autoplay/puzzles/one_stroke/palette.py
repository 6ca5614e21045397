"""Learning this game's line colours from the picture, to check the network where it is unsure."""

import cv2
import numpy as np

from autoplay.geometry import Array
from autoplay.puzzles.one_stroke.ink import Marks

_BITS = 6  # of each channel: fine enough for the faintest line


def _counts(bins: Array) -> Array:
    """A colour histogram, each bin pooled with its neighbours."""
    side = 1 << _BITS
    counts = np.bincount(bins, minlength=side**3).astype(np.float32)
    planes = cv2.boxFilter(counts.reshape(side * side, side), -1, (3, 3), normalize=False)
    return cv2.boxFilter(planes.reshape(side, side * side), -1, (1, 3), normalize=False).ravel()


def line_colour(marks: Marks, within: Array, thick: bool) -> Array | None:
    """How likely each pixel's colour is to be a line's. None where colour does not tell, as with dashes."""
    blue, green, red = (plane.astype(np.int32) >> 8 - _BITS for plane in cv2.split(marks.picture))
    bins = (blue << _BITS | green) << _BITS | red
    middle = within & (marks.ridge > 0.6) & (marks.ink > 0.7)
    page = within & (cv2.dilate(marks.ink, np.ones((3, 3), np.uint8)) < 0.5)
    if min(middle.sum(), page.sum()) < 20:
        return None
    on, off = _counts(bins[middle])[bins] / middle.sum(), _counts(bins[page])[bins] / page.sum()
    # A colour seldom seen counts for a thick line, whose rims and overlaps make many; a thin one needs its own.
    likely = ((on + 1e-3 * (thick & within)) / (on + 2 * off + 1e-3)).astype(np.float32)
    return likely if np.percentile(cv2.dilate(likely, np.ones((2, 2), np.uint8))[middle], 12) > 0.6 else None
