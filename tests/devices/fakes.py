"""Stand-ins for mss, pyautogui and a System, with the quirks of the real ones."""

import threading
from types import SimpleNamespace

import numpy as np

from autoplay.core.geometry import Box
from autoplay.devices.desktop.system import Window


class Grabber:
    """mss: two monitors, one left of the origin; BGRA with junk in the fourth channel."""

    def __init__(self, density=1, shade=90):
        self.density, self.shade = density, shade
        boxes = [(-1280, 0, 3200, 1080), (0, 0, 1920, 1080), (-1280, 0, 1280, 720)]
        self.monitors = [dict(zip(("left", "top", "width", "height"), box, strict=True)) for box in boxes]

    def grab(self, box):
        assert box["left"] >= -1280 and box["top"] >= 0 and box["left"] + box["width"] <= 1920, "mss raises off screen"
        return np.full((box["height"] * self.density, box["width"] * self.density, 4), (*[self.shade] * 3, 7), np.uint8)


class Desk:
    """A System, and a pyautogui that acts on it."""

    KEY_NAMES = ["enter", "ctrl", "r", "esc"]

    def __init__(self, *windows):
        self.stack, self.focus = list(windows), windows[0].handle
        self.at, self.down, self.escape, self.log = (0, 0), False, False, []
        server = SimpleNamespace(get_pointer_mapping=lambda: [1, 2, 3, 4, 5])
        self.platformModule = SimpleNamespace(_moveTo=self.moveTo, _display=server)

    def windows(self):
        return self.stack

    def window(self, handle):
        return next((window for window in self.stack if window.handle == handle), None)

    def window_at(self, x, y):
        return next((window.handle for window in self.stack if window.box.holds((x, y))), None)

    def is_dialog_of(self, handle, owner):
        return self.window(handle).title == "dialog"

    def focused(self):
        return self.focus

    def pointer(self):
        return *self.at, self.down

    def escape_down(self):
        return self.escape

    def findings(self, target=None):
        return []

    def moveTo(self, x, y):
        assert type(x) is type(y) is int, "pyautogui cuts floats off"
        assert threading.current_thread() is threading.main_thread(), "two threads at once hang pyautogui"
        self.at = x, y
        self.log.append(("move", x, y))

    def dragTo(self, x, y, button="primary", mouseDownUp=True):
        assert button == "left" and not mouseDownUp, "on macOS a default dragTo raises after pressing"
        self.at = x, y
        self.log.append(("drag", x, y))

    def mouseDown(self, x, y, button):
        self.platformModule._moveTo(x, y)
        self.down = True
        self.log.append(("down", button))

    def mouseUp(self, *place, button):
        assert not self.FAILSAFE, "a tripped fail-safe blocks the release"
        self.platformModule._moveTo(*(place or self.at))
        self.down = False
        self.log.append(("up", button))

    def keyDown(self, name):
        self.log.append(("key down", name))

    def keyUp(self, name):
        self.log.append(("key up", name))


GAME = Window(1, "game", Box(-1200, 100, 400, 300))


def faults(found):
    return " ".join(finding.text for finding in found if not finding.ok)
