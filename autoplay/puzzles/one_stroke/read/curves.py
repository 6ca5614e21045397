"""Proposing curves of the shapes that games draw, where ink is left over."""

from collections.abc import Iterator

import numpy as np

from autoplay.core.geometry import Array
from autoplay.puzzles.one_stroke.read.sheet import TRACE, Sheet
from autoplay.puzzles.one_stroke.read.strokes import Stroke
from autoplay.vision.compare import sample

_MOST_PAIRS = 500  # the nearest ones; curves seldom join far nodes of a large figure
_MOST_BULGE = 3  # chords
# Where along a curve to look for ink: at few places first, as most curves fail there.
_SIEVES = np.array([2]) / 6, np.array([4]) / 6, np.array([1, 5]) / 6, np.arange(1, 13) / 13
_ALONG = np.linspace(0, 1, 49)  # a multiple of four steps, so that corners are among the points
_LEAST_FRESH = 0.06  # share of a curve that is ink left over
# More than these, and it is a pattern or a photograph. They bound the time.
_MOST_ON_INK = 6_000  # of one family
_MOST_CURVES = 80


def _shapes(bulge: Array, family: str, t: Array) -> Array:
    """(n, len(t), 2): points along curves from (0, 0) to (1, 0) whose middle is `bulge` off the chord."""
    bulge = bulge[:, None]
    if family == "arc":
        half = 2 * np.arctan(2 * bulge)
        angle = (2 * t - 1) * half
        chord = 2 * np.sin(half)
        return np.stack([0.5 + np.sin(angle) / chord, (np.cos(angle) - np.cos(half)) / chord], axis=2)
    along, rise = {
        "bow": (t, 4 * t * (1 - t)),
        "bend": (t, 1 - abs(2 * t - 1)),
        "bracket": (np.clip(2 * t - 0.5, 0, 1), np.minimum(1, 2 - abs(4 * t - 2))),
    }[family]
    return np.stack(np.broadcast_arrays(along, bulge * rise), axis=2)


def _symmetric(sheet: Sheet, pairs: Array, width: float) -> Iterator[tuple[Array, Array]]:
    """For each family, the pairs of nodes and the paths between them that show a trace of ink."""
    starts, ends = sheet.nodes[pairs.T]
    chords = ends - starts
    axes = np.stack([chords, chords[:, ::-1] * (-1, 1)], axis=1)
    height, breadth = sheet.discs.shape
    reach = np.arange(sheet.least_bulge(width), max(height, breadth), 1.0)
    bulge = np.r_[-reach, reach] / np.linalg.norm(chords, axis=1)[:, None]  # (pairs, rises)
    x, y = ((starts + chords / 2)[:, axis, None] + bulge * axes[:, 1, axis, None] for axis in (0, 1))
    keep = (abs(bulge) < _MOST_BULGE) & (x > 0) & (y > 0) & (x < breadth) & (y < height)
    keep[keep] = sample(sheet.passable, np.stack([x[keep], y[keep]], axis=1)) > 2 * TRACE
    for family in ("arc", "bow", "bend", "bracket"):
        which, bulges = np.nonzero(keep)[0], bulge[keep]
        for shares in _SIEVES:
            paths = starts[which, None] + _shapes(bulges, family, shares) @ axes[which]
            misses = (sample(sheet.passable, paths) < TRACE).sum(axis=1)
            is_on_ink = misses <= len(shares) // 10
            which, bulges = which[is_on_ink], bulges[is_on_ink]
        if len(which) <= _MOST_ON_INK:
            yield pairs[which], starts[which, None] + _shapes(bulges, family, _ALONG) @ axes[which]


def _elbows(sheet: Sheet, pairs: Array) -> Iterator[tuple[Array, Array]]:
    """Across and then down, or down and then across; with a sharp corner or a round one."""
    is_slanted = np.ptp(sheet.nodes[pairs], axis=1).min(axis=1) > 2 * sheet.radius
    starts, ends = sheet.nodes[pairs[is_slanted].T]
    sharp = np.stack([np.minimum(1, 2 * _ALONG), np.maximum(0, 2 * _ALONG - 1)], axis=1)
    rounded = np.stack([1 - (1 - _ALONG) ** 2, _ALONG**2], axis=1)
    for shape in (sharp, sharp[:, ::-1], rounded, rounded[:, ::-1]):
        yield pairs[is_slanted], starts[:, None] + shape * (ends - starts)[:, None]


def fitted(sheet: Sheet, left: Array, width: float) -> list[Stroke]:
    """Curves between two nodes that lie on ink, some of it left over. Of like ones, the one that fits best."""
    pairs = np.stack(np.triu_indices(len(sheet.nodes), 1), axis=1)
    lengths = np.linalg.norm(np.ptp(sheet.nodes[pairs], axis=1), axis=1)
    pairs = pairs[np.argsort(lengths)[:_MOST_PAIRS]]
    ridge = np.maximum(sheet.ridge, sheet.discs * np.float32(0.7))
    found: list[tuple[float, Stroke]] = []
    for ends, paths in (*_symmetric(sheet, pairs, width), *_elbows(sheet, pairs)):
        fits = sample(ridge, paths).mean(axis=1)
        is_on_ink = (sample(sheet.passable, paths) > TRACE).mean(axis=1) > 0.9
        is_fresh = sample(left, paths).mean(axis=1) > _LEAST_FRESH
        for index in np.flatnonzero(is_on_ink & is_fresh):
            a, b = ends[index].tolist()
            found.append((fits[index], Stroke(a, b, paths[index])))
    chosen: list[Stroke] = []
    middles: dict[frozenset[int], list[Array]] = {}
    for _, stroke in sorted(found, key=lambda item: -item[0]):
        middle = stroke.path[len(stroke.path) // 2]
        others = middles.setdefault(stroke.ends, [])
        if all(np.hypot(*(other - middle)) > width + 4 for other in others) and not sheet.runs_through_node(stroke):
            others.append(middle)
            chosen.append(stroke)
            if len(chosen) == _MOST_CURVES:
                break
    return chosen
