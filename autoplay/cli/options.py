"""Arguments that several commands share."""

import glob
from collections.abc import Iterator
from pathlib import Path
from typing import Annotated, Any

import typer

from autoplay.core.errors import BadInput
from autoplay.core.geometry import Box
from autoplay.puzzles.registry import KINDS

GAME, RECORDS, BETWEEN, MOVES = "Which game", "What to save", "Between levels", "How to move"  # panels of --help
LIVE = "--window, --region, --url, --browser or --android"
_PUZZLE = "Which puzzle"
_ACTIONS = "click:X,Y, key:NAME or wait:SECONDS. Repeat for a sequence."


def flag(panel: str, name: str, metavar: str | None, help: str, **limits: Any) -> Any:
    return typer.Option(name, metavar=metavar, help=help, rich_help_panel=panel, **limits)


Window = Annotated[str | None, flag(GAME, "--window", "TITLE", "Part of the window's or tab's title, in any case.")]
Region = Annotated[str | None, flag(GAME, "--region", "X,Y,W,H", "A part of the screen.")]
Url = Annotated[str | None, flag(GAME, "--url", "URL", "A page or local file, opened in a browser of its own.")]
Headless = Annotated[bool, flag(GAME, "--headless", None, "With --url: show no window.")]
Phone = Annotated[bool, flag(GAME, "--phone", None, "With --url: a phone's size and touch.")]
Browser = Annotated[str | None, flag(GAME, "--browser", "ADDRESS", "A running browser's DevTools address.")]
Android = Annotated[bool, flag(GAME, "--android", None, "The phone or emulator that adb sees.")]
Serial = Annotated[str | None, flag(GAME, "--serial", "SERIAL", "With --android: which of several.")]
KindName = Annotated[str | None, flag(_PUZZLE, "--kind", "KIND", f"Only this kind: {', '.join(KINDS)}.")]
ProfileName = Annotated[str | None, flag(_PUZZLE, "--profile", "NAME", "A profile's name or file.")]
NoProfile = Annotated[bool, flag(_PUZZLE, "--no-profile", None, "Use no profile, and save none.")]
Goal = Annotated[
    str | None,
    flag(_PUZZLE, "--goal", "GOAL", "For tiles: blank-first, snake, spiral, or rows as in '1 2 3 / 8 _ 4 / 7 6 5'."),
]
Dump = Annotated[Path | None, flag(RECORDS, "--dump", "DIR", "Save each level's JSON and frame.")]
Next = Annotated[list[str] | None, flag(BETWEEN, "--next", "ACTION", f"How to get the next level: {_ACTIONS}")]
Reset = Annotated[list[str] | None, flag(BETWEEN, "--reset", "ACTION", f"How to restart a level: {_ACTIONS}")]


def box(text: str | None) -> Box | None:
    if text is None:
        return None
    try:
        x, y, width, height = (int(part) for part in text.replace("，", ",").split(","))
    except ValueError:
        raise BadInput(f"{text!r} is not X,Y,WIDTH,HEIGHT in whole numbers, such as 100,80,640,480") from None
    if width <= 0 or height <= 0:
        raise BadInput(f"the width and height in {text!r} must be above zero")
    return Box(x, y, width, height)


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
        except (OSError, ValueError):
            found = []
        yield from sorted(found) or [path]  # reading that one will say what is wrong with it
