"""Puts a desktop, a profile and listeners under a session, for the command line and the API alike."""

import math
from collections.abc import Sequence
from pathlib import Path

from pydantic import ValidationError

from autoplay import files, profiles
from autoplay.devices.desktop import device as desktop
from autoplay.devices.desktop import pointer, targets
from autoplay.devices.desktop.screen import BLANK, Screen
from autoplay.devices.desktop.system import System, Window
from autoplay.errors import BadInput, NoPuzzle
from autoplay.geometry import Box, Frame
from autoplay.gestures import Key
from autoplay.player.events import Event, Finished, Found, Listener, Note, Summary
from autoplay.player.options import Options
from autoplay.player.records import dumps, report
from autoplay.player.session import Session
from autoplay.profiles import Profile
from autoplay.puzzles import registry
from autoplay.puzzles.kind import Kind
from autoplay.puzzles.reading import Reading
from autoplay.vision.word_process import WordProcess

COUNTDOWN = 3


def _choose(system: System, title: str | None, region: Box | None) -> Window | Box | None:
    if title is not None and region:
        raise BadInput("give a window or a region, not both")
    return region if title is None else desktop.show(system, targets.by_title(system, title))


def _search(system: System, screen: Screen, kinds: Sequence[Kind]) -> tuple[Window | Box, Reading]:
    """The topmost window that shows a puzzle. Each is read alone, so that its neighbours don't distract."""
    windows = [window for window in system.windows() if not window.minimised and window.box.overlap(screen.whole).area]
    blank, finished = True, None
    places: list[Window | Box] = [*windows, *screen.monitors]
    for target in places:
        shot = screen.shoot(target.box if isinstance(target, Window) else target)
        blank &= not shot.frame.any()
        path = profiles.locate(None, target.title) if isinstance(target, Window) else None
        if isinstance(found := registry.read(shot.frame, kinds, profiles.load(path).looks if path else None), Reading):
            x, y = shot.to_screen(found.box.centre)
            owner = next((window for window in windows if window.handle == system.window_at(round(x), round(y))), None)
            if not found.finished:
                return owner or target, found
            finished = finished or (owner or target, found)
    if finished:
        return finished
    hint = BLANK if blank and windows else "bring the game into view, or name it with --window"
    raise NoPuzzle(f"no puzzle is in sight on {len(screen.monitors)} monitor(s); {hint}")


def capture(title: str | None, region: Box | None) -> tuple[Frame, str | None, list[str]]:
    """One frame of the target, its title, and whatever may have spoiled it."""
    with desktop.opened(for_input=False) as (system, screen):
        target = _choose(system, title, region) or screen.whole
        device = desktop.Desktop(system, screen, target, None)
        device.sleep(0.15)  # a raised window repaints
        return device.redact(device.grab()), target.title if isinstance(target, Window) else None, device.hindrances()


def _check(options: Options) -> None:
    try:
        Profile(kind=options.kind, control=options.control, pace=options.pace, next=options.next, reset=options.reset)
    except ValidationError as error:
        raise BadInput(files.explain(error)) from None
    if (options.levels is not None and options.levels < 1) or not 0 <= options.wait < math.inf:
        raise BadInput("levels must be at least 1, and wait a number of seconds")


class _Memory:
    """A listener that saves the profile whenever play has changed it."""

    def __init__(self, profile: Profile, path: Path, say: Listener) -> None:
        self.profile, self.path, self.say = profile, path, say
        self.saved, self.told = profile.model_dump(), False

    def __call__(self, event: Event) -> None:
        if isinstance(event, Found | Finished) and (now := self.profile.model_dump()) != self.saved:
            try:
                profiles.save(self.profile, self.path)
                news = f"saved what was learned in {self.path}"
            except BadInput as error:  # play can go on without it
                news = f"what was learned is not saved: {error}"
            if not self.told:
                self.say(Note(news))
            self.saved, self.told = now, True


def play(
    title: str | None,
    region: Box | None,
    options: Options,
    profile: str | bool = True,
    listener: Listener = lambda event: None,
    dump: Path | None = None,
    report_to: Path | None = None,
) -> Summary:
    _check(options)
    named = profiles.locate(profile, None) if isinstance(profile, str) else None
    listeners: list[Listener] = [listener, dumps.Failures(dump or report_to, lambda text: listener(Note(text)))]
    listeners += [dumps.Dumps(dump)] if dump else []
    with desktop.opened(for_input=not options.dry_run) as (system, screen):
        target = chosen = _choose(system, title, region)
        if target is None:
            target, found = _search(system, screen, registry.named(options.kind))
        title = target.title if isinstance(target, Window) else None
        name = title or "region {},{},{},{}".format(*target.rounded())  # type: ignore[union-attr]
        path = named or (profiles.locate(None, title) if profile else None)
        known = profiles.load(path) if path else Profile(window=profiles.pattern(title) if title else None)
        if path:
            listener(Note(f"using the profile {path}"))
        if profile and not options.dry_run and (home := profiles.home(path, title)):
            listeners.append(_Memory(known, home, listener))
        page = report.Report(report_to, name) if report_to else None
        hand = None if options.dry_run else pointer.Pointer(pointer.load())
        for step in map(profiles.action, [*options.next, *options.reset, *known.next, *known.reset]):
            if hand and isinstance(step, Key):
                hand.keys(step.name)
        with WordProcess() as words, desktop.Desktop(system, screen, target, hand) as device:
            if chosen is None:
                listener(Note(f"found a {registry.KINDS[found.puzzle.kind].describe(found.puzzle)} in {name!r}"))
                for left in range(0 if options.dry_run else COUNTDOWN, 0, -1):
                    listener(Note(f"starting in {left}; Esc stops it"))
                    device.sleep(1)
                if isinstance(target, Window):
                    with device.guard.steady():
                        desktop.show(system, target)
            summary = Session(device, device, words, options, known, listeners + ([page] if page else [])).run()
    if page:
        listener(Note(f"the report is {page.path}"))
    return summary
