"""Seeing where the exit is drawn, with a network that scores each gate of the rim."""

from collections.abc import Iterable
from pathlib import Path

import numpy as np

from autoplay.core.geometry import Frame
from autoplay.puzzles.klotski import rules
from autoplay.puzzles.klotski.read import cells, gates
from autoplay.puzzles.klotski.read.gates import WIDTH
from autoplay.puzzles.klotski.rules import USUAL_BOX, Block, Cell, Shape
from autoplay.vision import network
from autoplay.vision.cell_grid import Grid

RIM = Path(__file__).with_name("rim.onnx")
_SURE = 4.0  # log-odds of a drawn exit, against all others and none
_OVERRULES_CUSTOM = 5.5  # the same, for another exit of the usual box: the ring round a selected block comes near
_SUSPECTED = 2.5  # that the usual box has its exit elsewhere. Few have, and words beside a box come near this


def _odds(frame: Frame, grid: Grid, blocks: Iterable[Block]) -> dict[Cell, float]:
    """For each exit, the log-odds that it is the one drawn, against that none is. One in a corner has two gates."""
    planes = gates.features(grid.with_ring().picture(frame, cells.SIDE), gates.empty_cells(grid.shape, blocks))
    found: dict[Cell, float] = {}
    for gate, score in zip(gates.every_gate(grid.shape), network.run(RIM, planes[None]).ravel(), strict=True):
        exit = gate.exit(grid.shape)
        found[exit] = float(np.logaddexp(found.get(exit, -np.inf), score))
    return found


def choose(odds: dict[Cell, float], shape: Shape) -> Cell | None:
    """The exit that is plainly drawn. Custom serves only for the usual box, and only where no other may be drawn."""
    if shape == USUAL_BOX:
        usual = rules.usual_exit(shape, (WIDTH, WIDTH))
        elsewhere = np.logaddexp.reduce([value for exit, value in odds.items() if exit != usual])
        if elsewhere - np.logaddexp(0, odds[usual]) < _SUSPECTED:
            return usual
    best = max(odds, key=odds.__getitem__)
    rivals = np.logaddexp.reduce([0, *(value for exit, value in odds.items() if exit != best)])
    return best if odds[best] - rivals > (_OVERRULES_CUSTOM if shape == USUAL_BOX else _SURE) else None


def find(frame: Frame, grid: Grid, blocks: Iterable[Block]) -> Cell | None:
    """Where a 2x2 target must go, or None if that is in doubt."""
    return choose(_odds(frame, grid, blocks), grid.shape)
