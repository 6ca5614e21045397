"""Reading a grid to fill with no set-up."""

from collections.abc import Iterator

from autoplay.core.geometry import Frame
from autoplay.puzzles.reading import Reading, Refusal


def read(frame: Frame) -> Iterator[Reading | Refusal]:
    yield Refusal("no grid of cells to fill")
