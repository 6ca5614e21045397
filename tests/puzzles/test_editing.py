"""Drafts: what each tool does, and that no use of one ends in a traceback."""

import contextlib
import json
import math

import pytest
from hypothesis import given
from hypothesis import strategies as st

from autoplay import BadInput
from autoplay.core.errors import SearchLimit
from autoplay.core.geometry import Box
from autoplay.core.messages import Message
from autoplay.puzzles import documents
from autoplay.puzzles.registry import KINDS
from tests.puzzles.test_outlines import BOX, FIGURE, FRAME, GRID, TILES, drawn

pytestmark = pytest.mark.quick
BOARD = [100, 100, 300, 200]
CORNERS = [{"x": x, "y": y} for x, y in [(100, 100), (500, 100), (500, 500), (100, 500)]]
CROSS = {"nodes": CORNERS, "edges": [{"from": 2, "to": 0, "times": 2}, {"from": 1, "to": 3, "one_way": True}]}
PLACED = [{**TILES, "board": BOARD}, {**BOX, "board": BOARD}, {**GRID, "board": BOARD}, CROSS]


def draft_of(puzzle, frame_box=FRAME):
    puzzle = documents.from_json(puzzle)
    return KINDS[puzzle.kind].draft.of(puzzle, frame_box)


def edited(draft, *edits):
    """A spot is named by its key."""
    for name, *values in edits:
        tool = next(tool for tool in draft.tools() if tool.name == name)
        keys = [spot.key for spot in draft.spots().get(tool.among, ())]
        picks = [
            keys.index(value) if takes == "spot" else value for takes, value in zip(tool.takes, values, strict=True)
        ]
        draft = draft.after(name, picks)
    return draft


def fixed(puzzle, *edits):
    return edited(draft_of(puzzle), *edits).to_puzzle()


def lines(figure):
    return [(edge.source, edge.target, edge.times, edge.one_way) for edge in figure.edges]


@pytest.mark.parametrize(
    "puzzle", [*PLACED, {**TILES, "goal": [[None, 1], [2, 3]], "picture": True}, {**BOX, "names": {"A": "曹操"}}]
)
def test_an_untouched_draft_is_the_puzzle(puzzle):
    read = documents.from_json(puzzle)
    assert KINDS[read.kind].is_same(fixed(puzzle), read)
    assert fixed(puzzle) == read or read.kind == "fill"  # whose walls and start are put in one form


def test_two_tiles_may_hold_one_number_for_a_while():
    draft = edited(draft_of(TILES), ("retype", (0, 0), " \N{FULLWIDTH DIGIT TWO} "))
    assert len(drawn(draft.outline(), "fault")) == 2
    with pytest.raises(BadInput, match="tile 2 is both at row 1, column 1 and at row 1, column 2"):
        draft.to_puzzle()
    swapped = edited(draft, ("retype", (0, 1), "1"))
    assert swapped == edited(draft_of(TILES), ("swap", (0, 0), (0, 1)))
    assert "exchanged" in swapped.obstacle(KINDS["sliding"].solve)


def test_the_blank_is_moved_and_tiles_become_a_picture():
    board = fixed(TILES, ("blank", (1, 1)), ("retype", (1, 0), "3"), ("faces",))
    assert board.tiles == ((1, 2), (3, None)) and board.picture


def test_a_node_on_a_crossing_splits_both_lines_and_they_keep_their_rules():
    figure = fixed(CROSS, ("add-node", (302.0, 299.0)))
    assert lines(figure) == [(2, 4, 2, False), (4, 0, 2, False), (1, 4, 1, True), (4, 3, 1, True)]
    assert lines(fixed(CROSS, ("add-node", (300.0, 100.0)))) == lines(fixed(CROSS))


