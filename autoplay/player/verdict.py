"""Whether the last move won the level. Changed pixels are no win: a loss and an advert change pixels too.

It takes the goal on screen, or else a board that stays covered or gives way to a new level. Either way the game must
not say that the level was lost, nor put the unfinished board back. Words that announce a win settle it at once.
"""

import contextlib
import enum
import functools
from collections.abc import Hashable

from autoplay.errors import Blocked, Resized
from autoplay.geometry import Frame
from autoplay.player.covers import Covers
from autoplay.player.follow_through import follow_through
from autoplay.player.game import GLANCE, Game
from autoplay.player.habits import Habits
from autoplay.player.messages import Messages
from autoplay.player.next_level import Interval
from autoplay.player.outcome import LevelOver, Status, Stuck, Unanswered
from autoplay.player.phrases import Meaning
from autoplay.player.sentry import Sentry
from autoplay.player.sight import Sight
from autoplay.puzzles.board import Control
from autoplay.puzzles.reading import Reading
from autoplay.vision.compare import SPARKLE, changed_share

WATCH = 2.0  # seconds after the goal in which a game may still take the win back
STAYS = 10.0  # for which a cover must stay, where the goal was never seen: a toast or a short advert goes sooner
_STAYS_WITH_PRAISE = 3.5
_BACK_FOR_GOOD = 0.4  # a flash or a shuffle may pass through an earlier position
_ADMIRED = 1.0  # for which the goal must have stood, if the same deal after it is to be a new level
_GLIDE = 0.5  # for which the last piece may be in flight
_AFTER_ASIDE = 0.05  # for what follows the pointer to be painted elsewhere
_LOCKED = 0.3  # for which a game may ignore the pointer after a move, and leave its effect where it was
_SLOW_GLANCE = 0.03  # once the game has had a second to answer
_FLICKERS = 15.0  # after which a board that keeps coming and going is given up


class View(enum.Enum):
    GOAL = enum.auto()
    UNFINISHED = enum.auto()  # this level, with moves left to make
    GONE = enum.auto()  # covered, or replaced


