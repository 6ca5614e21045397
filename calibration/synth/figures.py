"""One-stroke screens in random skins."""

from dataclasses import dataclass, replace

import cv2
import numpy as np

from autoplay.core.geometry import Array, Box, Frame, Point
from autoplay.puzzles.one_stroke.read.strokes import gaps
from autoplay.vision import network
from calibration.synth import glyphs, paint
from calibration.synth.effects import NONE, Effects
from calibration.synth.fonts import Font
from calibration.synth.graphs import Graph, graph
from calibration.synth.lines import FINE, Lines, draw_arrows, draw_marks, stroke
from calibration.synth.nodes import Nodes
from calibration.synth.paint import Dice

_PLAINLY_OTHER = 45  # levels between two colours
_MOST_TRIES = 1000  # on a red page no red stands out, and twice lines end up doubled


@dataclass
class Screen:
    frame: Frame
    graph: Graph
    radius: float
    width: float
    arrows: list[tuple[Array, Array]]  # place and direction
    doubled: bool  # twice lines are two strokes side by side, not one in red
    half_gauge: float  # from such a line's middle to each stroke's

    def zoomed(self, scale: float) -> "Screen":
        return self.on(network.rescale(self.frame, scale), scale)

    def on(self, frame: Frame, scale: float, corner: Point = (0, 0)) -> "Screen":
        """The truth for another frame, which shows this one from `corner` on, enlarged by `scale`."""
        lines = [replace(line, path=(line.path - corner) * scale) for line in self.graph.lines]
        return Screen(
            frame,
            Graph((self.graph.nodes - corner) * scale, lines),
            self.radius * scale,
            self.width * scale,
            [((place - corner) * scale, way) for place, way in self.arrows],
            self.doubled,
            self.half_gauge * scale,
        )


def _draw_strays(frame: Frame, dice: Dice, fonts: list[list[Font]], figure: Graph, radius: float) -> None:
    """Sparkles anywhere around the figure, and buttons and icons where no line runs."""
    if not figure.lines:
        return
    near = Box.around(figure.nodes).grown(4 * radius)
    for _ in range(dice.randint(2, 12)):
        place = np.array([(near.x + dice.random() * near.width, near.y + dice.random() * near.height)])
        room = min(gaps(place, line.path)[0] for line in figure.lines)
        x, y = (place[0] * FINE).tolist()
        size = FINE * radius * dice.spread(0.5, 2.5)
        if dice.chance(0.6):
            colour = dice.colour()
            paint.glow(frame, (x, y), 1.5 * size, colour, dice.uniform(0.3, 0.8))
            paint.glow(frame, (x, y), 0.4 * size, paint.mix(colour, (255, 255, 255), 0.5), dice.uniform(0.3, 1))
        elif FINE * (room - 1.3 * radius) > size:
            if dice.chance(0.4):
                paint.disc(frame, (x, y), size, dice.colour())
            glyphs.glyph(frame, dice, fonts, (x, y), 1.3 * size)


def _draw_doodles(frame: Frame, dice: Dice, figure: Graph, lines: Lines, radius: float) -> None:
    """Whiskers, stems and cracks that start at a node: finer than the lines, or fainter, and leading nowhere."""
    if lines.width > 3 and dice.chance(0.7):
        width = max(1, lines.width * dice.uniform(0.2, 0.6))
        colour = dice.choice([lines.once, lines.once, dice.against(lines.page, 25)])
    else:
        width = lines.width * dice.uniform(0.5, 1.3)
        colour = paint.mix(lines.page, dice.choice([lines.once, dice.colour()]), dice.uniform(0.1, 0.3))
    has_tips = dice.chance(0.4)
    t = np.linspace(0, 1, 12)[:, None]
    for _ in range(dice.randint(1, 5) if figure.lines else 0):
        heading, length = dice.uniform(0, 2 * np.pi), radius * dice.uniform(3, 9)
        headings = heading + dice.uniform(-1.5, 1.5) * t
        path = dice.choice(figure.nodes) + np.cumsum(np.c_[np.cos(headings), np.sin(headings)], axis=0) * length / 12
        stroke(frame, path, width, colour)
        if has_tips:
            x, y = (path[-1] * FINE).tolist()
            paint.disc(frame, (x, y), FINE * radius * dice.uniform(0.2, 0.4), colour)


def _is_red_plain(lines: Lines) -> bool:
    """Whether a twice line stands out from both the page and the other lines."""
    is_apart = min(paint.distance(lines.twice, lines.once), paint.distance(lines.twice, lines.page)) >= _PLAINLY_OTHER
    is_once_reddish = lines.once[2] > max(lines.once[:2]) + 40
    return is_apart and (lines.doubled or not is_once_reddish)


def screen(
    dice: Dice,
    fonts: list[list[Font]],
    size: tuple[int, int],
    box: Box,
    radius: float,
    tidy: bool,
    effects: Effects = NONE,
) -> Screen:
    width = min(18, max(1.0, radius * (dice.spread(0.1, 1.3) if dice.chance(0.7) else dice.uniform(0.5, 1.3))))
    if effects.node == "sunk":
        width = radius * dice.uniform(1.1, 1.9)
    count = round(dice.spread(4, 60))
    figure = graph(dice, box, radius, width, count, round(count * dice.uniform(1, 2.8)), tidy, effects)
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
    lines = Lines(dice, page, width, busy, effects)
    if tidy:
        has_twice = any(line.times == 2 for line in figure.lines)
        for _ in range(_MOST_TRIES):
            if not has_twice or _is_red_plain(lines):
                break
            lines = Lines(dice, page, width, busy, effects)
            lines.doubled |= paint.distance(lines.twice, page) < _PLAINLY_OTHER
    elif dice.chance(0.5):
        lines.twice = dice.against(page, busy + 25)
    if effects.has_strays:
        _draw_strays(frame, dice, fonts, figure, radius)
    if effects.has_doodles:
        _draw_doodles(frame, dice, figure, lines, radius)
    lines.draw(frame, figure.lines)
    arrows = draw_arrows(frame, dice, figure, lines, radius)
    nodes, marked = Nodes(dice, fonts, lines, radius), dice.choice([0, 0, 0.2, 0.5]) * (not tidy)
    if effects.mark != "none" and width < 0.7 * radius:
        mark_size = radius * dice.uniform(0.35, 0.75 if effects.mark == "ring" else 0.55)
        draw_marks(frame, dice, nodes.pen, figure, lines, max(mark_size, 0.6 * width + 1))
    for index, place in enumerate(figure.nodes):
        nodes.draw(frame, place, index, dice.chance(marked))
    for place in figure.nodes:
        if dice.chance(marked):
            nodes.hint(frame, place)
    if effects.has_lines_on_top and width < 0.4 * radius and not arrows and effects.mark == "none":
        lines.draw(frame, figure.lines)
    if effects.has_finger and figure.lines:
        x, y = (dice.choice([dice.choice(figure.nodes), dice.choice(figure.lines).middle]) * FINE).tolist()
        glyphs.finger(frame, dice, (x, y), FINE * radius * dice.uniform(2, 4))
    frame = cv2.resize(frame, size, interpolation=cv2.INTER_AREA)
    return Screen(frame, figure, radius, width, arrows, lines.doubled, lines.half_gauge)
