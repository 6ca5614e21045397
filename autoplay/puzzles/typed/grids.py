"""Statements -> the grids in them, each with the size, the goal and the settings that belong to it."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field, replace
from itertools import groupby
from typing import TypeVar

from pydantic import ValidationError

from autoplay.core.errors import BadInput
from autoplay.core.messages import msg
from autoplay.puzzles.typed.document import Statement
from autoplay.puzzles.typed.rows import Row, rows_of
from autoplay.puzzles.words import on_line, on_lines
from autoplay.storage import files

Built = TypeVar("Built")

_GOAL_WORDS = "goal|target|final|end(ing)?|finish|solved|solution|desired|ziel|objetivo|objectif"
GOAL = re.compile(rf"(?<![a-z])({_GOAL_WORDS})|目标|目標|终|終|结束|ゴール|^to$", re.IGNORECASE)
_MENTIONS_A_GOAL = re.compile(r"\b(goal|target|reach|into|become)\b|目标|变成|移成", re.IGNORECASE)
_START = re.compile(r"start|init|source|初始|起始|^from$", re.IGNORECASE)
_PLAIN_LABEL = re.compile(r"board|tiles|blocks|layout|grid|state|puzzle$|map|row|行|布局|佈局", re.IGNORECASE)
_SIZE = re.compile(r"\W*(?:size\W*)?(\d\d?)(?:[xX]|\s*[×*]\s*)(\d\d?)\W*|\W*size\W*(\d\d?)\D+(\d\d?)\W*", re.IGNORECASE)
_SIDES = {"rows": "rows", "height": "rows", "cols": "cols", "columns": "cols", "width": "cols"}
_GOAL_OR_SECOND = msg(
    "is this the goal of the grid above? Put 'Goal:' before it; or, for two puzzles, 'Start:' before each"
)


@dataclass
class Section:
    rows: list[Row] = field(default_factory=list)
    role: str = ""  # "start", "goal" or "other", where a label or a heading says so
    size: tuple[int, ...] = ()  # in either order
    sides: dict[str, int] = field(default_factory=dict)  # "rows" and "cols", where they are told apart
    settings: list[Statement] = field(default_factory=list)
    goal: Section | None = None

    def check_size(self, rows: int, cols: int) -> None:
        are_sides_right = self.sides.items() <= {"rows": rows, "cols": cols}.items()
        if not are_sides_right or self.size not in ((), (rows, cols), (cols, rows)):
            raise ValueError(
                msg("the board is {rows}x{cols}, which is not the size that is given for it", rows=rows, cols=cols)
            )

    def built(self, build: Callable[[Section], Built]) -> Built | BadInput:
        try:
            if self.role == "goal":
                raise ValueError(msg("this is a goal, and it has no board; put 'Start:' before the board's rows"))
            return build(self)
        except ValueError as error:
            rows = self.rows + (self.goal.rows if self.goal else [])
            lines = {row.line for row in rows} | {setting.line for setting in self.settings}
            cause = files.explain(error) if isinstance(error, ValidationError) else error
            return error if isinstance(error, BadInput) else BadInput(on_lines(min(lines), max(lines), cause))


class Sections:
    """`notes` are the statements that were not used. The kind must find each one harmless."""

    def __init__(self, statements: Iterable[Statement], is_row: Callable[[Statement, list[Row]], bool]) -> None:
        self.notes: list[Statement] = []
        self._all = [Section()]
        goal_headings: list[Statement] = []  # that await their rows
        for statement in statements:
            rows, text, number = rows_of(statement), statement.text, statement.body.strip(" \t,;")
            is_a_heading = not (statement.label and (rows or statement.value))
            is_short = is_a_heading and len(text.split()) <= 3
            if statement.is_a_setting:
                self._all[-1].settings.append(statement)
            elif statement.label.lower() in _SIDES and number.isdecimal():
                self._begin().sides[_SIDES[statement.label.lower()]] = int(number[:9])
            elif size := _SIZE.fullmatch(text):
                self._begin().size = tuple(int(side) for side in size.groups() if side)
            elif rows and is_row(statement, rows):
                self._section_for(statement, rows).rows += rows
                goal_headings.clear()
            elif (is_short and GOAL.search(text)) or (
                is_a_heading and self._all[0].rows and _MENTIONS_A_GOAL.search(text)
            ):
                self._begin("goal")
                goal_headings.append(statement)
            elif is_short and _START.search(text) and not re.search(r"\d", text):
                self._begin("start")
            elif any(map(str.isalnum, text)):
                self._begin()
                self.notes.append(statement)
        self.notes += goal_headings

    def _begin(self, role: str = "") -> Section:
        if self._all[-1].rows:
            self._all.append(Section())
        self._all[-1].role = role or self._all[-1].role
        return self._all[-1]

    def _section_for(self, statement: Statement, rows: list[Row]) -> Section:
        label, last = statement.label, self._all[-1]
        follows_a_setting = last.rows and last.settings and last.settings[-1].line >= last.rows[-1].line
        if size := _SIZE.fullmatch(label):  # a game's id, as Tatham's Fifteen writes it: the width comes first
            self._begin().sides = {"cols": int(size[1] or size[3]), "rows": int(size[2] or size[4])}
        elif GOAL.search(label) or _START.search(label):
            self._begin("goal" if GOAL.search(label) else "start")
        elif label and not _PLAIN_LABEL.search(label):
            self._begin(self._begin().role or "other")
            self.notes.append(Statement(statement.line, label))
        elif follows_a_setting or (label and len(rows) > 1):
            self._begin()
        return self._all[-1]

    def grids(self, is_whole: Callable[[Section], bool]) -> list[Section]:
        """A goal belongs to the grid before it; or, where it comes first, to the only other one."""
        filled = [section for section in self._all if section.rows]
        if filled and not self._all[-1].rows:  # sides and settings may come after their grid
            filled[-1].sides |= self._all[-1].sides
            filled[-1].settings += self._all[-1].settings
        parts = [part for section in filled for part in _split(section, is_whole)]
        if len(parts) > 2 and parts[0].role == "goal":
            return parts[:1]  # whose goal it is cannot be told, so it is refused alone
        grids: list[Section] = []
        for part in parts[::-1] if parts and parts[0].role == "goal" else parts:
            if part.role == "goal" and grids and grids[-1].goal is None:
                grids[-1].goal = part
            else:
                grids.append(part)
        return grids


def _split(section: Section, is_whole: Callable[[Section], bool]) -> list[Section]:
    """One grid, if that is whole; else grids set apart by blank lines, or one to a line."""
    lines = [list(rows) for _, rows in groupby(section.rows, key=lambda row: row.line)]
    runs = groupby(enumerate(lines), key=lambda pair: pair[1][0].line - pair[0])  # a blank line ends a run
    paragraphs = [[row for _, rows in run for row in rows] for _, run in runs]
    for groups in [] if is_whole(section) else (paragraphs, lines):
        parts = [replace(section, rows=rows, settings=[], role="") for rows in groups]
        parts[0].role = section.role
        for setting in section.settings:
            parts[0 if setting.line < section.rows[0].line else -1].settings.append(setting)
        smaller = [grid for part in parts for grid in _split(part, is_whole)] if len(parts) > 1 else []
        if any(map(is_whole, smaller)):
            return smaller
    return [section]


def check_pair(sections: list[Section], has_a_finished_one: bool) -> None:
    """Two grids alone may be a start and its goal, and then neither is answered."""
    roles = [section.role for section in sections]
    may_be_a_goal = len(roles) == 2 and roles[1] in ("", "other") and not sections[0].goal
    if may_be_a_goal and (roles[0] == "start" or roles == ["", "other"] or has_a_finished_one):
        raise BadInput(on_line(sections[1].rows[0].line, _GOAL_OR_SECOND))


def only(puzzles: Sequence[Built | BadInput], example: str) -> Built:
    """As in an option or a profile."""
    found = (
        puzzles[0]
        if len(puzzles) == 1
        else BadInput(msg("expected one board, in rows such as {example!r}", example=example))
    )
    if isinstance(found, BadInput):
        raise found
    return found
