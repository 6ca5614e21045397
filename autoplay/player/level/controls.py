"""Finding how a game takes moves, by making the solution's own next move in each way until one lands.

A trial that fails may leave something behind, such as a selected tile, which the next control's gestures then turn
into a move. That move uses it up, so a control that is tried after such a trial must make a second one. So must one
whose pointer rests on its move, since a hover effect there goes only with the next.
"""

from autoplay.core.gestures import Input
from autoplay.core.messages import joined, msg
from autoplay.player.game import ANSWER, Game
from autoplay.player.level.habits import Habits
from autoplay.player.level.plan import Plan
from autoplay.player.level.sender import Landing, Sender
from autoplay.player.outcome import Stuck
from autoplay.puzzles.board import Control, Move

_HOVER_ANSWER = 0.25  # seconds; games played by hovering are built for speed
_RUN_MARGIN = 1.5  # times the pace; a run that is lost only for coming too soon is not tried again
_BEFORE_LIFTING = 2  # times the patience: backing out would undo a move that was only slow to show
_CAREFUL = 0.1  # a pace whose gestures are as slow as a person's


class Trials:
    def __init__(self, game: Game, plan: Plan, sender: Sender, habits: Habits) -> None:
        self._game = game
        self._plan = plan
        self._sender = sender
        self._habits = habits
        self._is_level_over = False  # a trial's move may be the last
        self._may_have_leftovers = False  # of presses that made no move

    def _lands(self, control: Control, slowly: float, may_retry: bool = False, is_second: bool = False) -> bool:
        """Whether the control makes one move. At worst it makes another legal move."""
        patience = slowly * (_HOVER_ANSWER if control.needs is Input.HOVER else ANSWER)
        patience *= _BEFORE_LIFTING if control.rests_on_move else 1
        pace = self._habits.pacer.pace if self._habits.pacer.given else None
        tried: list[Move] = []
        was_interrupted = False
        while self._plan.unsent:
            move = self._plan.unsent[0]
            if move in tried:  # a pick that does not hold
                break
            is_proof = not (is_second and move.may_not_show)  # else it is left to the move after
            landing = self._sender.make([[move]], control, max(pace or 0, _CAREFUL), patience, on_trial=is_proof)
            if landing is Landing.LEVEL_OVER:
                self._is_level_over = True
                return True
            if landing is Landing.UNSENT:
                continue
            if landing is Landing.INTERRUPTED and not was_interrupted:  # twice, and it is the game's answer
                was_interrupted = True
                tried = []
                continue
            if landing is Landing.STALLED and may_retry:
                may_retry = False
                tried = []
                continue
            tried.append(move)
            if landing is Landing.LANDED and move.counts and is_proof:
                self._may_have_leftovers = False
                return True
            if landing not in (Landing.LANDED, Landing.UNSEEN):
                break
        made = self._plan.made
        self._sender.withdraw(control, tried)
        if self._plan.made > made:  # it was only late, so the next move gets longer
            return self._lands(control, 2 * slowly)
        self._may_have_leftovers |= control.needs is not Input.HOVER
        return False

    def _works(self, control: Control, slowly: float) -> bool:
        """Whether the control makes a move with no help from what came before it."""
        if not (self._may_have_leftovers or control.rests_on_move):
            return self._lands(control, slowly)
        if not self._lands(control, slowly, may_retry=control.may_deselect):
            return False
        # The game may still be busy with the first move when the second comes.
        return self._is_level_over or self._lands(control, slowly, may_retry=True, is_second=True)

    def _plainest(self, control: Control, candidates: list[Control], slowly: float) -> Control:
        """For a control that works. The plainer one may have failed only because the game was not ready."""
        plainer = control.includes
        if plainer is None or plainer not in candidates or self._is_level_over:
            return control
        if self._lands(plainer, slowly):
            return plainer
        if control.may_deselect:  # use up what that trial has selected, or the first burst would lose its first move
            self._lands(control, slowly, may_retry=True)
        return control

    def note_lost_move(self) -> None:
        """One that was sent in play. Like a trial, it may have left something behind."""
        self._may_have_leftovers = True

    def find_control(self, doubted: bool, slowly: float) -> Control:
        habits = self._habits
        candidates = habits.candidates(doubted)
        known = habits.control
        for control in candidates:
            landed_before = habits.landed
            if not self._works(control, slowly):
                habits.note_landed(landed_before - habits.landed)  # a move that landed by chance proves no control
                continue
            found = control if control is known else self._plainest(control, candidates, slowly)
            if self._is_level_over:
                return found
            habits.adopt(found)
            if found is not known:
                self._game.say(msg("the game takes moves by {control}", control=found.name))
            return found
        names = joined(", ", (control.name for control in candidates))
        raise Stuck(msg("the game ignores input: no move showed after trying {controls}", controls=names))

    def try_a_run(self, control: Control) -> Landing:
        """Make the next two moves, which are in line, with one gesture."""
        habits = self._habits
        self._game.sleep(self._game.acted_at + _RUN_MARGIN * (habits.pacer.pace or 0) - self._game.now())
        landing = self._sender.make([self._plan.unsent[:2]], control, _CAREFUL, habits.patience + 0.1, on_trial=True)
        if landing is not Landing.UNSENT:
            habits.note_runs(landing is Landing.LANDED)
        if habits.runs:
            self._game.say(msg("one gesture makes a whole run of moves"))
            self._plan.make()
        return landing
