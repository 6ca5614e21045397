"""Choosing the likeliest whole figure, and weighing it against every other."""

import math
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import combinations

from autoplay.core.geometry import Box
from autoplay.core.messages import msg
from autoplay.puzzles.one_stroke.read.scores import LineScore
from autoplay.puzzles.one_stroke.read.strokes import Stroke

_NO_TRAIL = 3.5  # odds against a figure without a trail: games show none, and diagrams few
_TRAIL_BY_CHANCE = 0.3  # share of wrong readings that have a trail
_WORTH_TRYING = 8  # the most odds against a figure that is still drawn up and solved
_MOST_RIVALS = 3
_MOST_TRIED = 6  # close calls
# Made once, as every line of every draft has its close calls.
_LINE_IN_DOUBT = msg("a line is unclear")
_TWICE_IN_DOUBT = msg("a line may or may not be drawn twice")
_ARROW_IN_DOUBT = msg("an arrow is unclear")


@dataclass(frozen=True)
class Line:
    is_present: bool
    is_twice: bool
    way: int  # as in LineScore.ways


Figure = Mapping[Stroke, Line]


@dataclass(frozen=True)
class Doubt:
    """A way in which the figure may be other than it seems."""

    against: float  # odds
    what: str
    place: Box


@dataclass(frozen=True)
class _CloseCall(Doubt):
    stroke: Stroke
    change: dict[str, bool | int]


@dataclass(frozen=True)
class Choice:
    figure: Figure
    odds: float  # that it is the right one
    doubts: list[Doubt]  # the gravest first
    rivals: list[Figure]  # the next likeliest, a few
    odds_with_rivals: float  # that it or one of those is right


def _close_calls(stroke: Stroke, score: LineScore, line: Line) -> Iterator[_CloseCall]:
    place = Box.around(stroke.path)
    yield _CloseCall(abs(score.odds), _LINE_IN_DOUBT, place, stroke, {"is_present": not line.is_present})
    if line.is_present:
        yield _CloseCall(abs(score.doubled), _TWICE_IN_DOUBT, place, stroke, {"is_twice": not line.is_twice})
        other = int(score.ways.argsort()[-2])
        against = score.ways[line.way] - score.ways[other]
        yield _CloseCall(against, _ARROW_IN_DOUBT, place, stroke, {"way": other})


def choose(scores: Mapping[Stroke, LineScore], others: Sequence[Doubt], has_trail: Callable[[Figure], bool]) -> Choice:
    """Each close call is tried the other way, alone and together. `others` are doubts that cannot be tried."""
    seen = {stroke: Line(s.odds > 0, s.doubled > 0, int(s.ways.argmax())) for stroke, s in scores.items()}
    calls = [call for stroke, line in seen.items() for call in _close_calls(stroke, scores[stroke], line)]
    calls.sort(key=lambda call: call.against)
    tried = [call for call in calls[:_MOST_TRIED] if call.against < _WORTH_TRYING]

    weighed: list[tuple[float, Figure]] = []
    for turned in (turned for count in range(len(tried) + 1) for turned in combinations(tried, count)):
        against = sum(call.against for call in turned)
        if against < _WORTH_TRYING:
            figure = dict(seen)
            for call in turned:
                figure[call.stroke] = replace(figure[call.stroke], **call.change)  # type: ignore[arg-type]
            present = {stroke: line for stroke, line in figure.items() if line.is_present}
            if present and all(present != other for _, other in weighed):
                weighed.append((math.exp(-against - (0 if has_trail(present) else _NO_TRAIL)), present))
    weighed.sort(key=lambda item: -item[0])
    (weight, best), *rivals = weighed
    near = sum(weight for weight, _ in rivals[:_MOST_RIVALS])
    rest = sum(weight for weight, _ in rivals[_MOST_RIVALS:]) + 1e-9
    rest += _TRAIL_BY_CHANCE * sum(math.exp(-call.against) for call in calls[len(tried) :])
    rest += sum(math.exp(-max(doubt.against, -_WORTH_TRYING)) for doubt in others)
    doubts = sorted([*others, *calls[:_MOST_TRIED]], key=lambda doubt: doubt.against)
    nearest = [figure for _, figure in rivals[:_MOST_RIVALS]]
    return Choice(best, math.log(weight / (near + rest)), doubts, nearest, math.log((weight + near) / rest))
