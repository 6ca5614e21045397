"""autoplay ui"""

from __future__ import annotations

import os
import signal
import sys
import threading
import webbrowser
from collections.abc import Callable
from typing import TYPE_CHECKING, Annotated

import typer

from autoplay.ui import address

if TYPE_CHECKING:
    from autoplay.ui.page import Page


def _has_a_desktop() -> bool:
    """Without one, `webbrowser` would start a text browser in this terminal."""
    return sys.platform != "linux" or any(map(os.environ.get, ("DISPLAY", "WAYLAND_DISPLAY", "BROWSER")))


def show_page(opens: bool, port: int = 0, view: str = "", prepare: Callable[[Page], None] = lambda page: None) -> Page:
    """Print its address, and serve it until it is done or Ctrl-C comes."""
    signal.signal(signal.SIGINT, signal.default_int_handler)  # a background job inherits it as ignored
    where = address.listen(port)
    fragment = f"#{view}" if view else ""
    print(where.url + fragment, flush=True)
    print("The page is at the address above. Keep it to yourself. Ctrl-C ends it.", file=sys.stderr)
    if opens and _has_a_desktop():
        threading.Thread(
            target=webbrowser.open, args=(f"{where.origin}/{where.ticket}{fragment}",), daemon=True
        ).start()

    from autoplay.ui import server  # slow to import, and the browser can start meanwhile
    from autoplay.ui.page import Page

    page = Page(where.left_out_of)
    prepare(page)
    server.serve(page, where)
    return page


def ui(
    no_open: Annotated[bool, typer.Option("--no-open", help="Only print the address.")] = False,
    port: Annotated[
        int, typer.Option("--port", metavar="PORT", help="By default, any free one.", min=0, max=65535)
    ] = 0,
) -> None:
    show_page(not no_open, port)
