"""An Android phone as a Device."""

import contextlib
import math
import re
from collections.abc import Callable, Iterator, Sequence
from itertools import pairwise

import numpy as np

from autoplay.core.errors import Blocked, DesktopError, Interference
from autoplay.core.geometry import Box, Frame, Point
from autoplay.core.gestures import Drag, Gesture, Input, Key
from autoplay.core.messages import msg
from autoplay.devices import Abilities, Finding
from autoplay.devices.android import displays, screen
from autoplay.devices.android.adb import Adb
from autoplay.devices.android.finger import Finger, Place, key_code
from autoplay.devices.android.watches import Focus, Front, Touches
from autoplay.devices.remote import Remote
from autoplay.devices.stop import POLL, Stop

_HOLDS = 29  # the API level of Android 10, which brought `input motionevent`
_QUICK = 31  # that of Android 12; before it, each event starts Java
_CANNOT_HOLD = msg(
    "before Android 10 a touch cannot be held, so games that are tapped or swiped can be played, "
    "but not a figure that must be traced"
)
_UNGUARDED = msg("the phone's touches cannot be watched (`getevent` has ended), so it is not played")
# Home screens, and the system's own apps.
_NO_GAME = re.compile(r"launcher|\.home$|^com\.(android|google\.android)\.(?!chrome)")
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
            raise DesktopError(
                msg("{serial} does not say which Android it runs; wait until it has started", serial=self._adb.serial)
            )
        self._version = int(version)
        self._is_playing = False
        self._has_left_a_drag_out = False
        self._app: str | None = None  # the game's
        self._touched_in: str | None = None  # the app of our first touch, which may come before the game is found
        self._focus = Focus(None)  # at the last frame
        self._black_since: float | None = None
        self._front = endings.enter_context(contextlib.closing(Front(self._adb, self._version)))
        self._screen = screen.Screen(self._adb, self._display_in_front())
        self.abilities = Abilities(
            Input.POINTER | Input.KEYS, self._screen.seconds, sees_clicks=False, keeps_to_game=True
        )
        self._touches = endings.enter_context(contextlib.closing(Touches(self._adb, self._on_touch)))
        self._finger = endings.enter_context(contextlib.closing(Finger(self._adb)))
        endings.callback(self._release)
        stop.before_suspending(lambda: self._is_holding, self._release)

    @property
    def limit(self) -> str | None:
        return None if self._version >= _HOLDS else _CANNOT_HOLD

    def _on_touch(self) -> None:
        if self._is_playing:
            self._stop.reason = self._stop.reason or msg("the screen was touched")

    def _display_in_front(self) -> displays.Display:
        return displays.in_front(self._adb, self._version, self._front.since(self.now() - _FRONT_AGE))

    def _follow_display(self) -> None:
        """Until the game is found, the one in front. From then on the game's, which folding moves to another panel."""
        display = self._screen.display
        if self._app is None:
            display = self._display_in_front()
        elif self._black_since is not None:
            display = displays.with_panel(self._adb, self._version, display.logical)
        if display != self._screen.display:
            self._screen.turn_to(display)
        self._finger.turn_to(display)

    def _in_front(self, since: float) -> Focus:
        focus = self._front.since(since).get(self._screen.display.logical, Focus(None))
        if self._app and focus.app not in (None, self._app):
            raise Interference(
                msg("another app came up: {app} took the place of {game}", app=focus.app, game=self._app)
            )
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
        self._stop.note_frame()
        self._follow_display()
        began = self.now()
        frame = self._screen.grab()
        self._focus = self._in_front(since=began)
        self._box = Box.of(frame)
        self._note_black(frame, began)
        self._check()
        return frame

    def keep_to_game(self) -> None:
        if self._focus.app is None:
            raise DesktopError(
                msg("{fault}; unlock the phone, open the game, and close whatever lies over it", fault=self._no_app())
            )
        if self._black_since is not None:
            raise DesktopError(screen.SECURE)
        self._app = self._focus.app

    def _no_app(self) -> str:
        if window := self._focus.window:
            return msg("{window} is in front on the phone", window=window)
        return msg("no app is in front on the phone")

    def check_key(self, name: str) -> None:
        key_code(name)

    def _cover(self) -> str | None:
        focus = self._in_front(since=self.now() - _FRONT_AGE)
        if not focus.app:
            return msg("the game is covered by {window}", window=focus.window or msg("another window"))
        if self._app is None and (focus.app != self._focus.app or self._touched_in not in (None, focus.app)):
            return msg("another app came up: {app}", app=focus.app)
        return msg("{app} is no game", app=focus.app) if self._app is None and _NO_GAME.search(focus.app) else None

    def obstacle(self, gesture: Gesture) -> str | None:
        return self._cover()

    @property
    def _is_holding(self) -> bool:
        return self._finger.at is not None

    def _admit(self, gesture: Gesture) -> None:
        super()._admit(gesture)
        self._touched_in = self._touched_in or self._focus.app
        if not self._touches.is_watching:
            self._adb.text("true")  # a lost connection is the likelier cause
            raise DesktopError(_UNGUARDED)

    def _send_whole(self, drag: Drag) -> bool:
        """One command is quicker than two events. Before Android 10 there is no other way, and the rest is left out."""
        way = [self._screen.place(point, self._box) for point in drag.points]
        if drag.lift and len(way) == 1:
            self._finger.tap(way[0], drag.rest)
        elif drag.lift and self._version < _QUICK and _is_straight(way):
            self._finger.swipe(way[0], way[-1], max(_SHORTEST_SWIPE, drag.rest * len(way)))
        elif self._version < _HOLDS:
            self._has_left_a_drag_out |= not drag.lift
        else:
            return False
        return True

    def _touch(self, point: Point) -> None:
        self._stop.check_input()
        if cover := self._cover():
            raise Blocked(cover)
        self._finger.go(self._screen.place(point, self._box))

    def _move(self, to: Point) -> None:
        if self._is_holding:  # a finger cannot hover
            self._touch(to)

    def _press(self, at: Point, on_dialog: bool) -> None:
        self._touch(at)

    def _press_key(self, key: Key) -> None:
        self._finger.key(key.name)

    def _release(self) -> None:
        with self._stop.steady(), contextlib.suppress(DesktopError):
            self._finger.lift()

    def claim(self, playing: bool) -> None:
        self._release()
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
        yield Finding(
            msg("device"), True, msg("{serial}, API level {level}", serial=self._adb.serial, level=self._version)
        )
        frame = self.grab()
        captured = msg(
            "{width}x{height}, in {seconds:.2f} s",
            width=frame.shape[1],
            height=frame.shape[0],
            seconds=self._screen.seconds,
        )
        is_seen = self._black_since is None
        yield Finding(msg("capture"), is_seen, captured if is_seen else screen.SECURE)
        yield Finding(
            msg("app"),
            bool(self._focus.app),
            msg("{app} is in front", app=self.title()) if self.title() else self._no_app(),
        )
        self._finger.check()
        yield Finding(msg("input"), True, self.limit or msg("allowed"))
        is_watching = self._touches.is_watching
        yield Finding(
            msg("touches"), is_watching, msg("a finger on the screen stops play") if is_watching else _UNGUARDED
        )


@contextlib.contextmanager
def opened(serial: str | None, stop: Stop, say: Callable[[str], None]) -> Iterator[Android]:
    with contextlib.ExitStack() as endings:
        device = Android(serial, stop, endings)
        if device.limit:
            say(device.limit)
        yield device
