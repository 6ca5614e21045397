"""Figures as people type them.

text     = title* (setting | lines)+ title*
setting  = ("start" | "end" | "nodes") ":" name+ | "lines" ":" count
lines    = [label] (chains | neighbours)  |  [counts] pairs  |  segments  |  matrix      one of these throughout
"""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from autoplay.errors import BadInput
from autoplay.puzzles import typed
from autoplay.puzzles.one_stroke.parse import forms, matrix, titles
from autoplay.puzzles.one_stroke.parse.draft import Draft
from autoplay.puzzles.one_stroke.parse.forms import NAME, Line, Neighbours
from autoplay.puzzles.typed import Parse, Statement

_SETTINGS = {
    "start": r"(?:start|begin)(?:ing|s)?(?:[ _]?(?:node|point|vertex))?|起点|起點|开始|始点|スタート",
    "end": r"(?:end|finish)(?:ing|s)?(?:[ _]?(?:node|point|vertex))?|终点|終点|ゴール",
    "nodes": r"nodes|vertices|(?-i:V)(?=\s*=)|points|节点|顶点|頂点",
    "lines": r"(?:lines|edges)(?=\s*[:=]\s*\d+\W*$)",
}
_IS = r"(?:\s*[:=]|\s+(?:at|from)\s(?:node\s)?)"
_SETTING = {
    name: re.compile(rf"[{{\s]*(?:{words}){_IS}[\s\[({{]*((?:{NAME}[\s,]*)+)[\s\])}};.]*", re.I)
    for name, words in _SETTINGS.items()
}
_QUOTES = re.compile(r"""(?<![\w'])'(\w+)'|\"""")
_OPENING = re.compile(
    r"^(?:(?:[-*•]|\d+[.)])\s+(?=\w)|(?:strict\s+)?(?:di)?graph\b[\w\s]*\{|[A-Za-z][\w.]*\((?=[\[{]))"
)
_LINES_LABEL = re.compile(r"lines|edges|graph|links|connections|边|线|连线|辺", re.IGNORECASE)
_HOW = "write lines as 1-2, 2->3 or 1-3 x2, or neighbours as 1: 2,3; put # before a comment"
_SAMPLE = 200  # statements by which the form is told

Found = list[Line] | Neighbours | None
Form = Callable[[str], Found]


def _signed(text: str) -> Found:
    return forms.chains(text) or forms.neighbours(text)


@dataclass(frozen=True)
class _Read:
    statement: Statement
    label: str
    found: Found

    @property
    def nodes(self) -> list[str]:
        if isinstance(self.found, Neighbours):
            return [self.found.node, *self.found.others]
        return [name for line in self.found or [] for name in (line.source, line.target)]


def _read(statement: Statement, form: Form) -> _Read:
    if found := form(statement.text):
        return _Read(statement, "", found)
    label, rest = typed.split_label(statement.text)
    rest = _OPENING.sub("", rest.strip())
    is_nested = ":" in statement.text[: -len(rest)] and not _LINES_LABEL.fullmatch(label) and ":" in rest
    return _Read(statement, label, None if is_nested else form(rest))


def _cleaned(statements: Sequence[Statement], draft: Draft) -> list[Statement]:
    """Less quotes, settings, and what holds no name: brackets, rulers and a label for the lines that follow."""
    kept: list[Statement] = []
    for statement in statements:
        text = _OPENING.sub("", _QUOTES.sub(r"\1", statement.text).strip())
        label, rest = typed.split_label(text)
        opens_the_lines = _LINES_LABEL.fullmatch(label) or "=" in text and re.search(r"[\[({]", rest) and not kept
        is_empty = not re.search(r"[\w?]", rest if opens_the_lines and not titles.changes_the_rules(text) else text)
        name = next((name for name, pattern in _SETTING.items() if pattern.fullmatch(text)), None)
        if name and name not in draft.settings:
            draft.settings[name] = statement, re.findall(NAME, re.split(_IS, text)[1])
        elif not is_empty:
            kept.append(Statement(statement.line, text))
    return kept


def _choose_form(sample: list[Statement]) -> tuple[Form, float]:
    """And the share of the statements that look like it."""

    def share(form: Form) -> float:
        looks = [bool(_read(one, form).found) or (form is _signed and forms.has_a_join(one.text)) for one in sample]
        data = [look for look, one in zip(looks, sample, strict=True) if look or not typed.has_a_word(one.text)]
        return sum(data) / max(len(data), len(sample) / 3)

    shares = {form: share(form) for form in (_signed, forms.segments, forms.pairs)}
    words = [word for one in sample for word in re.findall(r"\b[A-Z]{2}\b", one.text)]
    if len(set(words)) < len(words) and shares[forms.pairs] >= shares[forms.segments]:  # NY NJ, NJ PA
        del shares[forms.segments]
    counts = {form: sum(bool(_read(one, form).found) for one in sample) for form in shares}
    best = max(shares, key=lambda form: (counts[form], shares[form]))
    return best, shares[best]


