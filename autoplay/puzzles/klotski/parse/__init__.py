"""Layouts as people type them.

text    = layout+
layout  = [title] [size] rows ["target:" mark] ["exit:" side | cell] ["goal:" rows]
rows    = lines of marks, or one line with "/" between the rows; packed or apart; in walls, brackets, a table or none
"""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import pairwise

from autoplay.core.errors import BadInput
from autoplay.puzzles.klotski import rules
from autoplay.puzzles.klotski.parse import blocks, goal, rows, walls
from autoplay.puzzles.klotski.parse.rows import Marks
from autoplay.puzzles.klotski.rules import EMPTY, Block, Klotski
from autoplay.puzzles.typed import grids
from autoplay.puzzles.typed.document import LIKELY, SURE, UNLIKE, Document, Statement, labelled
from autoplay.puzzles.typed.rows import rows_of
from autoplay.puzzles.typed.sections import Section, Sections

_SETTINGS = {"target": "target", "目标": "target", "目標": "target", "exit": "exit", "出口": "exit"}
_SETTING = re.compile(
    rf"(?:^|\s)(?:the )?(?:(?P<exit>exit|出口)(?:\s*[:=]|\s+is|\s|,)\s*(?P<place>{goal.PLACE})"
    r"|(?P<target>target|目标|目標)(?:\s*[:=]|\s+is|\s|,)\s*(?P<mark>[^\s/,;]{1,20}))"
    r"(?:[\s.,;]*$|(?=\s+(?:exit|target|出口|目标|目標|\S+/)))",
    re.IGNORECASE,
)
_AMONG_WORDS = re.compile(r"([^/]*\s)?([^\s/]+(?:/[^\s/]+){2,})(\s[^/]*)?")  # 81 116 ABBC/ABBC/DEEF/DGHF/I..J Classic
_OTHER_GOAL = r"(exit|goal|target|escape|出口|目标).*(\b(top|left|right|north|east|west|row|col\w*)\b|[上左右]|\d\W+\d)"
_GOAL_IN_A_COMMENT = re.compile(_OTHER_GOAL, re.IGNORECASE)
_GOAL_IN_A_TITLE = re.compile(
    rf"{_OTHER_GOAL}|\b(top|left|right)\W(exit|side|edge|corner)|\bto the (top|left|right)"
    r"|\b(walls?|fixed)\b|[上左右][面边方侧角]"
    r"|^\W*(goal|target|exit|escape|main|master|win)\w*\W*([:=]|$)|\b(move|get|free|bring|block|piece) (?-i:[A-Z\d])\b",
    re.IGNORECASE,
)
_PAIR = re.compile(r"\s*\w+(-|-+>)\w+\s*")  # a figure's lines, one under the other, look much like blocks
_OPEN_RULER = re.compile(r"\s*[+\u2500-\u257f][-=+\u2500-\u257f]* +[-=+\u2500-\u257f]+\s*")  # +--  --+
_GAP = "a gap in the middle"
_HOW = "write 'target: B' and 'exit: top'"
_LEAST_JOINS = 4  # pairs of neighbours with one mark: a 2x2 block has as many
_FAULTY = 0.85  # the likeness of a faulty layout: above that of 2442/2442/2332/2112/1001 as a faulty board


def _pieces(statement: Statement) -> Iterator[Statement]:
    """The title, the rows and the settings may share a line."""
    line = statement.line
    matches = list(_SETTING.finditer(statement.text)) if statement.value is None else []
    rest = labelled(line, _SETTING.sub("", statement.text).strip(",")) if matches else statement
    among = _AMONG_WORDS.fullmatch(rest.text.strip(" ,;")) if rest.value is None else None
    has_spaces_as_cells = len(set(map(len, rest.text.split("/")))) == 1  # as ABBC/ABBC/I  J, whose J is no title
    name = _SETTINGS.get(rest.label.lower())
    if _OPEN_RULER.fullmatch(rest.text) and (shape := re.sub(r"\S", "-", rest.text.strip())) == shape[::-1]:
        yield Statement(line, rest.text, "exit", _GAP)
    elif among and (among[1] or among[3]) and not has_spaces_as_cells and not (among[1] or "").strip().endswith(":"):
        words = labelled(line, f"{among[1] or ''}{among[3] or ''}".strip())
        yield labelled(line, among[2])
        yield words._replace(label=_SETTINGS.get(words.label.lower(), "title"))
    elif name and len(rows_of(rest)) == 1:
        yield rest._replace(label=name, body=", ".join(map(str, rest.value)) if rest.value else rest.body)
    else:
        yield rest._replace(label="goal") if name else rest
    for match in matches:
        yield Statement(line, match[0], "exit" if match["exit"] else "target", match["place"] or match["mark"])


