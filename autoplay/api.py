"""The public functions."""

import contextlib
import json
import math
import os
import threading
from collections.abc import Iterable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import Annotated, Any, TypeVar

import numpy as np
from PIL import Image
from pydantic import Field, TypeAdapter, ValidationError

from autoplay.core.errors import AutoplayError, BadInput, DesktopError
from autoplay.core.geometry import Array, Box
from autoplay.devices.target import Target
from autoplay.player.events import Summary
from autoplay.player.options import Options
from autoplay.puzzles import documents, registry
from autoplay.puzzles.effort import Effort, Fewest
from autoplay.puzzles.reading import Puzzle, Solution
from autoplay.storage import files
from autoplay.wiring import drawings, inputs, jobs

__all__ = ["Puzzle", "Solution", "Summary", "draw", "load", "play", "read", "solve"]

Picture = str | os.PathLike[str] | bytes | Image.Image | Array
Value = TypeVar("Value")

_pointer = threading.Lock()


def _checked(name: str, value: Value, expected: Any) -> Value:
    try:
        return TypeAdapter(expected).validate_python(value)
    except ValidationError as error:
        raise BadInput(f"{name}: {files.explain(error)}") from None


def _profile_name(profile: Any) -> Any:
    return os.fspath(profile) if isinstance(profile, os.PathLike) else _checked("profile", profile, str | bool | None)


def read(image: Picture, *, kind: str | None = None, profile: str | None = None) -> Puzzle:
    """The puzzle in an image: a file, its bytes, a PIL image, or an array of grey, BGR or BGRA pixels.

    Raises NoPuzzle with the reason.
    """
    name = _profile_name(profile)
    return inputs.read(inputs.frame_of(image), _checked("kind", kind, str | None), None if name is True else name)


def _as_json(value: object) -> str:
    def plain(part: Any) -> Any:
        if isinstance(part, Mapping):
            return dict(part)
        if isinstance(part, Sequence) or hasattr(part, "__array__"):
            return np.asarray(part).tolist()
        raise TypeError(f"{type(part).__name__} is no part of one")

    try:
        return json.dumps(value, default=plain, ensure_ascii=False)
    except (TypeError, ValueError, RecursionError) as error:
        raise BadInput(f"expected a puzzle: {error}") from None


def _puzzles(given: Any, kind: str | None) -> Iterable[Puzzle | AutoplayError]:
    def say(text: str) -> None:
        """Titles are passed over in silence."""

    if isinstance(given, Puzzle):
        return [given]
    is_pixels = isinstance(given, np.ndarray) and given.ndim == 3 and len(given) > 1  # a board has two dimensions
    if is_pixels or isinstance(given, Image.Image):
        return [read(given, kind=kind)]
    if isinstance(given, bytes | bytearray | memoryview):
        return [found.puzzle for found in inputs.in_bytes(bytes(given), kind, None, say)]
    if isinstance(given, os.PathLike) or (isinstance(given, str) and _is_a_path(given)):
        try:
            return [found.puzzle for found in inputs.in_file(Path(os.fsdecode(given)), kind, None, say)]
        except BadInput as error:
            raise BadInput(f"{given}: {error}") from None
    if isinstance(given, Mapping) and given.keys() & {"kind", "format"}:
        return [documents.from_json(dict(given))]
    return documents.parse(given if isinstance(given, str) else _as_json(given), kind)


def _is_a_path(text: str) -> bool:
    return "\n" not in text and Path(text).suffix.lower() in inputs.SUFFIXES


def _only_puzzle(given: Any, kind: str | None, function: str) -> Puzzle:
    found, *more = _puzzles(given, kind)
    if isinstance(found, AutoplayError):
        raise found
    if more:
        raise BadInput(f"there are {len(more) + 1} puzzles; {function} takes one")
    return found


def _aimed(puzzle: Puzzle, goal: str | None) -> Puzzle:
    return puzzle if goal is None else registry.KINDS[puzzle.kind].with_goal(puzzle, _checked("goal", goal, str))


def load(dump: str | os.PathLike[str] | bytes | Mapping[str, Any]) -> Puzzle:
    """The puzzle in a dump: its path, its bytes, its text or its JSON as a dict. Typed text will do too."""
    return _only_puzzle(dump, None, "load")


