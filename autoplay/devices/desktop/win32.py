"""Windows, through ctypes. With per-monitor DPI awareness every coordinate is a physical pixel."""

from __future__ import annotations

import ctypes
import sys
from ctypes import byref, wintypes
from typing import Any

from autoplay.core.geometry import Box
from autoplay.core.messages import msg
from autoplay.devices import Finding
from autoplay.devices.desktop.system import Window

_PER_MONITOR_V2, _PER_MONITOR = -4, 2
_GA_ROOT, _GW_HWNDNEXT, _GW_OWNER, _SW_RESTORE, _DWMWA_CLOAKED = 2, 2, 4, 9, 14
_VK_LBUTTON, _VK_RBUTTON, _VK_ESCAPE, _SM_SWAPBUTTON = 0x01, 0x02, 0x1B, 23
_QUERY_LIMITED_INFORMATION, _TOKEN_QUERY, _TOKEN_ELEVATION = 0x1000, 0x8, 20
_TOPMOST, _NOT_TOPMOST = -1, -2
_ORDER_ONLY = 0x1 | 0x2 | 0x10  # SWP_NOSIZE, SWP_NOMOVE and SWP_NOACTIVATE
_HANDLE, _INT, _DWORD, _ANY = wintypes.HANDLE, ctypes.c_int, wintypes.DWORD, ctypes.c_void_p
# Undeclared, ctypes would cut handles to 32 bits.
SIGNATURES: dict[str, dict[str, tuple[Any, ...]]] = {
    "user32": {
        "GetTopWindow": (_HANDLE, _HANDLE),
        "GetWindow": (_HANDLE, _HANDLE, wintypes.UINT),
        "GetAncestor": (_HANDLE, _HANDLE, wintypes.UINT),
        "GetForegroundWindow": (_HANDLE,),
        "WindowFromPoint": (_HANDLE, wintypes.POINT),
        "IsWindow": (_INT, _HANDLE),
        "IsWindowVisible": (_INT, _HANDLE),
        "IsIconic": (_INT, _HANDLE),
        "GetWindowTextW": (_INT, _HANDLE, wintypes.LPWSTR, _INT),
        "GetWindowThreadProcessId": (_DWORD, _HANDLE, _ANY),
        "GetClientRect": (_INT, _HANDLE, _ANY),
        "ClientToScreen": (_INT, _HANDLE, _ANY),
        "ShowWindow": (_INT, _HANDLE, _INT),
        "SetForegroundWindow": (_INT, _HANDLE),
        "SetWindowPos": (_INT, _HANDLE, _HANDLE, _INT, _INT, _INT, _INT, wintypes.UINT),
        "GetCursorPos": (_INT, _ANY),
        "GetAsyncKeyState": (ctypes.c_short, _INT),
        "GetSystemMetrics": (_INT, _INT),
        "SetProcessDpiAwarenessContext": (_INT, _HANDLE),
    },
    "shcore": {"SetProcessDpiAwareness": (_INT, _INT), "GetProcessDpiAwareness": (_INT, _HANDLE, _ANY)},
    "dwmapi": {"DwmGetWindowAttribute": (_INT, _HANDLE, _DWORD, _ANY, _DWORD)},
    "kernel32": {
        "GetCurrentProcessId": (_DWORD,),
        "OpenProcess": (_HANDLE, _DWORD, _INT, _DWORD),
        "CloseHandle": (_INT, _HANDLE),
    },
    "advapi32": {
        "OpenProcessToken": (_INT, _HANDLE, _DWORD, _ANY),
        "GetTokenInformation": (_INT, _HANDLE, _INT, _ANY, _DWORD, _ANY),
    },
}


class _Calls:
    def __init__(self) -> None:
        if sys.platform == "win32":
            for name, functions in SIGNATURES.items():
                library = ctypes.WinDLL(name)  # our own copy, so pyautogui's calls keep their signatures
                for call, (result, *arguments) in functions.items():
                    if function := getattr(library, call, None):
                        function.restype, function.argtypes = result, arguments
                        setattr(self, call, function)


