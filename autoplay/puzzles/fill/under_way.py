"""Whether a grid that was read as fresh has a faint path on it. The reader refuses one with a plain path."""

from collections.abc import Mapping, Sequence, Set

import numpy as np

from autoplay.core.geometry import Array
from autoplay.puzzles.fill.rules import Cell

_SAME_COLOUR = 4  # levels


def _reached(start: Cell, cells: Set[Cell], neighbours: Mapping[Cell, Sequence[Cell]]) -> set[Cell]:
    reached, front = {start}, [start]
    while front:
        ahead = [cell for cell in neighbours[front.pop()] if cell in cells and cell not in reached]
        reached.update(ahead)
        front += ahead
    return reached


def is_partly_flooded(
    colours: Array, neighbours: Mapping[Cell, Sequence[Cell]], marked: Set[Cell], start: Cell | None
) -> bool:
    """Whether the plain cells have two colours, of which one spreads from the start, and is not just that of offers."""
    plain = [cell for cell in neighbours if cell not in marked]
    shades = {
        frozenset(other for other in plain if np.abs(colours[cell] - colours[other]).max() <= _SAME_COLOUR)
        for cell in plain
    }
    offers = set(neighbours[start]) - marked if start else set()
    if len(shades) != 2 or offers in shades:
        return False
    fewest = 1 if start else 2  # cells; one alone may be under the pointer
    return any(
        len(shade) >= fewest
        and len(plain) - len(shade) > 1
        and shade <= _reached(start or min(shade), shade | marked, neighbours)
        for shade in shades
    )
