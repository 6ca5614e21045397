"""One tab of a browser as a device, through Playwright and the DevTools protocol.

The *link* runs Playwright on a thread of its own. On that thread the *tab* takes pictures and answers dialogs, and the
*hand* sends input. The *device* is what the player calls.
"""

import importlib.util

from autoplay.core.errors import DesktopError
from autoplay.core.messages import msg


def require_playwright() -> None:
    """Call before importing any module of this package."""
    if importlib.util.find_spec("playwright") is None:
        raise DesktopError(
            msg('--url and --browser need the browser extra; in autoplay\'s folder, run: pip install ".[browser]"')
        )
