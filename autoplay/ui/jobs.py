"""What the server asks of a worker, and what it hears back besides the player's events."""

from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from autoplay.core.geometry import Frame
from autoplay.devices.target import Target
from autoplay.player.options import Options
from autoplay.puzzles.reading import Puzzle, Reading, Refusal

Mode = Literal["play", "collect", "hint", "look"]
TO_END = 15  # seconds that a stopped worker is given. It lets go at once, but a browser of ours is slow to close


@dataclass(frozen=True)
class Job:
    mode: Mode
    target: Target
    options: Options
    profile: str | bool = True
    dump: Path | None = None


@dataclass(frozen=True)
class Looked:
    """The result of a look: one frame, for the desk."""

    frame: Frame
    titles: tuple[str, ...]
    found: Reading | Refusal
    profile: str | bool = True  # that it was read with


@dataclass(frozen=True)
class Standing:
    """The level in play, as last confirmed."""

    puzzle: Puzzle


@dataclass(frozen=True)
class Failed:
    reason: str
    traceback: str = ""  # of a fault of ours
