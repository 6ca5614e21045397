"""Which profile is this game's: by the window's title, and then by how the game looks."""

from collections.abc import Callable, Sequence
from pathlib import Path

from autoplay.core.errors import BadInput
from autoplay.core.geometry import Frame
from autoplay.core.messages import msg
from autoplay.profiles import colours, store, titles
from autoplay.profiles.model import Profile
from autoplay.puzzles import registry
from autoplay.puzzles.kind import Kind
from autoplay.puzzles.reading import Reading

_MOST_PALETTES = 8  # some games have a theme for each level

Warn = Callable[[str], None]


def fitting(names: Sequence[str], warn: Warn) -> dict[Path, Profile]:
    """Those that fit any of a window's titles, the user's first. A faulty one stops us only if it may be ours."""
    found = {}
    for path in store.paths() if names else []:
        try:
            profile = store.load(path)
        except BadInput as error:
            if any(store.seems_to_be_for(path, title) for title in names):
                raise
            warn(msg("skipped a faulty {profile}", profile=error))
            continue
        if profile.window and any(titles.fits(title, profile.window) for title in names):
            found[path] = profile
    return found


def _likeness(profile: Profile, reading: Reading, frame: Frame) -> float:
    palette = colours.palette(frame, reading.box)
    return max((colours.likeness(palette, known) for known in profile.colours), default=0)


def choose(candidates: dict[Path, Profile], frame: Frame, kinds: Sequence[Kind]) -> Path | None:
    """The one that looks most like this frame; or else the first that has no colours, and so goes by title alone."""
    likenesses = {}
    for path, profile in candidates.items():
        found = registry.read(frame, kinds, profile.calibrations) if profile.colours else None
        if isinstance(found, Reading):
            likenesses[path] = _likeness(profile, found, frame)
    if likenesses and max(likenesses.values()) >= colours.SAME_GAME:
        return max(likenesses, key=likenesses.__getitem__)
    return next((path for path, profile in candidates.items() if not profile.colours), None)


def note_colours(profile: Profile, reading: Reading, frame: Frame) -> None:
    """This level is of the profile's game."""
    palette = colours.palette(frame, reading.box)
    if palette and _likeness(profile, reading, frame) < colours.SAME_GAME:
        profile.colours = [*profile.colours, palette][-_MOST_PALETTES:]
