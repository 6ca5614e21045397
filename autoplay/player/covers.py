"""When the board is not in view: finding where it went, and waiting for whatever hides it to go."""

import math
from collections.abc import Hashable
from typing import Any

from autoplay.geometry import Box, Frame
from autoplay.gestures import Gesture
from autoplay.player.events import Working
from autoplay.player.game import Game
from autoplay.player.messages import Messages
from autoplay.player.outcome import LevelOver, Status
from autoplay.player.sight import Sight
from autoplay.puzzles.board import Board
from autoplay.puzzles.kind import Kind
from autoplay.puzzles.reading import Reading
from autoplay.vision import compare
from autoplay.vision.compare import SPARKLE, changed_share

DIALOG_PATIENCE = 4.0  # seconds
_PAUSE = 0.05  # between looks at a cover
_SEARCH_AGAIN = 1.0  # between searches of a screen that keeps changing
_MOMENT = 0.5  # for which a window may seem covered while the focus passes
_LEAST_DIALOG = 0.003  # of the frame: the text, button and shadow of a white dialog on a white page; more than a timer
_LEAST_DIALOG_PIXELS = 1500  # and in a small window, more than a move counter
_MOVED = "the board has moved; going on where it is now"


def _least_dialog(frame: Frame) -> float:
    return max(_LEAST_DIALOG, _LEAST_DIALOG_PIXELS / Box.of(frame).area)


class Covers:
    def __init__(self, game: Game, kind: Kind, sight: Sight, wait: float) -> None:
        self._game = game
        self._kind = kind
        self._sight = sight
        self._wait = wait
        self._heeds_dialogs = True  # until what looked like one stays

    def follow_shift(self) -> Hashable | None:
        """Look for the board's picture elsewhere in the latest frame. Returns the position that it shows there."""
        sight = self._sight
        if sight.latest.shape != sight.confirmed_frame.shape:
            return None
        offset = compare.displacement(sight.confirmed_frame, sight.board.box, sight.latest)
        if offset is None:
            return None
        board = sight.board.shifted(offset)
        shown = board.shows(sight.latest, sight.sent)
        if shown is not None:
            sight.follow(board, shown)
        return shown

    def same_level(self) -> Board[Any, Any] | None:
        """This level, read afresh from the latest frame."""
        sight = self._sight
        frame, before = sight.latest, sight.confirmed_frame
        found = self._game.read(frame)
        if not isinstance(found, Reading) or not sight.board.is_same_level(found):
            return None
        is_elsewhere = not found.box.overlap(sight.board.box).area
        is_a_twin = is_elsewhere and changed_share(before, frame, found.box) < 0.02  # a second player's, or an example
        is_dimmed = compare.contrast(frame, found.box) < compare.DIMMED * compare.contrast(before, sight.board.box)
        return None if is_a_twin or is_dimmed else self._kind.board(found, sight.board)

    def _search(self) -> Hashable | None:
        sight = self._sight
        was_resized = sight.latest.shape != sight.confirmed_frame.shape
        if (shown := self.follow_shift()) is not None:
            self._game.say(_MOVED)
            return shown
        board = self.same_level()
        if board is None:
            return None
        if was_resized:
            self._game.say("the window was resized; going on")
        elif math.dist(board.box.centre, sight.board.box.centre) > 0.02 * board.box.width:
            self._game.say(_MOVED)
        else:
            self._game.say("the board was read again; going on")
        sight.begin_again(board)
        return board.start

    def second_opinion(self, shown: Hashable) -> Hashable:
        """For a board that does not show the move sent: one shifted along its own pattern can pass for unmoved."""
        elsewhere = self.follow_shift()
        if elsewhere is None:
            return shown
        self._game.say(_MOVED)
        return elsewhere

    def wait_out(self) -> Hashable:
        """Returns the position once the board is back, in its place or another. Meanwhile the pointer is the user's."""
        game, sight = self._game, self._sight
        game.let_go()
        began = searched_at = game.now()
        searched = sight.latest
        shown = self._search()
        if shown is not None:
            return shown
        seen = self._describe()
        game.say(f"{seen}; waiting up to {self._wait:g} s for it")
        while shown is None:
            if game.now() - began > self._wait:
                raise LevelOver(Status.FAILED, f"{self._describe()}, and did not come back within {self._wait:g} s")
            game.sleep(_PAUSE)
            previous = sight.latest
            shown = sight.look()
            is_still = changed_share(previous, sight.latest) <= SPARKLE
            is_due = is_still or game.now() - searched_at > _SEARCH_AGAIN
            if shown is None and is_due and changed_share(searched, sight.latest) > SPARKLE:
                shown = self._search()
                searched = sight.latest
                searched_at = game.now()
        return shown

    def _describe(self) -> str:
        """What is to be seen in the board's place."""
        sight = self._sight
        if causes := self._game.device.hindrances():
            return f"the board is out of sight ({'; '.join(causes)})"
        messages = Messages(self._game, sight.confirmed_frame)
        messages.finish(sight.latest)
        if words := messages.quote(sight.board.box):
            return f"the board is hidden by something that says {words}"
        if changed_share(sight.confirmed_frame, sight.latest, sight.board.box) > 0.3:
            return "the board is covered or has left the window"
        return "the board is partly covered, or its pieces are out of place"

    def wait_for_device(self, gesture: Gesture) -> None:
        """Wait until the device can send this: another window lies over the game, or has the focus."""
        game = self._game
        began = game.now()
        while obstacle := game.device.obstacle(gesture):
            waited = game.now() - began
            if waited > max(self._wait, _MOMENT):
                raise LevelOver(Status.FAILED, obstacle)
            if waited > _MOMENT:
                game.let_go()
                game.emit(Working(f"waiting up to {self._wait:g} s: {obstacle}", None))
            game.sleep(_PAUSE)

    def dialog_is_up(self) -> bool:
        """Whether something has come up beside the board and keeps still, as a browser's dialog does.

        It freezes the page, often before the last move is painted, and covers little or none of the board.
        """
        sight = self._sight
        before, frame, box = sight.confirmed_frame, sight.latest, sight.board.box
        on_board = changed_share(before, frame, box) * box.area / Box.of(frame).area
        if not self._heeds_dialogs or changed_share(before, frame) - on_board < _least_dialog(frame):
            return False
        self._game.sleep(0.1)
        sight.look()
        return changed_share(frame, sight.latest) <= SPARKLE or changed_share(before, sight.latest) <= SPARKLE

    def wait_for_dialog(self) -> bool:
        """Returns whether it was closed. Meanwhile the pointer is the user's."""
        game = self._game
        frame = self._sight.latest
        game.let_go()
        game.say("a dialog seems to hold the game up; waiting for it to be closed")
        deadline = game.now() + DIALOG_PATIENCE
        has_gone_already = changed_share(self._sight.confirmed_frame, frame) <= SPARKLE
        while not has_gone_already and changed_share(frame, game.device.grab()) < _least_dialog(frame):
            if game.now() > deadline:
                self._heeds_dialogs = False
                return False
            game.sleep(_PAUSE)
        return True
