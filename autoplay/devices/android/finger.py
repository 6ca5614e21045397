"""Touches and keys, by `input` in one shell that stays open."""

import contextlib
import re

from autoplay.core.errors import BadInput, DesktopError
from autoplay.core.messages import msg
from autoplay.devices.android import adb
from autoplay.devices.android.displays import Display

Place = tuple[int, int]

# `input` never lifts a finger by itself, so the shell does if we are killed or cut off. A plain `sh` would prompt.
_SHELL = (
    "trap '$lift' EXIT; trap exit HUP PIPE TERM; lift=; while read -r line; do eval \"$line\" </dev/null 2>&1; done"
)
_FORBIDDEN = msg(
    "the phone forbids input over adb; in its developer options turn on 'USB debugging (Security "
    "settings)', and restart it"
)
_KEYS = {
    **{way: f"DPAD_{way.upper()}" for way in ("left", "right", "up", "down")},
    **{name: name.upper() for name in ("enter", "space", "tab", "escape", "back")},
    **{"esc": "ESCAPE", "return": "ENTER", "backspace": "DEL"},
}


def key_code(name: str) -> str:
    """From pyautogui's name."""
    name = name.lower()
    if name not in _KEYS and not re.fullmatch(r"[a-z0-9]", name):
        raise BadInput(msg("a phone has no key named {key!r}; try back, enter, space, right or a letter", key=name))
    return f"KEYCODE_{_KEYS.get(name, name.upper())}"


class Finger:
    def __init__(self, phone: adb.Adb) -> None:
        self._shell = phone.open(_SHELL)
        self._answers = self._shell.makefile("rb")
        self._sent = 0
        self._input = "input"
        self.at: Place | None = None  # while it is down

    def close(self) -> None:
        with contextlib.suppress(OSError):
            self._answers.close()
            self._shell.close()

    def turn_to(self, display: Display) -> None:
        self._input = f"input{display.flag}"

    def _run(self, command: str) -> None:
        """Returns once the app has had the event. Ends are numbered, since a wait for one may have been given up."""
        self._sent += 1
        end = f"end-{self._sent}"
        said = ""
        with adb.talking():
            self._shell.sendall(f"{command}; echo {end}\n".encode())
            while not said.rstrip().endswith(end):
                if not (line := self._answers.readline()):
                    raise ConnectionError
                said += line.decode(errors="replace")
        if "INJECT_EVENTS" in said:
            raise DesktopError(_FORBIDDEN)
        if fault := re.search(r"^.*(Exception|Error:|not found).*$", said, re.MULTILINE):
            raise DesktopError(msg("the phone's `input` command failed: {fault}", fault=fault[0].strip()))

    def go(self, to: Place) -> None:
        """Touch there, or slide there if it is down."""
        action = "MOVE" if self.at else "DOWN"
        self.at = to
        event, place = f"{self._input} motionevent", f"{to[0]} {to[1]}"
        self._run(f"lift='{event} UP {place}'; {event} {action} {place}")

    def lift(self) -> None:
        if self.at:
            self.at = None
            self._run("$lift; lift=")

    def tap(self, at: Place, hold: float) -> None:
        if hold:  # `tap` has none
            self.swipe(at, at, hold)
        else:
            self._run(f"{self._input} tap {at[0]} {at[1]}")

    def swipe(self, start: Place, end: Place, seconds: float) -> None:
        self._run(f"{self._input} swipe {start[0]} {start[1]} {end[0]} {end[1]} {round(1000 * seconds)}")

    def key(self, name: str) -> None:
        self._run(f"{self._input} keyevent {key_code(name)}")

    def check(self) -> None:
        """Raises if input is forbidden. The key that it sends is one that no app knows."""
        self._run(f"{self._input} keyevent KEYCODE_UNKNOWN")
