"""A line to a row: CSV, Markdown tables, bare pairs, and lists of tuples or objects."""

import csv
import functools
import re
import sys
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Any

from autoplay.core.errors import BadInput
from autoplay.puzzles.one_stroke.parse import doubts, headers
from autoplay.puzzles.one_stroke.parse.columns import UNNAMED, Line
from autoplay.puzzles.one_stroke.parse.draft import HOW, Draft
from autoplay.puzzles.typed.document import SAMPLE, Statement
from autoplay.puzzles.typed.rows import Row, rows_of
from autoplay.puzzles.typed.text import has_a_word

_NAME = re.compile(r"[\w(](?:[\w.,'()&/#+-]| (?!-))*")
_WHOLE_NUMBER = re.compile(r"\d{1,15}\.0*|\d(\.\d+)?[eE]\+0\d")
_MISSING = {"NaN", "nan", "inf", "n/a", "N/A", "None", "null", "NULL"}
_EDGES = re.compile(r"^\|(.*)\|$")  # of a Markdown table
_SEVERAL_PAIRS = re.compile(r"(\s*(\w{1,2} +\w{1,2}|\d+ +\d+)\s*([,;]|$)){2,}")  # 1 2, 2 3


def _delimiter(statements: Sequence[Statement]) -> str | None:
    """The sign that most lines have, where they are not in brackets."""
    texts = [re.sub(r'"[^"]*"', "", statement.text) for statement in statements[:SAMPLE]]
    is_code = any(statement.value is not None for statement in statements)
    if (
        is_code
        or len(texts) < 2
        or any(text.startswith(("[", "(", "{")) or _SEVERAL_PAIRS.fullmatch(text) for text in texts)
    ):
        return None
    return next((sign for sign in "\t|;," if 2 * sum(sign in text for text in texts) > len(texts)), None)


def _items(statement: Statement) -> list[Any]:
    """The lines of a list from code."""
    return statement.value if statement.has_nested_lists else [statement.value]


def _rows(statement: Statement) -> list[Row]:
    line, text = statement.line, statement.text
    if statement.value is not None:
        return [Row(line, list(map(str, item if isinstance(item, list) else [item]))) for item in _items(statement)]
    if text.replace(" ", "").isalnum():
        return [Row(line, text.split())]
    return rows_of(Statement(line, text, body=text.replace(",", ";") if _SEVERAL_PAIRS.fullmatch(text) else text))


def rows_in(statements: Sequence[Statement]) -> list[Row]:
    delimiter = _delimiter(statements)
    if delimiter is None:
        return [row for statement in statements for row in _rows(statement)]
    texts = (_EDGES.sub(r"\1", one.text) if delimiter == "|" else one.text for one in statements)
    reader = csv.reader(texts, delimiter=delimiter, skipinitialspace=True)
    rows = []
    try:
        for cells in reader:
            statement = statements[reader.line_num - 1]
            rows.append(Row(statement.line, [sys.intern(cell.strip()) for cell in cells], statement.text))
    except csv.Error as error:
        raise statements[reader.line_num - 1].fault(f"not valid CSV: {error}") from None
    if len(rows) < len(statements):
        raise BadInput(f"line {rows[-1].line}: a quote is not closed on its line; put each row on one line")
    return rows


def _node(cell: str) -> str:
    """Empty if the cell names none. Spreadsheets and NumPy save the node 1 as 1.0 or 1e+00."""
    if cell.isdecimal():
        return cell
    if _WHOLE_NUMBER.fullmatch(cell) and float(cell).is_integer():
        return str(int(float(cell)))
    return cell if cell not in _MISSING and (cell.isalnum() or _NAME.fullmatch(cell)) else ""


