"""Endings that the player has never been told of. `Run` itself fails on a false win or a stray press."""

import os
from pathlib import Path

import numpy as np
import pytest

from autoplay.core.geometry import Box
from autoplay.devices.simulated import Simulated
from autoplay.player.game import Game
from autoplay.player.text.reader import TextReader
from autoplay.vision import annotate, tesseract
from autoplay.vision.text import phrases
from benchmarks import faults
from benchmarks.traps import Ending, Page, Trap, WordsAtOnce
from tests.blocks import Blocks
from tests.faulty import Run, trapped

CLEARED, UNCONFIRMED, FAILED = "cleared", "played, not confirmed", "failed"
FONTS = {"kor": "truetype/nanum/NanumGothic.ttf", "rus": "truetype/dejavu/DejaVuSans.ttf"}
each_kind = pytest.mark.parametrize("kind", [pytest.param("tiles", marks=pytest.mark.quick), "dragged"])


def level(page, **options):
    return Run(page, wait=3, **options).summary.levels[0]


@pytest.mark.quick
def test_the_benchmarks_untold_words_are_in_no_list():
    untold = [*faults.UNTOLD_WINS, *faults.UNTOLD_LOSSES, *faults.UNTOLD_PITCHES]
    assert [words for words in untold if phrases.announcement([words]) or phrases.is_advert([words])] == []


@each_kind
@pytest.mark.parametrize("words", ["The clock beat you", ""], ids=["words", "picture"])
def test_a_cover_that_is_not_understood_is_a_win_only_after_the_goal(kind, words):
    assert level(trapped(kind, ending=Ending.LOSE_LAST, words=words)).status == UNCONFIRMED
    assert level(trapped(kind, ending=Ending.WIN_COVER, words=words, goal=0.2)).status == CLEARED


@each_kind
def test_only_the_counter_tells_a_win_from_a_silent_new_deal(kind):
    assert level(trapped(kind, ending=Ending.SWAP_LAST, numbered=True)).status == UNCONFIRMED
    assert level(trapped(kind, next_after=0, numbered=True)).detail == "the game's level counter went up to 2"


@pytest.mark.parametrize(
    "words", ["Ad\nLevel complete!", "Congratulations!\nGem Quest awaits", "You win!\nA new phone is yours"]
)
def test_an_advert_that_flatters_announces_nothing(words):
    ended = level(trapped("tiles", ending=Ending.ADVERT_LAST, words=words, seconds=6))
    assert (ended.status, ended.detail) == (FAILED, "the game keeps refusing the last move")


def test_a_band_left_stretched_under_a_cover_is_not_the_last_line():
    ended = level(trapped("clicked", ending=Ending.ADVERT_LAST, words="You win!\nA new phone is yours", seconds=4))
    assert ended.status == FAILED


@each_kind
def test_the_same_deal_is_a_win_taken_back_unless_someone_was_to_bring_it(kind):
    trap = {"ending": Ending.SAME_DEAL, "seconds": 1.5}
    assert level(trapped(kind, **trap)).detail == "the game took the finished board back"
    assert level(trapped(kind, **trap), next=["wait:0"]).status == UNCONFIRMED


def test_a_counter_of_lines_speaks_for_the_reading_or_against_it():
    assert level(trapped("clicked", counts_to=8)).detail == "the goal showed, and the game's counter reached 8 of 8"
    short = level(trapped("clicked", ending=Ending.LOSE_AFTER, words="Kaput", counts_to=10))
    assert (short.status, short.detail) == (UNCONFIRMED, "the game counts 10 lines, and 8 were read")


def test_a_counter_of_moves_is_no_reaction():
    assert level(Page(Blocks("swipe"), Trap(Ending.WANTS_MORE, counts_to=99))).status == UNCONFIRMED


def test_new_words_are_a_reaction_whatever_they_mean():
    assert level(trapped("clicked", words="Hats off")).detail == "the goal showed, and the game says 'Hats off'"


class Hinting(Page):
    """Its hint is on the board until the last move that we know of, and above it afterwards."""

    def _paint(self, game):
        frame = super()._paint(game)
        x, y = self._board.centre
        place, size = ((x, self._board.y - 75), 24) if game.wins else ((x, y + 145), 16)
        annotate.text(frame, "Tap next", place, size, game.skin.text)
        return frame


