"""A frame of walls round a layout. A gap in it is the exit."""

from autoplay.puzzles.klotski.parse.rows import WALL, Marks
from autoplay.puzzles.klotski.rules import EMPTY, Block, Cell, Shape


def split(grid: Marks) -> tuple[Marks, list[Cell]]:
    """The box, and the cells of the gap, counted from the box's corner."""
    if not any(WALL in row for row in grid):
        return grid, []
    inside = [row[1:-1] for row in grid[1:-1]]
    frame = {
        (row - 1, col - 1): mark
        for row, marks in enumerate(grid)
        for col, mark in enumerate(marks)
        if row in (0, len(grid) - 1) or col in (0, len(marks) - 1)
    }
    is_a_frame = set(frame.values()) <= {WALL, EMPTY} and len(set(map(len, grid))) == 1
    if not is_a_frame or any(WALL in row for row in inside):
        raise ValueError("walls may only frame the box, with a gap for the exit, as in ######/#ABBC#/.../##..##")
    return inside, [cell for cell, mark in frame.items() if mark == EMPTY]


def exit_at(gap: list[Cell], box: Shape, shape: Shape) -> Cell:
    """Where a target of this shape stands before the gap."""
    opening = Block.around(gap)
    is_across = opening.row in (-1, box[0]) and opening.shape == (1, shape[1])
    is_upright = opening.col in (-1, box[1]) and opening.shape == (shape[0], 1)
    if len(gap) != len(opening.cells()) or not (is_across or is_upright):
        raise ValueError("the wall must have one gap, as wide as the target, or none")
    return min(max(opening.row, 0), box[0] - shape[0]), min(max(opening.col, 0), box[1] - shape[1])
