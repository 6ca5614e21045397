"""A solution -> the bytes of a picture, an animation or a page, for every front."""

from pathlib import Path

from autoplay.core.errors import BadInput
from autoplay.core.geometry import Frame
from autoplay.core.messages import msg
from autoplay.puzzles import registry
from autoplay.puzzles.reading import Puzzle, Solution
from autoplay.storage import images

PAGE = ".html"
SUFFIXES = (*images.SUFFIXES, PAGE)
_MOVING = (".gif", ".webp")
_SLOWEST, _FASTEST = 0.1, 50  # steps a second. Browsers slow a GIF down that asks for more


def check_suffix(path: Path) -> None:
    images.check_suffix(path, SUFFIXES)


def encoded(
    puzzle: Puzzle, solution: Solution, frame: Frame | None, suffix: str, steps_per_second: float = 2.0
) -> tuple[bytes, str | None]:
    """The file, and a note on what it leaves out. `suffix` is as ".gif". A page is in English."""
    check_suffix(Path(f"solution{suffix}"))
    if not solution.solvable:
        raise BadInput(msg("there is no solution to draw: {reason}", reason=solution.reason))
    if not _SLOWEST <= steps_per_second <= _FASTEST:
        raise BadInput(msg("the speed must be from {least} to {most} steps a second", least=_SLOWEST, most=_FASTEST))
    kind, suffix = registry.KINDS[puzzle.kind], suffix.lower()
    if suffix == PAGE:
        from autoplay.puzzles import stepper

        page = stepper.page(kind.sketch(puzzle, solution, frame), kind.describe(puzzle), str, "en")
        return page.encode("utf-8", "replace"), None
    drawing = kind.picture(puzzle, solution, frame) if suffix in _MOVING else kind.still(puzzle, solution, frame)
    return images.encode_as(suffix, drawing.frames, round(1000 / steps_per_second)), drawing.left_out
