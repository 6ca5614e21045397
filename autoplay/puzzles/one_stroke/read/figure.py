"""Marks -> a figure, or the reason why they cannot be trusted to be one."""

from __future__ import annotations

from dataclasses import dataclass, replace
from itertools import combinations

import cv2
import numpy as np

from autoplay.geometry import Array, Box, Frame
from autoplay.puzzles.one_stroke import rules
from autoplay.puzzles.one_stroke.read import curves, traits
from autoplay.puzzles.one_stroke.read.ink import NODE_SURE, Marks
from autoplay.puzzles.one_stroke.read.strokes import SURE, Sheet, Stroke, gaps
from autoplay.puzzles.one_stroke.rules import Edge, Node, OneStroke
from autoplay.puzzles.one_stroke.solve import solve
from autoplay.puzzles.reading import Reading, Refusal
from autoplay.vision.compare import sample

NOTHING = Refusal("no nodes joined by lines")
_MOST_NODES = 150
_MOST_DOUBTS = 5


@dataclass(frozen=True)
class FigureReading(Reading):
    puzzle: OneStroke
    radius: float
    width: float
    frame: Frame  # that it was read from
    colours: Array  # (edges, 3), before any is drawn
    plain: bool  # no close calls, and none of what is easily misread: arrows, curves, twice or tiny lines
    mark: int | None  # the one node that looks unlike the rest: the start, or where a stroke stands
    is_calibrated: bool = False

    def resembles(self, other: Reading) -> bool:
        return isinstance(other, FigureReading) and 0.75 < self.radius / other.radius < 1.33

    def agrees(self, other: Reading) -> bool:
        if not isinstance(other, FigureReading) or not (
            rename := rules.pairing(self.puzzle, other.puzzle, self.radius)
        ):
            return False
        return rules.passes(self.puzzle, rename) == rules.passes(other.puzzle, range(len(other.puzzle.nodes)))


@dataclass(frozen=True)
class View:
    """How a marked picture lies in the frame."""

    frame: Frame
    corner: Array
    scale: float

    def point(self, points: Array) -> Array:
        return points / self.scale + self.corner

    def box(self, box: Box) -> Box:
        x, y = self.point(np.array(box[:2])).tolist()
        return Box(x, y, box.width / self.scale, box.height / self.scale)


def _sort_nodes(marks: Marks, within: Box) -> tuple[Array, Array, Array]:
    """This game's nodes share a size and a look: those that do, near misses, and small ornaments."""
    found = marks.nodes[[within.holds(node) for node in marks.nodes[:, :2]]] if len(marks.nodes) else marks.nodes
    sure = found[found[:, 3] > NODE_SURE]
    if not len(sure):
        return sure, sure, sure
    best = sure[sure[:, 3] >= np.median(sure[:, 3])]
    size, likelihood = found[:, 2] / np.median(best[:, 2]), found[:, 3] / np.median(best[:, 3])
    plain = likelihood > 0.72  # the size of a node in a crowd is underrated
    fits = (size > np.where(plain, 0.52, 0.6)) & (size < 1.9)
    likelihood *= np.where(plain, 1, np.minimum(1, size / 0.9))  # a thick line's corner is a little like a small node
    node = fits & (likelihood > 0.56)
    return found[node], found[fits & ~node & (likelihood > 0.42)], found[~fits & (size <= 0.6)]


def _lookalike(nodes: Array, strokes: list[Stroke], radius: float) -> str | None:
    spread = np.linalg.svd(np.vstack([stroke.path for stroke in strokes]) - nodes.mean(axis=0), compute_uv=False)
    if len(strokes) < 2 or spread[1] < 0.02 * spread[0]:
        return "dots in a row, like a progress bar"
    lefts = np.bincount([min(s.a, s.b, key=lambda node: nodes[node, 0]) for s in strokes], minlength=len(nodes))
    rights = np.bincount([max(s.a, s.b, key=lambda node: nodes[node, 0]) for s in strokes], minlength=len(nodes))
    steps = np.array([abs(nodes[s.a, 0] - nodes[s.b, 0]) for s in strokes])
    even = (
        np.ptp(steps) < 0.1 * steps.mean() and len(strokes) > 6 and len(np.unique(np.round(nodes[:, 1] / radius))) > 6
    )
    # An M or a W is a fair first level: few lines, and nodes sized for a finger where a chart has small markers.
    letter = len(strokes) <= 6 and radius > 0.03 * np.ptp(nodes[:, 0])
    if steps.min() > radius and not letter and (max(lefts.max(), rights.max()) == 1 or even):
        return "lines that only run from left to right, like a chart"
    return None


