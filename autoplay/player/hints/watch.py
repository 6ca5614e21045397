"""Seeing: which level is on screen, where it lies, and the positions that it may be in."""

import math
from collections.abc import Hashable
from dataclasses import dataclass
from typing import Any

from autoplay.core.geometry import Frame
from autoplay.player.game import Game
from autoplay.player.screen.arrival import Arrival, Played
from autoplay.puzzles import registry
from autoplay.puzzles.board import Board
from autoplay.puzzles.reading import Reading
from autoplay.vision import compare
from autoplay.vision.stillness import Stillness, is_same

# Seconds.
_HOLDS = 0.08  # for which a position must show: a piece in flight may pass for another
_RESTS = 0.25  # for which a screen without the board must keep still, before the slow search for it
_NEVER_RESTS = 1.5  # or for which the board must have been gone
_SAME_PLACE = 0.02  # of the board's width

Positions = tuple[Hashable, ...]


@dataclass(frozen=True)
class Sight:
    positions: Positions = ()  # any of which the screen may show; none if no board is in plain view
    dealt: Reading | None = None  # a level that has just come
    is_read_anew: bool = False  # so earlier positions and routes mean nothing
    is_arriving: bool = False  # a level is in sight, but has yet to come to rest


class Watch:
    def __init__(self, game: Game) -> None:
        self._game = game
        self.board: Board[Any, Any] | None = None
        self._positions: Positions = ()  # as last confirmed
        self._visited: set[Hashable] = set()
        self._played: Played | None = None
        self._studied: tuple[Frame, Positions] | None = None
        self._shown: Positions = ()
        self._shown_since = game.now()
        self._screen: Stillness | None = None
        self._arrival: Arrival | None = None  # while no board is in view
        self._looked_for_shift_in: Frame | None = None

    def _is_over(self, board: Board[Any, Any]) -> bool:
        return bool(self._positions) and all(map(board.is_goal, self._positions))

    def _is_another_deal(self, board: Board[Any, Any], shown: Positions) -> bool:
        """The same pieces in the same place. From the goal, only a shuffle or a fresh figure leads far."""
        if not self._positions or not shown or shown == self._positions:
            return False
        if self._is_over(board):
            return not board.is_near(self._positions[0], shown[0]) if board.forgiving else shown == (board.start,)
        return shown[0] not in self._visited and not board.is_within_reach(self._positions[0], shown[0])

    def _study(self, board: Board[Any, Any], frame: Frame) -> Positions:
        assert self._played
        if frame.shape != self._played.frame.shape:
            return ()
        if self._studied is None or compare.changed_share(self._studied[0], frame, board.box.grown(board.unit / 2)):
            if drift := board.drift(frame):
                self.board = board = board.shifted(drift)
            shown = tuple(board.follow(frame))
            self._studied = frame, () if self._is_another_deal(board, shown) else shown
        return self._studied[1]

    def _follow_shift(self, board: Board[Any, Any], frame: Frame) -> bool:
        """Look for the board's picture elsewhere in the frame, as after a scroll."""
        played, tried = self._played, self._looked_for_shift_in
        assert played
        if frame.shape != played.frame.shape or (tried is not None and not compare.changed_share(tried, frame)):
            return False
        self._looked_for_shift_in = frame
        offset = compare.displacement(played.frame, played.board.box, frame)
        if offset is None or math.hypot(*offset) < 1:
            return False
        moved = played.board.shifted(offset)
        shown = tuple(moved.follow(frame))
        if not shown or self._is_another_deal(moved, shown):
            return False
        self.board, self._studied = moved, None
        return True

    def _confirm(self, board: Board[Any, Any], shown: Positions, frame: Frame) -> None:
        assert self._played
        board.confirm_followed(shown, frame)
        self._positions = shown
        self._visited.update(shown)
        self._played = Played(board, self._played.first_frame, frame, self._is_over(board))
        self._arrival = None

    def _take_up(self, reading: Reading, frame: Frame, is_dealt: bool) -> Sight:
        earlier = self.board if self.board and self.board.reading.puzzle.kind == reading.puzzle.kind else None
        self.board = board = registry.KINDS[reading.puzzle.kind].board(reading, earlier)
        board.confirm(board.start, frame)
        self._played = Played(board, frame, frame, is_over=False)
        self._visited, self._positions, self._arrival = set(), (), None
        self._shown, self._shown_since = tuple(board.follow(frame)), self._game.now() - _HOLDS
        self._studied = frame, self._shown
        if self._shown:
            self._confirm(board, self._shown, frame)
        return Sight(self._shown, reading if is_dealt else None, is_read_anew=True)

    def _goes_on_in(self, board: Board[Any, Any], reading: Reading, frame: Frame) -> bool:
        """Whether it is this level, in plain view, and the old look at it can no longer serve."""
        assert self._played
        before, box = self._played.frame, board.box
        if self._is_over(board) or not board.is_same_level(reading):
            return False
        if compare.contrast(frame, reading.box) < compare.DIMMED * compare.contrast(before, box):
            return False
        if not reading.box.overlap(box).area and compare.changed_share(before, frame, reading.box) < 0.02:
            return False  # a second player's board
        if board.forgiving:
            now = registry.KINDS[reading.puzzle.kind].board(reading, None).start
            is_near = any(board.is_within_reach(position, now) for position in self._positions)
            return is_near or not board.is_next_level(reading)
        has_moved = frame.shape != before.shape or math.dist(reading.box, box) > _SAME_PLACE * box.width
        return has_moved or board.was_read_under_way  # else a reader might overlook a stroke that was lost track of

    def _search(self, frame: Frame, screen: Stillness) -> Sight:
        self._arrival = self._arrival or Arrival(self._game, self._played)
        ready = self._arrival.see(frame)
        found, board = self._arrival.found, self.board
        is_current = self._arrival.has_read(frame) and screen.seconds >= _RESTS
        if board and isinstance(found, Reading) and (ready or is_current) and self._goes_on_in(board, found, frame):
            is_the_misreading = board.reading.is_corrected and not found.is_corrected
            return Sight() if is_the_misreading else self._take_up(found, frame, is_dealt=False)
        return self._take_up(ready, frame, is_dealt=True) if ready else Sight(is_arriving=self._arrival.is_in_sight)

    def _settle(self, board: Board[Any, Any], shown: Positions, frame: Frame) -> Sight:
        """Only what was read is followed, so a figure with more lines would pass for this one, wiped."""
        assert self._played and self._studied
        is_back = shown == (board.start,) and (shown != self._positions or self._arrival)
        can_be_read = not board.reading.is_corrected
        if is_back and can_be_read and not board.forgiving and not is_same(self._played.first_frame, frame, board.box):
            found = self._game.read(frame)
            if isinstance(found, Reading) and not board.is_same_level(found):
                return self._take_up(found, frame, is_dealt=True)
        if self._played.frame is not self._studied[0]:
            self._confirm(board, shown, self._studied[0])
        self._arrival = None
        return Sight(shown)

    def begin(self, reading: Reading, frame: Frame) -> Sight:
        """With a level that is known already."""
        return self._take_up(reading, frame, is_dealt=True)

    def see(self, frame: Frame) -> Sight | None:
        """Give it each frame in turn. None while a position has only just come."""
        now = self._game.now()
        screen = self._screen = self._screen or Stillness(self._game.now, frame)
        screen.see(frame)
        if self.board is None:
            return self._search(frame, screen)
        shown = self._study(self.board, frame)
        if shown != self._shown:
            self._shown, self._shown_since = shown, now
        seconds = now - self._shown_since
        if shown and seconds < _HOLDS:
            return None
        if shown:
            return self._settle(self.board, shown, frame)
        if screen.is_still and self._follow_shift(self.board, frame):
            return None
        is_gone = self._arrival or min(seconds, screen.seconds) >= _RESTS or seconds >= _NEVER_RESTS
        return self._search(frame, screen) if is_gone else Sight()
