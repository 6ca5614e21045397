"""A game in memory as a Device with a clock of its own: the player with no display, and no waiting."""

from collections.abc import Callable
from typing import Generic, Protocol, TypeVar

from autoplay.core.geometry import Frame, Point
from autoplay.core.gestures import Gesture, Input, Key, Scroll
from autoplay.devices import Abilities, UserClick
from autoplay.devices.performer import Performer


class Playable(Protocol):
    def render(self) -> Frame: ...
    def tick(self, now: float) -> None: ...
    def press(self, at: Point) -> None: ...
    def move(self, at: Point) -> None: ...
    def release(self, at: Point) -> None: ...
    def key(self, name: str) -> None: ...


Game = TypeVar("Game", bound=Playable)


class Simulated(Performer, Generic[Game]):
    abilities = Abilities(Input.POINTER | Input.HOVER | Input.KEYS, frame_seconds=0)

    def __init__(self, game: Game, on_time: Callable[["Simulated[Game]"], None] = lambda device: None) -> None:
        self.game, self.on_time = game, on_time
        self.time, self.held = 0.0, False
        self.pointer: Point | None = None
        self._is_key_down = False

    def now(self) -> float:
        return self.time

    def sleep(self, seconds: float) -> None:
        self.time += seconds
        self.game.tick(self.time)
        self.on_time(self)

    def grab(self) -> Frame:
        return self.game.render()

    @property
    def _is_holding(self) -> bool:
        return self.held or self._is_key_down

    def _move(self, to: Point) -> None:
        if to != self.pointer:
            self.game.move(to)
        self.pointer = to

    def _press(self, at: Point, on_dialog: bool) -> None:
        self._move(at)
        self.held = True
        self.game.press(at)

    def _scroll(self, scroll: Scroll) -> None:
        """These games fit their windows."""

    def _press_key(self, key: Key) -> None:
        self._is_key_down = True
        self.game.key(key.name)

    def _release(self) -> None:
        self._is_key_down = False
        if self.held and self.pointer:
            self.held = False
            self.game.release(self.pointer)

    def obstacle(self, gesture: Gesture) -> str | None:
        return None

    def claim(self, playing: bool) -> None:
        self._release()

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
