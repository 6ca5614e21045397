import json
import os
import signal
import subprocess
import sys
import time

import pytest

from autoplay import DesktopError, profiles
from autoplay.storage import images

SHUFFLED, SOLVED = "3x3:8,6,7,2,5,4,3,0,1", [[1, 2, 3], [4, 5, 6], [7, 8, None]]


def tiles(cli):
    return json.loads(cli("detect", "--window", "fifteen").stdout)["tiles"]


def region(window):
    return ",".join(map(str, window.box.rounded()))


def test_the_demo_clears_every_game(live, cli):
    done = cli("demo")
    assert done.returncode == 0 and done.stderr.count("counted 4 wins") == 2, done.stderr
    assert done.stderr.count("counted 3 wins") == 2 and done.stderr.count("The game is finished") == 4
    assert "rendered frames" not in done.stderr


def test_fifteen_is_learned_dumped_reported_and_remembered(live, cli, tmp_path):
    live.fifteen("4x4")
    (profile := tmp_path / "mine.toml").write_text('next = ["key:n"]')
    done = cli("play", "--window", "FIFT", "--levels", 2, "--dump", "dump", "--report", ".", "--profile", profile)
    assert (done.returncode, done.stdout, tiles(cli)[3]) == (0, "", [13, 14, 15, None]), done.stderr
    assert (profiles.load(profile).control, profiles.load(profile).runs) == ("click", True)
    assert (
        json.loads(cli("detect", "dump/level-0002.png").stdout)["tiles"]
        == json.loads((tmp_path / "dump/level-0002.json").read_text())["tiles"]
    )
    assert cli("solve", "--json", "dump").stdout.count('"solvable": true') == 2
    assert "2 of 2 levels cleared" in (tmp_path / "report.html").read_text()


def test_red_donkey_is_cleared_and_pushed_out(live, cli, tmp_path):
    (settings := tmp_path / "config/glib-2.0/settings/keyfile").parent.mkdir(parents=True)
    settings.write_text("[org/gnome/Klotski]\nlevel=6\n")
    alone = {"GSETTINGS_BACKEND": "keyfile", "XDG_DATA_HOME": str(tmp_path), "NO_AT_BRIDGE": "1", "LC_ALL": "C.UTF-8"}
    live.start("gnome-klotski", env=os.environ | alone | {"DBUS_SESSION_BUS_ADDRESS": "disabled:"})
    live.window("Red Donkey")
    done = cli("play", "--window", "Red Donkey", "--levels", 1)
    assert done.returncode == 0, done.stderr
    assert any("Level completed" in window.title for window in live.system.windows()), done.stderr


def test_under_weston_which_has_no_portal_it_says_what_is_missing(live, cli, tmp_path):
    (runtime := tmp_path / "run").mkdir(mode=0o700)
    flags = "--backend=headless-backend.so", "--xwayland", "--no-config", "--shell=kiosk-shell.so"
    weston = live.start("weston", *flags, stderr=subprocess.PIPE, env=os.environ | {"XDG_RUNTIME_DIR": str(runtime)})
    display = next(line for line in weston.stderr if "listening on display" in line).split()[-1]
    for command in ("doctor", "play"):
        done = cli(command, env={"DISPLAY": display, "DBUS_SESSION_BUS_ADDRESS": f"unix:path={runtime}/no-bus"})
        said = done.stdout + done.stderr
        assert done.returncode == 2 and "install xdg-desktop-portal" in said and "--url" in said


def test_a_puzzle_on_our_own_page_is_not_taken_for_the_game(live, cli):
    _, window = live.fifteen("3x3")
    live.xdotool("set_window", "--name", "Solve · autoplay - Chromium", window.handle)
    done = cli("play", "--dry-run", "--wait", 0)
    assert done.returncode == 1 and "no puzzle came in sight" in done.stderr


def test_once_the_display_has_gone_every_request_says_so(unmanaged):
    unmanaged.end(unmanaged.display_server)
    for request in (unmanaged.system.pointer, unmanaged.system.findings, unmanaged.system.windows):
        with pytest.raises(DesktopError, match="the display was closed"):
            request()


