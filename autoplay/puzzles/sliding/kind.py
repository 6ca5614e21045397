"""What the rest of the program may ask about sliding tiles."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from autoplay.core.geometry import Box, Frame
from autoplay.core.messages import msg
from autoplay.puzzles.board import Control
from autoplay.puzzles.kind import Answers, Example, Kind
from autoplay.puzzles.reading import Reading, Refusal
from autoplay.puzzles.sliding import draw, goals, outline, rules, text
from autoplay.puzzles.sliding import parse as typed
from autoplay.puzzles.sliding.solve import answer

if TYPE_CHECKING:
    from autoplay.puzzles.sliding.edit import TileDraft
    from autoplay.puzzles.sliding.moves import TileBoard
    from autoplay.puzzles.sliding.read.calibrated import Calibration
    from autoplay.puzzles.sliding.read.corrected import NamedReading
    from autoplay.puzzles.sliding.read.numbers import BoardReading
    from autoplay.puzzles.sliding.read.pictures.reading import PictureReading


class SlidingKind(Kind):
    name = "sliding"
    label = msg("Sliding tiles")
    typed_form = msg("rows of numbers")
    telltale = "tiles"
    examples = (
        Example(
            "tiles",
            msg('Its tiles, as "1 2 3 / 4 _ 6 / 7 5 8".'),
            msg("Type the tiles as in 1 2 3 / 4 _ 6 / 7 5 8, numbering letters or pictures by their place in the goal"),
        ),
    )
    puzzle = rules.Sliding
    solution = rules.Slides
    likeness = staticmethod(typed.likeness)
    parse = staticmethod(typed.parse)
    describe = staticmethod(text.describe)
    expect = staticmethod(answer.expect)
    prepare = staticmethod(answer.prepare)
    solve = staticmethod(answer.solve)
    instructions = staticmethod(text.instructions)
    overlay = staticmethod(draw.overlay)
    outline = staticmethod(outline.outline)
    picture = staticmethod(draw.picture)
    sheet = staticmethod(draw.sheet)
    sketch = staticmethod(draw.sketch)
    check_goal = staticmethod(goals.check)
    with_goal = staticmethod(goals.aimed)
    other_goal = staticmethod(goals.likely_other)
    reachable_goals = staticmethod(goals.reachable)

    def is_same(self, one: rules.Sliding, other: rules.Sliding) -> bool:
        return one.tiles == other.tiles

    def verify(self, puzzle: rules.Sliding, solution: rules.Slides) -> None:
        rules.blank_route(puzzle, solution.moves)

    @property
    def calibration(self) -> type[Calibration]:
        from autoplay.puzzles.sliding.read import calibrated

        return calibrated.Calibration

    @property
    def draft(self) -> type[TileDraft]:
        from autoplay.puzzles.sliding import edit

        return edit.TileDraft

    @property
    def controls(self) -> tuple[Control, ...]:
        from autoplay.puzzles.sliding import moves

        return moves.CONTROLS

    def read(self, frame: Frame, calibration: Calibration | None = None) -> Iterator[Reading | Refusal]:
        from autoplay.puzzles.sliding.read import calibrated, on_sight

        return calibrated.read_calibrated(frame, calibration) if calibration else on_sight.read(frame)

    def corrected(self, frame: Frame, puzzle: rules.Sliding) -> Reading:
        from autoplay.puzzles.sliding.read import corrected

        return corrected.reading(frame, puzzle)

    def learn(self, frame: Frame, box: Box, answers: Answers) -> Calibration:
        from autoplay.puzzles.sliding.read import calibrated

        return calibrated.learn(frame, box, answers)

    def suggested_answers(self, puzzle: rules.Sliding) -> dict[str, str]:
        return {"tiles": text.show(puzzle)}

    def board(self, reading: BoardReading | PictureReading | NamedReading, earlier: TileBoard | None) -> TileBoard:
        from autoplay.puzzles.sliding import moves, named_moves, picture_moves
        from autoplay.puzzles.sliding.read.corrected import NamedReading
        from autoplay.puzzles.sliding.read.pictures.reading import PictureReading

        if isinstance(reading, PictureReading):
            return picture_moves.PictureBoard(reading)
        if isinstance(reading, NamedReading):
            return named_moves.NamedBoard(reading)
        return moves.NumberBoard(reading)
