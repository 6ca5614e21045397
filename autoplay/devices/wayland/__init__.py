"""A Wayland desktop's shared monitor, through the public RemoteDesktop and ScreenCast portals."""

import contextlib
import os
import sys

from autoplay.core.errors import DesktopError


class Refused(DesktopError):
    """The portal did not carry out a call."""


def is_session() -> bool:
    """Whether the desktop is Wayland's. A plain X server inside it, such as Xephyr, is played as X11."""
    if sys.platform != "linux":
        return False
    from autoplay.devices.desktop.x11 import X11

    with contextlib.suppress(DesktopError), contextlib.closing(X11.connect()) as display:
        return display.is_xwayland()
    return bool(os.environ.get("WAYLAND_DISPLAY"))
