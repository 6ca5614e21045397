"""A picture of each window to choose by. None is raised for it, so most lie under the browser that shows the list."""

import contextlib
import sys

import cv2
import numpy as np
from PIL import ImageGrab

from autoplay.core.errors import AutoplayError
from autoplay.core.geometry import Frame
from autoplay.devices.desktop.device import Desktop
from autoplay.devices.desktop.screen import Screen
from autoplay.devices.desktop.system import System, Window
from autoplay.devices.desktop.x11 import X11


def _kept_by_the_desktop(system: System, window: Window) -> Frame | None:
    """A compositing desktop has each window whole, whatever lies over it."""
    if isinstance(system, X11):
        return system.composited(window)
    if sys.platform != "linux":
        with contextlib.suppress(OSError):
            return cv2.cvtColor(np.asarray(ImageGrab.grab(window=window.handle).convert("RGB")), cv2.COLOR_RGB2BGR)
    return None


def _as_on_screen(system: System, screen: Screen, window: Window) -> Frame | None:
    """Less what covers it."""
    with contextlib.suppress(AutoplayError):
        device = Desktop(system, screen, window, None)
        return device.redact(device.grab())
    return None


def _shows_something(frame: Frame | None) -> bool:
    return frame is not None and bool((frame != frame[0, 0]).any())


def of(system: System, screen: Screen, window: Window) -> Frame | None:
    if window.minimised:
        return None
    frame = _kept_by_the_desktop(system, window)
    if not _shows_something(frame):  # Windows gives black for what a graphics card draws
        frame = _as_on_screen(system, screen, window)
    return frame if _shows_something(frame) else None
