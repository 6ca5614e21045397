"""A game's counters: the number of the level, and how much of it is done."""

import re
from collections.abc import Sequence

from autoplay.player.text import phrases
from autoplay.vision.words import Words

_NEAR = 2  # by which a counter of our moves may differ from them: a game may count a double line once


def with_labels(lines: Sequence[Words]) -> list[str]:
    """The lines' texts, where a lone number and the label above or beside it make one, as in 'Level: 3'."""
    numbers = [line for line in lines if re.fullmatch(r"\d[\d\s/]*", line.text)]
    texts = {line: line.text for line in lines}
    for label in (line for line in lines if re.fullmatch(r"[^\d!！]+", line.text)):
        if number := next((number for number in numbers if number in texts and label.labels(number.box)), None):
            texts[label] = f"{label.text.rstrip(':：')}: {texts.pop(number)}"
    return list(texts.values())


def _level_pattern() -> str:
    number = r"(\d+)(?:\s*(?:/|of)\s*\d+)?"
    return rf"{phrases.pattern('before_level')}\W*{number}|{number}\s*{phrases.pattern('after_level')}"


def without_level(text: str) -> str:
    """In plain text."""
    return re.sub(_level_pattern(), "", phrases.plain(text))


def levels(texts: Sequence[str]) -> set[int]:
    return {int(one or other) for text in texts for one, other in re.findall(_level_pattern(), phrases.plain(text))}


def next_level(before: Sequence[Words], after: Sequence[Words]) -> int | None:
    """The level's number, if it has gone up by one. The old number must have gone: a button may name the next."""
    old, new = levels(with_labels(before)), levels(with_labels(after))
    return next((number for number in new - old if number - 1 in old - new), None)


def lines_left(lines: Sequence[Words]) -> int | None:
    """By a counter that says so. One of moves left is no such thing: a winner may have some to spare."""
    for text in with_labels(lines):
        plain = without_level(text)
        numbers = re.findall(r"\d+", plain)
        if len(numbers) == 1 and all(re.search(phrases.pattern(table), plain) for table in ("left", "line")):
            return int(numbers[0])
    return None


def progress(lines: Sequence[Words], moves: int) -> tuple[int, int] | None:
    """(done, in all) by a counter such as '9/11' that agrees with so many moves made, counting up or down."""
    for text in with_labels(lines):
        plain = without_level(text)
        for shown, total in re.findall(r"(?<![\d:])(\d+)\s*(?:/|of)\s*(\d+)(?![\d:])", plain):
            for done in (int(shown), int(total) - int(shown)):
                if abs(done - moves) <= _NEAR and 0 < done <= int(total):
                    return done, int(total)
    return None
