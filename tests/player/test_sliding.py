import numpy as np
import pytest

from autoplay.core.errors import Interference, Stopped
from autoplay.devices.simulated import Simulated
from autoplay.profiles import Profile
from autoplay.puzzles import registry
from autoplay.puzzles.sliding import moves
from tests.faulty import Letters, Run, Tiles, alerting, trapped


@pytest.mark.parametrize(
    ("control", "runs"),
    [("click", True), ("click", False), ("hover", True), ("swipe", None), ("keys", None), ("keys-reversed", None)],
)
def test_controls_are_learned(control, runs):
    run = Run(Tiles(control, bool(runs)), levels=2)
    assert (run.summary.ok, run.game.wins, run.profile.control, run.profile.runs) == (True, 2, control, runs)


@pytest.mark.parametrize("lock", [0, 0.06, 0.3, 0.5])
def test_the_pace_settles_just_above_the_games_own(lock):
    run = Run(Tiles(lock=lock), levels=2)
    assert run.summary.ok and lock <= run.profile.pace <= max(0.005, 1.6 * lock)


def test_clicks_lost_at_random_are_made_good():
    run = Run(Tiles(drop=0.08, first=1), levels=2)
    assert run.summary.ok and any("lost" in note for note in run.notes)


def test_a_dialog_after_an_illegal_click_is_waited_out_and_not_provoked_again():
    run = Run(Tiles(runs=False, scolds=True), levels=2)
    assert run.summary.ok and run.profile.runs is False and run.game.scolding_until < run.summary.levels[0].seconds + 1


@pytest.mark.parametrize(
    ("ending", "detail"),
    [("dialog", "the game says 'Solved!'"), ("replaced", "the game's level counter went up to 2")],
)
def test_a_board_that_goes_after_the_last_move_is_cleared(ending, detail):
    (level,) = Run(Tiles(ending=ending)).summary.levels
    assert (level.status, level.detail) == ("cleared", detail)


@pytest.mark.parametrize(("seconds", "status"), [(2, "cleared"), (60, "played, not confirmed")])
def test_an_alert_that_holds_back_the_last_move_gets_no_more_clicks(seconds, status):
    run, plain = Run(alerting(Tiles(), seconds)), Run(Tiles())
    assert (run.summary.levels[0].status, run.game.inputs, run.profile.control) == (status, plain.game.inputs, "click")


def test_a_pause_in_the_game_unlearns_nothing():
    def pause(device):
        if device.game.inputs == 12:
            device.game.busy_until = device.time + 1.4

    run = Run(game := Tiles(runs=False, first=1), device=Simulated(game, pause))
    assert run.summary.ok and run.notes.count("the game takes moves by click") == 1 and run.profile.runs is False


def test_a_last_move_that_never_lands_is_no_win():
    class Spiteful(Tiles):
        def win(self):
            self.tiles, self.gap, self.gliding = *self.before, {}

        def slide(self, cell):
            self.before = dict(self.tiles), self.gap
            super().slide(cell)

    assert Run(Spiteful()).summary.levels[0].status == "failed"


def test_a_board_that_never_stops_glittering_is_played_however_slow_the_reading(monkeypatch):
    class Glitters(Tiles):
        def render(self):
            frame = super().render().copy()
            frame[:12] = np.random.default_rng(round(self.now * 100)).integers(0, 256, frame[:12].shape)
            return frame

    device, read = Simulated(Glitters()), registry.read
    monkeypatch.setattr(registry, "read", lambda *arguments: (device.sleep(0.5), read(*arguments))[1])
    assert Run(device.game, device=device).summary.ok


def test_a_window_that_is_painted_during_a_slow_first_reading_is_looked_at_again(monkeypatch):
    game, read = Tiles(), registry.read
    device, render = Simulated(game), game.render
    game.render = lambda: render() if device.time > 1 else np.zeros_like(render())

    def cold(frame, *more):
        device.sleep(0 if device.time > 1 else 8)
        return read(frame, *more)

    monkeypatch.setattr(registry, "read", cold)
    assert Run(game, device=device).summary.ok


