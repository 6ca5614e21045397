"""A statement -> rows of cells."""

import re
from typing import Any, NamedTuple

from autoplay.puzzles.typed.document import Statement

_CELLS_IN_BRACKETS = re.compile(r"(\s*\[\s*\w*\s*\]){2,}\s*")
_BETWEEN_ROWS = re.compile(r"[\])}]\s*[,;]?\s*[\[({]")
_WRAPPING = re.compile(r"""(?<=[\])}])\s*[,;]\s*$|\barray(?=\()|[\[\](){}"]|(?<!\w)'|'(?![\w' ])|'(?= *$)""")


class Row(NamedTuple):
    line: int
    cells: list[str]  # "" between two commas or bars: an empty cell, or only padding
    text: str = ""  # with its spaces, which may be cells too

    @property
    def filled(self) -> list[str]:
        return [cell for cell in self.cells if cell] if "" in self.cells else self.cells


def _cells(text: str) -> list[str]:
    """Two commas or tabs in a row hold an empty cell; two spaces don't."""
    fields = re.split(r"[,;/|]" if re.search(r"[,;/|]", text) else r"\t", text)
    return [word for field in fields for word in field.split() or [""]]


def _row_texts(text: str) -> list[str]:
    """A slash, a semicolon or a bar ends a row, unless it stands between single cells."""
    for sign in "/;|":
        parts = [part for part in text.split(sign) if part.strip()]
        are_packed = sign == "/" and len(parts) > 1 and min(map(len, parts)) > 1 and max(map(len, parts)) > 2
        if sign in text and (are_packed or any(len(_cells(part)) > 1 for part in parts)):
            return parts
    return [text]


def _in_text(line: int, text: str) -> list[Row]:
    if _CELLS_IN_BRACKETS.fullmatch(text):
        text = _BETWEEN_ROWS.sub(",", text)
    text = _WRAPPING.sub("", _BETWEEN_ROWS.sub("/", text))
    if re.fullmatch(r"\s*\|.*\|\s*", text):  # a table's own edges
        text = text.strip()[1:-1]
    return [Row(line, cells, part) for part in _row_texts(text) if any(cells := _cells(part))]


def _in_list(line: int, items: list[Any]) -> list[Row]:
    if any(isinstance(item, list) for item in items):
        return [row for item in items for row in _in_list(line, item if isinstance(item, list) else [item])]
    if all(isinstance(item, str) and len(item) > 2 for item in items) and len(set(map(len, items))) == 1:
        return [row for item in items for row in _in_text(line, item)]  # a row in each string
    return [Row(line, [str(item).strip() for item in items])] if items else []


def rows_of(statement: Statement) -> list[Row]:
    if isinstance(statement.value, list):
        return _in_list(statement.line, statement.value)
    return _in_text(statement.line, statement.body)


def without_margins(table: list[list[str]]) -> list[list[str]]:
    """Less the columns that only trailing commas and spreadsheets' margins made."""
    used = [column for cells in table for column, cell in enumerate(cells) if cell]
    first, end = min(used, default=0), max(used, default=0) + 1
    return [cells[first:end] for cells in table]
