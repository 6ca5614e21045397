"""How chosen strokes on a sheet become a reading."""

from collections.abc import Sequence

import cv2
import numpy as np

from autoplay.core.geometry import Array, Box
from autoplay.core.messages import msg
from autoplay.puzzles.one_stroke.read import meaning, traits
from autoplay.puzzles.one_stroke.read.appearance import Appearance
from autoplay.puzzles.one_stroke.read.choice import Figure, Line
from autoplay.puzzles.one_stroke.read.counter import Counter
from autoplay.puzzles.one_stroke.read.figure import FigureReading
from autoplay.puzzles.one_stroke.read.looks import View
from autoplay.puzzles.one_stroke.read.scores import BACKWARD, BOTH_WAYS
from autoplay.puzzles.one_stroke.read.sheet import Sheet
from autoplay.puzzles.one_stroke.read.strokes import Stroke, span
from autoplay.puzzles.one_stroke.rules import Edge, Node, OneStroke, with_times
from autoplay.puzzles.one_stroke.solve import has_trail, is_solvable
from autoplay.puzzles.reading import Refusal


def _rails(figure: Figure) -> Array:
    """Which lines are two strokes side by side. If all are, that is just this game's line."""
    is_doubled = np.array([line.is_twice for line in figure.values()])
    return is_doubled & ~is_doubled.all()


class Draft:
    """The sheet's nodes and strokes, in the frame's own pixels."""

    def __init__(self, sheet: Sheet, view: View, likely: list[Stroke], width: float) -> None:
        self.sheet, self.view = sheet, view
        self.nodes = view.point(sheet.nodes)
        self.radius = sheet.radius / view.scale
        self.width = width / view.scale
        self._own_points: dict[Stroke, Array] = {}
        self._colours: dict[Stroke, Array] = {}
        self._sample(likely)
        around = Box.around(self.nodes).grown(2 * self.radius).cut(view.frame)
        self.page = np.median(around[::4, ::4].reshape(-1, 3), axis=0)
        heights = np.sort(self.nodes[:, 1])
        rows = heights[np.r_[True, np.diff(heights) > 0.5 * self.radius]]
        self._in_reading_order = np.lexsort((self.nodes[:, 0], np.searchsorted(rows, self.nodes[:, 1], "right")))

    def _sample(self, strokes: Sequence[Stroke]) -> None:
        """What was sampled of a stroke before stands."""
        paths = [self.view.point(stroke.path) for stroke in strokes]
        own = traits.own_points(paths, self.nodes, self.radius, self.width)
        width = self.width * self.view.scale
        are_bare = [self.sheet.clear_of_marks(self.view.inward(line[:, 0]), width) for line in own]
        colours = traits.colours(self.view.frame, own, self.width, are_bare)
        is_covered = np.array([span(path) < 2.2 * self.radius for path in paths])
        if not is_covered.all():  # what shows of such a line is its nodes
            colours[is_covered] = np.median(colours[~is_covered], axis=0)
        self._own_points = dict(zip(strokes, own, strict=True)) | self._own_points
        self._colours = dict(zip(strokes, colours, strict=True)) | self._colours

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

    def _colours_of(self, strokes: Sequence[Stroke]) -> Array:
        if not self._colours.keys() >= set(strokes):
            self._sample(strokes)
        return np.array([self._colours[stroke] for stroke in strokes])

    def _bare(self, figure: Figure) -> tuple[OneStroke, list[Stroke]]:
        """The figure without what its colours mean, and the stroke of each edge."""
        used = self._used(figure)
        lines = zip(figure.items(), _rails(figure).tolist(), strict=True)
        edges = {stroke: self._edge(stroke, line, used, twice) for (stroke, line), twice in lines}
        strokes = sorted(edges, key=lambda stroke: (edges[stroke].source, edges[stroke].target))
        nodes = tuple(Node(x=round(x, 1), y=round(y, 1)) for x, y in self.nodes[used].tolist())
        return OneStroke(nodes=nodes, edges=tuple(edges[stroke] for stroke in strokes)), strokes

    def _looks(self, figure: Figure, strokes: Sequence[Stroke]) -> Appearance:
        nodes, colours = self.nodes[self._used(figure)], self._colours_of(strokes)
        own = [self._own_points[stroke] for stroke in strokes]
        return Appearance.of(self.view.frame, nodes, own, self.radius, self.width, colours, self.page)

    def has_trail(self, figure: Figure) -> bool:
        """With its redder lines drawn twice; or once, if they could be ink or only ornament."""
        ends = [(s.b, s.a) if line.way == BACKWARD else (s.a, s.b) for s, line in figure.items()]
        passes = np.c_[ends, [line.way != BOTH_WAYS for line in figure.values()]]
        colours, rails = self._colours_of(list(figure)), _rails(figure)
        red = traits.twice_lines(colours, self.page, bool(rails.any()))
        if has_trail(np.repeat(passes, 1 + (red | rails), axis=0)):
            return True
        if not red.any() or not has_trail(passes):
            return False
        are_red = all(traits.is_truly_red(colour, self.page) for colour in colours[red])
        return has_trail(passes[red]) or not are_red

    def box(self, figure: Figure) -> Box:
        return self.view.box(Box.around(np.vstack([stroke.path for stroke in figure]))).grown(self.radius)

    def alternative(self, figure: Figure, best: Figure) -> OneStroke | None:
        """A rival as a puzzle, if it has a trail and the best figure's nodes."""
        bare, strokes = self._bare(figure)
        puzzle = with_times(bare, meaning.red_lines(bare, self._looks(figure, strokes)), 2)
        return puzzle if self._used(figure) == self._used(best) and is_solvable(puzzle) else None

    def reading(self, figure: Figure, confidence: float) -> FigureReading | Refusal:
        bare, strokes = self._bare(figure)
        frame, box, nodes = self.view.frame, self.box(figure), self.nodes[self._used(figure)]
        looks = self._looks(figure, strokes)
        found = meaning.explain(bare, looks, Counter(frame, box))
        hidden = len(found.puzzle.edges) - len(strokes)
        colours = np.vstack([looks.colours, np.tile(looks.colours[looks.strengths.argmax()], (hidden, 1))])
        reading = FigureReading(
            found.puzzle,
            confidence,
            box,
            is_solvable(found.puzzle),
            self.radius,
            self.width,
            frame,
            colours,
            found.drawn,
            looks.marked_node,
            found.maybe_drawn,
        )
        if found.doubt is None:
            return reading
        place = Box.around(nodes[list(found.doubtful_nodes)]).grown(self.radius)
        reason = msg("a figure of {count} nodes, but {doubt}", count=len(nodes), doubt=found.doubt)
        return Refusal(reason, (place,), likeness=0.9, best_guess=reading if found.is_worth_a_try else None)
