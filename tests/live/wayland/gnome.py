"""A headless GNOME on buses of its own, and a person who sits at it.

The person's hand and eyes are Mutter's private interfaces. autoplay itself gets only the public portal.
"""

import contextlib
import os
import re
import shutil
import signal
import socket
import subprocess
import sys
import time
from pathlib import Path

import cv2
import numpy as np
from jeepney import DBusAddress, DBusErrorResponse, MatchRule, Properties, message_bus, new_method_call
from jeepney.io.blocking import open_dbus_connection
from jeepney.wrappers import unwrap_msg

from autoplay.core.geometry import Box
from autoplay.devices.wayland import pipewire

PATH = os.pathsep.join([os.environ.get("PATH", ""), "/usr/games", "/usr/libexec"])
NEEDED = {
    "dbus-daemon": "dbus-daemon",
    "gnome-shell": "gnome-shell",
    "pipewire": "pipewire",
    "wireplumber": "wireplumber",
    "xdg-desktop-portal": "xdg-desktop-portal",
    "xdg-desktop-portal-gnome": "xdg-desktop-portal-gnome",
    "Xwayland": "xwayland",
    "sgt-fifteen": "sgt-puzzles",
}
BUS = """<busconfig><type>session</type><listen>unix:tmpdir=/tmp</listen><policy context="default">
<allow send_destination="*"/><allow receive_sender="*"/><allow own="*"/></policy></busconfig>"""
SETTINGS = """[org/gnome/desktop/interface]
enable-animations=false
enable-hot-corners=false
[org/gnome/shell]
welcome-dialog-last-shown-version='99'
[org/gnome/mutter]
center-new-windows=true
experimental-features=['scale-monitor-framebuffer']
[org/gnome/desktop/session]
idle-delay=uint32 0
"""
BUTTON, ESCAPE = 272, 0xFF1B
WAYS_TO_STOP = "the mouse was moved", "Ctrl-C was pressed", "screen sharing was stopped"
STOP_SHARING = 1192, 16
MONITOR_ROW = 860, 442
PATIENCE = 10  # seconds before a second click, which on a slow machine would undo the first or reach the game
TOP_BAR = 48  # at most
WALLPAPER = 134, 60, 2
ACCENT = 228, 132, 53
SHARE_WIDTH, SWITCH, CANCEL = 82, (-23, 199), -423  # pixels; places are from the middle of Share


def until(condition, seconds=45):
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.01)
    return result


def end(process):
    process.terminate()
    try:
        process.wait(5)
    except subprocess.TimeoutExpired:
        process.kill()


def start(stack, words, env, **options):
    options = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL, "text": True} | options
    command = [shutil.which(words[0], path=PATH), *map(str, words[1:])]
    process = stack.enter_context(subprocess.Popen(command, env=env, **options))
    stack.callback(end, process)
    return process


def start_bus(stack, folder, name):
    """One that starts no service by itself. Returns its address."""
    (config := folder / "bus.conf").write_text(BUS)
    words = ["dbus-daemon", "--nofork", f"--config-file={config}", f"--address=unix:path={folder / name}"]
    return start(stack, [*words, "--print-address"], {}, stdout=subprocess.PIPE).stdout.readline().strip()


