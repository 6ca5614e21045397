"""X11, through whichever Xlib pyautogui brought: python3-xlib and python-xlib both work."""

from __future__ import annotations

import contextlib
import io
import os
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import numpy as np

from autoplay.core.errors import DesktopError
from autoplay.core.geometry import Box, Frame
from autoplay.core.messages import msg
from autoplay.devices import Finding
from autoplay.devices.desktop.system import Window

_ESCAPE, _BUTTON_1, _VIEWABLE = 0xFF1B, 1 << 8, 2
_Z_PIXMAP, _ALL_PLANES = 2, 0xFFFFFFFF
_SUBSTRUCTURE = 1 << 19 | 1 << 20  # notify and redirect: how requests reach the window manager
_XWAYLAND_OUTPUT = re.compile(r"(XWAY)?LAND\d")  # python3-xlib loses the first four bytes of an output's name
WAYLAND = msg("this is a Wayland session, which lists no windows; a game is found on the monitor that you share")


def _mend_authority() -> None:
    """python3-xlib fails with no cookie file, and on GNOME's cookies, whose display number is empty."""
    from Xlib import xauth

    if not Path(os.environ.get("XAUTHORITY") or Path.home() / ".Xauthority").is_file():
        os.environ["XAUTHORITY"] = os.devnull
    original = xauth.Xauthority.get_best_auth
    if original.__module__ == __name__:
        return

    def get_best_auth(self: Any, family: int, address: Any, number: int, *more: Any) -> Any:
        try:
            return original(self, family, address, number, *more)
        except Exception:
            for *_, display, name, cookie in self.entries:
                if name == b"MIT-MAGIC-COOKIE-1" and display in (b"", str(number).encode()):
                    return name, cookie
            return b"", b""

    xauth.Xauthority.get_best_auth = get_best_auth


def fail_for_good(display: Any) -> Any:
    """After any error in the middle of a request, Xlib spins for ever in the next. So make each later one raise."""
    protocol = display.display
    exchange = protocol.send_and_recv

    def send_and_recv(*arguments: Any, **named: Any) -> Any:
        try:
            return exchange(*arguments, **named)
        except BaseException as error:
            protocol.socket.close()
            protocol.socket_error = DesktopError(msg("the display was closed"))
            if isinstance(error, Exception):  # python3-xlib gives a TypeError for a broken pipe
                raise protocol.socket_error from None
            raise

    protocol.send_and_recv = send_and_recv
    return display


def text(value: str | bytes) -> str:
    """One Xlib decodes what is UTF-8, and the other nothing."""
    return value.decode("utf-8", "replace") if isinstance(value, bytes) else value


