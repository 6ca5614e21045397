"""A grid in play: its steps, the gestures that make them, and what to try when the game will not have them."""

from __future__ import annotations

import copy
import functools
import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Self

from autoplay.core.geometry import Box, Frame
from autoplay.core.gestures import Gesture, Hover
from autoplay.core.messages import msg
from autoplay.puzzles.board import Board, Certainty, Control, Cue, Move
from autoplay.puzzles.directions import direction
from autoplay.puzzles.fill import controls, courses, rules, tiles
from autoplay.puzzles.fill.follower import Follower
from autoplay.puzzles.fill.read.reading import GridReading
from autoplay.puzzles.fill.rules import Cell, Fill, Path, Route
from autoplay.puzzles.fill.tracker import Tracker
from autoplay.puzzles.reading import Reading, Solution
from autoplay.vision.cell_grid import Grid

_FEW_PATHS = 4  # with more, trying them in turn is no way to find the one that a game wants
_OFF_THE_BOARD = 0.1  # of a cell


@dataclass(frozen=True)
class Step(Move):
    """To a cell: the first, the next, or back to the one before."""

    cell: Cell
    is_back: bool = False


def _from_the_other_end(puzzle: Fill) -> Fill:
    return puzzle.model_copy(update={"start": puzzle.end, "end": puzzle.start})


def _could_bend(unseen: Sequence[Cell], cell: Cell) -> bool:
    """Whether a path that has stopped short among these cells would turn into that one."""
    return any(math.dist(earlier, cell) == 1 for earlier in unseen[:-1])


