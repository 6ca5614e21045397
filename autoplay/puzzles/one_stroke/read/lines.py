"""The line stage: propose strokes, score them, and keep those that have ink of their own."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from autoplay.core.geometry import Array
from autoplay.puzzles.one_stroke.read import curves, rivals, tracing
from autoplay.puzzles.one_stroke.read.looks import Jury
from autoplay.puzzles.one_stroke.read.scores import LineScore
from autoplay.puzzles.one_stroke.read.sheet import Sheet
from autoplay.puzzles.one_stroke.read.strokes import Stroke, gaps

_WORTH_FOLLOWING = -5  # odds that leftover ink is a line's
_MOST_BACKING = 5  # odds
_CONTEXT = 8  # sure lines that are scored again beside later proposals, for comparison


@dataclass(frozen=True)
class Lines:
    scores: dict[Stroke, LineScore]  # those with odds over 0 are the likeliest figure
    loose: list[tuple[Array, float]]  # the pieces of ink that those leave over, each with the odds that it is a line's
    width: float

    @property
    def kept(self) -> list[Stroke]:
        return [stroke for stroke, score in self.scores.items() if score.odds > 0]


class _Stage:
    def __init__(self, sheet: Sheet, jury: Jury, chords: list[Stroke]) -> None:
        self.sheet = sheet
        self.jury = jury
        self.proposed: dict[Stroke, LineScore] = {}
        self.lines = Lines({}, [], sheet.radius / 2)
        self.add(chords)

    def _score(self, paths: Sequence[Array]) -> list[LineScore]:
        if not paths:
            return []
        context = [stroke.path for stroke in self.lines.kept[-_CONTEXT:]]
        return self.jury.lines([*paths, *context], self.sheet.discs)[: len(paths)]

    def add(self, strokes: list[Stroke]) -> None:
        self.proposed.update(zip(strokes, self._score([stroke.path for stroke in strokes]), strict=True))
        widths = [score.width for score in self.proposed.values() if score.odds > 0]
        width = float(np.median(widths)) if widths else self.lines.width
        scores = rivals.weighed(self.sheet, self.proposed, width)
        self.lines = Lines(scores, [], width)
        # A doubled line takes the room of both its strokes and the gap between them.
        drawn = [(stroke.path, width * (4 if scores[stroke].doubled > 0 else 1)) for stroke in self.lines.kept]
        self.left = self.sheet.leftover(drawn, width)
        pieces = tracing.pieces(self.sheet, self.left)
        loose = [(piece, score.on_lines) for piece, score in zip(pieces, self._score(pieces), strict=True)]
        self.lines = Lines(scores, loose, width)

    def back_up(self) -> None:
        """Ink that is plainly a line's speaks for the likeliest stroke that would explain it."""
        unsure = [stroke for stroke, score in self.lines.scores.items() if -_MOST_BACKING < score.odds <= 0]
        backing: dict[Stroke, float] = {}
        for piece, odds in self.lines.loose:
            along = [stroke for stroke in unsure if np.median(gaps(piece, stroke.path)) < 0.5 * self.lines.width + 2]
            if odds > 0 and along:
                best = max(along, key=lambda stroke: self.lines.scores[stroke].odds)
                backing[best] = max(backing.get(best, 0), min(odds, _MOST_BACKING))
        for stroke, odds in backing.items():
            self.proposed[stroke] = replace(self.proposed[stroke], odds=self.proposed[stroke].odds + odds)
        if backing:
            self.add([])

    @property
    def pieces(self) -> list[Array]:
        return [piece for piece, odds in self.lines.loose if odds > _WORTH_FOLLOWING]


def find(sheet: Sheet, jury: Jury) -> Lines | None:
    """Straight lines first; then curves, for as long as ink is left over. None on a pattern."""
    chords = sheet.chords()
    if chords is None:
        return None
    stage = _Stage(sheet, jury, chords)
    if stage.pieces:
        width = stage.lines.width
        stage.add(curves.fitted(sheet, stage.left, width) + tracing.chained(sheet, stage.pieces, width))
    for _ in range(2):  # a curve that is found may join up the pieces of one that it cut
        if chained := tracing.chained(sheet, stage.pieces, stage.lines.width):
            stage.add(chained)
    stage.back_up()
    return stage.lines
