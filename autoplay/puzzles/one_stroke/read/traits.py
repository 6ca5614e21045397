"""What a line or node is besides its place: its colour, red and so drawn twice, or the marked start."""

import numpy as np

from autoplay.core.geometry import Array, Frame
from autoplay.puzzles.one_stroke.read.strokes import gaps, normals, spaced
from autoplay.vision.compare import sample

_SHOWS = 0.25  # of the usual contrast with the page, at a point that is on a dash
_MISSED = 0.05  # and at a line that runs beside its samples
_SAME_TINT = 0.985  # cosine


def own_points(paths: list[Array], nodes: Array, radius: float, width: float) -> list[Array]:
    """For each line, (n, 2, 2): points that no node or other line covers, and the normal at each."""
    dense = [spaced(path, max(1.5, np.linalg.norm(np.ptp(path, axis=0)) / 28)) for path in paths]  # type: ignore[arg-type]
    every = np.vstack(dense)
    owner = np.repeat(np.arange(len(paths)), [len(points) for points in dense])
    room = np.full(len(every), 1.5 * width + 2)
    for index, path in enumerate(paths):
        near = np.flatnonzero(
            (owner != index) & ((every > path.min(0) - 2 * width) & (every < path.max(0) + 2 * width)).all(1)
        )
        room[near] = np.minimum(room[near], gaps(every[near], path))
    clear = np.linalg.norm(every[:, None] - nodes, axis=2).min(axis=1) - radius
    room = np.minimum(room, np.where(clear > 0.6 * radius, np.inf, clear - 0.6 * radius + width))
    found = []
    for index, points in enumerate(dense):
        mine = room[owner == index]
        keep = mine >= min(width + 1, np.sort(mine)[-min(3, len(mine))])
        found.append(np.stack([points[keep], normals(points)[keep]], axis=1))
    return found


def colours(frame: Frame, lines: list[Array], width: float, are_bare: list[Array] | None = None) -> Array:
    """(lines, 3), from where each line shows: not between dashes, and if possible where it is bare of marks."""
    are_bare = are_bare or [np.ones(len(line), bool) for line in lines]
    offsets = np.array([0, -0.2 * width, 0.2 * width, -0.5 * width - 3, 0.5 * width + 3])
    seen, contrasts = [], []
    for line in lines:
        values = sample(frame, line[:, :1] + offsets[:, None] * line[:, 1:]).astype(np.float32)
        contrast = np.abs(values[:, :3] - np.median(values[:, 3:], axis=(0, 1))).sum(axis=2)
        seen.append(values[np.arange(len(values)), contrast.argmax(axis=1)])
        contrasts.append(contrast.max(axis=1))
    plain = np.array([np.quantile(contrast, 0.8) for contrast in contrasts])
    found = []
    for own, contrast, is_bare, usual in zip(
        seen, contrasts, are_bare, np.minimum(plain, np.median(plain)), strict=True
    ):
        shows = contrast >= 0.7 * usual
        if (contrast[is_bare] > _SHOWS * usual).any():
            shows = is_bare & (contrast >= 0.7 * np.quantile(contrast[is_bare], 0.8))
        found.append(np.median(own[shows], axis=0))
    return np.array(found)


def _redness(colour: Array) -> Array:
    blue, green, red = colour.T
    return (red - 0.8 * green - 0.2 * blue - np.maximum(0, blue - red)) / (np.maximum(red, green) + 40)


def is_one_colour(colour: Array, page: Array) -> bool:
    """Whether the lines differ only in how much of the page shows through, as thin ones do."""
    tints = colour - page
    strengths = np.linalg.norm(tints, axis=1, keepdims=True) + 1e-9
    tints = (tints / strengths)[strengths[:, 0] > _MISSED * np.median(strengths)]
    return bool((tints @ tints.T).min() > _SAME_TINT)


def red_lines(colour: Array) -> Array:
    """Where the lines come in two colours, the red or pink ones. Relative, so a tinted screen changes nothing."""
    redness = _redness(colour)
    order = np.sort(redness)
    steps = np.diff(order)
    # The lowest clear step above which everything is red.
    for index in np.flatnonzero((steps > 0.1) & (steps >= 0.5 * steps[order[1:] > 0.16].max(initial=0))):
        if order[index + 1] > 0.16 and order[index] < 0.5 and steps[index] > 0.35 * np.ptp(order[index + 1 :]):
            return redness > order[index]
    return np.zeros(len(colour), bool)


def marked_node(frame: Frame, nodes: Array, radius: float) -> int | None:
    """The one node that looks unlike the rest, judged by its rim, since what is inside may differ for each."""
    angles = np.linspace(0, 2 * np.pi, 20, endpoint=False)
    ring = np.stack([np.cos(angles), np.sin(angles)], axis=1) * radius
    rims = np.hstack([np.median(sample(frame, nodes[:, None] + ring * r), axis=1) for r in (0.65, 0.85)])
    odd = np.abs(rims - np.median(rims, axis=0)).max(axis=1)
    second, first = np.argsort(odd)[-2:]
    return int(first) if len(odd) > 2 and odd[first] > 25 and odd[first] > 1.6 * odd[second] else None
