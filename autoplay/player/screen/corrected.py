"""A level as a person has read it. It stands for whatever frame looks like the one that they saw."""

import copy

import cv2
import numpy as np

from autoplay.core.errors import Interference
from autoplay.core.geometry import Array, Box, Frame
from autoplay.core.messages import joined, msg
from autoplay.devices import Clock, Device
from autoplay.player.options import Correction
from autoplay.puzzles import registry
from autoplay.puzzles.reading import Reading
from autoplay.vision import compare, privacy
from autoplay.vision.stillness import is_same

_PAUSE = 0.05  # seconds between frames
_RESTLESS = 6  # changes, after which a pixel is taken for an animation's: a move that glides makes fewer
_MOST_EXCUSED = 0.1  # share of the board that may be animated, or have been painted over
_LEAST_PAINTED = np.ones((16, 16), np.uint8)  # pixels: a grey line or letter is the game's own


def _painted_over(picture: Frame) -> Array:
    grey = np.full(3, privacy.GREY)
    return cv2.morphologyEx(cv2.inRange(picture, grey, grey), cv2.MORPH_OPEN, _LEAST_PAINTED) > 0


class Corrected:
    def __init__(self, correction: Correction, goal: str | None = None) -> None:
        """Raises BadInput if the puzzle does not lie in the frame."""
        self._kind = registry.KINDS[correction.puzzle.kind]
        self._puzzle = self._kind.with_goal(correction.puzzle, goal) if goal else correction.puzzle
        self._frame = correction.frame
        self._reading = self._kind.corrected(self._frame, self._puzzle)
        self._box = self._reading.box.overlap(Box.of(self._frame))
        self._excused = self._box.cut(_painted_over(self._frame)).copy()

    def _is_shown(self, frame: Frame) -> bool:
        if frame.shape != self._frame.shape:
            return False
        known, now = self._box.cut(self._frame), self._box.cut(frame)
        excused = self._excused & (compare.changed_pixels(known, now) > 0)
        return bool(excused.mean() <= _MOST_EXCUSED) and is_same(known, np.where(excused[..., None], known, now))

    def read(self, frame: Frame) -> Reading | None:
        """The person's reading, if this frame shows the level as they saw it."""
        return copy.copy(self._reading) if self._is_shown(frame) else None  # a plan holds for one reading only

    def await_level(self, device: Device, clock: Clock, seconds: float) -> tuple[Reading, Frame]:
        """Look until the game shows that level. It sends no input, and raises Interference if the time runs out."""
        deadline = clock.now() + seconds
        changes = np.zeros(self._excused.shape, int)
        frame = device.grab()
        while not self._is_shown(frame):
            if clock.now() > deadline:
                reason = msg("the game no longer looks as in the picture that was corrected, so nothing was pressed")
                advice = msg("take a new picture of it, and correct that")
                raise Interference(joined("; ", [reason, *(device.hindrances() or [advice])]))
            clock.sleep(_PAUSE)
            earlier, frame = frame, device.grab()
            if earlier.shape == frame.shape == self._frame.shape:
                changes += compare.changed_pixels(self._box.cut(earlier), self._box.cut(frame))
                self._excused |= changes >= _RESTLESS
        self._reading = self._kind.corrected(frame, self._puzzle)  # play follows the live pixels
        return self._reading, frame
