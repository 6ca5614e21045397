"""Finding the game when no window was named, and saying what to do when there is none."""

import functools
import time
from collections.abc import Sequence
from dataclasses import dataclass

from autoplay import profiles
from autoplay.core.errors import NoPuzzle
from autoplay.core.geometry import Box, Frame
from autoplay.core.messages import joined, msg, plural
from autoplay.devices.desktop.device import Desktop
from autoplay.devices.desktop.screen import BLANK, Screen, Shot
from autoplay.devices.desktop.system import System, Window
from autoplay.devices.desktop.targets import is_our_page
from autoplay.devices.remote import Remote
from autoplay.devices.wayland.device import Shared
from autoplay.player.events import Grabbed, Listener, Working
from autoplay.profiles import Profile
from autoplay.profiles.recognise import Warn
from autoplay.puzzles import registry
from autoplay.puzzles.kind import Kind
from autoplay.puzzles.reading import Reader, Reading, Refusal, for_play
from autoplay.vision.stillness import is_same

_PAUSE = 0.3  # seconds between rounds


@dataclass(frozen=True)
class _Seen:
    target: Window | Box
    frame: Frame
    found: Reading | Refusal


class Spotter:
    """Reads a frame before it is known which game it shows. `profile` is the one named, or whether to use any."""

    def __init__(self, kinds: Sequence[Kind], goal: str | None, profile: Profile | bool, warn: Warn) -> None:
        self._kinds = kinds
        self._goal = goal
        self._default = profile if isinstance(profile, Profile) else Profile()
        self.fitting = functools.cache(
            lambda titles: profiles.fitting(titles, warn) if profile is True and titles else {}
        )

    def profile(self, titles: tuple[str, ...], frame: Frame) -> Profile:
        candidates = self.fitting(titles)
        path = profiles.choose(candidates, frame, self._kinds)
        return candidates[path] if path else self._default

    def read(self, titles: tuple[str, ...], frame: Frame) -> Reading | Refusal:
        profile = self.profile(titles, frame)
        kinds = sorted(self._kinds, key=lambda kind: kind.name != profile.kind)
        return registry.aim(for_play(registry.read(frame, kinds, profile.calibrations)), self._goal or profile.goal)


def await_puzzle(device: Desktop | Remote | Shared, read: Reader, seconds: float, listener: Listener) -> Frame:
    """Look until one shows, finished or not, or the time is up. Returns the last frame."""
    deadline = device.now() + seconds
    frame = device.grab()
    while not isinstance(read(frame), Reading) and device.now() < deadline:
        listener(Grabbed(frame))
        listener(
            Working(
                joined("; ", [msg("waiting up to {seconds:g} s for a puzzle", seconds=seconds), *device.hindrances()]),
                None,
            )
        )
        studied = frame
        while is_same(studied, frame) and device.now() < deadline:
            device.sleep(_PAUSE / 3)
            frame = device.grab()
    return frame


class Search:
    """On the desktop."""

    def __init__(self, system: System, screen: Screen, spotter: Spotter) -> None:
        self._system = system
        self._screen = screen
        self._spotter = spotter
        self._seen: dict[int | Box, _Seen] = {}  # in the latest round

    def _owner(self, shot: Shot, found: Reading, windows: list[Window]) -> Window | None:
        x, y = shot.to_screen(found.box.centre)
        handle = self._system.window_at(round(x), round(y))
        return next((window for window in windows if window.handle == handle), None)

    def _round(self) -> tuple[Window | Box, Reading] | None:
        """The topmost window that shows a puzzle. Each is read alone, so that its neighbours don't distract."""
        whole = self._screen.whole
        windows = [
            window for window in self._system.windows() if not window.minimised and window.box.overlap(whole).area
        ]
        earlier = self._seen
        self._seen = {}
        finished = None
        targets: list[Window | Box] = [*windows, *self._screen.monitors]
        for target in targets:
            key, box = (target.handle, target.box) if isinstance(target, Window) else (target, target)
            shot = self._screen.shoot(box)
            seen = earlier.get(key)
            if seen is None or not is_same(seen.frame, shot.frame):
                titles = target.titles if isinstance(target, Window) else ()
                seen = _Seen(target, shot.frame, self._spotter.read(titles, shot.frame))
            self._seen[key] = seen
            if isinstance(seen.found, Reading):
                owner = self._owner(shot, seen.found, windows) or target
                if isinstance(owner, Window) and is_our_page(owner):
                    continue
                result = owner, seen.found
                if not seen.found.finished:
                    return result
                finished = finished or result
        return finished

    def _advice(self) -> str:
        windows = [(seen.target, seen) for seen in self._seen.values() if isinstance(seen.target, Window)]
        if windows and not any(seen.frame.any() for _, seen in windows):
            return BLANK
        for window, seen in windows:
            if self._screen.cuts_off(window.box):
                return msg("{title!r} is partly off the screen: move it into view", title=window.title)
            if isinstance(seen.found, Refusal) and seen.found.is_near_miss:
                return msg(
                    "{title!r} shows {reason}; {advice}",
                    title=window.title,
                    reason=seen.found.reason,
                    advice=seen.found.advice(seen.frame),
                )
        return msg("bring the game into view, or name it with --window")

    def wait(self, seconds: float, listener: Listener) -> tuple[Window | Box, Reading]:
        deadline = time.monotonic() + seconds
        while (result := self._round()) is None:
            if time.monotonic() > deadline:
                raise NoPuzzle(
                    plural(
                        "no puzzle came in sight on {count} monitor; {advice}",
                        "no puzzle came in sight on {count} monitors; {advice}",
                        len(self._screen.monitors),
                        advice=self._advice(),
                    )
                )
            listener(
                Working(
                    msg("waiting up to {seconds:g} s for a puzzle: {advice}", seconds=seconds, advice=self._advice()),
                    None,
                )
            )
            time.sleep(_PAUSE)
        return result
