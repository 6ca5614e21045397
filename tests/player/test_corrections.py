"""A person's own reading of the first level is played, whatever the readers make of it."""

import pickle
from dataclasses import replace

import numpy as np
import pytest

from autoplay import BadInput
from autoplay.core.geometry import Box
from autoplay.demo.blocks import BlockGame
from autoplay.demo.cells import CellGame
from autoplay.demo.picture import PictureGame
from autoplay.devices.simulated import Simulated
from autoplay.player.events import Advice, Found, Performed, Revised
from autoplay.player.options import Correction
from autoplay.player.outcome import Status
from autoplay.puzzles import registry
from autoplay.puzzles.fill.rules import Fill
from autoplay.puzzles.klotski.rules import Klotski
from autoplay.puzzles.one_stroke import rules as figures
from autoplay.puzzles.one_stroke.rules import Edge, Node, OneStroke
from autoplay.puzzles.reading import Reading, Refusal
from autoplay.puzzles.sliding.rules import Sliding
from autoplay.vision import annotate, privacy
from autoplay.wiring.observed import observed
from tests.faulty import Canvas, Letters, Run, Strokes, Tiles
from tests.person import Person


class Blocks(BlockGame):
    def __init__(self, **more):
        self.canvas = Canvas()
        super().__init__(**more)

    def render(self):
        corners = [self.shown_corner(block) for block in self.blocks]
        return self.canvas.show((corners, self.held, self.level, self.won_at), super().render)


class Cells(CellGame):
    def __init__(self, **more):
        self.canvas = Canvas()
        super().__init__(**more)

    def render(self):
        return self.canvas.show((list(self.path), self.level, self.won_at), super().render)


def tiles_of(game, box=None, **more):
    rows = [[game.tiles.get((col, row)) for col in range(game.side)] for row in range(game.side)]
    return Sliding(tiles=rows, board=box or game.board, **more)


def figure_of(game, astray=0):
    places = game.nodes + np.random.default_rng(1).uniform(-astray, astray, game.nodes.shape)
    edges = [Edge(source=line.a, target=line.b, times=line.passes, one_way=line.one_way) for line in game.lines]
    return OneStroke(nodes=[Node(x=x, y=y) for x, y in places], edges=edges)


def blocks_of(game):
    return Klotski(
        blocks=game.layouts[game.level].split("/"), target=game.target, exit=game.exit[::-1], board=game.board
    )


def cells_of(game):
    rows = ["".join("#" if mark == "#" else "." for mark in row) for row in game.rows]
    return Fill(cells=rows, start=game.start, end=game.end, waypoints=game.numbers, walls=game.walls, board=game.board)


def rotated(puzzle):
    """Three tiles in each other's places, which leaves it solvable."""
    names = {1: 2, 2: 3, 3: 1}
    return puzzle.model_copy(update={"tiles": tuple(tuple(names.get(t, t) for t in row) for row in puzzle.tiles)})


def misread(puzzle):
    match puzzle:
        case Sliding():
            return rotated(puzzle)
        case OneStroke():
            return puzzle.model_copy(update={"edges": puzzle.edges[:-1]})
        case Klotski():
            return puzzle.model_copy(update={"exit": (2, 2)})
    return puzzle.model_copy(update={"cells": ("..##", *puzzle.cells[1:])})


def fail_on_the_first_level(monkeypatch, game, fault):
    read, first = registry.read, game.level

    def faulty(frame, kinds, calibrations=None):
        if game.level == first and fault == "refuses":
            return Refusal("made to refuse", likeness=1)
        found = read(frame, kinds, calibrations)
        if game.level != first or not isinstance(found, Reading):
            return found
        wrong = found.with_puzzle(misread(found.puzzle))
        return replace(wrong, colours=wrong.colours[:-1]) if isinstance(found.puzzle, OneStroke) else wrong

    monkeypatch.setattr(registry, "read", faulty)


class Unhurried(Simulated):
    """A frame takes time, as on a real screen, so that waiting for a verdict costs few looks."""

    def grab(self):
        self.sleep(0.025)
        return super().grab()


def play(game, puzzle, frame=None, on_time=lambda device: None, **options):
    heard = []
    correction = Correction(puzzle, game.render() if frame is None else frame)
    device = observed(Unhurried(game, on_time), lambda event: isinstance(event, Performed) and heard.append(event))
    run = Run(game, device=device, correction=correction, **{"kind": puzzle.kind, "wait": 3} | options)
    run.gestures = [event.gesture for event in heard]
    return run


GAMES = {
    "sliding": (Tiles, tiles_of),
    "one-stroke": (Strokes, figure_of),
    "klotski": (Blocks, blocks_of),
    "fill": (Cells, cells_of),
}


@pytest.mark.parametrize("fault", ["refuses", "misreads"])
@pytest.mark.parametrize("kind", GAMES)
def test_a_correction_is_played_where_the_reader_fails(monkeypatch, kind, fault):
    make, truth = GAMES[kind]
    game = make()
    puzzle = truth(game)
    fail_on_the_first_level(monkeypatch, game, fault)
    run = play(game, puzzle)
    assert run.summary.cleared == game.wins == 1
    for event in run.events:
        if isinstance(event, Found | Revised):
            assert registry.KINDS[kind].is_same(pickle.loads(pickle.dumps(event)).reading.puzzle, puzzle)


@pytest.mark.parametrize("kind", GAMES)
def test_hints_lead_through_a_corrected_level(monkeypatch, kind):
    make, truth = GAMES[kind]
    game = make()
    fail_on_the_first_level(monkeypatch, game, "misreads")
    person = Person(game, correction=Correction(truth(game), game.render()))
    person.begin()
    assert (person.follow(at_once=3).advice, game.wins, person.levels) == (Advice.DONE, 1, [1])


