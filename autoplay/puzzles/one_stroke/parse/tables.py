"""A line to a row: CSV, Markdown tables, bare pairs, and lists of tuples or objects. All go through `_add`."""

import csv
import functools
import re
import sys
from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from itertools import pairwise

from autoplay.core.errors import BadInput
from autoplay.core.messages import msg
from autoplay.puzzles.one_stroke.parse import columns
from autoplay.puzzles.one_stroke.parse.columns import UNNAMED, Line
from autoplay.puzzles.one_stroke.parse.draft import HOW, Draft
from autoplay.puzzles.typed.document import SAMPLE, Statement
from autoplay.puzzles.typed.rows import Row, rows_of
from autoplay.puzzles.typed.text import has_a_word
from autoplay.puzzles.words import on_line

_SOURCE = re.compile(r"(from|source|src|start|origin|tail|parent|起点|起始|von)\w*|\w+(from|source|start)|u|i")
_TARGET = re.compile(r"(to(?!tal|ll)|target|tgt|dst|dest|end|head|child|终点|目标|nach)\w*|\w+(to|target|end)|v|j")
_NUMBERED_END = re.compile(r"(\w*?\D|)(1|2|a|b|one|two)(id|name)?")
_NOUN = re.compile(r"(person|friend|user|node|vertex|first|second|left|right|name|other)\D*", re.IGNORECASE)
_COORDINATE = re.compile(r"(from|to|source|target|start|end)?(x|y|lat|lon|lng|row|col)\d?")  # half of a node
_NAME = re.compile(r"(?!n/a$|N/A$)[\w(](?:[\w.,'()&/#+-]| (?!-))*")
_MISSING = {"NaN", "nan", "inf", "None", "null", "NULL"}
_WHOLE_NUMBER = re.compile(r"\d{1,15}\.0*|\d(\.\d+)?[eE]\+0\d")
_SEVERAL_PAIRS = re.compile(r"(\s*(\w{1,2} +\w{1,2}|\d+ +\d+)\s*([,;]|$)){2,}")  # 1 2, 2 3
_KEYWORD = re.compile(r"start|begin|end|finish|total|sum|nodes|vertices|edges|lines", re.IGNORECASE)
_MOST_TITLES = 10


def _cells(items: list[object]) -> list[str]:
    """Less the attributes that only measure a line, as in networkx's (1, 2, {"weight": 3})."""
    return [str(item) for item in items if not (isinstance(item, dict) and all(map(columns.is_harmless, item)))]


def _rows(statement: Statement) -> list[Row]:
    line, text = statement.line, statement.text
    if statement.value is not None:
        items = statement.value if statement.has_nested_lists else [statement.value]
        return [Row(line, _cells(item if isinstance(item, list) else [item])) for item in items]
    if text.replace(" ", "").isalnum():
        return [Row(line, text.split())]
    return rows_of(Statement(line, text, body=text.replace(",", ";") if _SEVERAL_PAIRS.fullmatch(text) else text))


def rows_in(statements: Sequence[Statement]) -> list[Row]:
    """As CSV, if most lines have one sign between their cells, and none is in brackets."""
    texts = [re.sub(r'"[^"]*"', "", statement.text) for statement in statements[:SAMPLE]]
    sign = next((sign for sign in "\t|;," if 2 * sum(sign in text for text in texts) > len(texts) > 1), None)
    has_several_rows = any(text.startswith(("[", "(", "{")) or _SEVERAL_PAIRS.fullmatch(text) for text in texts)
    if sign is None or has_several_rows or any(statement.value is not None for statement in statements):
        return [row for statement in statements for row in _rows(statement)]
    lines = (one.text.removeprefix("|").removesuffix("|") for one in statements)
    reader = csv.reader(lines, delimiter=sign, skipinitialspace=True)
    rows: list[Row] = []
    with suppress(csv.Error):
        for one, cells in zip(statements, reader, strict=False):
            if reader.line_num > len(rows) + 1:  # the row took several lines
                break
            rows.append(Row(one.line, [sys.intern(cell.strip()) for cell in cells], one.text))
    if len(rows) < len(statements):
        raise statements[len(rows)].fault(msg("not valid CSV; close each quote, and put each row on one line"))
    return rows


@functools.lru_cache(maxsize=256)
def _named_ends(header: tuple[str, ...]) -> tuple[int, int] | None:
    """The columns of a line's two nodes, as in from,to or node1,node2."""
    names = ["" if _COORDINATE.fullmatch(name) else name for name in map(columns.plain, header)]
    by_length = sorted(range(len(names)), key=lambda at: len(names[at]))  # of from and from_id, the first is the node
    sources = [at for at in by_length if _SOURCE.fullmatch(names[at])]
    targets = [at for at in by_length if _TARGET.fullmatch(names[at]) and at not in sources]
    if sources and targets:
        return sources[0], targets[0]
    stems = [(at, match[1]) for at, name in enumerate(names) if (match := _NUMBERED_END.fullmatch(name))]
    return next(((first, second) for (first, one), (second, other) in pairwise(stems) if one == other), None)


