"""A tutorial's finger: one small, solid thing that moves over a page which keeps still.

The median of some frames is the page without it. What differs from that is the finger, and is known by its colours
and its thickness from then on.
"""

import functools
import itertools
from collections import deque
from collections.abc import Callable, Sequence
from dataclasses import dataclass

import cv2
import numpy as np

from autoplay.core.geometry import Array, Box, Frame
from autoplay.vision import compare

_INTERVAL = 0.2  # seconds between the frames that are kept
_LEAST_FRAMES, _MOST_FRAMES = 7, 15  # it may rest for a second at each end of its way
_SMALL = 0.06  # share of the frame that may change from one to the next
_LEAST_THICKNESS = 11  # pixels; the strokes of a clock's digits, and lines that pulse, are thinner
_CORE = 0.6  # of its thickness
_REACH = 1.3  # times its thickness, from that core to its tip
_GROWTH = 2  # times its largest area so far; anything larger is a cover
_TRAVELS = 0.1  # of the board's size
_RIM = 4  # pixels around it, where its edge is blended with the page
_SHADE = 16  # levels of 255 that count as one colour


def _shades(pixels: Array) -> tuple[Array, ...]:
    return tuple(np.moveaxis(pixels // _SHADE, -1, 0))


def _grown(mask: Array, by: float) -> Array:
    return cv2.dilate(mask, np.ones((2 * round(by) + 1,) * 2, np.uint8))


def _filled(mask: Array, largest: float) -> Array:
    """A white glove on a white page is only its outline."""
    outlines, _ = cv2.findContours(mask, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)
    small = [outline for outline in outlines if cv2.contourArea(outline) <= largest]
    return cv2.drawContours(mask.copy(), small, -1, (1,), cv2.FILLED)


def _thicknesses(mask: Array) -> Array:
    """For each pixel, the diameter of the largest disc around it that lies in the mask."""
    return 2 * cv2.distanceTransform(np.pad(mask, 1), cv2.DIST_L2, 3)[1:-1, 1:-1]


def _thickest(mask: Array, thickness: float) -> tuple[Array, bool] | None:
    """The part of the mask around its thickest place, and whether it is alone. None if no place is thick enough."""
    thicknesses = _thicknesses(mask)
    is_core = thicknesses > _CORE * thickness
    if not is_core.any():
        return None
    _, cores = cv2.connectedComponents(is_core.astype(np.uint8))
    core = cores == cores.flat[thicknesses.argmax()]
    part = _grown(core.astype(np.uint8), _REACH * thickness) & mask
    return part, not (is_core & (part == 0)).any()


@dataclass(frozen=True)
class Finger:
    page: Frame  # without it
    colours: Array  # of bool, by shade of blue, green and red
    thickness: float
    area: int

    def erased(self, frame: Frame, earlier: Frame, board: Box) -> Frame:
        """The frame, with what lay under the finger in an earlier one that has none."""
        near = board.grown(2 * self.thickness)
        if frame.shape != earlier.shape or not compare.changed_share(earlier, frame, near):
            return frame
        now, before = near.cut(frame), near.cut(earlier)
        mask = compare.changed_pixels(before, now)
        changed = np.nonzero(mask)
        mask[changed] = self.colours[_shades(now[changed])]
        found = _thickest(_filled(mask, _GROWTH * self.area), self.thickness)
        if found is None or np.count_nonzero(found[0]) > _GROWTH * self.area:
            return frame
        clean = frame.copy()
        np.copyto(near.cut(clean), before, where=_grown(found[0], _RIM)[..., None] > 0)
        return clean


def _comes_and_goes(frames: Sequence[Frame]) -> bool:
    """Whether something is uncovered again. A figure that is drawn in piece by piece only gains."""
    first, *between, last = frames
    is_as_it_was = 1 - compare.changed_pixels(first, last)
    passing = (np.count_nonzero(compare.changed_pixels(first, frame) & is_as_it_was) for frame in between)
    return any(pixels > _LEAST_THICKNESS**2 for pixels in passing)


def _find(frames: list[Frame]) -> Finger | None:
    changes = [compare.changed_box(*pair) for pair in itertools.pairwise(frames)]
    place = functools.reduce(Box.joined, (box for box in changes if box.area))
    parts = np.array([place.cut(frame) for frame in frames])
    if not _comes_and_goes(list(parts)):
        return None
    median = np.partition(parts, len(parts) // 2, axis=0)[len(parts) // 2]
    masks = [_filled(compare.changed_pixels(median, part), _SMALL / 2 * Box.of(frames[0]).area) for part in parts]
    thicknesses = [thickest for mask in masks if (thickest := _thicknesses(mask).max()) >= _LEAST_THICKNESS]
    if not thicknesses:
        return None
    thickness = float(np.median(thicknesses))
    colours, area = np.zeros((256 // _SHADE,) * 3, bool), 0
    for part, mask in zip(parts, masks, strict=True):
        if found := _thickest(mask, thickness):
            finger, is_alone = found
            if not is_alone:  # the other may be its own place in the median, where it has rested too long
                return None
            colours[_shades(part[finger > 0])] = True
            area = max(area, int(np.count_nonzero(finger)))
    page = frames[-1].copy()
    place.cut(page)[:] = median
    return Finger(page, colours, thickness, area)


class FingerWatch:
    """Give it each frame in turn. It only keeps some, until it is asked."""

    def __init__(self, now: Callable[[], float]) -> None:
        self._now = now
        self._frames: deque[Frame] = deque(maxlen=_MOST_FRAMES)
        self._kept_at = -np.inf

    def see(self, frame: Frame) -> None:
        if self._now() - self._kept_at >= _INTERVAL:
            self._kept_at = self._now()
            self._frames.append(frame)

    def _calm_frames(self) -> list[Frame]:
        """Those since the last large change."""
        frames = list(self._frames)
        starts = range(len(frames) - 1, 0, -1)
        return frames[next((at for at in starts if compare.changed_share(frames[at - 1], frames[at]) > _SMALL), 0) :]

    def may_be_over(self, board: Box) -> bool:
        """Whether something goes from place to place there. What pulses or turns stays in one."""
        parts = [board.cut(frame) for frame in self._calm_frames()]
        changes = [compare.changed_box(*pair) for pair in itertools.pairwise(parts)]
        centres = [box.centre for box in changes if box.area]
        is_small = all(box.area < board.area / 4 for box in changes)
        travels = len(centres) > 1 and bool(np.ptp(centres, axis=0).max() > _TRAVELS * max(board[2:]))
        return is_small and travels and _comes_and_goes(parts)

    def finger(self) -> Finger | None:
        frames = self._calm_frames()
        moves = sum(compare.changed_share(*pair) > 0 for pair in itertools.pairwise(frames))
        return _find(frames) if len(frames) >= _LEAST_FRAMES and moves > 1 else None
