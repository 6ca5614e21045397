"""One line of text -> rows of marks. A *mark* is what stands for a cell: a letter, a number or a name."""

import re
from collections import Counter
from typing import NamedTuple

from autoplay.puzzles.klotski.rules import EMPTY

BLANK = ""  # between two commas or bars: an empty cell, or only padding
_EMPTY_SIGNS = "._-*·•・□○〇口空"
_EMPTY_WORDS = {"none", "null", "empty", "-1", "空格", "空白", "空位"}
_BETWEEN_ROWS = re.compile(r"[/\[\](){}]")
_BETWEEN_CELLS = re.compile(r"[,;|\t]")
_QUOTES = str.maketrans("", "", "\"'")
_CALL = re.compile(r"\b(np|numpy)\.\w+(?=\()")


class Row(NamedTuple):
    marks: list[str]
    is_packed: bool  # typed as one word, with a character for each cell

    @property
    def filled(self) -> list[str]:
        return [mark for mark in self.marks if mark != BLANK]


def is_empty(mark: str) -> bool:
    return mark != BLANK and (not mark.strip(_EMPTY_SIGNS) or mark.lower() in _EMPTY_WORDS)


def _words(text: str) -> list[str]:
    if not _BETWEEN_CELLS.search(text):
        return text.split()
    inside_bars = text.strip(" ").removeprefix("|").removesuffix("|")
    return [word for field in _BETWEEN_CELLS.split(inside_bars) for word in field.split() or [BLANK]]


def _are_packed_rows(words: list[str]) -> bool:
    """As in 'ABBC ABBC DEEF'. One may be of the wrong length, so that the slip is named."""
    length, count = Counter(map(len, words)).most_common(1)[0]
    doubled = [word for word in words if re.search(r"(.)\1", word) and not re.fullmatch("[A-Z][a-z]+", word)]
    return length >= 3 and count >= max(2, len(words) - 1) and len(doubled) >= 2


def _parts(text: str) -> list[str]:
    """A semicolon ends a row, unless it stands between single cells, as some spreadsheets write them."""
    parts = _BETWEEN_ROWS.split(text)
    has_longer_fields = re.search(r"[^\s,;][\s,]+[^\s,;]", text)
    return [piece for part in parts for piece in part.split(";")] if has_longer_fields else parts


def _with_spaces_as_cells(part: str, width: int, has_margins: bool) -> Row | None:
    """As 'I  J', if that makes it a packed row of this width."""
    cells = part.strip(" ,;|")
    if len(cells) != width and not has_margins:
        cells = part.strip(",;|")
    if len(cells) != width or " " not in cells or not cells.strip() or _BETWEEN_CELLS.search(cells):
        return None
    return Row(list(cells.replace(" ", EMPTY)), is_packed=True)


def rows_in(text: str, packed_width: int = 0, has_margins: bool = False) -> list[Row]:
    """Given the width of the packed rows round it, spaces may be empty cells; but not those of a margin."""
    rows = []
    for part in _parts(_CALL.sub("", text).translate(_QUOTES)):
        if spaced := _with_spaces_as_cells(part, packed_width, has_margins):
            rows.append(spaced)
            continue
        row = Row(_words(part), is_packed=False)
        words = row.filled
        if not words:
            continue
        is_one_word = len(words) == 1 and (len(words[0]) > 2 or len(row.marks) <= 2)
        if is_one_word or _are_packed_rows(words):
            rows += [Row(list(word), is_packed=True) for word in words]
        else:
            rows.append(row)
    return rows


def _without_padding(rows: list[list[str]], least_width: int) -> list[list[str]]:
    """Where blanks are the empty cells, only whole columns of them beside the box can be padding."""
    width = max(map(len, rows))
    used = [col for row in rows for col, mark in enumerate(row) if mark != BLANK]
    first, end = min(used), max(used) + 1
    if end - first < least_width:
        return rows
    return [(row + [BLANK] * width)[first:end] if BLANK in row else row[first:end] for row in rows]


def grid(rows: list[Row], usual_width: int) -> list[list[str]]:
    """With EMPTY for each empty cell. 0 and blanks are empty only where no other mark is."""
    marks = {mark for row in rows for mark in row.marks}
    if any(map(is_empty, marks)):
        return [[EMPTY if is_empty(mark) else mark for mark in row.filled] for row in rows]
    if "0" in marks:
        return [[EMPTY if mark == "0" else mark for mark in row.filled] for row in rows]
    return [[mark or EMPTY for mark in row] for row in _without_padding([row.marks for row in rows], usual_width)]
