"""What a game did about a goal that we only inferred, and what speaks against that goal."""

from concurrent.futures import Future

from autoplay.core.geometry import Box, Frame
from autoplay.core.messages import msg, plural
from autoplay.player.game import Game
from autoplay.player.screen.presence import Presence
from autoplay.player.screen.tracker import Tracker
from autoplay.player.text.reader import Text, TextReader, has_its_label
from autoplay.player.verdict.decide import COVER_COUNTS, View
from autoplay.player.verdict.tally import GLOW
from autoplay.vision import compare
from autoplay.vision.text import counters, phrases
from autoplay.vision.words import Words

_MORE_THAN_A_PUSH = 0.5  # share of the board that a cover changes, and a piece that leaves it does not
_INK_DRIES = 0.5  # seconds for the last move to be painted whole; later, a like level may pass for the goal
_HINT_REACH = 0.25  # share of the board's width, past its edge, to which a hint may follow the moves
_LEAST_BYTES = 4  # of a word in UTF-8: four Latin letters or two of other scripts. OCR finds fewer in any icon


class Reaction:
    def __init__(self, game: Game, tracker: Tracker, text: TextReader) -> None:
        self._game = game
        self._tracker = tracker
        self._text = text
        self._presence = Presence(game, tracker.played_frame, tracker.board.box)
        self._goal_frame: Frame | None = None  # in plain view
        self._heard: Text | None = None
        self._hints: Future[list[Words]] | None = None  # the words on and around the board in play
        self._was_pushed = False
        self._is_examined = False
        self.seen: str | None = None
        self.objection: str | None = None

    def note_push(self) -> None:
        """From now on the board may be out of shape by our own doing, and words may be a complaint about that."""
        self._was_pushed = True

    def see(self, view: View, seconds: float, has_user_clicked: bool) -> None:
        tracker = self._tracker
        is_dimmed = view is View.GOAL and tracker.is_dimmed()
        is_fresh = seconds <= _INK_DRIES and not is_dimmed
        if view is View.GOAL and (self._goal_frame is None or is_fresh):
            self._goal_frame = tracker.latest
        if (said := self._text.announcement) and not said.is_loss:
            self.seen = msg("the game says {words!r}", words=said.text)
        # No reader can find a corrected board again at another size, so it would seem covered or replaced.
        is_lost = tracker.board.reading.is_corrected and tracker.latest.shape != tracker.played_frame.shape
        if self.seen or has_user_clicked or is_lost:
            return
        if words := self._new_words():
            self.seen = msg("the game says {words!r}", words=words)
        elif view is View.NEXT_LEVEL:
            self.seen = msg("another level came")
        elif (view is View.COVERED or is_dimmed) and seconds > COVER_COUNTS and self._is_the_games_own():
            self.seen = msg("the game covered it")
        elif view is View.GOAL and seconds > COVER_COUNTS and tracker.board.is_gap_filled(tracker.latest):
            self.seen = msg("the game filled the gap")

    def _is_the_games_own(self) -> bool:
        """And not another window, another tab, or the place that our push has emptied."""
        tracker = self._tracker
        change = compare.changed_share(tracker.played_frame, tracker.latest, tracker.board.box)
        if self._was_pushed and change < _MORE_THAN_A_PUSH:
            return False
        return self._presence.holds(tracker.latest) and not self._game.device.hindrances()

    def _is_a_message(self, line: Words) -> bool:
        """Not a piece's name, nor a status line that has been changing all through play."""
        tracker = self._tracker
        is_a_word = len(phrases.letters(line.text).encode()) >= _LEAST_BYTES
        is_a_status = compare.changed_share(tracker.first_frame, tracker.played_frame, line.box) > 0
        return is_a_word and not is_a_status and not tracker.board.box.holds(line.box.centre)

    def _new_words(self) -> str | None:
        text = self._text.latest
        if self._was_pushed:
            return None
        if notices := self._game.notices():
            return notices[0]
        if text is self._heard or phrases.is_advert([line.text for line in text.new]):
            return None
        messages = [line for line in text.new if self._is_a_message(line)]
        hints = self._hints_in_play() if messages else []
        if hints is None:
            return None
        self._heard = text
        new = [line.text for line in messages if not has_its_label(line, hints)]
        return new[0] if new and self._is_the_games_own() else None

    def _hints_in_play(self) -> list[Words] | None:
        """A hint that follows the moves may step off the board with the last one. None until they have been read."""
        frame, board = self._tracker.played_frame, self._tracker.board.box
        around = board.grown(_HINT_REACH * board.width).overlap(Box.of(frame))
        self._hints = self._hints or self._game.words.submit(frame, [around])
        return self._hints.result() if self._hints.done() and not self._hints.exception() else None

    def examine_goal(self) -> None:
        """Check the finished board against a fresh reading, and against the game's own count. This is slow."""
        tracker, frame = self._tracker, self._goal_frame
        board = tracker.board
        if self._is_examined or frame is None:
            return
        self._is_examined = True
        self.objection = board.objection(frame, self._game.read)
        if board.total_moves is None:
            return
        page = compare.pasted(frame, board.box.grown(GLOW), tracker.first_frame)  # only what has counted is read
        lines = TextReader(self._game, tracker.first_frame, board.box).finish(page).lines
        moved = [line for line in lines if compare.changed_share(tracker.first_frame, page, line.box)]
        if left := counters.lines_left(moved):
            self.objection = plural(
                "the game's counter has {count} line left", "the game's counter has {count} lines left", left
            )
        match counters.progress(moved, board.total_moves):
            case done, total if done < total:
                self.objection = msg("the game's counter stands at {done} of {total}", done=done, total=total)
            case done, total if not self.seen:
                self.seen = msg("the game's counter reached {done} of {total}", done=done, total=total)
