"""Telling a stroke that is under way from lines that are to be drawn twice. Both are lines in a second colour."""

from dataclasses import dataclass
from enum import Enum, auto

import numpy as np

from autoplay.core.geometry import Array
from autoplay.puzzles.one_stroke import rules
from autoplay.puzzles.one_stroke.read import traits
from autoplay.puzzles.one_stroke.read.appearance import Appearance
from autoplay.puzzles.one_stroke.read.counter import Counter
from autoplay.puzzles.one_stroke.rules import OneStroke
from autoplay.puzzles.one_stroke.solve import has_trail

_MOST_INKS = 4  # for plain lines, twice lines, arrows and the stroke
_BROADER = 1.2  # times the other lines, as ink often is
_MORE_VIVID = 30  # levels between a colour's strongest and weakest channel
_LONG = 4  # lines; so many twice lines seldom make one open stroke


class Sense(Enum):
    FRESH = auto()
    LIKELY_FRESH = auto()  # unless a counter says otherwise
    UNDER_WAY = auto()
    UNCLEAR = auto()


@dataclass(frozen=True)
class Signs:
    """Of the lines in one colour, which make one stroke."""

    passes_for_twice: bool  # they are redder than the rest
    is_truly_red: bool  # and not orange, yellow or purple
    has_trail_if_twice: bool
    can_go_on: bool  # the other lines make a trail from an end of it
    has_visited_nodes: bool  # its nodes are marked, as no start of a fresh level would be
    has_marked_head: bool  # an end is marked, which may be the start of a fresh level too
    is_head_in_ink: bool
    is_more_vivid: bool
    is_broader: bool
    is_open: bool  # it ends elsewhere than it began
    is_most_of_the_figure: bool
    lines: int


def sense(signs: Signs) -> Sense:
    has_marks = signs.has_visited_nodes or signs.has_marked_head
    if not signs.passes_for_twice:
        stands_out = signs.is_more_vivid or (signs.is_broader and has_marks)
        looks_like_ink = stands_out and (signs.lines > 1 or signs.is_head_in_ink)
        is_ink = signs.has_visited_nodes or (looks_like_ink and (signs.can_go_on or signs.is_head_in_ink))
        return Sense.UNDER_WAY if is_ink else Sense.FRESH
    if signs.has_visited_nodes or signs.is_head_in_ink or not signs.is_truly_red:
        return Sense.UNDER_WAY
    if not signs.has_trail_if_twice:
        return Sense.UNDER_WAY if signs.can_go_on or has_marks else Sense.FRESH
    is_long = signs.is_open and (signs.is_most_of_the_figure or signs.lines >= _LONG)
    if signs.can_go_on and (has_marks or signs.is_broader or is_long):
        return Sense.UNCLEAR
    return Sense.LIKELY_FRESH if signs.can_go_on and signs.lines > 1 else Sense.FRESH


def _odd(passes: Array, count: int) -> Array:
    return np.bincount(passes[:, :2].ravel(), minlength=count) % 2 == 1


