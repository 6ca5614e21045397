"""What a run knows of the way through its game."""

from collections.abc import Sequence

from autoplay.profiles import Button, Profile


class Route:
    """`follows_wins` is false where levels are only paged through. `may_enter` allows presses before the first."""

    def __init__(self, profile: Profile, actions: Sequence[str], follows_wins: bool = True, may_enter: bool = False):
        self._given = actions
        self.follows_wins = follows_wins
        self.may_enter = may_enter
        self.way_in: list[Button] = []  # the buttons that the user showed, before the first level
        self.proven: frozenset[str] = frozenset()  # the keys of the buttons that have led to a level
        self.result_button: Button | None = None  # that came with the end of the level before, and led on
        self.has_a_standing_way = False  # a button that is there all along
        self.boards_await_start = False  # one has taken no move, and may have been waiting for that button
        self.goes_on = False  # a level has followed another with no new deal
        self.list_heading: str | None = None  # of the list of levels that was last used
        self.entry: int | None = None  # the number of the level in play, in that list
        self.played: int | None = None  # and of the last that was cleared
        self._knows_way_in = False  # from this run, and not only from a profile that may be another game's
        self._is_won = False  # the latest level
        self.take_up(profile)

    def take_up(self, profile: Profile) -> None:
        self._profile = profile
        self.actions = self._given or profile.next  # in place of any other press between levels
        self.buttons = profile.buttons  # those that the user showed, between levels
        self.way_in = self.way_in if self._knows_way_in else profile.way_in

    @property
    def has_levels(self) -> bool:
        return self.list_heading is not None

    def note_list(self, heading: str) -> None:
        """Each pack of levels may count from 1."""
        if heading != self.list_heading:
            self.list_heading, self.played = heading, None

    def note_verdict(self, is_won: bool) -> None:
        self._is_won = is_won
        if is_won:
            self.played = self.entry
            self._profile.way_in = self.way_in

    def learn(self, taught: list[Button], is_the_way_in: bool) -> None:
        """Unless a level is cleared, it serves for this run, and is not saved."""
        if is_the_way_in:
            self.way_in, self._knows_way_in = taught, True
            return
        self.buttons = taught
        if self._is_won:
            self._profile.buttons = taught
