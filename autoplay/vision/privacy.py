"""Painting out of a frame what is not the game's. The frame keeps its size, so places in it still hold."""

import cv2
import numpy as np

from autoplay.core.geometry import Box, Frame

GREY = 128
_AROUND = 0.25  # of the board: room for its counters, and for a dialog over it
_BARS = 260  # pixels: tabs, an address bar, bookmarks and a notice; or a third of a larger window, on a dense screen
_EDGE = 4  # levels of 255
_WHOLE_WIDTH = 0.9


def around(frame: Frame, board: Box) -> Frame:
    """Only the board and its margin."""
    kept = board.grown(_AROUND * max(board.width, board.height))
    picture = np.full_like(frame, GREY)
    kept.cut(picture)[:] = kept.cut(frame)
    return picture


def without_bars(frame: Frame, board: Box | None) -> Frame:
    """Less all above the last edge that crosses the top of the window: a browser's bars end in one."""
    window = Box(*cv2.boundingRect(255 - cv2.inRange(frame, np.full(3, GREY), np.full(3, GREY))))
    height = max(_BARS, window.height / 3)
    if board:
        height = min(height, board.y - window.y - 2)
    top = window._replace(height=min(height, window.height)).cut(frame)
    if len(top) < 2:
        return frame
    is_an_edge = (cv2.absdiff(top[1:], top[:-1]).max(axis=2) > _EDGE).mean(axis=1) > _WHOLE_WIDTH
    picture = frame.copy()
    if is_an_edge.any():
        picture[: round(window.y) + np.flatnonzero(is_an_edge)[-1] + 1] = GREY
    return picture
