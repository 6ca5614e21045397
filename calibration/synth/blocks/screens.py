"""A page with a Klotski board on it, and what may lie over the board."""

from dataclasses import dataclass

import cv2
import numpy as np

from autoplay.core.geometry import Array, Box, Frame
from autoplay.puzzles.klotski.rules import WAYS, Block, Cell, Way
from calibration.synth import paint
from calibration.synth.blocks import faces, layouts, skins
from calibration.synth.blocks.layouts import Layout
from calibration.synth.blocks.skins import Skin
from calibration.synth.blocks.trays import Tray, cells_box


@dataclass(frozen=True)
class Screen:
    frame: Frame
    board: Box
    layout: Layout
    hidden: Array  # (rows, cols), from 0 to 1: how much of each cell is covered. It is 1 along a block in mid-slide
    exit: Cell | None  # where one is drawn


def _free_ways(layout: Layout) -> list[tuple[Block, Way]]:
    empty = layout.empty_cells()
    moves = [(block, way) for block in layout.blocks for way in WAYS]
    return [(block, way) for block, way in moves if empty.union(block.cells()).issuperset(block.shifted(way).cells())]


class _Scene:
    def __init__(self, artist: faces.Artist, layout: Layout, width: float, margins: tuple[float, float]) -> None:
        self._artist = artist
        self._dice = dice = artist.dice
        self._layout = layout
        pitch = round(width), round(width if dice.chance(0.75) else width * dice.spread(0.75, 1.3))
        left, top, right, bottom = (round(width * dice.uniform(*margins)) for _ in range(4))
        self.board = Box(left, top, layout.cols * pitch[0], layout.rows * pitch[1])
        self._page = dice.colour()
        size = left + layout.cols * pitch[0] + right, top + layout.rows * pitch[1] + bottom
        self.frame = paint.background(dice, *size, self._page, dice.spread(15, 120))
        self._skin = Skin(artist, pitch, self._page)
        self._unit = self._skin.unit
        self.hidden = np.zeros((layout.rows, layout.cols))

    def _box(self, block: Block) -> Box:
        return cells_box(self.board, self._layout, *block)

    def _draw_button_row(self, outline: Box) -> None:
        """As wide as the board and right beside it, like one more row of blocks."""
        dice = self._dice
        height, apart = self._unit * dice.uniform(0.35, 0.9), self._unit * dice.choice([0, dice.uniform(0, 0.4)])
        top = outline.y - height - apart if dice.chance(0.5) else outline.y + outline.height + apart
        count, colour, rim = dice.randint(1, 6), dice.colour(), dice.colour()
        gap, corner = dice.choice([0, 1, 3]), dice.choice([0, height / 5, height])
        names = faces.Names(self._artist, self._unit, is_small=True)
        for index in range(count):
            button = Box(outline.x + index * outline.width / count, top, outline.width / count, height).grown(-gap)
            paint.panel(self.frame, button, rim, corner)
            paint.panel(self.frame, button.grown(-1), colour, corner)
            names.write(self.frame, button, (1, 2), dice.against(colour, 60))

    def _draw_side_panel(self, outline: Box) -> None:
        """Right beside the board: a column of buttons, or of other layouts in small."""
        dice, unit = self._dice, self._unit
        width, apart = unit * dice.uniform(0.9, 2), unit * dice.uniform(0.03, 0.5)
        left = outline.x - width - apart if dice.chance(0.5) else outline.x + outline.width + apart
        if dice.chance(0.7):
            paint.panel(self.frame, outline._replace(x=left, width=width), dice.colour(), dice.choice([0, 5]))
        palette, side = [dice.colour() for _ in range(4)], unit * dice.uniform(0.1, 0.24)
        has_layouts, step = dice.chance(0.5), side * dice.uniform(5.5, 7)
        for top in np.arange(outline.y + side, outline.y + outline.height - 4 * side, step).tolist():
            place = Box(left + side, top, 4 * side, 5 * side)
            if not has_layouts:
                paint.panel(self.frame, Box(place.x, top, width - 2 * side, 0.7 * step), palette[0], side)
                continue
            layout = layouts.usual(dice)
            for block in layout.blocks:
                colour = palette[block.height * 2 + block.width - 3]
                paint.panel(self.frame, cells_box(place, layout, *block).grown(-0.6), colour)

    def draw_page(self) -> Tray:
        dice = self._dice
        tray = Tray(self._artist, self._skin, self.board, self._layout)
        if dice.chance(0.3):  # a card that holds the game
            sides = [self._unit * dice.uniform(0.1, 2) for _ in range(3)]
            card = tray.outline.grown(sides[0])
            card = card._replace(y=card.y - sides[1], height=card.height + sides[1] + sides[2])
            paint.panel(self.frame, card, dice.colour(), dice.choice([0, self._unit / 5]))
        if dice.chance(0.08):  # loose blocks
            for _ in range(dice.randint(2, 8)):
                shape = dice.choice([(1, 1), (1, 2), (2, 1)])
                side = self._unit * dice.uniform(0.7, 1)  # any smaller, and gap and inset may leave no face
                corner = (dice.uniform(0, length) for length in self.frame.shape[1::-1])
                box = Box(next(corner), next(corner), side * shape[1], side * shape[0])
                if not box.overlap(tray.outline.grown(self._unit / 4)).area:
                    self._skin.draw(self.frame, box, shape)
        paint.clutter(self.frame, dice, self._artist.fonts, tray.outline, dice.randint(0, 14), self._unit / 5)
        tray.draw(self.frame)
        if dice.chance(0.3):
            self._draw_button_row(tray.outline)
        if dice.chance(0.12):
            self._draw_side_panel(tray.outline)
        return tray

    def draw_blocks(self, one_is_sliding: bool) -> None:
        dice = self._dice
        boxes = {block: self._box(block) for block in self._layout.blocks}
        if dice.chance(0.1):  # placed by hand
            boxes = {block: box.shifted(tuple(dice.noise(2) * self._unit / 70)) for block, box in boxes.items()}
        if one_is_sliding and (free := _free_ways(self._layout)):
            block, way = dice.choice(free)
            share = dice.uniform(0.25, 0.75)
            down, across = WAYS[way]
            boxes[block] = cells_box(
                self.board, self._layout, block.row + share * down, block.col + share * across, *block.shape
            )
            for cell in (*block.cells(), *block.shifted(way).cells()):
                self.hidden[cell] = 1
        self._skin.cast_shadows(self.frame, list(boxes.values()))
        for index, (block, box) in enumerate(boxes.items()):
            self._skin.draw(self.frame, box, block.shape, is_target=index == 0 and block.shape != (1, 1))

    def draw_selection(self) -> None:
        """A ring, a glow or a tint."""
        dice, unit = self._dice, self._unit
        box = self._box(dice.choice(self._layout.blocks))
        around = Box(*box.grown(unit / 2).rounded())
        shape = box.shifted((-around.x, -around.y)).grown(-self._skin.gap + unit * dice.uniform(-0.03, 0.05))
        depth = skins.depths(around.rounded()[2:], shape, self._skin.corner)
        style = dice.random()
        if style < 0.45:
            mask, opacity = skins.inside(unit * dice.uniform(0.01, 0.04) - np.abs(depth)), 1.0
        elif style < 0.75:
            mask, opacity = (255 * np.exp(-np.abs(depth) / unit * dice.spread(8, 30))).astype(np.uint8), 0.8
        else:
            mask, opacity = skins.inside(depth), dice.uniform(0.1, 0.4)
        paint.stamp(self.frame, mask, around.centre, dice.colour(), opacity)

    def draw_handles(self) -> None:
        """Arrow buttons on the edges by which blocks can move."""
        dice = self._dice
        radius, colours = self._unit * dice.uniform(0.1, 0.24), [dice.colour(), dice.colour()]
        reach = dice.choice([0, 0, -radius])
        for block, way in _free_ways(self._layout):
            box, ahead = self._box(block), np.array(WAYS[way][::-1])
            x, y = box.centre + ahead * (np.array(box[2:]) / 2 + reach)
            colour = dice.choice(colours)
            paint.disc(self.frame, (x, y), radius, colour)
            arrow = np.array([ahead, ahead[::-1] - 0.6 * ahead, -ahead[::-1] - 0.6 * ahead]) * radius / 2 + (x, y)
            cv2.fillPoly(self.frame, [arrow.astype(np.int32)], dice.against(colour, 60), cv2.LINE_AA)

    def draw_specks(self) -> None:
        """Confetti, or the pointer."""
        dice = self._dice
        places = [tuple(dice.uniform(0, side) for side in self.frame.shape[1::-1]) for _ in range(dice.randint(8, 50))]
        if dice.chance(0.5):
            paint.pointer(self.frame, dice, self._box(dice.choice(self._layout.blocks)).centre, self._unit / 4)
            return
        for x, y in places:
            paint.disc(self.frame, (x, y), self._unit * dice.uniform(0.02, 0.08), dice.colour(), dice.random())

    def draw_dialog(self) -> None:
        dice, board = self._dice, self.board
        if dice.chance(0.5):
            self.frame[:] = cv2.convertScaleAbs(self.frame, alpha=dice.uniform(0.3, 0.8))
        width, height = board.width * dice.uniform(0.4, 1.3), board.height * dice.uniform(0.12, 0.8)
        x, y = board.centre[0] + dice.gauss(0, 0.1) * board.width, board.y + board.height * dice.uniform(0.1, 0.8)
        box = Box(*Box(x - width / 2, y - height / 2, width, height).overlap(Box.of(self.frame)).rounded())
        dialog = paint.flat(*box.rounded()[2:], dice.colour())
        paint.clutter(dialog, dice, self._artist.fonts, Box(0, 0, 0, 0), dice.randint(1, 5), self._unit / 5)
        mask = skins.inside(skins.depths(box.rounded()[2:], Box.of(dialog), dice.choice([0, self._unit / 5])))
        paint.stamp(self.frame, mask, box.centre, dialog, dice.choice([1, 1, 0.85]))
        for row, col in np.ndindex(self.hidden.shape):
            cell = self._box(Block(row, col, 1, 1))
            self.hidden[row, col] = np.maximum(self.hidden[row, col], cell.overlap(box).area / cell.area)


def screen(
    artist: faces.Artist, layout: Layout, width: float, margins: tuple[float, float], may_hide: bool = False
) -> Screen:
    """`width` is a cell's, in pixels. The page's `margins` are the least and the most, in cells."""
    dice = artist.dice
    scene = _Scene(artist, layout, width, margins)
    tray = scene.draw_page()
    scene.draw_blocks(one_is_sliding=may_hide and dice.chance(0.08))
    exit = tray.exit_shown(scene.frame)
    if dice.chance(0.2):
        scene.draw_selection()
    if dice.chance(0.08):
        scene.draw_handles()
    if dice.chance(0.08):
        scene.draw_specks()
    if may_hide and dice.chance(0.05):
        scene.draw_dialog()
    return Screen(scene.frame, scene.board, layout, scene.hidden, exit)
