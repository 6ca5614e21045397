"""Figures that one screen may show, and the trail that best lets the game tell them apart.

*Rivals* have the same nodes and one list of edges, so a position means the same in each. A line that a rival lacks is
in its list all the same, to be drawn no times.
"""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from autoplay.core.geometry import Array
from autoplay.puzzles.one_stroke import rules
from autoplay.puzzles.one_stroke.read.figure import FigureReading
from autoplay.puzzles.one_stroke.read.strokes import gaps
from autoplay.puzzles.one_stroke.rules import Edge, OneStroke, Progress, Trail
from autoplay.puzzles.one_stroke.solve import solve

_TRAILS = 8  # that are compared
_TRIAL_MOVES = 2  # that a control may have to make to be taken up, so a refusal of one is blamed on the control


def _is_same_line(one: Edge, other: Edge, nodes: Array, near: float) -> bool:
    if {one.source, one.target} != {other.source, other.target}:
        return False
    a, b = rules.course(one, nodes), rules.course(other, nodes)
    return bool(max(gaps(a, b).max(), gaps(b, a).max()) < near)


def _match(lines: Sequence[Edge], figure: OneStroke, near: float) -> tuple[list[Edge | None], list[Edge]]:
    """The figure's edge on each of these lines, and its edges that are on none."""
    nodes, left = rules.places(figure), list(figure.edges)
    found: list[Edge | None] = []
    for line in lines:
        index = next((index for index, edge in enumerate(left) if _is_same_line(line, edge, nodes, near)), None)
        found.append(None if index is None else left.pop(index))
    return found, left


def with_every_line(reading: FigureReading) -> FigureReading:
    """With the lines that only its alternatives have, after its own."""
    edges = list(reading.puzzle.edges)
    for figure in reading.alternatives:
        edges += _match(edges, figure, reading.radius)[1]
    added = np.tile(np.median(reading.colours, axis=0), (len(edges) - len(reading.colours), 1))
    puzzle = reading.puzzle.model_copy(update={"edges": tuple(edges)})
    return replace(reading, puzzle=puzzle, colours=np.vstack([reading.colours, added]))


def as_rival(figure: OneStroke, every_line: FigureReading) -> OneStroke:
    lines = every_line.puzzle.edges
    if len(figure.edges) == len(lines) and not every_line.alternatives:
        return figure
    found, _ = _match(lines, figure, every_line.radius)
    edges = (edge or line.model_copy(update={"times": 0}) for edge, line in zip(found, lines, strict=True))
    return figure.model_copy(update={"edges": tuple(edges)})


def as_figure(rival: OneStroke) -> OneStroke:
    return rules.remainder(rival, Progress())


def has_line(rival: OneStroke) -> Array:
    """For each edge."""
    return rules.passes_left(rival, Progress()) > 0


def passes_allowed(rival: OneStroke, stroke: Progress) -> int:
    """How far the stroke gets before this figure refuses it."""
    left = [edge.times for edge in rival.edges]
    for made, (node, line) in enumerate(zip(stroke.path, stroke.edges, strict=False)):
        edge = rival.edges[line]
        if not left[line] or (edge.one_way and edge.source != node):
            return made
        left[line] -= 1
    return len(stroke.edges)


def allows(rival: OneStroke, stroke: Progress) -> bool:
    return passes_allowed(rival, stroke) == len(stroke.edges)


def is_finished(rival: OneStroke, stroke: Progress) -> bool:
    return not rules.passes_left(rival, stroke).any()


def can_be_finished(rival: OneStroke, stroke: Progress) -> bool:
    return is_finished(rival, stroke) or solve(rules.remainder(rival, stroke)).solvable


def continued(rival: OneStroke, stroke: Progress, trail: Trail) -> Progress:
    """The stroke, and then a trail over what it leaves."""
    lines = np.flatnonzero(rules.passes_left(rival, stroke))[trail.edges].tolist()
    return Progress((*stroke.path[:-1], *trail.path), (*stroke.edges, *lines))


def _won_on_the_way(others: Sequence[OneStroke], whole: Progress) -> list[OneStroke]:
    """Those that would end the level in mid-stroke."""
    reached = [(other, passes_allowed(other, whole)) for other in others]
    return [other for other, made in reached if made < len(whole.edges) and is_finished(other, whole.cut(made))]


def _merit(others: Sequence[OneStroke], stroke: Progress, whole: Progress) -> tuple[bool, ...]:
    reached = [whole.cut(passes_allowed(other, whole)) for other in others]
    made = len(stroke.edges)
    passes_trials = made > 0 or all(len(part.edges) >= min(_TRIAL_MOVES, len(whole.edges)) for part in reached)
    turns_back = made > 0 and whole.edges[made - 1] == whole.edges[made]  # which some games take as undo
    needs_no_reset = (can_be_finished(other, part) for other, part in zip(others, reached, strict=True))
    return not _won_on_the_way(others, whole), passes_trials, not turns_back, *needs_no_reset


def first_to_try(figures: Sequence[OneStroke], stroke: Progress, attempt: int) -> tuple[OneStroke, int]:
    """Of rivals, likeliest first: the one to go on with from this stroke, and the variant of its trail.

    It is the first, unless each of its trails would finish another on the way. No press may follow a win.
    """
    figure, *others = figures
    if is_finished(figure, stroke) or not can_be_finished(figure, stroke):
        return figure, attempt
    left = rules.remainder(figure, stroke)
    variants = range(attempt * _TRAILS, (attempt + 1) * _TRAILS)
    wholes = {variant: continued(figure, stroke, solve(left, variant)) for variant in variants}
    best = max(variants, key=lambda variant: _merit(others, stroke, wholes[variant]))
    if shorter := _won_on_the_way(others, wholes[best]):
        return first_to_try([shorter[0], *(other for other in figures if other is not shorter[0])], stroke, attempt)
    return figure, best
