"""The rule for a win, as a table."""

from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from autoplay.player.verdict.decide import Decision, Evidence, View, decide
from autoplay.puzzles.board import Certainty
from autoplay.vision.text.phrases import Announcement, Meaning

pytestmark = pytest.mark.quick
WAIT, MORE, RESUME, TAKEN_BACK, LOST, CLEARED, UNCONFIRMED = Decision
CERTAIN, INFERRED = {"goal": Certainty.CERTAIN}, {"goal": Certainty.INFERRED}
REACTED = INFERRED | {"reaction": "the game covered it"}


def says(meaning):
    return {"said": Announcement(Meaning[meaning], "words")}


@pytest.mark.parametrize(
    ("view", "seconds", "facts", "decision"),
    [
        # A certain goal
        ("GOAL", 2.9, CERTAIN, WAIT),
        ("GOAL", 3.3, CERTAIN, CLEARED),
        ("COVERED", 3.3, CERTAIN, CLEARED),
        ("NEXT_LEVEL", 0.1, CERTAIN, CLEARED),
        ("GOAL", 0.6, CERTAIN | {"is_trusted": True}, CLEARED),
        ("GOAL", 0.1, CERTAIN | says("WON"), CLEARED),
        ("GOAL", 0.1, CERTAIN | says("LOST"), LOST),
        ("COVERED", 3.3, CERTAIN | says("SETBACK"), UNCONFIRMED),
        ("GOAL", 3.3, CERTAIN | {"word_fault": "no reader"}, UNCONFIRMED),
        # An inferred one
        ("GOAL", 3.3, INFERRED, MORE),
        ("GOAL", 0.6, INFERRED | {"is_trusted": True}, WAIT),
        ("GOAL", 5, INFERRED | {"has_tried_more": True}, WAIT),
        ("GOAL", 7, INFERRED | {"has_tried_more": True}, UNCONFIRMED),
        ("COVERED", 1, REACTED, WAIT),
        ("COVERED", 3.3, REACTED, CLEARED),
        ("COVERED", 3.3, REACTED | {"objection": "9 of 11"}, UNCONFIRMED),
        ("NEXT_LEVEL", 1, REACTED | {"objection": "9 of 11"}, UNCONFIRMED),
        ("NEXT_LEVEL", 1, INFERRED | {"shortfall": "11 lines", "next_level": 2}, UNCONFIRMED),
        ("GOAL", 3.3, REACTED | {"shortfall": "11 lines"}, Decision.TRY_MORE),
        ("NEXT_LEVEL", 1, INFERRED, UNCONFIRMED),
        ("NEXT_LEVEL", 1, INFERRED | {"objection": "9 of 11", "next_level": 2}, CLEARED),
        # No goal
        ("COVERED", 9, {}, WAIT),
        ("COVERED", 11, {}, UNCONFIRMED),
        ("COVERED", 3.3, {"knows_way_on": True}, UNCONFIRMED),
        ("COVERED", 3.3, says("PRAISE"), WAIT),
        ("COVERED", 10.1, says("PRAISE"), UNCONFIRMED),
        ("COVERED", 3.3, says("SETBACK"), LOST),
        ("NEXT_LEVEL", 0, says("SETBACK"), UNCONFIRMED),
        ("COVERED", 0.1, says("WON"), CLEARED),
        ("COVERED", 9, says("CLAIMED"), WAIT),
        ("COVERED", 11, says("CLAIMED"), CLEARED),
        ("COVERED", 3.3, says("CLAIMED") | {"has_any_move_landed": False}, WAIT),
        # A button that only a winner gets
        ("COVERED", 0.1, INFERRED | {"way_on": "Next level"}, CLEARED),
        ("COVERED", 0.1, INFERRED | says("LOST") | {"way_on": "Next level"}, LOST),
        ("COVERED", 3.3, REACTED | {"way_on": "Next level", "objection": "9 of 11"}, UNCONFIRMED),
        ("COVERED", 11, {"way_on": "Next level"}, UNCONFIRMED),
        ("COVERED", 0.1, says("CLAIMED") | {"way_on": "Continue"}, CLEARED),
        ("GOAL", 2, CERTAIN | {"is_trusted": True, "awaits_way_on": True}, WAIT),
        ("UNFINISHED", 1, says("CLAIMED"), RESUME),
        ("NEXT_LEVEL", 1, {}, UNCONFIRMED),
        ("NEXT_LEVEL", 1, {"next_level": 2}, CLEARED),
        ("NEXT_LEVEL", 1, {"next_level": 2} | says("LOST"), LOST),
        ("COVERED", 3.3, {"has_any_move_landed": False}, RESUME),
        ("UNMOVED", 0.2, {"move_patience": 0.3}, WAIT),
        ("UNMOVED", 0.4, {"move_patience": 0.3}, RESUME),
        ("HELD_UP", 3, {}, WAIT),
        ("HELD_UP", 5, {}, UNCONFIRMED),
        # The board comes back
        ("UNFINISHED", 0.3, CERTAIN, WAIT),
        ("UNFINISHED", 0.5, CERTAIN, TAKEN_BACK),
        ("UNFINISHED", 0.5, CERTAIN | says("PRAISE"), TAKEN_BACK),
        ("SAME_DEAL", 0.5, REACTED, TAKEN_BACK),
        ("SAME_DEAL", 0.5, CERTAIN | {"next_level": 2}, CLEARED),
        ("SAME_DEAL", 0.5, INFERRED | says("PRAISE"), CLEARED),
        ("SAME_DEAL", 0.5, CERTAIN | {"is_deal_expected": True}, UNCONFIRMED),
        ("SAME_DEAL", 0.5, {}, RESUME),
    ],
)
def test_decisions(view, seconds, facts, decision):
    assert decide(Evidence(view=View[view], seconds=seconds, view_seconds=seconds, **facts)).decision is decision


any_evidence = st.builds(
    Evidence,
    view=st.sampled_from(View),
    view_seconds=st.floats(0, 60),
    seconds=st.floats(0, 60),
    goal=st.sampled_from([None, Certainty.INFERRED]),
    said=st.sampled_from([None, says("SETBACK")["said"]]),
    is_trusted=st.booleans(),
    is_deal_expected=st.booleans(),
    knows_way_on=st.booleans(),
    has_tried_more=st.booleans(),
)


@given(any_evidence)
def test_time_alone_never_makes_a_win(evidence):
    assert decide(evidence).decision is not CLEARED


@given(any_evidence)
def test_the_watch_always_ends(evidence):
    assert decide(replace(evidence, seconds=60, view_seconds=60)).decision is not WAIT


def test_a_cover_that_is_first_seen_late_is_given_time_to_count_as_a_reaction():
    late = Evidence(view=View.COVERED, seconds=7, view_seconds=0.1, goal=Certainty.INFERRED)
    assert (decide(late).decision, decide(replace(late, view_seconds=1)).decision) == (WAIT, MORE)
