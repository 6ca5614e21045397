"""Text -> statements. What stands in brackets goes to the readers of JSON and code first."""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from itertools import chain, islice
from typing import Any, NamedTuple

from autoplay.core.errors import BadInput
from autoplay.core.messages import Message, msg
from autoplay.puzzles.typed import literals
from autoplay.puzzles.typed.text import plain_lines, plain_signs, take_comments
from autoplay.puzzles.words import on_line, shortened

Say = Callable[[str], None]

# How much a document looks like a kind. Between these lie its faulty puzzles, and forms with no signs of their own.
SURE, LIKELY, UNLIKE = 1.0, 0.8, 0.0
SAMPLE = 400  # statements, or items of a list, by which the kind is told: the cells of the largest board
BARE_ROW = re.compile(r"\w++(?:(?:[-,;\t]| -+>? |->| (?=\w?\d))[\w.]++)++")  # most of a long file needs no closer look

_LABEL = re.compile(r"""\s*["']?([^:=,;|\t\[({"]{1,60}?)["']?\s*[:=](?![>=/])""")
_BEFORE_A_LABEL = re.compile(r"[,;](?=\s*[^\W\d]\w*+\s*[:=](?![>=/]))|[,;](?=\s*\d++\s*:(?!\d\d\b))")
_OPENING = re.compile(r"\s*+(?:- (?=\[)|([^=(){}]{1,80}?)\s*=|([^:=,\[({]{1,60}):)?\s*(?=[\[({]|new\s|[\w.]++!?[(\[])")
_BEYOND_THE_SAMPLE = re.compile(r"^(.{4000}.{0,99}?)(?:[,;]|(?<=\w) (?=\w)).*")  # it begins where an item ends
_TYPES = re.compile(r"\[\w*\]|<.*>|:.*|\b(?:const|let|var|final(?= \w)|static|public|private|int|char|self)\b\.?")
_WRAPPER = re.compile(r"|graph|data|elements|puzzle|adj\w*|neighbou?rs", re.IGNORECASE)  # a key that adds no meaning
_SPECIAL_VARIABLE = re.compile(r"goal|target|final|direct|digraph|arcs|nodes|pos|labels", re.IGNORECASE)


class Statement(NamedTuple):
    line: int
    text: str
    label: str = ""
    body: str = ""  # the text after the label
    value: Any = None  # the body, where it is a list, an object or a call
    is_a_setting: bool = False  # its kind has understood it, as one does 'exit: top'

    def fault(self, cause: str) -> BadInput:
        return BadInput(on_line(self.line, cause))

    @property
    def has_nested_lists(self) -> bool:
        return isinstance(self.value, list) and bool(self.value) and isinstance(self.value[0], list | dict)

    @property
    def quoted(self) -> str:
        shown = self.text if isinstance(self.text, Message) else self.text.strip()  # our own words for a part of a text
        return msg("{text!r}", text=shortened(shown, 40))


def labelled(line: int, text: str) -> Statement:
    match = _LABEL.match(text)
    return Statement(line, text, match[1], text[match.end() :]) if match else Statement(line, text, "", text)


def _keyed(line: int, key: str, value: Any, source: str) -> Iterator[Statement]:
    """An object is opened into its keys. A number or a word is the same in JSON as in plain text."""
    if isinstance(value, dict) and _WRAPPER.fullmatch(key):
        for index, (name, item) in enumerate(value.items()):
            at = max(source.find(f'"{name}":'), 0) if index < SAMPLE else 0  # each search may take the whole text
            yield from _keyed(line + source.count("\n", 0, at), name, item, "")
    elif isinstance(value, list | dict | literals.Call):
        shown = value[:20] if isinstance(value, list) else value
        yield Statement(line, f"{key}: {shown}".removeprefix(": "), key, "", value)
    elif value is not None:
        yield Statement(line, f"{key}: {value}", key, str(value))


