"""Statements -> sections: the rows of each grid, with the size, the goal and the settings that belong to it."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import groupby

from autoplay.puzzles.typed.document import Statement, keyed, labelled
from autoplay.puzzles.typed.rows import Row, rows_of

GOAL = re.compile(
    r"(?<![a-z])(goal|target|final|end(ing)?|finish|solved|solution|desired|ziel|objetivo|objectif)|目标|目標|终|終|结束|ゴール|^to$",
    re.IGNORECASE,
)
_MENTIONS_A_GOAL = re.compile(r"\b(goal|target|reach|into|become)\b|目标|变成|移成", re.IGNORECASE)
_START = re.compile(r"start|init|source|初始|起始|^from$", re.IGNORECASE)
_PLAIN_LABEL = re.compile(r"board|tiles|blocks|layout|grid|state|puzzle$|map|row|行|布局|佈局", re.IGNORECASE)
_BARE_LABEL = re.compile(r"^\s*(start|initial|goal|target)(?: state| board)?\s+(?=[\d\[(_])", re.IGNORECASE)
_ARROW = re.compile(r"\s*(-+>|=+>|[→↓⇒])\s*")
_SIZE = re.compile(r"\W*(?:size\W*)?(\d\d?)(?:[xX]|\s*[×*]\s*)(\d\d?)\W*|\W*size\W*(\d\d?)\D+(\d\d?)\W*", re.IGNORECASE)
_SIDES = {"rows": "rows", "height": "rows", "cols": "cols", "columns": "cols", "width": "cols"}

IsRow = Callable[[Statement, list[Row]], bool]


@dataclass
class Section:
    rows: list[Row] = field(default_factory=list)
    role: str = ""  # "start", "goal" or "other", where a label or a heading says so
    size: tuple[int, ...] = ()  # in either order
    sides: dict[str, int] = field(default_factory=dict)  # "rows" and "cols", where they are told apart
    settings: list[Statement] = field(default_factory=list)
    goal: Section | None = None

    @property
    def place(self) -> str:
        rows = self.rows + (self.goal.rows if self.goal else [])
        lines = [row.line for row in rows] + [setting.line for setting in self.settings]
        return f"line {lines[0]}" if len(set(lines)) == 1 else f"lines {min(lines)} to {max(lines)}"

    def check_size(self, rows: int, cols: int) -> None:
        are_sides_right = self.sides.items() <= {"rows": rows, "cols": cols}.items()
        if not are_sides_right or (self.size and sorted(self.size) != sorted((rows, cols))):
            raise ValueError(f"the board is {rows}x{cols}, which is not the size that is given for it")


def _opened(statements: Iterable[Statement]) -> Iterator[Statement]:
    """An object's keys, and a list's grids, each as a statement."""
    for statement in statements:
        value = statement.value
        if isinstance(value, dict):
            prefix = f"{statement.label} " if GOAL.search(statement.label) else ""
            yield from _opened([keyed(statement.line, prefix + key, item) for key, item in value.items()])
        elif isinstance(value, list) and value and all(map(_is_a_grid, value)):
            yield from _opened(
                [keyed(statement.line, "" if isinstance(item, dict) else "grid", item) for item in value]
            )
        elif value is None and _BARE_LABEL.match(statement.text):
            yield labelled(statement.line, _BARE_LABEL.sub(r"\1: ", statement.text))
        else:
            yield statement


def _is_a_grid(value: object) -> bool:
    if isinstance(value, dict):
        return any(_PLAIN_LABEL.search(key) and isinstance(item, list) for key, item in value.items())
    return isinstance(value, list) and len(value) > 1 and isinstance(value[0], list)


class Sections:
    """`notes` are the statements that were not used. The kind must find each one harmless."""

    def __init__(self, statements: Iterable[Statement], is_row: IsRow, setting_names: Sequence[str] = ()) -> None:
        self.notes: list[Statement] = []
        self._is_row = is_row
        self._all = [Section()]
        self._goal_heading: Statement | None = None  # that awaits its rows
        for statement in _opened(statements):
            if statement.label in setting_names:
                self._all[-1].settings.append(statement)
            elif statement.text.strip() and not self._take_size(statement):
                self._take(statement)
        self.filled = [section for section in self._all if section.rows]
        if self._goal_heading:
            self.notes.append(self._goal_heading)
        if self.filled and not self._all[-1].rows:  # they may come after their grid
            self.filled[-1].sides |= self._all[-1].sides
            self.filled[-1].settings += self._all[-1].settings

    def _begin(self, role: str = "") -> Section:
        if self._all[-1].rows:
            self._all.append(Section())
        self._all[-1].role = role or self._all[-1].role
        return self._all[-1]

    def _take_size(self, statement: Statement) -> bool:
        side, number = _SIDES.get(statement.label.lower()), statement.body.strip(" \t,;")
        if side and number.isdecimal():
            self._begin().sides[side] = int(number[:9])
        elif size := _SIZE.fullmatch(statement.text):
            self._begin().size = tuple(int(side) for side in size.groups() if side)
        else:
            return False
        return True

    def _take(self, statement: Statement) -> None:
        rows = rows_of(statement)
        if _ARROW.fullmatch(statement.text):
            self._begin("goal")
        elif rows and self._is_row(statement, rows):
            self._take_label(statement, rows)
            last = self._all[-1]
            if last.rows and last.settings and last.settings[-1].line >= last.rows[-1].line:
                self._begin()
            self._all[-1].rows += rows
            self._goal_heading = None
        elif any(map(str.isalnum, statement.text)):
            self._take_heading(statement, has_a_body=bool(statement.label and (rows or statement.value)))

    def _take_label(self, statement: Statement, rows: list[Row]) -> None:
        label = statement.label
        if size := _SIZE.fullmatch(label):  # a game's id, as Tatham's Fifteen writes it: the width comes first
            self._begin().sides = {"cols": int(size[1] or size[3]), "rows": int(size[2] or size[4])}
        elif GOAL.search(label):
            self._begin("goal")
        elif _START.search(label):
            self._begin("start")
        elif label and not _PLAIN_LABEL.search(label):
            section = self._begin()
            section.role = section.role or "other"
            self.notes.append(Statement(statement.line, label))
        elif label and len(rows) > 1:
            self._begin()

    def _take_heading(self, statement: Statement, has_a_body: bool) -> None:
        text = statement.text
        is_short = len(text.split()) <= 3 and not has_a_body
        follows_a_grid = bool(self._all[0].rows) and not has_a_body
        if (is_short and GOAL.search(text)) or (follows_a_grid and _MENTIONS_A_GOAL.search(text)):
            self._begin("goal")
            self._goal_heading = statement
        elif is_short and _START.search(text) and not re.search(r"\d", text):
            self._begin("start")
        else:
            self._begin()
            self.notes.append(statement)

    def grids(self, is_whole: Callable[[Section], bool]) -> list[Section]:
        """A goal belongs to the grid before it; or, where it comes first, to all that follow."""
        parts = [part for section in self.filled for part in _split(section, is_whole)]
        shared = parts.pop(0) if len(parts) > 1 and parts[0].role == "goal" else None
        grids: list[Section] = []
        for part in parts:
            if part.role == "goal" and grids and grids[-1].goal is None:
                grids[-1] = replace(grids[-1], goal=part, settings=grids[-1].settings + part.settings)
            else:
                grids.append(replace(part, goal=shared, settings=part.settings + (shared.settings if shared else [])))
        return grids


def _paragraphs(rows: list[Row]) -> list[list[Row]]:
    """Blank lines set them apart."""
    found = [[rows[0]]]
    for row in rows[1:]:
        if row.line > found[-1][-1].line + 1:
            found.append([])
        found[-1].append(row)
    return found


def _split(section: Section, is_whole: Callable[[Section], bool]) -> list[Section]:
    """One grid, if that is whole; else grids set apart by blank lines, or one to a line."""
    lines = [list(rows) for _, rows in groupby(section.rows, key=lambda row: row.line)]
    for groups in [] if is_whole(section) else (_paragraphs(section.rows), lines):
        parts = [replace(section, rows=rows, settings=[], role="") for rows in groups]
        parts[0].role = section.role
        for setting in section.settings:
            parts[0 if setting.line < section.rows[0].line else -1].settings.append(setting)
        smaller = [grid for part in parts for grid in _split(part, is_whole)] if len(parts) > 1 else []
        if any(map(is_whole, smaller)):
            return smaller
    return [section]
