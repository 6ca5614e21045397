"""A line's further columns, keys and attributes. Each gives a direction or a count, or is shown to give neither."""

import functools
import re
from collections.abc import Collection
from dataclasses import dataclass

from autoplay.core.errors import BadInput
from autoplay.core.messages import msg
from autoplay.puzzles.words import on_line, shortened

UNNAMED = msg("after the two names")
YES, NO = {"yes", "y", "true", "t", "1", "x", "是"}, {"no", "n", "false", "f", "0", "否"}
_FORWARD = {"directed", "oneway", "forward", "->", "-->", "→", ">", "to", "单向"}
_BACKWARD = {"back", "backward", "reverse", "<-", "←", "<"}
_BOTH = {"undirected", "twoway", "both", "bothways", "bidirectional", "mutual", "<->", "↔", "--", "双向"}
_WAYS = _FORWARD | _BACKWARD | _BOTH
_RULE_WORDS = re.compile(
    r"(?i)\b(one.?way|directed|twice|doubled?|x\d|\d times|invis\w*|closed|removed)\b|单向|两次|\{"
)
_TWO_WAY = re.compile(r"undirected|bidirect|twoway|bothways|双向")
_DIRECTION = re.compile(rf"direct|oneway|^dir$|^arrows?$|单向|方向|有向|{_TWO_WAY.pattern}")
_COUNTED = "times(drawn)?|multiplicity|repeats?|repetitions|passes|traversals|lines|edges|bridges"
_COUNT = re.compile(rf"(n|num|number)?(of)?({_COUNTED})|(edge|line|bridge|pass)?count|次数")
_MEASURES = "weight|length|dist|cost|capacity|met(er|re)s|miles|minutes|colou?r|width|estimate|lanes|权|长度|距离"
_HARMLESS = re.compile(rf"{_MEASURES}|^(w|km|value|time|key|path|id|index|no|edgeid|name|street|road)$")
_SWITCHES = {"-1", "0", "1", "2", "3"} | YES | NO  # a greater number is no count, unless its column says so
_NAME_IT = msg("delete it, or name the column times, one_way or weight, under a header such as from,to,weight")


@dataclass(slots=True)
class Line:
    number: int  # in the text; 0 where a library read it
    source: str
    target: str
    times: int = 1
    one_way: bool | None = None  # None: as the whole figure is

    def fault(self, cause: str) -> BadInput:
        if self.number:
            return BadInput(on_line(self.number, cause))
        return BadInput(msg("{source} to {target}: {cause}", source=self.source, target=self.target, cause=cause))


def plain(name: str) -> str:
    """The same for one_way, 'One way' and oneWay."""
    return re.sub(r"(?<=\w)[\s_-]+(?=\w)", "", name.lower().strip()).removesuffix(".0")


@functools.lru_cache(maxsize=256)
def is_harmless(name: str) -> bool:
    return bool(_HARMLESS.search(plain(name))) and not _DIRECTION.search(plain(name))


def _direct(line: Line, name: str, value: str) -> None:
    is_a_flag = "direction" not in name.removeprefix("bidirection") and name != "dir"
    if value in _WAYS or value == "none":
        line.one_way = value in _FORWARD | _BACKWARD
    elif is_a_flag and value in YES | NO:
        line.one_way = (value in YES) != bool(_TWO_WAY.search(name))
    else:
        raise line.fault(msg("cannot read {value!r} as a direction; write one-way or two-way", value=value[:20]))
    if value in _BACKWARD:
        line.source, line.target = line.target, line.source


def apply(name: str, cells: list[tuple[Line, str]], nodes: Collection[str]) -> bool:
    """Returns whether the column was used. Raises BadInput if it may hold counts, switches or nodes, and cannot be."""
    key, values = plain(name), {plain(value) for _, value in cells}
    is_a_direction, is_a_count = bool(_DIRECTION.search(key)) or values <= _WAYS, bool(_COUNT.fullmatch(key))
    has_nodes = any(value in nodes and not value.isdecimal() for _, value in cells)
    is_in_doubt = has_nodes or (values <= _SWITCHES and not (name == UNNAMED and values == {"1"}))
    for line, value in cells:
        if is_a_direction:
            _direct(line, key, plain(value))
        elif is_a_count and re.fullmatch(r"[1-9]\d{0,6}", plain(value)):
            line.times = int(plain(value))
        elif is_a_count:
            raise line.fault(msg("{name} is {value!r}; expected a count such as 1 or 2", name=name, value=value[:20]))
        elif is_in_doubt or _RULE_WORDS.search(value) or plain(value) in _WAYS:
            raise line.fault(
                msg(
                    "{value!r} in the column {name!r} may change the figure; {how}",
                    value=value[:20],
                    name=shortened(name, 30),
                    how=_NAME_IT,
                )
            )
    return is_a_direction or is_a_count
