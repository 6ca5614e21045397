"""Painting out of a frame what is not the game's. The frame keeps its size, so places in it still hold."""

import cv2
import numpy as np

from autoplay.core.geometry import Array, Box, Frame

GREY = 128
_AROUND = 0.25  # of the board: room for its counters, and for a dialog over it
_BARS = 260  # pixels: tabs, an address bar, bookmarks and a notice; or a third of a larger window, on a dense screen
_EDGE = 4  # levels of 255
_WHOLE_WIDTH = 0.9
_PLAIN_HEIGHT = 1150  # pixels; in a taller window the screen may be a dense one, and the sizes below grow with it
_TOOLBAR = 66, 135  # pixels from the top, where the address bar ends
_BAR = 64  # the height of a bar under that, at most
_ALERT = 250  # its width, at least


def only(frame: Frame, kept: Box) -> Frame:
    picture = np.full_like(frame, GREY)
    kept.cut(picture)[:] = kept.cut(frame)
    return picture


def around(frame: Frame, board: Box) -> Frame:
    """Only the board and its margin."""
    return only(frame, board.grown(_AROUND * max(board.width, board.height)))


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


def _bars_end(frame: Frame, crosses: Array) -> int:
    """`crosses` says where each row differs from the next. A game's own header is told from the bars by its colour."""
    scale = max(1.0, frame.shape[0] / _PLAIN_HEIGHT)
    ends = round(0.05 * frame.shape[1])
    is_an_edge = (
        (crosses.mean(axis=1) > 0.55) & (crosses[:, :ends].mean(axis=1) > 0.5) & (crosses[:, -ends:].mean(axis=1) > 0.5)
    )
    edges = (np.flatnonzero(is_an_edge) + 1).tolist()
    toolbar = next((edge for edge in edges if _TOOLBAR[0] * scale <= edge <= _TOOLBAR[1] * scale), None)
    if toolbar is None:
        return max((edge for edge in edges if edge < _TOOLBAR[0] * scale), default=0)
    colour = np.median(frame[toolbar - 3], axis=0)
    end = toolbar
    for edge in edges:
        is_a_line = 0 < edge - end <= 4 * scale
        is_another_bar = 0 < edge - end < _BAR * scale and abs(np.median(frame[edge - 3], axis=0) - colour).max() < 25
        end = edge if is_a_line or is_another_bar else end
    return end


def page(frame: Frame) -> Frame:
    """With a browser's bars in the page's own colour, but for an alert that hangs over them."""
    top = frame[: max(_BARS, frame.shape[0] // 4)]
    if min(top.shape[:2]) < _TOOLBAR[1]:
        return frame
    crosses = cv2.absdiff(top[1:], top[:-1]).max(axis=2) > _EDGE
    end = _bars_end(frame, crosses)
    if not end:
        return frame
    picture = frame.copy()
    picture[:end] = frame[end + 6]  # clear of their shadow
    hidden = np.flatnonzero(~crosses[max(0, end - 6) : end].any(axis=0)[20:-20]) + 20
    if len(hidden) > _ALERT:
        alert = np.s_[max(0, end - _BAR) : end, hidden[0] : hidden[-1]]
        picture[alert] = frame[alert]
    return picture
