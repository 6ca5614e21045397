"""A still sheet of steps, with a panel for each."""

import math
from collections.abc import Iterable
from itertools import islice

import numpy as np

from autoplay.core.geometry import Frame
from autoplay.puzzles.kind import Drawing
from autoplay.vision import annotate

_MOST_PIXELS = 20_000_000
_WIDTH = 1500  # pixels: about a page


def sheet(panels: Iterable[Frame], captions: Iterable[str], total: int) -> Drawing:
    """The panels are of one size, and are made only as far as they fit."""
    rest = map(annotate.captioned, panels, captions)
    first = next(rest)
    height, width = first.shape[:2]
    shown = [first, *islice(rest, _MOST_PIXELS // (height * width) - 1)]
    across = min(len(shown), max(1, _WIDTH // width))
    page = np.full((math.ceil(len(shown) / across) * height, across * width, 3), first[0, 0], np.uint8)
    for index, panel in enumerate(shown):
        row, col = divmod(index, across)
        page[row * height : (row + 1) * height, col * width : (col + 1) * width] = panel
    return Drawing([page], f"only the first {len(shown)} of {total} panels fit" if len(shown) < total else None)
