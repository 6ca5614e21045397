"""Hints for a scripted person. The device fails any test in which a gesture is sent."""

import pickle

import numpy as np
import pytest

from autoplay.core.errors import Stopped
from autoplay.core.messages import Message
from autoplay.demo.blocks import BlockGame
from autoplay.demo.picture import PictureGame
from autoplay.demo.strokes import Line, StrokeGame
from autoplay.devices.target import Target
from autoplay.player.events import Advice
from autoplay.player.hints.decide import GRACE, Prospect, decide
from autoplay.player.options import Options
from autoplay.puzzles import registry
from autoplay.vision import annotate
from autoplay.wiring import games, jobs
from tests.cells import EFFECTS, LOOKS, Cells, reader_of
from tests.faulty import Canvas, Strokes, Tiles, tiles_state
from tests.person import Person

OPEN, GOAL, STUCK, UNKNOWN = Prospect
MOVE, DONE, DEAD_END, UNSEEN = Advice


@pytest.mark.quick
@pytest.mark.parametrize(
    ("prospects", "unclear_for", "last", "advice"),
    [
        ([OPEN], 0, None, MOVE),
        ([GOAL], 0, MOVE, DONE),
        ([STUCK], 0, MOVE, DEAD_END),
        ([UNKNOWN], 0, MOVE, UNSEEN),
        ([], 0, None, UNSEEN),
        ([], 0, UNSEEN, UNSEEN),
        ([], GRACE / 2, MOVE, None),
        ([], GRACE, MOVE, UNSEEN),
        ([], GRACE, DONE, UNSEEN),
        ([OPEN, OPEN], GRACE, MOVE, UNSEEN),
        ([OPEN, STUCK], GRACE, MOVE, UNSEEN),
        ([OPEN, GOAL], GRACE, MOVE, UNSEEN),
        ([STUCK, UNKNOWN], GRACE, MOVE, UNSEEN),
        ([STUCK, STUCK], 0, MOVE, DEAD_END),
        ([GOAL, GOAL], 0, MOVE, DONE),
    ],
)
def test_what_is_advised(prospects, unclear_for, last, advice):
    assert decide(prospects, unclear_for, last) is advice


class Pieces(PictureGame):
    def __init__(self):
        self.canvas = Canvas()
        super().__init__(seed=1, first=3)

    def render(self):
        return self.canvas.show(tiles_state(self), super().render)


GAMES = {"numbers": Tiles, "picture": Pieces, "blocks": BlockGame, "figure": Strokes, "grid": Cells}


def at_play(name, moves=0):
    person = Person(GAMES[name]())
    person.begin()
    person.follow(moves)
    return person


@pytest.fixture
def grid(monkeypatch):
    """A person at a grid that is read by asking the game."""

    def person_at(*layouts, **habits):
        game = Cells(*layouts, **habits)
        monkeypatch.setattr(registry, "read", reader_of(game))
        return Person(game, lifts=habits.get("control") == "click")

    return person_at


@pytest.mark.parametrize("name", GAMES)
def test_one_route_leads_to_the_win_however_many_moves_are_made_between_two_looks(name):
    person = at_play(name, moves=2)
    assert (person.follow(at_once=3).advice, person.game.wins, person.levels) == (DONE, 1, [1])
    for hint in pickle.loads(pickle.dumps(person.hints)):
        assert isinstance(hint.text, Message)
        assert all(hint.box.grown(hint.unit).holds(point) for course in hint.route for point in course)


@pytest.mark.parametrize(
    ("name", "words"),
    [
        ("numbers", "slide tile 7 up"),
        ("picture", "slide the tile in row 2, column 2 up"),
        ("figure", "start at the node at the bottom left, and draw the line up"),
        ("grid", "start in row 1, column 1, and go one cell right"),
    ],
)
def test_the_next_move_is_put_in_words(name, words):
    assert Person(GAMES[name]()).wait_for(MOVE).text == words


@pytest.mark.parametrize("name", ["numbers", "blocks"])
def test_a_move_that_is_taken_back_brings_the_old_route_back(name):
    person = at_play(name, moves=1)
    route = person.hint.route
    person.follow(1)
    person.make(route[0][::-1])
    assert person.wait(0.4).route == route


@pytest.mark.parametrize("name", ["numbers", "picture"])
def test_after_a_wrong_move_another_route_leads_to_the_win(name):
    person = at_play(name)
    game, before = person.game, person.hint
    beside = [cell for cell in game.tiles if np.abs(np.subtract(cell, game.gap)).sum() == 1]
    game.slide(next(cell for cell in beside if cell != game.cell_at(before.route[0][0])))
    person.wait_until(lambda hint: hint.advice is MOVE and hint != before)
    assert (person.follow(at_once=4).advice, game.wins, person.levels) == (DONE, 1, [1])


