"""A grid of marks -> blocks, each with what it is called.

A letter or a number is one block. A name may serve several: soldiers have one cell each, and generals two.
Arrowheads are the two ends of a block, as in <> and ^ over v.
"""

import re
from collections.abc import Iterator
from itertools import islice

from autoplay.core.messages import msg
from autoplay.puzzles.klotski import rules
from autoplay.puzzles.klotski.parse import names
from autoplay.puzzles.klotski.parse.rows import Marks
from autoplay.puzzles.klotski.rules import EMPTY, USUAL_BOX, Block, Cell, Shape

_ARROWHEADS = {"<": (">", names.LYING), "^": ("v", names.STANDING)}
_ONE_BLOCK = msg("in a layout a number stands for one block, not for a shape, as in 1223/1223/4556/4786/9..A")
_ONE_NAME = msg("write one character in all the cells of a block, and 卒 for a small one")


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


def _blocks_of(mark: str, cells: list[Cell], has_arrowheads: bool) -> list[Block]:
    block = Block.around(cells)
    is_a_rectangle = len(block.cells()) == len(cells)
    if mark.lower() in names.SOLDIERS or (has_arrowheads and not (is_a_rectangle and min(block.shape) > 1)):
        return [Block(*cell, 1, 1) for cell in cells]
    pairings = list(islice(_pairings(cells, names.POSTURES.get(names.who(mark), [])), 2))
    if len(pairings) > 1:
        raise ValueError(
            msg("the cells of {mark} can be cut into blocks in several ways; give each a name of its own", mark=mark)
        )
    if pairings:
        return pairings[0]
    if not (any(map(str.isalnum, mark)) or mark in rules.LETTERS + "*"):
        raise ValueError(
            msg(
                "{mark!r} at {cell} is no letter or name; an empty cell is '.'",
                mark=mark[:20],
                cell=rules.cell_name(cells[0]),
            )
        )
    if mark.isdecimal() and not is_a_rectangle:
        raise ValueError(msg("block {mark} is not a rectangle; {how}", mark=mark[:20], how=_ONE_BLOCK))
    rules.check_block(mark[: rules.LONGEST_NAME], cells)
    return [block]


def _take_arrowheads(places: dict[str, list[Cell]]) -> list[Block]:
    found = []
    for first, (second, (down, across)) in _ARROWHEADS.items():
        if first in places:
            starts, ends = places.pop(first), places.pop(second, None) or places.pop(second.upper(), [])
            if [(row + down, col + across) for row, col in starts] != ends:
                raise ValueError(
                    msg("each {first} needs its {second} beside it, as in <> and ^ over v", first=first, second=second)
                )
            found += [Block.around(pair) for pair in zip(starts, ends, strict=True)]
    return found


def _name(marks: list[str]) -> str:
    is_spelt_out = names.who(marks[0]) == names.who("".join(marks))
    return ("".join(marks) if is_spelt_out else max(marks, key=len))[: rules.LONGEST_NAME]


def named_blocks(grid: Marks) -> dict[Block, str]:
    """In reading order."""
    places = rules.cells_by_mark([[names.who(mark) for mark in row] for row in grid])
    paired = _take_arrowheads(places)
    others = [
        one for cells in places.values() for one in _blocks_of(grid[cells[0][0]][cells[0][1]], cells, bool(paired))
    ]
    typed = {block: list(dict.fromkeys(grid[r][c] for r, c in block.cells())) for block in sorted(paired + others)}
    are_names_spelt_out = any(len(marks) > 1 for marks in typed.values())
    for block, (mark, *_) in typed.items() if are_names_spelt_out else ():
        if block.shape == (1, 1) and re.fullmatch("[\u3400-\u9fff]", mark) and mark not in names.SMALL:
            raise ValueError(
                msg(
                    "{mark} at {cell} may be a small block or half of a name; {how}",
                    mark=mark,
                    cell=rules.cell_name(block.corner),
                    how=_ONE_NAME,
                )
            )
    return {block: _name(marks) for block, marks in typed.items()}


def check_notation(named: dict[Block, str], box: Shape, is_target_stated: bool) -> None:
    """Some notations give a layout that is whole, but is not the one that was meant."""
    marks = {mark: block for block, mark in named.items()}
    if {"Z", "z"} <= marks.keys():  # then every letter is needed
        return
    is_full = sum(len(block.cells()) for block in named) == box[0] * box[1]
    has_soldiers = any(block.shape == (1, 1) for block in named)
    for mark, block in marks.items():
        if is_full and mark in ("x", "X", "o", "O"):
            raise ValueError(
                msg("the box has no empty cell; if {mark} is one, write it as {empty!r}", mark=mark, empty=EMPTY)
            )
        may_be_soldiers = box == USUAL_BOX and sorted(block.shape) == [1, 4] and not has_soldiers
        if may_be_soldiers and (mark.isdecimal() or not is_target_stated):
            raise ValueError(
                msg("{mark} may be one block or four; give each block its own letter, and add 'target:'", mark=mark)
            )
        if mark.isupper() and mark.lower() in marks:
            cells = block.cells() + marks[mark.lower()].cells()
            if len(Block.around(cells).cells()) == len(cells):
                raise ValueError(
                    msg(
                        "{upper} and {lower} touch; write one block in one case, or use other letters",
                        upper=mark,
                        lower=mark.lower(),
                    )
                )
