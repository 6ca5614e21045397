import ctypes
from types import SimpleNamespace

import pytest

from autoplay.core.geometry import Box
from autoplay.devices.desktop.pointer import Pointer
from autoplay.devices.desktop.win32 import SIGNATURES, Win32
from tests.devices.fakes import faults

BIG = 1 << 33  # handles are pointer-sized


class WinApi:
    """Every call is checked against its declared signature, as ctypes would."""

    refuses_focus = False

    def __init__(self, old=False, awareness=None):
        def window(title, rect, **more):
            return SimpleNamespace(
                **{"title": title, "rect": rect, "visible": 1, "iconic": 0, "cloaked": 0, "owner": None, "pid": 7}
                | more
            )

        self.all = {
            BIG + 1: window("数字华容道", (-1500, -200, 800, 600), pid=9),
            BIG + 2: window("You win", (0, 0, 200, 100), owner=BIG + 1),
            BIG + 3: window("Settings", (0, 0, 900, 900), cloaked=2),
            BIG + 4: window("Hidden", (0, 0, 900, 900), visible=0),
            BIG + 5: window("Minimised", (-32000, -32000, 0, 0), iconic=1),
        }
        self.old, self.awareness, self.swapped, self.keys, self.elevated, self.open, self.front = (
            old,
            awareness,
            0,
            {},
            set(),
            set(),
            None,
        )

    def __getattr__(self, name):
        types = next((functions[name][1:] for functions in SIGNATURES.values() if name in functions), None)
        if types is None or (self.old and name == "SetProcessDpiAwarenessContext"):
            raise AttributeError(name)

        def call(*arguments):
            for kind, argument in zip(types, arguments, strict=True):
                kind.from_param(argument)
            return self.answer(name, *(getattr(argument, "_obj", argument) for argument in arguments))

        return call

    def answer(self, name, *a):
        window, order = self.all.get(a[0]) if a and isinstance(a[0], int) else None, [*self.all, None]
        match name:
            case "SetProcessDpiAwarenessContext" | "SetProcessDpiAwareness":  # only the first call counts
                first = self.awareness is None
                self.awareness = {-4: 2, 2: 2}[a[0]] if first else self.awareness
                return int(first) if name.endswith("Context") else 0 if first else -0x7FF8FFFB
            case "GetProcessDpiAwareness":
                a[1].value = self.awareness
            case "GetTopWindow":
                return order[0]
            case "GetWindow":
                return {2: order[order.index(a[0]) + 1], 4: window.owner}[a[1]]
            case "IsWindow" | "IsWindowVisible" | "IsIconic":
                return window and {"IsWindow": 1, "IsWindowVisible": window.visible, "IsIconic": window.iconic}[name]
            case "DwmGetWindowAttribute":
                assert (a[1], a[3]) == (14, ctypes.sizeof(a[2]))
                a[2].value = window.cloaked
                return 0
            case "GetClientRect":  # always from 0,0
                a[1].right, a[1].bottom = window.rect[2:]
            case "ClientToScreen":
                a[1].x, a[1].y = a[1].x + window.rect[0], a[1].y + window.rect[1]
            case "GetWindowTextW":
                a[1].value = window.title[: a[2] - 1]
            case "GetWindowThreadProcessId":
                a[1].value = window.pid
            case "WindowFromPoint":  # a child control, not the top-level window
                return next((-handle for handle, w in self.all.items() if Box(*w.rect).holds((a[0].x, a[0].y))), None)
            case "GetAncestor":
                return {2: abs(a[0])}[a[1]]
            case "ShowWindow":
                window.iconic = {9: 0}[a[1]]
            case "SetForegroundWindow" if self.refuses_focus:
                return 0
            case "SetForegroundWindow":
                self.front = a[0]
            case "SetWindowPos":
                assert a[6] & 0x13 == 0x13, "it would move, resize or activate the window"
                window.topmost = {-1: True, -2: False}[a[1]]
                self.all = {a[0]: window} | self.all
            case "GetForegroundWindow":
                return self.front
            case "GetCursorPos":
                a[0].x, a[0].y = -5, 6
            case "GetAsyncKeyState":  # a SHORT: negative when down, and 1 if it was pressed earlier
                return self.keys.get(a[0], 1)
            case "GetSystemMetrics":
                return {23: self.swapped}[a[0]]
            case "GetCurrentProcessId":
                return 7
            case "OpenProcess":
                self.open.add(a[2])
                return a[2]
            case "OpenProcessToken":
                a[2].value = 100 + a[0]
                self.open.add(a[2].value)
            case "GetTokenInformation":
                a[2].value = {20: a[0] - 100 in self.elevated}[a[1]]
            case "CloseHandle":
                self.open.remove(a[0])
        return 1


def test_windows_lists_locates_and_raises():
    windows = Win32(api := WinApi())
    assert [(w.title, w.minimised) for w in windows.windows()] == [
        ("数字华容道", False),
        ("You win", False),
        ("Minimised", True),
    ]
    assert windows.window(BIG + 1).box == (-1500, -200, 800, 600) and windows.window(99) is None
    assert (
        windows.window_at(-1000, 0),
        windows.is_dialog_of(BIG + 2, BIG + 1),
        windows.is_dialog_of(BIG + 1, BIG + 2),
    ) == (BIG + 1, True, False)
    windows.bring_forward(BIG + 5)
    assert (windows.focused(), api.all[BIG + 5].iconic) == (BIG + 5, 0)


@pytest.mark.parametrize("old", [False, True])
def test_windows_dpi_awareness_is_set_on_connecting(old):
    assert not faults(Win32(api := WinApi(old)).findings()) and api.awareness == 2


def test_windows_says_when_another_dpi_call_came_first():
    assert "clicks would miss" in faults(Win32(WinApi(awareness=1)).findings())


def test_windows_escape_and_swapped_buttons():
    windows = Win32(api := WinApi())
    assert (windows.pointer(), windows.escape_down()) == ((-5, 6, False), False)
    api.swapped, api.keys = 1, {0x02: -32768, 0x1B: -32767}
    assert (windows.pointer()[2], windows.escape_down()) == (True, True)


def test_windows_names_an_elevated_game():
    windows = Win32(api := WinApi())
    api.elevated = {9}
    assert "as administrator" in faults(windows.findings(BIG + 1))
    api.elevated = {7, 9}
    assert not faults(windows.findings(BIG + 1)) and not api.open


def test_windows_puts_the_game_on_top_when_it_is_refused_the_focus():
    windows = Win32(api := WinApi())
    api.refuses_focus = True
    windows.bring_forward(BIG + 2)
    assert windows.windows()[0].handle == BIG + 2 and not api.all[BIG + 2].topmost


def test_windows_keys_carry_their_scan_codes():
    sent = []
    user32 = SimpleNamespace(
        keybd_event=lambda *event: sent.append(event[:3]),
        MapVirtualKeyW=lambda code, how: {0x25: 0x4B, 0x52: 0x13}[code],
    )
    backend = SimpleNamespace(keyboardMapping={"left": 0x25, "r": 0x52}, ctypes=SimpleNamespace())
    backend.ctypes.windll = SimpleNamespace(user32=user32)
    library = SimpleNamespace(platformModule=backend, KEY_NAMES=["left", "r"])
    library.keyDown = library.keyUp = lambda name: user32.keybd_event(backend.keyboardMapping[name], 0, 0, 0)
    hand = Pointer(library, "win32")
    hand.press_keys("r+left")
    hand.release()
    assert sent == [(0x52, 0x13, 0), (0x25, 0x4B, 1), (0x25, 0x4B, 3), (0x52, 0x13, 2)]