class Verdict:
    """Made just after the last move, when all before it have been seen to land."""

    def __init__(
        self,
        game: Game,
        sight: Sight,
        covers: Covers,
        habits: Habits,
        interval: Interval,
        control: Control,
        doubt: str | None,
    ) -> None:
        self._game = game
        self._sight = sight
        self._covers = covers
        self._habits = habits
        self._interval = interval
        self._control = control
        self._goal = functools.reduce(sight.board.after, sight.sent, sight.position)
        self._before: Hashable = sight.position
        self._first_frame = sight.confirmed_frame
        self._messages = Messages(game, self._first_frame)
        self._is_dealt_again = False
        self._view = View.UNFINISHED
        self._began = self._view_since = game.now()
        self._has_left = False  # whether anything but the unfinished board has been seen
        self._was_replaced = False  # by a level so like this one that the second look mistakes it
        self._searched: Frame | None = None
        self._doubt = doubt
        self.goal_seen_at: float | None = None
        self._was_admired = False
        self._took_more = False  # than the goal; the board is then out of shape without being covered

    def wait(self, patience: float) -> None:
        """Raises LevelOver with the verdict, or Stuck. Returns if the last move did not land, and play can go on."""
        try:
            self._step_aside()
            while self._look(patience):
                self._game.sleep(GLANCE if self._game.now() - self._began < 1 else _SLOW_GLANCE)
        finally:
            self._messages.cancel()

    def _step_aside(self) -> None:
        """Then the pointer is the user's. It presses nothing, so it may go over a cover."""
        while self._habits.feigns and self._game.now() - self._began < _LOCKED:
            self._messages.see(self._game.device.grab())  # a toast may come and go meanwhile
            self._game.sleep(_SLOW_GLANCE)
        with contextlib.suppress(Blocked, Resized):
            if aside := self._game.possible(self._sight.board.aside(self._goal, self._control)):
                self._game.perform(aside)
                self._game.sleep(max(_AFTER_ASIDE, self._habits.lag))
        self._game.let_go()

    def _look(self, patience: float) -> bool:
        """One look at the screen. Returns whether to keep looking."""
        self._update_view()
        frame = self._sight.latest
        self._messages.see(self._with_words())
        self._heed(Meaning.WON, Meaning.LOST)
        now = self._game.now()
        if now - self._began > STAYS + _FLICKERS:
            self._conclude(Status.UNCONFIRMED, "the board kept coming and going after the last move")
        if self._view is View.UNFINISHED:
            is_steady = now - self._view_since > (_BACK_FOR_GOOD if self._has_left else patience)
            return not (is_steady and self._goes_on())
        if self._interval.see(frame, may_search=not (self._messages.is_busy or self._is_timing_the_goal())):
            return not self._judge_new_level()
        needs_a_sign = self._doubt and self._view is View.GONE and not self._took_more
        if self.goal_seen_at is not None and not needs_a_sign:
            if now - self.goal_seen_at > WATCH and not self._follows_through():
                self._judge_goal()
            return True
        return self._watch_cover(now - self._view_since)

    def _is_timing_the_goal(self) -> bool:
        """Then a search for the next level must wait, since it may take longer than the goal stays."""
        may_show_it = self._view is View.GOAL or self._game.now() - self._began < _GLIDE
        return self._sight.board.is_dealt_alike and may_show_it and not self._was_admired

    def _shown(self) -> Hashable | None:
        """As a look, but following a board that the end of the level has pushed aside."""
        sight = self._sight
        previous = sight.latest
        shown = sight.look()
        if shown is not None or changed_share(previous, sight.latest) > SPARKLE:
            return shown
        if self._searched is not None and changed_share(self._searched, sight.latest) <= SPARKLE:
            return None
        self._searched = sight.latest
        shown = self._covers.follow_shift()
        if shown is None or self.goal_seen_at is not None:
            return shown
        self._step_aside()  # the board has moved under the pointer
        return sight.look()

    def _with_words(self) -> Frame:
        """The latest frame, less a board that has only been dealt again: reading that would hold the next level up."""
        sight = self._sight
        box = sight.board.box
        if not (self._is_dealt_again and Sentry(sight.confirmed_frame, box).is_calm(sight.latest)):
            return sight.latest
        frame = sight.latest.copy()
        box.cut(frame)[:] = box.cut(self._first_frame)
        return frame

    def _is_the_same_deal_again(self, position: Hashable) -> bool:
        """A game that takes a win back undoes the last moves, or acts at once."""
        board = self._sight.board
        was_won = self._was_admired and not self._doubt
        return board.is_dealt_alike and was_won and position == board.start and not board.is_near(position, self._goal)

    def _is_unfinished(self, position: Hashable) -> bool:
        """Whether play has been through this position, or a stray gesture could have led to it."""
        sight = self._sight
        if self._is_the_same_deal_again(position):
            return False
        may_be_shuffling = self.goal_seen_at is not None and sight.board.forgiving
        is_astray = sight.board.is_near(self._before, position) and not may_be_shuffling
        return position in sight.visited or is_astray

    def _update_view(self) -> None:
        sight = self._sight
        shown = self._shown()
        if shown is None or self._was_replaced:
            view = View.GONE
        elif sight.board.is_goal(shown):
            view = View.GOAL
        else:
            view = View.UNFINISHED if self._is_unfinished(shown) else View.GONE
        self._is_dealt_again = shown is not None and view is View.GONE
        if view is not self._view:
            self._view = view
            self._view_since = self._game.now()
        self._has_left |= view is not View.UNFINISHED
        if view is View.GOAL and self._game.now() - self._view_since > _ADMIRED:
            self._was_admired = True
        if view is View.GOAL and self.goal_seen_at is None:
            self.goal_seen_at = self._game.now()
            sight.confirm(shown)
            self._messages.see(sight.latest)
            self._doubt = self._doubt or sight.board.doubt(sight.latest, self._game.read)

    def _heed(self, *meanings: Meaning) -> None:
        said = self._messages.announcement
        if said and said.meaning in meanings:
            raise LevelOver(Status.FAILED if said.is_loss else Status.CLEARED, f"the game says {said.text!r}")

    def _read_to_the_end(self) -> None:
        self._messages.finish(self._with_words())
        self._heed(Meaning.WON, Meaning.LOST, Meaning.SETBACK)

    def _conclude(self, status: Status, detail: str) -> None:
        """What the pixels say stands only if the words do not say otherwise."""
        self._read_to_the_end()
        if status is Status.CLEARED and self._messages.fault:
            detail += f", but the game's words could not be read ({self._messages.fault})"
            status = Status.UNCONFIRMED
        raise LevelOver(status, detail)

    def _goes_on(self) -> bool:
        """The unfinished board has been on screen for a while. Returns whether that is how things stand."""
        sight = self._sight
        if self._has_left:
            found = self._game.read(sight.latest)
            if isinstance(found, Reading) and not sight.board.is_same_level(found) and sight.board.is_next_level(found):
                self._was_replaced = True
                return False
        self._read_to_the_end()
        if self.goal_seen_at is not None:
            raise Stuck("the game took the finished board back")
        if self._has_left or not self._covers.dialog_is_up():
            return True
        if not self._covers.wait_for_dialog():
            self._conclude(Status.UNCONFIRMED, "a dialog came up before the last move showed")
        self._has_left = True
        self._view_since = self._game.now()
        return False

    def _is_silent(self) -> bool:
        self._read_to_the_end()
        return self._messages.announcement is None

    def _follows_through(self) -> bool:
        """Returns whether the game took more than the goal. Then the goal was not its win, and it must give a sign."""
        sight = self._sight
        may_want_more = self._view is View.GOAL and not self._took_more
        more = sight.board.follow_through(sight.latest, self._control) if may_want_more else None
        if more is None:
            return False
        follow_through(self._game, sight, more, self._is_silent)
        self._took_more = more.was_taken and self._is_silent()
        if self._took_more:
            self._doubt = "the game took moves beyond the goal, and gave no sign of a win"
            self.goal_seen_at = self._began = self._game.now()
        return self._took_more

    def _judge_goal(self) -> None:
        if self._doubt and not self._sight.board.shows_a_win(self._sight.latest):
            self._read_to_the_end()
            raise Unanswered(self._doubt)
        self._conclude(Status.CLEARED, "the board shows solved")

    def _is_unfinished_elsewhere(self) -> bool:
        """By a fresh reading, since the board's picture is not found again if it was taken with pieces in flight."""
        again = self._covers.same_level()
        return again is not None and self._is_unfinished(again.start)

    def _judge_new_level(self) -> bool:
        """Returns True if it is only the unfinished board again, at another place or size."""
        if self.goal_seen_at is not None:
            self._conclude(Status.CLEARED, "the board showed solved, and a new level came")
        if self._is_unfinished_elsewhere():
            self._read_to_the_end()
            return True
        if not self._habits.landed:
            self._conclude(Status.UNCONFIRMED, "a new level came, but no move was ever seen to land")
        self._conclude(Status.CLEARED, "the board was replaced after the last move")
        return False

    def _watch_cover(self, seconds: float) -> bool:
        """Returns whether to keep looking. Where no move has ever landed, a cover is only a cover."""
        if seconds > WATCH and not self._habits.landed:
            self._read_to_the_end()
            return False
        said = self._messages.announcement
        if seconds > (_STAYS_WITH_PRAISE if said and said.meaning is Meaning.PRAISE else STAYS):
            if self.goal_seen_at is None and self._is_unfinished_elsewhere():
                self._read_to_the_end()
                return False
            self._conclude(Status.CLEARED, "the board stayed covered after the last move")
        if self._habits.landed and not self._messages.is_busy and seconds > WATCH:
            self._heed(Meaning.SETBACK)
            self._interval.go_on(self._sight.latest)
        return True
