"""A game's counters: the number of the level, and how much of it is done."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from autoplay.vision.text import phrases
from autoplay.vision.words import Words

_NEAR = 2  # by which a counter of our moves may differ from them: a game may count a double line once

Fraction = tuple[int, int]  # the number shown, and the total


class Count(NamedTuple):
    made: int  # our moves
    done: int  # by the game's counter
    total: int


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


def fractions(lines: Sequence[Words]) -> list[Fraction]:
    """Such as '9/11', but for the level's number and times."""
    pattern = r"(?<![\d:])(\d+)\s*(?:/|of)\s*(\d+)(?![\d:])"
    found = (pair for text in with_labels(lines) for pair in re.findall(pattern, without_level(text)))
    return [(int(shown), int(total)) for shown, total in found]


def progress(lines: Sequence[Words], moves: int) -> Fraction | None:
    """(done, in all) by a counter that agrees with so many moves made, counting up or down."""
    for shown, total in fractions(lines):
        for done in (shown, total - shown):
            if abs(done - moves) <= _NEAR and 0 < done <= total:
                return done, total
    return None


def rising(moments: Sequence[tuple[int, Sequence[Fraction]]]) -> Count | None:
    """The last count of a counter that went up with our moves. Each moment is the moves made, and what showed then."""
    for total in sorted({total for _, seen in moments for _, total in seen}):
        counts = [Count(made, done, total) for made, seen in moments for done, its_total in seen if its_total == total]
        if counts[-1].done > counts[0].done and all(abs(count.done - count.made) <= _NEAR for count in counts):
            return counts[-1]
    return None
