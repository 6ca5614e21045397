"""An arrow is evidence for one line only: weighing lines that cross under it."""

from dataclasses import replace
from itertools import combinations
from typing import NamedTuple

import numpy as np

from autoplay.core.geometry import Array
from autoplay.puzzles.one_stroke.read.ink import STRIDE
from autoplay.puzzles.one_stroke.read.scores import BOTH_WAYS, LineScore
from autoplay.puzzles.one_stroke.read.sheet import Sheet
from autoplay.puzzles.one_stroke.read.strokes import Stroke, normals, spaced
from autoplay.vision.compare import sample

_ONE_HEAD = 5  # pixels within which two lines meet the same arrow
_A_HEAD = 0.5  # of a line's strongest sign of an arrow


class _Heads(NamedTuple):
    places: Array  # (n, 2): where a line shows an arrow
    slant: float  # sine, from the line to the arrow's own way


def _heads(sheet: Sheet, stroke: Stroke) -> _Heads:
    points = spaced(stroke.path, 2)
    ways = sample(sheet.marks.signs, points / STRIDE)[:, 2:]
    strengths = np.hypot(*ways.T) + 1e-9
    best = strengths.argmax()
    slant = abs(ways[best] @ normals(points)[best]) / strengths[best]
    return _Heads(points[strengths >= _A_HEAD * strengths[best]], float(slant))


def _are_one(some: _Heads, others: _Heads) -> bool:
    middles = some.places.mean(axis=0), others.places.mean(axis=0)
    is_single = max(np.ptp(heads.places, axis=0).max() for heads in (some, others)) < 3 * _ONE_HEAD
    return bool(is_single and np.linalg.norm(middles[0] - middles[1]) < _ONE_HEAD)


def weighed(sheet: Sheet, scores: dict[Stroke, LineScore]) -> dict[Stroke, LineScore]:
    """Of two lines whose only arrow is the same, the one that it lies more across has it in doubt."""
    one_way = [stroke for stroke, score in scores.items() if score.odds > 0 and score.ways.argmax() != BOTH_WAYS]
    heads = {stroke: _heads(sheet, stroke) for stroke in one_way}
    scores = dict(scores)
    for pair in combinations(one_way, 2):
        if _are_one(heads[pair[0]], heads[pair[1]]):
            crossed = max(pair, key=lambda stroke: heads[stroke].slant)
            ways = scores[crossed].ways.copy()
            ways[BOTH_WAYS] = ways.max() + 1  # likelier, but two arrows may lie on each other
            scores[crossed] = replace(scores[crossed], ways=ways)
    return scores
