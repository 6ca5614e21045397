"""What the rest of the program may ask about Klotski."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from autoplay.core.geometry import Box, Frame
from autoplay.core.messages import msg
from autoplay.puzzles.board import Control
from autoplay.puzzles.kind import Answers, Example, Kind
from autoplay.puzzles.klotski import draw, outline, rules, text
from autoplay.puzzles.klotski import parse as typed
from autoplay.puzzles.klotski.solve import answer
from autoplay.puzzles.reading import Reading, Refusal

if TYPE_CHECKING:
    from autoplay.puzzles.klotski.edit import BoxDraft
    from autoplay.puzzles.klotski.moves import BlockBoard
    from autoplay.puzzles.klotski.read.calibrated import Calibration
    from autoplay.puzzles.klotski.read.reading import BoxReading


class KlotskiKind(Kind):
    name = "klotski"
    label = msg("Klotski")
    typed_form = msg("rows of blocks such as ABBC")
    telltale = "blocks"
    examples = (
        Example(
            "blocks",
            msg('Its blocks, as "ABBC/ABBC/DEEF/DGHF/I..J".'),
            msg(
                "Type the blocks as in ABBC/ABBC/DEEF/DGHF/I..J, and then, if they are unusual, ; target: B; exit: 3,1"
            ),
        ),
    )
    puzzle = rules.Klotski
    solution = rules.Shifts
    likeness = staticmethod(typed.likeness)
    parse = staticmethod(typed.parse)
    describe = staticmethod(text.describe)
    solve = staticmethod(answer.solve)
    instructions = staticmethod(text.instructions)
    overlay = staticmethod(draw.overlay)
    outline = staticmethod(outline.outline)
    picture = staticmethod(draw.picture)
    sheet = staticmethod(draw.sheet)
    sketch = staticmethod(draw.sketch)
    is_same = staticmethod(rules.is_same_layout)

    def verify(self, puzzle: rules.Klotski, solution: rules.Shifts) -> None:
        rules.replay(puzzle, solution.moves)

    @property
    def calibration(self) -> type[Calibration]:
        from autoplay.puzzles.klotski.read import calibrated

        return calibrated.Calibration

    @property
    def draft(self) -> type[BoxDraft]:
        from autoplay.puzzles.klotski import edit

        return edit.BoxDraft

    @property
    def controls(self) -> tuple[Control, ...]:
        from autoplay.puzzles.klotski import controls

        return controls.CONTROLS

    def read(self, frame: Frame, calibration: Calibration | None = None) -> Iterator[Reading | Refusal]:
        from autoplay.puzzles.klotski.read import calibrated, on_sight

        return calibrated.read_calibrated(frame, calibration) if calibration else on_sight.read(frame)

    def corrected(self, frame: Frame, puzzle: rules.Klotski) -> Reading:
        from autoplay.puzzles.klotski.read.corrected import corrected

        return corrected(frame, puzzle)

    def learn(self, frame: Frame, box: Box, answers: Answers) -> Calibration:
        from autoplay.puzzles.klotski.read import calibrated

        return calibrated.learn(frame, box, answers)

    def suggested_answers(self, puzzle: rules.Klotski) -> dict[str, str]:
        return {"blocks": text.typed(puzzle)}

    def board(self, reading: BoxReading, earlier: BlockBoard | None) -> BlockBoard:
        from autoplay.puzzles.klotski import moves

        return moves.BlockBoard(reading)
