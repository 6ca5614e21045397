"""One stroke: trace every line without lifting."""

from collections.abc import Iterator

from autoplay.geometry import Frame
from autoplay.puzzles.kind import Effort, Kind, Reading, Refusal
from autoplay.puzzles.one_stroke import act, draw, rules, text
from autoplay.puzzles.one_stroke.read import calibrated
from autoplay.puzzles.one_stroke.read.calibrated import Look, read_calibrated
from autoplay.puzzles.one_stroke.read.scales import read as read_on_sight
from autoplay.puzzles.one_stroke.solve import solve as find_trail


class OneStrokeKind(Kind):
    name, telltale = "one-stroke", "edges"
    puzzle, controls = rules.OneStroke, act.CONTROLS
    parse = staticmethod(text.parse)
    instructions = staticmethod(text.instructions)
    overlay = staticmethod(draw.overlay)
    picture = staticmethod(draw.picture)
    is_new = staticmethod(act.is_new)
    play = staticmethod(act.play)
    learn = staticmethod(calibrated.learn)
    look = Look

    def read(self, frame: Frame, look: Look | None = None) -> Iterator[Reading | Refusal]:
        return read_calibrated(frame, look) if look else read_on_sight(frame)

    def solve(self, puzzle: rules.OneStroke, effort: Effort) -> rules.Trail:
        return find_trail(puzzle)

    def prepare(self, puzzle: rules.OneStroke, effort: Effort) -> None:
        if any(edge.one_way for edge in puzzle.edges):
            import scipy.sparse.csgraph  # noqa: F401

    def describe(self, puzzle: rules.OneStroke) -> str:
        return f"one-stroke figure of {len(puzzle.nodes)} nodes and {len(puzzle.edges)} lines"
