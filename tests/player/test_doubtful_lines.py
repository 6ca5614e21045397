"""A figure whose reading is in doubt is settled by what the game does with the moves."""

import json
from dataclasses import replace

import numpy as np
import pytest

from autoplay.demo.strokes import Line
from autoplay.player.records.dumps import Dumps
from autoplay.puzzles import registry
from autoplay.puzzles.one_stroke import rules
from autoplay.puzzles.one_stroke.rules import Edge, OneStroke, Trail
from autoplay.puzzles.reading import Refusal
from tests.faulty import Run, Strokes

HOUSE = "ab ac bc bd ce de"  # in the built-in game's notation


def lines(words):
    return [Line(ord(w[0]) - 97, ord(w[1]) - 97, 1 + ("2" in w), ">" in w, False) for w in words.split()]


class Figure(Strokes):
    def __init__(self, words, control, is_silent=False):
        self.words, self.is_silent = words, is_silent
        super().__init__(control)

    def deal(self):
        super().deal()
        self.lines = lines(self.words)
        self.places = self.places[: 1 + max(max(line.a, line.b) for line in self.lines)]

    def advance(self):
        pass

    def render(self):
        frame = super().render().copy()
        if self.is_silent:
            frame[560:] = 0
        return frame


def read_as(monkeypatch, game, guess, *alternatives):
    """The first frame is a near tie between these."""
    read, first = registry.read, game.render()
    found = read(first, registry.named("one-stroke"))
    names = np.linalg.norm(game.nodes[:, None] - rules.places(found.puzzle), axis=2).argmin(axis=1).tolist()

    def figure(words):
        edges = [Edge(source=names[x.a], target=names[x.b], times=x.passes, one_way=x.one_way) for x in lines(words)]
        return found.puzzle.model_copy(update={"edges": tuple(edges)})

    colours = np.tile(game.skin.quiet, (len(lines(guess)), 1))
    tie = replace(found, puzzle=figure(guess), colours=colours, alternatives=tuple(map(figure, alternatives)))
    refusal = Refusal("a near tie", likeness=1, best_guess=tie)
    monkeypatch.setattr(registry, "read", lambda frame, *more: read(frame, *more) if game.presses else refusal)
    return figure


def dumped(folder):
    (path,) = folder.glob("*.json")
    answer = json.loads(path.read_text())
    puzzle = OneStroke.model_validate(answer)
    rules.verify(puzzle, Trail(path=answer["solution"]["path"], edges=answer["solution"]["edges"]))
    return rules.passes(puzzle, range(len(puzzle.nodes)))


TIES = {  # the control, the truth, and then the reading
    "an arrow the other way": ("click", "ab ac bc bd ce de>", "ab ac bc bd ce ed>", "ab ac bc bd ce de>"),
    "a line that was missed": ("drag", HOUSE + " be", HOUSE, HOUSE + " cd", HOUSE + " be"),
    "a line that is drawn once": ("drag", HOUSE, "ab ac bc2 bd ce de", HOUSE),
}


@pytest.mark.parametrize("tie", TIES)
def test_the_figure_that_the_game_takes_is_cleared_and_dumped(tie, monkeypatch, tmp_path):
    control, truth, *readings = TIES[tie]
    figure = read_as(monkeypatch, game := Figure(truth, control), *readings)
    run = Run(game, listeners=[Dumps(tmp_path)], reset=["key:r"], control=control, kind="one-stroke")
    assert run.summary.ok
    assert dumped(tmp_path) == rules.passes(figure(truth), range(5))


@pytest.mark.parametrize(
    ("words", "control"),
    [("ab ac bd ce de", "click"), ("ab ac bc bd ce de ad", "click")],
    ids=["drawn on", "with no trail if drawn once"],
)
def test_an_all_red_first_level_is_drawn_twice(words, control, tmp_path):
    game = Figure(" ".join(f"{word}2" for word in words.split()), control)
    run = Run(game, listeners=[Dumps(tmp_path)], control=control, kind="one-stroke")
    assert run.summary.ok
    assert set(dumped(tmp_path).values()) == {2}


def test_a_guess_in_a_red_skin_that_gets_no_answer_is_neither_failed_nor_dumped(monkeypatch, tmp_path):
    game = Figure("ab bc ca", "click", is_silent=True)
    game.skin = replace(game.skin, quiet=game.skin.twice, done=game.skin.quiet)
    read_as(monkeypatch, game, "ab bc ca", "ab> bc ca")
    (level,) = Run(game, listeners=[Dumps(tmp_path)], control="click", kind="one-stroke").summary.levels
    assert (level.status, level.moves) == ("played, not confirmed", 3) and not list(tmp_path.iterdir())


def test_a_line_that_lies_along_others_is_played(monkeypatch):
    class InARow(Figure):
        def deal(self):
            super().deal()
            self.places = [(0, 0), (5, 0), (10, 0), (2, 9), (8, 9)]

    words = "ac ab bc ad de ec"
    read_as(monkeypatch, game := InARow(words, "click"), words)
    run = Run(game, control="click", kind="one-stroke")
    assert run.summary.ok and not run.notes
