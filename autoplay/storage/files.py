"""Reading and writing files so that a failure names its cause and leaves nothing half done."""

import contextlib
import functools
import os
import shutil
import tempfile
import uuid
from pathlib import Path
from typing import TYPE_CHECKING, Any

from autoplay.core.errors import BadInput
from autoplay.core.messages import msg
from autoplay.storage import complaints

if TYPE_CHECKING:
    from pydantic import ValidationError

MOST_BYTES = 200_000_000  # above any 50-megapixel image
_OWNER_ALONE, _ANYONE = 0o600, 0o666  # the umask narrows the second
# A puzzle is too short to tell a hundred encodings apart.
_ENCODINGS = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "gb18030", "cp1252")
_IS_A_FOLDER = msg("it is a folder")
_USUAL_CAUSES = (
    msg("No such file or directory"),
    msg("Permission denied"),
    msg("Operation not permitted"),
    msg("Not a directory"),
    msg("File exists"),
    msg("File name too long"),
    msg("No space left on device"),
    msg("Read-only file system"),
)


def cause(error: Exception) -> str:
    """In the system's words. The usual ones can be translated."""
    words = getattr(error, "strerror", None) or str(error)
    return next((usual for usual in _USUAL_CAUSES if usual == words), words)


def exists(name: str | Path) -> bool:
    return os.path.exists(name)  # noqa: PTH110 (Path's own raises on an overlong name)


def read(path: Path) -> bytes:
    try:
        with path.open("rb") as file:
            data = file.read(MOST_BYTES + 1)
    except (OSError, ValueError) as error:
        why = _IS_A_FOLDER if exists(path) and path.is_dir() else cause(error)
        raise BadInput(msg("cannot be opened: {cause}", cause=why)) from None
    if len(data) > MOST_BYTES:
        raise BadInput(msg("the file is larger than {megabytes} MB", megabytes=MOST_BYTES // 10**6))
    return data


def write(path: Path, data: bytes | memoryview, private: bool = False) -> None:
    """Afterwards the file is whole, or as it was before. A private file can be read by its owner alone.

    A link is written through, and a file that is replaced keeps its permissions.
    """
    target = Path(os.path.realpath(path))
    partial = target.parent / f".{uuid.uuid4().hex}.partial"
    try:
        target.parent.mkdir(parents=True, exist_ok=True)
        is_replaced = target.exists()
        if is_replaced and not target.is_file():  # a rename would put a plain file in the place of a device or pipe
            why = _IS_A_FOLDER if target.is_dir() else msg("it is not a plain file")
            raise BadInput(msg("cannot write {path}: {cause}", path=path, cause=why))
        mode = _OWNER_ALONE if private or is_replaced else _ANYONE
        with open(partial, "xb", opener=functools.partial(os.open, mode=mode)) as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        if is_replaced and not private:
            with contextlib.suppress(OSError):  # a memory stick has no permissions
                shutil.copymode(target, partial)
        partial.replace(target)
    except OSError as error:
        raise BadInput(msg("cannot write {path}: {cause}", path=path, cause=cause(error))) from None
    finally:
        with contextlib.suppress(OSError):
            partial.unlink()


def make_folder(folder: Path) -> None:
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except (OSError, ValueError) as error:
        raise BadInput(msg("cannot use {folder} as a folder: {cause}", folder=folder, cause=cause(error))) from None


def check_writable(folder: Path) -> None:
    """Before work whose results are to go there."""
    make_folder(folder)
    try:
        tempfile.TemporaryFile(dir=folder).close()
    except OSError as error:
        raise BadInput(msg("cannot write in {folder}: {cause}", folder=folder, cause=cause(error))) from None


def decode(data: bytes) -> str:
    """Text as editors save it."""
    import chardet  # slow to import, and most commands open no text

    encoding = chardet.detect(data, max_bytes=MOST_BYTES, include_encodings=_ENCODINGS)["encoding"]
    if encoding is None:
        raise BadInput(msg("it is neither text nor a PNG, JPEG, WebP, BMP or GIF image"))
    return data.decode(encoding, "replace")


def place(location: tuple[Any, ...]) -> str:
    return "".join(f"[{part}]" if isinstance(part, int) else f".{part}" for part in location).lstrip(".")


def explain(error: "ValidationError") -> str:
    """The first of pydantic's complaints, with its place."""
    first = error.errors()[0]
    message = complaints.worded(first)
    if first["type"] not in ("value_error", "missing") and isinstance(first["input"], str | int | float):
        message = msg("{complaint}, not {given!r}", complaint=message, given=str(first["input"])[:40])
    return msg("{place}: {cause}", place=place(first["loc"]), cause=message) if first["loc"] else message
