"""A sliding board in play: its moves, the gestures that make them, and the position that a frame shows."""

from abc import abstractmethod
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from autoplay.core.geometry import Frame, Point
from autoplay.core.gestures import Drag, Gesture, Hover, Input, Key, Tap
from autoplay.core.messages import msg
from autoplay.puzzles.board import Board, Certainty, Control, Cue, Move
from autoplay.puzzles.directions import direction
from autoplay.puzzles.reading import Reading, Solution
from autoplay.puzzles.sliding import rules
from autoplay.puzzles.sliding.read.numbers import BoardReading
from autoplay.puzzles.sliding.read.tiles import TileReading, placed
from autoplay.puzzles.sliding.rules import Cells, Slides, Sliding
from autoplay.vision import compare

HOVER = Control("hover", Input.HOVER)
CLICK = Control("click")
SWIPE = Control("swipe", includes=CLICK)
DRAG_AND_DROP = Control("drag-and-drop", includes=SWIPE)
SELECT_BLANK = Control("select-blank", includes=CLICK, may_deselect=True)  # a click on the tile, and one on the blank
KEYS = Control("keys", Input.KEYS)  # the arrow is the tile's direction
KEYS_REVERSED = Control("keys-reversed", Input.KEYS)
# Hover is first because a click hovers too; keys are last because they need a click to give the page the focus.
CONTROLS = (HOVER, CLICK, SWIPE, DRAG_AND_DROP, SELECT_BLANK, KEYS, KEYS_REVERSED)

_ARROWS = {(0, -1): "up", (0, 1): "down", (-1, 0): "left", (1, 0): "right"}
_LONGEST_HOLD = 0.04  # over two frames, for games that poll once a frame
_NO_HOLD = 0.01  # a game that takes moves faster than this does not poll
# A browser starts a drag only after some movement over the tile, and drops only where it has since moved about.
_DROP_PATH = (0, 0.1, 0.25, 0.7, 0.9, 1.05, 1)  # shares of the way from the tile to the blank
_DROP_REST = 0.025
_QUICK_MOVES = 6  # that a person may make unseen; a shuffle moves the tiles further
_DETOUR = 1.5  # a good solution's length, over the tiles' distance from home


@dataclass(frozen=True)
class Slide(Move):
    """The tile in `cell` goes to `blank`, beside it."""

    cell: int
    blank: int


