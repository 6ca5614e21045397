"""autoplay solve"""

import enum
import functools
import json
import math
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated

import typer

from autoplay.cli import options, outputs, sources
from autoplay.cli.console import Meter, complain, console
from autoplay.cli.options import flag
from autoplay.core.errors import AutoplayError, BadInput, SearchLimit
from autoplay.core.geometry import Frame
from autoplay.devices.target import Target
from autoplay.puzzles import registry
from autoplay.puzzles.effort import Effort
from autoplay.puzzles.kind import SearchInterrupted
from autoplay.puzzles.reading import Puzzle, Solution
from autoplay.storage import files, images
from autoplay.wiring import drawings, inputs
from autoplay.wiring.inputs import Given

_SEARCH, _ANSWER = "The search", "The answer"


class Fewest(enum.StrEnum):
    moves = "moves"
    steps = "steps"
    clicks = "clicks"


@dataclass(frozen=True)
class _Form:
    """How answers are given."""

    as_json: bool
    has_headings: bool  # the first too
    picture: Path | None
    sheet: Path | None


def _with_goal(puzzle: Puzzle | AutoplayError, goal: str | None) -> Puzzle | AutoplayError:
    if goal is None or isinstance(puzzle, AutoplayError):
        return puzzle
    try:
        return registry.KINDS[puzzle.kind].with_goal(puzzle, goal)
    except BadInput as error:
        return error


def _in_words(puzzle: Puzzle, solution: Solution) -> str:
    if not solution.solvable:
        return f"No solution: {solution.reason}."
    return registry.KINDS[puzzle.kind].instructions(puzzle, solution)


def _no_answer(label: str, error: AutoplayError, as_json: bool) -> int:
    """Returns the exit status."""
    complain(f"{label}: {error}")
    if as_json:  # so that the lines still match the puzzles
        print(json.dumps({"solvable": None, "reason": f"{label}: {error}"}), flush=True)
    return error.status


def _local_page(url: str) -> str | None:
    from autoplay.devices.browser import addresses  # slow to import

    return addresses.local_page(url)


def _check_pictures(
    picture: Path | None, sheet: Path | None, names: list[str], url: str | None, profile: str | None
) -> None:
    """They are those of the first puzzle."""
    if picture:
        drawings.check_suffix(picture)
    if sheet:
        images.check_suffix(sheet)
    wanted = {name: path for name, path in (("--picture", picture), ("--sheet", sheet)) if path}
    paths = list(options.expand(names, inputs.SUFFIXES))
    are_screenshots = paths and all(path.suffix.lower() in images.SUFFIXES for path in paths)
    most_puzzles = len(paths) if are_screenshots else math.inf  # a text may hold any number
    read = [*paths, url and _local_page(url), *outputs.profile_files(profile)]
    outputs.check(outputs.series(wanted, most_puzzles), read, reads_stdin="-" in names)


def _save(path: Path, data: bytes, left_out: str | None) -> None:
    files.write(path, data)
    if left_out:
        console.print(f"{path}: {left_out}", style="yellow")


def _draw(puzzle: Puzzle, solution: Solution, frame: Frame | None, number: int, form: _Form) -> int:
    """Returns the exit status."""
    try:
        if sheet := form.sheet:
            panels = registry.KINDS[puzzle.kind].sheet(puzzle, solution)
            _save(outputs.numbered(sheet, number), images.encode_as(sheet.suffix, panels.frames), panels.left_out)
        if picture := form.picture:
            _save(outputs.numbered(picture, number), *drawings.encoded(puzzle, solution, frame, picture.suffix))
    except BadInput as error:
        complain(str(error))
        return error.status
    return 0


