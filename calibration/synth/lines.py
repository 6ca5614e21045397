"""The lines of a one-stroke skin, with their arrows and marks."""

import math

import cv2
import numpy as np

from autoplay.core.geometry import Array, Box, Colour, Frame
from calibration.synth import paint
from calibration.synth.effects import Effects
from calibration.synth.graphs import Graph, Line
from calibration.synth.paint import Dice, Pen

FINE = 2  # drawn at twice the size and then reduced, for smooth edges at any width


def stroke(canvas: Array, path: Array, width: float, colour: Colour | int) -> None:
    """Draw on a canvas that is FINE times the size of the path's coordinates."""
    points = np.round((path * FINE - 0.5) * 8).astype(np.int32)
    cv2.polylines(canvas, [points], False, colour, max(1, round(width * FINE) - 1), cv2.LINE_8, 3)


def dashes(path: Array, dash: float, gap: float) -> list[Array]:
    run = np.r_[0, np.cumsum(np.linalg.norm(np.diff(path, axis=0), axis=1))]
    spans = (np.linspace(at, at + dash, 3) for at in np.arange(0, run[-1], dash + gap))
    return [np.stack([np.interp(span, run, path[:, axis]) for axis in (0, 1)], axis=1) for span in spans]


class Lines:
    def __init__(self, dice: Dice, page: Colour, width: float, busy: float, effects: Effects) -> None:
        self.dice, self.width, self.page, self.effects = dice, width, page, effects
        least = max(16 if width > 2.5 else 30, busy * 1.15)
        self.once = dice.near(page, least * dice.uniform(1, 2)) if dice.chance(0.4) else dice.against(page, least + 25)
        self.twice = dice.choice([(0, 0, 255), (130, 90, 250), (60, 60, 225), (150, 40, 240)])
        self.dash = (
            (width * dice.uniform(0.3, 3), width * dice.uniform(1.4, 3.2) + 1)
            if dice.chance(0.3 if width < 7 else 0.08)
            else None
        )
        self.doubled = width < 4 and dice.chance(0.2)
        self.rim = dice.near(self.once, dice.uniform(10, 60)) if width > 4 and dice.chance(0.2) else None
        self.opacity = dice.uniform(0.6, 0.9) if dice.chance(0.12) else 1
        self.halo = dice.chance(0.1)
        self.half_gauge = width + 0.5  # from a doubled line's middle to each stroke's
        self.core: Colour | None = None
        if effects.has_rails and width < 7:
            self.doubled, self.halo, self.half_gauge = True, dice.chance(0.6), width * dice.uniform(0.8, 1.4) + 0.7
        if effects.line == "neon":
            self.halo = True
            self.core = paint.mix(self.once, (255, 255, 255), dice.uniform(0, 0.8))
        elif effects.line == "hollow" and width > 6 and not self.doubled:
            self.core = paint.mix(page, self.once, dice.uniform(0, 0.4))
        if effects.node == "sunk":
            self.dash = None

    def colour(self, line: Line) -> Colour:
        return self.twice if line.times == 2 and not self.doubled else self.once

    def _pieces(self, line: Line) -> list[Array]:
        paths = [line.path]
        if line.times == 2 and self.doubled:
            dx, dy = (line.path[1] - line.path[0]) / math.dist(*line.path) * self.half_gauge
            paths = [line.path + (-dy, dx), line.path + (dy, -dx)]
        return [piece for path in paths for piece in (dashes(path, *self.dash) if self.dash else [path])]

    def _blurred(self, frame: Frame, lines: list[Line], width: float, reach: int) -> Array:
        mask = np.zeros(frame.shape[:2], np.uint8)
        for line in lines:
            stroke(mask, line.path, width, 255)
        return cv2.blur(mask, (reach, reach))

    def _draw_line(self, frame: Frame, line: Line) -> None:
        colour = self.colour(line)
        if self.effects.line == "shaded":
            colour = paint.mix(colour, self.dice.colour(), self.dice.uniform(0, 0.12))
        for piece in self._pieces(line):
            if self.rim:
                stroke(frame, piece, self.width, self.rim)
            stroke(frame, piece, self.width - 1.5 * bool(self.rim), colour)
            if self.core and self.width > 3:
                stroke(frame, piece, 0.45 * self.width, paint.mix(self.core, colour, 0.5 * (colour != self.once)))

    def draw(self, frame: Frame, lines: list[Line]) -> None:
        x, y = Box.of(frame).centre
        reach = round(self.width * FINE * 2) + 5
        if self.halo:
            paint.stamp(frame, self._blurred(frame, lines, self.width * 1.6, reach), (x, y), self.once, 0.4)
        if self.effects.line == "neon":
            glow = self._blurred(frame, lines, self.width * 2 + 2, 2 * reach)
            paint.stamp(frame, glow, (x, y), self.once, self.dice.uniform(0.1, 0.6))
        elif self.effects.line == "shadowed":
            shadow = self._blurred(frame, lines, self.width, self.dice.randint(1, 9))
            drop = self.dice.uniform(2, 4 + self.width)
            paint.stamp(frame, shadow, (x + drop / 2, y + drop), (0, 0, 0), self.dice.uniform(0.1, 0.4))
        # Glassy lines darken where they cross. Each takes a copy of the frame, so they are drawn in a few layers.
        is_glassy = self.effects.line == "glassy"
        layers = [lines[first::4] for first in range(4)] if is_glassy else [lines]
        opacity = min(self.opacity, 0.7) if is_glassy else self.opacity
        for layer in layers:
            under = frame.copy()
            for line in layer:
                self._draw_line(frame, line)
            cv2.addWeighted(frame, opacity, under, 1 - opacity, 0, dst=frame)


