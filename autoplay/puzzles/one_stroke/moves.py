"""A figure in play: its moves, the gestures that make them, and the position that a frame shows."""

import copy
import functools
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import islice
from typing import Self

import numpy as np

from autoplay.core.geometry import Array, Frame, Point
from autoplay.core.gestures import Drag, Gesture, Hover
from autoplay.core.messages import msg, plural
from autoplay.puzzles.board import Board, Certainty, Control, Cue, Move
from autoplay.puzzles.directions import direction, part_of
from autoplay.puzzles.one_stroke import controls, openings, rivals, rules
from autoplay.puzzles.one_stroke.controls import HELD
from autoplay.puzzles.one_stroke.follower import Follower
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


def _stacked(reading: FigureReading) -> Array:
    """For each line, whether it lies along another, or another along it, or under its own two nodes."""
    lines = rules.places(reading.puzzle)[rules.ends(reading.puzzle)]
    is_straight = np.array([not edge.path for edge in reading.puzzle.edges])
    along = _lies_along(lines, lines, max(2, 0.5 * reading.width)) & np.outer(is_straight, is_straight)
    np.fill_diagonal(along, False)
    is_covered = is_straight & (np.linalg.norm(lines[:, 0] - lines[:, 1], axis=1) < controls.OVERLAP * reading.radius)
    return along.any(axis=0) | along.any(axis=1) | is_covered


