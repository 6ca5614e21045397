"""Noticing a level that is new, still, and plain to read."""

import enum
import math
from dataclasses import dataclass
from typing import Any

from autoplay.core.geometry import Box, Frame
from autoplay.core.messages import msg
from autoplay.player.game import Game
from autoplay.player.screen.finger import Finger, FingerWatch
from autoplay.puzzles import registry
from autoplay.puzzles.board import Board
from autoplay.puzzles.reading import Reading, Refusal
from autoplay.vision.compare import changed_share, contrast, displacement, has_a_backdrop, is_mostly_darker
from autoplay.vision.stillness import RESTLESS, Stillness, is_same

_STILL = 0.12  # seconds for which the board's pixels must not change
_STILL_IF_SUDDEN = 0.02  # a level that took the last one's place from one frame to the next is not being animated
_STILL_AT_FIRST = 0.36  # a page that is loading pauses for longer
_STILL_IF_SHUFFLING = 0.6  # a shuffle may be shown move by move
_STILL_IF_REPEATED = 1.5  # the way to the next level may lead through the last one, dealt again
_LIVELY = 0.8  # or, where they never stop, for which its readings must agree
_SEARCH_AGAIN = 2.0
_FINGER_RESTS = 1.2  # at an end of its way
_FINGER_PASSES = 4.0  # in which a finger has left each part of the board in sight
_DIALOG_STAYS = 8.0  # after which a darker page may be a new theme
_CLOCK, _FIDGET = 0.003, 0.01  # shares of a frame that may change with no level coming
_SCRAP = 1 / 16  # of the last board's area: an icon, or a digit that a cover has cut, may read as a tiny figure


class Readiness(enum.Enum):
    READY = enum.auto()
    MAY_BE_SHUFFLING = enum.auto()  # it has no solution, which is a reason to look again
    BEHIND_DIALOG = enum.auto()  # dimmed, or a dialog that reads as a puzzle; if it stays, it must be a new theme


SETTLING_SECONDS = {Readiness.READY: 0.0, Readiness.MAY_BE_SHUFFLING: 2.0, Readiness.BEHIND_DIALOG: 10.0}


@dataclass(frozen=True)
class Played:
    """The level before."""

    board: Board[Any, Any]
    first_frame: Frame
    frame: Frame  # the last of play
    is_over: bool = True  # if not, it is no news that its lines are fresh


def _lies_in(inner: Box, outer: Box) -> bool:
    return inner.overlap(outer).area > 0.9 * inner.area


def is_a_repeat(last: Board[Any, Any], reading: Reading) -> bool:
    """Where pieces move, every deal of one size is the same level, so that tells nothing."""
    return not last.forgiving and last.is_same_level(reading)


def _follows(last: Board[Any, Any], reading: Reading, frame: Frame) -> bool:
    """Pieces that had to be corrected are misread at the goal too, and would then pass for another deal."""
    if last.reading.is_corrected and last.forgiving and _lies_in(last.box, Box.of(frame)):
        shown = last.shows(frame, [])
        if shown is not None and last.is_goal(shown):
            return False
    return last.is_next_level(reading)


def _keeps_its_place(reading: Reading) -> bool:
    """Where pieces move, one in flight would pass for a finger, and the median for a position."""
    return not registry.KINDS[reading.puzzle.kind].board(reading, None).forgiving


