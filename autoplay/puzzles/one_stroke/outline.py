"""A figure as read, in shapes."""

from collections import Counter

import numpy as np

from autoplay.core.geometry import Array, Box, Point
from autoplay.puzzles import outlines
from autoplay.puzzles.one_stroke import rules
from autoplay.puzzles.one_stroke.rules import OneStroke
from autoplay.puzzles.outlines import Outline, Shape

_OWN_VIEW = Box(0, 0, 600, 600)  # of a figure with no coordinates
_ALONG = np.linspace(0, 1, 25)[:, None]
_ARROW_AT, _TIMES_AT = 0.68, 0.36  # along a line: off its middle, where lines often cross


def places(puzzle: OneStroke, frame_box: Box | None = None) -> Array:
    """(nodes, 2). Those of a figure with no coordinates are on a circle in the frame."""
    nodes = rules.places(puzzle).reshape(-1, 2)
    if all(node.x is not None and node.y is not None for node in puzzle.nodes):
        return nodes
    view = frame_box or _OWN_VIEW
    return view.centre + 0.4 * min(view.width, view.height) * nodes


def lettering(nodes: Array, frame_box: Box | None) -> float:
    """Its size, by which all else is measured. It shrinks where nodes are many, so that they stay apart."""
    extent = float(np.ptp(nodes, axis=0).max()) if len(nodes) else 0
    least = min(frame_box.width, frame_box.height) / 50 if frame_box else 0
    return max(extent / max(24, 5 * len(nodes) ** 0.5), least) or _OWN_VIEW.width / 30


def courses(puzzle: OneStroke, nodes: Array, size: float) -> list[Array]:
    """Each line as a polyline. A loop is made round, and a second line between two nodes is bowed."""
    found = []
    seen: Counter[frozenset[int]] = Counter()
    for edge in puzzle.edges:
        pair, path = frozenset((edge.source, edge.target)), rules.course(edge, nodes)
        if not edge.path and len(pair) == 1:
            turn = 2 * np.pi * _ALONG
            path = path[0] + size * (1.5 + seen[pair] / 2) * np.hstack([np.sin(turn), np.cos(turn) - 1])
        elif not edge.path and seen[pair]:
            way = path[1] - path[0]
            sideways = way[::-1] * (1, -1) * (1 if edge.source < edge.target else -1)
            path = path[0] + way * _ALONG + sideways * seen[pair] * _ALONG * (1 - _ALONG) / 2
        seen[pair] += not edge.path
        found.append(path)
    return found


def along(path: Array, share: float) -> Point:
    run = np.concatenate([[0], np.cumsum(np.hypot(*np.diff(path, axis=0).T))])
    return float(np.interp(share * run[-1], run, path[:, 0])), float(np.interp(share * run[-1], run, path[:, 1]))


def _arrow(path: Array, size: float) -> Shape:
    way = np.subtract(along(path, _ARROW_AT + 0.01), along(path, _ARROW_AT - 0.01))
    way = way / (np.hypot(*way) or 1)
    corners = np.array([(1, 0), (-0.8, 0.8), (-0.8, -0.8)]) @ np.array([way, (-way[1], way[0])])
    return outlines.through("polygon", "arrow", along(path, _ARROW_AT) + 0.8 * size * corners, size / 10)


def shapes(puzzle: OneStroke, nodes: Array, size: float) -> list[Shape]:
    lines, marks = [], []
    for edge, path in zip(puzzle.edges, courses(puzzle, nodes, size), strict=True):
        is_repeated = edge.times > 1
        lines.append(outlines.through("polyline", "twice" if is_repeated else "line", path, size / (4 - is_repeated)))
        if is_repeated:
            marks += outlines.badge(f"\N{MULTIPLICATION SIGN}{edge.times}", along(path, _TIMES_AT), 0.8 * size)
        if edge.one_way:
            marks.append(_arrow(path, size))
    for index, (x, y) in enumerate(nodes):
        if index == puzzle.start:
            marks.append(outlines.circle("start", (x, y), 1.6 * size, size / 4))
        if index in (puzzle.marked or ()):
            marks.append(outlines.circle("fault", (x, y), 1.25 * size, size / 5))
        marks.append(outlines.circle("node", (x, y), 0.9 * size, size / 6))
        marks += outlines.badge(rules.name(puzzle, index), (x, y), size)
    return lines + marks


def outline(puzzle: OneStroke, frame_box: Box | None = None) -> Outline:
    nodes = places(puzzle, frame_box)
    size = lettering(nodes, frame_box)
    view = frame_box or Box.around(np.vstack([nodes, *courses(puzzle, nodes, size)])).grown(3 * size)
    return Outline(view, shapes(puzzle, nodes, size))
