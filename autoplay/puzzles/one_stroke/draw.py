"""Figures and their trails, drawn for people."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from autoplay.core.errors import BadInput
from autoplay.core.geometry import Array, Box, Frame
from autoplay.puzzles import sheets
from autoplay.puzzles.kind import Drawing, Sketch
from autoplay.puzzles.one_stroke import rules
from autoplay.puzzles.one_stroke.read.strokes import normals, spaced
from autoplay.puzzles.one_stroke.rules import OneStroke, Trail
from autoplay.vision import annotate

_SIDE, _PANEL_SIDE = 720, 250  # pixels
_MARGIN = 0.1  # of the side
_MOST_STEPS = 300
_NODE, _UNDRAWN = (70, 55, 45), (215, 205, 200)
_SHARES = (0.5, 0.38, 0.62, 0.28, 0.72, 0.2, 0.8)  # along its line, where a step's number may go


@dataclass(frozen=True)
class _Layout:
    nodes: Array
    paths: list[Array]

    @property
    def size(self) -> float:
        """Of the lettering."""
        return float(np.clip(np.median([np.linalg.norm(np.ptp(path, axis=0)) for path in self.paths]) / 10, 10, 20))

    def passes(self, puzzle: OneStroke, trail: Trail) -> list[Array]:
        """Each step's path, in the direction that it is drawn."""
        ways = zip(trail.edges, trail.path, strict=False)
        return [self.paths[line][:: 1 if puzzle.edges[line].source == node else -1] for line, node in ways]


def _as_read(puzzle: OneStroke) -> _Layout:
    nodes = rules.places(puzzle)
    return _Layout(nodes, [rules.course(edge, nodes) for edge in puzzle.edges])


def _on_a_page(puzzle: OneStroke, side: int) -> _Layout:
    read = _as_read(puzzle)
    every = np.vstack([read.nodes, *read.paths])
    scale = side * (1 - 2 * _MARGIN) / max(np.ptp(every, axis=0).max(), 1e-9)
    shift = side / 2 - scale * (every.min(axis=0) + every.max(axis=0)) / 2
    paths = [path * scale + shift for path in read.paths]
    seen: Counter[frozenset[int]] = Counter()
    t = np.linspace(0, 1, 25)[:, None]
    for index, edge in enumerate(puzzle.edges):
        pair = frozenset((edge.source, edge.target))
        before = seen[pair]
        seen[pair] += 1
        a, b = paths[index][[0, -1]]
        if not edge.path and len(pair) == 1:
            loop = np.hstack([np.sin(2 * np.pi * t), np.cos(2 * np.pi * t) - 1])
            paths[index] = a + side / 90 * (3 + before) * loop
        elif not edge.path and before:  # bowed, so as not to hide the first
            paths[index] = a + (b - a) * t + normals(a + (b - a) * t) * side / 5 * before * t * (1 - t)
    return _Layout(read.nodes * scale + shift, paths)


def _at(path: Array, share: float) -> tuple[Array, Array]:
    """The place and the heading, this far along."""
    points = spaced(path, 2)
    index = min(round(share * (len(points) - 1)), len(points) - 2)
    way = points[index + 1] - points[index]
    return points[index], way / (np.linalg.norm(way) or 1)


def _draw_lines(frame: Frame, puzzle: OneStroke, layout: _Layout) -> None:
    size = layout.size
    for edge, path in zip(puzzle.edges, layout.paths, strict=True):
        colour = annotate.DOUBT if edge.times > 1 else annotate.GOOD
        annotate.line(frame, path, size / 5, colour)
        if edge.one_way:
            annotate.arrowhead(frame, *_at(path, 0.8), 0.6 * size, colour)


def _draw_nodes(frame: Frame, puzzle: OneStroke, layout: _Layout, start: int | None) -> None:
    size = layout.size
    for index, place in enumerate(layout.nodes):
        if index == start:
            annotate.dot(frame, place, 1.35 * size, annotate.MARK, 3)
        annotate.badge(frame, rules.name(puzzle, index), tuple(place), size, _NODE)


