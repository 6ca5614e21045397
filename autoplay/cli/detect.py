"""autoplay detect"""

import json
from dataclasses import replace
from pathlib import Path
from typing import Annotated

import typer

from autoplay import files, images, profiles, wiring
from autoplay.cli import options
from autoplay.cli.console import complain
from autoplay.errors import BadInput
from autoplay.geometry import Frame
from autoplay.puzzles import registry
from autoplay.puzzles.reading import Reading, Refusal
from autoplay.vision import annotate


def marked(frame: Frame, found: Reading | Refusal) -> Frame:
    if isinstance(found, Refusal):
        return annotate.outline(frame, found.places, annotate.DOUBT)
    return registry.KINDS[found.puzzle.kind].overlay(frame, found.puzzle, None)


def detect(
    names: Annotated[
        list[str] | None, typer.Argument(metavar="IMAGE...", help="Screenshots, or folders of them.")
    ] = None,
    window: options.Window = None,
    region: options.Region = None,
    overlay: Annotated[
        Path | None, typer.Option(metavar="DIR", help="Draw what was read, or where the doubt is.")
    ] = None,
    kind: options.KindName = None,
    profile: options.ProfileName = None,
    no_profile: options.NoProfile = False,
) -> None:
    """Print the puzzle in each screenshot, or in a live window, as a line of JSON."""
    if bool(names) == (window is not None or region is not None):
        raise BadInput("give screenshots, or --window, or --region")
    kinds, use_profile = registry.named(kind), options.which_profile(profile, no_profile)
    frame, title, causes = (None, None, []) if names else wiring.capture(window, options.box(region))
    chosen = profiles.locate(profile, title) if use_profile else None
    looks = profiles.load(chosen).looks if chosen else None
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
        if isinstance(found := registry.read(frame, kinds, looks), Refusal):
            found, status = replace(found, reason="; ".join([found.reason, *causes])), max(status, 1)
        print(json.dumps(found.to_json() | source), flush=True)
        if overlay:
            stem = path.stem if path.stem not in stems else f"{path.stem}-{len(stems) + 1}"
            stems.add(stem)
            files.write(overlay / f"{stem}-overlay.png", images.encode(marked(frame, found)))
    raise typer.Exit(status)
