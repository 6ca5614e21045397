"""Sending moves, with a check before each gesture and another after the last, and saying what came of them."""

import enum
import math
from collections.abc import Hashable, Sequence

from autoplay.core.errors import Blocked, Resized
from autoplay.core.gestures import Gesture
from autoplay.player.game import POLL, Game
from autoplay.player.level.habits import Habits
from autoplay.player.level.judge import Judge
from autoplay.player.level.pace import BURST_SECONDS, LEAST_GESTURES
from autoplay.player.level.plan import Plan
from autoplay.player.screen.occlusion import Occlusion
from autoplay.player.screen.tracker import Tracker
from autoplay.puzzles.board import Control, Move

_AFTER_OPENING = 0.08  # seconds for the focus to arrive
_REPAINT = 0.15  # for what follows the pointer to be painted elsewhere
_LAST_HOLD = 0.3  # for which a drag rests at its end, until the game has taken it
_OVERRUN = 1.5  # times a burst's length, at which it is cut short: a drag may take far longer than the pace


class Landing(enum.Enum):
    LANDED = enum.auto()
    UNSEEN = enum.auto()  # nothing showed, and nothing need show
    PARTLY = enum.auto()  # the board changed, but not as was meant
    STALLED = enum.auto()  # it did not change
    INTERRUPTED = enum.auto()  # it went out of sight, and came back short of what was meant
    UNSENT = enum.auto()  # it was out of reach before the first gesture
    LEVEL_OVER = enum.auto()


