"""A listener that saves levels: each as JSON beside its frame, which is all that a fixture is."""

import json
import re
from datetime import datetime
from pathlib import Path
from typing import Any

from autoplay.core.errors import BadInput
from autoplay.core.geometry import Frame
from autoplay.player.events import Event, Finished, Found, Solved
from autoplay.storage import files, images


def _write_json(path: Path, answer: dict[str, Any], private: bool = False) -> None:
    files.write(path, json.dumps(answer).encode() + b"\n", private=private)


def numbered(folder: Path, stem: str) -> dict[Path, int]:
    return {path: int(match[1]) for path in folder.iterdir() if (match := re.match(rf"{stem}-(\d+)", path.name))}


def save(folder: Path, stem: str, answer: dict[str, Any], frame: Frame, private: bool = False, skip: int = 0) -> Path:
    """Under the next free number, less so many to `skip`. Returns the JSON's path."""
    files.make_folder(folder)
    number = max(numbered(folder, stem).values(), default=0) + skip
    while True:
        number += 1
        picture = folder / f"{stem}-{number:04}.png"
        try:
            picture.touch(exist_ok=False)  # claims the number, against another run in the same folder
            break
        except FileExistsError:
            continue
        except OSError as error:
            raise BadInput(f"cannot write {picture}: {error.strerror}") from None
    try:
        files.write(picture, images.encode(frame), private=private)
        _write_json(picture.with_suffix(".json"), answer, private)
    except BaseException:
        picture.unlink(missing_ok=True)
        picture.with_suffix(".json").unlink(missing_ok=True)
        raise
    return picture.with_suffix(".json")


class Dumps:
    """A level is saved as soon as it is found, and its JSON again once it has been played."""

    def __init__(self, folder: Path, title: str = "") -> None:
        files.make_folder(folder)
        self._folder = folder
        self._title = title
        self._number = 0
        self._path: Path | None = None
        self._answer: dict[str, Any] = {}

    def __call__(self, event: Event) -> None:
        match event:
            case Found(number, reading, frame):
                if number == self._number and self._path:  # that deal was only for show, before the game began
                    self._path.unlink(missing_ok=True)
                    self._path.with_suffix(".png").unlink(missing_ok=True)
                now = datetime.now().astimezone().isoformat(timespec="seconds")
                self._answer = reading.to_json() | {"title": self._title, "time": now}
                self._path = save(self._folder, "level", self._answer, frame, skip=max(0, number - self._number - 1))
                self._number = number  # one that could not be read leaves a gap
            case Solved(_, solution):
                self._answer.setdefault("solution", solution.to_json())
            case Finished(level) if self._path:
                outcome = {
                    "status": level.status,
                    "detail": level.detail,
                    "moves": level.moves,
                    "seconds": round(level.seconds, 3),
                }
                _write_json(self._path, self._answer | {"outcome": outcome})
