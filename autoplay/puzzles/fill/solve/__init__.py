"""Finding a path through every cell."""

from autoplay.puzzles.fill.solve.answer import solve
from autoplay.puzzles.fill.solve.reasons import why_impossible

__all__ = ["solve", "why_impossible"]
