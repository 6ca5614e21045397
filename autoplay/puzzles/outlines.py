"""What was read, as shapes to lay over the picture in SVG. They are plain data: a class says what each stands for."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Literal

from autoplay.core.geometry import Box, Point
from autoplay.vision.cell_grid import Grid

Role = Literal[
    "cell", "hole", "block", "target", "exit", "line", "twice", "arrow", "node", "start", "end", "wall",
    "badge", "badge-text", "fault",
]  # fmt: skip
_OWN_CELL = 100  # units, of a board that lies in no picture
_MARGIN = 0.15  # of a cell


@dataclass(frozen=True)
class Shape:
    tag: str
    attributes: dict[str, str | float]
    text: str = ""


@dataclass(frozen=True)
class Outline:
    view: Box
    shapes: list[Shape]


def _short(number: float) -> float:
    """By significant digits, since a typed figure may be of any size."""
    return float(f"{number:.6g}")


def _shape(tag: str, role: Role, **numbers: float) -> Shape:
    measures = {name.replace("_", "-"): _short(number) for name, number in numbers.items()}
    return Shape(tag, {"class": role, **measures})


def rectangle(role: Role, box: Box, stroke: float, corner: float | None = None) -> Shape:
    corner = 2 * stroke if corner is None else corner
    return _shape("rect", role, x=box.x, y=box.y, width=box.width, height=box.height, rx=corner, stroke_width=stroke)


def circle(role: Role, centre: Point, radius: float, stroke: float) -> Shape:
    return _shape("circle", role, cx=centre[0], cy=centre[1], r=radius, stroke_width=stroke)


def through(tag: Literal["polyline", "polygon"], role: Role, points: Iterable[Sequence[float]], stroke: float) -> Shape:
    listed = " ".join(f"{_short(x)},{_short(y)}" for x, y in points)
    return Shape(tag, {"class": role, "points": listed, "stroke-width": _short(stroke)})


def badge(text: str, centre: Point, size: float) -> list[Shape]:
    """Lettering of this size on a disc, or on a plate if it is long."""
    height = 1.5 * size
    width = max(height, size * (0.3 + sum(0.6 if letter.isascii() else 1 for letter in text)))
    plate = rectangle("badge", Box(centre[0] - width / 2, centre[1] - height / 2, width, height), 0, height / 2)
    placed = _shape("text", "badge-text", x=centre[0], y=centre[1], font_size=size).attributes
    return [plate, Shape("text", {**placed, "text-anchor": "middle", "dominant-baseline": "central"}, text)]


def corner_badge(text: str, place: Box, size: float) -> list[Shape]:
    """Clear of the middle, so that the game's own label can be compared with it."""
    return badge(text, (place.x + size, place.y + size), size)


def faults(grid: Grid, cells: Iterable[tuple[int, int]]) -> list[Shape]:
    pitch = min(grid.pitch)
    return [rectangle("fault", grid.cell(cell).grown(-pitch / 25), pitch / 16) for cell in cells]


def grid_of(board: Sequence[float] | None, shape: tuple[int, int], frame_box: Box | None = None) -> Grid:
    """Where the cells were read. Those of a typed puzzle are square, and in the middle of the frame if there is one."""
    rows, cols = shape
    if board:
        return Grid(Box(*board), rows, cols)
    if frame_box is None:
        return Grid(Box(0, 0, cols * _OWN_CELL, rows * _OWN_CELL), rows, cols)
    pitch = min(frame_box.width / (cols + 2 * _MARGIN), frame_box.height / (rows + 2 * _MARGIN))
    x, y = frame_box.centre
    return Grid(Box(x - pitch * cols / 2, y - pitch * rows / 2, pitch * cols, pitch * rows), rows, cols)


def around(grid: Grid) -> Box:
    """The view of a board that lies in no picture."""
    return grid.box.grown(_MARGIN * min(grid.pitch))
