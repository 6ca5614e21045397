"""autoplay detect"""

import json
from dataclasses import replace
from pathlib import Path
from typing import Annotated

import typer

from autoplay import files, images, profiles, wiring
from autoplay.cli import options
from autoplay.cli.console import Commentary, complain, console
from autoplay.cli.options import BETWEEN, RECORDS, flag
from autoplay.errors import BadInput
from autoplay.geometry import Box, Frame
from autoplay.player.events import Event, Found
from autoplay.player.options import Options
from autoplay.plurals import counted
from autoplay.puzzles import registry
from autoplay.puzzles.reading import Reading, Refusal
from autoplay.vision import annotate


def marked(frame: Frame, found: Reading | Refusal) -> Frame:
    if isinstance(found, Refusal):
        return annotate.outline(frame, found.places, annotate.DOUBT)
    return registry.KINDS[found.puzzle.kind].overlay(frame, found.puzzle)


def _watch(window: str | None, region: Box | None, told: Options, profile: str | bool, dump: Path | None) -> int:
    """Returns the exit status."""
    count = 0

    def hear(event: Event) -> None:
        nonlocal count
        commentary.hear(event)
        if isinstance(event, Found):
            count = event.number
            print(json.dumps(event.reading.to_json()), flush=True)

    with Commentary() as commentary:
        try:
            wiring.collect(window, region, told, profile, hear, dump)
        finally:
            commentary.clear()
            console.print(f"Collected {counted(count, 'level')}" + (f" in {dump}." if dump and count else "."))
    return int(count < (told.levels or 1))


def detect(
    names: Annotated[
        list[str] | None, typer.Argument(metavar="IMAGE...", help="Screenshots, or folders of them.")
    ] = None,
    window: options.Window = None,
    region: options.Region = None,
    overlay: Annotated[Path | None, flag(RECORDS, "--overlay", "DIR", "Draw what was read, or the doubt.")] = None,
    dump: options.Dump = None,
    watch: Annotated[bool, flag(BETWEEN, "--watch", None, "Go on watching, and print each new level once.")] = False,
    levels: Annotated[int | None, flag(BETWEEN, "--levels", "N", "With --watch: how many to collect.", min=1)] = None,
    next_level: options.Next = None,
    kind: options.KindName = None,
    profile: options.ProfileName = None,
    no_profile: options.NoProfile = False,
) -> None:
    """Print the puzzle in each screenshot, or in a live window, as a line of JSON."""
    use_profile = options.which_profile(profile, no_profile)
    if watch:
        if names or overlay:
            raise BadInput("--watch takes a live game, and no screenshots or --overlay")
        told = Options(levels=levels, kind=kind, dry_run=not next_level, next=next_level or [])
        raise typer.Exit(_watch(window, options.box(region), told, use_profile, dump))
    if dump or levels or next_level:
        raise BadInput("--dump, --levels and --next go with --watch")
    if bool(names) == (window is not None or region is not None):
        raise BadInput("give screenshots, or --window, or --region")
    kinds = registry.named(kind)
    frame, titles, causes = (None, (), []) if names else wiring.capture(window, options.box(region))
    chosen = profiles.locate(profile) if profile else None
    if use_profile is True and frame is not None:
        chosen = profiles.choose(profiles.fitting(titles, complain), frame, kinds)
    known = profiles.load(chosen) if chosen else profiles.Profile()
    if overlay:
        files.make_folder(overlay)
    status, stems = 0, set[str]()
    for path in options.expand(names, images.SUFFIXES) if names else [Path("window")]:
        source = {"file": str(path)} if names else {}
        try:
            frame = images.load(path) if names or frame is None else frame
        except BadInput as error:
            complain(f"{path}: {error}")
            print(json.dumps(Refusal(f"{path.name}: {error}").to_json() | source), flush=True)
            status = 2
            continue
        if isinstance(found := registry.aim(registry.read(frame, kinds, known.looks), known.goal), Refusal):
            found, status = replace(found, reason="; ".join([found.reason, *causes])), max(status, 1)
        print(json.dumps(found.to_json() | source), flush=True)
        if overlay:
            stem = path.stem if path.stem not in stems else f"{path.stem}-{len(stems) + 1}"
            stems.add(stem)
            files.write(overlay / f"{stem}-overlay.png", images.encode(marked(frame, found)))
    raise typer.Exit(status)
