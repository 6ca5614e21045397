"""A box of blocks in play: its steps, the gestures that make them, and the position that a frame shows."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import accumulate, groupby, pairwise
from typing import NamedTuple

from autoplay.core.geometry import Frame
from autoplay.core.gestures import Gesture, Hover
from autoplay.core.messages import joined, msg, plural
from autoplay.puzzles.board import Board, Certainty, Control, Cue, FollowThrough, Move
from autoplay.puzzles.directions import direction
from autoplay.puzzles.klotski import controls, push, rules
from autoplay.puzzles.klotski.read import cells, tilings
from autoplay.puzzles.klotski.read.examples import Examples
from autoplay.puzzles.klotski.read.judge import Doubt, judge
from autoplay.puzzles.klotski.read.reading import BoxReading
from autoplay.puzzles.klotski.rules import Block, Klotski, Shifts, Way
from autoplay.puzzles.reading import Reading, Solution
from autoplay.vision import compare
from autoplay.vision.cell_grid import Grid

_STEPS_TO_A_CELL = 30  # that the target is from the exit, in a usual layout
_MOST_ASTRAY = 2  # blocks
_QUICK_BLOCKS = 3  # that a person may move unseen
_SETTLING_PACE = 0.12  # seconds; a block that is snatched as it snaps into place may slip from the pointer


class Position(NamedTuple):
    """Blocks of one shape are alike, the target apart."""

    blocks: frozenset[Block]
    target: Block

    @classmethod
    def of(cls, puzzle: Klotski) -> "Position":
        blocks = rules.blocks_of(puzzle)
        return cls(frozenset(blocks.values()), blocks[puzzle.target])


@dataclass(frozen=True)
class Step(Move):
    block: Block  # where it is before the step
    way: Way
    may_be_in_hand: bool  # still selected or still settling: the step before was its own, or is not known


class BlockBoard(Board[Position, Step]):
    forgiving = True
    certainty = Certainty.INFERRED  # the exit is where a mark or custom puts it
    reading: BoxReading

    def __init__(self, reading: BoxReading) -> None:
        self.reading = reading
        self.start = Position.of(reading.puzzle)
        self._exit = reading.puzzle.exit
        self._stock = tilings.stock_of(self.start.blocks)
        self._confirmed = self.start
        self._contrasts = compare.contrasts(reading.frame, self.box)
        self._examples = self._first_examples = Examples.of(reading.frame, reading.grid, *self.start)

    @property
    def _grid(self) -> Grid:
        return self.reading.grid.shifted(self.offset)

    def puzzle(self, position: Position) -> Klotski:
        return rules.laid_out(self._grid.shape, *position, self._exit, self.box)

    def moves(self, position: Position, solution: Solution) -> list[Step]:
        assert isinstance(solution, Shifts)
        blocks = rules.blocks_of(self.puzzle(position))
        steps: list[Step] = []
        for move in solution.moves:
            for index, way in enumerate(move.steps):
                steps.append(Step(blocks[move.block], way, may_be_in_hand=index > 0 or not steps))
                blocks[move.block] = blocks[move.block].shifted(way)
        return steps

    def after(self, position: Position, move: Step) -> Position:
        moved = move.block.shifted(move.way)
        target = moved if move.block == position.target else position.target
        return Position(position.blocks - {move.block} | {moved}, target)

    def is_goal(self, position: Position) -> bool:
        return position.target.corner == self._exit

    def moves_left(self, position: Position) -> float:
        row, col = position.target.corner
        return _STEPS_TO_A_CELL * (abs(row - self._exit[0]) + abs(col - self._exit[1]))

    def is_near(self, one: Position, other: Position) -> bool:
        return len(one.blocks - other.blocks) <= _MOST_ASTRAY

    def gestures(self, position: Position, moves: Sequence[Step], control: Control, pace: float) -> list[Gesture]:
        block, way, may_be_in_hand = moves[0].block, moves[0].way, moves[0].may_be_in_hand
        if may_be_in_hand and control in controls.DRAGS:
            pace = max(pace, _SETTLING_PACE)
        picks = [block] if control in controls.SELECTING else []
        others = position.blocks - {block}
        may_be_selected = may_be_in_hand or position == self._confirmed  # by a step that was lost or cut short
        if picks and may_be_selected and others:  # a second click would deselect it, so pick another first
            picks.insert(0, min(others))
        shift = controls.shift(self._grid, block, way, len(moves), control, pace)
        return [*(controls.select(self._grid, pick, pace) for pick in picks), shift]

    def run_length(self, moves: Sequence[Step], control: Control) -> int:
        """Straight on only: few games take a drag round a corner."""
        if control not in controls.DRAGS:
            return 1
        for index, (earlier, move) in enumerate(zip(moves, moves[1:], strict=False), 1):
            if move.way != earlier.way or move.block != earlier.block.shifted(earlier.way):
                return index
        return len(moves)

    def pointer_away(self, position: Position, control: Control) -> list[Gesture]:
        """A block that has only been carried along by the pointer springs back meanwhile."""
        return [Hover(self.box.centre)] if control in controls.DRAGS else []

    def _is_dimmed(self, frame: Frame) -> bool:
        return compare.is_dimmed(frame, self.box, self._contrasts)

    def shows(self, frame: Frame, sent: Sequence[Step]) -> Position | None:
        grid = self._grid
        scores, _ = self._examples.advise(frame, grid, cells.score(frame, grid).without_ring())
        along_the_way = {at.blocks: at.target for at in accumulate(sent, self.after, initial=self._confirmed)}
        layout = judge(scores, self._stock, along_the_way)
        if isinstance(layout, Doubt):
            return None
        target = self._examples.find_target(frame, grid, layout.blocks) or along_the_way.get(layout.blocks)
        if target is None:
            return None
        position = Position(layout.blocks, target)
        return position if self.is_goal(position) or not self._is_dimmed(frame) else None

    def confirm(self, position: Position, frame: Frame) -> None:
        self._confirmed = position
        if self.is_goal(position):  # that frame may be under the news of the win already
            return
        self._contrasts = compare.contrasts(frame, self.box)
        self._examples = self._first_examples.joined(Examples.of(frame, self._grid, *position))

    def follow_through(self, frame: Frame, control: Control) -> FollowThrough | None:
        if self._is_dimmed(frame):
            return None
        return push.out(frame, self._grid, self._confirmed.target, control)

    def is_same_level(self, reading: Reading) -> bool:
        """Any unsolved layout of these blocks will do."""
        if not isinstance(reading, BoxReading) or reading.finished:
            return False
        has_these_blocks = tilings.stock_of(Position.of(reading.puzzle).blocks) == self._stock
        return has_these_blocks and reading.grid.shape == self._grid.shape

    def is_next_level(self, reading: Reading) -> bool:
        left_as_it_was = isinstance(reading, BoxReading) and Position.of(reading.puzzle) == self._confirmed
        return not reading.finished and not left_as_it_was

    @property
    def unit(self) -> float:
        return min(self._grid.pitch)

    def cue(self, position: Position, moves: Sequence[Step]) -> Cue:
        """A block goes all its way in one move, round corners too."""
        places = [moves[0].block]
        for move in moves:
            if move.block != places[-1]:
                break
            places.append(move.block.shifted(move.way))
        course = [self._grid.place(block).centre for block in places]
        runs = groupby(direction(*step) for step in pairwise(course))
        legs = [plural("{count} cell {way}", "{count} cells {way}", len(list(run)), way=way) for way, run in runs]
        row, col = places[0].corner
        ways = joined(", then ", legs)
        words = msg("slide the block in row {row}, column {col}: {ways}", row=row + 1, col=col + 1, ways=ways)
        return Cue(len(places) - 1, course, words)

    def is_within_reach(self, one: Position, other: Position) -> bool:
        return len(one.blocks - other.blocks) <= _QUICK_BLOCKS
