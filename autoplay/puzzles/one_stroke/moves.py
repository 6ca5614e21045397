"""A figure in play: its moves, the gestures that make them, and the position that a frame shows."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import islice
from typing import Self

import numpy as np

from autoplay.core.geometry import Array, Frame, Point
from autoplay.core.gestures import Drag, Gesture, Hover
from autoplay.core.plurals import counted
from autoplay.puzzles.board import Board, Certainty, Control, Move
from autoplay.puzzles.one_stroke import controls, openings, rules
from autoplay.puzzles.one_stroke.controls import HELD
from autoplay.puzzles.one_stroke.read import probes
from autoplay.puzzles.one_stroke.read.drawn import Samples, Tracker
from autoplay.puzzles.one_stroke.read.figure import FigureReading
from autoplay.puzzles.one_stroke.read.probes import Probes
from autoplay.puzzles.one_stroke.read.scales import read_near
from autoplay.puzzles.one_stroke.read.strokes import gaps
from autoplay.puzzles.one_stroke.rules import OneStroke, Progress, Trail
from autoplay.puzzles.reading import Reader, Reading, Solution
from autoplay.vision.compare import NOTICEABLE


@dataclass(frozen=True)
class Step(Move):
    """To a node: along a line, or with none to begin the stroke."""

    node: int
    line: int | None = None


def _point(place: Array) -> Point:
    x, y = place.tolist()
    return x, y


def _lies_along(lines: Array, others: Array, near: float) -> Array:
    """(lines, 2, 2) and (others, 2, 2) ends -> (lines, others): whether both ends of a line are on the other."""
    return np.stack([gaps(lines.reshape(-1, 2), other).reshape(-1, 2).max(axis=1) < near for other in others], axis=1)


class FigureBoard(Board[Progress, Step]):
    forgiving = False
    certainty = Certainty.INFERRED  # the reading may lack a line
    reading: FigureReading

    def __init__(self, reading: FigureReading, known_twice: Array | None, attempt: int = 0) -> None:
        self.reading = reading
        self.variant = attempt
        shown_twice = openings.twice_colours(reading)
        self.twice_colours = known_twice if shown_twice is None else shown_twice
        *_, opening = islice(openings.openings(reading, known_twice), attempt + 1)
        self.start = opening.start
        self._puzzle = opening.puzzle
        self.total_moves = sum(edge.times for edge in opening.puzzle.edges)
        self._tracker = Tracker(reading, opening.puzzle, opening.start)

    def another(self, attempt: int) -> Self:
        return type(self)(self.reading, self.twice_colours, attempt).shifted(self.offset)

    def puzzle(self, position: Progress) -> OneStroke:
        return rules.remainder(self._puzzle, position)

    def moves(self, position: Progress, solution: Solution) -> list[Step]:
        assert isinstance(solution, Trail)
        lines = np.flatnonzero(rules.passes_left(self._puzzle, position))[solution.edges].tolist()
        steps = [
            Step(node, line, may_not_show=self._puzzle.edges[line].times > 1)  # not every game shows both passes
            for node, line in zip(solution.path[1:], lines, strict=True)
        ]
        if position.head is None:
            steps.insert(0, Step(solution.path[0], counts=False, may_not_show=True))
        return steps

    def after(self, position: Progress, move: Step) -> Progress:
        if move.line is None:
            return Progress((move.node,))
        return Progress((*position.path, move.node), (*position.edges, move.line))

    def is_goal(self, position: Progress) -> bool:
        return not self.moves_left(position)

    def moves_left(self, position: Progress) -> float:
        return int(rules.passes_left(self._puzzle, position).sum())

    def is_near(self, one: Progress, other: Progress) -> bool:
        return True  # another figure shows no position of this one

    def is_as_meant(self, shown: Progress, meant: Progress) -> bool:
        return shown.path == meant.path  # of two lines between the same nodes, the game may pick either

    def _node(self, node: int) -> Point:
        return _point(rules.places(self._puzzle)[node] + self.offset)

    def gestures(self, position: Progress, moves: Sequence[Step], control: Control, pace: float) -> list[Gesture]:
        (move,) = moves
        if move.line is None or position.head is None:
            return [controls.begin(self._node(move.node), control)]
        if control in controls.ON_LINES:
            return [controls.touch(_point(controls.spot_on(self.reading, move.line) + self.offset), control)]
        way = controls.way(self.reading, move.line, move.node, control) + self.offset
        return controls.draw(self._node(position.head), way, control, pace)

    def opening(self, position: Progress, control: Control) -> list[Gesture]:
        """A drag is taken up where the stroke stands."""
        if control not in HELD or position.head is None:
            return []
        return [controls.touch(self._node(position.head), control)]

    def _beside(self, position: Progress) -> Point:
        return _point(controls.beside(self.reading, position.path) + self.offset)

    def pointer_away(self, position: Progress, control: Control) -> list[Gesture]:
        """Some games stretch a band from the stroke's head to the pointer."""
        place = self._beside(position)
        return [Drag((place,), lift=False) if control in HELD and not self.is_goal(position) else Hover(place)]

    def withdrawal(self, position: Progress, control: Control) -> list[Gesture]:
        """A drag is lifted where it began: a click game takes the release for a click."""
        if position.head is None:
            return []
        lift: list[Gesture] = [Drag((self._node(position.head),), 0.04)] if control in HELD else []
        return [*lift, Hover(self._beside(position))]

    def _lines_for(self, position: Progress, move: Step) -> list[int]:
        """The move's line, and then any beside it between the same nodes: the game may pick either."""
        if move.line is None:
            return []
        ends = np.sort(rules.ends(self._puzzle), axis=1)
        parallel = (ends == ends[move.line]).all(axis=1) & (rules.passes_left(self._puzzle, position) > 0)
        return sorted(np.flatnonzero(parallel).tolist(), key=lambda line: line != move.line)

    def _advanced(self, now: Samples, sent: Sequence[Step]) -> Progress:
        """The confirmed position, with as many of the moves sent as are seen to have landed."""
        seen = supposed = self._tracker.position
        candidates = [line for move in sent for line in self._lines_for(seen, move)]
        drawn = self._tracker.newly_drawn(now, candidates) if candidates else set()
        for move in sent:
            line = next((line for line in self._lines_for(supposed, move) if line in drawn), None)
            if line is not None:
                seen = supposed = self.after(supposed, Step(move.node, line))
            elif move.may_not_show:
                supposed = self.after(supposed, move)
            else:
                break
        return seen

    def shows(self, frame: Frame, sent: Sequence[Step]) -> Progress | None:
        tracker = self._tracker
        now = tracker.sample(frame, self.offset)
        if tracker.is_hidden(now, [move.node for move in sent]) or tracker.inherited_were_wiped(now):
            return None
        position = tracker.standing(now)
        if position == tracker.position:
            position = self._advanced(now, sent)
        if position.edges:
            return position
        begun_at = position.path or tuple(move.node for move in sent[:1])
        return Progress(begun_at) if begun_at and tracker.is_picked(now, begun_at[0]) else Progress()

    def drift(self, frame: Frame) -> Point | None:
        return self._tracker.drift(frame, self.offset)

    def confirm(self, position: Progress, frame: Frame) -> None:
        self._tracker.confirm(position, self._tracker.sample(frame, self.offset))

    def _unchanged_lines(self, reading: FigureReading) -> Array:
        """Which lines of a later reading were there in the first frame, looking just the same."""
        later = Probes(reading)
        back = -self.offset[0], -self.offset[1]
        return probes.untouched(later.lines(self.reading.frame, back), later.lines(reading.frame))

    def _shared_lines(self, reading: FigureReading) -> Array:
        """(our lines, the reading's): whether one lies along the other. A node between two may be overlooked."""
        our_nodes, their_nodes = rules.places(self._puzzle) + self.offset, rules.places(reading.puzzle)
        ours = our_nodes[rules.ends(self._puzzle)]
        theirs = their_nodes[rules.ends(reading.puzzle)]
        near = max(3, 0.25 * self.reading.radius)
        return _lies_along(ours, theirs, near) | _lies_along(theirs, ours, near).T

    def objection(self, frame: Frame, read: Reader) -> str | None:
        """The finished figure is read once more, for lines that the first reading missed."""
        left = self._tracker.unproved(self._tracker.sample(frame, self.offset))
        found = read(frame)
        if isinstance(found, FigureReading) and found.box.overlap(self.box).area:
            left += int((self._unchanged_lines(found) & ~self._shared_lines(found).any(axis=0)).sum())
        return f"the game still shows {counted(left, 'line')} undrawn" if left else None

    def read_in_place(self, frame: Frame) -> Reading | None:
        if self.reading.is_calibrated:
            return None
        found = read_near(frame, self.box, self.reading.radius)
        return found if found and found.resembles(self.reading) else None

    def is_a_part(self, reading: Reading) -> bool:
        if not isinstance(reading, FigureReading):
            return False
        shared = self._shared_lines(reading)
        return bool(shared.any(axis=0).all() and not shared.any(axis=1).all())

    def is_same_level(self, reading: Reading) -> bool:
        return isinstance(reading, FigureReading) and rules.has_same_lines(self._puzzle, reading.puzzle, marks=False)

    def is_next_level(self, reading: Reading) -> bool:
        """A finished figure stays on screen with its lines changed. The same lines, fresh again, are another level."""
        if not isinstance(reading, FigureReading):
            return not reading.finished
        now = self._tracker.sample(reading.frame, self.offset)
        if reading.box.overlap(self.box).area and self._tracker.is_still_drawn(now):  # however it has been read
            return False
        shared = self._shared_lines(reading)
        known = shared.any(axis=0) | self._unchanged_lines(reading)  # an unchanged one was there, if not read
        if not shared.any() or known.mean() < (0.8 if reading.solvable else 0.5):
            return True
        changed = probes.strength(self._tracker.fresh.lines, now.lines) > NOTICEABLE
        ours = shared.any(axis=1) & (rules.passes_left(self._puzzle, self.start) > 0)
        return bool(2 * changed[ours].sum() < ours.sum())
