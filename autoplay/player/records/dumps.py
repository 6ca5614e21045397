"""Listeners that save levels: each as JSON beside its frame, which is all that a fixture is."""

import json
import re
from collections.abc import Callable
from pathlib import Path
from typing import Any

import platformdirs

from autoplay import files, images
from autoplay.errors import BadInput
from autoplay.geometry import Frame
from autoplay.player.events import Event, Finished, Found, NotFound
from autoplay.player.outcome import Status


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
        files.write(picture.with_suffix(".json"), json.dumps(answer).encode() + b"\n")
    except BaseException:
        picture.unlink(missing_ok=True)
        picture.with_suffix(".json").unlink(missing_ok=True)
        raise
    return picture.with_suffix(".json")


class Dumps:
    def __init__(self, folder: Path) -> None:
        files.make_folder(folder)
        self.folder = folder

    def __call__(self, event: Event) -> None:
        if isinstance(event, Found):
            save(self.folder, "level", event.reading.to_json(), event.frame)


class Failures:
    """Keeps what a failure looked like, and says where."""

    def __init__(self, folder: Path | None, say: Callable[[str], None]) -> None:
        self.folder = folder or Path(platformdirs.user_state_dir("autoplay", appauthor=False), "failures")
        self.say = say
        self.found: Found | None = None

    def __call__(self, event: Event) -> None:
        try:
            if isinstance(event, Found):
                self.found = event
            elif isinstance(event, NotFound):
                path = save(self.folder, "failure", event.refusal.to_json(), event.frame)
                self.say(f"saved what was on screen: {path.with_suffix('.png')}")
            elif (
                isinstance(event, Finished)
                and self.found
                and not event.level.ok
                and event.level.status is not Status.STOPPED
            ):
                path = save(
                    self.folder,
                    "failure",
                    self.found.reading.to_json() | {"notes": event.level.detail},
                    self.found.frame,
                )
                files.write(path.with_name(f"{path.stem}-end.png"), images.encode(event.frame))
                self.say(f"saved the level's frame and reading: {path.with_suffix('.png')} and .json")
        except BadInput as error:  # the failure itself matters more
            self.say(str(error))
