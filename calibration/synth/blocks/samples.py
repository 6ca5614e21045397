"""Generated screens as the three networks see them, with the outputs that are wanted."""

import math
from collections import deque
from collections.abc import Sequence
from dataclasses import replace

import cv2
import numpy as np

from autoplay.core.geometry import Array, Box, Frame
from autoplay.puzzles.klotski.read import cells, gates, locate
from autoplay.puzzles.klotski.read.cells import State
from autoplay.puzzles.klotski.rules import LARGEST_SIDE, USUAL_BOX, Shape
from autoplay.vision import network
from autoplay.vision.cell_grid import Grid
from calibration.synth import figures, glyphs, paint
from calibration.synth.blocks import faces, layouts, marks, screens
from calibration.synth.blocks.layouts import Layout
from calibration.synth.blocks.screens import Screen
from calibration.synth.fonts import Font
from calibration.synth.paint import Dice

IGNORED = -1
_KEPT = 2500  # screens
_FROM_SKINS = 0.35  # the share of samples; skins are few, and a network would soon know them by heart
_PAGE = 176  # pixels
_OTHER_PAGE = 320


def _mirrored(screen: Screen, axis: int) -> Screen:
    """Axis 0 turns it upside down."""
    board, layout = screen.board, screen.layout
    if axis:
        board = board._replace(x=screen.frame.shape[1] - board.x - board.width)
        blocks = [block._replace(col=layout.cols - block.col - block.width) for block in layout.blocks]
    else:
        board = board._replace(y=screen.frame.shape[0] - board.y - board.height)
        blocks = [block._replace(row=layout.rows - block.row - block.height) for block in layout.blocks]
    exit = screen.exit
    if exit:
        exit = (
            (exit[0], layout.cols - gates.WIDTH - exit[1]) if axis else (layout.rows - gates.WIDTH - exit[0], exit[1])
        )
    layout = Layout(*layout.shape, blocks)
    return Screen(cv2.flip(screen.frame, axis), board, layout, np.flip(screen.hidden, axis), exit)


def _answers(screen: Screen, corner: tuple[int, int], size: Shape) -> tuple[Array, Array]:
    """The states and joins of the window whose first cell is this one of the box."""
    layout, room = screen.layout, LARGEST_SIDE + 2
    owners = np.zeros((layout.rows, layout.cols), int)
    for number, block in enumerate(layout.blocks, 1):
        owners[block.row : block.row + block.height, block.col : block.col + block.width] = number
    states = np.where(owners, State.FILLED, State.EMPTY)
    states[screen.hidden > 0.15] = IGNORED
    states[screen.hidden > 0.45] = State.HIDDEN
    owners, states = np.pad(owners, room), np.pad(states, room, constant_values=State.OUTSIDE)
    is_plain = (states == State.EMPTY) | (states == State.FILLED)
    joins = [
        np.where(is_plain & np.roll(is_plain, -1, axis), (owners > 0) & (owners == np.roll(owners, -1, axis)), IGNORED)
        for axis in (1, 0)
    ]
    rows, cols = (slice(room + start, room + start + length) for start, length in zip(corner, size, strict=True))
    return states[rows, cols], np.stack(joins)[:, rows, cols].astype(np.float32)


def _centres(grid: Grid) -> Array:
    """(2, rows, cols): x and y."""
    across = grid.box.x + (np.arange(grid.cols) + 0.5) * grid.pitch[0]
    down = grid.box.y + (np.arange(grid.rows) + 0.5) * grid.pitch[1]
    return np.stack(np.meshgrid(across, down))


