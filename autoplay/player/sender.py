"""Sending moves, with a look before each gesture and another after the last, and saying what came of them."""

import enum
from collections.abc import Callable, Hashable, Sequence

from autoplay.errors import Blocked, Resized
from autoplay.gestures import Gesture
from autoplay.player.course import Course
from autoplay.player.covers import Covers
from autoplay.player.game import GLANCE, Game
from autoplay.player.habits import Habits
from autoplay.player.pace import BURST_SECONDS, LEAST_GESTURES
from autoplay.player.sight import Sight
from autoplay.puzzles.board import Control, Move

_AFTER_OPENING = 0.08  # seconds for the focus to arrive
_AFTER_ASIDE = 0.15  # for what follows the pointer to be painted elsewhere
_LAST_HOLD = 0.3  # for which a drag rests at its end, until the game has taken it
_OVERRUN = 1.5  # times a burst's length, at which it is cut short: a drag may take far longer than the pace


class Landing(enum.Enum):
    LANDED = enum.auto()
    UNSEEN = enum.auto()  # nothing showed, and nothing need show
    PARTLY = enum.auto()  # the board changed, but not as was meant
    STALLED = enum.auto()  # it did not change
    INTERRUPTED = enum.auto()  # it went out of sight, and came back short of what was meant
    UNSENT = enum.auto()  # it was out of reach before the first gesture


class Sender:
    def __init__(
        self,
        game: Game,
        sight: Sight,
        course: Course,
        covers: Covers,
        habits: Habits,
        judge: Callable[[Control, float], None],
    ) -> None:
        self._game = game
        self._sight = sight
        self._course = course
        self._covers = covers
        self._habits = habits
        self._judge = judge  # after the last move; it returns only if play goes on
        self._opened: Control | None = None
        self._due = 0.0  # when the next gesture may go
        self._was_covered = False
        self._before_cut: Hashable | None = None  # where the last burst leads, less a move that went out only in part
        self.gestures_sent = 0  # in the last burst

    def _perform(self, gestures: Sequence[Gesture]) -> int:
        """Returns how many went out. None goes unless the board has just been seen."""
        for done, gesture in enumerate(gestures):
            if not self._sight.is_safe():
                return done
            try:
                self._game.perform([gesture])
            except Resized:
                return done
            except Blocked:
                self._covers.wait_for_device(gesture)
                self._opened = None
                self._was_covered = True
                return done
        return len(gestures)

    def _open(self, control: Control) -> bool:
        if not self._game.has_pointer:
            self._game.take_pointer()
            self._opened = None
        if self._opened is not control:
            opening = self._sight.board.opening(self._sight.position, control)
            if self._perform(opening) < len(opening):
                return False
            self._game.sleep(_AFTER_OPENING if opening else 0)
            self._opened = control
        return True

    def _send(self, runs: list[list[Move]], control: Control, pace: float) -> None:
        game, sight = self._game, self._sight
        self.gestures_sent = 0
        self._before_cut = None
        game.forget_notices()  # they were no answer to these moves
        if not self._open(control):
            return
        position = self._course.expected()
        deadline = game.now() + _OVERRUN * BURST_SECONDS
        for run in runs:
            if self.gestures_sent >= LEAST_GESTURES and game.now() > deadline:
                return
            game.sleep(self._due - game.now())
            if not sight.is_safe():
                return
            self._due = game.now() + pace
            gestures = sight.board.gestures(position, run, control, pace)
            done = self._perform(gestures)
            if done:  # a part may be enough for the game, and what stopped the rest may be its answer
                sight.sent += run
                self.gestures_sent += 1
            if done < len(gestures):
                self._before_cut = position if done and self.gestures_sent > 1 else None
                return
            position = self._course.after(position, run)

    def settle(self, patience: float) -> None:
        """Wait for the moves sent to show, waiting out any cover, and take the level up from what is on screen."""
        shown = self._sight.watch(self._course.expected(), patience)
        if shown is None:
            self._was_covered = True
            shown = self._covers.wait_out()
        self._course.arrive(shown)

    def _look_from_aside(self, control: Control) -> None:
        """With the pointer off the last move, which has seemed to land."""
        sight, wanted = self._sight, self._course.expected()
        if aside := self._game.possible(sight.board.aside(wanted, control)):
            self._perform(aside)
            self._game.sleep(_AFTER_ASIDE)
            self._opened = None
        shown = sight.look()
        self._habits.feigns |= shown == sight.position
        if sight.is_as_meant(shown, wanted):
            self._course.arrive(shown)

    def _finish(self, control: Control, patience: float) -> None:
        game, sight = self._game, self._sight
        deadline = game.now() + _LAST_HOLD
        while game.holding and sight.look() == sight.position and game.now() < deadline:
            game.sleep(GLANCE)
        self._judge(control, patience)

    def make(
        self, runs: list[list[Move]], control: Control, pace: float, patience: float, on_trial: bool = False
    ) -> Landing:
        """Send one gesture for each run of moves. A control `on_trial` must show its move, with the pointer off it."""
        game, sight = self._game, self._sight
        before = sight.position
        self._was_covered = False
        self._send(runs, control, pace)
        wanted = self._course.expected()
        if not self.gestures_sent:
            self.settle(0)
            return Landing.UNSENT
        if sight.board.is_goal(wanted):
            self._finish(control, patience)
        else:
            last = sight.sent[-1]
            began = game.now()
            shown = sight.watch(wanted, patience if last.counts else min(patience, self._habits.patience))
            if shown is not None and not sight.is_as_meant(shown, wanted):
                shown = self._covers.second_opinion(shown)
            if shown == before and last.may_not_show and not (on_trial and last.counts):
                return Landing.UNSEEN
            has_landed = sight.is_as_meant(shown, wanted)
            if has_landed:
                self._habits.note_lag(game.now() - began)
            if has_landed and last.counts and (on_trial or self._habits.feigns):
                self._look_from_aside(control)
            elif shown is None:
                self._was_covered = True
                self._course.arrive(self._covers.wait_out())
            else:
                self._course.arrive(shown)
        if sight.sent:
            self.settle(0)
        if sight.is_as_meant(sight.position, wanted):
            return Landing.LANDED
        if self._was_covered:
            return Landing.INTERRUPTED
        if self._before_cut is not None and sight.is_as_meant(sight.position, self._before_cut):
            self.gestures_sent -= 1  # we held the rest of that move back; the game lost nothing
            return Landing.LANDED
        return Landing.STALLED if sight.position == before else Landing.PARTLY

    def withdraw(self, control: Control, tried: list[Move]) -> None:
        """Back out of moves that did not land. They stay in question, since backing out may itself be taken for one."""
        sight = self._sight
        picks = [move for move in tried if not move.counts and move in self._course.unsent[:1]]
        withdrawal = sight.board.withdrawal(self._course.after(sight.position, picks), control)
        if withdrawal and self._game.has_pointer:
            self._perform(withdrawal)
            self._game.sleep(_AFTER_ASIDE)
            sight.sent = picks
            self.settle(0)
        self._opened = None
