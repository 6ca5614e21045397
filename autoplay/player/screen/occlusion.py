"""When the board is not in view: finding where it went, and waiting for whatever hides it to go."""

import math
from collections.abc import Hashable
from typing import Any

from autoplay.core.geometry import Box, Frame
from autoplay.core.gestures import Gesture
from autoplay.core.messages import joined, msg
from autoplay.player.events import Working
from autoplay.player.game import DIALOG, Game
from autoplay.player.outcome import Replaced, Unplayable
from autoplay.player.screen.tracker import Tracker
from autoplay.player.text.reader import TextReader
from autoplay.puzzles.board import Board
from autoplay.puzzles.kind import Kind
from autoplay.puzzles.reading import Reading, Refusal
from autoplay.vision import compare
from autoplay.vision.compare import changed_share
from autoplay.vision.stillness import Stillness, is_same

# Seconds.
DIALOG_IS_STILL = 0.1  # for so long, once it is up
_PAUSE = 0.05  # between frames of a cover
_SEARCH_AGAIN = 1.0  # between searches of a screen that keeps changing
_MOMENT = 0.5  # for which a window may seem covered while the focus passes
_LEAST_DIALOG = 0.003  # of the frame: the text, button and shadow of a white dialog on a white page; more than a timer
_LEAST_DIALOG_PIXELS = 1500  # and in a small window, more than a move counter
_SAME_PLACE = 1.5  # pixels
DIALOG_NOTE = msg("a dialog seems to hold the game up; waiting for it to be closed")
_MOVED = msg("the board has moved; going on where it is now")


def _least_dialog(frame: Frame) -> float:
    return max(_LEAST_DIALOG, _LEAST_DIALOG_PIXELS / Box.of(frame).area)


