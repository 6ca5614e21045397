"""Choosing one of the game's own buttons by its label. The labels are in phrases.toml."""

import enum
from collections.abc import Sequence
from dataclasses import dataclass

from autoplay.core.geometry import Frame
from autoplay.player.text import phrases
from autoplay.player.text.phrases import Meaning
from autoplay.player.text.reader import has_come_up
from autoplay.vision import compare
from autoplay.vision.words import Words

_DIMMED = 0.7  # of the contrast that the label had in play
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
    frame: Frame  # that they were read in


def _may_cost(button: Words, other: Words) -> bool:
    """By another line: one on the button's own face, such as '50 coins', or a sentence that describes the button."""
    is_on_its_face = button.box.grown(_SAME_BUTTON * button.box.height).overlap(other.box).area > 0
    is_an_amount = other.box.y > button.box.centre[1] and any(map(str.isdigit, other.text))
    if is_on_its_face:
        return is_an_amount or phrases.is_an_offer(other.text)
    return phrases.is_an_offer(other.text) and phrases.letters(button.text) in phrases.letters(other.text)


def _labelled(lines: Sequence[Words], label: Label) -> list[Words]:
    named = [line for line in lines if phrases.is_label(line.text, label.value, with_number=label is Label.NEXT_LEVEL)]
    return [line for line in named if not any(_may_cost(line, other) for other in lines if other is not line)]


def _vague_labels_allowed(lines: Sequence[Words], frame: Frame, before: Frame) -> list[Label]:
    """'Continue' and 'OK' mean whatever their dialog is about."""
    said = phrases.announcement([line.text for line in lines])
    tells_of_a_win = said is not None and not said.is_loss
    makes_an_offer = any(phrases.is_an_offer(line.text) and has_come_up(line, frame, before) for line in lines)
    allowed = [Label.GO_ON] if tells_of_a_win or not makes_an_offer else []
    allowed.append(Label.AGAIN)
    if tells_of_a_win and not makes_an_offer:
        allowed.append(Label.ACCEPT)
    return allowed


def way_on(lines: Sequence[Words], frame: Frame, before: Frame, vague: bool) -> Choice | None:
    """The button that has come up to bring the next level. `before` is the page as it was in play.

    With `vague`, it need not name the next level.
    """
    if any(phrases.is_advert([line.text]) and has_come_up(line, frame, before) for line in lines):
        return None
    labels = [Label.NEXT_LEVEL, *(_vague_labels_allowed(lines, frame, before) if vague else [])]
    for label in labels:
        if fresh := [line for line in _labelled(lines, label) if has_come_up(line, frame, before)]:
            return Choice(label, max(fresh, key=lambda line: line.box.y), frame)  # a heading may say the same
    return None


def standing(lines: Sequence[Words], frame: Frame, before: Frame) -> Choice | None:
    """A button that names the next level and was there all along, if it is the only one and is not dimmed."""
    named = _labelled(lines, Label.NEXT_LEVEL)
    usable = [line for line in named if (compare.brightening(before, frame, line.box) or 1) >= _DIMMED]
    return Choice(Label.NEXT_LEVEL, usable[0], frame) if len(usable) == 1 else None


def offers_next_level(question: str) -> bool:
    """Whether OK, as the answer to a dialog with these words, plainly brings the next level."""
    said = phrases.announcement(question.splitlines())
    if said is None or said.meaning not in (Meaning.WON, Meaning.CLAIMED) or phrases.is_an_offer(question):
        return False
    asked = phrases.asked_about(phrases.sentences(question)[-1])
    ways_on = Label.NEXT_LEVEL, Label.GO_ON, Label.AGAIN
    return any(phrases.is_label(asked, label.value, with_number=False) for label in ways_on)


def restart(lines: Sequence[Words]) -> Words | None:
    """The button that starts the level again, if there is just one."""
    found = _labelled(lines, Label.RESTART)
    return found[0] if len(found) == 1 else None