def _add(draft: Draft, row: Row, header: Sequence[str], ends: headers.Ends) -> None:
    cells = row.cells
    source, target = (_node(cells[ends[0]]), _node(cells[ends[1]])) if len(cells) > max(ends) else ("", "")
    if not (source and target) or any(cells[len(header) :]):
        shown = ", ".join(cells)[:40]
        raise BadInput(f"line {row.line}: cannot read {shown!r} as a row like the others, such as A,B; or {HOW}")
    line = Line(row.line, source, target)
    further = enumerate(zip(header, cells, strict=False)) if len(cells) > 2 else ()
    draft.add(line, [column for at, column in further if at not in ends])


def are_objects(statements: Sequence[Statement]) -> bool:
    """As {"from": 1, "to": 2}, or networkx's (1, 2, {"weight": 3})."""
    items = (item for statement in statements[:SAMPLE] if statement.has_nested_lists for item in statement.value)
    return any(isinstance(item[-1] if isinstance(item, list) and item else item, dict) for item in items)


def _records(statement: Statement) -> Iterator[dict[str, Any]]:
    for item in _items(statement):
        if isinstance(item, list):
            attributes = item[-1] if item and isinstance(item[-1], dict) else {}
            yield attributes | dict(
                zip(("from", "to", UNNAMED), (one for one in item if one is not attributes), strict=False)
            )
        elif isinstance(item, dict):  # Cytoscape puts all under "data"
            yield item["data"] if isinstance(item.get("data"), dict) and "source" in item["data"] else item
        else:
            yield {"": item}


def _read_objects(statements: Sequence[Statement], draft: Draft) -> None:
    named_ends = functools.cache(headers.named_ends)
    for statement in statements:
        for record in _records(statement):
            nested = {key: item for part in record.values() if isinstance(part, dict) for key, item in part.items()}
            record = nested | record
            if not (ends := named_ends(tuple(record))):
                raise statement.fault(f'cannot read {str(record)[:40]}; expected lines such as {{"from": 1, "to": 2}}')
            cells = ["" if cell is None or isinstance(cell, dict) else str(cell) for cell in record.values()]
            _add(draft, Row(statement.line, cells), tuple(record), ends)


def _as_note(row: Row) -> Statement:
    return Statement(row.line, row.text or " ".join(row.filled))


def _usual_width(rows: list[Row]) -> int:
    return Counter(len(row.filled) for row in reversed(rows[-SAMPLE:])).most_common(1)[0][0]


def _without_titles(rows: list[Row], draft: Draft) -> list[Row]:
    """Rows of words, at either end, that are of another width than the table's."""
    width = _usual_width(rows)
    for end in (0, -1):
        while len(rows) > 1 and len(rows[end].filled) != width and has_a_word(_as_note(rows[end]).text):
            draft.notes.append(_as_note(rows.pop(end)))
    return rows


def _agree(lists: dict[str, list[str]]) -> bool:
    """Whether each node has a row, and each line is named from both ends, or each from its earlier one."""
    order = {node: index for index, node in enumerate(lists)}
    lines = {(node, other) for node, others in lists.items() for other in others}
    if not all(other in order and other != node for node, other in lines):
        return False
    return all((b, a) in lines for a, b in lines) or all(order[a] < order[b] for a, b in lines)


def _neighbour_lists(rows: list[Row]) -> dict[str, list[str]] | None:
    """Where each row is a node's neighbours: those of its index, or those of the node that it begins with."""
    widths = {len(row.filled) for row in rows[:SAMPLE]}
    are_pairs = widths == {2}
    is_a_long_table = len(widths) == 1 and len(rows) > SAMPLE
    if len(rows) < 3 + are_pairs or is_a_long_table:
        return None
    by_index = {str(index): row.filled for index, row in enumerate(rows)}
    if are_pairs and _agree(by_index):
        raise BadInput(f"line {rows[0].line}: these may be lines, or each node's two neighbours; {HOW}")
    by_name = {row.filled[0]: row.filled[1:] for row in rows if row.filled}
    return next((lists for lists in (by_index, by_name) if len(lists) == len(rows) and _agree(lists)), None)


