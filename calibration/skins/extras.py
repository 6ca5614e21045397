"""Arrows, labels and fingers painted onto drawn scenes for training, so that each is met on every skin."""

import math
import string

import cv2
import numpy as np

from autoplay.core.geometry import Array, Colour, Frame
from autoplay.puzzles.one_stroke.read.strokes import gaps_to_each
from calibration.synth import glyphs, paint
from calibration.synth.figures import Screen
from calibration.synth.fonts import Font, hands
from calibration.synth.graphs import Line
from calibration.synth.lines import ARROWS
from calibration.synth.paint import Dice, Pen

_FINE = 4  # a mask is drawn so many times its size, for smooth edges
_SMALLEST = 3.2  # pixels from an arrow's middle to its tip


def _colour_at(frame: Frame, place: Array) -> Colour:
    x, y = np.clip(place.astype(int), 0, np.array(frame.shape[1::-1]) - 1)
    blue, green, red = frame[y, x].tolist()
    return blue, green, red


def _page_colour(screen: Screen) -> Colour:
    (left, top), (right, bottom) = (
        screen.graph.nodes.min(axis=0).astype(int),
        screen.graph.nodes.max(axis=0).astype(int),
    )
    blue, green, red = np.median(screen.frame[top : bottom + 1 : 5, left : right + 1 : 5], axis=(0, 1)).tolist()
    return round(blue), round(green), round(red)


def _is_clear(screen: Screen, line: Line, place: Array, room: float) -> bool:
    """Of nodes, of arrows and of the other lines."""
    others = [other.path for other in screen.graph.lines if other is not line]
    is_off_nodes = np.linalg.norm(screen.graph.nodes - place, axis=1).min() > screen.radius + room
    is_off_arrows = all(math.dist(place, arrow) > 3 * room + screen.radius for arrow, _ in screen.arrows)
    return is_off_nodes and is_off_arrows and gaps_to_each(place[None], others).min() > 0.5 * (room + screen.width)


def _stamp_shape(frame: Frame, corners: Array, place: Array, colour: Colour, is_open: bool = False) -> None:
    """`corners` are about `place`."""
    reach = math.ceil(np.abs(corners).max()) + 3
    mask = np.zeros((2 * reach * _FINE,) * 2, np.uint8)
    points = np.round((corners + reach + place - place.round()) * _FINE).astype(np.int32)
    if is_open:
        cv2.polylines(mask, [points], False, (255,), max(5, round(0.3 * reach * _FINE)))
    else:
        cv2.fillPoly(mask, [points], (255,))
    x, y = place.round().tolist()
    paint.stamp(frame, cv2.resize(mask, (2 * reach,) * 2, interpolation=cv2.INTER_AREA), (x, y), colour)


class _Arrows:
    """One way of drawing them."""

    def __init__(self, dice: Dice, screen: Screen, page: Colour) -> None:
        self.is_open = dice.chance(0.15)
        outline = [(-0.6, 0.8), (0.6, 0), (-0.6, -0.8)] if self.is_open else dice.choice(ARROWS)
        self.shape = np.array(outline) * (dice.uniform(0.9, 1.35), dice.uniform(0.7, 1.05))
        self.size = max(_SMALLEST, min(screen.radius, 16) * dice.spread(0.4, 1.2), 0.45 * screen.width)
        self.style = dice.choice(["of the line", "sprite", "sprite", "outlined", "badge"])
        if self.style == "of the line":
            self.size = max(self.size, 1.3 * screen.width + 2)
        line = _colour_at(screen.frame, screen.graph.lines[0].middle)
        colours = (dice.against(page, 50) for _ in range(20))
        self.colour = next((colour for colour in colours if paint.distance(colour, line) > 50), dice.against(line, 70))
        self.rim = dice.against(self.colour, 90)
        self.where = dice.choice(["start", "end", "end", "along", "along"])
        self.share = dice.uniform(0.25, 0.75)
        self.gap = screen.radius * dice.uniform(1.1, 2.6) + 1.6 * self.size  # from a node's middle

    def place(self, line: Line) -> Array:
        near = self.gap / math.dist(*line.path)
        return line.path[0] + (line.path[1] - line.path[0]) * {"start": near, "end": 1 - near}.get(
            self.where, self.share
        )

    def draw(self, frame: Frame, place: Array, way: Array) -> None:
        corners = self.shape @ np.array([way, (-way[1], way[0])]) * self.size
        if self.style == "badge":
            x, y = (place - 0.5).tolist()
            paint.disc(frame, (x, y), 1.55 * self.size, self.rim)
        elif self.style == "outlined" and not self.is_open:
            _stamp_shape(frame, corners * (1.15 + 1 / self.size), place, self.rim)
        colour = _colour_at(frame, place) if self.style == "of the line" else self.colour
        _stamp_shape(frame, corners, place, colour, self.is_open)


