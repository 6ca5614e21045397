"""The built-in Klotski game. A block follows the pointer that drags it, a cell at a time and round corners."""

import math
from collections.abc import Sequence

import numpy as np

from autoplay.core.geometry import Box, Colour, Frame, Point
from autoplay.demo.game import Game
from autoplay.vision import annotate

Cell = tuple[int, int]  # column, row
Way = tuple[int, int]  # columns to the right, rows down

# A letter for each block and a dot for each empty cell. The 2x2 block must reach the exit.
LAYOUTS = (
    "AABB/CCBB/DDEE/FF.G/HHI.",  # 27 steps
    "AA.B/AACD/.EFD/GHIJ/GHKJ",  # 30 steps
    "ABBC/DBBE/DF.G/HFIG/H.JK",  # 35 steps
)
_PITCH = 84  # pixels, at most
_WHITE, _BLACK = (255, 255, 255), (0, 0, 0)


def _blend(colour: Colour, other: Colour, share: float) -> Colour:
    blue, green, red = (round(ours + share * (theirs - ours)) for ours, theirs in zip(colour, other, strict=True))
    return blue, green, red


class BlockGame(Game):
    title, hint, levels = "klotski", "Drag the blocks. Bring the big one to the exit.", len(LAYOUTS)
    glide = 0.07  # seconds

    def __init__(
        self,
        skin: str = "night",
        seed: int | None = None,
        zoom: float = 1.0,
        first: int = 0,
        layouts: Sequence[str] = LAYOUTS,
    ) -> None:
        self.layouts = layouts
        self.levels = len(layouts)
        super().__init__(skin, seed, zoom, first)

    def deal(self) -> None:
        rows = self.layouts[self.level].split("/")
        self.rows, self.cols = len(rows), len(rows[0])
        self.owners = {(col, row): mark for row, marks in enumerate(rows) for col, mark in enumerate(marks)}
        self.blocks = sorted(set(self.owners.values()) - {"."})
        self.target = next(block for block in self.blocks if self.size(block) == (2, 2))
        self.exit = (self.cols - 2) // 2, self.rows - 2
        self.held: str | None = None
        self.grip: Point = (0, 0)  # from the held block's corner to the pointer, in cells
        self.gliding: dict[str, tuple[Point, float]] = {}  # block: where from, and since when

    @property
    def pitch(self) -> float:
        return min(self.zoom * _PITCH, super().board.width / max(self.rows, self.cols))

    @property
    def board(self) -> Box:
        x, y = super().board.centre
        width, height = self.cols * self.pitch, self.rows * self.pitch
        return Box(x - width / 2, y - height / 2, width, height)

    def cells(self, block: str) -> list[Cell]:
        return [cell for cell, owner in self.owners.items() if owner == block]

    def corner(self, block: str) -> Cell:
        return min(self.cells(block))

    def size(self, block: str) -> Cell:
        (left, top), (right, bottom) = self.corner(block), max(self.cells(block))
        return right - left + 1, bottom - top + 1

    def can_step(self, block: str, way: Way) -> bool:
        ahead = [self.owners.get((col + way[0], row + way[1])) for col, row in self.cells(block)]
        return self.won_at is None and set(ahead) <= {block, "."}

    def step(self, block: str, way: Way) -> bool:
        """Every control ends here. Returns whether there was room."""
        if not self.can_step(block, way):
            return False
        self.gliding[block] = self.shown_corner(block), self.now
        cells = self.cells(block)
        self.owners |= dict.fromkeys(cells, ".")
        self.owners |= {(col + way[0], row + way[1]): block for col, row in cells}
        self.moves += 1
        if self.is_won():
            self.win()
        return True

    def is_won(self) -> bool:
        return self.corner(self.target) == self.exit

    def in_cells(self, at: Point) -> Point:
        return (at[0] - self.board.x) / self.pitch, (at[1] - self.board.y) / self.pitch

    def cell_at(self, at: Point) -> Cell | None:
        col, row = self.in_cells(at)
        return (int(col), int(row)) if self.board.holds(at) else None

    def block_at(self, at: Point) -> str | None:
        cell = self.cell_at(at)
        owner = self.owners.get(cell) if cell else None
        return None if owner == "." else owner

    def press(self, at: Point) -> None:
        self.held = self.block_at(at)
        if self.held:
            (col, row), (left, top) = self.in_cells(at), self.corner(self.held)
            self.grip = col - left, row - top

    def ways_towards(self, block: str, at: Point) -> list[Way]:
        """Those in which the pointer has pulled it over half a cell, the stronger pull first."""
        across, down = np.subtract(self.in_cells(at), self.grip) - self.corner(block)
        pulls = {(1, 0): across, (-1, 0): -across, (0, 1): down, (0, -1): -down}
        return sorted((way for way, pull in pulls.items() if pull > 0.5), key=lambda way: -pulls[way])

    def follow(self, block: str, at: Point) -> None:
        while way := next((way for way in self.ways_towards(block, at) if self.can_step(block, way)), None):
            if not self.step(block, way):
                return

    def move(self, at: Point) -> None:
        if self.held:
            self.follow(self.held, at)

    def release(self, at: Point) -> None:
        self.move(at)
        self.held = None

    def shown_corner(self, block: str) -> Point:
        col, row = self.corner(block)
        (old_col, old_row), since = self.gliding.get(block, ((col, row), -math.inf))
        share = min(1, (self.now - since) / self.glide) if self.glide else 1
        return old_col + (col - old_col) * share, old_row + (row - old_row) * share

    def place(self, corner: Point, size: Cell) -> Box:
        return Box(*(self.pitch * value for value in (*corner, *size))).shifted((self.board.x, self.board.y))

    def draw(self, frame: Frame) -> None:
        self.draw_exit(frame)
        for block in self.blocks:
            self.draw_block(frame, block, self.place(self.shown_corner(block), self.size(block)))

    def draw_exit(self, frame: Frame) -> None:
        """A sill in the rim of the box."""
        goal = self.place(self.exit, (2, 2))
        inset = 7 * self.zoom
        sill = Box(goal.x + inset, goal.y + goal.height + inset, goal.width - 2 * inset, inset)
        annotate.slab(frame, sill, 3 * self.zoom, self.colour(self.target))

    def colour(self, block: str) -> Colour:
        if block == self.target:
            return self.skin.twice
        return self.skin.done if self.size(block) == (1, 1) else self.skin.piece

    def draw_block(self, frame: Frame, block: str, place: Box) -> None:
        colour, corner = self.colour(block), self.pitch / 8
        body = place.grown(-self.pitch / 24)
        face = body._replace(height=body.height - self.pitch / 20)
        annotate.slab(frame, body, corner, _blend(colour, _BLACK, 0.3))
        annotate.slab(frame, face, corner, colour)
        self.decorate(frame, block, face)

    def decorate(self, frame: Frame, block: str, face: Box) -> None:
        """A groove along a block, and on the target an arrow to the exit."""
        light = _blend(self.colour(block), _WHITE, 0.35)
        if block == self.target:
            annotate.dot(frame, face.centre, 0.45 * self.pitch, light)
            down = np.array((0, 1))
            annotate.arrowhead(
                frame, face.centre + 0.04 * self.pitch * down, down, 0.2 * self.pitch, self.skin.on_piece
            )
        else:
            groove = face.grown(-0.34 * self.pitch)
            annotate.slab(frame, groove, min(groove.width, groove.height) / 2, light)
