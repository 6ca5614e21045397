"""Reading a box with no calibration. Its target is its one 2x2 block, and its exit is drawn or else the usual one."""

import math
from collections.abc import Iterator
from dataclasses import replace
from itertools import product

from autoplay.core.geometry import Box, Frame
from autoplay.core.messages import msg
from autoplay.puzzles.klotski.read import cells, exits, extent, gates, locate
from autoplay.puzzles.klotski.read.cells import Scores
from autoplay.puzzles.klotski.read.fit import fitted
from autoplay.puzzles.klotski.read.judge import Doubt, Layout, judge
from autoplay.puzzles.klotski.read.reading import BoxReading, reading, refusal
from autoplay.puzzles.klotski.read.tilings import Stock
from autoplay.puzzles.klotski.rules import USUAL_BOX, Block, usual_exit
from autoplay.puzzles.reading import Refusal
from autoplay.vision.cell_grid import Grid

_TARGET = gates.WIDTH, gates.WIDTH
_USUAL_STOCK: Stock = {_TARGET: 1, (2, 1): None, (1, 2): None, (1, 1): None}
_ANY_STOCK: Stock = dict.fromkeys([*product(range(1, 5), range(1, 5)), (1, 5), (5, 1), (1, 6), (6, 1)])
_QUICK_PIXELS = 150_000  # of a scaled frame, for the first attempt
_MOST_PIXELS = 600_000
_MORE_ROOM = 1.5  # a cost; under the least margin, so it never decides alone
_NO_ROOM = 4.0  # with one empty cell the large block could never move, and few games deal that
_PLAINLY = 3.0  # log-odds
_FEWEST_JOINS = 2
_LIKE_SIZE = 0.7  # of a box's area, or of a cell's: anything smaller is a thumbnail beside it
_MISFIT, _IN_DOUBT = 0.5, 0.8  # likenesses
_MENU, _LOOKALIKE = 0.25, 0.2  # short of a near miss, since these are no levels


def _oddity(blocks: frozenset[Block]) -> float:
    """The network knows that two empty cells are usual, but cannot count them."""
    empty = math.prod(USUAL_BOX) - sum(block.height * block.width for block in blocks)
    if empty < 2:
        return _NO_ROOM
    return 0 if empty == 2 else _MORE_ROOM


def _has_blocks(scores: Scores, fits: bool) -> bool:
    """And not tiles or keys of one size. In a box that fits, a cover may hide the large one."""
    is_joined = (scores.joins > _PLAINLY) & (scores.filled > 0.9)[..., None]
    across, down = is_joined[..., 0], is_joined[..., 1]
    has_a_large_one = (across[:-1, :-1] & across[1:, :-1] & down[:-1, :-1] & down[:-1, 1:]).any()
    return bool(has_a_large_one or (fits and is_joined.sum() >= _FEWEST_JOINS))


def _layout(grid: Grid, scores: Scores) -> Layout | Doubt:
    if grid.shape == USUAL_BOX:
        usual = judge(scores, _USUAL_STOCK, oddity=_oddity)
        if isinstance(usual, Layout) or usual.cells:  # other shapes are rare here, and settle no close call
            return usual
    return judge(scores, _ANY_STOCK)


def _read_box(frame: Frame, grid: Grid, scores: Scores) -> BoxReading | Refusal:
    layout = _layout(grid, cells.score_again(frame, grid, scores).without_ring())
    likeness = _IN_DOUBT if grid.shape == USUAL_BOX else _LOOKALIKE  # many a page is some grid of rectangles
    if isinstance(layout, Doubt):
        return refusal(grid, layout, likeness)
    large = [block for block in layout.blocks if min(block.shape) > 1]
    if [block.shape for block in large] != [_TARGET]:
        places = [cell for block in large for cell in block.cells()]
        return refusal(grid, Doubt(msg("nothing tells which block is its target"), places), likeness)
    exit = exits.find(frame, grid, layout.blocks)
    if exit is None:
        reason = msg(
            "it is {cols} cells wide and {rows} high, and its exit is not plain to see", cols=grid.cols, rows=grid.rows
        )
        refused = refusal(grid, Doubt(reason, []), _IN_DOUBT)
        if grid.shape != USUAL_BOX:
            return refused
        # Most such marks are ornament, and the game's answer will tell.
        return replace(refused, best_guess=reading(frame, grid, layout, large[0], usual_exit(USUAL_BOX, _TARGET)))
    return reading(frame, grid, layout, large[0], exit)


def _has_a_sibling(frame: Frame, survey: locate.Survey, grid: Grid) -> bool:
    """Another box with cells of like size, as in a menu of layouts."""
    for other in survey.grids(USUAL_BOX, apart_from=grid.box):
        smaller, larger = sorted(math.prod(each.pitch) for each in (grid, other))
        found = fitted(frame, other) if smaller > _LIKE_SIZE * larger else None
        if found and not grid.box.holds(found[0].box.centre) and _has_blocks(found[1], fits=True):
            return True
    return False


def _read_at(frame: Frame, survey: locate.Survey, rough: Grid) -> BoxReading | Refusal | None:
    """None if there is nothing like a box of blocks."""
    found = fitted(frame, rough, extent.of_the_box)
    if found is None:
        return None
    grid, scores = found
    misfit = extent.misfit(frame, grid, scores)
    if not _has_blocks(scores, fits=grid.shape == USUAL_BOX and not misfit):
        return None
    if _has_a_sibling(frame, survey, grid):
        return Refusal(msg("there are several Klotski boxes of one size, as in a menu of layouts"), (grid.box,), _MENU)
    if misfit:
        return refusal(grid, Doubt(misfit, []), _MISFIT if grid.shape == USUAL_BOX else _LOOKALIKE)
    return _read_box(frame, grid, scores)


def read(frame: Frame) -> Iterator[BoxReading | Refusal]:
    """Large boxes first. Once one is refused, smaller ones are its thumbnails, and no answer."""
    nearest = Refusal(msg("there is no box of sliding blocks"))
    least_area = 0.0
    for scale in locate.scales(frame, USUAL_BOX):
        pixels = Box.of(frame).area * scale**2
        if pixels > _MOST_PIXELS:
            break
        if pixels > _QUICK_PIXELS:
            yield nearest
        survey = locate.Survey(frame, scale)
        for grid in survey.grids(USUAL_BOX):
            found = _read_at(frame, survey, grid) if grid.box.area > least_area else None
            if isinstance(found, BoxReading):
                yield found
                return
            if found and found.likeness > nearest.likeness and not nearest.is_near_miss:
                nearest = found
                # Beside a menu, only a larger box can be the one in play.
                least_area = grid.box.area * (1 / _LIKE_SIZE if found.likeness == _MENU else _LIKE_SIZE)
    yield nearest