def _answer_all(
    puzzles: Iterable[tuple[str, Given]], effort: Effort, meter: Meter, goal: str | None, form: _Form
) -> int:
    """Returns the exit status."""
    status = 0
    for number, (label, given) in enumerate(puzzles, 1):
        puzzle = _with_goal(given.puzzle, goal)
        if isinstance(puzzle, AutoplayError):
            status = max(status, _no_answer(label, puzzle, form.as_json))
            continue
        solver = registry.KINDS[puzzle.kind]
        if not form.as_json:
            if number > 1 or form.has_headings:
                print("\n" * (number > 1) + f"Puzzle {number}, from {label}:", flush=True)
            console.print(f"Understood: a {solver.describe(puzzle)}.", style="cyan")
        try:
            solution = solver.answer(puzzle, effort)
        except SearchInterrupted as stop:
            solution, status = stop.best, 130
        except SearchLimit as limit:
            meter.clear()
            status = max(status, _no_answer(label, limit, form.as_json))
            continue
        meter.clear()
        print(json.dumps(solution.to_json()) if form.as_json else _in_words(puzzle, solution), flush=True)
        status = max(status, _draw(puzzle, solution, given.frame, number, form) if solution.solvable else 1)
        if status == 130:
            break
    return status


def _copied() -> list[str] | Frame | str:
    from autoplay.cli import clipboard  # its libraries are needed for nothing else

    return clipboard.copied()


def solve(
    names: Annotated[
        list[str] | None,
        typer.Argument(
            metavar="PUZZLE...",
            help="A typed puzzle; or a file of JSON, typed text or a screenshot; - is standard input.",
        ),
    ] = None,
    clipboard: Annotated[
        bool, flag(options.GAME, "--clipboard", None, "The picture, files or text that you have copied.")
    ] = False,
    window: options.Window = None,
    region: options.Region = None,
    url: options.Url = None,
    headless: options.Headless = False,
    phone: options.Phone = False,
    browser: options.Browser = None,
    android: options.Android = False,
    serial: options.Serial = None,
    as_json: Annotated[bool, flag(_ANSWER, "--json", None, "Print a line of JSON for each puzzle.")] = False,
    picture: Annotated[
        Path | None, flag(_ANSWER, "--picture", "FILE", "Draw or animate the solution (.gif, .png, .webp, .html).")
    ] = None,
    sheet: Annotated[Path | None, flag(_ANSWER, "--sheet", "FILE", "Draw a still sheet of the steps.")] = None,
    time: Annotated[float, flag(_SEARCH, "--time", "SECONDS", "How long to search, for each puzzle.")] = 1.0,
    optimal: Annotated[bool, flag(_SEARCH, "--optimal", None, "Search until the answer is proved shortest.")] = False,
    fewest: Annotated[
        Fewest,
        flag(_SEARCH, "--fewest", None, "What to keep few. A step is one cell, and a click slides a run of tiles."),
    ] = Fewest.moves,
    goal: options.Goal = None,
    kind: options.KindName = None,
    profile: options.ProfileName = None,
    no_profile: options.NoProfile = False,
) -> None:
    if not 0 < time < math.inf:
        raise BadInput("--time must be a number of seconds above zero")
    registry.named(kind)
    registry.check_goal(goal)
    use_profile = options.which_profile(profile, no_profile)
    target = Target(window, options.box(region), url, headless, phone, browser, android, serial)
    if bool(names) + clipboard + target.is_given != 1:
        raise BadInput(f"give puzzles or their files, or else --clipboard, or else {options.LIVE}")
    if goal is None and profile:
        goal = inputs.profile_named(profile).goal
    given = _copied() if clipboard else names or []
    names = given if isinstance(given, list) else []
    if picture or sheet:
        _check_pictures(picture, sheet, names, url, profile)
    names = sources.requoted(names)
    source = sources.Sources(kind, profile)
    puzzles: Iterable[tuple[str, Given]]
    if target.is_given:
        puzzles = [source.live(target, use_profile)]
    else:
        puzzles = source.named(names) if isinstance(given, list) else source.within("the clipboard", given)
    say = functools.cache(lambda text: console.print(f"Note: {text}.", style="yellow"))  # each thing once
    with Meter() as meter:
        effort = Effort(time, optimal, fewest.value, meter, say)
        status = _answer_all(puzzles, effort, meter, goal, _Form(as_json, len(names) > 1, picture, sheet))
    raise typer.Exit(status)
