"""Playing picture boards, whose goal is worked out and may be the wrong one."""

import json

import pytest

from autoplay.devices.simulated import Simulated
from autoplay.player.records.dumps import Dumps
from autoplay.puzzles import registry
from benchmarks.traps import Ending, Page, Trap, Trouble
from tests.faulty import Run
from tests.pieces import Pictures

PLAIN = 0, 2, 6


def outcome(run):
    return run.summary.levels[0].status, run.summary.levels[0].detail


def test_even_clear_seams_are_not_claimed_in_a_silent_game():
    run = Run(Pictures(silent=True))
    assert outcome(run)[0] == "played, not confirmed" and run.game.wins == 1


def test_a_near_tie_is_tried_each_way_until_the_game_answers(tmp_path):
    """Three deals that look the same, since only their plain pieces differ."""
    retries = []
    for turn in range(3):
        game = Pictures(seed=1, plain=PLAIN)
        swaps = {home + 1: PLAIN[index - turn] + 1 for index, home in enumerate(PLAIN)}
        game.tiles = {cell: swaps.get(tile, tile) for cell, tile in game.tiles.items()}
        dealt = [game.tiles[cell] for cell in sorted(game.tiles, key=lambda cell: cell[::-1])]
        run = Run(game, listeners=[Dumps(tmp_path / str(turn))])
        (dump,) = (json.loads(path.read_text()) for path in (tmp_path / str(turn)).glob("*.json"))
        assert [tile for row in dump["tiles"] for tile in row if tile] == dealt
        assert outcome(run) == ("cleared", "the game says 'Solved!'")
        retries.append(run.notes.count("the game gave no sign of a win; trying the next best goal"))
    assert sorted(retries) == [0, 1, 2]


def test_a_near_tie_in_a_silent_game_is_never_claimed():
    run = Run(Pictures(seed=1, plain=PLAIN, silent=True))
    assert outcome(run)[0] == "played, not confirmed" and run.game.wins == 1


@pytest.mark.parametrize("trouble", [Trouble.POPUP, Trouble.BACKDROP, Trouble.SHIFT])
def test_pieces_are_followed_through_covers_and_shifts(trouble):
    assert outcome(Run(Page(Pictures(), Trap(words="Solved!", trouble=trouble, lasts=1))))[0] == "cleared"


def test_a_last_move_that_is_taken_back_is_no_win():
    status, detail = outcome(Run(Page(Pictures(), Trap(Ending.TAKE_BACK, seconds=1.5))))
    assert status == "failed" and "back" in detail


class OneDeal(Pictures):
    def __init__(self, pause):
        super().__init__(silent=True)
        self.pause, self.first_deal, self.solved_at = pause, (dict(self.tiles), self.gap), None

    def win(self):
        super().win()
        self.solved_at = self.now

    def tick(self, now):
        self.now = now
        if self.solved_at is not None and now > self.solved_at + self.pause:
            self.tiles, self.gap, self.solved_at = dict(self.first_deal[0]), self.first_deal[1], None


@pytest.mark.parametrize("pause", [0.9, 1.5])
def test_the_same_deal_coming_back_by_itself_is_no_win(pause):
    assert outcome(Run(OneDeal(pause), levels=2)) == ("failed", "the game took the finished board back")


def test_a_slow_reading_does_not_hide_the_goal(monkeypatch):
    device, read = Simulated(OneDeal(1.5)), registry.read

    def slowly(*arguments):
        assert device.game.wins <= 1, "the goal went unseen, and the level was played again"
        device.sleep(1.8)
        return read(*arguments)

    monkeypatch.setattr(registry, "read", slowly)
    assert Run(device.game, device=device, next=["wait:0"]).summary.unconfirmed == device.game.wins == 1
