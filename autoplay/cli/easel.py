"""The window in which a person points at things during `calibrate`."""

import contextlib
from typing import Any

import cv2

from autoplay.core.errors import Stopped
from autoplay.core.geometry import Box, Frame, Point
from autoplay.devices.desktop import device as desktop
from autoplay.vision import annotate, network
from autoplay.vision.viewer import Viewer

TITLE = "autoplay calibrate"
_NAME = "autoplay"  # until it takes clicks
_BANNER = 34
_ENTER, _ESCAPE = (10, 13), 27


class Easel:
    def __init__(self, frame: Frame) -> None:
        with desktop.opened(for_input=False) as (_, screen):  # with no display, imshow would abort the process
            room = screen.monitors[0]
        self.frame = frame
        self.zoom = min(1, 0.85 * room.width / frame.shape[1], 0.8 * room.height / frame.shape[0])
        self.down: Point | None = None
        self.up: Point | None = None
        self.at: Point = (0, 0)
        self._viewer = Viewer(_NAME, self._picture(frame, "One moment"))
        cv2.setWindowTitle(_NAME, TITLE)
        cv2.setMouseCallback(_NAME, self._on_mouse)

    def _on_mouse(self, event: int, x: int, y: int, *_: Any) -> None:
        self.at = x / self.zoom, (y - _BANNER) / self.zoom
        if event in (cv2.EVENT_LBUTTONDOWN, cv2.EVENT_LBUTTONDBLCLK):
            self.down, self.up = self.at, None
        elif event == cv2.EVENT_LBUTTONUP and self.down:
            self.up = self.at

    def _picture(self, frame: Frame, caption: str) -> Frame:
        shown = cv2.copyMakeBorder(
            network.rescale(frame, self.zoom), _BANNER, 0, 0, 0, cv2.BORDER_CONSTANT, value=(60, 40, 30)
        )
        size = min(17, 2 * shown.shape[1] / len(caption))
        annotate.text(shown, caption, (shown.shape[1] / 2, _BANNER / 2), size, annotate.WHITE)
        return shown

    def show(self, frame: Frame, caption: str) -> int:
        """Returns any key pressed."""
        cv2.imshow(_NAME, self._picture(frame, caption))
        key = cv2.waitKey(30)
        if key == _ESCAPE or self._viewer.is_closed():
            raise Stopped("the window was closed")
        return key

    def _stroke(self, caption: str, boxed: bool) -> tuple[Point, Point] | None:
        self.down = self.up = None
        while not (self.down and self.up):
            boxes: list[Box] = [Box.around([self.down, self.at])] if self.down and boxed else []
            if self.show(annotate.outline(self.frame, boxes, annotate.ROUTE), caption) in _ENTER:
                return None
        return self.down, self.up

    def point(self, caption: str) -> Point | None:
        stroke = self._stroke(caption, boxed=False)
        return stroke[0] if stroke else None

    def box(self, caption: str) -> Box:
        while True:
            if (stroke := self._stroke(caption, boxed=True)) and min((box := Box.around(stroke))[2:]) > 20:
                return box

    def confirm(self, frame: Frame, caption: str) -> bool:
        while (key := chr(max(0, self.show(frame, caption)) & 0xFF).lower()) not in "yn":
            pass
        return key == "y"

    def close(self) -> None:
        with contextlib.suppress(cv2.error):
            cv2.destroyWindow(_NAME)
