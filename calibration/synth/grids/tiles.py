"""How one game paints its cells and its obstacles."""

from collections.abc import Callable
from dataclasses import dataclass, replace

import cv2
import numpy as np

from autoplay.core.geometry import Box, Colour, Frame
from calibration.synth import paint
from calibration.synth.fonts import Font
from calibration.synth.paint import Dice, Pen

Brush = Callable[[Frame, Box], None]  # paints one place
BLACK, WHITE = (0, 0, 0), (255, 255, 255)


def brightness(colour: Colour) -> float:
    return 0.11 * colour[0] + 0.59 * colour[1] + 0.3 * colour[2]


def layered(*brushes: Brush) -> Brush:
    def brush(frame: Frame, place: Box) -> None:
        for each in brushes:
            each(frame, place)

    return brush


@dataclass(frozen=True)
class Tile:
    colour: Colour
    size: float  # of the pitch
    corner: float = 0  # of its own size; a half is a disc
    rim: Colour | None = None
    rim_width: float = 1  # pixels
    shadow: Colour | None = None
    is_bevelled: bool = False

    def __call__(self, frame: Frame, place: Box) -> None:
        face = place.grown(-place.width * (1 - self.size) / 2).shifted((0.01, 0.01))  # halves must all round one way
        if self.shadow:
            self._shape(frame, face.shifted((0, max(1, 0.04 * place.width))), self.shadow)
        if self.rim:
            self._shape(frame, face, self.rim)
            face = face.grown(-min(self.rim_width, face.width / 4))
        if self.is_bevelled:
            depth = max(1, 0.07 * face.width)
            self._shape(frame, face, paint.mix(self.colour, BLACK, 0.3))
            self._shape(
                frame, face.grown(-depth / 2).shifted((-depth / 2, -depth / 2)), paint.mix(self.colour, WHITE, 0.4)
            )
            face = face.grown(-depth)
        self._shape(frame, face, self.colour)

    def _shape(self, frame: Frame, box: Box, colour: Colour) -> None:
        if self.corner >= 0.5:
            paint.disc(frame, (box.centre[0] - 0.5, box.centre[1] - 0.5), max(0.5, box.width / 2 - 0.5), colour)
        else:
            paint.panel(frame, box, colour, self.corner * box.width)

    def tinted(self, colour: Colour) -> "Tile":
        return replace(self, colour=colour)


def text(dice: Dice, font: Font, words: str, height: float, colour: Colour, off: tuple[float, float] = (0, 0)) -> Brush:
    """The height and the offset are shares of the pitch."""
    weight = dice.choice([0, 0, 1, 2])

    def brush(frame: Frame, place: Box) -> None:
        pen = Pen(font, max(5, height * place.width), weight=weight)
        pen.height *= min(1, 0.85 * place.width / pen.width(words))
        x, y = place.centre
        pen.write(frame, words, (x + off[0] * place.width, y + off[1] * place.width), colour)

    return brush


def emoji(dice: Dice, choices: list[Frame], size: float) -> Brush:
    """One of these pictures, chosen afresh for each place."""

    def brush(frame: Frame, place: Box) -> None:
        image = cv2.resize(dice.choice(choices), (round(size * place.width),) * 2, interpolation=cv2.INTER_AREA)
        paint.stamp(frame, image[..., 3], place.centre, np.ascontiguousarray(image[..., :3]))

    return brush


