"""The target and the exit: as they are stated, or the usual ones where those are beyond doubt."""

import re

from autoplay.puzzles.klotski import rules
from autoplay.puzzles.klotski.parse import names
from autoplay.puzzles.klotski.parse.rows import Marks
from autoplay.puzzles.klotski.rules import USUAL_BOX, Block, Cell, Shape
from autoplay.puzzles.typed.document import Statement

_FROM_0 = re.compile(r"(\d{1,3})[\s,;]+(\d{1,3})")
_FROM_1 = re.compile(r"(?:row|第)\s*(\d{1,3})[\s,;行]*(?:column|col|第)\s*(\d{1,3})\s*列?")
_SIDES = {
    "top": "top|up|上",
    "bottom": "bottom|down|下|底",
    "left": "left|左",
    "right": "right|右",
}
_FILLING = r"middle|cent(?:er|re)|corner|side|the|at|on|[\s,中间間方边邊部角-]"
PLACE = rf"(?:{'|'.join(_SIDES.values())}|{_FILLING}|row|column|col|[\d第行列])+?"
_HOW = "write 'exit: bottom', 'exit: top left' or 'exit: row 4, column 2'"


def given_goal(settings: list[Statement], picture: Marks | None, box: Shape) -> dict[str, str]:
    """The target and the exit, where they are given. A picture of the goal gives both."""
    given = [(setting.label, setting.body.strip(" \t\"'[](){},;")) for setting in settings]
    if picture:
        shown = rules.cells_by_mark([[rules.EMPTY if mark == "?" else mark for mark in row] for row in picture])
        if len(shown) != 1 or (len(picture), len(picture[0])) != box:
            raise ValueError("a goal's picture must show the whole box, with the target alone in it and '.' elsewhere")
        ((mark, cells),) = shown.items()
        given += [("target", mark), ("exit", "{}, {}".format(*cells[0]))]
    found: dict[str, str] = {}
    for name, value in given:
        if found.setdefault(name, value) != value:
            raise ValueError(f"the {name} is given twice; put each layout's lines directly under its rows")
    return found


def _stated_target(blocks: dict[Block, str], stated: str) -> Block:
    matches = [block for block, name in blocks.items() if names.who(name) == names.who(stated)]
    matches = matches or [block for block, name in blocks.items() if name.lower() == stated.lower()]
    if not matches:
        raise ValueError(
            f"the target {stated[:20]!r} is none of the blocks {', '.join(dict.fromkeys(blocks.values()))}"
        )
    if len(matches) > 1:
        raise ValueError(f"{len(matches)} blocks are called {stated}; give the target a name of its own")
    return matches[0]


def target(blocks: dict[Block, str], stated: str | None) -> Block:
    if not blocks:
        raise ValueError("the box holds no block")
    if stated is not None:
        return _stated_target(blocks, stated)
    cao = [block for block, name in blocks.items() if names.who(name) == names.CAO]
    large = [block for block in blocks if min(block.shape) > 1]
    for candidates in (cao, large, list(blocks)):
        if len(candidates) == 1:
            return candidates[0]
    example = blocks[(large or list(blocks))[0]]
    raise ValueError(f"which block must reach the exit? Add a line such as 'target: {example}'")


def _check_middle(room: int) -> None:
    if room % 2:
        raise ValueError(f"the target cannot stand in the very middle of a side, so the exit is in doubt; {_HOW}")


def _along(sides: set[str], first: str, last: str, room: int) -> int:
    """Where the target's corner lies on one axis: at either end, or else in the middle."""
    if {first, last} <= sides:
        raise ValueError(f"the exit cannot be both {first} and {last}; {_HOW}")
    if first in sides:
        return 0
    if last in sides:
        return room
    _check_middle(room)
    return room // 2


def _at_sides(sides: set[str], box: Shape, shape: Shape) -> Cell:
    return _along(sides, "top", "bottom", box[0] - shape[0]), _along(sides, "left", "right", box[1] - shape[1])


def _sides(stated: str) -> set[str]:
    """Empty, if it says anything else besides."""
    if re.sub("|".join([*_SIDES.values(), _FILLING]), "", stated):
        return set()
    return {side for side, words in _SIDES.items() if re.search(words, stated)}


def exit_cell(box: Shape, shape: Shape, stated: str | None) -> Cell:
    """For a target of this shape. Bare numbers count from 0, as in JSON; with words they count from 1."""
    if stated is None:
        if box[1] == USUAL_BOX[1] and box != USUAL_BOX:  # a row may be lost, or a title taken for one
            raise ValueError(
                f"the box has {box[0]} rows, and the usual one {USUAL_BOX[0]}; if that is meant, add 'exit: bottom'"
            )
        _check_middle(box[1] - shape[1])
        return rules.usual_exit(box, shape)
    stated = stated.lower()
    if numbers := _FROM_0.fullmatch(stated):
        return int(numbers[1]), int(numbers[2])
    if numbers := _FROM_1.fullmatch(stated):
        cell = int(numbers[1]) - 1, int(numbers[2]) - 1
        if not Block(*cell, *shape).is_inside(box):
            raise ValueError(f"with its top-left cell at {rules.cell_name(cell)} the target would stick out of the box")
        return cell
    if not (sides := _sides(stated)):
        raise ValueError(f"cannot read the exit {stated[:40]!r}; {_HOW}")
    return _at_sides(sides, box, shape)
