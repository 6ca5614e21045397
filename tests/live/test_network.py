"""No process of ours contacts anything but the game. Each runs with an empty home, cut off from any real network."""

import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

from tests import samples
from tests.live.sealed import GAME

SEALED = ["unshare", "--map-root-user", "--net"]


@pytest.fixture
def contacts(no_display, tmp_path):
    """Runs Python, and returns where its whole process tree sent packets."""
    if subprocess.run([*SEALED, "ip", "link"], capture_output=True).returncode:
        (pytest.fail if os.environ.get("CI") else pytest.skip)("this needs user namespaces, and iproute2")
    (home := tmp_path / "home").mkdir()
    env = {name: value for name, value in os.environ.items() if name in ("PATH", "PYTHONPATH", "XDG_CACHE_HOME")}

    def run(*words):
        command = [*SEALED, sys.executable, "-m", "tests.live.sealed", sys.executable, *map(str, words)]
        root = Path(__file__).parents[2]
        done = subprocess.run(
            command, env=env | {"HOME": str(home)}, cwd=root, capture_output=True, text=True, timeout=180
        )
        assert done.returncode == 0, done.stderr
        assert not [*home.rglob("Microsoft"), *Path(env["XDG_CACHE_HOME"]).glob("Microsoft")], "a device id was stored"
        return json.loads(done.stdout)

    return run


def test_a_stray_packet_would_be_seen(contacts):
    send = "import socket; socket.socket(type=socket.SOCK_DGRAM).sendto(b'', ('192.0.2.9', 9))"
    assert contacts("-c", send) == ["192.0.2.9:9"]


def test_the_browser_the_player_and_its_helpers_contact_the_game_alone(contacts):
    assert contacts("-m", "autoplay", "play", "--url", GAME, "--headless", "--levels", 2) == []


def test_the_api_contacts_nothing(contacts):
    assert contacts("-c", f"import autoplay; autoplay.solve(autoplay.read({str(samples.FIGURE)!r}))") == []


def test_telemetry_is_turned_off_in_a_program_that_imported_onnxruntime_first():
    program = f"""
import onnxruntime
onnxruntime.disable_telemetry_events = lambda: print("off")
import autoplay
autoplay.read({str(samples.FIGURE)!r})
"""
    env = os.environ | {"ORT_DISABLE_TELEMETRY": "1"}  # or the program's own import would report
    assert "off" in subprocess.check_output([sys.executable, "-c", program], env=env, text=True)
