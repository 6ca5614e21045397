"""Grids and their paths, drawn for people."""

from collections.abc import Iterator, Sequence

import numpy as np

from autoplay.core.geometry import Array, Box, Colour, Frame
from autoplay.core.messages import Message, msg
from autoplay.puzzles import animations, sheets, sketches
from autoplay.puzzles.fill import rules, text
from autoplay.puzzles.fill.rules import Cell, Fill, Route, Wall
from autoplay.puzzles.kind import Drawing
from autoplay.puzzles.sketches import Sketch, Step
from autoplay.vision import annotate
from autoplay.vision.cell_grid import Grid

_SIDE, _PANEL_SIDE = 640, 260  # pixels, of the grid's longer side
_SMALLEST_CELL, _LARGEST_CELL = 16, 72  # pixels
_MARGIN = 16  # pixels
_LEAST_WIDTH = 200  # pixels, for the caption
_MOST_FRAMES = 60  # a longer path is drawn several runs at a time
_PAGE = 248
_FACE, _INK = (222, 218, 214), (50, 45, 40)


def _grid(puzzle: Fill, frame: Frame) -> Grid:
    return Grid(Box(*puzzle.board) if puzzle.board else Box.of(frame), *rules.shape(puzzle))


def _centres(grid: Grid, cells: Sequence[Cell]) -> Array:
    return np.array([grid.cell(cell).centre for cell in cells])


def _wall_ends(grid: Grid, wall: Wall) -> Array:
    """(2, 2): the ends of the side that its cells share."""
    one, other = _centres(grid, wall)
    along = np.abs(np.sign(other - one))[::-1] * grid.pitch / 2
    return (one + other) / 2 + np.array([-along, along])


def _labels(puzzle: Fill) -> dict[Cell, str]:
    ends = {cell: label for cell, label in ((puzzle.end, "E"), (puzzle.start, "S")) if cell}
    return ends | {cell: str(number) for number, cell in enumerate(puzzle.waypoints, 1)}


def _draw_walls(frame: Frame, puzzle: Fill, grid: Grid, colour: Colour) -> None:
    for wall in puzzle.walls:
        annotate.line(frame, _wall_ends(grid, wall), max(2, min(grid.pitch) / 10), colour)


def overlay(frame: Frame, puzzle: Fill) -> Frame:
    """A frame in each cell to visit. The labels are in corners, so that the game's own can be compared with them."""
    grid = _grid(puzzle, frame)
    pitch = min(grid.pitch)
    size = max(9, pitch / 4)
    places = [grid.cell(cell).grown(-pitch / 8) for cell in rules.open_cells(puzzle)]
    marked = annotate.outline(frame, places, annotate.GOOD)
    _draw_walls(marked, puzzle, grid, annotate.MARK)
    for cell, label in _labels(puzzle).items():
        place = grid.cell(cell)
        annotate.badge(marked, label, (place.x + size, place.y + size), size, annotate.MARK)
    return marked