class TileBoard(Board[Cells, Slide]):
    """Whatever its tiles show."""

    forgiving = True
    reading: TileReading

    def __init__(self, reading: TileReading) -> None:
        self.reading = reading
        self.start = rules.flatten(reading.puzzle.tiles)
        self._cols = reading.grid.cols
        self._goal = rules.goal_of(reading.puzzle)
        self._confirmed = self.start
        self._contrast = np.zeros(2)  # as last confirmed

    def puzzle(self, position: Cells) -> Sliding:
        read = self.reading.puzzle
        return placed(position, self._cols, self.box).model_copy(update={"goal": read.goal, "picture": read.picture})

    def moves(self, position: Cells, solution: Solution) -> list[Slide]:
        assert isinstance(solution, Slides)
        route = rules.blank_route(self.puzzle(position), solution.moves)
        return [Slide(cell, blank) for blank, cell in zip(route, route[1:], strict=False)]

    def after(self, position: Cells, move: Slide) -> Cells:
        return rules.slide(position, move.cell, self._cols)

    def is_goal(self, position: Cells) -> bool:
        return position == self._goal

    def moves_left(self, position: Cells) -> float:
        homes = rules.homes(self.puzzle(position))
        return _DETOUR * sum(rules.distance(cell, home, self._cols) for cell, home in enumerate(homes))

    def is_near(self, one: Cells, other: Cells) -> bool:
        longest_run = max(self.reading.grid.rows, self._cols)
        return sum(a != b for a, b in zip(one, other, strict=True)) <= longest_run

    def _centre(self, cell: int) -> Point:
        return self.reading.grid.cell(cell).shifted(self.offset).centre

    def gestures(self, position: Cells, moves: Sequence[Slide], control: Control, pace: float) -> list[Gesture]:
        tile = self._centre(moves[-1].cell)
        gap = self._centre(moves[0].blank)
        hold = min(_LONGEST_HOLD, 0.4 * pace) if pace > _NO_HOLD else 0
        if control is HOVER:
            return [Hover(tile)]
        if control is CLICK:
            return [Tap(tile, hold)]
        if control is SELECT_BLANK:
            return [Tap(tile, hold), Tap(gap, hold)]
        if control is SWIPE:
            return [Drag(tuple((x, y) for x, y in np.linspace(tile, gap, 4).tolist()), min(0.02, pace / 6))]
        if control is DRAG_AND_DROP:
            points = np.add(tile, np.outer(_DROP_PATH, np.subtract(gap, tile)))
            return [Drag(tuple((x, y) for x, y in points.tolist()), max(_DROP_REST, pace / len(_DROP_PATH)))]
        way = np.subtract(gap, tile) if control is KEYS else np.subtract(tile, gap)
        across, down = np.sign(way).astype(int).tolist()
        return [Key(_ARROWS[across, down], hold)]

    def run_length(self, moves: Sequence[Slide], control: Control) -> int:
        if control not in (HOVER, CLICK):  # only these name a tile
            return 1
        way = moves[0].cell - moves[0].blank
        return next((index for index, move in enumerate(moves) if move.cell - move.blank != way), len(moves))

    def opening(self, position: Cells, control: Control) -> list[Gesture]:
        """Keys go to a browser's address bar until the page is clicked. The blank is safe to click."""
        return [Tap(self._centre(position.index(None)), 0.03)] if control.needs is Input.KEYS else []

    @abstractmethod
    def _tiles_in(self, frame: Frame, sent: Sequence[Slide]) -> Cells | None:
        """Where the tiles are, if all can be made out."""

    def shows(self, frame: Frame, sent: Sequence[Slide]) -> Cells | None:
        return self._if_undimmed(self._tiles_in(frame, sent), frame)

    def _if_undimmed(self, position: Cells | None, frame: Frame) -> Cells | None:
        if position is None or self.is_goal(position):
            return position
        return None if compare.is_dimmed(frame, self.box, self._contrast) else position

    def confirm(self, position: Cells, frame: Frame) -> None:
        self._confirmed = position
        self._contrast = compare.contrasts(frame, self.box)

    @property
    def unit(self) -> float:
        grid = self.reading.grid
        return min(grid.cell(0)[2:])

    def cue(self, position: Cells, moves: Sequence[Slide]) -> Cue:
        cell = moves[0].cell
        course = [self._centre(cell), self._centre(moves[0].blank)]
        way = direction(*course)
        if not self.reading.puzzle.picture:
            return Cue(1, course, msg("slide tile {tile} {way}", tile=position[cell], way=way))
        row, col = divmod(cell, self._cols)
        return Cue(1, course, msg("slide the tile in row {row}, column {col} {way}", row=row + 1, col=col + 1, way=way))

    def _nearest_first(self) -> Iterator[Cells]:
        """The confirmed position, and those that a few moves lead to."""
        ring, seen = [self._confirmed], {self._confirmed}
        for _ in range(_QUICK_MOVES + 1):
            yield from ring
            cells = range(len(self._confirmed))
            beside = (
                (at, cell) for at in ring for cell in cells if rules.distance(cell, at.index(None), self._cols) == 1
            )
            further = dict.fromkeys(rules.slide(at, cell, self._cols) for at, cell in beside)
            ring = [position for position in further if position not in seen]
            seen.update(ring)

    def is_within_reach(self, one: Cells, other: Cells) -> bool:
        if set(one) != set(other):
            return False
        ways = (
            rules.distance(cell, other.index(tile), self._cols) for cell, tile in enumerate(one) if tile is not None
        )
        return sum(ways) <= max(_QUICK_MOVES, self.reading.grid.rows, self._cols)


class NumberBoard(TileBoard):
    certainty = Certainty.CERTAIN
    reading: BoardReading

    def _tiles_in(self, frame: Frame, sent: Sequence[Slide]) -> Cells | None:
        return self.reading.look_again(frame, self.offset)

    def read_in_place(self, frame: Frame) -> Reading | None:
        found = self.reading.read_again(frame, self.offset)
        if found is None or not found.solvable:
            return None
        may_be_shuffling = self.is_near(rules.flatten(found.puzzle.tiles), self._goal)
        return None if may_be_shuffling else found

    def is_same_level(self, reading: Reading) -> bool:
        """Any unsolved board of these tiles will do. A solved one may be the page's example."""
        if not isinstance(reading, BoardReading) or reading.finished:
            return False
        return reading.grid.cols == self._cols and rules.goal_of(reading.puzzle) == self._goal

    def is_next_level(self, reading: Reading) -> bool:
        left_as_it_was = isinstance(reading, BoardReading) and rules.flatten(reading.puzzle.tiles) == self._confirmed
        return not reading.finished and not left_as_it_was
