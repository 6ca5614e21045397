"""What the rest of the program may ask about Klotski."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any

from autoplay.errors import BadInput
from autoplay.geometry import Box, Frame
from autoplay.puzzles.board import Board, Control
from autoplay.puzzles.kind import Kind, Settings, Teacher
from autoplay.puzzles.klotski import draw, rules, text
from autoplay.puzzles.klotski.parse import parse as parse_text
from autoplay.puzzles.klotski.solve import answer
from autoplay.puzzles.reading import Reading, Refusal


class KlotskiKind(Kind):
    name = "klotski"
    telltale = "blocks"
    puzzle = rules.Klotski
    parse = staticmethod(parse_text)
    describe = staticmethod(text.describe)
    solve = staticmethod(answer.solve)
    instructions = staticmethod(text.instructions)
    overlay = staticmethod(draw.overlay)
    picture = staticmethod(draw.picture)
    sheet = staticmethod(draw.sheet)
    sketch = staticmethod(draw.sketch)
    is_same = staticmethod(rules.is_same_layout)

    @property
    def look(self) -> type[Settings]:
        return Settings

    @property
    def controls(self) -> tuple[Control, ...]:
        return ()

    def read(self, frame: Frame, look: Any = None) -> Iterator[Reading | Refusal]:
        return iter(())

    def learn(self, frame: Frame, box: Box, teacher: Teacher) -> Settings:
        raise BadInput("Klotski cannot be read from the screen")

    def board(self, reading: Any, earlier: Any) -> Board[Any, Any]:
        raise BadInput("Klotski cannot be played on the screen")
