"""Input to one page, by mouse or by touch. All here but the names of keys runs on the link's thread."""

import asyncio
import re

from autoplay.core.errors import BadInput
from autoplay.core.geometry import Point
from autoplay.core.messages import msg
from autoplay.devices.browser.tab import Tab

_KEYS = {
    **{way: f"Arrow{way.title()}" for way in ("left", "right", "up", "down")},
    **{name: name.title() for name in ("enter", "space", "tab", "escape", "backspace", "delete", "home", "end")},
    **{"shift": "Shift", "alt": "Alt", "ctrl": "Control", "command": "Meta", "win": "Meta", "insert": "Insert"},
    **{"esc": "Escape", "return": "Enter", "del": "Delete", "pageup": "PageUp", "pagedown": "PageDown"},
}
_RELOAD = ("f5", "ctrl+r", "command+r")  # the browser's own, which a page does not hear


def keys(chord: str) -> list[str]:
    """From pyautogui's names to Playwright's."""
    names = []
    for name in [chord] if chord == "+" else chord.lower().split("+"):
        if re.fullmatch(r"f([1-9]|1[0-2])", name):
            names.append(name.upper())
        elif name in _KEYS or re.fullmatch(r"[ -~]", name):
            names.append(_KEYS.get(name, name))
        else:
            raise BadInput(
                msg("there is no key named {key!r}; try enter, space, right, f5, a letter or ctrl+r", key=name)
            )
    return names


def reloads(chord: str) -> bool:
    return chord.lower() in _RELOAD


class Hand:
    def __init__(self, tab: Tab, by_touch: bool) -> None:
        self._tab = tab
        self._by_touch = by_touch
        self._keys: list[str] = []
        self.is_down = False

    @property
    def is_busy(self) -> bool:
        return self.is_down or bool(self._keys)

    async def _touch(self, what: str, *points: Point) -> None:
        fingers = [{"x": x, "y": y} for x, y in points]
        await self._tab.session.send("Input.dispatchTouchEvent", {"type": what, "touchPoints": fingers})

    async def move(self, to: Point) -> None:
        if not self._by_touch:
            await self._tab.page.mouse.move(*to)
        elif self.is_down:
            await self._touch("touchMove", to)

    async def press(self, at: Point) -> None:
        self.is_down = True
        if self._by_touch:
            await self._touch("touchStart", at)
        else:  # a move alone is answered only with the page's next frame
            await asyncio.gather(self._tab.page.mouse.move(*at), self._tab.page.mouse.down())

    async def turn_wheel(self, at: Point, distance: float) -> None:
        await self._tab.page.mouse.move(*at)
        await self._tab.page.mouse.wheel(0, distance)

    async def press_keys(self, chord: str) -> None:
        if reloads(chord):
            await self._tab.page.reload(wait_until="commit")
            return
        for name in keys(chord):
            self._keys.append(name)
            await self._tab.page.keyboard.down(name)

    async def release(self) -> None:
        """Let go of the button and of every key."""
        while self._keys:
            await self._tab.page.keyboard.up(self._keys.pop())
        if self.is_down:
            self.is_down = False
            await (self._touch("touchEnd") if self._by_touch else self._tab.page.mouse.up())
