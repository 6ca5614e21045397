import numpy as np
import pytest

from autoplay.core.geometry import Box
from autoplay.puzzles.one_stroke.read.choice import Doubt, choose
from autoplay.puzzles.one_stroke.read.scores import BACKWARD, FORWARD, LineScore
from autoplay.puzzles.one_stroke.read.strokes import Stroke

A, B, C = (Stroke(node, node + 1, np.array([(10.0 * node, 0), (10.0 * node + 10, 5)])) for node in range(3))


def score(odds=15, ways=(0, -15, -15)):
    return LineScore(odds, on_lines=15, doubled=-15, ways=np.array(ways, float), width=4)


def always(figure):
    return True


def test_the_margin_is_that_of_the_closest_call():
    choice = choose({A: score(), B: score(), C: score(-2)}, [], always)
    assert list(choice.figure) == [A, B] and choice.odds == pytest.approx(2, abs=0.01)
    assert choice.doubts[0].place == Box.around(C.path)


def test_close_calls_add_up():
    one = choose({A: score(), B: score(), C: score(4)}, [], always)
    two = choose({A: score(), B: score(4), C: score(4)}, [], always)
    assert one.odds - two.odds == pytest.approx(np.log(2), abs=0.05)


def test_a_trail_settles_a_close_call_but_no_clear_one():
    def needs_c(figure):
        return C in figure

    assert C in choose({A: score(), B: score(), C: score(-1)}, [], needs_c).figure
    assert C not in choose({A: score(), B: score(), C: score(-7)}, [], needs_c).figure


def test_an_unclear_arrow_points_the_way_that_has_a_trail():
    scores = {A: score(), B: score(ways=(-15, -0.5, -0.9))}
    assert choose(scores, [], always).figure[B].way == FORWARD
    assert choose(scores, [], lambda figure: figure[B].way == BACKWARD).figure[B].way == BACKWARD


def test_a_doubt_that_cannot_be_tried_takes_the_margin():
    doubt = Doubt(-2, "ink is left over", Box(0, 0, 1, 1))
    choice = choose({A: score(), B: score()}, [doubt], always)
    assert choice.odds < 0 and choice.doubts[0] is doubt