@pytest.mark.parametrize("name", ["numbers", "figure", "grid"])
def test_a_board_is_followed_through_a_cover_and_a_scroll(name):
    person = at_play(name, moves=1)
    route = person.hint.route
    person.device.is_covered = True
    assert person.wait_for(UNSEEN, seconds=1).route == []
    person.make(route[0])
    person.device.is_covered = False
    assert person.wait_for(MOVE, seconds=1).route == route[1:]
    person.device.offset = 11, 37
    person.wait_until(lambda hint: hint.route and hint.route != route[1:])
    assert np.allclose(np.vstack(person.hint.route), np.vstack(route[1:]) + (11, 37), atol=1)
    assert (person.follow(at_once=3).advice, person.levels) == (DONE, [1])


@pytest.mark.parametrize("name", ["numbers", "figure"])
def test_a_board_is_followed_to_another_size(name):
    person = at_play(name, moves=2)
    unit, person.game.zoom = person.hint.unit, 0.8
    person.game.pointer = tuple(0.8 * np.array(getattr(person.game, "pointer", (0, 0))))
    person.wait_until(lambda hint: 0 < hint.unit < 0.9 * unit, seconds=3)
    assert (person.follow(at_once=3).advice, person.game.wins, person.levels) == (DONE, 1, [1])


@pytest.mark.parametrize("name", ["numbers", "figure"])
def test_the_next_level_is_found(name):
    person = at_play(name, moves=1)
    person.follow(at_once=4)
    person.lift((0, 0))
    assert person.wait_for(MOVE, seconds=5).route and person.levels == [1, 2]


def test_no_arrow_stays_up_during_the_slow_search_for_a_board(monkeypatch):
    person, read, shown = at_play("figure"), registry.read, []
    monkeypatch.setattr(registry, "read", lambda *given: shown.append(person.hint.route) or read(*given))
    person.game.zoom = 0.8
    person.wait(0.5)
    assert shown and not any(shown)


def test_a_shuffle_is_another_level():
    person = at_play("numbers", moves=1)
    person.game.deal()
    person.wait_until(lambda hint: person.levels == [1, 2] and hint.advice is MOVE, seconds=3)
    assert (person.follow(at_once=4).advice, person.game.wins) == (DONE, 1)


def test_a_board_with_no_solution_is_said_to_have_none():
    game = Tiles()
    one, other, *_ = game.tiles
    game.tiles[one], game.tiles[other] = game.tiles[other], game.tiles[one]
    assert "this level has no solution" in Person(game).wait_for(DEAD_END, seconds=4).text


# Figures. In the first, nodes 3 and 4 are the two that a stroke can start at.


def draw(person, *nodes):
    game = person.game
    if game.at is None:
        game.press(game.nodes[nodes[0]])
        person.is_holding = True
        person.wait()
    for node in nodes:
        game.move(game.nodes[node])
    return person.wait()


def at_a_figure(game=None):
    person = Person(game or Strokes())
    person.wait_for(MOVE)
    return person


@pytest.mark.parametrize("first", [1, 2])
def test_a_closed_stroke_and_one_with_a_twice_line_are_followed_click_by_click(first):
    person = Person(Strokes("click", first=first), lifts=True)
    person.begin()
    assert (person.follow().advice, person.game.wins) == (DONE, 1)


def test_where_the_game_takes_the_other_of_two_lines_the_count_still_goes_down():
    person = Person(Strokes(first=3))
    for left in reversed(range(len(person.begin().route))):
        person.make(person.hint.route[0])
        assert len(person.wait().route) == left
    assert person.game.wins == 1


def test_a_stroke_may_start_at_the_other_end():
    person = at_a_figure()
    assert person.game.node_at(draw(person, 4).route[0][0]) == 4
    assert (person.follow().advice, person.game.wins) == (DONE, 1)


def test_a_start_from_which_there_is_no_stroke_is_a_dead_end_until_the_finger_lifts():
    person = at_a_figure()
    fresh = person.hint
    assert (draw(person, 0).advice, person.hint.route) == (DEAD_END, [])
    assert draw(person, 1).text.endswith("start the level again")
    person.lift((0, 0))
    assert (person.wait(), person.levels) == (fresh, [1])


