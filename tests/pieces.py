"""Picture boards for the tests: drawn to order, and as games."""

import functools
from dataclasses import replace

import cv2
import numpy as np

from autoplay.core.geometry import Box
from autoplay.demo.picture import PictureGame, scene
from calibration.synth import paint, pieces
from tests.faulty import Canvas, tiles_state

PAGE = (235, 235, 235)
PLAIN = pieces.Skin((80, 80), (60, 60, 60), 2, 0, (0, 0, 0), 0, 0, False, False, False)


@functools.cache
def mottled(width, height):
    """The demo's scene under clouds, so that no two pieces are alike however small."""
    clouds = paint.clouds(paint.Dice(1), width, height, 22)
    return cv2.add(cv2.resize(scene(480), (width, height)), clouds, dtype=cv2.CV_8U)


def with_plain_pieces(picture, side, homes):
    """The picture fades to white towards these pieces, as a cartoon's ground does."""
    if not homes:
        return picture
    pitch = len(picture) // side
    rest = np.ones(picture.shape[:2], np.uint8)
    for home in homes:
        pieces.cell_box((0, 0), (pitch, pitch), home, side).grown(6).cut(rest)[:] = 0
    shown = np.minimum(1, cv2.distanceTransform(rest, cv2.DIST_L2, 5) / (0.2 * pitch))[..., None]
    return (shown * picture + (1 - shown) * 250).astype(np.uint8)


@functools.cache
def _picture(size, side, plain):
    return with_plain_pieces(mottled(size, size), side, plain)


def shuffled(rows, cols, blank=None, seed=0):
    """For each cell the home of its piece, after legal moves."""
    dice, count = paint.Dice(seed), rows * cols
    cell = count - 1 if blank is None else blank
    homes = [None if home == cell else home for home in range(count)]
    for _ in range(80 * count):
        row, col = divmod(cell, cols)
        row, col = dice.choice([(row - 1, col), (row + 1, col), (row, col - 1), (row, col + 1)])
        if 0 <= row < rows and 0 <= col < cols:
            homes[cell], homes[row * cols + col] = homes[row * cols + col], None
            cell = row * cols + col
    return homes


def page(homes, cols, picture=None, margin=130, **skin):
    """A frame, and its answer."""
    skin = replace(PLAIN, **skin)
    board = Box(margin, margin, cols * skin.pitch[0], len(homes) // cols * skin.pitch[1])
    frame = paint.flat(board.width + 2 * margin, board.height + 2 * margin, PAGE)
    paint.panel(frame, board.grown(4), skin.tray)
    pieces.draw_board(frame, skin, board[:2], mottled(*board[2:]) if picture is None else picture, homes)
    tiles = np.reshape([None if home is None else home + 1 for home in homes], (-1, cols)).tolist()
    return frame, {"kind": "sliding", "tiles": tiles, "board": list(board)}


class Pictures(PictureGame):
    """Only the picture level. `plain` pieces cannot be told apart; a `silent` game never says that it is won."""

    def __init__(self, seed=0, side=3, plain=(), silent=False):
        self.cells, self.plain, self.silent = side, plain, silent
        self.canvas = Canvas()
        super().__init__("night", seed, 0.8, first=self.levels - 1)

    def cells_to_a_side(self):
        return self.cells

    def picture(self, size):
        return _picture(size, self.side, tuple(self.plain))

    def win(self):
        self.wins += 1
        if not self.silent:
            self.won_at = self.now

    def advance(self):
        pass

    def render(self):
        return self.canvas.show(tiles_state(self), super().render)
