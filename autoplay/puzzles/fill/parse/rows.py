"""Typed lines -> a table of signs, and the walls that are drawn between them."""

import re
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from autoplay.core.messages import msg
from autoplay.puzzles.fill.parse import signs
from autoplay.puzzles.fill.parse.signs import Table
from autoplay.puzzles.fill.rules import Wall
from autoplay.puzzles.typed.document import Statement
from autoplay.puzzles.typed.rows import rows_of, without_margins
from autoplay.puzzles.typed.text import has_a_word

_WRAPPING = re.compile(r"""[\[\](){}"']""")
_BETWEEN_ROWS = re.compile(r"/|[\])}]\s*,?\s*[\[({]")
_FIELD_END = re.compile(r"[,;\t]")
_SIGN = re.compile(r"[^\s|]+")
_RULER = re.compile(r"[-=+:|\s]*[-=+][-=+:|\s]*")
_WALLS_BELOW = re.compile(r"[-=_\s]+")
_MOSTLY = 0.7  # of a row's signs are known, so that a slip is named and the row is not taken for a title


class Line(NamedTuple):
    """One row as it was typed, or what is drawn between two."""

    number: int
    text: str
    listed: list[str] | None = None  # its signs, where a list has parted them


def _is_packed(word: str) -> bool:
    """With a character for each place."""
    return len(word) > 1 and (signs.meaning_of(word) is None or re.fullmatch("[01]{3}", word) is not None)


def _words(text: str) -> list[str]:
    return re.findall(r"[^\s|,;]+", text)


def _row_texts(text: str) -> list[str]:
    """A line may hold a whole grid."""
    if len(parts := [part for part in _BETWEEN_ROWS.split(text) if part.strip()]) > 1:
        return parts
    words = _words(_WRAPPING.sub("", text))
    if len(words) > 1 and all(map(_is_packed, words)) and len(set(map(len, words))) == 1 and text.strip()[0] != "|":
        return [text] if set(text) <= set("# -=+:|_") else words
    parts = [part for part in text.split(";") if part.strip()]
    return parts if len(parts) > 1 and all(len(_words(part)) > 1 for part in parts) else [text]


def lines_of(statement: Statement) -> list[Line]:
    items = statement.value
    if not isinstance(items, list):
        return [Line(statement.line, _WRAPPING.sub("", text)) for text in _row_texts(statement.body)]
    if all(isinstance(item, str) and len(item) > 1 for item in items):
        return [Line(statement.line, item) for item in items]
    return [Line(row.line, "", row.cells) for row in rows_of(statement)]


def is_ruler(line: Line) -> bool:
    return bool(_RULER.fullmatch(line.text))


def is_empty(line: Line) -> bool:
    """A row of empty fields, or else of nothing."""
    return not line.listed and not _words(line.text)


def loose_signs(line: Line) -> list[str]:
    """As far as they can be told without the other rows."""
    words = line.listed or _words(line.text)
    return [sign for word in words for sign in (word if _is_packed(word) and not line.listed else [word])]


def is_row(line: Line) -> bool:
    found = loose_signs(line)
    strange = [sign for sign in found if signs.meaning_of(sign) is None]
    has_words = any(has_a_word(word) and not all(map(signs.meaning_of, word)) for word in _words(line.text))
    return not strange or is_ruler(line) or (not has_words and len(strange) <= max(1, (1 - _MOSTLY) * len(found)))


def _boxed(lines: Sequence[Line]) -> tuple[Table, list[Wall]]:
    """Drawn with + at the corners. Where every side is drawn, it is a table and has no walls."""
    corners = [at for at, sign in enumerate(lines[0].text) if sign == "+"]
    spans = list(pairwise(corners))
    table: Table = []
    below: list[Wall] = []
    beside: list[Wall] = []
    for line in lines[1:-1]:
        text, row = line.text.ljust(corners[-1] + 1), len(table)
        if "+" in text:
            drawn = [col for col, (left, right) in enumerate(spans) if text[left + 1 : right].strip()]
            below += [((row - 1, col), (row, col)) for col in drawn]
            continue
        if "|" in text and not {at for at, sign in enumerate(text) if sign == "|"} <= set(corners):
            raise ValueError(msg("the bars of row {row} are not under the corners of the first line", row=row + 1))
        table.append([text[left + 1 : right].strip() for left, right in spans])
        beside += [((row, col - 1), (row, col)) for col, at in enumerate(corners[1:-1], 1) if text[at] == "|"]
    is_a_table = len(beside) == len(table) * (len(spans) - 1) and (len(spans) > 1 or len(below) == len(table) - 1)
    return table, [] if is_a_table else beside + below


