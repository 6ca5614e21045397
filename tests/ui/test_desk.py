"""Searches on the desk, with a solver that answers when the test lets it."""

import asyncio
import queue
import threading

import pytest

from autoplay.core.errors import SearchLimit
from autoplay.core.messages import msg
from autoplay.profiles import Profile
from autoplay.puzzles.registry import KINDS
from autoplay.ui.page import Page

pytestmark = pytest.mark.quick
GRID, FIGURE = b"S..\n...", b"1-2\n2-3"


def part(page, name, is_ready):
    async def wait():
        version = -1
        while True:
            news = await page.shared.since(version)
            version, value = news["version"], news["parts"].get(name)
            if value and is_ready(value):
                return value

    return asyncio.run(asyncio.wait_for(wait(), 45))


def done(page):
    return part(page, "work", lambda work: work["stage"] == "done")


def test_a_search_that_ran_out_is_offered_more_time_and_holds_up_no_paste(monkeypatch):
    given, may_end = queue.SimpleQueue(), threading.Event()

    def answer(puzzle, effort):
        given.put(effort.seconds)
        if effort.seconds > 1:
            may_end.wait(60)
        raise SearchLimit(msg("the search outgrew its {seconds:g} s; allow it more with --time", seconds=1))

    monkeypatch.setattr(KINDS["fill"], "answer", answer)
    page = Page()
    page.desk.take_upload("", GRID, None, Profile())
    assert done(page)["longer"] == 30
    page.desk.search_longer()
    assert [given.get(timeout=45), given.get(timeout=45)] == [1, 30]
    page.desk.take_upload("", FIGURE, None, Profile())
    assert done(page)["solvable"]
    may_end.set()


def test_a_wait_says_what_it_is_for_and_gives_way_to_a_paste(monkeypatch):
    def answer(puzzle, effort):
        while not threading.Event().wait(0.01):
            effort.progress("compiling", None)

    monkeypatch.setattr(KINDS["fill"], "answer", answer)
    page = Page()
    page.desk.take_upload("", GRID, None, Profile())
    assert part(page, "search", bool)["what"] == "compiling"
    page.desk.take_upload("", FIGURE, None, Profile())
    assert done(page)["solvable"]
