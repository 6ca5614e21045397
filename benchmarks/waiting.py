"""How long a user waits, beside an earlier commit, on Linux: python -m benchmarks.waiting COMMIT [FOLDER...]

Each FOLDER of screenshots is timed too; with none, the fixtures are. The live rows need a display with a window
manager, and Debian's sgt-puzzles and xdotool. It takes about ten minutes.
"""

import io
import json
import os
import random
import subprocess
import sys
import tarfile
import tempfile
import threading
import time
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from statistics import mean, median

from autoplay.storage import images
from benchmarks import boards, busy_screens, fifteen

_ROOT = Path(__file__).parent.parent
_HARDEST_3X3 = "8 6 7 / 2 5 4 / 3 _ 1"
_LONGEST = 20.0  # seconds, after which a command is given up


def _wait_for_quiet() -> None:
    """Until what a run has left to finish in the background has finished."""

    def busy_ticks() -> int:
        return sum(map(int, Path("/proc/stat").read_text().split()[1:4]))

    for _ in range(60):
        before = busy_ticks()
        time.sleep(0.5)
        if busy_ticks() - before < 20:  # of 50 for each busy core
            return


def _timed(start: Callable[[], subprocess.Popen[bytes]], longest: float = _LONGEST) -> tuple[float, float]:
    """Seconds and peak megabytes."""
    if sys.platform != "linux":
        sys.exit("this benchmark runs on Linux only")
    began = time.perf_counter()
    with start() as process:
        limit = threading.Timer(longest, process.kill)
        limit.start()
        usage = os.wait4(process.pid, 0)[2]
        limit.cancel()
    return time.perf_counter() - began, usage.ru_maxrss / 1024


def _import_libraries() -> subprocess.Popen[bytes]:
    return subprocess.Popen([sys.executable, "-c", "import numpy, cv2"])


class Version:
    """One version's source, with caches of its own."""

    def __init__(self, source: Path, scratch: Path) -> None:
        self._source = source
        self._scratch = scratch
        self._empty_the_caches()

    def _empty_the_caches(self) -> None:
        _wait_for_quiet()
        self._caches = tempfile.mkdtemp(dir=self._scratch)

    def _start(self, *words: object, stdout: int = subprocess.DEVNULL) -> subprocess.Popen[bytes]:
        homes = dict.fromkeys(("XDG_CACHE_HOME", "XDG_STATE_HOME", "NUMBA_CACHE_DIR"), self._caches)
        env = os.environ | homes | {"PYTHONPATH": str(self._source)}
        command = [sys.executable, "-P", "-m", "autoplay", *map(str, words)]
        return subprocess.Popen(command, env=env, stdout=stdout, stderr=subprocess.DEVNULL)

    def first_win(self, side: int, cold: bool) -> float:
        if cold:
            self._empty_the_caches()
        _wait_for_quiet()
        return fifteen.level_times(self._start, side, 1)[0]

    def median_level(self) -> float:
        _wait_for_quiet()
        return median(fifteen.level_times(self._start, 4, 9)[1:])

    def help(self) -> float:
        return median(_timed(partial(self._start, "--help"))[0] for _ in range(5))

    def cold_3x3(self) -> float:
        self._empty_the_caches()
        return _timed(partial(self._start, "solve", _HARDEST_3X3), 120)[0]

    def an_image(self, folder: Path) -> float:
        count = sum(path.suffix.lower() in images.SUFFIXES for path in folder.iterdir())
        return 1000 * _timed(partial(self._start, "detect", "--no-profile", folder), 120)[0] / count

    def worst_screen(self, screens: list[Path]) -> tuple[float, float]:
        worst = 0.0, 0.0
        for screen in screens:
            seconds, megabytes = _timed(partial(self._start, "detect", screen))
            worst = max(worst[0], seconds), max(worst[1], megabytes)
            if seconds >= _LONGEST:
                break
        return worst

    def length(self, side: int, count: int) -> float:
        """Moves over Manhattan distance."""
        dice = random.Random(side)
        puzzles = [boards.board(side, dice) for _ in range(count)]
        batch = self._scratch / "boards.jsonl"
        batch.write_text("\n".join(json.dumps({"tiles": rows}) for rows in puzzles))
        self._start("solve", "--optimal", json.dumps(boards.almost_solved(side))).wait()
        _wait_for_quiet()
        answers = self._start("solve", "--json", "--time", 1, batch, stdout=subprocess.PIPE).communicate()[0]
        moves = mean(len(json.loads(line)["moves"]) for line in answers.splitlines())
        return moves / mean(map(boards.manhattan, puzzles))


def _rows(versions: list[Version], folders: list[Path], scratch: Path) -> Iterator[tuple[str, list[float]]]:
    yield "`--help`, s", [version.help() for version in versions]
    yield "The 31-move 3x3 from empty caches, s", [version.cold_3x3() for version in versions]
    if os.environ.get("DISPLAY"):
        for side in (5, 4):
            yield f"First {side}x{side} win from empty caches, s", [v.first_win(side, cold=True) for v in versions]
        yield "First 4x4 win of a later run, s", [version.first_win(4, cold=False) for version in versions]
        yield "Median 4x4 level, s", [version.median_level() for version in versions]
    for folder in folders:
        yield f"An image of `{folder.name}`, ms", [version.an_image(folder) for version in versions]
    screens = [scratch / f"{name}.png" for name in busy_screens.PAINTERS]
    for screen in screens:
        images.save(screen, [busy_screens.screen(screen.stem)])
    seconds, megabytes = zip(*(version.worst_screen(screens) for version in versions), strict=True)
    yield f"The slowest of {len(screens)} busy 4K screens, s (given up at {_LONGEST:g})", list(seconds)
    yield "Their peak memory, MB", list(megabytes)
    for side, count in ((5, 20), (10, 20), (20, 3)):
        yield f"{side}x{side} in 1 s, moves over Manhattan", [version.length(side, count) for version in versions]


def main() -> None:
    if len(sys.argv) < 2:
        sys.exit(__doc__)
    commit, *named = sys.argv[1:]
    folders = [*map(Path, named)] or [_ROOT / "fixtures" / "real", _ROOT / "fixtures" / "synthetic"]
    archive = subprocess.run(["git", "-C", _ROOT, "archive", commit], stdout=subprocess.PIPE)
    if archive.returncode:
        sys.exit(2)  # git has said why
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as name:
        scratch = Path(name)
        with tarfile.open(fileobj=io.BytesIO(archive.stdout)) as files:
            files.extractall(scratch / "earlier", filter="data")
        print(f"Importing NumPy and OpenCV takes {median(_timed(_import_libraries)[0] for _ in range(5)):.2f} s.\n")
        print(f"| | {commit} | Now | Ratio |\n|---|---|---|---|")
        versions = [Version(scratch / "earlier", scratch), Version(_ROOT, scratch)]
        for what, (then, now) in _rows(versions, folders, scratch):
            print(f"| {what} | {then:.4g} | {now:.4g} | {now / then:.2f} |", flush=True)


if __name__ == "__main__":
    main()
