"""What is said about a grid in words: its legend, its size, and the places of its ends, numbers, holes and walls."""

import re
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

from autoplay.core.messages import msg
from autoplay.puzzles.fill import rules
from autoplay.puzzles.fill.parse.signs import Meaning
from autoplay.puzzles.fill.rules import Cell
from autoplay.puzzles.typed.document import Statement

_NAMES = {
    "start": r"start\w*( (cell|point))?|begin|起[点點]",
    "end": r"end|finish|goal|exit|target|终点|終點",
    "waypoints": r"waypoints?|checkpoints?|numbers",
    "holes": r"holes?|obstacles?|blocked|障碍物?|洞",
    "walls": r"walls?|barriers?|墙",
    "cells": r"cells?|open|free|path|floor|格子",
}
_MEANINGS = {
    "start": Meaning.START,
    "end": Meaning.END,
    "holes": Meaning.HOLE,
    "walls": Meaning.HOLE,
    "cells": Meaning.CELL,
}
_ANY_NAME = "|".join(_NAMES.values())
_SIGN_FIRST = re.compile(rf"(?i)(?<![^\s,;(])([^\s,;(])\s*(?:[=:]|\sis\s|\smeans\s)\s*(?:an? |the )?({_ANY_NAME})\b")
_FROM_1 = re.compile(r"(?i)(?:row|r|第)\s*(\d{1,4})[\s,行]*(?:column|col|c|第)\s*(\d{1,4})(?:\s*列)?")
_FROM_0 = re.compile(r"(-?\d{1,4})[\s,]+(-?\d{1,4})")
_BETWEEN_PLACES = re.compile(r"(?i)[-\s,;.|/()\[\]]+|\b(between|and|to)\b")
_NOTHING = re.compile(r"(?i)\W*(none|null|free|any|anywhere|\[\])\W*")
_SIZE = re.compile(r"(?i)\W*(?:size\W*)?(\d\d?)\s*[x×*]\s*(\d\d?)\W*")
_HOW = msg("write a place as 'row 1, column 2' or 'r1c2'")


def _name_of(word: str) -> str | None:
    return next((name for name, words in _NAMES.items() if re.fullmatch(words, word.strip(), re.IGNORECASE)), None)


def _places(statement: Statement, say: Callable[[str], None]) -> list[Cell]:
    text = statement.body if statement.value is None else str(statement.value)
    if _NOTHING.fullmatch(text):
        return []
    pattern, base = (_FROM_1, 1) if _FROM_1.search(text) else (_FROM_0, 0)
    text = re.sub(r"(?<=\d)-", " - ", text)  # as between 0,1 and 0,2
    if _BETWEEN_PLACES.sub("", pattern.sub(" ", text)):
        raise statement.fault(msg("{text} cannot be read; {how}", text=statement.quoted, how=_HOW))
    if not base:
        say(msg("line {line}: its numbers are taken as row and column, counted from 0", line=statement.line))
    return [(int(row) - base, int(col) - base) for row, col in pattern.findall(text)]


def is_setting(statement: Statement) -> bool:
    name = _name_of(statement.label)
    is_filled = bool(statement.body.strip()) or statement.value is not None
    holds_rows = name == "cells" and len(statement.body.strip()) != 1
    return bool(
        (name and is_filled and not holds_rows) or _SIGN_FIRST.search(statement.text) or _SIZE.fullmatch(statement.text)
    )


@dataclass
class Settings:
    legend: dict[str, Meaning] = field(default_factory=dict)
    size: list[int] = field(default_factory=list)
    places: dict[str, list[Cell]] = field(default_factory=dict)

    def add(self, statement: Statement, say: Callable[[str], None]) -> None:
        name, sign = _name_of(statement.label), statement.body.strip(" \t\"',;").lower()
        if size := _SIZE.fullmatch(statement.text):
            self.size = sorted(map(int, size.groups()))
        elif name in _MEANINGS and len(sign) == 1:
            self.legend[sign] = _MEANINGS[name]
        elif name:
            places = _places(statement, say)
            if name == "walls" and len(places) % 2:
                raise statement.fault(msg("a wall needs the two cells that it parts, as in 'wall: r1c2-r1c3'"))
            if name == "walls" and len(places) > 1 and not _names_pairs(statement):
                raise statement.fault(msg("are these walls or holes? Write 'wall: r1c2-r1c3' or 'holes: r1c2, r1c3'"))
            self.places.setdefault(name, []).extend(places)
        else:
            said = {sign.lower(): _name_of(word) for sign, word, *_ in _SIGN_FIRST.findall(statement.text)}
            self.legend |= {sign: _MEANINGS[name] for sign, name in said.items() if name in _MEANINGS}

    def applied(self, drawn: dict[str, Any]) -> dict[str, Any]:
        """The fields of a Fill, from those that its signs gave."""
        rows = [list(row) for row in drawn["cells"]]
        if self.size and self.size != sorted((len(rows), len(rows[0]))):
            raise ValueError(
                msg(
                    "the grid is {cols}x{rows}, which is not the size that is given for it",
                    cols=len(rows[0]),
                    rows=len(rows),
                )
            )
        for name, places in self.places.items():
            for row, col in places:
                if not (0 <= row < len(rows) and 0 <= col < len(rows[0])):
                    raise ValueError(
                        msg(
                            "{cell}, named after '{name}:', lies outside the grid",
                            cell=rules.cell_name((row, col)),
                            name=name,
                        )
                    )
        for row, col in self.places.get("holes", []):
            rows[row][col] = rules.HOLE
        walls = self.places.get("walls", [])
        stated: dict[str, Any] = {
            "cells": list(map("".join, rows)),
            "walls": [*drawn["walls"], *zip(walls[::2], walls[1::2], strict=True)],
        }
        for name, what in ("start", msg("the start")), ("end", msg("the end")):
            if len(given := {drawn[name], *self.places.get(name, [])} - {None}) > 1:
                raise ValueError(msg("{what} is given in two places", what=what))
            stated[name] = given.pop() if given else None
        if waypoints := tuple(self.places.get("waypoints", [])):
            if drawn["waypoints"] not in ((), waypoints):
                raise ValueError(msg("the waypoints that are listed are not the numbers in the grid"))
            stated["waypoints"] = waypoints
        return drawn | stated


def _names_pairs(statement: Statement) -> bool:
    """A bare list of places may as well be one of holes."""
    if isinstance(statement.value, list):
        return all(isinstance(item, list) and (len(item) == 4 or isinstance(item[0], list)) for item in statement.value)
    return bool(re.search(r"[-|/]|\b(and|to)\b", statement.body))
