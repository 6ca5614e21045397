"""Frames after the last move -> facts. It sends no input, and draws no conclusion."""

from collections.abc import Hashable
from dataclasses import replace

from autoplay.core.geometry import Frame
from autoplay.player.game import Game
from autoplay.player.navigation.wait import PuzzleWait
from autoplay.player.screen.occlusion import DIALOG_IS_STILL, Occlusion
from autoplay.player.screen.tracker import Tracker
from autoplay.player.verdict.decide import Evidence, View
from autoplay.player.verdict.reaction import Reaction
from autoplay.player.verdict.tally import Tally
from autoplay.puzzles.board import Certainty
from autoplay.puzzles.reading import Reading
from autoplay.vision import compare
from autoplay.vision.stillness import Stillness
from autoplay.vision.text import phrases

_GOAL_MAY_FLASH = 0.6  # seconds after the last move in which nothing slow is done: the last piece glides, and then goes
_GOAL_SHOWS = 0.25  # in which it usually has
_DIALOG_COMES_UP = 1.0  # after which what still moves beside the board is no dialog


class Witness:
    """Made just after the last move, when all before it have been seen to land. `known` is what was known by then."""

    def __init__(
        self,
        game: Game,
        tracker: Tracker,
        occlusion: Occlusion,
        wait: PuzzleWait,
        tally: Tally,
        certainty: Certainty,
        known: Evidence,
    ) -> None:
        self._game = game
        self._tracker = tracker
        self._occlusion = occlusion
        self._wait = wait
        self._tally = tally
        assert wait.text
        self._text = wait.text
        self._certainty = certainty
        self._evidence = known
        self._before: Hashable = tracker.position
        self._stillness = Stillness(game.now, tracker.played_frame)
        self._reaction = Reaction(game, tracker, wait.text)
        self._counted_from = self._view_since = game.now()
        self._is_dealt_again = False
        self._is_a_lookalike = False  # a new level so like this one that the tracker mistakes it
        self.was_covered = False  # for longer than a piece is in flight
        self.doubts_goal = False  # the cover may have kept the pointer's leaving from the game
        self._is_pointer_stirred = False

    @property
    def is_hurried(self) -> bool:
        return self._evidence.goal is None and self._game.now() - self._counted_from < _GOAL_MAY_FLASH

    def note_more_tried(self, was_sent: bool) -> None:
        """If gestures went out after the goal, the game's time to react starts again."""
        self._evidence = replace(self._evidence, has_tried_more=True)
        if was_sent:
            self._counted_from = self._game.now()
            self._reaction.note_push()

    def note_pointer_stirred(self) -> None:
        self.doubts_goal = False
        self._is_pointer_stirred = True

    def read_words(self) -> None:
        self._text.see(self._game.device.grab())

    def observe(self) -> Evidence:
        """One more frame."""
        seen_at = self._game.now()
        view = self._view_of(self._position_shown())
        if view is View.GOAL and self._evidence.goal is None:
            self._evidence = replace(self._evidence, goal=self._certainty)
            self._counted_from = seen_at
        self._look_for_words()
        if view in (View.GOAL, View.COVERED) and not (self.is_hurried or self.doubts_goal):
            found = self._wait.see(self._tracker.grabbed)
            view = self._view_of_reading(found) if found else view
        return self._update(view, seen_at)

    def _look_for_words(self) -> None:
        """Where a known button is due, its screen is all that need be read. The rest is read if it does not come."""
        navigator, evidence = self._wait.navigator, self._evidence
        may_see_goal = evidence.goal is not None or self._game.now() - self._counted_from < _GOAL_SHOWS
        awaits = navigator is not None and navigator.expects_a_button and may_see_goal
        frame = self._tracker.latest
        may_be_won = navigator is not None and (evidence.goal is not None or navigator.shows_known_result(frame))
        way_on = navigator.winners_button(frame) if navigator and may_be_won else None
        if evidence.awaits_way_on and not awaits:
            self._text.look_back(self._frame_for_words())
        self._text.see(self._frame_for_words(), may_read=not awaits)
        self._evidence = replace(evidence, awaits_way_on=awaits, way_on=way_on or self._next_level_button())

    def _next_level_button(self) -> str | None:
        lines = self._text.latest.new
        if phrases.is_advert([line.text for line in lines]):
            return None
        return next((line.as_label for line in lines if phrases.is_label(line.text, "next_level", True)), None)

    def complete(self) -> Evidence:
        """The same with all that is slow to learn, for a verdict that the frames seen so far seem to allow."""
        tracker, view = self._tracker, self._evidence.view
        if self._evidence.goal is None:
            self._text.look_back(self._frame_for_words())
        self._text.finish(self._frame_for_words())
        if view is View.COVERED and self._evidence.goal is None:
            found = self._game.read(tracker.latest)
            if isinstance(found, Reading) and (found_view := self._view_of_reading(found)) is not View.NEXT_LEVEL:
                view = found_view
        elif view in (View.UNFINISHED, View.SAME_DEAL) and not tracker.board.reading.is_corrected:
            found = self._game.read(tracker.latest)
            is_another = isinstance(found, Reading) and not tracker.board.is_same_level(found)
            if isinstance(found, Reading) and is_another and tracker.board.is_next_level(found):
                self._is_a_lookalike = True
                view = View.COVERED
        said = self._text.announcement
        self._evidence = replace(self._evidence, way_on=self._evidence.way_on or self._next_level_button())
        is_settled = self._text.next_level or self._evidence.way_on or (said and said.is_final)
        is_taken_back = view in (View.UNFINISHED, View.SAME_DEAL) and not said
        if self._evidence.goal is Certainty.INFERRED and not (is_settled or is_taken_back):
            self._reaction.examine_goal()
        return self._update(view, self._view_since + self._evidence.view_seconds)

    def with_tally(self) -> Evidence:
        """The latest, with the game's count of the moves. That has as a rule been read by now."""
        self._evidence = replace(self._evidence, shortfall=self._evidence.shortfall or self._tally.shortfall())
        return self._evidence

    def _update(self, view: View, seen_at: float) -> Evidence:
        old = self._evidence
        if view is not old.view:
            self._view_since = seen_at
        view_seconds = seen_at - self._view_since
        self.was_covered |= view is View.COVERED and view_seconds > _GOAL_MAY_FLASH
        has_user_clicked = bool(self._game.user_clicks())  # perhaps on a button that skips the level
        if old.goal is Certainty.INFERRED:
            self._reaction.see(view, view_seconds, has_user_clicked)
        self._evidence = replace(
            old,
            view=view,
            view_seconds=view_seconds,
            seconds=seen_at - self._counted_from,
            said=self._text.announcement,
            next_level=None if has_user_clicked else self._text.next_level,
            reaction=self._reaction.seen,
            objection=self._reaction.objection,
            word_fault=self._text.fault,
            is_deal_expected=old.is_deal_expected or has_user_clicked,
        )
        return self._evidence

    def _position_shown(self) -> Hashable | None:
        """A board that the end of the level has pushed aside is followed, and shows from the next frame on."""
        shown = self._tracker.observe()
        self._stillness.see(self._tracker.latest)
        if shown is None and self._stillness.is_still and self._stillness.is_worth_reading():
            self._stillness.note_read()
            self._occlusion.follow_shift()
        return None if self._is_a_lookalike else shown

    def _view_of(self, shown: Hashable | None) -> View:
        tracker = self._tracker
        self._is_dealt_again = False
        if shown is None:
            return View.COVERED
        if tracker.board.is_goal(shown):
            if self._evidence.goal is None:
                self.doubts_goal = self.was_covered and not self._is_pointer_stirred
                if self.doubts_goal:
                    return View.COVERED
                tracker.confirm(shown)
            return View.GOAL
        view = self._view_of_position(shown)
        self._is_dealt_again = view is None
        return view or View.COVERED

    def _view_of_position(self, position: Hashable) -> View | None:
        """None unless play has been through it, or a stray gesture could have led to it."""
        board = self._tracker.board
        may_be_shuffling = self._evidence.goal is not None and board.forgiving
        is_astray = board.is_near(self._before, position) and not may_be_shuffling
        if position not in self._tracker.visited and not is_astray:
            return None
        if position == self._tracker.first_position != self._before:
            return View.SAME_DEAL
        if self._evidence.view not in (View.UNMOVED, View.HELD_UP):
            return View.UNFINISHED
        may_be_a_dialog = self._stillness.seconds > DIALOG_IS_STILL or self._evidence.seconds < _DIALOG_COMES_UP
        return View.HELD_UP if may_be_a_dialog and self._occlusion.has_dialog_beside() else View.UNMOVED

    def _view_of_reading(self, found: Reading) -> View:
        """It may be only the unfinished board again, at another place or size."""
        board = None if self._is_dealt_again or self._is_a_lookalike else self._occlusion.as_this_level(found)
        view = self._view_of_position(board.start) if board else None
        if board and view:
            self._tracker.begin_again(board)
        return view or View.NEXT_LEVEL

    def _frame_for_words(self) -> Frame:
        """The latest, less a board that has only been dealt again: reading that would hold the next level up."""
        tracker = self._tracker
        if self._is_dealt_again and tracker.looks_as_in_play():
            return compare.pasted(tracker.latest, tracker.board.box, tracker.played_frame)
        return tracker.latest
