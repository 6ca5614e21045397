"""The strokes that could have left a figure looking as it does. Pure: `follower` takes the signs from the pixels.

A line also changes when it is on offer, under the pointer or under a band that stretches to the pointer, and a pass may
not show. So each *account* says which changed lines are ink, and which are *excused*. Its *oddity* adds up what it must
assume. The accounts with the least are kept, and if they differ, the position is not known.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import product

import numpy as np

from autoplay.core.geometry import Array
from autoplay.puzzles.one_stroke import rules
from autoplay.puzzles.one_stroke.rules import OneStroke, Progress
from autoplay.puzzles.one_stroke.solve import has_trail, solve

_SLIGHT, _ODD, _VERY_ODD = 1, 2, 4
_MOST_ODDITY = 5
_MOST_COUNTS = 64  # ways to count the passes, beyond which too much is in doubt


@dataclass(frozen=True)
class Signs:
    """The arrays have an entry for each line, or each node."""

    passes: Sequence[tuple[int, ...]]  # how often each line may have been drawn, if its change is ink
    has_changed: Array  # since the figure was read
    is_new: Array  # it has changed since the last position
    shades: Array  # a number that lines of one colour share
    is_like_ink: Array  # that has been seen
    is_like_an_offer: Array
    may_hide_a_pass: Array
    knows_ink: bool
    shows_no_offers: bool  # lines have been seen to stay as they were beside the head
    node_is_new: Array
    marked: int | None  # the one node that looks like the stroke's head
    is_mark_proved: bool  # that look has gone along with the head before
    picked: tuple[int, ...]  # the nodes that look as if a stroke had begun there


def _trail(puzzle: OneStroke, counts: Array, start: int) -> Progress | None:
    """One that makes just these passes."""
    lines = np.flatnonzero(counts)
    if not len(lines):
        return Progress((start,))
    edges = tuple(puzzle.edges[line].model_copy(update={"times": int(counts[line])}) for line in lines)
    trail = solve(puzzle.model_copy(update={"edges": edges, "start": start}))
    return Progress(tuple(trail.path), tuple(lines[trail.edges].tolist())) if trail.solvable else None


def _counts(puzzle: OneStroke, stroke: Progress) -> Array:
    return np.bincount(np.array(stroke.edges, int), minlength=len(puzzle.edges))


def _stroke(puzzle: OneStroke, counts: Array, start: int, last: Progress) -> Progress:
    """With as much of the last one's order as can be kept."""
    for kept in range(len(last.edges) if last.path[:1] == (start,) else 0, -1, -1):
        begun = last.cut(kept) if kept else Progress((start,))
        left = counts - _counts(puzzle, begun)
        if left.min() >= 0 and (rest := _trail(puzzle, left, begun.path[-1])):
            return Progress((*begun.path, *rest.path[1:]), (*begun.edges, *rest.edges))
    raise ValueError("these passes make no trail")


