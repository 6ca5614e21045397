"""The forms that have a sign between their names. Each grammar reads a whole statement, or none of it."""

import re
from collections.abc import Callable, Sequence
from typing import Any

from autoplay.puzzles.one_stroke.parse import doubts
from autoplay.puzzles.one_stroke.parse.columns import NAME, UNNAMED, Line
from autoplay.puzzles.one_stroke.parse.draft import HOW, Draft
from autoplay.puzzles.typed.document import Statement
from autoplay.puzzles.typed.text import has_a_word

Found = list[tuple[Line, dict[str, Any]]]  # each line with its attributes
Grammar = Callable[[Statement], Found | None]

_ARROW = r"<-+>|-+>|<-+|→|←|↔|---?"
# A dash has spaces on both sides or neither, since "4 -1" is a row of a sliding board.
_JOIN = re.compile(rf"(\s*(?:{_ARROW})\s*|-|\s+-\s+)")
_SPACED_JOIN = re.compile(rf"(\s*(?:{_ARROW})\s*|\s+-\s+)")
_TIMES = r"(?:\s*\(?(?:(?<=[\s(])[xX]|[×*])\s*(?P<times>[1-9]\d{0,6})\)?(?!\w|-|\s+-))?"
_WEIGHT = r"(?:\s*[:=(]\s*(?P<weight>\d+(?:\.\d+)?)\)?(?![\w-]))?"
_CHAIN = re.compile(rf"(?P<names>{NAME}(?:{_JOIN.pattern}{NAME})+){_TIMES}{_WEIGHT}(?:[\s,;/]|\.(?!\S))*")
_LONG_NAME = r"\w(?:[\w'.]|-(?=[^\W\d]{2})| (?!x\d)(?=\w))*+"
_LONG_CHAIN = re.compile(
    rf"(?P<names>{_LONG_NAME}(?:{_SPACED_JOIN.pattern}{_LONG_NAME})+){_TIMES}{_WEIGHT}\s*([,;]\s*|$)"
)
_ONE_LINE = re.compile(r"(\w+)(?:-| - )([^\Wx]+)")  # the usual statement of a long file
_HAS_A_HYPHEN = re.compile(r"[^\W\d]{2}-[^\W\d]{2}")
_GLUED = re.compile(r"(?<=\d)(?=x\d+(?:$|[\s,;/]))")  # 1-3x2
_ARROW_LIST = re.compile(rf"({NAME})\s*(?:--?>|→)\s*[\[({{]?\s*({NAME}(?:[\s,]+{NAME})*+)?[\s,;]*[\])}}]?[\s,;]*")
_SEGMENTS = re.compile(r"(?:[A-Z]{2}(?!\w)[\s,;/.]*)+")


def _chains(pattern: re.Pattern[str], joins: re.Pattern[str], number: int, text: str) -> Found | None:
    found: Found = []
    at = 0
    while at < len(text):
        if not (match := pattern.match(text, at)):
            return None
        at = match.end()
        parts = joins.split(match["names"])
        for a, join, b in zip(parts[::2], parts[1::2], parts[2::2], strict=False):
            is_ahead, is_back = ">" in join or "→" in join, "<" in join or "←" in join
            source, target = (b, a) if is_back and not is_ahead else (a, b)
            one_way = is_ahead != is_back if is_ahead or is_back or "↔" in join else None
            line = Line(number, source.rstrip("."), target.rstrip("."), int(match["times"] or 1), one_way)
            found.append((line, {UNNAMED: match["weight"]}))
    return found or None


