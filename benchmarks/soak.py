"""Time and memory over many levels on each device, on Linux: xvfb-run python -m benchmarks.soak [DEVICE...]

The baseline for memory is the run's own peak over its first ten levels. The exit status is 1 if it was not flat.
"""

import argparse
import contextlib
import multiprocessing
import os
import subprocess
import sys
import tempfile
import time
from collections import Counter
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
from statistics import median

from autoplay.devices.target import Target
from autoplay.player.events import Event, Finished
from autoplay.player.options import Options
from autoplay.wiring import jobs
from benchmarks.memory import Peaks
from tests.phone.adbd import Server
from tests.phone.android import Android
from tests.phone.window import WindowGame

_HUMAN_RECORD = 0.909  # seconds at 4x4, from dphdmn/slidyhistory
_BASELINE_LEVELS = 10
_FLAT = 1.2  # times the baseline
_PAGE = Path(__file__).parents[1] / "tests" / "live" / "game.html"
_NEW_GAME = ["key:n"]  # in Fifteen
_DEVICES = ("desktop", "tab", "phone")

Setting = tuple[Target, list[str]]  # where the game is, and the actions that start its next level


@contextlib.contextmanager
def _fifteen(size: str) -> Iterator[None]:
    with subprocess.Popen(["/usr/games/sgt-fifteen", size], stderr=subprocess.DEVNULL) as game:
        try:
            time.sleep(2)
            yield
        finally:
            game.terminate()


@contextlib.contextmanager
def _setting(device: str, url: str) -> Iterator[Setting]:
    with contextlib.ExitStack() as stack:
        if device == "tab":
            yield Target(url=url, headless=True), []
        elif device == "desktop":
            stack.enter_context(_fifteen("4x4"))
            yield Target("Fifteen"), _NEW_GAME
        else:
            stack.enter_context(_fifteen("3x3"))
            home = Path(stack.enter_context(tempfile.TemporaryDirectory()))
            server = stack.enter_context(contextlib.closing(Server(home)))
            game = stack.enter_context(contextlib.closing(WindowGame("Fifteen")))
            phone = Android(game, home / "bin", frame_seconds=0.05, event_seconds=0.005)
            server.connect(stack.enter_context(contextlib.closing(phone)).adbd)
            os.environ["ADB_SERVER_SOCKET"] = f"tcp:{server.port}"
            yield Target(android=True), _NEW_GAME


def _play(target: Target, options: Options) -> bool:
    """Returns whether every level was cleared, in flat memory."""
    baseline: Counter[str] = Counter()

    def note_baseline(event: Event) -> None:
        if isinstance(event, Finished) and event.level.number == _BASELINE_LEVELS:
            baseline.update(peaks.sizes)

    with contextlib.closing(Peaks()) as peaks, tempfile.TemporaryDirectory() as folder:
        summary = jobs.play(target, options, False, note_baseline, report_to=Path(folder))
        print(f"  the report takes {Path(folder, 'report.html').stat().st_size / 1e6:.1f} MB")
    if not baseline:
        print(f"  it stopped early: {summary.reason}")
        return False
    seconds = median(level.seconds for level in summary.levels)
    print(f"  {summary.cleared}/{options.levels} cleared, in a median {seconds:.2f} s")
    for role, before in baseline.most_common():
        after = peaks.sizes[role]
        print(f"  {role:<10} peak {before:>4} MB over {_BASELINE_LEVELS} levels, {after:>4} MB over all: ", end="")
        print(f"{after / before:.2f} times", flush=True)
    is_flat = all(peaks.sizes[role] <= _FLAT * baseline[role] for role in ("all", "player"))
    return is_flat and summary.cleared == options.levels


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("devices", nargs="*", metavar="DEVICE", help=f"{', '.join(_DEVICES)}; by default, all")
    parser.add_argument("--levels", type=int, default=40)
    parser.add_argument("--url", default=str(_PAGE), help="the tab's game")
    arguments = parser.parse_args()
    if not set(arguments.devices) <= set(_DEVICES) or arguments.levels <= _BASELINE_LEVELS:
        parser.error(f"the devices are {', '.join(_DEVICES)}, and --levels must be above {_BASELINE_LEVELS}")
    results = []
    for device in arguments.devices or _DEVICES:
        print(f"desktop (people's best at 4x4 is {_HUMAN_RECORD} s)" if device == "desktop" else device, flush=True)
        # In a process of its own, so that neither the stand-in phone nor an earlier run is counted.
        player = ProcessPoolExecutor(1, multiprocessing.get_context("spawn"))
        with _setting(device, arguments.url) as (target, next_level), player:
            results.append(player.submit(_play, target, Options(arguments.levels, next=next_level)).result())
    sys.exit(not all(results))


if __name__ == "__main__":
    main()
