"""Reading the usual box with no calibration: 4 wide and 5 high, with one 2x2 block that leaves at the bottom."""

import math
from collections.abc import Iterator

import numpy as np

from autoplay.core.geometry import Box, Frame
from autoplay.puzzles.klotski import rules
from autoplay.puzzles.klotski.read import cells, locate
from autoplay.puzzles.klotski.read.cells import Scores
from autoplay.puzzles.klotski.read.fit import fitted
from autoplay.puzzles.klotski.read.grid import Grid
from autoplay.puzzles.klotski.read.judge import Doubt, judge
from autoplay.puzzles.klotski.read.reading import BoxReading, reading, refusal
from autoplay.puzzles.klotski.rules import USUAL_BOX, Block
from autoplay.puzzles.reading import Refusal

_TARGET = 2, 2
_STOCK = {_TARGET: 1, (2, 1): None, (1, 2): None, (1, 1): None}
_QUICK_PIXELS = 150_000  # of a scaled frame, for the first attempt
_MOST_PIXELS = 600_000
_RUNS_ON = 0.35  # the chance that the cells along a side are the box's too
_MORE_ROOM = 1.5  # a cost; under the least margin, so it never decides alone
_NO_ROOM = 4.0  # with one empty cell the large block could never move, and few games deal that
_PLAINLY = 3.0  # log-odds
_FEWEST_JOINS = 2
_OVERHANG = 0.15  # of a cell, past the frame's edge
_THUMBNAIL = 0.7  # of the area of a box that could not be read


def _oddity(blocks: frozenset[Block]) -> float:
    """The network knows that two empty cells are usual, but cannot count them."""
    empty = math.prod(USUAL_BOX) - sum(block.height * block.width for block in blocks)
    if empty < 2:
        return _NO_ROOM
    return 0 if empty == 2 else _MORE_ROOM


def _runs_on(scores: Scores) -> bool:
    """Whether the box may go on past a side.

    Some trays are wider than their cells, so bare floor to the left or right is let pass if blocks touch the far side.
    """
    for turns in range(4):
        inside, filled = (np.rot90(chances, turns)[:, 1:-1] for chances in (scores.inside, scores.filled))
        has_blocks_beyond = filled[0].max() > 0.5
        far_side_is_bare = filled[-2].max() < 0.5
        is_a_whole_row = turns % 2 == 0 and inside[0].min() > _RUNS_ON
        if is_a_whole_row or (inside[0].mean() > _RUNS_ON and (has_blocks_beyond or far_side_is_bare)):
            return True
    return False


def _misfit(frame: Frame, grid: Grid, scores: Scores) -> str | None:
    core = grid.box.grown(-_OVERHANG * min(grid.pitch))
    if core.overlap(Box.of(frame)).area < 0.999 * core.area:
        return "part of it is out of the picture"
    own = scores.without_ring()
    if _runs_on(scores) or own.inside.min() < 0.5:
        return "it does not seem to be 4 cells wide and 5 high"
    if own.filled.min() > 0.5:  # its room may lie in a bare row that passes for the rim
        return "the part that is 4 cells wide and 5 high has no empty cell"
    return None


def _has_blocks(scores: Scores, fits: bool) -> bool:
    """And not tiles or keys of one size. In a box that fits, a cover may hide the large one."""
    is_joined = (scores.joins > _PLAINLY) & (scores.filled > 0.9)[..., None]
    across, down = is_joined[..., 0], is_joined[..., 1]
    has_a_large_one = (across[:-1, :-1] & across[1:, :-1] & down[:-1, :-1] & down[:-1, 1:]).any()
    return bool(has_a_large_one or (fits and is_joined.sum() >= _FEWEST_JOINS))


def _read_at(frame: Frame, rough: Grid) -> BoxReading | Refusal | None:
    """None if there is nothing like a box of blocks."""
    found = fitted(frame, rough)
    if found is None:
        return None
    grid, scores = found
    misfit = _misfit(frame, grid, scores)
    if not _has_blocks(scores, fits=not misfit):
        return None
    layout = (
        Doubt(misfit, []) if misfit else judge(cells.score_twice(frame, grid).without_ring(), _STOCK, oddity=_oddity)
    )
    if isinstance(layout, Doubt):
        return refusal(grid, layout, likeness=0.5 if misfit else 0.8)
    (target,) = (block for block in layout.blocks if block.shape == _TARGET)
    return reading(frame, grid, layout, target, rules.usual_exit(USUAL_BOX, _TARGET))


def read(frame: Frame) -> Iterator[BoxReading | Refusal]:
    """Large boxes first. Once one is refused, smaller ones are its thumbnails, and no answer."""
    nearest = Refusal("there is no box of sliding blocks")
    least_area = 0.0
    for scale in locate.scales(frame, USUAL_BOX):
        pixels = Box.of(frame).area * scale**2
        if pixels > _MOST_PIXELS:
            break
        if pixels > _QUICK_PIXELS:
            yield nearest
        for grid in locate.grids(frame, scale, USUAL_BOX):
            found = _read_at(frame, grid) if grid.box.area > least_area else None
            if isinstance(found, BoxReading):
                yield found
                return
            if found and not least_area:
                nearest = found
                least_area = _THUMBNAIL * grid.box.area
    yield nearest
