"""The desktop as a Device: one window or region, and input that goes nowhere else."""

from __future__ import annotations

import contextlib
import functools
import math
import time
from collections import deque
from collections.abc import Iterator

import numpy as np

from autoplay.core.errors import Blocked, DesktopError, Interference, Resized
from autoplay.core.geometry import Box, Frame, Point
from autoplay.core.gestures import Gesture, Input, Key, Scroll, Tap
from autoplay.core.messages import msg
from autoplay.devices import HOVER_REACH, Abilities, UserClick
from autoplay.devices.desktop import pointer
from autoplay.devices.desktop.backends import connect
from autoplay.devices.desktop.guard import HAND_STILL, Guard
from autoplay.devices.desktop.screen import BLANK, Screen, Shot
from autoplay.devices.desktop.system import System, Window
from autoplay.devices.performer import Performer, places
from autoplay.devices.stop import POLL

_LONGEST_FREEZE = 0.25  # seconds; a button that stays down for longer is held by the user
_THAW_POLL = 0.0005
GREY = 128
NOTCH = 120  # pixels that a browser scrolls for one notch of the wheel, at most
_TITLE_BAR = 40  # points, at most


def _also(fault: str, another: str) -> str:
    return msg("{fault}. Also, {another}", fault=fault, another=another)


@contextlib.contextmanager
def opened(for_input: bool) -> Iterator[tuple[System, Screen]]:
    """The system and its screen, or the reason why they are of no use."""
    with contextlib.closing(connect()) as system:
        needed = [finding for finding in system.findings() if for_input or finding.topic != "permissions"]
        if faults := [finding.text for finding in needed if not finding.ok]:
            raise DesktopError(functools.reduce(_also, faults))
        with contextlib.closing(Screen()) as screen:
            yield system, screen


def show(system: System, window: Window) -> Window:
    """Raise the window, and wait until it is really there."""
    system.bring_forward(window.handle)
    for _ in range(20):
        time.sleep(0.08)
        if not (now := system.window(window.handle)):
            raise DesktopError(msg("the window {title!r} was closed", title=window.title))
        before, window = window, now
        # A restored window flies into place.
        if not now.minimised and now.box == before.box and not before.minimised and system.focused() == now.handle:
            break
    if window.minimised:
        raise DesktopError(
            msg("the window {title!r} is minimised or on another desktop; bring it into view", title=window.title)
        )
    return window


