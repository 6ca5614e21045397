import random
from collections import Counter

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import autoplay
from autoplay.puzzles.one_stroke.rules import OneStroke
from autoplay.puzzles.one_stroke.solve import is_solvable

pytestmark = pytest.mark.quick

LINES = st.lists(
    st.tuples(st.integers(0, 3), st.integers(0, 3), st.integers(1, 2), st.booleans()), min_size=1, max_size=5
)


def figure(lines, start=None, nodes=4):
    edges = [{"from": a, "to": b, "times": times, "one_way": one_way} for a, b, times, one_way in lines]
    return {"nodes": [{}] * nodes, "edges": edges, "start": start}


def exists(lines, at, left, last=None, smooth=False):
    """Brute force. With `smooth`, never straight back along the line just drawn."""
    return not any(left) or any(
        exists(lines, b if at == a else a, [*left[:i], left[i] - 1, *left[i + 1 :]], i, smooth)
        for i, (a, b, _, one_way) in enumerate(lines)
        if left[i] and (at == a or (at == b and not one_way)) and not (smooth and i == last and a != b)
    )


def check(lines, solution):
    assert Counter(solution.edges) == {index: line[2] for index, line in enumerate(lines)}
    for here, there, index in zip(solution.path[:-1], solution.path[1:], solution.edges, strict=True):
        a, b, _, one_way = lines[index]
        assert (here, there) == (a, b) or ((there, here) == (a, b) and not one_way)


@settings(max_examples=500)
@given(LINES, st.none() | st.integers(0, 3))
def test_sound_complete_and_smooth_where_brute_force_is(lines, start):
    solution, starts, left = (
        autoplay.solve(figure(lines, start)),
        range(4) if start is None else [start],
        [line[2] for line in lines],
    )
    assert solution.solvable == any(exists(lines, node, left) for node in starts)
    if solution.solvable:
        check(lines, solution)
        assert solution.path[0] in starts
        turns_back = any(
            a == b and lines[a][0] != lines[a][1] for a, b in zip(solution.edges, solution.edges[1:], strict=False)
        )
        assert turns_back != any(exists(lines, node, left, smooth=True) for node in starts)


@settings(max_examples=150)
@given(LINES, st.none() | st.integers(0, 3))
def test_the_quick_check_agrees_with_the_solver(lines, start):
    assert is_solvable(OneStroke.model_validate(figure(lines, start))) == autoplay.solve(figure(lines, start)).solvable


def test_a_large_mixed_figure():
    dice, walk = random.Random(1), [0]
    for _ in range(6000):
        walk.append(dice.randrange(2000))
    lines = [
        (a, b, 1, True) if dice.random() < 0.4 else (*sorted((a, b)), 1, False)
        for a, b in zip(walk, walk[1:], strict=False)
    ]
    dice.shuffle(lines)
    check(lines, autoplay.solve(figure(lines, nodes=2000)))


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("a-b, a-c, a-d", "nodes a, b, c and d each have an odd number"),
        ("a-b, c-d", "no line joins nodes a and b to nodes c and d"),
        ("a->b, a->c, b-c", "2 one-way lines (a->b, a->c) must lead away from node a"),
        ("a-b-c\nstart: b", "must begin at one of them, not at node b"),
    ],
)
def test_reasons_are_in_the_puzzles_terms(text, reason):
    assert reason in autoplay.solve(text).reason
