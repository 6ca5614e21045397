"""The ways to take a figure as it was read: fresh, from either end, or with part of the stroke already drawn."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from autoplay.core.geometry import Array
from autoplay.puzzles.one_stroke import rules
from autoplay.puzzles.one_stroke.read.figure import FigureReading
from autoplay.puzzles.one_stroke.rules import OneStroke, Progress
from autoplay.puzzles.one_stroke.solve import solve

_SAME_COLOUR = 24  # levels of 255
_GREY = 60  # levels between a colour's strongest and weakest channel; undrawn lines are mostly duller than this


@dataclass(frozen=True)
class Opening:
    puzzle: OneStroke
    start: Progress


def _alike(colours: Array, others: Array) -> Array:
    return np.abs(colours[:, None] - others).max(axis=2).min(axis=1) < _SAME_COLOUR


def _twice(puzzle: OneStroke) -> Array:
    return np.array([edge.times == 2 for edge in puzzle.edges])


def twice_colours(reading: FigureReading) -> Array | None:
    """The colours of the lines to be drawn twice, if this level shows them beside others."""
    twice = _twice(reading.puzzle)
    if twice.all() or not twice.any() or _alike(reading.colours[twice], reading.colours[~twice]).any():
        return None
    return reading.colours[twice]


def all_twice(puzzle: OneStroke) -> OneStroke:
    return rules.with_times(puzzle, np.ones(len(puzzle.edges), bool), 2)


def is_all_twice(reading: FigureReading, known_twice: Array | None) -> bool:
    """A level that is all red looks like a red skin, unless an earlier one showed what red means."""
    return known_twice is not None and bool(_alike(reading.colours, known_twice).all())


def may_be_all_twice(reading: FigureReading) -> bool:
    """Whether every line is red or pink, and none was read as drawn twice."""
    blue, green, red = reading.colours.astype(float).T
    is_red = (red - green > _GREY) & (green - blue < _GREY) & (red >= blue)
    return bool(is_red.all() and not _twice(reading.puzzle).any())


def look_undrawn(colours: Array) -> bool:
    return len(colours) > 0 and bool(np.median(np.ptp(colours, axis=1)) < _GREY)


def _strokes(reading: FigureReading, inked: tuple[int, ...]) -> Iterator[Opening]:
    """Each stroke that covers just these lines, once each, and stands at the marked node if there is one."""
    lines = np.array(inked, int)
    drawn = np.isin(np.arange(len(reading.puzzle.edges)), lines)
    puzzle = rules.with_times(reading.puzzle, drawn, 1).model_copy(update={"start": None})  # red ink passes for twice
    backwards = [puzzle.edges[line].model_copy(update={"one_way": False}) for line in lines]
    for head in np.unique(rules.ends(puzzle)[drawn]).tolist():
        if reading.mark in (None, head):
            trail = solve(puzzle.model_copy(update={"edges": tuple(backwards), "start": head}))
            if trail.solvable:
                yield Opening(puzzle, Progress(tuple(trail.path[::-1]), tuple(lines[trail.edges[::-1]].tolist())))


def _has_a_way_on(opening: Opening) -> bool:
    return solve(rules.remainder(opening.puzzle, opening.start)).solvable


def fresh(puzzle: OneStroke) -> Iterator[Opening]:
    """From either end: the game may want the stroke to begin at the other."""
    yield Opening(puzzle, Progress())
    if (trail := solve(puzzle)).solvable:
        reverse = puzzle.model_copy(update={"start": trail.path[-1]})
        if trail.path[-1] != trail.path[0] and solve(reverse).solvable:
            yield Opening(reverse, Progress())


def openings(reading: FigureReading) -> Iterator[Opening]:
    """Likeliest first."""
    strokes = list(_strokes(reading, reading.drawn))
    dead_ends = strokes if reading.mark is not None else []  # a dead end is a position too
    likely = list(filter(_has_a_way_on, strokes)) or dead_ends
    possible = list(filter(_has_a_way_on, _strokes(reading, reading.maybe_drawn)))
    yield from likely[:2]
    if not reading.solvable:
        yield from possible[:1]
    yield from fresh(reading.puzzle)
    yield from possible[:1]


def possible_starts(reading: FigureReading, taken: Progress) -> list[Progress]:
    """Every stroke that the figure may show, if it is `taken` to show this one. Having a way on is no evidence."""
    inked = tuple(sorted(set(taken.edges))) or reading.drawn
    return [opening.start for opening in _strokes(reading, inked)] if inked else [taken]
