"""A level that cannot be read is not the end of the game."""

import json

import pytest

from autoplay.devices.simulated import Simulated
from autoplay.player.collector import Collector
from autoplay.player.events import Found, NotFound
from autoplay.player.options import Options
from autoplay.player.records import dumps, failures
from autoplay.profiles import Profile
from autoplay.vision import annotate
from benchmarks.traps import Ending
from tests.faulty import ICON, Run, Tiles, trapped
from tests.tabs import Dialog, Site


class Spoiled(Tiles):
    """The tiles of one level show letters, or one number twice. N skips a level."""

    def __init__(self, how, spoiled=(1,)):
        self.how, self.spoiled = how, spoiled
        super().__init__()

    def cells_to_a_side(self):
        return 3

    def label(self, frame, tile, box):
        if self.level not in self.spoiled:
            super().label(frame, tile, box)
        elif self.how == "letters":
            annotate.text(frame, "KMRWXYHN"[tile - 1], box.centre, 0.5 * box.height, self.skin.on_piece)
        else:
            super().label(frame, min(tile, 7), box)

    def key(self, name):
        self.advance()


def numbers(events):
    return [(type(event), event.number) for event in events if isinstance(event, Found | NotFound)]


@pytest.mark.parametrize("how", ["letters", pytest.param("twice", marks=pytest.mark.quick)])
def test_it_is_named_and_saved_and_the_run_is_not_ok(tmp_path, how):
    run = Run(Spoiled(how), levels=None, wait=6, listeners=[failures.Failures(tmp_path, print)])
    assert (run.summary.ok, run.summary.cleared, run.summary.unreadable) == (False, 1, [2])
    assert run.summary.reason.startswith("level 2 could not be read: ")
    assert [json.loads(path.read_text())["level"] for path in tmp_path.glob("*.json")] == [2]


def test_one_that_is_skipped_in_play_keeps_its_number():
    game = Spoiled("twice")
    device = Simulated(game, lambda device: game.level == 1 and device.time > 9 and game.advance())
    run = Run(game, device=device, levels=3)
    assert numbers(run.events) == [(Found, 1), (NotFound, 2), (Found, 3)] and not run.summary.ok


@pytest.mark.parametrize(
    "trap", [{}, {"ending": Ending.WIN_COVER, "words": "You win!"}, {"ending": Ending.WIN_COVER, "goal": 0.5}]
)
def test_a_finished_board_or_its_cover_is_the_end(trap):
    summary = Run(trapped("tiles", **trap), levels=None, wait=6).summary
    assert (summary.ok, summary.unreadable) == (True, [])


@pytest.mark.parametrize("labels", [(ICON,), ("Continue", "OK")])
def test_a_dialog_that_stays_is_no_level(labels):
    assert Run(Site(Dialog("Watch a video?", labels, None)), levels=None, wait=6).summary.unreadable == []


@pytest.mark.parametrize("how", ["letters", "twice"])
@pytest.mark.parametrize("by_hand", [False, True])
def test_a_watch_tells_of_it_and_renumbers_nothing(tmp_path, how, by_hand):
    game, events = Spoiled(how), []

    def person(device):
        assert device.time < 20
        if by_hand and device.time > 2 * (game.level + 1):
            game.advance()

    device = Simulated(game, person)
    options = Options(levels=3, next=[] if by_hand else ["key:n"])
    Collector(device, device, options, Profile(), [events.append, dumps.Dumps(tmp_path)]).run()
    assert numbers(events) == [(Found, 1), (NotFound, 2), (Found, 3)]
    assert sorted(path.name for path in tmp_path.glob("*.json")) == ["level-0001.json", "level-0003.json"]


@pytest.mark.parametrize("spoiled", [(0,), (1, 2)], ids=["the first", "two in a row"])
def test_a_watch_tells_of_each_wherever_it_comes(spoiled):
    game, events = Spoiled("twice", spoiled), []

    def person(device):
        assert device.time < 20
        if device.time > 2 * (game.level + 1):
            game.advance()

    device = Simulated(game, person)
    Collector(device, device, Options(levels=3), Profile(), [events.append]).run()
    assert numbers(events) == [(NotFound if level in spoiled else Found, level + 1) for level in range(3)]