def _may_be_hidden(sheet: Sheet, stroke: Stroke, kept: list[Stroke]) -> bool:
    """Wholly on ink, yet no mere short cut along a curve or past a node between its ends."""
    if stroke.curved or any({other.a, other.b} == {stroke.a, stroke.b} for other in kept):
        return False
    passed = np.flatnonzero(gaps(sheet.nodes, stroke.path) < sheet.radius + sheet.width).tolist()
    return not any({o.a, o.b} & {stroke.a, stroke.b} and {o.a, o.b} <= set(passed) for o in kept)


class _Draft:
    """A figure under consideration, with each close call as a choice that can be made the other way."""

    def __init__(self, sheet: Sheet, view: View, strokes: list[Stroke], spare: list[Stroke]) -> None:
        self.sheet, self.view, self.strokes, self.lines = sheet, view, strokes, strokes + spare
        self.nodes, self.radius, self.width = (
            view.point(sheet.nodes),
            sheet.radius / view.scale,
            sheet.width / view.scale,
        )
        own = traits.own_points([view.point(line.path) for line in self.lines], self.nodes, self.radius, self.width)
        self.colours = dict(zip(self.lines, traits.colours(view.frame, own, self.width), strict=True))
        red = traits.red_lines(np.array(list(self.colours.values())))
        self.twice = {line for line, is_red in zip(self.lines, red, strict=True) if is_red}
        self.twice |= traits.doubled(sheet, self.lines)
        self.arrows = traits.arrows(sheet, strokes)
        doubts = [
            (abs(line.support - SURE), ("line", line))
            for line in self.lines
            if line in spare or line.support < SURE + 0.08
        ]
        doubts += [
            (abs(p - traits.ARROW_SURE), ("arrow", line)) for line, (_, p) in self.arrows.items() if 0.24 < p < 0.48
        ]
        self.doubts = [doubt for _, doubt in sorted(doubts, key=lambda item: item[0])]

    def puzzle(self, flipped: tuple[tuple[str, Stroke], ...] = ()) -> tuple[OneStroke, list[Stroke], int | None]:
        lines = [line for line in self.lines if (line in self.strokes) != (("line", line) in flipped)]
        used = sorted({end for line in lines for end in (line.a, line.b)}, key=self._reading_order)
        edges = []
        for line in lines:
            forward, likelihood = self.arrows.get(line, (True, 0))
            one_way = (likelihood > traits.ARROW_SURE) != (("arrow", line) in flipped)
            a, b = used.index(line.a), used.index(line.b)
            way = 1 if (forward if one_way else a <= b) else -1
            source, target = (a, b)[::way]
            bends = cv2.approxPolyDP(self.view.point(line.path)[::way].astype(np.float32), 0.5, False).reshape(-1, 2)
            path = tuple((round(x, 1), round(y, 1)) for x, y in bends.tolist()) if line.curved else None
            edges.append(Edge(source=source, target=target, times=1 + (line in self.twice), one_way=one_way, path=path))  # type: ignore[call-arg]
        order = sorted(range(len(edges)), key=lambda index: (edges[index].source, edges[index].target))
        nodes = tuple(Node(x=round(x, 1), y=round(y, 1)) for x, y in self.nodes[used].tolist())
        puzzle = OneStroke(nodes=nodes, edges=tuple(edges[index] for index in order))
        marked = traits.marked_node(self.sheet)
        mark = used.index(marked) if marked in used else None
        if mark is not None:
            started = puzzle.model_copy(update={"start": mark})
            puzzle = started if solve(started).solvable else puzzle  # else the mark means something else
        return puzzle, [lines[index] for index in order], mark

    def _reading_order(self, node: int) -> tuple[int, float]:
        ys = np.sort(self.nodes[:, 1])
        rows = ys[np.r_[True, np.diff(ys) > 0.5 * self.radius]]
        return int(np.searchsorted(rows, self.nodes[node, 1], "right")), self.nodes[node, 0]

    def reading(self, flipped: tuple[tuple[str, Stroke], ...] = ()) -> FigureReading:
        puzzle, lines, mark = self.puzzle(flipped)
        box = self.view.box(Box.around(np.vstack([line.path for line in lines]))).grown(self.radius)
        confidence = min(line.support for line in lines) * 0.9 ** len(self.doubts)
        colours = np.array([self.colours[line] for line in lines])
        plain = not (self.doubts or any(edge.one_way or edge.path or edge.times > 1 for edge in puzzle.edges))
        plain &= not any(map(self.sheet.is_tiny, lines))
        return FigureReading(
            puzzle,
            confidence,
            box,
            solve(puzzle).solvable,
            self.radius,
            self.width,
            self.view.frame,
            colours,
            plain,
            mark,
        )

    def settle(self) -> FigureReading | Refusal:
        """No trail usually means a misread: if just one way of turning the close calls gives a trail, take it."""
        reading = self.reading()
        if reading.solvable or not self.doubts:
            return reading
        for count in (1, 2) if len(self.strokes) > 2 else ():
            others = [self.reading(flipped) for flipped in combinations(self.doubts[:_MOST_DOUBTS], count)]
            if len(solvable := [other for other in others if other.solvable]) == 1:
                return replace(solvable[0], confidence=0.8 * solvable[0].confidence)
            if solvable:
                break
        places = tuple(self.view.box(Box.around(line.path).grown(self.sheet.width)) for _, line in self.doubts)
        return Refusal(f"a figure of {len(self.nodes)} nodes, but {len(places)} of its lines are unclear", places, 0.7)


