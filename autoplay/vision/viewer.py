"""One of OpenCV's own windows."""

import contextlib
import os
import sys
import time

import cv2
import numpy as np

from autoplay.core.geometry import Frame
from autoplay.vision.compare import changed_share

_OPENINGS = 3
_PAINTED_WITHIN = 1.0  # seconds


def _can_see_own_windows() -> bool:
    return sys.platform == "linux" and "DISPLAY" in os.environ and "WAYLAND_DISPLAY" not in os.environ


class Viewer:
    def __init__(self, name: str, picture: Frame, at: list[int] | None = None) -> None:
        """On a busy X server, Qt may miss the news that its window is up, and never paint it. Another is then made."""
        self._name = name
        self._has_answered = False
        for openings_left in reversed(range(_OPENINGS)):
            cv2.namedWindow(name, cv2.WINDOW_AUTOSIZE | cv2.WINDOW_GUI_NORMAL)
            cv2.imshow(name, picture)
            if at:
                cv2.moveWindow(name, *at)
            if not (openings_left and _can_see_own_windows()) or self._gets_painted(picture):
                break
            cv2.destroyWindow(name)

    def _gets_painted(self, picture: Frame) -> bool:
        import mss

        deadline = time.monotonic() + _PAINTED_WITHIN
        while time.monotonic() < deadline:
            cv2.waitKey(10)
            with contextlib.suppress(mss.ScreenShotError, cv2.error), mss.MSS() as screen:  # it may be off the screen
                left, top, width, height = cv2.getWindowImageRect(self._name)
                shot = np.asarray(screen.grab({"left": left, "top": top, "width": width, "height": height}))
                if changed_share(picture, cv2.resize(shot[..., :3], picture.shape[1::-1])) < 0.5:
                    return True
        return False

    def is_closed(self) -> bool:
        """A closed window gives -1 or raises, depending on the toolkit. But on macOS an open one gives -1 too."""
        try:
            answers = cv2.getWindowProperty(self._name, cv2.WND_PROP_AUTOSIZE) >= 0
        except cv2.error:
            return True
        self._has_answered |= answers
        return self._has_answered and not answers
