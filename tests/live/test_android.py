"""Debian's adb server, with a stand-in for the phone."""

import contextlib
import json
import os
import signal
import socket
import struct
import threading

import numpy as np
import pytest

import autoplay
from autoplay.core.errors import Blocked, DesktopError
from autoplay.core.gestures import Drag, Tap
from autoplay.demo.cells import CellGame
from autoplay.demo.menus import WholeGame
from autoplay.demo.strokes import StrokeGame
from autoplay.devices.android import adb, screen
from autoplay.devices.target import Target
from autoplay.wiring import remote
from tests.faulty import Strokes, Tiles
from tests.phone.adbd import Server
from tests.phone.android import GAME, Android
from tests.phone.window import WindowGame

QUICK = {"frame_seconds": 0.05, "event_seconds": 0.005}
PLAY = "play", "--android", "--levels", 1, "--no-profile"


@pytest.fixture(autouse=True)
def none_of_the_users_phones(monkeypatch):
    for name in ("ANDROID_SERIAL", "ADB_SERVER_SOCKET", "ANDROID_ADB_SERVER_ADDRESS"):
        monkeypatch.delenv(name, raising=False)


@pytest.fixture
def plug(no_display, tmp_path, monkeypatch):
    """Plugs a phone in."""
    stack = no_display.stack
    server = stack.enter_context(contextlib.closing(Server(tmp_path)))
    monkeypatch.setenv("ANDROID_ADB_SERVER_PORT", str(server.port))
    phones = []

    def plug_in(game, **traits):
        phones.append(Android(game, tmp_path / f"bin{len(phones)}", **QUICK | traits))
        stack.callback(phones[-1].close)
        server.connect(phones[-1].adbd)
        return phones[-1]

    return plug_in


def opened():
    return remote.opened(Target(android=True), print)


def after_events(phone, count, action):
    phone.on_event = lambda: len(phone.events) == count and action()


def actions(phone):
    return [event[1] for event in phone.events if event[0] == "motionevent"]


def test_a_figure_is_traced_with_one_touch_and_nothing_is_left_running(plug, no_display):
    phone = plug(StrokeGame(), frame_seconds=0.4, event_seconds=0.03, zoom=0.75)
    summary = autoplay.play(android=True, levels=1)
    assert (summary.cleared, phone.game.wins) == (1, 1), summary.reason
    assert (actions(phone).count("DOWN"), actions(phone).count("UP"), phone.is_down) == (1, 1, False)
    no_display.until(lambda: not phone.adbd.running(), 5)


def test_a_grid_is_filled_with_one_touch_dumped_and_reported(plug, cli, tmp_path):
    phone = plug(CellGame(first=2))
    done = cli(*PLAY, "--dump", "dump", "--report", ".")
    assert (done.returncode, phone.game.wins, actions(phone).count("DOWN")) == (0, 1, 1), done.stderr
    assert len(json.loads((tmp_path / "dump/level-0001.json").read_text())["solution"]["path"]) == 36
    assert "1 of 1 level cleared" in (tmp_path / "report.html").read_text()


def test_the_way_in_is_found_on_a_phone(plug):
    phone = plug(WholeGame(StrokeGame()))
    summary = autoplay.play(android=True, levels=1)
    assert (summary.cleared, phone.game.wins) == (1, 1), summary.reason


def test_a_real_game_is_cleared(live, plug, cli):
    live.fifteen("3x3:4,1,3,7,2,6,5,8,0")
    with contextlib.closing(WindowGame("Fifteen")) as game:
        phone = plug(game, frame_seconds=0.4, event_seconds=0.03)
        done = cli(*PLAY, env={"DISPLAY": ""})
        assert done.returncode == 0, done.stderr
        assert autoplay.read(phone.play("render").copy()).to_json()["tiles"][:2] == [[1, 2, 3], [4, 5, 6]]


def test_before_android_10_swipes_work_and_the_limit_is_told(plug, cli):
    phone = plug(Tiles("swipe"), version=27)
    done = cli(*PLAY)
    assert (done.returncode, phone.game.wins, actions(phone)) == (0, 1, []), done.stderr
    assert "before Android 10 a touch cannot be held" in done.stderr


