"""A section's rows -> a grid of tiles."""

import math
import re
from dataclasses import replace

from autoplay.core.errors import BadInput
from autoplay.core.messages import msg
from autoplay.puzzles.typed.grids import Section
from autoplay.puzzles.typed.rows import Row, without_margins

Grid = list[list[int | None]]

_BLANKS = {*"_.xb-*□空", "", "__", "--", "null", "none", "nil", "nan", "blank", "empty", "空格", "空白"}
_NUMBER = re.compile(r"(-1|\+?\d{1,6})(\.0*)?")
_EXPONENT = re.compile(r"\d(\.\d+)?[eE]\+0?[0-2]")  # as NumPy and spreadsheets save them
_PACKED = re.compile(r"[\d_.x*-]{2,9}", re.IGNORECASE)


def is_cell(word: str) -> bool:
    is_whole = _NUMBER.fullmatch(word) or (_EXPONENT.fullmatch(word) and float(word).is_integer())
    return word.lower() in _BLANKS or bool(is_whole)


def filled(rows: list[Row]) -> list[str]:
    return [word for row in rows for word in row.filled]


def _unpacked(rows: list[Row]) -> list[Row]:
    """Digits with nothing between them, as in 123405786 or 123/405/786."""
    words = filled(rows)
    are_alike = len(set(map(len, words))) == 1 and all(map(_PACKED.fullmatch, words))
    is_padded = all(word[0] == "0" for word in words)  # 01 02 03 00
    if are_alike and 4 <= len("".join(words)) <= 10 and not is_padded:
        return [Row(row.line, list(word)) for row in rows for word in row.filled]
    return rows


def sized(section: Section) -> Section:
    """With its rows unpacked, and a first row that gives the size of the rest taken as that."""
    first, rest = section.rows[0].filled, _unpacked(section.rows[1:])
    if rest and len(first) <= 2 and all(word.isdecimal() and len(word) < 3 for word in first):
        size = int(first[0]), int(first[-1])
        count = len(filled(rest))
        may_be_tiles = len(first) == len(rest[0].cells) == 2 and not set(first) <= set(filled(rest))
        if count > 2 and math.prod(size) in (count, count + 1) and not may_be_tiles:
            return replace(section, rows=rest, size=size)
    return replace(section, rows=_unpacked(section.rows))


def _table(rows: list[Row]) -> list[list[str]]:
    """In columns lined up with spaces, a gap is the blank."""
    table = without_margins([row.cells for row in rows])
    has_a_blank = any(word.lower() in _BLANKS or re.match(r"-1|0\d", word) for words in table for word in words)
    columns = [match.span() for match in re.finditer(r"\S+", max(rows, key=lambda row: len(row.cells)).text)]
    short = [(row.text, words) for row, words in zip(rows, table, strict=True) if len(words) != len(columns)]
    for text, words in short if len(short) == 1 and not has_a_blank else []:
        gaps = [at for at, (start, end) in enumerate(columns) if not text[start:end].strip() and len(text) >= end - 1]
        if len(gaps) == 1 and len(words) + 1 == len(columns):
            words.insert(gaps[0], "")
    return table


def _folded(words: list[str], section: Section) -> list[list[str]]:
    """A flat list is square, unless its sides are given."""
    if len(set(section.size)) == 2 and not section.sides:
        raise ValueError(msg("a size such as 4x3 does not say which side is the width; put / between the rows"))
    told = section.sides.get("cols") or (len(words) + 1) // (section.sides.get("rows") or math.inf)
    cols = int(told) or math.isqrt(len(words))
    while not words[-1] and len(words) % cols:
        words = words[:-1]
    if not told and (cols < 2 or cols**2 != len(words)):
        raise ValueError(
            msg("{count} cells make no square; put each row on its own line, or / between rows", count=len(words))
        )
    return [words[start : start + cols] for start in range(0, len(words), cols)]


def grid(section: Section) -> Grid:
    section = sized(section)
    rows, words = section.rows, filled(section.rows)
    for row in rows:
        for column, word in enumerate(row.cells, 1):
            if not is_cell(word):
                raise BadInput(
                    msg(
                        "line {line}, cell {column}: {text!r} is neither a tile's number nor a blank",
                        line=row.line,
                        column=column,
                        text=word[:20],
                    )
                )
    is_flat = len(rows) == 1 or len(words) == len(rows)
    table = _folded(rows[0].cells if len(rows) == 1 else words, section) if is_flat else _table(rows)
    if "0" in words and table[-1][-1:] == [""]:
        raise ValueError(msg("the last cell is empty, and there is a 0 too; if 0 is a tile, write the blank as _"))
    section.check_size(len(table), len(table[0]))
    return [[None if word.lower() in _BLANKS else int(float(word)) for word in words] for words in table]