class _Stroke:
    """The lines of one colour, taken as ink."""

    def __init__(self, figure: OneStroke, looks: Appearance, red: Array, lines: Array) -> None:
        self.lines, self._looks, self._red = lines, looks, red
        self._count = count = len(figure.nodes)
        table = rules.table(figure)
        self._ink = table[lines, :3]
        are_arrows, are_rails = table[lines, 2].all(), (table[lines, 3] > 1).all()
        self._has_a_meaning = (are_arrows or are_rails) and not red[lines].any()  # those may have their own colour
        self._is_once = (table[:, 3] == 1) & ~red
        self._rest = np.repeat(table[:, :3], table[:, 3] + (red & ~lines) - lines, axis=0)
        self._if_fresh = np.repeat(table[:, :3], np.maximum(table[:, 3], 1 + red), axis=0)
        self._nodes = np.isin(np.arange(count), self._ink[:, :2])
        self._ends = ends if (ends := _odd(self._ink, count)).any() else self._nodes

    @property
    def is_one_stroke(self) -> bool:
        return not self._has_a_meaning and has_trail(self._ink * (1, 1, 0))

    def _marked(self) -> Array:
        """The nodes unlike those that no stroke has reached; none, where every node has its own look."""
        groups = self._looks.node_looks
        untouched = max(groups, key=lambda group: (group & ~self._nodes).sum())
        is_even = len(groups) <= 4 and untouched.sum() + (self._nodes & ~untouched).sum() >= self._count - 2
        return ~untouched if is_even else np.zeros(self._count, bool)

    def signs(self) -> Signs:
        looks, lines, marked = self._looks, self.lines, self._marked()
        starts = _odd(self._if_fresh, self._count)
        could_be_starts = marked.sum() <= 1 if not starts.any() else not (marked & ~starts).any()
        colour = np.median(looks.colours[lines], axis=0)
        others = looks.colours[self._is_once & ~lines]
        heads = np.flatnonzero(marked & self._ends).tolist()
        return Signs(
            passes_for_twice=bool(self._red[lines].all()),
            is_truly_red=traits.is_truly_red(colour, looks.page),
            has_trail_if_twice=has_trail(self._if_fresh),
            can_go_on=any(has_trail(self._rest, end) for end in np.flatnonzero(self._ends).tolist()),
            has_visited_nodes=bool(heads) and not could_be_starts and bool(marked[self._nodes].mean() > 0.9),
            has_marked_head=bool(heads),
            is_head_in_ink=any(looks.has_colour_of(head, lines) for head in heads),
            is_more_vivid=len(others) > 0 and bool(np.ptp(colour) > np.median(np.ptp(others, axis=1)) + _MORE_VIVID),
            is_broader=bool(np.median(looks.breadths[lines]) > _BROADER * np.median(looks.breadths[~lines])),
            is_open=bool(_odd(self._ink, self._count).any()),
            is_most_of_the_figure=bool(lines.mean() > 0.5),
            lines=len(self._ink),
        )

    def by_counter(self, counter: Counter, otherwise: Sense) -> Sense:
        drawn = len(self._ink)
        if counter.shows(0, len(self._if_fresh)) or counter.shows(0, len(self.lines)):
            return Sense.FRESH
        return Sense.UNDER_WAY if counter.shows(drawn, drawn + len(self._rest)) else otherwise


def _possible_inks(looks: Appearance, red: Array) -> list[Array]:
    """The likeliest first: vivid before dull, but red after other colours, as it has a meaning of its own."""
    inks = sorted(looks.inks, key=lambda lines: -np.ptp(np.median(looks.colours[lines], axis=0)))
    *vivid, dullest = inks
    found = sorted(vivid, key=lambda lines: bool(red[lines].all())) if len(inks) <= _MOST_INKS else []
    if red.any() and not any((red == lines).all() for lines in found):
        found.append(red)
    return [*found, dullest] if len(inks) == 2 else found


def find(figure: OneStroke, looks: Appearance, red: Array, counter: Counter) -> tuple[Sense, Array]:
    """And the lines that it is said of; in a fresh figure, any that could be ink all the same.

    `figure` has none of the `red` lines as twice lines.
    """
    could_be_ink = []
    for lines in _possible_inks(looks, red):
        stroke = _Stroke(figure, looks, red, lines)
        if not stroke.is_one_stroke:
            continue
        signs = stroke.signs()
        found = sense(signs)
        if found is not Sense.FRESH:
            found = stroke.by_counter(counter, Sense.FRESH if found is Sense.LIKELY_FRESH else found)
        if found is not Sense.FRESH:
            return found, lines
        if signs.can_go_on:
            could_be_ink.append(lines)
    return Sense.FRESH, could_be_ink[0] if could_be_ink else np.zeros(len(red), bool)
