"""How a level ends."""

import enum
from dataclasses import dataclass


class Status(enum.StrEnum):
    CLEARED = "cleared"
    UNCONFIRMED = "played, not confirmed"
    FAILED = "failed"
    STOPPED = "stopped"
    NOT_PLAYED = "solved, not played"


@dataclass(frozen=True)
class Outcome:
    status: Status
    detail: str


class LevelOver(Exception):
    def __init__(self, status: Status, detail: str) -> None:
        self.outcome = Outcome(status, detail)


class Stuck(Exception):
    """This attempt at the level has come to nothing. Another may do better."""

    def __init__(self, reason: str, at_dead_end: bool = False) -> None:
        self.reason = reason
        self.at_dead_end = at_dead_end


class Unanswered(LevelOver):
    """A goal that was in doubt has been reached, and the game gave no sign."""

    def __init__(self, doubt: str) -> None:
        super().__init__(Status.UNCONFIRMED, doubt)
