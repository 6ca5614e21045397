"""How many rows and columns a box has. Scores here are of a grid with its ring."""

import numpy as np

from autoplay.core.geometry import Array, Box, Frame
from autoplay.core.messages import msg
from autoplay.puzzles.klotski.read import cells
from autoplay.puzzles.klotski.read.cells import Scores
from autoplay.puzzles.klotski.rules import LARGEST_SIDE, USUAL_BOX, Block
from autoplay.vision.cell_grid import Grid

_SMALLEST_SIDE = 3
_RUNS_ON = 0.35  # the chance that the cells along a side are the box's too
_MAY_RUN_ON = 0.01  # and at which the rim is measured, since bare floor may pass for it
_SAME_COLOUR = 16  # levels of 255
_OVERHANG = 0.15  # of a cell, past the frame's edge
_RIM = 0.6  # cells: how much of what lies outside two sides is compared
_MOST_SPARE = 3  # cells of bare floor beside the blocks
_WHOLE = 0.15  # of a cell, by which so much floor may miss a whole number
_FAR_LIKER = 0.6  # of the difference between two sides, that may be left once such floor is skipped
_RIM_EDGE = 12  # levels, across a sixteenth of a cell
_SHADOW = 0.2  # cells, in which the blocks' own edges and shadows lie


