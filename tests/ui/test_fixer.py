"""The drafts that the server keeps, beside what the desk holds."""

import numpy as np
import pytest

from autoplay import BadInput
from autoplay.core.geometry import Box
from autoplay.puzzles import documents
from autoplay.puzzles.reading import Reading, Refusal
from autoplay.ui.jobs import Looked
from autoplay.ui.page import Page

pytestmark = pytest.mark.quick
BOX = Box(200, 200, 20, 20)
GRID = documents.from_json({"cells": ["..", ".."], "board": BOX})
READING = Reading(GRID, 1, BOX, solvable=True)


def page_with(found, page=None):
    page = page or Page()
    page.desk.take_look("Game", None, Looked(np.zeros((400, 400, 3), np.uint8), (), found))
    return page


def version(page):
    return page.fixer.shown()["version"]


def puzzle(page):
    return page.fixer.current(version(page))[1].draft.to_puzzle()


def test_a_refusal_is_fixed_from_its_best_guess_or_from_nothing():
    page = page_with(Refusal("a near tie", best_guess=READING))
    assert page.fixer.shown()["isGuess"] and puzzle(page) == GRID
    page.fixer.begin(version(page), "fill", BOX, 1, 3)
    assert not page.fixer.shown()["isGuess"] and puzzle(page).cells == ("...",)
    page.fixer.undo(version(page))
    assert puzzle(page) == GRID
    assert page_with(Refusal("nothing"), page).fixer.shown()["draft"] is None


def test_steps_outlast_solving_but_not_another_puzzle():
    page = page_with(READING)
    page.fixer.edit(version(page), "start", [3])
    page.fixer.hand_over(version(page))
    assert page.desk.work.puzzle.start == (1, 1) and page.fixer.shown()["canUndo"]
    page.desk.correct(GRID)
    assert puzzle(page) == GRID and not page.fixer.shown()["canUndo"]


def test_an_edit_of_what_has_changed_since_it_was_seen_is_refused():
    page = page_with(READING)
    for change in (lambda: page.fixer.edit(version(page), "end", [0]), lambda: page_with(READING, page)):
        seen = version(page)
        change()
        with pytest.raises(BadInput, match="has just changed"):
            page.fixer.edit(seen, "start", [1])
        assert puzzle(page).start is None


def test_the_close_view_holds_still_until_the_puzzle_outgrows_it():
    page = page_with(READING)
    at_first = page.fixer.shown()["draft"]["closeView"]
    page.fixer.edit(version(page), "toggle", [5])
    assert page.fixer.shown()["draft"]["closeView"] == at_first
    for _ in range(3):
        page.fixer.edit(version(page), "toggle", [0])
    assert page.fixer.shown()["draft"]["closeView"].holds(puzzle(page).board[:2])
    assert not at_first.holds(puzzle(page).board[:2])
