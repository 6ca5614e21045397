"""The navigator's decisions, as a table."""

import pytest

from autoplay.core.geometry import Box
from autoplay.player.navigation import labels
from autoplay.player.navigation.choose import choose, winners_button
from autoplay.player.navigation.entries import Entry, Listing, open_entry
from autoplay.player.navigation.facts import After, Board, Pressable, Screen, Situation
from autoplay.player.navigation.labels import Role

pytestmark = pytest.mark.quick
ICONS = {"×": Role.CROSS, "▶": Role.TRIANGLE, "→": Role.ARROW}
NAMES = {"×": "cross", "▶": "triangle", "→": "arrow"}
WON, DOUBTED = {"after": After.WIN}, {"after": After.DOUBT}
WAITED = {"has_waited": True}
RESULT = {"tells_of_a_win": True, "is_a_dialog": True}


def screen(*names, **facts):
    """A name that begins with ~ was there in play."""
    buttons = []
    for index, name in enumerate(names):
        label = name.lstrip("~")
        role = ICONS.get(label) or labels.role_of(label.split("/"))
        buttons.append(Pressable(role, NAMES.get(label, label), Box(0, 100 * index, 80, 20), is_new=label == name))
    return Screen(buttons=tuple(buttons), **facts)


def levels(states, stars=(), first=1, **facts):
    """* is done, L has a padlock, d is dim and g grey; a digit is a colour."""
    entries = [
        Entry(
            number=first + index,
            name=f"level {first + index}",
            box=Box(100 * index, 0, 80, 80),
            is_done=state == "*",
            stars=stars[index] if stars else 0,
            is_barred=state == "L",
            is_dim=state == "d",
            is_grey=state == "g",
            look=int(state) if state.isdigit() else 0,
        )
        for index, state in enumerate(states)
    ]
    return Listing(tuple(entries), **facts)


def done(shown, known):
    step = choose(shown, Situation(**known))
    return step.button.name if step.button else step.action.name


@pytest.mark.parametrize(
    ("shown", "known", "expected"),
    [
        (screen("Shop", "Sign in", "Play", "Reset progress"), {}, "Play"),
        (screen("Shop", "▶"), {}, "triangle"),
        (screen("New game", "Continue"), {}, "Continue"),
        (screen("New game", names_a_level=True), WAITED, "ASK"),
        (screen("Continue", "OK"), WAITED, "ASK"),
        (screen("OK", gives_rules=True), {}, "OK"),
        (screen("4x4", "3x3"), {}, "4x4"),
        (screen("Hard", "Easy", "Start"), {}, "Start"),
        (screen("Start", "Easy"), {"tried": {"Start"}}, "Easy"),
        (screen("Reset", "Solve", "Scramble"), {"board": Board.FINISHED}, "Scramble"),
        (screen("Shuffle", "New game", "Restart"), {"board": Board.UNREADABLE} | WAITED, "ASK"),
        (screen("Play"), {"board": Board.UNSEARCHED}, "WAIT"),
        (screen("Stop", "Reset"), {"board": Board.SHUFFLING}, "Stop"),
        (screen("Play"), {"board": Board.DECORATION}, "Play"),
        (screen("Shuffle", "Restart"), {"board": Board.DECORATION}, "PLAY"),
        (screen(listing=levels("....", has_thumbnails=True)), {"board": Board.LIST}, "level 1"),
        (screen(listing=levels("**.L")), {"board": Board.LIST, "place": Box(0, 0, 300, 300)}, "level 3"),
        (screen(listing=levels("**.L")), {"board": Board.LIST, "place": Box(0, 200, 300, 300)}, "PLAY"),
        (screen("Play now", "Easy"), WAITED, "Easy"),
        (screen("Play now", "Close"), WAITED, "Close"),
        (screen("Play now"), WAITED, "Play now"),
        (screen("Load game", "New game"), WAITED, "ASK"),
        (screen("Continue (12 of 40)", "New game"), WAITED, "ASK"),
        (screen("Continue", "Levels", closing_words="All levels cleared"), {}, "Continue"),
        (screen(listing=levels("***", stars=[2, 1, 3])), {"tried": {"thelist"}} | WAITED, "ASK"),
        (screen(listing=levels("...", is_plain=False)), {}, "WAIT"),
        (screen(listing=levels("...", is_plain=False)), WAITED, "level 1"),
        (screen("OK"), {"has_pressed": True}, "OK"),
        (screen("Play", closing_words="All levels complete"), {}, "Play"),
        (screen(listing=levels("........")), {"board": Board.FINISHED, "place": Box(0, 0, 800, 80)}, "WAIT"),
        (screen(listing=levels("**.d")), {"board": Board.FINISHED, "place": Box(0, 0, 400, 80)}, "level 3"),
    ],
)
def test_the_way_in(shown, known, expected):
    assert done(shown, known) == expected


