"""What all typed puzzles share: text cut into statements, and what a kind makes of them.

A *statement* is a line, or a part of one that begins with a label of its own, as in {"start": ..., "goal": ...}.
Each is used, or passed over as a title and said to be, or reported as a fault.
"""

import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass, field

from autoplay.errors import BadInput
from autoplay.puzzles.reading import Puzzle

SURE = 1.0
BARE = 0.7  # the fit of a form with no signs of its own, such as pairs of numbers

_PLAIN = str.maketrans(
    dict.fromkeys("−–—‐‑", "-")
    | dict.fromkeys("│┃║", "|")
    | dict.fromkeys("‘’′", "'")
    | dict.fromkeys("“”", '"')
    | dict.fromkeys("\ufeff\u200b`", "")
    | {"、": ",", "。": ";", "【": "[", "】": "]"}
)
# Not the sign in a name such as C#, nor the empty cell in 4//6.
_COMMENT = re.compile(r"(?<!\w)#.*|#\s.*|(?<![\w/])//\s*(?![\s\d_/]).*")
_DATE = re.compile(
    r"(?<![\w-])((19|20)\d\d(-\d\d-\d\d|[/.]\d\d?[/.]\d\d?)|\d\d?[/.]\d\d?[/.](19|20)\d\d)"
    r"(,?[ T]\d\d?(:\d\d)+)?(?![\w-])"
)
_BEFORE_A_LABEL = re.compile(r"""[,;/](?=\s*["']?\w++["']*\s*[:=](?!>))""")
_LABEL = re.compile(r"""[\s{]*([^:=,;]*?)\s*[:=](?!>)""")
_LONG_RUN = re.compile(r"([\W_]{80})[\W_]+")  # of spaces or signs: the grammars would take minutes over one
_WORD = re.compile(r"[^\W\d_]{3}|[\u2e80-\ud7ff]")


@dataclass(frozen=True)
class Statement:
    line: int
    text: str

    def fault(self, cause: str) -> BadInput:
        return BadInput(f"line {self.line}: {cause}")

    @property
    def quoted(self) -> str:
        return repr(self.text.strip()[:40])


@dataclass(frozen=True)
class Parse:
    """One kind's reading of a text."""

    puzzles: Sequence[Puzzle | BadInput]
    fit: float  # from 0 to SURE: how much the text looks like this kind, faults or none
    titles: Sequence[Statement] = field(default_factory=list)

    @property
    def is_whole(self) -> bool:
        return not any(isinstance(puzzle, BadInput) for puzzle in self.puzzles)


def statements(text: str, first_line: int = 1) -> list[Statement]:
    """Blank lines stay, since they may set puzzles apart. Comments become blank."""
    found = []
    for number, line in enumerate(unicodedata.normalize("NFKC", text).split("\n"), first_line):
        line = _LONG_RUN.sub(r"\1", line.translate(_PLAIN))
        line = _DATE.sub("date", _COMMENT.sub("", line))
        found += [Statement(number, part) for part in _BEFORE_A_LABEL.split(line)]
    return found


def split_label(text: str) -> tuple[str, str]:
    """What stands before a colon or an equals sign, if it has a letter; and the rest."""
    match = _LABEL.match(text)
    if match and any(map(str.isalpha, match[1])):
        return match[1].strip("\"' "), text[match.end() :]
    return "", text


def has_a_word(text: str) -> bool:
    return bool(_WORD.search(text))
