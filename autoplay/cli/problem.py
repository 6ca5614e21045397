"""Saving a problem's archive from the command line, or offering to."""

import itertools
import os
import sys
from pathlib import Path

from rich.filesize import decimal

from autoplay import profiles
from autoplay.cli import outputs
from autoplay.cli.console import console
from autoplay.core.errors import BadInput
from autoplay.devices.browser import addresses
from autoplay.player.records.problem import Part, Problem, archive
from autoplay.storage import files

_FLAG = "--problem"
_DEFAULT = Path("autoplay-problem.zip")


def check(path: Path, url: str | None, profile: str | None, dump: Path | None, report: Path | None) -> None:
    """Before play, so that no run is lost for want of a place to save it."""
    known = [file for one in profiles.paths() for file in profiles.files_of(one)]  # any may turn out to fit the game
    inputs = [url and addresses.local_page(url), *known, *outputs.profile_files(profile)]
    outputs.check([(_FLAG, path)], inputs)
    for flag, other in (("--dump", dump), ("--report", report), ("--report", report and report / "report.html")):
        if other:
            outputs.check([(flag, other), (_FLAG, path)], [])
    if files.exists(path) and not path.is_file():
        raise BadInput(f"{_FLAG} needs the name of a file, such as problem.zip, and {path} is none")
    files.check_writable(path.parent)


def _can_ask() -> bool:
    """A job in the background would be suspended as it read the answer."""
    try:
        is_at_a_terminal = bool(sys.stdin) and sys.stdin.isatty() and sys.stderr.isatty()
        return is_at_a_terminal and (sys.platform == "win32" or os.tcgetpgrp(sys.stdin.fileno()) == os.getpgrp())
    except OSError:
        return False


def _agrees(question: str) -> bool:
    console.print(f"{question} [y/N] ", end="")
    try:
        return sys.stdin.readline().strip().lower() in ("y", "yes")
    except (KeyboardInterrupt, UnicodeDecodeError):
        console.print()
        return False


def _save(path: Path, parts: list[Part]) -> None:
    files.write(path, archive(parts), private=True)
    console.print(f"Saved the archive of this run as {path}. Nothing was sent anywhere.")


class Offer:
    """`path` is where the user has asked for the archive, whatever comes of the run."""

    def __init__(self, problem: Problem, path: Path | None) -> None:
        self._problem = problem
        self._path = path
        self._is_told = False

    def mention(self) -> None:
        """Call before a failure's reason is printed, so that the reason stays the last line."""
        if not (self._path or self._is_told or _can_ask()):
            console.print(f"To save an archive for reporting this problem, run again with {_FLAG} FILE.")
        self._is_told = True

    def close(self, has_failed: bool) -> None:
        if self._path:
            _save(self._path, self._problem.parts())
        elif has_failed and _can_ask():
            self._ask(self._problem.parts())

    def _ask(self, parts: list[Part]) -> None:
        console.print("\nAn archive for reporting this problem would hold:")
        for part in parts:
            console.print(f"  {part.name:<16} {decimal(len(part.data)):>9}  {part.about}")
        names = (outputs.numbered(_DEFAULT, number) for number in itertools.count(1))
        path = next(name for name in names if not os.path.lexists(name))
        if _agrees(f"Save it as {path}?"):
            _save(path, parts)
