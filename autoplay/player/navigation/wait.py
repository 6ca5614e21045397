"""The one wait for a puzzle: the first, or the next after a level."""

import contextlib
import math
from collections.abc import Callable
from typing import NamedTuple

from autoplay.core.errors import Blocked, Resized
from autoplay.core.geometry import Box, Frame
from autoplay.core.messages import msg
from autoplay.player.game import Game
from autoplay.player.navigation import lists, screens
from autoplay.player.navigation.facts import Board
from autoplay.player.navigation.navigator import Navigator, Sight
from autoplay.player.navigation.route import Route
from autoplay.player.screen import unreadable
from autoplay.player.screen.arrival import SETTLING_SECONDS, Arrival, Played
from autoplay.player.screen.finger import Finger
from autoplay.player.text.reader import TextReader
from autoplay.puzzles import registry
from autoplay.puzzles.board import Certainty
from autoplay.puzzles.reading import Reading, Refusal
from autoplay.vision import compare
from autoplay.vision.stillness import Stillness

# Seconds.
FIRST_WAIT = 5.0  # for a page that is still loading
_PAUSE = 0.02  # between frames
_NEVER_STILL = max(SETTLING_SECONDS.values()) + 5
_WORDS_FIRST = 2.0  # after a level, in which a search for the next, which may take a second, gives way to its words
_UNREAD_IN_PLAY, _UNREAD_IN_PASSING = 2.5, 0.7  # for which a level that cannot be read must stay, to be taken for one
_LONGEST_SURVEY = 15.0

_THUMBNAIL = 0.06  # share of the frame, at most
_WHOLE_PAGE = 0.6  # the same, at least
_LOGO = 0.14  # share of its shorter side
_LIKE_THE_LAST = 0.3  # of that board's area, at least


class Sighting(NamedTuple):
    found: Reading | Refusal
    frame: Frame
    is_unreadable_level: bool = False  # then the wait may go on
    ending: str | None = None  # why the game is taken to be finished
    finger: Finger | None = None  # that moves over the level; the frame is then the page without it


def _may_be_a_pattern(found: Reading) -> bool:
    """A page's own panels may pass for pieces that have no numbers."""
    board = registry.KINDS[found.puzzle.kind].board(found, None)
    return board.forgiving and board.certainty is not Certainty.CERTAIN


