"""What the session tells its listeners. Frames in events are fit to be saved, but for those of Grabbed."""

import enum
from collections.abc import Callable, Hashable
from dataclasses import dataclass, field
from typing import Any

from autoplay.core.geometry import Box, Frame, Point
from autoplay.core.gestures import Gesture
from autoplay.player.outcome import Status
from autoplay.puzzles.board import Board
from autoplay.puzzles.reading import Puzzle, Reading, Refusal, Solution


@dataclass(frozen=True)
class Level:
    """How one level went."""

    number: int
    puzzle: Puzzle
    status: Status
    detail: str
    moves: int
    seconds: float  # from its being read to the last move
    waited: float = 0.0  # before that, since the last level's last move or the start of the run

    @property
    def ok(self) -> bool:
        return self.status in (Status.CLEARED, Status.NOT_PLAYED)


@dataclass
class Summary:
    """How a run went. `ok` is true when it did all that was asked."""

    levels: list[Level] = field(default_factory=list)
    unreadable: list[int] = field(default_factory=list)  # the numbers of levels that are not among those
    reason: str = ""  # why it ended
    ok: bool = False
    stopped: bool = False  # by the user
    finished: bool = False  # the game has no more levels
    seconds: float = 0.0  # waits included

    @property
    def cleared(self) -> int:
        return sum(level.status is Status.CLEARED for level in self.levels)

    @property
    def unconfirmed(self) -> int:
        return sum(level.status is Status.UNCONFIRMED for level in self.levels)


@dataclass(frozen=True)
class Found:
    number: int
    reading: Reading
    frame: Frame


@dataclass(frozen=True)
class Solved:
    puzzle: Puzzle
    solution: Solution


@dataclass(frozen=True)
class Revised:
    """The level that was found has been cleared as another puzzle than was read, or by another solution."""

    reading: Reading
    solution: Solution


@dataclass(frozen=True)
class Working:
    what: str
    share: float | None


@dataclass(frozen=True)
class Note:
    text: str


@dataclass(frozen=True)
class Finished:
    level: Level
    frame: Frame  # the last one seen
    place: Box  # of the board


@dataclass(frozen=True)
class NotFound:
    """A level was wanted, and none came that can be read."""

    refusal: Refusal
    frame: Frame
    place: Box | None  # where it should be
    number: int | None = None  # if a level seems to be there


@dataclass(frozen=True)
class Grabbed:
    """Every frame, hundreds a second. It may hold other windows, so it is for showing live and never for saving."""

    frame: Frame


@dataclass(frozen=True)
class Confirmed:
    """The screen has shown the level in this position."""

    board: Board[Any, Any]
    position: Hashable


@dataclass(frozen=True)
class Performed:
    gesture: Gesture


class Advice(enum.StrEnum):
    MOVE = enum.auto()
    DONE = enum.auto()  # the goal shows, which is not to say that the game has been won
    DEAD_END = enum.auto()  # it cannot be finished from here
    UNSEEN = enum.auto()  # no board is in plain view, or its position cannot be told


@dataclass(frozen=True)
class Hinted:
    """The advice to a person who plays has changed."""

    advice: Advice
    text: str  # the next move, or why there is none
    route: list[list[Point]]  # each move that is left, from where to where in the frame; empty unless MOVE
    puzzle: Puzzle | None  # what is left of the level, where it lies now
    box: Box | None
    unit: float  # pixels: a cell's pitch or a node's width, to size arrows by


_Live = Grabbed | Confirmed | Performed | Hinted
Event = Found | Solved | Revised | Working | Note | Finished | NotFound | Summary | _Live
Listener = Callable[[Event], None]
