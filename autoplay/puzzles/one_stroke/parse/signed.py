"""The forms that have a sign between their names. Each grammar reads a whole statement, or none of it."""

import re
from collections import Counter
from collections.abc import Callable, Sequence
from sys import intern

from autoplay.core.messages import msg
from autoplay.puzzles.one_stroke.parse.columns import Line
from autoplay.puzzles.one_stroke.parse.draft import HOW, NAME, SAY_DIRECTED, Draft
from autoplay.puzzles.typed.document import Statement
from autoplay.puzzles.typed.text import has_a_word

Grammar = Callable[[Statement], list[Line] | None]

_ARROW = r"<-+>|-+>|<-+|→|←|↔|---?"
_JOIN = re.compile(rf"(\s*(?:{_ARROW})\s*|-|\s+-\s+)")  # spaces on both sides or neither: "4 -1" is a row of tiles
_SPACED_JOIN = re.compile(rf"(\s*(?:{_ARROW})\s*|\s+-\s+)")
_TIMES = r"(?:\s*\(?(?:(?<=[\s(])[xX]|[×*])\s*(?P<times>[1-9]\d{0,6})\)?(?!\w|-|\s+-))?"
_CHAIN = re.compile(rf"(?P<names>{NAME}(?:{_JOIN.pattern}{NAME})+){_TIMES}(?:[\s,;/]|\.(?!\S))*")
_LONG_NAME = r"\w(?:[\w'.]|-(?=[^\W\d]{2})| (?!x\d)(?=\w))*+"
_LONG_CHAIN = re.compile(rf"(?P<names>{_LONG_NAME}(?:{_SPACED_JOIN.pattern}{_LONG_NAME})+){_TIMES}\s*([,;]\s*|$)")
_ONE_LINE = re.compile(r"(\w+)(?:-| - )([^\Wx]+)")  # the usual statement of a long file
_HYPHENATED = re.compile(r"[^\W\d]{2}-[^\W\d]{2}")
_GLUED = re.compile(r"(?<=\d)(?=x\d+(?:$|[\s,;/]))")  # 1-3x2
_ARROW_LIST = re.compile(rf"({NAME})\s*(?:--?>|→)\s*[\[({{]?\s*({NAME}(?:[\s,]+{NAME})*+)?[\s,;]*[\])}}]?[\s,;]*")


def _chains(pattern: re.Pattern[str], joins: re.Pattern[str], number: int, text: str) -> list[Line] | None:
    lines, at = [], 0
    while match := pattern.match(text, at):
        at = match.end()
        parts = joins.split(match["names"])
        for a, join, b in zip(parts[::2], parts[1::2], parts[2::2], strict=False):
            is_ahead, is_back = ">" in join or "→" in join, "<" in join or "←" in join
            source, target = (b, a) if is_back and not is_ahead else (a, b)
            one_way = is_ahead != is_back if is_ahead or is_back or "↔" in join else None
            lines.append(Line(number, source.rstrip("."), target.rstrip("."), int(match["times"] or 1), one_way))
    return lines if lines and at == len(text) else None


def chains(statement: Statement) -> list[Line] | None:
    """1-2-3, 3->4 x2  or  Old Town - Saint-Denis  or  p -> q, r"""
    if simple := _ONE_LINE.fullmatch(statement.text):
        return [Line(statement.line, intern(simple[1]), intern(simple[2]))]
    text = _GLUED.sub(" ", statement.text.strip("[]{}; \t"))
    has_hyphenated_names = _SPACED_JOIN.search(text) and _HYPHENATED.search(text)
    if not has_hyphenated_names and (lines := _chains(_CHAIN, _JOIN, statement.line, text)):
        return lines
    listed = _ARROW_LIST.fullmatch(statement.text)
    if listed and ("," in text or "[" in text or not has_a_word(text)) and (listed[2] or "[" in text):
        return [Line(statement.line, listed[1], other, one_way=True) for other in re.findall(NAME, listed[2] or "")]
    return _chains(_LONG_CHAIN, _SPACED_JOIN, statement.line, text)


