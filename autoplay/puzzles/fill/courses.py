"""Other paths to aim at, when the game will not have the first."""

from autoplay.core.errors import SearchLimit
from autoplay.puzzles.effort import Effort
from autoplay.puzzles.fill import rules
from autoplay.puzzles.fill.rules import Fill, Path
from autoplay.puzzles.fill.solve import solve

_SEARCH = 0.3  # seconds; a real level takes milliseconds
_FURTHEST_BACK = 40  # steps


def _path(puzzle: Fill, variant: int = 0) -> Path:
    """Empty if none is found."""
    try:
        return solve(puzzle, Effort(seconds=_SEARCH, variant=variant)).path
    except SearchLimit:
        return ()


def can_be_finished(puzzle: Fill, path: Path) -> bool:
    return bool(_path(rules.remainder(puzzle, path)))


def ending_on_the_last_number(puzzle: Fill) -> Fill:
    """If it can. Most games demand that, so it is worth stepping back for."""
    if puzzle.end or len(puzzle.waypoints) < 2:
        return puzzle
    stricter = puzzle.model_copy(update={"end": puzzle.waypoints[-1]})
    return stricter if can_be_finished(stricter, ()) else puzzle


def worth_keeping(puzzle: Fill, path: Path) -> Path:
    """The longest part of the path that can be finished; or all of it, if none is found."""
    parts = (path[:length] for length in range(len(path), max(0, len(path) - _FURTHEST_BACK), -1))
    return next((part for part in parts if can_be_finished(puzzle, part)), path)


def first_paths(puzzle: Fill, most: int) -> list[Path]:
    """Different solutions, in the order of the variants that ask for them."""
    found: list[Path] = []
    while len(found) < most and (path := _path(puzzle, len(found))) and path not in found:
        found.append(path)
    return found


def shared(one: Path, other: Path) -> int:
    """For how many cells two paths go together."""
    pairs = enumerate(zip(one, other, strict=False))
    return next((place for place, (ours, theirs) in pairs if ours != theirs), min(len(one), len(other)))
