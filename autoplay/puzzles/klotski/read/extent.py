"""How many rows and columns a box has. Scores here are of a grid with its ring."""

import numpy as np

from autoplay.core.geometry import Array, Box, Frame
from autoplay.puzzles.klotski.read import cells
from autoplay.puzzles.klotski.read.cells import Scores
from autoplay.puzzles.klotski.read.grid import Grid
from autoplay.puzzles.klotski.rules import LARGEST_SIDE, USUAL_BOX, Block

_SMALLEST_SIDE = 3
_RUNS_ON = 0.35  # the chance that the cells along a side are the box's too
_OVERHANG = 0.15  # of a cell, past the frame's edge
_RIM = 0.6  # cells: how much of what lies outside two sides is compared
_MOST_SPARE = 3  # cells of bare floor beside the blocks
_WHOLE = 0.15  # of a cell, by which so much floor may miss a whole number


def _spare_floor(frame: Frame, blocks: Grid) -> float:
    """In cells: how much further out the rim begins on one side of these columns than on the other."""
    reach = _MOST_SPARE + 1
    across = np.median(blocks.part(0, -reach, blocks.rows, blocks.cols + 2 * reach).picture(frame, cells.SIDE), axis=0)
    outwards = across[: reach * cells.SIDE][::-1], across[-reach * cells.SIDE :]
    depth = round(_RIM * cells.SIDE)
    unlikeness = [
        min(np.abs(near[:depth] - far[shift : shift + depth]).mean() for near, far in (outwards, outwards[::-1]))
        for shift in range(round((_MOST_SPARE + _WHOLE) * cells.SIDE))
    ]
    return int(np.argmin(np.round(unlikeness))) / cells.SIDE


def _usual_box_in_a_wide_tray(frame: Frame, grid: Grid, scores: Scores) -> Block | None:
    """Some trays are wider than their cells. Bare floor is a column only if the rim leaves room for whole ones."""
    has_blocks = np.flatnonzero(scores.filled[1:-1].max(axis=0) > 0.5)
    has_floor = np.flatnonzero(scores.inside[1:-1].mean(axis=0) > _RUNS_ON)
    if not len(has_blocks) or (grid.rows, np.ptp(has_blocks) + 1) != USUAL_BOX or len(has_floor) <= USUAL_BOX[1]:
        return None
    blocks = Block(0, int(has_blocks[0]) - 1, *USUAL_BOX)
    spare = _spare_floor(frame, grid.part(*blocks))
    is_whole_columns = round(spare) > 0 and abs(spare - round(spare)) < _WHOLE
    return None if is_whole_columns else blocks


def _span(inside: Array) -> tuple[int, int]:
    """From the chance that each line is the box's: the first that is, counting the ring as -1, and how many are."""
    lines = len(inside) - 2
    first = 1 if inside[1] < 0.5 else -1 if inside[0] > 0.5 else 0
    last = lines - 2 if inside[-2] < 0.5 else lines if inside[-1] > 0.5 else lines - 1
    count = last - first + 1
    return (first, count) if _SMALLEST_SIDE <= count <= LARGEST_SIDE else (0, lines)


def of_the_box(frame: Frame, grid: Grid, scores: Scores) -> Block:
    """The box's cells as far as these scores tell, counting from the grid's first."""
    row, rows = _span(scores.inside[:, 1:-1].mean(axis=1))
    col, cols = _span(scores.inside[1:-1].mean(axis=0))
    if usual := _usual_box_in_a_wide_tray(frame, grid, scores):
        col, cols = usual.col, usual.width
    return Block(row, col, rows, cols)


def misfit(frame: Frame, grid: Grid, scores: Scores) -> str | None:
    """Why the grid may not be the whole box, and nothing more."""
    core = grid.box.grown(-_OVERHANG * min(grid.pitch))
    if core.overlap(Box.of(frame)).area < 0.999 * core.area:
        return "part of it is out of the picture"
    beyond = [scores.inside[0, 1:-1], scores.inside[-1, 1:-1]]
    if _usual_box_in_a_wide_tray(frame, grid, scores) != Block(0, 0, *grid.shape):
        beyond += [scores.inside[1:-1, 0], scores.inside[1:-1, -1]]
    own = scores.without_ring()
    if own.inside.min() < 0.5 or any(line.mean() > _RUNS_ON for line in beyond):
        return f"it is not plainly a rectangle of at most {LARGEST_SIDE} cells a side"
    if own.filled.min() > 0.5:  # its room may lie in a bare row that passes for the rim
        return f"the part that is {grid.cols} cells wide and {grid.rows} high has no empty cell"
    return None