def test_a_stroke_that_cuts_lines_off_is_told_how_far_to_go_back():
    person = at_a_figure()
    assert draw(person, 3, 1, 2, 4).advice is MOVE
    assert draw(person, 3).advice is MOVE
    person.lift((0, 0))
    assert draw(person, 3, 4, 1, 3, 2).advice is MOVE
    hint = draw(person, 4)
    assert (hint.advice, hint.route) == (DEAD_END, []) and "take back the last move" in hint.text


@pytest.mark.parametrize("moves", [0, 2])
def test_a_band_to_the_pointer_is_no_line(moves):
    person = at_play("figure", moves)
    hint = person.hint
    for share in (0.3, 0.6, 0.85):
        person.game.move(tuple(np.average(hint.route[0], axis=0, weights=(1 - share, share))))
        assert person.wait(0.7) == hint


class Unmarked(StrokeGame):
    """No node shows where the stroke stands."""

    def draw(self, frame):
        at, self.at = self.at, None
        super().draw(frame)
        self.at = at


def test_a_first_line_that_may_have_gone_either_way_gets_no_arrow_until_the_second():
    person = at_a_figure(Unmarked())
    draw(person, 3, 4)
    assert person.wait(GRACE).advice is UNSEEN
    assert person.game.node_at(draw(person, 2).route[0][0]) == 2


class Offering(StrokeGame):
    def colour(self, index):
        line = self.lines[index]
        return annotate.WHITE if line.passes and self.at in (line.a, line.b) else super().colour(index)


def test_lines_that_light_up_on_offer_are_not_drawn():
    person = Person(Offering())
    person.begin()
    assert (person.follow().advice, person.game.wins) == (DONE, 1)


class Rainbow(StrokeGame):
    """Each line has an ink of its own, each node a picture, and the nodes on offer a ring."""

    def colour(self, index):
        return super().colour(index) if self.lines[index].passes else (30 * index, 250 - 30 * index, 255)

    def draw(self, frame):
        super().draw(frame)
        ends = [{line.a, line.b} for line in self.lines if line.passes]
        for index, node in enumerate(self.nodes):
            if {index, self.at} in ends:
                annotate.dot(frame, node, 16, annotate.WHITE)
            if self.at is not None:
                annotate.dot(frame, node, 8, (50 * index, 0, 200 - 50 * index))


def test_a_stroke_is_followed_by_its_head_where_no_two_lines_or_nodes_look_alike():
    person = Person(Rainbow())
    person.begin()
    assert (person.follow().advice, person.game.wins) == (DONE, 1)


def test_a_twice_line_that_turns_plain_has_been_drawn_once():
    person = at_a_figure(game := Unmarked(first=2))
    first, *rest = [game.node_at(course[0]) for course in person.hint.route]
    draw(person, first, *rest[:1])
    for made, node in enumerate(rest[1:], 2):
        assert len(draw(person, node).route) == len(rest) + 1 - made


def test_a_figure_with_a_rule_that_is_not_known_gets_no_arrow(monkeypatch):
    found = registry.read(Strokes().render(), registry.named(None))
    marked = found.with_puzzle(found.puzzle.model_copy(update={"marked": (0, 1)}))
    monkeypatch.setattr(registry, "read", lambda *_: marked)
    hint = Person(Strokes()).wait(1)
    assert (hint.advice, hint.route) == (UNSEEN, []) and "a rule that is not known" in hint.text


def test_a_figure_with_one_more_line_is_not_this_one_wiped():
    person = at_play("figure", moves=2)
    person.lift((0, 0))
    person.game.lines.append(Line(0, 4, 1, False, False))
    assert (len(person.wait(0.5).route), person.levels) == (9, [1, 2])


def test_a_half_drawn_figure_is_taken_up_where_it_stands_and_afresh_once_wiped():
    person = Person(game := Strokes())
    person.make(game.nodes[[3, 1, 2]])
    assert (len(person.wait_for(MOVE).route), game.node_at(person.hint.route[0][0])) == (6, 2)
    person.follow(2)
    person.lift((0, 0))
    person.wait_until(lambda hint: len(hint.route) == 8, seconds=3)


# Grids


@pytest.mark.parametrize("look", LOOKS)
def test_a_path_is_followed_whatever_it_looks_like(grid, look):
    person = grid(look=look)
    person.begin()
    assert (person.follow().advice, person.game.wins) == (DONE, 1)


@pytest.mark.parametrize("look", ["band", "fill"])
@pytest.mark.parametrize("effect", [effect for effect in EFFECTS if effect != "hidden marks"])
def test_a_path_is_followed_through_effects(grid, look, effect):
    person = grid("S.. ... ...", look=look, effects=(effect,))
    person.begin()
    assert (person.follow().advice, person.game.wins) == (DONE, 1)


