"""What every kind's puzzles, solutions and readings have in common."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from pydantic import BaseModel, ConfigDict

from autoplay.core.errors import BadInput
from autoplay.core.geometry import Box, Frame
from autoplay.core.messages import msg

FORMAT = 1
_NEAR_MISS = 0.3  # likeness
_LEAST_CELL = 4  # pixels


class Puzzle(BaseModel):
    """A position under one kind's rules. `to_json` gives its stored form."""

    model_config = ConfigDict(frozen=True, populate_by_name=True, allow_inf_nan=False)
    kind: str

    def to_json(self) -> dict[str, Any]:
        return {"format": FORMAT, **self.model_dump(mode="json", by_alias=True, exclude_none=True)}


@dataclass(frozen=True, kw_only=True)
class Solution:
    """The answer to a puzzle. Each kind adds its steps; one that is not `solvable` has a `reason`."""

    solvable: bool = True
    reason: str = ""
    seconds: float = 0.0

    def _steps(self) -> dict[str, Any]:
        return {}

    def to_json(self) -> dict[str, Any]:
        body = self._steps() if self.solvable else {"reason": self.reason}
        return {"solvable": self.solvable, **body, "seconds": round(self.seconds, 6)}


@dataclass(frozen=True)
class Reading:
    """A puzzle as found in one frame. Each kind adds what it needs to look again."""

    puzzle: Puzzle
    confidence: float
    box: Box
    solvable: bool
    is_guess: bool = field(default=False, kw_only=True)  # it stands only once the game has confirmed it
    is_corrected: bool = field(default=False, kw_only=True)  # a person's own, which no reader may overrule

    @property
    def finished(self) -> bool:
        """Whether it is plain from this frame alone that nothing is left to play."""
        return False

    def with_puzzle(self, puzzle: Any) -> Reading:
        """The same, with another goal."""
        return replace(self, puzzle=puzzle)

    def agrees(self, other: Reading) -> bool:
        """Whether both show the same puzzle in the same place."""
        return self.puzzle == other.puzzle

    def resembles(self, other: Reading) -> bool:
        """Whether both could be levels of one game."""
        return self.puzzle.kind == other.puzzle.kind

    def to_json(self) -> dict[str, Any]:
        return {**self.puzzle.to_json(), "confidence": round(self.confidence, 3)}


@dataclass(frozen=True)
class Refusal:
    reason: str
    places: tuple[Box, ...] = ()  # where the doubt is
    likeness: float = 0.0  # 0 to 1: how near it came to being a puzzle; the nearest one's reason is shown
    best_guess: Reading | None = None  # of a near tie that can be settled by playing it

    @property
    def is_near_miss(self) -> bool:
        return self.likeness >= _NEAR_MISS

    def advice(self, frame: Frame) -> str:
        inside = Box.of(frame).grown(-2)
        if any(place.overlap(inside).area < 0.99 * place.area for place in self.places):
            return msg("the board may run past the window's edge: scroll it into view, or zoom out")
        return msg("if a fresh level is in plain sight, try `autoplay calibrate`")

    def to_json(self) -> dict[str, Any]:
        return {"format": FORMAT, "kind": "none", "reason": self.reason}


def for_play(found: Reading | Refusal) -> Reading | Refusal:
    """A near tie is no answer to print, but it can be played: the game will tell which way is right."""
    return replace(found.best_guess, is_guess=True) if isinstance(found, Refusal) and found.best_guess else found


def misplaced() -> BadInput:
    return BadInput(
        msg("the corrected puzzle does not lie in its picture, so it cannot be played; draw it over the game's board")
    )


def place_in(frame: Frame, board: Sequence[float] | None, shape: tuple[int, int]) -> Box:
    """The box of a corrected board with so many rows and columns. Raises BadInput unless every cell can be pressed."""
    box = Box(*(board or (0, 0, 0, 0)))
    pitch = min(box.height / shape[0], box.width / shape[1])
    centres = box.grown(-pitch / 2)
    corners = centres[:2], (centres.x + centres.width, centres.y + centres.height)
    if pitch < _LEAST_CELL or not all(Box.of(frame).holds(corner) for corner in corners):
        raise misplaced()
    return box


Reader = Callable[[Frame], Reading | Refusal]