def _may_begin_with_ids(rows: list[Row]) -> bool:
    """The first column counts the rows, and the last holds only what the others do."""
    first = int(rows[0].filled[:1] == ["1"])
    counts_rows = all(row.filled[:1] == [str(number)] for number, row in enumerate(rows, first))
    return counts_rows and {row.filled[-1] for row in rows} <= {cell for row in rows for cell in row.filled[:2]}


def _read_bare(rows: list[Row], draft: Draft, is_code: bool) -> None:
    draft.is_bare = True
    width = _usual_width(rows)
    is_a_grid = width > 3 and all(map(str.isdecimal, rows[0].filled))  # or blocks and their places
    header = ["", "", UNNAMED, *(f"number {at + 1}" for at in range(3, width))][: 2 if is_a_grid else width]
    if width == 3 and _may_begin_with_ids(rows):
        raise BadInput(f"line {rows[0].line}: which two columns are the nodes? Add a header such as id,from,to")
    for row in rows:
        cells = row.filled
        _add(draft, Row(row.line, cells), header, (0, 1))
        line = draft.lines[-1]
        if len(cells) != width:
            raise BadInput(f"line {row.line}: it has {len(cells)} cells where the others have {width}; {HOW}")
        if line.source == line.target and not is_code:
            raise BadInput(f"line {row.line}: it joins {line.source} to itself; delete it, or write lines with dashes")


def _read_under(header: list[str], ends: headers.Ends, rows: list[Row], draft: Draft) -> None:
    if len(header) > 2 or not headers.NEIGHBOURS.search(header[1]):
        for row in rows:
            _add(draft, row, header, ends)
        return
    for line, (node, *cells), _ in rows:
        others = ",".join(cells)
        for other in filter(None, re.split(r"\s*[,;]\s*" if has_a_word(others) else r"[\s,;]+", others)):
            _add(draft, Row(line, [node, other]), header, ends)
    draft.merge_both_ends()


def _read_headless(rows: list[Row], draft: Draft, is_code: bool) -> None:
    if lists := _neighbour_lists(rows):
        for row, (node, others) in zip(rows, lists.items(), strict=True):
            draft.lines += [Line(row.line, node, other) for other in others]
        draft.merge_both_ends()
    elif rows:
        _read_bare(rows if is_code else headers.without_counts(_without_titles(rows, draft), draft), draft, is_code)


def _read_rows(rows: list[Row], draft: Draft, is_code: bool) -> None:
    if not (found := headers.find(rows)):
        _read_headless(rows, draft, is_code)
        return
    index, ends = found
    head, body = rows[index], rows[index + 1 :]
    draft.notes += map(_as_note, rows[:index])
    if not headers.named_ends(head.cells):  # then it may as well be a title, such as 'Sample input'
        draft.harmless.append(_as_note(head))
        if len(head.cells) == 2 and not headers.NEIGHBOURS.search(head.cells[1]):
            _read_headless(body, draft, is_code)
            return
        if len(body[0].cells) < len(head.cells):
            raise BadInput(f"line {head.line}: this may be a title or a header; put # before a title")
    if len(body[-1].filled) == 1 and not headers.NEIGHBOURS.search(head.cells[1]):
        draft.notes.append(_as_note(body.pop()))
    _read_under([name or (UNNAMED if at else "index") for at, name in enumerate(head.cells)], ends, body, draft)


def read(statements: Sequence[Statement], draft: Draft) -> None:
    is_code = statements[0].value is not None
    for statement in statements:
        if statement.label and statement.value is not None:
            raise statement.fault(f"cannot tell whether {statement.quoted} holds lines; give one list, edges = [...]")
    if are_objects(statements):
        _read_objects(statements, draft)
    else:
        _read_rows(rows_in(statements), draft, is_code)
    if not is_code:
        doubts.check_first_line(statements, draft)
    doubts.check_table(draft)
