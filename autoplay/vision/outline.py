"""The window around a board, told from a picture of the whole monitor, and what later comes to lie across its edge.

Where windows cannot be asked for, too little is better than too much, since the rest may be another program's. So the
outline is the nearest one that is more than the board's own tray, unless it is plainly a card inside a window.
"""

from typing import NamedTuple

import cv2
import numpy as np

from autoplay.core.geometry import Array, Box, Frame

_STEP = 4  # levels of 255 between two pixels; a gradient has less
_STRAIGHT = 24  # pixels, at least: longer than the stroke of a letter
_GAP = 5  # in an edge, where a line of the same colour meets it
_CORNER = 26  # the radius of a window's, at most, on a dense screen
_TRAY = 0.15  # of the board: a tray's rim is no wider
_EVEN = 10  # pixels by which the rims of one tray differ
_MOSTLY = 0.5  # of a side: a window that hides more of it brings an edge of its own
_WHOLLY = 0.9
_SHADOW = 12  # pixels around a window
_SHOWS_SHADOW = 28  # levels of 255: on a darker ground it cannot be seen
_BORDER = 2  # pixels, for a line around a card

_LEFT, _TOP, _RIGHT, _BOTTOM = range(4)


class _Side(NamedTuple):
    distance: int  # from the board
    above: int  # how far it runs on past the board
    below: int


def _steps(one: Array, other: Array) -> Array:
    steps = cv2.absdiff(one, other).reshape(one.shape)
    return (steps[..., 0] > _STEP) | (steps[..., 1] > _STEP) | (steps[..., 2] > _STEP)


def _straight(edges: Array) -> Array:
    """Only those that run on for long down the first axis."""
    mask = cv2.morphologyEx(edges.astype(np.uint8), cv2.MORPH_CLOSE, np.ones((_GAP, 1), np.uint8))
    is_straight = cv2.morphologyEx(mask, cv2.MORPH_OPEN, np.ones((_STRAIGHT + 1, 1), np.uint8))
    return is_straight.astype(bool).reshape(edges.shape)


def _run(edge: Array) -> int:
    """How far it goes from its start."""
    return len(edge) if edge.all() else int(edge.argmin())


def _side(upright: Array, top: int, bottom: int) -> _Side | None:
    """`upright` holds the edges from the board's side outward. None if there is no side before the monitor's."""
    shares = upright[top:bottom].mean(axis=0)
    cover = None  # the first short edge on the way
    for distance in np.flatnonzero(shares).tolist():
        side = _Side(distance, _run(upright[:top, distance][::-1]), _run(upright[bottom:, distance]))
        if max(side) <= _EVEN:  # it is the board's own
            continue
        if shares[distance] >= _WHOLLY:
            return side
        cover = cover or _Side(distance, 0, 0)
        if shares[distance] >= _MOSTLY:
            return cover
    return None


