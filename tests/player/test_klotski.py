"""Playing Klotski through the mid end, on a simulated clock."""

import math

import numpy as np
import pytest

import autoplay
from autoplay.core.errors import SearchLimit
from autoplay.demo.blocks import LAYOUTS
from autoplay.player.events import Working
from autoplay.puzzles.registry import KINDS
from benchmarks.traps import Ending, Page, Trap, Trouble
from tests.blocks import SHORT, Blocks, Gated, Hinting, Snapping, Springy
from tests.faulty import Run

DOWN, RIGHT, LEFT = (0, 1), (1, 0), (-1, 0)


def outcome(run):
    return run.summary.levels[0].status, run.summary.levels[0].detail


def fewest_steps(layout):
    return sum(len(move.steps) for move in autoplay.solve(layout, fewest="steps").moves)


@pytest.mark.parametrize(
    ("game", "control"),
    [
        ("drag", "drag"),
        ("swipe", "drag"),
        ("far-swipe", "long-drag"),
        ("side", "side"),
        ("cell", "select-cell"),
        ("arrows", "select-keys"),
        ("wasd", "select-wasd"),
    ],
)
def test_each_control_is_learned_and_no_step_is_wasted(game, control):
    run = Run(Blocks(game, LAYOUTS[:1]))
    assert outcome(run)[0] == "cleared" and run.profile.control == control
    assert run.game.moves == run.summary.levels[0].moves == fewest_steps(LAYOUTS[0])


@pytest.mark.parametrize(("game", "takes_them"), [("drag", True), ("swipe", False)])
def test_longer_drags_are_used_only_where_the_game_takes_them(game, takes_them):
    run = Run(Blocks(game, LAYOUTS[2:]))
    assert outcome(run)[0] == "cleared" and run.profile.runs is takes_them
    assert (run.game.presses < run.game.moves) is takes_them


def test_a_longer_drag_that_springs_back_is_not_taken_for_one_that_works():
    run = Run(Springy(layouts=LAYOUTS[2:]))
    assert outcome(run)[0] == "cleared" and run.profile.runs is False
    assert run.game.presses == run.game.moves + 1


def test_a_block_is_not_snatched_again_while_it_snaps_into_place():
    run = Run(Snapping(layouts=LAYOUTS[2:]))
    assert outcome(run)[0] == "cleared" and run.game.slips == 0


def test_a_drag_takes_hold_of_a_block_beside_its_name():
    class Named(Blocks):
        def press(self, at):
            block = self.block_at(at)
            assert math.dist(at, self.place(self.corner(block), self.size(block)).centre) > 0.2 * self.pitch
            super().press(at)

    assert outcome(Run(Named()))[0] == "cleared"


def test_a_floor_that_lights_up_for_the_selected_block_is_still_floor():
    run = Run(Hinting("cell", ["AA../AA../BCCD/BEFD/G..H"]))
    assert outcome(run)[0] == "cleared" and run.notes == ["the game takes moves by select-cell"]


def test_slow_gestures_do_not_go_on_unchecked_for_long():
    """At this pace a burst could hold the whole solution, though each drag takes eight times as long."""
    game, looks = Blocks("swipe", ["ABBC/ABBC/DEEF/DGHF/I..J"]), [0]

    def note(event):
        if isinstance(event, Working) and event.what.startswith("move"):
            looks.append(game.now)

    Run(game, listeners=[note], pace=0.004, runs=False)
    assert game.wins == 1 and max(np.diff(looks)) < 1.5


@pytest.mark.parametrize("game", ["swipe", "cell"])
def test_lost_steps_are_made_up_for(game):
    run = Run(Blocks(game, LAYOUTS[:1], drop=0.15))
    assert outcome(run)[0] == "cleared"
    assert "a move was lost; going on from what the board shows" in run.notes


@pytest.mark.parametrize("path", [[DOWN], [DOWN, DOWN, RIGHT], [DOWN, DOWN, LEFT]])
@pytest.mark.parametrize("control", ["drag", "arrows"])
def test_the_target_is_pushed_out_where_the_game_waits_for_that(path, control):
    run = Run(Gated(path, control=control))
    assert outcome(run) == ("cleared", "the game says 'Solved!'") and run.game.wins == 1


@pytest.mark.parametrize("lost", [1, 2])
def test_a_push_that_is_lost_is_made_again(lost):
    class Losing(Gated):
        pushes = 0

        def step(self, block, way):
            self.pushes += block == self.target and self.corner(block)[1] >= self.exit[1]
            return self.pushes != lost and super().step(block, way)

    assert outcome(Run(Losing([DOWN, DOWN], control="swipe"))) == ("cleared", "the game says 'Solved!'")


def test_a_game_that_takes_the_push_and_wants_yet_more_is_not_claimed():
    status, detail = outcome(Run(Gated([DOWN, RIGHT, DOWN])))
    assert status == "played, not confirmed" and "no sign of a win" in detail


def test_a_start_that_comes_back_during_the_push_is_no_win():
    class Resetting(Gated):
        def tick(self, now):
            super().tick(now)
            if self.corner(self.target)[1] == self.exit[1] + 2:
                self.deal()

    assert outcome(Run(Resetting([DOWN, DOWN, RIGHT], control="swipe")))[0] != "cleared"


@pytest.mark.quick
def test_nothing_is_pushed_once_the_game_has_spoken():
    run = Run(Blocks("swipe"), runs=False)
    assert outcome(run)[0] == "cleared" and run.game.presses == fewest_steps(SHORT)


def test_a_silent_game_gets_two_pushes_and_is_not_claimed():
    run = Run(Page(Blocks("swipe"), Trap()), runs=False)
    assert outcome(run)[0] == "played, not confirmed" and run.game.presses == fewest_steps(SHORT) + 2


@pytest.mark.parametrize("trouble", sorted(set(Trouble) - {Trouble.NONE}, key=lambda trouble: trouble.value))
def test_blocks_are_followed_through_covers_and_shifts(trouble):
    assert outcome(Run(Page(Blocks(), Trap(words="Solved!", trouble=trouble, lasts=1))))[0] == "cleared"


@pytest.mark.parametrize(
    "trap",
    [
        Trap(Ending.LOSE_LAST, "Out of moves"),
        Trap(Ending.LOSE_AFTER, "Time is up"),
        Trap(Ending.TAKE_BACK, seconds=1.5),
        Trap(deaf=True),
    ],
)
def test_a_level_that_is_not_won_is_not_claimed(trap):
    assert outcome(Run(Page(Blocks(), trap)))[0] == "failed"


def test_a_layout_with_no_solution_is_not_touched():
    run = Run(Blocks(layouts=["ABBC/ABBC/DDEE/FFGG/HH.I"]))
    assert outcome(run)[0] == "failed" and "no solution" in outcome(run)[1] and not run.game.presses


def test_a_search_that_gives_up_fails_the_level_with_its_reason(monkeypatch):
    def give_up(puzzle, effort):
        raise SearchLimit("the search outgrew its memory")

    monkeypatch.setattr(KINDS["klotski"], "solve", give_up)
    assert outcome(Run(Blocks())) == ("failed", "the search outgrew its memory")