class CountingDown(Page):
    def _paint(self, game):
        frame = super()._paint(game)
        annotate.text(frame, f"Lines left: {9 - game.moves}", (260, 770), 20, game.skin.text)
        return frame


def test_a_hint_that_steps_off_the_board_is_no_reaction():
    assert level(Hinting(trapped("clicked").game, Trap(Ending.WANTS_MORE))).status == UNCONFIRMED


def test_a_line_left_on_the_counter_speaks_against_the_reading():
    ended = level(CountingDown(trapped("clicked").game, Trap(Ending.LOSE_AFTER, words="Kaput")))
    assert (ended.status, ended.detail) == (UNCONFIRMED, "the goal showed, but the game's counter has 1 line left")


@pytest.mark.parametrize("footer", ["Mistakes 0", "Try again"])
def test_a_label_that_was_there_in_play_says_nothing(footer):
    assert level(trapped("tiles", ending=Ending.WIN_BANNER, footer=footer)).status == CLEARED


@pytest.mark.quick
def test_play_goes_on_after_an_unconfirmed_level_and_counts_it():
    summary = Run(trapped("tiles", ending=Ending.SWAP_LAST), levels=2).summary
    assert (summary.ok, summary.cleared, summary.unconfirmed) == (False, 0, 2)


def test_a_game_that_has_let_two_wins_stand_is_not_made_to_wait():
    run = Run(trapped("tiles", next_after=5), levels=3)
    before_the_last_move = sum(level.waited + level.seconds for level in run.summary.levels)
    assert run.summary.ok and run.device.time - before_the_last_move < 1


@pytest.mark.quick
def test_a_line_may_count_only_when_the_button_is_let_go():
    page = trapped("dragged", words="Solved!")
    page.game.by_release = True
    run = Run(page)
    assert (run.summary.ok, run.profile.control) == (True, "drag-each")


@pytest.mark.parametrize(
    ("language", "ending", "words", "status"),
    [
        ("kor", Ending.WIN_COVER, "축하합니다! 성공", CLEARED),
        ("kor", Ending.LOSE_LAST, "실패했습니다", FAILED),
        ("rus", Ending.WIN_COVER, "Уровень пройден", CLEARED),
        ("rus", Ending.LOSE_LAST, "Уровень не пройден", FAILED),
    ],
)
def test_korean_and_russian_are_read_where_tesseract_is(language, ending, words, status, monkeypatch):
    font = Path("/usr/share/fonts", FONTS[language])
    if language not in tesseract.installed() or not font.exists():
        (pytest.fail if os.environ.get("CI") else pytest.skip)(f"needs tesseract-ocr-{language}, and {font}")
    trap = {"ending": ending, "words": words, "font": str(font)}
    assert level(trapped("tiles", **trap), words=WordsAtOnce()).status == status
    monkeypatch.setattr(tesseract, "installed", list)
    assert level(trapped("tiles", **trap), words=WordsAtOnce()).status == UNCONFIRMED


@pytest.mark.parametrize("undo", [2, 3, 7])
def test_moves_taken_back_into_the_middle_of_a_burst_are_no_new_level(undo):
    page = trapped("tiles", ending=Ending.TAKE_BACK, seconds=2.5, undo=undo)
    assert level(page, pace=0.01, runs=False).detail == "the game took the finished board back"


def test_a_win_is_not_taken_for_an_old_label_of_nearly_its_spelling():
    before, after = np.full((2, 400, 500, 3), 250, np.uint8)
    annotate.text(before, "Solve", (250, 60), 24, (0, 0, 0))
    annotate.text(after, "Solved!", (250, 90), 44, (0, 0, 0))
    device = Simulated(trapped("tiles"))
    text = TextReader(Game(device, device, None, WordsAtOnce(), []), before, Box(100, 200, 300, 180))
    assert text.finish(after).announcement.text == "Solved!"


def test_no_word_outweighs_a_counter_that_has_more_lines_than_were_read():
    short = level(trapped("clicked", words="Solved!", counts_to=11))
    assert (short.status, short.detail) == (UNCONFIRMED, "the game counts 11 lines, and 8 were read")
