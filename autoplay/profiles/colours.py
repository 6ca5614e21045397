"""Telling games of one title apart by their colours, which last from deal to deal and from zoom to zoom."""

import re

import cv2
import numpy as np

from autoplay.core.geometry import Array, Box, Frame

_SIDE = 160  # pixels of the sample
_AROUND = 0.3  # of the board: enough to take in the page
_LEAST_SHARE = 0.015  # a figure's lines take little room
_MOST_COLOURS = 6
_NEAR = 20  # levels of 255
SAME_GAME = 0.7  # likeness; tiles that change colour once placed come and go


def palette(frame: Frame, board: Box) -> str:
    """The commonest colours on and around the board, as '#rrggbb #rrggbb ...'."""
    place = board.grown(_AROUND * min(board.width, board.height))
    pixels = cv2.resize(place.cut(frame), (_SIDE, _SIDE), interpolation=cv2.INTER_NEAREST).reshape(-1, 3)
    left = pixels.astype(int)
    found: list[str] = []
    while len(left) and len(found) < _MOST_COLOURS:
        bins = (left // 16) @ (256, 16, 1)
        colour = np.median(left[bins == np.bincount(bins).argmax()], axis=0).astype(int)
        alike = np.abs(left - colour).max(axis=1) <= _NEAR
        if alike.sum() < _LEAST_SHARE * len(pixels):
            break
        found.append("#" + bytes(colour[::-1].tolist()).hex())
        left = left[~alike]
    return " ".join(found)


def _parsed(colours: str) -> Array:
    return np.array([list(bytes.fromhex(colour[1:])) for colour in re.findall(r"#\w{6}", colours)], int).reshape(-1, 3)


def likeness(one: str, other: str) -> float:
    """The share of the colours of both that the other has too."""
    near = np.abs(_parsed(one)[:, None] - _parsed(other)).max(axis=2, initial=0) <= _NEAR
    return float(near.any(axis=0).sum() + near.any(axis=1).sum()) / max(1, sum(near.shape))
