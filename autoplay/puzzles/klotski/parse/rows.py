"""Typed rows -> a grid of marks. A *mark* is what stands for a cell: a letter, a number or a name."""

import re
import string
from collections import Counter
from collections.abc import Sequence

from autoplay.core.messages import msg
from autoplay.puzzles.klotski.parse import names
from autoplay.puzzles.klotski.rules import EMPTY, LARGEST_SIDE, USUAL_BOX, Cell
from autoplay.puzzles.typed.document import Statement
from autoplay.puzzles.typed.rows import Row, rows_of, without_margins
from autoplay.puzzles.typed.text import has_a_word

Marks = list[list[str]]  # row by row

_WALL = "#"
_EMPTY = re.compile(r"[-._·•・□○〇口空]+|none|null|empty|-1|空格|空白|空位", re.IGNORECASE)
_EMPTY_AT_NEED = "*0@"  # each may also be a block
_TITLE_TRAITS = (r"\b[A-Z][a-z]{3}", "[a-z]", "[A-Za-z]{3} [A-Za-z]{3}", "[\u3400-\u9fff].*[\u3400-\u9fff]")
_WORDS = re.compile("[a-z]{3}|[A-Z]{3} |[\u3400-\u9fff]")
_RARE = 0.4  # of the rows; titles are at most one line in six


def _is_packed(row: Row) -> bool:
    """With a character for each cell, as in 'ABBC' or 'ABBC ABBC DEEF'. One word may have a slip in its length."""
    words = row.filled
    if len(words) == 1:
        return len(words[0]) > 2 or len(row.cells) <= 2
    length, count = Counter(map(len, words or [""])).most_common(1)[0]
    doubled = [word for word in words if re.search(r"(.)\1", word) and not re.fullmatch("[A-Z][a-z]+", word)]
    return length >= 3 and count >= max(2, len(words) - 1) and len(doubled) >= 2


def _unpacked(row: Row) -> Marks:
    return [list(word) for word in row.filled] if _is_packed(row) else [row.cells]


def _strange_text(row: Row) -> str:
    """Less the empty cells, and the names that we know."""
    marks = [mark for mark in _unpacked(row)[0] if not (_EMPTY.fullmatch(mark) or names.is_known(mark))]
    return ("" if _is_packed(row) else " ").join(marks)


def _is_lettering(text: str) -> bool:
    """A large box runs out of capitals and goes on in small letters, as no word is spelled: VWXYZabc, or Zabcdefg."""
    has_a_run = any(text[start : start + 4] in string.ascii_lowercase for start in range(len(text) - 3))
    return has_a_run or bool(re.search("[A-Z]{2}[a-z]|[a-z][A-Z]{2}", text))


class RowTest:
    """Tells a row from a title by the lines around it, since 横刀立马 and 'Easy' are as long as a row."""

    def __init__(self, sample: Sequence[Statement]) -> None:
        rows = [row for statement in sample for row in rows_of(statement)]
        texts, most = list(map(_strange_text, rows)), max(1, _RARE * len(rows))
        self._rare = [trait for trait in _TITLE_TRAITS if sum(bool(re.search(trait, text)) for text in texts) <= most]
        self._widths = Counter(len(marks) for row in rows for marks in _unpacked(row))
        self._marks = Counter(mark for row in rows for marks in _unpacked(row) for mark in set(marks))

    def _is_row(self, row: Row) -> bool:
        marks, text = _unpacked(row)[0], _strange_text(row)
        is_as_wide = self._widths[len(marks)] >= min(3, max(self._widths.values(), default=0))
        is_familiar = 2 * sum(self._marks[mark] > 1 for mark in marks) >= len(marks)
        is_in_order = text.islower() and list(text) == sorted(text)
        may_be_words = _WORDS.search(text) and not (is_in_order or (is_as_wide and _is_lettering(text)))
        if may_be_words and any(re.search(trait, text) for trait in self._rare):
            return is_as_wide and (any(map(_EMPTY.fullmatch, marks)) or (is_familiar and not _is_packed(row)))
        return is_as_wide or is_familiar or not has_a_word(text)

    def __call__(self, statement: Statement, rows: list[Row]) -> bool:
        """After a label stands a whole layout, unless the label numbers the rows."""
        is_one_row = len(rows) == len(_unpacked(rows[0])) == 1 and len(_unpacked(rows[0])[0]) <= LARGEST_SIDE
        is_labelled = statement.label and not re.search("row|行", statement.label, re.IGNORECASE)
        return not (is_labelled and is_one_row) and 2 * sum(map(self._is_row, rows)) >= len(rows)


def _with_spaces_as_cells(rows: list[Row]) -> Marks:
    """A space is an empty cell where it makes its row as wide as the packed ones, as 'I  J' under 'DGHF'."""
    packed = [row for row in rows if len(row.filled) == 1 and _is_packed(row)]
    marks = {mark for row in packed if _WALL not in row.text for mark in row.filled[0]}
    if len(packed) < 2 or "0" in marks or any(map(_EMPTY.fullmatch, marks)):
        return [marks for row in rows for marks in _unpacked(row)]
    width = Counter(len(row.filled[0]) for row in packed).most_common(1)[0][0]
    has_margins = any(len(row.text.strip()) == width < len(row.text) for row in packed)
    grid = []
    for row in rows:
        cells = row.text.strip() if has_margins else row.text
        is_spaced = len(cells) == width and " " in cells and not re.search(r"[,;|\t]|[A-Z][a-z] \d", cells)
        grid += [list(cells.replace(" ", EMPTY))] if is_spaced else _unpacked(row)
    return grid


def grid(rows: list[Row]) -> Marks:
    """With EMPTY for each empty cell. Blank fields are empty cells only where no mark is."""
    height, width = USUAL_BOX
    table = _with_spaces_as_cells(rows)
    marks = {mark for row in table for mark in row}
    has_every_letter = {"Z", "z"} <= marks  # then @ is needed for a block
    signs = [sign for sign in _EMPTY_AT_NEED if sign in marks and not (sign == "@" and has_every_letter)]
    if empties := set(filter(_EMPTY.fullmatch, marks)) or set(signs[:1]):
        table = [[EMPTY if mark in empties else mark for mark in row if mark] for row in table]
    else:
        longest = max(map(len, table))
        trimmed = without_margins([row + [""] * (longest - len(row)) if "" in row else row for row in table])
        table = [[mark or EMPTY for mark in row] for row in (trimmed if len(trimmed[0]) >= width else table)]
    is_flat = len(table) == 1 and len(table[0]) == height * width
    return [table[0][start : start + width] for start in range(0, height * width, width)] if is_flat else table


def without_walls(grid: Marks) -> tuple[Marks, list[Cell]]:
    """The box, and the cells of any gap in its frame, counted from the box's corner."""
    if not any(_WALL in row for row in grid):
        return grid, []
    inside = [row[1:-1] for row in grid[1:-1]]
    cells = {(row, col): mark for row, marks in enumerate(grid, -1) for col, mark in enumerate(marks, -1)}
    frame = {(r, c): mark for (r, c), mark in cells.items() if r in (-1, len(grid) - 2) or c in (-1, len(grid[0]) - 2)}
    if set(frame.values()) - {_WALL, EMPTY} or len(set(map(len, grid))) > 1 or any(_WALL in row for row in inside):
        raise ValueError(msg("walls may only frame the box, with a gap for the exit, as in ######/#ABBC#/.../##..##"))
    return inside, [cell for cell, mark in frame.items() if mark == EMPTY]