def _rows_with_edge(part: Frame) -> Array:
    corner = min(_CORNER, part.shape[1] // 4)
    middle = part[:, corner : part.shape[1] - corner]
    return _steps(middle[1:], middle[:-1]).mean(axis=1) >= _WHOLLY


def _end(is_across: Array, reach: int | None) -> tuple[int, bool]:
    """The distance from the board to the top or bottom, and whether the sides meet an edge there.

    `reach` is where they end, if there are any.
    """
    edges = np.flatnonzero(is_across).tolist()
    if reach is None:
        return next((edge for edge in edges if edge > _EVEN), len(is_across)), True
    if reach >= len(is_across):  # they run off the monitor
        return len(is_across), True
    past_corner = [edge for edge in edges if reach - _BORDER <= edge <= reach + _CORNER]
    short_of_it = [edge for edge in edges if edge < reach]  # another window may hide the end
    return next(iter(past_corner + short_of_it[::-1]), min(_EVEN, len(is_across))), bool(past_corner)


def _nearest(picture: Frame, upright: Array, board: Box) -> tuple[Box, int]:
    """And how many of its ends are closed. Edge i lies between pixels i - 1 and i, counted outward from the board."""
    left, top, width, height = board.overlap(Box.of(picture)).rounded()
    right, bottom = left + width, top + height
    west = _side(upright[:, :left][:, ::-1], top, bottom)
    east = _side(upright[:, right - 1 :], top, bottom)
    sides = [side for side in (west, east) if side]
    left = left - west.distance if west else 0
    right = right + east.distance if east else picture.shape[1]
    is_across = _rows_with_edge(picture[:, left:right])
    up, has_a_top = _end(is_across[:top][::-1], min((side.above for side in sides), default=None))
    down, has_a_bottom = _end(is_across[bottom - 1 :], min((side.below for side in sides), default=None))
    return Box(left, top - up, right - left, height + up + down), has_a_top + has_a_bottom


def _is_clear_of_the_sides(picture: Frame, box: Box) -> bool:
    return _SHADOW < box.x < picture.shape[1] - box.width - _SHADOW


def _tray(box: Box, board: Box) -> Box | None:
    """Its rim is narrow and even, which a title bar would spoil. One of its sides may have passed for the board's."""
    left, top = board.x - box.x, board.y - box.y
    rims = min(left, box.width - board.width - left), top, box.height - board.height - top
    is_a_tray = max(rims) <= _TRAY * max(board[2:]) and max(rims) - min(rims) <= _EVEN
    return box.overlap(board.grown(min(rims) + _EVEN)) if is_a_tray else None


def _is_a_card(picture: Frame, box: Box, board: Box) -> bool:
    """It has no title bar, and casts no shadow on a ground where one would show."""
    if not _is_clear_of_the_sides(picture, box):
        return False
    left, top, width, _ = box.rounded()
    head = picture[top + _EVEN : max(0, round(board.y) - _EVEN), left : left + width]
    if len(head) > 1 and _rows_with_edge(head).any():
        return False
    band = board._replace(x=0, width=picture.shape[1]).cut(picture)
    beside = band[:, left - _SHADOW : left - _BORDER], band[:, left + width + _BORDER : left + width + _SHADOW]
    grounds = [np.median(strip.max(axis=2), axis=0) for strip in beside]
    return all(ground.min() >= _SHOWS_SHADOW and np.ptp(ground) <= 1 for ground in grounds)


def around(picture: Frame, board: Box) -> Box:
    upright = _straight(_steps(picture[:, 1:], picture[:, :-1]))
    box, closed_ends = _nearest(picture, upright, board)
    if not closed_ends:  # the sides may be those of two windows
        return box.overlap(Box(*board.grown(_EVEN).rounded()))
    while closed_ends == 2 and ((tray := _tray(box, board)) or _is_a_card(picture, box, board)):
        outer, closed_ends = _nearest(picture, upright, (tray or box).grown(_BORDER))
        may_be_the_desktop = not (tray or _is_clear_of_the_sides(picture, outer))
        if may_be_the_desktop or closed_ends < 2 or outer.area <= box.area:
            break
        box = outer
    return box


class Outline:
    """The edges of a box, as a picture showed them."""

    def __init__(self, picture: Frame, box: Box) -> None:
        self.box = box
        self._edges = self._edges_in(picture)

    def _edges_in(self, picture: Frame) -> list[Array]:
        """Along each side. There is none at the monitor's own."""
        x, y, width, height = self.box.rounded()
        rows, columns = picture[y : y + height].swapaxes(0, 1), picture[:, x : x + width]
        sides = (rows, x), (columns, y), (rows, x + width), (columns, y + height)
        return [
            _steps(lines[at - 1], lines[at]) if 0 < at < len(lines) else np.zeros(lines.shape[1], bool)
            for lines, at in sides
        ]

    def _stretch(self, side: int, is_hidden: Array) -> Box:
        """The hidden part of a side, as a box of no depth."""
        x, y, width, height = self.box
        first, last = np.flatnonzero(is_hidden)[[0, -1]].tolist()
        if side in (_LEFT, _RIGHT):
            return Box(x + (width if side == _RIGHT else 0), y + first, 0, last - first)
        return Box(x + first, y + (height if side == _BOTTOM else 0), last - first, 0)

    def cover(self, picture: Frame) -> Box | None:
        """What may now be another window's. One that lies wholly inside cannot be told from the game's own dialog."""
        hidden = [
            _straight((before & ~now)[:, None])[:, 0]
            for before, now in zip(self._edges, self._edges_in(picture), strict=True)
        ]
        stretches = []
        for side, is_hidden in enumerate(hidden):
            neighbours = (side - 1) % 4, (side + 1) % 4
            is_alone = not any(hidden[other].any() for other in neighbours)
            has_grown = is_hidden.mean() >= _WHOLLY * self._edges[side].mean() and is_alone  # as a card does
            if not is_hidden.any() or (has_grown and any(self._edges[other].any() for other in neighbours)):
                continue
            stretches.append(self._stretch(side, is_hidden))
            if is_alone:  # nothing shows how far in it reaches
                stretches.append(self._stretch((side + 2) % 4, is_hidden))
        if not stretches:
            return None
        corners = [corner for box in stretches for corner in (box[:2], (box.x + box.width, box.y + box.height))]
        return Box.around(corners).grown(_SHADOW).overlap(self.box)
