"""From what is seen and what can be done there, to the advice. Pure."""

import enum
from collections.abc import Collection

from autoplay.player.events import Advice

# Seconds for which the last advice stands while the position cannot be told. A tile is in flight for less.
GRACE = 0.5


class Prospect(enum.Enum):
    """Of one position."""

    OPEN = enum.auto()  # a route leads from it to the goal
    GOAL = enum.auto()
    STUCK = enum.auto()  # it is proved that none does
    UNKNOWN = enum.auto()  # the search gave up


def decide(prospects: Collection[Prospect], unclear_for: float, last: Advice | None) -> Advice | None:
    """There is a prospect for each position that the screen may show. None lets the last advice stand."""
    kinds = set(prospects)
    if kinds == {Prospect.GOAL}:
        return Advice.DONE
    if kinds == {Prospect.STUCK}:  # whichever of them it is
        return Advice.DEAD_END
    if len(prospects) == 1:
        return Advice.MOVE if Prospect.OPEN in kinds else Advice.UNSEEN
    is_passing = last not in (None, Advice.UNSEEN) and unclear_for < GRACE
    return None if is_passing else Advice.UNSEEN
