"""The built-in Klotski game, with the controls and habits of real ones."""

import numpy as np

from autoplay.core.geometry import Box
from autoplay.demo.blocks import BlockGame
from autoplay.vision import annotate
from tests.faulty import Canvas

SHORT = "ABBC/ABBC/D..E/DFGE/H..I"  # 13 steps
KEYS = {
    "arrows": {"left": (-1, 0), "right": (1, 0), "up": (0, -1), "down": (0, 1)},
    "wasd": {"a": (-1, 0), "d": (1, 0), "w": (0, -1), "s": (0, 1)},
}


def main_way(across, down):
    return (int(np.sign(across)), 0) if abs(across) > abs(down) else (0, int(np.sign(down)))


class Blocks(BlockGame):
    """`control` is drag, swipe, far-swipe, side, cell, arrows or wasd. A second click on a block deselects it."""

    def __init__(self, control="drag", layouts=(SHORT,), drop=0.0, **more):
        self.control, self.drop = control, drop
        self.selected = self.pressed = None
        self.presses = 0
        self.canvas = Canvas()
        super().__init__(seed=3, layouts=layouts, **more)

    def render(self):
        corners = [self.shown_corner(block) for block in self.blocks]
        state = corners, dict(self.owners), self.selected, self.target, self.exit, self.level, self.won_at, self.skin
        return self.canvas.show(state, super().render)

    def step(self, block, way):
        return self.dice.random() >= self.drop and super().step(block, way)

    def press(self, at):
        self.presses += 1
        self.pressed = at
        if self.control == "drag":
            super().press(at)

    def release(self, at):
        block = self.block_at(self.pressed)
        pull = np.subtract(self.in_cells(at), self.in_cells(self.pressed))
        far = np.abs(pull).max()
        if self.control == "drag":
            super().release(at)
        elif self.control in ("swipe", "far-swipe"):
            if block and far > (0.5 if self.control == "swipe" else 1.1):
                self.step(block, main_way(*pull))
        elif far < 0.1:
            self.click(at, block)

    def click(self, at, block):
        if self.control == "side" and block:
            place = self.place(self.corner(block), self.size(block))
            self.step(block, main_way(*np.subtract(at, place.centre) / place[2:]))
        elif block:
            self.selected = None if block == self.selected else block
        elif self.control == "cell" and self.selected and (cell := self.cell_at(at)):
            for way in KEYS["arrows"].values():
                if self.owners.get((cell[0] - way[0], cell[1] - way[1])) == self.selected:
                    self.step(self.selected, way)
                    return

    def key(self, name):
        if self.selected and (way := KEYS.get(self.control, {}).get(name)):
            self.step(self.selected, way)

    def colour(self, block):
        return (60, 220, 250) if block == self.selected else super().colour(block)


class Springy(Blocks):
    """A block follows any drag, and stays only after one of a single cell. Otherwise it springs back, a little late."""

    def __init__(self, **more):
        self.carried = None
        super().__init__("swipe", **more)

    def release(self, at):
        block = self.block_at(self.pressed)
        pull = np.subtract(self.in_cells(at), self.in_cells(self.pressed))
        if np.abs(pull).max() < 1.5:
            super().release(at)
        elif block:
            self.carried = block, tuple(self.corner(block) + pull), self.now + 0.1

    def shown_corner(self, block):
        if self.carried and block == self.carried[0] and self.now < self.carried[2]:
            return self.carried[1]
        return super().shown_corner(block)


class Snapping(Blocks):
    """For 35 ms after a release the block snaps into place, and a drag that moves it meanwhile loses hold of it."""

    def __init__(self, **more):
        self.released, self.slips = (None, 0), 0
        super().__init__("swipe", **more)

    def move(self, at):
        block, when = self.released
        is_dragged = self.pressed is not None and self.block_at(self.pressed) == block
        self.slips += is_dragged and self.now < when + 0.035

    def release(self, at):
        self.released = self.block_at(self.pressed), self.now
        super().release(at)
        self.pressed = None


class Hinting(Blocks):
    """The empty cells beside the selected block are drawn much like blocks."""

    def draw(self, frame):
        super().draw(frame)
        ways = [way for way in KEYS["arrows"].values() if self.selected and self.can_step(self.selected, way)]
        for cell in {(col + x, row + y) for x, y in ways for col, row in self.cells(self.selected)}:
            if self.owners[cell] == ".":
                place = self.place(cell, (1, 1)).grown(-3)
                annotate.slab(frame, place, 8, (0, 215, 255))
                annotate.slab(frame, place.grown(-2), 7, tuple(shade + 25 for shade in self.skin.card))
                annotate.text(frame, "go", place.centre, 24, (0, 215, 255))


class TopExit(Blocks):
    """Block G must reach the middle of the top side."""

    def deal(self):
        super().deal()
        self.target, self.exit = "G", (self.cols // 2 - 1, 0)

    def draw_exit(self, frame):
        pass


class Striped(Blocks):
    """Each cell of a block is drawn as a block of its own, and only its colour tells which belong together."""

    def draw_block(self, frame, block, place):
        cols, rows = self.size(block)
        for col, row in np.ndindex(cols, rows):
            cell = Box(place.x + col * self.pitch, place.y + row * self.pitch, self.pitch, self.pitch)
            colour = 60 + 90 * col + 60 * (cols > 1), 60 + 90 * row + 60 * (rows > 1), 200
            annotate.slab(frame, cell.grown(-3), 8, colour)


class Gated(Blocks):
    """It is won only when the target has gone out through the exit and along this path."""

    def __init__(self, path, **more):
        self.path = path
        super().__init__(**more)

    @property
    def pitch(self):
        return 0.6 * super().pitch

    @property
    def board(self):
        return super().board.shifted((0, -1.3 * self.pitch))

    def deal(self):
        super().deal()
        self.end = self.exit
        for across, down in self.path:
            self.end = self.end[0] + across, self.end[1] + down
            self.owners |= {(self.end[0] + col, self.end[1] + row): "." for col, row in np.ndindex(2, 2)}
        self.owners |= {
            (col, row): mark for row, marks in enumerate(self.layouts[0].split("/")) for col, mark in enumerate(marks)
        }

    def can_step(self, block, way):
        leaves = any(row + way[1] >= self.rows for _, row in self.cells(block))
        return super().can_step(block, way) and (block == self.target or not leaves)

    def cell_at(self, at):
        col, row = np.floor(self.in_cells(at)).astype(int).tolist()
        return col, row

    def is_won(self):
        return self.corner(self.target) == self.end
