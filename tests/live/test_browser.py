"""An ordinary browser, with a person who uses it between the levels."""

import json
import threading
import time

import pytest

from autoplay import profiles
from tests.live.site import Site

BUTTON, SKIP = (380, 315), (680, 415)  # on the page
TABS = (150, 20), (390, 20)  # in the window


class Browser(Site):
    def __init__(self, live, folder):
        super().__init__(live)
        self.folder = folder

    def open(self, *queries):
        self.start_browser(self.folder, *map(self.url, queries))
        self.window = self.live.window("15 Puzzle")
        self.wait_for("top=")
        self.top = int(next(event for event in self.events if event.startswith("top="))[4:])

    def _click(self, x, y):
        box = self.window.box
        self.live.xdotool("mousemove", round(box.x + x), round(box.y + y), "sleep", 0.4)
        self.live.xdotool("mousedown", 1, "sleep", 0.1, "mouseup", 1, "sleep", 0.3)

    def click(self, place):
        self._click(place[0], place[1] + self.top)

    def show_tab(self, index):
        self._click(*TABS[index])


class Player:
    """A run in the background, whose messages can be waited for."""

    def __init__(self, live, *words):
        self.live, self.said = live, []
        self.process = live.autoplay(*words, "--window", "15 Puzzle")
        self.listener = threading.Thread(target=lambda: self.said.extend(self.process.stderr), daemon=True)
        self.listener.start()

    def wait_for(self, text, count=1):
        self.live.until(lambda: sum(text in line for line in self.said) >= count or not self.listener.is_alive(), 90)
        assert text in "".join(self.said), "".join(self.said)

    def finish(self, status=0):
        self.listener.join(90)
        assert self.process.wait(5) == status, "".join(self.said)
        return "".join(self.said)


@pytest.fixture
def browser(live, tmp_path):
    return Browser(live, tmp_path / "chromium")


def saved():
    return [profiles.load(path) for path in sorted(profiles.folder().glob("*.toml"))]


def test_no_click_is_learned_or_replayed_in_another_tab(live, browser):
    browser.open("icon", "icon&mail")
    player = Player(live, "play", "--levels", 3)
    player.wait_for("Start the next level")
    browser.show_tab(1)
    live.window("Inbox")
    browser.click(BUTTON)
    browser.show_tab(0)
    live.window("15 Puzzle")
    browser.click(BUTTON)
    assert "pressed the button that you showed" in player.finish()
    assert (browser.events.count("won"), browser.events.count("archived"), len(saved()[0].buttons)) == (3, 1, 1)

    browser.click(BUTTON)
    player = Player(live, "play", "--levels", 2, "--wait", 6)
    browser.wait_for("won", 4)
    live.xdotool("key", "ctrl+2")
    assert "no longer shows the game" in player.finish(1) and browser.events.count("archived") == 1


def test_a_popup_is_closed_by_hand_between_levels(live, browser):
    browser.open("popup")
    player = Player(live, "play", "--levels", 3)
    player.wait_for("close it, and I'll go on")
    assert "popup" in browser.events and "popup-closed" not in browser.events
    browser.click(BUTTON)
    assert player.finish().count("pressed 'Next level'") == 2 and browser.events.count("won") == 3


def test_the_way_in_leaves_the_browsers_own_buttons_alone_and_turns_the_wheel(live, browser):
    browser.open("title")
    said = Player(live, "play", "--levels", 1).finish()
    assert [event for event in browser.events if "pressed" in event] == ["pressed-play", "pressed-level9"], said


def test_an_alert_that_announces_the_win_is_accepted(live, browser):
    browser.open("alert")
    said = Player(live, "play", "--levels", 2).finish()
    assert "pressed 'ok'" in said.casefold() and browser.events.count("won") == 2, said


def test_tiles_are_dragged_and_dropped_under_the_browsers_drag_image(live, browser):
    browser.open("drop")
    said = Player(live, "play", "--levels", 1, "--control", "drag-and-drop").finish()
    assert browser.events.count("won") == 1, said


def test_two_games_of_one_title_keep_their_own_profiles(live, browser):
    browser.open("", "dark&keys")
    said = []
    for tab in (0, 1, 0, 1):
        browser.show_tab(tab)
        if len(said) >= 2:
            browser.click(BUTTON)
        said.append(Player(live, "play", "--levels", 1).finish())
    assert sorted(profile.control for profile in saved()) == ["click", "keys"]
    assert ["takes moves by" in text for text in said] == [True, True, False, False]


@pytest.mark.parametrize("by_hand", [True, False])
def test_levels_are_collected_once_each(live, browser, tmp_path, by_hand):
    browser.open("")
    paging = [] if by_hand else ["--next", f"click:{SKIP[0]},{SKIP[1] + browser.top}"]
    watcher = Player(live, "detect", "--watch", "--levels", 3, "--dump", tmp_path / "levels", *paging)
    for number in (1, 2) if by_hand else ():
        watcher.wait_for(f"Level {number}")
        browser.click((380, 390))  # a move, which makes no new level
        time.sleep(1)
        browser.click(SKIP)
    assert "Collected 3" in watcher.finish()
    dumps = [json.loads(path.read_text()) for path in sorted((tmp_path / "levels").glob("*.json"))]
    assert [dump["tiles"][0] for dump in dumps] == [[4, 1, 3], [1, 5, 2], [2, 3, 6]]
