"""Where adb's server listens, by the variables that adb itself heeds."""

import contextlib
import os
import socket
import sys
from dataclasses import dataclass

from autoplay.core.errors import DesktopError
from autoplay.core.messages import msg

_LOOPBACK = "127.0.0.1"


@dataclass(frozen=True)
class _Port:
    host: str
    port: int

    def __str__(self) -> str:
        return (
            msg("port {port}", port=self.port)
            if self.host == _LOOPBACK
            else msg("port {port} of {host}", port=self.port, host=self.host)
        )

    def connect(self, seconds: float) -> socket.socket:
        service = socket.create_connection((self.host, self.port), seconds)
        service.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        return service


@dataclass(frozen=True)
class _LocalSocket:
    name: str
    is_abstract: bool  # it has no file

    def __str__(self) -> str:
        return msg("the socket {name}", name=self.name)

    def connect(self, seconds: float) -> socket.socket:
        if sys.platform == "win32":
            raise DesktopError(msg("on Windows, ADB_SERVER_SOCKET must be tcp:PORT or tcp:HOST:PORT"))
        with contextlib.ExitStack() as unless_connected:
            service = unless_connected.enter_context(socket.socket(socket.AF_UNIX))
            service.settimeout(seconds)
            service.connect(f"\0{self.name}" if self.is_abstract else self.name)
            unless_connected.pop_all()
        return service


def _is_a_port(text: str) -> bool:
    return text.isdecimal() and 0 < int(text) < 2**16


def _named(text: str) -> _Port | _LocalSocket:
    family, _, place = text.partition(":")
    host, _, port = place.rpartition(":")
    if family == "tcp" and _is_a_port(port):
        return _Port(host.strip("[]") or _LOOPBACK, int(port))
    if family in ("local", "localfilesystem", "localabstract") and place:
        return _LocalSocket(place, is_abstract=family == "localabstract")
    forms = msg("tcp:PORT, tcp:HOST:PORT, localfilesystem:PATH or localabstract:NAME")
    raise DesktopError(msg("ADB_SERVER_SOCKET is {text!r}; expected {forms}", text=text, forms=forms))


def address() -> _Port | _LocalSocket:
    if named := os.environ.get("ADB_SERVER_SOCKET"):
        return _named(named)
    port = os.environ.get("ANDROID_ADB_SERVER_PORT") or "5037"
    if not _is_a_port(port):
        raise DesktopError(msg("ANDROID_ADB_SERVER_PORT is {port!r}, which is not a port", port=port))
    return _Port(os.environ.get("ANDROID_ADB_SERVER_ADDRESS") or _LOOPBACK, int(port))
