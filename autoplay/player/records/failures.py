"""A listener that keeps what a failure looked like. Nobody asked for it, so it keeps little, and privately."""

import contextlib
from collections.abc import Callable
from pathlib import Path

import platformdirs

from autoplay.core.errors import BadInput
from autoplay.core.messages import msg
from autoplay.player.events import Event, Finished, Found, NotFound
from autoplay.player.outcome import Status
from autoplay.player.records import dumps
from autoplay.storage import files, images
from autoplay.vision import privacy

_KEPT = 5  # failures, in the state folder


class Failures:
    """With no `folder`, they go to the state folder."""

    def __init__(self, folder: Path | None, say: Callable[[str], None]) -> None:
        self._is_ours = folder is None
        self._folder = folder or Path(platformdirs.user_state_dir("autoplay", appauthor=False), "failures")
        self._say = say
        self._found: Found | None = None

    def _keep_level(self, found: Found, end: Finished) -> None:
        answer = found.reading.to_json() | {"notes": end.level.detail, "level": end.level.number}
        path = dumps.save(self._folder, "failure", answer, privacy.around(found.frame, found.reading.box), private=True)
        last = images.encode(privacy.around(end.frame, end.place))
        files.write(path.with_name(f"{path.stem}-end.png"), last, private=True)
        self._say(msg("saved the level's frame and reading: {path} and .json", path=path.with_suffix(".png")))

    def _keep_screen(self, event: NotFound) -> None:
        answer = event.refusal.to_json() | ({"level": event.number} if event.number else {})
        picture = privacy.around(event.frame, event.place) if event.place else event.frame
        path = dumps.save(self._folder, "failure", answer, picture, private=True)
        self._say(msg("saved what was on screen: {path}", path=path.with_suffix(".png")))

    def _tidy(self) -> None:
        numbers = dumps.numbered(self._folder, "failure")
        latest = sorted(set(numbers.values()))[-_KEPT:]
        with contextlib.suppress(OSError):  # another run may be at it too
            self._folder.chmod(0o700)
            for path in [path for path, number in numbers.items() if number not in latest]:
                path.unlink()

    def __call__(self, event: Event) -> None:
        try:
            match event:
                case NotFound():
                    self._keep_screen(event)
                case Finished(level) if self._found and level.status in (Status.FAILED, Status.UNCONFIRMED):
                    self._keep_level(self._found, event)
                case _:
                    self._found = event if isinstance(event, Found) else self._found
                    return
            if self._is_ours:
                self._tidy()
        except BadInput as error:  # the failure itself matters more
            self._say(str(error))
