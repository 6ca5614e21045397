"""Sliding boards whose tiles are pieces of a picture, in random skins."""

from dataclasses import dataclass

import cv2
import numpy as np

from autoplay.core.geometry import Box, Colour, Frame, Point
from calibration.synth import paint
from calibration.synth.fonts import Font
from calibration.synth.paint import Dice

Homes = list[int | None]  # for each cell, the cell where its piece belongs; None is the blank


@dataclass(frozen=True)
class Skin:
    """Lengths are in pixels."""

    pitch: tuple[int, int]
    tray: Colour | None  # None lets the page show through
    gap: int
    border: int
    border_colour: Colour
    bevel: int
    corner: float
    hides: bool  # whether gaps and borders lie over the picture, or push its pieces apart
    has_shadow: bool
    outlines_the_blank: bool

    def tile(self, cell: Box) -> Box:
        return Box(cell.x + self.gap // 2, cell.y + self.gap // 2, cell.width - self.gap, cell.height - self.gap)

    def face(self, cell: Box) -> Box:
        """The part that shows the picture as it is."""
        return self.tile(cell).grown(-self.border - self.bevel)


def random_skin(dice: Dice, width: float) -> Skin:
    height = width if dice.chance(0.7) else width * dice.spread(0.6, 1.5)
    unit = min(width, height)
    border = dice.choice([0, 0, 0, 1, 1, 2, round(unit * dice.uniform(0.01, 0.04))])
    gap = dice.choice([0, 0, 1, 2, 2, round(unit * dice.uniform(0.02, 0.09))])
    return Skin(
        pitch=(round(width), round(height)),
        tray=dice.colour() if dice.chance(0.8) else None,
        gap=gap,
        border=border,
        border_colour=dice.choice([(255, 255, 255), (0, 0, 0), dice.colour()]),
        bevel=max(1, round(unit * dice.uniform(0.01, 0.04))) if dice.chance(0.12) else 0,
        corner=unit * dice.uniform(0.03, 0.14) if dice.chance(0.35) else 0,
        hides=dice.chance(0.5),
        has_shadow=gap > 2 and dice.chance(0.4),
        outlines_the_blank=dice.chance(0.3),
    )


def cell_box(corner: Point, pitch: Point, cell: int, cols: int) -> Box:
    row, col = divmod(cell, cols)
    return Box(corner[0] + col * pitch[0], corner[1] + row * pitch[1], *pitch)


def _bevelled(face: Frame, width: int) -> Frame:
    light, dark = face // 2 + 127, face // 2
    face = face.copy()
    face[-width:] = dark[-width:]
    face[:, -width:] = dark[:, -width:]
    face[:width] = light[:width]
    face[:, :width] = light[:, :width]
    return face


def _draw_piece(frame: Frame, skin: Skin, cell: Box, piece: Frame) -> None:
    tile = skin.tile(cell)
    inner = tile.grown(-skin.border)
    if skin.has_shadow:
        paint.panel(frame, tile.shifted((1, 2)), paint.mix(skin.tray or (90, 90, 90), (0, 0, 0), 0.5), skin.corner)
    if skin.border:
        paint.panel(frame, tile, skin.border_colour, skin.corner)
    size = inner.rounded()[2:]
    if skin.hides:
        face = inner.shifted((-cell.x, -cell.y)).cut(piece)
    else:
        face = cv2.resize(piece, size, interpolation=cv2.INTER_AREA)
    mask = paint.flat(*size, (0, 0, 0))
    paint.panel(mask, Box.of(mask), (255, 255, 255), skin.corner - skin.border)
    paint.stamp(frame, mask[..., 0], inner.centre, _bevelled(face, skin.bevel) if skin.bevel else face.copy())


def draw_board(frame: Frame, skin: Skin, corner: Point, picture: Frame, homes: Homes) -> None:
    """The picture is as large as the board."""
    cols = picture.shape[1] // skin.pitch[0]
    for index, home in enumerate(homes):
        cell = cell_box(corner, skin.pitch, index, cols)
        if home is not None:
            _draw_piece(frame, skin, cell, cell_box((0, 0), skin.pitch, home, cols).cut(picture))
        elif skin.outlines_the_blank and skin.border and skin.tray:
            paint.panel(frame, skin.tile(cell), skin.border_colour, skin.corner)
            paint.panel(frame, skin.tile(cell).grown(-skin.border), skin.tray, skin.corner)


def dealt(dice: Dice, rows: int, cols: int) -> Homes:
    """Shuffled by legal moves. The blank's home is mostly the last cell, but may be any."""
    count = rows * cols
    blank = dice.choice([count - 1] * 4 + [0, cols - 1, dice.randrange(count), dice.randrange(count)])
    homes: Homes = [None if cell == blank else cell for cell in range(count)]
    for _ in range(60 * count + dice.randrange(2)):
        row, col = divmod(blank, cols)
        beside = [(row - 1, col), (row + 1, col), (row, col - 1), (row, col + 1)]
        cell = dice.choice([r * cols + c for r, c in beside if 0 <= r < rows and 0 <= c < cols])
        homes[blank], homes[cell] = homes[cell], None
        blank = cell
    return homes


def screen(
    dice: Dice, fonts: list[list[Font]], skin: Skin, picture: Frame, homes: Homes, shows_picture: bool
) -> tuple[Frame, Box]:
    """A page with the board on it, and the board's box. With `shows_picture`, the finished picture is beside it."""
    height, width = picture.shape[:2]
    margin = round(min(skin.pitch) * dice.choice([0, dice.uniform(0, 0.25)]))
    small = picture[:0, :0]
    if shows_picture:
        zoom = dice.spread(max(0.25, 22 / min(skin.pitch)), 1)
        small = cv2.resize(picture, None, fx=zoom, fy=zoom, interpolation=cv2.INTER_AREA)
    apart = margin + dice.randint(14, 60)
    used = width + 2 * apart + small.shape[1], height + 2 * apart
    frame = paint.background(
        dice, used[0] + dice.randint(10, 400), used[1] + dice.randint(0, 250), dice.colour(), dice.spread(15, 120)
    )
    left, top = dice.randint(0, frame.shape[1] - used[0]), dice.randint(0, frame.shape[0] - used[1])
    paint.clutter(frame, dice, fonts, Box(left, top, *used), dice.randint(0, 24), 18)
    is_on_the_left = dice.chance(0.4)
    board = Box(left + apart + (small.shape[1] if is_on_the_left else 0), top + apart, width, height)
    beside = left if is_on_the_left else left + used[0] - small.shape[1]
    Box(beside, board.y + dice.randint(0, height - len(small)), *small.shape[1::-1]).cut(frame)[:] = small
    if skin.tray:
        if dice.chance(0.4):
            paint.panel(frame, board.grown(margin + dice.randint(1, 10)), dice.colour(), skin.corner)
        paint.panel(frame, board.grown(margin), skin.tray, skin.corner / 2)
    draw_board(frame, skin, board[:2], picture, homes)
    return frame, board


def plain_pieces(picture: Frame, skin: Skin) -> int:
    """How many pieces show nothing but one and the same colour."""
    cols, rows = picture.shape[1] // skin.pitch[0], picture.shape[0] // skin.pitch[1]
    faces = [skin.face(cell_box((0, 0), skin.pitch, cell, cols)).cut(picture) for cell in range(rows * cols)]
    colours = np.array([face[0, 0] for face in faces if np.ptp(face, axis=(0, 1)).max() < 3], int).reshape(-1, 3)
    return int(max(((np.abs(colours - colour).max(axis=1) < 3).sum() for colour in colours), default=0))
