"""The game that the user means, on whichever device, with its profile."""

import contextlib
import functools
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path

from autoplay import profiles
from autoplay.core.geometry import Box, Frame
from autoplay.core.gestures import Key
from autoplay.devices.desktop import device as desktop
from autoplay.devices.desktop import pointer, targets
from autoplay.devices.desktop.system import System, Window
from autoplay.devices.remote import Remote
from autoplay.devices.target import Target
from autoplay.player.events import Listener, Note
from autoplay.player.navigation import labels
from autoplay.player.options import Options
from autoplay.profiles import Profile
from autoplay.profiles.recognise import Warn
from autoplay.puzzles import registry
from autoplay.puzzles.reading import Reading
from autoplay.wiring import memory, remote
from autoplay.wiring.search import Search, Spotter

_REPAINT = 0.15  # seconds, for a window that was raised
_COMES_TO_REST = 0.5  # for a page that has just loaded


@dataclass(frozen=True)
class _Reached:
    device: desktop.Desktop | Remote
    name: str  # the title, or the region
    titles: tuple[str, ...]  # the first is the one that a new profile is saved under
    check_key: Callable[[str], object]


@dataclass(frozen=True)
class Opened:
    device: desktop.Desktop | Remote
    name: str
    profile: Profile
    profile_home: Path | None  # where it is to be saved


def _choose(system: System, target: Target) -> Window | Box | None:
    return target.region if target.window is None else desktop.show(system, targets.by_title(system, target.window))


def _titles(place: Window | Box) -> tuple[str, ...]:
    return place.titles if isinstance(place, Window) else ()


def capture(target: Target, spotter: Spotter, listener: Listener) -> tuple[Frame, tuple[str, ...], list[str]]:
    """One frame of the target, its titles, and whatever may have spoiled it."""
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
        remote.await_game(elsewhere, spotter, Options().wait, listener)
        elsewhere.sleep(_COMES_TO_REST)
        return elsewhere.redact(elsewhere.grab()), (elsewhere.title(),), elsewhere.hindrances()


def _count_down(device: desktop.Desktop, place: Window | Box, seconds: int, listener: Listener) -> None:
    for left in range(seconds, 0, -1):
        listener(Note(f"starting in {left}; Esc stops it"))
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
        if place is None:
            place, found = Search(system, screen, spotter).wait(options.wait, listener)
        name = place.title if isinstance(place, Window) else "region {},{},{},{}".format(*place.rounded())
        hand = None if options.dry_run else pointer.Pointer(pointer.load())
        with desktop.Desktop(system, screen, place, hand) as device:
            if found:
                registry.expect(found)
                say(f"found a {registry.KINDS[found.puzzle.kind].describe(found.puzzle)} in {name!r}")
                _count_down(device, place, options.countdown if hand else 0, listener)
            yield _Reached(device, name, _titles(place), hand.keys if hand else str)


@contextlib.contextmanager
def _elsewhere(target: Target, options: Options, spotter: Spotter, listener: Listener, say: Warn) -> Iterator[_Reached]:
    def agrees(question: str) -> bool:
        return not (options.next or options.dry_run) and labels.offers_next_level(question)

    with remote.opened(target, say, agrees) as device:
        remote.await_game(device, spotter, options.wait, listener)
        yield _Reached(device, device.title(), (device.title(),), device.check_key)


@contextlib.contextmanager
def opened(target: Target, options: Options, profile: str | bool, listener: Listener) -> Iterator[Opened]:
    say = functools.cache(lambda text: listener(Note(text)))  # each thing once
    kinds = registry.named(options.kind)
    path = profiles.locate(profile) if isinstance(profile, str) and profile else None
    spotter = Spotter(kinds, options.goal, profiles.load(path) if path else bool(profile), say)
    reach = _on_desktop if target.is_desktop else _elsewhere
    with reach(target, options, spotter, listener, say) as game:
        title = game.titles[0] if game.titles else None
        if profile and not path:
            path = memory.recognise(game.device, game.titles, kinds, say)
        known = profiles.load(path) if path else Profile(window=profiles.pattern(title) if title else None)
        if path:
            say(f"using the profile {path}")
        plays = not options.dry_run
        for step in map(profiles.action, [*options.next, *options.reset, *known.next, *known.reset]):
            if plays and isinstance(step, Key):
                game.check_key(step.name)
        yield Opened(game.device, game.name, known, profiles.home(path, title) if profile and plays else None)
