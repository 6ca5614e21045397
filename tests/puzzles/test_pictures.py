import numpy as np
import pytest
from scipy.spatial.distance import cdist, pdist

import autoplay
from autoplay.demo.tiles import TileGame
from autoplay.puzzles import documents
from autoplay.puzzles.one_stroke import draw as strokes
from autoplay.puzzles.sliding import draw as tiles
from autoplay.puzzles.sliding.rules import Slides
from autoplay.vision import annotate


def test_step_numbers_keep_off_each_other_and_the_nodes():
    nodes = np.array([(0, 0), (200, 0), (200, 200), (0, 200)], float)
    route = [0, 2, 0, 1, 3, 1, 0, 3, 2, 1]  # the diagonals cross, and each is drawn twice
    passes = [nodes[[a, b]] for a, b in zip(route, route[1:], strict=False)]
    places = np.array([at for at, _ in strokes.number_places(passes, nodes, 30)])
    assert pdist(places).min() >= 30 and cdist(places, nodes).min() >= 30


def test_each_frame_but_the_last_marks_the_tile_to_move():
    (puzzle,) = documents.parse("1 2 3 / 4 _ 6 / 7 5 8")
    frames = tiles.picture(puzzle, autoplay.solve(puzzle), None).frames
    marks = [np.argwhere((frame == annotate.MARK).all(axis=2)) for frame in frames]
    assert [(np.median(mark, axis=0) // 95).tolist() for mark in marks[:2]] == [[2, 1], [2, 2]] and not len(marks[2])


def test_a_screenshots_own_tiles_end_in_order():
    frame = TileGame("paper", seed=2).render()
    puzzle = autoplay.read(frame)
    last = tiles.picture(puzzle, autoplay.solve(puzzle, time=0.05), frame).frames[-1]
    assert autoplay.solve(autoplay.read(last)).moves == []


def test_a_picture_too_big_to_make_is_cut_down_or_refused():
    (puzzle,) = documents.parse(" ".join(map(str, [*range(1, 400), 0])))
    solution = Slides(moves=[399] * 20_000)
    for drawing in (tiles.picture(puzzle, solution, None), tiles.sheet(puzzle, solution)):
        assert sum(frame.nbytes for frame in drawing.frames) < 160_000_000 and "only the first" in drawing.left_out
    (figure,) = documents.parse("1-2 x5000")
    with pytest.raises(autoplay.BadInput, match="holds 300 steps"):
        strokes.picture(figure, autoplay.solve(figure), None)
