"""The questions that the player asks about a level. Each kind answers them with a Board."""

from __future__ import annotations

import copy
import enum
from abc import ABC, abstractmethod
from collections.abc import Hashable, Sequence
from dataclasses import dataclass
from typing import ClassVar, Generic, Protocol, Self, TypeVar

from autoplay.core.geometry import Box, Frame, Point
from autoplay.core.gestures import Gesture, Input
from autoplay.puzzles.reading import Puzzle, Reader, Reading, Solution


@dataclass(frozen=True)
class Control:
    """A way in which games take moves."""

    name: str  # as in flags and profiles
    needs: Input = Input.POINTER
    includes: Control | None = None  # a plainer control that its gestures make by the way, as a swipe makes a press
    may_deselect: bool = False  # it clicks to select, which in some games undoes a selection that is there already
    rests_on_move: bool = False  # the pointer stays down on the last move, and only the next can take it off


class Certainty(enum.Enum):
    """How sure it is that a level's goal is the game's."""

    CERTAIN = enum.auto()  # as numbers in their order are
    INFERRED = enum.auto()  # it rests on the reading or on custom, so the game must react to it


@dataclass(frozen=True, kw_only=True)
class Move:
    """Each kind adds what the move is."""

    counts: bool = True  # False for one that only picks where to move from
    may_not_show: bool = False  # some games don't show it; then the next move's landing is its proof
    is_doubtful: bool = False  # the game may refuse it, so it must show with the pointer off it


@dataclass(frozen=True)
class Cue:
    """One move as a person makes it."""

    length: int  # how many of the board's moves that is
    course: list[Point]  # from where to where in the frame
    words: str


class FollowThrough(Protocol):
    """What a game may want after the goal, a few gestures at a time."""

    @property
    def was_taken(self) -> bool:
        """Whether any of them has been seen to land."""

    def gestures(self, frame: Frame) -> list[Gesture]:
        """The next ones, given the frame that the last have led to. None are left if it is empty."""


Position = TypeVar("Position", bound=Hashable)
KindOfMove = TypeVar("KindOfMove", bound=Move)


