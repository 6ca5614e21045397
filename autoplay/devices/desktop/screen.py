"""Capture, and the one place where frame pixels become screen points."""

from dataclasses import dataclass
from typing import Any

import cv2
import numpy as np

from autoplay.core.errors import DesktopError
from autoplay.core.geometry import Box, Frame, Point
from autoplay.core.messages import msg
from autoplay.devices.desktop.system import Unusable

BLANK = msg(
    "the capture is all black: the game may be in exclusive full screen (choose windowed), or the "
    "screen locked or the remote desktop closed"
)
_OVERHANG = 0.1  # share of a window; a maximised one's border hangs over the edge


@dataclass(frozen=True)
class Shot:
    frame: Frame
    box: Box  # on the screen

    def to_screen(self, point: Point) -> Point:
        """The scale is measured on every grab: Retina gives points or pixels, depending on the options."""
        height, width = self.frame.shape[:2]
        return self.box.x + point[0] * self.box.width / width, self.box.y + point[1] * self.box.height / height

    def to_frame(self, point: Point) -> Point:
        height, width = self.frame.shape[:2]
        return (point[0] - self.box.x) * width / self.box.width, (point[1] - self.box.y) * height / self.box.height


class Screen:
    def __init__(self, grabber: Any = None) -> None:
        import mss

        self._errors = (mss.ScreenShotError, OSError)
        try:
            self.grabber = grabber or mss.MSS()
            boxes = [Box(m["left"], m["top"], m["width"], m["height"]) for m in self.grabber.monitors]
        except self._errors as error:
            raise Unusable(msg("cannot capture the screen ({error})", error=error)) from None
        self.whole, self.monitors = boxes[0], boxes[1:] or boxes

    def cuts_off(self, box: Box) -> bool:
        return sum(box.overlap(monitor).area for monitor in self.monitors) < (1 - _OVERHANG) * box.area

    def shoot(self, box: Box) -> Shot:
        x, y, width, height = box.overlap(self.whole).rounded()  # mss raises on anything off screen
        if not (width and height):
            raise DesktopError(
                msg(
                    "{region} is off the screen, which spans {screen}",
                    region=_spelled(box),
                    screen=_spelled(self.whole),
                )
            )
        try:
            pixels = np.asarray(self.grabber.grab({"left": x, "top": y, "width": width, "height": height}))
        except self._errors as error:
            raise Unusable(msg("cannot capture the screen ({error})", error=error)) from None
        return Shot(cv2.cvtColor(pixels, cv2.COLOR_BGRA2BGR), Box(x, y, width, height))  # the fourth is not alpha

    def close(self) -> None:
        self.grabber.close()


def _spelled(box: Box) -> str:
    return ",".join(map(str, box.rounded()))
