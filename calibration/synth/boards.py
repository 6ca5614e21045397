"""Sliding-tile screens in random skins."""

from dataclasses import dataclass
from itertools import product

import cv2
import numpy as np

from autoplay.core.geometry import Box, Colour, Frame, Point
from calibration.synth import paint
from calibration.synth.fonts import Font
from calibration.synth.paint import Dice, Pen

Labels = list[list[str]]  # "" is the blank


@dataclass
class Screen:
    frame: Frame
    board: Box
    pitch: Point
    height: float  # of the digits
    cells: list[tuple[str, Point]]  # each label in sight, and its centre


def _pen(dice: Dice, fonts: list[list[Font]], height: float) -> Pen:
    return Pen(
        dice.choice(dice.choice(fonts)),
        height,
        stretch=dice.spread(0.65, 1.3) if dice.chance(0.55) else 1,
        slant=dice.uniform(-0.1, 0.3) if dice.chance(0.2) else 0,
        weight=dice.choice([0, 0, 0, 0, 1, 2, 3, 4, -1, -1, -2 if height > 14 else 0]),
        spacing=dice.uniform(0.85, 1.15),
        bare_one=dice.uniform(5, 14) if dice.chance(0.2) else 0,
        blocks=dice.randint(8, 13) if dice.chance(0.08) else 0,
        offset=(dice.uniform(-0.05, 0.1), dice.uniform(0.02, 0.1)),
    )


