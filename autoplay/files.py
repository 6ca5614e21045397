"""Reading and writing files so that a failure names its cause and leaves nothing half done."""

import codecs
import contextlib
import os
import tempfile
import uuid
from pathlib import Path
from typing import Any

from pydantic import ValidationError

from autoplay.errors import BadInput

MOST_BYTES = 200_000_000  # above any 50-megapixel image


def read(path: Path) -> bytes:
    try:
        with path.open("rb") as file:
            data = file.read(MOST_BYTES + 1)
    except (OSError, ValueError) as error:
        cause = "it is a folder" if path.is_dir() else getattr(error, "strerror", None) or error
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
    except OSError as error:
        raise BadInput(f"cannot use {folder} as a folder: {error.strerror or error}") from None


def check_writable(folder: Path) -> None:
    """Before work whose results are to go there."""
    make_folder(folder)
    try:
        tempfile.TemporaryFile(dir=folder).close()
    except OSError as error:
        raise BadInput(f"cannot write in {folder}: {error.strerror or error}") from None


def decode(data: bytes) -> str:
    """Text as editors save it: UTF-8, UTF-16 or UTF-32, or a Chinese or Western Windows code page."""
    if data.startswith((codecs.BOM_UTF32_LE, codecs.BOM_UTF32_BE)):
        encodings = ["utf-32"]
    elif data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        encodings = ["utf-16"]
    elif b"\0" in data[:200]:
        encodings = ["utf-16-be" if data[:200:2].count(0) > data[1:200:2].count(0) else "utf-16-le"]
    else:
        encodings = ["utf-8-sig", "gb18030", "cp1252"]
    for encoding in encodings:
        with contextlib.suppress(UnicodeError):
            text = data.decode(encoding)
            if not any(char < "\t" for char in text[:2000]):
                return text
    raise BadInput("it is neither text nor a PNG, JPEG, WebP, BMP or GIF image")


def place(location: tuple[Any, ...]) -> str:
    return "".join(f"[{part}]" if isinstance(part, int) else f".{part}" for part in location).lstrip(".")


def explain(error: ValidationError) -> str:
    """The first of pydantic's complaints, with its place."""
    first = error.errors()[0]
    message = first["msg"].removeprefix("Value error, ")
    if first["type"] not in ("value_error", "missing") and isinstance(first["input"], str | int | float):
        message += f", not {str(first['input'])[:40]!r}"
    return f"{place(first['loc'])}: {message}" if first["loc"] else message
