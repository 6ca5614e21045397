"""What the rest of the program may ask about one-stroke figures."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from autoplay.core.errors import SearchLimit
from autoplay.core.geometry import Box, Frame
from autoplay.core.messages import joined, msg
from autoplay.puzzles.board import Control
from autoplay.puzzles.effort import Effort
from autoplay.puzzles.kind import Answers, Example, Kind
from autoplay.puzzles.one_stroke import draw, outline, rules, text
from autoplay.puzzles.one_stroke import parse as typed
from autoplay.puzzles.one_stroke.solve import solve as find_trail
from autoplay.puzzles.reading import Reading, Refusal

if TYPE_CHECKING:
    from autoplay.puzzles.one_stroke.edit import FigureDraft
    from autoplay.puzzles.one_stroke.moves import FigureBoard
    from autoplay.puzzles.one_stroke.read.calibrated import Calibration
    from autoplay.puzzles.one_stroke.read.figure import FigureReading


class OneStrokeKind(Kind):
    name = "one-stroke"
    label = msg("One stroke")
    typed_form = msg("lines such as 1-2")
    telltale = "edges"
    examples = (
        Example("node", msg("A point on a node."), msg("Click a node, where its colour is plainest"), is_point=True),
        Example(
            "line", msg("A point on a line that is drawn once."), msg("Click a line that is drawn once"), is_point=True
        ),
        Example(
            "twice",
            msg("A point on a line that is drawn twice."),
            msg("Click a line that is drawn twice, if there is one"),
            is_point=True,
            is_needed=False,
        ),
    )
    puzzle = rules.OneStroke
    solution = rules.Trail
    verify = staticmethod(rules.verify)
    likeness = staticmethod(typed.likeness)
    parse = staticmethod(typed.parse)
    describe = staticmethod(text.describe)
    instructions = staticmethod(text.instructions)
    overlay = staticmethod(draw.overlay)
    outline = staticmethod(outline.outline)
    picture = staticmethod(draw.picture)
    still = staticmethod(draw.still)
    sheet = staticmethod(draw.sheet)
    sketch = staticmethod(draw.sketch)
    is_same = staticmethod(rules.has_same_lines)

    def solve(self, puzzle: rules.OneStroke, effort: Effort) -> rules.Trail:
        if puzzle.marked:
            names = joined(", ", (rules.name(puzzle, node) for node in puzzle.marked))
            raise SearchLimit(
                msg(
                    "some nodes ({names}) have a mark, as warps and switches do, and its rule is not known; "
                    'if they are plain nodes, take "marked" out of the JSON that `detect` prints, and solve that',
                    names=names,
                )
            )
        return find_trail(puzzle, effort.variant)

    def prepare(self, puzzle: rules.OneStroke, effort: Effort) -> None:
        if any(edge.one_way for edge in puzzle.edges):
            import scipy.sparse.csgraph  # noqa: F401

    @property
    def calibration(self) -> type[Calibration]:
        from autoplay.puzzles.one_stroke.read import calibrated

        return calibrated.Calibration

    @property
    def draft(self) -> type[FigureDraft]:
        from autoplay.puzzles.one_stroke import edit

        return edit.FigureDraft

    @property
    def controls(self) -> tuple[Control, ...]:
        from autoplay.puzzles.one_stroke import controls

        return controls.CONTROLS

    def read(self, frame: Frame, calibration: Calibration | None = None) -> Iterator[Reading | Refusal]:
        from autoplay.puzzles.one_stroke.read import calibrated, scales

        return calibrated.read_calibrated(frame, calibration) if calibration else scales.read(frame)

    def corrected(self, frame: Frame, puzzle: rules.OneStroke) -> Reading:
        from autoplay.puzzles.one_stroke.read import corrected

        return corrected.reading(frame, puzzle)

    def learn(self, frame: Frame, box: Box, answers: Answers) -> Calibration:
        from autoplay.puzzles.one_stroke.read import calibrated

        return calibrated.learn(frame, box, answers)

    def board(self, reading: FigureReading, earlier: FigureBoard | None) -> FigureBoard:
        from autoplay.puzzles.one_stroke import moves

        return moves.FigureBoard(reading, earlier.twice_colours if earlier else None)
