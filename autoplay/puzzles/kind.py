"""What every kind of puzzle provides."""

from __future__ import annotations

import time
from abc import ABC, abstractmethod
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any, ClassVar

from pydantic import BaseModel, ConfigDict

from autoplay.core.errors import BadInput
from autoplay.core.geometry import Box, Frame, Point
from autoplay.core.messages import msg
from autoplay.puzzles.board import Board, Control
from autoplay.puzzles.editing import Draft
from autoplay.puzzles.effort import Effort
from autoplay.puzzles.outlines import Outline
from autoplay.puzzles.reading import Puzzle, Reading, Refusal, Solution
from autoplay.puzzles.sketches import Sketch
from autoplay.puzzles.typed.document import Document


@dataclass(frozen=True)
class Drawing:
    frames: list[Frame]  # one, or an animation
    left_out: str | None = None  # what there was no room for, as a Message


@dataclass(frozen=True)
class Example:
    """Something that a person tells `calibrate`, by a flag or on the page."""

    name: str
    help: str  # of the flag
    question: str  # on the page
    is_point: bool = False  # in the picture; or else a text
    is_needed: bool = True


@dataclass(frozen=True)
class Answers:
    """By the names of the examples, as they were typed."""

    typed: Mapping[str, str]

    def text(self, name: str) -> str:
        return self.typed.get(name, "")

    def point(self, name: str) -> Point | None:
        if not (given := self.text(name).strip()):
            return None
        try:
            x, y = map(int, given.replace("\N{FULLWIDTH COMMA}", ",").split(","))
        except ValueError:
            raise BadInput(msg("a point is X,Y in the picture's pixels, not {given!r}", given=given[:40])) from None
        return x, y


class SearchInterrupted(KeyboardInterrupt):
    """Ctrl-C during a search; carries the best solution so far."""

    def __init__(self, best: Solution) -> None:
        self.best = best


class Settings(BaseModel):
    """A table of a profile. People edit these, so an unknown key is an error."""

    model_config = ConfigDict(extra="forbid", validate_assignment=True, allow_inf_nan=False)


class Kind(ABC):
    """Each imports its parts for reading and playing when first used, so that `solve` starts without them."""

    name: ClassVar[str]
    label: ClassVar[str]  # what people call it
    typed_form: ClassVar[str]  # how it is typed, in a few words
    puzzle: ClassVar[type[Puzzle]]
    solution: ClassVar[type[Solution]]
    telltale: ClassVar[str]  # the key that gives the kind away in JSON that doesn't name it
    owns_telltale: ClassVar[bool] = True  # False for a word under which people's code keeps other kinds too
    rule_keys: ClassVar[tuple[str, ...]] = ()  # other programs' keys that would change its rules, and so are refused
    examples: ClassVar[tuple[Example, ...]]  # what `learn` must be told

    @property
    @abstractmethod
    def calibration(self) -> type[Settings]:
        """What `calibrate` stores to make a skin readable."""

    @property
    @abstractmethod
    def draft(self) -> type[Draft]:
        """What a person fixes a reading in."""

    @property
    @abstractmethod
    def controls(self) -> tuple[Control, ...]:
        """In the order to try them."""

    @abstractmethod
    def read(self, frame: Frame, calibration: Any = None) -> Iterator[Reading | Refusal]:
        """Attempts, cheapest first. The kinds take turns, and the first reading ends the search."""

    @abstractmethod
    def corrected(self, frame: Frame, puzzle: Any, /) -> Reading:
        """A person's own reading of the frame, fit to be played. Raises BadInput if the puzzle does not lie in it."""

    @abstractmethod
    def likeness(self, document: Document, /) -> float:
        """How much the document's sample looks like this kind, faults or none. Only the likest kind parses it."""

    @abstractmethod
    def parse(self, document: Document, /) -> Sequence[Puzzle | BadInput]:
        """Each puzzle or its fault. Raises BadInput for a fault that spoils them all."""

    @abstractmethod
    def solve(self, puzzle: Any, effort: Effort) -> Solution:
        """Any solution returned has been replayed under the rules. Raises SearchLimit if it can give no verdict."""

    @abstractmethod
    def verify(self, puzzle: Any, solution: Any, /) -> None:
        """Replays it under the rules. Raises ValueError or LookupError unless it solves this puzzle."""

    def answer(self, puzzle: Puzzle, effort: Effort) -> Solution:
        """Prepare, solve and time."""
        self.prepare(puzzle, effort)
        began = time.perf_counter()
        try:
            return replace(self.solve(puzzle, effort), seconds=time.perf_counter() - began)
        except SearchInterrupted as stop:
            raise SearchInterrupted(replace(stop.best, seconds=time.perf_counter() - began)) from None

    def expect(self, puzzle: Any, /) -> None:  # noqa: B027
        """Start in the background whatever a puzzle like this will need."""

    def prepare(self, puzzle: Any, effort: Effort) -> None:  # noqa: B027
        """Do or await the one-time work that is not counted against a search's time."""

    def check_goal(self, goal: str) -> None:  # noqa: B027
        """Raises BadInput if the kind has a choice of goals, and this text names none."""

    def with_goal(self, puzzle: Any, goal: str, /) -> Puzzle:
        """Raises BadInput if the goal does not fit. A kind with only one goal keeps that."""
        return puzzle

    def other_goal(self, puzzle: Any, /) -> str | None:
        """A goal worth trying, where the usual one has no solution."""
        return None

    def reachable_goals(self, puzzle: Any, /) -> list[str]:
        """The named goals that have a solution, for a person to choose from."""
        return []

    @abstractmethod
    def describe(self, puzzle: Any, /) -> str:
        """A few words, such as '4x4 sliding board'."""

    @abstractmethod
    def instructions(self, puzzle: Any, solution: Any, /) -> str:
        """Steps that a person can follow by hand."""

    @abstractmethod
    def overlay(self, frame: Frame, puzzle: Any, /) -> Frame:
        """A copy of the frame with what was read drawn on it."""

    @abstractmethod
    def outline(self, puzzle: Any, /, frame_box: Box | None = None) -> Outline:
        """What was read, as shapes in the picture's pixels. The view is the frame, or else closes round the puzzle."""

    @abstractmethod
    def picture(self, puzzle: Any, solution: Any, frame: Frame | None, /) -> Drawing:
        """An animation, on the frame that the puzzle was read in if there is one. Raises BadInput if it is too long."""

    def still(self, puzzle: Any, solution: Any, frame: Frame | None, /) -> Drawing:
        """For formats that are mostly seen unmoving. A kind whose solution fits in one frame gives that."""
        return self.picture(puzzle, solution, frame)

    @abstractmethod
    def sheet(self, puzzle: Any, solution: Any, /) -> Drawing:
        """The solution as a panel for each step."""

    @abstractmethod
    def sketch(self, puzzle: Any, solution: Any, /, frame: Frame | None = None) -> Sketch:
        """The solution as a drawing to step through, on the frame if the puzzle has a place in it."""

    @abstractmethod
    def is_same(self, one: Any, other: Any, /) -> bool:
        """Whether they are one level, wherever each lies."""

    @abstractmethod
    def board(self, reading: Any, earlier: Any, /) -> Board[Any, Any]:
        """The level that was read, ready to be played. `earlier` is this kind's board before it, or None."""

    @abstractmethod
    def learn(self, frame: Frame, box: Box, answers: Answers) -> Settings:
        """Turn a person's corrections into a `calibration`."""

    def suggested_answers(self, puzzle: Any, /) -> dict[str, str]:
        """To those of its examples that a reading, or a fixed one, can answer."""
        return {}
