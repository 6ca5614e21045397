"""The game that the user means, on whichever device, with its profile."""

import contextlib
import functools
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path

from autoplay import profiles
from autoplay.core.errors import BadInput
from autoplay.core.geometry import Box, Frame
from autoplay.core.gestures import Key, Tap
from autoplay.core.messages import joined, msg
from autoplay.devices import wayland
from autoplay.devices.desktop import device as desktop
from autoplay.devices.desktop import pointer, targets
from autoplay.devices.desktop.system import System, Window
from autoplay.devices.remote import Remote
from autoplay.devices.target import Target
from autoplay.devices.wayland import keys
from autoplay.devices.wayland.device import Shared
from autoplay.player.events import Listener, Note
from autoplay.player.navigation import labels
from autoplay.player.navigation.wait import FIRST_WAIT
from autoplay.player.options import Options
from autoplay.profiles import Profile
from autoplay.profiles.recognise import Warn
from autoplay.puzzles import registry
from autoplay.puzzles.reading import Reading, Refusal
from autoplay.wiring import remote, shared_monitor
from autoplay.wiring.search import Search, Spotter, await_puzzle

_REPAINT = 0.15  # seconds, for a window that was raised
_COMES_TO_REST = 0.5  # for a page that has just loaded


@dataclass(frozen=True)
class _Reached:
    device: desktop.Desktop | Remote | Shared
    check_key: Callable[[str], object]
    place: Window | Box | None = None  # on the desktop
    is_named: bool = True
    has_exact_corner: bool = True  # the one from which a `click:X,Y` is counted


@dataclass(frozen=True)
class Known:
    name: str  # the title, or the region
    profile: Profile
    profile_home: Path | None  # where it is to be saved


def _choose(system: System, target: Target) -> Window | Box | None:
    if target.window is None:
        return target.region
    if target.handle is None:
        return desktop.show(system, targets.by_title(system, target.window))
    return desktop.show(system, targets.by_handle(system, target.handle, target.window))


def _titles(place: Window | Box) -> tuple[str, ...]:
    return place.titles if isinstance(place, Window) else ()


def _name(place: Window | Box) -> str:
    if isinstance(place, Window):
        return place.title
    return msg("region {region}", region=",".join(map(str, place.rounded())))


def capture(target: Target, spotter: Spotter, listener: Listener) -> tuple[Frame, tuple[str, ...], list[str]]:
    """One frame of the target, its titles, and whatever may have spoiled it."""
    if target.is_desktop and wayland.is_session():
        titles = (target.window,) if target.window else ()
        frame, causes = shared_monitor.capture(target, functools.partial(spotter.read, titles), listener)
        return frame, titles, causes
    if target.is_desktop:
        with desktop.opened(for_input=False) as (system, screen):
            place = _choose(system, target) or screen.whole
            device = desktop.Desktop(system, screen, place, None)
            device.sleep(_REPAINT)
            frame = device.grab()
            found = spotter.read((), frame) if isinstance(place, Box) else None  # it tells which window is the game's
            board = found.box.centre if isinstance(found, Reading) else None
            return device.redact(frame, board), _titles(place), device.hindrances()
    with remote.opened(target, lambda text: listener(Note(text))) as elsewhere:
        seconds = Options().wait if elsewhere.is_watched else FIRST_WAIT
        await_puzzle(elsewhere, lambda frame: spotter.read((elsewhere.title(),), frame), seconds, listener)
        elsewhere.keep_to_game()
        elsewhere.sleep(_COMES_TO_REST)
        return elsewhere.redact(elsewhere.grab()), (elsewhere.title(),), elsewhere.hindrances()


def _announce(found: Reading, place: Window | Box, say: Warn) -> None:
    registry.expect(found)
    puzzle = registry.KINDS[found.puzzle.kind].describe(found.puzzle)
    say(msg("found a {puzzle} in {place!r}", puzzle=puzzle, place=_name(place)))


def _count_down(device: desktop.Desktop, place: Window | Box, seconds: int, listener: Listener) -> None:
    for left in range(seconds, 0, -1):
        listener(Note(msg("starting in {seconds}; Esc stops it", seconds=left)))
        device.sleep(1)
    if isinstance(place, Window):
        with device.guard.steady():
            desktop.show(device.system, place)


@contextlib.contextmanager
def _on_desktop(
    target: Target, options: Options, spotter: Spotter, listener: Listener, say: Warn
) -> Iterator[_Reached]:
    with desktop.opened(for_input=not options.dry_run) as (system, screen):
        place = _choose(system, target)
        found = None
        if place is None and options.correction:  # its frame is of the whole screen, and no search need find it
            place = screen.whole
        elif place is None:
            place, found = Search(system, screen, spotter).wait(options.wait, listener)
        hand = None if options.dry_run else pointer.Pointer(pointer.load())
        with desktop.Desktop(system, screen, place, hand) as device:
            if found:
                _announce(found, place, say)
                _count_down(device, place, options.countdown if hand else 0, listener)
            yield _Reached(device, hand.keys if hand else str, place, is_named=found is None)


