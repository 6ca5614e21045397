"""Layouts and their solutions, drawn for people."""

import html
from collections.abc import Callable, Iterator, Mapping
from functools import partial
from itertools import accumulate

import cv2
import numpy as np

from autoplay.core.geometry import Box, Colour, Frame
from autoplay.puzzles import animations, sheets
from autoplay.puzzles.kind import Drawing, Sketch
from autoplay.puzzles.klotski import rules, text
from autoplay.puzzles.klotski.rules import Block, Klotski, Shift, Shifts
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
    """The usual colour of the empty cells, which may carry words or a pattern."""
    cells = Block(0, 0, *rules.shape(puzzle)).cells()
    empty = [Block(row, col, 1, 1) for row, col in cells if puzzle.blocks[row][col] == rules.EMPTY]
    pixels = np.concatenate([_place(puzzle, board, cell).cut(screenshot).reshape(-1, 3) for cell in empty])
    blue, green, red = np.median(pixels[::7], axis=0) if len(pixels) else _FLOOR
    return int(blue), int(green), int(red)


def _mark(frame: Frame, puzzle: Klotski, board: Box, block: Block, move: Shift) -> None:
    """A frame round the block, and an arrow along its way."""
    pitch = _pitch(puzzle, board)
    thickness = max(2, round(pitch / 16))
    cv2.rectangle(frame, _place(puzzle, board, block).grown(-2).rounded(), annotate.MARK, thickness)
    way = np.array([_place(puzzle, board, at).centre for at in accumulate(move.steps, Block.shifted, initial=block)])
    way[0] += 0.3 * (way[1] - way[0])  # clear of the letter
    annotate.line(frame, way, thickness, annotate.MARK)
    annotate.arrowhead(frame, way[-1], way[-1] - way[-2], pitch / 5, annotate.MARK)


def _frames(puzzle: Klotski, solution: Shifts, paint: Painter) -> Iterator[Frame]:
    """The position before each move, with that move marked; and last the goal."""
    positions, labels = rules.replay(puzzle, solution.moves), _labels(puzzle)
    for number, (position, move) in enumerate(zip(positions, solution.moves, strict=False), 1):
        frame, board = paint(position)
        _mark(frame, puzzle, board, position[move.block], move)
        caption = f"{number}. {labels[move.block]} {text.ways(move)}"
        has_room = 8 * len(caption) < frame.shape[1]
        yield annotate.captioned(frame, caption if has_room else f"{number}. {labels[move.block]} along the arrow")
    yield annotate.captioned(paint(positions[-1])[0], "solved")


def picture(puzzle: Klotski, solution: Shifts, screenshot: Frame | None) -> Drawing:
    """A frame for each move, as far as there is room."""
    count = len(solution.moves) + 1
    paint: Painter = partial(_plain, puzzle, _CELL)
    if screenshot is not None and puzzle.board:
        paint = partial(_rearranged, puzzle, *animations.fitted(screenshot, Box(*puzzle.board), count))
    return animations.animation(_frames(puzzle, solution, paint), count)


def sheet(puzzle: Klotski, solution: Shifts) -> Drawing:
    return sheets.sheet(_frames(puzzle, solution, partial(_plain, puzzle, _PANEL_CELL)), len(solution.moves) + 1)


def _rect(place: Box, extra: str = "") -> str:
    return f'<rect x="{place.x:g}" y="{place.y:g}" width="{place.width:g}" height="{place.height:g}" rx="1"{extra}/>'


def sketch(puzzle: Klotski, solution: Shifts) -> Sketch:
    """A cell is 10 units wide."""
    rows, cols = rules.shape(puzzle)
    board = Box(0, 0, 10 * cols, 10 * rows)
    start, *later = rules.replay(puzzle, solution.moves)
    pieces = []
    for letter, block in start.items():
        place = _place(puzzle, board, block).grown(-0.4)
        face = _rect(place, ' stroke="#c62f2f" stroke-width="0.5"' if letter == puzzle.target else "")
        name = html.escape(text.name_of(puzzle, letter))
        x, y = place.centre
        label = f'<text x="{x:g}" y="{y:g}" font-size="4">{name}</text>'
        pieces.append(f'<g class="tile">{face}{label}</g>')
    dashes = ' fill="none" stroke="#c62f2f" stroke-width="0.3" stroke-dasharray="1"'
    pieces.append(_rect(_place(puzzle, board, _at_exit(puzzle)), dashes))
    steps = []
    for move, position in zip(solution.moves, later, strict=True):
        down, across = 10 * np.subtract(position[move.block].corner, start[move.block].corner)
        caption = f"{text.name_of(puzzle, move.block)} {text.ways(move)}"
        steps.append([caption, [list(start).index(move.block), f"translate:{across}px {down}px"]])
    return Sketch(board.grown(2), pieces, steps)
