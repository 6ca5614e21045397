"""Following a path that a person draws: the signs in a frame, and the looks that have been learned so far."""

import functools
from collections.abc import Sequence

import numpy as np

from autoplay.core.geometry import Array, Frame, Point
from autoplay.puzzles.fill import accounts, rules, tiles, under_way
from autoplay.puzzles.fill.rules import Cell, Fill, Path
from autoplay.puzzles.fill.tracker import Tracker

_FAINT = 9  # levels: the least ink
_STUB = 14  # the same, where a line meets a cell's side
_OVER_FLOOD = 1.6  # times the ink in the corners or at every side: a flooded cell has as much where it has no line
_LIKE_THE_OTHERS = 0.4  # of the usual line's ink; a leash to the pointer has less
_RIM = 2  # samples deep
_REMEMBERED = 24  # looks of each sort


def _corners(cut: Array) -> Array:
    """(rows, cols, side, side, ...) -> (rows, cols, 2, 2, ...): clear of the gaps, of a line and of a number's disc."""
    places = [cut.shape[2] // 8, -1 - cut.shape[2] // 8]
    return cut[:, :, places][:, :, :, places]


def _stubs(ink: Array) -> dict[Cell, Array]:
    """(rows, cols, side, side) -> for each way out of a cell, (rows, cols): the ink of a line that takes it, or 0."""
    side = ink.shape[-1]
    middle, depth = slice(side // 3, -side // 3), max(1, _RIM * side // 24)
    rims = {
        (-1, 0): ink[..., :depth, middle].max(axis=3),
        (1, 0): ink[..., -depth:, middle].max(axis=3),
        (0, -1): ink[..., middle, :depth].max(axis=2),
        (0, 1): ink[..., middle, -depth:].max(axis=2),
    }
    unbroken = {way: rim.min(axis=2) for way, rim in rims.items()}
    flood = np.maximum(np.min(list(unbroken.values()), axis=0), _corners(ink).min(axis=(2, 3)))
    least = np.maximum(_STUB, _OVER_FLOOD * flood)
    return {way: np.where(amount >= least, amount, 0) for way, amount in unbroken.items()}


def _inner(cut: Array) -> Array:
    """(rows, cols, side, side, ...): away from the sides, over which neighbours spill."""
    margin = cut.shape[2] // 4
    return cut[:, :, margin:-margin, margin:-margin]


def _colours(cut: Array) -> Array:
    """(rows, cols, 2, 3): of the middle, whatever letter is on it, and of the corners."""
    return np.stack([np.median(part(cut), axis=(2, 3)) for part in (_inner, _corners)], axis=2)


class Follower:
    def __init__(self, puzzle: Fill, tracker: Tracker, earlier: "Follower | None") -> None:
        """The game's `earlier` level has shown what its looks mean."""
        self._puzzle = puzzle
        self._neighbours = rules.neighbours(puzzle)
        self._tracker = tracker
        self._marked = tracker.marked
        self._paths: Sequence[Path] = ((),)
        self._pressed: frozenset[Cell] = frozenset()  # what had changed when there was no path yet
        self._draws_lines: bool = earlier._draws_lines if earlier else False
        self._inks: list[Array] = list(earlier._inks) if earlier else []
        self._effects: list[Array] = list(earlier._effects) if earlier else []  # the changes of cells off the path

    def _lines(self, ink: Array, changed: set[Cell]) -> dict[Cell, list[Cell]]:
        """For each cell, those that a line joins it to. A mark may hide its own cell's half."""
        stubs = _stubs(ink)
        found = {}
        for cell, others in self._neighbours.items():
            for other in (other for other in others if cell < other):
                way = other[0] - cell[0], other[1] - cell[1]
                halves = {cell: stubs[way][cell], other: stubs[-way[0], -way[1]][other]}
                shown = [half for end, half in halves.items() if half or end not in self._marked]
                if shown and min(shown) and set(halves) <= changed | self._marked:
                    found[cell, other] = min(shown)
        least = _LIKE_THE_OTHERS * np.median(list(found.values()) or [0])
        lines: dict[Cell, list[Cell]] = {}
        for (cell, other), amount in found.items():
            if amount >= least:
                lines.setdefault(cell, []).append(other)
                lines.setdefault(other, []).append(cell)
        return lines

    def _signs(self, now: Array, blank: Array) -> accounts.Signs:
        ink = tiles.difference(now, blank)
        inner = _inner(ink)
        is_changed = (inner > _FAINT).mean(axis=(2, 3)) > 1 / inner.shape[-1] / 2  # as by half a hairline
        is_mark_changed = (ink[..., 1:-1, 1:-1] > _FAINT).mean(axis=(2, 3)) > 0.2  # around a number's disc
        changed = {
            cell for cell in self._neighbours if is_changed[cell] or (cell in self._marked and is_mark_changed[cell])
        }
        colours, changes = _colours(now), _inner(now - blank).mean(axis=(2, 3))
        around = np.median(_corners(now - blank), axis=(2, 3))
        for cell in self._marked:
            changes[cell] = max(changes[cell], around[cell], key=lambda change: np.abs(change).max())
        return accounts.Signs(
            changes={cell: changes[cell] for cell in changed},
            colours=colours,
            fresh_colours=_colours(self._tracker.as_read()[0]),
            lines=self._lines(ink, changed),
            draws_lines=self._draws_lines,
            marked=self._marked,
            pressed=self._pressed,
            inks=self._inks,
            effects=self._effects,
        )

    @functools.cached_property
    def has_a_path(self) -> bool:
        """Whether the grid had one when it was read."""
        fresh, plain = self._tracker.as_read()
        signs = self._signs(fresh, np.broadcast_to(plain, fresh.shape))
        has_a_line = any(cell not in self._marked for cell in signs.lines)
        start = rules.first_cell(self._puzzle)
        return has_a_line or under_way.is_partly_flooded(signs.colours[:, :, 0], self._neighbours, self._marked, start)

    def see(self, frame: Frame, offset: Point) -> Sequence[Path]:
        if self.has_a_path:
            return ()
        now, blank = self._tracker.tiles_in(frame, offset)
        signs = self._signs(now, blank)
        paths = accounts.likeliest(self._puzzle, signs, self._paths)
        heads = {cell for path in (*paths, self._tracker.path) for cell in (*path[:1], *path[-1:])}  # now, or once
        entered = (set().union(*paths) & signs.changes.keys()) - heads
        strange = {cell for cell in entered if not accounts.is_among(signs.changes[cell], self._inks)}
        return paths if paths and self._tracker.is_in_view(frame, offset, now, max(paths, key=len), strange) else ()

    def confirm(self, paths: Sequence[Path], frame: Frame, offset: Point) -> None:
        signs = self._signs(*self._tracker.tiles_in(frame, offset))
        plain = {cell: change for cell, change in signs.changes.items() if cell not in self._marked}
        on_any, on_all = set().union(*paths), set(paths[0]).intersection(*paths)
        may_be_a_start = set(plain) if not on_any and rules.first_cell(self._puzzle) is None else set()
        for cell, change in plain.items():
            looks = self._inks if cell in on_all else self._effects
            is_known = accounts.is_among(change, [*looks, *self._inks])
            if not is_known and cell not in (on_any - on_all) | may_be_a_start:
                looks[:] = [*looks, change][-_REMEMBERED:]
        if not on_any:
            self._pressed = frozenset(signs.changes)
        self._draws_lines |= len(on_all) > 2 and on_all <= signs.lines.keys()
        self._paths = paths
