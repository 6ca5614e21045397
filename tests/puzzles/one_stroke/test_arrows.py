"""An arrow where two lines cross is evidence for one of them only, and a finger for none."""

import numpy as np

from autoplay.puzzles.one_stroke.read import arrows, ink
from autoplay.puzzles.one_stroke.read.scores import BOTH_WAYS, FORWARD, LineScore
from autoplay.puzzles.one_stroke.read.sheet import Sheet
from autoplay.puzzles.one_stroke.read.strokes import Stroke
from autoplay.vision import annotate

NODES = np.array([(20.0, 100), (180, 100), (40, 40), (160, 160)])
LEVEL, SLANTED = Stroke(0, 1, NODES[:2]), Stroke(2, 3, NODES[2:])
ONE_WAY = LineScore(15, on_lines=15, doubled=-15, ways=np.array([-6.0, 0, -15]), width=4)


def weighed(*heads, patch=0):
    """Both lines were scored as one-way. Each head is where the marker saw an arrow, and its way.

    A yellow patch of that radius lies under the first.
    """
    maps = np.full((11, 100, 100), -20, np.float32)
    for (x, y), way in heads:
        around = np.s_[y // ink.STRIDE - 2 : y // ink.STRIDE + 2, x // ink.STRIDE - 2 : x // ink.STRIDE + 2]
        maps[ink.ARROW][around] = 20
        np.moveaxis(maps[ink.WAY], 0, 2)[around] = way
    bare = np.zeros((200, 200), np.float32)
    picture = np.zeros((200, 200, 3), np.uint8)
    annotate.dot(picture, heads[0][0], patch, (40, 200, 250))
    marks = ink.Marks(picture, bare, bare, np.zeros((0, 4)), maps)
    scores = arrows.weighed(Sheet(marks, NODES, 10), {LEVEL: ONE_WAY, SLANTED: ONE_WAY})
    return scores[LEVEL].ways.argmax(), scores[SLANTED].ways.argmax()


def test_an_arrow_at_a_crossing_goes_to_the_line_that_it_points_along():
    assert weighed(((100, 100), (1, 0))) == (FORWARD, BOTH_WAYS)
    assert weighed(((100, 100), (0.7, 0.7))) == (BOTH_WAYS, FORWARD)


def test_lines_with_arrows_of_their_own_keep_them():
    assert weighed(((140, 100), (1, 0)), ((60, 60), (0.7, 0.7))) == (FORWARD, FORWARD)


def test_a_thick_patch_by_a_node_may_be_a_finger_and_a_slim_one_is_an_arrow():
    heads = ((40, 100), (1, 0)), ((130, 130), (0.7, 0.7))
    assert weighed(*heads, patch=12) == (BOTH_WAYS, FORWARD)
    assert weighed(*heads, patch=5) == (FORWARD, FORWARD)
