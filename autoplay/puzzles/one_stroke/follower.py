"""Following a stroke that a person draws: the signs in a frame, and the looks that have been learned so far."""

from collections.abc import Sequence

import numpy as np

from autoplay.core.geometry import Array
from autoplay.puzzles.one_stroke import accounts, rules
from autoplay.puzzles.one_stroke.read import probes
from autoplay.puzzles.one_stroke.read.drawn import Samples
from autoplay.puzzles.one_stroke.rules import OneStroke, Progress
from autoplay.vision.compare import NOTICEABLE

_SAME_LOOK = 24  # levels
_MOST_ON_OFFER = 3  # lines that only thicken; where more seem to, the figure has moved a little
_REMEMBERED = 40  # looks of each sort


def _alike(looks: Array, others: Array) -> Array:
    """(n, values) and (m, values) -> (n, m)"""
    return np.abs(looks[:, None] - others).max(axis=2) < _SAME_LOOK


def _among(looks: Array, others: Array) -> Array:
    return np.asarray(_alike(looks, others).any(axis=1))


def _joined(known: Array, seen: Array) -> Array:
    return np.vstack([known, seen[~_among(seen, known)]])[-_REMEMBERED:]


def _only(nodes: Array) -> int | None:
    return int(nodes.argmax()) if nodes.sum() == 1 else None


