"""A listener that keeps the latest of a run, and makes of it an archive that a person can send with a complaint."""

import contextlib
import dataclasses
import io
import itertools
import json
import os
import platform
import threading
import time
import zipfile
from collections import deque
from collections.abc import Iterable, Iterator
from datetime import UTC, datetime
from importlib import metadata
from typing import Any, Generic, NamedTuple, TypeVar

from autoplay.core.geometry import Box, Frame
from autoplay.core.gestures import Drag, Gesture
from autoplay.core.messages import Message, msg, plural
from autoplay.player.events import Event, Finished, Found, Note, NotFound, Performed, Revised, Solved, Summary, Working
from autoplay.player.records.anonymous import scrubbed, without_titles
from autoplay.puzzles.reading import Puzzle, Reading, Refusal
from autoplay.storage import images
from autoplay.vision import privacy

FORMAT = 1
_PACKAGES = "autoplay numpy opencv-python onnxruntime rapidocr numba scipy pillow pydantic mss pyautogui playwright"
_MOST_PICTURES = 8
_MOST_PICTURE_BYTES = 3 * images.MOST_PIXELS  # so that any one picture that can be opened fits
_MOST_LINES, _LONGEST_LINE = 2000, 4000  # characters; a traceback is one line
_MOST_GESTURES, _MOST_POINTS = 5000, 100_000
_MOST_TEXTS, _LONGEST_TEXT = 5, 200_000

Item = TypeVar("Item")


@dataclasses.dataclass(frozen=True)
class Part:
    name: str  # in the archive
    about: Message
    data: bytes


class _Latest(Generic[Item]):
    """The oldest items go when there are too many, or when their sizes add up to too much."""

    def __init__(self, most: int, most_size: float = float("inf")) -> None:
        self._most, self._room = most, most_size
        self._items: deque[tuple[Item, int]] = deque()
        self._lock = threading.Lock()

    def add(self, item: Item, size: int = 0) -> None:
        with self._lock:
            self._items.append((item, size))
            self._room -= size
            while self._room < 0 or len(self._items) > self._most:
                self._room += self._items.popleft()[1]

    def all(self) -> list[Item]:
        with self._lock:
            return [item for item, _ in self._items]


class _Picture(NamedTuple):
    stem: str
    about: Message
    frame: Frame
    board: Box | None  # all but this and its margin is painted out
    found: Reading | Puzzle | Refusal | None
    notes: dict[str, Any]

    def parts(self) -> Iterator[Part]:
        picture = privacy.around(self.frame, self.board) if self.board else self.frame
        about = msg("{picture} (only the board and its margin)", picture=self.about) if self.board else self.about
        yield Part(f"{self.stem}.png", about, images.encode(picture))
        answer = (self.found.to_json() if self.found else {}) | self.notes
        answer |= {key: scrubbed(without_titles(answer[key])) for key in ("reason", "detail") if key in answer}
        yield Part(f"{self.stem}.json", msg("What was made of that picture"), _json(answer))


def _json(value: object) -> bytes:
    return json.dumps(value, ensure_ascii=False, default=float).encode(errors="backslashreplace") + b"\n"


def _text(text: str) -> bytes:
    return scrubbed(text).encode(errors="backslashreplace")


def _clipped(text: str, longest: int) -> str:
    """Between words if it can be, since half of an address or a name would not be known for one."""
    return text if len(text) <= longest else "".join(text[:longest].rsplit(maxsplit=1)[:1]) + " [cut short]"


def _versions() -> dict[str, str]:
    found = {"python": platform.python_version()}
    for name in _PACKAGES.split():
        with contextlib.suppress(metadata.PackageNotFoundError):
            found[name] = metadata.version(name)
    return found


def _system() -> dict[str, Any]:
    return {"system": scrubbed(platform.platform()), "machine": platform.machine(), "cores": os.cpu_count()}


