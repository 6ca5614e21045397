import functools
import itertools
import random
import threading
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np
import platformdirs
import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

import autoplay
from autoplay.puzzles.effort import Effort
from autoplay.puzzles.kind import SearchInterrupted
from autoplay.puzzles.registry import KINDS
from autoplay.puzzles.sliding.rules import Sliding
from autoplay.puzzles.sliding.solve import cache, construct, quick
from autoplay.puzzles.sliding.solve.compiled import beam, kernels, patterns, strategy
from autoplay.puzzles.sliding.solve.problem import Layout, Problem

HARD = Sliding(tiles=[[0, 15, 8, 3], [12, 11, 7, 4], [14, 10, 6, 5], [9, 13, 2, 1]])


@pytest.fixture(scope="module")
def compiled():
    """From here on the compiled searches answer, for any size that needs no stored table."""
    assert autoplay.solve([[1, 2, 3, 4, 5], [6, 7, 8, 0, 9]], optimal=True).optimal


def rows_of(cells, cols):
    return [list(cells[start : start + cols]) for start in range(0, len(cells), cols)]


def replay(cells, cols, moves):
    """The tests' own checker: the final board, and the clicks where a click slides a run."""
    cells, steps = list(cells), []
    for tile in moves:
        a, b = cells.index(None), cells.index(tile)
        assert abs(a - b) == cols or (abs(a - b) == 1 and a // cols == b // cols)
        cells[a], cells[b] = tile, None
        steps.append(b - a)
    return tuple(cells), sum(a != b for a, b in zip(steps, [0, *steps], strict=False))


@functools.cache
def brute_force(goal, cols, runs):
    distance, queue = {goal: 0}, [goal]
    for board in queue:
        for down, right in ((0, 1), (0, -1), (1, 0), (-1, 0)):
            cells, (row, col) = list(board), divmod(board.index(None), cols)
            while 0 <= row + down < len(goal) // cols and 0 <= col + right < cols:
                here, row, col = row * cols + col, row + down, col + right
                cells[here], cells[row * cols + col] = cells[row * cols + col], None
                if tuple(cells) not in distance:
                    distance[tuple(cells)] = distance[board] + 1
                    queue.append(tuple(cells))
                if not runs:
                    break
    return distance


def check_against_brute_force(cells, goal, cols, fewest):
    solution = autoplay.solve({"tiles": rows_of(cells, cols), "goal": rows_of(goal, cols)}, fewest=fewest)
    best = brute_force(tuple(goal), cols, fewest == "clicks").get(tuple(cells))
    assert solution.solvable == (best is not None)
    if solution.solvable:
        end, clicks = replay(cells, cols, solution.moves)
        assert (end, solution.optimal, solution.clicks) == (tuple(goal), True, clicks)
        assert (clicks if fewest == "clicks" else len(solution.moves)) == best


@pytest.mark.parametrize("fewest", ["moves", "clicks"])
@given(st.sampled_from([(2, 2), (2, 3), (3, 2)]), st.data())
def test_small_boards_with_any_goal_match_brute_force(fewest, shape, data):
    tiles = st.permutations([*range(1, shape[0] * shape[1]), None])
    check_against_brute_force(data.draw(tiles), data.draw(tiles), shape[1], fewest)


@pytest.mark.quick
@pytest.mark.parametrize(
    ("fewest", "goal"), [("moves", (1, 2, 3, 8, None, 4, 7, 6, 5)), ("clicks", (*range(1, 9), None))]
)
@given(st.permutations([*range(1, 9), None]))
def test_3x3_is_always_shortest(fewest, goal, cells):
    check_against_brute_force(cells, goal, 3, fewest)


def scrambled(goal, cols, dice, steps):
    cells, blank = list(goal), goal.index(None)
    for _ in range(steps):
        other = blank + dice.choice([1, -1, cols, -cols])
        if 0 <= other < len(cells) and (other // cols == blank // cols or other % cols == blank % cols):
            cells[blank], cells[other], blank = cells[other], None, other
    return cells


@given(
    st.integers(2, 20),
    st.integers(2, 20),
    st.integers(0, 9999),
    st.sampled_from([1e-6, 0.02]),
    st.sampled_from(["moves", "clicks"]),
)
def test_any_size_and_goal_gets_a_sound_answer_however_short_the_time(compiled, rows, cols, seed, seconds, fewest):
    dice = random.Random(seed)
    goal = dice.sample([*range(1, rows * cols), None], rows * cols)
    cells = scrambled(goal, cols, dice, 40 * rows * cols)
    solution = autoplay.solve({"tiles": rows_of(cells, cols), "goal": rows_of(goal, cols)}, time=seconds, fewest=fewest)
    assert replay(cells, cols, solution.moves)[0] == tuple(goal)


def shuffled(rows, cols, blank, seed, clicks=False):
    """Uniformly among the solvable boards, with tiles named by their homes."""
    board = random.Random(seed).sample(range(rows * cols), rows * cols)
    gap = board.index(blank)
    swaps = sum(a > b for at, a in enumerate(board) for b in board[at:])
    if (swaps + gap // cols + gap % cols + blank // cols + blank % cols) % 2:
        one, other = [cell for cell in range(3) if cell != gap][:2]
        board[one], board[other] = board[other], board[one]
    return Problem(np.array(board), Layout(rows, cols, blank), clicks)


def assert_solves(problem, route):
    _, cols, blank = problem.layout
    assert route[0] == problem.board.tolist().index(blank)
    assert all(abs(a // cols - b // cols) + abs(a % cols - b % cols) == 1 for a, b in itertools.pairwise(route))
    assert problem.after(route).board.tolist() == list(range(len(problem.board)))


@given(st.integers(2, 12), st.integers(2, 12), st.integers(0, 9999), st.sampled_from([1e-6, 0.02]), st.booleans())
def test_the_plain_searches_are_sound_at_any_size(rows, cols, seed, seconds, clicks):
    problem = shuffled(rows, cols, seed % (rows * cols), seed, clicks)
    assume(problem.distance)
    assert_solves(problem, construct.construct(problem))
    assert_solves(problem, quick.search(problem, seconds))


@pytest.mark.parametrize("side", [4, 5])
def test_the_plain_beam_is_far_shorter_than_the_construction(side):
    problems = [shuffled(side, side, side * side - 1, seed) for seed in range(3)]
    routes = [quick.search(problem, 60) for problem in problems]
    assert sum(map(len, routes)) < 0.6 * sum(len(construct.construct(problem)) for problem in problems)


@pytest.mark.parametrize(("rows", "cols", "blank"), [(16, 17, 16 * 17 - 1), (12, 12, 65)])
def test_a_large_board_is_searched_band_by_band(rows, cols, blank, monkeypatch):
    """With time to spare and narrow beams, so that a busy machine changes nothing."""
    monkeypatch.setattr(beam, "_MOST_BYTES", 5_000_000)
    monkeypatch.setattr(strategy.Search, "_prove", lambda self, deadline: False)
    problem = shuffled(rows, cols, blank, 1)
    route = strategy.Search(problem, 600, False, strategy.Client(threading.Event())).run().route
    assert_solves(problem, route)
    assert len(route) < 2.5 * problem.distance < 0.75 * len(construct.construct(problem))


@pytest.mark.parametrize("seed", range(4))
def test_the_stored_tables_agree_with_the_quick_ones(seed):
    """The same board, with the blank's home off the corner, is one move from a board that uses the stored tables."""
    goal = [*range(1, 16), None]
    cells = scrambled(goal, 4, random.Random(seed), 500)
    stored = autoplay.solve(rows_of(cells, 4), optimal=True)
    last = stored.moves[-1]
    quick = autoplay.solve({"tiles": rows_of(cells, 4), "goal": rows_of(replay(goal, 4, [last])[0], 4)}, optimal=True)
    assert stored.optimal and len(quick.moves) == len(stored.moves) - 1


@pytest.mark.quick
@pytest.mark.parametrize(
    ("tiles", "moves"), [([[2, None], [3, 4]], [2]), ([[0, 1], [None, 2]], [2]), ([[1, 2], [4, None]], [4])]
)
def test_the_blank_stands_for_the_missing_number(tiles, moves):
    assert autoplay.solve({"tiles": tiles}).moves == moves


@pytest.mark.quick
def test_an_unsolvable_board_says_why():
    assert "odd number of swaps" in autoplay.solve([[2, 1, 3], [4, 5, 6], [7, 8, 0]]).reason


def test_an_unfinished_search_does_not_claim_the_proof(compiled):
    assert not autoplay.solve(HARD, time=0.02).optimal


def test_ctrl_c_gives_the_best_so_far():
    def interrupt(what, share):
        if what.startswith("proving"):
            raise KeyboardInterrupt

    with pytest.raises(SearchInterrupted) as stop:
        KINDS["sliding"].answer(HARD, Effort(optimal=True, progress=interrupt))
    assert replay(sum(HARD.tiles, ()), 4, stop.value.best.moves)[0] == (*range(1, 16), None)
    assert not stop.value.best.optimal


@pytest.mark.parametrize("state", ["cut off", "flipped", "unwritable", "raced"])
def test_a_bad_cache_is_no_failure(state, tmp_path, monkeypatch):
    monkeypatch.setitem(cache.STORED, Layout(3, 3, 8), [[0, 1, 2, 3], [4, 5, 6, 7]])
    monkeypatch.setattr(platformdirs, "user_cache_dir", lambda *_, **__: str(tmp_path / "cache"))
    load = functools.partial(patterns._stored, Layout(3, 3, 8), lambda *_: None)
    good, path = load(), tmp_path / "cache" / "patterns-3x3.bin"
    saved = path.read_bytes()
    path.unlink()
    if state == "unwritable":
        path.parent.rmdir()
        Path(path.parent).write_text("a file in the folder's place")
    elif state != "raced":
        path.write_bytes(saved[:99] if state == "cut off" else b"\xff" + saved[1:])
    with ThreadPoolExecutor(2) as pool:
        assert all(np.array_equal(job.result(), good) for job in [pool.submit(load), pool.submit(load)])
    assert state == "unwritable" or path.read_bytes() == saved


def test_a_damaged_compilation_cache_is_no_failure(tmp_path, monkeypatch):
    monkeypatch.setattr("numba.config.CACHE_DIR", str(tmp_path))

    def double(value):
        return 2 * value

    assert kernels.kernel(double)(2) == 4
    assert len([path.write_bytes(b"junk") for path in tmp_path.rglob("*.nb?")]) == 2
    assert kernels.kernel(double)(3) == 6
    assert b"junk" not in [path.read_bytes() for path in tmp_path.rglob("*.nb?")]
