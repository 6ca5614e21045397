"""The memory of this process and of all that it has started, on Linux."""

import contextlib
import os
import re
import threading
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

_INTERVAL = 0.25  # seconds between two samples
_OWN = re.compile(r"^Pss_(?:Anon|Shmem):\s*(\d+)", re.MULTILINE)
_HELPERS = {"word_process": "words", "solve.server": "search", "run-driver": "Playwright"}  # by their command lines


def _family(process: int) -> Iterator[int]:
    yield process
    with contextlib.suppress(OSError):  # it has ended
        for listing in Path(f"/proc/{process}/task").glob("*/children"):
            for child in listing.read_text().split():
                yield from _family(int(child))


def _role(process: int) -> str:
    if process == os.getpid():
        return "player"
    command = Path(f"/proc/{process}/cmdline").read_text()
    default = "browser" if "chrom" in command or "edge" in command else "other"
    return next((role for sign, role in _HELPERS.items() if sign in command), default)


def megabytes() -> Counter[str]:
    """By role. Pages that several processes share count once, and those that only mirror a file do not count."""
    kilobytes: Counter[str] = Counter()
    for process in _family(os.getpid()):
        with contextlib.suppress(OSError):
            sizes = _OWN.findall(Path(f"/proc/{process}/smaps_rollup").read_text())
            kilobytes[_role(process)] += sum(map(int, sizes))
    return Counter({role: size // 1024 for role, size in kilobytes.items()})


class Peaks:
    """The most that each role, and the whole tree, has taken so far."""

    def __init__(self) -> None:
        self.sizes: Counter[str] = Counter()
        self._done = threading.Event()
        threading.Thread(target=self._sample, daemon=True).start()

    def _sample(self) -> None:
        while not self._done.wait(_INTERVAL):
            now = megabytes()
            self.sizes = self.sizes | Counter(all=now.total()) | now

    def close(self) -> None:
        self._done.set()
