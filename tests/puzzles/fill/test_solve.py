"""The solver against trying every path, and the checker against paths that break one rule each."""

import time
from itertools import pairwise

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import autoplay
from autoplay.core.errors import SearchLimit
from autoplay.puzzles.effort import Effort
from autoplay.puzzles.fill import rules
from autoplay.puzzles.fill.parse import one_grid
from autoplay.puzzles.fill.rules import Fill
from autoplay.puzzles.fill.solve import solve, why_impossible
from benchmarks.fill_boards import board

pytestmark = pytest.mark.quick
PATIENT = Effort(optimal=True)


def every_path(puzzle):
    cells = {(row, col) for row, signs in enumerate(puzzle.cells) for col, sign in enumerate(signs) if sign == "."}
    paths = [(cell,) for cell in cells if puzzle.start in (None, cell) and puzzle.waypoints[:1] in ((), (cell,))]
    for _ in range(len(cells) - 1):
        paths = [
            (*path, cell)
            for path in paths
            for row, col in path[-1:]
            for cell in cells & {(row + 1, col), (row - 1, col), (row, col + 1), (row, col - 1)} - set(path)
        ]
    return {
        path
        for path in paths
        if puzzle.end in (None, path[-1])
        and tuple(cell for cell in path if cell in puzzle.waypoints) == puzzle.waypoints
        and not any(tuple(sorted(step)) in puzzle.walls for step in pairwise(path))
    }


@st.composite
def small_grids(draw):
    rows, cols = draw(st.sampled_from([(3, 4), (4, 4), (3, 3), (2, 5), (1, 4), (1, 1)]))
    places = [(row, col) for row in range(rows) for col in range(cols)]
    holes = draw(st.sets(st.sampled_from(places), max_size=min(3, len(places) - 1)))
    cells = st.sampled_from([place for place in places if place not in holes])
    waypoints = draw(st.lists(cells, max_size=4, unique=True))
    seams = [(one, other) for one in places for other in places if one < other and rules.are_side_by_side(one, other)]
    return Fill(
        cells=["".join("#" if (row, col) in holes else "." for col in range(cols)) for row in range(rows)],
        start=None if waypoints else draw(st.none() | cells),
        end=draw(st.none() | cells),
        waypoints=waypoints,
        walls=draw(st.lists(st.sampled_from(seams), max_size=2)) if seams else (),
    )


@settings(max_examples=200)
@given(small_grids())
def test_it_agrees_with_trying_every_path(puzzle):
    paths, solution = every_path(puzzle), solve(puzzle, PATIENT)
    assert solution.solvable == bool(paths)
    if paths:
        on_the_last_number = {path for path in paths if len(puzzle.waypoints) > 1 and path[-1] == puzzle.waypoints[-1]}
        assert solution.path in (on_the_last_number or paths)


@pytest.mark.parametrize("text", ["S.../..../....", "1.../..../.2..", "1.../.3../..2.", "S..E"])
def test_the_variants_are_all_the_paths(text):
    puzzle = one_grid(text)
    paths = every_path(puzzle)
    variants = [solve(puzzle, Effort(optimal=True, variant=number)).path for number in range(len(paths) + 1)]
    assert set(variants[:-1]) == paths
    assert variants[-1] == variants[0]


@pytest.mark.parametrize(
    "shape",
    [
        {"side": 30, "holes": 0.15, "ends": 0},
        {"side": 30, "ends": 2, "walls": 0.4},
        {"side": 9, "numbers": 8},
        {"side": 9, "numbers": 20, "walls": 0.2, "ends": 2},
    ],
    ids=str,
)
def test_large_grids_and_what_is_left_of_them(shape):
    puzzle = board(seed=1, **shape)
    path = solve(puzzle, PATIENT).path
    rest = solve(rules.remainder(puzzle, path[:30]), PATIENT).path
    assert sorted(path[:29] + rest) == rules.open_cells(puzzle)
    rules.replay(puzzle, path[:29] + rest)


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("S.#./..#.", "row 1, column 4 is cut off"),
        (".../#.#/#.#", "3 dead ends"),
        ("#S.#/..../#..#", "only one of two dead ends"),
        ("S.E#/..../...#", "row 2, column 4 is a dead end"),
        ("#.../..../..../...#", "8 cells of one colour and 6 of the other"),
        (".S./.../...", "cannot start or end on the rarer, as at row 1, column 2"),
        ("S.../..../..../...E", "the start and the end are of one"),
        ("1../.2./..3; end: r2c2", "numbers to pass after"),
    ],
)
def test_an_impossible_grid_gets_its_reason(text, reason):
    assert reason in solve(one_grid(text), PATIENT).reason


def test_numbers_whose_legs_must_cross_are_proved_impossible():
    puzzle = one_grid("1...3/...../...../...../4...2")
    assert why_impossible(puzzle) is None
    assert "complete search" in solve(puzzle, PATIENT).reason


def test_a_path_that_went_through_the_end_cannot_go_on():
    assert not solve(rules.remainder(one_grid("SE/.."), [(0, 0), (0, 1), (1, 1), (1, 0)]), PATIENT).solvable


@pytest.mark.parametrize(
    ("text", "path", "fault"),
    [
        ("S./..", "00 01 11", "each cell once"),
        ("S./..", "00 11 01 10", "cannot step"),
        ("S./..; wall: r1c2-r1c1", "00 01 11 10", "cannot step"),
        ("S./..", "01 00 10 11", "as marked"),
        ("SE/..", "00 01 11 10", "as marked"),
        ("13/2.", "00 01 11 10", "their order"),
    ],
)
def test_the_checker_refuses_a_broken_rule(text, path, fault):
    with pytest.raises(ValueError, match=fault):
        rules.replay(one_grid(text), [(int(row), int(col)) for row, col in path.split()])


def test_a_search_that_runs_out_of_time_gives_no_verdict(monkeypatch):
    ticks = iter(range(10**6))
    monkeypatch.setattr(time, "perf_counter", lambda: next(ticks))
    with pytest.raises(SearchLimit, match="--time"):
        solve(board(9, 1, numbers=8), Effort(seconds=2))


def test_the_api_takes_rows():
    assert autoplay.solve(["S..", "#E."]).to_json()["path"] == [[0, 0], [0, 1], [0, 2], [1, 2], [1, 1]]
