"""Reading a calibrated skin: each tile is matched against its picture in one example board."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Self

import cv2
import numpy as np
from pydantic import model_validator

from autoplay.core.errors import BadInput
from autoplay.core.geometry import Array, Box, Frame
from autoplay.core.messages import msg
from autoplay.puzzles import words
from autoplay.puzzles.kind import Answers, Settings
from autoplay.puzzles.reading import Refusal
from autoplay.puzzles.sliding import rules, text
from autoplay.puzzles.sliding.parse import one_board
from autoplay.puzzles.sliding.read import numbers
from autoplay.puzzles.sliding.read.lattice import Grid
from autoplay.puzzles.sliding.rules import Sliding
from autoplay.storage.pictures import Picture, Pixels
from autoplay.vision import compare, digits, network
from autoplay.vision.digits import once_each

_FACE = 20  # pixels across a tile, when compared
_COARSE = 10  # and when searched for
_SHIFTS = (-0.036, -0.018, 0, 0.018, 0.036)  # of a tile
_STEP = 1.05  # between the sizes tried


class Calibration(Settings):
    tiles: str  # what the example shows, rows apart by /
    example: Picture  # cut exactly around the board

    @model_validator(mode="after")
    def _check(self) -> Self:
        self.board()
        return self

    def board(self) -> Sliding:
        try:
            return one_board(self.tiles)
        except BadInput as error:
            raise BadInput(words.at("tiles", error)) from None


def learn(frame: Frame, box: Box, answers: Answers) -> Calibration:
    typed = answers.text("tiles")
    calibration = Calibration.model_construct(tiles=typed, example=Pixels(box.cut(frame).copy()))
    rows = (" ".join(row.split()) for row in text.show(calibration.board()).splitlines())
    return Calibration(tiles=" / ".join(rows), example=calibration.example)


def faces_of(frame: Frame, grid: Grid, side: int) -> Array:
    """(cells, side, side, 3), cut with fractions of a pixel kept, so that sizes compare."""
    box, fine = grid.box, max(2, round(max(grid.pitch) / side))
    across, down = box.width / (grid.cols * side * fine), box.height / (grid.rows * side * fine)
    warp = np.array([[across, 0, box.x + across / 2 - 0.5], [0, down, box.y + down / 2 - 0.5]])
    size = grid.cols * side * fine, grid.rows * side * fine
    board = cv2.warpAffine(
        frame, warp, size, flags=cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP, borderMode=cv2.BORDER_REPLICATE
    )
    board = cv2.GaussianBlur(network.rescale(board, 1 / fine), (0, 0), 0.6)
    return board.reshape(grid.rows, side, grid.cols, side, 3).swapaxes(1, 2).reshape(-1, side, side, 3)


class Matcher:
    """Knows tiles by an example picture, which shows the puzzle in the box."""

    def __init__(self, puzzle: Sliding, example: Frame, box: Box) -> None:
        self.puzzle, self.example = puzzle, example
        self.home = Grid.over(box, *rules.shape(self.puzzle))
        self.labels = [once_each.BLANK if tile is None else tile for tile in rules.flatten(self.puzzle.tiles)]
        # Each tile at several slight shifts, since nobody drags a box to the pixel.
        shifted = (
            self.home.part(down, across, self.home.rows, self.home.cols) for down in _SHIFTS for across in _SHIFTS
        )
        self.faces = np.vstack([self.features(self.example, grid) for grid in shifted])
        apart = self.distances(self.features(self.example, self.home)) + np.diag(np.full(len(self.labels), np.inf))
        self.unit = max(float(np.median(apart.min(axis=1))), 1e-3)  # how far a tile is from its nearest other

    def features(self, frame: Frame, grid: Grid) -> Array:
        faces = faces_of(frame, grid, _FACE)[:, 2:-2, 2:-2].astype(np.float32)
        # Mostly the pattern, since games recolour tiles; a little of the colour, since some tiles have no more.
        colour = faces.mean(axis=(1, 2), keepdims=True)
        pattern = (faces - colour).mean(axis=3, keepdims=True)
        pattern /= pattern.std(axis=(1, 2), keepdims=True) + 3
        return (pattern + colour / 400).reshape(len(faces), -1)

    def distances(self, faces: Array) -> Array:
        squares = (faces**2).sum(1)[:, None] + (self.faces**2).sum(1) - 2 * faces @ self.faces.T
        return squares.reshape(len(faces), -1, len(self.labels)).min(axis=1) / faces.shape[1]

    def likelihoods(self, frame: Frame, grid: Grid) -> Array:
        """(cells, the example's cells), in their logarithm."""
        logits = -14 * self.distances(self.features(frame, grid)) / self.unit
        blank = self.labels.index(once_each.BLANK)
        logits[:, blank] = np.maximum(logits[:, blank], -14)  # whatever is like no tile counts as empty
        return logits - np.logaddexp.reduce(logits, axis=1, keepdims=True)

    def __call__(self, frame: Frame, grid: Grid) -> Array:
        scores = np.full((len(self.labels), digits.LARGEST + 2), -25.0)
        scores[:, self.labels] = self.likelihoods(frame, grid)
        return scores

    def misfit(self, frame: Frame, box: Array) -> float:
        grid = Grid.over(Box(*box), self.home.rows, self.home.cols)
        return float(self.distances(self.features(frame, grid)).min(axis=0).mean())

    def refine(self, frame: Frame, box: Array) -> Grid:
        shape = box[2:] / box[2]
        ways = np.array([(1, 0, 0, 0), (0, 1, 0, 0), (*-shape, *2 * shape), (0, 0, *shape)])
        best = self.misfit(frame, box)
        for step in box[2] / self.home.cols * np.repeat([0.06, 0.03, 0.012, 0.005], 3):
            for way in (*ways, *-ways):
                if (misfit := self.misfit(frame, box + step * way)) < best:
                    best, box = misfit, box + step * way
        return Grid.over(Box(*box.tolist()), self.home.rows, self.home.cols)

    def search(self, frame: Frame, zoom: float) -> tuple[float, Array]:
        """Where a lattice of this size best covers places that look like one tile or another."""
        rows, cols, (across, down) = self.home.rows, self.home.cols, np.array(self.home.pitch) * zoom / _COARSE
        size = round(frame.shape[1] / across), round(frame.shape[0] / down)
        if size[0] < cols * _COARSE or size[1] < rows * _COARSE:
            return -1.0, np.zeros(4)
        small = cv2.GaussianBlur(cv2.resize(frame, size, interpolation=cv2.INTER_AREA), (0, 0), 0.6)
        tiles = [tile for tile in faces_of(self.example, self.home, _COARSE) if not compare.is_flat(tile)][:16]
        like = np.max([compare.matches(small, tile) for tile in tiles] or [np.zeros(size[::-1])], axis=0)
        tall, wide = size[1] - rows * _COARSE + 1, size[0] - cols * _COARSE + 1
        shifted = (like[r * _COARSE :, c * _COARSE :][:tall, :wide] for r in range(rows) for c in range(cols))
        _, score, _, (x, y) = cv2.minMaxLoc(sum(shifted) / np.float32(rows * cols))  # type: ignore[arg-type]
        return score, np.array([x * across, y * down, cols * _COARSE * across, rows * _COARSE * down])


def read_calibrated(frame: Frame, calibration: Calibration) -> Iterator[numbers.BoardReading | Refusal]:
    """At the example's own size first, then at every other."""
    example = calibration.example.frame
    matcher = Matcher(calibration.board(), example, Box.of(example))
    zooms = [zoom for zoom in _STEP ** np.arange(-22, 29) if min(matcher.home.pitch) * zoom >= 20]
    for tried in ([1.0], zooms):
        score, box = max(
            (matcher.search(frame, zoom) for zoom in tried), key=lambda found: found[0], default=(-1, np.zeros(4))
        )
        if score > 0.45:
            grid = matcher.refine(frame, box)
            verdict = once_each.judge(scores := matcher(frame, grid), matcher.labels)
            if not verdict.doubtful:
                yield numbers.reading(grid, verdict, grid.box, matcher)
                return
            if score > 0.7 and tried is zooms:
                yield numbers.refusal(grid, scores, list(verdict.doubtful), msg("some are like no tile in the profile"))
