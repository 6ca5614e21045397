"""The adb server's protocol: four hex digits of length and a request, answered by OKAY, or by FAIL and a reason."""

import contextlib
import os
import shutil
import socket
from collections.abc import Iterator

from autoplay.core.errors import DesktopError
from autoplay.core.messages import msg
from autoplay.devices.android import server

PATIENCE = 20.0  # seconds of silence; a large frame over Wi-Fi never pauses for so long
LOST = msg("the connection to the phone was lost; check its cable or Wi-Fi, and start again")
_NO_ADB = msg(
    "adb is not installed; get Android's platform tools (on Debian and Ubuntu, `sudo apt install adb`), "
    "and run `adb start-server`"
)
_NO_DEVICE = msg(
    "adb sees no device; turn on USB debugging in the phone's developer options and use a cable "
    "that carries data, or for an emulator run `adb connect 127.0.0.1:PORT`"
)


def _why_unready(serial: str, state: str) -> str:
    if state.startswith("unauthorized"):
        return msg(
            "{serial} has not authorised this computer; unlock it and accept the prompt about USB debugging",
            serial=serial,
        )
    if state.startswith("offline"):
        return msg("{serial} is offline; plug it in again, or run `adb reconnect offline`", serial=serial)
    if state.startswith("no permissions"):
        return msg(
            "{serial} may not be opened by this user; add a udev rule for it, and join the group plugdev", serial=serial
        )
    return msg("{serial} is not ready ({state}); wait until Android is up", serial=serial, state=state)


@contextlib.contextmanager
def talking() -> Iterator[None]:
    try:
        yield
    except TimeoutError:
        raise DesktopError(
            msg("the phone gave no answer for {seconds:g} s; check its cable or Wi-Fi", seconds=PATIENCE)
        ) from None
    except OSError:
        raise DesktopError(LOST) from None


def _connect() -> socket.socket:
    """We start no server, since it would outlive the run."""
    address = server.address()
    try:
        return address.connect(PATIENCE)
    except OSError:
        not_running = msg(
            "adb's server is not running on {address}; start it with `adb start-server`", address=str(address)
        )
        raise DesktopError(not_running if shutil.which("adb") else _NO_ADB) from None


def _ask(service: socket.socket, request: str) -> None:
    data = request.encode()
    service.sendall(b"%04x%s" % (len(data), data))
    with service.makefile("rb", buffering=0) as answer:
        status = b"".join(answer.read(1) or b"" for _ in range(4))
    if status != b"OKAY":
        raise ConnectionError(request)


def _rest(service: socket.socket) -> bytes:
    with service.makefile("rb") as stream:
        return stream.read()


def devices() -> dict[str, str]:
    """Each one's state, by its serial."""
    with _connect() as service:
        try:
            _ask(service, "host:devices")
            listing = _rest(service)[4:].decode(errors="replace")
        except OSError:
            raise DesktopError(
                msg("what listens on {address} does not answer as adb's server does", address=str(server.address()))
            ) from None
    return {serial: state for serial, _, state in (line.partition("\t") for line in listing.splitlines())}


def _choose(states: dict[str, str], serial: str | None) -> str:
    listing = "".join(f"\n  {name}  ({state})" for name, state in states.items())
    if not states:
        raise DesktopError(_NO_DEVICE)
    if serial is None and len(states) > 1:
        raise DesktopError(
            msg("adb sees {count} devices; name one with --serial:{listing}", count=len(states), listing=listing)
        )
    if serial is not None and serial not in states:
        raise DesktopError(msg("adb sees no device {serial!r}, but these:{listing}", serial=serial, listing=listing))
    return next(iter(states)) if serial is None else serial


class Adb:
    """One device that is ready for use."""

    def __init__(self, serial: str | None) -> None:
        states = devices()
        self.serial = _choose(states, os.environ.get("ANDROID_SERIAL") or None if serial is None else serial)
        state = states[self.serial]
        if state != "device":
            raise DesktopError(_why_unready(self.serial, state))

    def open(self, command: str) -> socket.socket:
        """A command's input and output. Closing it hangs the command up."""
        try:
            service = _connect()
        except DesktopError:
            raise DesktopError(msg("adb's server has stopped; start it again with `adb start-server`")) from None
        with contextlib.ExitStack() as unless_opened, talking():
            unless_opened.enter_context(service)
            _ask(service, f"host:transport:{self.serial}")
            _ask(service, f"exec:{command}")  # shell: would turn LF into CRLF on old versions
            unless_opened.pop_all()
        return service

    def output(self, command: str) -> bytes:
        """A device that is unplugged ends it early, with no error."""
        with self.open(command) as service, talking():
            return _rest(service)

    def text(self, command: str) -> str:
        return self.output(command).decode(errors="replace").strip()
