"""Weighing arrows: one is evidence for a single line, and a finger that points at a node is none."""

from dataclasses import replace
from itertools import combinations
from typing import NamedTuple

import cv2
import numpy as np

from autoplay.core.geometry import Array, Box
from autoplay.puzzles.one_stroke.read.ink import STRIDE
from autoplay.puzzles.one_stroke.read.scores import BOTH_WAYS, LineScore
from autoplay.puzzles.one_stroke.read.sheet import Sheet
from autoplay.puzzles.one_stroke.read.strokes import Stroke, normals, spaced
from autoplay.vision.compare import sample

_ONE_HEAD = 5  # pixels within which two lines meet the same arrow
_A_HEAD = 0.5  # of a line's strongest sign of an arrow
_FINGER = 5  # node radii from the node that it points at
_PALM = 0.7  # node radii, of the largest disc that fits in it; an arrow that stands by a node is slimmer
_ONE_COLOUR = 40  # levels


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


def _may_be_a_finger(sheet: Sheet, heads: _Heads) -> bool:
    """Whether they lie on a thick patch that reaches a node, and has neither the page's colour nor the lines'."""
    marks, middle = sheet.marks, heads.places.mean(axis=0)
    if np.linalg.norm(sheet.nodes - middle, axis=1).min() > _FINGER * sheet.radius:
        return False
    colour = np.median(sample(marks.picture, heads.places), axis=0)
    if min(np.abs(colour - usual).max() for usual in (marks.page_colour, marks.line_colour)) < _ONE_COLOUR:
        return False
    near = Box.around(heads.places).grown(_FINGER * sheet.radius).overlap(Box.of(marks.picture))
    has_its_colour = np.abs(near.cut(marks.picture) - colour).max(axis=2) < _ONE_COLOUR
    is_on_a_node = near.cut(sheet.discs) > 0
    patches = cv2.connectedComponents((has_its_colour & ~is_on_a_node).astype(np.uint8))[1]
    cols, rows = np.minimum(heads.places - near[:2], np.subtract(patches.shape[::-1], 1)).astype(int).T
    patch = (np.isin(patches, patches[rows, cols]) & (patches > 0)).astype(np.uint8)
    reaches_a_node = cv2.dilate(patch, np.ones((5, 5), np.uint8))[is_on_a_node].any()
    depth = cv2.distanceTransform(np.pad(patch, 1), cv2.DIST_L2, 3)
    return bool(reaches_a_node and depth.max() > _PALM * sheet.radius)


def _doubted(score: LineScore) -> LineScore:
    """Two-way is likelier, but not by enough to be read so."""
    ways = score.ways.copy()
    ways[BOTH_WAYS] = ways.max() + 1
    return replace(score, ways=ways)


def weighed(sheet: Sheet, scores: dict[Stroke, LineScore]) -> dict[Stroke, LineScore]:
    """Of two lines whose only arrow is the same, the one that it lies more across has it in doubt."""
    one_way = [stroke for stroke, score in scores.items() if score.odds > 0 and score.ways.argmax() != BOTH_WAYS]
    heads = {stroke: _heads(sheet, stroke) for stroke in one_way}
    shared = (pair for pair in combinations(one_way, 2) if _are_one(heads[pair[0]], heads[pair[1]]))
    in_doubt = {max(pair, key=lambda stroke: heads[stroke].slant) for pair in shared}
    thick = [stroke for stroke in one_way if _may_be_a_finger(sheet, heads[stroke])]
    # A page has one finger. Such patches in several places are this game's arrows.
    if thick and np.ptp(np.vstack([heads[stroke].places for stroke in thick]), axis=0).max() < _FINGER * sheet.radius:
        in_doubt.update(thick)
    return {stroke: _doubted(score) if stroke in in_doubt else score for stroke, score in scores.items()}
