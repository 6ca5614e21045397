"""The paths that could have left a grid looking as it does. Pure: `follower` takes the signs from the pixels.

Where a game joins the cells with a line, the line gives their order. Where it only floods them, the order is known from
the frames before, or because there is no other. A cell also changes under the pointer, and when it is on offer.
"""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import islice

import numpy as np

from autoplay.core.geometry import Array
from autoplay.puzzles.fill import courses, rules
from autoplay.puzzles.fill.rules import Cell, Fill, Path

_ALIKE = 0.25  # of the larger change
_LEAST_UNLIKE = 4  # levels
_FAINT = 9  # levels, on average over a cell: a glow that pulses changes it by less, and a flood by more
_AS_STRONG = 0.7  # of the path's ink: a head may have a look of its own, but is no fainter
_MOST_TRIED = 3000  # paths, beyond which too much has been drawn unseen


@dataclass(frozen=True)
class Signs:
    changes: Mapping[Cell, Array]  # of colour since the grid was read, for the cells that have any
    colours: Array  # (rows, cols, parts of a cell, 3)
    fresh_colours: Array
    lines: Mapping[Cell, Sequence[Cell]]  # the cells that a line joins each to
    draws_lines: bool  # the game has been seen to
    marked: frozenset[Cell]  # they have a look of their own, which may hide the path
    pressed: frozenset[Cell]  # they had changed before any step
    inks: Sequence[Array]  # changes that cells on the path have shown
    effects: Sequence[Array]  # and cells off it


def _size(change: Array) -> float:
    return float(np.abs(change).max())


def _is_alike(one: Array, other: Array) -> bool:
    return _size(one - other) < max(_LEAST_UNLIKE, _ALIKE * max(_size(one), _size(other)))


def is_among(change: Array, looks: Sequence[Array]) -> bool:
    return any(_is_alike(change, look) for look in looks)


def _walks(path: Path, ways: Mapping[Cell, Sequence[Cell]]) -> Iterator[Path]:
    """This path, and each that goes on from it."""
    stack = [path]
    while stack:
        path = stack.pop()
        yield path
        stack += [(*path, cell) for cell in ways.get(path[-1], ()) if cell not in path]