class Sender:
    def __init__(
        self,
        game: Game,
        tracker: Tracker,
        plan: Plan,
        occlusion: Occlusion,
        habits: Habits,
        judge: Judge,
    ) -> None:
        self._game = game
        self._tracker = tracker
        self._plan = plan
        self._occlusion = occlusion
        self._habits = habits
        self._judge = judge
        self._opened: Control | None = None
        self._sent_at = -math.inf  # when the last gesture was begun
        self._last_pace = 0.0
        self._was_covered = False
        self._before_cut: Hashable | None = None  # where the last burst leads, less a move that went out only in part
        self.gestures_sent = 0  # in the last burst
        self.last_try: tuple[Hashable, list[Move]] | None = None  # a confirmed position, and the moves sent from it

    def _perform(self, gestures: Sequence[Gesture]) -> int:
        """Returns how many went out. None goes unless the board has just been seen."""
        for done, gesture in enumerate(gestures):
            if not self._tracker.is_safe(gesture):
                return done
            try:
                self._game.perform([gesture])
            except Resized:
                return done
            except Blocked:
                self._occlusion.wait_for_device(gesture)
                self._opened = None
                self._was_covered = True
                return done
        return len(gestures)

    def _open(self, control: Control) -> bool:
        if not self._game.has_pointer:
            self._game.take_pointer()
            self._opened = None
        if self._opened is not control:
            opening = self._tracker.board.opening(self._tracker.position, control)
            if self._perform(opening) < len(opening):
                return False
            self._game.sleep(_AFTER_OPENING if opening else 0)
            self._opened = control
        return True

    def _send(self, runs: list[list[Move]], control: Control, pace: float) -> None:
        game, tracker = self._game, self._tracker
        self.gestures_sent = 0
        self._before_cut = None
        game.forget()
        if not self._open(control):
            return
        position = self._tracker.expected()
        deadline = game.now() + _OVERRUN * BURST_SECONDS
        for run in runs:
            if self.gestures_sent >= LEAST_GESTURES and game.now() > deadline:
                return
            if self.gestures_sent and tracker.has_slow_frames and not game.holding:
                return  # the next press needs a look, which may as well be the check of this move
            # A burst of one can try its pace only on the gap before it.
            game.sleep(self._sent_at + (pace if tracker.has_slow_frames else self._last_pace) - game.now())
            gestures = tracker.board.gestures(position, run, control, pace)
            if not tracker.is_safe(gestures[0]):
                return
            self._sent_at, self._last_pace = game.now(), pace
            done = self._perform(gestures)
            if done:  # a part may be enough for the game, and what stopped the rest may be its answer
                tracker.expect([*tracker.sent, *run])
                self.gestures_sent += 1
            if done < len(gestures):
                self._before_cut = position if done and self.gestures_sent > 1 else None
                return
            position = self._tracker.after(position, run)

    def settle(self, patience: float) -> None:
        """Wait for the moves sent to show, waiting out any cover, and take the level up from what is on screen."""
        shown = self._tracker.watch(self._tracker.expected(), patience)
        if shown is None:
            self._was_covered = True
            shown = self._occlusion.wait_out()
        self._plan.arrive(shown)

    def _check_with_pointer_away(self, control: Control) -> None:
        """With the pointer off the last move, which has seemed to land."""
        tracker, wanted = self._tracker, self._tracker.expected()
        if away := self._game.possible(tracker.board.pointer_away(wanted, control)):
            self._perform(away)
            self._game.sleep(_REPAINT)
            self._opened = None
        shown = tracker.observe()
        if shown == tracker.position:
            self._habits.note_hover_effect()
        if tracker.is_as_meant(shown, wanted):
            self._plan.arrive(shown)

    def _finish(self, control: Control, patience: float) -> bool:
        game, tracker = self._game, self._tracker
        deadline = game.now() + _LAST_HOLD
        while game.holding and tracker.observe() == tracker.position and game.now() < deadline:
            game.sleep(POLL)
        return self._judge.ends_level(control, patience)

    def make(
        self, runs: list[list[Move]], control: Control, pace: float, patience: float, on_trial: bool = False
    ) -> Landing:
        """Send one gesture for each run of moves. A control `on_trial` must show its move, with the pointer off it."""
        game, tracker = self._game, self._tracker
        before = tracker.position
        self._was_covered = False
        self._send(runs, control, pace)
        wanted = self._tracker.expected()
        if not self.gestures_sent:
            self.settle(0)
            return Landing.UNSENT
        self.last_try = before, tracker.sent
        if tracker.board.is_goal(wanted):
            board = tracker.board
            if self._finish(control, patience):
                return Landing.LEVEL_OVER
            self.settle(0)
            if tracker.board.reading is not board.reading:  # it was read again, or has another goal
                return Landing.UNSENT
        else:
            last = tracker.sent[-1]
            began = game.now()
            shown = tracker.watch(wanted, patience if last.counts else min(patience, self._habits.patience))
            if shown is not None and not tracker.is_as_meant(shown, wanted):
                shown = self._occlusion.second_opinion(shown)
            if shown == before and last.may_not_show and not (on_trial and last.counts):
                return Landing.UNSEEN
            has_landed = tracker.is_as_meant(shown, wanted)
            if has_landed:
                self._habits.note_lag(game.now() - began)
            if has_landed and last.counts and (on_trial or last.is_doubtful or self._habits.has_hover_effect):
                self._check_with_pointer_away(control)
            elif shown is None:
                self._was_covered = True
                self._plan.arrive(self._occlusion.wait_out())
            else:
                self._plan.arrive(shown)
        if tracker.sent:
            self.settle(0)
        if tracker.is_as_meant(tracker.position, wanted):
            return Landing.LANDED
        if self._was_covered:
            return Landing.INTERRUPTED
        if self._before_cut is not None and tracker.is_as_meant(tracker.position, self._before_cut):
            self.gestures_sent -= 1  # we held the rest of that move back; the game lost nothing
            return Landing.LANDED
        if control.rests_on_move:  # a game may have missed the pointer's coming, and take no notice of its staying
            self._opened = None
        return Landing.STALLED if tracker.position == before else Landing.PARTLY

    def withdraw(self, control: Control, tried: list[Move]) -> None:
        """Back out of moves that did not land. They stay in question, since backing out may itself be taken for one."""
        tracker = self._tracker
        picks = [move for move in tried if not move.counts and move in self._plan.unsent[:1]]
        withdrawal = tracker.board.withdrawal(tracker.after(tracker.position, picks), control)
        if not withdrawal and self.last_try:  # a pick has gone out of sight, but the button is down all the same
            withdrawal = tracker.board.withdrawal(self.last_try[0], control)
        # What a pick lights up must be learned first. With none, the move may yet show late.
        is_unmoved = self.last_try is not None and self.last_try[0] == tracker.position
        in_question = picks or (tried[-1:] if is_unmoved else [])
        if withdrawal and self._game.has_pointer:
            self._perform(withdrawal)
            self._game.sleep(_REPAINT)
            tracker.expect(in_question)
            self.settle(0)
        self._opened = None
