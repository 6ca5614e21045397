"""Checking that this machine can be played on."""

import contextlib
import math
import time
from collections.abc import Iterator

from autoplay.core.errors import DesktopError
from autoplay.core.messages import msg, plural
from autoplay.devices import Finding
from autoplay.devices.desktop import pointer
from autoplay.devices.desktop.backends import connect
from autoplay.devices.desktop.screen import BLANK, Screen
from autoplay.devices.desktop.system import System, Unusable


def _capture(screen: Screen, system: System) -> Iterator[Finding]:
    shots = [screen.shoot(monitor) for monitor in screen.monitors]
    # With no window open, a bare X server really is black.
    seen = any(shot.frame.any() for shot in shots) or not system.windows()
    captured = plural("{count} monitor captured", "{count} monitors captured", len(shots))
    yield Finding(msg("capture"), seen, captured if seen else BLANK)
    for number, shot in enumerate(shots, 1):
        x, y, width, height = shot.box.rounded()
        across, down = shot.frame.shape[1] / width, shot.frame.shape[0] / height
        even = abs(across / down - 1) < 0.02
        text = msg(
            "monitor {number} is {width}x{height} at {x},{y}, captured at {across:g} to 1",
            number=number,
            width=width,
            height=height,
            x=x,
            y=y,
            across=across,
        )
        yield Finding(
            msg("scaling"),
            even,
            text
            if even
            else msg("{monitor} across but {down:g} down; use its native resolution", monitor=text, down=down),
        )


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
                    msg("pointer"),
                    False,
                    msg(
                        "sent to {x},{y} but found at {found_x},{found_y}; leave the mouse alone and try again, and in "
                        "a virtual machine turn off mouse integration",
                        x=x,
                        y=y,
                        found_x=arrived[0],
                        found_y=arrived[1],
                    ),
                )
    finally:
        hand.move(*home)
    return Finding(msg("pointer"), True, msg("reaches every monitor"))


def examine() -> Iterator[Finding]:
    topic = msg("display")
    try:
        with contextlib.closing(connect()) as system:
            yield Finding(topic, True, plural("{count} window open", "{count} windows open", len(system.windows())))
            yield from system.findings()
            topic = msg("capture")
            with contextlib.closing(Screen()) as screen:
                yield from _capture(screen, system)
                topic = msg("pointer")
                yield _reach(screen, system, pointer.Pointer(pointer.load()))
    except DesktopError as error:
        yield Finding(topic, False, error.fault if isinstance(error, Unusable) else str(error))
