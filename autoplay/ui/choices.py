"""What there is to play: the desktop's windows, the phones that adb sees, and the games that have been calibrated."""

import base64
import contextlib
import itertools
import threading
from pathlib import Path
from typing import Any

from autoplay import profiles
from autoplay.core.errors import BadInput
from autoplay.core.messages import msg
from autoplay.devices import wayland
from autoplay.devices.android import adb
from autoplay.devices.desktop import device as desktop
from autoplay.devices.desktop import targets, thumbnails
from autoplay.ui.pictures import picture

_THUMBNAIL = 360  # pixels
_one_at_a_time = threading.Lock()  # mss and Xlib are not made for threads


def windows() -> dict[str, Any]:
    """Wayland lists none. There the desktop asks which screen to share."""
    if wayland.is_session():
        return {"isShared": True, "windows": []}
    listed = []
    with _one_at_a_time, desktop.opened(for_input=False) as (system, screen):
        for window in itertools.filterfalse(targets.is_our_page, system.windows()):
            frame = thumbnails.of(system, screen, window)
            jpeg = None if frame is None else base64.b64encode(picture(frame, _THUMBNAIL).jpeg).decode()
            thumbnail = jpeg and f"data:image/jpeg;base64,{jpeg}"
            listed.append({"handle": window.handle, "title": window.title, "thumbnail": thumbnail})
    return {"isShared": False, "windows": listed}


def phones() -> list[dict[str, Any]]:
    with adb.talking():
        return [{"serial": serial, "isReady": state == "device"} for serial, state in adb.devices().items()]


def calibrated() -> dict[str, Path]:
    """Profiles by their names, for a game that no title leads to."""
    found: dict[str, Path] = {}
    for path in profiles.paths():
        with contextlib.suppress(BadInput):  # `autoplay profiles` says what is wrong with it
            if profiles.load(path).look:
                found.setdefault(path.stem, path)
    return found


def profile(name: str) -> Path:
    """A name from the page is never taken for a path."""
    if path := calibrated().get(name):
        return path
    raise BadInput(msg("there is no calibrated game {name!r}", name=name))