class Gnome:
    def __init__(self, stack, home: Path, size=(1280, 800)):
        self.stack, self.size, self.home = stack, size, home
        (runtime := home / "run").mkdir(mode=0o700)
        (settings := home / ".config/glib-2.0/settings/keyfile").parent.mkdir(parents=True)
        settings.write_text(SETTINGS)
        (warned := home / ".local/share/gnome-shell/lock-warning-shown").parent.mkdir(parents=True)
        warned.touch()  # or a notice about the lock screen lies over the games
        self.session = {  # what a program needs to find this desktop
            "XDG_RUNTIME_DIR": str(runtime),
            "DBUS_SESSION_BUS_ADDRESS": start_bus(stack, runtime, "bus"),
            "DBUS_SYSTEM_BUS_ADDRESS": start_bus(stack, runtime, "system"),
        }
        self.env = self.session | {
            "PATH": PATH,
            "HOME": str(home),
            "LC_ALL": "C.UTF-8",
            "XDG_CURRENT_DESKTOP": "GNOME",
            "XDG_SESSION_TYPE": "wayland",
            "LIBGL_ALWAYS_SOFTWARE": "1",
            "GSK_RENDERER": "cairo",
            "GSETTINGS_BACKEND": "keyfile",
            "NO_AT_BRIDGE": "1",
            "GTK_A11Y": "none",
        }
        self.bus = stack.enter_context(open_dbus_connection(self.session["DBUS_SESSION_BUS_ADDRESS"]))
        self._serve("pipewire")
        until((runtime / "pipewire-0").exists)
        self._serve("wireplumber")
        monitor = "{}x{}".format(*size)
        self._serve(
            "gnome-shell", "--headless", "--wayland", "--virtual-monitor", monitor, name="org.gnome.Shell.Introspect"
        )
        self.session["WAYLAND_DISPLAY"] = self.env["WAYLAND_DISPLAY"] = "wayland-0"
        log = (home / "gnome-shell.log").read_text()
        self.session["DISPLAY"] = re.search(r"public X11 display (:\d+)", log)[1]
        self.session["XAUTHORITY"] = str(next(runtime.glob(".mutter-Xwaylandauth.*")))
        self._serve("xdg-permission-store", name="org.freedesktop.impl.portal.PermissionStore")
        self._serve("xdg-desktop-portal-gnome", name="org.freedesktop.impl.portal.desktop.gnome")
        self._serve("xdg-desktop-portal", name="org.freedesktop.portal.Desktop")
        until(lambda: "GNOME Shell started" in (home / "gnome-shell.log").read_text())

    def _serve(self, *words, name=None):
        with (self.home / f"{words[0]}.log").open("w") as log:
            start(self.stack, words, self.env, stdout=log, stderr=log)
        if name:
            until(lambda: self.send(message_bus.NameHasOwner(name))[0])

    def send(self, message):
        return unwrap_msg(self.bus.send_and_get_reply(message, timeout=20))

    def call(self, address, method, signature=None, *arguments):
        return self.send(new_method_call(address, method, signature, arguments))

    def set_scale(self, scale, is_logical=True):
        """With `is_logical`, places on the desktop are in scaled units, as under GNOME's fractional scaling."""
        serial, ((spec, modes, _),), *_ = self.call(DISPLAYS, "GetCurrentState")
        layout = [(0, 0, float(scale), 0, True, [(spec[0], modes[0][0], {})])]
        mode = {"layout-mode": ("u", 1 if is_logical else 2)}
        self.call(DISPLAYS, "ApplyMonitorsConfig", "uua(iiduba(ssa{sv}))a{sv}", serial, 1, layout, mode)


def mutter(service, path=None, interface=None):
    name = f"org.gnome.Mutter.{service}"
    return DBusAddress(path or f"/org/gnome/Mutter/{service}", name, f"{name}.{interface}" if interface else name)


DISPLAYS = mutter("DisplayConfig")


