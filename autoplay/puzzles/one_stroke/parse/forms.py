"""One small grammar for each way of writing a figure's lines. Each reads a whole statement, or none of it."""

import re
from dataclasses import dataclass

NAME = r"\w++'*+"
# A dash has spaces on both sides or neither, since "4 -1" is a row of a sliding board.
_JOIN = r"\s*(?:<->|--?>|<--?|→|←|↔|---?)\s*|-|\s+-\s+"
_TIMES = r"\s*\(?(?:(?<=[\s(])[xX]|[×*])\s*(\d{1,7})\)?(?!\w|-|\s+-)"
_BETWEEN = r"(?:[\s,;/]|\.(?!\S))*"
_NAMES = rf"{NAME}(?:[\s,;/]+{NAME})*+"
_CHAIN = re.compile(rf"({NAME}(?:(?:{_JOIN}){NAME})+)(?:{_TIMES})?{_BETWEEN}")
_GLUED = re.compile(r"(?<=\d)(?=x\d+(?:$|[\s,;/]))")  # 1-3x2
_NEIGHBOURS = re.compile(rf"({NAME})\s*(:|--?>|→)\s*([\[({{]?)\s*({_NAMES})?[\s,;]*([\])}}]?)[\s\]}}]*{_BETWEEN}")
_BRACKETED_PAIR = re.compile(rf"[\[({{]\s*({NAME})[\s,]+({NAME})\s*[\])}}]{_BETWEEN}")
_BARE_PAIR = re.compile(rf"({NAME})(?:\s*[,;|]\s*|\s+)({NAME})\s*(?:[,;/.]+\s*|$)")
_SEGMENT = re.compile(rf"([A-Z])([A-Z])(?!\w){_BETWEEN}")

_KEYS = {"from", "to", "source", "target"}  # of a line written as an object: they are no nodes


@dataclass(frozen=True)
class Line:
    source: str
    target: str
    times: int = 1
    one_way: bool = False


@dataclass(frozen=True)
class Neighbours:
    node: str
    others: list[str]
    one_way: bool


def _repeated(pattern: re.Pattern[str], text: str) -> list[re.Match[str]]:
    """The matches that make up the whole text, or none."""
    matches = []
    at = 0
    while at < len(text):
        if not (match := pattern.match(text, at)):
            return []
        matches.append(match)
        at = match.end()
    return matches


def has_a_join(text: str) -> bool:
    return bool(re.search(r"[\w'](-|\s*(<-|--|->|[→←↔])[->]*\s*)\w", text))


def chains(text: str) -> list[Line]:
    """1-2-3, 3->4 x2"""
    lines = []
    for match in _repeated(_CHAIN, _GLUED.sub(" ", text.strip("[]{}; \t"))):
        parts = re.split(f"({_JOIN})", match[1])
        for a, join, b in zip(parts[::2], parts[1::2], parts[2::2], strict=False):
            is_ahead = ">" in join or "→" in join
            is_back = "<" in join or "←" in join
            source, target = (b, a) if is_back and not is_ahead else (a, b)
            lines.append(Line(source, target, int(match[2] or 1), one_way=is_ahead != is_back))
    return lines


def neighbours(text: str) -> Neighbours | None:
    """A: B, C  or  A: [B, C]  or  A -> B, C"""
    match = _NEIGHBOURS.fullmatch(text.lstrip("[{ \t"))
    if not match or (match[3] and not match[5]):  # its list goes on below
        return None
    if match[1] in _KEYS:
        return None
    is_cut_off = match[2] != ":" and not (match[3] or match[4])
    return None if is_cut_off else Neighbours(match[1], re.findall(NAME, match[4] or ""), match[2][-1] in ">→")


def pairs(text: str) -> list[Line]:
    """[(1, 2), (2, 3)]  or  1 2, 2 3"""
    inner = re.sub(r"^[\[({]\s*(?=[\[({])|(?<=[\])}])[\s,]*[\])}]+[\s,;]*$", "", text)
    matches = _repeated(_BRACKETED_PAIR, inner) or _repeated(_BARE_PAIR, text.strip("|,; \t"))
    return [Line(match[1], match[2]) for match in matches]


def segments(text: str) -> list[Line]:
    """AB, BC, CA"""
    return [Line(match[1], match[2]) for match in _repeated(_SEGMENT, text.strip("[]{} "))]
