"""Finding how fast a game takes moves: speed up while every move lands, and back off when one is lost."""

from autoplay.puzzles.kind import Habits

FASTEST = 0.004  # seconds; toolkits begin to merge clicks below this
SLOWEST = 1.5
CAREFUL = 0.25  # where to begin when nothing is known
_CLOSE_ENOUGH = 1.35


class Pacer:
    def __init__(self, habits: Habits, first: float = CAREFUL) -> None:
        self.habits = habits
        if (
            habits.pace is not None and "proved" not in habits.notes
        ):  # from a profile: don't lose moves to learn it again
            habits.too_fast = habits.pace / _CLOSE_ENOUGH
        habits.notes.setdefault("proved", 0)  # moves in a row that landed at this pace
        self.pace = habits.pace if habits.pace is not None else min(SLOWEST, max(first, 1.5 * habits.too_fast))

    def next(self) -> tuple[float, int]:
        """The pace of the next burst and its most moves. A burst is short until its pace is proved."""
        habits, proved = self.habits, self.habits.notes["proved"]
        if (
            habits.pace is not None
            and "pace" not in habits.given
            and habits.pace > max(FASTEST, _CLOSE_ENOUGH * 1.01 * habits.too_fast)
        ):
            self.pace = max(FASTEST, habits.pace / 3.5, (habits.pace * habits.too_fast) ** 0.5)
            return self.pace, 3
        self.pace = self.pace if habits.pace is None else habits.pace
        return self.pace, max(3, min(2 * proved, round(0.8 / max(self.pace, FASTEST))))

    def landed(self, moves: int) -> None:
        if moves > 1:  # one move alone says nothing about pace
            self.habits.notes["proved"] = moves + self.habits.notes["proved"] * (self.pace == self.habits.pace)
            self.habits.pace = self.pace

    def lost(self) -> None:
        habits = self.habits
        if "pace" in habits.given:
            return
        # One loss after a long clean spell is more likely a hiccup than the limit.
        hiccup = self.pace == habits.pace and habits.notes["proved"] >= 60
        if habits.pace is None or self.pace >= habits.pace:
            habits.notes["proved"] = 0
            if hiccup:
                return
            slower = min(SLOWEST, max(0.008, self.pace * (2 if self.pace < 0.1 else 1.4)))
            if habits.pace is None:
                habits.too_fast, self.pace = self.pace, slower
            else:
                habits.too_fast, habits.pace = slower / _CLOSE_ENOUGH, slower
        else:
            habits.too_fast = max(habits.too_fast, self.pace)
