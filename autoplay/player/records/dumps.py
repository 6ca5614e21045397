"""Listeners that save levels: each as JSON beside its frame, which is all that a fixture is."""

import json
import re
from collections.abc import Callable
from datetime import datetime
from pathlib import Path
from typing import Any

import platformdirs

from autoplay import files, images
from autoplay.errors import BadInput
from autoplay.geometry import Frame
from autoplay.player.events import Event, Finished, Found, NotFound, Solved
from autoplay.player.outcome import Status


def _write_json(path: Path, answer: dict[str, Any]) -> None:
    files.write(path, json.dumps(answer).encode() + b"\n")


def save(folder: Path, stem: str, answer: dict[str, Any], frame: Frame) -> Path:
    """Under the next free number. Returns the JSON's path."""
    files.make_folder(folder)
    numbers = [int(match[1]) for path in folder.iterdir() if (match := re.match(rf"{stem}-(\d+)", path.name))]
    number = max(numbers, default=0)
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
        files.write(picture, images.encode(frame))
        _write_json(picture.with_suffix(".json"), answer)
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
        self._path: Path | None = None
        self._answer: dict[str, Any] = {}

    def __call__(self, event: Event) -> None:
        match event:
            case Found(_, reading, frame):
                now = datetime.now().astimezone().isoformat(timespec="seconds")
                self._answer = reading.to_json() | {"title": self._title, "time": now}
                self._path = save(self._folder, "level", self._answer, frame)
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


class Failures:
    """Keeps what a failure looked like, and says where."""

    def __init__(self, folder: Path | None, say: Callable[[str], None]) -> None:
        self._folder = folder or Path(platformdirs.user_state_dir("autoplay", appauthor=False), "failures")
        self._say = say
        self._found: Found | None = None

    def _keep_level(self, found: Found, end: Finished) -> None:
        path = save(self._folder, "failure", found.reading.to_json() | {"notes": end.level.detail}, found.frame)
        files.write(path.with_name(f"{path.stem}-end.png"), images.encode(end.frame))
        self._say(f"saved the level's frame and reading: {path.with_suffix('.png')} and .json")

    def __call__(self, event: Event) -> None:
        try:
            match event:
                case Found():
                    self._found = event
                case NotFound(refusal, frame):
                    path = save(self._folder, "failure", refusal.to_json(), frame)
                    self._say(f"saved what was on screen: {path.with_suffix('.png')}")
                case Finished(level) if self._found and level.status in (Status.FAILED, Status.UNCONFIRMED):
                    self._keep_level(self._found, event)
        except BadInput as error:  # the failure itself matters more
            self._say(str(error))
