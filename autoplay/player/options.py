"""What the user said about a run."""

from dataclasses import dataclass, field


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
