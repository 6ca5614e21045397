import contextlib
from types import SimpleNamespace

from autoplay.devices.desktop.macos import MacOS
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


def test_macos_names_each_missing_permission():
    text = faults(MacOS(quartz := Quartz(may_record=False), None, lambda: False, quartz.autorelease_pool).findings())
    assert "> Screen Recording" in text and "> Accessibility" in text and quartz.asked