class Problem:
    """Any thread may call it. It only holds on to what it is given: all the work is done by `parts`."""

    def __init__(self) -> None:
        self._began, self._began_at = time.monotonic(), datetime.now(UTC)
        self._log: _Latest[tuple[float, str]] = _Latest(_MOST_LINES)
        self._gestures: _Latest[tuple[float, Gesture]] = _Latest(_MOST_GESTURES, _MOST_POINTS)
        self._pictures: _Latest[_Picture] = _Latest(_MOST_PICTURES, _MOST_PICTURE_BYTES)
        self._texts: _Latest[tuple[str, str]] = _Latest(_MOST_TEXTS)
        self._numbers = itertools.count(1)  # so that a part keeps its name as others come and go
        self._working_on = ""

    def _now(self) -> float:
        return round(time.monotonic() - self._began, 3)

    def _write(self, label: str, text: str) -> None:
        self._log.add((self._now(), f"{label}: {_clipped(without_titles(text), _LONGEST_LINE)}"))

    def _keep(
        self,
        about: Message,
        frame: Frame,
        board: Box | None,
        found: Reading | Puzzle | Refusal | None,
        **notes: Any,
    ) -> None:
        stem = f"frame-{next(self._numbers):04}"
        self._pictures.add(_Picture(stem, about, frame, board, found, notes | {"time": self._now()}), frame.nbytes)

    def __call__(self, event: Event) -> None:
        match event:
            case Performed(gesture):
                self._gestures.add((self._now(), gesture), len(gesture.points) if isinstance(gesture, Drag) else 1)
            case Working(what, None) if what != self._working_on:  # a share comes with every move
                self._working_on = what
                self._write("working", what)
            case Note(text):
                self._write("note", text)
            case Found(number, reading, frame):
                self._write(f"level {number}", f"read as {reading.puzzle.kind}, confidence {reading.confidence:.3f}")
                self._keep(
                    msg("Level {number} as it was found", number=number), frame, reading.box, reading, level=number
                )
            case Solved(_, solution):
                self._write("solver", "found a solution" if solution.solvable else solution.reason)
            case Revised():
                self._write("note", "the level was cleared as another puzzle than was read, or by another solution")
            case Finished(level, frame, place):
                self._write(f"level {level.number} {level.status}, moves {level.moves}", level.detail)
                about = msg("Level {number} as it ended", number=level.number)
                self._keep(about, frame, place, None, level=level.number, status=level.status, detail=level.detail)
            case NotFound(refusal, frame, place, number):
                self._write("not read", refusal.reason)
                self._keep(msg("The game's window when no puzzle could be read"), frame, place, refusal, level=number)
            case Summary():
                self._write(
                    f"end, cleared {event.cleared} of {len(event.levels) + len(event.unreadable)}", event.reason
                )

    def note_error(self, text: str) -> None:
        self._write("error", text)

    def add_picture(self, frame: Frame, found: Reading | Puzzle | Refusal) -> None:
        self._write("picture", found.reason if isinstance(found, Refusal) else "read")
        self._keep(msg("The picture that you gave"), frame, found.box if isinstance(found, Reading) else None, found)

    def add_text(self, text: str, outcome: str) -> None:
        name = f"text-{next(self._numbers):04}.txt"
        self._write(name, outcome)
        self._texts.add((name, _clipped(text, _LONGEST_TEXT)))

    def parts(self) -> list[Part]:
        """Of texts and of pictures, the latest comes first."""
        lines = "".join(f"{seconds:9.3f} {line}\n" for seconds, line in self._log.all())
        log = f"Seconds since {self._began_at:%Y-%m-%d %H:%M:%S} UTC\n{lines}"
        parts = [
            Part("format.json", msg("The version of this archive's format"), _json({"format": FORMAT})),
            Part("versions.json", msg("The versions of autoplay, Python and the main libraries"), _json(_versions())),
            Part("system.json", msg("The operating system, and the kind of processor"), _json(_system())),
            Part("log.txt", msg("What autoplay said, and when"), _text(log)),
        ]
        if gestures := self._gestures.all():
            rows = ({"time": at, "gesture": type(one).__name__.lower(), **vars(one)} for at, one in gestures)
            about = plural("{count} gesture that autoplay sent", "{count} gestures that autoplay sent", len(gestures))
            parts.append(Part("gestures.jsonl", about, b"".join(map(_json, rows))))
        parts += [Part(name, msg("The text that you gave"), _text(text)) for name, text in reversed(self._texts.all())]
        return parts + [part for picture in reversed(self._pictures.all()) for part in picture.parts()]


def archive(parts: Iterable[Part]) -> bytes:
    """A zip of just these."""
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as zipped:
        for part in parts:
            zipped.writestr(part.name, part.data)
    return buffer.getvalue()
