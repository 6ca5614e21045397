import os
import struct
import sys
from types import SimpleNamespace

import pytest

from autoplay.core.errors import DesktopError
from autoplay.devices.desktop import backends, x11
from tests.devices.fakes import faults

linux = pytest.mark.skipif(sys.platform != "linux", reason="X11 only")


@pytest.mark.parametrize("title", ["一笔画", "一笔画".encode()])
def test_x11_titles_from_either_xlib(title):
    assert x11.text(title) == "一笔画"


@pytest.mark.parametrize(("extensions", "wayland"), [(["XTEST", "XWAYLAND"], True), ([b"XTEST"], False)])
def test_wayland_is_told_by_the_server_not_the_environment(extensions, wayland, monkeypatch):
    monkeypatch.setenv("WAYLAND_DISPLAY", "wayland-0")
    this = x11.X11.__new__(x11.X11)
    this.display = SimpleNamespace(list_extensions=lambda: extensions)
    assert faults(this.findings()) == (x11.WAYLAND if wayland else "")


@linux
def test_no_display_and_wayland_alone(monkeypatch):
    with pytest.raises(DesktopError, match="DISPLAY is not set"):
        backends.connect()
    monkeypatch.setenv("WAYLAND_DISPLAY", "wayland-0")
    with pytest.raises(DesktopError, match="Wayland"):
        backends.connect()


@linux
def test_a_missing_xlib_says_what_to_install(monkeypatch):
    monkeypatch.setenv("DISPLAY", ":987")
    monkeypatch.setitem(sys.modules, "Xlib.display", None)
    with pytest.raises(DesktopError, match="pip install python3-xlib"):
        backends.connect()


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
