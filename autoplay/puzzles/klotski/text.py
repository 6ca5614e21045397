"""Layouts and solutions in words, for a person to follow."""

import unicodedata
from collections.abc import Mapping
from itertools import groupby

from autoplay.core.messages import joined, msg, plural
from autoplay.puzzles import words
from autoplay.puzzles.klotski import rules
from autoplay.puzzles.klotski.rules import Block, Klotski, Shift, Shifts

_MOVES_BETWEEN_BOXES = 20  # so that a slip is noticed before long


def name_of(puzzle: Klotski, letter: str) -> str:
    return (puzzle.names or {}).get(letter, letter)


def describe(puzzle: Klotski) -> str:
    rows, cols = rules.shape(puzzle)
    return msg(
        "{cols}x{rows} Klotski box of {blocks}, where {target} must reach {exit}",
        cols=cols,
        rows=rows,
        blocks=plural("{count} block", "{count} blocks", len(rules.blocks_of(puzzle))),
        target=name_of(puzzle, puzzle.target),
        exit=rules.cell_name(puzzle.exit),
    )


def _columns(text: str) -> int:
    """That it takes on a terminal."""
    return sum(2 if unicodedata.east_asian_width(character) in "WF" else 1 for character in text)


def show(puzzle: Klotski, blocks: Mapping[str, Block]) -> str:
    rows = [[name_of(puzzle, letter) for letter in row] for row in rules.rows_of(rules.shape(puzzle), blocks)]
    width = max(_columns(name) for row in rows for name in row)
    return "\n".join(" ".join(name + " " * (width - _columns(name)) for name in row).rstrip() for row in rows)


def typed(puzzle: Klotski) -> str:
    """In a form that is parsed as this layout."""
    row, col = puzzle.exit
    return "\n".join([*puzzle.blocks, f"target: {puzzle.target}", f"exit: row {row + 1}, column {col + 1}"])


def ways(move: Shift) -> str:
    """Such as 'down 2, left'."""
    runs = [(way, len(list(steps))) for way, steps in groupby(move.steps)]
    return joined(", ", (words.WAYS[way] if count == 1 else words.run(way, count) for way, count in runs))


def _head(solution: Shifts) -> str:
    moves, steps = words.moves(len(solution.moves)), plural("{count} step", "{count} steps", solution.step_count)
    proof = msg("proved fewest") if solution.optimal else msg("not proved fewest")
    if solution.by_steps:
        counts = msg("{steps} ({proof}) in {moves}", steps=steps, proof=proof, moves=moves)
    else:
        counts = msg("{moves} ({proof}) of {steps} in all", moves=moves, proof=proof, steps=steps)
    return msg("{counts}. Slide each block; its place is that of its top-left cell:", counts=counts)


def instructions(puzzle: Klotski, solution: Shifts) -> str:
    """Each move says where its block lies, since a game shows no letters, and four soldiers share a name."""
    if not solution.moves:
        return msg("It is already solved.")
    positions = rules.replay(puzzle, solution.moves)
    lines = [show(puzzle, positions[0]), _head(solution)]
    for number, move in enumerate(solution.moves, 1):
        place = rules.cell_name(positions[number - 1][move.block].corner)
        lines.append(
            msg(
                "{number:>5}. {block} at {place}: {ways}",
                number=number,
                block=name_of(puzzle, move.block),
                place=place,
                ways=ways(move),
            )
        )
        if number % _MOVES_BETWEEN_BOXES == 0 or number == len(solution.moves):
            lines.append(show(puzzle, positions[number]))
    return joined("\n", lines)
