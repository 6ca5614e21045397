"""An Android phone as a Device."""

import contextlib
import math
from collections.abc import Callable, Iterator, Sequence
from itertools import pairwise

import numpy as np

from autoplay.devices import Abilities, Finding
from autoplay.devices.android import screen
from autoplay.devices.android.adb import Adb
from autoplay.devices.android.finger import Finger, Place, key_code
from autoplay.devices.android.watches import Focus, Front, Touches
from autoplay.devices.remote import Remote
from autoplay.devices.stop import POLL, Stop
from autoplay.errors import Blocked, DesktopError, Interference
from autoplay.geometry import Box, Frame, Point
from autoplay.gestures import Drag, Gesture, Input, Key, Tap

_HOLDS = 29  # the API level of Android 10, which brought `input motionevent`
_QUICK = 31  # that of Android 12; before it, each event starts Java
_CANNOT_HOLD = (
    "before Android 10 a touch cannot be held, so games that are tapped or swiped can be played, "
    "but not a figure that must be traced"
)
_UNGUARDED = "the phone's touches cannot be watched (`getevent` has ended), so it is not played"
_FRONT_AGE = 0.4  # seconds for which it is trusted what app is in front
_BLACK_FOR_GOOD = 3.0  # a game may pass through black between two screens
_SHORTEST_SWIPE = 0.1  # seconds
_STRAIGHT = 1.02  # times the distance between a way's ends


def _is_straight(places: Sequence[Place]) -> bool:
    length = sum(math.dist(*pair) for pair in pairwise(places))
    return 0 < length <= _STRAIGHT * math.dist(places[0], places[-1])


class Android(Remote):
    is_watched = True

    def __init__(self, serial: str | None, stop: Stop, endings: contextlib.ExitStack) -> None:
        super().__init__(stop)
        self._adb = Adb(serial)
        version = self._adb.text("getprop ro.build.version.sdk")
        if not version.isdecimal():
            raise DesktopError(f"{self._adb.serial} does not say which Android it runs; wait until it has started")
        self._version = int(version)
        self._is_playing = False
        self._has_left_a_drag_out = False
        self._app: str | None = None  # the game's
        self._focus = Focus(None)  # at the last frame
        self._black_since: float | None = None
        self._screen = screen.Screen(self._adb)
        self.abilities = Abilities(Input.POINTER | Input.KEYS, self._screen.seconds, sees_clicks=False)
        self._front = endings.enter_context(contextlib.closing(Front(self._adb, self._version)))
        self._touches = endings.enter_context(contextlib.closing(Touches(self._adb, self._on_touch)))
        self._finger = endings.enter_context(contextlib.closing(Finger(self._adb)))
        endings.callback(self._lift)

    @property
    def limit(self) -> str | None:
        return None if self._version >= _HOLDS else _CANNOT_HOLD

    def _on_touch(self) -> None:
        if self._is_playing:
            self._stop.reason = self._stop.reason or "the screen was touched"

    def _in_front(self, since: float) -> Focus:
        focus = self._front.since(since)
        if self._app and focus.app not in (None, self._app):
            raise Interference(f"another app came up: {focus.app} took the place of {self._app}")
        return focus

    def _note_black(self, frame: Frame, at: float) -> None:
        if not screen.is_black(frame):
            self._black_since = None
        elif self._black_since is None:
            self._black_since = at
        elif self._app and at - self._black_since > _BLACK_FOR_GOOD:
            raise DesktopError(screen.SECURE)

    def grab(self) -> Frame:
        self._check()
        began = self.now()
        frame = self._screen.grab()
        self._focus = self._in_front(since=began)
        self._box = Box.of(frame)
        self._note_black(frame, began)
        self._check()
        return frame

    def keep_to_game(self) -> None:
        if self._focus.app is None:
            raise DesktopError(f"{self._no_app()}; unlock the phone, open the game, and close whatever lies over it")
        if self._black_since is not None:
            raise DesktopError(screen.SECURE)
        self._app = self._focus.app

    def _no_app(self) -> str:
        return f"{self._focus.window or 'no app'} is in front on the phone"

    def check_key(self, name: str) -> None:
        key_code(name)

    def obstacle(self, gesture: Gesture) -> str | None:
        focus = self._in_front(since=self.now() - _FRONT_AGE)
        return None if focus.app else f"the game is covered by {focus.window or 'another window'}"

    def _drag(self, drag: Drag) -> None:
        places = [self._screen.place(point, self._box) for point in drag.points]
        is_a_swipe = drag.lift and not self._finger.at and _is_straight(places)
        if is_a_swipe and self._version < _QUICK:
            self._finger.swipe(places[0], places[-1], max(_SHORTEST_SWIPE, drag.rest * len(places)))
        elif self._version < _HOLDS:
            self._has_left_a_drag_out |= not drag.lift
        else:
            for place in places:
                if obstacle := self.obstacle(drag):
                    raise Blocked(obstacle)
                due = self.now() + drag.rest
                self._finger.go(place)
                self.sleep(due - self.now())

    def _send(self, gesture: Gesture) -> None:
        if not self._touches.is_watching:
            self._adb.text("true")  # a lost connection is the likelier cause
            raise DesktopError(_UNGUARDED)
        match gesture:
            case Tap(at, hold):
                place = self._screen.place(at, self._box)
                if hold:
                    self._finger.swipe(place, place, hold)
                else:
                    self._finger.tap(place)
            case Key(name):
                self._finger.key(name)
            case Drag():
                self._drag(gesture)

    def _lift(self) -> None:
        with self._stop.steady(), contextlib.suppress(DesktopError):
            self._finger.lift()

    def claim(self, playing: bool) -> None:
        self._lift()
        while playing and not self._is_playing and self._touches.is_touching:
            self.sleep(POLL)
        self._is_playing = playing

    def redact(self, frame: Frame, board: Point | None = None) -> Frame:
        """The shade and the lock screen show the user's messages."""
        return frame if self._focus.app else np.full_like(frame, 128)

    def title(self) -> str:
        return self._app or self._focus.app or ""

    def hindrances(self) -> list[str]:
        if self._black_since is not None:
            return [screen.SECURE]
        if self._focus.app is None:
            return [self._no_app()]
        return [_CANNOT_HOLD] if self._has_left_a_drag_out else []

    def findings(self) -> Iterator[Finding]:
        yield Finding("device", True, f"{self._adb.serial}, API level {self._version}")
        frame = self.grab()
        captured = f"{frame.shape[1]}x{frame.shape[0]}, in {self._screen.seconds:.2f} s"
        is_seen = self._black_since is None
        yield Finding("capture", is_seen, captured if is_seen else screen.SECURE)
        yield Finding("app", bool(self._focus.app), f"{self.title()} is in front" if self.title() else self._no_app())
        self._finger.check()
        yield Finding("input", True, self.limit or "allowed")
        is_watching = self._touches.is_watching
        yield Finding("touches", is_watching, "a finger on the screen stops play" if is_watching else _UNGUARDED)


@contextlib.contextmanager
def opened(serial: str | None, stop: Stop, say: Callable[[str], None]) -> Iterator[Android]:
    with contextlib.ExitStack() as endings:
        device = Android(serial, stop, endings)
        if device.limit:
            say(device.limit)
        yield device
