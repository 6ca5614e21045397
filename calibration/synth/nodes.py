"""The nodes of a one-stroke skin."""

import math

import cv2
import numpy as np

from autoplay.core.geometry import Array, Box, Colour, Frame, Point
from calibration.synth import paint
from calibration.synth.fonts import Font, sprites
from calibration.synth.lines import FINE, Lines, dashes, stroke
from calibration.synth.paint import Dice, Pen


def _round(centre: Point, radius: float, corners: int) -> Array:
    angles = np.linspace(0, math.tau, corners + 1)
    return np.stack([np.sin(angles), -np.cos(angles)], axis=1) * radius + centre


class Nodes:
    def __init__(self, dice: Dice, fonts: list[list[Font]], lines: Lines, radius: float) -> None:
        self.dice, self.radius, page = dice, radius * FINE, lines.page
        same = radius > 0.78 * lines.width + 1 and dice.chance(0.5 if lines.width > radius / 2 else 0.25)
        self.fill = lines.once if same else dice.against(page, 35)
        while not same and radius < 1.3 * lines.width + 1 and paint.distance(self.fill, lines.once) < 30:
            self.fill = dice.against(page, 35)
        self.ring: Colour | None = None
        self.ring_width = max(1.6, self.radius * dice.spread(0.06, 0.35))
        if same and dice.chance(0.4):
            self.ring, self.ring_width = dice.near(self.fill, dice.uniform(8, 40)), 1.5
        elif radius > 4 and dice.chance(0.45):
            self.ring = dice.choice([self.fill, lines.once])
            self.fill = dice.choice([page, (255, 255, 255), dice.near(page, 12), dice.colour()])
        self.content = dice.choice(["", "", "number", "number", "sprite", "sprite", "dot"]) if radius > 7 else ""
        self.bare = self.content == "sprite" and dice.chance(0.25) and bool(sprites())
        self.squash = dice.uniform(0.82, 1.15) if dice.chance(0.15) else 1
        self.square, self.shine, self.halo, self.ears, self.varied, self.beside = (
            dice.chance(p) for p in (0.06, 0.2, 0.15, 0.12, 0.08, 0.1)
        )
        self.pen = Pen(dice.choice(dice.choice(fonts)), self.radius * dice.uniform(0.5, 1))
        self.marks = [dice.against(page, 50), dice.against(page, 50)]
        self.page = page
        self.moat = dice.uniform(1.1, 1.35) if dice.chance(0.1) else 0  # the lines stop short of the node
        self.corners = dice.choice([4, 5, 6, 6, 8]) if dice.chance(0.05) else 0
        if self.content and not self.bare and dice.chance(0.2):  # a faint disc, far less striking than what it holds
            self.fill, self.ring = dice.near(page, dice.uniform(2, 14)), dice.near(page, dice.uniform(20, 50))
            self.ring_width = max(1.6, self.radius * dice.uniform(0.06, 0.15))
        self.style = lines.effects.node
        self.aura = 0.0  # in radii: a faint flat disc around the node
        if self.style in ("sunk", "glow"):
            self._make_plain(lines)
        if self.style == "aura" or (self.style == "sunk" and dice.chance(0.5)):
            self.aura, self.aura_opacity = dice.uniform(1.4, 2.4), dice.uniform(0.06, 0.3)

    def _make_plain(self, lines: Lines) -> None:
        self.ring, self.content, self.moat, self.corners = None, "", 0, 0
        self.bare = self.square = self.ears = self.varied = False
        if self.style == "sunk":
            is_wider = self.radius > 0.66 * lines.width * FINE
            self.fill = self.dice.near(lines.once, self.dice.uniform(0 if is_wider else 8, 30))
        else:
            self.fill = self.dice.against(self.page, 60)

    def _shape(self, frame: Frame, centre: Point, radius: float, colour: Colour) -> None:
        if self.square:
            paint.panel(frame, Box(*centre, 0, 0).grown(radius * 0.92), colour, radius / 3)
        elif self.corners:
            outline = _round(centre, 1.1 * radius, self.corners)
            cv2.fillPoly(frame, [np.round(outline * 8).astype(np.int32)], colour, cv2.LINE_AA, 3)
        else:
            paint.disc(frame, centre, radius - 0.5, colour, self.squash)

    def hint(self, frame: Frame, place: Array) -> None:
        """What games draw over a node to say "start here" or "go here next". It may overlap the neighbours."""
        dice, radius, colour = self.dice, self.radius / FINE, self.dice.choice(self.marks)
        if dice.chance(0.7):
            ring, width = _round(tuple(place), radius * dice.uniform(1.1, 1.45), 32), radius * dice.uniform(0.08, 0.2)
            dashed = radius > 6 and dice.chance(0.5)
            for piece in dashes(ring, radius * dice.uniform(0.1, 0.4), 2 * width) if dashed else [ring]:
                stroke(frame, piece, width, colour)
        if radius > 8 and dice.chance(0.3):
            x, y = (place + (0, dice.choice([-1, -1, 1]) * dice.uniform(1.6, 2.1) * radius)) * FINE
            Pen(self.pen.font, self.radius * dice.uniform(0.35, 0.6)).write(frame, dice.word(), (x, y), colour)
            if dice.chance(0.5):
                paint.sprite(frame, dice, (x - 1.2 * self.radius, y), 0.7 * self.radius)

    def draw(self, frame: Frame, place: Array, index: int, marked: bool) -> None:
        dice, radius = self.dice, self.radius
        centre = x, y = float(place[0] * FINE - 0.5), float(place[1] * FINE - 0.5)
        fill = self.marks[0] if marked else dice.against(self.page, 40) if self.varied else self.fill
        if self.moat:
            self._shape(frame, centre, self.moat * radius, self.page)
        if self.halo or (marked and dice.chance(0.4)):
            paint.glow(frame, centre, radius * 2.2, self.ring or fill, 0.8)
        if self.aura:
            side = 2 * round(self.aura * radius) + 3
            aura = np.zeros((side, side), np.uint8)
            paint.disc(aura, ((side - 1) / 2,) * 2, self.aura * radius, (255, 255, 255))
            paint.stamp(frame, aura, centre, self.ring or fill, self.aura_opacity)
        if self.style == "glow":
            paint.glow(frame, centre, radius * 2.4, fill, 1)
            paint.glow(frame, centre, radius * 1.3, paint.mix(fill, self.marks[1], 0.3), 1)
        elif not self.bare:
            ring = self.marks[1] if marked and self.ring and dice.chance(0.6) else self.ring
            self._shape(frame, centre, radius, ring or fill)
            if ring:
                self._shape(frame, centre, radius - self.ring_width, fill)
        if self.shine:
            paint.glow(frame, (x - radius / 5, y - radius / 3), radius * 0.7, (255, 255, 255), 0.6)
        if self.ears and radius > 20:
            for aside in (-0.5, 0.5):
                paint.disc(
                    frame,
                    (x + aside * radius, y - radius / 2),
                    radius / 3,
                    paint.mix(fill, self.ring or self.page, 0.5),
                )
        if self.content == "number":
            self.pen.write(frame, str(index), centre, dice.against(fill, 70))
        elif self.content == "sprite":
            paint.sprite(frame, dice, centre, radius * (2.2 if self.bare else dice.uniform(0.9, 1.5)))
        elif self.content == "dot":
            paint.disc(frame, centre, radius * 0.35, self.marks[1])
        elif self.beside:
            angle, pen = dice.uniform(0, math.tau), Pen(self.pen.font, max(16, radius * 1.5))
            away = radius + pen.height
            pen.write(frame, str(index), (x + away * math.cos(angle), y + away * math.sin(angle)), self.fill)