class X11:
    def __init__(self, display: Any) -> None:
        self.display, self.root = display, display.screen().root
        self._atoms: dict[str, int] = {}
        self._escape = display.keysym_to_keycode(_ESCAPE)
        self._clients: dict[int, int] = {}  # frames of the window manager's, and what each holds
        display.set_error_handler(lambda *error: None)  # by default it prints them

    @classmethod
    def connect(cls) -> X11:
        if not (name := os.environ.get("DISPLAY")):
            plain = msg("there is no display (DISPLAY is not set); run this on a desktop, or under xvfb-run")
            raise DesktopError(WAYLAND if os.environ.get("WAYLAND_DISPLAY") else plain)
        try:
            from Xlib.display import Display
        except ImportError:
            raise DesktopError(msg("Xlib is missing; run: pip install python3-xlib")) from None

        _mend_authority()
        try:
            with contextlib.redirect_stdout(io.StringIO()):
                return cls(fail_for_good(Display(name)))
        except Exception as error:  # each Xlib has its own errors
            raise DesktopError(
                msg(
                    "cannot open display {name} ({error}); check DISPLAY, and that XAUTHORITY names this session's "
                    "cookies",
                    name=name,
                    error=error,
                )
            ) from None

    @contextlib.contextmanager
    def _asking(self) -> Iterator[None]:
        """Any window may vanish between two requests."""
        from Xlib import error

        with contextlib.suppress(error.XError):
            yield

    def _atom(self, name: str) -> int:
        if name not in self._atoms:
            self._atoms[name] = self.display.intern_atom(name)
        return self._atoms[name]

    def _object(self, handle: int) -> Any:
        return self.display.create_resource_object("window", handle)

    def _property(self, handle: int, name: str) -> Any:
        with self._asking():
            found = self._object(handle).get_property(self._atom(name), 0, 0, 4096)
            return found.value if found else ()
        return ()

    def _handles(self) -> list[int]:
        listed = self._property(self.root.id, "_NET_CLIENT_LIST_STACKING") or self._property(
            self.root.id, "_NET_CLIENT_LIST"
        )
        if not listed and not self._property(self.root.id, "_NET_SUPPORTING_WM_CHECK"):
            listed = [child.id for child in self.root.query_tree().children]
        return list(listed)[::-1]

    def windows(self) -> list[Window]:
        return [
            window for window in map(self.window, self._handles()) if window and window.title and window.box.area > 100
        ]

    def composited(self, window: Window) -> Frame | None:
        """The whole of it. Only under a compositor does the server keep what is covered."""
        with self._asking():
            if not self.display.get_selection_owner(self._atom(f"_NET_WM_CM_S{self.display.get_default_screen()}")):
                return None
            *_, width, height = window.box.rounded()
            pixels = self._object(window.handle).get_image(0, 0, width, height, _Z_PIXMAP, _ALL_PLANES).data
            if isinstance(pixels, bytes) and len(pixels) == 4 * width * height:
                return np.frombuffer(pixels, np.uint8).reshape(height, width, 4)[..., :3].copy()
        return None

    def window(self, handle: int) -> Window | None:
        with self._asking():
            window = self._object(handle)
            size, corner = window.get_geometry(), self.root.translate_coords(window, 0, 0)
            title = text(self._property(handle, "_NET_WM_NAME") or self._property(handle, "WM_NAME") or "")
            process = next(iter(self._property(handle, "_NET_WM_PID")), 0)
            hidden = window.get_attributes().map_state != _VIEWABLE
            return Window(handle, title, Box(corner.x, corner.y, size.width, size.height), process, hidden)
        return None

    def _frame(self, handle: int) -> int | None:
        with self._asking():
            window = self._object(handle)
            while (parent := window.query_tree().parent) and parent.id != self.root.id:
                window = parent
            return window.id
        return None

    def window_at(self, x: int, y: int) -> int | None:
        if not (child := self.root.translate_coords(self.root, x, y).child):
            return None
        top = child.id
        if top not in self._clients and not self._takes_input(top):
            top = self._under_drag_images(x, y)
        if top and top not in self._clients:
            self._clients = {self._frame(handle) or 0: handle for handle in self._handles()}
        return self._clients.get(top, top)

    def _takes_input(self, handle: int) -> bool:
        """The image that follows the pointer in a drag-and-drop is a window, but the drop goes to what is under it."""
        is_dragged = self._atom("_NET_WM_WINDOW_TYPE_DND") in self._property(handle, "_NET_WM_WINDOW_TYPE")
        with self._asking():
            return not is_dragged and self._object(handle).get_attributes().map_state == _VIEWABLE
        return False

    def _under_drag_images(self, x: int, y: int) -> int | None:
        for child in reversed(self.root.query_tree().children):
            with self._asking():
                at = child.get_geometry()
                if Box(at.x, at.y, at.width, at.height).holds((x, y)) and self._takes_input(child.id):
                    return child.id
        return None

    def is_dialog_of(self, handle: int, owner: int) -> bool:
        return owner in self._property(handle, "WM_TRANSIENT_FOR")

    def focused(self) -> int | None:
        if active := self._property(self.root.id, "_NET_ACTIVE_WINDOW"):
            return active[0] or None
        focus = self.display.get_input_focus().focus  # with no window manager, 1 means "under the pointer"
        return self.window_at(*self.pointer()[:2]) if isinstance(focus, int) else self._frame(focus.id)

    def bring_forward(self, handle: int) -> None:
        from Xlib.protocol.event import ClientMessage

        window = self._object(handle)
        # Source 2 is a pager, whose requests window managers don't take for focus stealing.
        request = ClientMessage(window=window, client_type=self._atom("_NET_ACTIVE_WINDOW"), data=(32, [2, 0, 0, 0, 0]))
        self.root.send_event(request, event_mask=_SUBSTRUCTURE)
        window.configure(stack_mode=0)
        self.display.sync()

    def pointer(self) -> tuple[int, int, bool]:
        with self._asking():
            found = self.root.query_pointer()
        return found.root_x, found.root_y, bool(found.mask & _BUTTON_1)

    def escape_down(self) -> bool:
        with self._asking():
            keys = self.display.query_keymap()
        return bool(keys[self._escape // 8] >> self._escape % 8 & 1)

    def _output_names(self) -> list[str]:
        """Before 23.1, Xwayland lists no extension of its own, and only these give it away."""
        with self._asking():
            screen = self.root.xrandr_get_screen_resources()
            return [
                text(self.display.xrandr_get_output_info(one, screen.config_timestamp).name) for one in screen.outputs
            ]
        return []

    def _extensions(self) -> set[str]:
        return {text(name) for name in self.display.list_extensions()}

    def is_xwayland(self) -> bool:
        """Ask the server, not the environment: a nested X server inherits Wayland's variables."""
        extensions = self._extensions()
        outputs = self._output_names() if "RANDR" in extensions else []
        return "XWAYLAND" in extensions or any(map(_XWAYLAND_OUTPUT.match, outputs))

    def findings(self, target: int | None = None) -> list[Finding]:
        wayland = self.is_xwayland()
        can_click = "XTEST" in self._extensions()
        return [
            Finding("Wayland", not wayland, WAYLAND if wayland else msg("this is a plain X11 display")),
            Finding(
                msg("permissions"),
                can_click,
                msg("XTEST is on") if can_click else msg("the X server's XTEST extension is off; turn it on"),
            ),
        ]

    def close(self) -> None:
        with contextlib.suppress(Exception):  # it may be gone already
            self.display.close()