def _sections(statements: Iterable[Statement], sample: Sequence[Statement]) -> Sections:
    pieces = [piece for statement in statements for piece in _pieces(statement)]
    others = [piece for statement in sample for piece in _pieces(statement) if piece.label not in _SETTINGS]
    return Sections(pieces, rows.RowTest(others), ("target", "exit"))


def _box(section: Section) -> tuple[Marks, list[rules.Cell]]:
    """Less any first row that gives the size of the rest."""
    first, *rest = section.rows
    if rest and re.fullmatch(r"\d \d", " ".join(first.filled)) and len(rows.grid(rest)[0]) > 2:
        section = replace(section, rows=rest, size=tuple(map(int, first.filled)))
    grid, gap = walls.split(rows.grid(section.rows))
    rules.check_shape(grid)
    section.check_size(len(grid), len(grid[0]))
    return grid, gap


def _is_whole(section: Section) -> bool:
    try:
        grid, _ = _box(section)
        return len(grid) > 2 and bool(blocks.named_blocks(grid))
    except ValueError:
        return False


def _build(section: Section) -> Klotski:
    grid, gap = _box(section)
    box = len(grid), len(grid[0])
    named = blocks.named_blocks(grid)
    settings = [
        one._replace(body="top" if one.line < section.rows[0].line else "bottom") if one.body == _GAP else one
        for one in section.settings
    ]
    stated = goal.given_goal(settings, _box(section.goal)[0] if section.goal else None, box)
    blocks.check_notation(named, box, is_target_stated="target" in stated)
    target = goal.target(named, stated.get("target"))
    exit = walls.exit_at(gap, box, target.shape) if gap else goal.exit_cell(box, target.shape, stated.get("exit"))
    if gap and "exit" in stated and goal.exit_cell(box, target.shape, stated["exit"]) != exit:
        raise ValueError("the gap in the wall is not at the exit that is given; delete one of them")
    marks = list(named.values())
    are_letters = all(len(mark) == 1 and mark in rules.LETTERS + "0" for mark in marks) and len(set(marks)) == len(
        marks
    )
    letters = dict(zip(named, marks if are_letters else rules.LETTERS, strict=False))
    return Klotski(
        blocks=rules.rows_of(box, {letter: block for block, letter in letters.items()}),
        target=letters[target],
        exit=exit,
        names=None if are_letters else {letters[block]: name for block, name in named.items()},
    )


def _looks_finished(layout: Klotski) -> bool:
    return rules.is_solved(layout) or len(rules.blocks_of(layout)) == 1


def _section_likeness(section: Section) -> float:
    """Above all, a layout has neighbours with one mark."""
    grid = [row[: rules.LARGEST_SIDE + 2] for row in rows.grid(section.rows)[: rules.LARGEST_SIDE + 2]]
    if 2 * sum(bool(_PAIR.fullmatch(row.text)) or len(row.filled) == 2 for row in section.rows) > len(section.rows):
        return UNLIKE
    places = {mark: set(cells) for mark, cells in rules.cells_by_mark(grid).items()}
    has_a_square = any(cells.issuperset(Block(*cell, 2, 2).cells()) for cells in places.values() for cell in cells)
    if not _is_whole(section) and all(re.fullmatch("[a-z]{3,}", word) for row in section.rows for word in row.filled):
        return UNLIKE  # words of one length, such as hall and wall
    has_an_exit = any(setting.label == "exit" for setting in section.settings)
    if has_a_square or has_an_exit or (len(grid) > 2 and places.keys() & {"曹", "曹操"}):
        return SURE if _is_whole(section) else _FAULTY
    across = sum(one == other != EMPTY for row in grid for one, other in pairwise(row))
    down = sum(one == other != EMPTY for rows_ in pairwise(grid) for one, other in zip(*rows_, strict=False))
    has_blocks = across and down and across + down >= _LEAST_JOINS and not all(map(str.isdecimal, places))
    return LIKELY if has_blocks or (section.settings and across + down and _is_whole(section)) else UNLIKE


def likeness(document: Document) -> float:
    return grids.likeness(_sections(document.sample, document.sample).grids(_is_whole), _section_likeness)


def parse(document: Document) -> list[Klotski | BadInput]:
    found = _sections(document.statements(), document.sample)
    sections = found.grids(_is_whole)
    layouts = grids.build_all(sections, _build, _looks_finished)
    if not any(section.goal or section.settings for section in sections):
        comments = [comment for comment in document.comments if _GOAL_IN_A_COMMENT.search(comment.text)]
        grids.pass_over(document, comments, _GOAL_IN_A_COMMENT, _HOW)
    grids.pass_over(document, found.notes, _GOAL_IN_A_TITLE, _HOW)
    return layouts


def one_layout(text: str) -> Klotski:
    return grids.only(parse(Document(text)), "ABBC/ABBC/DEEF/DGHF/I..J")
