"""What each verdict means for the level: its outcome, or more play."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

from autoplay.core.messages import msg
from autoplay.player.game import Game
from autoplay.player.level.habits import Habits
from autoplay.player.navigation.wait import PuzzleWait
from autoplay.player.outcome import Outcome, Status, Stuck, Unplayable
from autoplay.player.screen.occlusion import Occlusion
from autoplay.player.screen.tracker import Tracker
from autoplay.player.verdict.decide import Decision, Evidence
from autoplay.player.verdict.evidence import Witness
from autoplay.player.verdict.tally import Tally
from autoplay.player.verdict.watch import watch
from autoplay.puzzles.board import Certainty, Control

_MOST_REFUSALS = 2  # of the last move, under a cover: once may be an advert
_STATUS = {Decision.CLEARED: Status.CLEARED, Decision.UNCONFIRMED: Status.UNCONFIRMED, Decision.LOST: Status.FAILED}


@dataclass(frozen=True)
class Terms:
    """What the session says of a level."""

    wait: float  # seconds, for a cover to go
    reset: Sequence[str]
    certainty: Certainty
    known: Evidence  # for the verdict, before any frame
    begin_wait: Callable[[Tracker], PuzzleWait]
    is_a_repeat: bool = False  # of the level before, so the game may be on its way to another


class Judge:
    def __init__(self, game: Game, tracker: Tracker, occlusion: Occlusion, habits: Habits, terms: Terms) -> None:
        self._game = game
        self._tracker = tracker
        self._occlusion = occlusion
        self._habits = habits
        self._terms = terms
        self._refusals = 0
        self.outcome: Outcome | None = None
        self.unanswered: Outcome | None = None  # what stands if nothing comes of the other goals
        self.tally = Tally(game, tracker)
        self.last_moves = 0  # which only the verdict vouches for
        self.last_move_at: float | None = None
        self.next_wait: PuzzleWait | None = None  # it begins with the last move

    def ends_level(self, control: Control, patience: float) -> bool:
        """Called after the last move."""
        game, tracker, habits, terms = self._game, self._tracker, self._habits, self._terms
        moved_at = game.now()
        last_moves = sum(move.counts for move in tracker.sent)
        self.next_wait = terms.begin_wait(tracker)
        known = replace(terms.known, move_patience=patience, has_any_move_landed=habits.landed > 0)
        witness = Witness(game, tracker, self._occlusion, self.next_wait, self.tally, terms.certainty, known)
        decision, reason = watch(game, tracker, witness, control, habits.lag, habits.has_hover_effect)
        if decision in _STATUS:
            self.outcome = Outcome(_STATUS[decision], reason)
            self.last_moves += 0 if decision is Decision.LOST else last_moves
            self.last_move_at = moved_at
            return True
        self._refusals += decision is Decision.RESUME_PLAY and witness.was_covered and known.has_any_move_landed
        if self._refusals == _MOST_REFUSALS:
            raise Unplayable(msg("the game keeps refusing the last move"))
        if decision is Decision.TAKEN_BACK:
            raise Stuck(reason)
        if decision is Decision.TRY_MORE:
            game.say(msg("the game gave no sign of a win; trying the next best goal"))
            self.last_moves += last_moves
            tracker.aim_at_another_goal()
            self.unanswered = Outcome(Status.UNCONFIRMED, reason)
        return False
