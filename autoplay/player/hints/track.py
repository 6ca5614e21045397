"""Seeing one level that a person plays: where it lies, and the positions that it may be in."""

import math
from collections.abc import Hashable
from typing import Any

from autoplay.core.geometry import Frame
from autoplay.player.screen.arrival import Played
from autoplay.puzzles import registry
from autoplay.puzzles.board import Board
from autoplay.puzzles.reading import Reading
from autoplay.vision import compare

_SAME_PLACE = 0.02  # of the board's width
_ONE_PIECE = 0.25  # share of a board's pixels, at most
_UNCHANGED = 0.02  # share of a board's pixels

Positions = tuple[Hashable, ...]


class Track:
    def __init__(self, board: Board[Any, Any], frame: Frame) -> None:
        board.confirm(board.start, frame)
        self.board = board
        self.played = Played(board, frame, frame, is_over=False)  # as last confirmed
        self.positions: Positions = ()  # the same
        self._visited: set[Hashable] = set()
        self._studied = self._searched = frame
        self._shown: Positions = tuple(board.follow(frame))  # in the frame last studied
        self._is_confirmed = False  # that frame

    def _is_another_deal(self, shown: Positions) -> bool:
        """The same pieces in the same place. After the goal, a stroke that is wiped is one too."""
        board = self.board
        if not self.positions or not shown or shown == self.positions:
            return False
        if self.played.is_over:
            return not board.is_near(self.positions[0], shown[0]) if board.forgiving else shown == (board.start,)
        return shown[0] not in self._visited and not board.is_within_reach(self.positions[0], shown[0])

    def _follow(self, board: Board[Any, Any], frame: Frame) -> Positions:
        shown = tuple(board.follow(frame))
        return () if self._is_another_deal(shown) else shown

    def _found_in(self, frame: Frame) -> Board[Any, Any] | None:
        """The board where its picture lies now, if that has moved."""
        played = self.played
        offset = compare.displacement(played.frame, played.board.box, frame)
        return played.board.shifted(offset) if offset and math.hypot(*offset) >= 1 else None

    def study(self, frame: Frame) -> Positions:
        """Empty if this level is not in plain view."""
        if frame.shape != self._studied.shape:
            return ()
        if compare.changed_share(self._studied, frame, self.board.box.grown(self.board.unit / 2)):
            if drift := self.board.drift(frame):
                self.board = self._found_in(frame) or self.board.shifted(drift)
            self._studied, self._shown, self._is_confirmed = frame, self._follow(self.board, frame), False
        return self._shown

    def follow_shift(self, frame: Frame) -> bool:
        """Returns whether the board is in view elsewhere in the frame, as after a scroll."""
        if frame.shape != self._searched.shape or not compare.changed_share(self._searched, frame):
            return False
        self._searched = frame
        if (moved := self._found_in(frame)) is None:
            return False
        if shown := self._follow(moved, frame):
            self.board, self._studied, self._shown, self._is_confirmed = moved, frame, shown, False
        return bool(shown)

    def is_mostly_as_it_was(self, frame: Frame) -> bool:
        """As a board is on which one piece is being moved."""
        is_at_play = self.board.forgiving and not self.played.is_over
        return is_at_play and compare.changed_share(self.played.frame, frame, self.board.box) < _ONE_PIECE

    def confirm(self) -> None:
        """Take what was last shown as where the level stands."""
        board, shown = self.board, self._shown
        if shown and not self._is_confirmed:
            board.confirm_followed(shown, self._studied)
            self.positions, self._is_confirmed = shown, True
            self._visited.update(shown)
            self.played = Played(board, self.played.first_frame, self._studied, all(map(board.is_goal, shown)))

    def goes_on_in(self, reading: Reading, frame: Frame) -> bool:
        """Whether it is this level, in plain view, and the way in which it was followed can no longer serve."""
        board, before = self.board, self.played.frame
        if self.played.is_over or not board.is_same_level(reading):
            return False
        is_dimmed = compare.contrast(frame, reading.box) < compare.DIMMED * compare.contrast(before, board.box)
        is_elsewhere = not reading.box.overlap(board.box).area
        is_a_twin = is_elsewhere and compare.changed_share(before, frame, reading.box) < _UNCHANGED  # another player's
        if is_dimmed or is_a_twin:
            return False
        if board.forgiving:
            now = registry.KINDS[reading.puzzle.kind].board(reading, None).start
            is_near = any(board.is_within_reach(position, now) for position in self.positions)
            return is_near or not board.is_next_level(reading)
        has_moved = frame.shape != before.shape or math.dist(reading.box, board.box) > _SAME_PLACE * board.box.width
        return has_moved or board.was_read_under_way  # else the reader may have overlooked the stroke that was lost
