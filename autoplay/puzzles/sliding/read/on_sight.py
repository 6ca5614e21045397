"""Reading a board with no calibration: by its numbers if it has any, and else by putting its picture together."""

from collections.abc import Iterator

from autoplay.core.geometry import Frame
from autoplay.puzzles.reading import Reading, Refusal
from autoplay.puzzles.sliding.read import numbers
from autoplay.puzzles.sliding.read.pictures import reading as pictures
from autoplay.vision import grids

_SEARCHED_FOR_NUMBERS = 2  # of the likeliest grids


def _attempts(frame: Frame) -> Iterator[Reading | Refusal]:
    yield from numbers.read(frame)
    tilings = list(grids.find(frame))
    for tiling in tilings[:_SEARCHED_FOR_NUMBERS]:
        if found := numbers.read_on(frame, tiling):
            yield found
    yield pictures.read(frame, tilings)


def read(frame: Frame) -> Iterator[Reading | Refusal]:
    for found in _attempts(frame):
        yield found
        if isinstance(found, (Reading, numbers.MidSlide)):
            return
