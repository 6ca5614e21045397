"""A game in memory as a Device with a clock of its own: the player with no display, and no waiting."""

from collections.abc import Callable
from typing import Generic, Protocol, TypeVar

from autoplay.devices import Abilities, UserClick
from autoplay.geometry import Frame, Point
from autoplay.gestures import Drag, Gesture, Hover, Input, Key, Tap


class Playable(Protocol):
    def render(self) -> Frame: ...
    def tick(self, now: float) -> None: ...
    def press(self, at: Point) -> None: ...
    def move(self, at: Point) -> None: ...
    def release(self, at: Point) -> None: ...
    def key(self, name: str) -> None: ...


Game = TypeVar("Game", bound=Playable)


class Simulated(Generic[Game]):
    abilities = Abilities(Input.POINTER | Input.HOVER | Input.KEYS, frame_seconds=0)

    def __init__(self, game: Game, on_time: Callable[["Simulated[Game]"], None] = lambda device: None) -> None:
        self.game, self.on_time = game, on_time
        self.time, self.held = 0.0, False
        self.pointer: Point | None = None

    def now(self) -> float:
        return self.time

    def sleep(self, seconds: float) -> None:
        self.time += seconds
        self.game.tick(self.time)
        self.on_time(self)

    def grab(self) -> Frame:
        return self.game.render()

    def _go(self, at: Point, press: bool, rest: float) -> None:
        if at != self.pointer:
            self.game.move(at)
        self.pointer = at
        if press and not self.held:
            self.held = True
            self.game.press(at)
        self.sleep(rest)

    def _lift(self) -> None:
        if self.held and self.pointer:
            self.held = False
            self.game.release(self.pointer)

    def perform(self, gesture: Gesture) -> None:
        if not isinstance(gesture, Drag):
            self._lift()
        match gesture:
            case Hover(at):
                self._go(at, False, 0)
            case Tap(at, hold):
                self._go(at, True, hold)
            case Key(name, hold):
                self.game.key(name)
                self.sleep(hold)
            case Drag(points, rest):
                for point in points:
                    self._go(point, True, rest)
        if not isinstance(gesture, Drag) or gesture.lift:
            self._lift()

    def obstacle(self, gesture: Gesture) -> str | None:
        return None

    def claim(self, playing: bool) -> None:
        self._lift()

    def user_clicks(self) -> list[UserClick]:
        return []

    def notices(self) -> list[str]:
        return []

    def redact(self, frame: Frame, board: Point | None = None) -> Frame:
        return frame

    def title(self) -> str:
        return ""

    def hindrances(self) -> list[str]:
        return []