def texture(dice: Dice, colour: Colour, size: float) -> Brush:
    """Hatching, a cross or bricks."""
    style, count, width = dice.randrange(4), dice.randint(3, 9), dice.spread(0.015, 0.07)

    def brush(frame: Frame, place: Box) -> None:
        face = place.grown(-place.width * (1 - size * (0.6 if style == 2 else 1)) / 2).cut(frame)
        side, thickness = len(face), max(1, round(width * place.width))
        if not face.size:
            return
        if style < 2:
            offsets = range(-side, side, max(3, side // count))
            lines = [((at, side * style), (at + side, side * (1 - style))) for at in offsets]
        elif style == 2:
            lines = [((0, 0), (side, side)), ((0, side), (side, 0))]
        else:
            lines = [((0, side * row // 3), (side, side * row // 3)) for row in (1, 2)]
            lines += [
                ((side * (1 + row % 2) // 3, side * row // 3), (side * (1 + row % 2) // 3, side * (row + 1) // 3))
                for row in range(3)
            ]
        for one, other in lines:
            cv2.line(face, one, other, colour, thickness, cv2.LINE_AA)

    return brush


def cell(dice: Dice, pitch: float, ground: Colour, is_zip: bool) -> Tile:
    colour = dice.near(ground, dice.spread(9, 150))
    if dice.chance(0.5):
        grey = round(brightness(colour))
        greyed = paint.mix(colour, (grey, grey, grey), dice.uniform(0.5, 1))
        colour = greyed if paint.distance(greyed, ground) > 9 else colour
    pale = paint.mix(WHITE, dice.colour(), dice.uniform(0, 0.25))
    colour = pale if dice.chance(0.25) and paint.distance(pale, ground) > 9 else colour
    style = dice.random() * (0.75 if is_zip else 1)
    if style < (0.45 if is_zip else 0.2):  # ruled
        colour = colour if dice.chance(0.7) else ground
        width = dice.choice([1, 1, 2, 3])
        return Tile(colour, 1 + width / pitch, 0, dice.near(colour, dice.spread(9, 200)), width)
    if style < 0.27:  # touching, and told apart only by their corners
        return Tile(colour, dice.choice([1, 1 - 1 / pitch]), dice.uniform(0.15, 0.35))
    if style < 0.87:
        is_outlined = dice.chance(0.35)
        return Tile(
            ground if is_outlined and dice.chance(0.3) else colour,
            1 - max(1.5 / pitch, dice.spread(0.02, 0.28)),
            0.5 if style > 0.75 else dice.choice([0, dice.uniform(0.04, 0.3)]),
            dice.near(colour, dice.spread(15, 200)) if is_outlined else None,
            dice.spread(1, max(1.1, 0.05 * pitch)),
            paint.mix(ground, BLACK, dice.uniform(0.1, 0.4)) if dice.chance(0.15) else None,
            dice.chance(0.08),
        )
    return Tile(dice.against(ground, 30), max(4 / pitch, dice.spread(0.1, 0.45)), dice.choice([0.5, 0.5, 0.5, 0.1]))


def obstacle(dice: Dice, plain: Tile, ground: Colour, pictures: list[Frame]) -> Brush:
    level = brightness(plain.colour)
    is_darker = level > 150 or (level > 45 and dice.chance(0.6))
    shade = round(dice.uniform(0, 0.7 * level) if is_darker else dice.uniform(level + 25, min(210, level + 110)))
    colour = paint.mix((shade, shade, shade), dice.choice([dice.colour(), (30, 60, 110)]), dice.uniform(0, 0.25))
    tile = replace(plain, colour=colour, is_bevelled=plain.is_bevelled or dice.chance(0.1))
    if plain.size < 0.5:
        colour = dice.near(ground, dice.spread(6, 70))
        rim = dice.near(colour, dice.spread(15, 80)) if dice.chance(0.7) else None
        tile = Tile(colour, dice.uniform(0.5, 1), dice.uniform(0, 0.2), rim)
    style = dice.random()
    if style < 0.55 and paint.distance(tile.colour, plain.colour) > 15:
        return tile
    if style < 0.85 or not pictures:
        tile = tile if dice.chance(0.7) else tile.tinted(dice.choice([ground, plain.colour]))
        if dice.chance(0.25):
            return layered(
                texture(dice, dice.near(ground, dice.spread(10, 50)), 1), replace(tile, size=dice.uniform(0.5, 0.8))
            )
        return layered(
            tile, texture(dice, dice.near(tile.colour, dice.spread(15, 100)), tile.size * (1 - tile.corner / 2))
        )
    picture = emoji(dice, dice.sample(pictures, dice.choice([1, 1, 3])), dice.uniform(0.55, 0.95))
    return dice.choice([picture, layered(plain, picture), layered(tile, picture)])
