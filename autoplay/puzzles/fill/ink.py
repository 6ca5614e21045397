"""How far the path has come in one frame, whatever it looks like.

*Ink* is how a cell differs from the frame in which it was dealt. A hover effect, the glow of a cell on offer and an
animal's ears are ink too, so a cell counts as entered only if its ink is like that of the cells before it: about as
much, and with a *link* across the side that the path came by, if they have one.
"""

from collections.abc import Collection, Mapping, Sequence

import numpy as np

from autoplay.core.geometry import Array
from autoplay.puzzles.fill import tiles
from autoplay.puzzles.fill.rules import Cell, Path

_FAINT = 9  # levels: the least ink. Tiles are averages of many pixels, so they have little noise
_LEAST_AREA = 0.015  # share of a tile: a hairline from its side to its centre covers more
_ENTERED, _STILL_THERE = 0.3, 0.2  # of the ink of the cells before; a head may hold only half a line
_UNPLANNED = 0.7  # the same, for a cell that no move was aimed at
_MOST_INK = 2  # the same, at most
_SAME_INK = 0.85  # cosine between colours
_RECENT = 3  # cells to compare with, since colours may shift along the path
_LINK = 20  # levels
_UNBROKEN = 0.5  # of a link's strongest ink, at its weakest
_FILLED = 0.7  # share of a tile. So much ink needs no link, which a ruled line may cut
_TWIN = 0.25  # of a cell's ink: how little it differs from another on offer


def is_noticeable(difference: Array) -> bool:
    """Of one tile, less the rim into which its neighbours bleed."""
    return bool((difference[1:-1, 1:-1] > _FAINT).mean() > _LEAST_AREA)


