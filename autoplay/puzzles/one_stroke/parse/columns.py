"""A line's further columns, keys and attributes. Each gives a direction or a count, or is shown to give neither."""

import functools
import re
from collections.abc import Collection
from dataclasses import dataclass

from autoplay.core.errors import BadInput

NAME = r"\w++'*+"
UNNAMED = "after the two names"
YES, NO = {"yes", "y", "true", "t", "1", "x", "是"}, {"no", "n", "false", "f", "0", "否"}
_FORWARD = {"directed", "oneway", "forward", "->", "-->", "→", ">", "to", "单向"}
_BACKWARD = {"back", "backward", "reverse", "<-", "←", "<"}
_BOTH = {"undirected", "twoway", "both", "bothways", "bidirectional", "mutual", "<->", "↔", "--", "双向"}
_WAYS = dict.fromkeys(_FORWARD, 1) | dict.fromkeys(_BACKWARD, -1) | dict.fromkeys(_BOTH, 0)
_RULE_WORDS = re.compile(r"\b(one.?way|directed|twice|doubled?|x\d|\d times|invis\w*|closed|removed)\b|单向|两次", re.I)
_TWO_WAY = re.compile(r"undirected|bidirect|twoway|bothways|双向")
_ONE_WAY = re.compile(r"direct|oneway|^dir$|^arrows?$|单向|方向|有向")
_COUNT = re.compile(
    r"(n|num|number)?(of)?(times(drawn)?|multiplicity|repeats?|repetitions|passes|traversals|lines|edges|bridges)"
    r"|(edge|line|bridge|pass)?count|次数"
)
_HARMLESS = re.compile(
    r"weight|length|dist|cost|capacity|met(er|re)s|miles|minutes|colou?r|width|estimate|lanes|权|长度|距离"
    r"|^(w|km|value|time|key|path|id|index|no|edgeid|name|street|road)$"
)
_MOST_TIMES = 3  # a greater number is no count of strokes, unless its column says so


@dataclass(slots=True)
class Line:
    number: int  # in the text; 0 where a library read it
    source: str
    target: str
    times: int = 1
    one_way: bool | None = None  # None: as the whole figure is

    def fault(self, cause: str) -> BadInput:
        return BadInput(f"line {self.number}: {cause}" if self.number else f"{self.source} to {self.target}: {cause}")


def plain(name: str) -> str:
    """The same for one_way, 'One way' and oneWay."""
    return re.sub(r"(?<=\w)[\s_-]+(?=\w)", "", name.lower().strip()).removesuffix(".0")


def is_a_rule(name: str) -> bool:
    return bool(_ONE_WAY.search(plain(name)) or _TWO_WAY.search(plain(name)))


@functools.lru_cache(maxsize=256)
def is_harmless(name: str) -> bool:
    return bool(_HARMLESS.search(plain(name))) and not is_a_rule(name)


def _direct(line: Line, name: str, value: str) -> None:
    is_a_flag = "direction" not in name.removeprefix("bidirection") and name != "dir"
    if value in _WAYS or value == "none":
        way = _WAYS.get(value, 0)
    elif is_a_flag and value in YES | NO:
        way = int((value in YES) != bool(_TWO_WAY.search(name)))
    else:
        raise line.fault(f"cannot read {value[:20]!r} as a direction; write one-way or two-way")
    line.one_way = bool(way)
    if way < 0:
        line.source, line.target = line.target, line.source


def _may_matter(values: set[str], nodes: Collection[str]) -> bool:
    """Whether they could be counts, switches or further nodes."""
    small = {str(number) for number in range(-1, _MOST_TIMES + 1)}
    are_nodes = any(value in nodes and not value.isdecimal() for value in values)
    return are_nodes or {value.lower() for value in values} <= small | YES | NO


def apply(name: str, cells: list[tuple[Line, str]], nodes: Collection[str]) -> bool:
    """Returns whether the column was used. Raises BadInput if it may matter, and cannot be."""
    key, values = plain(name), {value for _, value in cells}
    if is_a_rule(name) or set(map(plain, values)) <= _WAYS.keys():
        for line, value in cells:
            _direct(line, key, plain(value))
        return True
    if _COUNT.fullmatch(key):
        for line, value in cells:
            if not re.fullmatch(r"[1-9]\d{0,6}", plain(value)):
                raise line.fault(f"{name} is {value[:20]!r}; expected a count such as 1 or 2")
            line.times = int(plain(value))
        return True
    is_in_doubt = _may_matter(values, nodes) and not (name == UNNAMED and values == {"1"})
    for line, value in cells:
        if is_in_doubt or _RULE_WORDS.search(value) or plain(value) in _WAYS:
            raise line.fault(
                f"{value[:20]!r} in the column {name[:30]!r} may change the figure; delete it, "
                "or name the column times, one_way or weight, under a header such as from,to,weight"
            )
    return False
