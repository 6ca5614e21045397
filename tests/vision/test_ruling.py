import numpy as np
import pytest

from autoplay.core.geometry import Box
from autoplay.vision import grids, ruling
from tests.pieces import page

HOMES = [3, 7, 0, 5, None, 1, 8, 2, 6]


def test_a_grid_is_divided_only_where_it_lies():
    frame, _ = page(HOMES, 3)
    tiling = next(grids.find(frame))
    assert ruling.divided_share(frame, tiling) == 1
    assert ruling.divided_share(frame, tiling.shifted((40, 40))) < 0.3


@pytest.mark.parametrize(("cells", "size", "axis"), [((4, 5), (160, 80), 1), ((4, 7), (80, 160), 0)])
def test_a_tile_between_two_cells_straddles_them(cells, size, axis):
    frame, _ = page(HOMES, 3)
    tiling = next(grids.find(frame))
    assert not list(ruling.straddled(frame, tiling))
    both = Box(210, 210, *size).cut(frame)
    both[:] = np.roll(both, -35, axis=axis)
    assert list(ruling.straddled(frame, tiling)) == [cells]
