"""Between two levels. `Run` itself fails on a press that is not the way on."""

import numpy as np
import pytest

from autoplay.core.geometry import Box
from autoplay.devices import UserClick
from autoplay.player.game import Game
from autoplay.player.navigation import buttons, screens
from autoplay.player.navigation.choose import choose
from autoplay.player.navigation.facts import After, Situation
from autoplay.player.navigation.taught import Teaching
from autoplay.player.screen.presence import Presence
from autoplay.profiles import Profile
from autoplay.vision import annotate, network
from autoplay.vision.layout import Layout
from autoplay.vision.words import Words
from tests.faulty import BUTTON, ICON, TRIANGLE, Run, Strokes, Tiles, draw_button
from tests.tabs import FOOTER, GAME_TAB, MAIL_TAB, Dialog, Person, Site, slot

ASKED = "Start the next level with the mouse"
WORDLESS = Dialog("You win!", (ICON,))


def times_said(run, text):
    return sum(text in note for note in run.notes)


@pytest.mark.parametrize(
    "dialog",
    [
        Dialog("You win!", ("Next level",)),
        Dialog("Level 7 complete", ("Continue",)),
        Dialog("Well done", ("Play again",)),
        Dialog("Puzzle solved", ("OK",)),
        Dialog("You win!", ("Play again", "Share", "Next level"), way_on=2),
        Dialog("You win!", ("Buy hints", "Watch ad for next level", "Continue"), way_on=2),
    ],
    ids=lambda dialog: "-".join(dialog.labels),
)
def test_the_games_own_button_is_pressed_untaught(dialog):
    run = Run(Site(dialog), levels=2)
    assert run.summary.ok and not run.profile.buttons and not times_said(run, ASKED)
    assert times_said(run, f"pressed {dialog.labels[dialog.way_on]!r}") == 1


@pytest.mark.parametrize(
    "dialog",
    [
        Dialog("You win!", ("Share", "Next level: $0.99"), None),
        Dialog("Watch a video?", ("Continue", "OK"), None),
        Dialog("You win! Rate us?", ("OK",), None),
        Dialog("You win!", ("Next article",), None),
    ],
    ids=lambda dialog: "-".join(dialog.labels),
)
def test_an_offer_is_never_taken_up(dialog):
    run = Run(Site(dialog), levels=2, wait=6)
    assert run.summary.reason == "no next level came within 6 s" and times_said(run, "The screen says") == 1


@pytest.mark.parametrize(
    "dialogs",
    [
        [Dialog("You win!", ("Share", TRIANGLE), way_on=1)],
        [Dialog("You win!", ("Continue",)), Dialog("Keep your streak", ("Continue", "No thanks"), way_on=1)],
        [Dialog("You win!", ("Next level",)), Dialog("Rate us!", ("OK", "Later"), way_on=1, once=True)],
    ],
    ids=["triangle", "offer", "rating"],
)
def test_a_bare_arrow_and_a_refusal_are_pressed_untaught(dialogs):
    run = Run(Site(*dialogs), levels=3)
    assert run.summary.ok and not times_said(run, "The screen")


def test_a_vague_label_is_not_pressed_after_a_level_that_is_not_confirmed():
    """After a loss, Continue may spend a life."""
    run = Run(Site(Dialog("Level 7", ("Continue",), None)), levels=2, wait=6)
    assert [level.status for level in run.summary.levels] == ["played, not confirmed"]
    assert run.summary.reason == "no next level came within 6 s" and times_said(run, ASKED) == 1


def test_after_a_loss_nothing_is_pressed():
    run = Run(Site(Dialog("You lost", ("Play again",), None)), levels=2)
    assert [level.status for level in run.summary.levels] == ["failed"]


@pytest.mark.parametrize(
    ("label", "goes_on"), [("Next level", True), ("Next", False), ("Next article", False), ("New game", False)]
)
def test_a_button_that_was_there_all_along_must_name_the_next_level(label, goes_on):
    assert Run(Site(footer=label, footer_goes_on=goes_on), levels=2, wait=7).summary.ok == goes_on


def test_a_button_that_was_there_all_along_can_be_shown():
    game = Site(footer="New game", footer_goes_on=True)
    assert Run(game, device=Person(game, (4, FOOTER)), levels=3).summary.ok


def test_for_an_icon_it_asks_at_once():
    heard = []
    device = Person(game := Site(WORDLESS), (3, BUTTON))
    run = Run(game, device=device, levels=2, listeners=[lambda event: heard.append((device.time, str(event)))])
    asked_at = next(time for time, event in heard if ASKED in event)
    assert run.summary.ok and asked_at - device.first_win < 1.5


@pytest.mark.parametrize(("delay", "asked"), [(0.1, 0), (6, 1)])
def test_shown_once_it_presses_the_button_itself(delay, asked):
    run = Run(game := Tiles(ending="icon"), device=Person(game, (delay, BUTTON)), levels=3)
    assert (run.summary.ok, game.wins, len(run.profile.buttons)) == (True, 3, 1)
    assert times_said(run, ASKED) == asked


@pytest.mark.parametrize("game", [Tiles, Strokes])
def test_nobody_is_asked_where_levels_come_by_themselves(game):
    run = Run(game(), levels=3)
    assert run.summary.ok and not times_said(run, ASKED)


def test_no_icon_is_pressed_that_nobody_showed():
    run = Run(Tiles(ending="icon"), levels=2, wait=6)
    assert (run.summary.ok, run.summary.reason, run.game.level) == (False, "no next level came within 6 s", 0)


@pytest.mark.parametrize("actions", [["click:260,360"], ["wait:1", "key:x", "key:enter"]])
def test_given_actions_bring_the_next_level(actions):
    run = Run(Tiles(ending="dialog"), levels=2, next=actions)
    assert run.summary.ok and not times_said(run, "pressed")


