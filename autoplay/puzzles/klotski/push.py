"""Pushing the target out of the box, for a game that waits for that.

It goes straight out as far as it will, and then along to each side, since some games mark its place off the line.
The target is followed by its picture, and is never pressed unless that is in view.
"""

import cv2

from autoplay.core.geometry import Box, Frame
from autoplay.core.gestures import Gesture
from autoplay.puzzles.board import Control, FollowThrough
from autoplay.puzzles.klotski import controls
from autoplay.puzzles.klotski.rules import Block, Way
from autoplay.vision import compare
from autoplay.vision.cell_grid import Grid

_WAYS_OUT: dict[Way, list[Way]] = {
    "down": ["down", "right", "left"],
    "up": ["up", "right", "left"],
    "right": ["right", "down", "up"],
    "left": ["left", "down", "up"],
}
_MOST_STEPS = 16
_MOST_TRIES = 2  # since a game may lose a gesture
_PACE = 0.1
_SLACK = 0.1  # of a cell, by which the block may be off the grid
_SAME = 0.2  # the share of its pixels that may change; a step changes about half


class _Push:
    def __init__(self, frame: Frame, grid: Grid, target: Block, ways: list[Way], control: Control) -> None:
        self._grid = grid
        self._target = target
        self._picture = grid.place(target).cut(frame)
        self._ways = ways  # the first is being tried
        self._control = control
        self._tries = 0  # at the next step
        self._steps = 0

    def _change(self, frame: Frame, block: Block) -> float:
        """How much of the target's picture is missing from this place."""
        around = self._grid.place(block).grown(_SLACK * min(self._grid.pitch)).cut(frame)
        height, width = self._picture.shape[:2]
        if around.shape[0] < height or around.shape[1] < width:
            return 1.0
        x, y = cv2.minMaxLoc(cv2.matchTemplate(around, self._picture, cv2.TM_SQDIFF))[2]
        return compare.changed_share(self._picture, Box(x, y, width, height).cut(around))

    @property
    def was_taken(self) -> bool:
        return self._steps > 0

    def _note_the_last_try(self, frame: Frame) -> None:
        ahead = self._target.shifted(self._ways[0])
        if self._change(frame, ahead) < min(_SAME, self._change(frame, self._target)):
            self._target = ahead
            self._steps += 1
            self._tries = 0

    def _is_open(self, frame: Frame, way: Way) -> bool:
        place = self._grid.place(self._target.shifted(way))
        return self._tries < _MOST_TRIES and place.overlap(Box.of(frame)).area > 0.99 * place.area

    def gestures(self, frame: Frame) -> list[Gesture]:
        if self._tries:
            self._note_the_last_try(frame)
        while self._ways and not self._is_open(frame, self._ways[0]):
            # If the exit is shut, a push to the side would only undo the goal.
            self._ways = self._ways[1:] if self.was_taken else []
            self._tries = 0
        is_in_view = self._change(frame, self._target) < _SAME
        if not self._ways or not is_in_view or self._steps == _MOST_STEPS:
            return []
        self._tries += 1
        # Under a key control it is still selected, since it made the last step.
        return [controls.shift(self._grid, self._target, self._ways[0], 1, self._control, _PACE)]


def out(frame: Frame, grid: Grid, target: Block, control: Control) -> FollowThrough | None:
    """The frame shows the target at its exit. Clicks cannot push: what lies outside the box may be a button."""
    way = next((way for way in _WAYS_OUT if not target.shifted(way).is_inside(grid.shape)), None)
    can_push = control in controls.DRAGS or control in (controls.SELECT_KEYS, controls.SELECT_WASD)
    return _Push(frame, grid, target, _WAYS_OUT[way], control) if way and can_push else None
