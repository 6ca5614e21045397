import contextlib
from types import SimpleNamespace

import cv2
import pytest

from autoplay import profiles
from autoplay.core.errors import DesktopError
from autoplay.demo import __main__ as demo
from autoplay.demo.tiles import TileGame
from autoplay.devices.desktop import device, targets
from autoplay.devices.desktop.macos import MacOS
from autoplay.devices.desktop.pointer import Pointer
from tests.devices.fakes import faults


class Quartz:
    kCGWindowListOptionAll, kCGWindowListOptionOnScreenOnly, kCGWindowListExcludeDesktopElements = 0, 1, 16
    kCGEventSourceStateCombinedSessionState, kCGEventSourceStateHIDSystemState, kCGMouseButtonLeft = 0, 1, 0
    kCGNullWindowID = 0

    def __init__(self, may_record=True):
        self.may_record, self.asked, self.pooled, self.minimised = may_record, False, False, set()
        self.all = [
            (9, "Dock", "Dock", 20, (0, 0, 1440, 900)),
            (8, "", "Safari", 0, (-700, 200, 300, 120)),
            (5, "一笔画", "Safari", 0, (-900, 25, 800, 600)),
        ]

    @contextlib.contextmanager
    def autorelease_pool(self):
        self.pooled = True
        yield
        self.pooled = False

    def CGWindowListCopyWindowInfo(self, option, relative):
        assert relative == self.kCGNullWindowID, "these options take no window"
        assert self.pooled, "the list leaks outside a pool"
        return [
            {"kCGWindowNumber": number, "kCGWindowOwnerName": owner, "kCGWindowOwnerPID": len(owner)}
            | {"kCGWindowBounds": dict(zip(("X", "Y", "Width", "Height"), map(float, box), strict=True))}
            | {"kCGWindowLayer": layer}
            | ({"kCGWindowName": name} if self.may_record else {})
            | ({} if number in self.minimised else {"kCGWindowIsOnscreen": True})
            for number, name, owner, layer, box in self.all
            if not (option & self.kCGWindowListOptionOnScreenOnly and number in self.minimised)
        ]

    def CGGetActiveDisplayList(self, most, displays, count):
        return 0, (1,), 1

    def CGDisplayBounds(self, display):
        return SimpleNamespace(size=SimpleNamespace(width=1440.0, height=900.0))

    def CGPreflightScreenCaptureAccess(self):
        return self.may_record

    def CGRequestScreenCaptureAccess(self):
        self.asked = True
        return self.may_record

    def CGEventCreate(self, source):
        return "event"

    def CGEventGetLocation(self, event):
        return SimpleNamespace(x=-10.4, y=20.6)

    def CGEventSourceButtonState(self, state, button):
        return button == 0

    def CGEventSourceKeyState(self, state, key):
        return key == 53


def test_macos_lists_locates_and_raises():
    raised = []
    program = SimpleNamespace(
        runningApplicationWithProcessIdentifier_=lambda pid: SimpleNamespace(
            activateWithOptions_=lambda how: raised.append((pid, how))
        )
    )
    appkit = SimpleNamespace(NSRunningApplication=program, NSApplicationActivateIgnoringOtherApps=2)
    mac = MacOS(quartz := Quartz(), appkit, lambda: True, quartz.autorelease_pool)
    assert [window.title for window in mac.windows()] == ["Safari", "一笔画 - Safari"]
    assert (mac.window(5).box, mac.window(4), mac.window_at(-850, 50), mac.window_at(5, 5)) == (
        (-900, 25, 800, 600),
        None,
        5,
        None,
    )
    assert (mac.is_dialog_of(8, 5), mac.is_dialog_of(5, 8), mac.focused()) == (True, False, 8)
    assert (mac.pointer(), mac.escape_down(), faults(mac.findings())) == ((-10, 21, True), True, "")
    mac.bring_forward(5)
    assert raised == [(6, 2)] and not quartz.asked
    quartz.minimised = {5}
    assert mac.window(5).minimised and [window.handle for window in mac.windows()] == [8]


def mac_with(*windows, may_record=True):
    quartz = Quartz(may_record)
    quartz.all[1:2] = windows
    return MacOS(quartz, None, lambda: may_record, quartz.autorelease_pool)


def test_macos_drops_through_a_drag_image():
    assert mac_with((7, "", "Safari", 500, (-860, 40, 100, 100))).window_at(-850, 50) == 5