class PuzzleWait:
    """It begins with a level's last move, so the verdict costs no time. With no `route`, nothing is pressed."""

    def __init__(self, game: Game, last: Played | None, route: Route | None) -> None:
        self._game = game
        self._last = last
        self._may_be_inert = route is not None and route.boards_await_start
        self._arrival = Arrival(game, last)
        self._began = game.now()
        self._waiting_since: float | None = None
        self._reported_at = -math.inf  # a level that cannot be read
        self._has_seen_a_level = last is not None  # or a finished one: some games load solved
        self._doubt: Board | None = None  # about a level that is otherwise ready
        self._studied: tuple[Frame, bool] | None = None  # and whether the last board had left that frame
        self.text = TextReader(game, last.frame, last.board.box) if last else None
        self.navigator = Navigator(game, route, last) if route else None

    def _doubt_about(self, found: Reading, frame: Frame) -> Board | None:
        """Menus show puzzles too: in a logo, as thumbnails, and behind the title."""
        box, page = found.box, Box.of(frame)
        if self.navigator is None:
            return None
        if self._may_be_inert and not self.navigator.has_dealt:
            return Board.DECORATION
        last = self._last.board if self._last else None
        if last and found.resembles(last.reading) and _LIKE_THE_LAST < box.area / last.box.area < 1 / _LIKE_THE_LAST:
            return None
        if max(box[2:]) < _LOGO * min(page[2:]) or screens.is_veiled(self._game.page(frame), box):
            return Board.DECORATION
        is_a_thumbnail = box.area < _THUMBNAIL * page.area and lists.is_a_thumbnail(frame, box)
        is_a_pattern = box.area > _WHOLE_PAGE * page.area and _may_be_a_pattern(found)
        return Board.LIST if is_a_thumbnail or is_a_pattern or self.navigator.is_among_menus else None

    def see(self, frame: Frame) -> Reading | None:
        """The next level, if this frame shows it ready."""
        navigator = self.navigator
        if navigator and navigator.expects_a_button:
            self._arrival.put_off()
            return None
        is_reading = self.text is not None and self.text.is_busy and self._game.now() - self._began < _WORDS_FIRST
        may_search = self._arrival.is_in_sight or not is_reading
        found = self._arrival.see(frame, may_search, is_shuffling=navigator is not None and navigator.has_dealt)
        self._has_seen_a_level |= isinstance(self._arrival.found, Reading)
        self._doubt = self._doubt_about(found, frame) if found else None
        return None if self._doubt and navigator and not navigator.has_passed_board else found

    @property
    def _is_still_shuffling(self) -> bool:
        return self.navigator is not None and self.navigator.has_long_shuffled and self._arrival.is_changing

    def _sight(self, frame: Frame) -> Sight:
        arrival, last = self._arrival, self._last
        found = arrival.found
        place = found.box if isinstance(found, Reading) else None
        if self._doubt:
            return Sight(self._doubt, place)
        if self._is_still_shuffling:
            return Sight(Board.SHUFFLING)
        if not arrival.has_searched(frame):
            return Sight(Board.UNSEARCHED)
        if last and not self._has_left(last, frame):
            return Sight(Board.FINISHED, last.board.box)
        if isinstance(found, Refusal):
            return Sight(Board.UNREADABLE if found.is_near_miss else Board.NONE)
        return Sight(Board.UNREADABLE if arrival.readiness else Board.FINISHED, place)

    def _has_left(self, last: Played, frame: Frame) -> bool:
        if frame.shape != last.frame.shape:
            return True
        if self._studied is None or compare.changed_share(self._studied[0], frame):  # a dialog may stand for long
            has_changed = compare.changed_share(last.frame, frame, last.board.box) > 0.02
            self._studied = frame, has_changed and last.board.shows(frame, []) is None
        return self._studied[1]

    def _navigate(self, frame: Frame) -> None:
        navigator = self.navigator
        if navigator is None:
            return
        if self._doubt or navigator.expects_a_button or self._is_still_shuffling or not self._arrival.is_in_sight:
            with contextlib.suppress(Blocked, Resized):  # another window is in the way, and may go
                navigator.tick(frame, self._sight(frame))

    def _why_none(self, overdue: float) -> Refusal | None:
        """None while there is still hope."""
        found = self._arrival.found
        if isinstance(found, Refusal):
            return found if overdue > 0 else None
        if self._arrival.readiness is None:
            return Refusal(msg("the puzzle on screen is already finished")) if overdue > 0 else None
        reason = msg("the puzzle lies behind something") if self._doubt else msg("the puzzle never stays still")
        return Refusal(reason, (found.box,), likeness=1) if overdue > _NEVER_STILL else None

    def _overdue(self, now: float, seconds: float, first_wait: float) -> float:
        """The time starts again with each press. A first page that offers nothing is given up sooner."""
        assert self._waiting_since is not None
        navigator = self.navigator
        if navigator is None:
            return now - self._waiting_since - (seconds if self._has_seen_a_level else min(seconds, first_wait))
        if self._has_seen_a_level or navigator.has_asked or navigator.has_pressed:
            first_wait = seconds
        elif navigator.is_undecided:
            first_wait = max(first_wait, _LONGEST_SURVEY)
        since = max(self._waiting_since, navigator.stepped_at) if self._waiting_since > -math.inf else -math.inf
        return now - since - min(seconds, first_wait)

    def _is_an_unread_level(self, stillness: Stillness, frame: Frame, is_watching: bool) -> bool:
        """In play each is told once, since only a press of ours is known to have brought another."""
        last, refusal = self._last, self._arrival.found
        is_due = is_watching or (last is not None and self._reported_at <= self._game.acted_at)
        if isinstance(refusal, Reading) or not is_due:
            return False
        place = last.board.box if last else None
        stillness.see(frame, place)
        has_stayed = stillness.seconds > (_UNREAD_IN_PASSING if is_watching else _UNREAD_IN_PLAY)
        if not (has_stayed and self._arrival.has_read(frame)) or self._may_be_a_menu():
            return False
        if last is None:
            return refusal.is_near_miss
        is_new = stillness.is_worth_reading(place)
        stillness.note_read()
        return is_new and unreadable.is_a_level(refusal, frame, last)

    def _may_be_a_menu(self) -> bool:
        return self.navigator is not None and self.navigator.may_see_a_menu

    def wait(
        self, seconds: float, is_known: Callable[[Frame], bool] | None = None, first_wait: float = FIRST_WAIT
    ) -> Sighting:
        """The next level, or why none came. Who only watches says which frames are `is_known` to show the last."""
        game, navigator = self._game, self.navigator
        self._waiting_since = game.now() if self._waiting_since is None else self._waiting_since
        stillness = Stillness(game.now, self._last.frame if self._last else game.device.grab())
        while True:
            frame = game.device.grab()
            now = game.now()  # before reading, so that one slow reading is not the only one
            is_the_last_level = is_known is not None and is_known(frame)
            if not is_the_last_level and (found := self.see(frame)):
                if navigator:
                    navigator.arrived()
                if self.text:
                    self.text.cancel()
                finger = self._arrival.finger
                return Sighting(found, finger.page if finger else frame, finger=finger)
            if not is_the_last_level and self._is_an_unread_level(stillness, frame, is_watching=bool(is_known)):
                self._reported_at = game.now()
                return Sighting(self._arrival.found, frame, is_unreadable_level=True)
            if refusal := self._why_none(self._overdue(now, seconds, first_wait)):
                self._waiting_since = None
                return Sighting(refusal, frame, not is_the_last_level and self._ends_on_a_level(refusal, frame))
            self._navigate(frame)
            if navigator and navigator.ending:
                return Sighting(Refusal(msg("the game is finished")), frame, ending=navigator.ending)
            game.sleep(_PAUSE)

    def _ends_on_a_level(self, refusal: Refusal, frame: Frame) -> bool:
        if not (self._last and self.text) or self._reported_at > -math.inf or self._may_be_a_menu():
            return False
        if is_a_level := unreadable.is_no_ending(refusal, frame, self._last, self.text.finish(frame)):
            self._reported_at = self._game.now()
            self._waiting_since = -math.inf
        return is_a_level
