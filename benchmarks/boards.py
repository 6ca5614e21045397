"""Sliding boards to measure with, as rows of tiles with 0 for the blank."""

import random

from autoplay.puzzles.sliding import rules

Rows = list[list[int]]


def _folded(cells: list[int], side: int) -> Rows:
    return [cells[start : start + side] for start in range(0, len(cells), side)]


def board(side: int, dice: random.Random) -> Rows:
    """Drawn uniformly from the solvable ones."""
    while True:
        rows = _folded(dice.sample(range(side * side), side * side), side)
        if not rules.obstacle(rules.Sliding.model_validate({"tiles": rows})):
            return rows


def almost_solved(side: int) -> Rows:
    last = side * side - 1
    return _folded([*range(1, last), 0, last], side)


def manhattan(rows: Rows) -> int:
    cells = [tile for row in rows for tile in row]
    return sum(rules.distance(cell, tile - 1, len(rows)) for cell, tile in enumerate(cells) if tile)
