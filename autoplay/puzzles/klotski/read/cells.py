"""Scoring each cell and seam of a grid, with a network."""

import enum
from dataclasses import dataclass
from pathlib import Path

import cv2
import numpy as np

from autoplay.core.geometry import Array, Frame
from autoplay.vision import network
from autoplay.vision.cell_grid import Grid

SCORER = Path(__file__).with_name("scorer.onnx")
SIDE = 32  # pixels to a cell
PLANES = 6
_NEAR = 7  # pixels: against so small a surround, a hairline stands out and shading does not
# The network's outputs for each cell.
STATES, JOINS, OFFSET = slice(0, 4), slice(4, 6), slice(6, 8)
OUTPUTS = 8


class State(enum.IntEnum):
    OUTSIDE = 0
    EMPTY = 1
    FILLED = 2
    HIDDEN = 3  # under a cover, or under a block that is between two places


@dataclass(frozen=True)
class Scores:
    states: Array  # (rows, cols, 4): log-probabilities, by State
    joins: Array  # (rows, cols, 2): the log-odds that the cell is of one block with that to its right, and that below
    offsets: Array  # (rows, cols, 2): how far across and down the cell really lies, in cells

    def without_ring(self) -> "Scores":
        return Scores(self.states[1:-1, 1:-1], self.joins[1:-1, 1:-1], self.offsets[1:-1, 1:-1])

    @property
    def inside(self) -> Array:
        """The chance that each cell is one of the box's."""
        return 1 - np.exp(self.states[..., State.OUTSIDE])

    @property
    def in_view(self) -> Array:
        """The chance that it is the box's and not hidden."""
        return self.inside - np.exp(self.states[..., State.HIDDEN])

    @property
    def filled(self) -> Array:
        """The chance that it is part of a block."""
        return np.exp(self.states[..., State.FILLED])

    @property
    def fullness(self) -> Array:
        """The log-odds that it is filled and not empty."""
        return self.states[..., State.FILLED] - self.states[..., State.EMPTY]


def features(picture: Frame) -> Array:
    """(h, w, 3) -> (PLANES, h, w): the colours, and the fine detail."""
    colours = picture.transpose(2, 0, 1).astype(np.float32) / 64 - 2
    return np.concatenate([colours, network.contrast(picture, cv2.blur(picture, (_NEAR, _NEAR)))])


def _outputs(picture: Frame) -> Array:
    """(rows, cols, OUTPUTS)"""
    return network.run(SCORER, features(picture)[None])[0].transpose(1, 2, 0)


def _scores(out: Array) -> Scores:
    states = out[..., STATES] - np.logaddexp.reduce(out[..., STATES], axis=2, keepdims=True)
    return Scores(states, out[..., JOINS], out[..., OFFSET])


def score(frame: Frame, grid: Grid) -> Scores:
    """Of the grid's cells and a ring around them."""
    return _scores(_outputs(grid.with_ring().picture(frame, SIDE)))


def score_again(frame: Frame, grid: Grid, first: Scores) -> Scores:
    """The mean of those scores and of the mirror image's, which errs in other places."""
    mirrored = _outputs(cv2.flip(grid.with_ring().picture(frame, SIDE), 1))[:, ::-1]
    mirrored[:, :-1, JOINS.start] = mirrored[:, 1:, JOINS.start]  # the seam to the right was that to the left
    mirrored[..., OFFSET.start] *= -1
    return _scores((np.dstack([first.states, first.joins, first.offsets]) + mirrored) / 2)
