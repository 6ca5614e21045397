"""Choosing the back end for this operating system. Each imports libraries that only its own system has."""

import sys

from autoplay.devices.desktop.system import System


def connect() -> System:
    if sys.platform == "win32":
        from autoplay.devices.desktop.win32 import Win32

        return Win32.connect()
    elif sys.platform == "darwin":  # noqa: RET505 (mypy needs the chain)
        from autoplay.devices.desktop.macos import MacOS

        return MacOS.connect()
    else:
        from autoplay.devices.desktop.x11 import X11

        return X11.connect()
