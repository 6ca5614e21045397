"""The second look at a figure: which lines a frame shows drawn.

No colour is assumed. A line is drawn when it has changed as no undrawn line does: lines also pulse, and light up
when they are on offer.
"""

import copy
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Self

import numpy as np

from autoplay.core.geometry import Array, Frame, Point
from autoplay.puzzles.one_stroke import rules
from autoplay.puzzles.one_stroke.drift import drift
from autoplay.puzzles.one_stroke.read import probes
from autoplay.puzzles.one_stroke.read.figure import FigureReading
from autoplay.puzzles.one_stroke.read.probes import Probes
from autoplay.puzzles.one_stroke.rules import OneStroke, Progress
from autoplay.vision.compare import NOTICEABLE

_GONE = 0.3  # of a node's contrast
_DIMMED = 0.7
_ABOVE_NOISE = 1.5  # times what the lines far from the move have changed meanwhile
_MOST_OFFERS = 40


@dataclass(frozen=True)
class Samples:
    lines: Array
    nodes: Array
    frame: Frame  # that they were taken from
    offset: Point


@dataclass(frozen=True)
class _Pass:
    """How a line looked before one drawing of it, and at its most changed afterwards."""

    edge: int
    before: Array
    after: Array


def _matches(changes: Array, others: Array) -> Array:
    """For each line's change, whether one of the others is much the same."""
    nearest: Array = np.abs(changes[:, None] - others).max(axis=2).min(axis=1, initial=255)
    return nearest < NOTICEABLE


