"""What a line is besides its place: its colour, and whether that is red and so says twice."""

import colorsys

import numpy as np

from autoplay.core.geometry import Array, Frame
from autoplay.puzzles.one_stroke.read.strokes import gaps_to_each, normals, spaced, span
from autoplay.vision.compare import sample

_SHOWS = 0.25  # of the usual contrast with the page, at a point that is on a dash
_MISSED = 0.05  # and at a line that runs beside its samples
_ONE_COLOUR = 25  # levels
_UNCOVERED = 0.15  # share of a line
_PLAINLY_RED = 0.4  # redness
SAME_TINT = 0.985  # cosine
_RED_HUES = -45, 16  # degrees, from pink to vermilion


def own_points(paths: list[Array], nodes: Array, radius: float, width: float) -> list[Array]:
    """For each line, (n, 2, 2): points that no node or other line covers, and the normal at each."""
    dense = [spaced(path, max(1.5, span(path) / 28)) for path in paths]
    every = np.concatenate(dense)
    counts = [len(points) for points in dense]
    to_lines = gaps_to_each(every, paths)
    to_lines[np.repeat(np.arange(len(paths)), counts), np.arange(len(every))] = np.inf
    clear = np.hypot(*(every.T[:, None] - nodes.T[:, :, None])).min(axis=0) - radius
    room = np.minimum(to_lines.min(axis=0), np.where(clear > 0.6 * radius, np.inf, clear - 0.6 * radius + width))
    found = []
    for points, mine in zip(dense, np.split(room, np.cumsum(counts)[:-1]), strict=True):
        keep = mine >= min(width + 1, np.sort(mine)[-min(3, len(mine))])
        found.append(np.stack([points[keep], normals(points)[keep]], axis=1))
    return found


def quantile(values: Array, part: float) -> Array:
    """Along the first axis. On so few values NumPy's own takes ten times as long."""
    return np.sort(values, axis=0)[round(part * (len(values) - 1))]


def colours(frame: Frame, lines: list[Array], width: float, are_bare: list[Array] | None = None) -> Array:
    """(lines, 3), from where each line shows: not between dashes, and if possible where it is bare of marks."""
    are_bare = are_bare or [np.ones(len(line), bool) for line in lines]
    offsets = np.array([0, -0.2 * width, 0.2 * width, -0.5 * width - 3, 0.5 * width + 3])
    every = np.concatenate(lines)
    samples = sample(frame, every[:, :1] + offsets[:, None] * every[:, 1:]).astype(np.float32)
    seen, contrasts = [], []
    for values in np.split(samples, np.cumsum([len(line) for line in lines])[:-1]):
        contrast = np.abs(values[:, :3] - quantile(values[:, 3:].reshape(-1, 3), 0.5)).sum(axis=2)
        seen.append(values[np.arange(len(values)), contrast.argmax(axis=1)])
        contrasts.append(contrast.max(axis=1))
    plain = np.array([quantile(contrast, 0.8) for contrast in contrasts])
    found = []
    for own, contrast, is_bare, usual in zip(
        seen, contrasts, are_bare, np.minimum(plain, np.median(plain)), strict=True
    ):
        shows = contrast >= 0.7 * usual
        if (contrast[is_bare] > _SHOWS * usual).any():
            shows = is_bare & (contrast >= 0.7 * quantile(contrast[is_bare], 0.8))
        found.append(quantile(own[shows], 0.5))
    return _uncovered(np.array(found), seen)


def _uncovered(found: Array, seen: list[Array]) -> Array:
    """A colour that one line alone has is a finger's or a badge's, if part of that line has another line's."""
    is_shared = (np.abs(found[:, None] - found).max(axis=2) < _ONE_COLOUR).sum(axis=1) > 1
    for line in np.flatnonzero(~is_shared) if is_shared.any() else ():
        is_known = np.abs(seen[line][:, None] - found[is_shared]).max(axis=2).min(axis=1) < _ONE_COLOUR
        if is_known.mean() >= _UNCOVERED and _redness(found[line]) < _PLAINLY_RED:
            found[line] = quantile(seen[line][is_known], 0.5)
    return found


def _redness(colour: Array) -> Array:
    blue, green, red = colour.T
    return (red - 0.8 * green - 0.2 * blue - np.maximum(0, blue - red)) / (np.maximum(red, green) + 40)


def is_truly_red(colour: Array, page: Array) -> bool:
    """And not orange, yellow or purple; as it shows, or as it would on grey if the page shows through it."""
    tint = colour - page
    hues = (colorsys.rgb_to_hsv(*shade[::-1].tolist())[0] for shade in (colour, tint - tint.min()))
    return any(_RED_HUES[0] <= (360 * hue + 180) % 360 - 180 <= _RED_HUES[1] for hue in hues)


def is_one_colour(colour: Array, page: Array) -> bool:
    """Whether the lines differ only in how much of the page shows through, as thin ones do."""
    tints = colour - page
    strengths = np.linalg.norm(tints, axis=1, keepdims=True) + 1e-9
    tints = (tints / strengths)[strengths[:, 0] > _MISSED * np.median(strengths)]
    return bool((tints @ tints.T).min() > SAME_TINT)


def _red_lines(colour: Array) -> Array:
    """Where the lines come in two colours, the red or pink ones. Relative, so a tinted screen changes nothing."""
    redness = _redness(colour)
    order = np.sort(redness)
    steps = np.diff(order)
    # The lowest clear step above which everything is red.
    for index in np.flatnonzero((steps > 0.1) & (steps >= 0.5 * steps[order[1:] > 0.16].max(initial=0))):
        if order[index + 1] > 0.16 and order[index] < 0.5 and steps[index] > 0.35 * np.ptp(order[index + 1 :]):
            return redness > order[index]
    return np.zeros(len(colour), bool)


def twice_lines(colour: Array, page: Array, has_rails: bool) -> Array:
    """Those that their colour says so of. It says nothing in a game that shows twice lines as rails."""
    return np.zeros(len(colour), bool) if has_rails or is_one_colour(colour, page) else _red_lines(colour)
