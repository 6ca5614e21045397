"""Figures and their trails, drawn for people."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from autoplay.core.errors import BadInput
from autoplay.core.geometry import Array, Box, Frame
from autoplay.core.messages import Message, joined, msg
from autoplay.puzzles import animations, sheets, sketches
from autoplay.puzzles.kind import Drawing
from autoplay.puzzles.one_stroke import rules
from autoplay.puzzles.one_stroke.read.strokes import normals, spaced
from autoplay.puzzles.one_stroke.rules import OneStroke, Trail
from autoplay.puzzles.sketches import Sketch, Step
from autoplay.vision import annotate

_SIDE, _PANEL_SIDE = 720, 250  # pixels
_MARGIN = 0.1  # of the side
_MOST_STEPS, _MOST_SKETCHED = 300, 20_000
_SKETCH_SIDE = 1000  # units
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
            paths[index] = a + side / 90 * (4 + before) * loop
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


def _has_drawable_names(puzzle: OneStroke) -> bool:
    """Our font has only Latin characters."""
    return all((node.name or "").isascii() for node in puzzle.nodes)


def _labels(puzzle: OneStroke) -> list[str]:
    nodes = range(len(puzzle.nodes))
    return [rules.name(puzzle, node) for node in nodes] if _has_drawable_names(puzzle) else list(map(str, nodes))


def _noted(drawing: Drawing, puzzle: OneStroke) -> Drawing:
    if _has_drawable_names(puzzle):
        return drawing
    note = msg(
        "some of the nodes' names cannot be drawn, so the nodes are numbered from 0; an HTML file keeps the names"
    )
    return Drawing(drawing.frames, joined("; ", filter(None, [drawing.left_out, note])))


def _draw_nodes(frame: Frame, puzzle: OneStroke, layout: _Layout, start: int | None) -> None:
    size = layout.size
    for index, (place, label) in enumerate(zip(layout.nodes, _labels(puzzle), strict=True)):
        if index == start:
            annotate.dot(frame, place, 1.35 * size, annotate.MARK, 3)
        annotate.badge(frame, label, tuple(place), size, _NODE)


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


def _check_length(trail: Trail, most: int = _MOST_STEPS) -> None:
    if (count := len(trail.edges)) > most:
        raise BadInput(msg("a picture holds {most:,} steps, and this stroke has {count:,}", most=most, count=count))


def _extent(layout: _Layout) -> Box:
    return Box.around(np.vstack([layout.nodes, *layout.paths])).grown(layout.size / 2)


def _lies_in(frame: Frame, puzzle: OneStroke) -> bool:
    has_places = all(node.x is not None and node.y is not None for node in puzzle.nodes)
    return has_places and sketches.lies_in(frame, Box.around(rules.places(puzzle)).grown(1))


def _ground(puzzle: OneStroke, screenshot: Frame | None) -> tuple[Frame, _Layout]:
    """A frame to draw on, which shows the lines."""
    if screenshot is not None and _lies_in(screenshot, puzzle):
        return screenshot.copy(), _as_read(puzzle)
    frame, layout = np.full((_SIDE, _SIDE, 3), 250, np.uint8), _on_a_page(puzzle, _SIDE)
    _draw_lines(frame, puzzle, layout)
    return frame, layout


def still(puzzle: OneStroke, trail: Trail, screenshot: Frame | None) -> Drawing:
    """The steps are numbered on square labels, from the ringed node."""
    _check_length(trail)
    frame, layout = _ground(puzzle, screenshot)
    size = layout.size
    _draw_nodes(frame, puzzle, layout, trail.path[0])
    for step, (at, way) in enumerate(number_places(layout.passes(puzzle, trail), layout.nodes, 2.4 * size), 1):
        annotate.arrowhead(frame, at + 1.15 * size * way, way, size / 2, annotate.ROUTE)
        annotate.label(frame, str(step), tuple(at), 0.9 * size, annotate.ROUTE)
    return _noted(Drawing([frame]), puzzle)


def _lanes(puzzle: OneStroke, trail: Trail, layout: _Layout, pen: float) -> list[Array]:
    """Each step's path. The passes of a line lie side by side, so that it shows how many are left."""
    made: Counter[int] = Counter()
    lanes = []
    for line, node in zip(trail.edges, trail.path, strict=False):
        edge, path = puzzle.edges[line], layout.paths[line]
        if edge.times > 1:
            path = path + normals(path) * 2.2 * pen * (made[line] / (edge.times - 1) - 0.5) * min(edge.times - 1, 3)
        made[line] += 1
        lanes.append(path if edge.source == node else path[::-1])
    return lanes