@contextlib.contextmanager
def _on_wayland(
    target: Target, options: Options, spotter: Spotter, listener: Listener, say: Warn
) -> Iterator[_Reached]:
    read = functools.partial(spotter.read, (target.window,) if target.window else ())
    with shared_monitor.opened(target, read, options, listener) as (device, found):
        if found:
            _announce(found, device.region, say)
            for left in range(0 if options.dry_run else options.countdown, 0, -1):
                listener(Note(msg("starting in {seconds}; to stop play, move the mouse", seconds=left)))
                device.sleep(1)
        place = None if target.window else device.region
        is_given = target.region is not None
        yield _Reached(device, keys.keysyms, place, is_named=is_given, has_exact_corner=is_given)


@contextlib.contextmanager
def _elsewhere(target: Target, options: Options, spotter: Spotter, listener: Listener, say: Warn) -> Iterator[_Reached]:
    def agrees(question: str) -> bool:
        return not (options.next or options.dry_run) and labels.offers_next_level(question)

    with remote.opened(target, say, agrees) as device:
        yield _Reached(device, device.check_key)


class Opened:
    """A game that has been reached. Which one it is may show only with its first puzzle."""

    def __init__(self, reached: _Reached, spotter: Spotter, options: Options, profile: Path | bool, say: Warn) -> None:
        self.device = reached.device
        self.is_named = reached.is_named
        is_watched = isinstance(self.device, Remote) and self.device.is_watched
        self.first_wait = options.wait if is_watched else min(options.wait, FIRST_WAIT)
        self._reached = reached
        self._spotter = spotter
        self._options = options
        self._profile = profile
        self._say = say

    @property
    def _titles(self) -> tuple[str, ...]:
        """The first is the one that a new profile is saved under."""
        place = self._reached.place
        return (self.device.title(),) if place is None else _titles(place)

    def read(self, frame: Frame) -> Reading | Refusal:
        return self._spotter.read(self._titles, frame)

    def _checked(self, profile: Profile) -> Profile:
        for step in map(profiles.action, [*self._options.next, *self._options.reset, *profile.next, *profile.reset]):
            if isinstance(step, Key) and not self._options.dry_run:
                self._reached.check_key(step.name)
            if isinstance(step, Tap) and not (self._options.dry_run or self._reached.has_exact_corner):
                raise BadInput(
                    msg("on Wayland a window's corner is not known exactly, so a click:X,Y needs a --region")
                )
        return profile

    def guess(self) -> Profile:
        """For the way in. A title screen may be that of any game whose title fits."""
        frame = self.device.grab()
        likeliest = self._spotter.profile(self._titles, frame)
        shown = [button for profile in self._spotter.fitting(self._titles).values() for button in profile.way_in]
        return self._checked(likeliest.model_copy(update={"way_in": likeliest.way_in or shown}))

    def await_puzzle(self, listener: Listener) -> Frame:
        """For who presses nothing. On the desktop it is needed only to tell profiles apart."""
        is_needed = isinstance(self.device, Remote) or self._spotter.fitting(self._titles)
        return await_puzzle(self.device, self.read, self.first_wait, listener) if is_needed else self.device.grab()

    def identify(self, frame: Frame) -> Known:
        """By the first frame that shows a puzzle, or the last that was looked at."""
        if isinstance(self.device, Remote):
            self.device.keep_to_game()
        titles, place = self._titles, self._reached.place
        title = titles[0] if titles else None
        candidates = self._spotter.fitting(titles)
        path = self._profile if isinstance(self._profile, Path) else None
        path = path or profiles.choose(candidates, frame, registry.named(self._options.kind))
        if path:
            self._say(msg("using the profile {path}", path=path))
        elif candidates:
            names = joined(", ", (path.stem for path in candidates))
            self._say(
                msg(
                    "the title fits {names}, but the game looks different; if it is the same game, use --profile",
                    names=names,
                )
            )
        known = profiles.load(path) if path else Profile(window=profiles.pattern(title) if title else None)
        home = profiles.home(path, title) if self._profile and not self._options.dry_run else None
        return Known(_name(place) if place else self.device.title(), self._checked(known), home)


@contextlib.contextmanager
def opened(target: Target, options: Options, profile: str | bool, listener: Listener) -> Iterator[Opened]:
    say = functools.cache(lambda text: listener(Note(text)))  # each thing once
    path = profiles.locate(profile) if isinstance(profile, str) and profile else None
    spotter = Spotter(registry.named(options.kind), options.goal, profiles.load(path) if path else bool(profile), say)
    reach = _elsewhere
    if target.is_desktop:
        reach = _on_wayland if wayland.is_session() else _on_desktop
    with reach(target, options, spotter, listener, say) as reached:
        yield Opened(reached, spotter, options, path or bool(profile), say)
