"""autoplay solve"""

import enum
import json
import math
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Annotated

import typer

from autoplay import api, files, images, profiles
from autoplay.cli import options
from autoplay.cli.console import Meter, complain
from autoplay.errors import AutoplayError, BadInput
from autoplay.puzzles import documents, registry
from autoplay.puzzles.kind import Effort, SearchInterrupted
from autoplay.puzzles.reading import Puzzle, Solution

_SUFFIXES = (".json", ".jsonl", ".txt", ".csv", ".tsv", *images.SUFFIXES)


class Fewest(enum.StrEnum):
    moves = "moves"
    clicks = "clicks"


def _puzzles(names: list[str], kind: str | None, profile: str | None) -> Iterator[tuple[str, Puzzle | AutoplayError]]:
    for name in names:
        paths = [Path(name)] if name == "-" else list(options.expand([name], _SUFFIXES))
        for path in paths:
            if path.suffix.lower() in images.SUFFIXES and path.with_suffix(".json") in paths:
                continue  # a dump's frame shows the same level as its JSON
            label = "standard input" if name == "-" else str(path)
            try:
                data = sys.stdin.buffer.read(files.MOST_BYTES) if name == "-" else files.read(path)
                if images.is_image(data) or path.suffix.lower() in images.SUFFIXES:
                    yield label, api.read(images.decode(data), kind=kind, profile=profile)
                else:
                    yield from ((label, puzzle) for puzzle in documents.parse(files.decode(data)))
            except AutoplayError as error:
                yield label, error


def _with_goal(puzzle: Puzzle | AutoplayError, goal: str | None) -> Puzzle | AutoplayError:
    if goal is None or isinstance(puzzle, AutoplayError):
        return puzzle
    try:
        return registry.KINDS[puzzle.kind].with_goal(puzzle, goal)
    except BadInput as error:
        return error


def _show(puzzle: Puzzle, solution: Solution, as_json: bool, heading: str | None) -> None:
    if as_json:
        print(json.dumps(solution.to_json()), flush=True)
        return
    steps = (
        registry.KINDS[puzzle.kind].instructions(puzzle, solution)
        if solution.solvable
        else f"No solution: {solution.reason}."
    )
    print(f"{heading}\n{steps}" if heading else steps, flush=True)


def solve(
    names: Annotated[
        list[str], typer.Argument(metavar="FILE...", help="JSON, typed text or screenshots; - is standard input.")
    ],
    as_json: Annotated[bool, typer.Option("--json", help="Print a line of JSON for each puzzle.")] = False,
    time: Annotated[float, typer.Option(metavar="SECONDS", help="How long to search, for each puzzle.")] = 1.0,
    optimal: Annotated[bool, typer.Option("--optimal", help="Search until the answer is proved shortest.")] = False,
    fewest: Annotated[
        Fewest, typer.Option(help="Count a slid run of tiles as its moves, or as one click.")
    ] = Fewest.moves,
    picture: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Draw the stroke, or animate the slides (.gif, .png, .webp).")
    ] = None,
    goal: options.Goal = None,
    kind: options.KindName = None,
    profile: options.ProfileName = None,
) -> None:
    """Solve puzzles from dumps, typed text or screenshots."""
    if not 0 < time < math.inf:
        raise BadInput("--time must be a number of seconds above zero")
    registry.named(kind)
    registry.check_goal(goal)
    if goal is None and profile:
        goal = profiles.load(profiles.locate(profile)).goal
    if picture:
        images.check_suffix(picture)
    status = 0
    with Meter() as meter:
        effort = Effort(time, optimal, "clicks" if fewest is Fewest.clicks else "moves", meter)
        for number, (label, given) in enumerate(_puzzles(names, kind, profile), 1):
            puzzle = _with_goal(given, goal)
            if isinstance(puzzle, AutoplayError):
                complain(f"{label}: {puzzle}")
                if as_json:  # so that the lines still match the puzzles
                    print(json.dumps({"solvable": None, "reason": f"{label}: {puzzle}"}), flush=True)
                status = max(status, puzzle.status)
                continue
            heading = "\n" * (number > 1) + f"Puzzle {number}, from {label}:" if number > 1 or len(names) > 1 else None
            try:
                solution = registry.KINDS[puzzle.kind].answer(puzzle, effort)
            except SearchInterrupted as stop:
                solution, status = stop.best, 130
            meter.clear()
            _show(puzzle, solution, as_json, heading)
            status = max(status, int(not solution.solvable))
            if picture and solution.solvable:
                path = picture if number == 1 else picture.with_stem(f"{picture.stem}-{number}")
                images.save(path, registry.KINDS[puzzle.kind].picture(puzzle, solution), 350)
            if status == 130:
                break
    raise typer.Exit(status)
