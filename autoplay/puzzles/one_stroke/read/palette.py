"""Learning this game's line colours from the picture, to check the network where it is unsure."""

from collections.abc import Sequence

import cv2
import numpy as np

from autoplay.geometry import Array
from autoplay.puzzles.one_stroke.read.ink import Marks

_BITS = 6  # of each channel: fine enough for the faintest line
_GAPS = (5, 9, 13)  # pixels between dashes


def _shares(bins: Array) -> Array:
    """A colour histogram, each bin pooled with its neighbours."""
    side = 1 << _BITS
    counts = np.bincount(bins, minlength=side**3).astype(np.float32) / np.float32(len(bins))
    planes = cv2.boxFilter(counts.reshape(side * side, side), -1, (3, 3), normalize=False)
    return cv2.boxFilter(planes.reshape(side, side * side), -1, (1, 3), normalize=False).ravel()


def _bridged(dashes: Array, gap: int) -> Array:
    """The mask, with each gap filled that lies in a straight line between two of its parts."""
    filled = dashes
    for angle in np.linspace(0, np.pi, 12, endpoint=False):
        ruler = np.zeros((gap, gap), np.uint8)
        x, y = np.round(gap // 2 * (1 + np.outer([np.cos(angle), np.sin(angle)], np.linspace(-1, 1, gap)))).astype(int)
        ruler[y, x] = ruler[gap - 1 - y, gap - 1 - x] = 1
        filled = np.maximum(filled, cv2.morphologyEx(dashes, cv2.MORPH_CLOSE, ruler))
    return filled


def line_colour(marks: Marks, within: Array, thick: bool) -> Array | None:
    """How likely each pixel's colour is to be a line's. None where colour does not tell."""
    planes: Sequence[Array] = cv2.split(marks.picture >> 8 - _BITS)
    blue, green, red = planes
    bins = (blue.astype(np.int32) << _BITS | green) << _BITS | red
    middle = within & (marks.ridge > 0.6) & (marks.ink > 0.7)
    page = within & (cv2.dilate(marks.ink, np.ones((3, 3), np.uint8)) < 0.5)
    if min(np.count_nonzero(middle), np.count_nonzero(page)) < 20:
        return None
    on, off = _shares(bins[middle]), _shares(bins[page])
    either = on + 2 * off + np.float32(1e-3)
    likely = (on / either).take(bins)
    # A colour seldom seen counts for a thick line, whose rims and overlaps make many; a thin one needs its own.
    if thick:
        likely += (np.float32(1e-3) / either).take(bins) * within

    def covers(colour: Array) -> bool:
        return bool(np.percentile(cv2.dilate(colour, np.ones((2, 2), np.uint8))[middle], 12) > 0.6)

    if covers(likely):
        return likely
    # Only the surest colours: the rims of dashes are as pale as the squares of ruled paper.
    dashes = cv2.dilate((likely > 0.92).astype(np.uint8), np.ones((2, 2), np.uint8))
    for gap in _GAPS:
        if covers(_bridged(dashes, gap)):
            joined = _bridged(dashes, gap + 2)  # a gap's length varies with its slant
            return joined.astype(np.float32) if joined[page].mean() < 0.05 else None
    return None
