"""A box of blocks as a person has drawn it over a frame."""

from dataclasses import replace

import numpy as np

from autoplay.core.geometry import Box, Frame
from autoplay.puzzles.klotski import rules
from autoplay.puzzles.klotski.read.fit import fitted
from autoplay.puzzles.klotski.read.judge import Layout
from autoplay.puzzles.klotski.read.reading import BoxReading, reading
from autoplay.puzzles.klotski.rules import Klotski
from autoplay.puzzles.reading import place_in
from autoplay.vision.cell_grid import Grid

_SNAP = 0.15  # of a cell: how far off a box that was dragged by hand may be


def snapped(frame: Frame, drawn: Grid) -> Box:
    """Where the cells really lie, if they are seen close by."""
    found = fitted(frame, drawn)
    if found and np.abs(np.subtract(found[0].box, drawn.box)).max() < _SNAP * min(drawn.pitch):
        return found[0].box.overlap(Box.of(frame))
    return drawn.box


def corrected(frame: Frame, puzzle: Klotski) -> BoxReading:
    shape, blocks = rules.shape(puzzle), rules.blocks_of(puzzle)
    grid = Grid(snapped(frame, Grid(place_in(frame, puzzle.board, shape), *shape)), *shape)
    found = reading(frame, grid, Layout(frozenset(blocks.values()), 1.0), blocks[puzzle.target], puzzle.exit)
    return replace(found, is_corrected=True)
