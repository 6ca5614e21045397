"""Figures and their trails, drawn for people."""

import numpy as np

from autoplay.geometry import Array, Box, Frame
from autoplay.puzzles.kind import Sketch
from autoplay.puzzles.one_stroke import rules
from autoplay.puzzles.one_stroke.read.strokes import normals, spaced
from autoplay.puzzles.one_stroke.rules import OneStroke, Trail
from autoplay.vision import annotate

_SIDE, _MARGIN = 720, 70
_NODE = (70, 55, 45)


def _at(path: Array, share: float) -> tuple[Array, Array]:
    """The place and the heading, this far along."""
    points = spaced(path, 2)
    index = min(round(share * (len(points) - 1)), len(points) - 2)
    return points[index], points[index + 1] - points[index]


def _draw(frame: Frame, puzzle: OneStroke, nodes: Array, paths: list[Array], trail: Trail | None) -> Frame:
    size = float(np.clip(np.median([np.linalg.norm(np.ptp(path, axis=0)) for path in paths]) / 10, 10, 20))
    for edge, path in zip(puzzle.edges, paths, strict=True):
        colour = annotate.DOUBT if edge.times > 1 else annotate.GOOD
        annotate.line(frame, path, size / 5, colour)
        if edge.one_way:
            annotate.arrowhead(frame, *_at(path, 0.7), 0.6 * size, colour)
    for step, index in enumerate(trail.edges if trail else []):
        path = paths[index][:: 1 if trail and puzzle.edges[index].source == trail.path[step] else -1]
        place, way = _at(
            path, 0.3 + 0.12 * min(3, trail.edges[:step].count(index) if trail and puzzle.edges[index].times > 1 else 0)
        )
        annotate.arrowhead(frame, place + way / (np.linalg.norm(way) or 1) * size, way, size / 2, annotate.ROUTE)
        annotate.badge(frame, str(step + 1), tuple(place), size, annotate.ROUTE)
    start = trail.path[0] if trail and trail.path else puzzle.start
    for index, place in enumerate(nodes):
        if index == start:
            annotate.dot(frame, place, 1.35 * size, annotate.ROUTE, 3)
        annotate.badge(frame, rules.name(puzzle, index), tuple(place), size, _NODE)
    return frame


def overlay(frame: Frame, puzzle: OneStroke, trail: Trail | None) -> Frame:
    """Green lines are drawn once and red ones twice. Blue numbers are the steps, from the ringed node."""
    nodes = rules.places(puzzle)
    return _draw(frame.copy(), puzzle, nodes, [rules.course(edge, nodes) for edge in puzzle.edges], trail)


def picture(puzzle: OneStroke, trail: Trail) -> list[Frame]:
    nodes = rules.places(puzzle)
    paths = [rules.course(edge, nodes) for edge in puzzle.edges]
    every = np.vstack([nodes, *paths])
    scale = (_SIDE - 2 * _MARGIN) / max(np.ptp(every, axis=0).max(), 1e-9)
    shift = _SIDE / 2 - scale * (every.min(axis=0) + every.max(axis=0)) / 2
    paths, seen = [path * scale + shift for path in paths], dict[frozenset[int], int]()
    for index, edge in enumerate(puzzle.edges):
        pair, t = frozenset((edge.source, edge.target)), np.linspace(0, 1, 25)[:, None]
        seen[pair] = before = seen.get(pair, -1) + 1
        a, b = paths[index][[0, -1]]
        if not edge.path and len(pair) == 1:
            paths[index] = a + (24 + 8 * before) * np.hstack([np.sin(2 * np.pi * t), np.cos(2 * np.pi * t) - 1])
        elif not edge.path and before:  # bowed, so as not to hide the first
            paths[index] = a + (b - a) * t + normals(a + (b - a) * t) * 140 * before * t * (1 - t)
    return [_draw(np.full((_SIDE, _SIDE, 3), 250, np.uint8), puzzle, nodes * scale + shift, paths, trail)]


def sketch(puzzle: OneStroke, trail: Trail) -> Sketch:
    nodes = rules.places(puzzle)
    paths = [rules.course(edge, nodes) for edge in puzzle.edges]
    box = Box.around(np.vstack([nodes, *paths]))
    size = max(box.width, box.height) / 50
    pieces = []
    for edge, path in zip(puzzle.edges, paths, strict=True):
        points = " ".join(f"{x:.0f},{y:.0f}" for x, y in path)
        pieces.append(f'<polyline class="line" stroke-width="{size * edge.times:.1f}" points="{points}"/>')
    pieces += [f'<circle class="node" cx="{x:.0f}" cy="{y:.0f}" r="{1.3 * size:.1f}"/>' for x, y in nodes]
    start = nodes[trail.path[0]]
    pieces.append(f'<circle class="head" cx="{start[0]:.0f}" cy="{start[1]:.0f}" r="{2 * size:.1f}"/>')
    steps = []
    left = [edge.times for edge in puzzle.edges]
    for line, source, target in zip(trail.edges, trail.path, trail.path[1:], strict=False):
        left[line] -= 1
        ink = "stroke:#9db8f0" if left[line] else "stroke:#146edc"
        x, y = nodes[target] - start
        caption = f"from {rules.name(puzzle, source)} to {rules.name(puzzle, target)}"
        steps.append([caption, [line, ink], [len(pieces) - 1, f"translate:{x:.0f}px {y:.0f}px"]])
    return Sketch(box.grown(5 * size), pieces, steps)
