"""The ways in which a text that was read whole may still mean another figure. Each is a refusal."""

import re
from collections import Counter
from collections.abc import Collection, Sequence

from autoplay.core.errors import BadInput
from autoplay.puzzles.one_stroke.parse.columns import NAME
from autoplay.puzzles.one_stroke.parse.draft import HOW, SAY_DIRECTED, Draft
from autoplay.puzzles.typed.document import Document, Statement
from autoplay.puzzles.typed.text import has_a_word

_NUMBERED = re.compile(
    r"(level|stage|puzzle|figure|graph|problem|question|exercise|example|no\.|id|version|关卡)\W*[\w.-]+", re.I
)
_DIRECTED = re.compile(
    r"(?<![a-z])(?<!not )(one.?way|directed|digraph|arcs|arrows?|asym)(?![a-z])|单向|有向|箭头", re.I
)
_REPEATED = re.compile(r"\b(twice|doubled?|two times)\b|两次|双线", re.IGNORECASE)
_NAMES_AN_END = re.compile(r"start|begin|\bend|finish|source|起|开始|出发|终", re.IGNORECASE)
_LIKE_LINES = re.compile(r"[\w'](-|\s*(<-|--|->|[→←↔])[->]*\s*)\w|[\])]\W+[\[(]")
_LIKE_CODE = re.compile(r"\w[(\[]|[\[(]\s*[\[({]|\b(True|yes)\W*$")
_TITLE_WORDS = re.compile(
    r"\b(stroke|puzzle|level|stage|figure|graph|euler\w*|edges?|example|date)\b|一笔画|第.+关", re.I
)
_KEYWORDS = re.compile(r"start|begin|end|finish|total|sum|nodes|vertices|edges|lines", re.IGNORECASE)
_PROSE = 4  # words


def _is_a_title(text: str, nodes: Collection[str]) -> bool:
    """A title names none of the figure's nodes, but for one in a sentence, which may be chance."""
    rest = _NUMBERED.sub("", text, count=1)
    words = re.findall(NAME, rest) + list("".join(re.findall(r"\b[A-Z]{2}\b", rest)))
    if _NAMES_AN_END.search(rest):  # Chinese has no spaces round the node's name
        words += re.findall(r"[A-Za-z\d]+", rest)
    named = {word for word in words if word in nodes} | {node for node in nodes if " " in node and node in rest}
    is_prose = len(re.findall(r"(?<!\S)[^\W\d]+(?= |\W?$)", rest)) >= _PROSE and not (
        _LIKE_LINES.search(rest) or _NAMES_AN_END.search(rest)
    )
    return has_a_word(text) and len(named) <= is_prose and not _LIKE_CODE.search(text)


def check_notes(document: Document, draft: Draft) -> None:
    has_directions = draft.directed is not None or any(line.one_way for line in draft.lines)
    for note in [*draft.notes, *draft.harmless, *document.comments]:
        if not note.text and draft.is_bare and draft.lines[0].number < note.line < draft.lines[-1].number:
            raise note.fault("a lone # may part a list of nodes from the lines; delete it, and any such list")
        if _DIRECTED.search(note.text) and not has_directions:
            raise note.fault(f"{note.quoted} speaks of one-way lines; write them as A->B, or {SAY_DIRECTED}")
        if _REPEATED.search(note.text) and all(line.times == 1 for line in draft.lines):
            raise note.fault(f"{note.quoted} speaks of repeated lines; write them as A-B x2, or delete it")
    nodes = draft.all_nodes() if draft.notes else {}
    for note in draft.notes:
        if not _is_a_title(note.text, nodes):
            raise note.fault(f"cannot read {note.quoted}; {HOW}")
        document.pass_over(note)


def check_first_line(statements: Sequence[Statement], draft: Draft) -> None:
    """'One-stroke' and 'Town walk' can be read as lines, but then no other line touches them."""
    number = draft.lines[0].number if draft.lines else 0
    first = [line for line in draft.lines[:3] if line.number == number]
    names = {end for line in first for end in (line.source, line.target)}
    rest = draft.lines[len(first) :]
    if not rest or rest[0].number == number or not has_a_word(" ".join(names)) or statements[0].value is not None:
        return
    title = next(statement for statement in statements if statement.line == number)
    if _NUMBERED.fullmatch(title.text):  # the 3 of 'Level 3' is no node
        names = set(filter(has_a_word, names))
    if any(line.source in names or line.target in names for line in rest):
        return
    if not _TITLE_WORDS.search(title.text):
        raise title.fault(f"{title.quoted} may be a title, a header or a line; put # before it, or move it down")
    draft.lines = rest
    draft.notes.append(title)


def check_names(draft: Draft) -> None:
    """A name with several words may hold a weight, a list of nodes or a whole board."""
    ends = Counter(end for line in draft.lines for end in (line.source, line.target))
    for name in (name for name in ends if not name.isalnum() or len(name) > 8):
        words = re.split(r"[ ,;/]+", name)
        holds_a_node = len(words) > 1 and (words[0] in ends or words[-1] in ends)
        is_a_list = len(words) > 1 and all(word in ends for word in words)
        is_a_board = re.fullmatch(r"[\d _]+", name) and (len(words) > 1 or len(ends) == 2)
        if (holds_a_node and ends[name] == 1) or is_a_list or is_a_board:
            number = next(line.number for line in draft.lines if name in (line.source, line.target))
            raise BadInput(f"line {number}: cannot read {name[:40]!r} as one node; {HOW}")


def check_table(draft: Draft) -> None:
    """Many programs write each two-way line once from each end; and a setting may look like a row."""
    ways = {(line.source, line.target) for line in draft.lines if line.source != line.target}
    if (
        not draft.directed
        and not draft.is_simple
        and not draft.has_directions
        and len(ways) > 2
        and all((b, a) in ways for a, b in ways)
    ):
        number = draft.lines[0].number
        raise BadInput(f"line {number}: each line is also listed backwards; list each once, or add 'directed: yes'")
    for line in draft.lines[:3] + draft.lines[-3:]:
        is_alone = _KEYWORDS.fullmatch(line.source) and sum(line.source in way for way in ways) == 1
        if is_alone and not has_a_word(line.target):
            raise BadInput(f"line {line.number}: {line.source!r} may be a node or a label; {HOW}")


def check_neighbours(draft: Draft) -> None:
    """Rows such as 'e1: A, B' name lines, and not nodes."""
    heads, others = {line.source for line in draft.lines}, {line.target for line in draft.lines}
    stems = {re.sub(r"\d+$", "", head) for head in heads}
    if len(heads) > 1 and len(stems) == 1 and stems != {""} and heads.isdisjoint(others):
        raise BadInput(f"line {draft.lines[0].number}: {min(heads)!r} may be a node or a line's name; {HOW}")


def check_arrows(draft: Draft) -> None:
    """Textbooks print two-way neighbours as 0 -> 1 -> 2, or 0 -> 1, 2."""
    if not all(line.one_way for line in draft.lines) or draft.directed:
        return
    heads = {line.number: line.source for line in reversed(draft.lines)}
    ways = {(heads[line.number], line.target) for line in draft.lines}
    if 1 < len(heads) < len(ways) and all(a != b and (b, a) in ways for a, b in ways):
        raise BadInput(
            f"line {min(heads)}: every arrow has another going back; for two-way lines write 1: 2, 3, "
            "and for arrows add 'directed: yes'"
        )
