"""What is known of one game's skin: the faces of cells whose meaning is sure.

A cell that looks just like one of them is taken to mean the same, whatever the network says. The less like any it
is, the more the network decides.
"""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass

import cv2
import numpy as np

from autoplay.core.geometry import Array, Frame
from autoplay.puzzles.klotski.read.cells import Scores, State
from autoplay.puzzles.klotski.rules import Block
from autoplay.vision.cell_grid import Grid

_SIDE = 12  # pixels to a face: so coarse that a grid may be a few hundredths of a cell off
_UNLIKE = 14.0  # levels of 255, on average
_NOISE = 0.5
_DECISIVE = 3.0  # times as far again from the nearest face of the other meaning
_TOLD_APART = 2.0  # the same, for a block of the target's shape
_SURE = 9.0  # log-odds
# What a face may mean: that it is filled, and that its block goes on in each way.
_FILLED, _RIGHT, _DOWN, _LEFT, _UP = range(5)


def _faces(frame: Frame, grid: Grid) -> Array:
    """(rows, cols, values)"""
    fine = grid.picture(frame, 2 * _SIDE).reshape(grid.rows, 2 * _SIDE, grid.cols, 2 * _SIDE, 3).swapaxes(1, 2)
    small = [cv2.pyrDown(face) for face in fine.reshape(-1, *fine.shape[2:])]
    return np.reshape(small, (*grid.shape, -1)).astype(np.float32)


def _meanings(grid: Grid, blocks: Iterable[Block]) -> Array:
    meanings = np.zeros((*grid.shape, 5), bool)
    for block in blocks:
        own = meanings[block.row : block.row + block.height, block.col : block.col + block.width]
        own[..., _FILLED] = True
        own[:, :-1, _RIGHT] = True
        own[:-1, :, _DOWN] = True
        own[:, 1:, _LEFT] = True
        own[1:, :, _UP] = True
    return meanings.reshape(-1, 5)


def _overruled(odds: Array, votes: Array) -> Array:
    """`votes` run from -1 to 1."""
    return (1 - np.abs(votes)) * odds + _SURE * votes


@dataclass(frozen=True)
class Examples:
    faces: Array  # (count, values)
    meanings: Array  # (count, 5) of bool
    target: Array  # (height, width, values): the faces of its cells

    @classmethod
    def of(cls, frame: Frame, grid: Grid, blocks: Iterable[Block], target: Block) -> Examples:
        faces = _faces(frame, grid)
        of_target = faces[target.row : target.row + target.height, target.col : target.col + target.width]
        return cls(faces.reshape(-1, faces.shape[2]), _meanings(grid, blocks), of_target)

    def joined(self, other: Examples) -> Examples:
        return Examples(np.vstack([self.faces, other.faces]), np.vstack([self.meanings, other.meanings]), self.target)

    def advise(self, frame: Frame, grid: Grid, scores: Scores) -> tuple[Scores, Array]:
        """The network's scores, corrected; and how familiar each cell is, from 0 to 1."""
        distances = np.abs(_faces(frame, grid)[:, :, None] - self.faces).mean(axis=3)
        nearest = distances.min(axis=2, keepdims=True)
        familiar = np.clip(1 - nearest / _UNLIKE, 0, 1)
        if_so = np.where(self.meanings, distances[..., None], 255).min(axis=2)
        if_not = np.where(self.meanings, 255, distances[..., None]).min(axis=2)
        leanings = np.clip((if_not - if_so) / (nearest + _NOISE) / _DECISIVE, -1, 1)
        votes = familiar * leanings

        # Both cells of a seam have a say.
        across = votes[..., _RIGHT] + np.roll(votes[..., _LEFT], -1, axis=1)
        down = votes[..., _DOWN] + np.roll(votes[..., _UP], -1, axis=0)
        joins = _overruled(scores.joins, np.dstack([across, down]) / 2)

        # A floor that is lit up for a selected block may be like no face, but is far less like any block's.
        fullness = _overruled(scores.fullness, leanings[..., _FILLED])
        in_view = np.maximum(scores.in_view, familiar[..., 0]).clip(1e-6, 1 - 1e-6)
        states = np.empty_like(scores.states)
        states[..., State.OUTSIDE] = states[..., State.HIDDEN] = np.log((1 - in_view) / 2)
        states[..., State.EMPTY] = np.log(in_view) - np.logaddexp(0, fullness)
        states[..., State.FILLED] = np.log(in_view) - np.logaddexp(0, -fullness)
        return Scores(states, joins, scores.offsets), familiar[..., 0]

    def find_target(self, frame: Frame, grid: Grid, blocks: Iterable[Block]) -> Block | None:
        """Of the blocks of its shape, the one that looks like it. None if another does too."""
        rivals = [block for block in blocks if block.shape == self.target.shape[:2]]
        if len(rivals) < 2:
            return rivals[0] if rivals else None
        unlikeness = {block: np.abs(_faces(frame, grid.part(*block)) - self.target).mean() for block in rivals}
        best, second, *_ = sorted(rivals, key=unlikeness.__getitem__)
        return best if unlikeness[second] > _TOLD_APART * (unlikeness[best] + _NOISE) else None
