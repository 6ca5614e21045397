"""Which entry of a list to take. It is pure."""

from dataclasses import dataclass
from itertools import groupby

from autoplay.core.geometry import Box


@dataclass(frozen=True, kw_only=True)
class Entry:
    number: int  # its own, or else its place
    name: str
    box: Box
    is_done: bool = False  # by a tick or a star
    is_barred: bool = False  # by a padlock or a price
    is_dim: bool = False  # beside those before it
    is_grey: bool = False
    look: int = 0  # the same for entries of the same colours


@dataclass(frozen=True)
class Listing:
    entries: tuple[Entry, ...]
    is_numbered: bool = True
    is_plain: bool = True  # if not, it is only numbers in their order, as a solved board is
    has_thumbnails: bool = False


def _first_by_look(unlocked: list[Entry], are_some_locked: bool) -> Entry:
    """With no ticks or stars, finished levels may still have a colour of their own."""
    runs = [list(run) for _, run in groupby(unlocked, key=lambda entry: entry.look)]
    if len(runs) in (2, 3):  # done, and open; or done, current, and the rest
        return runs[1][0] if len(runs[1]) == 1 or not are_some_locked else unlocked[-1]
    return unlocked[-1] if are_some_locked else unlocked[0]


def open_entry(listing: Listing, played: int | None) -> Entry | None:
    """The first that is open and not done. `played` is the number up to which this run has come."""
    entries = listing.entries
    left = [entry for entry in entries if not entry.is_done and (played is None or entry.number > played)]
    if not left:
        return None
    if left[0] is not entries[0] or any(entry.is_done for entry in entries):
        # What follows a finished level is open, even if it has lost the colour of those.
        is_its_turn = left[0] is not entries[0] and not left[0].is_barred
        usable = [entry for entry in left if not (entry.is_barred or entry.is_dim or entry.is_grey)]
        return left[0] if is_its_turn and not left[0].is_dim else next(iter(usable), None)
    unlocked = [entry for entry in left if not (entry.is_barred or entry.is_dim or entry.is_grey)]
    if not unlocked or not listing.is_numbered:
        return next(iter(unlocked), None)
    return _first_by_look(unlocked, are_some_locked=unlocked[-1] is not entries[-1])


def is_all_done(listing: Listing, played: int | None) -> bool:
    return all(entry.is_done or (played is not None and entry.number <= played) for entry in listing.entries)
