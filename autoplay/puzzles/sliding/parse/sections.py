"""Statements -> sections: the rows of each board, with what its labels and titles say of it."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field

from autoplay.puzzles import typed
from autoplay.puzzles.sliding.parse import cells
from autoplay.puzzles.sliding.parse.cells import Row
from autoplay.puzzles.typed import Statement

_GOAL = re.compile(
    r"(?<![a-z])(goal|target|final|end|solved|solution|desired|ziel|objetivo|objectif)(?![a-z])|目标|目標|终|終|结束|ゴール|^to$"
)
_MENTIONS_A_GOAL = re.compile(r"\b(goal|target|reach|into|become)\b|目标|变成|移成", re.IGNORECASE)
_START = re.compile(r"start|initial|初始|起始", re.IGNORECASE)
_PLAIN_LABEL = re.compile(r"board|tiles|grid|state|row|行", re.IGNORECASE)
_BARE_LABEL = re.compile(r"\s*(start|initial|goal|target)(?: state| board)?\s+(?=[\d\[(_])", re.IGNORECASE)
_ARROW = re.compile(r"\s*(-+>|=+>|[→↓⇒])\s*")
_RULER = re.compile(r"[\s|+:]*([-=~_*\u2500-\u257f]{3}|:-|-:)[-=~_*+:|\s\u2500-\u257f]*")
_SIZE = re.compile(r"(?:size\s*)?(\d\d?)\s*[x×*]\s*(\d\d?)", re.IGNORECASE)
_SIDES = {"rows": "rows", "height": "rows", "cols": "cols", "columns": "cols", "width": "cols"}


@dataclass
class Section:
    """Rows with nothing between them."""

    rows: list[Row] = field(default_factory=list)
    is_start: bool = False
    is_goal: bool = False
    opens_a_board: bool = False  # by a label or a size, so it is never the rest of the section before
    size: tuple[int, int] | None = None  # in either order
    sides: dict[str, int] = field(default_factory=dict)  # "rows" and "cols", where they are told apart
    brackets: int = 0  # that open in it


def _is_goal(label: str) -> bool:
    return bool(_GOAL.search(re.sub(r"(?<=[a-z])(?=[A-Z])", " ", label).lower()))


def _is_title(text: str, words: list[str], is_among_rows: bool) -> bool:
    strange = [word for word in words if not cells.is_cell(word)]
    if not any(map(typed.has_a_word, strange)):  # the heads of a table's columns
        return len(strange) == len(words) and all(word[0].isalpha() for word in words)
    opens_with_a_word = words[0] in strange and not re.match(r"\s*\S+[,\t]\s*\d", text)  # not a faulty first cell
    is_a_heading = not is_among_rows and opens_with_a_word and len(words) - len(strange) < 4
    return 2 * len(strange) >= len(words) or is_a_heading


class Sections:
    def __init__(self, statements: Sequence[Statement]) -> None:
        self.titles: list[Statement] = []
        self._all = [Section()]
        self._goal_was_only_mentioned = False
        for statement in statements:
            self._take(statement)
        last = self._all[-1]
        self.filled = [section for section in self._all if section.rows]
        self.lacks_a_goal = last.is_goal and not last.rows and not self._goal_was_only_mentioned
        if self.filled and not last.rows:  # a size may come after its board
            self.filled[-1].sides |= last.sides

    def _begin(self) -> Section:
        if self._all[-1].rows:
            self._all.append(Section())
        return self._all[-1]

    def _take_label(self, line: int, label: str) -> None:
        if size := _SIZE.fullmatch(label):  # a game's id, as Tatham's Fifteen writes it: the width comes first
            section = self._begin()
            section.sides = {"cols": int(size[1]), "rows": int(size[2])}
            section.opens_a_board = True
        elif _is_goal(label):
            self._begin().is_goal = True
        elif _START.search(label):
            section = self._begin()
            section.is_start = section.opens_a_board = True
        elif label and not _PLAIN_LABEL.search(label):
            self.titles.append(Statement(line, label))

    def _take(self, statement: Statement) -> None:
        label, text = typed.split_label(_BARE_LABEL.sub(r"\1: ", statement.text, count=1))
        if label and (inner := typed.split_label(text))[0]:  # data = {"tiles": ...
            label, text = inner
        rows = cells.rows_in(statement.line, text)
        words = [word for row in rows for word in row.words if word]
        size = _SIZE.fullmatch(text.strip(" ,;\t\"'"))
        if _ARROW.fullmatch(text):
            self._begin().is_goal = True
        elif label.lower() in _SIDES and len(words) == 1 and words[0].isdecimal():
            self._begin().sides[_SIDES[label.lower()]] = int(words[0][:9])
        elif size and ("x" not in map(str.lower, words) or label):  # 4 x 6 is a row with a blank
            self._begin().size = int(size[1]), int(size[2])
        elif not words or _RULER.fullmatch(text):
            self._take_label(statement.line, label)
            if label or not re.search(r"[\[\](){}]", text):
                self._begin()
            self._all[-1].brackets += len(re.findall(r"[\[({]", text))
        elif _is_title(text, words, bool(self._all[-1].rows)) or (label and len(words) == 1 and len(words[0]) < 4):
            self._take_title(statement)
        else:
            self._take_label(statement.line, label)
            self._all[-1].rows += rows
            self._all[-1].brackets += len(re.findall(r"[\[({]", text))

    def _take_title(self, statement: Statement) -> None:
        section = self._begin()
        is_a_heading = len(statement.text.split()) <= 3 and not re.search(r"\d", statement.text)
        if is_a_heading and _is_goal(statement.text):
            section.is_goal = True
            if not typed.split_label(statement.text)[0]:  # else the goal is what follows the label, and is no board
                return
        elif len(self._all) > 1 and self._all[-2].rows and _MENTIONS_A_GOAL.search(statement.text):
            section.is_goal = self._goal_was_only_mentioned = True
        section.is_start |= is_a_heading and bool(_START.search(statement.text))
        if size := _SIZE.search(statement.text):
            section.size = int(size[1]), int(size[2])
        self.titles.append(statement)