class Ink:
    """Of the path that is `meant` to be there. `blank` is the tiles with none, and `marked` cells may hide it."""

    def __init__(
        self, now: Array, blank: Array, meant: Path, marked: Collection[Cell], neighbours: Mapping[Cell, Sequence[Cell]]
    ) -> None:
        self._meant = meant
        self._now = now
        self._blank = blank
        self._marked = marked
        self._neighbours = neighbours
        self._ink = tiles.difference(now, blank)
        inner = self._ink[..., 1:-1, 1:-1]
        self._amounts = inner.mean(axis=(2, 3))
        self._areas = (inner > _FAINT).mean(axis=(2, 3))
        self._has_any = self._areas > _LEAST_AREA

    def _corridor(self, before: Cell, cell: Cell) -> Array:
        """The strongest ink at each point of a short way across the side between two cells."""
        first, second = (self._ink[one] for one in sorted((before, cell)))
        if before[0] == cell[0]:
            first, second = first.T, second.T
        side = len(first)
        return np.vstack([first[-side // 6 :], second[: side // 6]])[:, side // 3 : -side // 3].max(axis=1)

    def _link(self, before: Cell, cell: Cell) -> float:
        return float(self._corridor(before, cell).min())

    def _usual_link(self, path: Path, places: Sequence[int]) -> float:
        """0 unless each of these cells has an unbroken one. Filled cells with a gap between them have none."""
        corridors = [self._corridor(path[place - 1], path[place]) for place in places]
        are_linked = all(corridor.min() >= max(_LINK, _UNBROKEN * corridor.max()) for corridor in corridors)
        return float(min(map(min, corridors), default=0)) if are_linked else 0

    def _is_inked_and_plain(self, cell: Cell) -> bool:
        return bool(self._has_any[cell]) and cell not in self._marked

    def _recent(self, path: Path) -> list[int]:
        """The places in the path of the last few plain cells before its head."""
        places = range(max(1, len(path) - 1 - 2 * _RECENT), len(path) - 1)
        return [place for place in places if self._is_inked_and_plain(path[place])][-_RECENT:]

    def _is_only_on_offer(self, path: Path) -> bool:
        """Whether its head looks just like another cell that could have come next."""
        before, head = path[-2:]
        others = [cell for cell in self._neighbours[before] if cell not in path and cell not in self._meant]
        others = [cell for cell in others if self._link(before, head) - self._link(before, cell) < _LINK]
        unlike = (tiles.difference(self._now[head], self._now[cell])[1:-1, 1:-1].mean() for cell in others)
        return any(amount < _TWIN * self._amounts[head] for amount in unlike)

    def _reaches(self, path: Path, share: float) -> bool:
        """Whether its head has this share of the ink that the cells before it have."""
        head, recent = path[-1], self._recent(path)
        if not self._has_any[head] or self._is_only_on_offer(path):
            return False
        amount = min((self._amounts[path[place]] for place in recent), default=0)
        has_enough = self._amounts[head] >= share * amount
        link = self._usual_link(path, recent)
        has_link = self._link(path[-2], head) >= min(share, _ENTERED) * link
        if head in self._marked and link and has_link:
            return True
        is_filled = self._areas[head] > _FILLED and self._amounts[head] >= _UNPLANNED * amount
        may_lack_link = is_filled or head in self._marked or path[-2] in self._marked
        return bool(has_enough and (has_link or may_lack_link))

    def _until_wiped(self, path: Path) -> Path:
        """As far as the first two plain cells in a row that have no ink."""
        plain = [place for place in range(1, len(path)) if path[place] not in self._marked]
        for place, following in zip(plain, plain[1:], strict=False):
            if not (self._has_any[path[place]] or self._has_any[path[following]]):
                return path[:place]
        return path

    def _holds(self, path: Path) -> bool:
        return len(path) < 2 or path[-1] in self._marked or self._reaches(path, _STILL_THERE)

    def drawn(self, sure: int, before: Array) -> Path:
        """The part of the path that shows. Its first `sure` cells have shown, and `before` is from before the rest."""
        path = self._until_wiped(self._meant)
        for length in range(len(path), 1, -1):
            part, head = path[:length], path[length - 1]
            if length <= sure:
                has_head = self._reaches(part, _STILL_THERE)
            else:
                is_new = is_noticeable(tiles.difference(self._now[head], before[head]))
                has_head = is_new and self._reaches(part, _ENTERED)
            # The pointer has left the cells behind the head, so no hover effect can stand in for those.
            if has_head and all(self._holds(path[:end]) for end in range(min(sure, length - 1), length)):
                return part
        return path[:1]

    def _colour(self, cell: Cell) -> Array:
        change = (self._now[cell] - self._blank[cell]).mean(axis=(0, 1))
        return change / max(float(np.linalg.norm(change)), 1e-6)

    def _goes_on_to(self, path: Path, cell: Cell) -> bool:
        longer = (*path, cell)
        recent = self._recent(longer)
        if cell in path or not recent or not self._reaches(longer, _ENTERED):
            return False
        if link := self._usual_link(longer, recent):
            return self._link(path[-1], cell) >= _UNPLANNED * link
        has_our_colour = any(self._colour(cell) @ self._colour(longer[place]) > _SAME_INK for place in recent)
        return has_our_colour and self._reaches(longer, _UNPLANNED)

    def count_inked(self, left_out: Collection[Cell]) -> int:
        return sum(bool(self._has_any[cell]) for cell in self._neighbours if cell not in left_out)

    def ends_alike(self) -> bool:
        """Whether the last two cells have the ink of those before them, and no more, as under a dialog they would."""
        *_, before, head = path = self._meant
        most = max((self._amounts[path[place]] for place in self._recent(path[:-1])), default=0)
        return max(self._amounts[before], self._amounts[head]) < _MOST_INK * most and self._goes_on_to(path[:-1], head)

    def with_strays(self, path: Path) -> Path:
        """The path, and on through any cells that it has taken by no move of ours."""
        while len(path) > 1:
            ahead = [cell for cell in self._neighbours[path[-1]] if self._goes_on_to(path, cell)]
            if not ahead:
                break
            path = (*path, max(ahead, key=lambda cell: self._link(path[-1], cell)))
        return path