def neighbours(statement: Statement) -> list[Line] | None:
    """A: B, C  or  "A": ["B", "C"]"""
    label, body, others = statement.label, statement.body.strip("[](){},;. \t"), statement.value
    if others is None:
        has_long_names = " " in label or ("," in body and has_a_word(body))
        others = [name.strip() for name in re.split(r"[,;]" if has_long_names else r"[\s,;]+", body) if name]
    is_a_key = label in ("from", "to", "source", "target") or re.match(r"[^:]*=", statement.text)
    if is_a_key or not isinstance(others, list) or any(type(other) not in (str, int) for other in others):
        return None
    lines = [Line(statement.line, label, str(other)) for other in others]
    return lines if all(re.fullmatch(_LONG_NAME, str(name)) for name in [label, *others]) else None


def segments(statement: Statement) -> list[Line] | None:
    """AB, BC, CA"""
    is_whole = re.fullmatch(r"(?:[A-Z]{2}(?!\w)[\s,;/.]*)+", statement.text.strip("[]{} "))
    return [Line(statement.line, a, b) for a, b in re.findall("([A-Z])([A-Z])", statement.text)] if is_whole else None


def share(sample: Sequence[Statement], grammar: Grammar) -> float:
    """How many statements the grammar reads, of those that are not plainly titles."""
    unread = [one for one in sample if grammar(one) is None and not grammar(Statement(one.line, one.body))]
    titles = sum(has_a_word(one.text) for one in unread)
    return (len(sample) - len(unread)) / max(len(sample) - titles, len(sample) / 3)


def _merge_both_ends(draft: Draft) -> None:
    """In lists of neighbours, a two-way line that is named from both ends counts once."""
    named = Counter((line.source, line.target) for line in draft.lines)
    heads = {a for a, _ in named}
    are_keys = len(heads) == len(named) or all(re.fullmatch(r"\D+\d+", head) for head in heads)  # as in 'Edge 1: A, B'
    if are_keys and not any(b in draft.nodes or b in heads for _, b in named):
        raise draft.lines[0].fault(
            msg("{name!r} may be a node or a line's name; {how}", name=draft.lines[0].source, how=HOW)
        )
    if draft.directed or not any(a != b and (b, a) in named for a, b in named):
        return
    for line in draft.lines if draft.directed is None else []:
        if line.target not in draft.nodes:
            raise line.fault(msg("a line leads to unknown node {node}; {how}", node=line.target, how=SAY_DIRECTED))
        if named[line.source, line.target] != named[line.target, line.source]:
            raise line.fault(
                msg(
                    "{target} does not name {source} in turn; {how}",
                    target=line.target,
                    source=line.source,
                    how=SAY_DIRECTED,
                )
            )
    kept = set({frozenset(way): way for way, _ in reversed(named.most_common())}.values())  # named most, or first
    draft.lines = [line for line in draft.lines if (line.source, line.target) in kept]


def read(grammar: Grammar, statements: Sequence[Statement], draft: Draft) -> None:
    """Titles stand before all the lines, or after."""
    unread: list[Statement] = []
    is_code = grammar is neighbours and any(statement.value is not None for statement in statements)
    for statement in statements:
        lines = None if is_code and statement.value is None else grammar(statement)
        if lines is None and not draft.lines and (lines := grammar(Statement(statement.line, statement.body))):
            draft.notes.append(Statement(statement.line, statement.label))
        if lines is None:
            (unread if draft.lines else draft.notes).append(statement)
            continue
        if unread:
            raise unread[0].fault(msg("cannot read {text}; {how}", text=unread[0].quoted, how=HOW))
        if grammar is neighbours and "nodes" not in draft.settings:
            draft.nodes[statement.label] = statement.label
        draft.lines += lines
    draft.notes += unread
    if grammar is neighbours and draft.lines:
        _merge_both_ends(draft)
