"""Seeing where the exit is drawn, with a network that scores each gate of the rim."""

from collections.abc import Collection, Iterable
from pathlib import Path

import numpy as np

from autoplay.core.geometry import Array, Frame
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


def _is_unlike_the_floor(colour: Array, picture: Frame, exit: Cell) -> bool:
    """As that shows where cells meet, away from this exit's goal. The picture is of the box alone."""
    corners = picture[:: cells.SIDE, :: cells.SIDE].astype(int)
    is_elsewhere = np.pad(np.ones(np.subtract(corners.shape[:2], 1), bool), (1, 0))  # not on the rim
    is_elsewhere[exit[0] : exit[0] + WIDTH + 1, exit[1] : exit[1] + WIDTH + 1] = False
    unlikeness = np.abs(corners[is_elsewhere] - colour).max(axis=1)
    return bool(unlikeness.size and np.quantile(unlikeness, 0.25) > _TINT)


def _tinted(picture: Frame, is_empty: Array) -> set[Cell]:
    """The exits whose gate has empty cells before it, in another colour than the floor's."""
    shape = is_empty.shape[0], is_empty.shape[1]
    colours = picture[cells.SIDE // 2 :: cells.SIDE, cells.SIDE // 2 :: cells.SIDE]
    found = set()
    for gate in gates.every_gate(shape):
        sill, exit = tuple(np.transpose(gate.sill(shape))), gate.exit(shape)
        if is_empty[sill].all() and _is_unlike_the_floor(colours[sill].mean(axis=0), picture, exit):
            found.add(exit)
    return found


def _is_ringed(picture: Frame, exit: Cell) -> bool:
    """Whether the block that stands there has a mark on its inner sides too, as a selected one has."""
    corners = picture[:: cells.SIDE, :: cells.SIDE]
    middles = np.add(exit, [(0, 1), (1, 0), (1, WIDTH), (WIDTH, 1)])
    inner = middles[((middles > 0) & (middles < corners.shape[:2])).all(axis=1)]
    return all(_is_unlike_the_floor(corners[row, col], picture, exit) for row, col in inner)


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
    picture = grid.picture(frame, cells.SIDE)
    exit = choose(_odds(frame, grid, blocks), grid.shape, _tinted(picture, gates.empty_cells(grid.shape, blocks)))
    if exit is None or (grid.shape == USUAL_BOX and exit == rules.usual_exit(USUAL_BOX, (WIDTH, WIDTH))):
        return exit
    return None if Block(*exit, WIDTH, WIDTH) in blocks and _is_ringed(picture, exit) else exit
