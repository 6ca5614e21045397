"""Boards and their solutions, drawn for people."""

from collections.abc import Callable, Iterator
from functools import partial
from itertools import chain

import cv2
import numpy as np

from autoplay.core.geometry import Box, Frame
from autoplay.puzzles import animations, sheets
from autoplay.puzzles.kind import Drawing, Sketch
from autoplay.puzzles.sliding import rules
from autoplay.puzzles.sliding.rules import Cells, Slides, Sliding
from autoplay.vision import annotate

_BOARD_SIDE, _PANEL_SIDE = 640, 220  # pixels
_MARGIN = 16  # pixels
_PAGE = 248
_WAYS = {"left": (-1, 0), "right": (1, 0), "up": (0, -1), "down": (0, 1)}

Painter = Callable[[Cells], tuple[Frame, Box]]  # a position -> its picture, and the board's place in that


def _cell(board: Box, index: int, rows: int, cols: int) -> Box:
    width, height = board.width / cols, board.height / rows
    return Box(board.x + index % cols * width, board.y + index // cols * height, width, height)


def overlay(frame: Frame, puzzle: Sliding) -> Frame:
    """Each number as read, in its tile's corner. A picture is also shown put together, beside the frame."""
    board, (rows, cols) = Box(*puzzle.board) if puzzle.board else Box.of(frame), rules.shape(puzzle)
    cells = [_cell(board, index, rows, cols) for index in range(rows * cols)]
    marked = annotate.outline(frame, cells, annotate.GOOD)
    size = max(9, min(cells[0][2:]) / 6)
    for cell, tile in zip(cells, rules.flatten(puzzle.tiles), strict=True):
        annotate.badge(marked, "_" if tile is None else str(tile), (cell.x + size, cell.y + size), size, annotate.GOOD)
    if not puzzle.picture:
        return marked
    whole = board.cut(_rearranged(puzzle, frame, board, rules.goal_of(puzzle))[0])
    top = min(max(0, round(board.y)), len(frame) - len(whole))
    sides = top, len(frame) - len(whole) - top, _MARGIN, _MARGIN
    return np.hstack([marked, cv2.copyMakeBorder(whole, *sides, cv2.BORDER_CONSTANT, value=(_PAGE,) * 3)])


def _plain(puzzle: Sliding, side: int, cells: Cells) -> tuple[Frame, Box]:
    rows, cols = rules.shape(puzzle)
    unit = min(90, max(30, side // max(rows, cols)))
    board = Box(14, 14, cols * unit, rows * unit)
    frame = np.full((rows * unit + 20, cols * unit + 28, 3), _PAGE, np.uint8)
    for index, (tile, wanted) in enumerate(zip(cells, rules.goal_of(puzzle), strict=True)):
        if tile is not None:
            cell = _cell(board, index, rows, cols)
            annotate.slab(frame, cell.grown(-2), unit / 10, annotate.GOOD if tile == wanted else annotate.ROUTE)
            annotate.text(frame, str(tile), cell.centre, 0.42 * unit, annotate.WHITE)
    return frame, board


def _rearranged(puzzle: Sliding, screenshot: Frame, board: Box, cells: Cells) -> tuple[Frame, Box]:
    """The screenshot, with its own tiles put where this position has them."""
    rows, cols = rules.shape(puzzle)
    start = rules.flatten(puzzle.tiles)
    frame = screenshot.copy()
    for index, tile in enumerate(cells):
        if tile != start[index]:
            place = _cell(board, index, rows, cols).cut(frame)
            place[:] = cv2.resize(_cell(board, start.index(tile), rows, cols).cut(screenshot), place.shape[1::-1])
    return frame, board


def _mark(frame: Frame, cell: Box, way: str) -> None:
    unit = min(cell.width, cell.height)
    cv2.rectangle(frame, cell.grown(-2).rounded(), annotate.MARK, max(2, round(unit / 16)))
    heading = np.array(_WAYS[way], float)
    annotate.arrowhead(frame, cell.centre + heading * (0.6 * np.array(cell[2:])), heading, unit / 6, annotate.MARK)


def _frames(puzzle: Sliding, solution: Slides, paint: Painter) -> Iterator[Frame]:
    """The position before each step, with the tile to move marked; and last the goal."""
    for number, step in enumerate(chain(rules.steps(puzzle, solution), [None]), 1):
        frame, board = paint(step.before if step else rules.goal_of(puzzle))
        if step:
            _mark(frame, _cell(board, step.cell, *rules.shape(puzzle)), step.way)
        yield annotate.captioned(frame, f"{number}. tile {step.tile} {step.way}" if step else "solved")


def _count(solution: Slides) -> int:
    return 1 + (solution.clicks if solution.by_clicks else len(solution.moves))


def picture(puzzle: Sliding, solution: Slides, screenshot: Frame | None) -> Drawing:
    """A frame for each step, as far as there is room."""
    paint: Painter = partial(_plain, puzzle, _BOARD_SIDE)
    if screenshot is not None and puzzle.board:
        paint = partial(_rearranged, puzzle, *animations.fitted(screenshot, Box(*puzzle.board), _count(solution)))
    return animations.animation(_frames(puzzle, solution, paint), _count(solution))


def sheet(puzzle: Sliding, solution: Slides) -> Drawing:
    return sheets.sheet(_frames(puzzle, solution, partial(_plain, puzzle, _PANEL_SIDE)), _count(solution))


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
