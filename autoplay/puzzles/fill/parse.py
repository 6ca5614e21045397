"""Grids as people type them."""

from autoplay.core.errors import BadInput
from autoplay.puzzles.fill.rules import Fill
from autoplay.puzzles.typed.document import UNLIKE, Document


def likeness(document: Document) -> float:
    return UNLIKE


def parse(document: Document) -> list[Fill | BadInput]:
    raise BadInput("grids to fill are read from JSON only")
