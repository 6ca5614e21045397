"""The ways in which a text that was read whole may still mean another figure. Each is a refusal."""

import re
from collections.abc import Collection

from autoplay.core.messages import msg
from autoplay.puzzles.one_stroke.parse.draft import HOW, NAME, SAY_DIRECTED, Draft
from autoplay.puzzles.typed.document import Document
from autoplay.puzzles.typed.text import has_a_word

_NUMBERED = re.compile(r"(?i)(level|stage|puzzle|figure|graph|problem|exercise|example|no\.|id|version|关卡)\W*[\w.-]+")
_DIRECTED = re.compile(r"(?i)(?<![a-z])(?<!not )(one.?way|directed|digraph|arcs|arrows?|asym)(?![a-z])|单向|有向|箭头")
_REPEATED = re.compile(r"\b(twice|doubled?|two times)\b|两次|双线", re.IGNORECASE)
_NAMES_AN_END = re.compile(r"start|begin|\bend|finish|source|起|开始|出发|终", re.IGNORECASE)
_LIKE_LINES = re.compile(r"[\w'](-|\s*(<-|--|->|[→←↔])[->]*\s*)\w|[\])]\W+[\[(]")
_LIKE_CODE = re.compile(r"\w[(\[]|[\[(]\s*[\[({]|\b(True|yes)\W*$")
_PROSE = 4  # words


def _is_a_title(text: str, nodes: Collection[str]) -> bool:
    """A title names none of the figure's nodes, but for one in a sentence, which may be chance."""
    rest = _NUMBERED.sub("", text, count=1)
    names_an_end = _NAMES_AN_END.search(rest)
    words = re.findall(NAME, rest) + list("".join(re.findall(r"\b[A-Z]{2}\b", rest)))
    words += re.findall(r"[A-Za-z\d]+", rest) if names_an_end else []  # Chinese has no spaces round the node's name
    named = {word for word in words if word in nodes} | {node for node in nodes if " " in node and node in rest}
    is_long = len(re.findall(r"(?<!\S)[^\W\d]+(?= |\W?$)", rest)) >= _PROSE
    is_prose = is_long and not names_an_end and not _LIKE_LINES.search(rest)
    return has_a_word(text) and len(named) <= is_prose and not _LIKE_CODE.search(text)


def check_notes(document: Document, draft: Draft) -> None:
    unused = [*draft.notes, *draft.remarks, *document.comments]
    if draft.directed is None and not any(line.one_way for line in draft.lines):
        document.refuse(unused, _DIRECTED, msg("a direction"), msg("write arrows as A->B, or {how}", how=SAY_DIRECTED))
    if all(line.times == 1 for line in draft.lines):
        document.refuse(unused, _REPEATED, msg("a repeated line"), msg("write it as A-B x2"))
    for comment in document.comments if draft.lines else []:
        if not comment.text and draft.lines[0].number < comment.line < draft.lines[-1].number:
            raise comment.fault(msg("a lone # may part a list of nodes from the lines; delete it, and any such list"))
    nodes = draft.ends().keys() | draft.nodes.keys() if draft.notes else set()
    if strays := [note for note in draft.notes if not _is_a_title(note.text, nodes)]:
        raise strays[0].fault(msg("cannot read {text}; {how}", text=strays[0].quoted, how=HOW))
    document.pass_over(draft.notes)


def check_first_line(draft: Draft) -> None:
    """'Town walk' can be read as a line, but then no other line touches it."""
    lines = draft.lines
    if len(lines) > 1 and lines[0].number != lines[1].number:
        is_numbered = _NUMBERED.fullmatch(f"{lines[0].source} {lines[0].target}")  # the 3 of 'Level 3' is no node
        names = {lines[0].source} if is_numbered else {lines[0].source, lines[0].target}
        stands_out = any(map(has_a_word, names)) or (lines[1].source.isdecimal() and not lines[0].source.isdecimal())
        if stands_out and all(names.isdisjoint((line.source, line.target)) for line in lines[1:]):
            raise lines[0].fault(msg("this may be a title, a header or a line; put # before it, or move it down"))


def check_names(draft: Draft) -> None:
    ends = draft.ends()
    for name in (name for name in ends if not name.isalnum() or len(name) > 8):
        words = re.split(r"[ ,;/]+", name)  # they may be a node and its weight, a list of nodes, or a whole board
        holds_a_node = (words[0] in ends or words[-1] in ends) and ends[name] == 1
        is_a_list = len(words) > 1 and (holds_a_node or all(word in ends for word in words))
        if is_a_list or (re.fullmatch(r"[\d _]+", name) and (len(words) > 1 or len(ends) == 2)):
            line = next(line for line in draft.lines if name in (line.source, line.target))
            raise line.fault(msg("cannot read {name!r} as one node; {how}", name=name[:40], how=HOW))


def check_both_ways(draft: Draft) -> None:
    """Many programs write each two-way line once from each end, and textbooks print neighbours as 0 -> 1 -> 2."""
    heads = {line.number: line.source for line in reversed(draft.lines) if line.one_way}
    ways = {(heads[line.number] if line.one_way else line.source, line.target) for line in draft.lines}
    is_settled = draft.directed or draft.is_simple or len(heads) in (1, len(draft.lines))
    if len(ways) > 2 and all((b, a) in ways for a, b in ways) and not is_settled:
        what = msg("every arrow") if heads else msg("every line")
        raise draft.lines[0].fault(
            msg("{what} has another going back; write A-B once, or add 'directed: yes'", what=what)
        )
