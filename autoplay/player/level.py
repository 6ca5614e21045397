"""Playing one level of any kind: attempts, bursts of moves, and what to do when one does not land."""

from collections.abc import Callable, Sequence
from typing import Any

from autoplay.geometry import Frame
from autoplay.player.controls import ANSWER, Trials
from autoplay.player.course import Course
from autoplay.player.covers import Covers
from autoplay.player.game import Game
from autoplay.player.habits import Habits
from autoplay.player.messages import Messages
from autoplay.player.next_level import Interval
from autoplay.player.outcome import LevelOver, Outcome, Status, Stuck, Unanswered
from autoplay.player.pace import FASTEST, Burst
from autoplay.player.restart import restart
from autoplay.player.sender import Landing, Sender
from autoplay.player.sight import Sight
from autoplay.player.verdict import Verdict
from autoplay.puzzles.board import Board, Control
from autoplay.puzzles.kind import Kind

_ATTEMPTS = 3
_ATTEMPTS_UNANSWERED = 2  # at a game in which no move lands
_MOST_LOSSES = 60
_MOST_RETRIALS = 2  # of the controls, with no move between but their own
_STALLS_IF_PROVED, _STALLS_IF_NOT = 3, 2  # in a row, before the control is doubted
_SELF_RESET = 1.2  # seconds in which some games undo a failed attempt by themselves
_FIRST_PACE = 0.05


