"""The time between two levels: watching for the next, and doing what brings it."""

import contextlib
from collections.abc import Callable

from autoplay.errors import Blocked
from autoplay.geometry import Box, Frame
from autoplay.player.arrival import SETTLING_SECONDS, Arrival, Played, Readiness
from autoplay.player.game import Game
from autoplay.player.onward import Onward
from autoplay.puzzles.reading import Reading, Refusal

_PAUSE = 0.02  # seconds between looks
_FIRST_WAIT = 5.0  # for a page that is still loading
_RESTLESS = max(SETTLING_SECONDS.values()) + 5

MakeOnward = Callable[[Frame, Box], Onward]


class Interval:
    """It begins with a level's last move, so the verdict is watched for at no cost in time."""

    def __init__(self, game: Game, last: Played | None, make_onward: MakeOnward | None) -> None:
        self._game = game
        self._last = last
        self._arrival = Arrival(game, last)
        self._make_onward = make_onward  # None where nothing may be pressed
        self._onward = make_onward(last.frame, last.board.box) if make_onward and last else None
        self._has_seen_a_level = last is not None  # or a finished one: some games load solved

    def see(self, frame: Frame, may_search: bool) -> Reading | None:
        """The next level, if this frame shows it ready."""
        found = self._arrival.see(frame, may_search)
        if isinstance(seen := self._arrival.found, Reading) and not self._has_seen_a_level:
            self._has_seen_a_level = True
            self._onward = self._make_onward(frame, seen.box) if self._make_onward else None
            self.note_verdict(is_won=False)
        return found

    def note_verdict(self, is_won: bool) -> None:
        if self._onward:
            self._onward.note_verdict(is_won)

    @property
    def _is_in_sight(self) -> bool:
        return self._arrival.readiness not in (None, Readiness.BEHIND_DIALOG)

    def go_on(self, frame: Frame) -> None:
        """Do what brings the next level, unless it is in sight."""
        if self._onward and not self._is_in_sight:
            shows_the_old_board = self._last is not None and self._last.board.shows(frame, []) is not None
            with contextlib.suppress(Blocked):  # another window is in the way, and may go
                self._onward.tick(frame, not self._arrival.is_behind, shows_the_old_board)

    def wait(self, seconds: float) -> tuple[Reading | Refusal, Frame]:
        """The next level and its frame, or why none came."""
        arrival = self._arrival
        began = self._game.now()
        while True:
            frame = self._game.device.grab()
            waited = self._game.now() - began  # before reading it, so that one slow reading is not the only one
            labels_come_first = self._onward and not self._is_in_sight and self._onward.is_reading(frame)
            if found := self.see(frame, may_search=not labels_come_first):
                if self._onward:
                    self._onward.arrived()
                return found, frame
            patience = seconds if self._has_seen_a_level else min(seconds, _FIRST_WAIT)
            overdue = waited - patience
            if isinstance(arrival.found, Refusal):
                if overdue > 0:
                    return arrival.found, frame
            elif arrival.readiness is None and overdue > 0:
                return Refusal("the puzzle on screen is already finished"), frame
            elif overdue > _RESTLESS:
                return Refusal("the puzzle never stays still", (arrival.found.box,)), frame
            self.go_on(frame)
            self._game.sleep(_PAUSE)
