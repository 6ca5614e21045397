"""The cards of a list, and how each looks: done, locked or neither."""

import functools
import math
import re
from collections.abc import Sequence
from dataclasses import dataclass
from statistics import mode

import numpy as np

from autoplay.core.geometry import Array, Box, Frame
from autoplay.core.messages import msg
from autoplay.player.navigation.entries import Entry
from autoplay.vision import compare
from autoplay.vision.icons import Icon, Sign
from autoplay.vision.layout import Layout
from autoplay.vision.text import counters, phrases
from autoplay.vision.words import Words

_BADGE = 0.35  # of a card, by which its stars, tick or padlock may lie outside it
_CAPTION = 0.4  # of a card's height, in which its name may stand under it
_SAME_BADGE = 0.8  # correlation
_COLOURFUL = 70  # levels of 255 between a colour's channels
_ANOTHER_COLOUR = 32
_DIM = 0.62  # of the contrast of the entries before
_GREY = 0.35  # of their colour


@dataclass(frozen=True)
class Card:
    box: Box
    lines: list[Words]
    icons: list[Icon]
    numeral: Words | None

    @property
    def number(self) -> int | None:
        return number_in(self.numeral.text) if self.numeral else None

    @property
    def texts(self) -> list[str]:
        return [line.text for line in self.lines]

    def signs(self, sign: Sign) -> list[Box]:
        return [icon.box for icon in self.icons if icon.sign is sign]

    def as_on(self, other: "Card", box: Box) -> Box:
        """The same place on this card."""
        return box.shifted((self.box.x - other.box.x, self.box.y - other.box.y))


def number_in(text: str) -> int | None:
    if numbers := counters.levels([text]):
        return min(numbers)
    alone = re.fullmatch(r"(?:no\.)?\W*(\d{1,4})(?:\W*|[.:、)]\s*\D.*)", phrases.plain(text))
    return int(alone[1]) if alone else None


def _gap(box: Box, icon: Icon) -> float:
    x, y = icon.box.centre
    return math.hypot(max(box.x - x, 0, x - box.x - box.width), max(box.y - y, 0, y - box.y - box.height))


def of_grid(grid: list[Box], layout: Layout) -> list[Card]:
    """An icon goes with the nearest card."""
    icons: dict[Box, list[Icon]] = {box: [] for box in grid}
    for icon in layout.icons:
        nearest = min(grid, key=functools.partial(_gap, icon=icon))
        if _gap(nearest, icon) < _BADGE * min(nearest[2:]):
            icons[nearest].append(icon)
    return [_card(box, layout, icons[box]) for box in grid]


def _card(box: Box, layout: Layout, icons: list[Icon]) -> Card:
    lines = [line for line in layout.lines if box.holds(line.box.centre)]
    under = box._replace(y=box.y + box.height, height=_CAPTION * box.height)
    lines = lines or [line for line in layout.lines if under.holds(line.box.centre)][:1]
    numerals = [line for line in lines if number_in(line.text) is not None]
    numeral = max(numerals, key=lambda line: (bool(counters.levels([line.text])), line.box.height), default=None)
    return Card(box, lines, [icon for icon in icons if not (numeral and _is_a_digit(icon, numeral))], numeral)


def _is_a_digit(icon: Icon, numeral: Words) -> bool:
    """A bold 6 or 8 is very like a padlock."""
    is_the_numeral = numeral.box.grown(1).overlap(icon.box).area > 0.9 * icon.box.area
    return icon.sign is Sign.PADLOCK and numeral.text in ("6", "8") and is_the_numeral


def _colours(frame: Frame, box: Box) -> tuple[Array, Array]:
    """The ground's, and the ink's."""
    pixels = box.cut(frame).reshape(-1, 3).astype(float)
    if not len(pixels):
        return np.zeros(3), np.zeros(3)
    ground = np.median(pixels, axis=0)
    distances = np.linalg.norm(pixels - ground, axis=1)
    return ground, pixels[distances >= np.percentile(distances, 98)].mean(axis=0)


def _print_places(cards: Sequence[Card]) -> list[Box]:
    """Where each has its number or name, or would have."""
    own = [card.numeral or max(card.lines, key=lambda line: line.box.height, default=None) for card in cards]
    known = [(card, line.box) for card, line in zip(cards, own, strict=True) if line]
    model, usual = known[0] if known else (cards[0], cards[0].box.grown(-4))
    return [line.box if line else card.as_on(model, usual) for card, line in zip(cards, own, strict=True)]


