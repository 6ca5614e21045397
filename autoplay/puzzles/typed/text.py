"""Text as it is pasted -> plain lines, with the comments set apart."""

import re
import unicodedata

_PLAIN = str.maketrans("−–—‐‑│┃║‘’′“”、。【】", "-----|||'''\"\",;[]", "\ufeff\u200b`")
_DAY = r"(19|20)\d\d(-\d\d-\d\d|[/.]\d\d?[/.]\d\d?)|\d\d?[/.]\d\d?[/.](19|20)\d\d"
_RULER = r"[-=+:|─-╿]*[+─-╿][-=+:|─-╿]+|(?=.*\|)(?=.*(--|:-))[-+:| ]+"
_HEADING = r"(?:the )?(start|initial|goal|target|final|初始|目标) ?(?:state|board|position|状态)?"
_REWRITES = {
    r"([ \t,;=_*-]{80})[ \t,;=_*-]+": r"\1",  # the grammars would take minutes over a long run
    r"\*\*(\w[\w :]*)\*\*": r"\1",
    rf"(?<![\w-])({_DAY})([ T]\d\d?(:\d\d)+)?(?![\w-])": "date",
    rf"(?m)^[ \t]*({_RULER}|[-_*]{{3}}|[-_*]{{9,}}|[=~]{{3,}}) *$": "",  # of another length, it may be empty cells
    r"(?m)^[ \t]*(-+>|=+>|[→↓⇒]) *$": "goal:",
    rf"(?im)^[ \t#]*{_HEADING}:? *$|^ *{_HEADING} (?=[\d\[(_](\W*\d){{3}})": r"\1\2: ",
}
# Not the sign in C#, Room #1, #N/A, a colour or a list of signs, nor the empty cell in 4//6.
_COMMENT = (
    r'^[\s"]*[#%](?!N/A|[A-Z/0]+[!?]).*|\s#(?![\d\],]|[\da-fA-F]{3,6}\b).*|(?<![\w/:])//\s*(?![\s\d_/]).*|^\s*//\s.*'
)
_QUOTE_OR_COMMENT = re.compile(rf'"[^"]*"|(?P<comment>{_COMMENT})')
_OVERLONG = re.compile(r"([ \t,;=_*-]{300})[ \t,;=_*-]+")
_WALL = re.compile(r"[#\s,._-]*#[\s,]*#[#\s,._-]*")
_PROSE = re.compile(r"[A-Za-z]{3} +[A-Za-z]{2}|[A-Z][a-z]{3}")
_WORD = re.compile(r"[^\W\d_]{3}|[\u2e80-\ud7ff]")


def has_a_word(text: str) -> bool:
    return bool(_WORD.search(text))


def plain_signs(text: str) -> str:
    """With full-width and typographic signs as in ASCII, and nothing else changed but runs longer than any row."""
    return _OVERLONG.sub(r"\1", unicodedata.normalize("NFKC", text).translate(_PLAIN))


def plain_lines(text: str) -> list[str]:
    """With no rulers, bold type or dates, and each heading of a start or a goal as a label."""
    text = unicodedata.normalize("NFKC", text).translate(_PLAIN)
    for pattern, replacement in _REWRITES.items():
        text = re.sub(pattern, replacement, text)
    return text.split("\n")


def take_comments(lines: list[str]) -> dict[int, str]:
    """Cuts them out, and returns them by the line's index. In a frame of them, or in a packed row, # is a wall."""
    signed = {index: line for index, line in enumerate(lines) if "#" in line or "%" in line or "//" in line}
    drawn = [index for index, line in signed.items() if line.count("#") > 1 and not _PROSE.search(line)]
    is_framed = len(drawn) > 3 and any(_WALL.fullmatch(lines[index]) for index in drawn)
    comments = {}
    for index, line in signed.items():
        beside = [other for other in lines[max(index - 1, 0) : index + 2] if "#" not in other]
        is_packed = any(len(other) == len(line) and re.fullmatch(r"[\w.#]+", other + line) for other in beside)
        is_a_wall = "#" in line and (is_packed or (is_framed and drawn[0] <= index <= drawn[-1]))
        match = next((match for match in _QUOTE_OR_COMMENT.finditer(line) if match["comment"]), None)
        if match and not is_a_wall:
            lines[index], comments[index] = line[: match.start()], match["comment"].strip("#%/ \t")
    return comments