def test_a_deaf_game_is_given_up(monkeypatch):
    with_selecting = Run(Tiles("none"))
    monkeypatch.setattr(moves, "CONTROLS", tuple(c for c in moves.CONTROLS if c is not moves.SELECT_BLANK))
    with_drops = Run(Tiles("none"))
    monkeypatch.setattr(moves, "CONTROLS", tuple(c for c in moves.CONTROLS if c is not moves.DRAG_AND_DROP))
    run = Run(Tiles("none"))
    assert not run.summary.ok and "ignores input" in run.summary.reason and run.game.inputs < 10
    assert not with_drops.summary.ok and "ignores input" in with_drops.summary.reason
    assert with_drops.game.inputs == run.game.inputs + 2 == 10
    assert "ignores input" in with_selecting.summary.reason and with_selecting.game.inputs == 10 + 8


@pytest.mark.parametrize("game", [Tiles("none"), Letters()], ids=["deaf", "unread"])
def test_what_hinders_the_device_is_named(game):
    device = Simulated(game)
    device.hindrances = lambda: ["the game runs as administrator"]
    assert "; the game runs as administrator" in Run(game, device=device).summary.reason


def test_a_profile_that_the_screen_contradicts_is_dropped():
    run = Run(Tiles("keys"), Profile(kind="sliding", control="click", runs=True, pace=0.004))
    assert (run.summary.ok, run.profile.control, run.profile.runs) == (True, "keys", None)


def test_a_profile_saves_the_learning_and_flags_are_not_saved():
    run = Run(Tiles(), Profile(kind="sliding", control="click", runs=True, pace=0.2), pace=0.01)
    assert (run.summary.ok, run.notes, run.profile.pace) == (True, [], 0.2)


def test_a_dry_run_and_an_unsolvable_board_send_nothing():
    dry, game = Run(Tiles(), dry_run=True), Tiles()
    a, b = list(game.tiles)[:2]
    game.tiles[a], game.tiles[b] = game.tiles[b], game.tiles[a]
    assert dry.summary.ok and "no solution" in Run(game).summary.reason
    assert dry.device.pointer is None and game.inputs == dry.game.inputs == 0


def test_a_resized_window_is_followed():
    def resize(device):
        device.game.zoom = 1.3 if device.game.inputs > 8 else 1

    run = Run(game := Tiles(first=1), device=Simulated(game, resize))
    assert run.summary.ok and any("resized" in note for note in run.notes)


@pytest.mark.parametrize(
    ("error", "status"),
    [(Interference("the game's window was closed"), "failed"), (Stopped("Esc was pressed"), "stopped")],
)
def test_an_interruption_ends_the_run_with_its_reason(error, status):
    def interrupt(device):
        if device.game.inputs > 4:
            raise error

    summary = Run(game := Tiles(), device=Simulated(game, interrupt)).summary
    assert (summary.ok, summary.stopped, summary.levels[0].status) == (False, status == "stopped", status)
    assert str(error) in summary.reason


def test_a_board_covered_in_mid_play_is_no_win():
    def cover(device):
        if device.game.inputs > 4:
            device.game.scolding_until = 1e9

    game = Tiles()
    assert "the board is covered or has left the window" in Run(game, device=Simulated(game, cover)).summary.reason


def test_a_control_that_stops_after_its_first_move_is_doubted():
    class FirstByHover(Tiles):
        def move(self, at):
            if not self.moves:
                self.slide(self.cell_at(at))

    run = Run(FirstByHover("swipe", runs=False))
    assert (run.summary.ok, run.profile.control) == (True, "swipe")


def test_a_background_that_changes_colour_moves_no_tile_and_hides_none():
    assert Run(trapped("tiles", lively=True)).summary.ok
    assert "ignores input" in Run(trapped("tiles", lively=True, deaf=True)).summary.reason
