"""What a line or node is besides its place: drawn twice, one-way, or the marked start."""

import numpy as np

from autoplay.geometry import Array, Box, Frame
from autoplay.puzzles.one_stroke.read.strokes import Sheet, Stroke, gaps, normals, spaced
from autoplay.vision.compare import sample

ARROW_SURE = 0.36
_ENOUGH = 32  # points along a line, for a median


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
    """(lines, 3), from the places where each line stands out most: so gaps between dashes don't count."""
    found = []
    for line in lines:
        offsets = np.array([0, -0.2 * width, 0.2 * width, -0.5 * width - 3, 0.5 * width + 3])
        values = sample(frame, line[:, :1] + offsets[:, None] * line[:, 1:]).astype(np.float32)
        contrast = np.abs(values[:, :3] - np.median(values[:, 3:], axis=(0, 1))).sum(axis=2)
        best = values[np.arange(len(values)), contrast.argmax(axis=1)]
        found.append(np.median(best[contrast.max(axis=1) >= np.median(contrast.max(axis=1))], axis=0))
    return np.array(found)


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


def _split(sheet: Sheet, stroke: Stroke, page: Array) -> bool:
    points = spaced(stroke.path, 3)
    seen = sample(sheet.discs, points) == 0
    if seen.sum() < 3:
        return False
    across = np.linspace(-1, 1, 25)[:, None] * (2 * sheet.width + 4)
    some = np.flatnonzero(seen)[:: 1 + seen.sum() // _ENOUGH]
    profile = np.median(sheet.pixels(points[some, None] + across * normals(points)[some, None]), axis=0)
    ink = np.abs(profile - page).max(axis=1)
    weaker, stronger = sorted((ink[1:11].max(), ink[14:-1].max()))
    hollow = (
        weaker > max(20, 0.6 * stronger) and max(ink[12], ink[0]) < 0.35 * weaker and sheet.width < 0.7 * sheet.radius
    )
    return bool(hollow or np.percentile(sample(sheet.marks.double, points[seen]), 25) > 0.5)


def doubled(sheet: Sheet, strokes: list[Stroke]) -> set[Stroke]:
    """Those drawn as two strokes side by side. If all are, that is just this game's line."""
    page = np.median(Box.around(sheet.nodes).grown(3 * sheet.radius).cut(sheet.marks.picture)[::3, ::3], axis=(0, 1))
    found = {stroke for stroke in strokes if _split(sheet, stroke, page)}
    return found if len(found) < len(strokes) else set()


def arrows(sheet: Sheet, strokes: list[Stroke]) -> dict[Stroke, tuple[bool, float]]:
    """For each stroke with a possible arrow: whether it points from a to b, and how likely the arrow is."""
    found: dict[Stroke, tuple[bool, float]] = {}
    for x, y, dx, dy, likelihood in sheet.marks.arrows:
        place, best = np.array([[x, y]]), None
        if np.linalg.norm(sheet.nodes - place, axis=1).min() < 1.3 * sheet.radius:
            continue
        for stroke in strokes:
            if (gap := gaps(place, stroke.path)[0]) < 0.5 * sheet.width + 2.5:
                points = spaced(stroke.path, 2)
                at = int(np.linalg.norm(points - place, axis=1).argmin())
                nx, ny = normals(points)[at]
                along = (dy * nx - dx * ny) / max(np.hypot(dx, dy), 0.5)
                fit = abs(along) - 0.1 * gap
                if best is None or fit > best[0]:
                    best = fit, stroke, along
        if best and best[1] not in found:
            found[best[1]] = bool(best[2] > 0), float(likelihood * min(1, abs(best[2]) / 0.6))
    return found


def marked_node(sheet: Sheet) -> int | None:
    """The one node that looks unlike the rest, judged by its rim, since what is inside may differ for each."""
    angles = np.linspace(0, 2 * np.pi, 20, endpoint=False)
    ring = np.stack([np.cos(angles), np.sin(angles)], axis=1) * sheet.radius
    rims = np.hstack(
        [np.median(sample(sheet.marks.picture, sheet.nodes[:, None] + ring * r), axis=1) for r in (0.65, 0.85)]
    )
    odd = np.abs(rims - np.median(rims, axis=0)).max(axis=1)
    second, first = np.argsort(odd)[-2:]
    return int(first) if len(odd) > 2 and odd[first] > 25 and odd[first] > 1.6 * odd[second] else None
