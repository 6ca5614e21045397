"""From the facts after the last move to a verdict. It is pure: no clock, no device and no frame.

A win needs evidence for it. That a cover stayed, that the board went, or that no loss was heard, is none.
"""

import enum
from dataclasses import dataclass
from typing import NamedTuple

from autoplay.core.messages import msg
from autoplay.player.game import DIALOG
from autoplay.puzzles.board import Certainty
from autoplay.vision.text.phrases import Announcement, Meaning

# Seconds.
TAKE_BACK = 3.2  # in which a game may still take the win back: 3, and time to paint that
TRUSTED_TAKE_BACK = 0.5  # the same, in a game that has let two wins stand: only for what comes with the goal
REACTION = 6.0  # in which a game must react to an inferred goal
COVER = 10.0  # for a toast or a short advert to go, and show what became of the last move
COVER_COUNTS = 0.5  # after which a cover is a reaction; a flash, or a page that reloads, is over sooner
_BACK_FOR_GOOD = 0.4  # a flash or a shuffle may pass through an earlier position
_FLICKER = 25.0  # after which a board that keeps coming and going is given up


class View(enum.Enum):
    """What the screen shows."""

    GOAL = enum.auto()
    UNMOVED = enum.auto()  # the board before the last move, and nothing else so far
    HELD_UP = enum.auto()  # the same, beside a dialog that freezes the page
    UNFINISHED = enum.auto()  # this level with moves left to make, after something else
    SAME_DEAL = enum.auto()  # this level at its start
    COVERED = enum.auto()  # or gone
    NEXT_LEVEL = enum.auto()


@dataclass(frozen=True, kw_only=True)
class Evidence:
    view: View
    view_seconds: float = 0.0  # for which it has lasted
    seconds: float = 0.0  # since the goal first showed; or since the last move, if it has not
    goal: Certainty | None = None  # None if it never showed
    said: Announcement | None = None
    next_level: int | None = None  # what the level counter has gone up to, by the game's own doing
    reaction: str | None = None  # the game's, to the goal
    way_on: str | None = None  # a button that has come up, and that only a winner gets
    awaits_way_on: bool = False  # one came after the level before, and there is still time for it
    objection: str | None = None  # what speaks against the goal as it was read
    shortfall: str | None = None  # the game counts more moves than were read, which nothing outweighs
    word_fault: str | None = None  # why words cannot be read
    move_patience: float = 0.0  # seconds that a move may take to show in this game
    has_any_move_landed: bool = True
    is_trusted: bool = False  # the game has let two wins stand
    is_deal_expected: bool = False  # someone was to bring the next level, so a deal need not have come by itself
    knows_way_on: bool = False
    has_tried_more: bool = False  # whatever else the game might want has been done


class Decision(enum.Enum):
    KEEP_WATCHING = enum.auto()
    TRY_MORE = enum.auto()  # the goal was met with silence, or something speaks against it
    RESUME_PLAY = enum.auto()  # the last move did not land
    TAKEN_BACK = enum.auto()
    LOST = enum.auto()
    CLEARED = enum.auto()
    UNCONFIRMED = enum.auto()


class Verdict(NamedTuple):
    decision: Decision
    reason: str = ""


_KEEP_WATCHING = Verdict(Decision.KEEP_WATCHING)
_NO_SIGN = msg("the goal as it was read showed, but the game gave no sign of a win")
_COVERED_EARLY = msg("the board was covered before the goal showed, and no win was announced")
_REPLACED_EARLY = msg("the board was replaced before the goal showed, and no win was announced")


def _says(evidence: Evidence, *meanings: Meaning) -> str | None:
    said = evidence.said
    return msg("the game says {words!r}", words=said.text) if said and said.meaning in meanings else None


def _against(evidence: Evidence) -> str | None:
    against = _says(evidence, Meaning.SETBACK) or evidence.objection
    return against and msg("the goal showed, but {objection}", objection=against)


def decide(evidence: Evidence) -> Verdict:
    verdict = _by_the_ending(evidence)
    if evidence.shortfall and verdict.decision in (Decision.CLEARED, Decision.UNCONFIRMED):
        return Verdict(Decision.UNCONFIRMED, evidence.shortfall)
    return verdict