class GridBoard(Board[Path, Step]):
    """A position is the path so far. The start alone never shows, so it is pressed again until a step has."""

    forgiving = False
    certainty = Certainty.INFERRED  # the reading may lack a cell, a wall or a number
    reading: GridReading

    def __init__(self, reading: GridReading, earlier: GridBoard | None) -> None:
        self.reading = self._first_reading = reading
        self.start = ()
        self.steps_back = earlier is None or earlier.steps_back
        self._whole = puzzle = courses.ending_on_the_last_number(reading.puzzle)
        self._puzzle = puzzle  # with a wall for each step that the game has refused
        self._cells = len(rules.open_cells(puzzle))
        self._tracker = Tracker(reading)
        self._follower: Follower = Follower(reading.puzzle, self._tracker, earlier._follower if earlier else None)
        self._is_direction_in_doubt = reading.is_guess and not puzzle.waypoints and puzzle.start != puzzle.end
        self._unanswered: tuple[Path, ...] = ()  # finished paths to which the game did not react
        self._passed_over: frozenset[Cell] = frozenset()  # cells in which a step has not shown
        self._begins_anew = False  # it aims at a whole path, however little of that is drawn
        if self._is_direction_in_doubt and earlier and self._ends_like_the_start_of(earlier):
            self._revise(_from_the_other_end(puzzle))

    def _revise(self, puzzle: Fill) -> None:
        self._whole = self._puzzle = puzzle
        solvable = courses.can_be_finished(puzzle, ())
        self.reading = self.revision = replace(self._first_reading, puzzle=puzzle, solvable=solvable, is_guess=True)

    def _ends_like_the_start_of(self, earlier: GridBoard) -> bool:
        start, end, known_start = self._puzzle.start, self._puzzle.end, earlier._puzzle.start
        if not (start and end and known_start):
            return False
        known = earlier._tracker.fresh(known_start).mean(axis=(0, 1))
        unlike = [tiles.difference(self._tracker.fresh(cell).mean(axis=(0, 1)), known) for cell in (start, end)]
        return bool(unlike[1] < unlike[0])

    @property
    def _grid(self) -> Grid:
        return self.reading.grid.shifted(self.offset)

    @property
    def _hiding(self) -> frozenset[Cell]:
        """The cells in which a step may not show."""
        return self._tracker.marked | self._passed_over

    # The rules

    def puzzle(self, position: Path) -> Fill:
        if self._begins_anew and self.steps_back:
            return self._from_the_same_start(position)
        may_go_back = self.steps_back and position
        return rules.remainder(self._puzzle, courses.worth_keeping(self._puzzle, position) if may_go_back else position)

    def _from_the_same_start(self, position: Path) -> Fill:
        return self._puzzle.model_copy(update={"start": position[0]}) if position else self._puzzle

    def _steps_along(self, path: Path, first: int) -> list[Step]:
        """A number or a letter may hide its step. The next one then proves it, unless that could bend the path."""
        steps = []
        seen = max(0, first - 1)
        for place in range(first, len(path)):
            may_not_show = path[place] in self._hiding and place + 1 < len(path)
            may_not_show = place == 0 or (may_not_show and not _could_bend(path[seen : place + 1], path[place + 1]))
            steps.append(Step(path[place], counts=place > 0, may_not_show=may_not_show))
            seen = seen if may_not_show else place
        return steps

    def moves(self, position: Path, solution: Solution) -> list[Step]:
        assert isinstance(solution, Route)
        whole = (*position[: position.index(solution.path[0])], *solution.path) if position else solution.path
        kept = courses.shared(position, whole)
        back = [Step(cell, is_back=True) for cell in reversed(position[kept - 1 : -1])]
        return back + self._steps_along(whole, kept if kept > 1 else 0)

    def after(self, position: Path, move: Step) -> Path:
        if move.is_back:
            return position[:-1] if len(position) > 2 else ()
        return (*position, move.cell)

    def is_goal(self, position: Path) -> bool:
        is_full = len(position) == self._cells and self._puzzle.end in (None, position[-1])
        return is_full and position not in self._unanswered

    def moves_left(self, position: Path) -> float:
        return self._cells - max(1, len(position))

    def is_near(self, one: Path, other: Path) -> bool:
        return True  # another grid shows no path of this one

    def safe_unseen(self, position: Path, moves: Sequence[Step]) -> int:
        """A game ignores what follows a lost step, until the path turns back and passes its head."""
        cells = list(position[-1:])
        for count, move in enumerate(moves):
            if move.is_back or _could_bend(cells, move.cell):
                return max(1, count)
            cells.append(move.cell)
        return len(moves)

    def solution_at(self, position: Path) -> Route | None:
        return Route(path=position) if len(position) == self._cells else None

    # Other ways

    def _aiming_at(self, variant: int) -> Self:
        board = copy.copy(self)
        board.variant, board._begins_anew = variant, True
        board._puzzle = self._whole
        board.reading = copy.copy(self.reading)  # by which the player knows that its plan no longer holds
        return board

    def another(self, attempt: int) -> Self:
        return self._aiming_at(attempt)

    def _with_another_path(self, position: Path) -> Self | None:
        """Some games take only the path from which they made the level."""
        if not self.steps_back:
            return None
        found = courses.first_paths(self._whole.model_copy(update={"start": position[0]}), _FEW_PATHS + 1)
        untried = [variant for variant, path in enumerate(found) if path not in (*self._unanswered, position)]
        if not untried or len(found) > _FEW_PATHS:
            return None
        board = self._aiming_at(untried[0])
        board._unanswered = (*self._unanswered, position)
        return board

    def _with_no_way_back(self) -> Self:
        board = copy.copy(self)
        board.steps_back = False
        board._unanswered = ()
        return board

    def _turned_round(self) -> Self:
        board = copy.copy(self)
        board._is_direction_in_doubt = False
        board._revise(_from_the_other_end(self._whole))
        return board

    def _passing_over(self, cell: Cell) -> Self:
        """The step may have landed unseen, and then the next one will show."""
        board = copy.copy(self)
        board._passed_over |= {cell}
        return board

    def _going_round(self, position: Path, refused: Cell) -> Self | None:
        """As if a wall stood before that cell."""
        board = copy.copy(self)
        board._puzzle = self._puzzle.model_copy(update={"walls": (*self._puzzle.walls, (position[-1], refused))})
        board._begins_anew = False
        return board if courses.can_be_finished(board._puzzle, position) else None

    def rival(self, position: Path, refused: Sequence[Step]) -> Self | None:
        if not refused:
            return self._with_another_path(position) if position else None
        if not position:
            return self._turned_round() if self._is_direction_in_doubt else None
        if refused[0].is_back:
            return self._with_no_way_back() if self.steps_back else None
        if refused[0].cell not in self._hiding and self.moves_left(position) > 1:
            return self._passing_over(refused[0].cell)
        is_open = refused[0].cell in rules.neighbours(self._puzzle)[position[-1]]
        return self._going_round(position, refused[0].cell) if is_open else None

    # Gestures

    def gestures(self, position: Path, moves: Sequence[Step], control: Control, pace: float) -> list[Gesture]:
        (move,) = moves
        if not position:
            return [controls.touch(self._grid, move.cell, control)]
        return controls.step(self._grid, position[-1], move.cell, control, pace)

    def opening(self, position: Path, control: Control) -> list[Gesture]:
        """A drag is taken up at the path's head. In other games a press there may undo the last step."""
        return [controls.touch(self._grid, position[-1], control)] if position and control is controls.DRAG else []

    def _off_the_board(self) -> Gesture:
        box, frame = self.box, Box.of(self.reading.frame)
        x, y, width, height = box.grown(_OFF_THE_BOARD * min(self._grid.pitch))
        corners = (x, y), (x + width, y), (x, y + height), (x + width, y + height)
        return Hover(next((corner for corner in corners if frame.holds(corner)), (box.x + 1, box.y + 1)))

    def pointer_away(self, position: Path, control: Control) -> list[Gesture]:
        """A drag can leave its cell only by the next step, so it rests there while the effect fades from the last."""
        if control is controls.DRAG and not self.is_goal(position):
            return self.opening(position, control)
        return [] if control in controls.BY_KEY else [self._off_the_board()]

    def withdrawal(self, position: Path, control: Control) -> list[Gesture]:
        """A drag is lifted at the path's head, since some games take the release for a click or a swipe."""
        return [] if control in controls.BY_KEY else [*self.opening(position, control), self._off_the_board()]

    # Frames

    def shows(self, frame: Frame, sent: Sequence[Step]) -> Path | None:
        meant = functools.reduce(self.after, sent, self._tracker.path)
        return self._tracker.see(frame, self.offset, meant, self._hiding)

    def confirm(self, position: Path, frame: Frame) -> None:
        self._tracker.confirm(position, frame, self.offset)

    def is_a_part(self, reading: Reading) -> bool:
        if not isinstance(reading, GridReading) or reading.box.area > 0.9 * self.box.area:
            return False
        is_inside = reading.box.overlap(self.box).area > 0.9 * reading.box.area
        return is_inside and self._tracker.is_as_confirmed(reading.frame, self.offset)

    def is_same_level(self, reading: Reading) -> bool:
        if not isinstance(reading, GridReading):
            return False
        puzzles = self._first_reading.puzzle, _from_the_other_end(self._first_reading.puzzle)
        return any(rules.is_same_level(puzzle, reading.puzzle) for puzzle in puzzles[: 1 + self.reading.is_guess])

    def _could_be_misread(self, puzzle: Fill) -> bool:
        """Whether it has no cell, number or end that this level's finished board does not have."""
        ours, path = self._first_reading.puzzle, self._tracker.path
        has_our_ends = {puzzle.start, puzzle.end} <= {None, ours.end, *path[:1], *path[-1:], *ours.waypoints}
        return puzzle.cells == ours.cells and has_our_ends and set(puzzle.waypoints) <= set(ours.waypoints)

    def is_next_level(self, reading: Reading) -> bool:
        """A finished board may stay, recoloured or not, and be misread. The same grid, blank again, is new."""
        if not reading.box.overlap(self.box).area:
            return not reading.finished
        if not isinstance(reading, GridReading):
            return not (reading.finished or self._tracker.shown)
        if not self.shows(reading.frame, []):
            return True
        is_unchanged = self._tracker.is_as_confirmed(reading.frame, self.offset)
        return not (is_unchanged or self._could_be_misread(reading.puzzle))

    # Advising a person

    @property
    def unit(self) -> float:
        return min(self._grid.pitch)

    def cue(self, position: Path, moves: Sequence[Step]) -> Cue:
        """The press that begins a path goes with its first step."""
        taken = [move.cell for move in moves[: 1 if position else 2]]
        cells = [*position[-1:], *taken]
        course = [self._grid.cell(cell).centre for cell in (cells[0], cells[-1])]
        way = direction(*course)
        if position:
            return Cue(1, course, msg("go one cell {way}", way=way))
        row, col = cells[0]
        words = msg("start in row {row}, column {col}, and go one cell {way}", row=row + 1, col=col + 1, way=way)
        return Cue(len(taken), course, words)

    @property
    def was_read_under_way(self) -> bool:
        return self._follower.has_a_path

    def follow(self, frame: Frame) -> Sequence[Path]:
        return self._follower.see(frame, self.offset)

    def confirm_followed(self, positions: Sequence[Path], frame: Frame) -> None:
        self._follower.confirm(positions, frame, self.offset)
        self.confirm(max(positions, key=len), frame)

    def as_it_stands(self, position: Path) -> Fill:
        left = rules.remainder(self._whole, position)
        has_passed_the_end = left.end in position[:-1]
        return left.model_copy(update={"board": tuple(self.box), "end": None if has_passed_the_end else left.end})

    def broken_rule(self, position: Path) -> str | None:
        numbers = self._whole.waypoints
        passed = tuple(cell for cell in position if cell in numbers)
        if passed != numbers[: len(passed)]:
            return msg("the path has passed a number before its turn")
        if self._whole.end in position[: self._cells - 1]:
            return msg("the path has reached its end while cells are left")
        return None

    def earlier(self, position: Path) -> Sequence[Path]:
        return [position[:length] if length > 1 else () for length in range(1, len(position))]
