"""A check, quick enough to go before every gesture, at whether the board is still there.

It cannot compare pixels on the board, where pieces are in flight. But moves only rearrange a board: its colours and
its amount of detail stay, and so does the page around it. An alarm may be false, and leads only to a full study.
"""

import cv2
import numpy as np

from autoplay.core.geometry import Array, Box, Frame
from autoplay.vision.compare import changed_share, detail

_SIDE = 128  # pixels of the sample across a board
_MARGIN = 0.25  # of the board: wide enough for a number that has scrolled out of a 3x3 with no edges
_MARGIN_CHANGE = 0.005  # share of the margin; a move counter changes less
_SPREAD = 3  # a colour may take this many times the greatest share that it has had
_NEW_COLOUR = 0.02  # share of the board
_COLOUR_SHIFT = 0.3
_DETAIL_LEFT = 0.75


def _sample(frame: Frame, box: Box, side: int) -> Frame:
    return cv2.resize(box.cut(frame), (side, side), interpolation=cv2.INTER_NEAREST)


def _colour_shares(board: Frame) -> Array:
    counts = cv2.calcHist([board], [0, 1, 2], None, [8, 8, 8], [0, 256] * 3).ravel()
    return counts / counts.sum()


def _margin(frame: Frame, box: Box) -> Frame:
    """The page around the board, with the board blacked out."""
    outer = box.grown(_MARGIN * max(box.width, box.height)).overlap(Box.of(frame))
    side = 2 * _SIDE
    margin = _sample(frame, outer, side)
    across, down = side / outer.width, side / outer.height
    Box((box.x - outer.x) * across, (box.y - outer.y) * down, box.width * across, box.height * down).cut(margin)[:] = 0
    return margin


class QuickCheck:
    def __init__(self, frame: Frame, box: Box) -> None:
        self._box = box
        self._greatest_shares = np.zeros(8**3)
        self.accept(frame)

    def accept(self, frame: Frame) -> None:
        """Take this for a frame in which the board is in place."""
        board = _sample(frame, self._box, _SIDE)
        self._shape = frame.shape
        self._shares = _colour_shares(board)
        self._greatest_shares = np.maximum(self._greatest_shares, self._shares)
        self._detail = detail(board)
        self._margin = _margin(frame, self._box)

    def is_calm(self, frame: Frame) -> bool:
        if frame.shape != self._shape:
            return False
        margin = _margin(frame, self._box)
        if changed_share(self._margin, margin) > _MARGIN_CHANGE:
            return False
        self._margin = margin  # so that a background may drift
        board = _sample(frame, self._box, _SIDE)
        shares = _colour_shares(board)
        has_new_colour = np.maximum(0, shares - _SPREAD * self._greatest_shares).sum() > _NEW_COLOUR
        has_shifted = np.abs(shares - self._shares).sum() / 2 > _COLOUR_SHIFT
        has_lost_detail = detail(board) < _DETAIL_LEFT * self._detail
        return not (has_new_colour or has_shifted or has_lost_detail)
