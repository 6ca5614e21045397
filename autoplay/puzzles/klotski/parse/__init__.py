"""Layouts as people type them.

text    = layout+
layout  = [title] rows ["target:" mark] ["exit:" side | cell]
rows    = lines of marks, or one line with "/" between the rows; packed or apart; in brackets, a table or neither
"""

import string
from collections.abc import Sequence
from itertools import islice

from pydantic import ValidationError

from autoplay import files
from autoplay.errors import BadInput
from autoplay.puzzles import typed
from autoplay.puzzles.klotski import rules
from autoplay.puzzles.klotski.parse import blocks, goal, rows, signs
from autoplay.puzzles.klotski.parse.blocks import Marks
from autoplay.puzzles.klotski.parse.drafts import Draft, drafts_and_titles
from autoplay.puzzles.klotski.rules import EMPTY, USUAL_BOX, Block, Klotski
from autoplay.puzzles.typed import Parse, Statement

_SAMPLE = 200  # statements by which the fit is told
_LIKELY = 0.8  # the fit of a faulty layout: above that of bare pairs, and below that of any whole puzzle
_VERY_LIKELY = 0.9  # above that of 2442/2442/2332/2112/1001 as a board of five large numbers
_POSSIBLE = 0.1  # the fit of what is written as a figure or a board is: it yields to them


def _grid(draft: Draft) -> Marks:
    height, width = USUAL_BOX
    grid = rows.grid(draft.rows, width)
    if len(grid) == 1 and len(grid[0]) == height * width:
        return [grid[0][start : start + width] for start in range(0, height * width, width)]
    return grid


def _settings(draft: Draft) -> dict[str, str]:
    stated: dict[str, str] = {}
    for _, name, value in draft.settings:
        if name == "goal":
            raise ValueError("a layout has no 'goal:'; name the block with 'target:', and its place with 'exit:'")
        if stated.setdefault(name, value) != value:
            raise ValueError(f"the {name} is given twice; put each layout's lines directly under its rows")
    return stated


def _letters(named: dict[Block, str]) -> list[str]:
    """Those that were typed, where each block has one."""
    marks = list(named.values())
    are_letters = all(len(mark) == 1 and mark.isascii() for mark in marks)
    return marks if are_letters else list(rules.LETTERS[: len(marks)])


def _check_marks(grid: Marks) -> None:
    for mark, cells in rules.cells_by_mark(grid).items():
        if not (any(map(str.isalnum, mark)) or mark in rules.LETTERS):
            raise ValueError(
                f"{mark[:20]!r} at {rules.cell_name(cells[0])} is no letter or name; an empty cell is {EMPTY!r}"
            )


def _check_case(grid: Marks) -> None:
    """Unless the alphabet is too short, a letter in both cases that makes one rectangle is likely a slip."""
    marks = rules.cells_by_mark(grid)
    if len(marks) > len(string.ascii_uppercase):
        return
    for mark in filter(str.isupper, marks):
        cells = marks[mark] + marks.get(mark.lower(), [])
        if mark.lower() in marks and len(Block.around(cells).cells()) == len(cells):
            raise ValueError(f"{mark} and {mark.lower()} touch; write one block in one case, or two with other letters")


def _build(draft: Draft) -> Klotski:
    grid = _grid(draft)
    rules.check_shape(grid)
    _check_marks(grid)
    _check_case(grid)
    box = len(grid), len(grid[0])
    stated = _settings(draft)
    named = blocks.named_blocks(grid)
    target = goal.target(named, stated.get("target"))
    letters = dict(zip(named, _letters(named), strict=True))
    has_names = letters != named
    return Klotski(
        blocks=rules.rows_of(box, {letter: block for block, letter in letters.items()}),
        target=letters[target],
        exit=goal.exit_cell(box, target.shape, stated.get("exit")),
        names={letters[block]: name for block, name in named.items()} if has_names else None,
    )


def _layout(draft: Draft) -> Klotski | BadInput:
    try:
        return _build(draft)
    except ValidationError as error:
        return BadInput(f"{draft.place}: {files.explain(error)}")
    except ValueError as error:
        return BadInput(f"{draft.place}: {error}")


def _faulty_fit(draft: Draft, grid: Marks) -> float:
    # A figure may have a node called exit, so the word alone says nothing.
    has_an_exit = any(name == "exit" and goal.is_a_place(value) for _, name, value in draft.settings)
    if not (signs.has_blocks(grid) or signs.has_cao(grid) or (has_an_exit and max(map(len, grid)) > 2)):
        return 0
    if signs.may_be_words(draft.rows):
        return _POSSIBLE
    are_digits = all(row.is_packed and "".join(row.marks).isdecimal() for row in draft.rows)
    return _VERY_LIKELY if are_digits else _LIKELY


def _fit(draft: Draft) -> float:
    grid = [row[: rules.LARGEST_SIDE] for row in _grid(draft)[: rules.LARGEST_SIDE]]
    settings = {setting.name for setting in draft.settings}
    are_pairs = signs.are_pairs([line.text for line in draft.lines])
    if isinstance(_layout(draft), Klotski) and (settings or signs.has_a_square(grid) or signs.has_cao(grid)):
        return _POSSIBLE if are_pairs or (signs.may_be_tiles(grid) and "exit" not in settings) else typed.SURE
    return 0 if are_pairs else _faulty_fit(draft, grid)


def parse(statements: Sequence[Statement]) -> Parse | None:
    sample = list(islice((statement for statement in statements if statement.text.strip()), _SAMPLE))
    is_long = len(sample) == _SAMPLE
    if is_long:  # most long texts are of another kind, and need not be gone through
        opening, _ = drafts_and_titles(statements[: statements.index(sample[-1])])
        if not any(map(_fit, opening)):
            return Parse([BadInput(f"no layout is written in the first {_SAMPLE} lines")], 0)
    drafts, titles = drafts_and_titles(statements)
    if not drafts:
        return None
    return Parse([_layout(draft) for draft in drafts], max(map(_fit, drafts[:_SAMPLE])), titles)


def one_layout(text: str) -> Klotski:
    """As in an option or an answer to a question."""
    found = parse(typed.statements(text))
    if found is None or len(found.puzzles) > 1:
        raise BadInput("expected one layout, in rows such as 'ABBC/ABBC/DEEF/DGHF/I..J'")
    if isinstance(layout := found.puzzles[0], BadInput):
        raise layout
    assert isinstance(layout, Klotski)
    return layout