class Occlusion:
    def __init__(self, game: Game, kind: Kind, tracker: Tracker, wait: float, is_a_repeat: bool) -> None:
        self._game = game
        self._kind = kind
        self._tracker = tracker
        self._wait = wait
        self._is_a_repeat = is_a_repeat
        self._waits_for_dialogs = True  # until what looked like one stays

    def follow_shift(self) -> Hashable | None:
        """Look for the board's picture elsewhere in the latest frame. Returns the position that it shows there."""
        tracker = self._tracker
        if tracker.latest.shape != tracker.confirmed_frame.shape:
            return None
        # Moved pieces spoil the match, and no reader would find these again. Each is checked below.
        may_guess = tracker.board.reading.is_corrected and tracker.board.forgiving
        offset = compare.displacement(tracker.confirmed_frame, tracker.confirmed_box, tracker.latest, may_guess)
        if offset is None:
            return None
        there, here = tracker.confirmed_box.shifted(offset), tracker.board.box
        if math.dist(there[:2], here[:2]) <= _SAME_PLACE:  # it has been followed already
            return None
        board = tracker.board.shifted((there.x - here.x, there.y - here.y))
        shown = board.shows(tracker.latest, tracker.sent)
        if shown is not None:
            tracker.follow(board, shown)
        return shown

    def as_this_level(self, found: Reading | Refusal) -> Board[Any, Any] | None:
        """The board for a fresh reading of the latest frame, if that is of this level."""
        tracker = self._tracker
        frame, before = tracker.latest, tracker.confirmed_frame
        if not isinstance(found, Reading) or not tracker.board.is_same_level(found):
            return None
        if tracker.board.reading.is_corrected and not found.is_corrected:  # it is the misreading, or another like it
            return None
        is_elsewhere = not found.box.overlap(tracker.board.box).area
        is_a_twin = is_elsewhere and changed_share(before, frame, found.box) < 0.02  # a second player's, or an example
        is_dimmed = compare.contrast(frame, found.box) < compare.DIMMED * compare.contrast(before, tracker.board.box)
        return None if is_a_twin or is_dimmed else self._kind.board(found, tracker.board)

    def _find_moved(self) -> Hashable | None:
        shown = self.follow_shift()
        if shown is not None:
            self._game.say(_MOVED)
        return shown

    def _is_another_level(self, found: Reading | Refusal) -> bool:
        board = self._tracker.board
        if not (isinstance(found, Reading) and found.solvable and found.resembles(board.reading)):
            return False
        return not board.is_same_level(found) and not board.is_a_part(found) and board.is_next_level(found)

    def _read_again(self) -> Hashable | None:
        tracker = self._tracker
        was_resized = tracker.latest.shape != tracker.confirmed_frame.shape
        found = self._game.read(tracker.latest)
        if self._is_a_repeat and self._is_another_level(found):
            raise Replaced
        board = self.as_this_level(found)
        if board is None:
            return None
        if was_resized:
            self._game.say(msg("the window was resized; going on"))
        elif math.dist(board.box.centre, tracker.board.box.centre) > 0.02 * board.box.width:
            self._game.say(_MOVED)
        else:
            self._game.say(msg("the board was read again; going on"))
        tracker.begin_again(board)
        return board.start

    def second_opinion(self, shown: Hashable) -> Hashable:
        """For a board that does not show the move sent: one shifted along its own pattern can pass for unmoved."""
        elsewhere = self._find_moved()
        return shown if elsewhere is None else elsewhere

    def wait_out(self) -> Hashable:
        """Returns the position once the board is back, in its place or another. Meanwhile the pointer is the user's."""
        game, tracker = self._game, self._tracker
        if (shown := self._find_moved()) is not None:  # before letting go, which wipes the stroke in some games
            return shown
        game.let_go()
        began = game.now()
        stillness = Stillness(game.now, tracker.latest)
        shown = self._read_again()
        if shown is not None:
            return shown
        seen = self._describe()
        game.say(msg("{seen}; waiting up to {seconds:g} s for it", seen=seen, seconds=self._wait))
        while shown is None:
            if game.now() - began > self._wait:
                raise Unplayable(
                    msg("{seen}, and did not come back within {seconds:g} s", seen=self._describe(), seconds=self._wait)
                )
            game.sleep(_PAUSE)
            shown = tracker.observe()
            stillness.see(tracker.latest)
            if shown is None and stillness.is_worth_reading(restless=_SEARCH_AGAIN):
                shown = self._find_moved()
                shown = self._read_again() if shown is None else shown
                stillness.note_read()
        return shown

    def _describe(self) -> str:
        """What is to be seen in the board's place."""
        tracker = self._tracker
        if causes := self._game.device.hindrances():
            return msg("the board is out of sight ({causes})", causes=joined("; ", causes))
        lines = TextReader(self._game, tracker.confirmed_frame, tracker.board.box).finish(tracker.latest).new
        if over_it := [line for line in lines if tracker.board.box.holds(line.box.centre)]:
            largest = max(over_it, key=lambda line: line.box.height)
            return msg("the board is hidden by something that says {words!r}", words=largest.text)
        if changed_share(tracker.confirmed_frame, tracker.latest, tracker.board.box) > 0.3:
            return msg("the board is covered or has left the window")
        return msg("the board is partly covered, or its pieces are out of place")

    def wait_for_device(self, gesture: Gesture) -> None:
        """Wait until the device can send this: another window lies over the game, or has the focus."""
        game = self._game
        began = game.now()
        while obstacle := game.device.obstacle(gesture):
            waited = game.now() - began
            if waited > max(self._wait, _MOMENT):
                raise Unplayable(obstacle)
            if waited > _MOMENT:
                game.let_go()
                game.emit(
                    Working(msg("waiting up to {seconds:g} s: {obstacle}", seconds=self._wait, obstacle=obstacle), None)
                )
            game.sleep(_PAUSE)

    def has_dialog_beside(self) -> bool:
        """Whether something has come up beside the board, as a browser's dialog does.

        That freezes the page, often before the last move is painted, and covers little or none of the board.
        """
        tracker = self._tracker
        before, frame, box = tracker.confirmed_frame, tracker.latest, tracker.board.box
        on_board = changed_share(before, frame, box) * box.area / Box.of(frame).area
        return self._waits_for_dialogs and changed_share(before, frame) - on_board >= _least_dialog(frame)

    def wait_out_dialog(self) -> bool:
        """Returns whether there was one, and it was closed. Meanwhile the pointer is the user's."""
        game, tracker = self._game, self._tracker
        if not self.has_dialog_beside():
            return False
        frame = tracker.latest
        game.sleep(DIALOG_IS_STILL)
        tracker.observe()
        if not is_same(frame, tracker.latest):
            return is_same(tracker.confirmed_frame, tracker.latest)  # it has gone already
        game.let_go()
        game.say(DIALOG_NOTE)
        deadline = game.now() + DIALOG
        while changed_share(frame, game.device.grab()) < _least_dialog(frame):
            if game.now() > deadline:
                self._waits_for_dialogs = False
                return False
            game.sleep(_PAUSE)
        return True
