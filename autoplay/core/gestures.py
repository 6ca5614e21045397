"""Input as data. Points are pixels of the last frame grabbed; times are seconds."""

import enum
from dataclasses import dataclass

from autoplay.core.geometry import Point


class Input(enum.Flag):
    """What a device can send, and what a control needs."""

    POINTER = enum.auto()  # taps and drags, by mouse or finger
    HOVER = enum.auto()
    KEYS = enum.auto()


@dataclass(frozen=True)
class Tap:
    at: Point
    hold: float = 0.0
    on_dialog: bool = False  # may land on a dialog of the game's, as a next-level button does


@dataclass(frozen=True)
class Drag:
    """One press and a rest on each point. Without `lift` the next drag goes on from here, unbroken."""

    points: tuple[Point, ...]
    rest: float = 0.0
    lift: bool = True


@dataclass(frozen=True)
class Hover:
    at: Point


@dataclass(frozen=True)
class Scroll:
    at: Point
    distance: float  # about so far on, down the page


@dataclass(frozen=True)
class Key:
    name: str  # as pyautogui names it; "ctrl+r" is a chord
    hold: float = 0.0


Gesture = Tap | Drag | Hover | Scroll | Key