def test_a_curve_keeps_its_course_when_it_is_turned_or_split():
    bends = ("bend", 0, (150.0, 400.0)), ("bend", 0, (400.0, 480.0))
    assert fixed(CROSS, *bends).edges[0].path == ((400, 480), (150, 400))
    assert fixed(CROSS, *bends, ("arrow", 0)).edges[0].path == ((150, 400), (400, 480))
    halves = fixed(CROSS, *bends, ("add-node", (275.0, 440.0))).edges[:2]
    assert [edge.path for edge in halves] == [((400, 480),), ((150, 400),)]


def test_a_removed_node_takes_its_lines_and_the_others_keep_theirs():
    figure = fixed({**CROSS, "marked": [0, 3]}, ("start", 3), ("remove-node", 0), ("move-node", 0, (450.0, 90.0)))
    assert (lines(figure), figure.start, figure.marked) == ([(0, 2, 1, True)], 2, (2,))
    assert [(node.x, node.y) for node in figure.nodes] == [(450, 90), (500, 500), (100, 500)]


def test_an_arrow_is_set_turned_and_cleared():
    states = [lines(fixed(CROSS, ("twice", 0), *[("arrow", 0)] * times))[0] for times in (1, 2, 3)]
    assert states == [(0, 2, 1, True), (2, 0, 1, True), (2, 0, 1, False)]


def test_a_figure_is_solvable_once_it_is_mended():
    draft, solve = draft_of({**CROSS, "marked": [1]}), KINDS["one-stroke"].solve
    with pytest.raises(SearchLimit):
        draft.obstacle(solve)
    draft = edited(draft, ("unmark",))
    assert draft.obstacle(solve)
    assert edited(draft, ("add-line", 0, 1)).obstacle(solve) is None


def test_a_block_is_drawn_over_others():
    named = {**BOX, "names": {"A": "a", "B": "b"}}
    box = fixed(named, ("draw", (1, 2), (1, 1)))
    assert (box.blocks, box.target, box.names) == (("AA.", ".BB"), "A", {"A": "a"})
    box = fixed(BOX, ("draw", (0, 0), (1, 1)), ("exit", (1, 2)))
    assert (box.blocks, box.target, box.exit) == (("AAB", "AAB"), "A", (0, 1))
    box = fixed(BOX, ("remove", (0, 1)), ("target", (1, 2)))
    assert (box.blocks, box.target, box.exit) == (("..B", "..B"), "B", (0, 0))


def test_a_cell_outside_the_box_makes_it_larger_and_all_else_stays_in_place():
    grid = fixed({**GRID, "board": BOARD}, ("toggle", (-1, -1)))
    assert (grid.cells, grid.board) == ((".###", "#..#", "#..."), (0, 0, 400, 300))
    assert (grid.waypoints, grid.end, grid.walls) == (((1, 1), (2, 2)), (2, 3), (((1, 1), (1, 2)),))


def test_a_removed_cell_takes_its_marks_and_the_box_closes_in():
    grid = fixed({**GRID, "board": BOARD}, ("toggle", (1, 2)), ("toggle", (0, 1)), ("wall", ((1, 0), (1, 1))))
    assert (grid.cells, grid.board, grid.end) == ((".#", ".."), (100, 100, 200, 200), None)
    assert grid.walls == (((1, 0), (1, 1)),)


