"""Seeing: which level is on screen, and whether what it shows has come to stay."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from autoplay.core.geometry import Frame
from autoplay.player.game import Game
from autoplay.player.hints.track import Positions, Track
from autoplay.player.screen.arrival import Arrival
from autoplay.puzzles import registry
from autoplay.puzzles.board import Board
from autoplay.puzzles.reading import Reading
from autoplay.vision.stillness import Stillness, is_same

# Seconds.
_HOLDS = 0.08  # for which a position must show: a piece in flight may pass for another
_RESTS = 0.25  # for which a screen without the board must keep still, before the slow search for one
_NEVER_RESTS = 1.5  # or for which the board must have been gone
_IN_HAND = 1.5  # more, where a piece may only be held between two places: no move is seen during a search


@dataclass(frozen=True)
class Sight:
    board: Board[Any, Any] | None  # of the latest level
    positions: Positions = ()  # any of which the screen may show; none if the board is not in plain view
    dealt: Reading | None = None  # a level that has just come
    is_read_anew: bool = False  # so earlier positions and routes mean nothing
    is_arriving: bool = False  # a level is in sight, but has yet to come to rest


class Watch:
    def __init__(self, game: Game, before_reading: Callable[[], None]) -> None:
        self._before_reading = before_reading
        self._game = game
        self._track: Track | None = None
        self._shown: Positions = ()
        self._shown_since = game.now()
        self._screen: Stillness | None = None
        self._arrival: Arrival | None = None  # while no board is in view

    def _take_up(self, reading: Reading, frame: Frame, is_dealt: bool) -> Sight:
        kind, earlier = registry.KINDS[reading.puzzle.kind], self._track.board if self._track else None
        board = kind.board(reading, earlier if earlier and earlier.reading.puzzle.kind == kind.name else None)
        self._track = track = Track(board, frame)
        track.confirm()
        self._shown, self._shown_since, self._arrival = track.positions, self._game.now() - _HOLDS, None
        return Sight(board, track.positions, reading if is_dealt else None, is_read_anew=True)

    def _search(self, frame: Frame, screen: Stillness) -> Sight:
        track = self._track
        self._arrival = arrival = self._arrival or Arrival(self._game, track.played if track else None)
        self._before_reading()
        ready = arrival.see(frame)
        is_current = ready or (arrival.has_read(frame) and screen.seconds >= _RESTS)
        if track and is_current and isinstance(arrival.found, Reading) and track.goes_on_in(arrival.found, frame):
            is_the_misreading = track.board.reading.is_corrected and not arrival.found.is_corrected
            return Sight(track.board) if is_the_misreading else self._take_up(arrival.found, frame, is_dealt=False)
        if ready:
            return self._take_up(ready, frame, is_dealt=True)
        return Sight(track.board if track else None, is_arriving=arrival.is_in_sight)

    def _settle(self, track: Track, frame: Frame) -> Sight:
        """Only what was read is followed, so a figure with more lines would pass for this one, wiped."""
        board = track.board
        is_back_at_the_start = self._shown == (board.start,) and (self._shown != track.positions or self._arrival)
        needs_a_reading = is_back_at_the_start and not (board.forgiving or board.reading.is_corrected)
        if needs_a_reading and not is_same(track.played.first_frame, frame, board.box):
            self._before_reading()
            found = self._game.read(frame)
            if isinstance(found, Reading) and not board.is_same_level(found):
                return self._take_up(found, frame, is_dealt=True)
        track.confirm()
        self._arrival = None
        return Sight(board, self._shown)

    def begin(self, reading: Reading, frame: Frame) -> Sight:
        """With a level that is known already."""
        return self._take_up(reading, frame, is_dealt=True)

    def see(self, frame: Frame) -> Sight:
        """Give it each frame in turn."""
        now, track = self._game.now(), self._track
        screen = self._screen = self._screen or Stillness(self._game.now, frame)
        screen.see(frame)
        if track is None:
            return self._search(frame, screen)
        shown = track.study(frame)
        if shown != self._shown:
            self._shown, self._shown_since = shown, now
        seconds = now - self._shown_since
        if shown:
            return self._settle(track, frame) if seconds >= _HOLDS else Sight(track.board)
        if (screen.is_still or seconds >= _RESTS) and track.follow_shift(frame):
            return Sight(track.board)
        patience = _IN_HAND if track.is_mostly_as_it_was(frame) else 0
        is_at_rest = min(seconds, screen.seconds) >= _RESTS + patience
        is_gone = self._arrival or is_at_rest or seconds >= _NEVER_RESTS + 2 * patience
        return self._search(frame, screen) if is_gone else Sight(track.board)
