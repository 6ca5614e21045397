"""How a level ends."""

import enum
from dataclasses import dataclass

from autoplay.core.messages import Message, msg


class Status(enum.StrEnum):
    CLEARED = "cleared"
    UNCONFIRMED = "played, not confirmed"
    FAILED = "failed"
    STOPPED = "stopped"
    NOT_PLAYED = "solved, not played"

    @property
    def label(self) -> Message:
        return _LABELS[self]


_LABELS = {
    Status.CLEARED: msg("cleared"),
    Status.UNCONFIRMED: msg("played, not confirmed"),
    Status.FAILED: msg("failed"),
    Status.STOPPED: msg("stopped"),
    Status.NOT_PLAYED: msg("solved, not played"),
}


@dataclass(frozen=True)
class Outcome:
    status: Status
    detail: str


class Unplayable(Exception):
    """The level cannot be played on."""


class Replaced(Exception):
    """A level that only repeated the last has given way to another."""


class Stuck(Exception):
    """This attempt at the level has come to nothing. Another may do better."""

    def __init__(self, reason: str, at_dead_end: bool = False) -> None:
        self.reason = reason
        self.at_dead_end = at_dead_end
