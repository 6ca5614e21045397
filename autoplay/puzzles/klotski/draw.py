"""Layouts and their solutions, drawn for people."""

from collections.abc import Callable, Iterator, Mapping
from functools import partial
from itertools import accumulate

import cv2
import numpy as np

from autoplay.core.geometry import Array, Box, Colour, Frame
from autoplay.core.messages import Message, msg
from autoplay.puzzles import animations, sheets, sketches
from autoplay.puzzles.kind import Drawing
from autoplay.puzzles.klotski import rules, text
from autoplay.puzzles.klotski.rules import Block, Klotski, Shift, Shifts
from autoplay.puzzles.sketches import Sketch, Step
from autoplay.vision import annotate

_CELL, _PANEL_CELL = 80, 42  # pixels
_MARGIN = 16  # pixels
_LEAST_WIDTH = 200  # pixels, for the caption
_PAGE = 248
_FLOOR = (228, 226, 224)
_TARGET = (70, 70, 205)
_SMALL, _LARGE = (170, 150, 110), annotate.ROUTE

Position = Mapping[str, Block]
Painter = Callable[[Position], tuple[Frame, Box]]  # a position -> its picture, and the cells' place in that


def _place(puzzle: Klotski, board: Box, block: Block) -> Box:
    rows, cols = rules.shape(puzzle)
    width, height = board.width / cols, board.height / rows
    return Box(board.x + block.col * width, board.y + block.row * height, block.width * width, block.height * height)


def _pitch(puzzle: Klotski, board: Box) -> float:
    return min(_place(puzzle, board, Block(0, 0, 1, 1))[2:])


def _at_exit(puzzle: Klotski) -> Block:
    return Block(*puzzle.exit, *rules.blocks_of(puzzle)[puzzle.target].shape)


def _labels(puzzle: Klotski) -> dict[str, str]:
    """By letter. Our font has only Latin characters."""
    letters = list(rules.blocks_of(puzzle))
    return dict(zip(letters, letters if "".join(letters).isascii() else rules.LETTERS, strict=False))


def overlay(frame: Frame, puzzle: Klotski) -> Frame:
    """Each block as read, with its letter. The target and its place at the exit have a colour of their own."""
    board = Box(*puzzle.board) if puzzle.board else Box.of(frame)
    pitch, labels = _pitch(puzzle, board), _labels(puzzle)
    size = max(9, pitch / 5)
    way_out = _place(puzzle, board, _at_exit(puzzle))
    marked = annotate.outline(frame, [way_out], annotate.MARK)
    for letter, block in rules.blocks_of(puzzle).items():
        place = _place(puzzle, board, block).grown(-pitch / 14)
        colour = annotate.MARK if letter == puzzle.target else annotate.GOOD
        marked = annotate.outline(marked, [place], colour)
        annotate.badge(marked, labels[letter], (place.x + size, place.y + size), size, colour)
    annotate.label(marked, "exit", (way_out.centre[0], way_out.y + way_out.height - size), size, annotate.MARK)
    return marked


def _colour(puzzle: Klotski, letter: str, block: Block) -> Colour:
    if letter == puzzle.target:
        return _TARGET
    return _SMALL if block.shape == (1, 1) else _LARGE


