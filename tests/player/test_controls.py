"""Controls that take two clicks or a click on a line, and giving each control credit for its own moves only."""

import math

import numpy as np
import pytest

from autoplay.demo.strokes import Line
from autoplay.puzzles.one_stroke.read.strokes import gaps
from autoplay.puzzles.sliding import moves
from tests.blocks import Blocks
from tests.faulty import Run, Strokes, Tiles


def credited(run):
    return [note.removeprefix("the game takes moves by ") for note in run.notes if "takes moves by" in note]


class TileThenBlank(Tiles):
    def __init__(self, toggles=False):
        self.toggles, self.selected = toggles, None
        super().__init__("none", runs=False)

    def release(self, at):
        cell = self.cell_at(at)
        if math.dist(at, self.pressed) > 5:
            return
        if cell == self.gap:
            self.slide(self.selected)
        self.selected = None if cell == self.gap or (self.toggles and cell == self.selected) else cell


class ClickedLines(Strokes):
    """With no start to pick, the stroke may stand at either end of its first line."""

    def __init__(self, picks_start):
        self.picks_start = picks_start
        super().__init__("click")

    def deal(self):
        super().deal()
        self.places = [(0, 0), (10, 0), (10, 7), (0, 7), (5, 10)]  # the diagonals cross at their middles
        ends = [(0, 1), (1, 2), (2, 3), (3, 0), (0, 2), (1, 3), (2, 4), (3, 4)]
        self.lines = [Line(a, b, 1, False, False) for a, b in ends]
        self.heads = set() if self.picks_start else set(range(5))

    def press(self, at):
        if (node := self.node_at(at)) is not None:
            if self.picks_start and not self.moves:
                self.heads = {node}
            return
        (line,) = (line for line in self.lines if gaps(np.array([at]), self.course(line))[0] < 10)
        heads = {far for near, far in ((line.a, line.b), (line.b, line.a)) if near in self.heads}
        if line.passes and heads:
            line.passes, self.heads, self.moves = 0, heads, self.moves + 1
            if not any(line.passes for line in self.lines):
                self.win()


@pytest.mark.parametrize("toggles", [False, True])
def test_a_click_on_the_tile_and_then_on_the_blank(toggles):
    run = Run(TileThenBlank(toggles))
    assert (run.summary.ok, run.profile.control) == (True, "select-blank")
    assert run.notes == ["the game takes moves by select-blank"]


@pytest.mark.parametrize("picks_start", [False, True])
def test_a_click_on_the_line_itself(picks_start):
    run = Run(ClickedLines(picks_start))
    assert (run.summary.ok, run.profile.control, credited(run)) == (True, "click-line", ["click-line"])


def test_no_node_is_clicked_where_that_would_draw_a_line():
    game = ClickedLines(picks_start=False)
    game.node_at = lambda at: None
    assert Run(game, control="line-only").summary.ok


def test_keys_get_no_credit_for_a_move_that_two_clicks_made(monkeypatch):
    monkeypatch.setattr(moves, "CONTROLS", (moves.CLICK, moves.KEYS))
    run = Run(game := TileThenBlank())
    assert game.moves and not credited(run) and "ignores input" in run.summary.reason


def test_a_stroke_that_an_earlier_trial_began_is_not_credited_to_the_next():
    class HoldsOn(Strokes):
        """The first drag's line is drawn only at the next press."""

        owed = None

        def move(self, at):
            if self.presses == 1 and self.node_at(at) not in (None, self.at):
                self.owed = self.node_at(at)
            self.pointer = at

        def press(self, at):
            super().press(at)
            self.go(self.owed)
            self.owed = None

    assert credited(Run(HoldsOn("click"))) == ["click"]


def test_a_step_that_an_earlier_trial_began_is_not_credited_to_the_next():
    class HoldsOn(Blocks):
        """The first drag's step is made only at the next release."""

        def release(self, at):
            if self.presses == 1:
                way = np.round(np.subtract(self.in_cells(at), self.in_cells(self.pressed))).astype(int)
                self.owed = self.block_at(self.pressed), tuple(way.tolist())
            elif self.presses == 2:
                self.step(*self.owed)
            else:
                super().release(at)

    assert credited(Run(HoldsOn("side"))) == ["side"]


def test_a_game_that_is_still_busy_with_the_first_move_gets_the_second_again():
    assert credited(Run(Tiles("swipe", lock=0.5))) == ["swipe"]
