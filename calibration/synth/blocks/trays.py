"""What lies under and around the blocks: the floor, the frame and the exit."""

import cv2
import numpy as np

from autoplay.core.geometry import Box, Frame
from autoplay.puzzles.klotski.rules import WAYS, Cell
from calibration.synth import paint
from calibration.synth.blocks import faces, layouts, skins
from calibration.synth.blocks.layouts import Layout
from calibration.synth.blocks.skins import Skin

_FAINT = 12  # levels of 255


def cells_box(board: Box, layout: Layout, row: float, col: float, height: float = 1, width: float = 1) -> Box:
    across, down = board.width / layout.cols, board.height / layout.rows
    return Box(board.x + col * across, board.y + row * down, width * across, height * down)


def _fill(frame: Frame, box: Box, corner: float, surface: Frame) -> None:
    size = surface.shape[1], surface.shape[0]
    paint.stamp(frame, skins.inside(skins.depths(size, Box.of(surface), corner)), box.centre, surface)


class Tray:
    def __init__(self, artist: faces.Artist, skin: Skin, board: Box, layout: Layout) -> None:
        self._artist = artist
        self._dice = dice = artist.dice
        self._skin = skin
        self._board = board
        self._layout = layout
        self._gate = layout.gate or layouts.usual_gate(layout.shape)
        self._floor = board.grown(round(skin.unit * dice.choice([0, 0, dice.uniform(0, 0.08), dice.uniform(0, 0.25)])))
        self._has_walls = dice.chance(0.08)
        self._wall = round(skin.unit * dice.spread(0.015, 0.6)) if dice.chance(0.65) else 0
        self._corner = dice.choice([0, skin.corner, 2 * skin.corner])
        self.outline = board.grown(skin.unit) if self._has_walls else self._floor.grown(self._wall)

    def _cells(self, row: float, col: float, height: float = 1, width: float = 1) -> Box:
        return cells_box(self._board, self._layout, row, col, height, width)

    def _draw_walls(self, frame: Frame) -> None:
        """In the blocks' own manner, a cell thick, with a gate."""
        dice = self._dice
        rows, cols = self._layout.rows, self._layout.cols
        paint.panel(frame, self.outline.joined(self._cells(rows, 0, dice.randint(1, 3))), self._skin.floor)
        mask = np.zeros(frame.shape[:2], np.uint8)
        self._cells(-1, -1, rows + 2, cols + 2).cut(mask)[:] = 255
        self._board.cut(mask)[:] = 0
        self._at_the_gate(0, 1).cut(mask)[:] = 0
        self._skin.draw_wall(frame, mask)
        if dice.chance(0.6):
            gate = Skin(self._artist, (self._skin.unit,) * 2, self._skin.floor)
            for start in range(2):
                gate.draw(frame, self._at_the_gate(0, 1, start, 1), (1, 1))

    def _draw_frame(self, frame: Frame) -> None:
        dice, unit = self._dice, self._skin.unit
        outer = self.outline
        if dice.chance(0.3):  # with room for a title, or off centre
            above, below = (unit * dice.choice([0, dice.uniform(0, 1.3)]) for _ in range(2))
            outer = Box(outer.x, outer.y - above, outer.width, outer.height + above + below)
        size = outer.rounded()[2:]
        if self._skin.is_wooden or dice.chance(0.1):
            surface = faces.wood(dice, *size, faces.wood_colour(dice), dice.spread(2, 14))
        else:
            surface = faces.shaded(*size, dice.colour(), dice.noise(2, 2, 3) * dice.choice([0, 0, 15]))
        _fill(frame, outer, self._corner * 1.3, surface)
        for _ in range(dice.choice([0, 0, 1, 2])):
            x, y, width, height = self._floor.grown(self._wall * dice.random()).rounded()
            cv2.rectangle(frame, (x, y, width, height), dice.colour(), dice.randint(1, 2))

    def _floor_surface(self, size: tuple[int, int]) -> Frame:
        dice, skin = self._dice, self._skin
        if dice.chance(0.6 if skin.is_wooden else 0.06):
            if dice.chance(0.5):
                return cv2.transpose(faces.wood(dice, size[1], size[0], skin.floor, dice.spread(2, 12)))
            return faces.wood(dice, *size, skin.floor, dice.spread(2, 12))
        if dice.chance(0.12):
            share = dice.uniform(0.05, 0.3)
            return cv2.addWeighted(paint.flat(*size, skin.floor), 1 - share, self._artist.cutting(*size), share, 0)
        return faces.shaded(*size, skin.floor, dice.noise(3, 3, 1) * dice.choice([0, 0, 0, 8]))

    def _mark_cells(self, frame: Frame) -> None:
        """Grid lines, sockets or crosses."""
        dice, skin = self._dice, self._skin
        style = dice.choice(["lines", "lines", "sockets", "sockets", "wells", "crosses"])
        well = faces.shaded(*self._cells(0, 0).rounded()[2:], skin.floor, dice.noise(2, 1, 1) * 5)
        shade = np.exp(-skins.depths(well.shape[1::-1], Box.of(well), skin.corner).clip(0) * 10 / skin.unit)
        paint.stamp(well, (255 * shade).astype(np.uint8), Box.of(well).centre, (0, 0, 0), dice.spread(0.05, 0.35))
        ink = dice.near(skin.floor, dice.spread(4, 18) if style == "sockets" else dice.spread(6, 60))
        for row in range(self._layout.rows):
            for col in range(self._layout.cols):
                cell = self._cells(row, col)
                if style == "lines":
                    cv2.rectangle(frame, cell.grown(0.5).rounded(), ink, 1)
                elif style == "sockets":
                    paint.panel(frame, cell.grown(-max(1, skin.gap)), ink, skin.corner)
                elif style == "wells":
                    _fill(frame, cell, skin.corner, Box.of(well).grown(-skin.gap).cut(well))
                else:
                    x, y = cell.centre
                    cv2.drawMarker(frame, (round(x), round(y)), ink, cv2.MARKER_CROSS, round(skin.unit / 4))

    def _at_the_gate(self, out: float, deep: float, start: float = 0, long: float = 2) -> Box:
        """From `out` cells outside the box, and from `start` cells along the gate."""
        side, first = self._gate
        length = self._layout.rows if side in ("up", "down") else self._layout.cols
        near = length + out if side in ("down", "right") else -out - deep
        if side in ("up", "down"):
            return self._cells(near, first + start, deep, long)
        return self._cells(first + start, near, long, deep)

    def _draw_exit(self, frame: Frame) -> None:
        dice, skin = self._dice, self._skin
        names = faces.Names(self._artist, skin.unit, is_small=True)
        is_upright = self._gate.side in ("up", "down")
        lettering = (1, 2) if is_upright else (2, 1)
        if dice.chance(0.2):
            deep = dice.choice([1, 2])
            tint = dice.near(skin.floor, dice.spread(6, 50))
            each = [self._at_the_gate(-1 - back, 1, start, 1) for back in range(deep) for start in range(2)]
            for place in each if dice.chance(0.3) else [self._at_the_gate(-deep, deep)]:
                paint.panel(frame, place.grown(-skin.gap), tint, dice.choice([0, skin.corner]))
        if dice.chance(0.15):
            names.write(frame, self._at_the_gate(-dice.uniform(0.6, 1), 1), lettering, dice.near(skin.floor, 60))
        if self._has_walls or dice.chance(0.4):
            return
        rim = self.outline.height / 2 - self._board.height / 2 + 2
        if dice.chance(0.6):
            paint.panel(frame, self._at_the_gate(0, rim / self._cells(0, 0)[2 + is_upright]), skin.floor)
        if dice.chance(0.6):
            bar = self._at_the_gate(dice.uniform(0, 0.3), dice.spread(0.04, 0.6))
            paint.panel(frame, bar.grown(-dice.randint(0, 1)), dice.colour(), skin.corner)
        if dice.chance(0.4):
            names.write(frame, self._at_the_gate(0, 0.6), lettering, dice.colour())

    def _outline_the_goal(self, frame: Frame) -> None:
        """Solid or dashed. Where blocks lie on it, only a hairline shows."""
        dice, unit = self._dice, self._skin.unit
        goal, half = self._at_the_gate(-2, 2), unit * dice.spread(0.012, 0.05)
        around = Box(*goal.grown(half + 2).rounded())
        depth = skins.depths(around.rounded()[2:], goal.shifted((-around.x, -around.y)), 0)
        mask = skins.inside(half - np.abs(depth))
        if dice.chance(0.6):
            mask[np.indices(mask.shape).sum(axis=0) // (unit * dice.uniform(0.06, 0.2)) % 2 == 0] = 0
        paint.stamp(frame, mask, around.centre, dice.against(self._skin.floor, 60))

    def _point_the_way(self, frame: Frame) -> None:
        dice = self._dice
        ahead, size = np.array(WAYS[self._gate.side][::-1]), self._skin.unit * dice.uniform(0.08, 0.22)
        out, colour = dice.uniform(0.15, 0.5), dice.colour()
        for start in dice.choice([[1.0], [1.0], [0.5, 1.5], [0.5, 1, 1.5]]):
            arrow = np.array([ahead, ahead[::-1] - 0.6 * ahead, -ahead[::-1] - 0.6 * ahead]) * size
            arrow += self._at_the_gate(out, 0, start, 0).centre
            cv2.fillPoly(frame, [arrow.astype(np.int32)], colour, cv2.LINE_AA)

    def _draw_title(self, frame: Frame) -> None:
        """Words or a button near the box, which are no exit."""
        dice, unit = self._dice, self._skin.unit
        width, height = unit * dice.uniform(0.8, 3), unit * dice.uniform(0.3, 0.6)
        x = self._board.centre[0] + dice.choice([0, 0, dice.uniform(-0.4, 0.4)]) * self._board.width
        place = Box(x - width / 2, self._floor.y - height - unit * dice.uniform(0.1, 0.6), width, height)
        colour = dice.colour()
        if dice.chance(0.5):
            paint.panel(frame, place, colour, dice.choice([0, height / 5, height / 2]))
        faces.Names(self._artist, unit, is_small=True).write(frame, place, (1, 2), dice.against(colour, 60))

    def draw(self, frame: Frame) -> None:
        if self._has_walls:
            self._draw_walls(frame)
        elif self._wall:
            self._draw_frame(frame)
        floor = self._board if self._has_walls else self._floor
        _fill(frame, floor, self._corner, self._floor_surface(floor.rounded()[2:]))
        if self._dice.chance(0.35):
            self._mark_cells(frame)
        is_to_be_seen = self._layout.gate is not None
        if is_to_be_seen and self._dice.chance(0.3):
            self._draw_title(frame)
        unmarked = frame.copy()
        self._draw_exit(frame)
        for mark in (self._outline_the_goal, self._point_the_way):
            if is_to_be_seen and self._dice.chance(0.13):
                mark(frame)
        self._is_marked = cv2.absdiff(frame, unmarked).max(axis=2) > _FAINT
        self._as_drawn = frame.copy()

    def exit_shown(self, frame: Frame) -> Cell | None:
        """None if nothing that marks it is left in sight on the finished frame."""
        in_sight = (frame[self._is_marked] == self._as_drawn[self._is_marked]).all(axis=1).sum()
        return self._gate.exit(self._layout.shape) if self._has_walls or in_sight > self._skin.unit / 2 else None
