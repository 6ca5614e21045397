"""Noting each level once, without playing, while a person or the given actions page through a game."""

import math
from collections.abc import Sequence
from typing import Any

from autoplay.core.geometry import Box, Frame
from autoplay.core.messages import msg
from autoplay.devices import Clock, Device
from autoplay.player.events import Found, Listener, NotFound, Working
from autoplay.player.game import Game
from autoplay.player.navigation.navigator import GIVE_UP
from autoplay.player.navigation.route import Route
from autoplay.player.navigation.wait import PuzzleWait
from autoplay.player.options import Options
from autoplay.player.screen import unreadable
from autoplay.player.screen.arrival import Played
from autoplay.profiles import Profile
from autoplay.puzzles import registry
from autoplay.puzzles.board import Board
from autoplay.puzzles.reading import Puzzle, Reading, Refusal
from autoplay.vision.stillness import is_same
from autoplay.vision.word_process import NoWords

_MOST_REPEATS = 3  # in a row; then the game has come round to its start


class Collector:
    def __init__(
        self, device: Device, clock: Clock, options: Options, profile: Profile, listeners: Sequence[Listener]
    ) -> None:
        self._options = options
        self._profile = profile
        self._game = Game(device, clock, self._read, NoWords(), listeners)
        self._route = Route(profile, options.next, follows_wins=False) if options.next else None
        self._wait = PuzzleWait(self._game, None, self._route)
        self._board: Board[Any, Any] | None = None  # the level on screen
        self._position: Any = None
        self._seen: list[Puzzle] = []
        self._unread: list[Frame] = []  # the board's place, for each level that could not be read
        self._latest_unread: Frame | None = None  # since the last level that was read

    def _read(self, frame: Frame) -> Reading | Refusal:
        return self._profile.read(frame, registry.named(self._options.kind), self._options.goal)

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

    @property
    def _count(self) -> int:
        return len(self._seen) + len(self._unread)

    def _note_unread(self, refusal: Refusal, frame: Frame) -> None:
        place = self._board.box if self._board else (refusal.places or [Box.of(frame)])[0]
        earlier, self._latest_unread = self._latest_unread, frame
        is_being_played = earlier is not None and not unreadable.is_redrawn(earlier, frame, place)
        if not is_being_played and not any(is_same(known, place.cut(frame)) for known in self._unread):
            self._unread.append(place.cut(frame).copy())
            self._game.emit(NotFound(refusal, self._game.picture(frame, place), place, self._count))

    def _note(self, reading: Reading, frame: Frame) -> bool:
        """Returns whether it is new."""
        kind = registry.KINDS[reading.puzzle.kind]
        self._board = kind.board(reading, None)
        self._position = self._board.start
        self._board.confirm(self._position, frame)
        self._latest_unread = None
        self._game.forget()
        self._wait = PuzzleWait(self._game, Played(self._board, frame, frame, is_over=False), self._route)
        if any(seen.kind == kind.name and kind.is_same(seen, reading.puzzle) for seen in self._seen):
            return False
        self._seen.append(reading.puzzle)
        self._game.emit(Found(self._count, reading, self._game.picture(frame, reading.box)))
        return True

    def run(self) -> None:
        """A person is waited for without end."""
        seconds = min(self._options.wait, GIVE_UP) if self._route else math.inf
        repeats = 0
        while self._count != self._options.levels and not (self._route and repeats == _MOST_REPEATS):
            self._game.emit(Working(msg("waiting for a new level; Esc or Ctrl-C ends the watch"), None))
            found, frame, is_unreadable_level, *_ = self._wait.wait(seconds, self._follows)
            if isinstance(found, Reading):
                repeats = 0 if self._note(found, frame) else repeats + 1
            elif is_unreadable_level:
                self._note_unread(found, frame)
            elif self._route:
                return
