"""The ways in which games take a stroke, and where the pointer goes for each."""

import math
from collections.abc import Sequence

import numpy as np

from autoplay.core.geometry import Array, Box, Point
from autoplay.core.gestures import Drag, Gesture, Hover, Tap
from autoplay.puzzles.board import Control
from autoplay.puzzles.one_stroke import rules
from autoplay.puzzles.one_stroke.read.figure import FigureReading
from autoplay.puzzles.one_stroke.read.strokes import gaps, spaced

DRAG = Control("drag")  # jumps from node to node, and so cannot snap to a node passed on the way
TRACE = Control("trace")  # follows each line
CLICK = Control("click")
DRAG_EACH = Control("drag-each")  # one drag for each line, let go on its far end
CLICK_LINE = Control("click-line", may_deselect=True)  # on the first node, which some games ignore; then on each line
LINE_ONLY = Control("line-only")  # for games that take a click on a node for one on a line that ends there
CONTROLS = (DRAG, TRACE, CLICK, DRAG_EACH, CLICK_LINE, LINE_ONLY)
ON_LINES = (CLICK_LINE, LINE_ONLY)
HELD = (DRAG, TRACE)  # the button stays down from the first node to the last

_REST = 0.02  # over a frame, for games that sample the pointer once a frame
_SPOT_STEP = 2  # pixels between the places on a line that are considered for a click
OVERLAP = 2  # radii between the middles of two nodes that touch
_OFF_MIDDLE = 0.9  # radii: still on the node


def touch(at: Point, control: Control) -> Gesture:
    """A click, or a press that stays down."""
    return Drag((at,), _REST, lift=False) if control in HELD else Tap(at, 2 * _REST)


def begin(at: Point, control: Control) -> Gesture:
    """What picks the node where the stroke starts."""
    return Hover(at) if control is LINE_ONLY else touch(at, control)


def draw(head: Point, way: Array, control: Control, pace: float) -> list[Gesture]:
    """`way` is (points, 2): those to pass through, and last the node to arrive at."""
    *between, (x, y) = way.tolist()
    if control is CLICK:
        return [touch((x, y), control)]
    if control is DRAG_EACH:
        return [Drag((head, *map(tuple, between), (x + 1, y), (x, y)), _REST)]
    passing: list[Gesture] = [Drag(tuple(map(tuple, between)), 0.7 * _REST, lift=False)] if between else []
    # Two events on the node: some games take one step for each, and two nodes may all but coincide.
    # The pointer then rests there until the line shows.
    return [*passing, Drag(((x + 1, y),), min(_REST, pace), lift=False), Drag(((x, y),), lift=False)]


def aim(reading: FigureReading, node: int) -> Array:
    """Its middle; or its far side from a node that overlaps it, which the game might else take to be meant."""
    nodes = rules.places(reading.puzzle)
    away = min(nodes[node] - np.delete(nodes, node, axis=0), key=lambda step: math.hypot(*step))
    distance = math.hypot(*away)
    is_overlapped = 0 < distance < OVERLAP * reading.radius
    return nodes[node] + away * (_OFF_MIDDLE * reading.radius / distance if is_overlapped else 0)


def way(reading: FigureReading, line: int, target: int, control: Control) -> Array:
    """Curves are followed even when jumping, so that the game can tell two between one pair of nodes apart."""
    edge = reading.puzzle.edges[line]
    nodes = rules.places(reading.puzzle)
    if control is not TRACE and not edge.path:
        return aim(reading, target)[None]
    path = rules.course(edge, nodes) if edge.target == target else rules.course(edge, nodes)[::-1]
    step = max(8, reading.radius)
    snap = 2.5 * reading.radius
    if control is not TRACE:
        step *= 2.5
        snap = max(snap, 0.1 * max(reading.box.width, reading.box.height))
    points = spaced(path, step)[1:-1]
    others = np.delete(nodes, [edge.source, edge.target], axis=0)
    clear = np.linalg.norm(points[:, None] - others, axis=2).min(axis=1, initial=math.inf) > snap
    return np.vstack([points[clear], aim(reading, target)])


def spot_on(reading: FigureReading, line: int) -> Array:
    """The point of a line that is farthest from every node and every other line, so that a click can mean no other."""
    nodes = rules.places(reading.puzzle)
    courses = [rules.course(edge, nodes) for edge in reading.puzzle.edges]
    points = spaced(courses.pop(line), _SPOT_STEP)
    from_nodes = np.linalg.norm(points[:, None] - nodes, axis=2).min(axis=1) - reading.radius
    clearance = np.min([from_nodes, *(gaps(points, course) for course in courses)], axis=0)
    return points[np.argmax(clearance)]


def beside(reading: FigureReading, path: Sequence[int]) -> Array:
    """A point near the stroke's head that is off every line, and not so far as to reach a node or leave the figure."""
    nodes = rules.places(reading.puzzle)
    node = path[-1]
    room = np.sort(np.linalg.norm(nodes - nodes[node], axis=1))[1]
    angles = np.linspace(0, 2 * np.pi, 24, endpoint=False)
    points = nodes[node] + 0.35 * room * np.stack([np.cos(angles), np.sin(angles)], axis=1)
    clearance = np.min([gaps(points, rules.course(edge, nodes)) for edge in reading.puzzle.edges], axis=0)
    if len(path) > 1:  # straight ahead, a band from the node before would still lie along the last line
        ahead = np.array([nodes[node], 2 * nodes[node] - nodes[path[-2]]])
        clearance = np.minimum(clearance, gaps(points, ahead))
    figure = reading.box.overlap(Box.of(reading.frame))
    inside = np.array([figure.holds(point) for point in points])
    return points[np.argmax(np.where(inside, clearance, -1))]
