"""The built-in games. They have rules of their own, and the player sees only their pixels."""

from autoplay.demo.blocks import BlockGame
from autoplay.demo.cells import CellGame
from autoplay.demo.game import Game
from autoplay.demo.picture import PictureGame
from autoplay.demo.strokes import StrokeGame

GAMES: dict[str, type[Game]] = {
    "one-stroke": StrokeGame,
    "sliding": PictureGame,
    "klotski": BlockGame,
    "fill": CellGame,
}
