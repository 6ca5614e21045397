"""Adjacency matrices: [size] [names] rows, where each row may begin with its node's name."""

import re
from collections.abc import Sequence

from autoplay.puzzles import typed
from autoplay.puzzles.one_stroke.parse.forms import NAME, Line
from autoplay.puzzles.typed import Statement

_MOST_TIMES = 2  # more would be a distance
_LEAST_SIDE = 3

Row = tuple[Statement, list[str]]


def rows_of(statements: Sequence[Statement]) -> list[Row]:
    rows = []
    for statement in statements:
        text = re.sub(r"^[^=]*=|(?<![\w.])[A-Za-z][\w.]*(?=\(\[)", "", statement.text)
        for part in re.split(r"[\])}]\s*,?\s*[\[({]|;(?=[^;]*[\s,]\d)|/", text):
            if words := re.findall(rf"\d+(?=\.0*(?!\d))|{NAME}|[^\w\s,;:|\[\](){{}}.]+", re.sub(r"\.0+\b", "", part)):
                rows.append((statement, words))
    return rows


def _is_a_row(words: list[str]) -> bool:
    return len(words) >= _LEAST_SIDE and sum(word in ("0", "1") for word in words) >= max(_LEAST_SIDE, len(words) / 2)


def is_matrix(rows: Sequence[Row]) -> bool:
    """Slips and all. A list of neighbours does not name 0 and 1 over and over."""
    count = sum(_is_a_row(words) for _, words in rows)
    return count >= _LEAST_SIDE - 1 and 2 * count >= len(rows)


def _split_names(head: list[Row], rows: list[Row]) -> tuple[list[str], list[list[str]]]:
    side = len(rows)
    is_named = 2 * sum(len(words) > side for _, words in rows) > side
    entries = [words[1:] if is_named else words for _, words in rows]
    across = next((words[-side:] for _, words in head if len(words) in (side, side + 1)), None)
    down = [words[0] for _, words in rows] if is_named else None
    if across and down and across != down:
        raise head[-1][0].fault("the columns of the matrix are not named as its rows are")
    names = down or across or [str(number) for number in range(1, side + 1)]
    if len(set(names)) < side:
        raise rows[0][0].fault(f"the matrix has {side} rows, so each needs {side} entries, after any name of its own")
    return names, entries


def read(rows: list[Row]) -> tuple[list[str], list[Line], list[Statement]]:
    """The nodes, the lines, and the titles passed over."""
    first = next(index for index, (_, words) in enumerate(rows) if words.count("0") and _has_entries(words))
    head, body = rows[:first], rows[first:]
    names, entries = _split_names(head, body)
    titles = []
    for statement, words in head:
        if words[-len(names) :] == names or words == [str(len(names))]:
            continue
        if not typed.has_a_word(statement.text):
            raise statement.fault(f"cannot read {statement.quoted} as a row of the matrix, its size or its names")
        titles.append(statement)
    for (statement, _), words in zip(body, entries, strict=True):
        if len(words) != len(names):
            raise statement.fault(f"the matrix has {len(names)} rows, but this one has {len(words)} entries")
        if strange := [word for word in words if word not in map(str, range(_MOST_TIMES + 1))]:
            raise statement.fault(f"{strange[0][:20]!r} is not 0, 1 or 2, the times that a line is drawn")
    lines = []
    for row, (statement, _) in enumerate(body):
        if entries[row][row] != "0":
            raise statement.fault(f"it joins {names[row]} to itself; if that is meant, write the lines as 1-1, 1-2")
        for col in range(row):
            if entries[row][col] != entries[col][row]:
                one, other = names[row], names[col]
                raise statement.fault(f"{one} and {other} differ on their line; for one-way lines write {one}->{other}")
            if times := int(entries[row][col]):
                lines.append(Line(names[col], names[row], times))
    return names, lines, titles


def _has_entries(words: list[str]) -> bool:
    """Unlike names, entries repeat."""
    return len(set(words)) < len(words) and not any(map(typed.has_a_word, words[1:]))