def _frames(puzzle: OneStroke, trail: Trail, ground: Frame, layout: _Layout) -> Iterator[Frame]:
    """The stroke before each step, with that step marked; and last the whole of it."""
    pen = layout.size / 2.6
    for node, lane in zip(trail.path, [*_lanes(puzzle, trail, layout, pen), None], strict=True):
        frame = ground.copy()
        if lane is not None:
            annotate.line(frame, lane, 1.3 * pen, annotate.MARK)
            annotate.arrowhead(frame, *_at(lane, 0.6), layout.size, annotate.MARK)
            annotate.line(ground, lane, 1.6 * pen, annotate.WHITE)  # in case the game's lines are blue too
            annotate.line(ground, lane, pen, annotate.ROUTE)
        _draw_nodes(frame, puzzle, layout, node)
        yield frame


def picture(puzzle: OneStroke, trail: Trail, screenshot: Frame | None) -> Drawing:
    """The stroke grows by a line in each frame, from the ringed node."""
    _check_length(trail)
    count = len(trail.edges) + 1
    whole, layout = _ground(puzzle, screenshot)
    ground, extent = animations.fitted(whole, _extent(layout), count)
    scale = extent.width / _extent(layout).width
    shrunk = _Layout(layout.nodes * scale, [path * scale for path in layout.paths])
    return _noted(animations.animation(_frames(puzzle, trail, ground, shrunk), count), puzzle)


def _panels(puzzle: OneStroke, trail: Trail) -> Iterator[Frame]:
    layout = _on_a_page(puzzle, _PANEL_SIDE)
    page = np.full((_PANEL_SIDE, _PANEL_SIDE, 3), 248, np.uint8)
    for path in layout.paths:
        annotate.line(page, path, 3, _UNDRAWN)
    for path in layout.passes(puzzle, trail):
        panel = page.copy()
        annotate.line(panel, path, 4, annotate.MARK)
        annotate.arrowhead(panel, *_at(path, 0.55), 9, annotate.MARK)
        _draw_nodes(panel, puzzle, layout, None)
        annotate.line(page, path, 3, annotate.ROUTE)
        yield panel


def sheet(puzzle: OneStroke, trail: Trail) -> Drawing:
    _check_length(trail)
    labels = _labels(puzzle)
    captions = [f"{step}. from {labels[a]} to {labels[b]}" for step, (a, b) in enumerate(pairwise(trail.path), 1)]
    return _noted(sheets.sheet(_panels(puzzle, trail), captions, len(captions)), puzzle)


def _svg_lines(puzzle: OneStroke, layout: _Layout, lanes: list[Array], pen: float) -> str:
    lines = list(lanes)
    for edge, path in zip(puzzle.edges, layout.paths, strict=True):
        if edge.one_way:
            at, way = _at(path, 0.62)
            lines.append(at + np.array([(-1.8, 1.5), (0, 0), (-1.8, -1.5)]) @ np.array([way, (-way[1], way[0])]) * pen)
    return "".join(sketches.line(points, "undrawn", 0.6 * pen) for points in lines)


def _caption(puzzle: OneStroke, trail: Trail, step: int) -> Message:
    source, target = (rules.name(puzzle, node) for node in trail.path[step : step + 2])
    if step == 0:
        return msg("Start at node {source}, and draw to node {target}", source=source, target=target)
    return msg("Draw from node {source} to node {target}", source=source, target=target)


def sketch(puzzle: OneStroke, trail: Trail, frame: Frame | None = None) -> Sketch:
    _check_length(trail, _MOST_SKETCHED)
    if frame is not None and _lies_in(frame, puzzle):
        layout = _as_read(puzzle)
        view = sketches.surroundings(frame, _extent(layout))
        picture = view.cut(frame)
    else:
        layout = _on_a_page(puzzle, _SKETCH_SIDE)
        view, picture = _extent(layout).grown(_SKETCH_SIDE / 12), None
    # Of the lettering: legible on a phone, unless the nodes are too many for that.
    size = max(view[2:]) / float(np.clip(len(puzzle.nodes), 28, 70))
    pen = size / 2.6
    lanes = _lanes(puzzle, trail, layout, pen)
    steps = [Step(_caption(puzzle, trail, step), lane) for step, lane in enumerate(lanes)]
    ground = _svg_lines(puzzle, layout, lanes, pen) if picture is None else ""
    labels = [sketches.circle(layout.nodes[trail.path[0]], 1.6 * size, "ring")]
    for node, place in enumerate(layout.nodes):
        labels.append(sketches.badge(rules.name(puzzle, node), place, size, "start" if node == trail.path[0] else ""))
    return Sketch(view, picture, steps, ground, labels="".join(labels), pen=pen, clearance=1.4 * size)
