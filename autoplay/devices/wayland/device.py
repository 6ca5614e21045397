"""One part of the shared monitor as a Device. Nothing outside it is shown to the player, or pressed."""

import contextlib
import math
import time
from collections.abc import Callable, Iterator

import numpy as np

from autoplay.core.errors import Blocked, DesktopError, Interference
from autoplay.core.geometry import Box, Frame, Point
from autoplay.core.gestures import Gesture, Input, Key, Scroll, Tap
from autoplay.core.messages import msg
from autoplay.devices import Abilities, Device, UserClick
from autoplay.devices.desktop.device import GREY, NOTCH
from autoplay.devices.desktop.screen import BLANK
from autoplay.devices.performer import Performer, places
from autoplay.devices.wayland import Refused
from autoplay.devices.wayland.hand import Hand
from autoplay.devices.wayland.monitor import Monitor

Cover = Callable[[Frame], Box | None]  # what lies over the game in a picture of the monitor

_COVERED = msg(
    "the game's window has moved, or something lies across its edge; if that is the game's own, give a larger --region"
)
_NO_CLICK = msg("no key was sent: on Wayland only a click of mine shows that the game has the focus")
_NO_KEYBOARD = msg("no key was sent, since the screen was shared without the keyboard")


class Shared(Performer, Device):
    """With no `hand` it only looks. `title` is what the person calls the game.

    A frame is of the game's `region`. For a reading that was made of the `whole` monitor it has that size, and the rest
    of it is grey.
    """

    _waits_for_game = False

    def __init__(
        self, monitor: Monitor, hand: Hand | None, region: Box, cover: Cover, title: str = "", whole: bool = False
    ) -> None:
        inputs = Input.POINTER | Input.HOVER | (Input.KEYS if monitor.session.has_keyboard or not hand else Input(0))
        self.abilities = Abilities(inputs, frame_seconds=0.02, sees_clicks=False, shows_bars=True)
        self._monitor, self._guard, self._hand = monitor, monitor.guard, hand
        self._cover, self._title = cover, title
        self._picture = monitor.picture()  # the monitor's, of the last frame
        self.region = Box(*region.overlap(Box.of(self._picture)).rounded())
        if not self.region.area:
            height, width = self._picture.shape[:2]
            raise DesktopError(
                msg("the region is off the shared monitor, which is {width}x{height}", width=width, height=height)
            )
        self._framed = Box.of(self._picture) if whole else self.region
        self._clicked_at = -math.inf
        self._guard.before_suspending(lambda: self._is_holding, self._give_up)

    @property
    def _is_holding(self) -> bool:
        return self._hand is not None and self._hand.is_busy

    def _release(self) -> None:
        with self._guard.steady():
            if self._hand:
                self._hand.release()

    def _give_up(self) -> None:
        """Pictures are lost while the process is suspended, and a still screen would send no new one."""
        self._release()
        self._guard.reason = self._guard.reason or msg("play was suspended")

    def close(self) -> None:
        self._release()

    def now(self) -> float:
        return time.perf_counter()

    def sleep(self, seconds: float) -> None:
        self._guard.sleep(seconds)

    def grab(self) -> Frame:
        self._guard.note_frame()
        picture = self._monitor.picture()
        if picture.shape != self._picture.shape:
            raise Interference(msg("the monitor's resolution has changed"))
        self._picture = picture
        if self._framed == self.region:
            return self.region.cut(picture).copy()
        frame = np.full_like(picture, GREY)
        self.region.cut(frame)[:] = self.region.cut(picture)
        return frame

    def _on_monitor(self, point: Point) -> tuple[int, int]:
        place = math.floor(self._framed.x + point[0]), math.floor(self._framed.y + point[1])
        if not self.region.holds(place):
            raise Interference(
                msg(
                    "{x:.0f},{y:.0f} is outside the game's part of the monitor, which is {width}x{height}",
                    x=point[0],
                    y=point[1],
                    width=self.region.width,
                    height=self.region.height,
                )
            )
        return place

    def obstacle(self, gesture: Gesture) -> str | None:
        """Before a move the player checks the board's own pixels. What else is pressed has no such check."""
        if isinstance(gesture, Key):
            if not self._monitor.session.has_keyboard:
                return _NO_KEYBOARD
            if not self._has_focus:
                return _NO_CLICK
            return _COVERED if self._cover(self._monitor.picture()) else None
        if isinstance(gesture, Scroll) or (isinstance(gesture, Tap) and gesture.on_dialog):
            cover = self._cover(self._monitor.picture())
            return _COVERED if cover and cover.holds(self._on_monitor(gesture.at)) else None
        return None

    @property
    def _has_focus(self) -> bool:
        """A person who has moved the mouse may have clicked elsewhere."""
        return self._clicked_at > self._monitor.user_moved_at

    def _admit(self, gesture: Gesture) -> None:
        self._guard.check_input()
        for point in places(gesture):
            self._on_monitor(point)
        if obstacle := self.obstacle(gesture):
            raise Blocked(obstacle)

    @contextlib.contextmanager
    def _sending(self) -> Iterator[Hand]:
        assert self._hand, "this monitor was shared only to look"
        try:
            with self._guard.steady():
                self._guard.look()
                self._guard.check_input()
                yield self._hand
        except Refused as error:
            self._monitor.fail(error)

    def _move(self, to: Point) -> None:
        with self._sending() as hand:
            hand.move(self._on_monitor(to))

    def _reach(self, point: Point) -> None:
        """In play the guard notices a pointer that goes astray. Between levels it must be seen in place."""
        assert self._hand
        self._hand.forget_place()  # a relative move would carry a nudge of the person's into the press
        self._move(point)
        if not self._guard.left_at and not self._hand.has_arrived(self._on_monitor(point)):
            raise Blocked(msg("the pointer did not go where it was sent, so nothing was pressed"))

    def _press(self, at: Point, on_dialog: bool) -> None:
        self._reach(at)
        if on_dialog and (obstacle := self.obstacle(Tap(at, on_dialog=True))):  # the way there took time
            raise Blocked(obstacle)
        with self._sending() as hand:
            hand.press()
        self._clicked_at = self.now()

    def _scroll(self, scroll: Scroll) -> None:
        self._reach(scroll.at)
        with self._sending() as hand:
            hand.turn_wheel(max(1, int(scroll.distance / NOTCH)))

    def _press_key(self, key: Key) -> None:
        with self._sending() as hand:
            hand.press_keys(key.name)

    def claim(self, playing: bool) -> None:
        self._release()
        if playing:
            self._monitor.wait_for_hand()
        if self._hand:
            self._hand.forget_place()
        self._monitor.watch_pointer(playing)

    def user_clicks(self) -> list[UserClick]:
        return []

    def notices(self) -> list[str]:
        return []

    def redact(self, frame: Frame, board: Point | None = None) -> Frame:
        cover = self._cover(self._picture)
        if cover is None:
            return frame
        picture = frame.copy()
        cover.shifted((-self._framed.x, -self._framed.y)).cut(picture)[:] = GREY
        return picture

    def title(self) -> str:
        return self._title

    def hindrances(self) -> list[str]:
        found: list[str] = [_COVERED] if self._cover(self._picture) else []
        return found if self._picture.any() else [*found, BLANK]
