"""The one wait for a puzzle: the first, or the next after a level."""

import contextlib
import math
from collections.abc import Callable
from typing import NamedTuple

from autoplay.core.errors import Blocked
from autoplay.core.geometry import Frame
from autoplay.player.game import Game
from autoplay.player.navigation.navigator import Navigator, Route
from autoplay.player.screen import unreadable
from autoplay.player.screen.arrival import SETTLING_SECONDS, Arrival, Played
from autoplay.player.text.reader import TextReader
from autoplay.puzzles.reading import Reading, Refusal
from autoplay.vision.stillness import Stillness

# Seconds.
_PAUSE = 0.02  # between frames
_FIRST_WAIT = 5.0  # for a page that is still loading
_NEVER_STILL = max(SETTLING_SECONDS.values()) + 5
_WORDS_FIRST = 2.0  # after a level, in which a search for the next, which may take a second, gives way to its words
_UNREAD_IN_PLAY, _UNREAD_IN_PASSING = 2.5, 0.7  # for which a level that cannot be read must stay, to be taken for one


class Sighting(NamedTuple):
    found: Reading | Refusal
    frame: Frame
    is_unreadable_level: bool = False  # then the wait may go on


class PuzzleWait:
    """It begins with a level's last move, so the verdict costs no time. With no `route`, nothing is pressed."""

    def __init__(self, game: Game, last: Played | None, route: Route | None) -> None:
        self._game = game
        self._last = last
        self._route = route
        self._arrival = Arrival(game, last)
        self._began = game.now()
        self._waiting_since: float | None = None
        self._reported_at = -math.inf  # a level that cannot be read
        self._is_won = False
        self._has_seen_a_level = last is not None  # or a finished one: some games load solved
        self.text = TextReader(game, last.frame, last.board.box) if last else None
        self._navigator = Navigator(game, route, self.text) if route and self.text else None

    def note_verdict(self, is_won: bool) -> None:
        self._is_won = is_won

    def see(self, frame: Frame) -> Reading | None:
        """The next level, if this frame shows it ready."""
        is_reading = self.text is not None and self.text.is_busy and self._game.now() - self._began < _WORDS_FIRST
        found = self._arrival.see(frame, may_search=self._arrival.is_in_sight or not is_reading)
        if isinstance(seen := self._arrival.found, Reading) and not self._has_seen_a_level:
            self._has_seen_a_level = True
            text = TextReader(self._game, frame, seen.box)
            self._navigator = Navigator(self._game, self._route, text) if self._route else None
        return found

    def _navigate(self, frame: Frame) -> None:
        if self._navigator and not self._arrival.is_in_sight:
            shows_the_old_board = self._last is not None and self._last.board.shows(frame, []) is not None
            with contextlib.suppress(Blocked):  # another window is in the way, and may go
                self._navigator.tick(frame, self._is_won, not self._arrival.is_behind, shows_the_old_board)

    def _why_none(self, overdue: float) -> Refusal | None:
        """None while there is still hope."""
        found = self._arrival.found
        if isinstance(found, Refusal):
            return found if overdue > 0 else None
        if self._arrival.readiness is None:
            return Refusal("the puzzle on screen is already finished") if overdue > 0 else None
        return Refusal("the puzzle never stays still", (found.box,), likeness=1) if overdue > _NEVER_STILL else None

    def _is_an_unread_level(self, stillness: Stillness, frame: Frame, is_watching: bool) -> bool:
        """In play each is told once, since only a press of ours is known to have brought another."""
        last, refusal = self._last, self._arrival.found
        is_due = is_watching or (last is not None and self._reported_at <= self._game.acted_at)
        if isinstance(refusal, Reading) or not is_due:
            return False
        place = last.board.box if last else None
        stillness.see(frame, place)
        has_stayed = stillness.seconds > (_UNREAD_IN_PASSING if is_watching else _UNREAD_IN_PLAY)
        if not (has_stayed and self._arrival.has_read(frame)):
            return False
        if last is None:
            return refusal.is_near_miss
        is_new = stillness.is_worth_reading(place)
        stillness.note_read()
        return is_new and unreadable.is_a_level(refusal, frame, last)

    def wait(self, seconds: float, is_known: Callable[[Frame], bool] | None = None) -> Sighting:
        """The next level, or why none came. Who only watches says which frames are `is_known` to show the last."""
        game = self._game
        self._waiting_since = game.now() if self._waiting_since is None else self._waiting_since
        stillness = Stillness(game.now, self._last.frame if self._last else game.device.grab())
        while True:
            frame = game.device.grab()
            waited = game.now() - self._waiting_since  # before reading, so that one slow reading is not the only one
            is_the_last_level = is_known is not None and is_known(frame)
            if not is_the_last_level and (found := self.see(frame)):
                if self._navigator:
                    self._navigator.arrived(self._is_won)
                if self.text:
                    self.text.cancel()
                return Sighting(found, frame)
            if not is_the_last_level and self._is_an_unread_level(stillness, frame, is_watching=bool(is_known)):
                self._reported_at = game.now()
                return Sighting(self._arrival.found, frame, is_unreadable_level=True)
            patience = seconds if self._has_seen_a_level else min(seconds, _FIRST_WAIT)
            if refusal := self._why_none(waited - patience):
                self._waiting_since = None
                return Sighting(refusal, frame, not is_the_last_level and self._ends_on_a_level(refusal, frame))
            self._navigate(frame)
            game.sleep(_PAUSE)

    def _ends_on_a_level(self, refusal: Refusal, frame: Frame) -> bool:
        if not (self._last and self.text) or self._reported_at > -math.inf:
            return False
        if is_a_level := unreadable.is_no_ending(refusal, frame, self._last, self.text.finish(frame)):
            self._reported_at = self._game.now()
            self._waiting_since = -math.inf
        return is_a_level
