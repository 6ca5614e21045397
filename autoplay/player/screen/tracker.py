"""What is known of the board: where it is, the position last confirmed, and the moves sent since."""

import functools
import itertools
import math
from collections.abc import Hashable
from typing import Any

from autoplay.core.geometry import Frame
from autoplay.core.gestures import Drag, Gesture, Hover
from autoplay.player.events import Confirmed
from autoplay.player.game import POLL, Game
from autoplay.player.screen.finger import Finger
from autoplay.puzzles.board import Board, Move
from autoplay.puzzles.reading import Reading
from autoplay.vision.compare import changed_share, contrasts, is_dimmed
from autoplay.vision.quick_check import QuickCheck

_FRESH = 0.03  # seconds for which a frame is trusted: no press may come 0.1 s after a cover
_PAINT = 0.1  # for a game to paint its answer to a gesture, which may be an advert
_IN_FLIGHT = 0.8  # for which a board may be unreadable only because pieces are moving
_RESTLESS = 4.0  # for which a board may go on changing after a burst


class Tracker:
    def __init__(self, game: Game, board: Board[Any, Any], frame: Frame, finger: Finger | None) -> None:
        self._game = game
        self._finger = finger
        self.sent: list[Move] = []
        self.visited: set[Hashable] = set()  # each position that this level has been through
        self.grabbed = self.latest = frame  # the last one; and the same less any finger
        self.first_frame = self.played_frame = frame  # as dealt; and as last confirmed short of the goal
        self.first_position: Hashable = board.start
        self._played_box = board.box
        self.revision: Reading | None = None  # the level as dealt, if it is played as another puzzle than was read
        self.revisions = 0  # that the game's answers have brought about
        self._look_began = -math.inf  # when the latest frame was asked for
        # Such a frame is stale when it comes, so each press waits for one that shows what the last brought up.
        self.has_slow_frames = game.device.abilities.frame_seconds > _FRESH
        self.begin_again(board)

    def begin_again(self, board: Board[Any, Any]) -> None:
        """Follow this board from its start, which the latest frame shows."""
        self.board = board
        self.revision = board.revision or self.revision
        self.sent = []
        if self.latest.shape != self.first_frame.shape:
            self.first_frame = self.latest
        self.confirm(board.start)
        self.follow(board, board.start)

    def take_up_rival(self, position: Hashable, refused: list[Move]) -> bool:
        """Go on with another reading, if there is one that explains what the game did in that position."""
        rival = self.board.rival(position, refused)
        if rival:
            self.revisions += rival.revision is not self.revision
            self.board, self.revision = rival, rival.revision
        return rival is not None

    def has_another_goal(self) -> bool:
        return bool(self.board.rival(self.position, []) or self.board.next_best())

    def aim_at_another_goal(self) -> None:
        if not self.take_up_rival(self.position, []):
            board = self.board.next_best()
            assert board
            self.visited.clear()  # positions are named after the goal
            self.begin_again(board)

    def expect(self, sent: list[Move]) -> None:
        """These are the moves in question, from the confirmed position."""
        self.sent = sent

    def after(self, position: Hashable, moves: list[Move]) -> Hashable:
        return functools.reduce(self.board.after, moves, position)

    def expected(self) -> Hashable:
        """Where the moves sent should lead."""
        return self.after(self.position, self.sent)

    def is_dimmed(self) -> bool:
        return is_dimmed(self.latest, self.board.box, contrasts(self.played_frame, self._played_box))

    def looks_as_in_play(self) -> bool:
        """Whether nothing lies over the board in the latest frame, whatever its position."""
        return QuickCheck(self.played_frame, self._played_box).is_calm(self.latest)

    def follow(self, board: Board[Any, Any], shown: Hashable) -> None:
        """The board has moved, and the latest frame shows it in that position."""
        self.board = board
        self._quick_check = QuickCheck(self.latest, board.box)
        self._studied = self.latest
        self._studied_moves = len(self.sent)
        self._shown: Hashable | None = shown
        self._safe_at = -math.inf

    def _study(self, frame: Frame) -> Hashable | None:
        if frame.shape != self._studied.shape:
            return None
        if len(self.sent) != self._studied_moves or changed_share(self._studied, frame, self.board.box):
            self._studied = frame
            self._studied_moves = len(self.sent)
            if drift := self.board.drift(frame):
                self.board = self.board.shifted(drift)
                self._quick_check = QuickCheck(frame, self.board.box)
            self._shown = self.board.shows(frame, self.sent)
            if self._shown is not None:
                self._quick_check.accept(frame)
        return self._shown

    def _grab(self) -> None:
        self._look_began = self._game.now()
        self.grabbed = self.latest = self._game.device.grab()
        if self._finger:
            self.latest = self._finger.erased(self.grabbed, self.confirmed_frame, self.board.box)

    def _wait_for_paint(self) -> None:
        self._game.sleep(self._game.acted_at + _PAINT - self._game.now())

    def observe(self) -> Hashable | None:
        """The position on screen now, or None if the board is not in plain view."""
        self._grab()
        grabbed_at = self._game.now()
        shown = self._study(self.latest)
        self._safe_at = -math.inf if shown is None else grabbed_at
        return shown

    def _has_seen_the_answer(self) -> bool:
        """Whether the latest frame is late enough to show what the last gesture brought up."""
        return self._look_began >= self._game.acted_at + _PAINT - POLL  # a sleep may end a little early

    def _is_new_press(self, gesture: Gesture) -> bool:
        return not (isinstance(gesture, Hover) or (isinstance(gesture, Drag) and self._game.holding))

    def is_safe(self, gesture: Gesture) -> bool:
        """Whether this gesture, sent now, would reach the board."""
        if self.has_slow_frames and self._is_new_press(gesture) and not self._has_seen_the_answer():
            self._wait_for_paint()
            self._safe_at = -math.inf
        # A look stays fresh for as long as the next would take.
        fresh = max(_FRESH, self._game.device.abilities.frame_seconds)
        for _ in range(2):  # a full study takes long enough to need a quick check after it
            if self._game.now() - self._safe_at <= fresh:
                return True
            self._grab()
            self._safe_at = self._game.now()
            if self._quick_check.is_calm(self.latest):
                return True
            aimed_at = self.board.offset
            if self._study(self.latest) is None or self.board.offset != aimed_at:
                self._safe_at = -math.inf
                return False
            self._quick_check.accept(self.latest)
        return True

    def is_as_meant(self, shown: Hashable | None, meant: Hashable) -> bool:
        return shown is not None and self.board.is_as_meant(shown, meant)

    def watch(self, wanted: Hashable, patience: float) -> Hashable | None:
        """Look until the board shows `wanted`, or has shown something else for `patience`."""
        if self.has_slow_frames and not self._game.holding:  # so that this look can guard the next press too
            self._wait_for_paint()
        began = since = self._game.now()
        shown = self.observe()
        seen = {shown}
        while not self.is_as_meant(shown, wanted):
            now = self._game.now()
            limit = max(patience, _IN_FLIGHT) if shown is None else patience
            if now - since > limit or now - began > _RESTLESS:
                break
            self._game.sleep(POLL)
            earlier = shown
            shown = self.observe()
            if shown != earlier and (shown not in seen or None in (shown, earlier)):  # a pulse is no progress
                seen.add(shown)
                since = self._game.now()
        return shown

    def confirm(self, position: Hashable) -> None:
        """Take what the latest frame shows as where the level stands."""
        self.board.confirm(position, self.latest)
        if self.sent:  # a game may take back any number of moves, and a burst shows only its last
            self.visited.update(itertools.accumulate(self.sent, self.board.after, initial=self.position))
        self.position: Hashable = position
        self.confirmed_frame = self.latest
        self.confirmed_box = self.board.box
        if not self.board.is_goal(position):
            self.played_frame = self.latest
            self._played_box = self.board.box
        self.visited.add(position)
        self.sent = []
        self._studied_moves = 0
        self._game.emit(Confirmed(self.board, position))