def _in_fields(lines: Sequence[Line], separator: re.Pattern[str]) -> Table:
    """Empty fields are cells only where no sign is."""
    table = [line.listed or [field.strip() for field in separator.split(line.text)] for line in lines]
    if not any(sign and signs.meaning_of(sign) is signs.Meaning.CELL for row in table for sign in row):
        return table
    table = without_margins([row for row in table if any(row)])
    return [row[:-1] if row[-1:] == [""] and len(row) > len(table[-1]) else row for row in table]


def check_margins(lines: Sequence[Line], table: Table) -> None:
    """Spreadsheets add empty rows and columns, which look like those of a grid with no marks in them."""
    edges = table[0], table[-1], [row[0] for row in table], [row[-1] for row in table]
    if _are_in_fields(lines) and len(table) != len(table[0]) and not all(map(any, edges)):
        raise ValueError(msg("is the empty row or column at its edge a part of the grid? Write . for each cell"))


def _spaced(lines: Sequence[Line]) -> tuple[Table, list[Wall]]:
    """A bar between two signs is a wall, and so is a dash under a sign."""
    drawn = [line.text for line in lines if not _WALLS_BELOW.fullmatch(line.text)]
    is_packed = any(map(_is_packed, _words(" ".join(drawn))))
    cell_signs = {sign for text in drawn for sign in text if signs.meaning_of(sign) is signs.Meaning.CELL}
    has_spaces_as_cells = is_packed and not cell_signs and len(set(map(len, drawn))) == 1
    pattern = re.compile(r"[^|]" if has_spaces_as_cells else r"[^\s|]") if is_packed else _SIGN
    table: Table = []
    walls: list[Wall] = []
    above: list[re.Match[str]] = []
    for _, text, _ in lines:
        row = len(table)
        if cell_signs and _WALLS_BELOW.fullmatch(text) and not cell_signs & set(text):
            under = [col for col, sign in enumerate(above) if text[sign.start() : sign.end()].strip()]
            walls += [((row - 1, col), (row, col)) for col in under]
            if above and not under:
                raise ValueError(
                    msg(
                        "the dashes after row {row} are not under any cell; put one under the cell above a wall",
                        row=row,
                    )
                )
            continue
        above = list(pattern.finditer(text))
        table.append([sign[0].strip() for sign in above])
        gaps = [text[one.end() : other.start()] for one, other in pairwise(above)]
        walls += [((row, col), (row, col + 1)) for col, gap in enumerate(gaps) if "|" in gap]
    return table, [wall for wall in walls if wall[1][0] < len(table)]  # less a line under the last row


def _is_one_sign(field: str) -> bool:
    return len(field.split()) < 2 and not _is_packed(field.strip())


def _are_in_columns(lines: Sequence[Line]) -> bool:
    """Whether there is a bar between every two signs."""
    fields = [line.text.split("|") for line in lines]
    return min(map(len, fields), default=0) > 1 and all(_is_one_sign(field) for row in fields for field in row)


def _are_in_fields(lines: Sequence[Line]) -> bool:
    has_separators = any(_FIELD_END.search(line.text) for line in lines)
    has_one_sign_each = all(_is_one_sign(field) for line in lines for field in _FIELD_END.split(line.text))
    return any(line.listed for line in lines) or (has_separators and has_one_sign_each)


def table_of(lines: Sequence[Line]) -> tuple[Table, list[Wall]]:
    is_boxed = len(lines) > 2 and all(is_ruler(line) and line.text.count("+") > 2 for line in (lines[0], lines[-1]))
    if is_boxed:
        return _boxed(lines)
    rows = [line for line in lines if not (is_ruler(line) and re.search(r"--|==|:-|\+", line.text))]
    if _are_in_fields(rows):
        return _in_fields(rows, _FIELD_END), []
    if _are_in_columns(rows):
        inside = [line._replace(text=re.sub(r"^\s*\|(.*)\|\s*$", r"\1", line.text)) for line in rows]
        return _in_fields(inside, re.compile(r"\|")), []
    unframed = [line for line in lines if not (is_ruler(line) and "+" in line.text) and not is_empty(line)]
    return _spaced([line._replace(text=_FIELD_END.sub(" ", line.text.expandtabs())) for line in unframed])
