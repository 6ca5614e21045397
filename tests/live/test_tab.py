"""A browser's tab as the device: one that autoplay opens, and one of a browser that is running."""

import json
import signal
import urllib.request
from pathlib import Path

import pytest
from playwright.sync_api import sync_playwright

import autoplay
from autoplay import profiles
from autoplay.core.errors import Blocked, Interference, Stopped
from autoplay.core.gestures import Drag, Hover, Key, Tap
from autoplay.devices.target import Target
from autoplay.wiring import remote
from tests.live.site import OFFLINE, Site

FIXTURES = Path(__file__).parents[2] / "fixtures"


@pytest.fixture(autouse=True)
def offline_browser(tmp_path, monkeypatch):
    program = tmp_path / "browser"
    program.write_text(f'#!/bin/sh\nexec chromium --disable-gpu "{OFFLINE}" "$@"\n')
    program.chmod(0o755)
    monkeypatch.setenv("AUTOPLAY_BROWSER", str(program))


@pytest.fixture
def site(no_display):
    return Site(no_display)


def play(cli, url, *flags, levels=1):
    return cli("play", "--url", url, "--headless", "--levels", levels, "--wait", 8, *flags)


def test_one_command_clears_a_page_with_no_display_and_its_progress_lasts(cli, site):
    done = play(cli, site.url("store"), levels=2)
    assert (done.returncode, site.events.count("won")) == (0, 2), done.stderr
    assert "pressed 'Next level'" in done.stderr
    third = cli("detect", "--url", site.url("store"), "--headless")
    assert json.loads(third.stdout)["tiles"][0] == [2, 3, 6]


@pytest.mark.parametrize("flags", [[], ["--phone"]], ids=["mouse", "touch"])
def test_the_way_in_is_found_through_a_list_that_scrolls(cli, site, flags):
    done = play(cli, site.url("title"), *flags)
    presses = [event for event in site.events if "pressed" in event]
    assert (done.returncode, presses) == (0, ["pressed-play", "pressed-level9"]), done.stderr


def test_a_page_that_hears_only_touches_is_cleared_as_a_phone(site):
    summary = autoplay.play(url=site.url("touch"), headless=True, phone=True, levels=1)
    assert (summary.cleared, site.events.count("won")) == (1, 1), summary.reason
    assert [profiles.load(path).window for path in profiles.folder().glob("*.toml")] == ["# Puzzle (phone)"]


def test_a_page_is_cleared_under_wayland(cli, site, tmp_path, monkeypatch):
    runtime = tmp_path / "runtime"
    runtime.mkdir(0o700)
    monkeypatch.setenv("XDG_RUNTIME_DIR", str(runtime))
    site.live.start("weston", "--backend=headless-backend.so", "--use-pixman", "--socket=games", "--height=1100")
    site.live.until((runtime / "games").exists)
    monkeypatch.setenv("WAYLAND_DISPLAY", "games")
    assert "--url" in cli("play").stderr
    done = cli("play", "--url", site.url(), "--levels", 1)
    assert (done.returncode, site.events.count("won")) == (0, 1), done.stderr


def test_an_advert_tab_is_closed_and_a_question_about_the_next_level_is_answered(cli, site):
    done = play(cli, site.url("advert&ask"), levels=2)
    assert (done.returncode, site.events.count("won")) == (0, 2), done.stderr
    assert "closed a tab" in done.stderr and "the game says 'You win! Next level?'" in done.stderr


def test_a_loss_told_only_in_an_alert_is_no_win(cli, site):
    done = play(cli, site.url("late"))
    assert done.returncode == 1 and 'failed: the game says "Time\'s up!"' in done.stderr


@pytest.mark.parametrize("in_a_frame", [False, True])
def test_play_stops_when_the_page_leaves_for_another_site(cli, site, in_a_frame):
    other = Site(site.live)
    game = site.url(f"leave={other.url()}")
    done = play(cli, Site(site.live).url(f"portal={game}") if in_a_frame else game)
    assert (done.returncode, other.events.count("won")) == (1, 0)
    assert "left the game's site" in done.stderr


def test_our_own_reload_is_not_cancelled(cli, site):
    done = play(cli, site.url("clings"), "--next", "key:f5", levels=2)
    assert (done.returncode, site.events.count("won")) == (0, 2), done.stderr


def test_ctrl_c_stops_it_on_a_page_that_has_hung(site):
    player = site.live.autoplay("play", "--url", site.url("hangs"), "--headless")
    site.wait_for("hung")
    player.send_signal(signal.SIGINT)
    assert player.wait(30) == 130


@pytest.mark.parametrize("new_tab", ["game", "advert"])
def test_the_user_finds_the_game_through_a_menu_and_keeps_the_mouse(live, new_tab):
    site = Site(live)
    player = live.autoplay("play", "--url", site.url(f"menu={new_tab}"), "--levels", 1)
    site.wait_for("top=")
    box, top = live.window("15 Puzzle").box, int(site.events[0][4:])
    live.xdotool("mousemove", round(box.x + 680), round(box.y + top + 415), "sleep", 0.3, "click", 1)
    while player.poll() is None:
        live.xdotool("mousemove", 1800, 1000, "sleep", 0.1, "mousemove", 1700, 900, "sleep", 0.1)
    assert (player.returncode, site.events.count("won")) == (0, 1), player.stderr.read()


