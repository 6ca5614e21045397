"""The public functions."""

import json
import math
import os
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

import numpy as np

from autoplay import images, profiles, wiring
from autoplay.errors import AutoplayError, BadInput, NoPuzzle
from autoplay.geometry import Array, Box
from autoplay.player.events import Summary
from autoplay.player.options import Options
from autoplay.puzzles import documents, registry
from autoplay.puzzles.kind import Effort, Fewest
from autoplay.puzzles.reading import Puzzle, Refusal, Solution

__all__ = ["Puzzle", "Solution", "Summary", "play", "read", "solve"]


def read(image: str | os.PathLike[str] | Array, *, kind: str | None = None, profile: str | None = None) -> Puzzle:
    """The puzzle in an image file, or in an array of grey, BGR or BGRA pixels. Raises NoPuzzle with the reason."""
    kinds = registry.named(kind)
    known = profiles.load(profiles.locate(profile)) if profile else profiles.Profile()
    try:
        frame = images.as_frame(image) if isinstance(image, np.ndarray) else images.load(Path(image))
    except BadInput as error:
        raise error if isinstance(image, np.ndarray) else BadInput(f"{image}: {error}") from None
    found = registry.aim(registry.read(frame, kinds, known.looks), known.goal)
    if isinstance(found, Refusal):
        raise NoPuzzle(found.reason)
    return found.puzzle


def solve(
    puzzle: Puzzle | Mapping[str, Any] | Sequence[Any] | str,
    *,
    time: float = 1.0,
    optimal: bool = False,
    fewest: Fewest = "moves",
    goal: str | None = None,
) -> Solution:
    """Solve a Puzzle, its JSON form, rows of tiles, or typed text. An unsolvable puzzle is an answer, not an error."""
    if not 0 < time < math.inf or fewest not in ("moves", "clicks"):
        raise BadInput("time must be a number of seconds above zero, and fewest 'moves' or 'clicks'")
    if isinstance(puzzle, Mapping):
        puzzle = documents.from_json(dict(puzzle))
    if not isinstance(puzzle, Puzzle):
        text = puzzle if isinstance(puzzle, str) else json.dumps(puzzle, default=lambda part: np.asarray(part).tolist())
        first, *more = documents.parse(text)
        if isinstance(first, AutoplayError):
            raise first
        if more:
            raise BadInput(f"there are {len(more) + 1} puzzles; solve takes one")
        puzzle = first
    kind = registry.KINDS[puzzle.kind]
    return kind.answer(puzzle if goal is None else kind.with_goal(puzzle, goal), Effort(time, optimal, fewest))


def play(
    window: str | None = None,
    *,
    region: tuple[int, int, int, int] | None = None,
    levels: int | None = None,
    kind: str | None = None,
    profile: str | bool = True,
    dry_run: bool = False,
    dump: str | os.PathLike[str] | None = None,
    next: Sequence[str] = (),
    wait: float = 30.0,
    goal: str | None = None,
    countdown: int = 3,
) -> Summary:
    """Clear levels in a window or a region (x, y, width, height), or wherever a puzzle is on screen.

    `profile` is a name or path; True uses the game's own, and False uses and saves none.
    """
    options = Options(
        levels=levels, kind=kind, goal=goal, dry_run=dry_run, wait=wait, next=list(next), countdown=countdown
    )
    return wiring.play(window, Box(*region) if region else None, options, profile, dump=Path(dump) if dump else None)
