"""Reading the usual box with no calibration: 4 wide and 5 high, with one 2x2 block that leaves at the bottom."""

from collections.abc import Iterator

import numpy as np

from autoplay.geometry import Box, Frame
from autoplay.puzzles.klotski import rules
from autoplay.puzzles.klotski.read import locate
from autoplay.puzzles.klotski.read.cells import Scores
from autoplay.puzzles.klotski.read.fit import fitted
from autoplay.puzzles.klotski.read.grid import Grid
from autoplay.puzzles.klotski.read.judge import Doubt, judge
from autoplay.puzzles.klotski.read.reading import BoxReading, reading, refusal
from autoplay.puzzles.reading import Refusal

_BOX = 5, 4
_TARGET = 2, 2
_STOCK = {_TARGET: 1, (2, 1): None, (1, 2): None, (1, 1): None}
_QUICK_PIXELS = 150_000  # of a scaled frame, for the first attempt
_MOST_PIXELS = 600_000
_RUNS_ON = 0.35  # the chance that the cells along a side are the box's too
_OVERHANG = 0.15  # of a cell, past the frame's edge
_THUMBNAIL = 0.7  # of the area of a box that could not be read


def _misfit(frame: Frame, grid: Grid, scores: Scores) -> str | None:
    inside = scores.inside
    sides = inside[0, 1:-1], inside[-1, 1:-1], inside[1:-1, 0], inside[1:-1, -1]
    core = grid.box.grown(-_OVERHANG * min(grid.pitch))
    if core.overlap(Box.of(frame)).area < 0.999 * core.area:
        return "part of it is out of the picture"
    if max(side.mean() for side in sides) > _RUNS_ON or inside[1:-1, 1:-1].min() < 0.5:
        return "it does not seem to be 4 cells wide and 5 high"
    return None


def read_at(frame: Frame, rough: Grid) -> BoxReading | Refusal | None:
    """None if there is nothing like a box of blocks."""
    found = fitted(frame, rough)
    if found is None:
        return None
    grid, scores = found
    own = scores.without_ring()
    joined_seams = np.count_nonzero((own.joins > 0) & (own.fullness > 0)[..., None])
    if joined_seams < 4:  # the large block alone has four; tiles of one size have none
        return None
    misfit = _misfit(frame, grid, scores)
    layout = Doubt(misfit, []) if misfit else judge(own, _STOCK)
    if isinstance(layout, Doubt):
        return refusal(grid, layout, likeness=0.5 if misfit else 0.8)
    (target,) = (block for block in layout.blocks if block.shape == _TARGET)
    return reading(frame, grid, layout, target, rules.usual_exit(_BOX, _TARGET))


def read(frame: Frame) -> Iterator[BoxReading | Refusal]:
    """Large boxes first. Once one is refused, smaller ones are its thumbnails, and no answer."""
    nearest = Refusal("there is no box of sliding blocks")
    least_area = 0.0
    for scale in locate.scales(frame, _BOX):
        pixels = Box.of(frame).area * scale**2
        if pixels > _MOST_PIXELS:
            break
        if pixels > _QUICK_PIXELS:
            yield nearest
        for grid in locate.grids(frame, scale, _BOX):
            found = read_at(frame, grid) if grid.box.area > least_area else None
            if isinstance(found, BoxReading):
                yield found
                return
            if found and not least_area:
                nearest = found
                least_area = _THUMBNAIL * grid.box.area
    yield nearest