def test_play_ends_when_the_display_goes(live):
    live.game("one-stroke")
    player = live.autoplay("play", "--window", "Game", "--pace", 1, "--control", "drag")
    live.until(lambda: live.system.pointer()[2])
    live.display_server.kill()
    said = player.communicate(timeout=45)[1]
    assert player.returncode in (1, 2) and "Traceback" not in said, said


def test_windows_lists_the_game(live, cli):
    live.fifteen("3x3")
    assert cli("windows").stdout.split()[1:] == ["Fifteen"]


def test_a_dry_run_sends_nothing_and_a_region_plays(live, cli):
    _, window = live.fifteen(SHUFFLED)
    before = live.system.pointer()
    done = cli("play", "--region", region(window), "--dry-run")
    assert (done.returncode, live.system.pointer(), tiles(cli)[0]) == (
        0,
        before,
        [8, 6, 7],
    ) and "31 moves" in done.stdout
    assert cli("play", "--region", region(window), "--levels", 1).returncode == 0 and tiles(cli) == SOLVED


@pytest.mark.parametrize(
    ("words", "status", "message"),
    [
        (["--window", "fifteen"], 1, "no solution"),
        (["--window", "chess"], 2, "no window has 'chess'"),
        (["--region", "0,0,300,300"], 1, "all black"),
    ],
)
def test_a_reason_and_no_click(live, cli, words, status, message):
    live.fifteen("3x3:2,1,3,4,5,6,7,8,0")
    before, done = live.system.pointer(), cli("play", *words, "--wait", 1)
    assert (done.returncode, live.system.pointer()) == (status, before) and message in done.stderr


def test_with_no_target_it_finds_the_game_on_the_second_monitor(live, cli):
    for name, place in (("left", "960/250x1080/280+0+0"), ("right", "960/250x1080/280+960+0")):
        subprocess.run(
            ["xrandr", "--setmonitor", name, place, "screen" if name == "left" else "none"],
            check=True,
            capture_output=True,
        )
    game, window = live.game("one-stroke", "--at", "1200,200")
    doctor = cli("doctor")
    assert doctor.returncode == 0 and "2 monitors" in doctor.stdout and window.box.x > 960
    done = cli("play", "--levels", 1)
    assert (
        (done.returncode, live.wins(game)) == (0, 1)
        and "in '一笔画 Game'" in done.stderr
        and "starting in 1" in done.stderr
    )
    assert [profile.control for profile in profiles.fitting(["一笔画 Game"], pytest.fail).values()] == ["drag"]


def test_it_waits_for_a_game_to_be_opened(live):
    player = live.autoplay("play", "--levels", 1, "--countdown", 0)
    assert "waiting up to 30 s for a puzzle" in player.stderr.readline()
    game, _ = live.game("sliding")
    assert (player.wait(60), live.wins(game)) == (0, 1) and "starting in" not in player.stderr.read()


def test_a_board_half_off_the_screen_is_told_as_such(live, cli):
    _, window = live.fifteen("5x5")
    live.xdotool("windowmove", window.handle, round(1920 - window.box.width / 2), 200)
    done = cli("play", "--wait", 1)
    assert done.returncode == 1 and "'Fifteen' is partly off the screen" in done.stderr


def test_with_no_window_manager_and_no_tkinter(unmanaged, cli, tmp_path):
    (tmp_path / "tkinter.py").write_text("raise ImportError")
    _, window = unmanaged.fifteen(SHUFFLED)
    assert cli("windows").stdout.split() == [region(window), "Fifteen"]
    done = cli("play", "--window", "fifteen", "--levels", 1, env={"PYTHONPATH": str(tmp_path)})
    assert (done.returncode, done.stdout, tiles(cli)) == (0, "", SOLVED)


def test_a_minimised_window_is_raised_and_followed_when_moved(live, cli):
    _, window = live.fifteen(SHUFFLED)
    live.xdotool("windowminimize", "--sync", window.handle)
    before = live.system.pointer()
    player = live.autoplay("play", "--window", "fifteen", "--levels", 1, "--pace", 0.1)
    live.until(lambda: live.system.pointer() != before)
    live.xdotool("windowmove", window.handle, 300, 200)
    assert player.wait(60) == 0 and tiles(cli) == SOLVED


