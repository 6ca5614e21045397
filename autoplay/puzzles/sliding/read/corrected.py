"""A board whose tiles a person has named. They are known by their looks alone, so they may show anything."""

from dataclasses import dataclass, field

import numpy as np

from autoplay.core.geometry import Array, Box, Frame
from autoplay.puzzles.reading import place_in
from autoplay.puzzles.sliding import rules
from autoplay.puzzles.sliding.read.calibrated import Matcher, faces_of
from autoplay.puzzles.sliding.read.lattice import Grid
from autoplay.puzzles.sliding.read.pictures import seams
from autoplay.puzzles.sliding.read.pictures.reading import PictureReading
from autoplay.puzzles.sliding.read.tiles import TileReading
from autoplay.puzzles.sliding.rules import Sliding
from autoplay.vision import grids
from autoplay.vision.grids import Axis, Tiling

_SNAP = 0.35  # of a tile: a box that was dragged by hand may take in the board's frame
_RIM = 0.06  # of a tile, that is taken for a gap or a border where none can be seen
_FACE, _CORNER = 28, 4  # pixels across a tile when compared, and those at each side that may show the page
_FAINTEST = 40  # levels, of a label; the noise of a plain cell is not blown up to that


@dataclass(frozen=True)
class NamedReading(TileReading):
    tiling: Tiling
    frame: Frame = field(compare=False, repr=False)


class Labels(Matcher):
    """By the shape of what each tile bears, whatever its colours: many games recolour a tile that is home."""

    def features(self, frame: Frame, grid: Grid) -> Array:
        faces = faces_of(frame, grid, _FACE)[:, _CORNER:-_CORNER, _CORNER:-_CORNER].astype(np.float32)
        pixels = faces.reshape(len(faces), -1, 3)
        ink = np.linalg.norm(pixels - np.median(pixels[:, ::7], axis=1, keepdims=True), axis=2)
        return ink / np.maximum(ink.max(axis=1, keepdims=True), _FAINTEST)


def _even(start: float, length: float, cells: int) -> Axis:
    pitch = length / cells
    return Axis(start + _RIM * pitch, pitch, (1 - 2 * _RIM) * pitch, cells)


def _tiling(frame: Frame, box: Box, rows: int, cols: int) -> Tiling:
    """By the tiles' edges, if they show: a tile looks the same in another cell only if the pitch is right."""
    near = _SNAP * min(box.width / cols, box.height / rows)
    for found in grids.find(frame, within=box.grown(near)):
        is_there = np.abs(np.subtract(found.box[:2], box[:2])).max() < near
        if (found.rows, found.cols) == (rows, cols) and is_there:
            return found
    return Tiling(_even(box.x, box.width, cols), _even(box.y, box.height, rows))


def reading(frame: Frame, puzzle: Sliding) -> NamedReading | PictureReading:
    shape = rules.shape(puzzle)
    tiling = _tiling(frame, place_in(frame, puzzle.board, shape), *shape)
    common = puzzle, 1.0, tiling.box, not rules.obstacle(puzzle), Grid.over(tiling.box, *shape), tiling
    if puzzle.picture:
        return PictureReading(*common, tiling.faces(frame, seams.SIDE), rivals=(), is_corrected=True)
    return NamedReading(*common, frame, is_corrected=True)
