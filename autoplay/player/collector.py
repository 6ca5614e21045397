"""Noting each level once, without playing, while a person or the given actions page through a game."""

import contextlib
import math
from collections.abc import Sequence
from typing import Any

from autoplay.devices import Clock, Device
from autoplay.errors import Blocked
from autoplay.geometry import Frame
from autoplay.player.arrival import Arrival, Played
from autoplay.player.events import Event, Found, Listener, Working
from autoplay.player.game import Game
from autoplay.player.options import Options
from autoplay.player.presence import Presence
from autoplay.profiles import Profile
from autoplay.puzzles import registry
from autoplay.puzzles.board import Board
from autoplay.puzzles.reading import Puzzle, Reading, Refusal
from autoplay.vision.word_process import NoWords

_PAUSE = 0.03  # seconds between looks: less than a person's move takes
_AGAIN = 3.0  # before the actions are sent again
_MOST_ROUNDS = 3


class Collector:
    def __init__(
        self, device: Device, clock: Clock, options: Options, profile: Profile, listeners: Sequence[Listener]
    ) -> None:
        self._options = options
        self._profile = profile
        self._listeners = listeners
        self._game = Game(device, clock, self._read, NoWords(), self._emit)
        self._arrival = Arrival(self._game, None)
        self._presence: Presence | None = None
        self._board: Board[Any, Any] | None = None  # the level on screen
        self._position: Any = None
        self._seen: list[Puzzle] = []

    def _emit(self, event: Event) -> None:
        for listener in self._listeners:
            listener(event)

    def _read(self, frame: Frame) -> Reading | Refusal:
        found = registry.read(frame, registry.named(self._options.kind), self._profile.looks)
        return registry.aim(found, self._options.goal or self._profile.goal)

    def _follows(self, frame: Frame) -> bool:
        """Whether it shows the same level, after a person's move or none. From the goal only a shuffle leads on."""
        board = self._board
        if board is None or not board.forgiving or (shown := board.shows(frame, [])) is None:
            return False
        if shown != self._position and (board.is_goal(self._position) or not board.is_near(self._position, shown)):
            return False
        board.confirm(shown, frame)
        self._position = shown
        return True

    def _next_level(self) -> tuple[Reading, Frame] | None:
        """None once the actions bring no more. A person is waited for without end."""
        game, actions = self._game, self._options.next
        rounds = 0
        acted_at = -math.inf if self._board else game.now()
        began = game.now()
        while not actions or game.now() - began < min(self._options.wait, _AGAIN * (_MOST_ROUNDS + 1)):
            frame = game.device.grab()
            is_followed = self._follows(frame)
            if not is_followed and (found := self._arrival.see(frame)):
                return found, frame
            is_due = actions and rounds < _MOST_ROUNDS and game.now() - acted_at > _AGAIN
            if (
                is_due
                and (is_followed or self._arrival.readiness is None)
                and self._presence
                and self._presence.holds(frame)
            ):
                with contextlib.suppress(Blocked):
                    game.perform_actions(actions)
                    rounds += 1
                acted_at = game.now()
            game.sleep(_PAUSE)
        return None

    def run(self) -> None:
        game = self._game
        repeats = 0
        while len(self._seen) != self._options.levels:
            self._emit(Working("waiting for a new level; Esc or Ctrl-C ends the watch", None))
            if (level := self._next_level()) is None:
                break
            reading, frame = level
            kind = registry.KINDS[reading.puzzle.kind]
            self._board = kind.board(reading, None)
            self._position = self._board.start
            self._board.confirm(self._position, frame)
            self._arrival = Arrival(game, Played(self._board, frame, is_over=False))
            self._presence = Presence(game, frame, reading.box)
            if any(seen.kind == kind.name and kind.is_same(seen, reading.puzzle) for seen in self._seen):
                repeats += 1
                if self._options.next and repeats == _MOST_ROUNDS:  # the game has come round to its start
                    break
            else:
                repeats = 0
                self._seen.append(reading.puzzle)
                self._emit(Found(len(self._seen), reading, game.device.redact(frame)))