@pytest.mark.parametrize("way", ["Esc", "mouse", "SIGTERM"])
def test_each_way_of_stopping_comes_before_the_next_move_and_leaves_no_button_held(live, way):
    live.game("one-stroke")
    player = live.autoplay("play", "--window", "game", "--pace", 10)
    live.until(lambda: live.system.pointer()[2])
    if way == "SIGTERM":
        player.terminate()
    else:
        live.xdotool(*(["key", "--delay", 60, "Escape"] if way == "Esc" else ["mousemove_relative", 40, 40]))
    rested = *live.system.pointer()[:2], False
    live.until(lambda: not live.system.pointer()[2])
    assert (player.wait(10), live.system.pointer()) == (130, rested) and way in player.stderr.read()


def test_a_window_raised_over_the_game_gets_at_most_one_click(live, tmp_path):
    _, window = live.fifteen("6x6")
    before = live.system.pointer()
    flags = "--levels", 1, "--pace", 0.1, "--control", "click", "--runs", "--wait", 3
    player = live.autoplay("play", "--window", "fifteen", *flags)
    live.until(lambda: live.system.pointer() != before)
    player.send_signal(signal.SIGSTOP)  # or the level may be over before the cover is up
    x, y = window.box.rounded()[:2]
    cover = live.start("xev", "-geometry", f"700x700+{x - 100}+{y - 100}", "-event", "button")
    handle = live.window("Event Tester").handle
    player.send_signal(signal.SIGCONT)
    live.until(
        lambda: live.system.bring_forward(handle) or player.poll() is not None
    )  # our last click may raise the game
    assert player.wait(60) == 1 and "covered by 'Event Tester'" in player.stderr.read()
    live.end(cover)
    assert cover.stdout.read().count("ButtonPress") <= 1


def test_no_click_is_lost_behind_a_busy_window_manager(live, cli):
    live.fifteen("6x6")
    player = live.autoplay("play", "--window", "fifteen", "--levels", 1, "--pace", 0.004, "--control", "click")

    def stall():
        live.window_manager.send_signal(signal.SIGSTOP)
        time.sleep(0.04)
        live.window_manager.send_signal(signal.SIGCONT)
        time.sleep(0.03)

    live.until(lambda: stall() or player.poll() is not None, seconds=90)
    said = player.stderr.read()
    assert player.returncode == 0 and "was lost" not in said, said
    assert tiles(cli)[5] == [31, 32, 33, 34, 35, None]


def test_a_closed_game_stops_the_run(live):
    game, _ = live.fifteen("5x5")
    before = live.system.pointer()
    player = live.autoplay("play", "--window", "fifteen", "--pace", 0.1)
    live.until(lambda: live.system.pointer() != before)
    live.end(game)
    assert player.wait(30) == 1 and "closed" in player.stderr.read()


def test_a_regions_dump_holds_no_neighbouring_window(live, cli, tmp_path):
    _, game = live.fifteen(SHUFFLED)
    live.start("xev", "-geometry", "200x200+100+100")
    other = live.window("Event Tester")
    live.system.bring_forward(game.handle)
    both = game.box.joined(other.box).grown(4)
    done = cli("play", "--region", ",".join(map(str, both.rounded())), "--dry-run", "--dump", "dump")
    assert done.returncode == 0, done.stderr
    picture = images.load(tmp_path / "dump/level-0001.png")
    assert (other.box.shifted((-both.x, -both.y)).cut(picture) == 128).all()
    assert json.loads(cli("detect", "dump/level-0001.png").stdout)["tiles"][0] == [8, 6, 7]


def test_a_window_that_is_never_painted_is_opened_again(live):
    never_shown_at_first = """
import cv2, sys
from autoplay.demo import __main__ as demo
imshow, missed = cv2.imshow, []
cv2.imshow = lambda name, picture: imshow(name, picture) if missed else missed.append(name)
sys.argv[1:] = ["sliding", "--title", "Game"]
demo.main()
"""
    live.start(sys.executable, "-c", never_shown_at_first)
    assert live.window("Game").box[2:] == (520, 620)