def assemble(marks: Marks, view: View, within: Box) -> FigureReading | Refusal:
    found, misses, ornaments = _sort_nodes(marks, within)
    if not 2 <= len(found) <= _MOST_NODES:
        return NOTHING
    sheet = Sheet(marks, found[:, :2], float(np.median(found[:, 2])), lambda at: sample(view.frame, view.point(at)))
    if (straight := sheet.straight()) is None:
        return Refusal("a pattern with more lines than a figure has", (view.box(within),), 0.2)
    strokes, dropped, left = curves.explain(sheet, [stroke for stroke in straight if stroke.support > SURE])
    if not strokes:
        return NOTHING
    used = sorted({end for stroke in strokes for end in (stroke.a, stroke.b)})
    if what := _lookalike(sheet.nodes, strokes, sheet.radius):
        return Refusal(what, (view.box(Box.around(sheet.nodes[used]).grown(sheet.radius)),), 0.2)
    # A faint stroke is worth a doubt only if it has ink of its own.
    faint = [stroke for stroke in straight if stroke.support <= SURE]
    spare = [stroke for stroke in sheet.needed(strokes + faint)[0] if stroke in faint] if faint else []

    def refusal(fault: str, boxes: list[Box]) -> Refusal:
        places = tuple(view.box(box.grown(sheet.radius)) for box in boxes)
        x, y = places[0].centre
        return Refusal(
            f"a figure of {len(used)} nodes, but {fault} (near {x:.0f}, {y:.0f})", places, min(0.7, len(used) / 8)
        )

    if loose := curves.attached(sheet, strokes + spare, sheet.leftover(strokes + spare) if spare else left, ornaments):
        return refusal("a line cannot be followed to its end", [Box(*box) for box in loose])
    if len(spare) > 2:
        return refusal("several lines are unclear", [Box.around(stroke.path) for stroke in spare])
    if hidden := [stroke for stroke in dropped if _may_be_hidden(sheet, stroke, strokes)]:
        return refusal("the lines are so dense that one may lie under the others", [Box.around(s.path) for s in hidden])
    if merged := curves.merges(sheet, strokes):
        return refusal("two lines run together, and which goes on where cannot be told", merged)
    on_a_line = [miss for miss in misses if min(gaps(miss[None, :2], s.path)[0] for s in strokes) < 0.5 * sheet.radius]
    bent = [
        miss for miss in on_a_line if any(s.curved and gaps(miss[None, :2], s.path)[0] < sheet.radius for s in strokes)
    ]
    if bent:
        return refusal("a bend in a line may be a node", [Box(x, y, 0, 0) for x, y, *_ in bent])
    extent = Box.around(sheet.nodes[used]).grown(2.5 * sheet.radius)
    alone = [node for index, node in enumerate(found) if index not in used and extent.holds(node)]
    if alone := [node for node in alone if node[3] > 0.7 * np.median(found[used, 3])]:
        return refusal("a node has no line that can be seen", [Box(x, y, 0, 0) for x, y, *_ in alone])
    settled = _Draft(sheet, view, strokes, spare).settle()
    near = on_a_line or any(extent.holds(miss) for miss in (*misses, *ornaments[ornaments[:, 3] > 0.5]))
    return replace(settled, plain=False) if near and isinstance(settled, FigureReading) else settled