ARROWS = (
    [(1, 0), (-0.8, 0.8), (-0.8, -0.8)],
    [(1, 0), (-0.8, 0.8), (-0.8, -0.8)],
    [(1, 0), (-0.9, 0.85), (-0.4, 0), (-0.9, -0.85)],
    [(1, 0), (0, 0.9), (0, 0.45), (-0.9, 0.45), (-0.9, -0.45), (0, -0.45), (0, -0.9)],
    [(1, 0), (-0.2, 1), (-0.3, 0.55), (-0.8, 0.6), (-0.8, -0.6), (-0.3, -0.55), (-0.2, -1)],
    [(0.8, 0), (-0.3, 1), (-0.7, 0.7), (0.1, 0), (-0.7, -0.7), (-0.3, -1)],
)


def draw_arrows(frame: Frame, dice: Dice, figure: Graph, lines: Lines, radius: float) -> list[tuple[Array, Array]]:
    shape = np.array(dice.choice(ARROWS)) * (dice.uniform(0.85, 1.3), dice.uniform(0.8, 1.1))
    size = max(3.5, lines.width * dice.uniform(1.3, 2), min(radius, 14) * dice.uniform(0.6, 1.2))
    colour = dice.against(lines.page, 60) if dice.chance(0.5) else None
    share, arrows = dice.choice([0.3, 0.33, 0.5, dice.uniform(0.3, 0.7)]), []
    for line in (line for line in figure.lines if line.one_way):
        a, b = line.path
        length = math.dist(a, b)
        way, shares = (b - a) / length, [share]
        if lines.effects.arrow == "at the end":
            shares = [1 - (1.1 * radius + 1.1 * size) / length]
        elif lines.effects.arrow == "repeated" and length > 12 * size:
            shares = [0.35, 0.5, 0.65]
        for place in (a + (b - a) * along for along in shares):
            corners = (place + shape @ np.array([way, (-way[1], way[0])]) * size) * FINE - 0.5
            cv2.fillPoly(frame, [np.round(corners * 8).astype(np.int32)], colour or lines.colour(line), cv2.LINE_8, 3)
            arrows.append((place, way))
    return arrows


def draw_marks(frame: Frame, dice: Dice, pen: Pen, figure: Graph, lines: Lines, size: float) -> None:
    """A ring, a dot or a letter on the middle of each line, `size` in radius."""
    rim, fill = dice.against(lines.page, 25), dice.choice([lines.page, (255, 255, 255), (255, 255, 255), dice.colour()])
    wall, share = max(1.5, size * FINE * dice.spread(0.06, 0.3)), dice.choice([1, 1, 1, 0.5])
    rim = dice.choice([rim, rim, lines.once])
    for line in figure.lines:
        has_room = math.dist(line.path[0], line.path[-1]) > 8 * size
        if line.one_way or not has_room or not dice.chance(share):
            continue
        x, y = (line.middle * FINE - 0.5).tolist()
        if lines.effects.mark == "label":
            paint.disc(frame, (x, y), 0.8 * size * FINE, lines.page)
            Pen(pen.font, 1.2 * size * FINE).write(frame, dice.choice("abcdefgh1234"), (x, y), rim)
        else:
            paint.disc(frame, (x, y), size * FINE, rim)
            if lines.effects.mark == "ring":
                paint.disc(frame, (x, y), max(1, size * FINE - wall), fill)
