"""Finding a list of levels or of choices in a page."""

from collections.abc import Sequence
from itertools import pairwise
from statistics import median

import numpy as np

from autoplay.core.geometry import Box, Frame
from autoplay.player.navigation import cards, labels
from autoplay.player.navigation.cards import Card
from autoplay.player.navigation.entries import Listing
from autoplay.vision import compare, faces
from autoplay.vision.icons import Sign
from autoplay.vision.layout import Layout
from autoplay.vision.text import counters, phrases

_HEADING_REACH = 0.3  # share of the page's height, above a list
_LONGEST_HEADING = 40  # bytes of its letters in UTF-8
_SMALLEST_PICTURE = 50  # pixels of a card that has no words
_LEAST_THUMBNAILS = 4
_LEAST_BARE_NUMBERS = 4
_ROW = 12  # line heights that a row is wide, if its end cannot be seen


def _cells_of_numbers(layout: Layout) -> list[Box]:
    """For a list that has no faces."""
    numerals = [line.box for line in layout.lines if cards.number_in(line.text) is not None]
    height = median(box.height for box in numerals) if numerals else 0
    boxes = faces.in_reading_order([box for box in numerals if 0.7 < box.height / height < 1.4])
    if len(boxes) < _LEAST_BARE_NUMBERS:
        return []
    steps = np.abs(np.diff([box.centre for box in boxes], axis=0))
    across = min((x for x, y in steps if y < height / 2), default=None)
    down = min((y for _, y in steps if y >= height / 2), default=2.5 * height)
    if across is None:
        return [Box(box.x, box.centre[1] - down / 2, box.width + _ROW * height, down) for box in boxes]
    return [Box(box.centre[0] - across / 2, box.centre[1] - down / 2, across, down).grown(-2) for box in boxes]


def _steps_in_order(found: Sequence[Card]) -> int:
    """How many of its numbers follow the one before as their places do. None, if many do not."""
    offsets = [card.number - index for index, card in enumerate(found) if card.number is not None]
    steps = sum(one == other for one, other in pairwise(offsets))
    return steps if 2 * steps >= len(offsets) - 1 else 0


def _heading(grid: list[Box], layout: Layout, page: Box) -> Box | None:
    left, right = min(box.x for box in grid), max(box.x + box.width for box in grid)
    above = Box(left, grid[0].y - _HEADING_REACH * page.height, right - left, _HEADING_REACH * page.height)
    lines = [line for line in layout.lines if above.overlap(line.box).area > 0.3 * line.box.area]
    return next((line.box for line in lines if _is_a_heading(line.text)), None)


def _is_a_heading(line: str) -> bool:
    is_short = len(phrases.letters(line).encode()) <= _LONGEST_HEADING and not counters.levels([line])
    asks_to_choose = is_short and bool(phrases.found_in(line, "choose"))
    return asks_to_choose or phrases.is_label(line, "to_levels", with_number=False)


def _are_thumbnails(grid: list[Box], frame: Frame, puzzle: Box) -> bool:
    holder = next((box for box in grid if box.grown(8).holds(puzzle.centre)), None)
    if holder is None or holder.area < 0.7 * puzzle.area:
        return False
    busy = [box for box in grid if compare.detail(box.cut(frame)) > 0.5 * compare.detail(holder.cut(frame))]
    return len(busy) >= _LEAST_THUMBNAILS


def is_a_thumbnail(frame: Frame, puzzle: Box) -> bool:
    """Whether what was read as a puzzle is one of several like pictures."""
    return any(_are_thumbnails(grid, frame, puzzle) for grid in faces.grids(faces.find(faces.gradient(frame))))


def _listing(grid: list[Box], layout: Layout, frame: Frame, puzzle: Box | None) -> Listing | None:
    found = cards.of_grid(grid, layout)
    steps = _steps_in_order(found)
    heading = _heading(grid, layout, Box.of(frame))
    has_a_heading = heading is not None
    has_padlocks = any(card.signs(Sign.PADLOCK) for card in found[1:])
    is_numbered = steps > 0 or (found[0].number is not None and (has_padlocks or has_a_heading))
    are_thumbnails = puzzle is not None and _are_thumbnails(grid, frame, puzzle)
    are_sizes = 2 * sum(any(map(labels.is_a_size, card.texts)) for card in found) > len(found)
    are_named = 2 * sum(bool(counters.levels(card.texts)) for card in found) > len(found)
    is_plain = has_a_heading or are_thumbnails or are_sizes or (is_numbered and (has_padlocks or are_named))
    are_scraps = not (is_numbered or found[0].lines) and min(grid[0][2:]) < _SMALLEST_PICTURE
    are_scraps |= any(line.box.width > 1.2 * grid[0].width for line in found[0].lines) and not are_thumbnails
    if are_scraps or not (is_plain or steps > 1):
        return None
    return Listing(cards.entries(found, frame, is_numbered), is_numbered, is_plain, are_thumbnails, heading)


def find(layout: Layout, frame: Frame, puzzle: Box | None) -> Listing | None:
    """`puzzle` is the place of something small that was read as one."""

    def weight(listing: Listing) -> tuple[bool, int, float]:
        count = len(listing.entries) if listing.is_numbered else 0
        return listing.has_thumbnails, count, sum(entry.box.area for entry in listing.entries)

    found = [listing for grid in layout.grids if (listing := _listing(grid, layout, frame, puzzle))]
    if not any(listing.is_numbered for listing in found) and (cells := _cells_of_numbers(layout)):
        bare = _listing(cells, layout, frame, puzzle)
        found += [bare] if bare and bare.is_numbered else []
    return max(found, key=weight, default=None)
