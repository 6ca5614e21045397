"""autoplay detect"""

import json
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor, wait
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Annotated, NamedTuple

import typer

from autoplay import profiles
from autoplay.cli import options, outputs
from autoplay.cli.commentary import Commentary
from autoplay.cli.console import complain, console, counted
from autoplay.cli.options import BETWEEN, RECORDS, flag
from autoplay.core.errors import BadInput
from autoplay.core.geometry import Frame
from autoplay.devices.target import Target
from autoplay.player.events import Event, Found, NotFound
from autoplay.player.options import Options
from autoplay.profiles import Profile
from autoplay.puzzles import registry
from autoplay.puzzles.kind import Kind
from autoplay.puzzles.reading import Reading, Refusal
from autoplay.storage import files, images
from autoplay.vision import annotate, privacy

_READERS = 2  # images at a time; more would mostly wait for Python's lock


def marked(frame: Frame, found: Reading | Refusal) -> Frame:
    if isinstance(found, Refusal):
        return annotate.outline(frame, found.places, annotate.DOUBT)
    return registry.KINDS[found.puzzle.kind].overlay(frame, found.puzzle)


class _Result(NamedTuple):
    path: Path | None  # None for a live window
    found: Reading | Refusal | BadInput
    overlay: bytes | None = None  # a PNG


@dataclass(frozen=True)
class _Detector:
    kinds: Sequence[Kind]
    profile: Profile
    draws: bool
    target: Target | None  # of a live game

    def frame(self, frame: Frame, path: Path | None = None, causes: Sequence[str] = ()) -> _Result:
        """`causes` are what may have spoiled it."""
        found = self.profile.read(frame, self.kinds)
        if isinstance(found, Refusal):
            found = replace(found, reason="; ".join([found.reason, *causes]))
        if not self.draws:
            return _Result(path, found)
        if self.target and self.target.is_desktop:  # its window may be a browser's
            from autoplay.wiring import shared_monitor  # screenshots need no desktop

            frame = shared_monitor.fit_to_save(self.target, frame, found)
            frame = privacy.without_bars(frame, found.box if isinstance(found, Reading) else None)
        return _Result(path, found, images.encode(marked(frame, found)))

    def file(self, path: Path) -> _Result:
        try:
            frame = images.load(path)
        except BadInput as error:
            return _Result(path, error)
        return self.frame(frame, path)


def _side_by_side(read: Callable[[Path], _Result], paths: Iterable[Path]) -> Iterator[_Result]:
    """In order. Only a few are read ahead, since a result may hold its picture."""
    pool = ThreadPoolExecutor(_READERS)
    ahead: deque[Future[_Result]] = deque()
    try:
        for path in paths:
            ahead.append(pool.submit(read, path))
            if len(ahead) > _READERS + 1:
                yield _awaited(ahead.popleft())
        yield from map(_awaited, ahead)
    finally:
        pool.shutdown(wait=False, cancel_futures=True)


def _awaited(job: Future[_Result]) -> _Result:
    while wait([job], timeout=0.1).not_done:  # Windows delivers Ctrl-C only between waits
        pass
    return job.result()


def _overlay_paths(folder: Path, stems: Iterable[str]) -> list[Path]:
    """One for each image. Those of one name, from different folders, are told apart by a number."""
    paths: dict[str, Path] = {}  # by their names in one case, since many disks know no other
    for stem in stems:
        name, number = stem, len(paths)
        while name.casefold() in paths:
            number += 1
            name = f"{stem}-{number}"
        paths[name.casefold()] = folder / f"{name}-overlay.png"
    return list(paths.values())


def _print_all(results: Iterable[_Result], overlays: Sequence[Path]) -> int:
    """Returns the exit status."""
    if overlays:
        files.make_folder(overlays[0].parent)
    status = 0
    for index, (path, found, picture) in enumerate(results):
        if isinstance(found, BadInput):
            complain(f"{path}: {found}")
            found, status = Refusal(f"{path and path.name}: {found}"), 2
        status = max(status, int(isinstance(found, Refusal)))
        print(json.dumps(found.to_json() | ({"file": str(path)} if path else {})), flush=True)
        if picture:
            files.write(overlays[index], picture)
    return status


