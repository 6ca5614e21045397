"""Statements -> drafts: the rows of each layout, with the target and exit that are stated for it."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import groupby
from typing import NamedTuple

from autoplay.puzzles import typed
from autoplay.puzzles.klotski.parse import goal, names, signs
from autoplay.puzzles.klotski.parse.rows import Row, is_empty, rows_in
from autoplay.puzzles.klotski.parse.titles import Company
from autoplay.puzzles.klotski.rules import LARGEST_SIDE, USUAL_BOX
from autoplay.puzzles.typed import Statement

_SETTINGS = {"target": "target", "目标": "target", "目標": "target", "exit": "exit", "出口": "exit", "goal": "goal"}
_BARE_SETTING = re.compile(r"^\s*(target|exit)[\s,;]+(?=[^\s:=])", re.IGNORECASE)
_LAST_SETTING = re.compile(r"(.*\S)\s+((target|exit|目标|目標|出口)(\s*[:=]|\s)(.+))", re.IGNORECASE)
_PLAIN_LABEL = re.compile(r"blocks|board|layout|grid|start|state|row|map|行|布局|佈局|初始", re.IGNORECASE)
_RULER = re.compile(r"(?=.*([+=\u2500-\u257f]|:-|-:|\|.*---))[-=+:|\s\u2500-\u257f]+")
_DIVIDER = re.compile(r"\s*([-_*]{3}|[-_*]{9,})\s*")  # of another length, it may be a row of empty cells
_AMONG_WORDS = re.compile(r"([^/]*\s)?([^\s/]+(?:/[^\s/]+){2,})(\s[^/]*)?")  # 81 116 ABBC/ABBC/DEEF/DGHF/I..J Classic
_WRAPPING = " \t\"'[](){},;"
_LAYOUT_IN_A_LINE = 3  # rows, at least


class Setting(NamedTuple):
    line: int
    name: str
    value: str


class _Line(NamedTuple):
    statement: Statement
    text: str  # less its label, and the words round its rows
    rows: list[Row]

    @property
    def is_a_layout(self) -> bool:
        return len(self.rows) >= _LAYOUT_IN_A_LINE


@dataclass
class Draft:
    lines: list[_Line] = field(default_factory=list)
    settings: list[Setting] = field(default_factory=list)

    @property
    def rows(self) -> list[Row]:
        return [row for line in self.lines for row in line.rows]

    @property
    def place(self) -> str:
        numbers = [line.statement.line for line in self.lines] + [setting.line for setting in self.settings]
        return f"line {numbers[0]}" if len(set(numbers)) == 1 else f"lines {min(numbers)} to {max(numbers)}"


_Item = Setting | _Line | Statement | None  # a statement is a title, and None a blank line


def _opens_with_a_setting(text: str) -> bool:
    return bool(_BARE_SETTING.match(text)) or typed.split_label(text)[0].lower() in _SETTINGS


def _ends_in_a_setting(match: re.Match[str]) -> bool:
    """A title may have the word too, so it takes two of three signs."""
    before, _, word, joint, value = match.groups()
    value = value.strip(_WRAPPING)
    if _SETTINGS[word.lower()] == "exit":
        has_a_value = goal.is_a_place(value)
    else:
        has_a_value = len(value) <= 2 or names.is_known(value) or value in before.split()
    opening = re.split("|".join(_SETTINGS), before, flags=re.IGNORECASE)[0]
    is_a_layout = len(rows_in(opening)) >= _LAYOUT_IN_A_LINE and not signs.may_be_words(rows_in(opening))
    follows_a_layout = is_a_layout or _opens_with_a_setting(before)
    return has_a_value + follows_a_layout + bool(joint.strip()) >= 2


def _pieces(statement: Statement) -> list[Statement]:
    """Settings may share a line with the rows, or with each other."""
    text = statement.text
    rows: list[str] = []
    settings: list[str] = []
    among = _AMONG_WORDS.fullmatch(text.strip())
    if among and among[1] and not among[3] and _opens_with_a_setting(among[1]) and len(among[1].split()) > 1:
        text, rows = among[1], [among[2]]  # they come last
    while len(settings) < len(_SETTINGS) and (match := _LAST_SETTING.fullmatch(text)) and _ends_in_a_setting(match):
        text = match[1]
        settings.insert(0, f"{match[3]}: {match[5]}")
    return [Statement(statement.line, piece) for piece in (*rows, text, *settings)]


def _is_only_rows(text: str) -> bool:
    """As ABBC/ABBC/I  J, whose J is no title."""
    return len(set(map(len, text.split("/")))) == 1


def _items(statement: Statement) -> Iterator[_Item]:
    label, text = typed.split_label(_BARE_SETTING.sub(r"\1: ", statement.text))
    if label and (inner := typed.split_label(text))[0]:  # data = {"blocks": ...
        label, text = inner
    if label.lower() in _SETTINGS:
        yield Setting(statement.line, _SETTINGS[label.lower()], text.strip(_WRAPPING))
        return
    if _RULER.fullmatch(text):
        return
    among = _AMONG_WORDS.fullmatch(text.strip())
    if among and not (_is_only_rows(text) or _is_only_rows(text.strip())):
        text = among[2]
        if words := f"{among[1] or ''}{among[3] or ''}".strip(_WRAPPING):
            yield Statement(statement.line, " ".join(words.split()))
    rows = [] if _DIVIDER.fullmatch(text) else rows_in(text)
    if label and not _PLAIN_LABEL.search(label):
        if len(rows) < _LAYOUT_IN_A_LINE and "[" not in text:
            yield statement
            return
        yield Statement(statement.line, label)
    yield _Line(statement, text, rows) if rows else None


def _scripts(rows: list[Row]) -> set[tuple[str, bool]]:
    """The sorts of character in them: capitals, small letters, digits, Chinese names and other Chinese."""
    characters = [character for row in rows for character in "".join(row.marks) if not is_empty(character)]
    return {(unicodedata.category(character), names.is_known(character)) for character in characters}


def _with_spaces_as_cells(lines: list[_Line]) -> list[_Line]:
    """Of lines that stand together. A title such as 'No 1' is told from a row by its script."""
    packed = [row for line in lines for row in line.rows if row.is_packed]
    if len(packed) < 2 or any(is_empty(mark) or mark == "0" for row in packed for mark in row.marks):
        return lines
    width = Counter(len(row.marks) for row in packed).most_common(1)[0][0]
    parts = [part for line in lines for part in line.text.split("/")]
    has_margins = any(len(part.strip()) == width < len(part) for part in parts)
    scripts = _scripts(packed)
    return [
        line._replace(rows=rows_in(line.text, width, has_margins)) if _scripts(line.rows) <= scripts else line
        for line in lines
    ]


def _all_items(statements: Sequence[Statement]) -> Iterator[_Item]:
    items = (item for statement in statements for piece in _pieces(statement) for item in _items(piece))
    for are_lines, run in groupby(items, key=lambda item: isinstance(item, _Line)):
        together = list(run)
        lines = [item for item in together if isinstance(item, _Line)]
        yield from _with_spaces_as_cells(lines) if are_lines else together


def _paragraphs(items: list[_Item]) -> Iterator[Draft]:
    """What stands together, between blank lines and titles. A layout on one line stands alone."""
    draft = Draft()
    for item in items:
        if isinstance(item, Setting):
            draft.settings.append(item)
            continue
        is_closed = bool(draft.lines) and isinstance(item, _Line) and _is_the_next(item, draft)
        if is_closed or not isinstance(item, _Line):
            yield draft
            draft = Draft()
        if isinstance(item, _Line):
            draft.lines.append(item)
    yield draft


def _is_the_next(line: _Line, draft: Draft) -> bool:
    last = draft.lines[-1]
    follows_a_setting = bool(draft.settings) and draft.settings[-1].line >= last.statement.line
    return follows_a_setting or (line.is_a_layout and last.is_a_layout)


def _are_parts_of_one(draft: Draft, paragraph: Draft) -> bool:
    """Whether they are as wide as the usual box, and together no higher."""
    height, width = USUAL_BOX
    rows = draft.rows + paragraph.rows
    are_as_wide = all(width in (len(row.marks), len(row.filled)) for row in rows)
    return len(rows) <= height and are_as_wide and not draft.settings


def _joined(paragraphs: Iterator[Draft]) -> list[Draft]:
    """Blank lines may lie between a layout's rows. Settings apart belong to the layout before, or else to the first."""
    drafts: list[Draft] = []
    was_one_row = False
    for paragraph in paragraphs:
        if not (paragraph.lines or paragraph.settings):
            continue
        rows = paragraph.rows
        is_one_row = len(rows) == 1 and len(rows[0].filled) <= LARGEST_SIDE
        is_double_spaced = is_one_row and was_one_row
        has_only_settings = not rows or (bool(drafts) and not drafts[-1].lines)
        if drafts and (has_only_settings or is_double_spaced or _are_parts_of_one(drafts[-1], paragraph)):
            drafts[-1].lines += paragraph.lines
            drafts[-1].settings += paragraph.settings
        else:
            drafts.append(paragraph)
        was_one_row = is_one_row
    return [draft for draft in drafts if draft.lines]


def drafts_and_titles(statements: Sequence[Statement]) -> tuple[list[Draft], list[Statement]]:
    items = list(_all_items(statements))
    company = Company([row for item in items if isinstance(item, _Line) for row in item.rows])
    items = [item.statement if isinstance(item, _Line) and company.is_title(item.rows) else item for item in items]
    return _joined(_paragraphs(items)), [item for item in items if isinstance(item, Statement)]
