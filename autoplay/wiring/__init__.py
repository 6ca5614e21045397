"""Puts a desktop, a profile and listeners under a session, for the command line and the API alike."""

import contextlib
import functools
import math
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from pydantic import ValidationError

from autoplay import files, profiles
from autoplay.devices.desktop import device as desktop
from autoplay.devices.desktop import pointer, targets
from autoplay.devices.desktop.system import System, Window
from autoplay.errors import BadInput
from autoplay.geometry import Box, Frame
from autoplay.gestures import Key
from autoplay.player.collector import Collector
from autoplay.player.events import Listener, Note, Summary
from autoplay.player.options import Options
from autoplay.player.records import dumps, report
from autoplay.player.session import Session
from autoplay.profiles import Profile
from autoplay.puzzles import registry
from autoplay.vision.word_process import WordProcess
from autoplay.wiring import memory
from autoplay.wiring.search import Search


def _choose(system: System, title: str | None, region: Box | None) -> Window | Box | None:
    if title is not None and region:
        raise BadInput("give a window or a region, not both")
    return region if title is None else desktop.show(system, targets.by_title(system, title))


def _titles(target: Window | Box) -> tuple[str, ...]:
    return target.titles if isinstance(target, Window) else ()


def capture(title: str | None, region: Box | None) -> tuple[Frame, tuple[str, ...], list[str]]:
    """One frame of the target, its titles, and whatever may have spoiled it."""
    with desktop.opened(for_input=False) as (system, screen):
        target = _choose(system, title, region) or screen.whole
        device = desktop.Desktop(system, screen, target, None)
        device.sleep(0.15)  # a raised window repaints
        return device.redact(device.grab()), _titles(target), device.hindrances()


def _check(options: Options) -> None:
    try:
        Profile(kind=options.kind, control=options.control, pace=options.pace, next=options.next, reset=options.reset)
    except ValidationError as error:
        raise BadInput(files.explain(error)) from None
    registry.check_goal(options.goal)
    if (options.levels is not None and options.levels < 1) or not 0 <= options.wait < math.inf:
        raise BadInput("levels must be at least 1, and wait a number of seconds")


@dataclass(frozen=True)
class _Opened:
    device: desktop.Desktop
    name: str  # the window's title, or the region
    profile: Profile
    profile_home: Path | None  # where it is to be saved


def _check_keys(hand: pointer.Pointer, actions: list[str]) -> None:
    for step in map(profiles.action, actions):
        if isinstance(step, Key):
            hand.keys(step.name)


def _count_down(device: desktop.Desktop, target: Window | Box, seconds: int, listener: Listener) -> None:
    for left in range(seconds, 0, -1):
        listener(Note(f"starting in {left}; Esc stops it"))
        device.sleep(1)
    if isinstance(target, Window):
        with device.guard.steady():
            desktop.show(device.system, target)


@contextlib.contextmanager
def _opened(
    title: str | None, region: Box | None, options: Options, profile: str | bool, listener: Listener
) -> Iterator[_Opened]:
    """The game, named or found, with its profile."""
    say = functools.cache(lambda text: listener(Note(text)))  # each thing once
    kinds = registry.named(options.kind)
    path = profiles.locate(profile) if isinstance(profile, str) and profile else None
    with desktop.opened(for_input=not options.dry_run) as (system, screen):
        target = _choose(system, title, region)
        found = None
        if target is None:
            target, found = Search(system, screen, kinds, options.goal, bool(profile), say).wait(options.wait, listener)
        title = target.title if isinstance(target, Window) else None
        name = target.title if isinstance(target, Window) else "region {},{},{},{}".format(*target.rounded())
        hand = None if options.dry_run else pointer.Pointer(pointer.load())
        with desktop.Desktop(system, screen, target, hand) as device:
            if found:
                registry.expect(found)
                say(f"found a {registry.KINDS[found.puzzle.kind].describe(found.puzzle)} in {name!r}")
                _count_down(device, target, options.countdown if hand else 0, listener)
            if profile and not path:
                path = memory.recognise(device, _titles(target), kinds, say)
            known = profiles.load(path) if path else Profile(window=profiles.pattern(title) if title else None)
            if path:
                say(f"using the profile {path}")
            if hand:
                _check_keys(hand, [*options.next, *options.reset, *known.next, *known.reset])
            yield _Opened(device, name, known, profiles.home(path, title) if profile and hand else None)


def play(
    title: str | None,
    region: Box | None,
    options: Options,
    profile: str | bool = True,
    listener: Listener = lambda event: None,
    dump: Path | None = None,
    report_to: Path | None = None,
) -> Summary:
    def say(text: str) -> None:
        listener(Note(text))

    _check(options)
    for folder in filter(None, (dump, report_to)):
        files.check_writable(folder)
    with WordProcess() as words, _opened(title, region, options, profile, listener) as game:
        listeners: list[Listener] = [listener, dumps.Failures(dump or report_to, say)]
        if dump:
            listeners.append(dumps.Dumps(dump, game.name))
        if game.profile_home:
            listeners.append(memory.Memory(game.profile, game.profile_home, say))
        if report_to:
            page = report.Report(report_to, game.name)
            listeners.append(page)
            say(f"the report is {page.path}")
        return Session(game.device, game.device, words, options, game.profile, listeners).run()


def collect(
    title: str | None, region: Box | None, options: Options, profile: str | bool, listener: Listener, dump: Path | None
) -> None:
    """Watch levels go by."""
    _check(options)
    if dump:
        files.check_writable(dump)
    with _opened(title, region, options, profile, listener) as game:
        listeners: list[Listener] = [dumps.Dumps(dump, game.name), listener] if dump else [listener]
        Collector(game.device, game.device, options, game.profile, listeners).run()
