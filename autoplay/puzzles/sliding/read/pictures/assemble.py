"""Putting the pieces in one grid together, and judging whether they are a shuffled picture at all."""

from __future__ import annotations

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from autoplay.core.geometry import Array, Frame
from autoplay.puzzles.sliding.read.pictures import arrange, blanks, finished, labels, seams
from autoplay.puzzles.sliding.read.pictures.arrange import Arrangement, Evidence
from autoplay.puzzles.sliding.read.pictures.joins import Joins
from autoplay.vision.grids import Tiling

# In nats, as the seams are.
_LEAST_GAIN = 25.0  # of the picture put together, over the pieces as they lie
_SHUFFLED = 2.0  # the same for each seam: less, and most of it was whole already
_LEAST_WORTH = 13.0  # parts of a page gain by another order too, but hardly one seam of theirs beats its rivals
_FAIR_SEAM, GOOD_SEAM, _BROKEN_SEAM = 1.0, 4.0, -2.0
_OUT_OF_THE_RACE = 12.0  # behind the best arrangement
# Shares of the seams.
_MOST_BROKEN = 0.2
_LEAST_MUTUAL = 0.4
_NEARLY_ALL = 0.9
_MOST_ALIKE = 0.6  # share of the faces
_MOST_TWINS = 0.2  # share of the busy faces
# In levels of 255.
_PLAIN = 3.0  # the roughness of a face with nothing on it
_LEAST_VARIETY = 6.0  # between the sides of the pieces; tiles of one design differ only in the middle
_TWINS = 0.08  # of their roughness: the difference between two faces that show the same


@dataclass(frozen=True)
class Assembly:
    tiling: Tiling
    faces: Array
    evidence: Evidence

    @cached_property
    def arrangements(self) -> list[Arrangement]:
        """Best first, whichever cell is the blank."""
        evidence = self.evidence
        found: list[Arrangement] = []
        for blank, odds in blanks.candidates(self.faces, evidence.beside, evidence.below).items():
            with_blank = evidence.with_blank(blank, blanks.homes(evidence.rows, evidence.cols) + odds)
            if not found or arrange.ceiling(with_blank) > found[0].score - _OUT_OF_THE_RACE:
                found = sorted(found + arrange.best(with_blank, blank), key=lambda arrangement: -arrangement.score)
        return found

    @cached_property
    def joins(self) -> Joins:
        return Joins(self.evidence, self.arrangements[0])

    @property
    def worth(self) -> float:
        """By which grids are compared. A line of pieces mends more than its share; one of page only breaks seams."""
        return float(self.joins.mended.sum() / np.sqrt(len(self.faces))) * (1 - self.broken)

    @property
    def has_a_plain_blank(self) -> bool:
        return bool(blanks.roughness(self.faces)[self.arrangements[0].blank] < _PLAIN)

    @property
    def has_a_blank(self) -> bool:
        """In a game of swapping pieces there is none, and the plainest piece goes on into its neighbours."""
        return self.has_a_plain_blank or bool(self.joins.at_the_blank.mean() < _BROKEN_SEAM)

    @property
    def broken(self) -> float:
        """The share of the seams."""
        return float((self.joins.scores < _BROKEN_SEAM).mean())

    @property
    def is_a_shuffled_picture(self) -> bool:
        """By the seams alone."""
        scores, gain, broken = self.joins.scores, self.joins.gain, self.broken
        holds_together = scores.mean() > _FAIR_SEAM and broken <= _MOST_BROKEN and self.joins.mutual >= _LEAST_MUTUAL
        is_shuffled = gain > _SHUFFLED * len(scores) and self.worth > _LEAST_WORTH
        is_flawless = scores.mean() > GOOD_SEAM and (not broken or self.joins.mutual >= _NEARLY_ALL)
        return bool(gain > _LEAST_GAIN and holds_together and (is_shuffled or is_flawless) and self.has_a_blank)

    def by_the_finished_picture(self, frame: Frame) -> Assembly | None:
        """None if the page shows none."""
        homes = finished.homes(frame, self.tiling, self.faces, self.arrangements[0].blank)
        guided = self._guided(homes)
        # With no gain, this grid is the finished picture, and the other one the board.
        return guided if guided and guided.joins.gain > 0 else None

    def by_its_numbers(self, frame: Frame) -> Assembly | None:
        """None if the pieces bear none, or make no picture in their order."""
        guided = self._guided(labels.homes(frame, self.tiling))
        return guided if guided and guided.joins.gain > _LEAST_GAIN and guided.joins.scores.mean() > 0 else None

    def _guided(self, homes: Array | None) -> Assembly | None:
        if homes is None:
            return None
        guided = replace(self, evidence=replace(self.evidence, home=homes))
        return guided if guided.has_a_blank else None


def _has_twins(faces: Array, roughness: Array) -> bool:
    """Icons and blocks come in sets. In a picture, even a drawn one, hardly two parts that show anything are alike."""
    is_busy = roughness > 4 * _PLAIN
    if not is_busy.any():
        return False
    busy = faces[is_busy, 1::2, 1::2]
    apart = np.sqrt(finished.distances(busy, busy)) / roughness[is_busy]
    return bool(((apart < _TWINS).sum(axis=1) > 1).mean() > _MOST_TWINS)


def may_be_pieces(faces: Array) -> bool:
    """A quick look, which spares most grids that are something else the network and the search."""
    roughness = blanks.roughness(faces)
    if (roughness < _PLAIN).mean() > 0.5:
        return False
    colours = faces.mean(axis=(1, 2))
    is_of_one_colour = (np.abs(colours - np.median(colours, axis=0)).max(axis=1) < _PLAIN).mean() > _MOST_ALIKE
    if is_of_one_colour:  # as a patterned page is
        return False
    sides = np.concatenate([faces[:, 0], faces[:, -1], faces[:, :, 0], faces[:, :, -1]], axis=1)
    variety = np.delete(sides, roughness.argmin(), axis=0).std(axis=0).max(axis=1).mean()
    return variety > _LEAST_VARIETY and not _has_twins(faces, roughness)


def assemble(frame: Frame, tiling: Tiling) -> Assembly | None:
    """None if it is plain that no other order would suit the grid's cells better."""
    faces = tiling.faces(frame, seams.SIDE)
    if not may_be_pieces(faces):
        return None
    count = len(faces)
    evidence = Evidence(*seams.scores(faces, tiling), np.zeros((count, count)), tiling.cols)
    as_they_lie = evidence.lines(np.arange(count)[None]).sum()
    if arrange.ceiling(evidence) - as_they_lie < _LEAST_GAIN / 2:
        return None
    return Assembly(tiling, faces, evidence)
