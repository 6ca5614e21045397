"""How games use colour. An account that goes against a custom costs more."""

from collections.abc import Sequence

import numpy as np

from autoplay.puzzles.fill.read.looks import Look, Meaning

_BREACH = 3.0  # a cost
_WIDEST_SPREAD = 70  # levels of 255: further apart than a chequer or a glow would make two cells
_SAME_COLOUR = 8

Meant = Sequence[tuple[Look, Meaning]]


def _motley(meant: Meant) -> int:
    """How many times too far apart the colours of its plain cells are."""
    tints = [look.tint for look, meaning in meant if meaning is Meaning.PLAIN]
    return int(np.ptp(tints, axis=0).mean() // _WIDEST_SPREAD) if tints else 0


def _is_the_starts_colour_misused(meant: Meant) -> bool:
    """A lone place in the start's colour is the end. Of those two, the one with a mark on it is the start."""
    start = next((look for look, meaning in meant if meaning is Meaning.START), None)
    if start is None:
        return False
    for look, meaning in meant:
        is_alike = len(look.cells) == 1 and np.abs(look.tint - start.tint).max() < _SAME_COLOUR
        is_the_marked_end = meaning is Meaning.END and start.is_blank and not look.is_blank
        if is_alike and (meaning is Meaning.HOLE or is_the_marked_end):
            return True
    return False


def _is_a_start_overlooked(meant: Meant) -> bool:
    """Where the start is free, no one cell has a colour of its own."""
    if any(meaning in (Meaning.START, Meaning.NUMBER) for _, meaning in meant):
        return False
    tints = np.array([look.tint for look, meaning in meant if meaning is Meaning.PLAIN for _ in look.cells])
    alike = np.abs(tints[:, None] - tints).max(axis=2) < 2 * _SAME_COLOUR
    return bool((alike.sum(axis=1) == 1).any())


def cost(meant: Meant) -> float:
    return _BREACH * (_motley(meant) + _is_the_starts_colour_misused(meant) + _is_a_start_overlooked(meant))