class LevelPlay:
    def __init__(
        self,
        game: Game,
        kind: Kind,
        board: Board[Any, Any],
        frame: Frame,
        habits: Habits,
        wait: float,
        reset: Sequence[str],
        make_interval: Callable[[Sight], Interval],
    ) -> None:
        self._game = game
        self._habits = habits
        self._reset = reset
        self._make_interval = make_interval
        self._first_frame = frame
        self.sight = Sight(game, board, frame)
        self._course = Course(game, kind, self.sight, habits)
        self._covers = Covers(game, kind, self.sight, wait)
        self._sender = Sender(game, self.sight, self._course, self._covers, habits, self._judge)
        self._trials = Trials(game, self._course, self._sender, habits)
        self._stalls = 0  # bursts in a row that moved nothing
        self._retrials = 0
        self._losses = 0
        self._has_asked_to_reset = False
        self._upsets = 0  # times that the board went out of sight with moves missing
        self._unseen_moves = 0  # the last ones, which only the verdict vouches for
        self.interval: Interval | None = None  # the wait for the next level, which begins with the last move
        self.last_move_at: float | None = None
        self.doubt: str | None = None  # why the goal alone would not show a win

    @property
    def moves(self) -> int:
        return self._course.made + self._unseen_moves

    def play(self) -> Outcome:
        try:
            reason = self._attempts()
        except LevelOver as over:
            return over.outcome
        messages = Messages(self._game, self._first_frame)
        messages.finish(self._game.device.grab())
        if messages.announcement and messages.announcement.is_loss:
            reason = f"the game says {messages.announcement.text!r}; {reason}"
        return Outcome(Status.FAILED, reason)

    def _attempts(self) -> str:
        """A level that is won or lost ends in LevelOver. Returns why it was given up."""
        attempt = 0
        while True:
            made = self._course.made
            try:
                self._attempt(attempt, doubted=attempt > 0 and made > 0 and not self.sight.board.forgiving)
            except Unanswered:
                if not self._aim_at_the_next_best():
                    raise
            except Stuck as stuck:
                self._game.let_go()
                attempt += 1
                is_hopeless = stuck.at_dead_end and self.sight.board.forgiving
                if is_hopeless or attempt >= (_ATTEMPTS if self._course.made else _ATTEMPTS_UNANSWERED):
                    return stuck.reason
                if not self._start_again(attempt, stuck.at_dead_end):
                    unknown = "no way to reset the level is known (see --reset)"
                    return f"{stuck.reason}, and {'the reset did not work' if self._has_asked_to_reset else unknown}"
                self._game.say(f"{stuck.reason}; trying another way")

    def _aim_at_the_next_best(self) -> bool:
        """Returns False if there is no other goal to try."""
        board = self.sight.board.next_best()
        if board is None:
            return False
        self._game.say("the game gave no sign of a win; trying the next best goal")
        self.last_move_at = None
        self.sight.visited.clear()  # positions are named after the goal
        self.sight.begin_again(board)
        return True

    def _attempt(self, attempt: int, doubted: bool) -> None:
        habits = self._habits
        self._stalls = self._retrials = 0
        self._course.plan()
        self._sender.settle(0.1)  # thinking took time
        control = habits.control
        if control is None or not habits.landed or attempt:
            control = self._trials.find_control(doubted, slowly=1.5 if attempt else 1)
        while True:
            if not self._course.unsent:  # a stray move has reached the goal
                self._judge(control, habits.patience)
                self._sender.settle(0)
            elif self._stalls >= (_STALLS_IF_PROVED if habits.is_proved else _STALLS_IF_NOT):
                control = self._doubt_control(control)
            else:
                self._advance(control)

    def _judge(self, control: Control, patience: float) -> None:
        self.last_move_at = self._game.now()
        self.interval = self._make_interval(self.sight)
        last_moves = sum(move.counts for move in self.sight.sent)
        verdict = Verdict(self._game, self.sight, self._covers, self._habits, self.interval, control, self.doubt)
        try:
            verdict.wait(patience)
        except LevelOver as over:
            self._unseen_moves = last_moves if over.outcome.status is Status.CLEARED else 0
            raise
        except Stuck:
            self.last_move_at = None
            raise
        self.last_move_at = None

    def _next_burst(self) -> Burst:
        habits = self._habits
        if self.sight.board.forgiving:
            return habits.pacer.next_burst(first_guess=max(_FIRST_PACE, 1.2 * habits.lag))
        # Each move is seen before the next, which sets a pace by itself; but no more often than frames can be had.
        burst = habits.pacer.next_burst(first_guess=FASTEST)
        between_frames = int(self._game.device.abilities.frame_seconds / max(burst.pace, _FIRST_PACE))
        return Burst(burst.pace, max(1, min(burst.gestures, between_frames)), burst.is_trial)

    def _advance(self, control: Control) -> None:
        """Send the next burst, and learn from what comes of it."""
        habits, board = self._habits, self.sight.board
        self._course.reconsider()
        # Not before the pace is known: a run that comes too soon is lost, and stopping for one cuts bursts short.
        may_try_a_run = habits.runs is None and (habits.pacer.is_proved or habits.pacer.given)
        before_a_run = self._course.moves_before_a_run(control) if may_try_a_run else None
        if before_a_run == 0:
            if self._trials.try_a_run(control) is Landing.STALLED:
                self._wait_for_any_dialog()
            return
        burst = self._next_burst()
        runs = self._course.next_runs(control, min(burst.gestures, before_a_run or burst.gestures))
        # A move that is sent twice does harm where the game does not forgive, so wait longer there.
        patience = habits.patience * (1 + self._stalls) if board.forgiving else max(ANSWER, habits.patience)
        idle = self._game.now() - self._game.acted_at
        left = board.moves_left(self.sight.position)
        landing = self._sender.make(runs, control, burst.pace, patience)
        if landing is Landing.LANDED:
            sent = self._sender.gestures_sent
            habits.pacer.landed(burst, sent - 1 if board.forgiving else sent)
            if runs[-1][-1].counts:
                self._stalls = self._retrials = 0
        elif landing is Landing.INTERRUPTED:
            self._count_loss()
            self._upsets += 1
            if self._upsets > 1:  # once is an advert; again and again is the game's answer to our speed
                habits.pacer.upset(burst)
        elif landing in (Landing.PARTLY, Landing.STALLED):
            taken_back = 0 if board.forgiving else board.moves_left(self.sight.position) - left
            if taken_back > 1 or (taken_back == 1 and habits.feigns):
                raise Stuck("the game took moves back")
            if taken_back == 1:  # it may never have landed: from now on, look with the pointer off each move
                habits.feigns = True
                habits.landed -= 1
            self._recover(burst, landing, idle)

    def _count_loss(self) -> None:
        self._losses += 1
        if self._losses > _MOST_LOSSES:
            raise LevelOver(Status.FAILED, "the game keeps losing moves")

    def _wait_for_any_dialog(self) -> None:
        """A lost click makes the next one illegal, and some games object."""
        if self._covers.dialog_is_up() and self._covers.wait_for_dialog():
            self._sender.settle(0.1)

    def _recover(self, burst: Burst, landing: Landing, idle: float) -> None:
        """`idle` is the time that the game had before the burst's first gesture."""
        habits = self._habits
        self._wait_for_any_dialog()
        if landing is Landing.PARTLY:
            self._stalls = 0
            habits.pacer.lost(burst)
        else:
            self._stalls += 1
            if self._stalls == 1 and idle < max(habits.patience, 1.5 * burst.pace):  # else it had time enough
                habits.pacer.lost(burst, gap=idle)
        if not burst.is_trial:
            self._count_loss()
            self._game.say("a move was lost; going on from what the board shows")

    def _doubt_control(self, control: Control) -> Control:
        """Moves have stopped landing. One that never made more than its first is tried last."""
        habits = self._habits
        self._retrials += 1
        if self._retrials > _MOST_RETRIALS:
            raise Stuck("the game ignores input: each control makes one move at most")
        self._stalls = 0
        if habits.runs and not habits.runs_given:
            habits.runs = None
        return self._trials.find_control(doubted=not habits.is_proved, slowly=1)

    def _is_back_at_the_start(self) -> bool:
        sight = self.sight
        sight.sent = []
        shown = sight.watch(sight.board.start, _SELF_RESET if sight.position != sight.board.start else 0)
        return shown is not None and sight.board.moves_left(shown) == sight.board.moves_left(sight.board.start)

    def _start_again(self, attempt: int, at_dead_end: bool) -> bool:
        """Get ready for another attempt. Returns False if the level cannot be brought back to its start."""
        sight = self.sight
        board = sight.board
        if board.forgiving:
            sight.sent = []
            self._sender.settle(0)
            return True
        if at_dead_end or not self._is_back_at_the_start():
            if sight.look() is None:  # given actions are sent without looking, so not onto a cover
                self._covers.wait_out()
            self._has_asked_to_reset = restart(self._game, self._reset, sight.latest)
            if not self._has_asked_to_reset:
                return False
            if not self._is_back_at_the_start():  # it may have been reset to before the position that we found
                board = self._covers.same_level() or board
                if board is sight.board or board.moves_left(board.start) <= sight.board.moves_left(sight.board.start):
                    return False
        sight.begin_again(board.another(attempt))
        return True
