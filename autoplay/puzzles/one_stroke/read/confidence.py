"""What a figure's odds are worth on skins that no network was trained on. `calibration.fit_confidence` measures it."""

import functools
import math
from pathlib import Path

from pydantic import BaseModel

FILE = Path(__file__).with_name("confidence.json")


class Fit(BaseModel):
    slope: float
    shift: float
    least_odds: float  # of a reading that is accepted

    def chance(self, odds: float) -> float:
        """That a reading with such odds is right."""
        return 0.5 + 0.5 * math.tanh(0.5 * (self.slope * odds + self.shift))


@functools.cache
def fitted() -> Fit:
    return Fit.model_validate_json(FILE.read_bytes())