def _page_answers(grid: Grid) -> Array:
    x, y = _centres(Grid(Box(0, 0, _PAGE, _PAGE), *(_PAGE // locate.STRIDE,) * 2))
    wanted = np.zeros((locate.OUTPUTS, *x.shape), np.float32)
    wanted[locate.INSIDE] = 1
    for axis, places in enumerate((x, y)):
        along = places - grid.box[axis]
        depth = np.minimum(along, grid.box[axis + 2] - along)
        wanted[locate.INSIDE] *= np.clip(depth / locate.STRIDE + 0.5, 0, 1)
        wanted[locate.PITCHES][axis] = math.log(grid.pitch[axis] / locate.USUAL_PITCH)
        wanted[locate.COSINES][axis] = np.cos(2 * np.pi * along / grid.pitch[axis])
        wanted[locate.SINES][axis] = np.sin(2 * np.pi * along / grid.pitch[axis])
    return wanted


def _near(pool: Sequence[Screen], shape: Shape, most_amiss: int) -> list[Screen]:
    rows, cols = shape
    return [one for one in pool if max(abs(one.layout.rows - rows), abs(one.layout.cols - cols)) <= most_amiss]


class Samples:
    def __init__(self, dice: Dice, fonts: list[list[Font]], from_skins: Sequence[Screen]) -> None:
        self._dice = dice
        self._from_skins = [*from_skins, *(replace(one, frame=paint.wear(one.frame, dice)) for one in from_skins)]
        self._artist = faces.Artist(dice, fonts)
        self._screens: deque[Screen] = deque(maxlen=_KEPT)
        self._other_pages: deque[Frame] = deque([self._other_page()], maxlen=_KEPT // 5)

    def _other_page(self) -> Frame:
        dice, fonts, side = self._dice, self._artist.fonts, _OTHER_PAGE
        if dice.chance(0.15):
            return figures.screen(dice, fonts, (side, side), Box(40, 40, 240, 240), dice.spread(3, 12), False).frame
        return dice.choice([glyphs.page, paint.page_without_puzzle, paint.page_without_puzzle])(dice, fonts, side, side)

    def _layout(self) -> Layout:
        dice = self._dice
        if dice.chance(0.3):
            return layouts.usual(dice) if dice.chance(0.7) else layouts.unusual(dice)
        shape = layouts.any_box(dice)
        return layouts.gated(dice, shape, layouts.any_gate(dice, shape), shows_the_goal=dice.chance(0.4))

    def add(self, count: int) -> None:
        dice = self._dice
        for _ in range(count):
            screen = screens.screen(self._artist, self._layout(), dice.spread(30, 64), (1, 1.8), may_hide=True)
            self._screens.append(replace(screen, frame=paint.wear(screen.frame, dice)))
            if dice.chance(0.08):
                self._artist.add_a_picture()
            if dice.chance(0.04):
                self._other_pages.append(self._other_page())

    def _pool(self) -> Sequence[Screen]:
        return self._from_skins if self._dice.chance(_FROM_SKINS) else self._screens

    def any_shape(self) -> Shape:
        return self._dice.choice(self._screens).layout.shape

    def other_shape(self) -> Shape:
        return self._dice.choice([one.layout.shape for one in self._screens if one.layout.shape != USUAL_BOX])

    def _screen(self) -> Screen:
        return self._varied(self._dice.choice(self._pool()))

    def _varied(self, screen: Screen, upside_down: float = 0.2) -> Screen:
        dice = self._dice
        for axis, share in ((0, upside_down), (1, 0.5)):
            screen = _mirrored(screen, axis) if dice.chance(share) else screen
        if dice.chance(0.2):  # the window ends at the board, or just past it
            margins = [dice.choice([0, dice.uniform(0, 25), 999]) for _ in range(4)]
            x, y, width, height = screen.board
            kept = Box.around([(x - margins[0], y - margins[1]), (x + width + margins[2], y + height + margins[3])])
            kept = Box(*kept.overlap(Box.of(screen.frame)).rounded())
            screen = replace(screen, frame=kept.cut(screen.frame), board=screen.board.shifted((-kept.x, -kept.y)))
        return screen

    def _recoloured(self, picture: Frame) -> Frame:
        """Never inverted: shadows are dark, and so are most floors."""
        dice = self._dice
        if dice.chance(0.5):
            picture = cv2.merge(dice.sample(cv2.split(picture), 3))
        if dice.chance(0.3):
            gain = dice.uniform(0.55, 1.1)
            picture = cv2.convertScaleAbs(picture, alpha=gain, beta=dice.uniform(0, max(0, 255 * (1 - gain))))
        return picture

    def _astray(self, size: Shape) -> tuple[Frame, Array]:
        """A window on no box at all, or one whose cells are not the box's."""
        dice = self._dice
        if dice.chance(0.45):
            window = Grid(Box(0, 0, _OTHER_PAGE, _OTHER_PAGE).grown(-dice.uniform(0, 70)), *size)
            return window.picture(dice.choice(self._other_pages), cells.SIDE), np.full(size, State.OUTSIDE)
        screen = self._screen()
        pitch = np.array(Grid(screen.board, screen.layout.rows, screen.layout.cols).pitch)
        corner = np.array(screen.board[:2]) - pitch
        axes = dice.choice([[0], [1], [0, 1]])
        if dice.chance(0.4):
            corner[axes] += pitch[axes] * dice.choice([-1, 1]) * dice.uniform(0.35, 0.5)
        else:
            pitch[axes] *= dice.choice([dice.uniform(0.45, 0.78), dice.uniform(1.25, 1.6)])
        window = Grid(Box(*corner, *(pitch * size[::-1])), *size)
        is_on_it = [[screen.board.holds(centre) for centre in row] for row in _centres(window).transpose(1, 2, 0)]
        return window.picture(screen.frame, cells.SIDE), np.where(is_on_it, State.HIDDEN, State.OUTSIDE)

    def window(self, shape: Shape) -> tuple[Array, Array, Array, Array]:
        """For the scorer, on a grid of this shape: its input, and each cell's state, joins and offset."""
        dice = self._dice
        size = shape[0] + 2, shape[1] + 2
        if dice.chance(0.06):
            picture, states = self._astray(size)
            nothing = np.full((2, *size), IGNORED, np.float32)
            return cells.features(self._recoloured(picture)), states, nothing, nothing
        most_amiss = dice.choice([0] * 7 + [1, 1, 2])  # rows or columns, by which the grid is not the box's
        screen = self._varied(
            dice.choice(_near(self._pool(), shape, most_amiss) or _near(self._screens, shape, most_amiss))
        )
        layout = screen.layout
        corner = [
            dice.choice([-1, length - seen + 1]) + dice.choice([0] * 12 + [-1, 1])
            for length, seen in zip((layout.rows, layout.cols), size, strict=True)
        ]
        true = Grid(screen.board, layout.rows, layout.cols).part(corner[0], corner[1], *size)
        slip = dice.noise(2, 2).clip(-2.2, 2.2) * true.pitch * dice.choice([0.02, 0.02, 0.05, 0.11])
        ends = np.array([true.box[:2], np.add(true.box[:2], true.box[2:])])
        window = Grid(Box(*Box.around(ends + slip).rounded()), *size)
        offsets = (_centres(true) - _centres(window)) / np.reshape(window.pitch, (2, 1, 1))
        planes = cells.features(self._recoloured(window.picture(screen.frame, cells.SIDE)))
        return planes, *_answers(screen, (corner[0], corner[1]), size), offsets.astype(np.float32)

    def rim(self, shape: Shape) -> tuple[Array, Array]:
        """For the rim's network, on a box with as many gates as this one: its input, and which gates are the exit's.

        One more gate stands for no exit.
        """
        dice = self._dice
        wants_no_exit = dice.chance(0.55)
        as_many = [one for one in self._pool() if sum(one.layout.shape) == sum(shape)] or _near(self._screens, shape, 0)
        as_wanted = [one for one in as_many if (one.exit is None) == wants_no_exit]
        screen = self._varied(dice.choice(as_wanted or as_many), upside_down=0.05)
        layout = screen.layout
        true = Grid(screen.board, *layout.shape).with_ring()
        slip = dice.noise(2, 2).clip(-2.2, 2.2) * true.pitch * 0.02
        ends = np.array([true.box[:2], np.add(true.box[:2], true.box[2:])])
        picture = true._replace(box=Box.around(ends + slip)).picture(screen.frame, cells.SIDE)
        exit = marks.mark_an_exit(dice, picture, layout) if screen.exit is None and dice.chance(0.55) else screen.exit
        picture = marks.unevenly_lit(dice, picture) if dice.chance(0.25) else picture
        planes = gates.features(self._recoloured(picture), gates.empty_cells(layout.shape, layout.blocks))
        is_true = [gate.exit(layout.shape) == exit for gate in gates.every_gate(layout.shape)]
        return planes, np.array([*is_true, exit is None])

    def page(self) -> tuple[Array, Array]:
        """For the finder: its input, and the outputs wanted. A box at another scale than its own is none."""
        dice = self._dice
        page = network.rescale(dice.choice(self._other_pages), dice.uniform(_PAGE / _OTHER_PAGE, 0.8))[:_PAGE, :_PAGE]
        screen = self._screen()
        is_in_range = dice.chance(0.85)
        wrong_pitch = dice.choice([dice.uniform(5, 8), dice.uniform(38, 60)])
        pitch = dice.spread(locate.SMALLEST, locate.LARGEST) if is_in_range else wrong_pitch
        zoom = pitch / math.sqrt(screen.board.area / (screen.layout.rows * screen.layout.cols))
        small = network.rescale(screen.frame, zoom)
        zooms = np.tile(np.divide(small.shape[1::-1], screen.frame.shape[1::-1]), 2)
        board = Box(*(zooms * screen.board))
        x, y = (round((_PAGE - board[axis + 2]) * dice.random() - board[axis]) for axis in (0, 1))
        place = np.array([[1, 0, x], [0, 1, y]], float)
        border = dice.choice([cv2.BORDER_REPLICATE, cv2.BORDER_TRANSPARENT])
        page = cv2.warpAffine(small, place, (_PAGE, _PAGE), page.copy(), cv2.INTER_NEAREST, border)
        wanted = _page_answers(Grid(board.shifted((x, y)), screen.layout.rows, screen.layout.cols))
        return network.local_contrast(self._recoloured(page)), wanted * np.float32(is_in_range)
