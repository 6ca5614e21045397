"""Opening a browser's tab or a phone."""

import contextlib
from collections.abc import Callable, Iterator

from autoplay.core.errors import AutoplayError
from autoplay.core.messages import msg
from autoplay.devices import Finding, browser
from autoplay.devices.android import device as android
from autoplay.devices.remote import Remote
from autoplay.devices.stop import Stop
from autoplay.devices.target import Target
from autoplay.profiles.recognise import Warn


@contextlib.contextmanager
def opened(target: Target, say: Warn, agrees: Callable[[str], bool] = lambda question: False) -> Iterator[Remote]:
    """`agrees` says whether a question of the game's is to be answered with OK."""
    with contextlib.closing(Stop()) as stop, contextlib.ExitStack() as stack:
        stop.start()
        if target.android:
            yield stack.enter_context(android.opened(target.serial, stop, say))
        else:
            browser.require_playwright()
            from autoplay.devices.browser import device as tab

            yield stack.enter_context(tab.opened(target, stop, say, agrees))


def examine(target: Target) -> Iterator[Finding]:
    topic = msg("device") if target.android else msg("browser")
    try:
        with opened(target, say=lambda text: None) as device:
            topic = msg("input") if target.android else msg("capture")
            yield from device.findings()
    except AutoplayError as error:
        yield Finding(topic, False, str(error))
