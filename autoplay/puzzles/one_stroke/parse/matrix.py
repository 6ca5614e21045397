"""Adjacency matrices: [titles] [size] [names] rows, where each row may begin with its node's name."""

import re
from collections.abc import Sequence

from autoplay.core.errors import BadInput
from autoplay.puzzles.one_stroke.parse.columns import Line
from autoplay.puzzles.one_stroke.parse.draft import Draft
from autoplay.puzzles.typed.document import SAMPLE, Statement
from autoplay.puzzles.typed.rows import Row, rows_of

_ENTRIES = {"0": 0, "1": 1, "2": 2, "0.0": 0, "1.0": 1, "2.0": 2, "0.": 0, "1.": 1, "2.": 2, "False": 0, "True": 1}


def _rows(statements: Sequence[Statement]) -> list[Row]:
    rows = []
    for statement in statements:
        found = rows_of(statement._replace(body=statement.body.replace("|", " ")))
        name = [f"{statement.label}:"] if statement.label and len(found) == 1 else []
        rows += [Row(row.line, name + row.filled) for row in found]
    return rows


def _first_of_the_body(rows: list[Row]) -> int | None:
    """The body is square, and has zeros down its diagonal, or at most one slip among its entries."""
    width = max((len(row.cells) for row in rows[-3:]), default=0)
    for side in (width, width - 1) if width > 2 else ():  # perhaps less a column of names
        body = [row.cells[-side:] for row in rows[-side:]]
        zeros = sum(_ENTRIES.get(cell) == 0 for at, cells in enumerate(body) for cell in cells[at : at + 1])
        entries = sum(cell in _ENTRIES for cells in body for cell in cells)
        has_more_rows = len(rows) > side and len(set(rows[-side - 1].cells)) < len(rows[-side - 1].cells) > 2
        has_labels_as_entries = side == width and any(cell.endswith(":") for cells in body for cell in cells)
        if (
            len(body) == side > 2
            and not (has_more_rows or has_labels_as_entries)
            and (zeros == side or entries >= side**2 - 1)
        ):
            return len(rows) - side
    return None


def is_matrix(sample: Sequence[Statement]) -> bool:
    """The sample of a large one is not square."""
    rows = _rows(sample)
    is_large = bool(rows) and sum(cell in _ENTRIES for cell in rows[-1].cells) > SAMPLE / 2 and len(rows) > 2
    return is_large or _first_of_the_body(rows) is not None


def read(statements: Sequence[Statement], draft: Draft) -> None:
    rows = _rows(statements)
    first = _first_of_the_body(rows) or 0
    head, body = rows[:first], rows[first:]
    side = len(body)
    is_named = 2 * sum(len(row.cells) > side for row in body) > side
    across = head[-1].cells[-side:] if head and len(head[-1].cells) in (side, side + 1) else []
    if re.search(r"\b(matrix|graph|of|the)\b", " ".join(across), re.IGNORECASE):  # a title of as many words
        across = []
    declared = list(draft.nodes) if len(draft.nodes) == side else [str(number + 1) for number in range(side)]
    names = [row.cells[0].removesuffix(":") for row in body] if is_named else across or declared
    draft.notes += [
        Statement(row.line, " ".join(row.cells))
        for row in head
        if row.cells[-side:] != names and set(row.cells) != {str(side)}
    ]
    draft.nodes = {name: name for name in names} | draft.nodes
    table = [row.cells[is_named:] for row in body]
    for row, cells in zip(body, table, strict=True):
        if len(cells) != side or len(set(names)) < side:
            raise BadInput(f"line {row.line}: the matrix has {side} rows, so each needs {side} entries after any name")
        if strange := [cell for cell in cells if cell not in _ENTRIES]:
            raise BadInput(f"line {row.line}: {strange[0][:20]!r} is not 0, 1 or 2, the times that a line is drawn")
    for down, (row, one) in enumerate(zip(body, names, strict=True)):
        for along, other in enumerate(names if draft.directed else names[: down + 1]):
            times = _ENTRIES[table[down][along]]
            if times and one == other:
                raise BadInput(f"line {row.line}: it joins {one} to itself; if that is meant, write lines as 1-1, 1-2")
            if times != _ENTRIES[table[along][down]] and not draft.directed:
                raise BadInput(
                    f"line {row.line}: {one} and {other} differ on their line; for arrows add 'directed: yes'"
                )
            if times:
                draft.add(Line(row.line, *((one, other) if draft.directed else (other, one)), times))
