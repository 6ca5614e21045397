"""Boards as people type them.

text    = ([title] board)+
board   = [size] rows [goal-label rows]
size    = N | N N | NxN | WxH ":"
rows    = lines of cells, or one flat list; in brackets, a table or neither; each may have a label
"""

import re
from itertools import pairwise
from statistics import median_high

from autoplay.core.errors import BadInput
from autoplay.core.messages import msg
from autoplay.puzzles.sliding import rules
from autoplay.puzzles.sliding.parse import cells
from autoplay.puzzles.sliding.rules import Sliding
from autoplay.puzzles.typed import grids
from autoplay.puzzles.typed.document import LIKELY, SURE, UNLIKE, Document, Statement
from autoplay.puzzles.typed.grids import GOAL, Section, Sections
from autoplay.puzzles.typed.rows import Row
from autoplay.puzzles.typed.text import has_a_word

_OTHER_GOAL = (
    r"\b(goal|target|final|solved|目标).*(\d\W*\d\W*\d|first|top|left|cent|middle)|spiral|snake|snail|blank\W+first"
    r"|\b(blank|empty|hole|gap)\w*\W*(is )?([1-9]\d*\W*$|.*\b(ends?|goes|belongs|should|must)\b)"
)
_HOLDS_TILES = r"\{.*(goal|target|final|(\d\W*){4})"  # an object that was not opened
_GOAL_IN_A_COMMENT = re.compile(_OTHER_GOAL, re.IGNORECASE)
_GOAL_IN_A_TITLE = re.compile(
    rf"{_OTHER_GOAL}|^\W*({GOAL.pattern})\w*( state)?\W*([:=]|$)|{_HOLDS_TILES}", re.IGNORECASE
)
_HOW = msg("write 'Goal:' and then its rows")


def _is_row(statement: Statement, rows: list[Row]) -> bool:
    """A row with a slip is still one, so that the slip is named."""
    words = cells.filled(rows)
    strange = [word for word in words if not cells.is_cell(word)]
    is_a_number_with_a_name = bool(statement.label) and len(words) == 1 and len(words[0]) < 4
    if not words or is_a_number_with_a_name or statement.label.isdecimal():
        return False
    if any(map(has_a_word, strange)):
        opens_with_a_word = words[0] in strange and not re.match(r"\s*\w+[,\t]\s*\d", statement.body)
        return 2 * len(strange) < len(words) and not (opens_with_a_word and len(words) - len(strange) < 4)
    are_heads_of_columns = len(strange) == len(words) and all(word[0].isalpha() for word in words)
    return not strange or (any(map(str.isdigit, "".join(words))) and not are_heads_of_columns)


def _build(section: Section) -> Sliding:
    return Sliding.model_validate({"tiles": cells.grid(section), "goal": section.goal and cells.grid(section.goal)})


def _cell_count(section: Section) -> int:
    """0 if it is no board."""
    try:
        return len(rules.flatten(_build(section).tiles))
    except ValueError:
        return 0


def _is_whole(section: Section) -> bool:
    """A row of a faulty 4x4 can pass for a 2x2."""
    return _cell_count(section) > (4 if len(section.rows) == 1 else 0)


def _looks_finished(board: Sliding) -> bool:
    """In rows, a snake or a spiral, each tile follows the one before it."""
    tiles, cols = rules.flatten(board.tiles), rules.shape(board)[1]
    places = [tiles.index(tile) for tile in sorted(tile for tile in tiles if tile is not None)]
    is_unbroken = all(b == a + 1 or rules.distance(a, b, cols) == 1 for a, b in pairwise(places))
    return len(tiles) > 4 and places[0] <= 1 and is_unbroken


def _may_be_a_row(title: Statement, board: Sliding) -> bool:
    """Whether it has the tiles that one more row would hold."""
    rows, cols = rules.shape(board)
    numbers = {int(number) for number in re.findall(r"(?<!\d)\d{1,3}(?!\d)", title.text)}
    if cols > 2:
        numbers |= {int(digit) for digit in "".join(re.findall(rf"(?<!\d)\d{{{cols}}}(?!\d)", title.text))}
    hits = len(numbers & set(range(rows * cols - 1, (rows + 1) * cols + 1)) - set(rules.flatten(board.tiles)))
    return hits >= max(2, cols - 1) or (hits > 0 and len(re.findall(r"[^\s,;|]+", title.text)) == cols)


def _section_likeness(section: Section) -> float:
    """A board's tiles are small, and all different. The cells of a matrix or a list of pairs are not."""
    if count := _cell_count(Section(section.rows, size=section.size, sides=section.sides)):
        return SURE if count > 4 else LIKELY
    words = cells.filled(cells.sized(section).rows)
    tiles = {word for word in words if cells.is_cell(word) and not (word.isdecimal() and int(word) > 2 * len(words))}
    are_pairs = all(len(row.cells) == 2 for row in section.rows) and all(map(str.isdecimal, words)) and "0" not in words
    return UNLIKE if are_pairs else min(LIKELY, len(tiles) / max(4, len(words)))


def likeness(document: Document) -> float:
    """That of the better half, since one line of a long figure may pass for a board, as 8123-4567 does."""
    sections = Sections(document.sample, _is_row).grids(_is_whole)
    return median_high(list(map(_section_likeness, sections)) or [UNLIKE])


def parse(document: Document) -> list[Sliding | BadInput]:
    found = Sections(document.statements(), _is_row)
    sections = found.grids(_is_whole)
    boards = [section.built(_build) for section in sections]
    whole = [board for board in boards if isinstance(board, Sliding)]
    grids.check_pair(sections, any(map(_looks_finished, whole[:2])))
    for note in found.notes:
        if whole and _may_be_a_row(note, whole[0]):
            raise note.fault(
                msg("{text} may be a row of the board; mend it, or put # before a comment", text=note.quoted)
            )
    if not any(section.goal for section in sections):
        document.refuse(document.comments, _GOAL_IN_A_COMMENT, msg("a goal"), _HOW)
    document.refuse(found.notes, _GOAL_IN_A_TITLE, msg("a goal"), _HOW)
    document.pass_over(found.notes)
    return boards


def one_board(text: str) -> Sliding:
    return grids.only(parse(Document(text)), "1 2 3 / 4 _ 6 / 7 5 8")
