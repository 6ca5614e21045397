"""The built-in sliding game. A click slides a whole run."""

from autoplay.core.geometry import Box, Frame, Point
from autoplay.demo.game import Game
from autoplay.vision import annotate

Cell = tuple[int, int]  # column, row


class TileGame(Game):
    title, hint, levels = "sliding tiles", "Click a tile in line with the gap", 3
    glide = 0.07  # seconds

    def cells_to_a_side(self) -> int:
        return self.level + 3

    def deal(self) -> None:
        self.side = side = self.cells_to_a_side()
        self.gap = side - 1, side - 1
        self.tiles = {(index % side, index // side): index + 1 for index in range(side * side - 1)}
        self.gliding: dict[int, tuple[Cell, float]] = {}  # tile: where from, and since when
        for turn in range(60 * side):
            self._push(
                (self.dice.randrange(side), self.gap[1]) if turn % 2 else (self.gap[0], self.dice.randrange(side))
            )
        self.gliding = {}

    def _is_home(self, cell: Cell) -> bool:
        return self.tiles[cell] == cell[1] * self.side + cell[0] + 1

    def _push(self, cell: Cell) -> None:
        while self.gap != cell:
            beside = (
                self.gap[0] + (cell[0] > self.gap[0]) - (cell[0] < self.gap[0]),
                self.gap[1] + (cell[1] > self.gap[1]) - (cell[1] < self.gap[1]),
            )
            self.tiles[self.gap] = tile = self.tiles.pop(beside)
            self.gliding[tile], self.gap = (beside, self.now), beside

    def slide(self, cell: Cell | None) -> None:
        if self.won_at is None and cell and cell in self.tiles and (cell[0] == self.gap[0] or cell[1] == self.gap[1]):
            self._push(cell)
            self.moves += 1
            if all(map(self._is_home, self.tiles)):
                self.win()

    def cell_at(self, at: Point) -> Cell | None:
        pitch = self.board.width / self.side
        return (
            (int((at[0] - self.board.x) / pitch), int((at[1] - self.board.y) / pitch)) if self.board.holds(at) else None
        )

    def press(self, at: Point) -> None:
        self.slide(self.cell_at(at))

    def draw(self, frame: Frame) -> None:
        pitch = self.board.width / self.side
        for cell, tile in self.tiles.items():
            origin, since = self.gliding.get(tile, (cell, 0.0))
            share = min(1, (self.now - since) / self.glide)
            col, row = (a + (b - a) * share for a, b in zip(origin, cell, strict=True))
            self.draw_tile(frame, tile, cell, Box(self.board.x + col * pitch, self.board.y + row * pitch, pitch, pitch))

    def draw_tile(self, frame: Frame, tile: int, cell: Cell, place: Box) -> None:
        box, corner = place.grown(-4 * self.zoom), place.width / 9
        annotate.slab(frame, box._replace(y=box.y + 3 * self.zoom), corner, self.skin.page)
        annotate.slab(frame, box, corner, self.skin.done if self._is_home(cell) else self.skin.piece)
        self.label(frame, tile, box)

    def label(self, frame: Frame, tile: int, box: Box) -> None:
        annotate.text(frame, str(tile), box.centre, 0.48 * box.height, self.skin.on_piece)
