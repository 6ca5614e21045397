"""Fill-every-cell in games of many looks and habits. `Run` itself fails on a false win or a press off the board."""

import json
import math
from itertools import cycle

import cv2
import numpy as np
import pytest

from autoplay.core.geometry import Box
from autoplay.player.records.dumps import Dumps
from autoplay.puzzles import registry
from autoplay.puzzles.fill import courses
from autoplay.puzzles.fill.moves import GridBoard
from autoplay.puzzles.fill.read.reading import GridReading
from autoplay.puzzles.fill.rules import Fill
from autoplay.vision import annotate
from benchmarks.traps import Ending, Page, Trap, Trouble
from tests.cells import EFFECTS, LOOKS, Cells, puzzle_of, reader_of
from tests.faulty import Run
from tests.player.test_devices import Phone

SMALL, ZIP = "S... .... ....", "1..2 .... ..3. 4..."
TWO_WAYS = "S.. ... ..G"
LOSSES = Ending.LOSE_LAST, Ending.LOSE_AFTER, Ending.SWAP_LAST, Ending.REDEAL_LAST, Ending.TAKE_BACK, Ending.WANTS_MORE


@pytest.fixture
def play(monkeypatch):
    def run(game, misread=lambda puzzle: {}, is_guess=False, **options):
        monkeypatch.setattr(registry, "read", reader_of(game, misread, is_guess))
        return Run(game, **{"wait": 4} | options)

    return run


def trapped(layout=SMALL, **trap):
    return Page(Cells(layout), Trap(**trap))


@pytest.mark.parametrize("look", LOOKS)
def test_the_path_is_seen_whatever_it_looks_like(play, look):
    run = play(Cells(look=look, first=1))
    assert (run.summary.ok, run.game.presses, run.notes) == (True, 1, ["the game takes moves by drag"])
    assert run.summary.levels[0].moves == 22 and run.summary.levels[0].seconds < 1.5


@pytest.mark.parametrize(("effect", "look"), [*zip(EFFECTS, cycle(["fill", "dots", "pale fill"]), strict=False)])
def test_no_effect_passes_for_a_step_in_a_game_that_merges_moves(play, look, effect):
    run = play(Cells(ZIP, look=look, effects=(effect, "offers"), frame=0.12, undoes=False))
    assert run.summary.ok


@pytest.mark.parametrize("control", ["click", "swipe", "keys", "wasd"])
def test_controls_are_learned_despite_a_hover_effect(play, control):
    run = play(Cells(SMALL, "G... .... ...S", look="fill", effects=("hover",), control=control), levels=2)
    assert (run.summary.ok, run.profile.control) == (True, control)


@pytest.mark.parametrize("start", ["pressed", "filled", "toggled"])
def test_a_start_may_be_filled_already_or_be_undone_by_a_second_press(play, start):
    assert play(Cells(SMALL, control="click", start=start)).summary.ok


@pytest.mark.parametrize("layout", ["S.", "S..G", ".. ..", "#.. ... ..."])
def test_tiny_levels_and_free_starts(play, layout):
    assert play(Cells(layout, look="fill")).summary.ok


@pytest.mark.parametrize("control", ["drag", "click", "keys"])
def test_a_lost_step_is_made_again(play, control):
    assert play(Cells(first=1, control=control, deaf_to=(9, 14, 15), undoes=False)).summary.ok


def test_between_slow_frames_no_step_is_sent_that_a_lost_one_would_make_wrong(play):
    for lost in range(5, 11):
        game = Cells("S.... ..... ....G", deaf_to=(lost,), undoes=False)
        run = play(game, device=Phone(game))
        assert run.summary.ok, lost


def test_a_step_that_does_not_show_is_proved_by_the_next(play):
    class Hides(Cells):
        def _colour(self, cell):
            return self.skin.quiet if self.path[4:5] == [cell] else super()._colour(cell)

    assert play(Hides(SMALL, look="fill", undoes=False)).summary.ok


class Slips(Cells):
    """Once, its path goes astray by itself, to where it cannot be finished."""

    has_slipped = False

    def go(self, cell):
        if len(self.path) >= 4 and not self.has_slipped:
            ways = [other for other in self.cells if self.may_enter(other)]
            dead = [way for way in ways if not courses.can_be_finished(puzzle_of(self), (*self.path, way))]
            self.has_slipped = bool(dead)
            cell = dead[0] if dead else cell
        super().go(cell)


@pytest.mark.parametrize("control", ["drag", "click", "keys"])
def test_a_path_that_went_astray_is_stepped_back(play, control):
    run = play(Slips(first=1, control=control))
    assert (run.summary.ok, run.game.has_slipped, run.game.wrong) == (True, True, 1)


def test_with_no_way_back_the_level_is_reset_only_if_a_way_is_known(play):
    assert play(Slips(first=1, undoes=False), reset=["key:r"]).summary.ok
    assert "no way to reset" in play(Slips(first=1, undoes=False)).summary.reason


@pytest.mark.parametrize("own", [0, 1])
def test_a_game_that_takes_only_its_own_path_gets_it_and_the_dump_has_that(play, own, tmp_path):
    path = courses.first_paths(puzzle_of(Cells(TWO_WAYS)), 2)[own]
    run = play(Cells(TWO_WAYS, only_path=path), listeners=[Dumps(tmp_path)])
    assert run.summary.ok
    assert json.loads((tmp_path / "level-0001.json").read_text())["solution"]["path"] == [list(cell) for cell in path]


def test_a_step_that_is_refused_is_gone_round(play):
    first, *others = courses.first_paths(puzzle_of(Cells(SMALL)), 30)
    path = next(other for other in others if courses.shared(first, other) > 3)
    assert play(Cells(SMALL, only_path=path, refuses_others=True)).summary.ok