def _pattern(name: str) -> str:
    """The same for room1 and room2, or for A and B."""
    return re.sub(r"\d+$", "0", re.sub(r"\b[a-t]$", "a", re.sub(r"\b[A-Z]$", "A", name)))


def header_in(rows: list[Row]) -> int | None:
    """Its words come nowhere below it. They name the ends; or the first two columns are linked, beside numbers."""
    for index, row in enumerate(rows[:_MOST_TITLES]):
        below = [other.cells for other in rows[index + 1 : index + SAMPLE] if len(other.cells) == len(row.cells)]
        values = [set(column) - {""} for column in zip(*below, strict=True)]
        has_numbers = any(re.fullmatch(r"[\d.-]+", cell) for cell in row.cells)
        if len(below) <= (index > 0) or has_numbers or any(column.intersection(row.cells) for column in values):
            continue
        ends = _named_ends(tuple(row.cells))
        if ends and _pattern(row.cells[ends[0]]) not in map(_pattern, values[ends[0]] | values[ends[1]]):
            return index
        has_measures = any(column and all(cell[0].isdecimal() for cell in column) for column in values[2:])
        is_likely = has_measures or (len(values) > 1 and all(map(_NOUN.fullmatch, row.cells[:2])))
        has_places = len(values) > 3 and any(_COORDINATE.fullmatch(columns.plain(name)) for name in row.cells)
        if is_likely and not (ends or has_places) and values[0] & values[1] and rows[index + 1].cells in below:
            return index
    return None


def _node(cell: str) -> str:
    """Empty if the cell names none. Spreadsheets and NumPy save the node 1 as 1.0 or 1e+00."""
    if cell.isalnum():
        return "" if cell in _MISSING else cell
    if _WHOLE_NUMBER.fullmatch(cell) and float(cell).is_integer():
        return str(int(float(cell)))
    return cell if _NAME.fullmatch(cell) else ""


def _add(draft: Draft, number: int, header: tuple[str, ...], cells: list[str]) -> None:
    ends = _named_ends(header) or (0, 1)
    source, target = (_node(cells[ends[0]]), _node(cells[ends[1]])) if len(cells) > max(ends) else ("", "")
    if not (source and target) or any(cells[len(header) :]):
        fault = msg("cannot read {text!r} as a row such as A,B; or {how}", text=", ".join(cells)[:40], how=HOW)
        raise BadInput(on_line(number, fault))
    further = enumerate(zip(header, cells, strict=False)) if len(cells) > 2 else ()
    draft.add(Line(number, source, target), [column for at, column in further if at not in ends])


def has_objects(statement: Statement) -> bool:
    return statement.has_nested_lists and isinstance(statement.value[0], dict)


def _read_objects(statement: Statement, draft: Draft) -> None:
    """The keys of an object within one count as its own."""
    for item in statement.value:
        parts = [*item.values(), item] if isinstance(item, dict) else []
        record = {key: cell for part in parts if isinstance(part, dict) for key, cell in part.items()}
        if not _named_ends(tuple(record)):
            raise statement.fault(
                msg('cannot read {text}; expected lines such as {{"from": 1, "to": 2}}', text=str(item)[:40])
            )
        cells = ["" if cell is None or isinstance(cell, dict) else str(cell) for cell in record.values()]
        _add(draft, statement.line, tuple(record), cells)


def _without_counts(rows: list[Row], draft: Draft) -> list[Row]:
    """Programming contests put the numbers of nodes and of lines before the pairs, on one line or two."""
    end = 2 if [len(row.filled) for row in rows[:2]] == [1, 1] else 1
    words, rest = [cell for row in rows[:end] for cell in row.filled], rows[end:]
    if not rest or not words or not all(re.fullmatch(r"\d{1,7}", word) for word in words):
        return rows
    nodes = {cell for row in rest for cell in row.filled[:2]}
    highest = max(len(nodes), max(map(float, nodes), default=0) if all(map(str.isdecimal, nodes)) else 0)
    if len(words) == 1:
        return rest if int(words[0]) in (len(nodes), highest, highest + 1, len(rest)) else rows
    is_like_a_line = len(rows[end - 1].filled) == len(rest[0].filled)
    may_be_a_line = is_like_a_line and words[0] != words[1] and set(words[:2]) <= nodes
    are_right = int(words[0]) >= highest and int(words[1]) == len(rest)
    are_reversed = words == [str(len(rest)), str(len(nodes))] and not are_right and len(rest) > 2
    if are_reversed or (are_right and (may_be_a_line or len(words) > 2)):
        fault = msg("{text!r} may be two counts or a line; delete it, or write A-B", text=" ".join(words))
        raise BadInput(on_line(rows[0].line, fault))
    if len(words) > 2 or (is_like_a_line and not are_right and (may_be_a_line or int(words[0]) != len(nodes))):
        return rows
    for name, word in zip(("node count", "line count"), words, strict=True):
        draft.settings[name] = Statement(rows[0].line, word, body=word)
    return rest