class Board(ABC, Generic[Position, KindOfMove]):
    """One level as it lies on the screen. It may remember the frames that it is given, and nothing else."""

    # Whether play can go on from any position. If not, each move is seen before the next, and a dead end needs a reset.
    forgiving: ClassVar[bool]
    certainty: ClassVar[Certainty]
    reading: Reading
    start: Position
    offset: Point = (0, 0)  # how far it has moved since it was read
    steps_back: bool = False  # its plans can undo moves, so a failed attempt needs no reset
    variant: int = 0  # which solution to ask for
    total_moves: int | None = None  # where every solution has as many, so that a game's counter can check the reading
    revision: Reading | None = None  # the level as dealt, if it is played as another puzzle than was read

    @property
    def box(self) -> Box:
        return self.reading.box.shifted(self.offset)

    def shifted(self, by: Point) -> Self:
        moved = copy.copy(self)
        moved.offset = self.offset[0] + by[0], self.offset[1] + by[1]
        return moved

    def another(self, attempt: int) -> Self:
        """The same level taken another way, after this many attempts have come to nothing."""
        return self

    # The rules

    @abstractmethod
    def puzzle(self, position: Position) -> Puzzle:
        """What is left to solve."""

    @abstractmethod
    def moves(self, position: Position, solution: Solution) -> list[KindOfMove]:
        """The moves of a solution to that puzzle."""

    @abstractmethod
    def after(self, position: Position, move: KindOfMove) -> Position: ...

    @abstractmethod
    def is_goal(self, position: Position) -> bool: ...

    @abstractmethod
    def moves_left(self, position: Position) -> float:
        """A rough count, by which the time for the search is set."""

    @abstractmethod
    def is_near(self, one: Position, other: Position) -> bool:
        """Whether a stray gesture could explain the difference. If not, another level has been dealt."""

    def is_as_meant(self, shown: Position, meant: Position) -> bool:
        """Whether the moves that should lead to one position have all landed, if the game shows the other."""
        return shown == meant

    def safe_unseen(self, position: Position, moves: Sequence[KindOfMove]) -> int:
        """How many of the first moves can go between two looks, so that losing one turns no other into a wrong move."""
        return len(moves)

    def solution_at(self, position: Position) -> Solution | None:
        """The whole solution that has led to this goal, if the position tells."""
        return None

    # Gestures

    @abstractmethod
    def gestures(self, position: Position, moves: Sequence[KindOfMove], control: Control, pace: float) -> list[Gesture]:
        """What makes one move, or one run of them."""

    def run_length(self, moves: Sequence[KindOfMove], control: Control) -> int:
        """How many of the first moves one gesture covers, in a game that takes runs."""
        return 1

    def opening(self, position: Position, control: Control) -> list[Gesture]:
        """What must come before the next move, whenever the pointer has been away."""
        return []

    def pointer_away(self, position: Position, control: Control) -> list[Gesture]:
        """What takes the pointer off the last move, so that an effect which follows it does not pass for that move."""
        return []

    def withdrawal(self, position: Position, control: Control) -> list[Gesture]:
        """What backs out of a move that did not land, doing the least harm."""
        return []

    # Frames

    @abstractmethod
    def shows(self, frame: Frame, sent: Sequence[KindOfMove]) -> Position | None:
        """The position in this frame, given the moves sent since the last one confirmed. None if it is not in view."""

    def drift(self, frame: Frame) -> Point | None:
        """How far it has slipped in this frame, if that is too little to put it out of view."""
        return None

    @abstractmethod
    def confirm(self, position: Position, frame: Frame) -> None:
        """Take this frame as how that position looks."""

    def objection(self, frame: Frame, read: Reader) -> str | None:
        """What speaks against a finished level, in a frame that shows the goal."""
        return None

    def is_gap_filled(self, frame: Frame) -> bool:
        """Whether the game has completed the finished board, as by putting the missing piece in."""
        return False

    def follow_through(self, frame: Frame, control: Control) -> FollowThrough | None:
        """What a game may still wait for, when it has met the goal in this frame with silence."""
        return None

    def next_best(self) -> Board[Position, KindOfMove] | None:
        """The level from its confirmed position towards another goal, if the first was met with silence."""
        return None

    def rival(self, position: Position, refused: Sequence[KindOfMove]) -> Self | None:
        """The level read in another way, by which the game would refuse these moves; or, with none, want more.

        Positions mean the same in it. It has a `revision` if the puzzle is another than was read.
        """
        return None

    def read_in_place(self, frame: Frame) -> Reading | None:
        """A short cut to the next level, where it lies just as this one did. None leaves it to the full search."""
        return None

    def is_a_part(self, reading: Reading) -> bool:
        """Whether the reading could be just what a cover leaves in view of this level."""
        return False

    @abstractmethod
    def is_same_level(self, reading: Reading) -> bool:
        """Whether play can go on from this reading, wherever it lies and at whatever size."""

    @abstractmethod
    def is_next_level(self, reading: Reading) -> bool:
        """Once this level is over: whether the reading shows another, and not what is left of this one."""

    # Advising a person

    @property
    @abstractmethod
    def unit(self) -> float:
        """A cell's pitch or a node's width, in pixels."""

    @abstractmethod
    def cue(self, position: Position, moves: Sequence[KindOfMove]) -> Cue:
        """The first thing to do, of these moves."""

    @property
    def was_read_under_way(self) -> bool:
        """Whether a stroke was on it then, so that its look without one is not known."""
        return False

    def follow(self, frame: Frame) -> Sequence[Position]:
        """Each position that this frame may show, after moves that nobody has told of. Empty if it is not in view."""
        shown = self.shows(frame, ())
        return () if shown is None else (shown,)

    def confirm_followed(self, positions: Sequence[Position], frame: Frame) -> None:
        """Take this frame as how one of those positions looks."""
        self.confirm(positions[0], frame)

    def is_within_reach(self, one: Position, other: Position) -> bool:
        """Whether a few quick moves could explain the difference."""
        return self.is_near(one, other)

    def as_it_stands(self, position: Position) -> Puzzle:
        """What is left to solve with no move taken back, where it lies now."""
        return self.puzzle(position)

    def broken_rule(self, position: Position) -> str | None:
        """One that the game has let the person break, and that is not to be seen in what is left."""
        return None

    def why_stuck(self, position: Position, solution: Solution) -> str:
        """The reason for which there is no solution, for one who sees only the game."""
        return solution.reason

    def earlier(self, position: Position) -> Sequence[Position]:
        """Those that taking moves back would lead to, the oldest first, if the position tells."""
        return ()