class FigureBoard(Board[Progress, Step]):
    """Its edges are those of all the figures that the reading may be: see `rivals`."""

    forgiving = False
    certainty = Certainty.INFERRED  # the reading may lack a line
    reading: FigureReading

    def __init__(self, reading: FigureReading, known_twice: Array | None) -> None:
        # What a node's mark means is not known. It is played as a plain node, and the game judges the result.
        self._marked = reading.puzzle.marked
        if self._marked:
            reading = replace(reading, puzzle=reading.puzzle.model_copy(update={"marked": None}))
        self.reading = self._first_reading = reading
        shown_twice = openings.twice_colours(reading)
        self.twice_colours = self._known_twice = known_twice if shown_twice is None else shown_twice
        is_all_twice = not reading.is_corrected and openings.is_all_twice(reading, known_twice)
        self._lines = rivals.with_every_line(reading)
        self._stacked = _stacked(self._lines)
        figures = [openings.all_twice(one) if is_all_twice else one for one in (reading.puzzle, *reading.alternatives)]
        self._puzzle, *self._rivals = (rivals.as_rival(figure, self._lines) for figure in figures)
        self._unanswered: OneStroke | None = None  # a figure that was finished, to which the game did not react
        self._all_twice: OneStroke | None = None  # what a red figure may yet prove to be
        if is_all_twice:
            self._revise(self._puzzle, reading.is_guess)
        elif not reading.is_corrected and openings.may_be_all_twice(reading):
            self._all_twice = rivals.as_rival(openings.all_twice(reading.puzzle), self._lines)
            if not reading.solvable and rivals.can_be_finished(self._all_twice, Progress()):
                self._revise(self._all_twice)
        self._open(0)

    def _revise(self, figure: OneStroke, is_guess: bool = True) -> None:
        if figure is self._all_twice:
            self._all_twice = None
            self.twice_colours = self._first_reading.colours
        self._puzzle = figure
        self.reading = self.revision = replace(
            self._first_reading,
            puzzle=rivals.as_figure(figure),
            solvable=rivals.can_be_finished(figure, Progress()),
            colours=self._lines.colours[rivals.has_line(figure)],
            alternatives=(),
            is_guess=is_guess,
        )

    def _choose_trail(self, position: Progress, attempt: int) -> None:
        figures = [self._puzzle, *self._rivals]
        chosen, self.variant = rivals.first_to_try(figures, position, attempt)
        if chosen is not self._puzzle:
            self._rivals = [figure for figure in figures if figure is not chosen]
            self._revise(chosen)

    def _open(self, attempt: int) -> None:
        ways = openings.fresh(self.reading.puzzle) if self.revision else openings.openings(self.reading)
        *_, opening = islice(ways, attempt + 1)
        self.start = opening.start
        self.variant = attempt
        self._puzzle = rivals.as_rival(opening.puzzle, self._lines)
        if self._rivals and not self.start.edges:
            self._choose_trail(self.start, attempt)
        self.total_moves = int(self.moves_left(Progress()))
        self._tracker = Tracker(self._lines, self._puzzle, self.start, self._stacked)
        self._follower: Follower | None = None

    def another(self, attempt: int) -> Self:
        board = copy.copy(self)
        board._open(attempt)
        return board

    def _explains(self, figure: OneStroke, position: Progress, refused: Sequence[Step]) -> bool:
        if not refused:
            return not rivals.is_finished(figure, position)
        meant = functools.reduce(self.after, refused, position)
        line = refused[-1].line
        hides_a_pass = line is not None and self._puzzle.edges[line].times < figure.edges[line].times
        return hides_a_pass or not rivals.allows(figure, meant)

    def rival(self, position: Progress, refused: Sequence[Step]) -> Self | None:
        possible = [figure for figure in self._rivals if rivals.allows(figure, position)]
        candidates = list(possible)
        if self._all_twice and not refused and openings.look_undrawn(self._tracker.ink):
            candidates.append(self._all_twice)
        fitting = [figure for figure in candidates if self._explains(figure, position, refused)]
        fitting.sort(key=lambda figure: not rivals.can_be_finished(figure, position))  # a reset comes last
        if refused and self._unanswered and rivals.is_finished(self._unanswered, position):
            fitting.append(self._unanswered)
        if not fitting:
            return None
        board = copy.copy(self)
        board._rivals = [figure for figure in possible if figure is not fitting[0]]
        if not refused:
            board._unanswered = self._puzzle
        elif fitting[0] is self._unanswered:
            board._unanswered = None
            board.twice_colours = self._known_twice
        board._revise(fitting[0])
        board._choose_trail(position, 0)
        board.total_moves = int(board.moves_left(Progress()))
        board._tracker = self._tracker.for_rival(board._puzzle)
        return board

    def puzzle(self, position: Progress) -> OneStroke:
        return rules.remainder(self._puzzle, position)

    def _step(self, stroke: Progress) -> Step:
        """The one that makes the stroke's last pass."""
        line, before = stroke.edges[-1], stroke.cut(len(stroke.edges) - 1)
        others = filter(None, [*self._rivals, self._unanswered])
        is_doubtful = any(rivals.passes_allowed(other, stroke) == len(before.edges) for other in others)
        is_twice = self._puzzle.edges[line].times > 1  # not every game shows both passes
        has_to_show = is_doubtful and line in before.edges  # or its refusal would go unnoticed
        may_not_show = (is_twice and not has_to_show) or bool(self._stacked[line])
        return Step(stroke.path[-1], line, may_not_show=may_not_show, is_doubtful=is_doubtful)

    def moves(self, position: Progress, solution: Solution) -> list[Step]:
        assert isinstance(solution, Trail)
        whole = rivals.continued(self._puzzle, position, solution)
        steps = [self._step(whole.cut(made + 1)) for made in range(len(position.edges), len(whole.edges))]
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
        return _point(controls.aim(self._lines, node) + self.offset)

    def gestures(self, position: Progress, moves: Sequence[Step], control: Control, pace: float) -> list[Gesture]:
        (move,) = moves
        if move.line is None or position.head is None:
            return [controls.begin(self._node(move.node), control)]
        if control in controls.ON_LINES:
            return [controls.touch(_point(controls.spot_on(self._lines, move.line) + self.offset), control)]
        way = controls.way(self._lines, move.line, move.node, control) + self.offset
        return controls.draw(self._node(position.head), way, control, pace)

    def opening(self, position: Progress, control: Control) -> list[Gesture]:
        """A drag is taken up where the stroke stands."""
        if control not in HELD or position.head is None:
            return []
        return [controls.touch(self._node(position.head), control)]

    def _beside(self, position: Progress) -> Point:
        return _point(controls.beside(self._lines, position.path) + self.offset)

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
        shared = _lies_along(ours, theirs, near) | _lies_along(theirs, ours, near).T
        return shared & rivals.has_line(self._puzzle)[:, None]

    def objection(self, frame: Frame, read: Reader) -> str | None:
        """The finished figure is read once more, for lines that the first reading missed."""
        left = self._tracker.unproved(self._tracker.sample(frame, self.offset))
        found = read(frame)
        if isinstance(found, FigureReading) and found.box.overlap(self.box).area:
            left += int((self._unchanged_lines(found) & ~self._shared_lines(found).any(axis=0)).sum())
        undrawn = plural(
            "the game still shows {count} line undrawn", "the game still shows {count} lines undrawn", left
        )
        return undrawn if left else None

    def read_in_place(self, frame: Frame) -> Reading | None:
        if self.reading.is_calibrated:
            return None
        found = read_near(frame, self.box, self.reading.radius)
        return found if found and found.resembles(self.reading) else None

    def is_a_part(self, reading: Reading) -> bool:
        if not isinstance(reading, FigureReading):
            return False
        shared = self._shared_lines(reading)[rivals.has_line(self._puzzle)]
        return bool(shared.any(axis=0).all() and not shared.any(axis=1).all())

    def is_same_level(self, reading: Reading) -> bool:
        if not isinstance(reading, FigureReading):
            return False
        figures = self._first_reading.puzzle, *self._first_reading.alternatives
        return any(rules.has_same_lines(figure, reading.puzzle, marks=False) for figure in figures)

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

    # Advising a person

    @property
    def unit(self) -> float:
        return 2 * self.reading.radius

    def cue(self, position: Progress, moves: Sequence[Step]) -> Cue:
        """The press that begins a stroke goes with its first line."""
        begins = moves[0].line is None
        tail, step = (moves[0].node, moves[1]) if begins else (position.head, moves[0])
        assert step.line is not None
        edge = self._puzzle.edges[step.line]
        points = rules.course(edge, rules.places(self._puzzle)) + self.offset
        course = [_point(place) for place in (points if edge.source == tail else points[::-1])]
        way = direction(course[0], course[-1])
        line = msg("draw the curve that leads {way}", way=way) if edge.path else msg("draw the line {way}", way=way)
        if begins:
            return Cue(
                2, course, msg("start at the node {place}, and {line}", place=part_of(self.box, course[0]), line=line)
            )
        return Cue(1, course, line)

    @property
    def was_read_under_way(self) -> bool:
        return bool(self.start.edges or self.reading.drawn)

    def follow(self, frame: Frame) -> Sequence[Progress]:
        tracker = self._tracker
        if self._follower is None:
            strokes = openings.possible_starts(self._first_reading, self.start)
            if not strokes or bool(strokes[0].edges) != bool(self.start.edges):
                return ()
            self._follower = Follower(self._puzzle, tracker.fresh, strokes, self._stacked, self.reading.mark)
        now = tracker.sample(frame, self.offset)
        return () if tracker.is_hidden(now, self._follower.touched(now)) else self._follower.see(now)

    def confirm_followed(self, positions: Sequence[Progress], frame: Frame) -> None:
        assert self._follower
        self._follower.confirm(positions, self._tracker.sample(frame, self.offset))
        self.confirm(positions[0], frame)

    def as_it_stands(self, position: Progress) -> OneStroke:
        """A finished figure is given whole, since a puzzle has at least one line. Marks keep it from being solved."""
        left = self.puzzle(Progress() if self.is_goal(position) else position)
        left = left.model_copy(update={"marked": self._marked})
        return rules.shifted(left, self.offset) if any(self.offset) else left

    def why_stuck(self, position: Progress, solution: Solution) -> str:
        if position.edges:
            return msg("no stroke from where yours stands takes in all the lines that are left")
        if position.path:
            return msg("no stroke that starts at that node takes in all the lines")
        return msg("no stroke takes in all the lines")

    def earlier(self, position: Progress) -> Sequence[Progress]:
        return [position.cut(passes) for passes in range(len(position.edges))]
