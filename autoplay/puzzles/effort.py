"""How hard to search, and whom to tell."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal

Fewest = Literal["moves", "steps", "clicks"]
Progress = Callable[[str, float | None], None]  # what is being done, and the share that is done


@dataclass(frozen=True)
class Effort:
    seconds: float = 1.0
    optimal: bool = False
    fewest: Fewest = "moves"
    progress: Progress = lambda what, share: None
    say: Callable[[str], None] = lambda text: None  # why the answer may be poorer than usual
    is_urgent: bool = False  # a level is waiting, so no one-time work is waited for, and the seconds are a guide
    variant: int = 0  # another number asks for another solution, where the kind has a choice