class _Accounts:
    def __init__(self, puzzle: Fill, signs: Signs) -> None:
        self._signs = signs
        self._start = rules.first_cell(puzzle)
        self._neighbours = rules.neighbours(puzzle)
        self._plain = {cell: change for cell, change in signs.changes.items() if cell not in signs.marked}
        self._looks = {
            cell: {other for other in self._plain if _is_alike(change, self._plain[other])}
            for cell, change in self._plain.items()
        }
        self._like_ink, self._like_an_effect = (
            {cell for cell, change in self._plain.items() if is_among(change, looks)}
            for looks in (signs.inks, signs.effects)
        )
        self._like_an_effect -= self._like_ink

    def _leaves_only_effects(self, path: Path) -> bool:
        """Those of the pointer, on one cell, and of the head, on the cells beside it."""
        head = path[-1] if path else self._start
        left = self._signs.changes.keys() - {*path, head}
        return len(left - set(self._neighbours[head] if head else ()) - self._signs.marked) <= 1

    def _leaves_ink(self, path: Path) -> bool:
        left = self._plain.keys() - set(path)
        return any(cell in self._like_ink or self._looks[cell].intersection(path) for cell in left)

    def _by_lines(self) -> list[Path]:
        """The line runs on from a start to its end, and no other is left."""
        lines = self._signs.lines
        starts = [self._start] if self._start else [cell for cell, others in lines.items() if len(others) == 1]
        paths = [max(islice(_walks((start,), lines), _MOST_TRIED), key=len) for start in starts if start in lines]
        is_plain = all(len(others) <= 2 for others in lines.values())
        whole = [path for path in paths if is_plain and len(path) == len(lines)]
        fitting = [path for path in (whole if lines else [()]) if self._leaves_only_effects(path)]
        return [path for path in fitting if self._signs.draws_lines or (path and not self._leaves_a_step(path))]

    def _leaves_a_step(self, path: Path) -> bool:
        """Whether a cell beside the head is inked just as the path is, though no line has been seen to reach it."""
        beside = set(self._neighbours[path[-1]]) - set(path)
        return any(cell in self._like_ink or self._looks.get(cell, set()).intersection(path) for cell in beside)

    def _has_our_colour(self, path: Path) -> bool:
        """Whether a part of the head has turned the colour of the cell before, or of what has left the start."""
        signs, start = self._signs, path[0]

        def is_like(colours: Array) -> Array:
            return np.abs(signs.colours[path[-1]] - colours).max(axis=1) < 2 * _LEAST_UNLIKE

        has_moved_here = is_like(signs.fresh_colours[start]) & (start in signs.changes)  # as an animal does
        is_ours = is_like(signs.colours[path[-2]]) | has_moved_here
        return bool((is_ours & ~is_like(signs.fresh_colours[path[-1]])).any())

    def _is_entered(self, path: Path) -> bool | None:
        """Whether the change of the path's last cell is its doing. None if that cannot be told."""
        *behind, head = path
        signs = self._signs
        if head not in signs.changes or _size(signs.changes[head]) < _FAINT:
            return False
        if self._has_our_colour(path) or head in self._like_ink or self._looks.get(head, set()).intersection(behind):
            return True
        if head in self._like_an_effect:
            return False
        body = [_size(self._plain[cell]) for cell in behind if cell in self._plain]
        if not body:
            start = behind[0]
            is_pressed = start in signs.pressed and start in signs.changes and _size(signs.changes[start]) >= _FAINT
            return True if is_pressed else None
        return True if _size(signs.changes[head]) >= _AS_STRONG * min(body) else None

    def _fitting(self, paths: Sequence[Path]) -> list[Path]:
        """Of paths through changed and marked cells."""
        paths = [path if len(path) > 1 else () for path in paths]
        entered = {
            path: not path or self._is_entered(path)
            for path in paths
            if self._leaves_only_effects(path) and not (self._leaves_ink(path) and (path or self._start))
        }
        surpassed = {path[:length] for path in entered if entered[path] for length in range(len(path))}
        return [path for path in entered if entered[path] is not False and path not in surpassed]

    def _by_floods(self, last: Path) -> list[Path]:
        """From as much of the last path as will do."""
        open_cells = self._signs.changes.keys() | self._signs.marked
        ways = {cell: [other for other in self._neighbours[cell] if other in open_cells] for cell in open_cells}
        passed = open_cells - self._like_an_effect
        kept = next((place for place, cell in enumerate(last) if cell not in passed), len(last))
        starts = [self._start] if self._start else sorted(self._signs.changes)
        beginnings: list[list[Path]] = [[last[:length]] for length in range(kept, max(1, kept - 3), -1)]
        beginnings.append([(start,) for start in starts])
        for begun in beginnings:
            walks = list(islice((walk for path in begun for walk in _walks(path, ways)), _MOST_TRIED))
            if len(walks) == _MOST_TRIED:
                return []
            if found := self._fitting(walks or [()]):
                return found
        return []

    def paths(self, lasts: Sequence[Path]) -> list[Path]:
        found = self._by_lines()
        if not found and not self._signs.draws_lines:
            found = list(dict.fromkeys(path for last in lasts for path in self._by_floods(last)))
        if self._start:
            return found
        # A free start is the one that was seen before, if any was.
        as_before = [path for path in found if any(courses.shared(path, last) for last in lasts)]
        as_pressed = [path for path in found if {*path[:1]} == self._signs.pressed]
        return as_before or as_pressed or found


def likeliest(puzzle: Fill, signs: Signs, lasts: Sequence[Path]) -> list[Path]:
    """One path for each position that fits, after any of the last. Empty if none does."""
    paths = _Accounts(puzzle, signs).paths(lasts)
    return list({(frozenset(path), path[-1:]): path for path in paths}.values())
