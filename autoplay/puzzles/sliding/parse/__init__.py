"""Boards as people type them.

text    = board+
board   = [size] rows [goal-label rows]
size    = N | N N | NxN | WxH ":"
rows    = lines of cells, or one flat list; in brackets, a table or neither; each may have a label
"""

import re
from collections.abc import Sequence
from dataclasses import replace
from itertools import groupby

from pydantic import ValidationError

from autoplay import files
from autoplay.errors import BadInput
from autoplay.puzzles import typed
from autoplay.puzzles.sliding import rules
from autoplay.puzzles.sliding.parse import cells
from autoplay.puzzles.sliding.parse.cells import Grid, Row
from autoplay.puzzles.sliding.parse.sections import Section, Sections
from autoplay.puzzles.sliding.rules import Sliding
from autoplay.puzzles.typed import Parse, Statement

_SAMPLE = 20  # boards by which the fit is told

Draft = tuple[Section, Section | None]  # a board and its goal


def _filled(rows: Sequence[Row]) -> list[str]:
    return [word for row in rows for word in row.words if word]


def _size_line(rows: list[Row]) -> list[int] | None:
    """The first row, if it gives the size of the rest."""
    first, rest = _filled(rows[:1]), _filled(cells.unpacked(rows[1:]))
    if not (rest and len(first) <= 2 and all(word.isdecimal() and len(word) < 4 for word in first)):
        return None
    numbers = [int(word) for word in first]
    if len(numbers) == 2:
        is_a_column = len(rows[1].words) == 2 and not set(first) <= set(rest)  # of a board that is two cells wide
        return (
            numbers if len(rest) in (numbers[0] * numbers[1], numbers[0] * numbers[1] - 1) and not is_a_column else None
        )
    is_a_side = len(rest) in (numbers[0] ** 2, numbers[0] ** 2 - 1)
    return numbers * 2 if is_a_side and len(rest) > 2 else None


def _without_size_line(section: Section) -> Section:
    if size := _size_line(section.rows):
        return replace(section, rows=section.rows[1:], size=(size[0], size[1]))
    return section


def _grid(section: Section) -> Grid:
    section = _without_size_line(section)
    rows = cells.unpacked(section.rows)
    is_flat = len(rows) == 1 or len(_filled(rows)) == len(rows)
    if is_flat and section.size and len(set(section.size)) == 2 and not section.sides:
        raise ValueError("a size such as 4x3 does not say which side is the width; put / between the rows")
    cols = section.sides.get("cols") or (len(_filled(rows)) + 1) // section.sides.get("rows", 10**9) or None
    grid = cells.grid(rows, cols, is_one_list=section.brackets == 1 and not section.size)
    shape = {"rows": len(grid), "cols": len(grid[0])}
    is_as_told = section.sides.items() <= shape.items() and sorted(section.size or shape.values()) == sorted(
        shape.values()
    )
    if not is_as_told:
        raise ValueError("the board is {rows}x{cols}, which is not the size that is given for it".format(**shape))
    return grid


def _board(board: Section, goal: Section | None = None) -> Sliding | BadInput:
    lines = [row.line for row in [*board.rows, *(goal.rows if goal else [])]]
    place = f"line {lines[0]}" if len(set(lines)) == 1 else f"lines {min(lines)} to {max(lines)}"
    try:
        if board.is_goal:
            raise ValueError("this is a goal, and it has no board")
        return Sliding.model_validate({"tiles": _grid(board), "goal": goal and _grid(goal)})
    except BadInput as error:
        return error
    except ValidationError as error:
        return BadInput(f"{place}: {files.explain(error)}")
    except ValueError as error:
        return BadInput(f"{place}: {error}")


def _joined(sections: list[Section]) -> list[Section]:
    """Blank lines and rulers may lie between a board's rows."""
    joined: list[Section] = []
    for section in sections:
        if joined and not (section.is_goal or section.opens_a_board or section.size):
            last = joined[-1]
            joined[-1] = replace(last, rows=last.rows + section.rows, brackets=last.brackets + section.brackets)
        else:
            joined.append(section)
    return joined


