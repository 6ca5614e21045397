"""Checking that a Wayland desktop can be played on. It asks for consent, as play does."""

from collections.abc import Callable, Iterator

from autoplay.core.errors import DesktopError
from autoplay.devices import Finding
from autoplay.devices.desktop.screen import BLANK
from autoplay.devices.wayland import monitor
from autoplay.devices.wayland.hand import Hand


def examine(say: Callable[[str], None]) -> Iterator[Finding]:
    yield Finding("display", True, "this is a Wayland session, so the screen is shared through the desktop portal")
    topic = "sharing"
    try:
        with monitor.opened(for_input=True, say=say) as shared:
            session = shared.session
            devices = "the mouse and the keyboard" if session.has_keyboard else "the mouse, but not the keyboard"
            memory = "the desktop remembers it" if session.is_remembered else "the desktop will ask each time"
            yield Finding(topic, True, f"consent was given for {devices}; {memory}")
            topic = "capture"
            picture = shared.picture()
            height, width = picture.shape[:2]
            yield Finding(
                topic, bool(picture.any()), "PipeWire gives the monitor's picture" if picture.any() else BLANK
            )
            scale = width / session.size[0] if session.size else 1
            yield Finding("scaling", True, f"the shared monitor has {width}x{height} pixels, at a scale of {scale:.3g}")
            topic = "pointer"
            Hand(shared).measure()
            yield Finding(topic, True, "goes where it is sent, and can be watched")
    except DesktopError as error:
        yield Finding(topic, False, str(error))