@pytest.mark.parametrize(
    ("what", "status", "words"),
    [
        ("finger", 130, "The screen was touched"),
        ("app", 1, "another app came up: com.bank"),
        (signal.SIGINT, 130, "Ctrl-C"),
        (signal.SIGKILL, -signal.SIGKILL, ""),
        ("cable", 2, "cable"),
    ],
)
def test_the_touch_is_lifted_on_every_way_out(plug, no_display, what, status, words):
    phone = plug(Strokes(first=2), event_seconds=0.05, frame_seconds=0.3)
    ways = {
        "finger": phone.touch_by_hand,
        "app": lambda: setattr(phone, "focus", "com.bank/com.bank.Pay"),
        "cable": phone.adbd.unplug,
    }
    after_events(phone, 6, ways.get(what, lambda: player.send_signal(what)))
    player = no_display.autoplay(*PLAY)
    assert player.wait(60) == status
    said = player.stderr.read()
    assert words in said and "Traceback" not in said, said
    no_display.until(lambda: not phone.is_down, 5)
    assert actions(phone)[-1] == "UP" and len(phone.events) < 14 and not phone.game.wins


def test_nothing_is_touched_or_saved_under_the_shade(plug):
    phone = plug(Tiles())
    with opened() as device:
        device.grab()
        device.keep_to_game()
        phone.focus = "NotificationShade"
        assert np.ptp(device.redact(device.grab())) == 0
        with pytest.raises(Blocked, match="NotificationShade"):
            device.perform(Tap((100, 200)))
        phone.focus = GAME
        device.grab()
        device.perform(Drag(((100, 200), (100, 300))))
    assert actions(phone) == ["DOWN", "MOVE", "UP"]


@pytest.mark.parametrize(
    ("panels", "display"),
    [({1: "local:11", 0: "local:10"}, 0), ({0: "local:10", 2: "local:12", 3: "local:13"}, 2)],
    ids=["foldable", "a display for each app"],
)
def test_frames_touches_and_focus_are_those_of_the_games_display(plug, panels, display):
    phone = plug(Tiles())
    phone.panels, phone.display = panels, display
    with opened() as device:
        assert (device.grab() == Tiles().render()).all()
        device.keep_to_game()
        device.perform(Tap((100, 200)))
        device.perform(Drag(((100, 200), (100, 300))))
        assert device.title() == "org.example.game"
    assert (len(phone.events), phone.strays, phone.is_down) == (4, 0, False)


def test_the_game_is_followed_when_the_phone_is_unfolded(plug):
    phone = plug(Tiles())
    with opened() as device:
        device.grab()
        device.keep_to_game()
        phone.panels = {0: "local:7"}
        assert [bool(device.grab().any()) for _ in range(2)] == [False, True]


def test_a_display_that_gives_no_picture_fails_the_doctor(plug):
    phone = plug(Tiles())
    phone.panels, phone.display = {0: "local:10", 2: "virtual:org.example.emulator,1000,app,0"}, 2
    (finding,) = remote.examine(Target(android=True))
    assert not finding.ok and "org.example.game is on a virtual display" in finding.text


@pytest.mark.parametrize("form", ["tcp:{}", "tcp:127.0.0.1:{}"])
def test_adbs_own_variable_names_the_server(plug, monkeypatch, form):
    phone = plug(Tiles())
    monkeypatch.setenv("ADB_SERVER_SOCKET", form.format(os.environ["ANDROID_ADB_SERVER_PORT"]))
    monkeypatch.setenv("ANDROID_ADB_SERVER_PORT", "not heeded")
    assert adb.devices() == {phone.adbd.serial: "device"}


def test_the_server_may_listen_on_a_file(no_display, tmp_path, monkeypatch):
    def is_listening():
        with socket.socket(socket.AF_UNIX) as probe:
            return probe.connect_ex("adb") == 0

    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("ADB_SERVER_SOCKET", "localfilesystem:adb")
    alone = {"ADB_MDNS": "0", "ADB_EMU": "0", "ADB_USB": "0", "HOME": str(tmp_path), "TMPDIR": str(tmp_path)}
    no_display.start("adb", "server", "nodaemon", env=os.environ | alone)
    no_display.until(is_listening)
    assert adb.devices() == {}
    monkeypatch.setenv("ADB_SERVER_SOCKET", "tcp:adb")
    with pytest.raises(DesktopError, match="ADB_SERVER_SOCKET is 'tcp:adb'; expected tcp:PORT"):
        adb.devices()


