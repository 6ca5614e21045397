"""The saved screenshots."""

import json
from pathlib import Path

from autoplay.storage import images

FIXTURES = Path(__file__).parent.parent / "fixtures"
FIFTEEN, FIGURE, SIXTEEN = (
    FIXTURES / f"{name}.png" for name in ("real/fifteen-4x4", "synthetic/one-stroke-night-4", "real/sixteen")
)


def answer(path):
    return json.loads(path.with_suffix(".json").read_text())


def frame(path):
    return images.load(path)
