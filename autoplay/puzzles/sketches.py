"""A solution as a drawing to step through, and the SVG that the kinds make theirs of.

A sketch has classes and no styles: `stepper/stepper.css` gives the colours, and a page may forbid inline ones.
"""

from __future__ import annotations

import html
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from autoplay.core.geometry import Array, Box, Colour, Frame, Point
from autoplay.vision.cell_grid import Grid

CELL = 100  # units across a grid's cell. Whole numbers keep the data short, and let no error build up as pieces slide
_AROUND = 0.15  # of the board: how much of the frame is shown round it
_LEAST_IN_FRAME = 0.9  # of the board; with less, it was not read in this frame
_LONGEST_LABEL = 12  # characters
_GREY = (128, 128, 128)


class Step(NamedTuple):
    caption: str  # a Message
    way: Array  # (points, 2)
    carried: tuple[int, ...] = ()  # the pieces that slide as the way goes. With none, the step leaves ink on it


@dataclass(frozen=True)
class Sketch:
    view: Box
    picture: Frame | None  # the part of a frame that fills the view
    steps: list[Step]
    ground: str  # SVG, under the pieces and the ink
    pieces: tuple[str, ...] = ()  # SVG, each where it starts
    labels: str = ""  # SVG, over everything
    pen: float = CELL / 9  # the width of ink and arrows
    clearance: float = CELL / 4  # an arrow stops this short of its way's ends, where labels are


def lies_in(frame: Frame, board: Box) -> bool:
    return min(board[2:]) >= 1 and board.overlap(Box.of(frame)).area >= _LEAST_IN_FRAME * board.area


def surroundings(frame: Frame, board: Box) -> Box:
    """In whole pixels."""
    return Box(*board.grown(_AROUND * max(board[2:])).overlap(Box.of(frame)).rounded())


class Stage(NamedTuple):
    """Where a sketch's cells lie."""

    grid: Grid
    view: Box
    picture: Frame | None


def stage(shape: tuple[int, int], board: tuple[float, float, float, float] | None, frame: Frame | None) -> Stage:
    """On the frame, if the board has a place in one."""
    rows, cols = shape
    if frame is None or board is None or not lies_in(frame, Box(*board)):
        cells = Box(0, 0, CELL * cols, CELL * rows)
        return Stage(Grid(cells, rows, cols), cells.grown(CELL / 5), None)
    seen = Grid(Box(*board), rows, cols)
    height = 2 * max(1, round(CELL / 2 * seen.pitch[1] / seen.pitch[0]))  # even, so that centres are whole too
    across, down = CELL / seen.pitch[0], height / seen.pitch[1]
    shown = surroundings(frame, seen.box)
    x, y = shown.x - seen.box.x, shown.y - seen.box.y
    view = Box(x * across, y * down, shown.width * across, shown.height * down)
    return Stage(Grid(Box(0, 0, CELL * cols, height * rows), rows, cols), view, shown.cut(frame))


def usual_colour(parts: list[Frame]) -> Colour:
    """Of empty cells, which may carry words or a pattern. Grey if there are none."""
    pixels = np.concatenate([np.empty((0, 3), np.uint8), *(part.reshape(-1, 3) for part in parts)])
    blue, green, red = np.median(pixels[::7], axis=0) if len(pixels) else _GREY
    return int(blue), int(green), int(red)


def numbers(values: Array | Box) -> str:
    return " ".join(f"{value:g}" for value in np.round(values, 1).ravel())


def _placed(box: Box) -> str:
    return 'x="{}" y="{}" width="{}" height="{}"'.format(*numbers(box).split())


def rect(box: Box, role: str) -> str:
    return f'<rect class="{role}" {_placed(box)} rx="{CELL // 10}"/>'


def patch(box: Box, colour: Colour) -> str:
    """In a colour of the frame."""
    return f'<rect {_placed(box)} fill="#{bytes(reversed(colour)).hex()}"/>'


def line(points: Array, role: str, width: float) -> str:
    return f'<polyline class="{role}" stroke-width="{width:.1f}" points="{numbers(points)}"/>'


def circle(centre: Point | Array, radius: float, role: str) -> str:
    return f'<circle class="{role}" cx="{centre[0]:.1f}" cy="{centre[1]:.1f}" r="{radius:.1f}"/>'


def _shortened(words: str) -> str:
    return words if len(words) <= _LONGEST_LABEL else words[: _LONGEST_LABEL - 1] + "…"


def _breadth(words: str) -> float:
    """In sizes of the lettering, about."""
    return sum(0.62 if character.isascii() else 1 for character in _shortened(words))


def _text(words: str, centre: Point | Array, size: float) -> str:
    x, y = centre
    return f'<text x="{x:.0f}" y="{y:.0f}" font-size="{size:.1f}">{html.escape(_shortened(words))}</text>'


def badge(words: str, centre: Point | Array, size: float, role: str = "") -> str:
    """A round label, as wide as its words need."""
    height = 1.7 * size
    width = max(height, size * (_breadth(words) + 0.45))
    box = Box(centre[0] - width / 2, centre[1] - height / 2, width, height)
    return f'<g class="badge {role}"><rect {_placed(box)} rx="{height / 2:.1f}"/>{_text(words, centre, size)}</g>'


def piece(stage: Stage, place: Box, words: str, role: str = "") -> str:
    """Cut from the picture, or else a slab with its words. Its rim shows when it is the next to move."""
    if stage.picture is not None:
        cut = f'<svg {_placed(place)} viewBox="{numbers(place)}" aria-hidden="true"><use/></svg>'
        return f'<g class="piece">{cut}{rect(place.grown(-4), "rim")}</g>'
    size = min(0.4 * CELL, 0.75 * place.width / _breadth(words))
    return f'<g class="piece {role}">{rect(place.grown(-5), "rim")}{_text(words, place.centre, size)}</g>'
