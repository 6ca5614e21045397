"""Stand-ins for each system's interface, behaving as its documentation says."""

import ctypes
from types import SimpleNamespace

import numpy as np

from autoplay.devices.system import Window
from autoplay.devices.win32 import SIGNATURES
from autoplay.geometry import Box


class Grabber:
    """mss: two monitors, one left of the origin; BGRA with junk in the fourth channel."""

    def __init__(self, density=1, shade=90):
        self.density, self.shade = density, shade
        boxes = [(-1280, 0, 3200, 1080), (0, 0, 1920, 1080), (-1280, 0, 1280, 720)]
        self.monitors = [dict(zip(("left", "top", "width", "height"), box, strict=True)) for box in boxes]

    def grab(self, box):
        assert box["left"] >= -1280 and box["top"] >= 0 and box["left"] + box["width"] <= 1920, "mss raises off screen"
        return np.full((box["height"] * self.density, box["width"] * self.density, 4), (*[self.shade] * 3, 7), np.uint8)


class Desk:
    """A System, and a pyautogui that acts on it."""

    KEY_NAMES = ["enter", "ctrl", "r", "esc"]

    def __init__(self, *windows):
        self.stack, self.focus = list(windows), windows[0].handle
        self.at, self.down, self.escape, self.log = (0, 0), False, False, []

    def windows(self):
        return self.stack

    def window(self, handle):
        return next((window for window in self.stack if window.handle == handle), None)

    def window_at(self, x, y):
        return next((window.handle for window in self.stack if window.box.holds((x, y))), None)

    def is_dialog_of(self, handle, owner):
        return self.window(handle).title == "dialog"

    def focused(self):
        return self.focus

    def pointer(self):
        return *self.at, self.down

    def escape_down(self):
        return self.escape

    def findings(self, target=None):
        return []

    def moveTo(self, x, y):
        assert type(x) is type(y) is int, "pyautogui cuts floats off"
        self.at = x, y
        self.log.append(("move", x, y))

    def dragTo(self, x, y, button="primary", mouseDownUp=True):
        assert button == "left" and not mouseDownUp, "on macOS a default dragTo raises after pressing"
        self.at = x, y
        self.log.append(("drag", x, y))

    def mouseDown(self, x, y, button):
        self.at = x, y
        self.down = True
        self.log.append(("down", button))

    def mouseUp(self, *place, button):
        assert not self.FAILSAFE, "a tripped fail-safe blocks the release"
        self.down = False
        self.log.append(("up", button))

    def keyDown(self, name):
        self.log.append(("key down", name))

    def keyUp(self, name):
        self.log.append(("key up", name))


GAME = Window(1, "game", Box(-1200, 100, 400, 300))
BIG = 1 << 33  # handles are pointer-sized


class WinApi:
    """Every call is checked against its declared signature, as ctypes would."""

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
            case "SetForegroundWindow":
                self.front = a[0]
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


class Quartz:
    kCGWindowListOptionOnScreenOnly, kCGWindowListOptionIncludingWindow, kCGWindowListExcludeDesktopElements = 1, 8, 16
    kCGEventSourceStateCombinedSessionState, kCGEventSourceStateHIDSystemState, kCGMouseButtonLeft = 0, 1, 0

    def __init__(self, may_record=True):
        self.may_record = may_record
        self.all = [
            (9, "Dock", "Dock", 20, (0, 0, 1440, 900)),
            (8, "", "Safari", 0, (-700, 200, 300, 120)),
            (5, "一笔画", "Safari", 0, (-900, 25, 800, 600)),
        ]

    def CGWindowListCopyWindowInfo(self, option, relative):
        return [
            {
                "kCGWindowNumber": number,
                "kCGWindowOwnerName": owner,
                "kCGWindowOwnerPID": len(owner),
                "kCGWindowLayer": layer,
                "kCGWindowIsOnscreen": True,
            }
            | {"kCGWindowBounds": dict(zip(("X", "Y", "Width", "Height"), map(float, box), strict=True))}
            | ({"kCGWindowName": name} if self.may_record else {})
            for number, name, owner, layer, box in self.all
            if (number == relative if option == 8 else option & 1 and not relative)
        ]

    def CGPreflightScreenCaptureAccess(self):
        return self.may_record

    def CGEventCreate(self, source):
        return "event"

    def CGEventGetLocation(self, event):
        return SimpleNamespace(x=-10.4, y=20.6)

    def CGEventSourceButtonState(self, state, button):
        return button == 0

    def CGEventSourceKeyState(self, state, key):
        return key == 53
