"""Text -> statements. What stands in brackets goes to the readers of JSON and code first."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable, Iterator
from functools import cached_property
from itertools import islice
from typing import Any, NamedTuple

from autoplay.core.errors import BadInput
from autoplay.puzzles.typed import literals
from autoplay.puzzles.typed.text import plain_lines, take_comments

Say = Callable[[str], None]

# How much a document looks like a kind. Between these lie its faulty puzzles, and forms with no signs of their own.
SURE, LIKELY, UNLIKE = 1.0, 0.8, 0.0
SAMPLE = 400  # statements, or items of a list, by which the kind is told: the cells of the largest board

_LABEL = re.compile(r"""\s*["']?([^:=,;|\t\[({"]{1,60}?)["']?\s*[:=](?![>=/])""")
_BEFORE_A_LABEL = re.compile(r"[,;](?=\s*[^\W\d]\w*+\s*[:=](?![>=/]))|[,;](?=\s*\d++\s*:(?!\d\d\b))")
_BEFORE_A_VALUE = re.compile(
    r"\s*+(?:- (?=\[)|([^=(){}]{1,80}?)\s*=|([^:=,\[({]{1,60}):)?\s*(?=[\[({]|new\s|[\w.]++!?[(\[])"
)
_TYPES = re.compile(
    r"\[\w*\](?=.* \w)|(?<= )(\w+)(?:\[\w*\])+|<.*>|:.*"
    r"|\b(?:const|let|var|final(?= \w)|static|public|private|int|char|vector|std|self)\b\.?"
)
BARE_ROW = re.compile(
    r"\w++(?:(?:[-,;\t]| -+>? |->| (?=\w?\d))[\w.]++)++"
)  # most of a long file: it needs no closer look
_QUOTED = re.compile(r'"[^"]*"')
_RULER = re.compile(
    r"\s*(?:[-=+:|\u2500-\u257f]*[+\u2500-\u257f][-=+:|\u2500-\u257f]+|(?=.*\|)(?=.*(--|:-))[-+:|\s]+)\s*"
)
_DIVIDER = re.compile(r"\s*([-_*]{3}|[-_*]{9,}|[=~]{3,})\s*")  # of another length, it may be a row of empty cells
_HEADING = re.compile(
    r"(the )?(start|initial|goal|target|final)( state| board| position)?:?|(初始|目标)(状态)?:?", re.I
)


class Statement(NamedTuple):
    line: int
    text: str
    label: str = ""
    body: str = ""  # the text after the label
    value: Any = None  # the body, where it is a list, an object or a call

    def fault(self, cause: str) -> BadInput:
        return BadInput(f"line {self.line}: {cause}")

    @property
    def has_nested_lists(self) -> bool:
        return isinstance(self.value, list) and bool(self.value) and isinstance(self.value[0], list | dict)

    @property
    def quoted(self) -> str:
        return repr(self.text.strip()[:40])


def labelled(line: int, text: str) -> Statement:
    match = _LABEL.match(text)
    return Statement(line, text, match[1], text[match.end() :]) if match else Statement(line, text, "", text)


def keyed(line: int, key: str, value: Any) -> Statement:
    """A number or a word is the same in JSON as in plain text."""
    if isinstance(value, list | dict | literals.Call):
        shown = value[:20] if isinstance(value, list) else value
        return Statement(line, f"{key}: {shown}".removeprefix(": "), key, "", value)
    return Statement(line, f"{key}: {value}", key, "" if value is None else str(value))


def _keys(line: int, source: str, value: dict[str, Any]) -> Iterator[Statement]:
    """Each on the line where it is next written."""
    at = 0
    for key, item in value.items():
        found = max(source.find(f'"{key}":', at, at + 10**6) if "\n" in source else at, at)
        line += source.count("\n", at, found)
        at = found
        if item is not None:
            yield keyed(line, key, item)
    yield Statement(line, "")


def _closing_line(lines: list[str], first: int) -> int | None:
    depth = 0
    for index in range(first, len(lines)):
        line = _QUOTED.sub("", lines[index])
        depth += sum(map(line.count, "[({")) - sum(map(line.count, "])}"))
        if depth <= 0:
            return index
    return None


def _plain_statements(line: int, text: str) -> Iterator[Statement]:
    if _DIVIDER.fullmatch(text):
        yield Statement(line, "")
    elif _HEADING.fullmatch(text.strip()):
        yield labelled(line, text.strip(" :") + ":")
    elif not _RULER.fullmatch(text):
        yield from (labelled(line, part) for part in _BEFORE_A_LABEL.split(text))


def _statements(lines: list[str], first_line: int) -> Iterator[Statement]:
    index = 0
    while index < len(lines):
        line, last, value = first_line + index, index, None
        if BARE_ROW.fullmatch(lines[index]):
            yield Statement(line, lines[index], "", lines[index])
            index += 1
            continue
        if opening := _BEFORE_A_VALUE.match(lines[index]):
            if (closing := _closing_line(lines, index)) is None:
                raise BadInput(f"line {line}: a bracket is never closed; the text may be cut off")
            last = closing
            source = "\n".join(lines[index : last + 1])[opening.end() :]
            label = _TYPES.sub(r"\1", opening[1] or opening[2] or "").strip("\"' \t")
            try:
                value = literals.read(source)
            except BadInput as error:
                raise BadInput(f"line {line}: {error}") from None
        if isinstance(value, dict) and not label:
            yield from _keys(line, source, value)
        elif isinstance(value, list | dict | literals.Call):
            yield Statement(line, lines[index][:200], label, "", value)
        else:
            for at in range(index, last + 1):
                yield from _plain_statements(first_line + at, lines[at])
        index = last + 1


def sample_of(statements: Iterable[Statement]) -> list[Statement]:
    """The beginning, so that telling the form and the kind costs the same at any length."""
    sample = []
    for line, text, label, body, value in islice(statements, SAMPLE):
        if isinstance(value, dict):
            value = {
                key: item[:SAMPLE] if isinstance(item, list) else item for key, item in islice(value.items(), SAMPLE)
            }
        value = value[:SAMPLE] if isinstance(value, list) else value
        sample.append(Statement(line, _cut(text), label, _cut(body), value))
    return sample


def _cut(text: str) -> str:
    """Where an item ends."""
    return text if len(text) < 10 * SAMPLE else re.sub(r"[,;][^,;]*$|\s\S*$", "", text[: 10 * SAMPLE], count=1)


class Document:
    """`say` is told of whatever is passed over."""

    def __init__(self, text: str, first_line: int = 1, say: Say = lambda text: None) -> None:
        self.text = text
        self.say = say
        self._first_line = first_line
        self._lines = plain_lines(text)
        self.comments = []
        for index, comment in take_comments(self._lines).items():
            if _HEADING.fullmatch(comment) and not self._lines[index].strip():  # as in Markdown
                self._lines[index] = comment
            else:
                self.comments.append(Statement(first_line + index, comment))

    def statements(self) -> Iterator[Statement]:
        """They are not kept, as a long figure needs the memory. Blank lines stay: they may set puzzles apart."""
        return _statements(self._lines, self._first_line)

    @cached_property
    def sample(self) -> list[Statement]:
        return sample_of(self.statements())

    def pass_over(self, title: Statement) -> None:
        self.say(f"line {title.line} is taken as a title: {title.quoted}")
