"""Time and memory over many levels of Fifteen, on Linux: xvfb-run python -m benchmarks.soak [LEVELS]

The baselines are the best time by a person, and the run's own memory after ten levels.
"""

import os
import re
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from statistics import median

from autoplay import wiring
from autoplay.devices.target import Target
from autoplay.player.events import Event, Finished
from autoplay.player.options import Options

_HUMAN_RECORD = 0.909  # seconds at 4x4, from dphdmn/slidyhistory


def _megabytes(process: str) -> int:
    (resident,) = re.findall(r"VmRSS:\s*(\d+)", Path(f"/proc/{process}/status").read_text())
    return int(resident) // 1024


def report(event: Event) -> None:
    if isinstance(event, Finished) and (event.level.number == 10 or event.level.number % 100 == 0):
        children = Path(f"/proc/self/task/{os.getpid()}/children").read_text().split()
        words, engine = (
            next(child for child in children if module in Path(f"/proc/{child}/cmdline").read_text())
            for module in ("word_process", "solve.server")
        )
        sizes = (
            f"{_megabytes('self')} MB, {_megabytes(words)} MB for reading words, {_megabytes(engine)} MB for searching"
        )
        print(f"after level {event.level.number}: {sizes}", flush=True)


def main() -> None:
    levels = int(sys.argv[1]) if len(sys.argv) > 1 else 200
    with subprocess.Popen(["/usr/games/sgt-fifteen", "4x4"], stderr=subprocess.DEVNULL) as game:
        try:
            time.sleep(2)
            with tempfile.TemporaryDirectory() as folder:
                options = Options(levels, next=["key:n"])
                summary = wiring.play(Target("Fifteen"), options, False, report, report_to=Path(folder))
                print(f"the report takes {Path(folder, 'report.html').stat().st_size / 1e6:.1f} MB")
        finally:
            game.terminate()
    seconds = median(level.seconds for level in summary.levels)
    print(f"{summary.cleared}/{levels} cleared, in a median {seconds:.2f} s; people's best is {_HUMAN_RECORD} s")


if __name__ == "__main__":
    main()
