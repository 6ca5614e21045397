import os
import struct
import sys
from types import SimpleNamespace

import pytest

from autoplay.devices import system, x11
from autoplay.devices.macos import MacOS
from autoplay.devices.win32 import Win32
from autoplay.errors import DesktopError
from tests.devices.fakes import BIG, Quartz, WinApi

linux = pytest.mark.skipif(sys.platform != "linux", reason="X11 only")


def faults(found):
    return " ".join(finding.text for finding in found if not finding.ok)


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


def test_macos_lists_locates_and_raises():
    raised = []
    program = SimpleNamespace(
        runningApplicationWithProcessIdentifier_=lambda pid: SimpleNamespace(
            activateWithOptions_=lambda how: raised.append((pid, how))
        )
    )
    mac = MacOS(
        Quartz(), SimpleNamespace(NSRunningApplication=program, NSApplicationActivateIgnoringOtherApps=2), lambda: True
    )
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
    assert raised == [(6, 2)]


def test_macos_names_each_missing_permission():
    text = faults(MacOS(Quartz(may_record=False), None, lambda: False).findings())
    assert "> Screen Recording" in text and "> Accessibility" in text


@pytest.mark.parametrize("title", ["一笔画", "一笔画".encode(), "一笔画".encode().decode("latin-1")])
def test_x11_titles_from_either_xlib(title):
    assert x11.text(title) == "一笔画"


@pytest.mark.parametrize(("extensions", "wayland"), [(["XTEST", "XWAYLAND"], True), ([b"XTEST"], False)])
def test_wayland_is_told_by_the_server_not_the_environment(extensions, wayland, monkeypatch):
    monkeypatch.setenv("WAYLAND_DISPLAY", "wayland-0")
    this = SimpleNamespace(display=SimpleNamespace(list_extensions=lambda: extensions))
    assert faults(x11.X11.findings(this)) == (x11.WAYLAND if wayland else "")


@linux
def test_no_display_and_wayland_alone(monkeypatch):
    with pytest.raises(DesktopError, match="DISPLAY is not set"):
        system.connect()
    monkeypatch.setenv("WAYLAND_DISPLAY", "wayland-0")
    with pytest.raises(DesktopError, match="Wayland"):
        system.connect()


@linux
def test_gnomes_cookies_have_no_display_number(tmp_path, monkeypatch):
    from Xlib import xauth

    fields = b"host", b"", b"MIT-MAGIC-COOKIE-1", b"0123456789abcdef"
    (path := tmp_path / "cookies").write_bytes(
        struct.pack(">H", 256) + b"".join(struct.pack(">H", len(f)) + f for f in fields)
    )
    monkeypatch.setenv("XAUTHORITY", str(path))
    x11._mend_authority()
    assert xauth.Xauthority().get_best_auth(256, b"host", 0) == fields[2:] and os.environ["XAUTHORITY"] == str(path)
