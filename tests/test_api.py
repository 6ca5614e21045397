"""The public API. What is asserted here is promised to every later release."""

import inspect
import re
from pathlib import Path

import numpy as np
import pytest

import autoplay
from tests import samples


def test_the_public_names_and_arguments():
    assert all(hasattr(autoplay, name) for name in autoplay.__all__)
    assert {
        name: " ".join(inspect.signature(getattr(autoplay, name)).parameters) for name in ("read", "solve", "play")
    } == {
        "read": "image kind profile",
        "solve": "puzzle time optimal fewest goal",
        "play": "window region levels kind profile dry_run dump next wait goal countdown",
    }


@pytest.mark.parametrize(
    "puzzle",
    [
        "1 2 3/4 _ 6/7 5 8",
        [[1, 2, 3], [4, 0, 6], [7, 5, 8]],
        np.array([1, 2, 3, 4, 0, 6, 7, 5, 8]),
        {"tiles": [[1, 2, 3], [4, None, 6], [7, 5, 8]]},
    ],
)
def test_solve_takes_each_form(puzzle):
    solution = autoplay.solve(puzzle)
    assert (solution.solvable, solution.moves, solution.optimal, solution.clicks) == (True, [5, 8], True, 2)


def test_read_then_solve():
    puzzle = autoplay.read(samples.frame(samples.FIGURE))
    solution = autoplay.solve(puzzle)
    assert (puzzle.kind, len(puzzle.nodes), len(solution.path)) == ("one-stroke", 7, len(solution.edges) + 1)
    assert autoplay.solve(puzzle.to_json()).path == solution.path


def test_errors_are_of_the_documented_classes():
    with pytest.raises(autoplay.NoPuzzle, match="grid of numbers, but"):
        autoplay.read(samples.SIXTEEN)
    with pytest.raises(autoplay.BadInput, match="nowhere.png"):
        autoplay.read("nowhere.png")
    with pytest.raises(autoplay.BadInput, match="float64"):
        autoplay.read(np.zeros((50, 50)))
    with pytest.raises(autoplay.BadInput, match="not an action"):
        autoplay.play("game", next=["press:x"])


def test_the_documented_example_runs(monkeypatch, capsys):
    monkeypatch.chdir(samples.FIXTURES.parent)
    exec(re.search(r"```python\n(.*?)```", Path("docs/api.md").read_text(encoding="utf-8"), re.DOTALL)[1])
    assert "[5, 8]" in capsys.readouterr().out
