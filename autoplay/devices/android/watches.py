"""Two watches, each on a thread of its own: which app is in front, and whether the user touches the screen."""

import contextlib
import math
import re
import socket
import threading
import time
from collections.abc import Callable
from typing import NamedTuple

from autoplay.core.errors import DesktopError
from autoplay.devices.android.adb import Adb

_DISPLAY = re.compile(r"Display: mDisplayId=(\d+)")
_FOCUS = re.compile(r"mCurrentFocus=(?:Window\{\S+ u\d+ ([^}]*)\})?")
_PAUSE = 0.1  # seconds between two askings; each takes the phone about as long
_TOUCH = re.compile(r"ABS_MT_POSITION_[XY]|ABS_MT_TRACKING_ID|BTN_TOUCH")  # sensors send none of these
_LIFT = re.compile(r"BTN_TOUCH\s+UP|ABS_MT_TRACKING_ID\s+f{8}")
_HAND_STILL = 0.25  # seconds after a touch
_HAND_RESTING = 5.0  # after which a finger that has sent nothing is taken to be gone


class Focus(NamedTuple):
    window: str | None  # None between two windows

    @property
    def app(self) -> str | None:
        """The shade, the lock screen and pop-up menus name none."""
        return self.window.partition("/")[0] if self.window and "/" in self.window else None


def _focuses(dump: str) -> dict[int, Focus]:
    """By display. Each has a focus of its own, under its heading; before Android 10 there is one, and no heading."""
    focuses, display = {}, 0
    for line in dump.splitlines():
        if heading := _DISPLAY.search(line):
            display = int(heading[1])
        elif focus := _FOCUS.search(line):
            focuses[display] = Focus(focus[1])
    return focuses


class Front:
    def __init__(self, adb: Adb, version: int) -> None:
        self._adb = adb
        part = "displays" if version >= 29 else "windows"
        self._command = f"dumpsys window {part} | grep -E 'Display: mDisplayId|mCurrentFocus'"
        self._latest: tuple[float, dict[int, Focus]] = -math.inf, {}  # with when it was asked for
        self._done = threading.Event()
        self._thread = threading.Thread(target=self._watch, name="front", daemon=True)
        self._thread.start()

    def close(self) -> None:
        self._done.set()
        self._thread.join(1)

    def _ask(self) -> dict[int, Focus]:
        asked_at = time.perf_counter()
        focuses = _focuses(self._adb.text(self._command))
        self._latest = max(self._latest, (asked_at, focuses), key=lambda answer: answer[0])
        return focuses

    def _watch(self) -> None:
        while not self._done.wait(_PAUSE):
            with contextlib.suppress(DesktopError):  # the playing thread then asks for itself, and meets it
                self._ask()

    def since(self, moment: float) -> dict[int, Focus]:
        """What was in front on each display, at some time after this moment."""
        asked_at, focuses = self._latest
        return focuses if asked_at >= moment else self._ask()


class Touches:
    """Those of `input` are injected above the input devices, so only the user's show here."""

    def __init__(self, adb: Adb, on_touch: Callable[[], None]) -> None:
        self._events = adb.open("getevent -l")
        self._events.settimeout(None)
        self._on_touch = on_touch
        self._is_down = False
        self._touched_at = -math.inf
        self._thread = threading.Thread(target=self._watch, name="touches", daemon=True)
        self._thread.start()

    def close(self) -> None:
        with contextlib.suppress(OSError):
            self._events.shutdown(socket.SHUT_RDWR)
        self._thread.join(1)
        self._events.close()

    def _watch(self) -> None:
        with contextlib.suppress(OSError), self._events.makefile(encoding="utf-8", errors="replace") as lines:
            for line in filter(_TOUCH.search, lines):
                self._is_down = not _LIFT.search(line)
                self._touched_at = time.perf_counter()
                self._on_touch()

    @property
    def is_watching(self) -> bool:
        return self._thread.is_alive()

    @property
    def is_touching(self) -> bool:
        return time.perf_counter() - self._touched_at < (_HAND_RESTING if self._is_down else _HAND_STILL)
