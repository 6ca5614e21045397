from dataclasses import replace

import cv2
import numpy as np
import pytest

from autoplay.demo.strokes import Line
from autoplay.profiles import Profile
from autoplay.puzzles import registry
from autoplay.vision import annotate
from tests.faulty import Run, Strokes, alerting, trapped


@pytest.mark.parametrize("control", ["drag", "trace", "click"])
def test_controls_are_learned(control):
    run = Run(Strokes(control), levels=4)
    assert (run.summary.ok, run.game.wins, run.profile.control) == (True, 4, control)


def test_a_drag_is_never_lifted_in_mid_stroke():
    assert Run(Strokes(), levels=2).game.presses == 2


@pytest.mark.parametrize("start", [3, 4])
def test_a_forced_start_that_is_not_marked_is_found(start):
    assert Run(Strokes(start=start)).summary.ok


def test_a_failed_stroke_is_reset_if_a_way_is_known():
    assert Run(Strokes("click", slips=1), reset=["key:r"]).summary.ok
    assert "no way to reset" in Run(Strokes("click", slips=1)).summary.reason


def test_a_deaf_game_is_given_up():
    assert "ignores input" in Run(Strokes("deaf")).summary.reason


def test_a_profile_that_the_screen_contradicts_is_dropped():
    run = Run(Strokes("click"), Profile(kind="one-stroke", control="drag"))
    assert (run.summary.ok, run.profile.control) == (True, "click")


def test_a_finished_figure_is_not_a_new_level():
    class Stays(Strokes):
        def advance(self):
            pass

    run = Run(Stays(), levels=None, wait=3)
    assert (len(run.summary.levels), run.summary.ok, run.game.presses) == (1, True, 1)


def test_lines_that_only_grow_thicker_are_seen_drawn_and_are_no_new_level():
    class Thickens(Strokes):
        def advance(self):
            pass

        def draw(self, frame):
            for line in self.lines:
                annotate.line(frame, self.course(line), 7 if line.passes else 12, self.skin.quiet)
            for node in self.nodes:
                annotate.dot(frame, node, 15, self.skin.piece)

    run = Run(Thickens("click"), levels=None, wait=4)
    assert (len(run.summary.levels), run.summary.ok) == (1, True)


def test_a_finished_figure_that_is_misread_is_no_new_level(monkeypatch):
    game, read = Strokes(), registry.read
    game.advance = lambda: None
    other = read(Strokes(first=1).render(), registry.named(None))

    def misread(frame, *more):
        return replace(other, frame=frame) if game.wins else read(frame, *more)

    monkeypatch.setattr(registry, "read", misread)
    run = Run(game, levels=None, wait=4)
    assert (len(run.summary.levels), game.presses) == (1, 1)


@pytest.mark.parametrize("last", [0, -1])
def test_of_two_lines_between_the_same_nodes_the_game_may_pick_either(last):
    class Picks(Strokes):
        def go(self, node):
            super().go(node)
            twins = [self.lines[0], self.lines[-1]]
            if twins[0].passes != twins[1].passes:
                for twin in twins:
                    twin.passes = int(twin is twins[last])

    run = Run(game := Picks("click", first=3))
    assert run.summary.levels[0].moves == game.moves and not [note for note in run.notes if "lost" in note]


def test_a_picture_that_goes_at_the_first_touch_is_no_win():
    class Vanishes(Strokes):
        def render(self):
            return np.full_like(super().render(), 100 + int(self.now * 400) % 150) if self.presses else super().render()

    assert "the board is covered or has left the window" in Run(Vanishes("deaf")).summary.reason


def test_the_same_figure_dealt_again_is_a_new_level():
    class Repeats(Strokes):
        levels = 1

    assert Run(Repeats(), levels=2).summary.ok


def test_a_stroke_that_the_game_takes_back_is_no_win():
    class Refuses(Strokes):
        def win(self):
            self.refuse_at = self.now + 0.2

        def tick(self, now):
            self.now = now
            if now > getattr(self, "refuse_at", now):
                del self.refuse_at
                self.deal()

        def release(self, at):
            pass

    assert "took the finished board back" in Run(Refuses()).summary.reason


