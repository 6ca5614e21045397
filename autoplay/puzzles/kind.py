"""What every kind of puzzle provides, and what the play loop lends it in return."""

from __future__ import annotations

import time
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, ClassVar, Literal, Protocol

from pydantic import BaseModel, ConfigDict

from autoplay.errors import BadInput
from autoplay.geometry import Box, Frame, Point
from autoplay.gestures import Gesture

FORMAT = 1
Fewest = Literal["moves", "clicks"]
Status = Literal["cleared", "played, not confirmed", "failed", "stopped", "solved, not played"]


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
class Effort:
    """How hard to search."""

    seconds: float = 1.0
    optimal: bool = False
    fewest: Fewest = "moves"
    progress: Callable[[str, float | None], None] = lambda what, share: None


class SearchInterrupted(KeyboardInterrupt):
    """Ctrl-C during a search; carries the best solution so far."""

    def __init__(self, best: Solution) -> None:
        self.best = best


@dataclass(frozen=True)
class Reading:
    """A puzzle as found in one frame. Each kind adds what it needs to look again."""

    puzzle: Puzzle
    confidence: float
    box: Box
    solvable: bool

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

    def to_json(self) -> dict[str, Any]:
        return {"format": FORMAT, "kind": "none", "reason": self.reason}


class Settings(BaseModel):
    """A table of a profile. People edit these, so an unknown key is an error."""

    model_config = ConfigDict(extra="forbid", validate_assignment=True, allow_inf_nan=False)


@dataclass
class Habits:
    """How a game takes input: learned in play, and kept in its profile. None is not yet known."""

    control: str | None = None
    runs: bool | None = None  # whether one gesture may cover several moves
    pace: float | None = None  # seconds between gestures
    given: set[str] = field(default_factory=set)  # said by the user, so never unlearned
    lag: float = 0.0  # the longest that the picture took to answer a move
    too_fast: float = 0.0  # the slowest pace at which a move was lost
    notes: dict[str, Any] = field(default_factory=dict)  # what a kind carries from level to level

    def forget(self) -> None:
        for name in {"control", "runs", "pace"} - self.given:
            setattr(self, name, None)


@dataclass(frozen=True)
class Outcome:
    status: Status
    detail: str
    moves: int = 0


class Hands(Protocol):
    """A kind's whole access to the game while it plays a level."""

    habits: Habits

    def now(self) -> float: ...
    def wait(self, seconds: float) -> None: ...
    def grab(self) -> Frame: ...
    def perform(self, gesture: Gesture) -> None: ...
    def say(self, text: str) -> None: ...
    def progress(self, done: int, total: int) -> None: ...
    def solve(self, puzzle: Puzzle, effort: Effort) -> Solution: ...

    def read(self, frame: Frame) -> Reading | Refusal: ...

    def let_go(self) -> None:
        """The last move is made: the pointer is the user's until the next gesture."""

    def reset(self) -> bool:
        """Restart the level, if a way is known."""


class Kind(ABC):
    name: ClassVar[str]
    puzzle: ClassVar[type[Puzzle]]
    look: ClassVar[type[Settings]]  # what `calibrate` stores to make a skin readable
    controls: ClassVar[tuple[str, ...]]
    telltale: ClassVar[str]  # the key that gives the kind away in JSON that doesn't name it

    @abstractmethod
    def read(self, frame: Frame, look: Any = None) -> Iterator[Reading | Refusal]:
        """Attempts, cheapest first. The kinds take turns, and the first reading ends the search."""

    @abstractmethod
    def parse(self, lines: Sequence[tuple[int, str]]) -> Sequence[Puzzle | BadInput] | None:
        """Numbered lines of typed text -> puzzles or their faults; None if the text is not of this kind."""

    @abstractmethod
    def solve(self, puzzle: Any, effort: Effort) -> Solution:
        """Any solution returned has been replayed under the rules."""

    def answer(self, puzzle: Puzzle, effort: Effort) -> Solution:
        """Prepare, solve and time."""
        self.prepare(puzzle, effort)
        began = time.perf_counter()
        try:
            return replace(self.solve(puzzle, effort), seconds=time.perf_counter() - began)
        except SearchInterrupted as stop:
            raise SearchInterrupted(replace(stop.best, seconds=time.perf_counter() - began)) from None

    def prepare(self, puzzle: Any, effort: Effort) -> None:  # noqa: B027
        """Do the one-time work that is not counted against a search's time."""

    @abstractmethod
    def describe(self, puzzle: Any) -> str:
        """A few words, such as '4x4 sliding board'."""

    @abstractmethod
    def instructions(self, puzzle: Any, solution: Any, /) -> str:
        """Steps that a person can follow by hand."""

    @abstractmethod
    def overlay(self, frame: Frame, puzzle: Any, solution: Any, /) -> Frame:
        """A copy of the frame with what was read, and any solution, drawn on it."""

    @abstractmethod
    def picture(self, puzzle: Any, solution: Any, /) -> list[Frame]:
        """The solution as one frame or an animation."""

    @abstractmethod
    def is_new(self, reading: Any, last: Any) -> bool:
        """Whether this is a level to play, given the last one's reading or None."""

    @abstractmethod
    def play(self, reading: Any, frame: Frame, hands: Hands) -> Outcome:
        """Play one level, and report what the frames showed."""

    @abstractmethod
    def learn(self, frame: Frame, box: Box, teacher: Teacher) -> Settings:
        """Turn a person's corrections into a `look`."""


class Teacher(Protocol):
    """The person at `calibrate`: each answer comes from a flag, the keyboard or a click."""

    def text(self, name: str, question: str) -> str: ...
    def point(self, name: str, question: str) -> Point | None: ...
