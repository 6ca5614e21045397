"""Figures as people type them.

text     = a graph file  |  title* (setting | lines)+ title*
setting  = ("start" | "end" | "nodes") ":" name+  |  "lines" ":" count  |  "directed" ":" ("yes" | "no")
lines    = chains | neighbours | segments | table | matrix      one of these throughout
"""

from collections.abc import Callable, Sequence
from functools import partial

from autoplay.core.errors import BadInput
from autoplay.core.messages import msg
from autoplay.puzzles.one_stroke.parse import columns, doubts, formats, labels, matrix, signed, tables
from autoplay.puzzles.one_stroke.parse.draft import Draft
from autoplay.puzzles.one_stroke.rules import OneStroke
from autoplay.puzzles.typed.document import SURE, UNLIKE, Document, Statement, sample_of
from autoplay.puzzles.words import shortened

_SIGNED = 0.95  # the likeness of a form with signs of its own: above that of any faulty board or layout
_PAIRS = 0.7  # of bare pairs, which may as well be a faulty board
_BARE_ROWS = 0.6  # of wider rows, and of neighbours that may be labelled rows


def _form(sample: Sequence[Statement]) -> tuple[Callable[[Sequence[Statement], Draft], None], float]:
    """The reader of these lines, and how much they look like a figure."""
    if matrix.side_of(sample):
        return matrix.read, _SIGNED
    rows = tables.rows_in(sample)
    names = [cell for row in rows for cell in row.filled[:2]]
    is_linked = len(set(names)) < len(names)
    are_pairs = 2 * sum(len(row.filled) == 2 for row in rows) > len(rows)
    grammars = [signed.chains, signed.neighbours] + ([] if is_linked and are_pairs else [signed.segments])  # NY NJ
    grammar = max(grammars, key=partial(signed.share, sample))
    share = signed.share(sample, grammar)
    if any(map(tables.has_objects, sample)) or (tables.header_in(rows) is not None and share < 1):
        return tables.read, _SIGNED
    if share >= 0.5:
        return partial(signed.read, grammar), share * (_SIGNED if grammar is signed.chains else _BARE_ROWS)
    may_be_lines = is_linked or all(isinstance(statement.value, dict) for statement in sample)
    return tables.read, (_PAIRS if are_pairs else _BARE_ROWS) if may_be_lines else share


def likeness(document: Document) -> float:
    if formats.name_of(document.text):
        return SURE
    draft = Draft()
    try:
        statements = labels.lines_among(document.sample, draft)
        found = _form(statements)[1] if statements else UNLIKE
    except BadInput:
        found = _BARE_ROWS
    return _SIGNED if draft.settings.keys() & {"graph", "lines", "nodes"} else found


def parse(document: Document) -> list[OneStroke]:
    draft = Draft()
    if name := formats.name_of(document.text):
        end = max(map(document.text.rfind, "}]>")) + 1  # settings such as 'start: A' may follow its last bracket
        formats.read(name, document.text[:end], draft)
        document = Document(document.text[end:], document.text.count("\n", 0, end) + 1, document.say)
        draft.notes.extend(labels.lines_among(list(document.statements()), draft))
    elif statements := labels.lines_among(list(document.statements()), draft):
        read, _ = _form(sample_of(statements))
        read(statements, draft)
        doubts.check_first_line(draft)
        doubts.check_names(draft)
    for column in list(draft.columns):
        if not columns.apply(column, draft.columns.pop(column), draft.ends()):
            unused = msg("the column {name!r} gives no direction or count, and is not used", name=shortened(column, 30))
            document.say(unused)
    doubts.check_both_ways(draft)
    doubts.check_notes(document, draft)
    return [draft.figure()]
