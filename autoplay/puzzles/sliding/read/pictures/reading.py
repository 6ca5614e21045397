"""Frame -> reading of a picture board: the grid that gains most by being put together, unless it is a near tie."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from autoplay.core.geometry import Array, Frame
from autoplay.core.messages import msg
from autoplay.puzzles.reading import Refusal
from autoplay.puzzles.sliding import rules
from autoplay.puzzles.sliding.read.lattice import Grid
from autoplay.puzzles.sliding.read.pictures import blanks, extent
from autoplay.puzzles.sliding.read.pictures.arrange import Arrangement
from autoplay.puzzles.sliding.read.pictures.assemble import Assembly
from autoplay.puzzles.sliding.read.tiles import TileReading, placed
from autoplay.puzzles.sliding.rules import Cells, Sliding
from autoplay.vision import grids
from autoplay.vision.grids import Tiling

NOTHING = Refusal(msg("no shuffled picture"))
# Nats from the best arrangement to the next.
_LEAST_MARGIN = 3.0  # 20 to 1: less is a near tie
_FOR_A_BROKEN_SEAM = 1.5  # more for each: something may lie over that piece, and then its other seams mislead
_WORTH_A_TRY = 5.0  # in play, if the best is met with silence
_MOST_RIVALS = 4  # that are tried in play
_MOST_BROKEN = 0.05  # of the seams, for a near tie to be played: more, and a pop-up may lie over some pieces
# The likeness of a refusal.
_NEAR_TIE = 0.95
_UNSETTLED = 0.8  # cut off, or moving
_TANGLE = 0.7  # with many rivals


@dataclass(frozen=True)
class PictureReading(TileReading):
    tiling: Tiling
    faces: Array  # of the cells as they were read
    rivals: tuple[Cells, ...]  # the tiles under the next best arrangements


def _tiles(arrangement: Arrangement) -> Cells:
    homes = np.argsort(arrangement.pieces).tolist()
    return tuple(None if cell == arrangement.blank else home + 1 for cell, home in enumerate(homes))


def _is_solvable(tiles: Cells, cols: int) -> bool:
    return not rules.obstacle(Sliding(tiles=rules.fold(tiles, cols)))


def _reading(assembly: Assembly) -> PictureReading:
    tiling = assembly.tiling
    best, *others = assembly.arrangements
    close = [other for other in others if best.score - other.score < _WORTH_A_TRY]
    rivals = [_tiles(other) for other in close if other.blank == best.blank]
    rivals = [tiles for tiles in rivals if _is_solvable(tiles, tiling.cols)]
    puzzle = placed(_tiles(best), tiling.cols, tiling.box).model_copy(update={"picture": True})
    return PictureReading(
        puzzle=puzzle,
        confidence=float(1 / sum(np.exp(other.score - best.score) for other in assembly.arrangements)),
        box=tiling.box,
        solvable=not rules.obstacle(puzzle),
        grid=Grid.over(tiling.box, tiling.rows, tiling.cols),
        tiling=tiling,
        faces=assembly.faces,
        rivals=tuple(rivals[:_MOST_RIVALS]),
    )


def _judged(frame: Frame, assembly: Assembly) -> PictureReading | Refusal:
    found = _reading(assembly)
    best, *others = assembly.arrangements
    board = msg("a {rows}x{cols} board of picture tiles", rows=found.grid.rows, cols=found.grid.cols)
    if grids.is_cut_off(frame, assembly.tiling):
        return Refusal(
            msg("{board}, but it runs past the edge", board=board),
            (found.box.grown(max(found.grid.pitch)),),
            _UNSETTLED,
        )
    if extent.is_a_part(frame, assembly):
        return Refusal(msg("{board}, but it is part of something larger", board=board), (found.box,), _TANGLE)
    if moving := blanks.mid_slide(frame, assembly.tiling, assembly.faces, best.blank):
        reason = msg(
            "{board}, but a tile is in mid-slide ({cells})",
            board=board,
            cells=rules.cell_names(moving, found.grid.cols),
        )
        return Refusal(reason, tuple(map(found.grid.cell, moving)), _UNSETTLED)
    least_margin = _LEAST_MARGIN + _FOR_A_BROKEN_SEAM * assembly.broken * len(assembly.joins.scores)
    tied = [other for other in others if best.score - other.score < least_margin]
    if not tied:
        return found
    cells = [cell for cell, (one, other) in enumerate(zip(_tiles(best), _tiles(tied[0]), strict=True)) if one != other]
    reason = msg(
        "{board}, but some fit as well in another order ({cells})",
        board=board,
        cells=rules.cell_names(cells, found.grid.cols),
    )
    has_few_rivals = len(tied) <= _MOST_RIVALS and all(other.blank == best.blank for other in tied)
    is_worth_trying = has_few_rivals and assembly.broken <= _MOST_BROKEN
    places = tuple(map(found.grid.cell, cells))
    return Refusal(reason, places, _NEAR_TIE, found) if is_worth_trying else Refusal(reason, places, _TANGLE)


def read(frame: Frame, tilings: Sequence[Tiling]) -> PictureReading | Refusal:
    assembly = extent.board(frame, tilings)
    return _judged(frame, assembly) if assembly else NOTHING
