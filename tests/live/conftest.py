"""A private X server under openbox, with real programs on it."""

import contextlib
import os
import shutil
import subprocess
import sys
import time

import pytest

from autoplay.devices.desktop.backends import connect

PATH = os.environ.get("PATH", "") + os.pathsep + "/usr/games"
NEEDED = {
    "Xvfb": "xvfb",
    "openbox": "openbox",
    "xclip": "xclip",
    "xdotool": "xdotool",
    "xrandr": "x11-xserver-utils",
    "xev": "x11-utils",
    "sgt-fifteen": "sgt-puzzles",
    "gnome-klotski": "gnome-klotski",
    "chromium": "chromium",
    "adb": "adb",
    "ip": "iproute2",
    "weston": "weston",
    "Xwayland": "xwayland",
}


class Live:
    def __init__(self, stack):
        self.stack = stack

    def start(self, *words, **options):
        options = {"stdout": subprocess.PIPE, "stderr": subprocess.DEVNULL, "text": True} | options
        process = self.stack.enter_context(
            subprocess.Popen([shutil.which(words[0], path=PATH), *map(str, words[1:])], **options)
        )
        self.stack.callback(self.end, process)
        return process

    @staticmethod
    def end(process):
        process.terminate()
        try:
            process.wait(5)
        except subprocess.TimeoutExpired:
            process.kill()

    def autoplay(self, *words, **options):
        return self.start(sys.executable, "-m", "autoplay", *words, stderr=subprocess.PIPE, **options)

    def xdotool(self, *words):
        return subprocess.check_output(["xdotool", *map(str, words)], text=True, timeout=30)

    def until(self, condition, seconds=45):
        deadline = time.monotonic() + seconds
        while not (result := condition()):
            assert time.monotonic() < deadline, "it never happened"
            time.sleep(0.01)
        return result

    def window(self, title):
        def shown():
            return next((w for w in self.system.windows() if title in w.title and not w.minimised), None)

        self.until(shown)
        time.sleep(0.5)
        return shown()

    def game(self, kind, *flags):
        process = self.start(sys.executable, "-m", "autoplay.demo", kind, "--title", "Game", *flags)
        handle = str(self.window("Game").handle)
        rename = ["xprop", "-id", handle, "-f", "_NET_WM_NAME", "8u", "-set", "_NET_WM_NAME", "一笔画 Game"]
        subprocess.run(rename, check=True, env=os.environ | {"LC_ALL": "C.UTF-8"})
        return process, self.window("Game")

    def fifteen(self, board):
        return self.start("sgt-fifteen", board), self.window("Fifteen")

    def wins(self, game):
        self.end(game)
        return game.stdout.read().count("won")


def require_programs():
    if missing := [package for program, package in NEEDED.items() if not shutil.which(program, path=PATH)]:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(f"the live tests need: apt install {' '.join(missing)}")


def serve(monkeypatch, tmp_path, managed):
    require_programs()
    with contextlib.ExitStack() as stack:
        live = Live(stack)
        server = live.start("Xvfb", "-displayfd", 1, "-nolisten", "tcp", "-noreset", "-screen", 0, "1920x1080x24")
        live.display_server = server
        monkeypatch.setenv("DISPLAY", ":" + server.stdout.readline().strip())
        monkeypatch.setenv("XAUTHORITY", str(tmp_path / "no-such-file"))
        live.system = stack.enter_context(contextlib.closing(connect()))
        monkeypatch.setenv("XAUTHORITY", str(tmp_path / "no-such-file"))  # connecting mended it; children must too
        if managed:
            live.window_manager = live.start("openbox", stdout=subprocess.DEVNULL)
            live.until(lambda: live.system._property(live.system.root.id, "_NET_SUPPORTING_WM_CHECK"))
            time.sleep(0.3)
        yield live


@pytest.fixture
def live(monkeypatch, tmp_path):
    yield from serve(monkeypatch, tmp_path, managed=True)


@pytest.fixture
def no_display():
    require_programs()
    with contextlib.ExitStack() as stack:
        yield Live(stack)


@pytest.fixture
def unmanaged(monkeypatch, tmp_path):
    yield from serve(monkeypatch, tmp_path, managed=False)
