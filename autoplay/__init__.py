"""Read, solve and play puzzles of several kinds, such as one-stroke figures and sliding tiles.

The names in `__all__` are the public API. Everything in submodules is private and may change.
"""

import os
from typing import TYPE_CHECKING, Any

from autoplay.core.errors import AutoplayError, BadInput, DesktopError, NoPuzzle, SearchLimit

if TYPE_CHECKING:
    from autoplay.api import Puzzle, Solution, Summary, draw, load, play, read, solve

# onnxruntime reports to its makers unless this is set before its import. Every process of ours starts here.
os.environ["ORT_DISABLE_TELEMETRY"] = "1"

__all__ = [
    "AutoplayError",
    "BadInput",
    "DesktopError",
    "NoPuzzle",
    "Puzzle",
    "SearchLimit",
    "Solution",
    "Summary",
    "draw",
    "load",
    "play",
    "read",
    "solve",
]


def __getattr__(name: str) -> Any:
    # Lazy, so that the command line can explain an OpenCV that fails to import.
    if name not in __all__:
        raise AttributeError(f"module 'autoplay' has no attribute {name!r}")
    from autoplay import api

    return getattr(api, name)