@pytest.mark.parametrize(
    ("shown", "known", "expected"),
    [
        (screen("Play again", "Share", "Next level", **RESULT), WON, "Next level"),
        (screen("Play again", "Levels", **RESULT), WON | {"has_levels": True}, "Levels"),
        (screen("→", "Share", **RESULT), WON, "arrow"),
        (screen("Continue", "→", "Play again", "Retry", is_a_dialog=True), DOUBTED | WAITED, "ASK"),
        (screen("Restart", is_a_dialog=True), DOUBTED | WAITED, "Restart"),
        (screen("~Shuffle"), WON | {"board": Board.FINISHED}, "WAIT"),
        (screen("~Shuffle"), WON | {"board": Board.FINISHED} | WAITED, "Shuffle"),
        (screen("~Shuffle"), WON | {"board": Board.FINISHED, "proven": {"Shuffle"}}, "Shuffle"),
        (screen("~New game", "~Reset"), WON | WAITED | {"has_levels": True}, "ASK"),
        (screen("~Next", "~→", "~×"), WON | WAITED, "ASK"),
        (screen("~Start over", "~Play"), WON | WAITED, "ASK"),
        (screen("~New game", "~Reset"), WON | WAITED | {"goes_on": True}, "ASK"),
        (screen("Next level", closing_words="All levels cleared", **RESULT), WON, "Next level"),
        (screen("Main menu", **RESULT), WON | WAITED, "Main menu"),
        (screen("Play"), WON | WAITED | {"has_pressed": True}, "ASK"),
        (screen("Play"), WON | {"has_pressed": True, "proven": {"Play"}}, "Play"),
        (screen("Next level", "No thanks", **RESULT), WON, "No thanks"),
        (screen("Continue/50 coins", "×", **RESULT), WON | WAITED, "cross"),
        (screen("Continue", "×", is_a_dialog=True), WON | {"has_pressed": True, "proven": {"Continue"}}, "cross"),
        (screen("Continue", is_a_dialog=True), WON | WAITED | {"has_pressed": True, "proven": {"Continue"}}, "ASK"),
        (screen("Claim", pitch="Daily reward", is_a_dialog=True), WON | WAITED, "ASK"),
        (screen("Yes", "No", pitch="Watch a video?"), WON, "No"),
        (screen("Yes", "No", **RESULT), WON | WAITED, "ASK"),
        (screen("OK", "Play again", closing_words="You completed all levels!", **RESULT), WON, "FINISH"),
        (screen("Play again", farewell="Thanks for playing", **RESULT), WON | WAITED, "Play again"),
        (screen("More games", farewell="Thanks for playing"), WON | WAITED, "FINISH"),
        (screen("→", listing=levels("***")), WON, "arrow"),
        (screen("→", listing=levels("***")), WON | {"tried": {"arrow"}}, "the list"),
        (screen(listing=levels("***")), WON | {"tried": {"thelist"}}, "FINISH"),
        (screen(listing=levels("**LL")), WON | WAITED, "ASK"),
        (screen(listing=levels("........", is_plain=False)), DOUBTED | WAITED, "ASK"),
    ],
)
def test_the_way_on(shown, known, expected):
    assert done(shown, known) == expected


def test_a_button_that_was_shown_is_not_pressed_where_it_costs():
    taught = Pressable(Role.TAUGHT, "shown", Box(20, 0, 40, 20))
    assert done(screen("Onward"), WON | {"taught": taught}) == "shown"
    assert done(screen("Onward/$0.99"), WON | WAITED | {"taught": taught}) == "ASK"


@pytest.mark.parametrize(
    ("states", "played", "number"),
    [
        (".LL", None, 1),
        ("**.dd", None, 3),
        ("*.*.", None, 2),
        ("**gg", None, 3),
        ("...gg", None, 3),
        ("....", None, 1),
        ("....", 2, 3),
        ("0001", None, 4),
        ("00122", None, 3),
        ("**LL", None, None),
        ("**dd", None, None),
        ("....", 4, None),
    ],
)
def test_the_first_open_level_that_is_not_done(states, played, number):
    entry = open_entry(levels(states), played)
    assert (entry and entry.number) == number


@pytest.mark.parametrize(
    ("face", "role"),
    [
        ("Start Challenge", Role.START),
        ("开始游戏", Role.START),
        ("はじめる", Role.START),
        ("시 작 하 기", Role.START),
        ("O Start playing", Role.START),
        ("Play/Level 5", Role.START),
        ("Next/level", Role.NEXT_LEVEL),
        ("Start over", Role.RESTART),
        ("不了，谢谢", Role.REFUSAL),
        ("Skip ad", Role.REFUSAL),
        ("Classic/The game as you know it", Role.MODE),
        ("Classic/$1.99", Role.OFFER),
        ("Next level -50", Role.OTHER),
        ("Continue/4.99 USD", Role.OFFER),
        ("Continue/5", Role.OFFER),
        ("Play/1 life", Role.OFFER),
        ("Start free trial", Role.OTHER),
        ("Continue for 50 coins", Role.OTHER),
        ("不继续", Role.OTHER),
        ("Google Play", Role.OTHER),
        ("Reset progress", Role.OTHER),
        ("Skip level", Role.OTHER),
    ],
)
def test_a_button_is_its_whole_face(face, role):
    assert labels.role_of(face.split("/")) is role


@pytest.mark.parametrize(
    ("line", "is_the_end"),
    [
        ("Amazing! You completed all levels!", True),
        ("All 20 levels cleared", True),
        ("已通过全部关卡", True),
        ("全ステージクリア", True),
        ("Все уровни пройдены", True),
        ("All levels", False),
        ("Complete all levels to unlock a theme", False),
        ("You have not completed all levels", False),
        ("Level complete", False),
        ("Well done! On to all levels", False),
        ("Beat every level!", False),
        ("Alle Level gelöst: 2 von 30", False),
        ("完成所有关卡", False),
        ("You completed all levels in World 1!", False),
    ],
)
def test_closing_words(line, is_the_end):
    assert labels.says_all_is_done(line) is is_the_end


@pytest.mark.parametrize(
    ("shown", "is_a_winners"),
    [
        (screen("Next level"), True),
        (screen("Continue", **RESULT), True),
        (screen("Continue"), False),
        (screen("~Next level"), False),
        (screen("Next level", tells_of_a_loss=True), False),
        (screen("Next level", "No thanks"), False),
    ],
)
def test_a_button_that_only_a_winner_gets(shown, is_a_winners):
    assert bool(winners_button(shown, {"Continue"})) is is_a_winners
