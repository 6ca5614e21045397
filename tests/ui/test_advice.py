"""The page advises its own controls, and not the command line's."""

import pytest

from autoplay import locales
from autoplay.core.messages import Message, joined, msg, plural
from autoplay.ui.advice import INSTEAD
from autoplay.ui.words import as_json

pytestmark = pytest.mark.quick
VALUES = {"names": "a", "level": "b", "cause": "c", "kind": "fill", "seconds": 1.0, "assumed": "d", "goals": "e"}


@pytest.mark.parametrize("phrase", INSTEAD)
def test_each_phrase_is_of_one_message_which_is_reworded_at_any_depth(phrase):
    (template,) = [template for template in locales.catalog("zh") if phrase in template]
    advice = Message(template.format(**VALUES), template, VALUES)
    moves = plural("{count} move", "{count} moves", 2)
    said = as_json(joined("; ", [moves, msg("pressed {button}", button=advice)]))
    assert said["en"].startswith("2 moves; pressed ") and said["zh"] != said["en"]
    assert not any(mark in text for text in said.values() for mark in ("--", "`", "Ctrl-C"))


def test_other_peoples_text_is_not_reworded():
    assert "add --headless" in as_json(msg("pressed {button}", button="add --headless"))["en"]
