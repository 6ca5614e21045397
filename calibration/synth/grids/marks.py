"""How one game shows its start, its end, its numbers and the cells on offer."""

import colorsys
import functools
from dataclasses import replace

import cv2

from autoplay.core.geometry import Array, Box, Colour, Frame
from calibration.synth import paint
from calibration.synth.fonts import Font, emoji_of
from calibration.synth.grids import tiles
from calibration.synth.grids.tiles import BLACK, WHITE, Brush, Tile, layered
from calibration.synth.paint import Dice

_PICTURES = {
    "players": (*range(0x1F400, 0x1F440), *range(0x1F600, 0x1F610), 0x1F697, 0x1F680, 0x1F916, 0x1F3C3, 0x1F47E),
    "goals": (
        0x1F6A9,
        0x1F3C1,
        0x2B50,
        0x1F3C6,
        0x1F3AF,
        0x1F3E0,
        0x1F9B4,
        0x1F34E,
        0x1F48E,
        0x1F6AA,
        0x1F9C0,
        0x1F955,
    ),
    "obstacles": (
        0x1FAA8,
        0x1F332,
        0x1F333,
        0x1F335,
        0x1F9F1,
        0x1F4E6,
        0x1F6A7,
        0x1F4A3,
        0x1F525,
        0x274C,
        0x26D4,
        0x1FAB5,
    ),
}


@functools.cache
def pictures(role: str) -> list[Array]:
    return emoji_of(list(_PICTURES[role]))


def _hue(dice: Dice, low: float, high: float, unlike: Colour) -> Colour:
    for _ in range(20):
        shade = colorsys.hsv_to_rgb(dice.uniform(low, high) / 360 % 1, dice.uniform(0.5, 1), dice.uniform(0.5, 1))
        red, green, blue = (round(255 * value) for value in shade)
        if paint.distance((blue, green, red), unlike) > 30:
            break
    return blue, green, red


def _ring(colour: Colour, size: float, width: float, is_round: bool) -> Brush:
    def brush(frame: Frame, place: Box) -> None:
        thickness = max(1, round(width * place.width))
        box = place.grown(-min(place.width * (1 - size) + thickness, place.width - 2) / 2)
        if is_round:
            cv2.ellipse(frame, (box.centre, box[2:], 0), colour, thickness, cv2.LINE_AA)
        else:
            cv2.rectangle(frame, box.rounded(), colour, thickness)

    return brush


def _glow(colour: Colour, size: float, opacity: float) -> Brush:
    return lambda frame, place: paint.glow(frame, place.centre, size * place.width, colour, opacity)


def _coloured(dice: Dice, plain: Tile, colour: Colour) -> tuple[Brush, Colour]:
    """A way to give a cell this colour, and the colour that is then at its centre."""
    style, size = dice.random(), max(plain.size, dice.uniform(0.6, 1))
    if style < 0.5:
        return replace(plain, colour=colour, size=max(plain.size, dice.uniform(plain.size, 0.6))), colour
    if style < 0.7:
        return Tile(colour, size * dice.uniform(0.4, 0.9), dice.choice([0.5, plain.corner])), colour
    frame = _ring(
        colour, size * dice.uniform(0.8, 1), dice.spread(0.012, 0.09), plain.corner >= 0.5 and dice.chance(0.5)
    )
    if style < 0.85:
        pale = paint.mix(dice.choice([plain.colour, WHITE]), colour, dice.uniform(0.1, 0.35))
        return layered(plain.tinted(pale), frame), pale
    return layered(_glow(colour, dice.uniform(0.3, 0.8), dice.uniform(0, 0.6)), frame), plain.colour


def _lettered(dice: Dice, font: Font, base: tuple[Brush, Colour], words: str, colour: Colour, place: int) -> Brush:
    """`place` is 0 for the middle, or 1 for a corner."""
    brush, under = base
    ink = dice.choice([each for each in (colour, WHITE, BLACK) if paint.distance(each, under) > 60])
    if place and len(words) == 1:
        corner = dice.choice([-0.35, 0.35]), dice.choice([-0.35, 0.35])
        return layered(brush, tiles.text(dice, font, words, dice.uniform(0.09, 0.18), ink, corner))
    return layered(brush, tiles.text(dice, font, words, dice.spread(0.14, 0.55), ink))


def _creature(dice: Dice, plain: Tile, colour: Colour) -> Brush:
    if pictures("players") and dice.chance(0.6):
        return tiles.emoji(dice, [dice.choice(pictures("players"))], dice.uniform(0.6, 1.3))
    head = Tile(colour, max(0.6, plain.size) * dice.uniform(0.8, 1.1), dice.uniform(0.15, 0.6))
    apart, eye, ear = dice.uniform(0.12, 0.25), dice.uniform(0.04, 0.1), dice.uniform(0, 0.2)

    def brush(frame: Frame, place: Box) -> None:
        (x, y), pitch = place.centre, place.width
        head(frame, place)
        for side in (-1, 1):
            paint.disc(frame, (x + side * 0.25 * pitch, y - 0.45 * pitch), ear * pitch, colour, 1.6)
            paint.disc(frame, (x + side * apart * pitch, y), 1.6 * eye * pitch, WHITE)
            paint.disc(frame, (x + side * apart * pitch, y), eye * pitch, BLACK)

    return brush


