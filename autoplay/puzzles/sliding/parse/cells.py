"""Typed rows -> a grid of tiles."""

import math
import re
from dataclasses import dataclass

from autoplay.errors import BadInput

Grid = list[list[int | None]]

_BLANKS = {*"_.x-*□空", "", "__", "--", "null", "none", "nil", "nan", "blank", "empty", "空格", "空白"}
_NUMBER = re.compile(r"(-1|\+?\d{1,6})(\.0*)?")
_EXPONENT = re.compile(r"\d(\.\d+)?[eE]\+0?[0-2]")  # as NumPy and spreadsheets save them
_PACKED = re.compile(r"[\d_.x*-]{2,9}", re.IGNORECASE)
_CODE = re.compile(r"new\s+\w+(\[\d*\])+|(?<![\w.])[A-Za-z][\w.]*!?(?=[(\[]\s*[(\[\d])")  # np.array( and the like
_BETWEEN_ROWS = re.compile(r"[\])}]\s*,?\s*[\[({]")


@dataclass(frozen=True)
class Row:
    line: int
    text: str
    words: list[str]


def is_cell(word: str) -> bool:
    is_whole = _NUMBER.fullmatch(word) or (_EXPONENT.fullmatch(word) and float(word).is_integer())
    return word.lower() in _BLANKS or bool(is_whole)


def _words(text: str) -> list[str]:
    """Two commas or tabs in a row hold an empty cell; two spaces don't."""
    parts = re.split(r"[,;/|]" if re.search(r"[,;/|]", text) else r"\t", text)
    return [word for part in parts for word in part.split() or [""]]


def rows_in(line: int, text: str) -> list[Row]:
    text = re.sub(r"([\])}])\s*[,;]\s*$", r"\1", _CODE.sub("", text))
    text = re.sub(r"""[\[\](){}"']""", "", _BETWEEN_ROWS.sub("/", text))
    if re.fullmatch(r"\s*\|.*\|\s*", text):  # a table's own edges
        text = text.strip()[1:-1]
    groups = [text]
    for mark in "/;|":
        parts = [part for part in text.split(mark) if part.strip()]
        if mark in text and any(len(_words(part)) > 1 for part in parts):
            groups = parts
            break
    return [Row(line, group, words) for group in groups if any(words := _words(group))]


def unpacked(rows: list[Row]) -> list[Row]:
    """Digits with nothing between them, as in 123405786 or 123/405/786."""
    groups = [(row, word) for row in rows for word in row.words if word]
    lengths = {len(word) for _, word in groups}
    cells = sum(len(word) for _, word in groups)
    if len(lengths) == 1 and 4 <= cells <= 10 and all(_PACKED.fullmatch(word) for _, word in groups):
        is_padded = all(word[0] == "0" for _, word in groups)  # 01 02 03 00
        return rows if is_padded else [Row(row.line, word, list(word)) for row, word in groups]
    return rows


def _with_gap(row: Row, columns: list[tuple[int, int]]) -> list[str]:
    gaps = [index for index, (start, end) in enumerate(columns) if not row.text[start:end].strip()]
    is_visible = len(gaps) == 1 and len(row.text) >= columns[gaps[0]][1] - 1
    has_run_together = any(re.match(r"0\d", word) for word in row.words)  # 4 06, for 4 0 6
    if is_visible and not has_run_together and len(row.words) + 1 == len(columns):
        return [*row.words[: gaps[0]], "", *row.words[gaps[0] :]]
    return row.words


def _table(rows: list[Row]) -> list[list[str]]:
    """Less the empty cells that only trailing commas and spreadsheets' margins made."""
    table = [row.words for row in rows]
    while all(words and not words[0] for words in table):
        table = [words[1:] for words in table]
    width = max(index + 1 for words in table for index, word in enumerate(words) if word)
    table = [words[:width] for words in table]
    has_a_blank = any(word.lower() in _BLANKS or word == "-1" for words in table for word in words)
    full = max(rows, key=lambda row: len(row.words))
    if has_a_blank or sum(len(words) < width for words in table) != 1 or len(full.words) != width:
        return table
    columns = [match.span() for match in re.finditer(r"\S+", full.text)]
    return [_with_gap(row, columns) for row in rows]  # in columns lined up with spaces, a gap is the blank


def _is_square(count: int) -> bool:
    return count >= 4 and math.isqrt(count) ** 2 == count


def _folded(words: list[str], cols: int | None) -> list[list[str]]:
    while words and not words[-1] and (len(words) % cols if cols else not _is_square(len(words))):
        words = words[:-1]
    if not (cols or _is_square(len(words))):
        raise ValueError(f"{len(words)} cells make no square; put each row on its own line, or / between rows")
    cols = cols or math.isqrt(len(words))
    return [words[start : start + cols] for start in range(0, len(words), cols)]


def grid(rows: list[Row], cols: int | None = None, is_one_list: bool = False) -> Grid:
    """One row or one column is a flat list: square, unless `cols` is given. So is a square list that is wrapped."""
    for row in rows:
        for column, word in enumerate(row.words, 1):
            if not is_cell(word):
                raise BadInput(f"line {row.line}, cell {column}: {word[:20]!r} is neither a tile's number nor a blank")
    filled = [word for row in rows for word in row.words if word]
    if len(rows) == 1:
        table = _folded(rows[0].words, cols)
    elif len(filled) == len(rows) or (is_one_list and not cols and _is_square(len(filled))):
        table = _folded(filled, cols)
    else:
        table = _table(rows)
    if "0" in filled and table[-1][-1:] == [""]:
        raise ValueError("the last cell is empty, and there is a 0 too; if 0 is a tile, write the blank as _")
    return [[None if word.lower() in _BLANKS else int(float(word)) for word in words] for words in table]