class Desktop(Performer):
    """A Device and its Clock. Enter it to start watching for Esc; leaving it releases the button."""

    abilities = Abilities(Input.POINTER | Input.HOVER | Input.KEYS, frame_seconds=0.005, shows_bars=True)
    _waits_for_game = False

    def __init__(self, system: System, screen: Screen, target: Window | Box, hand: pointer.Pointer | None) -> None:
        self.system, self.screen, self.hand = system, screen, hand
        self.region = target if isinstance(target, Box) else None
        self.handle = target.handle if isinstance(target, Window) else None
        self.guard = Guard(system, self._note_user)
        self.guard.before_suspending(lambda: self._is_holding, self._release)
        self._shot: Shot | None = None
        self._box = Box(0, 0, 0, 0)  # the target's, when the last frame was grabbed
        self._recent: deque[tuple[float, Point, Shot]] = deque(maxlen=12)
        self._recent_title = ""  # at the latest of them: a press on a tab changes it at once
        self._clicks: list[UserClick] = []
        self._user = (*system.pointer()[:2], False)
        self._user_moved = 0.0

    def __enter__(self) -> Desktop:
        if self.hand and self.system.pointer()[2]:  # a run that was killed may have left it down
            self.hand.held = True
            self.hand.release()
        self.guard.start()
        return self

    def __exit__(self, *_: object) -> None:
        try:
            self._release()
        finally:
            self.guard.close()

    @property
    def _is_holding(self) -> bool:
        return self.hand is not None and self.hand.is_busy

    def _release(self) -> None:
        with self.guard.steady():
            if self.hand:
                self.hand.at = () if self.guard.reason else self.hand.at  # don't snatch it back from the user
                self.hand.release()

    def now(self) -> float:
        return time.perf_counter()

    def sleep(self, seconds: float) -> None:
        self.guard.sleep(seconds)

    def _where(self) -> Box:
        if self.region or self.handle is None:
            return self.region or self.screen.whole
        if not (window := self.system.window(self.handle)):
            raise Interference(msg("the game's window was closed"))
        if window.minimised:
            raise Interference(msg("the game's window was minimised or closed"))
        return window.box

    def grab(self) -> Frame:
        self.guard.note_frame()
        with self.guard.steady():
            self._box = self._where()
            self._shot = self.screen.shoot(self._box)
        self.guard.check()
        return self._shot.frame

    def _on_screen(self, point: Point) -> tuple[int, int]:
        """Follows a window that has moved since the frame was grabbed."""
        assert self._shot, "grab a frame first"
        box = self._where()
        if box[2:] != self._box[2:]:
            raise Resized(msg("the window was resized"))
        x, y = self._shot.to_screen(point)
        x, y = x + box.x - self._box.x, y + box.y - self._box.y
        if not box.holds((x, y)):
            raise Interference(
                msg(
                    "{x:.0f},{y:.0f} is outside the game's window, which is {width:.0f}x{height:.0f}",
                    x=point[0],
                    y=point[1],
                    width=box.width,
                    height=box.height,
                )
            )
        if not any(monitor.holds((x, y)) for monitor in self.screen.monitors):
            raise Interference(msg("part of the puzzle is off the screen; move the window into view"))
        return math.floor(x), math.floor(y)

    def _is_ours(self, handle: int | None, dialogs: bool) -> bool:
        if self.handle is None:  # a region belongs to whatever is first played in it
            self.handle = handle
        return handle == self.handle or bool(
            dialogs and handle and self.handle and self.system.is_dialog_of(handle, self.handle)
        )

    def _name(self, handle: int | None) -> str:
        other = self.system.window(handle) if handle else None
        return msg("{title!r}", title=other.title) if other and other.title else msg("another window")

    def _cover(self, place: tuple[int, int], dialogs: bool) -> str | None:
        top = self.system.window_at(*place)
        return None if self._is_ours(top, dialogs) else msg("the game is covered by {window}", window=self._name(top))

    def _focus_thief(self) -> str | None:
        centre = self._where().centre
        self.handle = self.handle or self.system.window_at(round(centre[0]), round(centre[1]))
        focus = self.system.focused() if self.handle else None
        if self.handle and self._is_ours(focus, dialogs=True):
            return None
        return msg("no key was sent, since {window} has the focus", window=self._name(focus))

    def obstacle(self, gesture: Gesture) -> str | None:
        with self.guard.steady():
            if isinstance(gesture, Key):
                return self._focus_thief()
            dialogs = isinstance(gesture, Tap) and gesture.on_dialog
            with contextlib.suppress(Resized):  # the next look finds that out
                covers = (self._cover(self._on_screen(point), dialogs) for point in places(gesture))
                return next(filter(None, covers), None)
        return None

    def _go(self, point: Point, press: bool = False, dialogs: bool = False) -> None:
        """Check, move and press in one breath, so that nothing comes between the check and the press."""
        assert self.hand
        with self.guard.steady():
            self.guard.look()
            self.guard.check_input()
            place = self._on_screen(point)
            if cover := self._cover(place, dialogs):
                raise Blocked(cover)
            self.hand.move(*place)
            if self.guard.left_at:  # between levels the pointer stays the user's, whatever we do with it
                self.guard.left_at.append(place)
            if press:
                self.hand.press()

    def _move(self, to: Point) -> None:
        self._go(to)

    def _press(self, at: Point, on_dialog: bool) -> None:
        self._go(at, press=True, dialogs=on_dialog)

    def _scroll(self, scroll: Scroll) -> None:
        assert self.hand
        self._go(scroll.at)
        with self.guard.steady():
            self.hand.turn_wheel(max(1, int(scroll.distance / NOTCH)))

    def _press_key(self, key: Key) -> None:
        assert self.hand
        with self.guard.steady():
            self.guard.check_input()
            if thief := self._focus_thief():
                raise Blocked(thief)
            if key.name.lower() in ("esc", "escape"):
                self.guard.deaf_until = time.monotonic() + key.hold + 0.2
            self.hand.press_keys(key.name)

    def perform(self, gesture: Gesture) -> None:
        assert self.hand, "this desktop was opened only to look"
        super().perform(gesture)
        if isinstance(gesture, Tap):
            self._wait_for_thaw()

    def _is_button_down(self) -> bool:
        with self.guard.steady():
            return self.system.pointer()[2]

    def _wait_for_thaw(self) -> None:
        """A window manager freezes the pointer while it handles a press, and clicks that pile up behind it are lost."""
        deadline = self.now() + _LONGEST_FREEZE
        while self._is_button_down() and self.now() < deadline:
            self.sleep(_THAW_POLL)

    def claim(self, playing: bool) -> None:
        self._release()
        while playing and not self.guard.left_at and (self._user[2] or self.now() - self._user_moved < HAND_STILL):
            self.sleep(POLL)
        with self.guard.steady():
            x, y, _ = self.system.pointer()
            self._user = x, y, False
            self.guard.left_at = (self.guard.left_at or [(x, y)]) if playing else []
            self._recent.clear()

    def _note_user(self, x: int, y: int, down: bool) -> None:
        """Runs on the guard's thread, which holds the lock."""
        is_ours = self.hand is not None and self.hand.held
        pressed = down and not self._user[2] and not is_ours
        now = self.now()
        if (x, y, down) != self._user:
            is_our_move = self.hand is not None and self.hand.at == (x, y) and (is_ours or not down)
            self._user, self._user_moved = (x, y, down), self._user_moved if is_our_move else now
        if not self._shot or self.hand is None:
            return
        if not self._recent or (now - self._recent[-1][0] > 0.1 and not down):
            with contextlib.suppress(Interference):
                self._recent.append((now, (x, y), self.screen.shoot(self._where())))
                self._recent_title = self._title()
        if not (pressed and self._recent and (shot := self._recent[-1][2]).box.holds((x, y))):
            return
        if self.handle is None or self._is_ours(self.system.window_at(x, y), dialogs=True):
            away = [old for _, at, old in self._recent if math.dist(at, (x, y)) > HOVER_REACH and old.box == shot.box]
            click = UserClick(shot.to_frame((x, y)), shot.frame, (away or [shot])[-1].frame, self._recent_title)
            self._clicks.append(click)

    def user_clicks(self) -> list[UserClick]:
        with self.guard.steady():
            clicks, self._clicks = self._clicks, []
        return clicks

    def notices(self) -> list[str]:
        return []

    def _in_frame(self, box: Box) -> Box:
        assert self._shot
        return Box.around([self._shot.to_frame(box[:2]), self._shot.to_frame((box.x + box.width, box.y + box.height))])

    def redact(self, frame: Frame, board: Point | None = None) -> Frame:
        """In a region, the game's window is the one that has been played in, or else the one under the board."""
        if not self._shot:
            return frame
        with self.guard.steady():
            anchor = self._shot.to_screen(board) if board else self._shot.box.centre
            owner = self.handle or self.system.window_at(*map(round, anchor))
            windows = [window for window in self.system.windows() if not window.minimised]  # topmost first
            order = [window.handle for window in windows]
            if owner is None or owner not in order:  # no window is the game's, so none is kept
                picture, above = frame.copy(), windows
            else:
                own = (
                    self._in_frame(windows[order.index(owner)].box) if self.region or not self.handle else Box.of(frame)
                )
                picture, above = np.full_like(frame, GREY), windows[: order.index(owner)]
                own.cut(picture)[:] = own.cut(frame)
            for window in above:
                inside = window.box.overlap(self._shot.box)
                # Some overlays let everything through.
                is_on_top = inside.area and self.system.window_at(*map(round, inside.centre)) != owner
                if is_on_top and not (owner and self.system.is_dialog_of(window.handle, owner)):
                    x, y, width, height = window.box
                    with_title = Box(x - 4, y - _TITLE_BAR, width + 8, height + _TITLE_BAR + 6)
                    self._in_frame(with_title).cut(picture)[:] = GREY
        return picture

    def _title(self) -> str:
        window = self.system.window(self.handle) if self.handle else None
        return window.title if window else ""

    def title(self) -> str:
        with self.guard.steady():
            return self._title()

    def hindrances(self) -> list[str]:
        with self.guard.steady():
            found = [finding.text for finding in self.system.findings(self.handle) if not finding.ok]
            if self._shot and not self._shot.frame.any():
                found.append(BLANK)
            if self.screen.cuts_off(self._where()):
                found.append(msg("the game is partly off the screen: move it into view"))
            if self.handle:
                box = self._where()
                spots = [
                    (round(box.x + box.width * i / 6), round(box.y + box.height * j / 6))
                    for i in range(1, 6)
                    for j in range(1, 6)
                ]
                covers = {self.system.window_at(*spot) for spot in spots} - {self.handle, None}
                found += [
                    msg("the game is covered by {window}", window=self._name(cover)) for cover in list(covers)[:1]
                ]
        return found
