"""The solver against a plain search, and its answers against a checker. Neither uses the project's rules."""

import json
import tracemalloc
from collections import deque
from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import autoplay
from autoplay.core.errors import SearchLimit
from autoplay.puzzles.effort import Effort
from autoplay.puzzles.kind import SearchInterrupted
from autoplay.puzzles.klotski import rules
from autoplay.puzzles.klotski.parse import one_layout
from autoplay.puzzles.klotski.rules import Block, Klotski, Shift
from autoplay.puzzles.klotski.solve import beam, budget, crowded
from autoplay.puzzles.klotski.solve.answer import solve

WAYS = {"up": (-1, 0), "down": (1, 0), "left": (0, -1), "right": (0, 1)}
CLASSIC = "ABBC/ABBC/DEEF/DGHF/I..J"
# Two bars that span the box can never pass each other, and the rest has more positions than any search can visit.
ENDLESS = "AAAAAAAA/BBBBBBBB/CDEF..../GGHH..../IJ..KK../IJ..KK../LLL.MN../......../\ntarget: A\nexit: bottom"
HARD = "AABBCDEF/AAGGCDEH/IJJKKLLH/IMNNOPQQ/RMSSOPTU/RVVWWXTU/YYZZaXbb/c..d.e.f\nexit: bottom right"


def cells_of(puzzle):
    marks = {(row, col): mark for row, line in enumerate(puzzle.blocks) for col, mark in enumerate(line)}
    letters = set(marks.values()) - {"."}
    return set(marks), {letter: frozenset(at for at in marks if marks[at] == letter) for letter in letters}


def shifted(block, way):
    return frozenset((row + WAYS[way][0], col + WAYS[way][1]) for row, col in block)


def check(puzzle, solution):
    box, blocks = cells_of(puzzle)
    moves = solution.to_json()["moves"]
    for move in moves:
        others = set().union(*(cells for letter, cells in blocks.items() if letter != move["block"]))
        for way in move["steps"]:
            blocks[move["block"]] = shifted(blocks[move["block"]], way)
            assert blocks[move["block"]] <= box - others
    assert min(blocks[puzzle.target]) == puzzle.exit
    assert all(move["steps"] for move in moves)
    assert all(one["block"] != other["block"] for one, other in zip(moves, moves[1:], strict=False))


def destinations(block, room, fewest):
    reached = [block]
    for place in reached if fewest == "moves" else [block]:
        reached += [new for way in WAYS if (new := shifted(place, way)) <= room and new not in reached]
    return reached[1:]


def plain_search(puzzle, fewest):
    box, blocks = cells_of(puzzle)
    start = blocks.pop(puzzle.target), frozenset(blocks.values())
    distances, queue = {start: 0}, deque([start])
    while queue:
        target, others = position = queue.popleft()
        if min(target) == puzzle.exit:
            return distances[position]
        empty = box.difference(target, *others)
        for block in (target, *others):
            for new in destinations(block, empty | block, fewest):
                child = (new, others) if block == target else (target, others - {block} | {new})
                if child not in distances:
                    distances[child] = distances[position] + 1
                    queue.append(child)
    return None


def length(solution, fewest):
    return len(solution.moves) if fewest == "moves" else sum(len(move.steps) for move in solution.moves)


@st.composite
def layouts(draw, boxes, most_blocks, shapes):
    """Any block may be the target, and any place the exit."""
    box = draw(st.sampled_from(boxes))
    dice = draw(st.randoms(use_true_random=True))
    free = set(Block(0, 0, *box).cells())
    least_empty = dice.choice([1, 2, 2, 3, 4])
    blocks = []
    for _ in range(200):
        block = Block(*dice.choice(sorted(free)), *dice.choice(shapes))
        cells = set(block.cells())
        if cells <= free and len(free - cells) >= least_empty and len(blocks) < most_blocks:
            blocks.append(block)
            free -= cells
    target = dice.choice(blocks)
    exit = dice.randint(0, box[0] - target.height), dice.randint(0, box[1] - target.width)
    return rules.laid_out(box, blocks, target, exit)


SMALL = layouts([(3, 3), (3, 4), (4, 3), (2, 5), (1, 6), (6, 2)], 7, [(1, 1), (1, 2), (2, 1), (2, 2), (1, 3)])
SPARSE = layouts([(5, 4), (4, 5)], 4, [(1, 2), (2, 1), (2, 2), (2, 2), (3, 1), (2, 3)])
LARGE = layouts([(8, 8), (6, 8), (8, 5)], 3, [(3, 3), (4, 2), (2, 5), (4, 4), (1, 7)])
each_count = pytest.mark.parametrize("fewest", ["moves", "steps"])


def agrees_with_a_plain_search(puzzle, fewest):
    solution = solve(puzzle, Effort(optimal=True, fewest=fewest))
    assert (length(solution, fewest) if solution.solvable else None) == plain_search(puzzle, fewest)
    if solution.solvable:
        assert solution.optimal
        check(puzzle, solution)


@each_count
@settings(max_examples=100)
@given(puzzle=st.one_of(SMALL, SPARSE, LARGE))
def test_any_layout_takes_as_long_as_a_plain_search_says(puzzle, fewest):
    agrees_with_a_plain_search(puzzle, fewest)


