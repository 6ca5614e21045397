"""Saving the game's profile as play goes."""

from pathlib import Path

from autoplay import profiles
from autoplay.core.errors import BadInput
from autoplay.core.messages import msg
from autoplay.player.events import Event, Finished, Found
from autoplay.profiles import Profile
from autoplay.profiles.recognise import Warn


class Memory:
    """A listener that saves the profile whenever play has changed it."""

    def __init__(self, profile: Profile, path: Path, say: Warn) -> None:
        self._profile = profile
        self._path = path
        self._say = say
        self._saved = profile.model_dump()
        self._found: Found | None = None
        self._has_told = False

    def __call__(self, event: Event) -> None:
        if isinstance(event, Found):
            self._found = event
        elif not isinstance(event, Finished):
            return
        elif self._found and event.level.moves and self._profile.window:  # what takes no move may be no game
            profiles.note_colours(self._profile, self._found.reading, self._found.frame)
        if (now := self._profile.model_dump()) != self._saved:
            self._saved = now
            self._save()

    def _save(self) -> None:
        try:
            profiles.save(self._profile, self._path)
            news = msg("saved what was learned in {path}", path=self._path)
        except BadInput as error:  # play can go on without it
            news = msg("what was learned is not saved: {error}", error=error)
        if not self._has_told:
            self._say(news)
        self._has_told = True
