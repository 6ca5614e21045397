"""Telling a title from a line of the figure that has a slip in it. A title names none of the figure's nodes."""

import re
from collections.abc import Collection

from autoplay.puzzles import typed
from autoplay.puzzles.one_stroke.parse import forms

_NUMBERED = re.compile(
    r"(level|stage|puzzle|figure|graph|problem|question|exercise|example|no\.|关卡|レベル|ステージ)\s*:?\s*[\w.-]+",
    re.IGNORECASE,
)
_CHANGES_THE_RULES = re.compile(
    r"\b(twice|doubled?|one.?way|directed|digraph\(|arrows?|weight\w*)\b|单向|有向|两次|双线|箭头", re.IGNORECASE
)
_NAMES_AN_END = re.compile(r"start|begin|\bend|finish|起|开始|出发|终", re.IGNORECASE)
_PROSE = 4  # words


def changes_the_rules(text: str) -> bool:
    return bool(_CHANGES_THE_RULES.search(text))


def is_title(text: str, nodes: Collection[str]) -> bool:
    if not typed.has_a_word(text) or changes_the_rules(text):
        return False
    rest = _NUMBERED.sub("", text, count=1)
    words = re.findall(forms.NAME, rest)
    if _NAMES_AN_END.search(rest):  # Chinese has no spaces around the node's name
        words += re.findall(r"[A-Za-z\d]+", rest)
    words += [letter for segment in re.findall(r"\b[A-Z]{2}\b", rest) for letter in segment]
    named = {word for word in words if word in nodes}
    is_prose = len(rest.split()) >= _PROSE and not (
        forms.has_a_join(rest) or re.search(r"[\])]\W+[\[(]", rest) or _NAMES_AN_END.search(rest)
    )
    return len(named) <= (1 if is_prose else 0)


def only_looks_like_lines(text: str, nodes: Collection[str]) -> bool:
    """'One-stroke', 'Level: 3' and 'from,to' can be read as lines, but stand apart from nodes with short names."""
    if re.fullmatch(r"(from|source|src|u|start)\W+(to|target|dst|dest|v|end)\W*", text, re.IGNORECASE):
        return not set(re.findall(r"\w+", text)) & set(nodes)
    has_short_names = all(node.isdecimal() or len(node) < 3 for node in nodes)
    return bool(nodes) and (has_short_names or bool(_NUMBERED.match(text))) and is_title(text, nodes)
