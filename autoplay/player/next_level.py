"""The time between two levels: watching for the next, and doing what brings it."""

import contextlib

from autoplay.errors import Blocked
from autoplay.geometry import Frame
from autoplay.player.arrival import SETTLING_SECONDS, Arrival, Readiness
from autoplay.player.game import Game
from autoplay.player.onward import Onward
from autoplay.puzzles.reading import Reading, Refusal

_PAUSE = 0.02  # seconds between looks
_FIRST_WAIT = 5.0  # for a page that is still loading
_RESTLESS = max(SETTLING_SECONDS.values()) + 5


class Interval:
    """It begins with a level's last move, so the verdict is watched for at no cost in time."""

    def __init__(self, game: Game, arrival: Arrival, onward: Onward | None, follows_a_level: bool) -> None:
        self._game = game
        self._arrival = arrival
        self._onward = onward  # None where nothing may be pressed
        self._has_seen_a_level = follows_a_level  # or a finished one: some games load solved
        self._began = game.now()

    def see(self, frame: Frame) -> Reading | None:
        """The next level, if this frame shows it ready."""
        found = self._arrival.see(frame)
        self._has_seen_a_level |= isinstance(self._arrival.found, Reading)
        return found

    def go_on(self, frame: Frame) -> None:
        """Do what brings the next level, unless it is in sight."""
        in_sight = self._arrival.readiness not in (None, Readiness.BEHIND_DIALOG)
        if self._onward and self._has_seen_a_level and not in_sight:
            with contextlib.suppress(Blocked):  # another window is in the way, and may go
                self._onward.tick(frame)

    def wait(self, seconds: float) -> tuple[Reading | Refusal, Frame]:
        """The next level and its frame, or why none came."""
        arrival = self._arrival
        while True:
            frame = self._game.device.grab()
            if found := self.see(frame):
                if self._onward:
                    self._onward.arrived()
                return found, frame
            patience = seconds if self._has_seen_a_level else min(seconds, _FIRST_WAIT)
            overdue = self._game.now() - self._began - patience
            if isinstance(arrival.found, Refusal):
                if overdue > 0:
                    return arrival.found, frame
            elif arrival.readiness is None and overdue > 0:
                return Refusal("the puzzle on screen is already finished"), frame
            elif overdue > _RESTLESS:
                return Refusal("the puzzle never stays still", (arrival.found.box,)), frame
            self.go_on(frame)
            self._game.sleep(_PAUSE)