class Arrival:
    def __init__(self, game: Game, last: Played | None) -> None:
        self._game = game
        self._last = last
        self._screen: Stillness | None = None  # from the first frame on
        self._place = Stillness(game.now, last.frame) if last else None  # where the last board lay
        self._tried_in_place: Frame | None = None  # in vain
        self._rest_needed = _STILL  # by the last reading
        self._changes = 0  # frames in the latest spell of change where the last board lay
        self._legible: Reading | None = None  # a blinking tile may make some frames in between unreadable
        self._agreed_since = self._began = game.now()
        self._has_skipped = False  # the search of the latest frame
        self._searched_at = -math.inf
        self._is_shuffling = False
        self._fingers = FingerWatch(game.now)
        self._awaits_finger = False  # one may be in the last reading
        self.finger: Finger | None = None  # that the last reading was made without
        self.found: Reading | Refusal = Refusal(msg("nothing has been read"))
        self.readiness: Readiness | None = None  # None while no new level is in sight
        self.is_behind = False  # a search has been put off

    @property
    def is_in_sight(self) -> bool:
        """A new level, though it may not be ready yet."""
        return self.readiness not in (None, Readiness.BEHIND_DIALOG)

    @property
    def is_changing(self) -> bool:
        """As often as a shuffle does."""
        return self._screen is not None and self._screen.seconds < _STILL_IF_SHUFFLING

    def has_read(self, frame: Frame) -> bool:
        box = self._last.board.box if self._last else None
        return self._screen is not None and is_same(self._screen.last_read, frame, box)

    def has_searched(self, frame: Frame) -> bool:
        """Whether a level in this frame would have been found, give or take what moves all the time."""
        if self._screen is None or self.is_behind:
            return False
        is_restless = self._screen.seconds < _STILL
        return changed_share(self._screen.last_read, frame) <= (_FIDGET if is_restless else _CLOCK)

    def _only_fidgets(self, frame: Frame, screen: Stillness) -> bool:
        """Something small keeps moving where no level was found. A search of each frame would hold all else up."""
        is_recent = self._game.now() - self._searched_at < _SEARCH_AGAIN
        return isinstance(self.found, Refusal) and is_recent and screen.seconds < _STILL and self.has_searched(frame)

    def put_off(self) -> None:
        """In place of `see`."""
        self.is_behind = True

    def _is_new(self, reading: Reading, frame: Frame) -> bool:
        last = self._last
        if last is None:
            return not reading.finished
        is_elsewhere = not reading.box.overlap(last.board.box).area
        if is_elsewhere and changed_share(last.frame, frame, reading.box) < 0.02:
            return False  # a second player's board, which was there all along
        if not last.is_over and not last.board.forgiving and last.board.is_same_level(reading):
            return False
        return _follows(last.board, reading, frame) and not self._has_only_moved(last, reading, frame)

    def _has_only_moved(self, last: Played, reading: Reading, frame: Frame) -> bool:
        """Whether it is the finished board, pushed aside by the news of the win."""
        box, near = last.board.box, 0.03 * last.board.box.width
        is_the_same_size = math.dist(reading.box[2:], box[2:]) < near
        if not is_the_same_size or math.dist(reading.box.centre, box.centre) < 2 or frame.shape != last.frame.shape:
            return False
        offset = displacement(last.frame, box, frame)
        return offset is not None and not _follows(last.board.shifted(offset), reading, frame)

    def _is_behind_dialog(self, reading: Reading, frame: Frame) -> bool:
        last = self._last
        is_a_scrap = last is not None and reading.box.area < _SCRAP * last.board.box.area
        if last and (is_a_scrap or last.board.is_a_part(reading)):
            return True
        if last is None or changed_share(last.frame, frame) <= 0.5:
            return False
        box = last.board.box
        if reading.box.area < 0.7 * box.area and is_mostly_darker(last.frame, frame) and _lies_in(reading.box, box):
            return True  # what a dialog leaves in view of the old board
        same_place = reading.box.overlap(box).area > 0.9 * max(reading.box.area, box.area)
        dimmed = same_place and contrast(frame, reading.box) < 0.7 * contrast(last.frame, box)
        return dimmed or not reading.resembles(last.board.reading)

    def _classify(self, found: Reading | Refusal, frame: Frame) -> Readiness | None:
        if isinstance(found, Refusal) or not self._is_new(found, frame):
            return None
        if self._is_behind_dialog(found, frame):
            return Readiness.BEHIND_DIALOG
        return Readiness.READY if found.solvable else Readiness.MAY_BE_SHUFFLING

    def _read_in_place(self, frame: Frame, last_read: Frame) -> Reading | None:
        last = self._last
        if last is None or frame.shape != last.frame.shape or not changed_share(last_read, frame, last.board.box):
            return None
        if self._tried_in_place is not None and not changed_share(self._tried_in_place, frame, last.board.box):
            return None
        found = last.board.read_in_place(frame)
        self._tried_in_place = None if found else frame
        return found if found and self._is_new(found, frame) else None

    def _count_change(self, frame: Frame) -> bool:
        """Returns whether this frame ends a spell of quiet where the last board lay."""
        if self._last is None or self._place is None:
            return False
        was_quiet = self._place.seconds > RESTLESS
        self._place.see(frame, self._last.board.box)
        if not self._place.is_still:
            self._changes = 1 if was_quiet else self._changes + 1
        return was_quiet and not self._place.is_still

    def _read_without_finger(self) -> Reading | None:
        finger = self._fingers.finger()
        found = self._game.read(finger.page) if finger else None
        if isinstance(found, Reading) and _keeps_its_place(found):
            self.finger, self._awaits_finger = finger, False
            return found
        self.finger = None
        return None

    def _search(self, frame: Frame, in_place: Reading | None) -> Reading | Refusal:
        """In this frame; or, if a finger may have a part in what it shows, in the median of several."""
        had_finger = self.finger is not None
        if had_finger and (without := self._read_without_finger()):
            return without
        found = in_place or self._game.read(frame)
        if isinstance(found, Refusal):
            self._awaits_finger = found.is_near_miss
        else:
            self._awaits_finger = self._fingers.may_be_over(found.box) and _keeps_its_place(found)
        return (self._read_without_finger() if self._awaits_finger and not had_finger else None) or found

    def _read(self, frame: Frame, screen: Stillness, may_search: bool) -> None:
        began = self._game.now()
        is_early = began - self._began < _DIALOG_STAYS
        self._has_skipped = self._last is not None and is_early and has_a_backdrop(self._last.frame, frame)
        if self._has_skipped:  # a search would hold up the press that closes it
            screen.note_read(began)
            self.found, self.readiness = Refusal(msg("a dialog lies over the page")), None
            return
        in_place = self._read_in_place(frame, screen.last_read)
        self.is_behind = not (in_place or may_search)
        if self.is_behind:
            return
        screen.note_read(began)
        if in_place and self._changes == 1:
            self._rest_needed = _STILL_IF_SUDDEN
        elif self._is_shuffling:
            self._rest_needed = _STILL_IF_SHUFFLING
        else:
            self._rest_needed = _STILL if self._last else _STILL_AT_FIRST
        self.found = self._search(frame, in_place)
        if self._last and isinstance(self.found, Reading) and is_a_repeat(self._last.board, self.found):
            self._rest_needed = _STILL_IF_REPEATED
        self._searched_at = self._game.now()
        self.readiness = self._classify(self.found, frame)
        if isinstance(self.found, Reading):
            if self._legible is None or not self.found.agrees(self._legible):
                self._agreed_since = began
            self._legible = self.found

    def _has_settled(self, frame: Frame, screen: Stillness) -> bool:
        if self.readiness is None or isinstance(self.found, Refusal):
            return False
        now = self._game.now()
        is_unchanged = frame is not screen.last_read and is_same(screen.last_read, frame, self.found.box)
        is_still = is_unchanged and now - screen.read_at >= (
            _FINGER_RESTS if self._awaits_finger else self._rest_needed
        )
        keeps_agreeing = screen.read_at - self._agreed_since >= (_FINGER_PASSES if self._awaits_finger else _LIVELY)
        return (is_still or keeps_agreeing) and now - self._agreed_since >= SETTLING_SECONDS[self.readiness]

    def see(self, frame: Frame, may_search: bool = True, is_shuffling: bool = False) -> Reading | None:
        """Give it each frame in turn. Returns the new level once it is ready to be played.

        Searching a dialog for a puzzle takes up to a second, so it can be put off while that dialog's words are read.
        """
        self._is_shuffling = is_shuffling
        is_the_first = self._screen is None and self._last is None
        screen = self._screen = self._screen or Stillness(self._game.now, self._last.frame if self._last else frame)
        screen.see(frame)
        self._fingers.see(frame)
        is_sudden = self._count_change(frame)
        self.is_behind = False
        if not (self._has_settled(frame, screen) or self._only_fidgets(frame, screen)):
            is_overdue = self._has_skipped and self._game.now() - self._began > _DIALOG_STAYS
            if (
                is_the_first
                or is_overdue
                or screen.is_worth_reading(self.found.box if isinstance(self.found, Reading) else None)
            ):
                self._read(frame, screen, may_search)
            elif is_sudden:  # reading in place is cheap, and if this is the new level, its stillness counts from now
                self._read(frame, screen, may_search=False)
        return self.found if isinstance(self.found, Reading) and self._has_settled(frame, screen) else None
