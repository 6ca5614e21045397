"""What stands above a table's lines: the names of its columns, or the counts of its nodes and lines."""

import re
from collections.abc import Sequence
from itertools import pairwise

from autoplay.core.errors import BadInput
from autoplay.puzzles.one_stroke.parse import columns
from autoplay.puzzles.one_stroke.parse.draft import Draft
from autoplay.puzzles.typed.document import SAMPLE, Statement
from autoplay.puzzles.typed.rows import Row
from autoplay.puzzles.typed.text import has_a_word

Ends = tuple[int, int]  # the columns of a line's two nodes

_SOURCE = re.compile(r"(from|source|src|start|origin|tail|parent|起点|起始|von)\w*|\w+(from|source|start)|u|i")
_TARGET = re.compile(r"(to(?!tal|ll)|target|tgt|dst|dest|end|head|child|终点|目标|nach)\w*|\w+(to|target|end)|v|j")
_NUMBERED_END = re.compile(r"(\w*?\D|)(1|2|a|b|one|two)(id|name)?")
_COORDINATE = re.compile(r"(from|to|source|target|start|end)?(x|y|lat|lon|lng|row|col)\d?")  # half of a node
_NOUN = re.compile(r"(person|friend|user|node|vertex|first|second|left|right|name|other)\D*$", re.IGNORECASE)
NEIGHBOURS = re.compile(r"neighbou?r|adjacen|connect", re.IGNORECASE)  # as the second column's name
_MOST_TITLES = 10


def named_ends(header: Sequence[str]) -> Ends | None:
    """As in from,to or node1,node2."""
    names = ["" if _COORDINATE.fullmatch(name) else name for name in map(columns.plain, header)]
    by_length = sorted(range(len(names)), key=lambda at: len(names[at]))  # of from and from_x, the first is the node
    sources = [at for at in by_length if _SOURCE.fullmatch(names[at])]
    targets = [at for at in by_length if _TARGET.fullmatch(names[at]) and at not in sources]
    if sources and targets:
        return sources[0], targets[0]
    stems = [(at, match[1]) for at, name in enumerate(names) if (match := _NUMBERED_END.fullmatch(name))]
    return next(((first, second) for (first, one), (second, other) in pairwise(stems) if one == other), None)


def _pattern(name: str) -> str:
    """The same for room1 and room2, or for A and B."""
    return re.sub(r"\d+$", "0", re.sub(r"\b[a-z]$", "a", re.sub(r"\b[A-Z]$", "A", name)))


def _ends_under(header: list[str], below: list[list[str]]) -> Ends | None:
    """None if it is no header. Unknown words are one only over numbers or letters."""
    values = [{cells[at] for cells in below} - {""} for at in range(len(header))]
    if ends := named_ends(header):
        is_like_a_node = _pattern(header[ends[0]]) in map(_pattern, values[ends[0]] | values[ends[1]])
        return None if is_like_a_node and header[ends[0]] != "u" else ends
    if len(header) == 2 and (NEIGHBOURS.search(header[1]) or all(map(_NOUN.match, header))):
        return 0, 1
    is_over_short_names = all(map(has_a_word, header)) and all(len(cell) < 3 for column in values for cell in column)
    is_over_numbers = any(column and all(cell[0].isdecimal() for cell in column) for column in values)
    linked = [(at, at + 1) for at in range(len(values) - 1) if values[at] & values[at + 1]]
    if len(header) > 3 and any(_COORDINATE.fullmatch(columns.plain(name)) for name in header):
        return None
    return linked[0] if (is_over_numbers or is_over_short_names) and len(linked) == 1 else None


def find(rows: list[Row]) -> tuple[int, Ends] | None:
    """The index of the header, whose words come nowhere below it."""
    for index, row in enumerate(rows[:_MOST_TITLES]):
        below = [other.cells for other in rows[index + 1 : index + SAMPLE] if len(other.cells) == len(row.cells)]
        has_numbers = any(re.fullmatch(r"[\d.-]+", cell) for cell in row.cells)
        is_apart = {cell for cells in below for cell in cells}.isdisjoint(row.filled)
        if len(below) > (index > 0) and is_apart and not has_numbers and (ends := _ends_under(row.cells, below)):
            return index, ends
    return None


def without_counts(rows: list[Row], draft: Draft) -> list[Row]:
    """Programming contests put the numbers of nodes and of lines before the pairs, on one line or two."""
    head = [row.filled for row in rows[:3]]
    first = int(head[0] == ["1"])  # the number of cases
    end = first + (2 if list(map(len, head[first : first + 2])) == [1, 1] else 1)
    words, rest = [cell for cells in head[first:end] for cell in cells], rows[end:]
    if not rest or not words or not all(re.fullmatch(r"\d{1,7}", word) for word in words):
        return rows
    nodes = {cell for row in rest for cell in row.filled[:2]}
    highest = max(len(nodes), max(map(float, nodes)) if all(map(str.isdecimal, nodes)) else 0)
    if len(words) == 1:
        return rest if int(words[0]) in (len(nodes), highest, highest + 1, len(rest)) else rows
    is_like_a_line = len(head[end - 1]) == len(rest[0].filled)
    may_be_a_line = is_like_a_line and words[0] != words[1] and set(words[:2]) <= nodes
    are_right = int(words[0]) >= highest and int(words[1]) == len(rest)
    are_reversed = words == [str(len(rest)), str(len(nodes))] and not are_right and len(rest) > 2
    if are_reversed or (are_right and (may_be_a_line or len(words) > 2)):
        told = " ".join(words)
        raise BadInput(f"line {rows[0].line}: '{told}' may be two counts or a line; delete it, or use dashes")
    if len(words) > 2 or (is_like_a_line and not are_right and (may_be_a_line or int(words[0]) != len(nodes))):
        return rows
    for name, word in zip(("node count", "line count"), words, strict=True):
        draft.settings[name] = Statement(rows[0].line, word, body=word)
    return rest
