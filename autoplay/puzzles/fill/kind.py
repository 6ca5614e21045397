"""What the rest of the program may ask about grids to fill."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from autoplay.core.geometry import Box, Frame
from autoplay.core.messages import msg
from autoplay.puzzles.board import Control
from autoplay.puzzles.fill import draw, outline, rules, text
from autoplay.puzzles.fill import parse as typed
from autoplay.puzzles.fill.solve import solve as find_route
from autoplay.puzzles.kind import Answers, Example, Kind
from autoplay.puzzles.reading import Reading, Refusal, place_in

if TYPE_CHECKING:
    from autoplay.puzzles.fill.edit import GridDraft
    from autoplay.puzzles.fill.moves import GridBoard
    from autoplay.puzzles.fill.read.calibrated import Calibration
    from autoplay.puzzles.fill.read.reading import GridReading


class FillKind(Kind):
    name = "fill"
    label = msg("Fill every cell")
    typed_form = msg("rows of cells such as S..#")
    telltale = "cells"
    owns_telltale = False
    rule_keys = ("numbers", "checkpoints", "waypoint", "holes", "obstacles", "blocked", "wall", "barriers", "finish")
    examples = (
        Example(
            "cells",
            msg('Its cells to fill, as "S..#/..../#...".'),
            msg("Type the cells as in S..#/..../#..E, or 1 . . / . 2|. / . . 3 with numbers and walls"),
        ),
    )
    puzzle = rules.Fill
    solution = rules.Route
    likeness = staticmethod(typed.likeness)
    parse = staticmethod(typed.parse)
    describe = staticmethod(text.describe)
    solve = staticmethod(find_route)
    instructions = staticmethod(text.instructions)
    overlay = staticmethod(draw.overlay)
    outline = staticmethod(outline.outline)
    picture = staticmethod(draw.picture)
    sheet = staticmethod(draw.sheet)
    sketch = staticmethod(draw.sketch)
    is_same = staticmethod(rules.is_same_level)

    def verify(self, puzzle: rules.Fill, solution: rules.Route) -> None:
        rules.replay(puzzle, solution.path)

    @property
    def calibration(self) -> type[Calibration]:
        from autoplay.puzzles.fill.read import calibrated

        return calibrated.Calibration

    @property
    def draft(self) -> type[GridDraft]:
        from autoplay.puzzles.fill import edit

        return edit.GridDraft

    @property
    def controls(self) -> tuple[Control, ...]:
        from autoplay.puzzles.fill import controls

        return controls.CONTROLS

    def read(self, frame: Frame, calibration: Calibration | None = None) -> Iterator[Reading | Refusal]:
        from autoplay.puzzles.fill.read import calibrated, on_sight

        return calibrated.read_calibrated(frame, calibration) if calibration else on_sight.read(frame)

    def corrected(self, frame: Frame, puzzle: rules.Fill) -> Reading:
        from autoplay.puzzles.fill.read.judge import may_be_solvable
        from autoplay.puzzles.fill.read.reading import GridReading

        box = place_in(frame, puzzle.board, rules.shape(puzzle))
        return GridReading(puzzle, 1.0, box, may_be_solvable(puzzle), frame, is_corrected=True)

    def learn(self, frame: Frame, box: Box, answers: Answers) -> Calibration:
        from autoplay.puzzles.fill.read import calibrated

        return calibrated.learn(frame, box, answers)

    def suggested_answers(self, puzzle: rules.Fill) -> dict[str, str]:
        return {"cells": text.typed(puzzle)}

    def board(self, reading: GridReading, earlier: GridBoard | None) -> GridBoard:
        from autoplay.puzzles.fill import moves

        return moves.GridBoard(reading, earlier)
