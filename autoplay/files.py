"""Reading and writing files so that a failure names its cause and leaves nothing half done."""

import contextlib
import os
import tempfile
import uuid
from pathlib import Path
from typing import TYPE_CHECKING, Any

from autoplay.errors import BadInput

if TYPE_CHECKING:
    from pydantic import ValidationError

MOST_BYTES = 200_000_000  # above any 50-megapixel image
# A puzzle is too short to tell a hundred encodings apart.
_ENCODINGS = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "gb18030", "cp1252")


def exists(name: str | Path) -> bool:
    return os.path.exists(name)  # noqa: PTH110 (Path's own raises on an overlong name)


def read(path: Path) -> bytes:
    try:
        with path.open("rb") as file:
            data = file.read(MOST_BYTES + 1)
    except (OSError, ValueError) as error:
        cause = "it is a folder" if exists(path) and path.is_dir() else getattr(error, "strerror", None) or error
        raise BadInput(f"cannot be opened: {cause}") from None
    if len(data) > MOST_BYTES:
        raise BadInput(f"the file is larger than {MOST_BYTES // 10**6} MB")
    return data


def write(path: Path, data: bytes | memoryview) -> None:
    """Afterwards the file is whole, or as it was before."""
    partial = path.parent / f".{uuid.uuid4().hex}.partial"
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with partial.open("wb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        partial.replace(path)
    except OSError as error:
        raise BadInput(f"cannot write {path}: {error.strerror or error}") from None
    finally:
        with contextlib.suppress(OSError):
            partial.unlink()


def make_folder(folder: Path) -> None:
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except (OSError, ValueError) as error:
        raise BadInput(f"cannot use {folder} as a folder: {getattr(error, 'strerror', None) or error}") from None


def check_writable(folder: Path) -> None:
    """Before work whose results are to go there."""
    make_folder(folder)
    try:
        tempfile.TemporaryFile(dir=folder).close()
    except OSError as error:
        raise BadInput(f"cannot write in {folder}: {error.strerror or error}") from None


def decode(data: bytes) -> str:
    """Text as editors save it."""
    import chardet  # slow to import, and most commands open no text

    encoding = chardet.detect(data, max_bytes=MOST_BYTES, include_encodings=_ENCODINGS)["encoding"]
    if encoding is None:
        raise BadInput("it is neither text nor a PNG, JPEG, WebP, BMP or GIF image")
    return data.decode(encoding, "replace")


def place(location: tuple[Any, ...]) -> str:
    return "".join(f"[{part}]" if isinstance(part, int) else f".{part}" for part in location).lstrip(".")


def explain(error: "ValidationError") -> str:
    """The first of pydantic's complaints, with its place."""
    first = error.errors()[0]
    message = first["msg"].removeprefix("Value error, ")
    if first["type"] not in ("value_error", "missing") and isinstance(first["input"], str | int | float):
        message += f", not {str(first['input'])[:40]!r}"
    return f"{place(first['loc'])}: {message}" if first["loc"] else message
