"""What the rest of the program may ask about Klotski."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from autoplay.core.geometry import Box, Frame
from autoplay.puzzles.board import Control
from autoplay.puzzles.kind import Kind, Teacher
from autoplay.puzzles.klotski import draw, rules, text
from autoplay.puzzles.klotski import parse as typed
from autoplay.puzzles.klotski.solve import answer
from autoplay.puzzles.reading import Reading, Refusal

if TYPE_CHECKING:
    from autoplay.puzzles.klotski.moves import BlockBoard
    from autoplay.puzzles.klotski.read.calibrated import Look
    from autoplay.puzzles.klotski.read.reading import BoxReading


class KlotskiKind(Kind):
    name = "klotski"
    telltale = "blocks"
    puzzle = rules.Klotski
    likeness = staticmethod(typed.likeness)
    parse = staticmethod(typed.parse)
    describe = staticmethod(text.describe)
    solve = staticmethod(answer.solve)
    instructions = staticmethod(text.instructions)
    overlay = staticmethod(draw.overlay)
    picture = staticmethod(draw.picture)
    sheet = staticmethod(draw.sheet)
    sketch = staticmethod(draw.sketch)
    is_same = staticmethod(rules.is_same_layout)

    @property
    def look(self) -> type[Look]:
        from autoplay.puzzles.klotski.read import calibrated

        return calibrated.Look

    @property
    def controls(self) -> tuple[Control, ...]:
        from autoplay.puzzles.klotski import controls

        return controls.CONTROLS

    def read(self, frame: Frame, look: Look | None = None) -> Iterator[Reading | Refusal]:
        from autoplay.puzzles.klotski.read import calibrated, on_sight

        return calibrated.read_calibrated(frame, look) if look else on_sight.read(frame)

    def learn(self, frame: Frame, box: Box, teacher: Teacher) -> Look:
        from autoplay.puzzles.klotski.read import calibrated

        return calibrated.learn(frame, box, teacher)

    def board(self, reading: BoxReading, earlier: BlockBoard | None) -> BlockBoard:
        from autoplay.puzzles.klotski import moves

        return moves.BlockBoard(reading)
