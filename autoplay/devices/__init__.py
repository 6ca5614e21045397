"""Where frames come from and gestures go. Nothing here knows a puzzle."""

from dataclasses import dataclass
from typing import Protocol

from autoplay.core.geometry import Frame, Point
from autoplay.core.gestures import Gesture, Input

HOVER_REACH = 80  # points from a click within which the pointer may already have lit the button


@dataclass(frozen=True)
class Abilities:
    """What a device can do. It is all that the player knows of which one it has."""

    inputs: Input
    frame_seconds: float  # about how long a frame takes to get
    sees_clicks: bool = True  # the user's, so that they can show the way to the next level
    shows_bars: bool = False  # whether a frame may hold a browser's tabs and address bar
    keeps_to_game: bool = False  # whether it knows by itself that a frame is of the game's site or app


@dataclass(frozen=True)
class Finding:
    topic: str
    ok: bool
    text: str  # what was seen and, if it is not ok, how to mend it


@dataclass(frozen=True)
class UserClick:
    at: Point
    frame: Frame  # just before the press
    earlier: Frame  # before the pointer came near, and so without any hover effect
    title: str = ""  # the window's


class Device(Protocol):
    """A game's screen and its input. Every call raises Stopped once the user has taken over."""

    abilities: Abilities

    def grab(self) -> Frame: ...

    def perform(self, gesture: Gesture) -> None:
        """At once, or not at all: it raises Blocked if the gesture would reach something other than the game."""

    def obstacle(self, gesture: Gesture) -> str | None:
        """Why `perform` would raise Blocked now."""

    def claim(self, playing: bool) -> None:
        """While playing, a movement of the user's stops the run. Otherwise their clicks are noted."""

    def user_clicks(self) -> list[UserClick]:
        """Those made inside the game since the last call."""

    def notices(self) -> list[str]:
        """What the game has said since the last call in dialogs that no frame shows."""

    def redact(self, frame: Frame, board: Point | None = None) -> Frame:
        """The last frame grabbed, with all but the game painted over. `board` is a point that is the game's."""

    def title(self) -> str:
        """What the window, tab or app is called now, or nothing if it has no name."""

    def hindrances(self) -> list[str]:
        """What on this device could make a game look absent or deaf."""


class Clock(Protocol):
    def now(self) -> float: ...
    def sleep(self, seconds: float) -> None: ...
