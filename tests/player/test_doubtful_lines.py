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

    def advance(self):
        pass

    def render(self):
        frame = super().render()
        frame[560:] *= not self.is_silent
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


TIES = {  # the truth, and then the reading
    "an arrow the other way": ("ab ac bc bd ce de>", "ab ac bc bd ce ed>", "ab ac bc bd ce de>"),
    "a line that is not there": (HOUSE, HOUSE + " be", HOUSE),
    "a line that was missed": (HOUSE + " be", HOUSE, HOUSE + " cd", HOUSE + " be"),
    "a line that is drawn once": (HOUSE, "ab ac bc2 bd ce de", HOUSE),
    "a line that is drawn twice": ("ab ac bc2 bd ce de", HOUSE, "ab ac bc2 bd ce de"),
    "the right guess": (HOUSE, HOUSE, "ab ac bd ce de", HOUSE + " be"),
}


@pytest.mark.parametrize("control", ["drag", "click"])
@pytest.mark.parametrize("tie", TIES)
def test_the_figure_that_the_game_takes_is_cleared_and_dumped(tie, control, monkeypatch, tmp_path):
    truth, *readings = TIES[tie]
    figure = read_as(monkeypatch, game := Figure(truth, control), *readings)
    run = Run(game, listeners=[Dumps(tmp_path)], reset=["key:r"], control=control)
    print(run.notes, run.summary, game.presses)
    assert run.summary.ok
    assert dumped(tmp_path) == rules.passes(figure(truth), range(5))


def test_a_guess_that_the_game_does_not_confirm_is_not_dumped(monkeypatch, tmp_path):
    read_as(monkeypatch, game := Figure(HOUSE, "click", is_silent=True), HOUSE, "ab ac bc2 bd ce de")
    (level,) = Run(game, listeners=[Dumps(tmp_path)], control="click").summary.levels
    assert level.status == "played, not confirmed" and not list(tmp_path.iterdir())


@pytest.mark.parametrize(
    ("words", "control"),
    [("ab ac bc bd ce de", "drag"), ("ab ac bd ce de", "click"), ("ab ac bc bd ce de ad", "click")],
    ids=["wiped when let go", "drawn on", "with no trail if drawn once"],
)
def test_an_all_red_first_level_is_drawn_twice(words, control, tmp_path):
    game = Figure(" ".join(f"{word}2" for word in words.split()), control)
    run = Run(game, listeners=[Dumps(tmp_path)], control=control)
    print(run.notes, run.summary, game.presses)
    assert run.summary.ok
    assert set(dumped(tmp_path).values()) == {2}


def test_a_red_skin_in_a_silent_game_is_not_confirmed_and_not_failed():
    game = Figure("ab ac bd ce de", "click", is_silent=True)
    game.skin = replace(game.skin, quiet=game.skin.twice, done=game.skin.quiet)
    (level,) = Run(game, control="click").summary.levels
    assert (level.status, level.moves) == ("played, not confirmed", 5)


def test_a_line_that_lies_along_others_is_played(monkeypatch):
    class InARow(Figure):
        def deal(self):
            super().deal()
            self.places = [(0, 0), (5, 0), (10, 0), (2, 9), (8, 9)]

    words = "ac ab bc ad de ec"
    read_as(monkeypatch, game := InARow(words, "click"), words)
    run = Run(game, control="click")
    assert run.summary.ok and not run.notes
