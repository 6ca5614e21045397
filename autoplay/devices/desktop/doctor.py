"""Checking that this machine can be played on."""

import contextlib
import math
import time
from collections.abc import Iterator

from autoplay.core.errors import DesktopError
from autoplay.core.plurals import counted
from autoplay.devices import Finding
from autoplay.devices.desktop import pointer
from autoplay.devices.desktop.backends import connect
from autoplay.devices.desktop.screen import BLANK, Screen
from autoplay.devices.desktop.system import System


def _capture(screen: Screen, system: System) -> Iterator[Finding]:
    shots = [screen.shoot(monitor) for monitor in screen.monitors]
    # With no window open, a bare X server really is black.
    seen = any(shot.frame.any() for shot in shots) or not system.windows()
    yield Finding("capture", seen, f"{counted(len(shots), 'monitor')} captured" if seen else BLANK)
    for number, shot in enumerate(shots, 1):
        x, y, width, height = shot.box.rounded()
        across, down = shot.frame.shape[1] / width, shot.frame.shape[0] / height
        even = abs(across / down - 1) < 0.02
        text = f"monitor {number} is {width}x{height} at {x},{y}, captured at {across:g} to 1"
        yield Finding("scaling", even, text if even else f"{text} across but {down:g} down; use its native resolution")


def _reach(screen: Screen, system: System, hand: pointer.Pointer) -> Finding:
    """Move, without clicking, to each monitor, and ask the system where the pointer went."""
    home = system.pointer()[:2]
    try:
        for monitor in screen.monitors:
            x, y = round(monitor.x + 0.6 * monitor.width), round(monitor.y + 0.6 * monitor.height)
            hand.move(x, y)
            time.sleep(0.05)
            if math.dist(arrived := system.pointer()[:2], (x, y)) > 2:
                return Finding(
                    "pointer",
                    False,
                    f"sent to {x},{y} but found at {arrived[0]},{arrived[1]}; leave the mouse alone and try again, "
                    "and in a virtual machine turn off mouse integration",
                )
    finally:
        hand.move(*home)
    return Finding("pointer", True, "reaches every monitor")


def examine() -> Iterator[Finding]:
    topic = "display"
    try:
        with contextlib.closing(connect()) as system:
            yield Finding(topic, True, f"{counted(len(system.windows()), 'window')} open")
            yield from system.findings()
            topic = "capture"
            with contextlib.closing(Screen()) as screen:
                yield from _capture(screen, system)
                topic = "pointer"
                yield _reach(screen, system, pointer.Pointer(pointer.load()))
    except DesktopError as error:
        yield Finding(topic, False, str(error).removesuffix("; run `autoplay doctor`"))
