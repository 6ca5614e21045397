"""The ways in which games take a path through cells, and where the pointer goes for each."""

from autoplay.core.geometry import Point
from autoplay.core.gestures import Drag, Gesture, Input, Key, Tap
from autoplay.puzzles.board import Control
from autoplay.puzzles.fill import rules
from autoplay.puzzles.fill.rules import Cell, Way
from autoplay.vision.cell_grid import Grid

DRAG = Control("drag", rests_on_move=True)  # the button stays down from the first cell to the last
CLICK = Control("click", may_deselect=True)
SWIPE = Control("swipe")  # one drag for each step, from the path's head
KEYS = Control("keys", Input.POINTER | Input.KEYS)
WASD = Control("wasd", Input.POINTER | Input.KEYS)
CONTROLS = (DRAG, CLICK, SWIPE, KEYS, WASD)
BY_KEY = (KEYS, WASD)

_WASD: dict[Way, str] = {"up": "w", "left": "a", "down": "s", "right": "d"}
_REST = 0.02  # seconds: over a frame, for games that sample the pointer once a frame
_ALL_BUT_THERE = 0.92  # of a step: still on the smallest dot that stands for a cell
_SWIPE = 0, 0.3, 0.6, _ALL_BUT_THERE, 1


def _between(grid: Grid, head: Cell, cell: Cell, share: float) -> Point:
    (from_x, from_y), (x, y) = grid.cell(head).centre, grid.cell(cell).centre
    return from_x + share * (x - from_x), from_y + share * (y - from_y)


def touch(grid: Grid, cell: Cell, control: Control) -> Gesture:
    """A press that stays down, or a click. That also gives a page the keyboard."""
    centre = grid.cell(cell).centre
    return Drag((centre,), _REST, lift=False) if control is DRAG else Tap(centre, 2 * _REST)


def step(grid: Grid, head: Cell, cell: Cell, control: Control, pace: float) -> list[Gesture]:
    if control is DRAG:  # two events in the cell, where the pointer then rests until the step shows
        near = _between(grid, head, cell, _ALL_BUT_THERE)
        return [Drag((near, grid.cell(cell).centre), min(_REST, pace / 2), lift=False)]
    if control is CLICK:
        return [touch(grid, cell, control)]
    if control is SWIPE:
        return [Drag(tuple(_between(grid, head, cell, share) for share in _SWIPE), _REST)]
    way = rules.way_between(head, cell)
    return [Key(_WASD[way] if control is WASD else way, _REST)]
