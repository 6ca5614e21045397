"""The only module that touches pyautogui. One thread must own it: two at once hang on X11."""

import contextlib
import io
import os
import sys
import warnings
from collections.abc import Callable
from typing import Any

from autoplay.core.errors import BadInput
from autoplay.core.messages import msg
from autoplay.devices.desktop.system import Unusable
from autoplay.devices.desktop.x11 import fail_for_good

_EXTENDED, _KEY_UP = 1, 2
_EXTENDED_KEYS = {*range(0x21, 0x29), 0x2D, 0x2E}  # arrows and their like share scan codes with the number pad
_loaded_for: str | None = None


def load() -> Any:
    """Call after connecting to the system, which sets DPI awareness and mends X authority first."""
    global _loaded_for
    if _loaded_for not in (None, display := os.environ.get("DISPLAY", "")):  # it connects once, at import
        for name in [name for name in sys.modules if name.split(".")[0] == "pyautogui"]:
            del sys.modules[name]
    # mouseinfo exits the process when tkinter is missing; pyautogui does without it.
    sys.modules.setdefault("mouseinfo", None)  # type: ignore[arg-type]
    try:
        with contextlib.redirect_stdout(io.StringIO()), warnings.catch_warnings(action="ignore"):
            import pyautogui
    except (Exception, SystemExit) as error:
        raise Unusable(msg("cannot control the pointer ({error})", error=error)) from None
    if sys.platform == "linux" and _loaded_for != display:
        fail_for_good(pyautogui.platformModule._display)
    _loaded_for = display
    return pyautogui


def _main_button(library: Any, platform: str) -> str:
    """pyautogui's name for the button that reaches a game as the main one, for a left-handed user too."""
    if platform == "darwin":
        return "left"  # macOS swaps the buttons below us
    if platform == "win32":
        return "primary"
    # Our presses pass through the X server's own map. GNOME's setting, which pyautogui asks, swaps only real mice.
    mapping = library.platformModule._display.get_pointer_mapping()
    names = dict(zip(mapping, ("left", "middle", "right"), strict=False))
    return names.get(1, "left")


class Pointer:
    def __init__(self, library: Any, platform: str = sys.platform) -> None:
        self.library, self.mac = library, platform == "darwin"
        self.button = _main_button(library, platform)
        self.held = False
        self.at: tuple[int, int] | tuple[()] = ()  # where it was last sent
        self._keys: list[str] = []
        # Its corner fail-safe misses flicks and then blocks the release; we watch for drift instead.
        library.PAUSE, library.FAILSAFE = 0, False
        self._is_windows = platform == "win32"
        if self.mac:
            library.platformModule._sendMouseEvent = self._post_on_mac

    @property
    def is_busy(self) -> bool:
        return self.held or bool(self._keys)

    def _post_on_mac(self, kind: int, x: int, y: int, button: int) -> None:
        """pyautogui's release has a click count of 0, which some programs ignore."""
        quartz = self.library.platformModule.Quartz
        event = quartz.CGEventCreateMouseEvent(None, kind, (x, y), button)
        if kind != quartz.kCGEventMouseMoved:
            quartz.CGEventSetIntegerValueField(event, quartz.kCGMouseEventClickState, 1)
        quartz.CGEventPost(quartz.kCGHIDEventTap, event)

    def _send_key(self, name: str, is_down: bool) -> None:
        """On Windows pyautogui sends scan code 0, which some games ignore."""
        backend = self.library.platformModule
        code = backend.keyboardMapping.get(name) if self._is_windows else None
        if code is None or not 0 < code < 0x100:  # above that it needs Shift or the like
            (self.library.keyDown if is_down else self.library.keyUp)(name)
            return
        user32 = backend.ctypes.windll.user32
        flags = (_EXTENDED if code in _EXTENDED_KEYS else 0) | (0 if is_down else _KEY_UP)
        user32.keybd_event(code, user32.MapVirtualKeyW(code, 0), flags, 0)

    def move(self, x: int, y: int) -> None:
        self.at = x, y
        if self.held and self.mac:  # a plain move posts no drag event there
            self.library.dragTo(x, y, button="left", mouseDownUp=False)
        else:
            self.library.moveTo(x, y)

    def press(self) -> None:
        self.held = True
        self._in_place(self.library.mouseDown)

    def _in_place(self, button_event: Callable[..., None]) -> None:
        """pyautogui sends a move with each one, and some games take any move while the button is down for a drag."""
        backend = self.library.platformModule
        move, backend._moveTo = backend._moveTo, lambda x, y: None
        try:
            button_event(*self.at, button=self.button)
        finally:
            backend._moveTo = move

    def turn_wheel(self, notches: int) -> None:
        """Down the page. pyautogui counts in 120ths of a notch on Windows, and in lines on macOS."""
        self.library.scroll(-notches * (120 if self._is_windows else 3 if self.mac else 1), *self.at)

    def press_keys(self, chord: str) -> None:
        for name in self.keys(chord):
            self._keys.append(name)
            self._send_key(name, is_down=True)

    def keys(self, chord: str) -> list[str]:
        names = [chord] if chord == "+" else chord.lower().split("+")
        if unknown := [name for name in names if name not in self.library.KEY_NAMES]:
            raise BadInput(
                msg("there is no key named {key!r}; try enter, space, right, f5, a letter or ctrl+r", key=unknown[0])
            )
        return names

    def release(self) -> None:
        """Let go of the button and of every key."""
        while self._keys:
            self._send_key(self._keys.pop(), is_down=False)
        if self.held:
            self._in_place(self.library.mouseUp)
            self.held = False
