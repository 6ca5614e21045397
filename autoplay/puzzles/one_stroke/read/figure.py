"""A figure as it was read."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any

from autoplay.core.geometry import Array, Frame
from autoplay.puzzles.one_stroke import rules
from autoplay.puzzles.one_stroke.rules import OneStroke
from autoplay.puzzles.reading import Reading


@dataclass(frozen=True)
class FigureReading(Reading):
    puzzle: OneStroke
    radius: float
    width: float
    frame: Frame  # that it was read from
    colours: Array  # (edges, 3), before any is drawn
    drawn: tuple[int, ...]  # the edges of a stroke that is under way
    mark: int | None  # the one node that looks unlike the rest: the start, or where a stroke stands
    maybe_drawn: tuple[int, ...] = ()  # edges that were read as fresh, though they could be such a stroke
    is_calibrated: bool = False
    alternatives: tuple[OneStroke, ...] = ()  # other likely figures on the same nodes, likeliest first

    def resembles(self, other: Reading) -> bool:
        return isinstance(other, FigureReading) and 0.75 < self.radius / other.radius < 1.33

    def agrees(self, other: Reading) -> bool:
        if not isinstance(other, FigureReading) or not (
            rename := rules.pairing(self.puzzle, other.puzzle, self.radius)
        ):
            return False
        return rules.passes(self.puzzle, rename) == rules.passes(other.puzzle, range(len(other.puzzle.nodes)))

    def to_json(self) -> dict[str, Any]:
        return super().to_json() | ({"drawn": list(self.drawn)} if self.drawn else {})
