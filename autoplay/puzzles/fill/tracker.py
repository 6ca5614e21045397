"""What is remembered of a grid's looks during play, and the path that a frame shows by them."""

import functools
from collections.abc import Set

import numpy as np

from autoplay.core.geometry import Array, Box, Frame, Point
from autoplay.puzzles.fill import covers, rules, tiles
from autoplay.puzzles.fill.ink import Ink, is_noticeable
from autoplay.puzzles.fill.read.reading import GridReading
from autoplay.puzzles.fill.rules import Cell, Path
from autoplay.vision import compare

_COVERED = 3  # foreign tiles: a pointer, a spark or a label takes fewer
_FEW = 8  # tiles at rest. With no more, the page around the board must tell of a cover
_WITNESSES = 3, 7  # untouched cells, at least and at most, whose common change is the page's and not the path's
_LEAST_PATH = 5  # cells, to be seen through a backdrop: the last step changes two, and the rest show the dimming
_INK_LEFT = 0.1  # of what a cell had
_MARK = 15  # levels, on average over a tile, by which a number or a colour changes it
_FEW_CELLS = 6  # of so few, the commonest look need not be the plain one


class Tracker:
    def __init__(self, reading: GridReading) -> None:
        self._reading = reading
        self._neighbours = rules.neighbours(reading.puzzle)
        puzzle = reading.puzzle
        self.marked = frozenset(cell for cell in (puzzle.start, puzzle.end, *puzzle.waypoints) if cell)
        self._fresh = self._last = self._before = tiles.cut(reading.frame, reading.grid)
        self._frame, self._offset = reading.frame, (0.0, 0.0)  # as last confirmed
        self._tint = np.zeros_like(self._fresh[0, 0])  # what the page has done to every cell since it was dealt
        self._awaited = 0  # the length of the path that was last looked for
        self._is_behind_backdrop = False  # in the latest frame
        self._first_steps: set[Cell] = set()  # that have been tried
        self.path: Path = ()  # as last confirmed
        self.shown: Path | None = ()  # in the latest frame

    @functools.cached_property
    def _plain(self) -> Array:
        """The tile of a cell with nothing on it."""
        return np.sort([self._fresh[cell] for cell in self._neighbours], axis=0)[len(self._neighbours) // 2]

    def fresh(self, cell: Cell) -> Array:
        return self._fresh[cell]

    def _cut(self, frame: Frame, offset: Point) -> Array:
        return tiles.cut(frame, self._reading.grid.shifted(offset))

    def _around(self, cells: Path) -> set[Cell]:
        return {other for cell in cells for other in (cell, *self._neighbours[cell])}

    def _ring_repainted(self, frame: Frame, offset: Point) -> int:
        ring = self._reading.grid.with_ring()
        now, last = tiles.cut(frame, ring.shifted(offset)), tiles.cut(self._frame, ring.shifted(self._offset))
        is_outer = np.pad(np.zeros(self._fresh.shape[:2], bool), 1, constant_values=True)
        return int(covers.are_repainted(now[is_outer], last[is_outer]).sum())

    def _is_dimmed(self, frame: Frame, box: Box) -> bool:
        """Drawing or wiping the path may lower the contrast too, but not from both the first frame's and the last."""
        reading = self._reading
        earlier = (reading.frame, reading.box), (self._frame, reading.box.shifted(self._offset))
        has_faded = all(compare.is_dimmed(frame, box, compare.contrasts(*seen)) for seen in earlier)
        return has_faded and compare.changed_share(self._frame, frame, box) > compare.DIMMED

    def _has_a_mark_moved(self, now: Array, is_untouched: Array) -> bool:
        """Another level of the same size may differ in no more than that."""
        as_dealt, as_plain = (tiles.difference(now, look).mean(axis=(2, 3)) for look in (self._fresh, self._plain))
        has_changed = is_untouched & (as_dealt > _MARK)
        has_gone = has_changed & (as_plain < as_dealt / 2)
        has_come = has_changed & (as_plain > _MARK)
        return any(has_gone[cell] for cell in self.marked) and bool((has_come & ~has_gone).any())

    def _is_hidden(self, frame: Frame, offset: Point, now: Array, aimed_at: Path) -> bool:
        box = self._reading.box.shifted(offset)
        if box.overlap(Box.of(frame)).area < 0.9 * box.area:
            return True
        if compare.is_mostly_darker(self._frame, frame) or self._is_dimmed(frame, box):
            return True
        is_at_rest, is_on_path = np.ones(now.shape[:2], bool), np.zeros(now.shape[:2], bool)
        for cell in self._around((*self.path[-2:], *aimed_at)):
            is_at_rest[cell] = False
        for cell in self.path:
            is_on_path[cell] = True
        if self._has_a_mark_moved(now, is_at_rest & ~is_on_path):
            return True
        foreign = covers.count_foreign(*(values[is_at_rest] for values in (now, self._last, self._fresh, is_on_path)))
        if is_at_rest.sum() <= _FEW:
            foreign += self._ring_repainted(frame, offset)
        return foreign >= _COVERED

    def _tint_in(self, now: Array, path: Path) -> Array:
        touched = self._around(path)
        untouched = [cell for cell in self._neighbours if cell not in touched and cell not in self.marked]
        least, most = _WITNESSES
        if len(untouched) < least:
            return self._tint
        chosen = untouched[:: max(1, len(untouched) // most)][:most]
        return np.sort([now[cell] - self._fresh[cell] for cell in chosen], axis=0)[len(chosen) // 2]

    def _least_tint_in(self, now: Array) -> Array:
        """Where the path may have gone anywhere, any cell may be on it but the one that has changed least."""
        touched = self._around(self.path) | self.marked
        changes = [now[cell] - self._fresh[cell] for cell in self._neighbours if cell not in touched]
        return min(changes, key=lambda change: np.abs(change).sum()) if len(changes) >= _WITNESSES[0] else self._tint

    def _blank(self, now: Array, tint: Array) -> Array:
        """The tiles with no path. A cell that was dealt on offer, or under the pointer, may since have turned plain."""
        blank = self._fresh + tint
        if len(self._neighbours) > _FEW_CELLS:
            plain = self._plain + tint
            as_plain, as_dealt = (tiles.difference(now, look).mean(axis=(2, 3)) for look in (plain, blank))
            blank[as_plain < as_dealt / 2] = plain
        return blank

    def _has_lost_its_ink(self, now: Array) -> bool:
        """Then what is left is no path, however even: another level's faint lines would pass for one."""
        if len(self.path) < 4:  # the head's own look may linger on the cell behind it
            return False
        trail = tuple(np.transpose(self.path[1:-1]))
        left, had = (tiles.difference(seen[trail], self._fresh[trail]).mean(axis=(1, 2)) for seen in (now, self._last))
        return bool((left < _INK_LEFT * had).all())

    def _path_in(self, now: Array, meant: Path, hiding: Set[Cell]) -> Path | None:
        longest = max(self.path, meant, key=len)  # a step back is looked for in the path as it was
        ink = Ink(now, self._blank(now, self._tint_in(now, longest)), longest, hiding, self._neighbours)
        path = longest[:1] if self._has_lost_its_ink(now) else ink.drawn(len(self.path), self._before)
        if path != meant or meant == self.path:
            path = ink.with_strays(path)
        if len(self._neighbours) == 1:
            return path if path and is_noticeable(tiles.difference(now, self._fresh)[path[0]]) else ()
        if len(path) < 2 < len(self.path) and ink.count_inked(self._around(path)) >= _COVERED:
            return None  # the path has gone, but this is not the grid as dealt: another level lies in its place
        return path if len(path) > 1 else ()  # a start may be filled from the first, or pulse, so it tells nothing

    def _is_finished_behind_backdrop(self, now: Array, meant: Path, hiding: Set[Cell]) -> bool:
        """Many games paint the last step and their dialog in one frame."""
        if len(meant) != len(self._neighbours) or meant[:-1] != self.path or len(meant) < _LEAST_PATH:
            return False
        now, last, fresh = map(covers.blurred, (now, self._last, self._fresh + self._tint))
        clear = covers.without_backdrop(now, last, meant[-_LEAST_PATH:-2])
        return clear is not None and Ink(clear, fresh, meant, hiding, self._neighbours).ends_alike()

    def _note_start_pressed(self, now: Array) -> None:
        """What that press has lit up is no step. But a step that was tried before it may have landed late."""
        before = now.copy()
        for cell in self._first_steps:
            before[cell] = self._before[cell]
        self._before = before

    def see(self, frame: Frame, offset: Point, meant: Path, hiding: Set[Cell]) -> Path | None:
        """The path in this frame, where our moves should have led to `meant`. None if the board is not in view.

        It may pass unseen through the cells that are `hiding` it.
        """
        now = self._cut(frame, offset)
        self._awaited = len(meant)
        if self._is_hidden(frame, offset, now, meant[len(self.path) :]):
            self._is_behind_backdrop = self._is_finished_behind_backdrop(now, meant, hiding)
            self.shown = meant if self._is_behind_backdrop else None
            return self.shown
        self._is_behind_backdrop = False
        if not self.path and len(meant) > 1:
            self._first_steps.add(meant[1])
        elif len(meant) == 1:
            self._note_start_pressed(now)
        self.shown = self._path_in(now, meant, hiding)
        return self.shown

    def as_read(self) -> tuple[Array, Array]:
        """The tiles, and that of a cell with nothing on it."""
        return self._fresh, self._plain

    def tiles_in(self, frame: Frame, offset: Point) -> tuple[Array, Array]:
        """As they are, and as they would be with no path."""
        now = self._cut(frame, offset)
        return now, self._blank(now, self._least_tint_in(now))

    def is_in_view(self, frame: Frame, offset: Point, now: Array, path: Path, strange: Set[Cell]) -> bool:
        """Whether nothing but a change to this path has come over the grid. `strange` cells have an unknown look."""
        is_strange = np.zeros(now.shape[:2], bool)
        for cell in strange:
            is_strange[cell] = True
        looks = (values[is_strange] for values in (now, self._last, self._fresh, ~is_strange))
        is_painted_over = len(strange) > 1 and covers.count_foreign(*looks) > 1  # one may be under the pointer
        return not is_painted_over and not self._is_hidden(frame, offset, now, tuple(set(path) ^ set(self.path)))

    def confirm(self, path: Path, frame: Frame, offset: Point) -> None:
        if self._is_behind_backdrop:  # that frame says nothing of how the board looks
            self.path = path
            return
        now = self._cut(frame, offset)
        if len(path) < len(self.path):
            self._before = self._fresh
        elif len(self.path) < len(path) >= self._awaited:  # else a step may be half painted in this frame
            self._before = now
        self._tint = self._tint_in(now, path)
        self.path, self._last = path, now
        self._frame, self._offset = frame, offset

    def is_as_confirmed(self, frame: Frame, offset: Point) -> bool:
        return bool(np.median(tiles.difference(self._cut(frame, offset), self._last).mean(axis=(2, 3))) < 1)
