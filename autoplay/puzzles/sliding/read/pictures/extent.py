"""Choosing the board among the grids found. Edges alone may leave out a line of pieces, or take in one of page.

A board must explain its surroundings. A line of cells belongs to it if the lines between the cells run on through it,
or if the picture does, though that line may be in order already and gain nothing by being put together.
"""

from collections.abc import Sequence

import numpy as np

from autoplay.core.geometry import Array, Frame
from autoplay.puzzles.sliding.read.pictures import seams
from autoplay.puzzles.sliding.read.pictures.assemble import GOOD_SEAM, Assembly, assemble, may_be_pieces
from autoplay.vision import grids, ruling
from autoplay.vision.grids import Side, Tiling

_IDLE = 0.5  # of what the average piece mends: a line that mends less may be page
_UNDIVIDED = 2.0  # of worth, which chance may give an outer line that has no edges between its cells
_LEAST_DIVIDED = 0.4  # of the sides between cells; where pieces touch, only those that are out of order show one
_GOES_ON = 3.0  # nats a seam, over the other cells there; any part of a page suits a picture's rim alike


def _worth(frame: Frame, assembly: Assembly) -> float:
    """Such a line is page, or else pieces that touch and are in order already."""
    undivided = sum(grids.lines_running_on(frame, assembly.tiling.grown(side, -1), side) == 0 for side in Side)
    return assembly.worth - _UNDIVIDED * undivided


def _is_part_of(tiling: Tiling, other: Tiling) -> bool:
    is_inside = tiling.box.overlap(other.box).area > 0.9 * tiling.box.area
    return is_inside and tiling.across.pitch < 1.1 * other.across.pitch and tiling.down.pitch < 1.1 * other.down.pitch


def _trimmed(frame: Frame, assembly: Assembly) -> list[Tiling]:
    """Less each outer line that does little for the picture, and is not divided as the rest are."""
    tiling, mended = assembly.tiling, assembly.joins.mended
    smaller = {
        side: tiling.grown(side, -1) for side in Side if mended[tiling.line(side)].mean() < _IDLE * mended.mean()
    }
    return [
        part
        for side, part in smaller.items()
        if min(part.rows, part.cols) >= grids.FEWEST_CELLS and not grids.runs_on(frame, part, side)
    ]


def _settled(frame: Frame, assembly: Assembly) -> Assembly:
    """Adds and drops outer lines for as long as that makes a better picture."""
    tried = {assembly.tiling.box.rounded()}
    while True:
        tilings = [*grids.larger(frame, assembly.tiling), *_trimmed(frame, assembly)]
        others = [assemble(frame, tiling) for tiling in tilings if tiling.box.rounded() not in tried]
        tried.update(tiling.box.rounded() for tiling in tilings)
        best = max([assembly, *filter(None, others)], key=lambda other: _worth(frame, other))
        if best is assembly:
            return best
        assembly = best


def _goes_on(frame: Frame, assembly: Assembly, side: Side, pieces: Array) -> bool:
    """Whether these pieces, one for each cell, go on into the cells beyond that side, in order or in any."""
    tiling = assembly.tiling
    if not tiling.beyond(side).is_within(frame):
        return False
    outer = pieces[tiling.line(side)]
    is_a_piece = outer != assembly.arrangements[0].blank
    beyond = tiling.beyond(side).faces(frame, seams.SIDE)
    fits = seams.outwards(assembly.faces[outer], beyond, tiling, side)
    in_place, at_best = fits.diagonal()[is_a_piece].mean(), fits[is_a_piece].max(axis=1).mean()
    by_chance = np.median(np.sort(fits[is_a_piece], axis=1)[:, :-1], axis=1).mean()
    return bool(in_place > max(0, by_chance + _GOES_ON) or at_best > max(GOOD_SEAM, by_chance + _GOES_ON))


def _has_pieces_left_over(frame: Frame, assembly: Assembly, side: Side) -> bool:
    """Whether an edge closes the line beyond that side, and two of its cells belong across the picture from it."""
    tiling, best = assembly.tiling, assembly.arrangements[0]
    if not (grids.has_room(frame, tiling, side) and grids.has_an_edge(frame, tiling.grown(side, 1), side)):
        return False
    outer = np.array(best.pieces)[tiling.line(side.opposite)]
    fits = seams.outwards(assembly.faces[outer], tiling.beyond(side).faces(frame, seams.SIDE), tiling, side.opposite)
    fits = fits[outer != best.blank]
    return bool((fits.max(axis=1) > np.maximum(GOOD_SEAM, np.median(fits, axis=1) + _GOES_ON)).sum() >= 2)


def _open_side(frame: Frame, assembly: Assembly) -> Side | None:
    """One on which the grid's lines go on, or the picture as it is put together, or more of its pieces lie."""
    pieces = np.array(assembly.arrangements[0].pieces)
    for side in Side:
        goes_on = grids.runs_on(frame, assembly.tiling, side) or _goes_on(frame, assembly, side, pieces)
        if goes_on or _has_pieces_left_over(frame, assembly, side):
            return side
    return None


def _completed(frame: Frame, assembly: Assembly) -> Assembly:
    """With every line that belongs to it. If they cannot be put together, or end in no edge, it stays as it is."""
    grown: Assembly | None = assembly
    sides = set()
    while grown and (side := _open_side(frame, grown)):
        sides.add(side)
        grown = assemble(frame, grown.tiling.grown(side, 1)) if grids.has_room(frame, grown.tiling, side) else None
    return grown if grown and all(grids.has_an_edge(frame, grown.tiling, side) for side in sides) else assembly


def is_a_part(frame: Frame, assembly: Assembly) -> bool:
    """Of something larger: a board that could not be put together whole, or a page's own pattern."""
    as_they_lie = np.arange(len(assembly.faces))
    return bool(_open_side(frame, assembly)) or any(_goes_on(frame, assembly, side, as_they_lie) for side in Side)


def _is_worth_a_look(frame: Frame, tiling: Tiling) -> bool:
    """Most screens have grids of some sort, so the cheapest test goes first."""
    return may_be_pieces(tiling.faces(frame, seams.SIDE)) and ruling.divided_share(frame, tiling) >= _LEAST_DIVIDED


def board(frame: Frame, tilings: Sequence[Tiling]) -> Assembly | None:
    """None unless one of the grids, which come best first, holds a shuffled picture with a blank."""
    found: list[Assembly] = []
    for tiling in tilings:
        is_known = any(other.is_a_shuffled_picture and _is_part_of(tiling, other.tiling) for other in found)
        if (
            not is_known
            and _is_worth_a_look(frame, tiling)
            and (assembly := assemble(frame, grids.whole(frame, tiling)))
        ):
            found.append(assembly)
    if not found:
        return None
    best = _settled(frame, max(found, key=lambda one: (one.is_a_shuffled_picture, _worth(frame, one))))
    if best.is_a_shuffled_picture:
        best = _completed(frame, best)
    elif not best.has_a_plain_blank:
        return None
    # Where the seams say little, numbers or the finished picture may still tell.
    guided = best.by_its_numbers(frame) or best.by_the_finished_picture(frame)
    return guided or (best if best.is_a_shuffled_picture else None)
