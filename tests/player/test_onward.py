import pytest

from autoplay.devices import UserClick
from autoplay.devices.simulated import Simulated
from autoplay.player import buttons
from tests.faulty import BUTTON, Run, Tiles


class Taught(Simulated):
    """The user presses the button once, this long after the first win."""

    def __init__(self, game, delay):
        super().__init__(game, self.user)
        self.delay, self.clicks, self.done = delay, [], False

    def user(self, _):
        if self.game.won_at is not None and not self.done and self.time >= self.game.won_at + self.delay:
            self.done = True
            self.clicks.append(UserClick(BUTTON.centre, self.grab(), self.grab()))
            self.game.press(BUTTON.centre)

    def user_clicks(self):
        clicks, self.clicks = self.clicks, []
        return clicks


@pytest.mark.parametrize(("delay", "asked"), [(0.1, 0), (6, 1)])
def test_shown_once_it_presses_the_button_itself(delay, asked):
    run = Run(game := Tiles(ending="dialog"), device=Taught(game, delay), levels=3)
    assert (run.summary.ok, game.wins, len(run.profile.buttons)) == (True, 3, 1)
    assert sum("Start the next level" in note for note in run.notes) == asked


def test_no_button_is_pressed_that_nobody_showed():
    run = Run(Tiles(ending="dialog"), levels=2, wait=6)
    assert (run.summary.ok, run.summary.reason, run.game.level) == (False, "no next level came within 6 s", 0)


@pytest.mark.parametrize("actions", [["click:260,360"], ["wait:1", "key:x", "key:enter"]])
def test_given_actions_bring_the_next_level(actions):
    assert Run(Tiles(ending="dialog"), levels=2, next=actions).summary.ok


def test_a_button_is_found_only_when_it_is_really_there():
    game = Tiles(ending="dialog")
    board = game.render()
    game.win()
    button = buttons.remember(UserClick(BUTTON.centre, dialog := game.render(), board))
    assert buttons.find(button, dialog) == BUTTON.centre
    assert buttons.find(button, board) is None
    assert buttons.find(button, dialog // 2) is None
    assert buttons.find(button, dialog * 0) is None
    assert buttons.remember(UserClick((9, 9), dialog * 0, dialog * 0)) is None
