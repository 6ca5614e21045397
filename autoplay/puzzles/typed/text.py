"""Text as it is pasted -> plain lines, with the comments set apart."""

import re
import unicodedata
from itertools import groupby

_PLAIN = str.maketrans(
    dict.fromkeys("−–—‐‑", "-")
    | dict.fromkeys("│┃║", "|")
    | dict.fromkeys("‘’′", "'")
    | dict.fromkeys("“”", '"')
    | dict.fromkeys("\ufeff\u200b`", "")
    | {"、": ",", "。": ";", "【": "[", "】": "]"}
)
_LONG_RUN = re.compile(r"([ \t,;=_*-]{80})[ \t,;=_*-]+")  # the grammars would take minutes over one
_BOLD = re.compile(r"\*\*(\w[\w :]*)\*\*")
_DATE = re.compile(
    r"(?<![\w-])((19|20)\d\d(-\d\d-\d\d|[/.]\d\d?[/.]\d\d?)|\d\d?[/.]\d\d?[/.](19|20)\d\d)"
    r"([ T]\d\d?(:\d\d)+)?(?![\w-])"
)
# Not in quotes, nor the sign in C#, Room #1, #N/A or a colour, nor the empty cell in 4//6.
_COMMENT = re.compile(
    r"""\"[^"]*"|(?P<comment>^[\s"]*[#%](?!N/A|[A-Z/0]+[!?]).*|\s#(?!\d|[\da-fA-F]{3,6}\b).*|(?<![\w/:])//\s*(?![\s\d_/]).*|^\s*//\s.*)"""
)
_WALL = re.compile(r"[#\s,._-]*#[\s,]*#[#\s,._-]*")
_PROSE = re.compile(r"[A-Za-z]{3} +[A-Za-z]{2}|[A-Z][a-z]{3}")
_WORD = re.compile(r"[^\W\d_]{3}|[\u2e80-\ud7ff]")


def has_a_word(text: str) -> bool:
    return bool(_WORD.search(text))


def plain_lines(text: str) -> list[str]:
    text = unicodedata.normalize("NFKC", text).translate(_PLAIN)
    text = _BOLD.sub(r"\1", _LONG_RUN.sub(r"\1", text))
    return _DATE.sub("date", text).split("\n")


def _drawn_lines(lines: list[str]) -> set[int]:
    """Those in which # is a wall: in a frame of them, or in a packed row as wide as the one beside it."""
    drawn: set[int] = set()
    for has_signs, run in groupby(range(len(lines)), key=lambda index: "#" in lines[index]):
        indices = [index for index in run if has_signs and not _PROSE.search(lines[index])]
        if len(indices) > 3 and (_WALL.fullmatch(lines[indices[0]]) or _WALL.fullmatch(lines[indices[-1]])):
            drawn.update(indices)
        for index in indices:
            beside = [line for line in lines[max(index - 1, 0) : index + 2] if "#" not in line]
            if any(len(line) == len(lines[index]) and re.fullmatch(r"[\w.#]+", line + lines[index]) for line in beside):
                drawn.add(index)
    return drawn


def take_comments(lines: list[str]) -> dict[int, str]:
    """Cuts them out of the lines, and returns them by the line's index."""
    drawn = _drawn_lines(lines)
    comments = {}
    for index, line in enumerate(lines):
        if index in drawn or not ("#" in line or "%" in line or "//" in line):
            continue
        if match := next((match for match in _COMMENT.finditer(line) if match["comment"]), None):
            lines[index] = line[: match.start()]
            comments[index] = match["comment"].strip("#%/ \t")
    return comments
