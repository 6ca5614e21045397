"""Refusing, before any work is done, an output that would replace an input or another output."""

import contextlib
import os
import re
import sys
from collections.abc import Iterable
from pathlib import Path

from autoplay.core.errors import BadInput

Output = tuple[str, Path]  # the flag that asks for a file, and the file
_NUMBER = re.compile(r".*-(\d{1,9})")


def _identity(path: str | Path) -> object:
    """The same for every link to a file and every spelling of its path, whether the file is there yet or not."""
    try:
        resolved = os.path.realpath(path)
    except (OSError, ValueError):  # no file can have this name
        return path
    with contextlib.suppress(OSError):
        if (status := Path(resolved).stat()).st_ino:  # some network disks number no files
            return status.st_dev, status.st_ino
    return resolved if sys.platform == "linux" else resolved.casefold()


def check(outputs: Iterable[Output], inputs: Iterable[str | Path | None], reads_stdin: bool = False) -> None:
    taken = {_identity(path): f"the input {path}" for path in inputs if path}
    if reads_stdin and sys.stdin:
        with contextlib.suppress(OSError, ValueError):
            status = os.fstat(sys.stdin.fileno())
            taken[status.st_dev, status.st_ino] = "the file on standard input"
    for flag, path in outputs:
        identity = _identity(path)
        if identity in taken:
            raise BadInput(f"{flag} would write {path} over {taken[identity]}; choose another place for it")
        taken[identity] = f"{path}, which {flag} writes"


def numbered(first: Path, number: int) -> Path:
    """Of a series: a.png, a-2.png, a-3.png."""
    return first if number == 1 else first.with_stem(f"{first.stem}-{number}")


def series(firsts: dict[str, Path], longest: float) -> list[Output]:
    """Those files of each flag's series that could clash: their number is on a file nearby, or on another flag's."""
    nearby = list(firsts.values())
    for first in firsts.values():
        with contextlib.suppress(OSError, ValueError):
            nearby += first.parent.iterdir()
    numbers = {1} | {int(found[1]) for path in nearby if (found := _NUMBER.fullmatch(path.stem))}
    reached = sorted(number for number in numbers if 1 <= number <= longest)
    return [(flag, numbered(first, number)) for number in reached for flag, first in firsts.items()]


def profile_files(name: str | None) -> list[Path]:
    if not name:
        return []
    from autoplay import profiles  # slow to import, and typed puzzles need none

    return profiles.files_of(profiles.locate(name))
