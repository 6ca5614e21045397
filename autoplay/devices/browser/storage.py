"""The folder in which a browser of ours keeps what one site stores, such as a game's progress."""

import contextlib
import os
import re
import shutil
from collections.abc import Iterator
from pathlib import Path

import filelock
import platformdirs

from autoplay.core.errors import DesktopError
from autoplay.core.messages import msg
from autoplay.storage import files

_OWNER_ALONE = 0o700  # it holds cookies and history
_LOCK = "autoplay.lock"
_SNAP_COMMAND = re.compile(rb"^\s*exec\s+(?:/snap/bin/|(?:/usr/bin/)?snap\s+run\s+)([\w-]+)", re.MULTILINE)
_LONGEST_SCRIPT = 20_000  # bytes


def _snap_name(program: str) -> str | None:
    """A snap's command is a link to `snap`. Ubuntu's `chromium-browser` is a script that runs such a command."""
    path = Path(program)
    if not path.is_file():
        return None
    if path.resolve().name == "snap":
        while path.is_symlink() and path.readlink().name != "snap":  # the last link's name tells snap what to run
            path = path.parent / path.readlink()
        return path.name.partition(".")[0]
    with contextlib.suppress(OSError), path.open("rb") as file:
        start = file.read(_LONGEST_SCRIPT)
        if start.startswith(b"#!") and (command := _SNAP_COMMAND.search(start)):
            return command[1].decode()
    return None


@contextlib.contextmanager
def _locked(folder: Path, site: str) -> Iterator[None]:
    """Two browsers cannot share a folder."""
    files.check_writable(folder)
    with contextlib.suppress(OSError):  # a memory stick has no permissions
        folder.chmod(_OWNER_ALONE)
    try:
        lock = filelock.FileLock(folder / _LOCK, thread_local=False).acquire(blocking=False)
    except filelock.Timeout:
        raise DesktopError(
            msg("another run of autoplay has a browser open on {site}; end that one first", site=site)
        ) from None
    with lock:
        yield


def _copy(old: Path, new: Path) -> None:
    """Whole or not at all, since a folder that is there is never filled again."""
    partial = new.with_name(f"{new.name}.partial")
    try:
        shutil.rmtree(partial, ignore_errors=True)
        partial.mkdir(_OWNER_ALONE, parents=True)
        locks = shutil.ignore_patterns(_LOCK, "Singleton*")
        shutil.copytree(old, partial, symlinks=True, ignore=locks, dirs_exist_ok=True)
        partial.rename(new)
    except OSError as error:
        raise DesktopError(
            msg("cannot copy the games' progress from {old} to {new}: {error}", old=old, new=new, error=error)
        ) from None


@contextlib.contextmanager
def opened(site: str, program: str) -> Iterator[Path]:
    """`program` is the browser's path, or Playwright's name for it."""
    name = re.sub(r"[^\w.-]", "-", site)
    folder = usual = Path(platformdirs.user_state_dir("autoplay", appauthor=False), "browser", name)
    if snap := _snap_name(program):  # it may not write in the home's hidden folders
        folder = Path.home() / "snap" / snap / "common" / "autoplay" / name
        if os.path.isdir(usual) and not files.exists(folder):  # noqa: PTH112 (Path's own may raise)
            with _locked(usual, site):
                _copy(usual, folder)
    with _locked(folder, site):
        yield folder
