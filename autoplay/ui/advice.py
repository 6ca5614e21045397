"""Where a message advises an option or a command, the page names its own control instead."""

from collections.abc import Callable
from typing import Any

from autoplay.core.messages import Message, msg
from autoplay.puzzles.registry import KINDS

# A phrase that only one template has -> what the page says in its place, from the same values.
# Advice that the page has no control for stays as it is.
INSTEAD: dict[str, Callable[[dict[str, Any]], Message]] = {
    "add --headless": lambda _: msg("there is no display for the browser's window; tick “Show it only on this page”"),
    "name it with --window": lambda _: msg("bring the game into view"),
    "use --profile": lambda values: msg(
        "the title fits {names}, but the game looks different; if it is the same game, choose it under "
        "“Games that you calibrated”",
        **values,
    ),
    "try `autoplay calibrate`": lambda _: msg("if a fresh level is in plain sight, teach it the game under Calibrate"),
    "Ctrl-C ends the watch": lambda _: msg("waiting for a new level"),
    "(see --reset)": lambda _: msg("no way to reset the level is known; reset it yourself, and press Play again"),
    "--next can give me one": lambda values: msg(
        "I see no way to the {level}, and will go on when it comes.", **values
    ),
    "say so with --kind": lambda values: msg(
        "{cause}. If it is of the kind “{kind}”, choose that under “Kind of puzzle”",
        cause=values["cause"],
        kind=KINDS[values["kind"]].label,
    ),
    "allow more with --time": lambda values: msg(
        "in {seconds:g} s no path was found, and no proof that there is none", **values
    ),
    "allow it more with --time": lambda values: msg("the search outgrew its {seconds:g} s", **values),
    "a solution with --goal": lambda values: msg(
        "{assumed}. There is a solution with the goal {goals}; else check the tiles, or deal again", **values
    ),
    "goal with --goal": lambda values: msg("{assumed}. Check the tiles, or deal again", **values),
    "overlay of `detect`": lambda _: msg(
        "The goal was the picture as it was put together; check that with “Fix the reading”, or deal again"
    ),
    "JSON that `detect` prints": lambda values: msg(
        "some nodes ({names}) have a mark, as warps and switches do, and its rule is not known; if they are plain "
        "nodes, press “Fix the reading” and then “Make all nodes plain”",
        **values,
    ),
}


def for_the_page(text: Any) -> Any:
    """At any depth. What is no Message stays as it is."""
    if not isinstance(text, Message):
        return text
    if "*" in text.values:
        parts = [for_the_page(part) for part in text.values["*"]]
        return Message(text.template.join(parts), text.template, {"*": parts})
    values = {name: for_the_page(value) for name, value in text.values.items()}
    for phrase, instead in INSTEAD.items():
        if phrase in text.template:
            return instead(values)
    english = str.__str__(text)  # not made anew from the template, which of a plural is the singular
    for name, value in values.items():
        if isinstance(value, Message):
            english = english.replace(text.values[name], value)
    return Message(english, text.template, values)


def asks_for_time(text: str) -> bool:
    return "--time" in text
