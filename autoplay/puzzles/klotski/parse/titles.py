"""Telling a title from a row. It takes the lines around it, since 横刀立马 and 'Easy' are as long as a row."""

import re
from collections import Counter
from collections.abc import Sequence

from autoplay.puzzles import typed
from autoplay.puzzles.klotski.parse import names
from autoplay.puzzles.klotski.parse.rows import Row, is_empty

_RARE = 0.4  # of the lines; titles are at most one in six, unless each layout is on one line

Form = tuple[bool, int]  # whether rows are packed, and their width


def _forms(row: Row) -> set[Form]:
    return {(row.is_packed, len(row.marks)), (row.is_packed, len(row.filled))}


def _oddities(row: Row) -> set[str]:
    """What it has that is usual in a title, and not in a row."""
    words = ["".join(row.marks)] if row.is_packed else [mark for mark in row.filled if not is_empty(mark)]
    strangers = [mark for mark in row.filled if names.is_chinese(mark) and not (names.is_known(mark) or is_empty(mark))]
    found = set()
    if len("".join(strangers)) >= 2:
        found.add("other Chinese characters")
    if any(re.match("[A-Z][a-z]{3}", word) for word in words):
        found.add("a capitalised word")
    if len([word for word in words if re.fullmatch("[A-Za-z]{3,}", word)]) >= 2:
        found.add("several words")
    return found


class Company:
    """What the rows of a text are like."""

    def __init__(self, rows: Sequence[Row]) -> None:
        forms = Counter(form for row in rows for form in _forms(row))
        oddities = Counter(oddity for row in rows for oddity in _oddities(row))
        self._forms = {form for form, count in forms.items() if count >= min(3, max(forms.values()))}
        self._usual = {oddity for oddity, count in oddities.items() if count > max(1, _RARE * len(rows))}
        self._marks = Counter(mark for row in rows if _forms(row) & self._forms for mark in set(row.filled))

    def _is_title(self, row: Row) -> bool:
        if all(is_empty(mark) or names.is_made_of_names(mark) for mark in row.filled):
            return False
        has_a_gap = any(map(is_empty, row.marks))
        if _oddities(row) - self._usual:
            return not (has_a_gap and _forms(row) & self._forms)
        if _forms(row) & self._forms:
            return False
        is_nearly_as_wide = any(
            is_packed == row.is_packed and abs(width - len(row.filled)) <= 1 for is_packed, width in self._forms
        )
        familiar = sum(mark in self._marks for mark in row.filled)
        has_a_slip = is_nearly_as_wide and 2 * familiar >= len(row.filled)
        words = "".join(row.marks) if row.is_packed else " ".join(row.marks)
        return typed.has_a_word(words) and not has_a_slip

    def is_title(self, line: Sequence[Row]) -> bool:
        return 2 * sum(map(self._is_title, line)) > len(line)