class Person:
    """Places are pixels of the monitor."""

    def __init__(self, gnome):
        self.gnome = gnome
        (path,) = gnome.call(mutter("RemoteDesktop"), "CreateSession")
        self._hand = mutter("RemoteDesktop", path, "Session")
        ((_, identity),) = gnome.send(Properties(self._hand).get("SessionId"))
        (path,) = gnome.call(
            mutter("ScreenCast"), "CreateSession", "a{sv}", {"remote-desktop-session-id": ("s", identity)}
        )
        (self._monitor,) = gnome.call(
            mutter("ScreenCast", path, "Session"), "RecordMonitor", "sa{sv}", "", {"cursor-mode": ("u", 2)}
        )
        rule = MatchRule(type="signal", member="PipeWireStreamAdded", path=self._monitor)
        gnome.send(message_bus.AddMatch(rule))
        with gnome.bus.filter(rule) as signals:
            gnome.call(self._hand, "Start")
            (self._node,) = gnome.bus.recv_until_filtered(signals, timeout=20).body

        self._touch(5, 400)  # the seat gets each device with its first use, which may be lost
        self.nudge(1, 1)
        self.type(ESCAPE)  # GNOME starts in its overview

    def leave(self):
        with contextlib.suppress(DBusErrorResponse):  # the stop-sharing button ends this session too
            self.gnome.call(self._hand, "Stop")

    @contextlib.contextmanager
    def watching(self):
        """Gives the monitor's stream. It costs GNOME a copy of each frame, so it is not left open."""
        with socket.socket(socket.AF_UNIX) as line:
            line.connect(self.gnome.session["XDG_RUNTIME_DIR"] + "/pipewire-0")
            with contextlib.closing(pipewire.Stream(line.detach(), self._node)) as stream:
                until(lambda: stream.picture is not None)
                yield stream

    def look(self):
        with self.watching() as stream:
            return stream.picture

    def move(self, x, y):
        self.gnome.call(self._hand, "NotifyPointerMotionAbsolute", "sdd", self._monitor, float(x), float(y))

    def nudge(self, x, y):
        self.gnome.call(self._hand, "NotifyPointerMotionRelative", "dd", float(x), float(y))

    def click(self, x, y):
        self.move(x, y)
        for is_down in (True, False):
            time.sleep(0.03)
            self.gnome.call(self._hand, "NotifyPointerButton", "ib", BUTTON, is_down)

    def type(self, keysym):
        for is_down in (True, False):
            self.gnome.call(self._hand, "NotifyKeyboardKeysym", "ub", keysym, is_down)

    def stop_sharing(self):
        """By the top bar's button, and with a finger: a mouse on its way there would have stopped play already."""
        self._touch(*STOP_SHARING)

    def _touch(self, x, y):
        self.gnome.call(self._hand, "NotifyTouchDown", "sudd", self._monitor, 0, float(x), float(y))
        with contextlib.suppress(DBusErrorResponse):  # the stop-sharing button ends this session too
            self.gnome.call(self._hand, "NotifyTouchUp", "u", 0)

    def _click_until(self, place, condition):
        """A window that has just come up may not take a click yet."""

        def is_answered():
            self.click(*place)
            self.nudge(0, 60)  # a button under the pointer has another colour
            deadline = time.monotonic() + PATIENCE
            until(lambda: condition() or time.monotonic() > deadline)
            return condition()

        until(is_answered)

    def agree_to_be_seen(self):
        """The dialog of a program that only looks. Its Share button wakes once a monitor is chosen."""
        with self.watching() as stream:
            until(lambda: (stream.picture[MONITOR_ROW[::-1]] == 255).all())
            self._click_until(MONITOR_ROW, lambda: blue_things(stream.picture))
        self.answer(interaction=False)

    def answer(self, share=True, interaction=True):
        """The consent dialog, which is known by its blue Share button."""
        with self.watching() as stream:
            ((x, y, width),) = until(lambda: blue_things(stream.picture))
            unit = width / SHARE_WIDTH
            if interaction:
                self._click_until(
                    (x + SWITCH[0] * unit, y + SWITCH[1] * unit), lambda: len(blue_things(stream.picture)) == 2
                )
            self._click_until((x if share else x + CANCEL * unit, y), lambda: not blue_things(stream.picture))


def blue_things(picture):
    """The middle and width of each patch in GNOME's accent colour."""
    is_blue = cv2.inRange(picture, np.subtract(ACCENT, 6), np.add(ACCENT, 6))
    _, _, boxes, _ = cv2.connectedComponentsWithStats(is_blue)
    return [(x + w / 2, y + h / 2, w) for x, y, w, h, area in boxes[1:] if area > 400 and area > 0.3 * w * h]


class Seat:
    """A person at a GNOME, with the programs that they start. Those end with `stack`."""

    def __init__(self, stack, gnome):
        self.stack, self.gnome = stack, gnome
        self.person = self.new_person()
        until(lambda: not self.window())

    def new_person(self):
        """A change of scale, like the stop-sharing button, ends the last one's session."""
        self.person = Person(self.gnome)
        self.stack.callback(self.person.leave)
        return self.person

    def window(self, picture=None):
        """The box around all that is brighter than the wallpaper, under the top bar."""
        picture = self.person.look() if picture is None else picture
        is_bright = (picture[TOP_BAR:, :, 1:] > np.add(WALLPAPER[1:], 8)).any(axis=2)
        x, y, width, height = cv2.boundingRect(is_bright.astype(np.uint8))
        return Box(x, y + TOP_BAR, width, height) if width else None

    def _opened(self, words, env, **options):
        game = start(self.stack, words, env, **options)
        with self.person.watching() as stream:
            until(lambda: (box := self.window(stream.picture)) and box.height > 200)
        return game

    def fifteen(self, board):
        return self._opened(["sgt-fifteen", board], self.gnome.env)

    def one_stroke(self, *flags):
        """Under Xwayland. It tells of each press and release."""
        words = [sys.executable, Path(__file__).with_name("telling_game.py"), *flags]
        return self._opened(words, os.environ | self.gnome.session, stdout=subprocess.PIPE)

    def python(self, *words, **options):
        pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
        return start(self.stack, [sys.executable, *words], os.environ | self.gnome.session, **pipes | options)

    def autoplay(self, *words, **options):
        return self.python("-m", "autoplay", *words, **options)

    def stop(self, player, way):
        """In one of WAYS_TO_STOP. `player` is a process id."""
        if way == "Ctrl-C was pressed":
            os.kill(player, signal.SIGINT)
        elif way == "the mouse was moved":
            self.person.nudge(12, 12)
        else:
            self.person.stop_sharing()
