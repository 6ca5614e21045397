"""Sliding tiles: the 15-puzzle at any size."""

from collections.abc import Iterator

from autoplay.geometry import Frame
from autoplay.puzzles.kind import Kind
from autoplay.puzzles.reading import Reading, Refusal
from autoplay.puzzles.sliding import draw, goals, moves, rules, text
from autoplay.puzzles.sliding.parse import parse as parse_text
from autoplay.puzzles.sliding.read import calibrated
from autoplay.puzzles.sliding.read.calibrated import Look, read_calibrated
from autoplay.puzzles.sliding.read.numbers import BoardReading
from autoplay.puzzles.sliding.read.numbers import read as read_on_sight
from autoplay.puzzles.sliding.solve import answer


class SlidingKind(Kind):
    name = "sliding"
    telltale = "tiles"
    puzzle = rules.Sliding
    controls = moves.CONTROLS
    parse = staticmethod(parse_text)
    describe = staticmethod(text.describe)
    prepare = staticmethod(answer.prepare)
    solve = staticmethod(answer.solve)
    instructions = staticmethod(text.instructions)
    overlay = staticmethod(draw.overlay)
    picture = staticmethod(draw.picture)
    sheet = staticmethod(draw.sheet)
    sketch = staticmethod(draw.sketch)
    learn = staticmethod(calibrated.learn)
    check_goal = staticmethod(goals.check)
    with_goal = staticmethod(goals.aimed)
    other_goal = staticmethod(goals.likely_other)
    look = Look

    def read(self, frame: Frame, look: Look | None = None) -> Iterator[Reading | Refusal]:
        return read_calibrated(frame, look) if look else read_on_sight(frame)

    def is_same(self, one: rules.Sliding, other: rules.Sliding) -> bool:
        return one.tiles == other.tiles

    def board(self, reading: BoardReading, earlier: moves.TileBoard | None) -> moves.TileBoard:
        return moves.TileBoard(reading)