@each_count
@settings(max_examples=60)
@given(puzzle=st.one_of(SMALL, SPARSE, LARGE))
def test_a_beam_that_starts_too_narrow_still_ends_in_a_proof(puzzle, fewest):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(crowded, "suits", lambda problem: False)
        patch.setattr(beam, "_FIRST_WIDTH", 1)
        patch.setattr(beam, "_BATCH", 256)
        agrees_with_a_plain_search(puzzle, fewest)


@pytest.mark.quick
@pytest.mark.parametrize("by_the_table", [True, False])
@pytest.mark.parametrize(("fewest", "known"), [("moves", 81), ("steps", 116)])
def test_the_classic_layout(monkeypatch, by_the_table, fewest, known):
    monkeypatch.setattr(crowded, "suits", lambda problem: by_the_table)
    solution = autoplay.solve(CLASSIC, fewest=fewest, optimal=True)
    check(one_layout(CLASSIC), solution)
    assert length(solution, fewest) == known and solution.optimal


def test_each_kind_takes_the_other_ones_count_for_moves():
    assert len(autoplay.solve(CLASSIC, fewest="clicks", optimal=True).moves) == 81
    assert autoplay.solve("1 2 3 / 4 _ 6 / 7 5 8", fewest="steps").moves == [5, 8]


@pytest.mark.quick
def test_a_layout_with_no_solution_is_told():
    solution = autoplay.solve("ABBC/ABBC/DDDD/EFGH/I..J", optimal=True)
    assert not solution.solvable and "block B at row 4, column 2" in solution.reason


def test_a_full_box_is_told_how_to_write_an_empty_cell():
    with pytest.raises(autoplay.BadInput, match="if X is one, write it as '.'"):
        autoplay.solve("ABBC/ABBC/DEEF/DGHF/IXXJ")
    solution = autoplay.solve("ABBC/ABBC/DEEF/DGHF/IKKJ")
    assert not solution.solvable and "no empty cell" in solution.reason and "'.'" in solution.reason


@pytest.mark.parametrize("text", [CLASSIC, "AABB/.CBB/DE.F/G.HH/G.II"])
def test_a_usual_box_in_play_is_solved_however_short_the_time(text):
    puzzle, effort = one_layout(text), Effort(seconds=1e-9)
    with pytest.raises(SearchLimit, match="not known.*--time"):
        solve(puzzle, effort)
    check(puzzle, solve(puzzle, replace(effort, is_urgent=True)))


def test_memory_is_held_to_its_limit(monkeypatch):
    monkeypatch.setattr(budget, "MOST_MEGABYTES", 8)
    monkeypatch.setattr(beam, "_BATCH", 10_000)
    monkeypatch.setattr(beam, "_PATIENCE", 20)
    tracemalloc.start()
    try:
        with pytest.raises(SearchLimit, match="not known.*8 MB"):
            autoplay.solve(ENDLESS, optimal=True)
        assert tracemalloc.get_traced_memory()[1] < 12 * 2**20
    finally:
        tracemalloc.stop()


def test_an_answer_without_its_proof_says_so(monkeypatch):
    monkeypatch.setattr(budget, "MOST_MEGABYTES", 8)
    puzzle, said = one_layout(HARD), []
    solution = solve(puzzle, Effort(optimal=True, say=said.append))
    check(puzzle, solution)
    assert not solution.optimal and "may be a shorter" in said[0]


def test_ctrl_c_gives_the_best_so_far():
    def interrupt(what, share):
        if what.startswith("proving"):
            raise KeyboardInterrupt

    puzzle = one_layout(HARD)
    with pytest.raises(SearchInterrupted) as stop:
        solve(puzzle, Effort(optimal=True, progress=interrupt))
    check(puzzle, stop.value.best)
    assert not stop.value.best.optimal


@pytest.mark.quick
@pytest.mark.parametrize(
    ("moves", "cause"),
    [([("A", ("down",))], "no room"), ([("B", ("up",))], "no room"), ([("B", ("down",))], "do not bring")],
)
def test_the_replay_refuses_what_is_no_solution(moves, cause):
    puzzle = Klotski(blocks=["AB", "C."], target="A", exit=(1, 1))
    with pytest.raises(ValueError, match=cause):
        rules.replay(puzzle, [Shift(*move) for move in moves])


def test_a_batch_goes_on_after_a_search_that_outgrows_its_time(cli):
    done = cli("solve", "--json", "--time", "0.2", ENDLESS, "1 2 3 / 4 _ 6 / 7 5 8")
    unknown, solved = map(json.loads, done.stdout.splitlines())
    assert done.returncode == 1 and unknown["solvable"] is None and "outgrew its 0.2 s" in done.stderr
    assert solved["moves"] == [5, 8]


def test_the_command_keeps_steps_few_and_loads_no_compiler(cli):
    done = cli("solve", CLASSIC, "--fewest", "steps", "--optimal", env={"PYTHONPROFILEIMPORTTIME": "1"})
    assert done.returncode == 0 and "116 steps (proved fewest)" in done.stdout
    assert "numpy" in done.stderr and "numba" not in done.stderr