@pytest.mark.parametrize(
    ("puzzle", "edits", "fault"),
    [
        (TILES, [("blank", (0, 0))], "2 cells have no number"),
        (TILES, [("retype", (0, 0), "l")], "'l' is not a whole number"),
        (BOX, [("draw", (0, 0), (0, 0))], "no block is the target"),
        (BOX, [("target", (1, 0))], "there is no block at row 2, column 1"),
        (GRID, [("number", (1, 0), "2")], "two cells have the number 2"),
        (GRID, [("number", (0, 0), "")], "no cell has the number 1"),
        (GRID, [("start", (1, 0))], "begins at number 1"),
        ({"cells": ["."]}, [("toggle", (0, 0))], "last cell"),
        ({"cells": ["." * 30], "board": [100, 100, 300, 10]}, [("toggle", (0, 30))], "at most 30"),
        (CROSS, [("remove-line", 0), ("remove-line", 0)], "no lines"),
        (CROSS, [("add-node", (101.0, 101.0))], "node 0 is there already"),
        (CROSS, [("add-node", (900.0, 100.0))], "outside the picture"),
        (CROSS, [("add-line", 1, 1)], "two different nodes"),
        ({**CROSS, "edges": CROSS["edges"] * 1000}, [], "too large to edit"),
        ({**CROSS, "nodes": [{"x": 1e308, "y": 0}, *CORNERS]}, [], "too large to edit"),
    ],
)
def test_a_fault_is_named(puzzle, edits, fault):
    with pytest.raises(BadInput, match=fault) as raised:
        fixed(puzzle, *edits)
    assert isinstance(str(raised.value), Message)


@pytest.mark.parametrize(
    ("kind", "edits", "wanted"),
    [
        ("sliding", [("retype", (0, 0), "1"), ("retype", (0, 1), "2"), ("retype", (1, 1), "3")], TILES),
        ("klotski", [("draw", (0, 0), (0, 0)), ("target", (0, 0))], {"blocks": ["A.", ".."], "exit": [1, 0]}),
        ("fill", [("toggle", (0, 1)), ("start", (0, 0))], {"cells": [".#", ".."], "start": [0, 0], "board": BOARD}),
        (
            "one-stroke",
            [("add-node", (100, 100)), ("add-node", (500, 100)), ("add-line", 0, 1)],
            {"nodes": CORNERS[:2]},
        ),
    ],
)
def test_a_puzzle_is_drawn_from_nothing(kind, edits, wanted):
    puzzle = edited(KINDS[kind].draft.from_nothing(FRAME, Box(*BOARD), 2, 2), *edits).to_puzzle().to_json()
    assert {key: puzzle[key] for key in wanted} == wanted


def check_whole(draft):
    """It can be shown, and is a puzzle that reads back or else has a fault."""
    json.dumps([shape.attributes for shape in draft.outline().shapes], allow_nan=False)
    assert all(math.isfinite(sum(spot.place)) for group in draft.spots().values() for spot in group)
    with contextlib.suppress(BadInput):
        draft.to_puzzle()
        written = draft.to_puzzle().to_json()
        assert next(documents.parse(json.dumps(written))) == draft.to_puzzle()


NUMBERS = st.floats(50, 550) | st.floats()
PICKS = {
    "spot": st.integers(-1, 12),
    "point": st.tuples(NUMBERS, NUMBERS),
    "text": st.text(max_size=3) | st.integers(0, 5).map(str),
}


@given(st.sampled_from([*PLACED, TILES, BOX, GRID, FIGURE]), st.sampled_from([FRAME, None]), st.data())
def test_any_edits_leave_a_draft_or_are_refused(puzzle, frame_box, data):
    draft = draft_of(puzzle, frame_box)
    for _ in range(8):
        tool = data.draw(st.sampled_from(draft.tools()))
        fitting = st.tuples(*(PICKS[takes] for takes in tool.takes))
        picks = data.draw(fitting if data.draw(st.integers(0, 5)) else st.lists(st.one_of(*PICKS.values()), max_size=3))
        with contextlib.suppress(BadInput):
            draft = draft.after(tool.name, picks)
        check_whole(draft)


@given(st.sampled_from(list(KINDS)), st.none() | st.builds(Box, *[NUMBERS] * 4), st.integers(-1, 9), st.integers(1, 31))
def test_any_box_gives_a_draft_or_is_refused(kind, box, rows, cols):
    try:
        draft = KINDS[kind].draft.from_nothing(FRAME, box, rows, cols)
    except BadInput:
        return
    check_whole(draft)