class _Skin:
    def __init__(self, dice: Dice, page: Colour, pen: Pen, pitch: Point) -> None:
        self.dice, self.pen, unit = dice, pen, min(pitch)
        self.tray = dice.choice([page, dice.colour(), dice.near(page, 25)])
        self.tile = self.tray if dice.chance(0.2) else dice.colour()
        self.ink = dice.against(self.tile, dice.choice([28, 60, 90]))
        self.gap = dice.choice([0, 0.5, 1, unit * dice.uniform(0.02, 0.09)])
        self.corner = dice.choice([0, 0, unit * dice.uniform(0.04, 0.25), unit * dice.uniform(0.04, 0.6)])
        self.rim = dice.colour() if dice.chance(0.3) else None
        self.rim_width = max(1, unit * dice.uniform(0, 0.04))
        self.bevel, self.shaded, self.raised, self.mixed = (dice.chance(p) for p in (0.15, 0.15, 0.2, 0.25))
        self.pictured = dice.chance(0.25)
        self.badge = dice.chance(0.3 if self.pictured else 0.12)
        if self.pictured:
            self.ink = dice.choice([(255, 255, 255), (255, 255, 255), (0, 0, 0), dice.colour()])
            pen.opacity = dice.choice([1, 1, 1, 0.8])
        if dice.chance(0.6 if self.pictured and not self.badge else 0.1):
            pen.outline = dice.against(self.ink, 90)
        elif dice.chance(0.2):
            pen.shadow = dice.against(self.ink, 60)
        self.badge_colour = dice.against(self.ink, 90) if self.pictured else dice.near(self.tile, 15)

    def draw_tile(self, frame: Frame, cell: Box, picture: Frame | None) -> Colour:
        """Returns the colour to write in."""
        dice, box, tile, ink = self.dice, cell.grown(-self.gap), self.tile, self.ink
        if self.mixed and dice.chance(0.6):
            tile = dice.against(ink, 28)
        if self.raised:
            shadow = box._replace(y=box.y + 1 + box.height / 25)
            paint.panel(frame, shadow, paint.mix(self.tray, (0, 0, 0), 0.3), self.corner)
        if self.rim:
            paint.panel(frame, box, self.rim, self.corner)
            box = box.grown(-self.rim_width)
        if self.bevel:
            paint.panel(frame, box, paint.mix(tile, (0, 0, 0), 0.3))
            x, y, width, height = box.rounded()
            lit = np.array([(x, y), (x + width - 1, y), (x, y + height - 1)])
            cv2.fillConvexPoly(frame, lit, paint.mix(tile, (255, 255, 255), 0.6))
            box = box.grown(-max(1, box.height / 20))
        paint.panel(frame, box, tile, 0 if self.bevel else self.corner)
        face = box.cut(frame)
        if face.size and picture is not None:
            top = dice.randint(0, picture.shape[0] - face.shape[0])
            left = dice.randint(0, picture.shape[1] - face.shape[1])
            face[:] = picture[top : top + face.shape[0], left : left + face.shape[1]]
            if not (self.pen.outline or self.badge):
                face[:] = cv2.addWeighted(face, 0.7, np.full_like(face, 255 * (sum(ink) < 380)), 0.3, 0)
        elif face.size and self.shaded:
            face[:] = cv2.add(face, cv2.resize(dice.noise(2, 2, 3) * 22, face.shape[1::-1]), dtype=cv2.CV_8U)
        return ink

    def draw_badge(self, frame: Frame, centre: Point, radius: float) -> None:
        mask = np.zeros((2 * round(radius) + 3,) * 2, np.uint8)
        cv2.circle(mask, (mask.shape[0] // 2,) * 2, round(radius), 255, -1, cv2.LINE_AA)
        paint.stamp(frame, mask, centre, self.badge_colour, 0.7)


def screen(
    dice: Dice, fonts: list[list[Font]], labels: Labels, height: float, size: tuple[int, int] | None = None
) -> Screen:
    """Draw the labels as a board. With a `size`, the board may run off the frame."""
    rows, cols, pen = len(labels), len(labels[0]), _pen(dice, fonts, height)
    widest = max(pen.width(label or "0") for label in sorted(sum(labels, []), key=len)[-6:])
    tall = height * (dice.spread(1.35, 4) if dice.chance(0.85) else dice.spread(4, 9))
    wide = max(tall * (1 if dice.chance(0.75) else dice.spread(0.8, 2.7)), widest * dice.uniform(1.0, 1.4))
    pitch = wide, (wide if wide < 1.4 * tall and dice.chance(0.8) and wide > tall else tall)
    span = cols * pitch[0], rows * pitch[1]
    size = size or (round(span[0] + dice.uniform(20, 500)), round(span[1] + dice.uniform(20, 300)))
    board = Box((size[0] - span[0]) * dice.random(), (size[1] - span[1]) * dice.random(), *span)
    page = dice.colour()
    skin = _Skin(dice, page, pen, pitch)
    frame = paint.background(dice, *size, page, dice.spread(15, 120))
    margin = min(pitch) * dice.uniform(0, 0.25)
    paint.clutter(frame, dice, fonts, board.grown(margin), dice.randint(0, 24), min(height, 24))
    if dice.chance(0.3):
        paint.panel(frame, board.grown(margin + dice.randint(1, 5)), dice.colour(), skin.corner / 3)
    paint.panel(frame, board.grown(margin), skin.tray, skin.corner / 3)
    picture = paint.picture(dice, *(max(240, round(side) + 2) for side in pitch)) if skin.pictured else None
    room = max(0, (pitch[0] - widest) / 2 - skin.gap - 3), max(0, (pitch[1] - height) / 2 - skin.gap - 3)
    lean = dice.choice([(0.0, 0.0)] * 4 + [(dice.uniform(-0.3, 0.3), dice.uniform(-0.5, 0.5)), (-0.8, -0.8)])
    cells = []
    for row, col in product(range(rows), range(cols)):
        cell = Box(board.x + col * pitch[0], board.y + row * pitch[1], *pitch)
        if not cell.overlap(Box.of(frame)).area:
            continue
        centre = cell.centre[0] + lean[0] * room[0], cell.centre[1] + lean[1] * room[1]
        if label := labels[row][col]:
            ink = skin.draw_tile(frame, cell, picture)
            if skin.badge:
                skin.draw_badge(frame, centre, min(0.48 * min(pitch), 0.5 * widest + 0.4 * height))
            pen.write(frame, label, centre, ink)
        elif dice.chance(0.4):
            skin.draw_tile(frame, cell, picture)
        elif dice.chance(0.15):
            paint.pointer(frame, dice, (centre[0] - dice.random() * height, centre[1] - dice.random() * height), 16)
        elif dice.chance(0.15):
            paint.disc(frame, centre, height * dice.uniform(0.08, 0.25), dice.near(skin.tray, 30))
        cells.append((label, centre))
    return Screen(frame, board, pitch, height, cells)


def shuffled(dice: Dice, rows: int, cols: int) -> Labels:
    first = dice.choice([1, 1, 1, 1, 0, 2])
    labels = [str(first + i) for i in range(rows * cols - 1)] + [""]
    dice.shuffle(labels)
    return [labels[row * cols : (row + 1) * cols] for row in range(rows)]


def training_labels(dice: Dice) -> Labels:
    """Numbers with repeats, extra blanks and things that are no numbers, so each class is met often."""
    top = dice.choice([9, 16, 16, 25, 50, 99, 99, 99, 150, 400])

    def label() -> str:
        if dice.chance(0.08):
            return ""
        if dice.chance(0.04):
            a, b = dice.randrange(10), dice.randrange(10)
            return dice.choice([f"{a}x{b}", f"{a}:{b}", f"{a}%", f"{a}.{b}", *"+-=?%#*AEFHKMNRWXYkmxw"])
        return str(dice.randint(0, dice.choice([9, top, top, top])))

    cols = dice.randint(2, 8)
    return [[label() for _ in range(cols)] for _ in range(dice.randint(2, 8))]
