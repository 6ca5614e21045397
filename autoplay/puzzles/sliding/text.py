"""Boards as people type them, and solutions as people follow them."""

import math
import re
from collections.abc import Sequence
from dataclasses import dataclass

from pydantic import ValidationError

from autoplay import files
from autoplay.errors import BadInput
from autoplay.puzzles.sliding import rules
from autoplay.puzzles.sliding.rules import Slides, Sliding

_BLANKS = {"", "_", "__", ".", "x", "-", "*", "null", "none", "□"}
_NUMBER = re.compile(r"(-1|\+?\d{1,6})(\.0+)?")
_WORD = re.compile(r"[^\W\d_]{3}|[^\x00-\u2e7f]|^\s*#|\dx\d")


@dataclass
class _Row:
    line: int
    text: str
    words: list[str]


def _is_cell(word: str) -> bool:
    return word.lower() in _BLANKS or bool(_NUMBER.fullmatch(word))


def _words(text: str) -> list[str]:
    """Two commas or tabs in a row hold an empty cell; two spaces don't."""
    parts = re.split(r"[,;/|]" if re.search(r"[,;/|]", text) else r"\t", text)
    return [word for part in parts for word in part.split() or [""]]


def _rows(line: int, text: str) -> list[_Row]:
    text = re.sub(r"""[\[\](){}"']""", "", re.sub(r"[\])]\s*,?\s*[\[(]", "/", re.sub(r"([\])])\s*,\s*$", r"\1", text)))
    text = text.strip()[1:-1] if re.fullmatch(r"\s*\|.*\|\s*", text) else text
    for mark in "/;|":
        groups = [group for group in text.split(mark) if group.strip()]
        if mark in text and any(len(_words(group)) > 1 for group in groups):
            return [_Row(line, group, _words(group)) for group in groups]
    return [_Row(line, text, _words(text))]


def _fill_gap(rows: list[_Row]) -> list[list[str]]:
    """In columns lined up with spaces, a visible gap is the blank."""
    full = max(rows, key=lambda row: len(row.words))
    columns = [match.span() for match in re.finditer(r"\S+", full.text)]
    filled = []
    for row in rows:
        cells = [row.text[start:end].strip() for start, end in columns]
        gaps = [index for index, cell in enumerate(cells) if not cell]
        visible = len(gaps) == 1 and len(row.text) >= columns[gaps[0]][1] - 1
        filled.append(
            [*row.words[: gaps[0]], "", *row.words[gaps[0] :]]
            if visible and len(row.words) + 1 == len(cells)
            else row.words
        )
    return filled


def _tidy(rows: list[_Row]) -> list[list[str]]:
    """Drop the empty cells that only trailing commas and spreadsheets' margins made."""
    grid = [row.words for row in rows]
    if len(grid) == 1:
        cells = grid[0]
        while cells and not cells[-1] and math.isqrt(len(cells)) ** 2 != len(cells):
            cells = cells[:-1]
        side = math.isqrt(len(cells))
        if side * side != len(cells) or side < 2:
            raise ValueError(f"{len(cells)} cells make no square; put each row on its own line, or / between rows")
        return [cells[start : start + side] for start in range(0, len(cells), side)]
    while all(words and not words[0] for words in grid):
        grid = [words[1:] for words in grid]
    width = max(index + 1 for words in grid for index, word in enumerate(words) if word)
    grid = [words[:width] for words in grid]
    marked = any(word.lower() in _BLANKS or word == "-1" for words in grid for word in words)
    return (
        _fill_gap(rows)
        if not marked and sum(len(words) < width for words in grid) == 1 and width == max(len(r.words) for r in rows)
        else grid
    )


def _board(rows: list[_Row]) -> Sliding | BadInput:
    lines = f"line {rows[0].line}" if rows[0].line == rows[-1].line else f"lines {rows[0].line} to {rows[-1].line}"
    for row in rows:
        for column, word in enumerate(row.words, 1):
            if not _is_cell(word):
                return BadInput(f"line {row.line}, cell {column}: {word[:20]!r} is neither a tile's number nor a blank")
    try:
        cells = [[None if word.lower() in _BLANKS else int(float(word)) for word in words] for words in _tidy(rows)]
        return Sliding.model_validate({"tiles": cells})
    except ValidationError as error:
        return BadInput(f"{lines}: {files.explain(error)}")
    except ValueError as error:
        return BadInput(f"{lines}: {error}")


def parse(lines: Sequence[tuple[int, str]]) -> list[Sliding | BadInput] | None:
    blocks: list[list[_Row]] = [[]]
    for line, text in lines:
        rows = [row for row in _rows(line, text) if any(row.words)]
        words = [word for row in rows for word in row.words if word]
        strange = [word for word in words if not _is_cell(word)]
        ruler = not any(char.isalnum() for char in text) and len(words) != 1 or bool(re.search(r"[-=]{3}", text))
        titled = strange and (
            2 * len(strange) > len(words)
            or any(map(_WORD.search, strange))
            and (not blocks[-1] or 2 * len(strange) == len(words))
        )
        if not words or ruler or titled or text.lstrip().startswith("#"):
            blocks += [[]] if blocks[-1] else []
        else:
            blocks[-1] += rows
    if not (every := [row for block in blocks for row in block]):
        return None
    if isinstance(whole := _board(every), Sliding):
        return [whole]
    # A batch, then: boards set apart by blank lines or titles, or one to a line.
    by_line: dict[int, list[_Row]] = {}
    for row in every:
        by_line.setdefault(row.line, []).append(row)
    for groups in ([block for block in blocks if block], list(by_line.values())):
        boards = [_board(group) for group in groups]
        good = [len(rules.flatten(board.tiles)) for board in boards if isinstance(board, Sliding)]
        # One row of a faulty 4x4 board can pass for a whole 2x2.
        if len(boards) > 1 and (len(good) == len(boards) or max(good, default=0) > 4):
            return boards
    return [whole]


def show(puzzle: Sliding) -> str:
    width = max(len(str(tile)) for tile in rules.flatten(puzzle.tiles) if tile is not None)
    return "\n".join(" ".join(f"{'_' if tile is None else tile:>{width}}" for tile in row) for row in puzzle.tiles)


def instructions(puzzle: Sliding, solution: Slides) -> str:
    if not solution.moves:
        return "It is already solved."
    route, cols = rules.blank_route(puzzle, solution.moves), rules.shape(puzzle)[1]
    ways = {1: "left", -1: "right", cols: "up", -cols: "down"}
    steps = [f"{tile} {ways[b - a]}" for tile, a, b in zip(solution.moves, route, route[1:], strict=False)]
    proof = "proved shortest" if solution.optimal else "not proved shortest"
    head = f"{len(steps)} move(s), or {solution.clicks} click(s) where a click slides a run; {proof}. Slide each tile:"
    body = [f"{start + 1:>5}. " + ", ".join(steps[start : start + 10]) for start in range(0, len(steps), 10)]
    return "\n".join([show(puzzle), head, *body])
