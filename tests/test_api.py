"""The public API. What is asserted here is promised to every later release."""

import inspect
import re
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

import autoplay
from tests import samples


def test_the_public_names_and_arguments():
    assert all(hasattr(autoplay, name) for name in autoplay.__all__)
    assert {
        name: " ".join(inspect.signature(getattr(autoplay, name)).parameters)
        for name in ("read", "load", "solve", "draw", "play")
    } == {
        "read": "image kind profile",
        "load": "dump",
        "draw": "puzzle solution path image goal",
        "solve": "puzzle time optimal fewest goal kind",
        "play": "window region levels kind profile dry_run dump next wait goal countdown "
        "url headless phone browser android serial",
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


def test_each_way_of_handing_over_a_picture_or_a_dump():
    path, wanted = samples.FIGURE, autoplay.read(samples.FIGURE)
    with Image.open(path) as image:
        pictures = [str(path), path.read_bytes(), image, image.convert("RGBA")]
        assert [autoplay.read(picture) for picture in pictures] == [wanted] * 4
        dump = path.with_suffix(".json")
        given = [*pictures[:3], samples.frame(path), dump, str(dump), dump.read_bytes()]
        assert {len(autoplay.solve(one).edges) for one in given} == {sum(edge.times for edge in wanted.edges)}


BOARD = "1 2 3/4 _ 6/7 5 8"
JUNK = [
    None,
    3.5,
    object(),
    b"\x00\x01",
    [[object()]],
    {1: {2}},
    "x" * 5000 + ".json",
    "a\0.png",
    [],
    Image.new("L", (0, 0)),
]


@pytest.mark.parametrize("junk", JUNK, ids=lambda junk: type(junk).__name__)
def test_bad_input_raises_only_our_errors(junk):
    calls = [lambda: autoplay.read(junk), lambda: autoplay.solve(junk), lambda: autoplay.solve(BOARD, fewest=junk)]
    if junk is not None:
        calls += [lambda name=name: autoplay.solve(BOARD, **{name: junk}) for name in ("goal", "kind")]
        calls += [lambda: autoplay.read(samples.FIGURE, profile=junk)]
    for call in calls:
        with pytest.raises(autoplay.BadInput):
            call()


@pytest.mark.parametrize(
    "told", [{"region": (1, 2)}, {"levels": "many"}, {"wait": None}, {"next": "key:n"}, {"window": 7}, {"dump": 3}]
)
def test_play_names_a_bad_argument(told):
    with pytest.raises(autoplay.BadInput, match=next(iter(told))):
        autoplay.play(**told)


def test_threads_get_the_answers_that_one_does():
    def job(path):
        solution = autoplay.solve(puzzle := autoplay.read(path), time=0.05)
        return puzzle, solution.solvable

    paths = [samples.FIGURE, samples.FIFTEEN] * 3
    with ThreadPoolExecutor(6) as pool:
        assert list(pool.map(job, paths)) == [job(path) for path in paths[:2]] * 3


def test_a_dump_loads_from_its_path_bytes_text_or_dict():
    path = samples.FIFTEEN.with_suffix(".json")
    forms = [path, str(path), path.read_bytes(), path.read_text().encode("utf-16"), path.read_text()]
    puzzle = autoplay.load(samples.answer(path))
    assert puzzle.tiles[0] == (11, 7, 14, 4) and all(autoplay.load(form) == puzzle for form in forms)
    for dump, message in [("nowhere.json", "nowhere.json"), (2 * path.read_text(), "load takes one"), (b"", "empty")]:
        with pytest.raises(autoplay.BadInput, match=message):
            autoplay.load(dump)


def test_a_solution_is_drawn_on_its_image_and_never_over_it(tmp_path):
    (shot := tmp_path / "shot.png").write_bytes(samples.FIGURE.read_bytes())
    puzzle = autoplay.load(samples.FIGURE.with_suffix(".json"))
    autoplay.draw(puzzle, autoplay.solve(puzzle), tmp_path / "route.png", image=shot)
    assert 0.8 < (samples.frame(tmp_path / "route.png") == samples.frame(shot)).mean() < 1
    with pytest.raises(autoplay.BadInput, match="over its own input"):
        autoplay.draw(puzzle, autoplay.solve(puzzle), shot, image=str(shot))


@pytest.mark.parametrize(
    ("drawn", "solved", "message"),
    [
        ("1 2 3/4 _ 6/7 5 8", "1 2 3/4 5 6/7 _ 8", "does not solve"),
        ("1-2", "1-2, 2-3", "does not solve"),
        ("S../#E.", "S..#/..../#...", "does not solve"),
        ("ABBC/ABBC/DEEF/D..F/I..J", "ABBC/ABBC/DEEF/DGHF/I..J", "does not solve"),
        ("S../#E.", "1-2", "another kind"),
        ("1-2, 3-4", "1-2, 3-4", "no solution to draw"),
    ],
)
def test_only_a_puzzles_own_solution_is_drawn(tmp_path, drawn, solved, message):
    with pytest.raises(autoplay.BadInput, match=message):
        autoplay.draw(drawn, autoplay.solve(solved), tmp_path / "out.gif")
    assert not (tmp_path / "out.gif").exists()


def test_a_solution_for_another_goal_is_drawn_with_that_goal(tmp_path):
    solution = autoplay.solve("1 _ 2/3 4 5/6 7 8", goal="blank-first")
    autoplay.draw("1 _ 2/3 4 5/6 7 8", solution, tmp_path / "out.html", goal="blank-first")
    assert "Slide tile 1 right" in (tmp_path / "out.html").read_text(encoding="utf-8")
