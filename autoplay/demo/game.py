"""What the built-in games share: skins, the page around the board, and the pause after a win."""

import random
from abc import ABC, abstractmethod
from dataclasses import dataclass
from typing import ClassVar

import numpy as np

from autoplay.core.geometry import Box, Colour, Frame, Point
from autoplay.vision import annotate

_PAUSE = 1.3  # seconds from a win to the next level


@dataclass(frozen=True)
class Skin:
    page: Colour
    card: Colour
    text: Colour
    quiet: Colour  # lines not yet drawn
    piece: Colour  # tiles and nodes
    on_piece: Colour
    done: Colour
    twice: Colour = (110, 90, 245)


SKINS = {
    "night": Skin(
        (46, 30, 24), (68, 46, 37), (245, 236, 232), (150, 124, 110), (240, 150, 80), (255, 255, 255), (150, 205, 50)
    ),
    "paper": Skin(
        (228, 238, 244), (247, 252, 255), (50, 58, 70), (190, 198, 202), (90, 130, 200), (250, 253, 255), (120, 160, 70)
    ),
    "mint": Skin(
        (232, 242, 214), (252, 255, 246), (70, 70, 20), (205, 210, 170), (110, 105, 20), (240, 255, 235), (40, 180, 250)
    ),
}


class Game(ABC):
    title: ClassVar[str]
    hint: ClassVar[str]
    levels: int

    def __init__(self, skin: str = "night", seed: int | None = None, zoom: float = 1.0, first: int = 0) -> None:
        self.skin, self.dice, self.zoom = SKINS[skin], random.Random(seed), zoom
        self.level, self.wins, self.now = first, 0, 0.0
        self.moves = 0
        self.won_at: float | None = None
        self.deal()

    @property
    def board(self) -> Box:
        return Box(*(self.zoom * value for value in (50, 120, 420, 420)))

    @abstractmethod
    def deal(self) -> None: ...

    @abstractmethod
    def draw(self, frame: Frame) -> None: ...

    @abstractmethod
    def press(self, at: Point) -> None: ...

    def move(self, at: Point) -> None:  # noqa: B027
        """The pointer moved, pressed or not."""

    def release(self, at: Point) -> None:  # noqa: B027
        """The button came up."""

    def key(self, name: str) -> None:
        if name == "r" and self.won_at is None:
            self.deal()

    def win(self) -> None:
        self.won_at, self.wins = self.now, self.wins + 1

    def advance(self) -> None:
        self.level, self.won_at = (self.level + 1) % self.levels, None
        self.deal()

    def tick(self, now: float) -> None:
        self.now = now
        if self.won_at is not None and now - self.won_at > _PAUSE:
            self.advance()

    def blank_page(self) -> Frame:
        frame = np.empty((round(620 * self.zoom), round(520 * self.zoom), 3), np.uint8)
        frame[:] = np.tile(np.array(self.skin.page, np.uint8), (frame.shape[1], 1))
        return frame

    def render(self) -> Frame:
        skin, zoom = self.skin, self.zoom
        frame = self.blank_page()
        annotate.text(frame, self.title.title(), (260 * zoom, 42 * zoom), 32 * zoom, skin.text)
        annotate.text(frame, f"Level {self.level + 1} of {self.levels}", (260 * zoom, 80 * zoom), 16 * zoom, skin.quiet)
        annotate.slab(frame, self.board.grown(14 * zoom), 18 * zoom, skin.card)
        self.draw(frame)
        words, size, colour = (self.hint, 16, skin.quiet) if self.won_at is None else ("Solved!", 28, skin.done)
        annotate.text(frame, words, (260 * zoom, 586 * zoom), size * zoom, colour)
        return frame
