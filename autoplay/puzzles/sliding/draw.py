"""Boards and their solutions, drawn for people."""

from collections.abc import Callable, Iterator
from functools import partial
from itertools import chain

import cv2
import numpy as np

from autoplay.core.geometry import Box, Frame
from autoplay.core.messages import Message, msg
from autoplay.puzzles import animations, sheets, sketches, words
from autoplay.puzzles.kind import Drawing
from autoplay.puzzles.sketches import Sketch, Step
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
    for step in chain(rules.steps(puzzle, solution), [None]):
        frame, board = paint(step.before if step else rules.goal_of(puzzle))
        if step:
            _mark(frame, _cell(board, step.cell, *rules.shape(puzzle)), step.way)
        yield frame


def _count(solution: Slides) -> int:
    return 1 + (solution.clicks if solution.by_clicks else len(solution.moves))


def picture(puzzle: Sliding, solution: Slides, screenshot: Frame | None) -> Drawing:
    """A frame for each step, as far as there is room."""
    paint: Painter = partial(_plain, puzzle, _BOARD_SIDE)
    if screenshot is not None and puzzle.board and sketches.lies_in(screenshot, Box(*puzzle.board)):
        paint = partial(_rearranged, puzzle, *animations.fitted(screenshot, Box(*puzzle.board), _count(solution)))
    return animations.animation(_frames(puzzle, solution, paint), _count(solution))


def sheet(puzzle: Sliding, solution: Slides) -> Drawing:
    steps = (f"{number}. tile {step.tile} {step.way}" for number, step in enumerate(rules.steps(puzzle, solution), 1))
    panels = _frames(puzzle, solution, partial(_plain, puzzle, _PANEL_SIDE))
    return sheets.sheet(panels, chain(steps, ["solved"]), _count(solution))


def _caption(puzzle: Sliding, step: rules.Step, shows_numbers: bool) -> Message:
    way = words.WAYS[step.way]
    if shows_numbers:
        return msg("Slide tile {tile} {way}", tile=step.tile, way=way)
    return msg("Slide the tile at {cell} {way}", cell=rules.cell_name(step.cell, rules.shape(puzzle)[1]), way=way)


def sketch(puzzle: Sliding, solution: Slides, frame: Frame | None = None) -> Sketch:
    rows, cols = rules.shape(puzzle)
    stage = sketches.stage((rows, cols), puzzle.board, frame)
    board, start = stage.grid.box, rules.flatten(puzzle.tiles)
    places = {tile: _cell(board, cell, rows, cols) for cell, tile in enumerate(start) if tile is not None}
    piece_of: dict[int | None, int] = {tile: piece for piece, tile in enumerate(places)}
    steps = []
    for step in rules.steps(puzzle, solution):
        across, down = _WAYS[step.way]
        stride = across + down * cols
        way = np.array([_cell(board, cell, rows, cols).centre for cell in (step.cell, step.cell + stride)])
        run = tuple(piece_of[step.before[cell]] for cell in range(step.cell, step.before.index(None), stride))
        steps.append(Step(_caption(puzzle, step, shows_numbers=stage.picture is None or not puzzle.picture), way, run))
    ground = sketches.rect(board.grown(5), "floor")
    if frame is not None and puzzle.board and stage.picture is not None:
        blank = _cell(Box(*puzzle.board), start.index(None), rows, cols).cut(frame)
        ground = sketches.patch(board, sketches.usual_colour([blank]))
    pieces = tuple(sketches.piece(stage, place, str(tile)) for tile, place in places.items())
    return Sketch(stage.view, stage.picture, steps, ground, pieces)
