"""Each way in which a level can end, for each kind. `Run` itself fails on a false win or a stray press."""

import os
from dataclasses import replace
from pathlib import Path

import pytest

from autoplay.core.geometry import Box
from autoplay.demo.tiles import TileGame
from autoplay.devices.simulated import Simulated
from autoplay.player.verdict.decide import COVER, REACTION, TAKE_BACK
from autoplay.puzzles import registry
from autoplay.puzzles.reading import Refusal
from autoplay.vision.word_process import NoWords
from benchmarks.traps import Ending, Lines, Page, Trap, Trouble
from tests.faulty import GAMES, Run, trapped

CJK_FONT = Path("/usr/share/fonts/truetype/droid/DroidSansFallbackFull.ttf")
NO_SIGN = "the goal as it was read showed, but the game gave no sign of a win"
each_kind = pytest.mark.parametrize("kind", ["tiles", "dragged"])
each_game = pytest.mark.parametrize("kind", GAMES)


def ending(kind, **trap):
    level = Run(trapped(kind, **trap), wait=3).summary.levels[0]
    return level.status, level.detail


def test_a_certain_goal_in_silence_is_a_win_once_it_has_stayed():
    run = Run(trapped("tiles"))
    (level,) = run.summary.levels
    assert (level.status, level.detail) == ("cleared", "the board shows solved")
    assert run.device.time >= level.seconds + TAKE_BACK


@pytest.mark.parametrize("kind", ["dragged", "clicked"])
def test_an_inferred_goal_in_silence_is_not_confirmed(kind):
    run = Run(trapped(kind))
    (level,) = run.summary.levels
    assert (level.status, level.detail) == ("played, not confirmed", NO_SIGN)
    assert run.device.time >= level.seconds + REACTION


@each_kind
@pytest.mark.parametrize("how", [Ending.WIN, Ending.WIN_COVER])
def test_words_that_announce_a_win_settle_it_at_once(kind, how):
    run = Run(trapped(kind, ending=how, words="You win!"))
    (level,) = run.summary.levels
    assert (level.status, level.detail) == ("cleared", "the game says 'You win!'")
    assert run.device.time < level.seconds + 1


@each_kind
def test_a_cover_with_no_telling_words_is_no_evidence(kind):
    run = Run(trapped(kind, ending=Ending.WIN_COVER, words="Level 7"))
    assert run.summary.levels[0].detail == "the board was covered before the goal showed, and no win was announced"
    assert not run.summary.cleared and run.device.time > COVER


@each_kind
@pytest.mark.parametrize("next_after", [0, 0.6, 3])
def test_the_watch_costs_no_time_between_levels(kind, next_after):
    """With no pause the goal is never painted, and only the counter tells of the win."""
    run = Run(trapped(kind, next_after=next_after, numbered=not next_after), levels=2)
    playing = sum(level.seconds for level in run.summary.levels)
    first_look_and_last_watch = 0.4 + min(TAKE_BACK, next_after) + 0.3
    assert run.summary.ok and run.device.time < playing + next_after + 0.3 + first_look_and_last_watch


def test_a_blank_filled_with_the_last_number_is_the_goal():
    assert ending("tiles", ending=Ending.WIN_FILL) == ("cleared", "the board shows solved")


@each_kind
def test_a_win_that_pushes_the_board_aside_is_followed_and_its_old_words_are_not_news(kind):
    outcome = ending(kind, ending=Ending.WIN_BANNER, footer="Game over when you fail")
    assert outcome == (("cleared", "the board shows solved") if kind == "tiles" else ("played, not confirmed", NO_SIGN))


@each_kind
@pytest.mark.parametrize(
    ("how", "words", "seconds"),
    [
        (Ending.LOSE_LAST, "Time's up!", 0),
        (Ending.LOSE_LAST, "Game over", 0),
        (Ending.LOSE_AFTER, "Failed", 0),
        (Ending.LOSE_AFTER, "Not solved", 1.8),
        (Ending.LOSE_HEADING, "Failed: wrong start", 0),
        (Ending.REFUSE_LAST, "No moves left", 0.5),
        (Ending.REFUSE_LAST, "No moves left", 3),
        (Ending.REDEAL_LAST, "Too slow. Try again", 0),
    ],
)
def test_a_loss_is_failed_with_the_games_words(kind, how, words, seconds):
    assert ending(kind, ending=how, words=words, seconds=seconds) == ("failed", f"the game says {words!r}")


@pytest.mark.parametrize(
    ("words", "status"),
    [("挑战失败", "failed"), ("恭喜过关", "cleared"), ("時間切れ", "failed"), ("ステージクリア", "cleared")],
)
def test_chinese_and_japanese(words, status):
    if not CJK_FONT.exists():
        (pytest.fail if os.environ.get("CI") else pytest.skip)("needs: apt install fonts-droid-fallback")
    how = Ending.WIN_COVER if status == "cleared" else Ending.LOSE_LAST
    assert ending("dragged", ending=how, words=words, font=str(CJK_FONT)) == (status, f"the game says {words!r}")


@each_game
@pytest.mark.parametrize("seconds", [0.1, 0.9, 2.9])
def test_a_finished_board_that_is_silently_put_back_is_no_win(kind, seconds):
    status, detail = ending(kind, ending=Ending.TAKE_BACK, seconds=seconds)
    assert status == "failed" and "back" in detail


@each_kind
@pytest.mark.parametrize(
    ("how", "seconds"), [(Ending.REFUSE_LAST, 1), (Ending.REFUSE_LAST, 6), (Ending.REFUSE_BANNER, 0)]
)
def test_a_last_move_refused_without_a_word_is_no_win(kind, how, seconds):
    assert ending(kind, ending=how, seconds=seconds)[0] == "failed"


def test_a_scrap_that_reads_as_a_figure_under_a_toast_is_no_next_level(monkeypatch):
    page, read = trapped("tiles", ending=Ending.REFUSE_LAST, seconds=3), registry.read
    figure = read(Lines().render(), registry.named(None))

    def misread(frame, *more):
        found = read(frame, *more)
        return replace(figure, box=Box(180, 450, 30, 40)) if isinstance(found, Refusal) else found

    monkeypatch.setattr(registry, "read", misread)
    assert Run(page, wait=3).summary.levels[0].status == "failed"


def test_a_band_to_the_pointer_is_not_the_last_line_on_a_board_that_moved_under_it():
    game = Lines("mint", zoom=0.7, first=1)
    game.by_click = True
    page = Page(game, Trap(Ending.REFUSE_BANNER, shift=200, lag=0.01))
    assert Run(page, wait=3).summary.levels[0].status == "failed"


def test_an_advert_over_a_deaf_board_one_move_from_solved_is_no_win():
    game = TileGame(seed=1, zoom=0.8)
    game.gap = 1, 2
    game.tiles = {(cell % 3, cell // 3): cell + 1 for cell in range(7)} | {(2, 2): 8}
    page = Page(game, Trap(deaf=True, trouble=Trouble.ADVERT, at=0, lasts=999))
    reason = Run(page, wait=15).summary.reason
    assert reason.startswith("the board is hidden by something that says 'Install now'") and not page.presses


@each_kind
def test_no_win_is_claimed_where_words_cannot_be_read(kind):
    page = trapped(kind, ending=Ending.LOSE_AFTER, words="Failed")
    (level,) = Run(page, device=Simulated(page), words=NoWords()).summary.levels
    assert level.status == "played, not confirmed" and "no reader was started" in level.detail
