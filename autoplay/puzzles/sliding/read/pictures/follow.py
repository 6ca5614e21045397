"""Following the pieces of a board by their own pixels."""

from collections.abc import Iterable

import cv2
import lap
import numpy as np

from autoplay.core.geometry import Array
from autoplay.puzzles.sliding.read.pictures import finished
from autoplay.puzzles.sliding.rules import Cells

_SIDE = 12  # samples across a face: coarse, so that a pixel's shift does not tell
_NOISE = 30.0  # squared levels that a plain piece may change by
# A misfit is the squared difference from how a piece looked, as a share of its own detail.
_AT_REST = 0.3
_UNDER_THE_POINTER = 0.6  # once a change of brightness is taken out; a game may light that piece up, or enlarge it
_MOST_TOUCHED = 2  # pieces: the one under the pointer, and the one that it has just left
_SAME = 0.02  # a difference of misfits that tells no two pieces apart
_ANYTHING = 0.25  # the blank's misfit at most, since it shows whatever lies under the board


def _small(faces: Array) -> Array:
    shrunk = (cv2.resize(face, (_SIDE, _SIDE), interpolation=cv2.INTER_AREA) for face in faces)
    return np.stack([cv2.GaussianBlur(face, (0, 0), 0.7) for face in shrunk]).astype(np.float32)


def _pattern(faces: Array) -> Array:
    return faces - faces.mean(axis=(1, 2), keepdims=True)


class Pieces:
    """How each tile looks, from one frame whose position is known."""

    def __init__(self, faces: Array, tiles: Cells) -> None:
        self._tiles = tiles
        self._index = {tile: index for index, tile in enumerate(tiles)}
        self._faces = _small(faces)
        self._detail = self._faces.var(axis=(1, 2)).mean(axis=1) + _NOISE

    def _misfits(self, faces: Array) -> Array:
        """(cells, tiles)"""
        return finished.distances(faces, self._faces) / self._detail

    def _picks(self, position: Cells) -> list[int]:
        return [self._index[tile] for tile in position]

    def is_blank(self, face: Array) -> bool:
        return bool(self._misfits(_small(face[None]))[0, self._index[None]] < _AT_REST)

    def are_at(self, faces: Array, position: Cells) -> bool:
        """Whether every piece is in plain view where this position has it."""
        is_a_piece = np.array([tile is not None for tile in position])
        picks = np.array(self._picks(position))[is_a_piece]
        seen, known, detail = _small(faces)[is_a_piece], self._faces[picks], self._detail[picks]
        is_touched = ((seen - known) ** 2).mean(axis=(1, 2, 3)) > _AT_REST * detail
        is_other = ((_pattern(seen) - _pattern(known)) ** 2).mean(axis=(1, 2, 3)) > _UNDER_THE_POINTER * detail
        return bool(is_touched.sum() <= _MOST_TOUCHED and not is_other.any())

    def position(self, faces: Array, expected: Iterable[Cells]) -> Cells | None:
        """None if the pieces are not all in view. Pixels cannot tell plain pieces apart, so the first of the
        `expected` positions that fits as well as any other is taken.
        """
        costs = np.log1p(self._misfits(_small(faces))).astype(float)
        blank = self._index[None]
        costs[:, blank] = np.minimum(costs[:, blank], _ANYTHING)
        cells = np.arange(len(costs))
        least, picks, _ = lap.lapjv(costs)
        fitting = (known for known in expected if costs[cells, self._picks(known)].sum() <= least + _SAME)
        position = next(fitting, tuple(self._tiles[pick] for pick in picks))
        return position if self.are_at(faces, position) else None
