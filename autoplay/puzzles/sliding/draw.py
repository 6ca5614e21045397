"""Boards and their solutions, drawn for people."""

import numpy as np

from autoplay.geometry import Box, Frame
from autoplay.puzzles.kind import Sketch
from autoplay.puzzles.sliding import rules
from autoplay.puzzles.sliding.rules import Cells, Slides, Sliding
from autoplay.vision import annotate

_MOST_FRAMES = 400


def _cell(board: Box, index: int, rows: int, cols: int) -> Box:
    width, height = board.width / cols, board.height / rows
    return Box(board.x + index % cols * width, board.y + index // cols * height, width, height)


def overlay(frame: Frame, puzzle: Sliding, solution: Slides | None) -> Frame:
    """Each number as read, in its tile's corner. A solution is the blank's route, from green to red."""
    board, (rows, cols) = Box(*puzzle.board) if puzzle.board else Box.of(frame), rules.shape(puzzle)
    cells = [_cell(board, index, rows, cols) for index in range(rows * cols)]
    marked, unit = annotate.outline(frame, cells, annotate.GOOD), min(cells[0][2:])
    if solution and solution.moves:
        route = rules.blank_route(puzzle, solution.moves)
        # The route drifts across the cells as it goes, so that steps over the same ground stay apart.
        points = np.array([cells[cell].centre for cell in route]) + np.linspace(-0.3, 0.3, len(route))[:, None] * unit
        for step, share in enumerate(np.linspace(0, 1, len(route) - 1)):
            blue, green, red = (round(a + (b - a) * share) for a, b in zip(annotate.GOOD, annotate.DOUBT, strict=True))
            annotate.line(marked, points[step : step + 2], max(1, unit / 45), (blue, green, red))
        annotate.dot(marked, points[0], unit / 14, annotate.GOOD)
    for cell, tile in zip(cells, rules.flatten(puzzle.tiles), strict=True):
        size = max(9, unit / 6)
        annotate.badge(marked, "_" if tile is None else str(tile), (cell.x + size, cell.y + size), size, annotate.GOOD)
    return marked


def _board(cells: Cells, goal: Cells, rows: int, cols: int, caption: str) -> Frame:
    unit = min(90, 640 // max(rows, cols))
    frame = np.full((rows * unit + 56, cols * unit + 20, 3), 248, np.uint8)
    for index, tile in enumerate(cells):
        if tile is not None:
            cell = _cell(Box(10, 10, cols * unit, rows * unit), index, rows, cols)
            annotate.slab(frame, cell.grown(-2), unit / 10, annotate.GOOD if tile == goal[index] else annotate.ROUTE)
            annotate.text(frame, str(tile), cell.centre, 0.42 * unit, annotate.WHITE)
    annotate.text(frame, caption, (frame.shape[1] / 2, frame.shape[0] - 24), 18, (60, 60, 60))
    return frame


def picture(puzzle: Sliding, solution: Slides) -> list[Frame]:
    """A frame for each move; a very long solution skips some."""
    (rows, cols), goal, cells = rules.shape(puzzle), rules.goal_of(puzzle), rules.flatten(puzzle.tiles)
    total, frames = len(solution.moves), []
    for done, cell in enumerate(rules.blank_route(puzzle, solution.moves)):
        cells = rules.slide(cells, cell, cols) if done else cells
        if done % (total // _MOST_FRAMES + 1) == 0 or done == total:
            frames.append(_board(cells, goal, rows, cols, f"move {done} of {total}"))
    return frames


def sketch(puzzle: Sliding, solution: Slides) -> Sketch:
    """A cell is 10 units wide."""
    rows, cols = rules.shape(puzzle)
    starts = {tile: cell for cell, tile in enumerate(rules.flatten(puzzle.tiles)) if tile is not None}
    pieces = []
    for tile, cell in starts.items():
        y, x = (10 * part for part in divmod(cell, cols))
        face = f'<rect x="{x + 0.4}" y="{y + 0.4}" width="9.2" height="9.2" rx="1"/>'
        pieces.append(f'<g class="tile">{face}<text x="{x + 5}" y="{y + 5}" font-size="4">{tile}</text></g>')
    index = {tile: number for number, tile in enumerate(starts)}
    steps = []
    for tile, cell in zip(solution.moves, rules.blank_route(puzzle, solution.moves), strict=False):
        down, across = 10 * np.subtract(divmod(cell, cols), divmod(starts[tile], cols))
        steps.append([f"tile {tile}", [index[tile], f"translate:{across}px {down}px"]])
    return Sketch(Box(0, 0, 10 * cols, 10 * rows).grown(2), pieces, steps)
