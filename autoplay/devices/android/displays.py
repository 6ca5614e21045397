"""Which of a phone's displays the user is at. `input` knows a display by one number, and `screencap` by another."""

import re
from typing import NamedTuple

from autoplay.core.errors import DesktopError
from autoplay.core.messages import msg
from autoplay.devices.android.adb import Adb
from autoplay.devices.android.watches import Focus

_SEVERAL = 29  # the API level of Android 10, from which commands can name a display
_VIEWPORT = re.compile(r"DisplayViewport\{([^}]*?)displayId=(\d+), uniqueId='local:(\d+)'")


class Display(NamedTuple):
    logical: int = 0  # for `input`, `wm` and the focus
    physical: str | None = None  # for `screencap`; with none, it takes the first

    @property
    def flag(self) -> str:
        """For `input` and `wm`. Old versions know no such flag, and have display 0 alone."""
        return f" -d {self.logical}" if self.logical else ""


def with_panel(adb: Adb, version: int, logical: int) -> Display:
    """A foldable shows the same logical display on whichever panel is in use."""
    listing = adb.text("dumpsys display | grep mViewports") if version >= _SEVERAL else ""
    panels = [(state, panel) for state, number, panel in _VIEWPORT.findall(listing) if int(number) == logical]
    lit_first = sorted(panels, key=lambda found: "isActive=false" in found[0])
    return Display(logical, lit_first[0][1] if lit_first else None)


def _top(adb: Adb, focuses: dict[int, Focus]) -> int:
    if len(focuses) < 2:
        return next(iter(focuses), 0)
    named = re.search(r"=(\d+)", adb.text("dumpsys window | grep mTopFocusedDisplayId"))
    if named and focuses.get(int(named[1]), Focus(None)).window:
        return int(named[1])
    return next((number for number in reversed(focuses) if focuses[number].app), 0)  # they are listed bottom first


def in_front(adb: Adb, version: int, focuses: dict[int, Focus]) -> Display:
    display = with_panel(adb, version, _top(adb, focuses))
    if display.logical and not display.physical:
        raise DesktopError(
            msg(
                "{app} is on a virtual display, of which the phone gives no picture; "
                "open the game on the main display (in MuMu, turn off keep-alive)",
                app=focuses[display.logical].app or msg("what is in front"),
            )
        )
    return display
