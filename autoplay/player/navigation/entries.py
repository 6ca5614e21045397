"""Which entry of a list to take. It is pure."""

import functools
from dataclasses import dataclass
from itertools import groupby

from autoplay.core.geometry import Box


@dataclass(frozen=True, kw_only=True)
class Entry:
    number: int  # its own, or else its place
    name: str
    box: Box
    is_done: bool = False  # by a tick or a star
    stars: int = 0
    is_barred: bool = False  # by a padlock or a price
    is_dim: bool = False  # beside those before it
    is_grey: bool = False
    look: int = 0  # the same for entries of the same colours

    @property
    def may_be_locked(self) -> bool:
        return self.is_barred or self.is_dim or self.is_grey


@dataclass(frozen=True)
class Listing:
    entries: tuple[Entry, ...]
    is_numbered: bool = True
    is_plain: bool = True  # if not, nothing but the order of its numbers says that it is a list
    has_thumbnails: bool = False
    heading: Box | None = None
    is_new: bool = True  # it was not there in play

    @property
    def box(self) -> Box:
        return functools.reduce(Box.joined, (entry.box for entry in self.entries))

    @property
    def may_be_rated(self) -> bool:
        """Stars on every card, in differing numbers, may tell how hard each level is."""
        counts = {entry.stars for entry in self.entries}
        return 0 not in counts and len(counts) > 1

    @property
    def has_marks(self) -> bool:
        return any(entry.is_done or entry.is_barred for entry in self.entries)


def _first_by_look(unlocked: list[Entry], are_some_locked: bool) -> Entry:
    """With no ticks or stars, finished levels may still have a colour of their own."""
    runs = [list(run) for _, run in groupby(unlocked, key=lambda entry: entry.look)]
    if len(runs) in (2, 3):  # done, and open; or done, current, and the rest
        return runs[1][0] if len(runs[1]) == 1 or not are_some_locked else unlocked[-1]
    return unlocked[-1] if are_some_locked else unlocked[0]


def _is_over(entry: Entry, played: int | None) -> bool:
    return entry.is_done or (played is not None and entry.number <= played)


def open_entry(listing: Listing, played: int | None) -> Entry | None:
    """The first that is open and not done. `played` is the number up to which this run has come."""
    left = [entry for entry in listing.entries if not _is_over(entry, played)]
    unlocked = [entry for entry in left if not entry.may_be_locked]
    follows_a_finished_one = bool(left) and left[0] is not listing.entries[0]
    if follows_a_finished_one and not (left[0].is_barred or left[0].is_dim):
        return left[0]  # it is grey only beside the colour of those
    if not unlocked or not listing.is_numbered or len(left) < len(listing.entries):
        return next(iter(unlocked), None)
    return _first_by_look(unlocked, are_some_locked=unlocked[-1] is not listing.entries[-1])


def is_all_done(listing: Listing, played: int | None) -> bool:
    return all(_is_over(entry, played) for entry in listing.entries)
