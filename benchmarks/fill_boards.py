"""Random grids to fill that have a path by construction."""

import random
from itertools import pairwise

from autoplay.puzzles.fill import rules
from autoplay.puzzles.fill.rules import Cell, Fill


def _wander(rows: int, cols: int, count: int, chance: random.Random) -> list[Cell]:
    """A random path of this many cells. An end steps onto a fresh cell, or onto the path, whose loop is then opened."""
    path = [(chance.randrange(rows), chance.randrange(cols))]
    taken = set(path)
    stirs = 20 * count  # at full length, so that the holes spread
    while len(path) < count or (stirs := stirs - 1):
        if chance.random() < 0.1:
            path.reverse()
        down, across = chance.choice(list(rules.WAYS.values()))
        row, col = cell = path[-1][0] + down, path[-1][1] + across
        if cell in taken:
            after = path.index(cell) + 1
            path[after:] = path[after:][::-1]
        elif 0 <= row < rows and 0 <= col < cols:
            path.append(cell)
            taken.add(cell)
            if len(path) > count:
                taken.remove(path.pop(0))
    return path


def board(side: int, seed: int, holes: float = 0, ends: int = 1, numbers: int = 0, walls: float = 0) -> Fill:
    """`holes` is a share of the cells, and `walls` of the unused links. `ends` says how many are marked."""
    chance = random.Random(seed)
    path = _wander(side, side, round(side * side * (1 - holes)), chance)
    taken, steps = set(path), {frozenset(step) for step in pairwise(path)}
    rows = ["".join(rules.OPEN if (row, col) in taken else rules.HOLE for col in range(side)) for row in range(side)]
    beside = rules.neighbours(Fill(cells=tuple(rows)))
    unused = [(one, other) for one in beside for other in beside[one] if one < other and {one, other} not in steps]
    places = [0, *sorted(chance.sample(range(1, len(path) - 1), numbers - 2)), -1] if numbers else []
    return Fill(
        cells=tuple(rows),
        start=path[0] if ends else None,
        end=path[-1] if ends == 2 else None,
        waypoints=tuple(path[place] for place in places),
        walls=tuple(chance.sample(unused, round(walls * len(unused)))),
    )
