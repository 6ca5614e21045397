"""Moves -> gestures, for each way in which games take them."""

import numpy as np

from autoplay.gestures import Drag, Gesture, Hover, Key, Tap
from autoplay.puzzles.sliding.read.lattice import Grid

# In the order tried. Hover is first because a click hovers too; keys are last because a click gives the page focus.
CONTROLS = ("hover", "click", "swipe", "keys", "keys-reversed")
POINTED = ("hover", "click")  # these name a tile, so they may slide a run
_ARROWS = {(0, -1): "up", (0, 1): "down", (-1, 0): "left", (1, 0): "right"}
_LONGEST_HOLD = 0.04  # over two frames, for games that poll once a frame


def gesture(control: str, grid: Grid, blank: int, cell: int, pace: float) -> Gesture:
    """What slides the tile in `cell` towards the blank. With "keys" the arrow is the tile's direction."""
    tile, gap = (np.array(grid.cell(index).centre) for index in (cell, blank))
    hold = min(_LONGEST_HOLD, 0.4 * pace)
    if control == "hover":
        return Hover(tuple(tile.tolist()))
    if control == "click":
        return Tap(tuple(tile.tolist()), hold)
    if control == "swipe":
        return Drag(tuple((x, y) for x, y in np.linspace(tile, gap, 4).tolist()), min(0.02, pace / 6))
    across, down = (np.sign(gap - tile) * (1 if control == "keys" else -1)).astype(int).tolist()
    return Key(_ARROWS[across, down], hold)