def number_places(passes: list[Array], nodes: Array, room: float) -> list[tuple[Array, Array]]:
    """For each step, a place and a heading: on its own line if that is `room` from the nodes and other numbers."""
    taken = nodes
    places = []
    dotted = [(path, spaced(path, room / 4)) for path in passes]
    for path in passes:
        on_line = [_at(path, share) for share in _SHARES]
        beside = [(at + side * room * way[::-1] * (1, -1), way) for side in (0.6, -0.6, 1, -1) for at, way in on_line]
        choices = on_line + beside
        clearance = np.array([np.linalg.norm(taken - at, axis=1).min() for at, _ in choices])
        # Where two lines cross, a number would belong to either.
        others = np.vstack([nodes, *(dots for other, dots in dotted if not _is_twin(other, path))])
        apart = np.array([np.linalg.norm(others - at, axis=1).min() for at, _ in choices])
        is_on_line = np.arange(len(choices)) < len(on_line)
        merit = 4 * np.minimum(clearance / room, 1) + np.minimum(apart / room, 0.4) + 0.5 * is_on_line
        places.append(choices[int(merit.argmax())])
        taken = np.vstack([taken, places[-1][0]])
    return places


def _is_twin(one: Array, other: Array) -> bool:
    return np.array_equal(one, other) or np.array_equal(one[::-1], other)


def overlay(frame: Frame, puzzle: OneStroke) -> Frame:
    """Green lines are drawn once and red ones twice. A start that the game marks is ringed."""
    marked, layout = frame.copy(), _as_read(puzzle)
    _draw_lines(marked, puzzle, layout)
    _draw_nodes(marked, puzzle, layout, puzzle.start)
    return marked


def _check_length(trail: Trail) -> None:
    if len(trail.edges) > _MOST_STEPS:
        raise BadInput(f"a picture holds {_MOST_STEPS} steps, and this stroke has {len(trail.edges):,}")


def picture(puzzle: OneStroke, trail: Trail, screenshot: Frame | None) -> Drawing:
    """The steps are numbered on square labels, from the ringed node."""
    _check_length(trail)
    if screenshot is None:
        frame, layout = np.full((_SIDE, _SIDE, 3), 250, np.uint8), _on_a_page(puzzle, _SIDE)
        _draw_lines(frame, puzzle, layout)
    else:
        frame, layout = screenshot.copy(), _as_read(puzzle)
    size = layout.size
    _draw_nodes(frame, puzzle, layout, trail.path[0])
    for step, (at, way) in enumerate(number_places(layout.passes(puzzle, trail), layout.nodes, 2.4 * size), 1):
        annotate.arrowhead(frame, at + 1.15 * size * way, way, size / 2, annotate.ROUTE)
        annotate.label(frame, str(step), tuple(at), 0.9 * size, annotate.ROUTE)
    return Drawing([frame])


def _panels(puzzle: OneStroke, trail: Trail) -> Iterator[Frame]:
    layout = _on_a_page(puzzle, _PANEL_SIDE)
    page = np.full((_PANEL_SIDE, _PANEL_SIDE, 3), 248, np.uint8)
    for path in layout.paths:
        annotate.line(page, path, 3, _UNDRAWN)
    for step, path in enumerate(layout.passes(puzzle, trail)):
        panel = page.copy()
        annotate.line(panel, path, 4, annotate.MARK)
        annotate.arrowhead(panel, *_at(path, 0.55), 9, annotate.MARK)
        _draw_nodes(panel, puzzle, layout, None)
        annotate.line(page, path, 3, annotate.ROUTE)
        source, target = (rules.name(puzzle, node) for node in trail.path[step : step + 2])
        yield annotate.captioned(panel, f"{step + 1}. from {source} to {target}")


def sheet(puzzle: OneStroke, trail: Trail) -> Drawing:
    _check_length(trail)
    return sheets.sheet(_panels(puzzle, trail), len(trail.edges))


def sketch(puzzle: OneStroke, trail: Trail) -> Sketch:
    layout = _as_read(puzzle)
    nodes, paths = layout.nodes, layout.paths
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
