"""What the navigator goes by: the screen as it was read, and what is known beside it."""

import enum
from collections.abc import Set
from dataclasses import dataclass

from autoplay.core.geometry import Box
from autoplay.player.navigation.entries import Listing
from autoplay.player.navigation.labels import Role


@dataclass(frozen=True)
class Pressable:
    role: Role
    name: str
    box: Box
    is_new: bool = True  # it was not there in play
    has_a_face: bool = True

    @property
    def key(self) -> str:
        """By which it is known again. OCR reads an arrow beside a label differently each time."""
        return "".join(filter(str.isalnum, self.name))


@dataclass(frozen=True, kw_only=True)
class Screen:
    """Only what is in front, and in plain view."""

    buttons: tuple[Pressable, ...] = ()
    listing: Listing | None = None
    heading: str = ""  # its largest words
    wording: str = ""  # all its letters, by which it is known again
    is_a_dialog: bool = False
    pitch: str | None = None  # the words with which it offers something
    closing_words: str | None = None
    farewell: str | None = None
    tells_of_a_win: bool = False
    tells_of_a_loss: bool = False
    gives_rules: bool = False
    speaks_of_a_game: bool = False
    names_a_level: bool = False

    def has(self, *roles: Role) -> bool:
        return any(button.role in roles and button.is_new for button in self.buttons)


class After(enum.Enum):
    """What came before this wait."""

    NOTHING = enum.auto()
    WIN = enum.auto()
    DOUBT = enum.auto()  # a level that is not confirmed


class Board(enum.Enum):
    """What the search for a puzzle has found."""

    UNSEARCHED = enum.auto()  # a level may be there
    NONE = enum.auto()
    FINISHED = enum.auto()
    SHUFFLING = enum.auto()  # and for long, since a press of ours
    UNREADABLE = enum.auto()  # something like a level
    LIST = enum.auto()  # or a thumbnail in one; or only a level that is small or hard to read
    DECORATION = enum.auto()  # a logo, or a level that waits behind the title; or only a small or dark one


@dataclass(frozen=True, kw_only=True)
class Situation:
    after: After = After.NOTHING
    board: Board = Board.NONE
    place: Box | None = None  # of that board
    has_pressed: bool = False  # in this wait
    has_waited: bool = False  # for long enough that nothing more comes by itself
    has_levels: bool = False  # the game has shown a list of them
    goes_on: bool = False  # one has followed another with no new deal
    played: int | None = None  # the entry of that list up to which this run has come
    tried: Set[str] = frozenset()  # the keys of what has been done on this screen
    proven: Set[str] = frozenset()  # and of what led to an earlier level
    taught: Pressable | None = None  # a button that the user showed, and that is in sight
