"""Choosing the board among the grids found. Edges alone may leave out a line of pieces, or take in one of page."""

from collections.abc import Sequence

import numpy as np

from autoplay.core.geometry import Frame
from autoplay.puzzles.sliding.read.pictures.assemble import Assembly, assemble
from autoplay.vision import grids
from autoplay.vision.grids import Side, Tiling

_IDLE = 0.5  # of what the average piece mends: a line that mends less may be page
_UNDIVIDED = 0.75  # of its worth, for a grid whose outer line has no edges between its cells


def _worth(frame: Frame, assembly: Assembly) -> float:
    """Such a line is page, or else pieces that touch and are in order already."""
    undivided = sum(grids.lines_running_on(frame, assembly.tiling.grown(side, -1), side) == 0 for side in Side)
    return assembly.worth * _UNDIVIDED**undivided


def _is_part_of(tiling: Tiling, other: Tiling) -> bool:
    is_inside = tiling.box.overlap(other.box).area > 0.9 * tiling.box.area
    return is_inside and tiling.across.pitch < 1.1 * other.across.pitch and tiling.down.pitch < 1.1 * other.down.pitch


def _trimmed(assembly: Assembly) -> list[Tiling]:
    """Less each outer line that does little for the picture."""
    tiling = assembly.tiling
    mended = assembly.joins.mended.reshape(tiling.rows, tiling.cols)
    lines = {Side.LEFT: mended[:, 0], Side.RIGHT: mended[:, -1], Side.TOP: mended[0], Side.BOTTOM: mended[-1]}
    smaller = [tiling.grown(side, -1) for side, line in lines.items() if line.mean() < _IDLE * np.mean(mended)]
    return [part for part in smaller if min(part.rows, part.cols) >= grids.FEWEST_CELLS]


def _settled(frame: Frame, assembly: Assembly) -> Assembly:
    """Adds and drops outer lines for as long as that makes a better picture."""
    tried = {assembly.tiling.box.rounded()}
    while True:
        tilings = [*grids.larger(frame, assembly.tiling), *_trimmed(assembly)]
        others = [assemble(frame, tiling) for tiling in tilings if tiling.box.rounded() not in tried]
        tried.update(tiling.box.rounded() for tiling in tilings)
        best = max([assembly, *filter(None, others)], key=lambda other: _worth(frame, other))
        if best is assembly:
            return best
        assembly = best


def board(frame: Frame, tilings: Sequence[Tiling]) -> Assembly | None:
    """None unless one of the grids, which come best first, holds a shuffled picture with a blank."""
    found: list[Assembly] = []
    for tiling in tilings:
        is_known = any(other.is_a_shuffled_picture and _is_part_of(tiling, other.tiling) for other in found)
        if not is_known and (assembly := assemble(frame, tiling)):
            found.append(assembly)
    if not found:
        return None
    best = _settled(frame, max(found, key=lambda one: (one.is_a_shuffled_picture, _worth(frame, one))))
    if not (best.is_a_shuffled_picture or best.has_a_plain_blank):
        return None
    # Where the seams say little, numbers or the finished picture may still tell.
    guided = best.by_its_numbers(frame) or best.by_the_finished_picture(frame)
    return guided or (best if best.is_a_shuffled_picture else None)