def test_detect_and_doctor(plug, cli):
    phone = plug(Tiles())
    assert json.loads(cli("detect", "--android").stdout)["tiles"] == autoplay.read(Tiles().render()).to_json()["tiles"]
    assert cli("doctor", "--android").returncode == 0
    phone.forbids = True
    doctor = cli("doctor", "--android")
    assert doctor.returncode == 2 and "FAIL input: the phone forbids input" in doctor.stdout


def test_which_device(plug, no_display):
    def refusal(**arguments):
        with pytest.raises(DesktopError) as error:
            autoplay.play(android=True, **arguments)
        return str(error.value)

    assert "turn on USB debugging" in refusal()
    locked = plug(Tiles(), authorises=False)
    assert "accept the prompt" in refusal()
    other = plug(Tiles())
    assert "name one with --serial" in refusal() and other.adbd.serial in refusal()
    assert locked.adbd.serial in refusal(serial="R58M")
    assert autoplay.play(android=True, serial=other.adbd.serial, dry_run=True).ok
    other.adbd.unplug()
    no_display.until(lambda: "is offline; plug it in again" in refusal(serial=other.adbd.serial), 10)


@pytest.mark.parametrize(
    ("trouble", "words"),
    [
        ({"forbids": True}, "Security settings"),
        ({"secure": "empty"}, "secure screen"),
        ({"secure": "black"}, "secure screen"),
        ({"focus": "StatusBar"}, "unlock the phone"),
    ],
)
def test_troubles_are_told(plug, trouble, words):
    vars(plug(Tiles())).update(trouble)
    with pytest.raises(DesktopError, match=words):
        autoplay.play(android=True, levels=1, wait=1)


def test_a_phone_may_sleep_until_the_game_is_opened(plug):
    phone = plug(Tiles(), frame_seconds=0.4)
    phone.secure = "black"
    threading.Timer(5, setattr, (phone, "secure", None)).start()
    assert autoplay.play(android=True, dry_run=True).ok


def test_before_android_10_a_figure_fails_for_that_reason(plug):
    plug(Strokes(), version=28)
    assert "a touch cannot be held" in autoplay.play(android=True, levels=1).reason


def test_a_cable_pulled_in_mid_frame_is_told(plug):
    phone = plug(Tiles())
    with opened() as device, pytest.raises(DesktopError, match="middle of a frame; check its cable"):
        phone.adbd.bytes_to_unplug = 100_000
        device.grab()


def test_slow_frames_are_compressed_where_that_is_faster(plug, monkeypatch):
    phone = plug(Tiles(), frame_seconds=1)
    screencap = phone.screencap
    monkeypatch.setattr(
        phone, "screencap", lambda *flags: (*screencap(*flags), setattr(phone, "frame_seconds", 0))[:-1]
    )
    with opened() as device:
        assert (device.grab() == Tiles().render()).all()
    assert sum("gzip" in process.args[-1] for process in phone.adbd.processes) == 2


@pytest.mark.parametrize(("is_installed", "words"), [(True, "start it with"), (False, "adb is not installed")])
def test_with_no_server(no_display, tmp_path, monkeypatch, is_installed, words):
    (server := Server(tmp_path)).close()
    monkeypatch.setenv("ANDROID_ADB_SERVER_PORT", str(server.port))
    if not is_installed:
        monkeypatch.setenv("PATH", str(tmp_path))
    with pytest.raises(DesktopError, match=words):
        autoplay.play(android=True)


@pytest.mark.parametrize("header", [b"", bytes(4)])
@pytest.mark.parametrize(
    ("layout", "red"),
    [(1, b"\xf8\0\0\xff"), (2, b"\xf8\0\0\0"), (3, b"\xf8\0\0"), (4, b"\0\xf8"), (5, b"\0\0\xf8\xff")],
)
def test_raw_formats(layout, red, header):
    frame = screen.decode(struct.pack("<3I", 3, 2, layout) + header + red * 6)
    assert frame.shape == (2, 3, 3) and (frame == (0, 0, 248)).all()
