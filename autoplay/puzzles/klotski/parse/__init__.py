"""Layouts as people type them.

text    = layout+
layout  = [title] [size] rows ["target:" mark] ["exit:" side | cell] ["goal:" rows]
rows    = lines of marks, or one line with "/" between the rows; packed or apart; in walls, brackets, a table or none
"""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from statistics import median_high

from autoplay.core.errors import BadInput
from autoplay.core.messages import msg
from autoplay.puzzles.klotski import rules
from autoplay.puzzles.klotski.parse import blocks, goal, rows
from autoplay.puzzles.klotski.rules import Block, Klotski
from autoplay.puzzles.typed import grids
from autoplay.puzzles.typed.document import LIKELY, SURE, UNLIKE, Document, Statement, labelled
from autoplay.puzzles.typed.grids import Section, Sections
from autoplay.puzzles.typed.rows import rows_of

_SETTINGS = {"target": "target", "目标": "target", "目標": "target", "exit": "exit", "出口": "exit"}
_SETTING = re.compile(
    rf"(?i)(?:^|\s)(?:the )?(?:(?P<exit>exit|出口)(?:\s*[:=]|\s+is|\s|,)\s*(?P<place>{goal.PLACE})"
    r"|(?P<target>target|目标|目標)(?:\s*[:=]|\s+is|\s|,)\s*(?P<mark>[^\s/,;]{1,20}))"
    r"(?:[\s.,;]*$|(?=\s+(?:exit|target|出口|目标|目標|\S+/)))"
)
_AMONG_WORDS = re.compile(r"([^/]*\s)?([^\s/]+(?:/[^\s/]+){2,})(\s[^/]*)?")  # 81 116 ABBC/ABBC/DEEF/DGHF/I..J Classic
_OTHER_GOAL = r"(exit|goal|target|escape|出口|目标).*(\b(top|left|right|north|east|west|row|col\w*)\b|[上左右]|\d\W+\d)"
_GOAL_IN_A_COMMENT = re.compile(_OTHER_GOAL, re.IGNORECASE)
_GOAL_IN_A_TITLE = re.compile(
    rf"(?i){_OTHER_GOAL}|\b(top|left|right)\W(exit|side|edge|corner)|\bto the (top|left|right)|\b(walls?|fixed)\b"
    r"|^\W*(goal|target|exit|escape|main|master|win)\w*\W*([:=]|$)|\b(move|get|free|bring|block|piece) (?-i:[A-Z\d])\b"
    r"|[上左右][面边方侧角]|\{.*(goal|target|exit|escape|main|master|\d.*\d)"
)
_PAIR = re.compile(r"\s*\w+(-|-+>)\w+\s*")  # a figure's lines, one under the other, look much like blocks
_OPEN_RULER = re.compile(r"\s*[+\u2500-\u257f][-=+\u2500-\u257f]* +[-=+\u2500-\u257f]+\s*")  # +-  -+ is an exit
_HOW = msg("write 'target: B' and 'exit: top'")
_LEAST_LONG = 4  # blocks of several cells, by which a layout with no square block and no settings is known
_FAULTY = 0.85  # the likeness of a faulty layout: above that of 2442/2442/2332/2112/1001 as a faulty board


def _pieces(statement: Statement) -> Iterator[Statement]:
    """The title, the rows and the settings may share a line."""
    line = statement.line
    matches = list(_SETTING.finditer(statement.text)) if statement.value is None else []
    rest = labelled(line, _SETTING.sub("", statement.text).strip(",")) if matches else statement
    among = _AMONG_WORDS.fullmatch(rest.text.strip(" ,;")) if rest.value is None else None
    has_spaces_as_cells = len(set(map(len, rest.text.split("/")))) == 1  # as ABBC/ABBC/I  J, whose J is no title
    name = "exit" if _OPEN_RULER.fullmatch(rest.text) else _SETTINGS.get(rest.label.lower())
    if among and (among[1] or among[3]) and not has_spaces_as_cells and not (among[1] or "").strip().endswith(":"):
        words = labelled(line, f"{among[1] or ''}{among[3] or ''}".strip())
        name = _SETTINGS.get(words.label.lower())
        yield labelled(line, among[2])
        yield words._replace(label=name or "title", is_a_setting=bool(name))
    elif name and len(rows_of(rest)) == 1:
        yield Statement(line, rest.text, name, str(rest.value or rest.body), is_a_setting=True)
    else:
        yield rest
    for match in matches:
        name = "exit" if match["exit"] else "target"
        yield Statement(line, match[0], name, match["place"] or match["mark"], is_a_setting=True)


