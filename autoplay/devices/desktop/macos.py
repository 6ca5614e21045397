"""macOS, through the Quartz and AppKit bindings that pyautogui installs. Coordinates are points."""

from __future__ import annotations

import ctypes
from collections.abc import Callable
from contextlib import AbstractContextManager
from typing import Any

from autoplay.core.errors import DesktopError
from autoplay.core.geometry import Box
from autoplay.core.messages import msg
from autoplay.devices import Finding
from autoplay.devices.desktop.system import Window

_ESCAPE = 53  # kVK_Escape
_DRAG_IMAGE = 500  # the level of what follows the pointer in a drag-and-drop; the drop goes to what lies under it
_DOCUMENT, _MODAL, _SPOTLIGHT = 0, 8, 23  # the levels whose windows take keys
_FLOATING = 3  # from this level up, a window that spans a screen is an overlay, and lets clicks through
_SPANS = 0.95  # of a screen's width and height; an overlay may leave the menu bar free
_CURSOR = 2**31 - 18
_MOST_DISPLAYS = 16
_BLIND = msg(
    "macOS shows us only the wallpaper; in System Settings > Privacy & Security > Screen Recording, "
    "allow the terminal that runs autoplay, then restart it"
)
_POWERLESS = msg(
    "macOS drops our input; in System Settings > Privacy & Security > Accessibility, "
    "allow the terminal that runs autoplay, then restart it"
)


def _window(info: Any) -> Window:
    # Without Screen Recording the window's own name is withheld.
    title = " - ".join(dict.fromkeys(filter(None, (info.get("kCGWindowName"), info.get("kCGWindowOwnerName")))))
    box = Box(*(round(info["kCGWindowBounds"][key]) for key in ("X", "Y", "Width", "Height")))
    is_hidden = not info.get("kCGWindowIsOnscreen")
    own_title = info.get("kCGWindowName") or None
    return Window(info["kCGWindowNumber"], title, box, info["kCGWindowOwnerPID"], is_hidden, own_title)


def _spans_a_screen(box: Box, sizes: list[tuple[int, int]]) -> bool:
    return any(box.width >= _SPANS * width and box.height >= _SPANS * height for width, height in sizes)


class MacOS:
    def __init__(
        self, quartz: Any, appkit: Any, trusted: Callable[[], bool], pool: Callable[[], AbstractContextManager[Any]]
    ) -> None:
        self.quartz, self.appkit, self.trusted, self.pool = quartz, appkit, trusted, pool

    @classmethod
    def connect(cls) -> MacOS:
        try:
            import AppKit
            import objc
            import Quartz
        except ImportError:
            raise DesktopError(msg("pyobjc is missing; run: pip install pyobjc-framework-Quartz")) from None
        trusted = ctypes.CDLL(
            "/System/Library/Frameworks/ApplicationServices.framework/ApplicationServices"
        ).AXIsProcessTrusted
        trusted.restype = ctypes.c_bool
        return cls(Quartz, AppKit, trusted, objc.autorelease_pool)

    def _listed(self, option: int) -> list[tuple[int, Window]]:
        """Each window with its level, front to back."""
        with self.pool():  # with no run loop, nothing else would free what each look leaves behind
            infos = self.quartz.CGWindowListCopyWindowInfo(option, self.quartz.kCGNullWindowID) or []
            return [(info["kCGWindowLayer"], _window(info)) for info in infos if info.get("kCGWindowAlpha", 1) > 0]

    def _display_sizes(self) -> list[tuple[int, int]]:
        _, displays, _ = self.quartz.CGGetActiveDisplayList(_MOST_DISPLAYS, None, None)
        return [
            (round(size.width), round(size.height)) for size in (self.quartz.CGDisplayBounds(d).size for d in displays)
        ]

    def _on_screen(self) -> list[tuple[int, Window]]:
        """Those that a click can reach."""
        quartz = self.quartz
        listed = self._listed(quartz.kCGWindowListOptionOnScreenOnly | quartz.kCGWindowListExcludeDesktopElements)
        sizes = self._display_sizes()
        return [
            (level, window)
            for level, window in listed
            if 0 <= level < _CURSOR and not (level >= _FLOATING and _spans_a_screen(window.box, sizes))
        ]

    def _sizeable(self) -> list[tuple[int, Window]]:
        return [(level, window) for level, window in self._on_screen() if window.title and window.box.height > 40]

    def windows(self) -> list[Window]:
        return [window for _, window in self._sizeable()]

    def window(self, handle: int) -> Window | None:
        # Asking for one window alone is undocumented. The full list is long, so it comes second.
        options = self.quartz.kCGWindowListOptionOnScreenOnly, self.quartz.kCGWindowListOptionAll
        return next((w for option in options for _, w in self._listed(option) if w.handle == handle), None)

    def window_at(self, x: int, y: int) -> int | None:
        under = (window for level, window in self._on_screen() if level != _DRAG_IMAGE and window.box.holds((x, y)))
        return next((window.handle for window in under), None)

    def is_dialog_of(self, handle: int, owner: int) -> bool:
        """Quartz does not tell owners. Unlike its program's main windows, a sheet has no name and an alert is modal."""
        listed = {window.handle: (level, window) for level, window in self._on_screen()}
        if handle not in listed or owner not in listed:
            return False
        (level, dialog), (_, game) = listed[handle], listed[owner]
        lies_within = dialog.box.overlap(game.box) == dialog.box != game.box
        is_a_sheet = game.own_title is not None and dialog.own_title is None
        return dialog.process == game.process and lies_within and (is_a_sheet or level == _MODAL)

    def focused(self) -> int | None:
        # Not NSWorkspace's frontmost application, which goes stale without a run loop.
        return next((w.handle for level, w in self._sizeable() if level in (_DOCUMENT, _MODAL, _SPOTLIGHT)), None)

    def bring_forward(self, handle: int) -> None:
        window = self.window(handle)
        if window and (
            program := self.appkit.NSRunningApplication.runningApplicationWithProcessIdentifier_(window.process)
        ):
            program.activateWithOptions_(self.appkit.NSApplicationActivateIgnoringOtherApps)

    def pointer(self) -> tuple[int, int, bool]:
        quartz = self.quartz
        place = quartz.CGEventGetLocation(quartz.CGEventCreate(None))
        down = quartz.CGEventSourceButtonState(
            quartz.kCGEventSourceStateCombinedSessionState, quartz.kCGMouseButtonLeft
        )
        return round(place.x), round(place.y), bool(down)

    def escape_down(self) -> bool:
        return bool(self.quartz.CGEventSourceKeyState(self.quartz.kCGEventSourceStateHIDSystemState, _ESCAPE))

    def findings(self, target: int | None = None) -> list[Finding]:
        # Until it has asked, the terminal is not even listed in the settings. macOS puts the question only once.
        sees = bool(self.quartz.CGPreflightScreenCaptureAccess() or self.quartz.CGRequestScreenCaptureAccess())
        clicks = bool(self.trusted())
        return [
            Finding(msg("Screen Recording"), sees, msg("allowed") if sees else _BLIND),
            Finding(
                msg("permissions"),
                clicks,
                msg("Accessibility is allowed") if clicks else _POWERLESS,
            ),
        ]

    def close(self) -> None:
        """Nothing is held open."""
