"""A board in play whose tiles a person has named. Its goal is as sure as their typing."""

from collections.abc import Iterable, Sequence
from itertools import accumulate

from autoplay.core.geometry import Array, Frame
from autoplay.puzzles.board import Certainty
from autoplay.puzzles.reading import Reading
from autoplay.puzzles.sliding.moves import Slide, TileBoard
from autoplay.puzzles.sliding.read.corrected import Labels, NamedReading
from autoplay.puzzles.sliding.read.pictures import seams
from autoplay.puzzles.sliding.read.pictures.follow import Pieces
from autoplay.puzzles.sliding.rules import Cells
from autoplay.vision.digits import once_each


class NamedBoard(TileBoard):
    certainty = Certainty.INFERRED
    reading: NamedReading

    def __init__(self, reading: NamedReading) -> None:
        super().__init__(reading)
        self._dealt_in = {tile: cell for cell, tile in enumerate(self.start)}
        self._labels = Labels(reading.puzzle, reading.frame, reading.box)
        self._pieces = Pieces(reading.tiling.faces(reading.frame, seams.SIDE), self.start)

    def _fits(self, scores: Array, position: Cells) -> bool:
        own = scores[range(len(position)), [self._dealt_in[tile] for tile in position]]
        return bool(own.min() > once_each.NO_EVIDENCE)

    def _position(self, frame: Frame, likeliest_first: Iterable[Cells]) -> Cells | None:
        """By the tiles' labels. Where some are alike, it can only be one of the positions that are expected."""
        scores = self._labels.likelihoods(frame, self.reading.grid.shifted(self.offset))
        verdict = once_each.judge(scores, list(range(len(self.start))))
        if not verdict.doubtful:
            return tuple(self.start[cell] for cell in verdict.cells if cell is not None)
        expected = list(dict.fromkeys(likeliest_first))
        fitting = [position for position in expected if self._fits(scores, position)]
        if len(fitting) == 1:
            return fitting[0]
        faces = self.reading.tiling.shifted(self.offset).faces(frame, seams.SIDE)  # plain tiles have only a colour
        position = self._pieces.position(faces, expected)
        return position if position in expected else None

    def _tiles_in(self, frame: Frame, sent: Sequence[Slide]) -> Cells | None:
        return self._position(frame, list(accumulate(sent, self.after, initial=self._confirmed))[::-1])

    def follow(self, frame: Frame) -> Sequence[Cells]:
        position = self._if_undimmed(self._position(frame, self._nearest_first()), frame)
        return () if position is None else (position,)

    def is_same_level(self, reading: Reading) -> bool:
        return isinstance(reading, NamedReading) and reading.puzzle == self.reading.puzzle

    def is_next_level(self, reading: Reading) -> bool:
        return not reading.finished