def _by_line(sections: list[Section]) -> list[Section]:
    return [
        replace(section, rows=list(rows), brackets=0, is_start=section.is_start and line == section.rows[0].line)
        for section in sections
        for line, rows in groupby(section.rows, key=lambda row: row.line)
    ]


def _paired(sections: list[Section]) -> list[Draft]:
    """A goal belongs to the board before it; or, where it comes first, to all that follow."""
    shared = sections[0] if sections[0].is_goal and len(sections) > 1 else None
    drafts: list[Draft] = []
    for section in sections[1:] if shared else sections:
        if section.is_goal and drafts and drafts[-1][1] is None:
            drafts[-1] = drafts[-1][0], section
        else:
            drafts.append((section, shared))
    return drafts


def _drafts(sections: list[Section]) -> list[Draft]:
    """One board, if that is whole; else boards set apart by blank lines or titles, or one to a line."""
    whole = _paired(_joined(sections))
    for drafts in (whole, _paired(sections), _paired(_by_line(sections))):
        boards = [_board(*draft) for draft in drafts]
        sizes = [len(rules.flatten(board.tiles)) for board in boards if isinstance(board, Sliding)]
        if len(sizes) == len(boards) or max(sizes, default=0) > 4:  # a row of a faulty 4x4 can pass for a 2x2
            return drafts
    return whole


def _fit(section: Section) -> float:
    """A board's cells are all different. Those of a matrix or a list of pairs are not."""
    words = _filled(cells.unpacked(_without_size_line(section).rows))
    return len(set(filter(cells.is_cell, words))) / max(4, len(words))


def _may_be_a_row(title: Statement, board: Sliding) -> bool:
    """Whether it has the tiles that one more row would hold."""
    rows, cols = rules.shape(board)
    numbers = {int(number) for number in re.findall(r"(?<!\d)\d{1,3}(?!\d)", title.text)}
    numbers |= {
        int(digit) for packed in re.findall(rf"(?<!\d)\d{{{cols}}}(?!\d)", title.text) for digit in packed if cols > 2
    }
    hits = len(numbers & set(range(rows * cols - 1, (rows + 1) * cols + 1)) - set(rules.flatten(board.tiles)))
    return hits >= max(2, cols - 1) or (hits > 0 and len(re.findall(r"[^\s,;|]+", title.text)) == cols)


def _checked(draft: Draft, titles: dict[int, Statement]) -> Sliding | BadInput:
    board = _board(*draft)
    first, last = draft[0].rows[0].line, draft[0].rows[-1].line
    for title in filter(None, map(titles.get, range(first - 2, last + 3))):
        if isinstance(board, Sliding) and _may_be_a_row(title, board):
            return title.fault(f"{title.quoted} may be a row of the board; mend it, or put # before a comment")
    return board


def parse(statements: Sequence[Statement]) -> Parse | None:
    sections = Sections(statements)
    if not sections.filled:
        return None
    drafts = _drafts(sections.filled)
    titles = {title.line: title for title in sections.titles}
    boards = [_checked(draft, titles) for draft in drafts]
    fit = max(typed.SURE if isinstance(_board(*draft), Sliding) else _fit(draft[0]) for draft in drafts[:_SAMPLE])
    if len(drafts) == 2 and drafts[0][0].is_start and not (drafts[0][1] or drafts[1][0].is_start):
        boards = [
            BadInput(f"line {drafts[1][0].rows[0].line}: is this the goal of the start above? Put 'Goal:' before it")
        ]
    if sections.lacks_a_goal:
        boards[-1] = BadInput(f"after line {sections.filled[-1].rows[-1].line}: a goal is named, but no rows follow")
    return Parse(boards, fit, sections.titles)


def one_board(text: str) -> Sliding:
    """As in an option or a profile."""
    found = parse(typed.statements(text))
    if found is None or len(found.puzzles) > 1:
        raise BadInput("expected one board, in rows such as '1 2 3 / 4 _ 6 / 7 5 8'")
    if isinstance(board := found.puzzles[0], BadInput):
        raise board
    assert isinstance(board, Sliding)
    return board
