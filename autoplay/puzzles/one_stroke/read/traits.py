"""What a line or node is besides its place: its colour, red and so drawn twice, or the marked start."""

import numpy as np

from autoplay.geometry import Array, Frame
from autoplay.puzzles.one_stroke.read.strokes import gaps, normals, spaced
from autoplay.vision.compare import sample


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


def colours(frame: Frame, lines: list[Array], width: float) -> Array:
    """(lines, 3), from the places where each line shows: gaps between dashes don't count, and arrows are outvoted."""
    offsets = np.array([0, -0.2 * width, 0.2 * width, -0.5 * width - 3, 0.5 * width + 3])
    seen, contrasts = [], []
    for line in lines:
        values = sample(frame, line[:, :1] + offsets[:, None] * line[:, 1:]).astype(np.float32)
        contrast = np.abs(values[:, :3] - np.median(values[:, 3:], axis=(0, 1))).sum(axis=2)
        seen.append(values[np.arange(len(values)), contrast.argmax(axis=1)])
        contrasts.append(contrast.max(axis=1))
    plain = np.array([np.quantile(contrast, 0.75) for contrast in contrasts])
    least = 0.7 * np.minimum(plain, np.median(plain))
    return np.array([np.median(own[c >= bar], axis=0) for own, c, bar in zip(seen, contrasts, least, strict=True)])


def _redness(colour: Array) -> Array:
    blue, green, red = colour.T
    return (red - 0.8 * green - 0.2 * blue - np.maximum(0, blue - red)) / (np.maximum(red, green) + 40)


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
