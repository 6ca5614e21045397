"""What was read, as shapes."""

import pickle

import pytest

from autoplay.core.geometry import Box
from autoplay.puzzles import documents
from autoplay.puzzles.registry import KINDS

pytestmark = pytest.mark.quick
FRAME = Box(0, 0, 800, 600)
TILES = {"tiles": [[1, 2], [None, 3]]}
BOX = {"blocks": ["AAB", "..B"], "target": "A", "exit": [1, 0]}
GRID = {"cells": ["..#", "..."], "waypoints": [[0, 0], [1, 1]], "end": [1, 2], "walls": [[[0, 1], [0, 0]]]}
LINES = [{"from": 0, "to": 1, "times": 2}, {"from": 1, "to": 0, "one_way": True}, {"from": 1, "to": 1}]
FIGURE = {"nodes": [{"name": "<b>"}, {}], "edges": LINES, "start": 1}


def outline(puzzle, frame_box=None):
    puzzle = documents.from_json(puzzle)
    return KINDS[puzzle.kind].outline(puzzle, frame_box)


def drawn(found, role):
    return [shape.attributes for shape in found.shapes if shape.attributes["class"] == role]


def points(attributes):
    return [tuple(map(float, pair.split(","))) for pair in attributes["points"].split()]


def middle(rectangle):
    return Box(*(rectangle[name] for name in ("x", "y", "width", "height"))).centre


@pytest.mark.parametrize("frame_box", [None, FRAME])
@pytest.mark.parametrize(
    ("puzzle", "counts", "texts"),
    [
        (TILES, {"cell": 3, "hole": 1}, ["1", "2", "3"]),
        (BOX, {"target": 1, "block": 1, "exit": 1, "hole": 2}, ["A", "B", "exit"]),
        (GRID, {"cell": 5, "hole": 1, "start": 1, "end": 1, "wall": 1}, ["E", "1", "2"]),
        (FIGURE, {"node": 2, "line": 2, "twice": 1, "arrow": 1, "start": 1}, ["\N{MULTIPLICATION SIGN}2", "<b>", "1"]),
    ],
)
def test_every_part_of_a_typed_puzzle_is_in_view(puzzle, counts, texts, frame_box):
    found = pickle.loads(pickle.dumps(outline(puzzle, frame_box)))
    assert {role: len(drawn(found, role)) for role in counts} == counts
    assert [shape.text for shape in found.shapes if shape.text] == texts
    assert all(found.view.holds(middle(plate)) for plate in drawn(found, "badge"))


def test_cells_lie_where_they_were_read():
    found = outline({**GRID, "board": [100, 50, 300, 200]}, FRAME)
    assert found.view == FRAME
    assert middle(drawn(found, "hole")[0]) == pytest.approx((350, 100), abs=0.01)
    assert points(drawn(found, "wall")[0]) == [(200, 50), (200, 150)]


def test_an_arrow_points_along_its_line_and_two_lines_between_two_nodes_lie_apart():
    found = outline({**FIGURE, "nodes": [{"x": 100, "y": 100}, {"x": 500, "y": 100}]}, FRAME)
    tip, *back = points(drawn(found, "arrow")[0])
    assert all(tip[0] < corner[0] for corner in back)
    assert points(drawn(found, "twice")[0]) == [(100, 100), (500, 100)]
    assert max(abs(y - 100) for _, y in points(drawn(found, "line")[0])) > 20
