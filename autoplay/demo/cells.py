"""The built-in fill-every-cell game. Drag or click from cell to cell; a step back undoes the last."""

import math

import numpy as np

from autoplay.core.geometry import Box, Frame, Point
from autoplay.demo.game import Game
from autoplay.vision import annotate

Cell = tuple[int, int]  # row, column

# Rows, in which "#" is a hole, S the start, G the end, and a digit is passed in its turn. Then the walls.
_LEVELS: list[tuple[str, list[tuple[Cell, Cell]]]] = [
    ("S... .... .#.. ...#", []),
    ("..... .#... ..S.. ..#.. ....G", []),
    (".....2 .1..6. 4..... ...5.. ...7.. ..3...", [((0, 2), (1, 2)), ((3, 1), (4, 1)), ((3, 4), (3, 5))]),
]


class CellGame(Game):
    title, hint, levels = "fill every cell", "Draw one path through every cell. Numbers: in order.", len(_LEVELS)
    layouts = _LEVELS

    def deal(self) -> None:
        rows, self.walls = self.layouts[self.level]
        self.rows = rows.split()
        self.marks = {(row, col): mark for row, marks in enumerate(self.rows) for col, mark in enumerate(marks)}
        self.cells = [cell for cell, mark in self.marks.items() if mark != "#"]
        self.numbers = sorted((cell for cell in self.cells if self.marks[cell].isdigit()), key=self.marks.__getitem__)
        self.start = next((cell for cell in self.cells if self.marks[cell] in "S1"), None)
        goal = next((cell for cell in self.cells if self.marks[cell] == "G"), None)
        self.end = self.numbers[-1] if self.numbers else goal
        self.path: list[Cell] = []
        self.is_held = False

    @property
    def pitch(self) -> float:
        return self.board.width / max(len(self.rows), len(self.rows[0]))

    def place(self, cell: Cell) -> Box:
        return Box(self.board.x + cell[1] * self.pitch, self.board.y + cell[0] * self.pitch, self.pitch, self.pitch)

    def cell_at(self, at: Point) -> Cell | None:
        return next((cell for cell in self.cells if self.place(cell).holds(at)), None)

    def may_enter(self, cell: Cell) -> bool:
        if not self.path:
            return self.start in (None, cell)
        head = self.path[-1]
        is_walled_off = (head, cell) in self.walls or (cell, head) in self.walls
        is_too_soon = cell in [number for number in self.numbers if number not in self.path][1:]
        return math.dist(head, cell) == 1 and not (cell in self.path or is_walled_off or is_too_soon)

    def is_won(self) -> bool:
        return len(self.path) == len(self.cells) and self.end in (None, self.path[-1])

    def go(self, cell: Cell | None) -> None:
        if self.won_at is not None or cell is None:
            return
        if self.path[-2:-1] == [cell]:
            self.path.pop()
        elif self.may_enter(cell):
            self.moves += bool(self.path)
            self.path.append(cell)
            if self.is_won():
                self.win()

    def press(self, at: Point) -> None:
        self.is_held = True
        self.go(self.cell_at(at))

    def move(self, at: Point) -> None:
        if self.is_held:
            self.go(self.cell_at(at))

    def release(self, at: Point) -> None:
        self.is_held = False

    def draw_cells(self, frame: Frame) -> None:
        skin = self.skin
        for cell in self.cells:
            colour = {"S": skin.done, "G": skin.twice}.get(self.marks[cell], skin.quiet)
            annotate.slab(frame, self.place(cell).grown(-0.05 * self.pitch), 0.1 * self.pitch, colour)

    def draw_path(self, frame: Frame) -> None:
        centres = np.array([self.place(cell).centre for cell in [*self.path, *self.path[-1:]]])
        if self.path:
            annotate.line(frame, centres, 0.4 * self.pitch, self.skin.done)

    def draw_marks(self, frame: Frame) -> None:
        skin, pitch = self.skin, self.pitch
        for one, other in self.walls:
            middle = np.add(self.place(one).centre, self.place(other).centre) / 2
            along = np.subtract(other, one) * pitch / 2  # a row and a column, taken as x and y, give the normal
            annotate.line(frame, np.array([middle - along, middle + along]), 0.12 * pitch, skin.text)
        for cell in self.cells:
            mark, centre = self.marks[cell], self.place(cell).centre
            if mark.isdigit():
                annotate.dot(frame, centre, 0.3 * pitch, skin.text)
            if mark != ".":
                annotate.text(frame, mark, centre, 0.4 * pitch, skin.card)

    def draw(self, frame: Frame) -> None:
        self.draw_cells(frame)
        self.draw_path(frame)
        self.draw_marks(frame)