def _plain(puzzle: Fill, side: int) -> tuple[Frame, Grid]:
    rows, cols = rules.shape(puzzle)
    unit = min(_LARGEST_CELL, max(_SMALLEST_CELL, side // max(rows, cols)))
    width = max(_LEAST_WIDTH, cols * unit + 2 * _MARGIN)
    grid = Grid(Box((width - cols * unit) // 2, _MARGIN, cols * unit, rows * unit), rows, cols)
    frame = np.full((rows * unit + _MARGIN + 8, width, 3), _PAGE, np.uint8)
    for cell in rules.open_cells(puzzle):
        annotate.slab(frame, grid.cell(cell).grown(-max(1.5, unit / 16)), unit / 10, _FACE)
    _draw_walls(frame, puzzle, grid, _INK)
    return frame, grid


def _traced(ground: Frame, puzzle: Fill, grid: Grid, path: Sequence[Cell], new_from: int) -> Frame:
    """A copy with the path on it. The part from this index on stands out."""
    frame, pitch = ground.copy(), min(grid.pitch)
    points = _centres(grid, path)
    annotate.line(frame, points, pitch / 6, annotate.ROUTE)
    colour = annotate.MARK if new_from < len(path) - 1 else annotate.ROUTE
    annotate.line(frame, points[new_from:], pitch / 6, colour)
    if len(path) > 1 and path[-1] not in _labels(puzzle):
        annotate.arrowhead(frame, points[-1], points[-1] - points[-2], pitch / 3, colour)
    for cell, label in ({path[0]: "S"} | _labels(puzzle)).items():
        colour = annotate.GOOD if cell == path[0] else _INK
        annotate.badge(frame, label, grid.cell(cell).centre, max(9, 0.36 * pitch), colour)
    return frame


def _stages(solution: Route) -> list[tuple[int, int, str]]:
    """Each is the index of the cell that it starts from and of that which it reaches, and a caption."""
    runs = text.runs(solution.path)
    at_a_time = len(runs) // (_MOST_FRAMES + 1) + 1
    stages = []
    for index in range(0, len(runs), at_a_time):
        some = runs[index : index + at_a_time]
        caption = f"{index + 1}. {some[0]}" if len(some) == 1 else f"runs {index + 1} to {index + len(some)}"
        stages.append((some[0].reached - some[0].steps, some[-1].reached, caption))
    return stages


def _frames(puzzle: Fill, solution: Route, ground: Frame, grid: Grid) -> Iterator[Frame]:
    """The whole path comes first, as a still picture keeps only that."""
    path = solution.path
    yield _traced(ground, puzzle, grid, path, len(path) - 1)
    for first, last, _ in _stages(solution):
        yield _traced(ground, puzzle, grid, path[: last + 1], first)


def picture(puzzle: Fill, solution: Route, screenshot: Frame | None) -> Drawing:
    """The path grows by a run in each frame."""
    count = len(_stages(solution)) + 1
    if screenshot is not None and puzzle.board and sketches.lies_in(screenshot, Box(*puzzle.board)):
        ground, board = animations.fitted(screenshot, Box(*puzzle.board), count)
        grid = Grid(board, *rules.shape(puzzle))
    else:
        ground, grid = _plain(puzzle, _SIDE)
    return animations.animation(_frames(puzzle, solution, ground, grid), count)


def sheet(puzzle: Fill, solution: Route) -> Drawing:
    captions = ["the whole path", *(caption for _, _, caption in _stages(solution))]
    return sheets.sheet(_frames(puzzle, solution, *_plain(puzzle, _PANEL_SIDE)), captions, len(captions))


def _caption(run: text.Run, start: Cell | None) -> Message:
    """`start` is given for the first run."""
    if start is None:
        return msg("Go {run}", run=str(run))
    return msg("Start at {start}, and go {run}", start=rules.cell_name(start), run=str(run))


def sketch(puzzle: Fill, solution: Route, frame: Frame | None = None) -> Sketch:
    """A step is a run."""
    grid, view, picture = sketches.stage(rules.shape(puzzle), puzzle.board, frame)
    path, pitch = solution.path, min(grid.pitch)
    steps: list[Step] = []
    for run in text.runs(path):
        ends = path[run.reached - run.steps], path[run.reached]
        steps.append(Step(_caption(run, None if steps else path[0]), _centres(grid, ends)))
    ground = []
    if picture is None:
        ground += [sketches.rect(grid.cell(cell).grown(-pitch / 20), "cell") for cell in rules.open_cells(puzzle)]
        ground += [sketches.line(_wall_ends(grid, wall), "wall", pitch / 9) for wall in puzzle.walls]
    labels = [sketches.circle(grid.cell(path[0]).centre, 0.38 * pitch, "ring")]
    for cell, label in ({path[0]: "S"} | _labels(puzzle)).items():
        labels.append(sketches.badge(label, grid.cell(cell).centre, 0.3 * pitch, "start" if cell == path[0] else ""))
    return Sketch(view, picture, steps, "".join(ground), labels="".join(labels), pen=pitch / 7, clearance=pitch / 5)