def _plain(puzzle: Klotski, unit: int, position: Position) -> tuple[Frame, Box]:
    rows, cols = rules.shape(puzzle)
    width = max(_LEAST_WIDTH, cols * unit + 2 * _MARGIN)
    board = Box((width - cols * unit) // 2, _MARGIN, cols * unit, rows * unit)
    frame = np.full((rows * unit + _MARGIN + 8, width, 3), _PAGE, np.uint8)
    annotate.slab(frame, board.grown(4), unit / 8, _FLOOR)
    cv2.rectangle(frame, _place(puzzle, board, _at_exit(puzzle)).rounded(), _TARGET, 2)
    labels = _labels(puzzle)
    for letter, block in position.items():
        place = _place(puzzle, board, block)
        annotate.slab(frame, place.grown(-unit / 14), unit / 10, _colour(puzzle, letter, block))
        annotate.text(frame, labels[letter], place.centre, 0.42 * unit, annotate.WHITE)
    return frame, board


def _rearranged(puzzle: Klotski, screenshot: Frame, board: Box, position: Position) -> tuple[Frame, Box]:
    """The screenshot, with its own blocks put where this position has them."""
    start = rules.blocks_of(puzzle)
    frame = screenshot.copy()
    moved = [letter for letter in start if position[letter] != start[letter]]
    for letter in moved:
        _place(puzzle, board, start[letter]).cut(frame)[:] = _floor(puzzle, screenshot, board)
    for letter in moved:
        face = _place(puzzle, board, start[letter]).cut(screenshot)
        place = _place(puzzle, board, position[letter]).cut(frame)
        if face.size and place.size:
            place[:] = cv2.resize(face, place.shape[1::-1])
    return frame, board


def _floor(puzzle: Klotski, screenshot: Frame, board: Box) -> Colour:
    cells = Block(0, 0, *rules.shape(puzzle)).cells()
    empty = [Block(row, col, 1, 1) for row, col in cells if puzzle.blocks[row][col] == rules.EMPTY]
    return sketches.usual_colour([_place(puzzle, board, cell).cut(screenshot) for cell in empty])


def _way(puzzle: Klotski, board: Box, block: Block, move: Shift) -> Array:
    """(steps + 1, 2): where the block's centre goes."""
    return np.array([_place(puzzle, board, at).centre for at in accumulate(move.steps, Block.shifted, initial=block)])


def _mark(frame: Frame, puzzle: Klotski, board: Box, block: Block, move: Shift) -> None:
    """A frame round the block, and an arrow along its way."""
    pitch = _pitch(puzzle, board)
    thickness = max(2, round(pitch / 16))
    cv2.rectangle(frame, _place(puzzle, board, block).grown(-2).rounded(), annotate.MARK, thickness)
    way = _way(puzzle, board, block, move)
    way[0] += 0.3 * (way[1] - way[0])  # clear of the letter
    annotate.line(frame, way, thickness, annotate.MARK)
    annotate.arrowhead(frame, way[-1], way[-1] - way[-2], pitch / 5, annotate.MARK)


def _frames(puzzle: Klotski, solution: Shifts, paint: Painter) -> Iterator[Frame]:
    """The position before each move, with that move marked; and last the goal."""
    positions = rules.replay(puzzle, solution.moves)
    for position, move in zip(positions, solution.moves, strict=False):
        frame, board = paint(position)
        _mark(frame, puzzle, board, position[move.block], move)
        yield frame
    yield paint(positions[-1])[0]


def picture(puzzle: Klotski, solution: Shifts, screenshot: Frame | None) -> Drawing:
    """A frame for each move, as far as there is room."""
    count = len(solution.moves) + 1
    paint: Painter = partial(_plain, puzzle, _CELL)
    if screenshot is not None and puzzle.board and sketches.lies_in(screenshot, Box(*puzzle.board)):
        paint = partial(_rearranged, puzzle, *animations.fitted(screenshot, Box(*puzzle.board), count))
    return animations.animation(_frames(puzzle, solution, paint), count)


def sheet(puzzle: Klotski, solution: Shifts) -> Drawing:
    labels, captions = _labels(puzzle), []
    for number, move in enumerate(solution.moves, 1):
        caption = f"{number}. {labels[move.block]} {text.ways(move)}"
        has_room = 8 * len(caption) < _LEAST_WIDTH
        captions.append(caption if has_room else f"{number}. {labels[move.block]} along the arrow")
    panels = _frames(puzzle, solution, partial(_plain, puzzle, _PANEL_CELL))
    return sheets.sheet(panels, [*captions, "solved"], len(captions) + 1)


def _caption(name: str | None, block: Block, move: Shift) -> Message:
    """A game shows no letters, so with no name the block is told by its place."""
    if name:
        return msg("Slide {name}: {ways}", name=name, ways=text.ways(move))
    return msg("Slide the block at {cell}: {ways}", cell=rules.cell_name(block.corner), ways=text.ways(move))


def sketch(puzzle: Klotski, solution: Shifts, frame: Frame | None = None) -> Sketch:
    stage = sketches.stage(rules.shape(puzzle), puzzle.board, frame)
    board, positions = stage.grid.box, rules.replay(puzzle, solution.moves)
    start = positions[0]
    steps = []
    for move, position in zip(solution.moves, positions, strict=False):
        block = position[move.block]
        name = text.name_of(puzzle, move.block) if stage.picture is None else None
        piece = list(start).index(move.block)
        steps.append(Step(_caption(name, block, move), _way(puzzle, board, block, move), (piece,)))
    ground = sketches.rect(board.grown(5), "floor")
    if frame is not None and puzzle.board and stage.picture is not None:
        ground = sketches.patch(board, _floor(puzzle, frame, Box(*puzzle.board)))
    pieces = []
    for letter, block in start.items():
        role = "target" if letter == puzzle.target else ""
        pieces.append(sketches.piece(stage, _place(puzzle, board, block), text.name_of(puzzle, letter), role))
    way_out = sketches.rect(_place(puzzle, board, _at_exit(puzzle)), "exit")
    return Sketch(stage.view, stage.picture, steps, ground, tuple(pieces), way_out)