def _add_arrows(screen: Screen, dice: Dice, page: Colour) -> None:
    arrows, share = _Arrows(dice, screen, page), dice.choice([0.15, 0.3, 0.6])
    for line in screen.graph.lines:
        is_plain = len(line.path) == 2 and line.times == 1 and not line.is_drawn
        if not (is_plain and dice.chance(share) and math.dist(*line.path) > 1.6 * arrows.gap):
            continue
        place, way = arrows.place(line), (line.path[1] - line.path[0]) / math.dist(*line.path)
        would_show = arrows.style != "of the line" or paint.distance(_colour_at(screen.frame, place), page) > 20
        if would_show and _is_clear(screen, line, place, 1.2 * arrows.size):
            arrows.draw(screen.frame, place, way)
            line.one_way = True
            screen.arrows.append((place, way))


def _add_labels(screen: Screen, dice: Dice, page: Colour, fonts: list[list[Font]]) -> None:
    """Numbers or letters on the lines, bare or on a patch of the page, or beside them."""
    pen = Pen(dice.choice(dice.choice(fonts)), max(6, min(screen.radius, 16) * dice.uniform(0.7, 1.4)))
    pen.slant = dice.choice([0, 0, 0.2])
    line_colour = _colour_at(screen.frame, screen.graph.lines[0].middle)
    colour = line_colour if paint.distance(line_colour, page) > 60 and dice.chance(0.4) else dice.against(page, 60)
    style, are_letters = dice.choice(["bare", "patch", "patch", "beside", "beside"]), dice.chance(0.4)
    for line in screen.graph.lines:
        chord = line.path[-1] - line.path[0]
        if line.one_way or np.hypot(*chord) < 2 * screen.radius + 4 * pen.height:
            continue
        text = dice.choice("abcdefghijklmnpqrstvwxyz") if are_letters else str(round(dice.spread(1, 40)))
        across = chord[::-1] * (1, -1) / np.hypot(*chord) * dice.choice([-1, 1])
        place = line.middle + across * (style == "beside") * (pen.height + screen.width)
        if all(math.dist(place, arrow) > 4 * pen.height for arrow, _ in screen.arrows):
            x, y = place.tolist()
            if style == "patch":
                paint.disc(screen.frame, (x, y), max(0.7 * pen.height, 0.6 * pen.width(text)), page)
            pen.write(screen.frame, text, (x, y), colour)


def _add_names(screen: Screen, dice: Dice, page: Colour, fonts: list[list[Font]]) -> None:
    """A letter beside each node. Some fall on lines, just where an arrow may be."""
    pen = Pen(dice.choice(dice.choice(fonts)), max(7, min(screen.radius, 14) * dice.uniform(1, 2.2)))
    colour, reach = dice.against(page, 70), screen.radius + pen.height * dice.uniform(0.7, 1.3)
    for node in screen.graph.nodes:
        turn = dice.uniform(0, math.tau)
        x, y = (node + reach * np.array([math.cos(turn), math.sin(turn)])).tolist()
        if all(math.dist((x, y), arrow) > 2.5 * pen.height for arrow, _ in screen.arrows):
            pen.write(screen.frame, dice.choice(string.ascii_uppercase), (x, y), colour)


def _add_finger(screen: Screen, dice: Dice) -> None:
    nodes = screen.graph.nodes
    upper = nodes[nodes[:, 1] <= np.median(nodes[:, 1])]  # under which the hand lies on lines
    tip = dice.choice(upper) if dice.chance(0.75) else dice.choice(screen.graph.lines).middle
    size = max(24, screen.radius * dice.uniform(2.4, 5))
    if any(math.dist(tip, arrow) < 1.3 * size for arrow, _ in screen.arrows):
        return
    x, y = (tip + screen.radius * np.array([dice.uniform(-0.5, 0.8), dice.uniform(0, 0.8)])).tolist()
    if hands() and dice.chance(0.6):
        hand = cv2.resize(dice.choice(hands()), (round(size),) * 2, interpolation=cv2.INTER_AREA)
        paint.stamp(screen.frame, hand[..., 3], (x, y + 0.45 * size), np.ascontiguousarray(hand[..., :3]))
    else:
        glyphs.finger(screen.frame, dice, (x, y), size)


def embellished(screen: Screen, dice: Dice, fonts: list[list[Font]]) -> Screen:
    if not screen.graph.lines:
        return screen
    screen, page = screen.on(screen.frame.copy(), 1), _page_colour(screen)
    if not screen.arrows and dice.chance(0.3):
        _add_arrows(screen, dice, page)
    if screen.width < 0.5 * screen.radius and dice.chance(0.15):
        _add_labels(screen, dice, page, fonts)
    if dice.chance(0.25):
        _add_names(screen, dice, page, fonts)
    if dice.chance(0.5):
        _add_finger(screen, dice)
    return screen
