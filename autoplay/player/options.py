"""What the user said about a run."""

from dataclasses import dataclass, field

from autoplay.core.geometry import Frame
from autoplay.puzzles.reading import Puzzle


@dataclass(frozen=True)
class Correction:
    """A person's own reading of the first level. The puzzle's coordinates are those of the frame.

    The frame was grabbed from the target that is played. Other windows and a browser's bars may be painted over in it.
    """

    puzzle: Puzzle
    frame: Frame = field(repr=False, compare=False)


@dataclass(frozen=True)
class Options:
    """It overrides the profile, and is not saved in it."""

    levels: int | None = None
    kind: str | None = None
    goal: str | None = None
    dry_run: bool = False
    wait: float = 30.0  # seconds, for a next level and for a cover to go
    countdown: int = 3  # seconds before play in a window that the user did not name
    control: str | None = None
    runs: bool | None = None
    pace: float | None = None
    next: list[str] = field(default_factory=list)
    reset: list[str] = field(default_factory=list)
    correction: Correction | None = None
