"""What the player does with what a device says of itself."""

import pytest

from autoplay.core.gestures import Hover, Input, Key
from autoplay.demo.strokes import Line, StrokeGame
from autoplay.devices import Abilities
from autoplay.devices.simulated import Simulated
from autoplay.player.navigation import labels
from autoplay.profiles import Profile
from benchmarks.traps import Trouble
from tests.blocks import Blocks
from tests.faulty import GAMES, Run, Tiles, trapped


class Phone(Simulated):
    abilities = Abilities(Input.POINTER, frame_seconds=0.4, sees_clicks=False)

    def grab(self):
        self.sleep(0.4)
        return super().grab()

    def _move(self, to):
        if self.held:
            super()._move(to)
            self.sleep(0.035)
        self.pointer = to

    def _press(self, at, on_dialog):
        super()._press(at, on_dialog)
        self.sleep(0.035)

    def perform(self, gesture):
        assert not isinstance(gesture, Hover | Key), "it said that it cannot"
        super().perform(gesture)


@pytest.mark.parametrize("kind", GAMES)
def test_a_device_with_slow_frames_and_only_touch(kind):
    page = trapped(kind, words="Solved!")
    assert Run(page, device=Phone(page)).summary.ok


def test_controls_that_the_device_lacks_are_not_tried():
    run = Run(game := Tiles("keys"), device=Phone(game))
    tried = "click, swipe, drag-and-drop, select-blank"
    assert run.summary.reason == f"the game ignores input: no move showed after trying {tried}"


def test_slow_frames_make_for_long_runs():
    class TwelveLines(StrokeGame):
        def deal(self):
            super().deal()
            self.places = [(3, 0), (7, 0.5), (10, 5), (7, 10), (2.5, 9), (0, 4)]
            self.lines = [Line(node, (node + step) % 6, 1, False, False) for node in range(6) for step in (1, 2)]

    (level,) = Run(game := TwelveLines(), device=Phone(game)).summary.levels
    assert (level.ok, level.moves) == (True, 12) and level.seconds < 4.5  # on the simulated clock


class EarlyShutter(Phone):
    """The picture is taken at once, and the time goes on sending it."""

    def grab(self):
        frame = self.game.render()
        self.sleep(0.4)
        return frame


@pytest.mark.parametrize("kind", ["tiles", "clicked"])
def test_an_advert_that_answers_a_move_is_not_pressed_however_slow_the_frames(kind):
    page = trapped(kind, words="Solved!", trouble=Trouble.ADVERT, at=5, lasts=2)
    press, on_the_advert = page.press, []
    page.press = lambda at: (on_the_advert.append(page._is_covered(at)), press(at))
    assert Run(page, device=EarlyShutter(page), control="click", pace=0.05).summary.ok and not any(on_the_advert)


def test_each_press_of_a_move_waits_for_a_frame_begun_after_the_game_has_painted():
    class Timed(Phone):
        pressed_at = looked_at = -1.0

        def grab(self):
            self.looked_at = self.time
            return super().grab()

        def _press(self, at, on_dialog):
            assert self.looked_at > self.pressed_at + 0.1
            self.pressed_at = self.time
            super()._press(at, on_dialog)

    game = Blocks("cell")
    assert Run(game, device=Timed(game), control="select-cell").summary.ok


def test_one_slow_frame_both_checks_a_move_and_guards_the_next_and_runs_are_still_learned():
    run = Run(game := Tiles(), device=Phone(game))
    assert run.profile.runs and run.summary.levels[0].seconds < 0.6 * game.inputs + 2


def test_a_game_that_is_slower_than_the_frames_still_gets_its_pace():
    run = Run(game := Tiles(lock=0.8), Profile(kind="sliding", control="click", runs=False), device=Phone(game))
    assert run.summary.ok and game.inputs < 1.4 * game.moves


def test_nobody_is_asked_for_a_click_that_cannot_be_seen():
    run = Run(game := Tiles(ending="icon"), device=Phone(game), levels=2, wait=8)
    assert any("--next" in note for note in run.notes) and not any("mouse" in note for note in run.notes)


@pytest.mark.parametrize(("early", "status"), [(True, "cleared"), (False, "failed")])
def test_only_a_notice_that_answers_the_last_move_is_the_verdict(early, status):
    class Alerting(Simulated):
        has_told = False

        def notices(self):
            is_due = (early or self.game.wins) and not self.has_told
            self.has_told |= bool(is_due)
            return ["Sorry.\nOut of moves! Solve it in 5 moves to win"] if is_due else []

    game = Tiles(ending="replaced")
    assert Run(game, device=Alerting(game)).summary.levels[0].status == status


@pytest.mark.parametrize(
    ("question", "agrees"),
    [
        ("You win! Next level?", True),
        ("恭喜过关！\n是否进入下一关？", True),
        ("You win! Watch a video to continue?", False),
        ("You win! Delete your records?", False),
        ("You win! Erase all progress and play again?", False),
        ("Congratulations! Do you want to play again?", True),
        ("Skip to the next level?", False),
        ("Game over. Play again?", False),
    ],
)
def test_a_question_gets_ok_only_if_that_plainly_brings_the_next_level(question, agrees):
    assert labels.offers_next_level(question) == agrees