@pytest.mark.parametrize("mail_title", ["Inbox", "Game"])
def test_clicks_in_another_tab_are_not_learned(mail_title):
    game = Site(WORDLESS, mail_title=mail_title)
    script = (2, MAIL_TAB), (3, BUTTON), (4, GAME_TAB), (5, BUTTON)
    run = Run(game, device=Person(game, *script), levels=3)
    assert run.summary.ok and [button.at for button in run.profile.buttons] == [BUTTON.centre]


def test_a_click_in_the_game_is_learned_though_the_other_tab_was_still_being_read():
    site = Site(WORDLESS)
    played = site.render()
    device = Person(site, (0, MAIL_TAB), (2, GAME_TAB), (3, BUTTON))
    game = Game(device, device, None, None, [])
    teaching = Teaching(game, Presence(game, played, site.board))
    site.win()
    device.sleep(0)
    mail = device.grab()
    teaching.listen()
    teaching.see(mail, is_the_game=False)
    device.sleep(2)
    device.sleep(1)
    teaching.listen()
    teaching.see(mail, is_the_game=False)  # it was grabbed before the last two clicks
    assert [button.at for button in teaching.buttons] == [BUTTON.centre]


def test_a_saved_button_is_not_pressed_in_another_tab():
    game = Site(Dialog("You win!", ("Menu", ICON), way_on=1))
    game.in_mail = True
    archive = buttons.remember(UserClick(BUTTON.centre, game.render(), game.render()))
    game.in_mail = False
    run = Run(game, Profile(buttons=[archive]), Person(game, (0.3, MAIL_TAB)), levels=2, wait=8)
    assert game.in_mail and times_said(run, "no longer shows the game") == 1


def test_a_popup_is_left_to_the_user_and_play_goes_on():
    game = Site(Dialog("You win!", ("Next level",)), Dialog("Rate us!", ("OK", "Meh"), way_on=1, once=True))
    run = Run(game, device=Person(game, (7, slot(1))), levels=3)
    assert run.summary.ok and times_said(run, "close it, and I'll go on") == 1


class WithRestart(Strokes):
    def press(self, at):
        self.key("r") if FOOTER.holds(at) else super().press(at)

    def release(self, at):
        """A stroke that is lifted stays."""

    def render(self):
        frame = super().render().copy()
        frame[570:] = self.skin.page
        draw_button(frame, FOOTER, "Restart")
        return frame


def test_a_failed_stroke_is_taken_back_by_the_games_own_button():
    run = Run(WithRestart("click", slips=1))
    assert run.summary.ok and times_said(run, "pressed 'Restart'") == 1


def test_a_button_is_found_only_when_it_is_really_there():
    game = Tiles(ending="dialog")
    board = game.render()
    game.win()
    button = buttons.remember(UserClick(BUTTON.centre, dialog := game.render(), board))
    assert buttons.find(button, dialog) == BUTTON.centre
    assert buttons.find(button, board) is None
    assert buttons.find(button, dialog // 2) is None
    assert buttons.find(button, dialog * 0) is None
    assert buttons.remember(UserClick((9, 9), dialog * 0, dialog * 0)) is None


@pytest.mark.parametrize("ending", ["dialog", "icon"])
@pytest.mark.parametrize("zoom", [0.67, 0.9, 1.25, 1.75])
def test_a_button_is_found_at_another_zoom(ending, zoom):
    game = Tiles(ending=ending)
    board = game.render()
    game.win()
    button = buttons.remember(UserClick(BUTTON.centre, game.render(), board))
    x, y = buttons.find(button, network.rescale(game.render(), zoom))
    assert (x / zoom, y / zoom) == pytest.approx(BUTTON.centre, abs=3)
    assert buttons.find(button, network.rescale(board, zoom)) is None


@pytest.mark.quick
@pytest.mark.parametrize(
    ("above", "label", "second_line", "is_pressed"),
    [
        ("You win!", "Continue", "", True),
        ("You win!", "Continue", "50 coins", False),
        ("You win!", "Next level", "$0.99", False),
        ("You win! The next pack is yours for 100 coins", "Continue", "", False),
        ("Full version: 120円", "Continue", "", False),
        ("This overwrites your saved game", "Next level", "", False),
        ("500 gems for $4.99", "Continue", "", False),
        ("You win! Continue to watch a video", "Continue", "", False),
    ],
)
def test_a_button_is_its_whole_face_and_the_sentence_about_it(above, label, second_line, is_pressed):
    before, after = np.full((2, 300, 600, 3), 250, np.uint8)
    lines = [Words(above, Box(50, 40, 500, 30)), Words(label, Box(200, 150, 200, 36))]
    lines += [Words(second_line, Box(240, 192, 120, 22))] if second_line else []
    for line in lines:
        annotate.text(after, line.text, line.box.centre, 20, (0, 0, 0))
    screen = screens.describe(Layout(lines), after, before)
    assert bool(choose(screen, Situation(after=After.WIN, has_waited=True)).button) is is_pressed


@pytest.mark.quick
@pytest.mark.parametrize(("beside", "is_pressed"), [("Moves: 31", True), ("It costs 50 coins", False)])
def test_a_button_that_was_there_all_along_is_judged_with_its_words(beside, is_pressed):
    page = np.full((300, 600, 3), 250, np.uint8)
    lines = [Words(beside, Box(50, 150, 200, 30)), Words("Shuffle", Box(280, 150, 100, 30))]
    for line in lines:
        annotate.text(page, line.text, line.box.centre, 20, (0, 0, 0))
    screen = screens.describe(Layout(lines), page, page)
    assert bool(choose(screen, Situation(after=After.WIN, has_waited=True)).button) is is_pressed
