"""A figure as it was read, and how chosen strokes on a sheet become one."""

from __future__ import annotations

from dataclasses import dataclass

import cv2
import numpy as np

from autoplay.core.geometry import Array, Box, Frame
from autoplay.puzzles.one_stroke import rules
from autoplay.puzzles.one_stroke.read import traits
from autoplay.puzzles.one_stroke.read.choice import Figure, Line
from autoplay.puzzles.one_stroke.read.looks import View
from autoplay.puzzles.one_stroke.read.scores import BACKWARD, BOTH_WAYS
from autoplay.puzzles.one_stroke.read.sheet import Sheet
from autoplay.puzzles.one_stroke.read.strokes import Stroke
from autoplay.puzzles.one_stroke.rules import Edge, Node, OneStroke
from autoplay.puzzles.one_stroke.solve import solve
from autoplay.puzzles.reading import Reading


@dataclass(frozen=True)
class FigureReading(Reading):
    puzzle: OneStroke
    radius: float
    width: float
    frame: Frame  # that it was read from
    colours: Array  # (edges, 3), before any is drawn
    mark: int | None  # the one node that looks unlike the rest: the start, or where a stroke stands
    is_calibrated: bool = False
    alternatives: tuple[OneStroke, ...] = ()  # other likely figures on the same nodes, likeliest first

    def resembles(self, other: Reading) -> bool:
        return isinstance(other, FigureReading) and 0.75 < self.radius / other.radius < 1.33

    def agrees(self, other: Reading) -> bool:
        if not isinstance(other, FigureReading) or not (
            rename := rules.pairing(self.puzzle, other.puzzle, self.radius)
        ):
            return False
        return rules.passes(self.puzzle, rename) == rules.passes(other.puzzle, range(len(other.puzzle.nodes)))


class Draft:
    """The sheet's nodes and strokes, in the frame's own pixels."""

    def __init__(self, sheet: Sheet, view: View, likely: list[Stroke], width: float) -> None:
        self.sheet, self.view = sheet, view
        self.nodes = view.point(sheet.nodes)
        self.radius = sheet.radius / view.scale
        self.width = width / view.scale
        self.colours = self._colours(likely)
        around = Box.around(self.nodes).grown(2 * self.radius).cut(view.frame)
        self.page = np.median(around[::4, ::4].reshape(-1, 3), axis=0)
        heights = np.sort(self.nodes[:, 1])
        rows = heights[np.r_[True, np.diff(heights) > 0.5 * self.radius]]
        self._in_reading_order = np.lexsort((self.nodes[:, 0], np.searchsorted(rows, self.nodes[:, 1], "right")))

    def _colours(self, strokes: list[Stroke]) -> dict[Stroke, Array]:
        paths = [self.view.point(stroke.path) for stroke in strokes]
        own = traits.own_points(paths, self.nodes, self.radius, self.width)
        width = self.width * self.view.scale
        are_bare = [self.sheet.clear_of_marks(self.view.inward(line[:, 0]), width) for line in own]
        colours = traits.colours(self.view.frame, own, self.width, are_bare)
        is_covered = np.array([np.hypot(*np.ptp(path, axis=0)) < 2.2 * self.radius for path in paths])
        if not is_covered.all():  # what shows of such a line is its nodes
            colours[is_covered] = np.median(colours[~is_covered], axis=0)
        return dict(zip(strokes, colours, strict=True))

    def _used(self, figure: Figure) -> list[int]:
        ends = {end for stroke in figure for end in stroke.ends}
        return [node for node in self._in_reading_order.tolist() if node in ends]

    def _edge(self, stroke: Stroke, line: Line, used: list[int], is_twice: bool) -> Edge:
        source, target, path = used.index(stroke.a), used.index(stroke.b), self.view.point(stroke.path)
        one_way = line.way != BOTH_WAYS
        if line.way == BACKWARD or (not one_way and source > target):
            source, target, path = target, source, path[::-1]
        bends = None
        if stroke.curved:
            corners = cv2.approxPolyDP(path.astype(np.float32), 0.5, False).reshape(-1, 2)
            bends = tuple((round(x, 1), round(y, 1)) for x, y in corners.tolist())
        return Edge(source=source, target=target, times=1 + is_twice, one_way=one_way, path=bends)  # type: ignore[call-arg]

    def _puzzle(self, figure: Figure) -> tuple[OneStroke, list[Stroke]]:
        """And the stroke of each edge."""
        used = self._used(figure)
        if not figure.keys() <= self.colours.keys():
            self.colours = self._colours(list(figure)) | self.colours
        is_twice = np.array([line.is_twice for line in figure.values()])
        if is_twice.all():  # that is just this game's line
            is_twice[:] = False
        colours = np.array([self.colours[stroke] for stroke in figure])
        if not traits.is_one_colour(colours, self.page):
            is_twice |= traits.red_lines(colours)
        lines = zip(figure.items(), is_twice.tolist(), strict=True)
        edges = {stroke: self._edge(stroke, line, used, twice) for (stroke, line), twice in lines}
        strokes = sorted(edges, key=lambda stroke: (edges[stroke].source, edges[stroke].target))
        nodes = tuple(Node(x=round(x, 1), y=round(y, 1)) for x, y in self.nodes[used].tolist())
        return OneStroke(nodes=nodes, edges=tuple(edges[stroke] for stroke in strokes)), strokes

    def has_trail(self, figure: Figure) -> bool:
        return solve(self._puzzle(figure)[0]).solvable

    def reading(self, figure: Figure, confidence: float) -> FigureReading:
        puzzle, strokes = self._puzzle(figure)
        is_solvable = solve(puzzle).solvable
        mark = traits.marked_node(self.view.frame, self.nodes[self._used(figure)], self.radius)
        if mark is not None:
            started = puzzle.model_copy(update={"start": mark})
            puzzle = started if solve(started).solvable else puzzle  # else the mark means something else
        box = self.view.box(Box.around(np.vstack([stroke.path for stroke in strokes]))).grown(self.radius)
        colours = np.array([self.colours[stroke] for stroke in strokes])
        frame = self.view.frame
        return FigureReading(puzzle, confidence, box, is_solvable, self.radius, self.width, frame, colours, mark)
