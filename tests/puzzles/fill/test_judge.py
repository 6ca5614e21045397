"""Choosing a level from the networks' scores, with no network."""

from itertools import islice

import numpy as np
import pytest

from autoplay.core.geometry import Box
from autoplay.puzzles.fill.read import accounts, judge
from autoplay.puzzles.fill.read.looks import Look, Meaning
from autoplay.puzzles.fill.read.sites import Survey
from autoplay.vision.cell_grid import Grid

PLAIN, HOLE, START, END, NUMBER, DRAWN, FOREIGN = Meaning
USUAL = {".": {PLAIN: 1}, "#": {HOLE: 1}, "S": {START: 1}, "E": {END: 1}, "N": {NUMBER: 1}, "o": {DRAWN: 1}}


def patch(sign):
    """'w' is white, 'k' is black, and 'd' is black with a dot."""
    found = np.full((40, 40, 3), {"w": 255, "k": 0, "d": 0, "S": 160, "E": 200}.get(sign, 100))
    found[20, 20] += 90 * (sign == "d")
    return found


def scored(rows, unsure=None, wall=-9.0):
    """Each sign is a look. `wall` is the odds of one to the right of the first place."""
    rows = rows.split("/")
    grid = Grid(Box(0, 0, 10 * len(rows[0]), 10 * len(rows)), len(rows), len(rows[0])).with_ring()
    places = {}
    for row, signs in enumerate(rows, 1):
        for col, sign in enumerate(signs, 1):
            places.setdefault(sign, []).append((row, col))
    chances = USUAL | (unsure or {})
    scores = np.log([[chances[sign].get(meaning, 1e-7) for meaning in Meaning] for sign in places])
    no_opinion, no_walls = np.zeros(grid.shape), np.full(grid.shape, -9.0)
    right = no_walls.copy()
    right[1, 1] = wall
    survey = Survey(grid, no_opinion, no_opinion, right, no_walls)
    found = [Look(patch(sign), cells) for sign, cells in places.items()]
    return grid, accounts.cheapest_first(survey, found, scores)


def best(rows, unsure=None, wall=-9.0, order=lambda cells: cells):
    grid, found = scored(rows, unsure, wall)
    return judge.best_two(found, grid, order)


def is_sure(findings):
    return findings[0].puzzle is not None and judge.margin(findings) >= judge.LEAST_MARGIN


def test_a_level_is_cut_to_its_cells():
    findings = best("#####/#S..#/#E..#")
    assert is_sure(findings)
    puzzle = findings[0].puzzle
    assert (puzzle.cells, puzzle.start, puzzle.end, puzzle.board) == (("...", "..."), (0, 0), (1, 0), (10, 10, 30, 20))


def test_accounts_come_cheapest_first_and_once_each():
    unsure = {"a": {PLAIN: 0.6, HOLE: 0.3, END: 0.1}, "b": {PLAIN: 0.7, HOLE: 0.3}}
    found = list(islice(scored("S.a/..b", unsure)[1], 6))
    assert [each.cost for each in found] == sorted(each.cost for each in found)
    assert len({tuple(each.meanings.values()) for each in found}) == 6 and found[-1].cost < 3


def test_of_two_sorts_of_tile_the_cells_are_those_with_a_way_through():
    unsure = {"w": {PLAIN: 0.4, HOLE: 0.6}, "b": {PLAIN: 0.6, HOLE: 0.4}}
    findings = best("bbbbbb/bSwwEb/bbbbbb", unsure)
    assert findings[0].puzzle.cells == ("....",)
    assert not is_sure(best("bbbbbb/bSwwEb/bbbbbb/bbbbbb", unsure))  # here the other tiles have a way through too


def test_plain_cells_are_of_one_colour():
    unsure = {"w": {PLAIN: 0.99, HOLE: 0.01}, "b": {PLAIN: 0.5, HOLE: 0.5}}
    findings = best("bbbbbb/bSwwEb/bbbbbb/bbbbbb", unsure)
    assert is_sure(findings) and findings[0].puzzle.cells == ("....",)


def test_a_way_through_settles_a_close_call():
    findings = best("S../.a./...", {"a": {PLAIN: 0.45, END: 0.1, HOLE: 0.45}})
    assert not is_sure(findings)  # both have one
    findings = best("Sa./.../..E", {"a": {PLAIN: 0.4, HOLE: 0.6}})
    assert is_sure(findings) and findings[0].puzzle.cells == ("...",) * 3


def test_a_level_that_plainly_has_no_solution_is_read_as_it_is():
    findings = best("SE./.../...")
    assert is_sure(findings) and not judge.may_be_solvable(findings[0].puzzle)


@pytest.mark.parametrize(("odds", "walls"), [(8, 1), (0.5, None), (-0.5, None), (-8, 0)])
def test_a_wall_must_be_plain_to_see(odds, walls):
    findings = best("S../.../...", wall=odds)
    assert (len(findings[0].puzzle.walls) if is_sure(findings) else None) == walls


@pytest.mark.parametrize(
    ("rows", "reason"),
    [
        (".../.../...", "no start"),
        ("..../..../..##", "no start"),
        ("oo./.o./...", "already drawn"),
        ("NNN./..../....", "menu"),
        ("NNN/NNN/NN.", "most of its cells"),
    ],
)
def test_other_grids_are_no_level(rows, reason):
    assert reason in best(rows)[0].reason


def test_numbers_that_cannot_be_put_in_order_are_no_level():
    assert best("N../.../..N")[0].puzzle.waypoints == ((0, 0), (2, 2))
    assert "numbers" in best("N../.../..N", order=lambda cells: None)[0].reason


@pytest.mark.parametrize("rows", ["S.#../..#..", "S../.../..S", "E../.../...", "S../.N./..N"])
def test_marks_that_no_game_deals_give_no_level(rows):
    assert not any(finding.puzzle for finding in best(rows))


def test_a_chequer_is_no_path():
    assert is_sure(best("S.a./.a.a/a.a.", {"a": {PLAIN: 0.4, DRAWN: 0.6}}))
    assert not is_sure(best("Sa./.a./.a.", {"a": {PLAIN: 0.4, DRAWN: 0.6}}))


def test_of_two_ends_in_one_colour_the_marked_one_is_the_start():
    either = {START: 0.4, END: 0.3, HOLE: 0.3}
    findings = best("k../.../..d", {"k": either, "d": {START: 0.5, END: 0.5}})
    assert is_sure(findings) and (findings[0].puzzle.start, findings[0].puzzle.end) == ((2, 2), (0, 0))


def test_a_rival_with_no_solution_is_no_rival_in_play():
    rows, unsure = "Sa./.../..E", {"a": {PLAIN: 0.02, HOLE: 0.98}}
    assert not is_sure(best(rows, unsure))
    grid, found = scored(rows, unsure)
    assert is_sure(judge.best_two(found, grid, lambda cells: cells, must_be_solvable=True))
