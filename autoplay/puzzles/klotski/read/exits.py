"""Seeing where the exit is drawn, with a network that scores each gate of the rim."""

from collections.abc import Collection, Iterable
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
_SUSPECTED = 2.0  # that the usual box has its exit elsewhere. Few have, and words beside a box come near this
_SUSPECTED_IF_TINTED = -1.5  # the same, where the floor is tinted: with no bare cell to compare, that scores low
_TINT = 24  # levels of 255


def _odds(frame: Frame, grid: Grid, blocks: Iterable[Block]) -> dict[Cell, float]:
    """For each exit, the log-odds that it is the one drawn, against that none is. One in a corner has two gates."""
    planes = gates.features(grid.with_ring().picture(frame, cells.SIDE), gates.empty_cells(grid.shape, blocks))
    found: dict[Cell, float] = {}
    for gate, score in zip(gates.every_gate(grid.shape), network.run(RIM, planes[None]).ravel(), strict=True):
        exit = gate.exit(grid.shape)
        found[exit] = float(np.logaddexp(found.get(exit, -np.inf), score))
    return found


def _tinted(picture: Frame, blocks: Iterable[Block]) -> set[Cell]:
    """The exits whose gate has empty cells before it, in a colour that the floor between the other blocks has not."""
    shape = len(picture) // cells.SIDE, picture.shape[1] // cells.SIDE
    is_empty, middle = gates.empty_cells(shape, blocks), cells.SIDE // 2
    colours, corners = (picture[start :: cells.SIDE, start :: cells.SIDE].astype(int) for start in (middle, 0))
    found = set()
    for gate in gates.every_gate(shape):
        row, col = gate.exit(shape)
        is_elsewhere = np.pad(np.ones(np.subtract(shape, 1), bool), (1, 0))  # of the corners inside the box
        is_elsewhere[row : row + WIDTH + 1, col : col + WIDTH + 1] = False
        sill = tuple(np.transpose(gate.sill(shape)))
        unlikeness = np.abs(corners[is_elsewhere] - colours[sill].mean(axis=0)).max(axis=1)
        if is_empty[sill].all() and unlikeness.size and np.quantile(unlikeness, 0.25) > _TINT:
            found.add((row, col))
    return found


def choose(odds: dict[Cell, float], shape: Shape, tinted: Collection[Cell] = ()) -> Cell | None:
    """The exit that is plainly drawn. Custom serves only for the usual box, and only where no other may be drawn."""
    if shape == USUAL_BOX:
        usual = rules.usual_exit(shape, (WIDTH, WIDTH))
        elsewhere = np.logaddexp.reduce([value for exit, value in odds.items() if exit != usual])
        may_be_a_goal = odds[usual] < 0 and any(odds[exit] > _SUSPECTED_IF_TINTED for exit in tinted if exit != usual)
        if elsewhere - np.logaddexp(0, odds[usual]) < _SUSPECTED and not may_be_a_goal:
            return usual
    best = max(odds, key=odds.__getitem__)
    rivals = np.logaddexp.reduce([0, *(value for exit, value in odds.items() if exit != best)])
    return best if odds[best] - rivals > (_OVERRULES_CUSTOM if shape == USUAL_BOX else _SURE) else None


def find(frame: Frame, grid: Grid, blocks: Collection[Block]) -> Cell | None:
    """Where a 2x2 target must go, or None if that is in doubt."""
    return choose(_odds(frame, grid, blocks), grid.shape, _tinted(grid.picture(frame, cells.SIDE), blocks))
