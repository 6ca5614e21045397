"""Grids as people type them.

text    = grid+
grid    = (title | setting)* rows setting*
rows    = lines of signs, or one line with "/" between the rows; packed or apart; bare, bracketed, in a table or drawn
setting = ("start" | "end" | "waypoints" | "holes" | "walls") ":" places  |  sign "=" meaning  |  size
"""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field
from itertools import islice, pairwise
from statistics import median_high

from pydantic import ValidationError

from autoplay.core.errors import BadInput
from autoplay.core.messages import msg
from autoplay.puzzles.fill.parse import rows, signs
from autoplay.puzzles.fill.parse.rows import Line
from autoplay.puzzles.fill.parse.settings import Settings, is_setting
from autoplay.puzzles.fill.parse.signs import Meaning, Table
from autoplay.puzzles.fill.rules import Fill
from autoplay.puzzles.typed import grids
from autoplay.puzzles.typed.document import SAMPLE, SURE, UNLIKE, Document, Say, Statement
from autoplay.puzzles.typed.text import has_a_word
from autoplay.puzzles.words import on_line, on_lines
from autoplay.storage import files

_DRAWING = str.maketrans(
    dict.fromkeys("┌┐└┘├┤┬┴┼┏┓┗┛┣┫┳┻╋╔╗╚╝╠╣╦╩╬", "+")
    | dict.fromkeys("─━═", "-")
    | {"。": "."}
    | dict.fromkeys("\ufe0f\u20e3")
)
_ROWS_LABEL = re.compile(r"(?i)|.*(cells|grid|board|map|maze|level|puzzle|layout|matrix|row|data|行).*")
_COMMENT = re.compile(r"\s(#|//)\s*[^\W\d_]{3}.*")
_WHOLE_COMMENT = re.compile(r"\s*(#\s*\w|//)")
_RULE_IN_A_NOTE = re.compile(
    r"(?i)(start|begin|\bend|finish|goal|wall|hole|obstacle|block|barrier|point|起点|终点|墙|障碍).*(\d|top|bottom|left|right|[上下左右])"
    r"|diagonal|twice|portal|斜|\{.*\d"
)
_HOW = msg("mark it in the grid, or write 'start: r1c2' or 'wall: r1c2-r1c3'")
_DIGITS_IN_DOUBT = 0.97  # above that of a faulty matrix
_FAULTY = 0.9  # the likeness of a faulty grid: above that of a faulty board or layout
_MAY_BE_BLOCKS = 0.82  # of one with a mark in several places: below that of a faulty layout with a square block
_POSSIBLE = 0.1  # of what is better taken for a faulty puzzle of another kind
_SAMPLE = 40_000  # characters: the largest grid, with a line to each cell


@dataclass
class _Section:
    lines: list[Line] = field(default_factory=list)
    settings: list[Statement] = field(default_factory=list)
    is_closed: bool = False  # further rows are another grid's


def _gathered(statements: Iterable[Statement]) -> tuple[list[_Section], list[Statement]]:
    """With the statements that were not used. A setting is about the rows above it, unless a gap parts them."""
    sections, notes, above = [_Section()], [], 0

    def begun() -> _Section:
        if sections[-1].lines:
            sections.append(_Section())
        return sections[-1]

    for statement in statements:
        text, body = (_COMMENT.sub("", part) for part in (statement.text, statement.body))
        lines = rows.lines_of(statement._replace(body=body))
        is_rows = _ROWS_LABEL.fullmatch(statement.label) and 2 * sum(map(rows.is_row, lines)) > len(lines)
        is_heading = statement.label and statement.value is None and len(body.strip()) < 3
        if is_setting(statement):
            section = begun() if statement.line > above + 1 and statement.value is None else sections[-1]
            section.settings.append(statement._replace(body=body))
            section.is_closed = bool(section.lines)
        elif is_rows and text.strip() and not is_heading:
            section = begun() if sections[-1].is_closed or len(lines) > 1 else sections[-1]
            section.lines += lines
            section.is_closed = len(lines) > 1
            if comment := statement.text[len(text) :]:
                notes.append(Statement(statement.line, comment))
        else:
            sections[-1].is_closed |= bool(sections[-1].lines) and not _WHOLE_COMMENT.match(statement.text)
            notes.append(statement)
        above = statement.line
    if len(sections) > 1 and not sections[-1].lines:
        sections[-2].settings += sections.pop().settings
    return [section for section in sections if not all(map(rows.is_empty, section.lines))], notes


def _has_a_start(lines: list[Line]) -> bool:
    found = [sign for line in lines for sign in rows.loose_signs(line)]
    return found.count("1") == 1 or Meaning.START in map(signs.meaning_of, found)


def _paragraphs(section: _Section) -> list[list[Line]]:
    parts = [section.lines[:1]]
    for above, line in pairwise(section.lines):
        if line.number > above.number + 1:
            parts.append([])
        parts[-1].append(line)
    return parts


def _parted(section: _Section) -> list[_Section]:
    """At its blank lines, if each part has a start of its own or a width of its own."""
    parts = _paragraphs(section)
    widths = {len(rows.loose_signs(part[0])) for part in parts}
    if min(map(len, parts)) < 2 or not (all(map(_has_a_start, parts)) or len(widths) > 1):
        return [section]
    sections = [_Section(part) for part in parts]
    for setting in section.settings:
        sections[0 if setting.line < section.lines[0].number else -1].settings.append(setting)
    return sections


