"""Arguments that several commands share."""

import glob
from collections.abc import Iterator
from pathlib import Path
from typing import Annotated

import typer

from autoplay.devices.desktop import targets
from autoplay.errors import BadInput
from autoplay.geometry import Box
from autoplay.puzzles.registry import KINDS

Window = Annotated[
    str | None, typer.Option("--window", metavar="TITLE", help="Part of the window's title, in any letter case.")
]
Region = Annotated[str | None, typer.Option("--region", metavar="X,Y,W,H", help="A part of the screen.")]
KindName = Annotated[str | None, typer.Option("--kind", metavar="KIND", help=f"Only this kind: {' or '.join(KINDS)}.")]
ProfileName = Annotated[str | None, typer.Option("--profile", metavar="NAME", help="A profile's name or file.")]
NoProfile = Annotated[bool, typer.Option("--no-profile", help="Use no profile, and save none.")]
Dump = Annotated[Path | None, typer.Option("--dump", metavar="DIR", help="Save each level's JSON and frame.")]
Goal = Annotated[
    str | None,
    typer.Option(
        "--goal", metavar="GOAL", help="For tiles: blank-first, snake, spiral, or rows as in '1 2 3 / 8 _ 4 / 7 6 5'."
    ),
]
_ACTIONS = "click:X,Y, key:NAME or wait:SECONDS. Repeat for a sequence."
Next = Annotated[
    list[str] | None, typer.Option("--next", metavar="ACTION", help=f"How to get the next level: {_ACTIONS}")
]
Reset = Annotated[
    list[str] | None, typer.Option("--reset", metavar="ACTION", help=f"How to restart a level: {_ACTIONS}")
]


def box(text: str | None) -> Box | None:
    return None if text is None else targets.region(text)


def which_profile(name: str | None, none: bool) -> str | bool:
    if name and none:
        raise BadInput("give --profile or --no-profile, not both")
    return name or not none


def expand(names: list[str], suffixes: tuple[str, ...]) -> Iterator[Path]:
    """Folders become their files, and wildcards their matches, which Windows shells leave to us."""
    for name in names:
        try:
            path = Path(name)
            if path.is_dir():
                found = [child for child in path.iterdir() if child.suffix.lower() in suffixes and child.is_file()]
            else:
                found = [] if path.exists() else [Path(match) for match in glob.glob(name)]  # noqa: PTH207
        except OSError:
            found = []
        yield from sorted(found) or [path]  # reading that one will say what is wrong with it
