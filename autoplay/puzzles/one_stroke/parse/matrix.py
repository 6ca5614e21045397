"""Adjacency matrices: [titles] [size] [names] rows, where each row may begin with its node's name."""

import re
from collections.abc import Sequence

from autoplay.core.errors import BadInput
from autoplay.core.messages import msg
from autoplay.puzzles.one_stroke.parse.columns import Line
from autoplay.puzzles.one_stroke.parse.draft import Draft
from autoplay.puzzles.typed.document import Statement
from autoplay.puzzles.typed.rows import Row, rows_of
from autoplay.puzzles.words import on_line

_ENTRIES = {"0": 0, "1": 1, "2": 2, "0.0": 0, "1.0": 1, "2.0": 2, "0.": 0, "1.": 1, "2.": 2, "False": 0, "True": 1}


def _rows(statement: Statement) -> list[Row]:
    rows = rows_of(statement._replace(body=statement.body.replace("|", " ")))
    name = [f"{statement.label}:"] if statement.label and len(rows) == 1 else []
    return [Row(row.line, name + row.filled) for row in rows]


def side_of(statements: Sequence[Statement]) -> int:
    """0 if it is no matrix. Its body is square, with zeros down its diagonal, or at most one slip among its entries."""
    table = [row.cells for statement in statements for row in _rows(statement)]
    width = max(map(len, table[-3:]), default=0)
    for side in (width, width - 1):  # perhaps less a column of names
        body = [cells[-side:] for cells in table[-side:]]
        zeros = sum(_ENTRIES.get(cell) == 0 for at, cells in enumerate(body) for cell in cells[at : at + 1])
        entries = sum(cell in _ENTRIES for cells in body for cell in cells)
        if len(body) == side > 2 and (zeros == side or entries >= side**2 - 1):
            return side
    return 0


def read(statements: Sequence[Statement], draft: Draft) -> None:
    rows = [row for statement in statements for row in _rows(statement)]
    side = side_of(statements) or len(rows)
    head, body = rows[:-side], rows[-side:]
    is_named = 2 * sum(len(row.cells) > side for row in body) > side
    names = list(draft.nodes) if len(draft.nodes) == side else [str(number + 1) for number in range(side)]
    if is_named:
        names = [row.cells[0].removesuffix(":") for row in body]
    elif head and len(head[-1].cells) == side and not re.search(r"(?i)\b(matrix|graph|of)\b", " ".join(head[-1].cells)):
        names = head[-1].cells
    titles = [row for row in head if row.cells[-side:] != names and set(row.cells) != {str(side)}]
    draft.notes += [Statement(row.line, " ".join(row.cells)) for row in titles]
    draft.nodes = draft.nodes or {name: name for name in names}
    for down, (one, (number, cells, _)) in enumerate(zip(names, body, strict=True)):
        if len(cells) != side + is_named or len(set(names)) < side:
            fault = msg("the matrix has {side} rows, so each needs {side} entries after any name", side=side)
            raise BadInput(on_line(number, fault))
        for along, (other, cell) in enumerate(zip(names, cells[-side:], strict=True)):
            line, is_mirrored = Line(number, one, other, _ENTRIES.get(cell, 0)), along < down and not draft.directed
            if cell not in _ENTRIES or (line.times and along == down):
                raise line.fault(
                    msg("{cell!r} is not 0, 1 or 2, or is a loop; write such lines as 1-1, 1-2 x3", cell=cell[:20])
                )
            if is_mirrored and line.times != _ENTRIES[body[along].cells[down - side]]:
                raise line.fault(
                    msg("{one} and {other} differ on their line; for arrows add 'directed: yes'", one=one, other=other)
                )
            if line.times and not is_mirrored:
                draft.add(line)
