"""One-stroke screens in random skins."""

import math
from dataclasses import dataclass

import cv2
import numpy as np

from autoplay.geometry import Array, Box, Colour, Frame, Point
from calibration.synth import paint
from calibration.synth.fonts import Font, sprites
from calibration.synth.graphs import Graph, Line, graph
from calibration.synth.paint import Dice, Pen

FINE = 2  # drawn at twice the size and then reduced, for smooth edges at any width


@dataclass
class Screen:
    frame: Frame
    graph: Graph
    radius: float
    width: float
    arrows: list[tuple[Array, Array]]  # place and direction
    doubled: bool  # twice lines are two strokes side by side, not one in red


def stroke(canvas: Array, path: Array, width: float, colour: Colour | int) -> None:
    """Draw on a canvas that is FINE times the size of the path's coordinates."""
    points = np.round((path * FINE - 0.5) * 8).astype(np.int32)
    cv2.polylines(canvas, [points], False, colour, max(1, round(width * FINE) - 1), cv2.LINE_8, 3)


def _dashes(path: Array, dash: float, gap: float) -> list[Array]:
    run = np.r_[0, np.cumsum(np.linalg.norm(np.diff(path, axis=0), axis=1))]
    spans = (np.linspace(at, at + dash, 3) for at in np.arange(0, run[-1], dash + gap))
    return [np.stack([np.interp(span, run, path[:, axis]) for axis in (0, 1)], axis=1) for span in spans]


def _round(centre: Point, radius: float, corners: int) -> Array:
    angles = np.linspace(0, math.tau, corners + 1)
    return np.stack([np.sin(angles), -np.cos(angles)], axis=1) * radius + centre


class _Lines:
    def __init__(self, dice: Dice, page: Colour, width: float, busy: float) -> None:
        self.width, self.page = width, page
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

    def colour(self, line: Line) -> Colour:
        return self.twice if line.times == 2 and not self.doubled else self.once

    def draw(self, frame: Frame, lines: list[Line]) -> None:
        if self.halo:
            halo = np.zeros(frame.shape[:2], np.uint8)
            for line in lines:
                stroke(halo, line.path, self.width * 1.6, 255)
            reach = round(self.width * FINE * 2) + 5
            paint.stamp(frame, cv2.blur(halo, (reach, reach)), Box.of(frame).centre, self.once, 0.4)
        under = frame.copy()
        for line in lines:
            paths = [line.path]
            if line.times == 2 and self.doubled:
                dx, dy = (line.path[1] - line.path[0]) / math.dist(*line.path) * (self.width + 0.5)
                paths = [line.path + (-dy, dx), line.path + (dy, -dx)]
            for piece in (p for path in paths for p in (_dashes(path, *self.dash) if self.dash else [path])):
                if self.rim:
                    stroke(frame, piece, self.width, self.rim)
                stroke(frame, piece, self.width - 1.5 * bool(self.rim), self.colour(line))
        cv2.addWeighted(frame, self.opacity, under, 1 - self.opacity, 0, dst=frame)


_ARROWS = (
    [(1, 0), (-0.8, 0.8), (-0.8, -0.8)],
    [(1, 0), (-0.8, 0.8), (-0.8, -0.8)],
    [(1, 0), (-0.9, 0.85), (-0.4, 0), (-0.9, -0.85)],
    [(1, 0), (0, 0.9), (0, 0.45), (-0.9, 0.45), (-0.9, -0.45), (0, -0.45), (0, -0.9)],
    [(1, 0), (-0.2, 1), (-0.3, 0.55), (-0.8, 0.6), (-0.8, -0.6), (-0.3, -0.55), (-0.2, -1)],
    [(0.8, 0), (-0.3, 1), (-0.7, 0.7), (0.1, 0), (-0.7, -0.7), (-0.3, -1)],
)


def _draw_arrows(frame: Frame, dice: Dice, figure: Graph, lines: _Lines, radius: float) -> list[tuple[Array, Array]]:
    shape = np.array(dice.choice(_ARROWS)) * (dice.uniform(0.85, 1.3), dice.uniform(0.8, 1.1))
    size = max(3.5, lines.width * dice.uniform(1.3, 2), min(radius, 14) * dice.uniform(0.6, 1.2))
    colour = dice.against(lines.page, 60) if dice.chance(0.5) else None
    share, arrows = dice.choice([0.3, 0.33, 0.5, dice.uniform(0.3, 0.7)]), []
    for line in (line for line in figure.lines if line.one_way):
        a, b = line.path
        place, way = a + (b - a) * share, (b - a) / math.dist(a, b)
        corners = (place + shape @ np.array([way, (-way[1], way[0])]) * size) * FINE - 0.5
        cv2.fillPoly(frame, [np.round(corners * 8).astype(np.int32)], colour or lines.colour(line), cv2.LINE_8, 3)
        arrows.append((place, way))
    return arrows


