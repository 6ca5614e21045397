"""Choosing one of the game's own buttons by its label. The labels are in phrases.toml."""

import enum
from collections.abc import Sequence
from dataclasses import dataclass

import cv2

from autoplay.geometry import Box, Frame
from autoplay.player import phrases
from autoplay.player.phrases import Meaning
from autoplay.vision import compare
from autoplay.vision.words import Words

_SAME_WORDS = 0.9  # correlation
_DIMMED, _LIT_UP = 0.7, 1.3  # of the contrast that the label had in play
_SAME_BUTTON = 0.6  # line heights between two lines of one label


class Label(enum.Enum):
    """The tables of phrases.toml. For going on, the first is preferred."""

    NEXT_LEVEL = "next_level"
    GO_ON = "go_on"
    AGAIN = "again"
    ACCEPT = "accept"
    RESTART = "restart"


@dataclass(frozen=True)
class Choice:
    label: Label
    words: Words


def _labelled(lines: Sequence[Words], label: Label) -> list[Words]:
    """Not those with an offer in the same button, such as 'watch a video'."""
    offers = [line.box for line in lines if phrases.found_in(line.text, "offer")]
    return [
        line
        for line in lines
        if phrases.is_label(line.text, label.value, with_number=label is Label.NEXT_LEVEL)
        and not any(line.box.grown(_SAME_BUTTON * line.box.height).overlap(offer).area for offer in offers)
    ]


def _brightening(box: Box, frame: Frame, before: Frame) -> float | None:
    """The contrast of these words over what they had before, anywhere on the page. None if they were not there."""
    picture = box.cut(frame)
    score, centre = compare.find(cv2.cvtColor(before, cv2.COLOR_BGR2GRAY), cv2.cvtColor(picture, cv2.COLOR_BGR2GRAY))
    if score < _SAME_WORDS:
        return None
    there = Box(centre[0] - box.width / 2, centre[1] - box.height / 2, box.width, box.height)
    return compare.contrast(frame, box) / max(1, compare.contrast(before, there))


def _is_new(line: Words, frame: Frame, before: Frame) -> bool:
    brightening = _brightening(line.box, frame, before)
    return brightening is None or brightening > _LIT_UP


def _is_dimmed(line: Words, frame: Frame, before: Frame) -> bool:
    brightening = _brightening(line.box, frame, before)
    return brightening is not None and brightening < _DIMMED


def _vague_labels_allowed(lines: Sequence[Words], frame: Frame, before: Frame) -> list[Label]:
    """'Continue' and 'OK' mean whatever their dialog is about."""
    said = phrases.announcement([line.text for line in lines])
    tells_of_a_win = said is not None and said.meaning in (Meaning.WON, Meaning.PRAISE)
    makes_an_offer = any(phrases.found_in(line.text, "offer") and _is_new(line, frame, before) for line in lines)
    allowed = [Label.GO_ON] if tells_of_a_win or not makes_an_offer else []
    allowed.append(Label.AGAIN)
    if tells_of_a_win and not makes_an_offer:
        allowed.append(Label.ACCEPT)
    return allowed


def way_on(lines: Sequence[Words], frame: Frame, before: Frame, vague: bool, old: bool) -> Choice | None:
    """The button that brings the next level, if just one plainly does. `before` is the page as it was in play.

    With `vague`, one that came with the win need not name the next level. With `old`, one that does need not be new.
    """
    labels = [Label.NEXT_LEVEL, *(_vague_labels_allowed(lines, frame, before) if vague else [])]
    for label in labels:
        if fresh := [line for line in _labelled(lines, label) if _is_new(line, frame, before)]:
            return Choice(label, max(fresh, key=lambda line: line.box.y))  # a heading may say the same, higher up
    standing = [line for line in _labelled(lines, Label.NEXT_LEVEL) if old and not _is_dimmed(line, frame, before)]
    return Choice(Label.NEXT_LEVEL, standing[0]) if len(standing) == 1 else None


def offers_next_level(question: str) -> bool:
    """Whether OK, as the answer to a dialog with these words, plainly brings the next level."""
    said = phrases.announcement(question.splitlines())
    if said is None or said.meaning is not Meaning.WON or phrases.found_in(question, "offer"):
        return False
    asked = phrases.asked_about(phrases.sentences(question)[-1])
    ways_on = Label.NEXT_LEVEL, Label.GO_ON, Label.AGAIN
    return any(phrases.is_label(asked, label.value, with_number=False) for label in ways_on)


def restart(lines: Sequence[Words]) -> Words | None:
    """The button that starts the level again, if there is just one."""
    found = _labelled(lines, Label.RESTART)
    return found[0] if len(found) == 1 else None
