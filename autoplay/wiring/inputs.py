"""Whatever a user hands over -> puzzles: files, bytes, pictures and text."""

from __future__ import annotations

import os
import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np
from PIL import Image

from autoplay.core.errors import AutoplayError, BadInput, NoPuzzle
from autoplay.core.geometry import Frame
from autoplay.core.messages import msg
from autoplay.puzzles import documents, registry
from autoplay.puzzles.reading import Puzzle, Refusal
from autoplay.puzzles.typed.document import LIKELY, Document, Say
from autoplay.puzzles.typed.text import has_a_word
from autoplay.storage import files, images

if TYPE_CHECKING:
    from autoplay.profiles import Profile

_LONG = 100_000  # bytes. Telling encodings apart takes 30 MB, which a long figure needs
SUFFIXES = (".json", ".jsonl", ".txt", ".csv", ".tsv", ".dot", ".gv", ".graphml", *images.SUFFIXES)


@dataclass(frozen=True)
class Given:
    puzzle: Puzzle | AutoplayError
    frame: Frame | None = None  # that it was read in


def frame_of(image: object) -> Frame:
    if isinstance(image, np.ndarray):
        return images.as_frame(image)
    if isinstance(image, Image.Image):
        return images.from_pillow(image)
    if isinstance(image, bytes | bytearray | memoryview):
        return images.decode(bytes(image))
    if not isinstance(image, str | os.PathLike):
        raise BadInput(msg("an image is a path, bytes, a PIL image or an array, not {type}", type=type(image).__name__))
    try:
        return images.load(Path(os.fsdecode(image)))
    except BadInput as error:
        raise BadInput(msg("{path}: {error}", path=str(image), error=error)) from None


def profile_named(name: str | None) -> Profile:
    from autoplay import profiles  # typed puzzles need none

    return profiles.load(profiles.locate(name)) if name else profiles.Profile()


def read(frame: Frame, kind: str | None, profile: str | None) -> Puzzle:
    kinds = registry.named(kind)
    found = profile_named(profile).read(frame, kinds)
    if isinstance(found, Refusal):
        raise NoPuzzle(found.reason)
    return found.puzzle


def _is_in_rows(argument: str) -> bool:
    """As ABBC/ABBC/DEEF/F.GH, which has the slashes and even the suffix of a path. One row may have a slip."""
    lengths = [len(row) for row in re.split(r"[/\s]+", argument)]
    alike = Counter(lengths).most_common(1)[0][1]
    if alike < max(3, len(lengths) - 1) or argument.startswith("/") or argument.lower().endswith(SUFFIXES):
        return False
    # Folders are often as long as each other too, and book/look/room looks like a puzzle by chance.
    may_be_words = len(lengths) < 5 and re.search("[a-z]{3}", argument)
    if may_be_words or re.search(r"[\[({]", argument):
        return all(isinstance(found, Puzzle) for found in documents.parse(argument))
    return any(kind.likeness(Document(argument)) >= LIKELY for kind in registry.KINDS.values())


def is_typed(argument: str) -> bool:
    """Whether it is a puzzle itself, and not the name of a file that is there or was meant to be."""
    is_like_a_name = re.search(r"\.[A-Za-z]\w{1,4}$|\\", argument) or (
        has_a_word(argument) and not re.search(r"[\s,;>\[{→]", argument)
    )
    return (not is_like_a_name or _is_in_rows(argument)) and not files.exists(argument)


def in_bytes(
    data: bytes, kind: str | None, profile: str | None, say: Say, is_named_an_image: bool = False
) -> Iterator[Given]:
    if is_named_an_image or images.is_image(data):
        frame = images.decode(data)
        yield Given(read(frame, kind, profile), frame)
    else:
        is_long_and_plain = len(data) > _LONG and data.isascii() and b"\0" not in data
        yield from map(Given, documents.parse(data.decode() if is_long_and_plain else files.decode(data), kind, say))


def in_file(path: Path, kind: str | None, profile: str | None, say: Say) -> Iterator[Given]:
    return in_bytes(files.read(path), kind, profile, say, path.suffix.lower() in images.SUFFIXES)
