"""Time and memory over many levels of Fifteen, on Linux: xvfb-run python -m benchmarks.soak [LEVELS]

The baselines are the best time by a person, and the run's own memory after ten levels.
"""

import re
import subprocess
import sys
import time
from pathlib import Path
from statistics import median

from autoplay import wiring
from autoplay.player.events import Event, Finished
from autoplay.player.options import Options

_HUMAN_RECORD = 0.909  # seconds at 4x4, from dphdmn/slidyhistory


def report(event: Event) -> None:
    if isinstance(event, Finished) and (event.level.number == 10 or event.level.number % 100 == 0):
        (resident,) = re.findall(r"VmRSS:\s*(\d+)", Path("/proc/self/status").read_text())
        print(f"after level {event.level.number}: {int(resident) / 1024:.0f} MB", flush=True)


def main() -> None:
    levels = int(sys.argv[1]) if len(sys.argv) > 1 else 200
    with subprocess.Popen(["/usr/games/sgt-fifteen", "4x4"], stderr=subprocess.DEVNULL) as game:
        try:
            time.sleep(2)
            summary = wiring.play("Fifteen", None, Options(levels, next=["key:n"]), False, report)
        finally:
            game.terminate()
    seconds = median(level.seconds for level in summary.levels)
    print(f"{summary.cleared}/{levels} cleared, in a median {seconds:.2f} s; people's best is {_HUMAN_RECORD} s")


if __name__ == "__main__":
    main()