class _Accounts:
    """Of one frame, after one last position."""

    def __init__(self, puzzle: OneStroke, signs: Signs, last: Progress) -> None:
        self._puzzle, self._signs, self._last = puzzle, signs, last
        self._table = rules.table(puzzle)
        self._before = _counts(puzzle, last)

    def _excuses(self) -> Iterator[Array]:
        """No line, the lines of one shade, or one that has just changed."""
        signs = self._signs
        masks = [np.zeros_like(signs.has_changed)]
        masks += [signs.has_changed & (signs.shades == shade) for shade in np.unique(signs.shades[signs.has_changed])]
        undrawn = np.flatnonzero(signs.has_changed & (self._before == 0))
        masks += [np.arange(len(self._before)) == line for line in undrawn]
        yield from np.unique(masks, axis=0)

    def _ways_to_count(self, excused: Array) -> Iterator[tuple[Array, int]]:
        """Each with its oddity."""
        signs = self._signs
        is_as_it_was = ~signs.is_new & ((self._before > 0) | ~signs.has_changed)
        choices = [
            (0,) if excused[line] else (self._before[line],) if is_as_it_was[line] else passes
            for line, passes in enumerate(signs.passes)
        ]
        if np.prod([len(choice) for choice in choices], dtype=float) > _MOST_COUNTS:
            return
        for counts in map(np.array, product(*choices)):
            yield counts, 0
            for line in np.flatnonzero(signs.may_hide_a_pass):
                for more in (1, -1):
                    if 0 <= counts[line] + more <= self._table[line, 3]:
                        yield counts + more * (np.arange(len(counts)) == line), _ODD

    def _ends(self, counts: Array) -> Iterator[tuple[int | None, int | None]]:
        """Each start from which these passes make a stroke, and its head."""
        if not counts.any():
            yield from ((node, node) for node in self._signs.picked or (None,))
            return
        passes = np.repeat(self._table[:, :3], counts, axis=0)
        degrees = np.bincount(passes[:, :2].ravel())
        odd = np.flatnonzero(degrees % 2).tolist()
        pairs = [odd, odd[::-1]] if odd else [[node, node] for node in np.flatnonzero(degrees).tolist()]
        if len(odd) <= 2:
            yield from ((start, head) for start, head in pairs if has_trail(passes, start))

    def _of_the_start(self, counts: Array, start: int | None) -> int:
        last = self._last
        if last.edges and counts[last.edges[0]]:
            return _VERY_ODD * (start != last.path[0])
        known = last.path[0] if last.path and not last.edges else self._puzzle.start
        return _ODD * bool(counts.any() and known not in (None, start))

    def _of_the_head(self, head: int | None) -> int:
        signs = self._signs
        if head is None or signs.marked in (None, head):
            return 0
        return _SLIGHT if signs.node_is_new[head] else _VERY_ODD if signs.is_mark_proved else _ODD

    def _of_the_ink(self, counts: Array) -> int:
        signs = self._signs
        is_added = (counts == self._table[:, 3]) & (self._before < counts)
        is_all_at_once = not self._last.edges and bool(counts[self._table[:, 3] > 0].all())
        has_offers = (is_added & signs.is_like_an_offer & ~signs.is_like_ink).any()
        return _ODD * bool(has_offers) + _SLIGHT * is_all_at_once

    def _of_the_excuse(self, excused: Array, counts: Array, head: int | None) -> int | None:
        """None if nothing would change just these lines."""
        if not excused.any():
            return 0
        signs, (sources, targets, one_way, times) = self._signs, self._table.T
        is_drawn = counts > 0
        looks_drawn = signs.is_like_ink | (self._before > 0) | np.isin(signs.shades, signs.shades[is_drawn])
        oddity = _ODD * bool((excused & looks_drawn).any())
        is_undrawn = ~is_drawn & (times > 0)
        at_the_head = is_undrawn & ((sources == head) | (targets == head))
        on_offer = at_the_head & ((sources == head) | (one_way == 0))
        is_a_whole_set = any((excused == lines).all() for lines in (at_the_head, on_offer, is_undrawn))
        if is_a_whole_set and not (signs.shows_no_offers and (excused <= at_the_head).all()):
            return oddity
        if excused.sum() > 1:
            return oddity + _ODD if is_a_whole_set else None
        (line,) = np.flatnonzero(excused)
        far_end = targets[line] if sources[line] == head else sources[line]
        has_got_there = bool(at_the_head[line] and signs.node_is_new[far_end])
        if at_the_head[line] and (oddity or not signs.knows_ink):  # a band to the pointer
            return None if has_got_there else _ODD
        if oddity:
            return None
        return _SLIGHT * has_got_there if signs.knows_ink else _ODD  # a line under the pointer

    def __iter__(self) -> Iterator[tuple[int, Array, int | None, int | None]]:
        """The oddity of each, its passes, its start and its head."""
        for excused in self._excuses():
            for counts, oddity in self._ways_to_count(excused):
                for start, head in self._ends(counts):
                    if (excuse := self._of_the_excuse(excused, counts, head)) is not None:
                        assumed = self._of_the_start(counts, start) + self._of_the_head(head) + self._of_the_ink(counts)
                        yield oddity + excuse + assumed, counts, start, head


def likeliest(puzzle: OneStroke, signs: Signs, lasts: Sequence[Progress]) -> list[Progress]:
    """One stroke for each position that fits best, after any of the last. Empty if none fits."""
    accounts = [(*account, last) for last in lasts for account in _Accounts(puzzle, signs, last)]
    least = min((oddity for oddity, *_ in accounts), default=0)
    best = {
        (counts.tobytes(), head): (counts, start, last)
        for oddity, counts, start, head, last in accounts
        if oddity == least <= _MOST_ODDITY
    }
    return [
        Progress() if start is None else _stroke(puzzle, counts, start, last) for counts, start, last in best.values()
    ]
