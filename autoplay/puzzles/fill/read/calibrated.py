"""Reading a grid by the looks that `calibrate` was taught."""

from collections.abc import Iterator

from autoplay.core.errors import BadInput
from autoplay.core.geometry import Box, Frame
from autoplay.puzzles.kind import Settings, Teacher
from autoplay.puzzles.reading import Reading, Refusal


class Calibration(Settings):
    pass


def learn(frame: Frame, box: Box, teacher: Teacher) -> Calibration:
    raise BadInput("grids to fill cannot be calibrated yet")


def read_calibrated(frame: Frame, calibration: Calibration) -> Iterator[Reading | Refusal]:
    yield Refusal("grids to fill cannot be calibrated yet")