def test_where_the_ends_cannot_be_told_apart_the_other_is_tried_and_remembered(play):
    def swapped(puzzle):
        return {"start": puzzle.end, "end": puzzle.start}

    run = play(Cells("S... .... ...G", "G... .... ...S"), swapped, is_guess=True, levels=2)
    first, second = run.summary.levels
    assert run.summary.ok and (first.puzzle.start, second.puzzle.start) == ((0, 0), (2, 3)) and second.seconds < 1


def test_a_path_that_cannot_end_on_the_last_number_ends_elsewhere(play):
    class EndsAnywhere(Cells):
        def is_won(self):
            return len(self.path) == len(self.cells)

    assert play(EndsAnywhere("12. ... ...")).summary.ok


def test_an_impossible_level_is_reported_and_not_touched(play):
    run = play(Cells("S.. ... .G."))
    assert "no solution" in run.summary.reason and not run.game.presses


def test_a_dry_run_sends_nothing(play):
    run = play(Cells(SMALL), dry_run=True)
    assert (run.summary.ok, run.game.presses, run.game.pointer) == (True, 0, None)


def test_a_deaf_game_is_given_up_however_it_glows(play):
    run = play(Cells(SMALL, look="fill", control="none", effects=("hover", "offers")))
    assert "ignores input" in run.summary.reason


def test_levels_of_one_size_and_place_follow_each_other(play):
    assert play(Cells(SMALL, SMALL, ZIP, "1... .2.. .... 3..."), levels=4).summary.cleared == 4


@pytest.mark.parametrize("seconds", [0.5, 9], ids=["briefly", "until play has begun"])
def test_the_last_level_may_be_dealt_again_on_the_way_to_the_next(play, seconds):
    class Replays(Cells):
        next_at = math.inf

        def advance(self):
            self.won_at, self.next_at = None, self.now + seconds
            self.deal()

        def tick(self, now):
            super().tick(now)
            if now > self.next_at or (self.next_at < math.inf and len(self.path) == 2):
                self.next_at = math.inf
                super().advance()

    run = play(Replays(ZIP, "1... ..2. .... 3..."), levels=2)
    assert run.summary.ok and [len(level.puzzle.waypoints) for level in run.summary.levels] == [4, 3]


def test_another_level_with_faint_lines_is_not_taken_for_this_one_wiped():
    def ruled(cells):
        frame = np.full((300, 300, 3), 220, np.uint8)
        frame[:: 300 // cells], frame[:, :: 300 // cells] = 255, 255
        return frame

    board = GridBoard(GridReading(Fill(cells=["...."] * 4), 1, Box(0, 0, 300, 300), True, ruled(4)), None)
    (drawn := ruled(4))[:75] = 90
    board.confirm(((0, 0), (0, 1), (0, 2), (0, 3)), drawn)
    assert (board.shows(ruled(4), []), board.shows(ruled(5), [])) == ((), None)


def test_a_finished_grid_that_is_misread_is_no_new_level(play, monkeypatch):
    game, fresh = Cells(SMALL), Cells(SMALL)
    game.advance = lambda: None
    monkeypatch.setattr(registry, "read", reader_of(fresh))
    run = Run(game, levels=None, wait=3)
    assert (len(run.summary.levels), game.presses) == (1, 1)


@pytest.mark.parametrize("trouble", [*Trouble][1:], ids=lambda trouble: trouble.name)
def test_a_trouble_in_mid_level_is_waited_out(play, trouble):
    look, at = ("band", 3) if trouble in (Trouble.POPUP, Trouble.SLOW_SPELL) else ("gapless", 19)
    page = Page(Cells(first=1, look=look), Trap(words="Solved!", trouble=trouble, at=at, lasts=1.5))
    assert play(page).summary.ok


def test_a_path_that_is_wiped_when_the_button_comes_up_is_drawn_again(play):
    page = Page(Cells(SMALL, lifting_wipes=True), Trap(words="Solved!", trouble=Trouble.ADVERT, lasts=1.5))
    assert play(page).summary.ok


@pytest.mark.parametrize("ending", LOSSES, ids=lambda ending: ending.name)
def test_no_other_ending_passes_for_a_win(play, ending):
    words = "You lost" if ending.name.startswith("LOSE_") and ending is not Ending.LOSE_LAST else ""
    assert not play(trapped(ending=ending, words=words), wait=2).summary.cleared


def test_a_full_grid_in_silence_is_not_confirmed(play):
    assert play(trapped(TWO_WAYS)).summary.levels[0].status == "played, not confirmed"


@pytest.mark.parametrize("look", ["dots", "fill"])
@pytest.mark.parametrize("last_step", ["taken", "refused", "refused under the dialog"])
def test_a_last_step_that_is_painted_with_a_dialog_is_seen_through_its_backdrop(play, look, last_step):
    class Dims(Cells):
        last = None

        def win(self):
            self.last = self.path[-1]
            super().win() if last_step == "taken" else self.path.pop()

        def advance(self):
            pass

        def render(self):
            if self.last is None:
                return super().render()
            won_at, self.won_at = self.won_at, None  # so that no word tells of the win
            frame = cv2.blur(super().render(), (5, 5)) // 2
            self.won_at = won_at
            dialog = self.place(self.last).grown(4) if "dialog" in last_step else Box(60, 330, 240, 80)
            annotate.slab(frame, dialog, 6, self.skin.done)
            return frame

    assert play(Dims(SMALL, look=look), wait=1).summary.cleared == (last_step == "taken")