def test_later_levels_are_read_as_usual(monkeypatch):
    game = Strokes()
    fail_on_the_first_level(monkeypatch, game, "refuses")
    run = play(game, figure_of(game), levels=2)
    assert run.summary.cleared == 2
    assert [event.reading.is_corrected for event in run.events if isinstance(event, Found)] == [True, False]


def test_letters_in_a_roughly_dragged_box_are_followed_though_the_game_recolours_them():
    game = Letters(first=1, skin="mint")
    assert play(game, tiles_of(game, game.board.grown(12).shifted((4, -3)))).summary.cleared == 1


def test_a_corrected_board_is_followed_when_the_page_scrolls():
    class Scrolled(Letters):
        @property
        def board(self):
            return super().board.shifted((0, -25 * (self.moves > 4)))

    game = Scrolled()
    run = play(game, tiles_of(game))
    assert run.summary.cleared == 1
    assert any("has moved" in note for note in run.notes)


def test_pieces_of_a_picture_are_followed():
    game = PictureGame(seed=3, first=PictureGame.levels - 1)
    assert play(game, tiles_of(game, picture=True)).summary.cleared == 1


def test_nodes_that_were_placed_by_hand_are_moved_onto_their_discs():
    game = Strokes(first=2, skin="paper")
    found = registry.KINDS["one-stroke"].corrected(game.render(), figure_of(game, astray=8))
    assert np.abs(figures.places(found.puzzle) - game.nodes).max() < 2.5
    assert (found.radius, found.width) == (pytest.approx(14, abs=2), pytest.approx(6, abs=1.5))
    assert play(game, figure_of(game, astray=8)).summary.cleared == 1


def points_of(gesture):
    return getattr(gesture, "points", None) or [point for point in [getattr(gesture, "at", None)] if point]


@pytest.mark.parametrize("kind", GAMES)
def test_a_wrong_correction_wins_nothing_and_presses_only_the_board(kind):
    make, truth = GAMES[kind]
    game = make()
    run = play(game, misread(truth(game)))
    (level,) = run.summary.levels
    assert level.status in (Status.UNCONFIRMED, Status.FAILED)
    assert level.moves > 3
    points = [point for gesture in run.gestures for point in points_of(gesture)]
    assert points
    assert all(Box(0, 100, 520, 470).holds(point) for point in points)


def test_a_board_that_a_typing_slip_has_made_unsolvable_is_not_played_towards_another_goal():
    game = Tiles()
    names = {1: 2, 2: 1}
    run = play(game, Sliding(tiles=[[names.get(t, t) for t in row] for row in tiles_of(game).tiles], board=game.board))
    assert "no solution" in run.summary.reason
    assert not run.gestures


def test_a_resized_window_is_no_reaction_to_a_wrong_goal():
    game = Tiles()
    wrong = rotated(tiles_of(game))

    def resize(device):
        if rotated(tiles_of(game)).tiles == ((1, 2, 3), (4, 5, 6), (7, 8, None)):
            game.stuck_at = getattr(game, "stuck_at", game.now)
            game.zoom = 1.2 if game.now > game.stuck_at + 1 else 1

    run = play(game, wrong, on_time=resize)
    assert (game.zoom, run.summary.levels[0].status) == (1.2, Status.UNCONFIRMED)


def one_move(game):
    if isinstance(game, Tiles):
        game.slide((game.gap[0], abs(game.gap[1] - 1)))
    elif isinstance(game, Strokes):
        game.lines[0].passes = 0
    elif isinstance(game, Cells):
        game.path = [(0, 0), (0, 1)]
    else:
        game.step("G", (-1, 0))
    game.gliding = {}


@pytest.mark.parametrize("kind", GAMES)
def test_nothing_is_pressed_in_a_game_that_has_changed_since_its_picture(kind):
    make, truth = GAMES[kind]
    game = make()
    puzzle, frame = truth(game), game.render()
    one_move(game)
    run = play(game, puzzle, frame)
    assert "no longer looks as in the picture" in run.summary.reason
    assert not (run.gestures or run.summary.ok or run.summary.levels)


def test_what_was_painted_over_and_what_keeps_moving_do_not_count_as_change():
    class Twinkling(Strokes):
        def render(self):
            frame = super().render().copy()
            annotate.dot(frame, (90, 160), 12, (255, 255, 255) if self.now % 0.2 < 0.1 else (0, 200, 255))
            return frame

    game = Twinkling()
    frame = game.render().copy()
    annotate.dot(frame, (90, 160), 12, (255, 0, 0))
    frame[:100] = frame[:170, 400:] = privacy.GREY
    assert play(game, figure_of(game), frame).summary.cleared == 1


@pytest.mark.parametrize(
    "puzzle",
    [
        Sliding(tiles=[[1, 2], [None, 3]]),
        Sliding(tiles=[[1, 2], [None, 3]], board=(400, 0, 400, 400)),
        Fill(cells=["..", ".."], board=(10, 10, 2, 2)),
        OneStroke(nodes=[Node(), Node()], edges=[Edge(source=0, target=1)]),
        OneStroke(nodes=[Node(x=5, y=5), Node(x=900, y=5)], edges=[Edge(source=0, target=1)]),
    ],
)
def test_a_puzzle_that_does_not_lie_in_its_frame_is_refused(puzzle):
    with pytest.raises(BadInput, match="does not lie in its picture"):
        play(Tiles(), puzzle)