class Follower:
    def __init__(
        self, puzzle: OneStroke, fresh: Samples, strokes: Sequence[Progress], stacked: Array, mark: int | None
    ) -> None:
        """`strokes` are those that the `fresh` samples may show."""
        self._puzzle = puzzle
        self._times = rules.table(puzzle)[:, 3]
        self._stacked = stacked
        self._fresh = self._last = fresh
        self._strokes = strokes
        self._inherited = self._times - rules.passes_left(puzzle, strokes[0])
        colours = probes.line_colours(fresh.lines)
        self._plain = colours[(self._times == 1) & (self._inherited == 0)]
        self._inks, self._offers = colours[self._inherited > 0], colours[:0]
        self._has_seen_no_offer = False
        self._after_one_pass: dict[int, Array] = {}  # how each line looked that is to be drawn twice
        self._head_looks = probes.node_looks(fresh.nodes)[[] if mark is None else [mark]]
        self._marked_heads = set() if mark is None else {mark}  # the nodes that have had such a look as the head

    def _passes(self, line: int, now: Samples, is_plain: bool) -> tuple[int, ...]:
        """Of a line that has changed since it was read."""
        times = int(self._times[line])
        if self._stacked[line]:
            return tuple(range(times + 1))
        if times < 2:
            return (times,)
        if line in self._after_one_pass:
            return (2,) if probes.changed_throughout(self._after_one_pass[line][None], now.lines[[line]])[0] else (1,)
        return (1,) if is_plain else (1, 2)

    def _changed_nodes(self, since: Samples, now: Samples) -> Array:
        return np.abs(probes.node_looks(now.nodes) - probes.node_looks(since.nodes)).max(axis=1) >= _SAME_LOOK

    def _standing_out(self, now: Samples) -> Array:
        """The nodes that have changed, and look like no other."""
        looks = probes.node_looks(now.nodes)
        return self._changed_nodes(self._fresh, now) & (_alike(looks, looks).sum(axis=1) == 1)

    def _marked(self, now: Samples) -> int | None:
        if len(self._head_looks):
            return _only(_among(probes.node_looks(now.nodes), self._head_looks))
        return _only(self._changed_nodes(self._fresh, now))

    def _picked(self, now: Samples) -> tuple[int, ...]:
        """A node that was picked stays so while the pointer lights up another."""
        nodes = np.flatnonzero(self._standing_out(now)).tolist()
        if self._puzzle.start is not None:
            return ()
        return tuple([node for node in nodes if [Progress((node,))] == list(self._strokes)] or nodes)

    def _signs(self, now: Samples, has_changed: Array) -> accounts.Signs:
        colours = probes.line_colours(now.lines)
        is_plain = _among(colours, self._plain)
        passes = [
            self._passes(line, now, is_plain[line]) if has_changed[line] else (int(self._inherited[line]),)
            for line in range(len(colours))
        ]
        is_partly_changed = ~has_changed & (probes.strength(self._fresh.lines, now.lines) > NOTICEABLE)
        return accounts.Signs(
            passes=passes,
            has_changed=has_changed,
            is_new=probes.changed_throughout(self._last.lines, now.lines) | (has_changed != self._changed(self._last)),
            shades=_alike(colours, colours).argmax(axis=1),
            is_like_ink=_among(colours, self._inks) | (is_plain & (self._times > 1)),
            is_like_an_offer=_among(colours, self._offers),
            may_hide_a_pass=(self._times > 1) | self._stacked | is_partly_changed,
            knows_ink=len(self._inks) > 0,
            shows_no_offers=self._has_seen_no_offer and not len(self._offers),
            node_is_new=self._changed_nodes(self._last, now),
            marked=self._marked(now),
            is_mark_proved=len(self._marked_heads) > 1,
            picked=self._picked(now),
        )

    def _changed(self, now: Samples) -> Array:
        return probes.changed_throughout(self._fresh.lines, now.lines) & (self._times > 0)

    def touched(self, now: Samples) -> list[int]:
        """The nodes whose looks a move may have changed since the last position."""
        is_new = probes.strength(self._last.lines, now.lines) > NOTICEABLE
        nodes = np.unique(rules.ends(self._puzzle)[is_new & probes.lines_in_sight(now.lines)])
        return nodes.tolist()

    def see(self, now: Samples) -> Sequence[Progress]:
        has_changed = self._changed(now)
        has_gone = probes.lines_in_sight(self._fresh.lines) & ~probes.lines_in_sight(now.lines)
        is_plain = _among(probes.line_colours(now.lines), self._plain)
        is_wiped = is_plain & (self._inherited > 0)  # so its look with no ink is not known
        has_coloured_ink = len(self._inks) and not _alike(self._inks, self._plain).any()
        has_slipped = has_coloured_ink and (has_changed & is_plain & (self._times == 1)).sum() > _MOST_ON_OFFER
        if (has_changed & (has_gone | is_wiped)).any() or has_slipped:
            return ()
        return accounts.likeliest(self._puzzle, self._signs(now, has_changed), self._strokes)

    def _learn_lines(self, stroke: Progress, now: Samples) -> None:
        left, has_changed = rules.passes_left(self._puzzle, stroke), self._changed(now) & ~self._stacked
        colours = probes.line_colours(now.lines)
        self._inks = _joined(self._inks, colours[has_changed & (left == 0)])
        is_on_offer = has_changed & (left == self._times) & ~_among(colours, self._inks)
        self._offers = _joined(self._offers, colours[is_on_offer])
        leaves_the_head = (rules.ends(self._puzzle) == stroke.head).any(axis=1) & (left > 0)
        self._has_seen_no_offer |= bool(
            stroke.edges and leaves_the_head.any() and not has_changed[leaves_the_head].any()
        )
        for line in np.flatnonzero(has_changed & (self._times == 2) & (left == 1)).tolist():
            self._after_one_pass[line] = now.lines[line]

    def _learn_head(self, head: int, now: Samples) -> None:
        looks = probes.node_looks(now.nodes)
        is_elsewhere = _among(self._head_looks, np.delete(looks, head, axis=0))
        self._head_looks = self._head_looks[~is_elsewhere]  # that of the start, of visited nodes, or of the pointer
        if not len(self._head_looks):
            self._marked_heads = set()
        if self._standing_out(now)[head]:
            is_known = _alike(looks[[head]], self._head_looks).any()
            self._marked_heads |= {head} if is_known or not self._marked_heads else set()
            self._head_looks = _joined(self._head_looks, looks[[head]])

    def confirm(self, strokes: Sequence[Progress], now: Samples) -> None:
        if len(strokes) == 1 and strokes[0].head is not None:
            self._learn_lines(strokes[0], now)
            self._learn_head(strokes[0].head, now)
        if (
            len({frozenset(enumerate(sorted(stroke.edges))) for stroke in strokes}) == 1
        ):  # else the lines are still news
            self._last = now
        self._strokes = strokes