class Win32:
    def __init__(self, calls: Any) -> None:
        self.api = calls
        # The first such call wins, and importing pyautogui makes a weaker one.
        newer = getattr(calls, "SetProcessDpiAwarenessContext", None)  # from Windows 10 1703
        if not (newer and newer(_PER_MONITOR_V2)):
            calls.SetProcessDpiAwareness(_PER_MONITOR)

    @classmethod
    def connect(cls) -> Win32:
        return cls(_Calls())

    def _cloaked(self, handle: int) -> bool:
        """On another virtual desktop, or a suspended store app: 'visible', but not on screen."""
        cloaked = _DWORD()
        return self.api.DwmGetWindowAttribute(
            handle, _DWMWA_CLOAKED, byref(cloaked), ctypes.sizeof(cloaked)
        ) == 0 and bool(cloaked.value)

    def windows(self) -> list[Window]:
        handles: dict[int, None] = {}
        handle = self.api.GetTopWindow(None)
        while handle and handle not in handles:  # the order can change under us, and so loop
            handles[handle] = None
            handle = self.api.GetWindow(handle, _GW_HWNDNEXT)
        shown = (self.window(h) for h in handles if self.api.IsWindowVisible(h) and not self._cloaked(h))
        return [window for window in shown if window and window.title and (window.minimised or window.box.area)]

    def window(self, handle: int) -> Window | None:
        size, corner, process, title = wintypes.RECT(), wintypes.POINT(), _DWORD(), ctypes.create_unicode_buffer(512)
        if not (self.api.IsWindow(handle) and self.api.GetClientRect(handle, byref(size))):
            return None
        self.api.ClientToScreen(handle, byref(corner))
        self.api.GetWindowTextW(handle, title, len(title))
        self.api.GetWindowThreadProcessId(handle, byref(process))
        hidden = bool(self.api.IsIconic(handle)) or self._cloaked(handle)
        return Window(handle, title.value, Box(corner.x, corner.y, size.right, size.bottom), process.value, hidden)

    def window_at(self, x: int, y: int) -> int | None:
        child = self.api.WindowFromPoint(wintypes.POINT(x, y))
        return self.api.GetAncestor(child, _GA_ROOT) if child else None

    def is_dialog_of(self, handle: int, owner: int) -> bool:
        return bool(self.api.GetWindow(handle, _GW_OWNER) == owner)

    def focused(self) -> int | None:
        return self.api.GetForegroundWindow()

    def bring_forward(self, handle: int) -> None:
        if self.api.IsIconic(handle):
            self.api.ShowWindow(handle, _SW_RESTORE)
        if not self.api.SetForegroundWindow(handle):
            # Windows keeps the focus from a program in the background. It still lets a window be put on top, and
            # the first click then brings the focus.
            for above in (_TOPMOST, _NOT_TOPMOST):
                self.api.SetWindowPos(handle, above, 0, 0, 0, 0, _ORDER_ONLY)

    def _down(self, key: int) -> bool:
        return bool(self.api.GetAsyncKeyState(key) & 0x8000)

    def pointer(self) -> tuple[int, int, bool]:
        point = wintypes.POINT()
        self.api.GetCursorPos(byref(point))
        # GetAsyncKeyState reports the physical buttons, whatever they are mapped to.
        return point.x, point.y, self._down(_VK_RBUTTON if self.api.GetSystemMetrics(_SM_SWAPBUTTON) else _VK_LBUTTON)

    def escape_down(self) -> bool:
        return self._down(_VK_ESCAPE)

    def _elevated(self, process: int) -> bool:
        """A process whose token we may not even ask about is above us too."""
        token, elevated, size = _HANDLE(), _DWORD(1), _DWORD()
        if handle := self.api.OpenProcess(_QUERY_LIMITED_INFORMATION, False, process):
            if self.api.OpenProcessToken(handle, _TOKEN_QUERY, byref(token)):
                self.api.GetTokenInformation(
                    token.value, _TOKEN_ELEVATION, byref(elevated), ctypes.sizeof(elevated), byref(size)
                )
                self.api.CloseHandle(token.value)
            self.api.CloseHandle(handle)
        return bool(elevated.value)

    def findings(self, target: int | None = None) -> list[Finding]:
        awareness = _INT()
        self.api.GetProcessDpiAwareness(None, byref(awareness))
        aware = awareness.value == _PER_MONITOR
        window = self.window(target) if target else None
        above = bool(window and self._elevated(window.process) and not self._elevated(self.api.GetCurrentProcessId()))
        unaware = msg(
            "Windows scales this process's coordinates, so clicks would miss; turn off python.exe's "
            "high-DPI override under Properties > Compatibility, and do not import pyautogui before "
            "autoplay has started"
        )
        elevated = msg("the game runs as administrator, so Windows drops our input; start both the same way")
        return [
            Finding("DPI", aware, msg("aware of each monitor's scaling") if aware else unaware),
            Finding(
                msg("permissions"),
                not above,
                elevated if above else msg("none are needed, unless the game runs as administrator"),
            ),
        ]

    def close(self) -> None:
        """Nothing is held open."""
