"""Finding a list of levels or of choices in a page, and how each entry looks."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise
from statistics import median, mode

import numpy as np

from autoplay.core.geometry import Array, Box, Frame
from autoplay.player.navigation import labels
from autoplay.player.navigation.entries import Entry, Listing
from autoplay.player.text import counters, phrases
from autoplay.vision import compare, faces
from autoplay.vision.icons import Icon, Sign
from autoplay.vision.layout import Layout
from autoplay.vision.words import Words

_BADGE = 0.12  # of a card, by which a tick or a padlock may hang over its edge
_CAPTION = 0.4  # of a card's height, in which its name may stand under it
_HEADING_REACH = 0.3  # share of the page's height, above a list
_LONGEST_HEADING = 30  # letters
_COLOURFUL = 70  # levels of 255 between a colour's channels
_ANOTHER_COLOUR = 32
_DIM = 0.62  # of the contrast of the entries before
_GREY = 0.35  # of their colour
_LEAST_THUMBNAILS = 4
_LEAST_BARE_NUMBERS = 4


@dataclass(frozen=True)
class _Card:
    box: Box
    lines: list[Words]
    icons: list[Icon]
    numeral: Words | None
    number: int | None


def _number_in(text: str) -> int | None:
    if numbers := counters.levels([text]):
        return min(numbers)
    alone = re.fullmatch(r"(?:no\.)?\W*(\d{1,4})(?:\W*|[.:、)]\s*\D.*)", phrases.plain(text))
    return int(alone[1]) if alone else None


def _card(box: Box, layout: Layout) -> _Card:
    lines = [line for line in layout.lines if box.holds(line.box.centre)]
    under = box._replace(y=box.y + box.height, height=_CAPTION * box.height)
    lines = lines or [line for line in layout.lines if under.holds(line.box.centre)][:1]
    reach = box.grown(_BADGE * min(box[2:]))
    numerals = [line for line in lines if _number_in(line.text) is not None]
    numeral = max(numerals, key=lambda line: (bool(counters.levels([line.text])), line.box.height), default=None)
    icons = [icon for icon in layout.icons if reach.holds(icon.box.centre)]
    return _Card(box, lines, icons, numeral, _number_in(numeral.text) if numeral else None)


def _cells_of_numbers(layout: Layout) -> list[Box]:
    """For a list that has no faces."""
    numerals = [line.box for line in layout.lines if _number_in(line.text) is not None]
    height = median(box.height for box in numerals) if numerals else 0
    boxes = faces.in_reading_order([box for box in numerals if 0.7 < box.height / height < 1.4])
    if len(boxes) < _LEAST_BARE_NUMBERS:
        return []
    steps = np.abs(np.diff([box.centre for box in boxes], axis=0))
    across = min((x for x, y in steps if y < height / 2), default=max(box.width for box in boxes) + 12 * height)
    down = min((y for _, y in steps if y >= height / 2), default=2.5 * height)
    is_a_row = across > 6 * height
    return [
        Box(box.x - height if is_a_row else box.centre[0] - across / 2, box.centre[1] - down / 2, across, down).grown(-2)
        for box in boxes
    ]


def _steps_in_order(cards: Sequence[_Card]) -> int:
    """How many of its numbers follow the one before as their places do. None, if many do not."""
    offsets = [card.number - index for index, card in enumerate(cards) if card.number is not None]
    steps = sum(one == other for one, other in pairwise(offsets))
    return steps if 2 * steps >= len(offsets) - 1 else 0


def _heading(cards: Sequence[_Card], layout: Layout, page: Box) -> bool:
    whole = cards[0].box.joined(cards[-1].box)
    top = min(card.box.y for card in cards)
    above = Box(whole.x, top - _HEADING_REACH * page.height, whole.width, _HEADING_REACH * page.height)
    lines = [line.text for line in layout.lines if above.overlap(line.box).area > 0 and line.box.centre[1] < top]
    short = [line for line in lines if len(phrases.letters(line)) <= _LONGEST_HEADING and not counters.levels([line])]
    return any(phrases.found_in(line, "choose", "to_levels") for line in short)


def _are_thumbnails(cards: Sequence[_Card], frame: Frame, puzzle: Box | None) -> bool:
    """Whether what was read as a puzzle is one of several small pictures."""
    holder = next((card.box for card in cards if puzzle and card.box.grown(8).holds(puzzle.centre)), None)
    if puzzle is None or holder is None or holder.area < 0.7 * puzzle.area:
        return False
    busy = [card for card in cards if compare.detail(card.box.cut(frame)) > 0.5 * compare.detail(holder.cut(frame))]
    return len(busy) >= _LEAST_THUMBNAILS


def _colours(frame: Frame, box: Box) -> tuple[Array, Array]:
    """The ground's, and the ink's."""
    pixels = box.cut(frame).reshape(-1, 3).astype(float)
    if not len(pixels):
        return np.zeros(3), np.zeros(3)
    ground = np.median(pixels, axis=0)
    distances = np.linalg.norm(pixels - ground, axis=1)
    return ground, pixels[distances >= np.percentile(distances, 98)].mean(axis=0)


def _print_places(cards: Sequence[_Card]) -> list[Box]:
    """Where each has its number or name, or would have."""

    def own(card: _Card) -> Box | None:
        line = card.numeral or max(card.lines, key=lambda line: line.box.height, default=None)
        return line.box if line else None

    model = next((card for card in cards if own(card)), None)
    usual = (own(model) if model else None) or cards[0].box.grown(-4)
    origin = (model or cards[0]).box
    return [own(card) or usual.shifted((card.box.x - origin.x, card.box.y - origin.y)) for card in cards]


def _is_a_tint(colour: Array, ground: Array) -> bool:
    """As white is, laid thinly over a coloured card."""
    hue, ground_hue = colour - colour.mean(), ground - ground.mean()
    is_the_same_hue = hue @ ground_hue > 0.95 * np.linalg.norm(hue) * np.linalg.norm(ground_hue)
    return bool(is_the_same_hue and np.ptp(colour) < np.ptp(ground))


def _stars(cards: Sequence[_Card], frame: Frame) -> list[int]:
    """Those earned. Grey ones that every card has are places for them, and a count that only rises is a rating."""
    stars = [[icon for icon in card.icons if icon.sign is Sign.STAR] for card in cards]

    def is_coloured(star: Icon, card: _Card) -> bool:
        colour, ground = _colours(frame, star.box.grown(-0.35 * star.box.height))[0], _colours(frame, card.box)[0]
        return bool(np.ptp(colour) > _COLOURFUL and not _is_a_tint(colour, ground))

    coloured = [sum(is_coloured(star, card) for star in own) for own, card in zip(stars, cards, strict=True)]
    readable = [len(own) for own, card in zip(stars, cards, strict=True) if card.numeral]
    if not any(coloured):
        return [len(own) for own in stars] if not all(readable) and len(set(readable)) > 1 else coloured
    is_a_rating = all(coloured) and coloured == sorted(coloured) and coloured[0] < coloured[-1]
    return [0] * len(cards) if is_a_rating else coloured


def _entries(cards: Sequence[_Card], frame: Frame, is_numbered: bool) -> tuple[Entry, ...]:
    offset = mode(card.number - index for index, card in enumerate(cards) if card.number is not None) if is_numbered else 1
    entries: list[Entry] = []
    looks: list[Array] = []
    most_contrast = most_colour = 0.0
    for index, (card, place, stars) in enumerate(zip(cards, _print_places(cards), _stars(cards, frame), strict=True)):
        ground, ink = _colours(frame, place.grown(2))
        contrast, colour = float(np.linalg.norm(ink - ground)), float(max(np.ptp(ground), np.ptp(ink)))
        has_print = is_numbered or bool(card.lines)
        look = np.concatenate([ground, ink]) if has_print else np.zeros(6)
        alike = next((n for n, known in enumerate(looks) if np.abs(known - look).max() < _ANOTHER_COLOUR), len(looks))
        looks += [look] * (alike == len(looks))
        texts = [line.text for line in card.lines]
        signs = {icon.sign for icon in card.icons}
        has_no_more_numbers = is_numbered and index > 0 and all(later.number is None for later in cards[index:])
        is_costly = any(phrases.is_an_offer(text) or phrases.found_in(text, "elsewhere", "reward") for text in texts)
        is_costly &= not is_numbered or any(map(phrases.is_an_offer, texts))
        entries.append(
            Entry(
                number=offset + index,
                name=f"level {offset + index}" if is_numbered else repr(texts[0]) if texts else f"card {index + 1}",
                box=card.box,
                is_done=Sign.TICK in signs or stars > 0,
                is_barred=Sign.PADLOCK in signs or is_costly,
                is_dim=has_print and (contrast < _DIM * most_contrast or has_no_more_numbers),
                is_grey=has_print and most_colour > _COLOURFUL and colour < _GREY * most_colour,
                look=alike,
            )
        )
        most_contrast, most_colour = max(most_contrast, contrast), max(most_colour, colour)
    return tuple(entries)


def _listing(boxes: list[Box], layout: Layout, frame: Frame, puzzle: Box | None) -> Listing | None:
    cards = [_card(box, layout) for box in boxes]
    steps = _steps_in_order(cards)
    has_a_heading = _heading(cards, layout, Box.of(frame))
    has_padlocks = any(icon.sign is Sign.PADLOCK for card in cards[1:] for icon in card.icons)
    is_numbered = steps > 0 or (cards[0].number is not None and (has_padlocks or has_a_heading))
    are_thumbnails = _are_thumbnails(cards, frame, puzzle)
    are_sizes = sum(any(labels.is_a_size(line.text) for line in card.lines) for card in cards) > len(cards) / 2
    if not (steps > 1 or has_a_heading or are_thumbnails or are_sizes or (is_numbered and has_padlocks)):
        return None
    entries = _entries(cards, frame, is_numbered)
    has_named_levels = any(counters.levels([line.text for line in card.lines]) for card in cards)
    has_states = any(entry.is_done or entry.is_barred or entry.is_dim for entry in entries)
    is_plain = has_a_heading or has_named_levels or are_thumbnails or are_sizes or has_states
    return Listing(entries, is_numbered, is_plain, are_thumbnails)


def find(layout: Layout, frame: Frame, puzzle: Box | None) -> Listing | None:
    """`puzzle` is the place of something small that was read as one."""

    def weight(listing: Listing) -> tuple[bool, int, float]:
        count = len(listing.entries) if listing.is_numbered else 0
        return listing.is_numbered, count, sum(entry.box.area for entry in listing.entries)

    found = [listing for grid in layout.grids if (listing := _listing(grid, layout, frame, puzzle))]
    if not any(listing.is_numbered for listing in found) and (cells := _cells_of_numbers(layout)):
        bare = _listing(cells, layout, frame, puzzle)
        found += [bare] if bare and bare.is_numbered else []
    return max(found, key=weight, default=None)