def _check_rows_are_lines(rows: list[Row]) -> None:
    """Each might instead list a node's neighbours, begin with its own number, or be a row of some grid."""
    table = [row.filled for row in rows]
    by_index = {(str(index), other) for index, cells in enumerate(table) for other in cells}
    if len(table) > 3 and all(a != b and (b, a) in by_index for a, b in by_index):
        fault = msg("these may be lines, or each node's two neighbours or more; {how}", how=HOW)
        raise BadInput(on_line(rows[0].line, fault))
    are_rows_named = len({cells[0] for cells in table}) == len(table)
    ends_in_nodes = {cells[-1] for cells in table} <= {cell for cells in table for cell in cells[:2]}
    is_a_grid = len(table[0]) > 3 and all(map(str.isdecimal, table[0]))
    has_a_prefix = len(table) > 2 and len({cells[0] for cells in table[1:]}) == 1  # as DIMACS puts e before each line
    if is_a_grid or (len(table[0]) > 2 and (has_a_prefix or (are_rows_named and ends_in_nodes))):
        raise BadInput(on_line(rows[0].line, msg("which two columns are the nodes? Add a header such as id,from,to")))


def _as_note(row: Row) -> Statement:
    return Statement(row.line, row.text or " ".join(row.filled))


def _sort(cell: str) -> str:
    return "number" if cell[0].isdecimal() else "word" if has_a_word(cell) else "letter"


def _without_titles(rows: list[Row], width: int, draft: Draft) -> list[Row]:
    """Rows of words, at either end, of another width than the table's; or a first row with names of another sort."""
    for end in (0, -1):
        while len(rows) > 1 and len(rows[end].filled) != width and has_a_word(" ".join(rows[end].cells)):
            draft.notes.append(_as_note(rows.pop(end)))
    sorts = {_sort(cell) for row in rows[1:SAMPLE] for cell in row.filled[:2]} | {"number"}
    odd = [cell for cell in rows[0].filled[:2] if _sort(cell) not in sorts]
    is_in_doubt = len(odd) == 2 or (odd and sorts == {"number"})  # 'x y' or 'Test 2', but not 'Home A'
    if len(rows) > 2 and is_in_doubt and width == 2:
        draft.notes.append(Statement(rows[0].line, msg("heading {text}", text=" ".join(rows.pop(0).filled))))
    elif len(rows) > 2 and is_in_doubt:
        raise BadInput(on_line(rows[0].line, msg("this may be a title or a header; put # before a title")))
    return rows


def _read_headless(rows: list[Row], draft: Draft, is_code: bool) -> None:
    width = Counter(len(row.filled) for row in reversed(rows[-SAMPLE:])).most_common(1)[0][0]
    rows = rows if is_code else _without_counts(_without_titles(rows, width, draft), draft)
    header = ("from", "to", UNNAMED, *(msg("number {column}", column=at + 1) for at in range(3, width)))
    for row in rows:
        cells = row.filled
        _add(draft, row.line, header, cells)
        if len(cells) != width:
            fault = msg(
                "it has {count} cells where the others have {width}; {how}", count=len(cells), width=width, how=HOW
            )
            raise BadInput(on_line(row.line, fault))
        if cells[0] == cells[1] and not is_code:
            fault = msg("it joins {node} to itself; delete it, or use dashes", node=cells[0])
            raise BadInput(on_line(row.line, fault))
    _check_rows_are_lines(rows[:SAMPLE])


def read(statements: Sequence[Statement], draft: Draft) -> None:
    if any(map(has_objects, statements)):
        for statement in statements:
            _read_objects(statement, draft)
    elif (index := header_in(rows := rows_in(statements))) is not None:
        draft.notes += map(_as_note, rows[:index])
        header = tuple(name or (UNNAMED if at else "index") for at, name in enumerate(rows[index].cells))
        if not _named_ends(header):  # then it may as well be a title, such as 'My directed graph'
            draft.remarks.append(_as_note(rows[index]))
        if len(rows[-1].filled) == 1:
            draft.notes.append(_as_note(rows.pop()))
        for row in rows[index + 1 :]:
            _add(draft, row.line, header, row.cells)
    elif rows:
        _read_headless(rows, draft, is_code=statements[0].value is not None)
    for line in draft.lines[:3] + draft.lines[-3:]:  # as 'start 2'
        if _KEYWORD.fullmatch(line.source) and not has_a_word(line.target) and draft.ends()[line.source] == 1:
            raise line.fault(msg("{name!r} may be a node or a label; {how}", name=line.source, how=HOW))
