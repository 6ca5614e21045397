"""A board of picture tiles in play. Its goal was worked out, and may be the wrong one."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from itertools import accumulate

import numpy as np

from autoplay.core.geometry import Array, Frame
from autoplay.puzzles.board import Certainty
from autoplay.puzzles.reading import Reading
from autoplay.puzzles.sliding import rules
from autoplay.puzzles.sliding.moves import Slide, TileBoard
from autoplay.puzzles.sliding.read.pictures import seams
from autoplay.puzzles.sliding.read.pictures.follow import Pieces
from autoplay.puzzles.sliding.read.pictures.reading import PictureReading
from autoplay.puzzles.sliding.rules import Cells

_FITS = 1.0  # nats a seam, for what has come into the blank


def _next_rival(dealt: PictureReading) -> PictureReading:
    tiles, *rivals = dealt.rivals
    puzzle = dealt.puzzle.model_copy(update={"tiles": rules.fold(tiles, rules.shape(dealt.puzzle)[1])})
    return replace(dealt.with_puzzle(puzzle), rivals=tuple(rivals))


class PictureBoard(TileBoard):
    certainty = Certainty.INFERRED
    reading: PictureReading
    revision: PictureReading | None = None

    def __init__(self, reading: PictureReading) -> None:
        super().__init__(reading)
        self._pieces = Pieces(reading.faces, self.start)

    def _faces(self, frame: Frame) -> Array:
        return self.reading.tiling.shifted(self.offset).faces(frame, seams.SIDE)

    def _tiles_in(self, frame: Frame, sent: Sequence[Slide]) -> Cells | None:
        along_the_way = list(accumulate(sent, self.after, initial=self._confirmed))
        return self._pieces.position(self._faces(frame), along_the_way[::-1])

    def follow(self, frame: Frame) -> Sequence[Cells]:
        """Plain pieces look alike. Mixed up, they may seem to have no solution, which no move brings about."""
        position = self._if_undimmed(self._pieces.position(self._faces(frame), self._nearest_first()), frame)
        is_mixed_up = position and self.reading.solvable and rules.obstacle(self.puzzle(position))
        return () if position is None or is_mixed_up else (position,)

    def is_gap_filled(self, frame: Frame) -> bool:
        faces = self._faces(frame)
        home = self._goal.index(None)
        if self._pieces.is_blank(faces[home]) or not self._pieces.are_at(faces, self._goal):
            return False
        beside, below = seams.scores(faces, self.reading.tiling)
        neighbours = [cell for cell in range(len(faces)) if rules.distance(cell, home, self._cols) == 1]
        fits = [(beside if abs(cell - home) == 1 else below)[min(cell, home), max(cell, home)] for cell in neighbours]
        return bool(np.mean(fits) > _FITS)

    def next_best(self) -> PictureBoard | None:
        reading = self.reading
        if not reading.rivals:
            return None
        cells = [self.start.index(tile) for tile in self._confirmed]  # where each piece lay when it was read
        tiles, *rivals = (tuple(rival[cell] for cell in cells) for rival in reading.rivals)
        puzzle = reading.puzzle.model_copy(update={"tiles": rules.fold(tiles, self._cols)})
        renamed = replace(reading, puzzle=puzzle, faces=reading.faces[cells], rivals=tuple(rivals))
        board = PictureBoard(renamed).shifted(self.offset)
        board.revision = _next_rival(self.revision or reading)
        return board

    def _position_in(self, reading: Reading) -> Cells | None:
        """Where this level's pieces lie in another reading, if it is of them."""
        if not isinstance(reading, PictureReading) or rules.shape(reading.puzzle) != rules.shape(self.reading.puzzle):
            return None
        return self._pieces.position(reading.faces, [self._confirmed])

    def is_same_level(self, reading: Reading) -> bool:
        return self._position_in(reading) is not None

    def is_next_level(self, reading: Reading) -> bool:
        return not reading.finished and self._position_in(reading) != self._confirmed
