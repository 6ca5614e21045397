"""A session of the desktop portal: the person's consent, the monitor's stream, and input."""

import contextlib
import os
import queue
import time
import uuid
from collections.abc import Callable, Iterator
from typing import Any

from jeepney import DBusAddress, DBusErrorResponse, MatchRule, Properties, message_bus, new_method_call
from jeepney.io.common import RouterClosed
from jeepney.io.threading import DBusRouter, open_dbus_connection
from jeepney.wrappers import unwrap_msg

from autoplay.core.errors import DesktopError
from autoplay.core.messages import msg
from autoplay.devices.stop import POLL
from autoplay.devices.wayland import Refused, consent, pipewire

_NAME, _PATH = "org.freedesktop.portal.Desktop", "/org/freedesktop/portal/desktop"
_REMOTE, _CAST = "org.freedesktop.portal.RemoteDesktop", "org.freedesktop.portal.ScreenCast"
_REQUEST, _SESSION = "org.freedesktop.portal.Request", "org.freedesktop.portal.Session"
_REMEMBERS_SINCE = {_REMOTE: 2, _CAST: 4}  # versions
_KEYBOARD, _POINTER = 1, 2
_MONITOR = 1  # a window's own stream hides what covers it, and yet clicks reach the cover
_POINTER_APART = 4  # a cursor mode: its place comes with each picture, and it is painted in none
_UNTIL_REVOKED = 2
_GRANTED, _CANCELLED = 0, 1

# Seconds.
_STARTS_WITHIN = 25.0  # the bus may have to start the portal first
_ANSWERS_WITHIN = 5.0
_DIALOG_SHOWS = 0.5  # a remembered consent has been given by then
_CONSENT_WITHIN = 120.0

Options = dict[str, tuple[str, Any]]  # each value with its D-Bus type
_FAILURES = DBusErrorResponse, RouterClosed, OSError  # a timeout is an OSError


def _cause(error: Exception) -> str:
    if isinstance(error, DBusErrorResponse):
        return str(error.data[0] if error.data else error.name)
    return str(error) or msg("it does not answer")


def _missing(cause: str) -> DesktopError:
    return DesktopError(
        msg(
            "this is a Wayland session, and its desktop portal cannot share and control the screen ({cause}); "
            "install xdg-desktop-portal with xdg-desktop-portal-gnome or xdg-desktop-portal-kde, and log in again. "
            "On other desktops, play a web game with --url, or log in with an X11 (Xorg) session",
            cause=cause,
        )
    )


@contextlib.contextmanager
def _session_bus() -> Iterator[DBusRouter]:
    address = os.environ.get("DBUS_SESSION_BUS_ADDRESS")
    if not address:
        raise _missing(msg("DBUS_SESSION_BUS_ADDRESS is not set"))
    try:
        connection = open_dbus_connection(address, enable_fds=True, auth_timeout=_ANSWERS_WITHIN)
    except (*_FAILURES, RuntimeError, ValueError) as error:  # the last two are for an address that jeepney cannot use
        raise _missing(_cause(error)) from None
    with connection, DBusRouter(connection) as router:
        yield router


