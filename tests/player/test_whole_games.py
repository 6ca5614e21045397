"""From the title screen to the end, with nobody there."""

import json

import numpy as np
import pytest

from autoplay.core.geometry import Box
from autoplay.demo.menus import Showing, WholeGame
from autoplay.devices import UserClick
from autoplay.devices.simulated import Simulated
from autoplay.player.records.dumps import Dumps
from autoplay.player.session import Opening
from autoplay.profiles import Profile
from autoplay.puzzles import registry
from autoplay.vision import annotate, network
from tests.faulty import BUTTON, ICON, Run, Strokes, Tiles, draw_button
from tests.tabs import FOOTER, Site


class TwoFigures(Strokes):
    levels = 2


class Whole(WholeGame):
    """A press on a menu that leads nowhere new is a stray."""

    def __init__(self, done=0):
        super().__init__(TwoFigures())
        self.done, self.strays = done, 0

    def press(self, at):
        was = self.showing
        super().press(at)
        is_a_replay = was is Showing.LIST and self.game.level < self.done
        self.strays += was is not Showing.LEVEL and (self.showing is was or was is Showing.ENDING or is_a_replay)


def presses(run):
    return [note.split(" to ")[0].split(" as ")[0] for note in run.notes if note.startswith("pressed")]


def test_a_whole_game_is_played_to_its_end():
    run = Run(Whole(), levels=None)
    assert presses(run) == ["pressed 'Play'", "pressed level 1", "pressed level 2"]
    assert (run.summary.ok, run.summary.finished, run.summary.cleared) == (True, True, 2)
    assert run.summary.reason == "the game is finished: it says 'All levels complete!'"


def test_a_second_run_goes_on_from_where_the_game_stands():
    run = Run(Whole(done=1), levels=3)
    assert presses(run)[1:] == ["pressed level 2"]
    assert run.summary.finished and not run.summary.ok  # three were asked for


def test_a_list_with_every_level_done_is_the_end():
    run = Run(Whole(done=2), levels=None)
    assert (run.summary.ok, run.summary.reason) == (True, "the game is finished: every level in its list is done")
    assert run.summary.seconds < 10


@pytest.mark.parametrize("how", ["found", "dry run"])
def test_nothing_is_pressed_in_a_window_that_was_not_named_or_in_a_dry_run(how):
    def read(frame):
        return registry.read(frame, registry.named(None))

    opening = Opening(read, lambda frame: Profile(), is_named=how != "found")
    run = Run(game := Whole(), opening=opening, dry_run=how == "dry run")
    assert game.showing is Showing.TITLE and run.summary.reason.startswith("no puzzle to play")


def test_levels_that_come_round_again_are_the_end_and_none_is_dumped_twice(tmp_path):
    run = Run(TwoFigures(), levels=None, listeners=[Dumps(tmp_path)])
    assert (run.summary.ok, run.summary.reason) == (True, "the game is finished: level 1 has come round again")
    assert len(list(tmp_path.glob("*.json"))) == 2


def test_one_puzzle_under_two_numbers_is_two_levels():
    class Twice(TwoFigures):
        def deal(self):
            level, self.level = self.level, 0
            super().deal()
            self.level = level

    assert Run(Twice(), levels=None).summary.cleared == 2


class Titled(Tiles):
    """Its title has this button, and a logo that is a puzzle too."""

    def __init__(self, label, leads_on=True):
        super().__init__()
        self.label_text, self.leads_on, self.has_begun, self.presses, self.strays = label, leads_on, False, 0, 0
        self.logo = network.rescale(Strokes().board.cut(Strokes().render()), 0.16)

    def press(self, at):
        if self.has_begun:
            return super().press(at)
        self.presses += 1
        self.strays += not BUTTON.holds(at)
        self.has_begun = self.leads_on and BUTTON.holds(at)
        return None

    def render(self):
        if self.has_begun:
            return super().render()
        frame = self.blank_page()
        annotate.text(frame, "Slide and Seek", (260, 220), 40, self.skin.text)
        if self.label_text == "Start":
            Box(226, 90, *self.logo.shape[1::-1]).cut(frame)[:] = self.logo
        draw_button(frame, BUTTON, self.label_text)
        return frame


def test_a_logo_is_not_played():
    game = Titled("Start")
    assert registry.read(game.render(), registry.named(None)).puzzle.kind == "one-stroke"
    assert Run(game).summary.ok


def test_a_button_that_leads_nowhere_is_pressed_only_twice():
    run = Run(game := Titled("Play", leads_on=False), wait=20)
    assert game.presses == 2 and "The screen says 'Slide and Seek', and has the buttons 'Play'." in run.notes[-1]


def test_an_unknown_way_in_is_shown_once():
    class Shower(Simulated):
        def user_clicks(self):
            if self.time < 7 or self.game.has_begun:
                return []
            click = UserClick(BUTTON.centre, self.grab(), self.grab())
            self.game.press(click.at)
            return [click]

    first = Run(game := Titled(ICON), device=Shower(game))
    assert first.summary.ok and any("Start the first level with the mouse" in note for note in first.notes)
    second = Run(Titled(ICON), first.profile)
    assert second.summary.ok and presses(second) == ["pressed the button that you showed"]


class Shuffler(Site):
    """It opens solved. Its button shuffles move by move: for so many seconds, or until it is pressed again."""

    def __init__(self, seconds):
        self.seconds, self.until, self.moved_at = seconds, 0, 0
        super().__init__(footer="Shuffle")
        self.tiles, self.gap = {(index % 3, index // 3): index + 1 for index in range(8)}, (2, 2)

    def press(self, at):
        is_shuffling = self.now < self.until
        if FOOTER.holds(at):
            self.until = self.now + (0 if is_shuffling else self.seconds)
        else:
            self.strays += is_shuffling
            super().press(at)

    def tick(self, now):
        super().tick(now)
        self.footer = "Stop" if self.until > 100 else "Shuffle"
        if self.moved_at + 0.4 < now < self.until:
            self.moved_at, (x, y) = now, self.gap
            self._push({(2, 2): (0, 2), (0, 2): (0, 0), (0, 0): (2, 0), (2, 0): (2, 2)}[x, y])


@pytest.mark.parametrize(("seconds", "pressed"), [(2, ["Shuffle"]), (999, ["Shuffle", "Stop"])])
def test_a_solved_board_is_shuffled_and_the_shuffle_waited_out(seconds, pressed):
    run = Run(Shuffler(seconds))
    assert run.summary.ok and presses(run) == [f"pressed {label!r}" for label in pressed]


def test_a_board_that_waits_for_its_start_is_started(tmp_path):
    class Asleep(Site):
        is_started = False

        def press(self, at):
            if self.is_started:
                super().press(at)
            self.is_started |= FOOTER.holds(at)

    run = Run(Asleep(footer="Start"), listeners=[Dumps(tmp_path)])
    assert run.summary.ok and len(run.summary.levels) == 1
    assert [json.loads(path.read_text())["outcome"]["status"] for path in tmp_path.glob("*.json")] == ["cleared"]


def test_a_board_behind_a_dialog_is_not_played():
    class Ruled(Tiles):
        has_begun, strays = False, 0

        def press(self, at):
            if self.has_begun:
                return super().press(at)
            self.has_begun = FOOTER.holds(at)
            self.strays += not self.has_begun
            return None

        def render(self):
            frame = super().render()
            if not self.has_begun:
                frame = (0.45 * frame).astype(np.uint8)
                draw_button(frame, FOOTER, "Got it")
            return frame

    assert Run(Ruled()).summary.ok
