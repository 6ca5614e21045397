"""Teaching a game that is not read on sight, for the command line and the page alike."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from autoplay import profiles
from autoplay.core.errors import BadInput
from autoplay.core.geometry import Box, Frame
from autoplay.core.messages import msg
from autoplay.profiles import Profile
from autoplay.profiles.recognise import Warn
from autoplay.puzzles import registry
from autoplay.puzzles.kind import Answers, Kind, Settings
from autoplay.puzzles.reading import Reading, Refusal
from autoplay.storage import files

_LEAST_BOX = 20  # pixels


class Home(NamedTuple):
    """Where a profile is to be saved, and the one that it starts from, which may be a shipped one."""

    path: Path
    old: Path | None

    @classmethod
    def at(cls, path: Path) -> "Home":
        return cls(path, path if files.exists(path) else None)

    def profile(self) -> Profile:
        return profiles.load(self.old) if self.old else Profile()

    @property
    def name(self) -> str:
        """As --profile takes it."""
        return self.path.stem if self.path.parent == profiles.folder() else str(self.path)


@dataclass(frozen=True)
class Given:
    """What the command line has answered already."""

    home: Home | None = None
    kind: str | None = None
    answers: dict[str, str] = field(default_factory=dict)
    next: list[str] = field(default_factory=list)
    reset: list[str] = field(default_factory=list)


class Trial(NamedTuple):
    found: Reading | Refusal
    look: Settings | None = None  # what it was read by, if that was taught


@dataclass(frozen=True)
class Sample:
    """One picture of the game, with its window's titles if it has any."""

    frame: Frame
    titles: tuple[str, ...] = ()

    def own_home(self, warn: Warn) -> Home | None:
        """That of the profile which play would use or make. None with no title."""
        old = profiles.choose(profiles.fitting(self.titles, warn), self.frame, registry.named(None))
        path = profiles.home(old, self.titles[0] if self.titles else None)
        return Home(path, old) if path else None

    def board(self, box: Box) -> Box:
        box = box.overlap(Box.of(self.frame))
        if min(box.width, box.height) < _LEAST_BOX:
            raise BadInput(
                msg(
                    "the box must lie in the picture, which is {width}x{height}, and be at least {least} pixels a side",
                    width=self.frame.shape[1],
                    height=self.frame.shape[0],
                    least=_LEAST_BOX,
                )
            )
        return box

    def read(self, board: Box, profile: Profile, kind: str | None) -> Trial:
        """With nothing taught."""
        found = registry.read(self.frame, registry.named(kind), profile.calibrations)
        if isinstance(found, Reading) and not board.holds(found.box.centre):
            found = Refusal(msg("the only puzzle that can be read lies outside the box"))
        return Trial(found)

    def teach(self, board: Box, kind: Kind, answers: Mapping[str, str]) -> Trial:
        """The whole frame is then searched, as it will be in play."""
        look = kind.learn(self.frame, board, Answers(answers))
        *_, found = Refusal(msg("nothing like the examples is in the picture")), *kind.read(self.frame, look)
        return Trial(found, look)

    def save(self, trial: Trial, home: Home, next_level: list[str] | None, reset: list[str] | None) -> None:
        """An accepted reading. Whatever else the profile holds is kept, and so are actions that are given as None."""
        if not isinstance(trial.found, Reading):
            raise BadInput(msg("nothing is saved until the picture can be read"))
        profile = home.profile()
        for step in [*(next_level or ()), *(reset or ())]:
            profiles.action(step)
        profile.next = profile.next if next_level is None else next_level
        profile.reset = profile.reset if reset is None else reset
        if trial.look:
            profile.become(trial.found.puzzle.kind)
            profile.look = trial.look
        if self.titles:
            profile.window = profile.window or profiles.pattern(self.titles[0])
            profiles.note_colours(profile, trial.found, self.frame)
        profiles.save(profile, home.path)