def chains(statement: Statement) -> Found | None:
    """1-2-3, 3->4 x2  or  Old Town - Saint-Denis  or  p -> q, r"""
    if simple := _ONE_LINE.fullmatch(statement.text):
        return [(Line(statement.line, simple[1], simple[2]), {})]
    text = _GLUED.sub(" ", statement.text.strip("[]{}; \t"))
    has_hyphenated_names = _SPACED_JOIN.search(text) and _HAS_A_HYPHEN.search(text)
    if not has_hyphenated_names and (found := _chains(_CHAIN, _JOIN, statement.line, text)):
        return found
    listed = _ARROW_LIST.fullmatch(statement.text)
    if listed and ("," in text or "[" in text or not has_a_word(text)) and (listed[2] or "[" in text):
        others = re.findall(NAME, listed[2] or "")
        return [(Line(statement.line, listed[1], other, one_way=True), {}) for other in others]
    return _chains(_LONG_CHAIN, _SPACED_JOIN, statement.line, text)


def _neighbour(item: Any) -> tuple[Any, dict[str, Any]]:
    """B, or with a weight or attributes, as ('B', 4) and ('B', {'weight': 4})."""
    if isinstance(item, list | tuple) and len(item) == 2:
        return item[0], item[1] if isinstance(item[1], dict) else {UNNAMED: item[1]}
    return item, {}


def neighbours(statement: Statement) -> Found | None:
    """A: B, C  or  "A": ["B", "C"]  or  "A": {"B": 4}"""
    body = statement.body.strip("[](){},;. \t")
    items = statement.value.items() if isinstance(statement.value, dict) else statement.value
    if items is None:
        has_long_names = " " in statement.label or ("," in body and has_a_word(body))
        items = [name.strip() for name in re.split(r"[,;/]" if has_long_names else r"[\s,;/]+", body) if name]
        if not all(re.fullmatch(_LONG_NAME, name) for name in items):
            return None
    pairs = [_neighbour(item) for item in items]
    is_a_key_of_a_line = statement.label in ("from", "to", "source", "target")
    is_assigned = re.match(r"[^:]*=", statement.text)
    if is_a_key_of_a_line or is_assigned or not re.fullmatch(_LONG_NAME, statement.label):
        return None
    if not all(isinstance(other, str | int) and not isinstance(other, bool) for other, _ in pairs):
        return None
    return [(Line(statement.line, statement.label, str(other)), attributes) for other, attributes in pairs]


def segments(statement: Statement) -> Found | None:
    """AB, BC, CA"""
    if not _SEGMENTS.fullmatch(statement.text.strip("[]{} ")):
        return None
    return [(Line(statement.line, a, b), {}) for a, b in re.findall("([A-Z])([A-Z])", statement.text)]


def _after_its_label(grammar: Grammar, statement: Statement) -> Found | None:
    return grammar(Statement(statement.line, statement.body)) if statement.label else None


def share(grammar: Grammar, sample: Sequence[Statement]) -> float:
    """How many statements the grammar reads, of those that are not plainly titles."""
    unread = [one for one in sample if grammar(one) is None and not _after_its_label(grammar, one)]
    titles = sum(has_a_word(one.text) for one in unread)
    return (len(sample) - len(unread)) / max(len(sample) - titles, len(sample) / 3)


def read(grammar: Grammar, statements: Sequence[Statement], draft: Draft) -> None:
    """Titles stand before all the lines, or after."""
    unread: list[Statement] = []
    is_code = any(statement.value is not None for statement in statements)
    for statement in statements:
        is_a_stray_key = is_code and grammar is neighbours and statement.value is None
        found = None if is_a_stray_key else grammar(statement)
        if found is None and not (draft.lines or is_a_stray_key) and (found := _after_its_label(grammar, statement)):
            draft.notes.append(Statement(statement.line, statement.label))
        if found is None:
            (unread if draft.lines else draft.notes).append(statement)
            continue
        if unread:
            raise unread[0].fault(f"cannot read {unread[0].quoted}; {HOW}")
        if grammar is neighbours:
            draft.nodes.setdefault(statement.label, statement.label)
        for line, attributes in found:
            draft.add(line, attributes.items())
    draft.notes += unread
    doubts.check_first_line(statements, draft)
    if grammar is neighbours:
        doubts.check_neighbours(draft)
        draft.merge_both_ends()
    else:
        doubts.check_arrows(draft)