@pytest.mark.parametrize("look", ["band", "fill", "gapless"])
def test_a_cell_under_the_pointer_is_not_entered(grid, look):
    person = grid(look=look, effects=("hover",), control="click")
    person.wait_for(MOVE)
    person.game.move(person.game.place((2, 2)).centre)
    person.wait()
    person.begin()
    for _ in range(4):
        hint = person.hint
        person.game.move(hint.route[0][-1])
        assert person.wait(GRACE + 0.1) == hint
        person.follow(1)


class Bridged(Cells):
    """The start is flooded from the first, a number's disc hides much of its cell, and the path bridges the gaps."""

    def draw_path(self, frame):
        for one, other in zip(self.path, self.path[1:] or self.path, strict=False):
            both = self.place(one).joined(self.place(other))
            annotate.slab(frame, both.grown(-0.02 * self.pitch), 0, self.skin.done)

    def draw_marks(self, frame):
        for cell in self.numbers:
            annotate.dot(frame, self.place(cell).centre, 0.36 * self.pitch, self.skin.text)


def test_a_flood_is_followed_round_the_discs_of_numbers(monkeypatch):
    game = Bridged("1..2 3... .... 4...", look="gapless", start="filled")
    monkeypatch.setattr(registry, "read", reader_of(game))
    person = Person(game)
    person.begin()
    assert (person.follow().advice, game.wins) == (DONE, 1)


class Token(Cells):
    """A disc stands on the path's head, and leaves the start's colour behind."""

    def draw_marks(self, frame):
        annotate.dot(frame, self.place(self.path[-1]).centre, 0.36 * self.pitch, (255, 0, 0))


def test_a_token_that_leaves_its_start_is_no_cover(monkeypatch):
    game = Token("S.. ...", look="gapless", start="filled")
    monkeypatch.setattr(registry, "read", reader_of(game))
    person = Person(game)
    person.begin()
    assert (person.follow().advice, game.wins) == (DONE, 1)


def walk(person, *cells):
    for cell in cells:
        person.game.go(cell)
        person.wait()
    return person.hint


@pytest.mark.parametrize("look", ["band", "fill"])
def test_a_path_that_cannot_be_finished_is_told_how_far_to_go_back_and_is_followed_there(grid, look):
    person = grid("S.. ... ...", look=look)
    fresh = person.wait_for(MOVE)
    good = walk(person, (0, 0), (0, 1), (1, 1))
    assert good.advice is MOVE
    assert "take back the last move" in walk(person, (2, 1)).text
    assert "take back 2 moves" in walk(person, (2, 2)).text and person.hint.advice is DEAD_END
    assert walk(person, (2, 1), (1, 1)) == good
    person.game.deal()
    assert (person.wait(), person.levels) == (fresh, [1])


def test_a_number_that_is_passed_too_soon_is_a_dead_end(grid):
    person = grid("13. ... ..2")
    person.wait(3)
    person.game.path = [(0, 0), (0, 1)]
    assert "before its turn" in person.wait().text


def test_cells_that_were_flooded_unseen_in_either_order_get_no_arrow(grid):
    person = grid("S... .... ....", look="fill")
    person.begin()
    person.game.path = [(0, 0), (0, 1), (1, 1), (1, 0)]
    assert person.wait(GRACE + 0.1).advice is UNSEEN
    assert person.game.cell_at(walk(person, (2, 0)).route[0][0]) == (2, 0)


@pytest.mark.parametrize("look", ["band", "hairline", "pale fill"])
def test_a_half_played_grid_gets_no_arrow_until_it_is_started_again(look):
    person = Person(game := Cells(look=look, first=1))
    game.path = [(2, 2), (1, 2), (0, 2)]
    person.wait(2)
    assert {hint.advice for hint in person.hints} == {UNSEEN}
    game.deal()
    assert len(person.wait_for(MOVE).route) == len(game.cells) - 1


@pytest.mark.parametrize("look", ["band", "fill"])
def test_another_grid_in_the_place_of_a_finished_one_is_the_next_level(grid, look):
    person = grid("S.. ...", "S... .... ....", look=look)
    person.begin()
    person.follow()
    assert (len(person.wait_for(MOVE, seconds=4).route), person.levels) == (11, [1, 2])


def test_hints_open_a_game_with_no_way_to_send_input(monkeypatch):
    def opened(target, options, profile, listener):
        assert options.dry_run
        raise Stopped

    monkeypatch.setattr(games, "opened", opened)
    with pytest.raises(Stopped):
        jobs.hint(Target(), Options(), True, print)