@pytest.mark.parametrize(
    ("level", "box", "is_a_cover"),
    [
        (3, (0, 0, 1440, 900), False),
        (3, (0, 25, 1440, 875), False),
        (3, (0, 25, 700, 875), True),
        (0, (0, 0, 1440, 900), True),
    ],
)
def test_macos_clicks_through_a_floating_window_only_if_it_spans_the_screen(level, box, is_a_cover):
    mac = mac_with((7, "Overlay", "Checker", level, box), (6, "Fifteen", "Puzzles", 0, (100, 100, 300, 300)))
    assert mac.window_at(200, 200) == (7 if is_a_cover else 6)


def test_macos_names_each_missing_permission_at_once(monkeypatch):
    monkeypatch.setattr(device, "connect", lambda: mac)
    mac = mac_with(may_record=False)
    with pytest.raises(DesktopError, match="> Screen Recording.*> Accessibility"), device.opened(for_input=True):
        pass
    assert mac.quartz.asked


@pytest.mark.parametrize(("name", "level", "is_a_dialog"), [("Inbox", 0, False), ("", 0, True), ("Alert", 8, True)])
def test_macos_tells_a_dialog_from_a_sibling_window(name, level, is_a_dialog):
    mac = mac_with((8, name, "Safari", level, (-700, 200, 300, 120)))
    assert (mac.is_dialog_of(8, 5), mac.focused()) == (is_a_dialog, 8)


def test_macos_sees_spotlight_over_the_game():
    mac = mac_with((7, "", "Spotlight", 23, (-800, 100, 600, 60)))
    assert (mac.window_at(-500, 120), mac.focused(), mac.windows()[0].handle) == (7, 7, 7)


def test_macos_titles_fit_with_the_programs_name_and_without():
    mac = mac_with((7, "Fifteen", "Puzzles", 0, (0, 30, 300, 300)), (6, "Fifteen tips", "Safari", 0, (0, 30, 900, 700)))
    window = targets.by_title(mac, "fifteen")
    profiles.save(profiles.Profile(window="Fifteen - Puzzles"), profiles.path_for("saved"))
    assert [path.stem for path in profiles.fitting(window.titles, pytest.fail)] == ["saved", "fifteen"]


def test_macos_releases_carry_a_click_count():
    posted = []
    quartz = SimpleNamespace(
        kCGEventMouseMoved=5,
        kCGMouseEventClickState=1,
        kCGHIDEventTap=0,
        CGEventCreateMouseEvent=lambda source, kind, at, button: {"kind": kind, 1: 0},
        CGEventSetIntegerValueField=dict.__setitem__,
        CGEventPost=lambda tap, event: posted.append(event),
    )

    def send(kind, x, y, button):  # pyautogui's own
        quartz.CGEventPost(0, quartz.CGEventCreateMouseEvent(None, kind, (x, y), button))

    backend = SimpleNamespace(Quartz=quartz, _sendMouseEvent=send, _moveTo=None)
    library = SimpleNamespace(platformModule=backend)
    library.moveTo = lambda x, y: backend._sendMouseEvent(5, x, y, 0)
    library.mouseDown = lambda x, y, button: backend._sendMouseEvent(1, x, y, 0)
    library.mouseUp = lambda x, y, button: backend._sendMouseEvent(2, x, y, 0)
    hand = Pointer(library, "darwin")
    hand.move(3, 4)
    hand.press()
    hand.release()
    assert [(event["kind"], event[1]) for event in posted] == [(5, 0), (1, 1), (2, 1)]


@pytest.mark.parametrize(("answers", "frames"), [([-1] * 9, 9), ([1, 1, -1] * 3, 3)], ids=["macOS", "elsewhere"])
def test_the_demos_window_stays_until_it_is_closed(monkeypatch, answers, frames):
    keys = [-1] * 8 + [ord("q")]
    for name in ("namedWindow", "imshow", "setWindowTitle", "setMouseCallback"):
        monkeypatch.setattr(cv2, name, lambda *_: None)
    monkeypatch.setattr(cv2, "waitKey", lambda _: keys.pop(0))
    monkeypatch.setattr(cv2, "getWindowProperty", lambda *_: answers.pop(0))
    demo.show(TileGame(), "Game", None)
    assert 9 - len(keys) == frames
