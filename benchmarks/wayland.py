"""Play on Wayland beside X11, and how soon a stop lets the button up: python -m benchmarks.wayland [LEVELS]

It starts a headless GNOME and an Xvfb with openbox, as the live tests do, and needs their packages.
"""

import contextlib
import json
import os
import select
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from tests.live.wayland import gnome

_STOPS = 3  # of each way
_INTO_THE_REST = 1.0  # seconds after the first press, when a slow drag is between two moves
_PLAYER = """
import autoplay, json, sys
summary = autoplay.play(levels=int(sys.argv[1]), next=["key:n"], profile=False, countdown=0)
assert summary.ok, summary.reason
print(json.dumps([(level.seconds, level.waited) for level in summary.levels]))
"""


def _row(name: str, player: subprocess.Popen[str]) -> float:
    """The first level is left out, since the game's controls and pace are learned in it."""
    printed, said = player.communicate()
    if player.returncode:
        raise SystemExit(f"play failed on {name}: {said}")
    levels = json.loads(printed)[1:]
    median = statistics.median(seconds for seconds, _ in levels)
    with_wait = statistics.median(seconds + waited for seconds, waited in levels)
    print(f"| {name} | {median:.2f} s | {with_wait:.2f} s |", flush=True)
    return median


def _on_x11(levels: int) -> float:
    with contextlib.ExitStack() as stack:
        words = ["Xvfb", "-displayfd", 1, "-nolisten", "tcp", "-noreset", "-screen", 0, "1280x800x24"]
        server = gnome.start(stack, words, os.environ, stdout=subprocess.PIPE)
        env = os.environ | {"DISPLAY": ":" + server.stdout.readline().strip(), "GDK_BACKEND": "x11"}
        for program in (["openbox"], ["sgt-fifteen", "4x4"]):
            gnome.start(stack, program, env)
            time.sleep(1)
        pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
        return _row("X11", gnome.start(stack, [sys.executable, "-c", _PLAYER, levels], env, **pipes))


def _on_wayland(desktop: gnome.Gnome, levels: int) -> float:
    with contextlib.ExitStack() as stack:
        seat = gnome.Seat(stack, desktop)
        seat.fifteen("4x4")
        player = seat.python("-c", _PLAYER, levels)
        seat.person.answer()
        return _row("Wayland", player)


def _seconds_to_stop(desktop: gnome.Gnome, way: str) -> float:
    """From the start of the person's act until the game has had the release."""
    with contextlib.ExitStack() as stack:
        seat = gnome.Seat(stack, desktop)
        game = seat.one_stroke()
        player = seat.autoplay("play", "--pace", 10, "--countdown", 0, "--no-profile")
        seat.person.answer()
        gnome.until(lambda: select.select([game.stdout], [], [], 0)[0] or player.poll() is not None)
        if player.poll() is not None:
            raise SystemExit(f"play failed: {player.communicate()[1]}")
        game.stdout.readline()
        time.sleep(_INTO_THE_REST)
        began = time.monotonic()
        seat.stop(player.pid, way)
        event, at = game.stdout.readline().split()
        assert event == "up" and way in player.communicate()[1]
        return float(at) - began


def main() -> None:
    levels = 1 + int(sys.argv[1] if sys.argv[1:] else 15)
    print("| The median 4x4 | From reading it to the last move | With the wait for it |\n|---|---|---|")
    on_x11 = _on_x11(levels)
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as home, contextlib.ExitStack() as stack:
        desktop = gnome.Gnome(stack, Path(home))
        print(f"\nWayland takes {_on_wayland(desktop, levels) / on_x11:.2f} times as long.\n")
        print(f"| Stopped as | The button is up after, at worst of {_STOPS} |\n|---|---|")
        for way in gnome.WAYS_TO_STOP:
            print(f"| {way} | {max(_seconds_to_stop(desktop, way) for _ in range(_STOPS)):.3f} s |", flush=True)


if __name__ == "__main__":
    main()
