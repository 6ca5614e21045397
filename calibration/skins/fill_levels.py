"""Fill-every-cell levels, each made from a path so that it can be solved."""

from dataclasses import dataclass
from itertools import pairwise

from autoplay.puzzles.fill.rules import HOLE, OPEN, WAYS, Cell, Fill, Wall
from calibration.synth.paint import Dice


@dataclass(frozen=True)
class Features:
    """What a skin can show."""

    holes: bool = True
    start: bool = True
    end: bool = False
    numbers: bool = False
    walls: bool = False
    rim: bool = False  # its holes are drawn, and may surround the cells
    largest: int = 10


def _beside(cell: Cell, rows: int, cols: int) -> list[Cell]:
    near = [(cell[0] + down, cell[1] + across) for down, across in WAYS.values()]
    return [(row, col) for row, col in near if 0 <= row < rows and 0 <= col < cols]


def _walk(dice: Dice, rows: int, cols: int, length: int) -> list[Cell]:
    """A path grows at its head. Where the head meets the path, the loop is turned round, which gives a new head."""
    path = [(dice.randrange(rows), dice.randrange(cols))]
    for _ in range(60 * length):
        if len(path) >= length:
            break
        if dice.chance(0.3):
            path.reverse()
        step = dice.choice(_beside(path[-1], rows, cols))
        if step in path:
            after = path.index(step) + 1
            path[after:] = path[after:][::-1]
        else:
            path.append(step)
    return path


def _corridor(dice: Dice, rows: int, cols: int) -> list[Cell]:
    """A path that seldom touches itself, so that holes outnumber cells."""
    longest: list[Cell] = []
    for _ in range(12):
        path = [(dice.randrange(rows), dice.randrange(cols))]
        while steps := [
            step
            for step in _beside(path[-1], rows, cols)
            if step not in path and (sum(cell in path for cell in _beside(step, rows, cols)) < 2 or dice.chance(0.2))
        ]:
            path.append(dice.choice(steps))
        longest = max(longest, path, key=len)
    return longest


def _shape(dice: Dice, features: Features) -> tuple[int, int]:
    if features.numbers:
        side = dice.randint(4, min(9, features.largest))
        return side, side if dice.chance(0.8) else dice.randint(4, min(9, features.largest))
    if dice.chance(0.14):
        return dice.choice([(1, 4), (1, 5), (4, 1), (2, 2), (2, 3), (3, 2), (2, 4), (2, 5)])
    rows = round(dice.spread(3, features.largest))
    return rows, min(features.largest, max(3, rows + dice.choice([-2, -1, 0, 0, 0, 1, 2])))


def _path(dice: Dice, features: Features, rows: int, cols: int) -> list[Cell]:
    area = rows * cols
    if not features.holes or area < 9 or (features.start and dice.chance(0.1)):
        return _walk(dice, rows, cols, area)
    if features.rim and area > 30 and dice.chance(0.25):
        return _corridor(dice, rows, cols)
    return _walk(dice, rows, cols, area - max(1 if features.start else 2, round(area * dice.spread(0.03, 0.35))))


def _walls(dice: Dice, path: list[Cell], rows: int, cols: int) -> tuple[Wall, ...]:
    steps = {frozenset(step) for step in pairwise(path)}
    pairs = [(cell, other) for cell in path for other in _beside(cell, rows, cols) if cell < other and other in path]
    share = dice.spread(0.08, 0.7)
    return tuple(sorted(pair for pair in pairs if frozenset(pair) not in steps and dice.chance(share)))


def deal(dice: Dice, features: Features) -> tuple[Fill, list[Cell]]:
    """A level and its path. Outer rows may be all holes."""
    rows, cols = _shape(dice, features)
    path = _path(dice, features, rows, cols)
    if features.rim and not features.numbers and dice.chance(0.5):
        top, left, bottom, right = (dice.randint(0, 4) for _ in range(4)) if dice.chance(0.6) else (1, 1, 1, 1)
        if max(rows + top + bottom, cols + left + right) <= features.largest:
            rows, cols = rows + top + bottom, cols + left + right
            path = [(row + top, col + left) for row, col in path]
    waypoints: tuple[Cell, ...] = ()
    if features.numbers:
        between = dice.sample(range(1, len(path) - 1), dice.randint(0, min(18, len(path) // 3)))
        waypoints = tuple(path[index] for index in sorted([0, *between, len(path) - 1]))
    puzzle = Fill(
        cells=tuple("".join(OPEN if (row, col) in path else HOLE for col in range(cols)) for row in range(rows)),
        start=path[0] if features.start or features.numbers else None,
        end=path[-1] if features.end or features.numbers else None,
        waypoints=waypoints,
        walls=_walls(dice, path, rows, cols) if features.walls and dice.chance(0.75) else (),
    )
    return puzzle, path
