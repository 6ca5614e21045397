"""A listener that saves levels: each as JSON beside its frame, which is all that a fixture is."""

import json
import re
from dataclasses import replace
from datetime import datetime
from pathlib import Path
from typing import Any

from autoplay.core.errors import BadInput
from autoplay.core.geometry import Frame
from autoplay.core.messages import msg
from autoplay.player.events import Event, Finished, Found, Revised, Solved
from autoplay.player.outcome import Status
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
            raise BadInput(msg("cannot write {path}: {cause}", path=picture, cause=files.cause(error))) from None
    try:
        files.write(picture, images.encode(frame), private=private)
        _write_json(picture.with_suffix(".json"), answer, private)
    except BaseException:
        picture.unlink(missing_ok=True)
        picture.with_suffix(".json").unlink(missing_ok=True)
        raise
    return picture.with_suffix(".json")


class Dumps:
    """A level is saved as soon as it is found, and its JSON again once it has been played. A guess must be cleared."""

    def __init__(self, folder: Path, title: str = "") -> None:
        files.make_folder(folder)
        self._folder = folder
        self._title = title
        self._number = 0  # of the last level that was saved
        self._found: Found | None = None
        self._path: Path | None = None
        self._notes: dict[str, Any] = {}  # what is saved beside its reading

    def _save(self, found: Found) -> None:
        answer = found.reading.to_json() | self._notes
        if self._path:
            _write_json(self._path, answer)
        else:  # a level that was not saved leaves a gap
            self._path = save(self._folder, "level", answer, found.frame, skip=max(0, found.number - self._number - 1))
            self._number = found.number

    def __call__(self, event: Event) -> None:
        match event:
            case Found(number, reading):
                if number == self._number and self._path:  # that deal was only for show, before the game began
                    self._path.unlink(missing_ok=True)
                    self._path.with_suffix(".png").unlink(missing_ok=True)
                self._found, self._path = event, None
                self._notes = {"title": self._title, "time": datetime.now().astimezone().isoformat(timespec="seconds")}
                if not reading.is_guess:
                    self._save(event)
            case Solved(_, solution):
                self._notes.setdefault("solution", solution.to_json())
            case Revised(reading, solution) if self._found:
                self._found = replace(self._found, reading=reading)
                self._notes["solution"] = solution.to_json()
            case Finished(level) if self._found and (self._path or level.status is Status.CLEARED):
                self._notes["outcome"] = {
                    "status": level.status,
                    "detail": level.detail,
                    "moves": level.moves,
                    "seconds": round(level.seconds, 3),
                }
                self._save(self._found)