def solve(
    puzzle: Puzzle | Mapping[str, Any] | Sequence[Any] | Picture,
    *,
    time: float = 1.0,
    optimal: bool = False,
    fewest: Fewest = "moves",
    goal: str | None = None,
    kind: str | None = None,
) -> Solution:
    """Solve a Puzzle, its JSON form, its rows, typed text, a dump's path or an image.

    An unsolvable puzzle is an answer, not an error. Raises SearchLimit if it cannot be told within the limits.
    """
    seconds = _checked("time", time, Annotated[float, Field(gt=0, lt=math.inf)])
    effort = Effort(seconds, bool(optimal), _checked("fewest", fewest, Fewest))
    found = _aimed(_only_puzzle(puzzle, _checked("kind", kind, str | None), "solve"), goal)
    return registry.KINDS[found.kind].answer(found, effort)


def _check_solves(puzzle: Puzzle, solution: Solution) -> None:
    kind = registry.KINDS[puzzle.kind]
    if not isinstance(solution, Solution):
        raise BadInput(f"solution: expected what `solve` returns, not {type(solution).__name__}")
    if not solution.solvable:
        return  # drawing it is refused, with its reason
    if not isinstance(solution, kind.solution):
        raise BadInput("the solution is that of another kind of puzzle")
    try:
        kind.verify(puzzle, solution)
    except (ValueError, LookupError):
        raise BadInput(
            "the solution does not solve this puzzle; if `solve` was given a goal, give it here too"
        ) from None


def _is_same_file(path: Path, other: object) -> bool:
    return (
        isinstance(other, str | os.PathLike)
        and files.exists(path)
        and files.exists(Path(other))
        and path.samefile(other)
    )


def draw(
    puzzle: Puzzle | Mapping[str, Any] | Sequence[Any] | Picture,
    solution: Solution,
    path: str | os.PathLike[str],
    *,
    image: Picture | None = None,
    goal: str | None = None,
) -> str | None:
    """Save a solution as a picture, an animation or an HTML page, by the path's suffix.

    It is drawn on the `image` that the puzzle was read in, if that is given. Returns a note on what was left out.
    """
    file = Path(_checked("path", path, Path))
    drawings.check_suffix(file)
    if _is_same_file(file, image) or _is_same_file(file, puzzle):
        raise BadInput(f"drawing would write {file} over its own input; choose another place for it")
    found = _aimed(_only_puzzle(puzzle, None, "draw"), goal)
    _check_solves(found, solution)
    data, left_out = drawings.encoded(found, solution, None if image is None else inputs.frame_of(image), file.suffix)
    files.write(file, data)
    return left_out


@contextlib.contextmanager
def _only_player() -> Iterator[None]:
    if not _pointer.acquire(blocking=False):
        raise DesktopError("another thread is playing, and there is only one pointer")
    try:
        yield
    finally:
        _pointer.release()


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
    url: str | os.PathLike[str] | None = None,
    headless: bool = False,
    phone: bool = False,
    browser: str | None = None,
    android: bool = False,
    serial: str | None = None,
) -> Summary:
    """Clear levels in a window or a region (x, y, width, height), or wherever a puzzle is on screen.

    Or elsewhere: at a `url`, in the tab named `window` of the `browser` at a DevTools address, or on `android`.
    `profile` is a name or path; True uses the game's own, and False uses and saves none.
    """
    options = Options(
        levels=_checked("levels", levels, int | None),
        kind=_checked("kind", kind, str | None),
        goal=_checked("goal", goal, str | None),
        dry_run=bool(dry_run),
        wait=_checked("wait", wait, float),
        next=list(_checked("next", next, list[str])),
        countdown=_checked("countdown", countdown, int),
    )
    side = Annotated[float, Field(gt=0, lt=math.inf)]
    place = Annotated[float, Field(allow_inf_nan=False)]
    box = None if region is None else Box(*_checked("region", region, tuple[place, place, side, side]))
    folder = Path(_checked("dump", dump, Path)) if dump else None
    target = Target(
        window=_checked("window", window, str | None),
        region=box,
        url=os.fsdecode(url) if isinstance(url, os.PathLike) else _checked("url", url, str | None),
        headless=bool(headless),
        phone=bool(phone),
        browser=_checked("browser", browser, str | None),
        android=bool(android),
        serial=_checked("serial", serial, str | None),
    )
    with _only_player() if target.is_desktop else contextlib.nullcontext():
        return jobs.play(target, options, _profile_name(profile), dump=folder)
