"""Troubles in mid-level, for each kind. `Run` itself fails on a press later than 0.1 s after one."""

import pytest

from autoplay.core.errors import Blocked
from autoplay.devices.simulated import Simulated
from autoplay.player.level.pace import FASTEST
from benchmarks.traps import Lines, Page, Trap, Trouble
from tests.faulty import GAMES, Run, trapped

each_game = pytest.mark.parametrize("kind", GAMES)
COVERS = [Trouble.ADVERT, Trouble.CAMOUFLAGE, Trouble.POPUP, Trouble.BACKDROP, Trouble.OTHER_TAB]


@each_game
@pytest.mark.parametrize("trouble", COVERS)
@pytest.mark.parametrize(("at", "lasts", "lag"), [(1, 0.4, 0), (5, 2, 0.06)])
def test_a_cover_is_waited_out(kind, trouble, at, lasts, lag):
    assert Run(trapped(kind, words="Solved!", trouble=trouble, at=at, lasts=lasts, lag=lag)).summary.ok


def test_a_cover_over_lines_that_are_done_with_stops_play_too():
    page = Page(Lines("night", zoom=0.7), Trap(words="Solved!", trouble=Trouble.POPUP, at=5, lasts=3))
    run = Run(page)
    assert run.summary.ok and run.summary.levels[0].seconds > 3


@pytest.mark.parametrize("trouble", [*COVERS, Trouble.SHIFT])
def test_a_long_burst_is_broken_off_and_the_pace_is_not_blamed(trouble):
    run = Run(trapped("tiles", level=2, trouble=trouble, at=25, lasts=1.5), pace=0.02, control="click", runs=False)
    learning = Run(trapped("tiles", level=2, trouble=trouble, at=25, lasts=1.5))
    assert run.summary.ok and learning.summary.ok and learning.profile.pace == FASTEST
    assert not any("lost" in note for note in learning.notes)


@each_game
@pytest.mark.parametrize("shift", [-50, 112, 250], ids=["up", "one cell", "banner"])
def test_a_board_that_is_pushed_aside_is_found_again(kind, shift):
    run = Run(trapped(kind, words="Solved!", trouble=Trouble.SHIFT, shift=shift))
    assert run.summary.ok and "the board has moved; going on where it is now" in run.notes


@each_game
def test_a_cover_that_stays_is_named_after_the_wait_with_the_button_up(kind):
    page = trapped(kind, words="Solved!", trouble=Trouble.ADVERT, lasts=999)
    held = []
    run = Run(page, device=Simulated(page, lambda device: held.append((device.time, device.held))), wait=7)
    said = "the board is hidden by something that says 'Install now', and did not come back within 7 s"
    assert (run.summary.ok, run.summary.reason) == (False, said)
    assert not any(down for time, down in held if time > run.device.time - 7)


@each_game
@pytest.mark.parametrize(("wait", "ok"), [(8, True), (2, False)])
def test_another_window_is_waited_out_too(kind, wait, ok):
    class Overlaid(Simulated):
        since = None

        def obstacle(self, gesture):
            if self.game.game.moves >= 4:
                self.since = self.since or self.time
            return "the game is covered by 'Mail'" if self.since and self.time < self.since + 5 else None

        def perform(self, gesture):
            if obstacle := self.obstacle(gesture):
                self.claim(False)
                raise Blocked(obstacle)
            super().perform(gesture)

    summary = Run(page := trapped(kind, words="Solved!"), device=Overlaid(page), wait=wait).summary
    assert (summary.ok, "covered by 'Mail'" in summary.reason) == (ok, not ok)
