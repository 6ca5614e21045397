import numpy as np
import pytest

from autoplay.vision import grids
from autoplay.vision.grids import Side
from tests.pieces import page, shuffled


@pytest.mark.parametrize(
    ("rows", "cols", "skin"),
    [
        (3, 3, {"gap": 0}),
        (4, 4, {"gap": 8, "corner": 9}),
        (5, 3, {"border": 3, "pitch": (110, 60)}),
        (6, 6, {"bevel": 2, "pitch": (50, 50)}),
        (8, 8, {"pitch": (40, 40)}),
        (4, 4, {"margin": 0}),
    ],
)
def test_the_likeliest_grid_is_the_board(rows, cols, skin):
    frame, truth = page(shuffled(rows, cols), cols, **skin)
    tiling = next(grids.find(frame))
    assert (tiling.rows, tiling.cols) == (rows, cols)
    assert np.allclose(tiling.box, truth["board"], atol=3)


def test_faces_lie_inside_the_borders():
    frame, _ = page(shuffled(3, 3), 3, gap=4, border=3, border_colour=(0, 255, 0))
    tiling = next(grids.find(frame))
    assert 66 <= tiling.across.face <= 70
    assert not (tiling.faces(frame, 48) == (0, 255, 0)).all(axis=3).any()


def test_a_grid_grows_only_towards_an_edge():
    frame, _ = page(shuffled(4, 4), 4)
    whole = next(grids.find(frame))
    assert [tiling.box for tiling in grids.larger(frame, whole.grown(Side.TOP, -1))] == [pytest.approx(whole.box)]


@pytest.mark.parametrize("shape", [(1, 1), (90, 3000), (400, 400)])
def test_a_plain_frame_has_no_grid(shape):
    assert list(grids.find(np.full((*shape, 3), 200, np.uint8))) == []
