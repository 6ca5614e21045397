"""Typed rows -> a grid of marks. A *mark* is what stands for a cell: a letter, a number or a name."""

import re
from collections import Counter
from collections.abc import Sequence

from autoplay.puzzles.klotski.parse import names
from autoplay.puzzles.klotski.rules import EMPTY, LARGEST_SIDE, USUAL_BOX
from autoplay.puzzles.typed.document import Statement
from autoplay.puzzles.typed.rows import Row, rows_of, without_margins
from autoplay.puzzles.typed.text import has_a_word

Marks = list[list[str]]  # row by row

WALL = "#"
_EMPTY_SIGNS = "._-·•・□○〇口空"
_EMPTY_WORDS = {"none", "null", "empty", "-1", "空格", "空白", "空位"}
_EMPTY_AT_NEED = "*0@"  # each may also be a block
_RARE = 0.4  # of the rows; titles are at most one line in six


def is_empty(mark: str) -> bool:
    return bool(mark) and (not mark.strip(_EMPTY_SIGNS) or mark.lower() in _EMPTY_WORDS)


def _packed_words(row: Row) -> list[str]:
    """Those with a character for each cell, as in 'ABBC' or 'ABBC ABBC DEEF'. One may have a slip in its length."""
    words = row.filled
    if len(words) == 1:
        return words if len(words[0]) > 2 or len(row.cells) <= 2 else []
    length, count = Counter(map(len, words or [""])).most_common(1)[0]
    doubled = [word for word in words if re.search(r"(.)\1", word) and not re.fullmatch("[A-Z][a-z]+", word)]
    return words if length >= 3 and count >= max(2, len(words) - 1) and len(doubled) >= 2 else []


def _unpacked(row: Row) -> Marks:
    return [list(word) for word in _packed_words(row)] or [row.cells]


def _traits(row: Row) -> set[object]:
    """What a title has, and the rows round it seldom do."""
    marks = [mark for mark in _unpacked(row)[0] if mark]
    strangers = [mark for mark in marks if names.is_chinese(mark) and not (names.is_known(mark) or is_empty(mark))]
    words = [word for word in row.filled if re.fullmatch("[A-Za-z]{3,}", word) and not is_empty(word)]
    traits = {
        "other Chinese characters": len("".join(strangers)) >= 2,
        "a capitalised word": any(re.match("[A-Z][a-z]{3}", word) for word in row.filled),
        "several words": len(words) >= 2 and not _packed_words(row),
    }
    return {name for name, is_there in traits.items() if is_there}


class RowTest:
    """Tells a row from a title by the lines around it, since 横刀立马 and 'Easy' are as long as a row."""

    def __init__(self, sample: Sequence[Statement]) -> None:
        rows = [row for statement in sample for row in rows_of(statement)]
        traits = Counter(trait for row in rows for trait in _traits(row))
        self._usual = {trait for trait, count in traits.items() if count > max(1, _RARE * len(rows))}
        self._widths = Counter(len(marks) for row in rows for marks in _unpacked(row))
        self._marks = Counter(mark for row in rows for marks in _unpacked(row) for mark in set(marks))

    def _is_row(self, row: Row) -> bool:
        marks = _unpacked(row)[0]
        if not has_a_word(" ".join(row.cells)) or all(is_empty(mark) or names.is_made_of_names(mark) for mark in marks):
            return True
        is_as_wide = self._widths[len(marks)] >= min(3, max(self._widths.values(), default=0))
        is_familiar = 2 * sum(self._marks[mark] > 1 for mark in marks) >= len(marks)
        if _traits(row) - self._usual:
            return is_as_wide and (any(map(is_empty, marks)) or (is_familiar and not _packed_words(row)))
        is_a_word = re.fullmatch("[a-z]+", "".join(marks)) and marks != sorted(marks)
        has_all_the_small_letters = sum(self._marks[mark] for mark in self._marks if mark.islower()) == len(set(marks))
        return (is_as_wide or is_familiar) and not (is_a_word and has_all_the_small_letters)

    def __call__(self, statement: Statement, rows: list[Row]) -> bool:
        """After a label stands a whole layout, unless the label numbers the rows."""
        is_one_row = len(rows) == len(_unpacked(rows[0])) == 1 and len(_unpacked(rows[0])[0]) <= LARGEST_SIDE
        if statement.label and is_one_row and not re.search("row|行", statement.label, re.IGNORECASE):
            return False
        return 2 * sum(map(self._is_row, rows)) >= len(rows)


def _with_spaces_as_cells(rows: list[Row]) -> Marks:
    """A space is an empty cell where it makes its row as wide as the packed ones, as 'I  J' under 'DGHF'."""
    packed = [row for row in rows if len(_packed_words(row)) == 1]
    widths = Counter(len(row.filled[0]) for row in packed)
    marks = {mark for row in packed if WALL not in row.text for mark in row.filled[0]}
    if len(packed) < 2 or "0" in marks or any(map(is_empty, marks)):
        return [marks for row in rows for marks in _unpacked(row)]
    width = widths.most_common(1)[0][0]
    has_margins = any(len(row.text.strip()) == width < len(row.text) for row in packed)
    grid = []
    for row in rows:
        cells = row.text.strip() if has_margins else row.text
        is_spaced = len(cells) == width and " " in cells and not re.search(r"[,;|\t]|[A-Z][a-z] \d", cells)
        grid += [list(cells.replace(" ", EMPTY))] if is_spaced else _unpacked(row)
    return grid


def _with_walls(table: Marks) -> Marks:
    """Any mark that runs along two whole sides is a wall, as no block can."""
    mark = table[0][0]
    lines_a_side = any(set(row) == {mark} for row in (table[0], table[-1]))
    lines_another = any(all(row[at] == mark for row in table) for at in (0, -1))
    if len(table) > 3 and lines_a_side and lines_another and mark not in f"{_EMPTY_SIGNS}0@":
        return [[WALL if cell == mark else cell for cell in row] for row in table]
    return table


def has_every_letter(marks: set[str]) -> bool:
    """Then signs and unusual letters are needed for blocks."""
    return {"Z", "z"} <= marks


def grid(rows: list[Row]) -> Marks:
    """With EMPTY for each empty cell. Blank fields are empty cells only where no mark is."""
    height, width = USUAL_BOX
    table = _with_walls(_with_spaces_as_cells(rows))
    marks = {mark for row in table for mark in row}
    signs = [sign for sign in _EMPTY_AT_NEED if sign in marks and not (sign == "@" and has_every_letter(marks))]
    empties = set(filter(is_empty, marks)) or set(signs[:1])
    if empties:
        table = [[EMPTY if mark in empties else mark for mark in row if mark] for row in table]
    else:
        longest = max(map(len, table))
        trimmed = without_margins([row + [""] * (longest - len(row)) if "" in row else row for row in table])
        table = [[mark or EMPTY for mark in row] for row in (trimmed if len(trimmed[0]) >= width else table)]
    if len(table) == 1 and len(table[0]) == height * width:
        return [table[0][start : start + width] for start in range(0, height * width, width)]
    return table
