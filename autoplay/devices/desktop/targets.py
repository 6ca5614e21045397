"""Choosing what to play."""

import os

from autoplay.core.errors import DesktopError
from autoplay.core.messages import msg
from autoplay.devices.desktop.system import System, Window

_PAGE = " · autoplay"  # in its title


def _is_our_terminal(window: Window) -> bool:
    """Terminals put the running command, and so the title being searched for, in their own."""
    return (
        "autoplay" in window.title.lower()
        and "--window" in window.title
        or str(window.handle) == os.environ.get("WINDOWID")
    )


def is_our_page(window: Window) -> bool:
    """Its pictures of puzzles are no games."""
    return _PAGE in window.title


def by_handle(system: System, handle: int, title: str) -> Window:
    if not (window := system.window(handle)):
        raise DesktopError(msg("the window {title!r} was closed", title=title))
    return window


def by_title(system: System, title: str) -> Window:
    windows = [window for window in system.windows() if not _is_our_terminal(window)]
    found = [window for window in windows if title.casefold() in window.title.casefold()]
    found = [
        window
        for window in found
        if not any(system.is_dialog_of(window.handle, o.handle) for o in found if o is not window)
    ]
    exact = [window for window in found if title.casefold() in map(str.casefold, window.titles)]
    if len(found) == 1 or len(exact) == 1:
        return (exact or found)[0]
    listing = "".join(f"\n  {w.title}  (--region {','.join(map(str, w.box.rounded()))})" for w in found or windows)
    if found:
        raise DesktopError(
            msg(
                "{count} windows have {title!r} in their title; give more of it, or a region:{listing}",
                count=len(found),
                title=title,
                listing=listing,
            )
        )
    others = msg("these are open:{listing}", listing=listing) if windows else msg("no window is open")
    raise DesktopError(msg("no window has {title!r} in its title; {others}", title=title, others=others))
