"""A whole game around the levels of a built-in one: its title screen, its list of levels and its ending."""

import enum

import cv2
import numpy as np

from autoplay.core.geometry import Box, Frame, Point
from autoplay.demo.game import Game
from autoplay.vision import annotate

_PLAY, _SHOP, _AGAIN = Box(170, 300, 180, 56), Box(130, 390, 260, 76), Box(150, 380, 220, 56)
_CARD, _PITCH, _COLUMNS = 88, 104, 4
_GOLD = (40, 200, 250)


class Showing(enum.Enum):
    TITLE = enum.auto()
    LIST = enum.auto()
    LEVEL = enum.auto()
    ENDING = enum.auto()


def _card(level: int) -> Box:
    row, col = divmod(level, _COLUMNS)
    return Box(60 + _PITCH * col, 210 + _PITCH * row, _CARD, _CARD)


def _star(frame: Frame, centre: Point, radius: float) -> None:
    angles = np.arange(10) * np.pi / 5
    outline = np.column_stack([np.sin(angles), -np.cos(angles)]) * np.tile([radius, 0.45 * radius], 5)[:, None]
    cv2.fillPoly(frame, [(16 * (outline + centre)).astype(np.int32)], _GOLD, cv2.LINE_AA, 4)


class WholeGame:
    """It takes input and is painted as the game within it is. Opened on a level, it goes straight on to the next."""

    def __init__(self, game: Game, showing: Showing = Showing.TITLE) -> None:
        self.game = game
        self.showing = showing
        self.done = 0  # levels
        self._after_a_level = Showing.LEVEL if showing is Showing.LEVEL else Showing.LIST

    @property
    def wins(self) -> int:
        return self.game.wins

    def _open(self, level: int) -> None:
        self.game.level = level
        self.game.deal()
        self.showing = Showing.LEVEL

    def press(self, at: Point) -> None:
        match self.showing:
            case Showing.LEVEL:
                self.game.press(at)
            case Showing.TITLE if _PLAY.holds(at):
                self.showing = Showing.LIST
            case Showing.ENDING if _AGAIN.holds(at):
                self.done, self.showing = 0, Showing.TITLE
            case Showing.LIST:
                for level in range(self.done + 1):
                    if _card(level).holds(at):
                        self._open(level)

    def move(self, at: Point) -> None:
        if self.showing is Showing.LEVEL:
            self.game.move(at)

    def release(self, at: Point) -> None:
        if self.showing is Showing.LEVEL:
            self.game.release(at)

    def key(self, name: str) -> None:
        if self.showing is Showing.LEVEL:
            self.game.key(name)

    def tick(self, now: float) -> None:
        level, was_won = self.game.level, self.game.won_at is not None
        self.game.tick(now)
        if was_won and self.game.won_at is None:
            self.done = max(self.done, level + 1)
            self.showing = Showing.ENDING if self.done == self.game.levels else self._after_a_level

    def _button(self, frame: Frame, box: Box, label: str) -> None:
        annotate.slab(frame, box, 12, self.game.skin.piece)
        annotate.text(frame, label, box.centre, 0.45 * box.height, self.game.skin.on_piece)

    def _draw_card(self, frame: Frame, level: int) -> None:
        skin, box = self.game.skin, _card(level)
        x, y = box.centre
        annotate.slab(frame, box, 12, skin.card if level > self.done else skin.piece)
        if level > self.done:
            annotate.dot(frame, (x, y - 7), 9, skin.quiet, 3)
            annotate.slab(frame, Box(x - 15, y - 5, 30, 23), 3, skin.quiet)
            return
        annotate.text(frame, str(level + 1), (x, y - 8), 36, skin.on_piece)
        for step in (-1, 0, 1) if level < self.done else ():
            _star(frame, (x + 22 * step, y + 27), 9)

    def render(self) -> Frame:
        if self.showing is Showing.LEVEL:
            return self.game.render()
        skin, frame = self.game.skin, self.game.blank_page()
        if self.showing is Showing.TITLE:
            annotate.text(frame, self.game.title.title(), (260, 190), 52, skin.text)
            self._button(frame, _PLAY, "Play")
            self._button(frame, _SHOP, "Shop")  # it has nothing to sell, and is there to be left alone
        elif self.showing is Showing.LIST:
            annotate.text(frame, "Choose a level", (260, 140), 36, skin.text)
            for level in range(self.game.levels):
                self._draw_card(frame, level)
        else:
            annotate.text(frame, "All levels complete!", (260, 270), 40, skin.text)
            self._button(frame, _AGAIN, "Play again")
        return frame