class Tracker:
    """Follows one stroke from the frame that the figure was read in."""

    def __init__(self, reading: FigureReading, puzzle: OneStroke, start: Progress, stacked: Array) -> None:
        """`stacked` are the lines that lie along others, and so change when those are drawn."""
        self.position = start
        self._puzzle = puzzle
        self._ends = rules.ends(puzzle)
        self._probes = Probes(reading)
        self._radius = reading.radius
        self._stacked = stacked
        self._inherited = np.array(start.edges, int)  # drawn before we came
        self.fresh = self.sample(reading.frame, (0, 0))
        self._seen = self.fresh  # as last confirmed
        self._passes: list[_Pass] = []  # ours
        self._offers = np.zeros((0, 12))  # changes that undrawn lines have shown beside the stroke's head
        self._unrest = 0.0  # how far undrawn lines have been seen to change by themselves
        self.ink = np.zeros((0, 3))  # the colours of the lines that we drew, before any wipe

    def for_rival(self, puzzle: OneStroke) -> Self:
        tracker = copy.copy(self)
        tracker._puzzle = puzzle
        tracker._passes = list(self._passes)
        return tracker

    def sample(self, frame: Frame, offset: Point) -> Samples:
        return Samples(self._probes.lines(frame, offset), self._probes.nodes(frame, offset), frame, offset)

    def _touching(self, nodes: Sequence[int]) -> Array:
        return np.isin(self._ends[:, 0], nodes) | np.isin(self._ends[:, 1], nodes)

    def _undrawn(self, position: Progress) -> Array:
        """The lines that show how an undrawn one looks."""
        is_untouched = ~np.isin(np.arange(len(self._ends)), position.edges)
        return is_untouched & (rules.passes_left(self._puzzle, position) > 0) & ~self._stacked

    def _has_a_line_undimmed(self, now: Samples) -> Array:
        """For each node. A game may dull the nodes that are not on offer, but a veil dulls their lines too."""
        usual = np.minimum(probes.line_contrast(self.fresh.lines), probes.line_contrast(self._seen.lines))
        undimmed = probes.line_contrast(now.lines) > _DIMMED * usual
        return np.isin(np.arange(len(now.nodes)), self._ends[undimmed])

    def drift(self, frame: Frame, offset: Point) -> Point | None:
        """How far the figure has slipped from this offset."""
        if probes.nodes_stirred(self._seen.nodes, self._probes.nodes(frame, offset)).mean() <= 0.5:
            return None
        nodes = rules.places(self._puzzle)
        return drift(self._seen.frame, nodes + self._seen.offset, frame, nodes + offset, self._radius)

    def is_hidden(self, now: Samples, visited: Sequence[int]) -> bool:
        """Whether something lies over the figure, or it has gone. `visited` are the nodes that moves were sent to."""
        to_draw = rules.passes_left(self._puzzle, self.position) > 0
        if probes.lines_covered(self._seen.lines, now.lines)[to_draw].any():
            return True
        contrast = probes.node_contrast(now.nodes)
        usual = np.minimum(probes.node_contrast(self.fresh.nodes), probes.node_contrast(self._seen.nodes))
        rings, page = probes.node_change(self._seen.nodes, now.nodes)
        is_recoloured = (contrast > NOTICEABLE) & (page <= NOTICEABLE) & self._has_a_line_undimmed(now)
        gone = (contrast < _GONE * usual) & (usual > NOTICEABLE) & ~is_recoloured
        veiled = (page > NOTICEABLE) & ((rings.min(axis=1) > NOTICEABLE) | (contrast < _DIMMED * usual))

        # A glow goes with the stroke's head and its neighbours, and some games take away nodes that are done with.
        nodes = np.arange(len(contrast))
        heads = [*self.position.path[-1:], *visited]
        needed = np.isin(nodes, self._ends[to_draw]) & ~np.isin(nodes, self.position.path[-1:])
        far = ~np.isin(nodes, self._ends[self._touching(heads)])
        others = (gone | veiled)[~np.isin(nodes, heads)]
        painted_over = gone & (page > NOTICEABLE) & ~np.isin(nodes, heads)  # one that is taken away leaves the page
        is_lost = (gone & needed) | painted_over | (veiled & needed & far)
        return bool(is_lost.any() or 2 * others.sum() > len(others))

    def inherited_were_wiped(self, now: Samples) -> bool:
        """Whether the lines that were drawn before we came have turned the colour of the undrawn ones."""
        if not len(self._inherited):
            return False
        plain = np.delete(probes.line_colours(self.fresh.lines), self._inherited, axis=0)
        wiped = _matches(probes.line_colours(now.lines)[self._inherited], plain)
        changed = probes.strength(self.fresh.lines, now.lines)[self._inherited] > NOTICEABLE
        return bool((wiped & changed).all())

    def _out_of_step(self, now: Samples, others: Array) -> Array:
        """The lines that had the others' colour and now have not, where those pulse as one."""
        before, after = probes.line_colours(self._seen.lines), probes.line_colours(now.lines)
        if others.sum() < 2 or np.ptp(after[others], axis=0).max() > NOTICEABLE:
            return np.zeros_like(others)
        return _matches(before, before[others]) & ~_matches(after, after[others])

    def newly_drawn(self, now: Samples, candidates: Sequence[int]) -> set[int]:
        """Those of these lines that have been drawn once more since the last frame confirmed."""
        aimed_at = np.isin(np.arange(len(self._ends)), candidates)
        bystanders = self._undrawn(self.position) & ~aimed_at
        far = bystanders & ~self._touching(self._ends[aimed_at].ravel().tolist())
        recent = probes.strength(self._seen.lines, now.lines)
        noise = _ABOVE_NOISE * np.percentile(recent[far], 75) if far.sum() > 1 else self._unrest

        changes = probes.line_change(self.fresh.lines, now.lines)
        changed = changes.max(axis=1) > NOTICEABLE
        ours = np.isin(np.arange(len(self._ends)), [made.edge for made in self._passes]) & ~aimed_at
        colours = probes.line_colours(now.lines)
        has_our_ink = _matches(colours, colours[ours & changed]) & ~_matches(colours, colours[bystanders])
        like_drawn = has_our_ink | _matches(changes, changes[ours & changed])
        like_undrawn = _matches(changes, np.vstack([self._offers, changes[bystanders & changed]]))
        stands_out = ((recent > NOTICEABLE + noise) | self._out_of_step(now, far)) & ~like_undrawn
        drawn = aimed_at & changed & (recent > NOTICEABLE) & (like_drawn | stands_out)
        return set(np.flatnonzero(drawn).tolist())

    def _undone(self, now: Samples) -> tuple[Array, Array]:
        """For each of our passes: whether it ever showed, and whether its line now looks as it did before."""
        edges = [made.edge for made in self._passes]
        before = np.array([made.before for made in self._passes])
        after = np.array([made.after for made in self._passes])
        lines = now.lines[edges]
        from_undrawn = np.minimum(probes.strength(before, lines), probes.strength(self.fresh.lines[edges], lines))
        showed = probes.strength(before, after) > NOTICEABLE
        undone = (from_undrawn <= NOTICEABLE + self._unrest) & (from_undrawn < probes.strength(after, lines))
        return showed, showed & undone

    def standing(self, now: Samples) -> Progress:
        """The confirmed position, less the passes at its end that the game has taken back."""
        if not self._passes:
            return self.position
        showed, undone = self._undone(now)
        kept = len(self._passes)
        for index in reversed(np.flatnonzero(showed).tolist()):
            if not undone[index]:
                break
            kept = index
        if not (showed & ~undone).any() and undone.any():
            kept = 0  # with any that never showed
        return self.position.cut(len(self._inherited) + kept)

    def is_picked(self, now: Samples, node: int) -> bool:
        """Whether this node looks otherwise than it did, as the one where a stroke has begun does."""
        rings, page = probes.node_change(self.fresh.nodes, now.nodes)
        change = rings.max(axis=1)
        others = np.median(np.maximum(change, page)[np.arange(len(change)) != node])
        # Others may change more, as they light up on offer or under the pointer, and that undoes no pick.
        is_as_confirmed = probes.node_change(self._seen.nodes, now.nodes)[0][node].max() < 0.5 * change[node]
        is_still_picked = self.position.path == (node,) and is_as_confirmed
        return bool(change[node] > NOTICEABLE + (0 if is_still_picked else others))

    def is_still_drawn(self, now: Samples) -> bool:
        """Whether most lines are in sight, in the ink that they were last confirmed in."""
        is_inked = probes.strength(self.fresh.lines, now.lines) > NOTICEABLE
        is_as_it_was = probes.untouched(self._seen.lines, now.lines)
        return bool((is_inked & is_as_it_was & probes.lines_in_sight(now.lines)).mean() > 0.5)

    def unproved(self, now: Samples) -> int:
        """How many lines of a finished figure look undrawn, or were taken for drawn yet look like none of ours."""
        undone = int(self._undone(now)[1].sum()) if self._passes else 0
        colours = probes.line_colours(now.lines)
        ours = colours[[made.edge for made in self._passes]]
        return undone + int((~_matches(colours[self._inherited], ours)).sum())

    def confirm(self, position: Progress, now: Samples) -> None:
        ours = position.edges[len(self._inherited) :]
        del self._passes[len(ours) :]
        for edge in ours[len(self._passes) :]:
            self._passes.append(_Pass(edge, self._seen.lines[edge], now.lines[edge]))
        self._deepen(now)
        if ours:
            drawn = now.lines[list(ours)]
            self.ink = probes.line_colours(drawn)[probes.lines_in_sight(drawn)]

        undrawn = self._undrawn(position)
        changes = probes.line_change(self.fresh.lines, now.lines)
        change = changes.max(axis=1)
        on_offer = undrawn & self._touching(position.path[-1:])
        self._offers = np.vstack([self._offers, changes[on_offer & (change > NOTICEABLE)]])[-_MOST_OFFERS:]
        far = undrawn & ~self._touching(position.path[-2:])
        if far.sum() > 1:
            self._unrest = max(self._unrest, float(np.median(change[far])))
        self.position = position
        self._seen = now

    def _deepen(self, now: Samples) -> None:
        """Ink may fade in, so keep the most changed look of each line's latest pass."""
        latest = list({made.edge: index for index, made in enumerate(self._passes)}.values())
        if not latest:
            return
        passes = [self._passes[index] for index in latest]
        before = np.array([made.before for made in passes])
        so_far = probes.strength(before, np.array([made.after for made in passes]))
        deeper = probes.strength(before, now.lines[[made.edge for made in passes]]) > so_far
        for index, made in zip(np.array(latest)[deeper], np.array(passes)[deeper], strict=True):
            self._passes[index] = replace(made, after=now.lines[made.edge])
