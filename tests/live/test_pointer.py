"""Our presses, as a real X server hands them on."""

import os
import signal
import subprocess
import sys

import pytest

PRESS = """
from autoplay.devices.desktop import backends, pointer
system = backends.connect()
hand = pointer.Pointer(pointer.load())
hand.move(50, 50)
hand.press()
print(system.pointer()[2])
"""


@pytest.mark.parametrize("swapped_by", ["GNOME", "xmodmap"])
def test_a_left_handed_users_game_gets_the_main_button(unmanaged, tmp_path, monkeypatch, swapped_by):
    if swapped_by == "GNOME":
        (tmp_path / "dconf").write_text("#!/bin/sh\necho true\n")
        (tmp_path / "dconf").chmod(0o755)
        monkeypatch.setenv("PATH", f"{tmp_path}:{os.environ['PATH']}")
    else:
        subprocess.run(["xmodmap", "-e", "pointer = 3 2 1"], check=True, capture_output=True)
    assert subprocess.check_output([sys.executable, "-c", PRESS], text=True) == "True\n"


def test_ctrl_z_in_mid_drag_lets_go_and_play_goes_on_afterwards(live):
    game, _ = live.game("one-stroke")
    player = live.autoplay("play", "--window", "game", "--levels", 1, "--pace", 0.3, process_group=0)
    live.until(lambda: live.system.pointer()[2])
    player.send_signal(signal.SIGTSTP)
    live.until(lambda: os.waitid(os.P_PID, player.pid, os.WSTOPPED | os.WNOHANG))
    is_held = live.system.pointer()[2]
    player.send_signal(signal.SIGCONT)
    assert not is_held
    assert (player.wait(90), live.wins(game)) == (0, 1), player.stderr.read()
