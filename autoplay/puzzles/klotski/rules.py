"""The rules of Klotski.

The *box* is a grid of cells, and a *block* a rectangle of them, known by its *letter*. The *target* is the block
whose top-left cell must reach the *exit*. A *step* shifts a block by one cell, and a *move* is all the steps that
one block makes in a row. Rows and columns count from 0, except in messages for people.
"""

from __future__ import annotations

import functools
import string
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Annotated, Any, Literal, NamedTuple, Self

from pydantic import Field, StringConstraints, model_validator

from autoplay.core.geometry import Box
from autoplay.core.messages import joined, msg
from autoplay.puzzles import words
from autoplay.puzzles.reading import Puzzle, Solution
from autoplay.puzzles.words import cell_name as cell_name

USUAL_BOX = 5, 4  # rows, columns
LARGEST_SIDE = 8
LONGEST_NAME = 20
EMPTY = "."
LETTERS = string.ascii_uppercase + string.ascii_lowercase + "123456789@$&"  # one for each cell of the largest box

Cell = tuple[int, int]  # row, column
Shape = tuple[int, int]  # rows, columns
Way = Literal["up", "down", "left", "right"]
WAYS: dict[Way, tuple[int, int]] = {"up": (-1, 0), "down": (1, 0), "left": (0, -1), "right": (0, 1)}


class Block(NamedTuple):
    """Blocks sort in reading order."""

    row: int
    col: int
    height: int
    width: int

    @classmethod
    def around(cls, cells: Sequence[Cell]) -> Block:
        """The least block that covers them."""
        rows = [row for row, _ in cells]
        cols = [col for _, col in cells]
        return cls(min(rows), min(cols), max(rows) - min(rows) + 1, max(cols) - min(cols) + 1)

    @property
    def corner(self) -> Cell:
        return self.row, self.col

    @property
    def shape(self) -> Shape:
        return self.height, self.width

    def cells(self) -> list[Cell]:
        return [(self.row + down, self.col + across) for down in range(self.height) for across in range(self.width)]

    def shifted(self, way: Way) -> Block:
        down, across = WAYS[way]
        return Block(self.row + down, self.col + across, self.height, self.width)

    def is_inside(self, box: Shape) -> bool:
        return 0 <= self.row <= box[0] - self.height and 0 <= self.col <= box[1] - self.width


@functools.lru_cache(maxsize=4096)
def covered(block: Block) -> frozenset[Cell]:
    """Its cells as a set. Making these anew would take a fifth of the time to solve a usual layout."""
    return frozenset(block.cells())


def check_shape(rows: Sequence[Sequence[str]]) -> None:
    if not rows:
        raise ValueError(msg("the box has no rows"))
    cols = Counter(map(len, rows)).most_common(1)[0][0]
    for index, row in enumerate(rows):
        if len(row) != cols:
            fault = msg(
                "row {row} has {cells} where the others have {cols}",
                row=index + 1,
                cells=words.cells(len(row)),
                cols=cols,
            )
            hint = msg("an empty cell is {empty!r}", empty=EMPTY)
            raise ValueError(joined("; ", [fault, hint]) if len(row) < cols else fault)
    if not (1 <= len(rows) <= LARGEST_SIDE and 1 <= cols <= LARGEST_SIDE):
        raise ValueError(
            msg(
                "the box is {cols} wide and {rows} high; each side must be from 1 to {most}",
                cols=cols,
                rows=len(rows),
                most=LARGEST_SIDE,
            )
        )


def cells_by_mark(rows: Sequence[Sequence[str]]) -> dict[str, list[Cell]]:
    """In reading order, and without the empty cells."""
    found: dict[str, list[Cell]] = {}
    for row, marks in enumerate(rows):
        for col, mark in enumerate(marks):
            if mark != EMPTY:
                found.setdefault(mark, []).append((row, col))
    return found


def check_block(letter: str, cells: list[Cell]) -> None:
    if letter.isspace() or not letter.isprintable():
        raise ValueError(
            msg(
                "{letter!r} at {cell} is no letter; an empty cell is {empty!r}",
                letter=letter,
                cell=cell_name(cells[0]),
                empty=EMPTY,
            )
        )
    gaps = [cell for cell in Block.around(cells).cells() if cell not in cells]
    if gaps:
        raise ValueError(
            msg(
                "block {letter} is not a rectangle: it lacks {cell}; two blocks cannot share a letter",
                letter=letter,
                cell=cell_name(gaps[0]),
            )
        )


Name = Annotated[str, StringConstraints(min_length=1, max_length=LONGEST_NAME, pattern=r"^[^\x00-\x1f\x7f]+$")]