class Portal:
    """With `for_input` false it asks only to see the screen."""

    def __init__(self, router: DBusRouter, for_input: bool) -> None:
        self._router = router
        self._for_input = for_input
        self._interface = _REMOTE if for_input else _CAST
        self._session = ""
        self._closings: queue.Queue[Any] = queue.Queue()
        self.node = 0  # the monitor's, in PipeWire
        self.size: tuple[int, int] | None = None  # the monitor's, in the desktop's own units
        self.has_keyboard = False
        self.is_remembered = False
        try:
            self._offers = {name: self._properties(name) for name in {self._interface, _CAST}}
        except _FAILURES as error:
            raise _missing(_cause(error)) from None
        self._tells_pointer = bool(self._offers[_CAST].get("AvailableCursorModes", 0) & _POINTER_APART)
        if for_input and not self._tells_pointer:
            raise _missing(msg("it does not tell where the pointer is, so moving the mouse could not stop play"))

    def _send(self, message: Any, seconds: float = _ANSWERS_WITHIN) -> Any:
        return unwrap_msg(self._router.send_and_get_reply(message, timeout=seconds))

    def _properties(self, interface: str) -> dict[str, Any]:
        (found,) = self._send(Properties(DBusAddress(_PATH, _NAME, interface)).get_all(), _STARTS_WITHIN)
        return _plain(found)

    def _call(self, interface: str, method: str, signature: str, *arguments: Any) -> Any:
        try:
            return self._send(new_method_call(DBusAddress(_PATH, _NAME, interface), method, signature, arguments))
        except _FAILURES as error:
            raise Refused(
                msg("the desktop portal failed at {call} ({cause}); try again", call=method, cause=_cause(error))
            ) from None

    def _listen(self, interface: str, member: str, path: str, signals: queue.Queue[Any]) -> None:
        rule = MatchRule(type="signal", interface=interface, member=member, path=path)
        self._router.filter(rule, queue=signals)
        self._send(message_bus.AddMatch(rule))

    def _request(
        self, interface: str, method: str, arguments: list[str], options: Options, on_wait: Callable[[float], None]
    ) -> dict[str, Any]:
        """The answer comes as a signal, at a path that is known beforehand so that it cannot be missed."""
        token = _token()
        sender = self._router.unique_name.lstrip(":").replace(".", "_")
        answers: queue.Queue[Any] = queue.Queue()
        path = f"{_PATH}/request/{sender}/{token}"
        self._listen(_REQUEST, "Response", path, answers)
        signature = "os"[: len(arguments)] + "a{sv}"  # the session, and the parent window
        self._call(interface, method, signature, *arguments, options | {"handle_token": ("s", token)})
        began = time.monotonic()
        try:
            while answers.empty():
                on_wait(time.monotonic() - began)
        finally:
            if answers.empty():  # take the dialog away
                self._close(_REQUEST, path)
        code, results = answers.get().body
        if code == _GRANTED:
            return _plain(results)
        if code == _CANCELLED or method == "Start":  # GNOME reports its Cancel button as another failure
            raise DesktopError(msg("the screen was not shared; start again, and in the desktop's dialog press Share"))
        raise DesktopError(
            msg(
                "the desktop portal failed at {call}; check that pipewire and the portal of your desktop "
                "(xdg-desktop-portal-gnome or xdg-desktop-portal-kde) are installed, then log out and in again",
                call=method,
            )
        )

    def _remembering(self) -> Options:
        if self._offers[self._interface].get("version", 0) < _REMEMBERS_SINCE[self._interface]:
            return {}
        token = consent.take(self._for_input)
        return {"persist_mode": ("u", _UNTIL_REVOKED)} | ({"restore_token": ("s", token)} if token else {})

    def start(self, sleep: Callable[[float], None], say: Callable[[str], None]) -> None:
        """Returns once the person has agreed."""
        has_asked = False

        def on_wait(seconds: float) -> None:
            nonlocal has_asked
            if seconds > _CONSENT_WITHIN:
                raise DesktopError(
                    msg("nobody answered the desktop's dialog within {seconds:g} s", seconds=_CONSENT_WITHIN)
                )
            if seconds > _DIALOG_SHOWS and not has_asked:
                has_asked = True
                say(_what_to_answer(self._for_input))
            sleep(POLL)

        created = self._request(
            self._interface, "CreateSession", [], {"session_handle_token": ("s", _token())}, on_wait
        )
        self._session = created["session_handle"]
        self._listen(_SESSION, "Closed", self._session, self._closings)
        sources: Options = {"types": ("u", _MONITOR), "multiple": ("b", False)}
        if self._tells_pointer:
            sources["cursor_mode"] = "u", _POINTER_APART
        if self._for_input:
            devices = {"types": ("u", _KEYBOARD | _POINTER)} | self._remembering()
            self._request(_REMOTE, "SelectDevices", [self._session], devices, on_wait)
        else:
            sources |= self._remembering()
        self._request(_CAST, "SelectSources", [self._session], sources, on_wait)
        self._take(self._request(self._interface, "Start", [self._session, ""], {}, on_wait))

    def _take(self, granted: dict[str, Any]) -> None:
        """A consent that is of no use is not remembered, or the dialog would never come again."""
        devices = granted.get("devices", 0)
        if self._for_input and not devices & _POINTER:
            raise DesktopError(
                msg(
                    "the screen was shared without the mouse; start again, "
                    "and in the desktop's dialog switch on 'Allow remote interaction' before you press Share"
                )
            )
        streams = [(node, _plain(properties)) for node, properties in granted.get("streams", [])]
        monitors = [stream for stream in streams if stream[1].get("source_type", _MONITOR) == _MONITOR]
        if not monitors:
            raise DesktopError(msg("no monitor was shared; start again, and choose the monitor that shows the game"))
        self.node, properties = monitors[0]
        self.size = properties.get("size")
        self.has_keyboard = bool(devices & _KEYBOARD)
        if token := granted.get("restore_token"):
            self.is_remembered = consent.keep(self._for_input, token)

    @property
    def is_closed(self) -> bool:
        """By the desktop, as when its stop-sharing button is pressed."""
        return not self._closings.empty()

    def open_pipewire(self) -> int:
        try:
            (descriptor,) = self._call(_CAST, "OpenPipeWireRemote", "oa{sv}", self._session, {})
        except Refused as error:
            raise pipewire.unusable(error) from None
        return descriptor.to_raw_fd()

    def _notify(self, what: str, signature: str, *values: Any) -> None:
        """Each waits for its reply: the portal has several threads, and could otherwise change their order."""
        self._call(_REMOTE, f"Notify{what}", f"oa{{sv}}{signature}", self._session, {}, *values)

    def move_to(self, x: float, y: float) -> None:
        self._notify("PointerMotionAbsolute", "udd", self.node, x, y)

    def move_by(self, x: float, y: float) -> None:
        self._notify("PointerMotion", "dd", x, y)

    def button(self, code: int, is_down: bool) -> None:
        self._notify("PointerButton", "iu", code, int(is_down))

    def key(self, keysym: int, is_down: bool) -> None:
        self._notify("KeyboardKeysym", "iu", keysym, int(is_down))

    def turn_wheel(self, notches: int) -> None:
        """Down the page."""
        self._notify("PointerAxisDiscrete", "ui", 0, notches)

    def _close(self, interface: str, path: str) -> None:
        with contextlib.suppress(*_FAILURES):  # leaving the bus ends it too
            self._send(new_method_call(DBusAddress(path, _NAME, interface), "Close"))

    def close(self) -> None:
        if self._session and not self.is_closed:
            self._close(_SESSION, self._session)


def _what_to_answer(for_input: bool) -> str:
    if for_input:
        return msg(
            "in the desktop's dialog, choose the game's monitor, switch on 'Allow remote interaction', and share"
        )
    return msg("in the desktop's dialog, choose the game's monitor, and share")


def _token() -> str:
    return f"autoplay_{uuid.uuid4().hex}"


def _plain(variants: Options) -> dict[str, Any]:
    return {name: value for name, (_, value) in variants.items()}


@contextlib.contextmanager
def opened(for_input: bool) -> Iterator[Portal]:
    with _session_bus() as router, contextlib.closing(Portal(router, for_input)) as portal:
        yield portal