def _framed(dice: Dice, font: Font, plain: Tile, colour: Colour, letter: str) -> Brush:
    """The cell stays as it is, within a thin frame, and has a small letter in a corner."""
    pale = paint.mix(colour, WHITE if dice.chance(0.7) else BLACK, dice.uniform(0, 0.55))
    line = paint.mix(pale, plain.colour, dice.uniform(0, 0.4))
    corner = dice.choice([-1, 1]) * dice.uniform(0.28, 0.38), dice.choice([-1, 1]) * dice.uniform(0.28, 0.38)
    brushes = [_ring(line, dice.uniform(0.85, 1.02), dice.spread(0.008, 0.04), False)]
    brushes.append(tiles.text(dice, font, letter, dice.uniform(0.08, 0.17), pale, corner))
    if letter == "S" and dice.chance(0.6):
        brushes.append(_glow(colour, dice.uniform(0.3, 0.6), dice.uniform(0.1, 0.5)))
    if letter == "S" and dice.chance(0.3):  # the count of steps
        brushes.append(tiles.text(dice, font, "1", 0.12, pale, (-corner[0], -corner[1])))
    return layered(*brushes)


def ends(dice: Dice, font: Font, plain: Tile, has_end: bool) -> tuple[Brush, Brush, Colour]:
    """For the start and for the end, over a plain cell; and the path's colour."""
    first = _hue(dice, *((35, 250) if has_end else (0, 360)), plain.colour)
    last = _hue(dice, -25, 12, plain.colour) if dice.chance(0.8) else _hue(dice, 270, 400, plain.colour)
    state = dice.getstate()
    start = _coloured(dice, plain, first)
    if dice.chance(0.7):
        dice.setstate(state)  # one author marks both in one way
    end = _coloured(dice, plain, last)
    if dice.chance(0.12 if plain.size > 0.5 else 0.4):
        return _framed(dice, font, plain, first, "S"), _framed(dice, font, plain, last, dice.choice("EG")), first
    style = dice.random()
    if style < 0.3:
        words = dice.choice(
            [
                ("S", "G"),
                ("S", "G"),
                ("S", "E"),
                ("S", "E"),
                ("S", "F"),
                ("A", "B"),
                ("START", "GOAL"),
                ("Start", "End"),
            ]
        )
        place = int(dice.chance(0.25))
        return (
            _lettered(dice, font, start, words[0], first, place),
            _lettered(dice, font, end, words[1], last, place),
            first,
        )
    if style < 0.52:
        under = start[0] if dice.chance(0.4) else plain
        goal = (
            tiles.emoji(dice, [dice.choice(pictures("goals"))], dice.uniform(0.5, 0.9)) if pictures("goals") else end[0]
        )
        return (
            layered(under, _creature(dice, plain, dice.colour())),
            dice.choice([goal, layered(end[0], goal), end[0]]),
            first,
        )
    if style < 0.68:  # both alike, but for where the path begins
        both = plain.tinted(
            dice.choice(
                [each for each in (BLACK, BLACK, WHITE, first) if paint.distance(each, plain.colour) > 25] or [first]
            )
        )
        dot = Tile(
            WHITE if tiles.brightness(both.colour) < 140 else BLACK,
            max(0.02, plain.size * dice.spread(0.02, 0.4)),
            0.5,
        )
        return layered(both, dot), both, dot.colour
    if style < 0.78:
        return (
            layered(start[0], Tile(dice.against(start[1], 30), max(0.5, plain.size) * dice.uniform(0.2, 0.85), 0.5)),
            end[0],
            first,
        )
    is_coloured = dice.chance(0.7) or paint.distance(plain.colour, BLACK) < 90
    return start[0], end[0] if is_coloured else _coloured(dice, plain, _hue(dice, -15, 10, plain.colour))[0], first


def on_offer(dice: Dice, plain: Tile, ink: Colour) -> Brush:
    """A cell beside the path's head."""
    faint = paint.mix(plain.colour, ink, dice.uniform(0.15, 0.4))
    if plain.size < 0.5:
        lit = replace(plain, colour=paint.mix(faint, WHITE, 0.4), size=plain.size * dice.uniform(1, 1.3))
        return layered(
            _glow(ink, 0.4, 0.3), lit, _ring(faint, plain.size + 0.15, 0.015, True) if dice.chance(0.5) else lit
        )
    brushes: list[Brush] = [
        plain.tinted(faint),
        _ring(faint, plain.size, 0.03, plain.corner >= 0.5),
        Tile(faint, 0.2, 0.5),
    ]
    return dice.choice(brushes)


class Badge:
    """A waypoint."""

    def __init__(self, dice: Dice, font: Font, plain: Tile) -> None:
        colour = dice.choice(
            [each for each in (BLACK, WHITE, dice.against(plain.colour, 40)) if paint.distance(each, plain.colour) > 30]
        )
        rim = dice.colour() if dice.chance(0.25) else None
        self._disc = Tile(
            colour if dice.chance(0.85) else plain.colour,
            dice.uniform(0.38, 0.85),
            dice.choice([0.5, 0.5, 0.5, 0.2]),
            rim,
            2,
        )
        self._ink = dice.choice(
            [
                each
                for each in (BLACK, WHITE, dice.against(self._disc.colour, 70))
                if paint.distance(each, self._disc.colour) > 65
            ]
        )
        self._dice, self._font, self._height = dice, font, self._disc.size * dice.uniform(0.3, 0.5)

    def paint(self, frame: Frame, place: Box, number: int) -> None:
        self._disc(frame, place)
        tiles.text(self._dice, self._font, str(number), self._height, self._ink)(frame, place)
