"""What GNOME 43's portal cannot show, against a mock that follows the specification, on a bus of its own."""

import contextlib
import threading
import time
import uuid

import pytest
from jeepney import DBusAddress, HeaderFields, MessageType, message_bus, new_error, new_method_return, new_signal
from jeepney.io.blocking import open_dbus_connection

from autoplay.core.errors import DesktopError
from autoplay.devices.wayland import consent, monitor, pipewire, portal
from tests.live.wayland.gnome import start_bus

pytestmark = pytest.mark.wayland
PREFIX, PATH = "org.freedesktop.portal.", "/org/freedesktop/portal/desktop"


class MockPortal:
    def __init__(self, bus):
        self.bus = bus
        self.offers = {"RemoteDesktop": {"version": 2}, "ScreenCast": {"version": 5, "AvailableCursorModes": 7}}
        self.devices = 3  # that the person allows
        self.answers = True
        self.options = {}  # of the latest call of each method
        self.tokens = set()  # those that still work
        self.dialogs = 0
        self.closed = []
        self.is_done = False

    def serve(self):
        while not self.is_done:
            with contextlib.suppress(TimeoutError):
                call = self.bus.receive(timeout=0.02)
                if call.header.message_type is MessageType.method_call:
                    self.answer(call, call.header.fields[HeaderFields.member])

    def answer(self, call, method):
        if method == "GetAll" and (offer := self.offers.get(call.body[0].removeprefix(PREFIX))):
            self.bus.send(new_method_return(call, "a{sv}", ({key: ("u", value) for key, value in offer.items()},)))
        elif method in ("GetAll", "OpenPipeWireRemote"):
            self.bus.send(new_error(call, "org.freedesktop.DBus.Error.Failed", "s", ("there is none",)))
        elif method == "Close":
            self.closed.append(call.header.fields[HeaderFields.interface].removeprefix(PREFIX))
            self.bus.send(new_method_return(call))
        else:
            self.request(call, method)

    def request(self, call, method):
        options = self.options[method] = {key: value for key, (_, value) in call.body[-1].items()}
        sender = call.header.fields[HeaderFields.sender][1:].replace(".", "_")
        path = f"{PATH}/request/{sender}/{options['handle_token']}"
        results = self.start() if method == "Start" else {"session_handle": ("s", f"{PATH}/session/{sender}/one")}
        if self.answers or method != "Start":  # before the reply, as the specification allows
            self.bus.send(
                new_signal(DBusAddress(path, interface=PREFIX + "Request"), "Response", "ua{sv}", (0, results))
            )
        self.bus.send(new_method_return(call, "o", (path,)))

    def start(self):
        asked = self.options["SelectDevices"]
        self.dialogs += asked.get("restore_token") not in self.tokens
        self.tokens = {str(uuid.uuid4())} if asked.get("persist_mode") == 2 else set()
        results = {"devices": ("u", self.devices), "streams": ("a(ua{sv})", [(7, {"size": ("(ii)", (800, 600))})])}
        return results | ({"restore_token": ("s", *self.tokens)} if self.tokens else {})


@pytest.fixture
def bus(tmp_path_factory, monkeypatch):
    with contextlib.ExitStack() as stack:
        address = start_bus(stack, tmp_path_factory.mktemp("b"), "bus")
        monkeypatch.setenv("DBUS_SESSION_BUS_ADDRESS", address)
        yield stack.enter_context(open_dbus_connection(address))


@pytest.fixture
def mock(bus):
    bus.send_and_get_reply(message_bus.RequestName(PREFIX + "Desktop"))
    served = MockPortal(bus)
    (thread := threading.Thread(target=served.serve)).start()
    yield served
    served.is_done = True
    thread.join()


def agree(say=print):
    with portal.opened(for_input=True) as session:
        session.start(time.sleep, say)
        return session


def share():
    with monitor.opened(for_input=True, say=print):
        pass


def test_consent_is_asked_for_once_and_its_token_is_kept_privately(mock):
    assert all(agree().is_remembered for _ in range(3)) and mock.dialogs == 1
    assert consent.path(for_input=True).stat().st_mode & 0o777 == 0o600
    assert mock.options["SelectSources"].keys() == {"types", "multiple", "cursor_mode", "handle_token"}
    assert mock.closed == ["Session"] * 3


def test_a_damaged_token_is_not_sent(mock):
    agree()
    consent.path(for_input=True).write_bytes(b"\xff half")
    assert agree().is_remembered and "restore_token" not in mock.options["SelectDevices"]


def test_consent_without_the_mouse_is_not_remembered(mock):
    mock.devices = 0
    with pytest.raises(DesktopError, match="Allow remote interaction"):
        agree()
    mock.devices = 3
    agree()
    assert mock.dialogs == 2


def test_an_older_portal_is_not_asked_to_remember(mock):
    mock.offers["RemoteDesktop"]["version"] = 1
    assert not agree().is_remembered and "persist_mode" not in mock.options["SelectDevices"]


def test_ctrl_c_takes_the_dialog_away(mock):
    def interrupt(text):
        raise KeyboardInterrupt

    mock.answers = False
    with pytest.raises(KeyboardInterrupt):
        agree(say=interrupt)
    assert mock.closed == ["Request", "Session"]


def test_a_missing_portal_or_bus_says_what_to_install(bus, monkeypatch):
    with pytest.raises(DesktopError, match="not provided.*install xdg-desktop-portal"):
        share()
    for address in ("", "disabled:"):
        monkeypatch.setenv("DBUS_SESSION_BUS_ADDRESS", address)
        with pytest.raises(DesktopError, match="install xdg-desktop-portal"):
            share()


def test_a_portal_that_cannot_send_input_or_tell_of_the_pointer_is_refused_before_any_dialog(mock):
    mock.offers["ScreenCast"]["AvailableCursorModes"] = 3
    with pytest.raises(DesktopError, match="moving the mouse could not stop play"):
        share()
    del mock.offers["RemoteDesktop"]
    with pytest.raises(DesktopError, match="cannot share and control the screen.*--url"):
        share()
    assert mock.dialogs == 0


def test_pipewire_that_is_not_running_or_not_installed_says_what_to_install(mock, monkeypatch):
    with pytest.raises(DesktopError, match="there is none.*install the packages pipewire"):
        share()
    monkeypatch.setattr(pipewire, "_LIBRARY", "libnothing.so.0")
    pipewire.load.cache_clear()
    with pytest.raises(DesktopError, match="libnothing.*install the packages pipewire"):
        share()