class _Nodes:
    def __init__(self, dice: Dice, fonts: list[list[Font]], lines: _Lines, radius: float) -> None:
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
            for piece in _dashes(ring, radius * dice.uniform(0.1, 0.4), 2 * width) if dashed else [ring]:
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
        if not self.bare:
            ring = self.marks[1] if marked and self.ring and dice.chance(0.6) else self.ring
            self._shape(frame, centre, radius, ring or fill)
            if ring:
                self._shape(frame, centre, radius - self.ring_width, fill)
        if self.shine:
            paint.glow(frame, (x - radius / 5, y - radius / 3), radius * 0.7, (255, 255, 255), 0.6)
        if self.ears and radius > 20:
            for side in (-0.5, 0.5):
                paint.disc(
                    frame, (x + side * radius, y - radius / 2), radius / 3, paint.mix(fill, self.ring or self.page, 0.5)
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


def screen(dice: Dice, fonts: list[list[Font]], size: tuple[int, int], box: Box, radius: float, tidy: bool) -> Screen:
    width = min(18, max(1.0, radius * (dice.spread(0.1, 1.3) if dice.chance(0.7) else dice.uniform(0.5, 1.3))))
    count = round(dice.spread(4, 60))
    figure = graph(dice, box, radius, width, count, round(count * dice.uniform(1, 2.8)), tidy)
    page, busy = dice.colour(), dice.spread(8, 60)
    frame = cv2.resize(paint.background(dice, *size, page, busy), None, fx=FINE, fy=FINE)
    extent = Box.around(np.vstack([line.path for line in figure.lines])) if figure.lines else Box(0, 0, 0, 0)
    card = Box(*(FINE * value for value in extent.grown(radius * 1.5 + dice.spread(4, 60))))
    if dice.chance(0.5):
        corner = dice.choice([0, dice.uniform(5, 50)])
        if dice.chance(0.6):
            paint.panel(frame, card.grown(dice.spread(1.5, 10)), dice.colour(), corner)
        page = dice.choice([page, dice.colour()])
        paint.panel(frame, card, page, corner)
        if (inside := card.grown(-corner / 3).cut(frame)).size and dice.chance(0.4):
            inside[:] = paint.background(dice, inside.shape[1], inside.shape[0], page, busy)
    if (paper := card.cut(frame)).size and dice.chance(0.15):
        paint.squares(paper, dice, round(FINE * dice.spread(14, 70)), dice.near(page, busy * dice.uniform(0.6, 1)))
    clear = Box(*(FINE * value for value in extent.grown(radius * 1.5 + 3)))
    paint.clutter(frame, dice, fonts, clear, dice.randint(0, 16), dice.spread(10, 32))
    lines = _Lines(dice, page, width, busy)
    if tidy:  # red must stand out from both the page and the other lines
        while min(paint.distance(lines.twice, lines.once), paint.distance(lines.twice, page)) < 45 or (
            lines.once[2] > max(lines.once[:2]) + 40 and not lines.doubled
        ):
            if not any(line.times == 2 for line in figure.lines):
                break
            lines = _Lines(dice, page, width, busy)
            lines.doubled |= paint.distance(lines.twice, page) < 45
    elif dice.chance(0.5):
        lines.twice = dice.against(page, busy + 25)
    lines.draw(frame, figure.lines)
    arrows = _draw_arrows(frame, dice, figure, lines, radius)
    nodes, marked = _Nodes(dice, fonts, lines, radius), dice.choice([0, 0, 0.2, 0.5]) * (not tidy)
    for index, place in enumerate(figure.nodes):
        nodes.draw(frame, place, index, dice.chance(marked))
    for place in figure.nodes:
        if dice.chance(marked):
            nodes.hint(frame, place)
    frame = cv2.resize(frame, size, interpolation=cv2.INTER_AREA)
    return Screen(frame, figure, radius, width, arrows, lines.doubled)
