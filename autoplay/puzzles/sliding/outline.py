"""A board as read, in shapes."""

from autoplay.core.geometry import Box
from autoplay.puzzles import outlines
from autoplay.puzzles.outlines import Outline, Shape
from autoplay.puzzles.sliding import rules
from autoplay.puzzles.sliding.rules import Cells, Sliding
from autoplay.vision.cell_grid import Grid


def shapes(grid: Grid, cells: Cells) -> list[Shape]:
    pitch = min(grid.pitch)
    found = []
    for index, tile in enumerate(cells):
        place = grid.cell(divmod(index, grid.cols)).grown(-pitch / 25)
        found.append(outlines.rectangle("hole" if tile is None else "cell", place, pitch / 40))
        if tile is not None:
            found += outlines.corner_badge(str(tile), place, pitch / 5.5)
    return found


def outline(puzzle: Sliding, frame_box: Box | None = None) -> Outline:
    grid = outlines.grid_of(puzzle.board, rules.shape(puzzle), frame_box)
    return Outline(frame_box or outlines.around(grid), shapes(grid, rules.flatten(puzzle.tiles)))
