"""A grid as read, in shapes."""

from collections.abc import Mapping

from autoplay.core.geometry import Box, Point
from autoplay.core.messages import msg
from autoplay.puzzles import outlines
from autoplay.puzzles.fill import rules
from autoplay.puzzles.fill.rules import Cell, Fill, Wall
from autoplay.puzzles.outlines import Outline, Shape
from autoplay.vision.cell_grid import Grid


def shared_side(grid: Grid, wall: Wall) -> tuple[Point, Point]:
    first, second = sorted(wall)
    x, y, width, height = grid.cell(second)
    return (x, y), (x, y + height) if first[0] == second[0] else (x + width, y)


def shapes(grid: Grid, puzzle: Fill, numbers: Mapping[Cell, int]) -> list[Shape]:
    """The numbers are given apart from the puzzle, since those of a draft may have gaps."""
    pitch = min(grid.pitch)
    size, stroke = pitch / 4.5, pitch / 25
    found = [
        outlines.rectangle("hole" if sign == rules.HOLE else "cell", grid.cell((row, col)).grown(-pitch / 9), stroke)
        for row, signs in enumerate(puzzle.cells)
        for col, sign in enumerate(signs)
    ]
    found += [outlines.through("polyline", "wall", shared_side(grid, wall), pitch / 9) for wall in puzzle.walls]
    labels: dict[Cell, str] = {}
    if puzzle.end:
        found.append(outlines.rectangle("end", grid.cell(puzzle.end).grown(-pitch / 4), 1.5 * stroke))
        labels[puzzle.end] = msg("E")
    if first := puzzle.start or next((cell for cell in numbers if numbers[cell] == 1), None):
        found.append(outlines.circle("start", grid.cell(first).centre, pitch / 3.5, 1.5 * stroke))
        labels[first] = msg("S")
    labels |= {cell: str(number) for cell, number in numbers.items()}
    for cell, label in labels.items():
        found += outlines.corner_badge(label, grid.cell(cell), size)
    return found


def outline(puzzle: Fill, frame_box: Box | None = None) -> Outline:
    grid = outlines.grid_of(puzzle.board, rules.shape(puzzle), frame_box)
    numbers = {cell: number for number, cell in enumerate(puzzle.waypoints, 1)}
    return Outline(frame_box or outlines.around(grid), shapes(grid, puzzle, numbers))