def _plain(line: int, text: str) -> list[Statement]:
    return [labelled(line, part) for part in _BEFORE_A_LABEL.split(text) if part.strip()]


def _in_brackets(line: int, opening: re.Match[str], following: Iterator[tuple[int, str]]) -> Iterable[Statement]:
    """It takes the lines up to the closing bracket. If they are no JSON and no code, they are plain text after all."""
    lines, depth = [], 0
    for _, text in chain([(line, opening.string)], following):
        lines.append(text)
        bare = re.sub(r'"[^"]*"', "", text)
        if (depth := depth + sum(map(bare.count, "[({")) - sum(map(bare.count, "])}"))) <= 0:
            break
    else:
        raise BadInput(on_line(line, msg("a bracket is never closed; the text may be cut off")))
    label = _TYPES.sub("", opening[1] or opening[2] or "").strip("\"' \t")
    source = "\n".join(lines)[opening.end() :]
    value = literals.read(source, line)
    if isinstance(value, dict):
        is_any_variable = opening[1] and not _SPECIAL_VARIABLE.search(label)
        return _keyed(line, "" if is_any_variable else label, value, source)
    if isinstance(value, list | literals.Call):
        return [Statement(line, lines[0][:200], label, "", value)]
    return [statement for at, text in enumerate(lines, line) for statement in _plain(at, text)]


def _statements(lines: Iterator[tuple[int, str]]) -> Iterator[Statement]:
    for line, text in lines:
        if BARE_ROW.fullmatch(text):
            yield Statement(line, text, "", text)
        elif opening := _OPENING.match(text):
            yield from _in_brackets(line, opening, lines)
        else:
            yield from _plain(line, text)


def sample_of(statements: Iterable[Statement]) -> list[Statement]:
    """The beginning, so that telling the form and the kind costs the same at any length."""
    sample = []
    for line, text, label, body, value, _ in islice(statements, SAMPLE):
        text, body = (_BEYOND_THE_SAMPLE.sub(r"\1", part) for part in (text, body))
        sample.append(Statement(line, text, label, body, value[:SAMPLE] if isinstance(value, list) else value))
    return sample


class Document:
    """`say` is told of whatever is passed over."""

    def __init__(self, text: str, first_line: int = 1, say: Say = lambda text: None) -> None:
        self.text = text
        self.say = say
        self._first_line = first_line
        self._lines = plain_lines(text)
        self.comments = [Statement(first_line + index, text) for index, text in take_comments(self._lines).items()]
        self.sample = sample_of(self.statements())

    def statements(self) -> Iterator[Statement]:
        """They are not kept, as a long figure needs the memory."""
        return _statements(enumerate(self._lines, self._first_line))

    def as_typed(self, signs: Mapping[int, str | None], length: int | None = None) -> Iterator[Statement]:
        """With the rulers and comments left in, for a kind that draws with their signs. `signs` are replaced first."""
        text = self.text[:length]
        lines = plain_signs(text.translate(signs)).split("\n")
        lines = [line if line.strip() else line.replace("\t", ",") for line in lines]  # a row of empty fields
        is_cut = len(text) < len(self.text) and len(lines) > 1
        return _statements(enumerate(lines[:-1] if is_cut else lines, self._first_line))

    def refuse(self, notes: Iterable[Statement], words: re.Pattern[str], subject: str, how: str) -> None:
        """The first title or comment that has these words, since the puzzle would be another if it were obeyed."""
        if note := next((note for note in notes if words.search(note.text)), None):
            raise note.fault(
                msg(
                    "{subject} is named in {text}, in a form that cannot be read; {how}, or delete it",
                    subject=subject,
                    text=note.quoted,
                    how=how,
                )
            )

    def pass_over(self, titles: Iterable[Statement]) -> None:
        for title in titles:
            self.say(msg("line {line} is taken as a title: {text}", line=title.line, text=title.quoted))
