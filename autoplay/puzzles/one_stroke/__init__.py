"""One stroke: trace every line without lifting."""

from collections.abc import Iterator

from autoplay.geometry import Frame
from autoplay.puzzles.kind import Effort, Kind
from autoplay.puzzles.one_stroke import controls, draw, moves, rules, text
from autoplay.puzzles.one_stroke.parse import parse as parse_text
from autoplay.puzzles.one_stroke.read import calibrated
from autoplay.puzzles.one_stroke.read.calibrated import Look, read_calibrated
from autoplay.puzzles.one_stroke.read.figure import FigureReading
from autoplay.puzzles.one_stroke.read.scales import read as read_on_sight
from autoplay.puzzles.one_stroke.solve import solve as find_trail
from autoplay.puzzles.reading import Reading, Refusal


class OneStrokeKind(Kind):
    name = "one-stroke"
    telltale = "edges"
    puzzle = rules.OneStroke
    controls = controls.CONTROLS
    parse = staticmethod(parse_text)
    describe = staticmethod(text.describe)
    instructions = staticmethod(text.instructions)
    overlay = staticmethod(draw.overlay)
    picture = staticmethod(draw.picture)
    sheet = staticmethod(draw.sheet)
    sketch = staticmethod(draw.sketch)
    is_same = staticmethod(rules.has_same_lines)
    learn = staticmethod(calibrated.learn)
    look = Look

    def read(self, frame: Frame, look: Look | None = None) -> Iterator[Reading | Refusal]:
        return read_calibrated(frame, look) if look else read_on_sight(frame)

    def solve(self, puzzle: rules.OneStroke, effort: Effort) -> rules.Trail:
        return find_trail(puzzle, effort.variant)

    def prepare(self, puzzle: rules.OneStroke, effort: Effort) -> None:
        if any(edge.one_way for edge in puzzle.edges):
            import scipy.sparse.csgraph  # noqa: F401

    def board(self, reading: FigureReading, earlier: moves.FigureBoard | None) -> moves.FigureBoard:
        return moves.FigureBoard(reading, earlier.twice_colours if earlier else None)
