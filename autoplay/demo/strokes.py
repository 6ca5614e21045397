"""The built-in one-stroke game. Drag from node to node; lifting starts the level again."""

import math
from dataclasses import dataclass

import numpy as np

from autoplay.core.geometry import Array, Colour, Frame, Point
from autoplay.demo.game import Game
from autoplay.vision import annotate

# Nodes on a 0 to 10 square, named a, b, c... Lines: "ab" once, "ab2" twice, "ab>" one way, "ab)" bowed.
_LEVELS: list[tuple[list[Point], str]] = [
    ([(5, 0), (1, 4), (9, 4), (1, 10), (9, 10)], "ab ac bc bd ce de be cd"),
    ([(5, 0), (10, 3.7), (8.1, 9.8), (1.9, 9.8), (0, 3.7)], "ab bc cd de ea ac ce eb bd da"),
    (
        [(0, 0), (5, 0), (10, 0), (0, 5), (5, 5), (10, 5), (0, 10), (10, 10)],
        "ab bc ad cf be2 de ef dg fh gh ge eh bd bf",
    ),
    (
        [(2, 1.5), (8, 1.5), (0, 5.5), (5, 5.5), (10, 5.5), (2, 10), (8, 10)],
        "ab) ca> ad bd be> cd2 de fc> eg2 fg df dg ab",
    ),
]


@dataclass
class Line:
    a: int
    b: int
    passes: int  # still to draw
    one_way: bool
    bowed: bool


class StrokeGame(Game):
    title, hint, levels = "one stroke", "Drag along every line. Red: twice. Arrows: one way.", len(_LEVELS)

    def deal(self) -> None:
        self.places, lines = _LEVELS[self.level]
        self.lines = [Line(ord(w[0]) - 97, ord(w[1]) - 97, 1 + ("2" in w), ">" in w, ")" in w) for w in lines.split()]
        self.at: int | None = None
        self.pointer: Point = (0, 0)

    @property
    def nodes(self) -> Array:
        inner = self.board.grown(-22 * self.zoom)
        return np.array(self.places) * inner.width / 10 + inner[:2]

    def course(self, line: Line) -> Array:
        a, b, t = self.nodes[line.a], self.nodes[line.b], np.linspace(0, 1, 25 if line.bowed else 2)[:, None]
        return a + (b - a) * t + (b - a)[::-1] * (1, -1) * t * (1 - t) * 0.95

    def node_at(self, at: Point) -> int | None:
        distances = np.linalg.norm(self.nodes - at, axis=1)
        return int(distances.argmin()) if distances.min() < 22 * self.zoom else None

    def go(self, node: int | None) -> None:
        if self.won_at is not None or node is None or self.at is None:
            return
        ways = [
            line
            for line in self.lines
            if line.passes
            and ((line.a, line.b) == (self.at, node) or (not line.one_way and (line.b, line.a) == (self.at, node)))
        ]
        if ways:  # of two between the same nodes, the one that the pointer came along
            came = min(
                ways,
                key=lambda line: np.linalg.norm(self.course(line) - self.pointer, axis=1)[1:-1].min(
                    initial=30 * self.zoom
                ),
            )
            came.passes -= 1
            self.moves += 1
            self.at = node
            if not any(line.passes for line in self.lines):
                self.win()

    def press(self, at: Point) -> None:
        if self.won_at is None:
            self.at, self.pointer = self.node_at(at), at

    def move(self, at: Point) -> None:
        self.go(self.node_at(at))
        self.pointer = at

    def release(self, at: Point) -> None:
        if self.won_at is None:
            self.deal()

    def colour(self, index: int) -> Colour:
        return (self.skin.done, self.skin.quiet, self.skin.twice)[self.lines[index].passes]

    def draw(self, frame: Frame) -> None:
        skin, zoom = self.skin, self.zoom
        for index, line in sorted(enumerate(self.lines), key=lambda numbered: not numbered[1].passes):
            path, colour = self.course(line), self.colour(index)
            annotate.line(frame, path, 6 * zoom, colour)
            if line.one_way:
                annotate.arrowhead(frame, path[0] + (path[-1] - path[0]) * 0.36, path[-1] - path[0], 14 * zoom, colour)
        if self.at is not None and self.won_at is None and math.dist(self.nodes[self.at], self.pointer) > 2:
            annotate.line(frame, np.array([self.nodes[self.at], self.pointer]), 3 * zoom, skin.done)
        for index, node in enumerate(self.nodes):
            annotate.dot(
                frame, node, 14 * zoom, skin.done if index == self.at or self.won_at is not None else skin.piece
            )
            annotate.dot(frame, node, 5 * zoom, skin.on_piece)