def test_a_signal_closes_the_browser_and_a_second_run_on_the_site_is_refused(cli, site):
    player = site.live.autoplay("play", "--url", site.url("icon"), "--headless", "--levels", 2)
    site.wait_for("won")
    assert "another run of autoplay" in play(cli, site.url()).stderr
    player.send_signal(signal.SIGTERM)
    assert player.wait(30) == 130 and "Traceback" not in player.stderr.read()
    doctor = cli("doctor", "--url", site.url(), "--headless")
    assert doctor.returncode == 0 and "ok   capture: '15 Puzzle'" in doctor.stdout


def test_a_local_file_is_read_and_calibrated(cli, no_display, tmp_path):
    picture = next((FIXTURES / "synthetic").glob("sliding-*.png"))
    (tmp_path / "我的 #1 game.html").write_text(f'<title>Mine</title><img src="{picture.as_uri()}">')
    target = "--url", "我的 #1 game.html", "--headless"
    assert json.loads(cli("detect", *target).stdout)["tiles"] == autoplay.read(picture).to_json()["tiles"]
    saved = cli("calibrate", *target, "--box", "0,0,1200,900", "--next", "key:n").stdout.strip()
    assert (profiles.load(Path(saved)).window, profiles.load(Path(saved)).next) == ("Mine", ["key:n"])


def test_a_refusal_that_goes_on_to_the_game_is_played(cli, site):
    done = play(cli, site.url("gate"))
    assert (done.returncode, site.events.count("won")) == (0, 1), done.stderr


def test_what_cannot_be_opened_is_told(cli, site):
    missing = play(cli, site.url("missing"), "--wait", 1)
    assert missing.returncode == 1 and "the server answers 404" in missing.stderr.splitlines()[-1]
    assert "plays in Ruffle" in play(cli, site.url("download")).stderr
    assert "add --headless" in cli("play", "--url", site.url()).stderr
    site.server.shutdown()
    site.server.server_close()
    assert "ERR_CONNECTION_REFUSED" in play(cli, site.url()).stderr
    assert "--remote-debugging-port" in cli("play", "--browser", site.server.server_port).stderr


class Running:
    """The user's browser, with the game in a tab behind their mail."""

    def __init__(self, live, folder, *flags):
        self.site = Site(live)
        urls = self.site.url("mail"), self.site.url()
        self.process = self.site.start_browser(folder, "--remote-debugging-port=0", *flags, *urls)
        port = folder / "DevToolsActivePort"
        self.address = "http://127.0.0.1:" + live.until(lambda: port.exists() and port.read_text()).split()[0]
        live.until(lambda: sorted(self.titles()) == ["15 Puzzle", "Inbox"])

    def titles(self):
        with urllib.request.build_opener(urllib.request.ProxyHandler({})).open(f"{self.address}/json") as listing:
            return [tab["title"] for tab in json.load(listing) if tab["type"] == "page"]


def test_a_tab_in_the_background_is_played_and_the_browser_is_left_as_it_was(cli, live, tmp_path):
    browser = Running(live, tmp_path / "chromium", "--force-device-scale-factor=1.25")
    live.window("Inbox")
    unnamed = cli("play", "--browser", browser.address)
    assert unnamed.returncode == 2 and "\n  Inbox" in unnamed.stderr
    done = cli("play", "--browser", browser.address, "--window", "puzzle", "--levels", 2, env={"DISPLAY": ""})
    assert (done.returncode, browser.site.events.count("won")) == (0, 2), done.stderr
    assert sorted(browser.titles()) == ["15 Puzzle", "Inbox"] and "archived" not in browser.site.events
    assert [window.title for window in live.system.windows()] == ["Inbox - Chromium"]


def test_the_users_own_input_is_told_from_ours(live, tmp_path):
    browser = Running(live, tmp_path / "chromium", "--force-device-scale-factor=1.25")
    target = Target("puzzle", browser=browser.address)
    with sync_playwright() as playwright:
        pages = playwright.chromium.connect_over_cdp(browser.address, no_defaults=True).contexts[0].pages
        user = next(page for page in pages if "mail" not in page.url)
        with remote.opened(target, print) as device:
            device.grab()
            for gesture in (Tap((20, 20)), Drag(((20, 20), (40, 40))), Hover((9, 9)), Key("esc")):
                device.perform(gesture)
            user.mouse.click(80, 40)
            device.grab()
            assert [click.at for click in device.user_clicks()] == [pytest.approx((100, 50), abs=1)]

            user.reload()
            device.sleep(0.3)
            with pytest.raises(Blocked):
                device.perform(Tap((20, 20)))
            device.grab()
            with pytest.raises(Interference, match="outside"):
                device.perform(Tap((5000, 20)))

            device.claim(True)
            user.mouse.click(80, 40)
            with pytest.raises(Stopped, match="clicked"):
                device.grab()
        with remote.opened(target, print) as device:
            device.grab()
            user.keyboard.press("Escape")
            with pytest.raises(Stopped, match="Esc"):
                device.grab()
        with remote.opened(target, print) as device:
            user.close()
            with pytest.raises(Interference, match="closed"):
                device.grab()
