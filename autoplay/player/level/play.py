"""Playing one level of any kind: attempts, bursts of moves, and what to do when one does not land."""

from autoplay.core.messages import msg
from autoplay.player.game import ANSWER, Game
from autoplay.player.level.controls import Trials
from autoplay.player.level.habits import Habits
from autoplay.player.level.judge import Judge, Terms
from autoplay.player.level.pace import FASTEST, Burst
from autoplay.player.level.plan import Plan
from autoplay.player.level.restart import start_again
from autoplay.player.level.sender import Landing, Sender
from autoplay.player.outcome import Outcome, Status, Stuck, Unplayable
from autoplay.player.screen.occlusion import Occlusion
from autoplay.player.screen.tracker import Tracker
from autoplay.player.text.reader import TextReader
from autoplay.puzzles.board import Control
from autoplay.puzzles.kind import Kind
from autoplay.puzzles.reading import Solution

_ATTEMPTS = 3
_ATTEMPTS_UNANSWERED = 2  # at a game in which no move lands
_MOST_LOSSES = 60
_MOST_RETRIALS = 2  # of the controls, with no move between but their own
_STALLS_IF_PROVED, _STALLS_IF_NOT = 3, 2  # in a row, before the control is doubted
_FIRST_PACE = 0.05


class LevelPlay:
    def __init__(self, game: Game, kind: Kind, tracker: Tracker, habits: Habits, terms: Terms) -> None:
        self._game = game
        self._habits = habits
        self._terms = terms
        self.tracker = tracker
        self._plan = Plan(game, kind, self.tracker, habits)
        self._occlusion = Occlusion(game, kind, self.tracker, terms.wait, terms.is_a_repeat)
        self.judge = Judge(game, self.tracker, self._occlusion, habits, terms)
        self._sender = Sender(game, self.tracker, self._plan, self._occlusion, habits, self.judge)
        self._trials = Trials(game, self._plan, self._sender, habits)
        self._stalls = 0  # bursts in a row that moved nothing
        self._retrials = 0
        self._losses = 0
        self._interruptions = 0  # times that the board went out of sight with moves missing

    @property
    def moves(self) -> int:
        return self._plan.made + self.judge.last_moves

    @property
    def solution(self) -> Solution | None:
        """As it was played, if that may differ from the first one found."""
        return self.tracker.board.solution_at(self.tracker.expected()) if self._plan.searches > 1 else None

    def play(self) -> Outcome:
        attempt = 0
        while self.judge.outcome is None:
            revisions = self.tracker.revisions
            try:
                self._attempt(attempt, doubted=attempt > 0 and self._plan.made > 0 and not self.tracker.board.forgiving)
            except Stuck as stuck:
                if not stuck.at_dead_end:
                    self._blame_the_reading(may_be_wiped=True)
                attempt = attempt + 1 if self.tracker.revisions == revisions else 0  # each reading has its own
                if reason := self._why_give_up(stuck, attempt):
                    return self._given_up(stuck, reason)
                self._game.say(msg("{reason}; trying another way", reason=stuck.reason))
        return self.judge.outcome

    def _why_give_up(self, stuck: Stuck, attempts: int) -> str | None:
        """None once the board is ready for another attempt."""
        self._game.let_go()
        is_hopeless = stuck.at_dead_end and self.tracker.board.forgiving
        if is_hopeless or attempts >= (_ATTEMPTS if self._plan.made else _ATTEMPTS_UNANSWERED):
            return stuck.reason
        self.tracker.expect([])
        if self.tracker.board.forgiving:
            self._sender.settle(0)
            return None
        if (
            self.tracker.board.steps_back
            and self.tracker.position != self.tracker.board.start
            and not stuck.at_dead_end
        ):
            self._sender.settle(0)
            self.tracker.follow(self.tracker.board.another(attempts), self.tracker.position)
            return None
        obstacle = start_again(
            self._game, self.tracker, self._occlusion, self._terms.reset, attempts, stuck.at_dead_end
        )
        return obstacle and msg("{reason}, and {obstacle}", reason=stuck.reason, obstacle=obstacle)

    def _blame_the_reading(self, may_be_wiped: bool = False) -> bool:
        """Take up another, if it explains why the last moves came to nothing."""
        tracker = self.tracker
        if self._sender.last_try is None:
            return False
        position, moves = self._sender.last_try
        meant = tracker.after(position, moves)
        if tracker.position != meant and tracker.take_up_rival(position, moves):
            self._game.say(msg("the game refused a move that was in doubt; going on with another reading"))
        elif may_be_wiped and tracker.board.is_goal(meant) and tracker.take_up_rival(meant, []):
            self._game.say(msg("the game wants more moves; going on with another reading"))
        else:
            return False
        self._sender.last_try = None
        return True

    def _given_up(self, stuck: Stuck, reason: str) -> Outcome:
        text = TextReader(self._game, self.tracker.first_frame, self.tracker.board.box)
        text.finish(self._game.device.grab())
        said = text.announcement
        if said and said.is_loss:
            return Outcome(Status.FAILED, msg("the game says {words!r}; {reason}", words=said.text, reason=reason))
        if stuck.at_dead_end and self.judge.unanswered:  # the goal before may have been the right one
            return self.judge.unanswered
        return Outcome(Status.FAILED, reason)

    def _attempt(self, attempt: int, doubted: bool) -> None:
        habits = self._habits
        self._stalls = self._retrials = 0
        self._plan.make()
        self._sender.settle(0.1)  # thinking took time
        control = habits.control
        if control is None or not habits.landed or attempt:
            control = self._trials.find_control(doubted, slowly=1.5 if attempt else 1)
        while self.judge.outcome is None:
            self.judge.tally.see()
            if not self._plan.unsent:  # a stray move has reached the goal
                if not self.judge.ends_level(control, habits.patience):
                    self._sender.settle(0)
            elif self._stalls >= _STALLS_IF_NOT and self._blame_the_reading():
                self._stalls = 0
                self._plan.make()
            elif self._stalls >= (_STALLS_IF_PROVED if habits.is_proved else _STALLS_IF_NOT):
                control = self._doubt_control(control)
            else:
                self._advance(control)

    @property
    def _sends_unseen_moves(self) -> bool:
        """Whether moves follow each other at a pace, and are looked at afterwards."""
        return self.tracker.board.forgiving and not self.tracker.has_slow_frames

    def _next_burst(self) -> Burst:
        habits = self._habits
        if self._sends_unseen_moves:
            return habits.pacer.next_burst(first_guess=max(_FIRST_PACE, 1.2 * habits.lag))
        # Each move is seen before the next, which sets a pace by itself. A held touch goes on between slow frames.
        burst = habits.pacer.next_burst(first_guess=FASTEST)
        between_frames = int(self._game.device.abilities.frame_seconds / max(burst.pace, _FIRST_PACE))
        return Burst(burst.pace, max(1, min(burst.gestures, between_frames)), burst.is_trial)

    def _advance(self, control: Control) -> None:
        """Send the next burst, and learn from what comes of it."""
        habits, board = self._habits, self.tracker.board
        self._plan.reconsider()
        # Not before the pace is known: a run that comes too soon is lost, and stopping for one cuts bursts short.
        may_try_a_run = habits.runs is None and (habits.pacer.is_proved or habits.pacer.given)
        before_a_run = self._plan.moves_before_a_run(control) if may_try_a_run else None
        if before_a_run == 0:
            if self._trials.try_a_run(control) is Landing.STALLED:
                self._wait_for_any_dialog()
            return
        burst = self._next_burst()
        runs = self._plan.next_runs(control, min(burst.gestures, before_a_run or burst.gestures))
        # A move that is sent twice does harm where the game does not forgive, so wait longer there.
        patience = habits.patience * (1 + self._stalls) if board.forgiving else max(ANSWER, habits.patience)
        idle = self._game.now() - self._game.acted_at
        left = board.moves_left(self.tracker.position)
        landing = self._sender.make(runs, control, burst.pace, patience)
        if landing is Landing.LANDED:
            sent = self._sender.gestures_sent
            habits.pacer.landed(burst, sent - 1 if self._sends_unseen_moves else sent)
            if runs[-1][-1].counts:
                self._stalls = self._retrials = 0
        elif landing is Landing.INTERRUPTED:
            self._count_loss()
            self._interruptions += 1
            if self._interruptions > 1:  # once is an advert; again and again is the game's answer to our speed
                habits.pacer.harmed(burst)
        elif landing in (Landing.PARTLY, Landing.STALLED):
            taken_back = 0 if board.forgiving else board.moves_left(self.tracker.position) - left
            if taken_back > 1 or (taken_back == 1 and habits.has_hover_effect):
                raise Stuck(msg("the game took moves back"))
            if taken_back == 1:  # it may never have landed
                habits.note_hover_effect()
                habits.note_landed(-1)
            self._recover(burst, landing, idle)

    def _count_loss(self) -> None:
        self._losses += 1
        if self._losses > _MOST_LOSSES:
            raise Unplayable(msg("the game keeps losing moves"))

    def _wait_for_any_dialog(self) -> None:
        """A lost click makes the next one illegal, and some games object."""
        if self._occlusion.wait_out_dialog():
            self._sender.settle(0.1)

    def _recover(self, burst: Burst, landing: Landing, idle: float) -> None:
        """`idle` is the time that the game had before the burst's first gesture."""
        habits = self._habits
        self._trials.note_lost_move()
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
            self._game.say(msg("a move was lost; going on from what the board shows"))

    def _doubt_control(self, control: Control) -> Control:
        """Moves have stopped landing. One that never made more than its first is tried last."""
        self._retrials += 1
        if self._retrials > _MOST_RETRIALS:
            raise Stuck(msg("the game ignores input: each control makes one move at most"))
        self._stalls = 0
        if self._habits.runs:
            self._habits.note_runs(None)
        return self._trials.find_control(doubted=not self._habits.is_proved, slowly=1)
