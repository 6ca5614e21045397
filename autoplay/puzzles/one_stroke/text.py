"""Figures as people type them, and trails as people follow them."""

import re
from collections import Counter
from collections.abc import Sequence

from pydantic import ValidationError

from autoplay import files
from autoplay.errors import BadInput
from autoplay.puzzles.one_stroke import rules
from autoplay.puzzles.one_stroke.rules import OneStroke, Trail

# A dash has spaces on both sides or neither, since "4 -1" is a row of a sliding board.
_JOIN = r"\s*(?:<->|--?>|<--?|→|←|↔|--)\s*|-|\s+-\s+"
_CHAIN = re.compile(
    rf"(\w++(?:(?:{_JOIN})\w++)+)(?:\s*\(?(?:(?<=[\s(])x|[×*])\s*(\d{{1,7}})\)?(?!\w|-|\s+-))?[\s,;/]*", re.IGNORECASE
)
_GLUED = re.compile(r"(?<=\d)(?=x\d+(?:$|[\s,;/]))")  # 1-3x2
_LIST = re.compile(r"(\w+)\s*:([\w\s,;/\[\]]*)")
_START = re.compile(r"start\s*[:=]\s*(\w+)", re.IGNORECASE)
_GRID_ROW = re.compile(r"(?:[\d\s,;/|_.xX\[\]]|(?<!\d)-1)*")
Line = tuple[str, str, int, bool]  # from, to, times, one-way


def _chains(text: str) -> list[Line] | None:
    text, at, lines = _GLUED.sub(" ", text), 0, []
    while at < len(text):
        if not (match := _CHAIN.match(text, at)):
            return None
        at, parts = match.end(), re.split(f"({_JOIN})", match[1])
        for a, join, b in zip(parts[::2], parts[1::2], parts[2::2], strict=False):
            ahead, back = any(mark in join for mark in ">→"), any(mark in join for mark in "<←")
            lines.append((*((b, a) if back and not ahead else (a, b)), int(match[2] or 1), ahead != back))
    return lines


def _lists(text: str) -> list[tuple[str, list[str]]] | None:
    matches = [_LIST.fullmatch(part.strip(" ,;/\t")) for part in re.split(r"[;/,]\s*(?=\w+\s*:)", text)]
    return [(match[1], re.findall(r"\w+", match[2])) for match in matches if match] if all(matches) else None


def _is_title(text: str, rest: list[str]) -> bool:
    """'One-stroke' and 'Level: 3' parse, but begin with a word that no other line has."""
    word = re.match(r"[^\W\d]{3,}|[^\x00-\u2e7f]{2,}", text)
    others = {name for line in rest for name in re.findall(r"\w+", line)}
    return bool(
        word
        and others
        and word[0] not in others
        and all(name.isdigit() or len(name) < 3 for name in others - {"start"})
    )


def _figure(rows: list[tuple[int, str]]) -> OneStroke:
    lines: list[Line] = []
    named: Counter[tuple[str, str]] = Counter()
    listed: dict[str, int] = {}
    mentioned: dict[str, int] = {}
    start = None
    for number, text in rows:
        if match := _START.fullmatch(text):
            start = number, match[1]
        elif chains := _chains(text):
            if any(times < 1 for _, _, times, _ in chains):
                raise BadInput(f"line {number}: a line must be drawn at least once")
            lines += chains
        elif lists := _lists(text):
            for node, neighbours in lists:
                listed.setdefault(node, number)
                named.update((node, other) for other in neighbours)
                mentioned |= {other: number for other in neighbours if other not in mentioned}
        else:
            raise BadInput(
                f"line {number}: cannot read {text[:40]!r}; write lines as 1-2, 2->3 or 1-3 x2, or neighbours as 1: 2,3"
            )
    # Where lines are named from both ends, each node has a row, and one without is a slip.
    if any(a != b and (b, a) in named for a, b in named):
        for node, number in mentioned.items():
            if node not in listed:
                raise BadInput(
                    f"line {number}: a line leads to unknown node {node}; if it is meant, add a row '{node}:'"
                )
    done: set[frozenset[str]] = set()
    for (a, b), times in named.items():
        if frozenset((a, b)) not in done:
            done.add(frozenset((a, b)))
            lines.append((a, b, max(times, named[b, a]), False))
    index = {
        name: at for at, name in enumerate(dict.fromkeys([*listed, *(name for line in lines for name in line[:2])]))
    }
    if start and start[1] not in index:
        raise BadInput(f"line {start[0]}: the start is unknown node {start[1]}")
    edges = [{"from": index[a], "to": index[b], "times": times, "one_way": one_way} for a, b, times, one_way in lines]
    try:
        return OneStroke.model_validate(
            {"nodes": [{"name": name} for name in index], "edges": edges, "start": start and index[start[1]]}
        )
    except ValidationError as error:
        raise BadInput(files.explain(error)) from None


def parse(lines: Sequence[tuple[int, str]]) -> list[OneStroke | BadInput] | None:
    rows = [
        (number, text) for number, line in lines if (text := re.sub(r"""["']|#.*""", "", line).strip().strip("[],; \t"))
    ]
    while rows and not _GRID_ROW.fullmatch(text := rows[0][1]) and not _START.fullmatch(text):
        if (_chains(text) or _lists(text)) and not _is_title(text, [text for _, text in rows[1:200]]):
            break
        del rows[0]
    ours = sum(bool(_chains(text) or _lists(text)) for _, text in rows[:200])
    if ours <= sum(bool(_GRID_ROW.fullmatch(text)) for _, text in rows[:200]):
        return None
    try:
        return [_figure(rows)]
    except BadInput as error:
        return [error]


def instructions(puzzle: OneStroke, trail: Trail) -> str:
    stroke = " -> ".join(rules.name(puzzle, node) for node in trail.path)
    placed = [
        f"{rules.name(puzzle, i)} at {n.x:.0f},{n.y:.0f}"
        for i, n in enumerate(puzzle.nodes)
        if n.x is not None and n.y is not None
    ]
    return stroke + (f"\nThe nodes are {'; '.join(placed)}." if 0 < len(placed) <= 100 else "")
