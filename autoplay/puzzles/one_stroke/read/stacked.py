"""Lines that lie along others. Where lines are translucent, such a stretch is stronger than the rest."""

import numpy as np

from autoplay.core.geometry import Array
from autoplay.puzzles.one_stroke import rules
from autoplay.puzzles.one_stroke.read import traits
from autoplay.puzzles.one_stroke.read.appearance import Appearance
from autoplay.puzzles.one_stroke.rules import OneStroke

_STEP = 1.35  # two coats of a line that is up to 60% opaque are at least so much stronger than one
_MOST = 2.3  # and they are never twice as strong, but for noise
_EVEN = 1.25  # from the weakest line of one coat to the strongest
_IN_LINE = -0.998  # cosine


def _stronger(looks: Appearance, is_plain: Array) -> Array:
    """The plain lines with two coats of one ink, if all the others have one."""
    none = np.zeros(len(is_plain), bool)
    order = np.sort(looks.strengths[is_plain]) + 1e-9
    if len(order) < 3 or not traits.is_one_colour(looks.colours[is_plain], looks.page):
        return none
    first = int((order[1:] / order[:-1]).argmax()) + 1
    single, double = order[:first], order[first:]
    is_a_step = _STEP < np.median(double) / np.median(single) < _MOST and double[0] > _EVEN * single[-1]
    is_even = max(single[-1] / single[0], double[-1] / double[0]) < _EVEN
    stronger = is_plain & (looks.strengths > single[-1])
    is_deeper = (
        looks.contrasts[stronger].min() > _EVEN * np.median(looks.contrasts[is_plain & ~stronger])
        if is_a_step
        else False
    )
    return stronger if is_deeper and is_even else none  # deeper in colour, and not just broader


def _straight_on(figure: OneStroke, line: int, node: int) -> int | None:
    """The line that leaves this end of a line the way that it came."""
    places, ends = rules.places(figure), rules.ends(figure)
    ways = places[np.where(ends[:, 0] == node, ends[:, 1], ends[:, 0])] - places[node]
    ways /= np.linalg.norm(ways, axis=1, keepdims=True) + 1e-9
    is_straight = np.array([edge.path is None for edge in figure.edges])
    found = np.flatnonzero((ends == node).any(axis=1) & is_straight & (ways @ ways[line] < _IN_LINE))
    return int(found[0]) if len(found) and is_straight[line] else None


def stretches(figure: OneStroke, looks: Appearance) -> list[tuple[int, int]]:
    """The end nodes of each stronger stretch. None count unless one of them could be a part of a longer line."""
    is_plain = np.array([edge.times == 1 and not edge.one_way for edge in figure.edges])
    ends, is_stronger = rules.ends(figure), _stronger(looks, is_plain)
    found, runs_on = set(), False
    for line in np.flatnonzero(is_stronger).tolist():
        tips = []
        for node in ends[line].tolist():
            last = line
            while (onward := _straight_on(figure, last, node)) is not None and is_stronger[onward]:
                last, node = onward, int(ends[onward].sum()) - node
            runs_on |= onward is not None or last != line
            tips.append(node)
        found.add((min(tips), max(tips)))
    return sorted(found) if runs_on else []