def _sections(statements: Iterable[Statement], sample: Sequence[Statement]) -> Sections:
    others = [piece for statement in sample for piece in _pieces(statement) if not piece.is_a_setting]
    return Sections((piece for statement in statements for piece in _pieces(statement)), rows.RowTest(others))


def _box(section: Section) -> tuple[rows.Marks, list[rules.Cell]]:
    """Less any first row that gives the size of the rest, and any walls; and the gap in those."""
    first, *rest = section.rows
    if rest and re.fullmatch(r"\d \d", " ".join(first.filled)) and len(rows.grid(rest)[0]) > 2:
        section = replace(section, rows=rest, size=tuple(map(int, first.filled)))
    grid, gap = rows.without_walls(rows.grid(section.rows))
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
    box, named = (len(grid), len(grid[0])), blocks.named_blocks(grid)
    settings = section.settings + (section.goal.settings if section.goal else [])
    stated = goal.stated(settings, _box(section.goal)[0] if section.goal else None, box)
    blocks.check_notation(named, box, is_target_stated="target" in stated)
    target = goal.target(named, stated.get("target"))
    exit = goal.exit_cell(box, target.shape, stated.get("exit"), gap)
    marks = list(named.values())
    are_letters = len(set(marks) & {*rules.LETTERS, "0"}) == len(marks)
    letters = dict(zip(named, marks if are_letters else rules.LETTERS, strict=False))
    lettered = rules.rows_of(box, {letter: block for block, letter in letters.items()})
    names = None if are_letters else {letters[block]: name for block, name in named.items()}
    return Klotski(blocks=lettered, target=letters[target], exit=exit, names=names)


def _section_likeness(section: Section) -> float:
    """Above all, a layout has neighbours with one mark."""
    grid = [row[: rules.LARGEST_SIDE + 2] for row in rows.grid(section.rows)[: rules.LARGEST_SIDE + 2]]
    pairs = sum(bool(_PAIR.fullmatch(row.text)) or len(row.filled) == 2 for row in section.rows)
    are_words = all(re.fullmatch("[a-z]{3,}", word) for row in section.rows for word in row.filled)  # hall, wall
    if 2 * pairs > len(section.rows) or (are_words and not _is_whole(section)):
        return UNLIKE
    places = {mark: set(cells) for mark, cells in rules.cells_by_mark(grid).items()}
    has_a_square = any(cells.issuperset(Block(*cell, 2, 2).cells()) for cells in places.values() for cell in cells)
    has_an_exit = any(setting.label == "exit" for setting in section.settings)
    if has_a_square or has_an_exit or (len(grid) > 2 and places.keys() & {"曹", "曹操"}):
        return SURE if _is_whole(section) else _FAULTY
    long_blocks = sum(len(cells) == len(Block.around(list(cells)).cells()) > 1 for cells in places.values())
    return LIKELY if long_blocks >= (1 if section.settings else _LEAST_LONG) else UNLIKE


def likeness(document: Document) -> float:
    """That of the better half of its sections."""
    sections = _sections(document.sample, document.sample).grids(_is_whole)
    return median_high(list(map(_section_likeness, sections)) or [UNLIKE])


def parse(document: Document) -> list[Klotski | BadInput]:
    found = _sections(document.statements(), document.sample)
    sections = found.grids(_is_whole)
    layouts = [section.built(_build) for section in sections]
    whole = [layout for layout in layouts[:2] if isinstance(layout, Klotski)]
    grids.check_pair(sections, any(rules.is_solved(one) or len(rules.blocks_of(one)) == 1 for one in whole))
    if not any(section.settings or section.goal for section in sections):
        document.refuse(document.comments, _GOAL_IN_A_COMMENT, msg("a goal"), _HOW)
    document.refuse(found.notes, _GOAL_IN_A_TITLE, msg("a goal"), _HOW)
    document.pass_over(found.notes)
    return layouts


def one_layout(text: str) -> Klotski:
    return grids.only(parse(Document(text)), "ABBC/ABBC/DEEF/DGHF/I..J")