def _sections(statements: Iterable[Statement]) -> tuple[list[_Section], list[Statement]]:
    sections, notes = _gathered(statements)
    return [part for section in sections for part in _parted(section)], notes


def _without_size(table: Table) -> Table:
    """Less a first row that gives the size of the rest."""
    size = [str(len(table) - 1), str(len(table[-1]))]
    return table[1:] if len(table[-1]) > 2 and sorted(table[0]) == sorted(size) else table


def _build(section: _Section, say: Say) -> Fill:
    parts = _paragraphs(section)
    if len(parts) > 1 and max(map(len, parts)) > 1 and sum(map(_has_a_start, parts)) != 1:
        raise ValueError(msg("is this one grid or several? Take out the blank lines, or put a title above each grid"))
    settings = Settings()
    for statement in section.settings:
        settings.add(statement, say)
    table, walls = rows.table_of(section.lines)
    drawn = signs.fields(_without_size(table or [[]]), settings.legend, say)
    grid = Fill.model_validate(settings.applied(drawn | {"walls": walls}))
    rows.check_margins(section.lines, table)
    return grid


def _built(section: _Section, say: Say) -> Fill | BadInput:
    try:
        return _build(section, say)
    except BadInput as error:
        return error
    except ValueError as error:
        first, last = section.lines[0].number, section.lines[-1].number
        return BadInput(on_lines(first, last, files.explain(error) if isinstance(error, ValidationError) else error))


def _may_be_a_matrix(table: Table) -> bool:
    """A figure's is its own mirror image, or has zeros down its diagonal but for a slip. Its lines may be pairs."""
    loops = sum(row[at] != "0" for at, row in enumerate(table) if at < len(row))
    return loops < 2 or table == list(map(list, zip(*table, strict=False))) or len(table[0]) < 3


def _section_likeness(section: _Section) -> float:
    """Above all, most of a grid's places are plain cells and holes."""
    try:
        table = rows.table_of(section.lines)[0]
    except ValueError:
        table = [rows.loose_signs(line) for line in section.lines if not rows.is_ruler(line)]
    counts = signs.count(table)
    is_binary = signs.is_binary(counts)
    marks = {
        sign: count for sign, count in counts.items() if not signs.is_plain(sign) and not (is_binary and sign == "1")
    }
    plain = counts.total() - sum(marks.values())
    has_an_end = bool(section.settings) or any(signs.meaning_of(sign) in (Meaning.START, Meaning.END) for sign in marks)
    if plain < 2 or (len(table) < 2 and not has_an_end):
        return UNLIKE
    is_whole = isinstance(_built(section, lambda text: None), Fill)
    is_all_digits = all(sign.isdecimal() for sign in counts) and not section.settings
    if 2 * plain <= counts.total() or (is_all_digits and (is_binary or not is_whole) and _may_be_a_matrix(table)):
        return _POSSIBLE if is_whole else UNLIKE
    if is_whole:
        return SURE
    if is_binary:
        return _DIGITS_IN_DOUBT
    return _FAULTY if max(marks.values(), default=0) < 2 else _MAY_BE_BLOCKS


def _is_no_title(note: Statement) -> bool:
    """It has no word, or more cells and holes than words; and it is no comment and no label."""
    words = re.findall(r"[^\s,;|]+", note.text)
    is_like_a_row = note.value or not has_a_word(note.text) or 2 * sum(map(signs.is_plain, words)) > len(words)
    return bool(is_like_a_row) and not (_WHOLE_COMMENT.match(note.text) or re.search(r"\w\w:", note.text))


def likeness(document: Document) -> float:
    """That of the better half of its sections, if their rows are most of what is not prose."""
    try:
        sections, notes = _sections(islice(document.as_typed(_DRAWING, _SAMPLE), SAMPLE))
    except BadInput:
        return UNLIKE
    found = median_high(list(map(_section_likeness, sections)) or [UNLIKE])
    lines = [line.number for section in sections for line in section.lines]
    strays = [note for note in notes if _is_no_title(note) or (lines and lines[0] < note.line < lines[-1])]
    if len(strays) >= len(lines):
        return UNLIKE
    return min(found, _FAULTY) if any(map(_is_no_title, strays)) else found


def parse(document: Document) -> list[Fill | BadInput]:
    sections, notes = _sections(document.as_typed(_DRAWING))
    if sections and (note := next(filter(_is_no_title, notes), None)):
        raise note.fault(
            msg("{text} may be a row of the grid; write . for a cell and # for a hole, or delete it", text=note.quoted)
        )
    if len(sections) > 1 and (lone := next((one.lines[0] for one in sections if len(one.lines) == 1), None)):
        fault = msg("this row stands alone; take out what parts it from the rest of its grid")
        raise BadInput(on_line(lone.number, fault))
    document.refuse(notes, _RULE_IN_A_NOTE, msg("a place or a rule"), _HOW)
    document.pass_over(notes)
    return [_built(section, document.say) for section in sections]


def one_grid(text: str) -> Fill:
    return grids.only(parse(Document(text)), "S..#/..../#...")