def _has_room_for_more(frame: Frame, grid: Grid, axis: int) -> bool:
    """Whether the rim begins whole cells further out on one side than on the other. Axis 0 is across."""
    in_the_picture = _margins(frame, grid)[axis].min() - _WHOLE  # the picture's own edge is no rim
    reach, depth = _MOST_SPARE + 1, round(np.clip(in_the_picture, _WHOLE, _RIM) * cells.SIDE)
    more_rows, more_cols = (reach, 0) if axis else (0, reach)
    longer = grid.part(-more_rows, -more_cols, grid.rows + 2 * more_rows, grid.cols + 2 * more_cols)
    picture = longer.picture(frame, cells.SIDE).swapaxes(0, axis)
    profile = np.median(picture[:: cells.SIDE // 4], axis=0)
    outwards = profile[: reach * cells.SIDE][::-1], profile[-reach * cells.SIDE :]
    unlikeness = np.minimum.reduce(
        [
            np.abs(np.lib.stride_tricks.sliding_window_view(far, depth, axis=0) - near[:depth].T).mean(axis=(1, 2))
            for near, far in (outwards, outwards[::-1])
        ]
    )
    spare = np.argmin(unlikeness.round()) / cells.SIDE
    is_whole = round(spare) > 0 and abs(spare - round(spare)) < _WHOLE
    return bool(is_whole and unlikeness.min() < _FAR_LIKER * unlikeness[0])


def _has_a_bare_line(frame: Frame, grid: Grid, axis: int) -> bool:
    """Whether one side meets its rim at once, and the other only a cell further out. Axis 0 is across.

    It goes by edges alone, since the floor of a glass box has no colour of its own.
    """
    more_rows, more_cols = (2, 0) if axis else (0, 2)
    longer = grid.part(-more_rows, -more_cols, grid.rows + 2 * more_rows, grid.cols + 2 * more_cols)
    picture = longer.picture(frame, cells.SIDE).swapaxes(0, axis)[:: cells.SIDE // 4].astype(int)
    is_an_edge = np.median(np.abs(picture[:, 2:] - picture[:, :-2]).max(axis=2), axis=0) > _RIM_EDGE
    is_an_edge = np.pad(is_an_edge, 1)
    is_by_an_edge = np.convolve(is_an_edge, np.ones(5), "same") > 0
    shadow, rim, reach = round(_SHADOW * cells.SIDE), round(_RIM * cells.SIDE), 2 * cells.SIDE
    for way, margin in zip((1, -1), _margins(frame, grid)[axis][::-1], strict=True):
        near_rim = is_an_edge[::way][:reach][::-1][:rim]
        is_bare = not is_an_edge[::way][-reach:][shadow : cells.SIDE - shadow].any()
        at_once, further_out = (is_by_an_edge[::way][-start:][:rim][near_rim].all() for start in (reach, cells.SIDE))
        if is_bare and further_out and not at_once and margin > 1 + _RIM:
            return True
    return False


def _usual_box_in_a_wide_tray(frame: Frame, grid: Grid, scores: Scores) -> Block | None:
    """Some trays are wider than their cells. Bare floor is a column only if the rim leaves room for whole ones."""
    has_blocks = np.flatnonzero(scores.filled[1:-1].max(axis=0) > 0.5)
    has_floor = np.flatnonzero(scores.inside[1:-1].mean(axis=0) > _RUNS_ON)
    if not len(has_blocks) or (grid.rows, int(np.ptp(has_blocks)) + 1) != USUAL_BOX or len(has_floor) <= USUAL_BOX[1]:
        return None
    blocks = Block(0, int(has_blocks[0]) - 1, *USUAL_BOX)
    return None if _has_room_for_more(frame, grid.part(*blocks), axis=0) else blocks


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


def _margins(frame: Frame, grid: Grid) -> Array:
    """In cells, to the picture's edges: left and right, and above and below."""
    x, y, width, height = grid.box
    return np.array([(x, frame.shape[1] - x - width), (y, frame.shape[0] - y - height)]) / min(grid.pitch)


def _axes_with_floor_beyond(frame: Frame, grid: Grid, scores: Scores) -> list[int]:
    """Those along which the ring may be bare floor: the network half thinks so, or it has an empty cell's colour."""
    colours = grid.with_ring().picture(frame, 3)[1::3, 1::3].astype(float)  # of each cell's middle
    floors = colours[1:-1, 1:-1][scores.without_ring().filled < 0.5]
    is_like_floor = (np.abs(colours[:, :, None] - floors).max(axis=3) < _SAME_COLOUR).any(axis=2)
    axes = []
    for axis, margins in enumerate(_margins(frame, grid)):
        has_a_rim = margins.min() > _RIM / 2  # else a page of the floor's colour would pass for a tray
        may_be_floor = (is_like_floor & has_a_rim) | (scores.inside > _MAY_RUN_ON)
        ring = may_be_floor[[0, -1], 1:-1] if axis else may_be_floor[1:-1, [0, -1]].T
        if ring.mean(axis=1).max() > 0.5:
            axes.append(axis)
    return axes


def _is_cut_off(frame: Frame, grid: Grid) -> bool:
    """A part of a row passes for the rim, so an unusual box may not lie at one edge of the picture alone."""
    core = grid.box.grown(-_OVERHANG * min(grid.pitch))
    if core.overlap(Box.of(frame)).area < 0.999 * core.area:
        return True
    margins = _margins(frame, grid)
    is_lopsided = (margins.min(axis=1) < 1) & (np.ptp(margins, axis=1) > 0.5)
    return grid.shape != USUAL_BOX and bool(is_lopsided.any())


def misfit(frame: Frame, grid: Grid, scores: Scores) -> str | None:
    """Why the grid may not be the whole box, and nothing more."""
    if _is_cut_off(frame, grid):
        return msg("part of it may be out of the picture")
    beyond = [scores.inside[0, 1:-1], scores.inside[-1, 1:-1]]
    if _usual_box_in_a_wide_tray(frame, grid, scores) != Block(0, 0, *grid.shape):
        beyond += [scores.inside[1:-1, 0], scores.inside[1:-1, -1]]
    own = scores.without_ring()
    if own.inside.min() < 0.5 or any(line.mean() > _RUNS_ON for line in beyond):
        return msg("it is not plainly a rectangle of at most {most} cells a side", most=LARGEST_SIDE)
    with_floor_beyond = _axes_with_floor_beyond(frame, grid, scores)
    for axis in (0, 1):
        has_room = axis in with_floor_beyond and _has_room_for_more(frame, grid, axis)
        if has_room or (grid.shape != USUAL_BOX and _has_a_bare_line(frame, grid, axis)):
            return (
                msg("it may have one more row, which is empty")
                if axis
                else msg("it may have one more column, which is empty")
            )
    if own.filled.min() > 0.5:  # its room may lie in a bare row that passes for the rim
        return msg(
            "the part that is {cols} cells wide and {rows} high has no empty cell", cols=grid.cols, rows=grid.rows
        )
    return None
