"""A grid of marks -> blocks, each with what it is called.

A letter or a number is one block. A name may serve several: soldiers have one cell each, and generals two.
"""

from collections.abc import Iterator
from itertools import islice

from autoplay.puzzles.klotski import rules
from autoplay.puzzles.klotski.parse import names
from autoplay.puzzles.klotski.rules import WAYS, Block, Cell

Marks = list[list[str]]  # row by row


def _patches(cells: list[Cell]) -> Iterator[list[Cell]]:
    """Groups of cells that hang together, in reading order."""
    left = set(cells)
    while left:
        patch = [min(left)]
        left.remove(patch[0])
        for row, col in patch:  # which grows meanwhile
            beside = left & {(row + down, col + across) for down, across in WAYS.values()}
            left -= beside
            patch += beside
        yield sorted(patch)


def _pairings(cells: list[Cell], postures: list[tuple[int, int]]) -> Iterator[list[Block]]:
    """The ways to cover the cells, which are in reading order, with blocks of two."""
    if not cells:
        yield []
        return
    for down, across in postures:
        pair = [cells[0], (cells[0][0] + down, cells[0][1] + across)]
        if pair[1] in cells:
            for others in _pairings([cell for cell in cells if cell not in pair], postures):
                yield [Block.around(pair), *others]


def _rectangle(mark: str, cells: list[Cell]) -> Block:
    block = Block.around(cells)
    if mark.isdecimal() and len(block.cells()) > len(cells) and len(list(_patches(cells))) > 1:
        raise ValueError(
            f"block {mark[: rules.LONGEST_NAME]} is not a rectangle; in a Klotski layout a number stands for one "
            "block, not for a shape, so give each block its own, as in 1223/1223/4556/4786/9..A"
        )
    rules.check_block(mark[: rules.LONGEST_NAME], cells)
    return block


def _in_patch(mark: str, patch: list[Cell]) -> list[Block]:
    pairings = list(islice(_pairings(patch, names.postures(mark)), 2))
    if len(pairings) > 1:
        raise ValueError(
            f"the {len(patch)} cells of {mark} from {rules.cell_name(patch[0])} can be cut into blocks in several "
            "ways; give each block a name of its own"
        )
    return pairings[0] if pairings else [_rectangle(mark, patch)]


def _blocks_of(mark: str, cells: list[Cell]) -> list[Block]:
    if names.is_a_soldier(mark):
        return [Block(*cell, 1, 1) for cell in cells]
    if names.postures(mark):
        return [block for patch in _patches(cells) for block in _in_patch(mark, patch)]
    return [_rectangle(mark, cells)]


def _as_typed(grid: Marks, block: Block) -> list[str]:
    return list(dict.fromkeys(grid[row][col] for row, col in block.cells()))


def _check_no_half_names(typed: dict[Block, list[str]]) -> None:
    """Where names are spelt over their blocks, a character alone may be half of a name that we do not know."""
    if all(len(marks) == 1 for marks in typed.values()):
        return
    for block, (mark, *_) in typed.items():
        if block.shape == (1, 1) and len(mark) == 1 and names.is_chinese(mark) and not names.is_small(mark):
            raise ValueError(
                f"{mark} at {rules.cell_name(block.corner)} may be a small block or half of a name; "
                "write one character in all the cells of a block, and 卒 for a small one"
            )


def _name(marks: list[str]) -> str:
    is_spelt_out = names.who(marks[0]) == names.who("".join(marks))
    return ("".join(marks) if is_spelt_out else max(marks, key=len))[: rules.LONGEST_NAME]


def named_blocks(grid: Marks) -> dict[Block, str]:
    """In reading order."""
    people = rules.cells_by_mark([[names.who(mark) for mark in row] for row in grid])
    blocks = [block for cells in people.values() for block in _blocks_of(grid[cells[0][0]][cells[0][1]], cells)]
    typed = {block: _as_typed(grid, block) for block in sorted(blocks)}
    _check_no_half_names(typed)
    return {block: _name(marks) for block, marks in typed.items()}
