"""A *sign* is what stands for one place of a typed grid. Signs -> cells, holes, ends and numbers."""

import enum
import re
from collections import Counter
from collections.abc import Callable, Mapping
from typing import Any

from autoplay.core.messages import msg
from autoplay.puzzles.fill import rules
from autoplay.puzzles.fill.rules import Cell, Fill
from autoplay.puzzles.fill.solve.reasons import is_connected

Table = list[list[str]]  # row by row; "" is an empty field


class Meaning(enum.Enum):
    CELL = "cell"
    HOLE = "hole"
    START = "start"
    END = "end"
    NUMBER = "number"


_USUAL = {
    sign: meaning
    for meaning, signs in {
        Meaning.CELL: [*"._-·•・□◻☐⬜○〇⚪o口空0", "", "none", "null"],
        Meaning.HOLE: [*"#x×*■◼█⬛●⚫❌🧱墙", "-1"],
        Meaning.START: [*"s@起🟩🟢", "start"],
        Meaning.END: [*"eg终終🟥🔴🏁", "end", "goal"],
    }.items()
    for sign in signs
}
_NUMBER = re.compile(r"[1-9][0-9]{0,2}")
_LEAST_SHARE = 0.25  # of the places; fewer are taken for the holes of a grid, and not for its cells
_WHICH_DIGIT = msg(
    "it is not clear which of 0 and 1 is a cell to visit; add a line 'holes: 0' or 'holes: 1', or write . and #"
)

Legend = Mapping[str, Meaning]


def meaning_of(sign: str) -> Meaning | None:
    return Meaning.NUMBER if _NUMBER.fullmatch(sign) else _USUAL.get(sign.lower())


def is_plain(sign: str) -> bool:
    """A cell or a hole, and no mark."""
    return meaning_of(sign) in (Meaning.CELL, Meaning.HOLE)


def count(table: Table) -> Counter[str]:
    return Counter(sign.lower() for row in table for sign in row)


def is_binary(counts: Counter[str]) -> bool:
    """Whether 0 and 1 stand for cells and holes, one way or the other. One 1 beside a 2 begins the numbers."""
    has_other_cells = any(is_plain(sign) for sign in counts.keys() - {"0"})
    return not has_other_cells and (counts["1"] > 1 or (counts["1"] == 1 and not (counts["2"] or counts["3"])))


def _is_a_likely_grid(table: Table, hole: str) -> bool:
    rows = tuple("".join(rules.HOLE if sign == hole else rules.OPEN for sign in row) for row in table)
    places = "".join(rows)
    return places.count(rules.OPEN) >= _LEAST_SHARE * len(places) and is_connected(Fill(cells=rows))


def _digits(table: Table, stated: Legend, say: Callable[[str], None]) -> Legend:
    """Programs differ on 0 and 1, so without a legend only one way round may make sense."""
    opposite = {"0": "1", "1": "0"}
    holes = [sign if stated[sign] is Meaning.HOLE else opposite[sign] for sign in opposite if sign in stated]
    if not holes:
        holes = [sign for sign in opposite if _is_a_likely_grid(table, sign)]
        if len(holes) != 1 or count(table)["1"] == 1:  # a lone 1 may also be the start
            raise ValueError(_WHICH_DIGIT)
        say(msg("{cell} is taken as a cell to visit, and {hole} as a hole", cell=opposite[holes[0]], hole=holes[0]))
    return {holes[0]: Meaning.HOLE, opposite[holes[0]]: Meaning.CELL}


def _legend(table: Table, stated: Legend, say: Callable[[str], None]) -> Legend:
    """What each sign of this table means."""
    counts = count(table)
    digits = _digits(table, stated, say) if is_binary(counts) else {}
    legend = {}
    for sign in counts:
        meaning = stated.get(sign) or digits.get(sign) or meaning_of(sign)
        if meaning is None:
            raise ValueError(
                msg("{sign!r} is no known sign; write . for a cell, # for a hole, S, E or a number", sign=sign[:20])
            )
        if digits and meaning is Meaning.NUMBER:
            raise ValueError(
                msg("it is not clear what {sign} stands for; add a line such as '{sign} = start'", sign=sign)
            )
        legend[sign] = meaning
    cells = [repr(sign) if sign else msg("an empty field") for sign in legend if legend[sign] is Meaning.CELL]
    if len(cells) > 1:
        raise ValueError(
            msg(
                "{one} and {other} could each be a cell; write . for every cell, and # for a hole",
                one=cells[0],
                other=cells[1],
            )
        )
    return legend


def _only(places: list[Cell], ends: str) -> Cell | None:
    if len(places) > 1:
        one, other = map(rules.cell_name, places[:2])
        raise ValueError(msg("there are two {ends}, at {one} and at {other}", ends=ends, one=one, other=other))
    return places[0] if places else None


def _in_order(numbered: list[tuple[int, Cell]]) -> tuple[Cell, ...]:
    for expected, (number, _) in enumerate(sorted(numbered), 1):
        if number != expected:
            fault = (
                msg("{number} is there twice", number=number)
                if number < expected
                else msg("{number} is missing", number=expected)
            )
            raise ValueError(msg("the numbers must count up from 1, but {fault}", fault=fault))
    return tuple(cell for _, cell in sorted(numbered))


def fields(table: Table, stated: Legend, say: Callable[[str], None]) -> dict[str, Any]:
    """Those of a Fill that the signs give."""
    rules.check_shape(table)
    legend = _legend(table, stated, say)
    places: dict[Meaning, list[Cell]] = {meaning: [] for meaning in Meaning}
    for row, signs in enumerate(table):
        for col, sign in enumerate(signs):
            places[legend[sign.lower()]].append((row, col))
    start, end = _only(places[Meaning.START], msg("starts")), _only(places[Meaning.END], msg("ends"))
    numbered = _in_order([(int(table[row][col]), (row, col)) for row, col in places[Meaning.NUMBER]])
    return {
        "cells": [
            "".join(rules.HOLE if legend[sign.lower()] is Meaning.HOLE else rules.OPEN for sign in row) for row in table
        ],
        "start": start or next(iter(numbered), None),
        "end": end,
        "waypoints": (start, *numbered) if start and numbered else numbered,
    }
