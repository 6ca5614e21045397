"""The target and the exit: as they are stated, or the usual ones where those are beyond doubt."""

import re

from autoplay.core.messages import joined, msg
from autoplay.puzzles.klotski import rules
from autoplay.puzzles.klotski.parse import names
from autoplay.puzzles.klotski.rules import USUAL_BOX, Block, Cell, Shape
from autoplay.puzzles.typed.document import Statement

_FROM_0 = re.compile(r"(\d{1,3})[\s,;]+(\d{1,3})")
_FROM_1 = re.compile(r"(?:row|第)\s*(\d{1,3})[\s,;行]*(?:column|col|第)\s*(\d{1,3})\s*列?")
_SIDES = {"top": "top|up|上", "bottom": "bottom|down|下|底", "left": "left|左", "right": "right|右"}
_SIDE_WORDS = rf"{'|'.join(_SIDES.values())}|middle|cent(?:er|re)|corner|side|the|at|on|[\s,中间間方边邊部角-]"
PLACE = rf"(?:{_SIDE_WORDS}|row|column|col|[\d第行列])+?"
_HOW = msg("write 'exit: bottom', 'exit: top left' or 'exit: row 4, column 2'")


def stated(settings: list[Statement], picture: list[list[str]] | None, box: Shape) -> dict[str, str]:
    """The target and the exit, where they are given. A picture of the goal gives both."""
    given = [(setting.label, setting.body.strip(" \t\"'[](){},;")) for setting in settings]
    if picture:
        shown = list(rules.cells_by_mark(picture).items())
        if len(shown) != 1 or (len(picture), len(picture[0])) != box:
            raise ValueError(
                msg("a goal's picture must show the whole box, with the target alone in it and '.' elsewhere")
            )
        given += [("target", shown[0][0]), ("exit", "{}, {}".format(*shown[0][1][0]))]
    if len(set(given)) > len(dict(given)):
        raise ValueError(msg("the target or the exit is given twice; put each layout's lines directly under its rows"))
    return dict(given)


def target(blocks: dict[Block, str], told: str | None) -> Block:
    if not blocks:
        raise ValueError(msg("the box holds no block"))
    matches = [block for block, name in blocks.items() if names.who(name) == names.who(told or names.CAO)]
    if told is None:
        large = [block for block in blocks if min(block.shape) > 1]
        if alone := [found[0] for found in (matches, large, list(blocks)) if len(found) == 1]:
            return alone[0]
        raise ValueError(
            msg(
                "which block must reach the exit? Add a line such as 'target: {block}'",
                block=blocks[min(large or blocks)],
            )
        )
    matches = matches or [block for block, name in blocks.items() if name.lower() == told.lower()]
    if not matches:
        raise ValueError(
            msg(
                "the target {target!r} is none of the blocks {blocks}",
                target=told[:20],
                blocks=joined(", ", dict.fromkeys(blocks.values())),
            )
        )
    if len(matches) > 1:
        raise ValueError(
            msg("{count} blocks are called {name}; give the target a name of its own", count=len(matches), name=told)
        )
    return matches[0]


def _along(told: str, first: str, last: str, room: int) -> int:
    """Where the target's corner lies on one axis: at either end, or else in the middle."""
    is_first, is_last = re.search(_SIDES[first], told), re.search(_SIDES[last], told)
    if is_first and is_last:
        if first == "top":
            raise ValueError(msg("the exit cannot be both top and bottom; {how}", how=_HOW))
        raise ValueError(msg("the exit cannot be both left and right; {how}", how=_HOW))
    if room % 2 and not (is_first or is_last):
        raise ValueError(
            msg("the target cannot stand in the very middle of a side, so the exit is in doubt; {how}", how=_HOW)
        )
    return 0 if is_first else room if is_last else room // 2


def _before(gap: list[Cell], box: Shape, shape: Shape) -> Cell:
    opening = Block.around(gap)
    is_across = opening.row in (-1, box[0]) and opening.shape == (1, shape[1])
    is_upright = opening.col in (-1, box[1]) and opening.shape == (shape[0], 1)
    if len(gap) != len(opening.cells()) or not (is_across or is_upright):
        raise ValueError(msg("the wall must have one gap, as wide as the target, or none"))
    return min(max(opening.row, 0), box[0] - shape[0]), min(max(opening.col, 0), box[1] - shape[1])


def exit_cell(box: Shape, shape: Shape, told: str | None, gap: list[Cell]) -> Cell:
    """For a target of this shape. Bare numbers count from 0, as in JSON; with words they count from 1."""
    if gap and told and exit_cell(box, shape, told, []) != _before(gap, box, shape):
        raise ValueError(msg("the gap in the wall is not at the exit that is given; delete one of them"))
    if gap:
        return _before(gap, box, shape)
    if told is None and box[1] == USUAL_BOX[1] and box != USUAL_BOX:  # a row may be lost, or a title taken for one
        raise ValueError(
            msg("the box has {rows} rows, and the usual one 5; if that is meant, add 'exit: bottom'", rows=box[0])
        )
    told = "bottom" if told is None else told.lower()
    if numbers := _FROM_0.fullmatch(told):
        return int(numbers[1]), int(numbers[2])
    if numbers := _FROM_1.fullmatch(told):
        cell = int(numbers[1]) - 1, int(numbers[2]) - 1
        if not Block(*cell, *shape).is_inside(box):
            raise ValueError(
                msg(
                    "with its top-left cell at {cell} the target would stick out of the box", cell=rules.cell_name(cell)
                )
            )
        return cell
    if re.sub(_SIDE_WORDS, "", told) or not re.search("|".join(_SIDES.values()), told):
        raise ValueError(msg("cannot read the exit {text!r}; {how}", text=told[:40], how=_HOW))
    return _along(told, "top", "bottom", box[0] - shape[0]), _along(told, "left", "right", box[1] - shape[1])
