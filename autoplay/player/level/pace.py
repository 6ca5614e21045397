"""Following how fast a game takes moves: faster while every move lands, slower when one is lost.

A game may be slow only for a spell, so a pace that has failed is tried again from time to time. On a busy machine
a game has no sharp limit: a *relapse* is a loss at a pace that had worked. After one, a faster pace must pass
several tries.
"""

import math
from dataclasses import dataclass

FASTEST = 0.004  # seconds; 250 clicks a second, which Fifteen takes without loss
SLOWEST = 1.5
_CLOSE_ENOUGH = 1.13  # between the pace that works and one that failed
_BOLDEST_STEP = 6
BURST_SECONDS = 0.8  # at most this much play goes wrong after a lost move
LEAST_GESTURES = 3  # to a burst, which then says something of its pace
_CLEAN_SPELL = 30  # gestures; one loss after so many is more likely a hiccup than the limit
_TWO_FRAMES = 0.03  # seconds; under this, chance decides and a loss says little of the limit
_MOST_DISTRUST = 3  # relapses that count
_FIRST_RETRY, _LONGEST_RETRY = 1.5, 5.0  # seconds of play between tries; each failure costs about 0.2 s
_RETRY_SHARE = 0.8  # of the pace that failed: far enough under it not to pass by luck


@dataclass(frozen=True)
class Burst:
    pace: float  # seconds from one gesture to the next
    gestures: int  # at most
    is_trial: bool = False  # of a pace faster than the one that works


class Pacer:
    def __init__(self, pace: float | None = None, given: bool = False) -> None:
        self.pace = pace
        self.given = given
        self._too_fast = 0.0 if pace is None else pace / _CLOSE_ENOUGH  # a saved pace was near the limit then
        self._streak = 0  # gestures in a row that have landed at this pace
        self._retry_after = _FIRST_RETRY
        self._until_retry = 0.0
        self._distrust = 0  # relapses since the game last sped up; each makes retries rarer, and harder to pass
        self._retries_passed = 0  # in a row
        self._trials_do_harm = False
        self._is_a_guess = pace is None  # and nothing has been sent yet

    @property
    def is_proved(self) -> bool:
        """Whether gestures have landed at this pace, and none has been lost since."""
        return self._streak > 0

    def next_burst(self, first_guess: float) -> Burst:
        """A burst is short until its pace is proved."""
        if self.pace is None:
            self.pace = min(SLOWEST, max(FASTEST, first_guess))
        # A first guess leaves time to see each move, so it is seldom too fast, and would be slow to prove.
        is_trusted = self.is_proved or self._is_a_guess
        may_try_faster = is_trusted and self.pace > FASTEST and not (self.given or self._trials_do_harm)
        if may_try_faster and self.pace > 1.01 * _CLOSE_ENOUGH * self._too_fast:
            halfway = math.sqrt(self.pace * self._too_fast)
            return Burst(max(FASTEST, self.pace / _BOLDEST_STEP, halfway), LEAST_GESTURES, is_trial=True)
        if may_try_faster and self._until_retry <= 0:
            # Two gestures, so that a loss cannot turn a later one into a wrong move.
            return Burst(max(FASTEST, _RETRY_SHARE * self._too_fast), 2, is_trial=True)
        longest = round(BURST_SECONDS / max(self.pace, FASTEST))
        return Burst(self.pace, max(LEAST_GESTURES, min(2 * self._streak, longest)))

    def landed(self, burst: Burst, gestures: int) -> None:
        """`gestures` are those that followed another at the burst's pace."""
        if not gestures:
            return
        self._is_a_guess = False
        if burst.pace <= self._too_fast and self._retries_passed < 2 * self._distrust:  # it may have been luck
            self._retries_passed += 1
            return
        if burst.is_trial:
            self.pace = burst.pace
            self._streak = 0
        if burst.pace <= self._too_fast:  # the game has sped up, and nobody knows how far
            self._too_fast = 0.0
            self._retry_after = _FIRST_RETRY
            self._distrust = self._retries_passed = 0
        self._streak += gestures
        self._until_retry -= gestures * burst.pace

    def lost(self, burst: Burst, gap: float = 0.0) -> None:
        """`gap` is the time that the lost gesture really had, where that was more than the pace."""
        self._is_a_guess = False
        if self.given:
            return
        if burst.pace <= self._too_fast:
            self._retry_after = min(_LONGEST_RETRY, 2 * self._retry_after)
        self._until_retry = self._retry_after * (1 + self._distrust)
        self._retries_passed = 0
        failed = max(burst.pace, gap)
        if burst.is_trial:
            self._too_fast = max(self._too_fast, failed)
            return
        streak = self._streak
        self._streak = 0
        if streak >= _CLEAN_SPELL:
            return
        is_a_relapse = streak > 0 and failed > _TWO_FRAMES  # so the limit is near
        self._distrust = min(_MOST_DISTRUST, self._distrust + is_a_relapse)
        self._too_fast = failed
        self.pace = min(SLOWEST, failed * (_CLOSE_ENOUGH if is_a_relapse else 2))

    def harmed(self, burst: Burst) -> None:
        """The game did worse than lose a move: it raised a dialog, or knocked its board askew."""
        self._trials_do_harm = True
        self.lost(burst)
