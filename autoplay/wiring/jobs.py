"""Puts a device, a profile and listeners under a session, for the command line and the API alike."""

import math
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from pydantic import ValidationError

from autoplay import profiles
from autoplay.core.errors import BadInput
from autoplay.core.geometry import Frame
from autoplay.core.messages import joined, msg
from autoplay.devices.target import Target
from autoplay.player.collector import Collector
from autoplay.player.events import Listener, Note, Summary
from autoplay.player.hints.adviser import Adviser
from autoplay.player.options import Options
from autoplay.player.records import dumps, failures, report
from autoplay.player.session import Opening, Session
from autoplay.profiles import Profile
from autoplay.puzzles import registry
from autoplay.puzzles.reading import Reading, Refusal
from autoplay.storage import files
from autoplay.vision import privacy
from autoplay.vision.word_process import WordProcess
from autoplay.wiring import games, memory, shared_monitor
from autoplay.wiring.observed import observed
from autoplay.wiring.search import Spotter


def capture(
    target: Target, profile: str | bool = True, listener: Listener = lambda event: None
) -> tuple[Frame, tuple[str, ...], list[str]]:
    """One frame of the target, its titles, and whatever may have spoiled it."""
    named = profiles.load(profiles.locate(profile)) if isinstance(profile, str) else profile
    return games.capture(target, Spotter(registry.named(None), None, named, warn=lambda text: None), listener)


class Look(NamedTuple):
    frame: Frame  # fit to be saved, if a puzzle was read in it
    titles: tuple[str, ...]
    found: Reading | Refusal


def look(target: Target, listener: Listener, profile: str | bool = True, kind: str | None = None) -> Look:
    """One frame of the target, read with the game's own profile unless one is named. No input is sent."""
    kinds = registry.named(kind)
    named = profiles.load(profiles.locate(profile)) if isinstance(profile, str) else profile
    spotter = Spotter(kinds, None, named, warn=lambda text: listener(Note(text)))
    frame, titles, causes = games.capture(target, spotter, listener)
    found = spotter.profile(titles, frame).read(frame, kinds)
    if isinstance(found, Refusal):
        return Look(frame, titles, replace(found, reason=joined("; ", [found.reason, *causes])))
    frame = shared_monitor.fit_to_save(target, frame, found)
    # A window on the desktop may be a browser's.
    return Look(privacy.without_bars(frame, found.box) if target.is_desktop else frame, titles, found)


def _check(options: Options) -> None:
    try:
        Profile(kind=options.kind, control=options.control, pace=options.pace, next=options.next, reset=options.reset)
    except ValidationError as error:
        raise BadInput(files.explain(error)) from None
    registry.check_goal(options.goal)
    if (options.levels is not None and options.levels < 1) or not 0 <= options.wait < math.inf:
        raise BadInput(msg("levels must be at least 1, and wait a number of seconds"))


def play(
    target: Target,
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
    with WordProcess() as words, games.opened(target, options, profile, listener) as game:
        listeners: list[Listener] = [listener, failures.Failures(dump or report_to, say)]

        def begin_records(frame: Frame) -> Profile:
            known = game.identify(frame)
            if dump:
                listeners.append(dumps.Dumps(dump, known.name))
            if known.profile_home:
                listeners.append(memory.Memory(known.profile, known.profile_home, say))
            if report_to:
                page = report.Report(report_to, known.name)
                listeners.append(page)
                say(msg("the report is {path}", path=page.path))
            return known.profile

        opening = Opening(game.read, begin_records, game.first_wait, game.is_named)
        device = observed(game.device, listener)
        return Session(device, game.device, words, options, game.guess(), listeners, opening).run()


def collect(target: Target, options: Options, profile: str | bool, listener: Listener, dump: Path | None) -> None:
    """Watch levels go by."""
    _check(options)
    if dump:
        files.check_writable(dump)
    with games.opened(target, options, profile, listener) as game:
        known = game.identify(game.await_puzzle(listener))
        listeners: list[Listener] = [dumps.Dumps(dump, known.name), listener] if dump else [listener]
        listeners.append(failures.Failures(dump, lambda text: listener(Note(text))))
        Collector(observed(game.device, listener), game.device, options, known.profile, listeners).run()


def hint(target: Target, options: Options, profile: str | bool, listener: Listener) -> None:
    """Advise a person who plays, until interrupted. No input is sent, and no profile is saved."""
    _check(options)
    options = replace(options, dry_run=True)
    with games.opened(target, options, profile, listener) as game:
        known = game.identify(game.device.grab() if options.correction else game.await_puzzle(listener))
        Adviser(observed(game.device, listener), game.device, options, known.profile, [listener]).run()
