"""Saved pictures hold the game alone, and those that nobody asked for are few and private."""

import sys
from dataclasses import replace

import numpy as np
import pytest

from autoplay.core.geometry import Box
from autoplay.devices.simulated import Simulated
from autoplay.player.events import Finished, Found, NotFound
from autoplay.player.records import failures
from autoplay.puzzles.reading import Refusal
from autoplay.storage import images
from autoplay.vision import annotate, privacy
from benchmarks.traps import Trouble
from tests.faulty import Run, Tiles, trapped

pytestmark = pytest.mark.quick
SECRET = (3, 1, 250)  # a colour that no game has


def shows_the_secret(frame):
    return bool((frame == SECRET).all(axis=2).any())


class InBrowser(Simulated):
    """The bars end just above the board, within its margin."""

    abilities = replace(Simulated.abilities, shows_bars=True)

    def grab(self):
        frame = super().grab().copy()
        frame[:90] = 235
        annotate.text(frame, "bank.example/account", (200, 60), 24, SECRET)
        return frame


def test_a_browsers_bars_are_in_no_picture():
    run = Run(game := Tiles("none"), device=InBrowser(game))
    frames = [event.frame for event in run.events if isinstance(event, Found | Finished)]
    assert len(frames) == 2 and shows_the_secret(run.device.grab()) and not any(map(shows_the_secret, frames))
    assert np.array_equal(frames[0][90:], game.render()[90:])


def test_a_failure_keeps_only_the_board_and_its_margin(tmp_path):
    Run(page := trapped("tiles", deaf=True), listeners=[failures.Failures(tmp_path, print)])
    for name in ("failure-0001.png", "failure-0001-end.png"):
        picture = images.load(tmp_path / name)
        assert (picture[:60] == privacy.GREY).all() and (picture[600:] == privacy.GREY).all()
        assert np.array_equal(picture[200:450, 60:350], page.render()[200:450, 60:350])


def test_nothing_is_kept_of_another_tab():
    page = trapped("tiles", trouble=Trouble.OTHER_TAB, lasts=999)
    device = Simulated(page)
    device.title = lambda: "Inbox" if page.game.moves >= 4 else "Game"
    (end,) = (event for event in Run(page, device=device, wait=2).events if isinstance(event, Finished))
    assert np.ptp(end.frame, axis=(0, 1)).max() == 0


def fail(folder, times):
    listener = failures.Failures(folder, print)
    for _ in range(times):
        listener(NotFound(Refusal("nothing"), np.zeros((40, 40, 3), np.uint8), Box(0, 0, 9, 9)))


def test_only_the_latest_few_are_kept_unless_a_folder_was_named(tmp_path):
    fail(None, 8)
    fail(tmp_path / "mine", 8)
    kept = sorted(path.name for path in (tmp_path / "state/autoplay/failures").glob("*.png"))
    assert kept == [f"failure-000{number}.png" for number in range(4, 9)]
    assert len(list((tmp_path / "mine").glob("*.png"))) == 8


@pytest.mark.skipif(sys.platform == "win32", reason="the user's own folder is private there")
def test_they_are_for_their_owner_alone(tmp_path):
    fail(None, 1)
    folder = tmp_path / "state/autoplay/failures"
    assert [path.stat().st_mode & 0o777 for path in (folder, *folder.iterdir())] == [0o700, 0o600, 0o600]