def _capture(target: Target, profile: str | bool) -> tuple[Frame, tuple[str, ...], list[str]]:
    from autoplay.wiring import jobs  # screenshots need no desktop and no player

    with Commentary() as commentary:
        return jobs.capture(target, profile, commentary.hear)


def _watch(target: Target, told: Options, profile: str | bool, dump: Path | None) -> int:
    """Returns the exit status."""
    from autoplay.wiring import jobs

    count = 0
    unread: list[int] = []

    def hear(event: Event) -> None:
        nonlocal count
        commentary.hear(event)
        if isinstance(event, Found):
            count += 1
            print(json.dumps(event.reading.to_json()), flush=True)
        elif isinstance(event, NotFound) and event.number:
            unread.append(event.number)
            print(json.dumps(event.refusal.to_json()), flush=True)

    with Commentary() as commentary:
        try:
            jobs.collect(target, told, profile, hear, dump)
        finally:
            commentary.clear()
            console.print(f"Collected {counted(count, 'level')}" + (f" in {dump}." if dump and count else "."))
            if unread:
                console.print(f"Not read: level {', '.join(map(str, unread))}.", style="bold red")
    return int(bool(unread) or count < (told.levels or 1))


def detect(
    names: Annotated[
        list[str] | None, typer.Argument(metavar="IMAGE...", help="Screenshots, or folders of them.")
    ] = None,
    window: options.Window = None,
    region: options.Region = None,
    url: options.Url = None,
    headless: options.Headless = False,
    phone: options.Phone = False,
    browser: options.Browser = None,
    android: options.Android = False,
    serial: options.Serial = None,
    overlay: Annotated[Path | None, flag(RECORDS, "--overlay", "DIR", "Draw what was read, or the doubt.")] = None,
    dump: options.Dump = None,
    watch: Annotated[bool, flag(BETWEEN, "--watch", None, "Go on watching, and print each new level once.")] = False,
    levels: Annotated[int | None, flag(BETWEEN, "--levels", "N", "With --watch: how many to collect.", min=1)] = None,
    next_level: options.Next = None,
    kind: options.KindName = None,
    profile: options.ProfileName = None,
    no_profile: options.NoProfile = False,
) -> None:
    use_profile = options.which_profile(profile, no_profile)
    target = Target(window, options.box(region), url, headless, phone, browser, android, serial)
    if watch:
        if names or overlay:
            raise BadInput("--watch takes a live game, and no screenshots or --overlay")
        told = Options(levels=levels, kind=kind, dry_run=not next_level, next=next_level or [])
        raise typer.Exit(_watch(target, told, use_profile, dump))
    if dump or levels or next_level:
        raise BadInput("--dump, --levels and --next go with --watch")
    if bool(names) == target.is_given:
        raise BadInput(f"give screenshots, or else {options.LIVE}")
    kinds = registry.named(kind)
    chosen = profiles.locate(profile) if profile else None
    paths = list(options.expand(names or [], images.SUFFIXES))
    overlays = _overlay_paths(overlay, [path.stem for path in paths] or ["window"]) if overlay else []
    outputs.check([("--overlay", path) for path in overlays], [*paths, url, *outputs.profile_files(profile)])
    frame, titles, causes = (None, (), []) if names else _capture(target, use_profile)
    if use_profile is True and frame is not None:
        chosen = profiles.choose(profiles.fitting(titles, complain), frame, kinds)
    known = profiles.load(chosen) if chosen else Profile()
    detector = _Detector(kinds, known, draws=overlay is not None, target=None if names else target)
    if frame is not None:
        raise typer.Exit(_print_all([detector.frame(frame, causes=causes)], overlays))
    raise typer.Exit(_print_all(_side_by_side(detector.file, paths), overlays))
