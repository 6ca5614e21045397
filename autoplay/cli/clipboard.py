"""What the user has copied: files, a picture or text."""

import os
import sys
import warnings
from pathlib import Path
from urllib.parse import urlsplit
from urllib.request import url2pathname

import pyperclip
from PIL import Image, ImageGrab, UnidentifiedImageError

from autoplay.core.errors import BadInput, DesktopError
from autoplay.core.geometry import Frame
from autoplay.puzzles import documents
from autoplay.puzzles.reading import Puzzle
from autoplay.storage import files, images

_FILE_MANAGERS_WORDS = ("x-special/nautilus-clipboard", "copy", "cut")  # on lines of their own, before the files


def _missing_tool() -> DesktopError:
    package = "wl-clipboard" if os.environ.get("WAYLAND_DISPLAY") else "xclip"
    return DesktopError(f"reading the clipboard needs {package}: install it, as with `sudo apt install {package}`")


def _text() -> str:
    try:
        return pyperclip.paste() or ""
    except (pyperclip.PyperclipException, UnicodeDecodeError):  # no tool, which `copied` tells of, or no text
        return ""


def _picture_or_files() -> Frame | list[str] | None:
    """Raises NotImplementedError where Linux has no tool for it."""
    if sys.platform == "darwin":  # Pillow would give a copied file's icon
        import AppKit

        if names := AppKit.NSPasteboard.generalPasteboard().propertyListForType_("NSFilenamesPboardType"):
            return list(map(str, names))
    try:
        with warnings.catch_warnings(action="ignore"):
            found = ImageGrab.grabclipboard()
    except UnidentifiedImageError:  # some programs hand over their text, whatever is asked for
        return None
    except ChildProcessError as error:
        raise DesktopError(f"the clipboard cannot be read: {error}") from None
    except (OSError, SyntaxError, Image.DecompressionBombError) as error:
        raise BadInput(f"the picture on the clipboard cannot be read: {error}") from None
    return images.from_pillow(found) if isinstance(found, Image.Image) else found


def _named_files(text: str) -> list[str]:
    """Linux's file managers copy a path or a file: address to a line, and Windows' "Copy as path" quotes each."""
    lines = [line.strip().strip('"') for line in text.splitlines()]
    names = [line for line in lines if line and line not in _FILE_MANAGERS_WORDS]
    paths = [url2pathname(urlsplit(name).path) if name.startswith("file:/") else name for name in names]
    are_files = all(Path(path).is_absolute() and path.strip("/") and files.exists(path) for path in paths)
    return paths if are_files else []


def _is_a_table(text: str) -> bool:
    """A spreadsheet copies its cells both as text and as a picture, and the text is the surer."""
    try:
        return "\t" in text and all(isinstance(found, Puzzle) for found in documents.parse(text))
    except BadInput:
        return False


def copied() -> list[str] | Frame | str:
    """The names of files, a picture or text."""
    if sys.platform == "linux" and not (os.environ.get("DISPLAY") or os.environ.get("WAYLAND_DISPLAY")):
        raise DesktopError("there is no clipboard, since DISPLAY is not set; give the puzzle as text or as a file")
    text = _text()
    if names := _named_files(text):
        return names
    try:
        found = None if _is_a_table(text) else _picture_or_files()
    except NotImplementedError:
        if not text.strip():
            raise _missing_tool() from None
        found = None
    if found is None and not text.strip():
        raise BadInput("the clipboard holds no picture, file or text; copy a screenshot or a typed puzzle first")
    return text if found is None else found