def test_a_line_that_was_not_read_and_so_not_drawn_is_no_win(monkeypatch):
    game, read = Strokes("click"), registry.read

    def misread(*arguments):
        found = read(*arguments)
        if game.presses:
            return found
        puzzle = found.puzzle.model_copy(update={"edges": found.puzzle.edges[:-1]})
        return replace(found, puzzle=puzzle, colours=found.colours[:-1])

    monkeypatch.setattr(registry, "read", misread)
    (level,) = Run(game).summary.levels
    assert level.status == "played, not confirmed"
    assert level.detail == "the goal showed, but the game still shows 1 line undrawn"


@pytest.mark.parametrize(("seconds", "status"), [(2, "cleared"), (60, "played, not confirmed")])
def test_an_alert_that_holds_back_the_last_line(seconds, status):
    assert Run(alerting(Strokes(), seconds)).summary.levels[0].status == status


@pytest.mark.parametrize("control", ["click", "deaf"])
def test_a_moving_background_is_not_taken_for_drawn_lines(control):
    class Lively(Strokes):
        def draw(self, frame):
            blots = np.random.default_rng(round(self.now * 20)).integers(0, 40, (64, 52), np.uint8)
            frame += cv2.merge([cv2.resize(blots, frame.shape[1::-1], interpolation=cv2.INTER_CUBIC)] * 3)
            super().draw(frame)

    run = Run(Lively(control))
    assert (run.summary.ok, run.profile.control) == ((True, "click") if control == "click" else (False, None))


def test_an_all_red_level_is_drawn_twice_once_red_has_been_seen():
    class AllRed(Strokes):
        def deal(self):
            super().deal()
            if self.level == 3:
                self.places, self.lines = (
                    [(0, 0), (9, 2), (4, 9)],
                    [Line(a, (a + 1) % 3, 2, False, False) for a in range(3)],
                )

    assert Run(AllRed(first=2), levels=2).game.wins == 2


@pytest.mark.parametrize("kind", ["dragged", "clicked"])
@pytest.mark.parametrize("deaf", [False, True])
@pytest.mark.parametrize("pulse", [0, 1.3], ids=["together", "in turn"])
def test_lines_that_pulse_are_not_taken_for_drawn(kind, deaf, pulse):
    page = trapped(kind, words="Solved!", deaf=deaf)
    page.game.pulse = pulse
    (level,) = Run(page).summary.levels
    assert (level.status, level.moves) == (("failed", 0) if deaf else ("cleared", 8))


@pytest.mark.parametrize("kind", ["dragged", "clicked"])
@pytest.mark.parametrize("deaf", [False, True])
def test_a_background_that_changes_colour_draws_no_line_and_hides_none(kind, deaf):
    (level,) = Run(trapped(kind, words="Solved!", lively=True, deaf=deaf)).summary.levels
    assert (level.status, level.moves) == (("failed", 0) if deaf else ("cleared", 8))


@pytest.mark.parametrize("lag", [0, 0.1])
def test_lines_on_offer_are_not_taken_for_drawn(lag):
    page = trapped("clicked", words="Solved!", level=1, lag=lag)
    page.game.offers = True
    run = Run(page)
    assert run.summary.ok and run.notes == ["the game takes moves by click"]


def half_drawn(kind, path):
    page = trapped(kind, words="Solved!", level=1)
    page.game.at = path[0]
    for node in path[1:]:
        page.game.go(node)
    page.game.pointer = tuple(page.game.nodes[path[-1]])
    return page


@pytest.mark.parametrize("path", [(0, 1), (0, 1, 3, 4), (0, 2, 4, 1, 3, 0, 1, 2)])
def test_a_half_drawn_figure_is_finished(path):
    (level,) = Run(half_drawn("clicked", path)).summary.levels
    assert (level.status, level.moves) == ("cleared", 11 - len(path))


def test_a_half_drawn_figure_that_starts_again_when_touched_is_drawn_whole():
    class Restarts(Strokes):
        def press(self, at):
            self.deal()
            super().press(at)

    game = Restarts(first=1)
    game.at = 0
    for node in (1, 3, 4):
        game.go(node)
    game.pointer = tuple(game.nodes[4])
    (level,) = Run(game).summary.levels
    assert (level.status, level.moves) == ("cleared", 10)