def _by_the_ending(evidence: Evidence) -> Verdict:
    if reason := _says(evidence, Meaning.LOST):
        return Verdict(Decision.LOST, reason)
    if reason := _says(evidence, Meaning.WON):
        return Verdict(Decision.CLEARED, reason)
    if evidence.next_level is not None:
        return Verdict(
            Decision.CLEARED, msg("the game's level counter went up to {number}", number=evidence.next_level)
        )
    if evidence.goal and evidence.way_on and not (evidence.objection or _says(evidence, Meaning.SETBACK)):
        return Verdict(Decision.CLEARED, msg("the goal showed, and the game offers {button}", button=evidence.way_on))
    if evidence.seconds > _FLICKER and evidence.view is not View.NEXT_LEVEL:
        return Verdict(Decision.UNCONFIRMED, msg("the board kept coming and going after the last move"))
    if evidence.view in (View.UNMOVED, View.HELD_UP, View.UNFINISHED, View.SAME_DEAL):
        return _with_the_board_unfinished(evidence)
    return _with_no_goal_seen(evidence) if evidence.goal is None else _with_the_goal_seen(evidence)


def _with_the_board_unfinished(evidence: Evidence) -> Verdict:
    patience = {View.UNMOVED: evidence.move_patience, View.HELD_UP: DIALOG}.get(evidence.view, _BACK_FOR_GOOD)
    if evidence.view_seconds <= patience:
        return _KEEP_WATCHING
    if reason := _says(evidence, Meaning.SETBACK):
        return Verdict(Decision.LOST, reason)
    if evidence.view is View.HELD_UP:
        return Verdict(Decision.UNCONFIRMED, msg("a dialog came up before the last move showed"))
    if evidence.view is View.SAME_DEAL:
        praise = _says(evidence, Meaning.CLAIMED, Meaning.PRAISE)
        if praise and evidence.goal and not evidence.objection:
            return Verdict(Decision.CLEARED, msg("the goal showed, and {sign}", sign=praise))
        if evidence.is_deal_expected and (evidence.goal or praise):
            return Verdict(Decision.UNCONFIRMED, msg("the same deal came back, which may be the next level or a loss"))
    if evidence.goal:
        return Verdict(Decision.TAKEN_BACK, msg("the game took the finished board back"))
    return Verdict(Decision.RESUME_PLAY)


def _with_no_goal_seen(evidence: Evidence) -> Verdict:
    claim = _says(evidence, Meaning.CLAIMED)
    if evidence.view is View.COVERED and not (claim and evidence.way_on):
        if not (evidence.has_any_move_landed or claim) and evidence.view_seconds > TAKE_BACK:
            return Verdict(Decision.RESUME_PLAY)  # in a game that may be deaf, a cover is only a cover
        is_a_result = evidence.is_trusted if claim else evidence.knows_way_on or _says(evidence, Meaning.SETBACK)
        if evidence.view_seconds <= (TAKE_BACK if is_a_result else COVER):
            return _KEEP_WATCHING
    if claim:
        return Verdict(Decision.CLEARED, claim)
    if evidence.view is View.COVERED and (reason := _says(evidence, Meaning.SETBACK)):
        return Verdict(Decision.LOST, reason)
    return Verdict(Decision.UNCONFIRMED, _COVERED_EARLY if evidence.view is View.COVERED else _REPLACED_EARLY)


def _with_the_goal_seen(evidence: Evidence) -> Verdict:
    if evidence.awaits_way_on:
        return _KEEP_WATCHING
    is_supported = evidence.goal is Certainty.CERTAIN or evidence.reaction is not None
    if evidence.view is not View.NEXT_LEVEL:
        if evidence.seconds <= (TRUSTED_TAKE_BACK if evidence.is_trusted and is_supported else TAKE_BACK):
            return _KEEP_WATCHING
        if not is_supported and evidence.view is View.COVERED and evidence.view_seconds <= COVER_COUNTS:
            return _KEEP_WATCHING  # on a busy machine, the first look at a cover may come late
        is_contested = evidence.view is View.GOAL and bool(evidence.objection or evidence.shortfall)
        if (is_contested or not is_supported) and not evidence.has_tried_more:
            return Verdict(Decision.TRY_MORE, evidence.shortfall or _against(evidence) or _NO_SIGN)
        if not is_supported and evidence.seconds <= REACTION:
            return _KEEP_WATCHING
    if reason := _against(evidence):
        return Verdict(Decision.UNCONFIRMED, reason)
    if evidence.word_fault:
        return Verdict(
            Decision.UNCONFIRMED, msg("the game's words could not be read ({fault})", fault=evidence.word_fault)
        )
    if evidence.goal is Certainty.CERTAIN:
        return Verdict(Decision.CLEARED, msg("the board shows solved"))
    if evidence.reaction:
        return Verdict(Decision.CLEARED, msg("the goal showed, and {sign}", sign=evidence.reaction))
    return Verdict(Decision.UNCONFIRMED, _NO_SIGN)