class Klotski(Puzzle):
    """A box of sliding blocks."""

    kind: Literal["klotski"] = "klotski"
    blocks: tuple[str, ...] = Field(description="The rows: a letter for each block, and '.' for an empty cell.")
    target: str = Field(description="The letter of the block that must reach the exit.")
    exit: tuple[int, int] = Field(description="The row and column, from 0, that the target's top-left cell must reach.")
    board: tuple[float, float, float, float] | None = Field(
        default=None, description="x, y, width and height of the cells in the frame."
    )
    names: dict[str, Name] | None = Field(default=None, description="What blocks are called, by their letters.")

    @model_validator(mode="after")
    def _check(self) -> Self:
        check_shape(self.blocks)
        for letter, cells in cells_by_mark(self.blocks).items():
            check_block(letter, cells)
        blocks = blocks_of(self)
        if not blocks:
            raise ValueError(msg("the box holds no block"))
        if self.target not in blocks:
            raise ValueError(
                msg(
                    "the target {target!r} is none of the blocks {blocks}",
                    target=self.target[:LONGEST_NAME],
                    blocks=joined(", ", blocks),
                )
            )
        _check_exit(self, blocks[self.target])
        for letter in self.names or ():
            if letter not in blocks:
                raise ValueError(msg("there is a name for {letter!r}, but no such block", letter=letter[:LONGEST_NAME]))
        if self.board is not None and min(self.board[2:]) <= 0:
            raise ValueError(msg("the board's width and height must be above 0"))
        return self


def _check_exit(puzzle: Klotski, target: Block) -> None:
    rows, cols = shape(puzzle)
    if not Block(*puzzle.exit, *target.shape).is_inside((rows, cols)):
        raise ValueError(
            msg(
                "at the exit {exit} the target would stick out of the box; counting from 0, "
                "its top-left cell can reach row {row} and column {column} at most",
                exit=list(puzzle.exit),
                row=rows - target.height,
                column=cols - target.width,
            )
        )


@dataclass(frozen=True)
class Shift:
    """One move."""

    block: str
    steps: tuple[Way, ...]


@dataclass(frozen=True, kw_only=True)
class Shifts(Solution):
    moves: list[Shift] = field(default_factory=list)
    optimal: bool = False
    by_steps: bool = False  # they were what was kept few, and what `optimal` speaks of

    @property
    def step_count(self) -> int:
        return sum(len(move.steps) for move in self.moves)

    def _steps(self) -> dict[str, Any]:
        moves = [{"block": move.block, "steps": list(move.steps)} for move in self.moves]
        return {"moves": moves, "optimal": self.optimal}


def shape(puzzle: Klotski) -> Shape:
    return len(puzzle.blocks), len(puzzle.blocks[0])


def blocks_of(puzzle: Klotski) -> dict[str, Block]:
    """By their letters, in reading order."""
    return {letter: Block.around(cells) for letter, cells in cells_by_mark(puzzle.blocks).items()}


def is_solved(puzzle: Klotski) -> bool:
    return blocks_of(puzzle)[puzzle.target].corner == puzzle.exit


def is_same_layout(one: Klotski, other: Klotski) -> bool:
    """Whatever the blocks are called."""
    ours, theirs = blocks_of(one), blocks_of(other)
    has_same_goal = ours[one.target] == theirs[other.target] and one.exit == other.exit
    return shape(one) == shape(other) and has_same_goal and set(ours.values()) == set(theirs.values())


def usual_exit(shape: Shape, target_shape: Shape) -> Cell:
    """The middle of the bottom side, or half a cell to the left of it."""
    return shape[0] - target_shape[0], (shape[1] - target_shape[1]) // 2


def rows_of(shape: Shape, blocks: Mapping[str, Block]) -> tuple[str, ...]:
    """Raises ValueError if blocks overlap or stick out."""
    rows = [[EMPTY] * shape[1] for _ in range(shape[0])]
    for letter, block in blocks.items():
        if not block.is_inside(shape):
            raise ValueError(msg("block {letter} sticks out of the box", letter=letter))
        for row, col in block.cells():
            if rows[row][col] != EMPTY:
                raise ValueError(
                    msg(
                        "blocks {other} and {letter} overlap at {cell}",
                        other=rows[row][col],
                        letter=letter,
                        cell=cell_name((row, col)),
                    )
                )
            rows[row][col] = letter
    return tuple("".join(row) for row in rows)


def laid_out(shape: Shape, blocks: Iterable[Block], target: Block, exit: Cell, board: Box | None = None) -> Klotski:
    """The blocks, of which the target is one, get their letters in reading order."""
    in_order = sorted(blocks)
    if target not in in_order:
        raise ValueError(msg("the target is none of the blocks"))
    lettered = {LETTERS[index]: block for index, block in enumerate(in_order)}
    return Klotski(blocks=rows_of(shape, lettered), target=LETTERS[in_order.index(target)], exit=exit, board=board)


def replay(puzzle: Klotski, moves: Iterable[Shift]) -> list[dict[str, Block]]:
    """The blocks at the start and after each move. Raises ValueError unless the moves solve the puzzle."""
    box = shape(puzzle)
    blocks = blocks_of(puzzle)
    taken = {cell for block in blocks.values() for cell in block.cells()}
    positions = [blocks]
    for move in moves:
        block = blocks[move.block]
        taken -= covered(block)
        for way in move.steps:
            block = block.shifted(way)
            if not block.is_inside(box) or not taken.isdisjoint(covered(block)):
                raise ValueError(msg("block {letter} has no room to go {way}", letter=move.block, way=words.WAYS[way]))
        taken |= covered(block)
        blocks = {**blocks, move.block: block}
        positions.append(blocks)
    if blocks[puzzle.target].corner != puzzle.exit:
        raise ValueError(msg("the moves do not bring the target to the exit"))
    return positions
