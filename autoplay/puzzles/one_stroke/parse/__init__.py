"""Figures as people type them.

text     = a graph file  |  title* (setting | lines)+ title*
setting  = ("start" | "end" | "nodes") ":" name+  |  "lines" ":" count  |  "directed" ":" ("yes" | "no")
lines    = chains | neighbours | segments | table | matrix      one of these throughout
"""

from collections import Counter
from collections.abc import Callable, Sequence
from functools import partial

from autoplay.core.errors import BadInput
from autoplay.puzzles.one_stroke.parse import doubts, formats, headers, labels, matrix, signed, tables
from autoplay.puzzles.one_stroke.parse.draft import Draft
from autoplay.puzzles.one_stroke.rules import OneStroke
from autoplay.puzzles.typed.document import UNLIKE, Document, Statement, sample_of

Reader = Callable[[Sequence[Statement], Draft], None]

_SIGNED = 0.95  # the likeness of a form with signs of its own: above that of any faulty board or layout
_PAIRS = 0.7  # of bare pairs, which may as well be a faulty board
_BARE_ROWS = 0.6  # of wider rows, and of neighbours that may be labelled rows


def _signed_likeness(grammar: signed.Grammar, sample: Sequence[Statement]) -> float:
    lines = [line for statement in sample for line, _ in grammar(statement) or []]
    sources, targets = {line.source for line in lines}, {line.target for line in lines}
    if grammar is signed.chains or sources & targets:
        return _SIGNED
    is_each_apart = len(sources) == len(targets) == len(lines)  # as in 'size: 3'
    return UNLIKE if is_each_apart else _BARE_ROWS


def _form(sample: Sequence[Statement]) -> tuple[Reader, float]:
    """The reader of these lines, and how much they look like a figure."""
    if matrix.is_matrix(sample):
        return matrix.read, _SIGNED
    rows = tables.rows_in(sample)
    names = Counter(cell for row in rows for cell in row.filled[:2])
    is_linked = len(names) < names.total()
    are_pairs = 2 * sum(len(row.filled) == 2 for row in rows) > len(rows)
    shares = {grammar: signed.share(grammar, sample) for grammar in (signed.chains, signed.neighbours)}
    if not (is_linked and are_pairs):  # as NY NJ, NJ PA
        shares[signed.segments] = signed.share(signed.segments, sample)
    grammar = max(shares, key=shares.__getitem__)
    if tables.are_objects(sample) or (headers.find(rows) and shares[grammar] < 1):
        return tables.read, _SIGNED
    if shares[grammar] >= 0.5:
        return partial(signed.read, grammar), _signed_likeness(grammar, sample) * shares[grammar]
    if not is_linked:
        return tables.read, shares[grammar]
    return tables.read, _PAIRS if are_pairs else _BARE_ROWS


def owns(text: str) -> bool:
    return formats.name_of(text) is not None


def likeness(document: Document) -> float:
    draft = Draft()
    try:
        statements = labels.lines_among(document.sample, draft)
        found = _form(statements)[1] if statements else UNLIKE
    except BadInput:
        found = _BARE_ROWS
    return _SIGNED if draft.settings.keys() & {"graph", "lines", "nodes"} else found


def _read_typed(document: Document, draft: Draft) -> None:
    if statements := labels.lines_among(list(document.statements()), draft):
        read, _ = _form(sample_of(statements))
        read(statements, draft)
    draft.resolve_names()
    doubts.check_names(draft)
    doubts.check_notes(document, draft)


def _read_file(name: str, document: Document, draft: Draft) -> None:
    """Settings such as 'start: A' may follow its last bracket."""
    end = max(map(document.text.rfind, "}]>")) + 1
    formats.read(name, document.text[:end], draft)
    rest = Document(document.text[end:], document.text.count("\n", 0, end) + 1, document.say)
    titles = labels.lines_among(list(rest.statements()), draft)
    draft.notes += titles
    doubts.check_notes(rest, draft)


def parse(document: Document) -> list[OneStroke]:
    draft = Draft()
    if name := formats.name_of(document.text):
        _read_file(name, document, draft)
    else:
        _read_typed(document, draft)
    return [draft.figure(document.say)]
