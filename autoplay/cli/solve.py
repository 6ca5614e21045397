"""autoplay solve"""

import enum
import functools
import json
import math
import sys
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated

import typer

from autoplay.cli import options, outputs
from autoplay.cli.console import Meter, complain, console
from autoplay.cli.options import flag
from autoplay.core.errors import AutoplayError, BadInput, SearchLimit
from autoplay.core.geometry import Frame
from autoplay.puzzles import documents, registry
from autoplay.puzzles.effort import Effort
from autoplay.puzzles.kind import Drawing, SearchInterrupted
from autoplay.puzzles.reading import Puzzle, Solution
from autoplay.storage import files, images
from autoplay.wiring import inputs
from autoplay.wiring.inputs import Given

_MILLISECONDS = 500  # for each step of an animation
_SEARCH, _ANSWER = "The search", "The answer"


class Fewest(enum.StrEnum):
    moves = "moves"
    steps = "steps"
    clicks = "clicks"


@dataclass(frozen=True)
class _Sources:
    kind: str | None
    profile: str | None

    def _in(self, label: str, source: Path | str | None) -> Iterator[tuple[str, Given]]:
        """A file, typed text, or with None the standard input."""

        def say(text: str) -> None:
            console.print(f"{label}: {text}", style="yellow")

        try:
            if isinstance(source, Path):
                found = inputs.in_file(source, self.kind, self.profile, say)
            elif source is not None:
                found = map(Given, documents.parse(source, self.kind, say))
            elif sys.stdin is None:
                raise BadInput("it is closed")
            else:
                found = inputs.in_bytes(sys.stdin.buffer.read(files.MOST_BYTES), self.kind, self.profile, say)
            yield from ((label, given) for given in found)
        except AutoplayError as error:
            yield label, Given(error)

    def puzzles(self, names: list[str]) -> Iterator[tuple[str, Given]]:
        for name in names:
            paths = [] if name == "-" else list(options.expand([name], inputs.SUFFIXES))
            if name == "-":
                yield from self._in("standard input", None)
            elif paths == [Path(name)] and inputs.is_typed(name):
                yield from self._in(f"{name[:30]!r} (not a file, so read as a puzzle)", name)
                continue
            for path in paths:
                is_a_dumps_frame = path.suffix.lower() in images.SUFFIXES and path.with_suffix(".json") in paths
                if not is_a_dumps_frame:  # it shows the same level as its JSON
                    yield from self._in(str(path), path)


def _requoted(names: list[str]) -> list[str]:
    """A puzzle typed without quotes comes as one argument for each word."""
    are_words = all(inputs.is_typed(name) and name != "-" and len(name) < 6 and "*" not in name for name in names)
    return [" ".join(names)] if are_words else names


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


def _save(drawing: Drawing, path: Path, number: int) -> None:
    path = outputs.numbered(path, number)
    images.save(path, drawing.frames, _MILLISECONDS)
    if drawing.left_out:
        console.print(f"{path}: {drawing.left_out}", style="yellow")


def _check_pictures(wanted: dict[str, Path], names: list[str], profile: str | None) -> None:
    """`wanted` holds the first puzzle's pictures, by their flags."""
    for path in wanted.values():
        images.check_suffix(path)
    sources = list(options.expand(names, inputs.SUFFIXES))
    are_screenshots = all(path.suffix.lower() in images.SUFFIXES for path in sources)
    most_puzzles = len(sources) if are_screenshots else math.inf  # a text may hold any number
    read = [*sources, *outputs.profile_files(profile)]
    outputs.check(outputs.series(wanted, most_puzzles), read, reads_stdin="-" in names)


def _draw(
    puzzle: Puzzle, solution: Solution, frame: Frame | None, number: int, picture: Path | None, sheet: Path | None
) -> int:
    """Returns the exit status."""
    kind = registry.KINDS[puzzle.kind]
    try:
        if sheet:
            _save(kind.sheet(puzzle, solution), sheet, number)
        if picture:
            _save(kind.picture(puzzle, solution, frame), picture, number)
    except BadInput as error:
        complain(str(error))
        return error.status
    return 0


def solve(
    names: Annotated[
        list[str],
        typer.Argument(
            metavar="PUZZLE...",
            help="A typed puzzle; or a file of JSON, typed text or a screenshot; - is standard input.",
        ),
    ],
    as_json: Annotated[bool, flag(_ANSWER, "--json", None, "Print a line of JSON for each puzzle.")] = False,
    picture: Annotated[
        Path | None, flag(_ANSWER, "--picture", "FILE", "Draw or animate the solution (.gif, .png, .webp).")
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
) -> None:
    if not 0 < time < math.inf:
        raise BadInput("--time must be a number of seconds above zero")
    registry.named(kind)
    registry.check_goal(goal)
    if goal is None and profile:
        goal = inputs.profile_named(profile).goal
    if wanted := {name: path for name, path in (("--picture", picture), ("--sheet", sheet)) if path}:
        _check_pictures(wanted, names, profile)
    names = _requoted(names)
    status = 0
    say = functools.cache(lambda text: console.print(f"Note: {text}.", style="yellow"))  # each thing once
    with Meter() as meter:
        effort = Effort(time, optimal, fewest.value, meter, say)
        for number, (label, given) in enumerate(_Sources(kind, profile).puzzles(names), 1):
            puzzle = _with_goal(given.puzzle, goal)
            if isinstance(puzzle, AutoplayError):
                status = max(status, _no_answer(label, puzzle, as_json))
                continue
            solver = registry.KINDS[puzzle.kind]
            if not as_json:
                if number > 1 or len(names) > 1:
                    print("\n" * (number > 1) + f"Puzzle {number}, from {label}:", flush=True)
                console.print(f"Understood: a {solver.describe(puzzle)}.", style="cyan")
            try:
                solution = solver.answer(puzzle, effort)
            except SearchInterrupted as stop:
                solution, status = stop.best, 130
            except SearchLimit as limit:
                meter.clear()
                status = max(status, _no_answer(label, limit, as_json))
                continue
            meter.clear()
            print(json.dumps(solution.to_json()) if as_json else _in_words(puzzle, solution), flush=True)
            status = max(
                status, _draw(puzzle, solution, given.frame, number, picture, sheet) if solution.solvable else 1
            )
            if status == 130:
                break
    raise typer.Exit(status)