def _bearing(sign: Sign, cards: Sequence[Card], frame: Frame) -> list[bool]:
    """A badge that is made out on one card is known on the others by its lower half: the upper may lie on a number."""
    model = next((card for card in cards if card.signs(sign)), None)
    if model is None:
        return [False] * len(cards)
    whole = model.signs(sign)[0]
    half = whole._replace(y=whole.centre[1], height=whole.height / 2)
    likenesses = (compare.find(card.as_on(model, half).grown(3).cut(frame), half.cut(frame))[0] for card in cards)
    return [bool(card.signs(sign)) or like > _SAME_BADGE for card, like in zip(cards, likenesses, strict=True)]


def _is_coloured(star: Box, card: Card, frame: Frame) -> bool:
    """And not only white, laid thinly over a coloured card."""
    colour, _ = _colours(frame, star.grown(-0.35 * star.height))
    ground, _ = _colours(frame, card.box)
    hue, ground_hue = colour - colour.mean(), ground - ground.mean()
    has_its_hue = hue @ ground_hue > 0.95 * np.linalg.norm(hue) * np.linalg.norm(ground_hue)
    is_a_tint = has_its_hue and np.ptp(colour) < np.ptp(ground)
    return bool(np.ptp(colour) > _COLOURFUL and not is_a_tint)


def _earned_stars(cards: Sequence[Card], are_locked: list[bool], frame: Frame) -> list[int]:
    coloured = [sum(_is_coloured(star, card, frame) for star in card.signs(Sign.STAR)) for card in cards]
    if any(coloured):
        is_a_rating = all(coloured) and coloured == sorted(coloured) and coloured[0] < coloured[-1]
        return [0 if is_a_rating else count for count in coloured]
    plain = [bool(card.signs(Sign.STAR)) for card in cards]
    are_only_places = all(has or is_locked for has, is_locked in zip(plain, are_locked, strict=True))
    return [int(has and not are_only_places) for has in plain]


def _is_costly(card: Card, is_numbered: bool) -> bool:
    leads_elsewhere = not is_numbered and any(phrases.found_in(text, "elsewhere", "reward") for text in card.texts)
    return leads_elsewhere or any(map(phrases.is_an_offer, card.texts))


def _looks(colours: list[tuple[Array, Array]]) -> list[int]:
    known: list[Array] = []
    for look in map(np.concatenate, colours):
        if not any(np.abs(look - other).max() < _ANOTHER_COLOUR for other in known):
            known.append(look)
    return [int(np.abs(np.array(known) - np.concatenate(pair)).max(axis=1).argmin()) for pair in colours]


def entries(cards: Sequence[Card], frame: Frame, is_numbered: bool) -> tuple[Entry, ...]:
    offsets = [card.number - index for index, card in enumerate(cards) if card.number is not None]
    first = mode(offsets) if is_numbered else 1
    colours = [_colours(frame, place.grown(2)) for place in _print_places(cards)]
    contrasts = np.array([np.linalg.norm(ink - ground) for ground, ink in colours])
    are_dim = contrasts < _DIM * np.maximum.accumulate(contrasts)
    if is_numbered:  # and where the numbers stop, the levels do
        are_dim[1 + max(index for index, card in enumerate(cards) if card.numeral) :] = True
    vividness = np.array([max(np.ptp(ground), np.ptp(ink)) for ground, ink in colours])
    most = np.maximum.accumulate(vividness)
    are_grey = (most > _COLOURFUL) & (vividness < _GREY * most)
    padlocks, ticks = _bearing(Sign.PADLOCK, cards, frame), _bearing(Sign.TICK, cards, frame)
    stars = _earned_stars(cards, list(are_dim | padlocks), frame)
    looks = _looks(colours)
    found = []
    for index, card in enumerate(cards):
        has_print = is_numbered or bool(card.lines)  # a bare picture may be of any colour
        name = repr(card.texts[0]) if card.lines else msg("card {number}", number=index + 1)
        entry = Entry(
            number=first + index,
            name=msg("level {number}", number=first + index) if is_numbered else name,
            box=card.box,
            is_done=ticks[index] or stars[index] > 0,
            stars=stars[index],
            is_barred=padlocks[index] or _is_costly(card, is_numbered),
            is_dim=has_print and bool(are_dim[index]),
            is_grey=has_print and bool(are_grey[index]),
            look=looks[index],
        )
        found.append(entry)
    return tuple(found)