def _without_counts(reads: list[_Read]) -> list[_Read]:
    """Programming contests put the numbers of nodes and of lines before the pairs."""
    first, *rest = reads
    counts = re.fullmatch(r"(\d{1,7})(?:[\s,]+(\d{1,7}))?", first.statement.text)
    nodes = {node for read in rest for node in read.nodes}
    if not counts or not nodes or not all(read.found for read in rest):
        return reads
    line_count = sum(len(read.nodes) // 2 for read in rest)
    node_count = int(counts[1])
    if counts[2] is None:
        return rest if node_count in (len(nodes), line_count) else reads
    is_numbered = all(node.isdecimal() for node in nodes)
    holds_them = node_count >= len(nodes) and not (is_numbered and max(map(float, nodes)) > node_count)
    may_be_a_line = counts[1] != counts[2] and {counts[1], counts[2]} <= nodes
    if holds_them and int(counts[2]) == line_count:
        if not may_be_a_line:
            return rest
        raise first.statement.fault(f"{first.statement.quoted} may be two counts or a line; delete it, or use dashes")
    if holds_them and node_count == len(nodes) and not may_be_a_line:
        raise first.statement.fault(
            f"it announces {counts[2]} lines, but {line_count} follow; if it is a line, use dashes"
        )
    return reads


def _split_titles(reads: list[_Read]) -> tuple[list[_Read], list[Statement]]:
    """Titles stand before all the lines, or after."""
    first, last = 0, len(reads)
    while first < last - 1:
        nodes = {node for read in reads[first + 1 : first + _SAMPLE] for node in read.nodes}
        nodes -= {node for read in reads[first + 1 : first + 3] if _is_heading(read) for node in read.nodes[:1]}
        is_title = titles.only_looks_like_lines if reads[first].found else titles.is_title
        if not is_title(reads[first].statement.text, nodes) or (reads[first].found and reads[first].label):
            break
        first += 1
    nodes = {node for read in reads[first:] for node in read.nodes}
    while last > first + 1 and not reads[last - 1].found and titles.is_title(reads[last - 1].statement.text, nodes):
        last -= 1
    return reads[first:last], [read.statement for read in reads[:first] + reads[last:]]


def _is_heading(read: _Read) -> bool:
    return isinstance(read.found, Neighbours) and titles.is_title(read.statement.text, read.found.others)


def _fill(draft: Draft, reads: list[_Read]) -> None:
    nodes = {node for read in reads for node in read.nodes}
    has_chains = sum(isinstance(read.found, list) for read in reads) > len(reads) / 2
    for index, read in enumerate(reads):
        statement, found = read.statement, read.found
        is_plain_label = _LINES_LABEL.fullmatch(read.label) or (index == 0 and read.label not in nodes)
        if not found or (read.label and (not is_plain_label or titles.changes_the_rules(read.label))):
            raise statement.fault(f"cannot read {statement.quoted}; {_HOW}")
        if isinstance(found, list):
            if any(line.times < 1 for line in found):
                raise statement.fault("a line must be drawn at least once")
            draft.lines += found
        elif has_chains and not found.one_way and typed.has_a_word(found.node) and _is_named_once(found.node, reads):
            raise statement.fault(f"{statement.quoted} may be a title or a node's neighbours; {_HOW}")
        else:
            draft.lists.append((statement, found))


def _check_pairs(reads: list[_Read]) -> None:
    """Some other things look like pairs."""
    pairs = [(read, line) for read in reads if isinstance(read.found, list) for line in read.found]
    for read, line in pairs:
        if line.source == line.target:
            raise read.statement.fault(f"it joins {line.source} to itself; delete it, or write the lines with dashes")
    by_index = {(str(index), node) for index, (_, line) in enumerate(pairs) for node in (line.source, line.target)}
    if len(pairs) > 3 and all(a != b and (b, a) in by_index for a, b in by_index):
        raise reads[0].statement.fault(f"these may be lines, or each node's two neighbours; {_HOW}")


def _is_named_once(node: str, reads: list[_Read]) -> bool:
    return sum(node in read.nodes for read in reads[:_SAMPLE]) <= 1


def _weight(reads: list[_Read], form: Form) -> float:
    """Bare pairs, or labels before bare numbers, may as well be a board."""
    lists = [read.found for read in reads if isinstance(read.found, Neighbours)]
    is_unlinked = not {row.node for row in lists} & {other for row in lists for other in row.others}
    if form is _signed:
        return typed.BARE if len(lists) == len(reads) and is_unlinked else typed.SURE
    nodes = [node for read in reads for node in read.nodes]
    return typed.BARE if len(set(nodes)) < len(nodes) else 0


def parse(statements: Sequence[Statement]) -> Parse | None:
    draft = Draft()
    kept = _cleaned(statements, draft)
    if not kept:
        return None
    passed_over: list[Statement] = []
    fit = typed.BARE
    try:
        if matrix.is_matrix(matrix.rows_of(kept[:_SAMPLE])):
            draft.nodes, draft.lines, passed_over = matrix.read(matrix.rows_of(kept))
        else:
            form, share = _choose_form(kept[:_SAMPLE])
            reads, passed_over = _split_titles([_read(statement, form) for statement in kept])
            fit = share * _weight(reads, form)
            if form is not _signed or not reads[0].found:
                reads = _without_counts(reads)
            if form is forms.pairs:
                _check_pairs(reads)
            _fill(draft, reads)
        return Parse([draft.figure()], fit, passed_over)
    except BadInput as error:
        return Parse([error], fit, passed_over)
