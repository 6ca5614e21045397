"""Ink is evidence for one line only: weighing strokes that lie along each other."""

import math
from dataclasses import replace

import numpy as np

from autoplay.core.geometry import Array
from autoplay.puzzles.one_stroke.read.scores import LineScore
from autoplay.puzzles.one_stroke.read.sheet import Sheet
from autoplay.puzzles.one_stroke.read.strokes import Stroke, gaps_to_each, normals, spaced, span
from autoplay.vision.compare import sample

_HOPELESS = -9  # odds under which a proposal is forgotten
_STRAIGHT = 1  # odds for a straight stroke, and against a curve: curves are fitted to the ink, so they always lie on it
_BORROWED = 9  # odds against a stroke that lies wholly on other lines
_ENOUGH_OWN = 0.7  # share of a stroke; lines cross, and run together near their nodes
_HIDDEN = 8  # odds against a line of which nothing shows: games keep theirs in sight
_TOUCHING = 2.8  # radii between the middles of two nodes


class _Overlaps:
    """How near each stroke comes to the points of every other that no node hides."""

    def __init__(self, sheet: Sheet, strokes: list[Stroke]) -> None:
        dense = [spaced(stroke.path, max(3, span(stroke.path) / 24)) for stroke in strokes]
        points = np.vstack(dense)
        owner = np.repeat(np.arange(len(strokes)), [len(part) for part in dense])
        is_seen = sample(sheet.discs, points) == 0
        self.owner = owner[is_seen]
        self.seen = np.bincount(self.owner, minlength=len(strokes))
        self.gaps = gaps_to_each(points[is_seen], [stroke.path for stroke in strokes])  # (strokes, points)
        self.gaps[self.owner, np.arange(len(self.owner))] = np.inf

    def share_along(self, index: int, others: list[int], near: float) -> float:
        is_near = self.gaps[others][:, self.owner == index].min(axis=0) < near
        return float(is_near.sum() / max(len(is_near), 1))

    def shares_on(self, is_covered: Array) -> Array:
        return np.bincount(self.owner, is_covered, len(self.seen)) / np.maximum(self.seen, 1)


def _distinct(strokes: list[Stroke], odds: Array, overlaps: _Overlaps, width: float) -> Array:
    """Which are not just a likelier stroke between the same nodes, seen a little off."""
    is_distinct = np.zeros(len(strokes), bool)
    between: dict[frozenset[int], list[int]] = {}
    for index in np.argsort(-odds).tolist():
        twins = between.setdefault(strokes[index].ends, [])
        if not twins or overlaps.share_along(index, twins, width + 5) < 0.6:
            twins.append(index)
            is_distinct[index] = True
    return is_distinct


def _is_hidden(sheet: Sheet, stroke: Stroke) -> bool:
    """Between nodes that all but touch, the networks imagine a line. The gap must show the lines' colour."""
    if stroke.curved or math.dist(*stroke.path) > _TOUCHING * sheet.radius:
        return False
    near_middle = stroke.path.mean(axis=0) + np.array([[-1], [0], [1]]) * normals(stroke.path)[0]
    colours = sample(sheet.marks.picture, near_middle).astype(float)
    page = sheet.marks.page_colour
    return bool(np.abs(colours - page).max() < 0.5 * np.abs(sheet.marks.line_colour - page).max())


def weighed(sheet: Sheet, scores: dict[Stroke, LineScore], width: float) -> dict[Stroke, LineScore]:
    """The scores, less what each stroke owes to the ink of other lines. The least likely gives way first."""
    strokes = [stroke for stroke in scores if scores[stroke].odds > _HOPELESS]
    if not strokes:
        return {}
    overlaps = _Overlaps(sheet, strokes)
    alone = np.array([scores[stroke].odds + (-_STRAIGHT if stroke.curved else _STRAIGHT) for stroke in strokes])
    alone -= _HIDDEN * np.array([_is_hidden(sheet, stroke) for stroke in strokes])
    is_distinct = _distinct(strokes, alone, overlaps, width)
    runs_by = overlaps.gaps < 0.4 * width + 2
    is_kept = is_distinct & (alone > 0)
    while True:
        own = 1 - overlaps.shares_on(runs_by[is_kept].sum(axis=0) > 0)
        odds = alone - _BORROWED * np.maximum(0, 1 - own / _ENOUGH_OWN)
        weakest = np.where(is_kept, odds, np.inf).argmin()
        if not is_kept[weakest] or odds[weakest] > 0:
            break
        is_kept[weakest] = False
    odds = np.where(is_kept, odds, np.minimum(odds, 0))
    return {strokes[i]: replace(scores[strokes[i]], odds=float(odds[i])) for i in np.flatnonzero(is_distinct)}
