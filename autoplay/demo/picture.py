"""The built-in sliding game with one more level, whose tiles are pieces of a picture."""

import functools

import cv2
import numpy as np

from autoplay.core.geometry import Box, Frame
from autoplay.demo.tiles import Cell, TileGame
from autoplay.vision import annotate

_CANVAS = 480  # pixels
_SKY = [(140, 70, 60), (170, 110, 190), (120, 170, 255), (150, 225, 255)]  # from the top down
_HILLS = {0.56: (140, 95, 125), 0.68: (115, 105, 60), 0.83: (60, 110, 40)}  # by their mean level
_BALLOON = [(70, 60, 220), (225, 240, 250), (60, 170, 250), (225, 240, 250), (190, 120, 40)]  # from the outside in


def _balloon(canvas: Frame, x: int, y: int, radius: int) -> None:
    basket = Box(x - radius / 6, y + 1.45 * radius, radius / 3, radius / 4)
    ropes = [(x - 0.6 * radius, y + 0.9 * radius), basket.centre, (x + 0.6 * radius, y + 0.9 * radius)]
    annotate.line(canvas, np.array(ropes), 2, (40, 40, 60))
    annotate.slab(canvas, basket, 2, (40, 70, 110))
    for index, colour in enumerate(_BALLOON):
        width = round(radius * (1 - index / len(_BALLOON)))
        cv2.ellipse(canvas, (x, y), (width, round(1.15 * radius)), 0, 0, 360, colour, -1, cv2.LINE_AA)


@functools.cache
def scene(size: int) -> Frame:
    """Balloons over hills at sunset."""
    canvas = cv2.resize(np.array(_SKY, np.uint8)[:, None], (_CANVAS, _CANVAS))
    annotate.dot(canvas, (350, 250), 62, (200, 245, 255))
    across = np.linspace(0, _CANVAS, 120)
    for index, (level, colour) in enumerate(_HILLS.items()):
        ridge = _CANVAS * level + 34 * np.sin(across / (95 - 14 * index) + 2.3 * index) + 7 * np.sin(across / 23)
        outline = np.vstack([np.column_stack([across, ridge]), [(_CANVAS, _CANVAS), (0, _CANVAS)]])
        cv2.fillPoly(canvas, [outline.astype(np.int32)], colour, cv2.LINE_AA)
    _balloon(canvas, 150, 140, 84)
    _balloon(canvas, 335, 75, 40)
    glow = np.linspace(0.8, 1.1, _CANVAS)[None, :, None]  # towards the sun
    return cv2.resize((canvas * glow).clip(0, 255).astype(np.uint8), (size, size), interpolation=cv2.INTER_AREA)


class PictureGame(TileGame):
    levels = TileGame.levels + 1

    @property
    def is_a_picture(self) -> bool:
        return self.level == self.levels - 1

    def cells_to_a_side(self) -> int:
        return 3 if self.is_a_picture else super().cells_to_a_side()

    def picture(self, size: int) -> Frame:
        return scene(size)

    def draw_tile(self, frame: Frame, tile: int, cell: Cell, place: Box) -> None:
        if not self.is_a_picture:
            super().draw_tile(frame, tile, cell, place)
            return
        pitch = round(place.width)
        row, col = divmod(tile - 1, self.side)
        gap = max(1, round(self.zoom))
        piece = Box(col * pitch, row * pitch, pitch, pitch).grown(-gap).cut(self.picture(pitch * self.side))
        Box(round(place.x), round(place.y), pitch, pitch).grown(-gap).cut(frame)[:] = piece
