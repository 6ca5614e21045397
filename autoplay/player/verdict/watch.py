"""The loop after the last move: it asks for evidence and a decision, and makes the few gestures that these need."""

import contextlib

from autoplay.core.errors import Blocked, Resized
from autoplay.core.gestures import Hover
from autoplay.player.game import ANSWER, POLL, Game
from autoplay.player.screen.occlusion import DIALOG_NOTE
from autoplay.player.screen.tracker import Tracker
from autoplay.player.verdict.decide import Decision, Evidence, Verdict, View, decide
from autoplay.player.verdict.evidence import Witness
from autoplay.puzzles.board import Control

_STIR = 2  # pixels

# Seconds.
_REPAINT = 0.05  # for what follows the pointer to be painted elsewhere
_LOCKED = 0.3  # for which a game may ignore the pointer after a move, and leave its hover effect where it was
_FULL_RATE = 0.002  # between frames
_RELAXED = 0.03  # once the game has had a second to answer


def _take_pointer_away(game: Game, tracker: Tracker, control: Control, lag: float, is_again: bool = False) -> None:
    """What follows the pointer may pass for the last move. It presses nothing, so it may go over a cover."""
    away = game.possible(tracker.board.pointer_away(tracker.expected(), control))
    if is_again:  # a pointer that stays where it is tells the game nothing
        away = [Hover((hover.at[0] + _STIR, hover.at[1])) for hover in away if isinstance(hover, Hover)]
    with contextlib.suppress(Blocked, Resized):
        game.perform(away)
        game.sleep(max(_REPAINT, lag) if away else 0)
    game.let_go()


def _decided(witness: Witness, evidence: Evidence) -> Verdict:
    """What the pixels suggest stands only once the words have been read to the end."""
    verdict = decide(evidence)
    has_a_way_on = evidence.goal is not None and evidence.way_on is not None
    is_announced = has_a_way_on or (evidence.said is not None and evidence.said.is_final)
    if not is_announced and verdict.decision is not Decision.KEEP_WATCHING:
        verdict = decide(witness.complete())
    rests_on_the_reading = verdict.decision in (Decision.CLEARED, Decision.UNCONFIRMED, Decision.TRY_MORE)
    return decide(witness.with_tally()) if rests_on_the_reading else verdict


def _follow_through(game: Game, tracker: Tracker, witness: Witness, control: Control) -> None:
    """Make the gestures that a game may still wait for, until it reacts. The pointer stays the user's."""
    more = tracker.board.follow_through(tracker.latest, control)
    witness.note_more_tried(was_sent=False)
    with contextlib.suppress(Blocked, Resized):
        while more:
            game.wait_for_hand()
            witness.observe()
            evidence = witness.complete()
            has_reacted = evidence.said or evidence.reaction or evidence.next_level
            if has_reacted or not (gestures := more.gestures(tracker.latest)):
                return
            game.perform(gestures)
            witness.note_more_tried(was_sent=True)
            game.sleep(ANSWER)


def watch(
    game: Game, tracker: Tracker, witness: Witness, control: Control, lag: float, has_hover_effect: bool
) -> Verdict:
    """Until there is a verdict. TRY_MORE is returned only where the board has another goal to try."""
    unlocked_at = game.now() + (_LOCKED if has_hover_effect else 0)
    while game.now() < unlocked_at:
        witness.read_words()  # a toast may come and go meanwhile
        game.sleep(_RELAXED)
    offset = None
    while True:
        if offset != tracker.board.offset:  # at first, and if the board has moved under the pointer
            offset = tracker.board.offset
            _take_pointer_away(game, tracker, control, lag)
        evidence = witness.observe()
        if witness.doubts_goal:
            _take_pointer_away(game, tracker, control, lag, is_again=True)
            witness.note_pointer_stirred()
            continue
        if evidence.view is View.HELD_UP and evidence.view_seconds > ANSWER:
            game.say_once(DIALOG_NOTE)
        verdict = _decided(witness, evidence)
        if verdict.decision is Decision.TRY_MORE and not tracker.has_another_goal():
            _follow_through(game, tracker, witness, control)
        elif verdict.decision is not Decision.KEEP_WATCHING:
            return verdict
        game.sleep(_FULL_RATE if witness.is_hurried else POLL if evidence.seconds < 1 else _RELAXED)
