"""The ways in which games take a block's steps, and where the pointer goes for each."""

import numpy as np

from autoplay.core.geometry import Array, Point
from autoplay.core.gestures import Drag, Gesture, Input, Key, Tap
from autoplay.puzzles.board import Control
from autoplay.puzzles.klotski.rules import WAYS, Block, Way
from autoplay.vision.cell_grid import Grid

DRAG = Control("drag")  # by exactly a cell; it serves as a swipe too
LONG_DRAG = Control("long-drag")  # for games that wait until a whole cell has been passed
SIDE = Control("side")  # a click just inside the side that is to go first, where some games have an arrow
SELECT_CELL = Control("select-cell")  # a click on the block, and one on the empty cell
SELECT_KEYS = Control("select-keys", Input.POINTER | Input.KEYS)
SELECT_WASD = Control("select-wasd", Input.POINTER | Input.KEYS)
# Drags are first because they only ever move the block that is meant. A click may move it some other way.
CONTROLS = (DRAG, LONG_DRAG, SIDE, SELECT_CELL, SELECT_KEYS, SELECT_WASD)
DRAGS = (DRAG, LONG_DRAG)
SELECTING = (SELECT_CELL, SELECT_KEYS, SELECT_WASD)

_WASD: dict[Way, str] = {"up": "w", "left": "a", "down": "s", "right": "d"}
_OVERSHOOT = 0.25  # of a cell: the pointer still ends inside the box
_POINTS_TO_A_CELL = 5  # some blocks follow by at most a quarter of a cell for each event
_SHORTEST_REST, _LONGEST_REST = 0.004, 0.02  # seconds on each point
_SHORTEST_HOLD, _LONGEST_HOLD = 0.01, 0.04
_OFF_THE_NAME = 0.27  # of a cell: a browser drags text that has become selected, and the game then loses the release
_NEAR_THE_SIDE = 0.38  # of a cell, from its centre


def _point(place: Array) -> Point:
    x, y = place.tolist()
    return x, y


def _stride(grid: Grid, way: Way) -> Array:
    """One cell that way, in pixels."""
    return np.multiply(WAYS[way][::-1], grid.pitch)


def _front(grid: Grid, block: Block, way: Way) -> Array:
    """The centre of a cell of the block that has an empty one ahead of it."""
    row = block.row + block.height - 1 if way == "down" else block.row
    col = block.col + block.width - 1 if way == "right" else block.col
    return np.array(grid.place(Block(row, col, 1, 1)).centre)


def _hold(pace: float) -> float:
    return min(_LONGEST_HOLD, max(_SHORTEST_HOLD, 0.3 * pace))


def select(grid: Grid, block: Block, pace: float) -> Gesture:
    return Tap(grid.place(block).centre, _hold(pace))


def _drag(grid: Grid, block: Block, way: Way, cells: float, pace: float) -> Gesture:
    """It rests twice at each end, so that the game has hold of the block before it moves and before it is let go."""
    shares = [0, *np.linspace(0, cells, 1 + round(cells * _POINTS_TO_A_CELL)), cells]
    across_the_way = _stride(grid, "left" if way in ("up", "down") else "up")
    grip = _front(grid, block, way) + _OFF_THE_NAME * across_the_way
    points = grip + np.outer(shares, _stride(grid, way))
    return Drag(tuple(map(_point, points)), min(_LONGEST_REST, max(_SHORTEST_REST, pace / 6)))


def shift(grid: Grid, block: Block, way: Way, steps: int, control: Control, pace: float) -> Gesture:
    """What moves a block, once it is selected. Only a drag takes several steps."""
    if control in DRAGS:
        return _drag(grid, block, way, steps + (_OVERSHOOT if control is LONG_DRAG else 0), pace)
    if control is SIDE:
        reach = np.array(block.shape[::-1]) / 2 - 0.5 + _NEAR_THE_SIDE
        return Tap(_point(grid.place(block).centre + reach * _stride(grid, way)), _hold(pace))
    if control is SELECT_CELL:
        return Tap(_point(_front(grid, block, way) + _stride(grid, way)), _hold(pace))
    return Key(_WASD[way] if control is SELECT_WASD else way, _hold(pace))
