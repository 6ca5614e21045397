"""What there is to play: the desktop's windows, and the phones that adb sees."""

import base64
import itertools
import threading
from typing import Any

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
