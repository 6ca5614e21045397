"""Read, solve and play one-stroke, sliding-tile and Klotski puzzles.

The names in `__all__` are the public API. Everything in submodules is private and may change.
"""

from typing import TYPE_CHECKING, Any

from autoplay.errors import AutoplayError, BadInput, DesktopError, NoPuzzle, SearchLimit

if TYPE_CHECKING:
    from autoplay.api import Puzzle, Solution, Summary, play, read, solve

__all__ = [
    "AutoplayError",
    "BadInput",
    "DesktopError",
    "NoPuzzle",
    "Puzzle",
    "SearchLimit",
    "Solution",
    "Summary",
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