def test_a_half_drawn_figure_at_a_dead_end_is_reset():
    def dead_end():
        game = Strokes("click", first=1)
        game.at = 0
        for node in (1, 2, 0, 3, 4, 0):
            game.go(node)
        game.pointer = tuple(game.nodes[0])
        return game

    assert Run(dead_end(), reset=["key:r"]).summary.ok
    run = Run(dead_end())
    assert "no solution from here" in run.summary.reason and "--reset" in run.summary.reason and not run.game.presses


def test_a_control_that_stops_after_its_first_move_is_doubted():
    class FirstByDrag(Strokes):
        def move(self, at):
            self.control = "click" if self.moves else "drag"
            super().move(at)

    run = Run(FirstByDrag())
    assert (run.summary.ok, run.profile.control) == (True, "click")


class Hairlines(Strokes):
    """Thin lines and nodes that are all but black unless they are on offer."""

    def draw(self, frame):
        offered = [line for line in self.lines if line.passes and self.at in (line.a, line.b)]
        for line in self.lines:
            colour = (13, 162, 212) if line in offered else (8, 8, 8) if line.passes else (224, 163, 9)
            annotate.line(frame, self.course(line), 3, colour)
        for index, node in enumerate(self.nodes):
            is_lit = self.at in (None, index) or any(index in (line.a, line.b) for line in offered)
            annotate.dot(frame, node, 11, (72, 235, 250) if is_lit else (30, 10, 5))


def test_nodes_that_go_dull_when_they_are_not_on_offer_are_no_cover():
    run = Run(Hairlines("click"))
    assert run.summary.ok and run.notes == ["the game takes moves by click"]


class WebClicks(Hairlines):
    """As in a browser, a click is where the button comes up. The node under the pointer is lit."""

    delay = 0.0  # of the first line
    late = None

    def press(self, at):
        self.presses += 1

    def release(self, at):
        node = self.node_at(at)
        if self.at is None:
            self.at = node
        elif self.moves:
            self.go(node)
        elif node != self.at and not self.late:
            self.late = self.now + self.delay, node

    def tick(self, now):
        super().tick(now)
        if self.late and not self.moves and now >= self.late[0]:
            self.go(self.late[1])

    def draw(self, frame):
        super().draw(frame)
        for node, colour in ((self.node_at(self.pointer), (200, 233, 247)), (self.at, (0, 165, 255))):
            if node is not None:
                annotate.dot(frame, self.nodes[node], 11, colour)


@pytest.mark.parametrize("delay", [0, 0.78], ids=["at once", "as the trial ends"])
def test_a_trial_draws_no_line_unseen(delay):
    game = WebClicks("click")
    game.delay = delay
    run = Run(game)
    assert run.summary.ok and run.notes == ["the game takes moves by click"]


@pytest.mark.parametrize("rise", [14, 60])
def test_a_figure_that_rises_while_it_is_touched_is_followed_without_lifting(rise):
    class Rises(Strokes):
        @property
        def board(self):
            return super().board.shifted((0, 0 if self.at is None else -rise))

    run = Run(game := Rises())
    assert (run.summary.ok, game.presses, run.summary.levels[0].moves) == (True, 1, 8)


@pytest.mark.parametrize("order", [1, -1])
def test_of_two_nodes_that_overlap_the_game_may_look_at_either_first(order):
    class Overlapping(Strokes):
        def deal(self):
            super().deal()
            self.places = [(1, 0), (10, 0), (10, 10), (5, 6), (4.7, 6.27), (0, 9)]
            self.lines = [Line(a, (a + 1) % 6, 1, False, False) for a in range(6)]

        def node_at(self, at):
            near = np.flatnonzero(np.linalg.norm(self.nodes - at, axis=1) < 20).tolist()
            return near[::order][0] if near else None

        def draw(self, frame):
            frame[100:560] = 0
            for line in self.lines:
                annotate.line(frame, self.course(line), 10, annotate.WHITE if line.passes else (60, 200, 60))
            for node in self.nodes:
                annotate.dot(frame, node, 11, (90, 70, 210))

    assert Run(Overlapping()).summary.ok
