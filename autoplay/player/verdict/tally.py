"""The game's own count of our moves, as a check on the reading.

One frame of play is read, in the background. More are read only if that one counts to more moves than we have.
"""

from concurrent.futures import Future
from typing import NamedTuple

from autoplay.core.geometry import Box, Frame
from autoplay.core.messages import plural
from autoplay.player.game import Game
from autoplay.player.screen.tracker import Tracker
from autoplay.vision import compare
from autoplay.vision.text import counters
from autoplay.vision.words import Words

GLOW = 6  # pixels past the board that ink may reach
_MOST_LOOKS = 3  # moves with which nothing changed beside the board; a counter may pass over the first of two passes


class _Moment(NamedTuple):
    frame: Frame
    made: int  # moves


class Tally:
    def __init__(self, game: Game, tracker: Tracker) -> None:
        self._game = game
        self._tracker = tracker
        self._before = self._after = _Moment(tracker.first_frame, 0)
        self._looks = 0
        self._places: list[Box] = []  # that changed from one of those to the other
        self._words: Future[list[Words]] | None = None  # there, afterwards

    def _now(self, in_all: int) -> _Moment:
        tracker = self._tracker
        return _Moment(tracker.confirmed_frame, in_all - round(tracker.board.moves_left(tracker.position)))

    def see(self) -> None:
        """Call it between moves."""
        board = self._tracker.board
        if board.total_moves is None or self._words or self._looks == _MOST_LOOKS:
            return
        before, after = self._before, self._after = self._after, self._now(board.total_moves)
        may_wait = before.made == 0 and after.made < board.total_moves - 1  # much else changes with the first move
        if after.made <= before.made or may_wait or before.frame.shape != after.frame.shape:
            return
        self._looks += 1
        page = compare.pasted(after.frame, board.box.grown(GLOW), before.frame)
        if compare.changed_share(before.frame, page):
            self._places = compare.changed_boxes(before.frame, page)
            self._words = self._game.words.submit(page, self._places) if self._places else None

    def _fractions(self, words: Future[list[Words]]) -> list[counters.Fraction]:
        return counters.fractions(self._game.wait_for(words) or [])

    def shortfall(self) -> str | None:
        """What to say, if the game counts more moves than the level was read to have."""
        in_all = self._tracker.board.total_moves
        if in_all is None or self._words is None:
            return None
        after = self._fractions(self._words)
        if not any(total > in_all for _, total in after):
            return None
        first, last = (
            (moment.made, self._fractions(self._game.words.submit(moment.frame, self._places)))
            for moment in (self._before, self._now(in_all))
        )
        count = counters.rising([first, (self._after.made, after), last])
        # One that counts the start too has a greater total, but no more to go.
        if count is None or count.total <= in_all or count.total - count.done <= in_all - count.made:
            return None
        return plural(
            "the game counts {total} lines, and {count} was read",
            "the game counts {total} lines, and {count} were read",
            in_all,
            total=count.total,
        )
