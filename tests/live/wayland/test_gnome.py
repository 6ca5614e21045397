"""Play under a real GNOME, through its real portal. The tests share one, and each leaves its desktop empty."""

import contextlib
import http.client
import json
import os
import select
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from urllib.parse import urlsplit

import cv2
import numpy as np
import pytest
import typer

import autoplay
from autoplay.cli import machine
from autoplay.core.errors import DesktopError
from autoplay.devices.target import Target
from autoplay.devices.wayland import consent
from autoplay.player.options import Options
from autoplay.storage import images
from autoplay.wiring import jobs
from tests.live.wayland.gnome import WALLPAPER, WAYS_TO_STOP, Gnome, Seat, end, until

pytestmark = pytest.mark.wayland
SOLVED = [[1, 2, 3], [4, 5, 6], [7, 8, None]]
PACE = 10  # seconds, for which a drag rests after its press


@pytest.fixture(scope="module")
def gnome():
    # A socket's path must be short, and pytest's own are long.
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as home, contextlib.ExitStack() as stack:
        yield Gnome(stack, Path(home))


@pytest.fixture
def seat(gnome, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name, value in gnome.session.items():
        monkeypatch.setenv(name, value)
    with contextlib.ExitStack() as stack:
        yield Seat(stack, gnome)


@contextlib.contextmanager
def meanwhile(act, *arguments):
    """The person acts on another thread while autoplay runs on this one, which spares its start-up."""
    pool = ThreadPoolExecutor(1)
    acts = pool.submit(act, *arguments)
    pool.shutdown(wait=False)
    yield acts
    acts.result(timeout=30)


def finish(process, status=0):
    """Returns what it printed, and what it said."""
    printed, said = process.communicate(timeout=120)
    assert process.returncode == status and "Traceback" not in said, printed + said
    return printed, said


def tiles(seat):
    """As the person sees them."""
    return autoplay.read(seat.window().cut(seat.person.look()), kind="sliding").to_json()["tiles"]


def wallpaper_share(picture):
    return cv2.inRange(picture, np.subtract(WALLPAPER, 30), np.add(WALLPAPER, 8)).mean() / 255


def test_three_levels_of_fifteen_are_cleared_and_the_dumps_hold_the_game_alone(seat, tmp_path):
    seat.fifteen("3x3")
    player = seat.autoplay("play", "--levels", 3, "--next", "key:n", "--dump", "dump", "--countdown", 0)
    seat.person.answer()
    assert "Cleared 3 of 3" in finish(player)[1]
    assert tiles(seat) == SOLVED
    window = seat.window()
    dumps = [images.load(path) for path in tmp_path.glob("dump/level-*.png")]
    assert len(dumps) == 3
    for dump in dumps:
        assert dump.shape[1::-1] == pytest.approx(window[2:], abs=3) and wallpaper_share(dump) < 0.01


def test_a_stroke_is_drawn_under_xwayland_in_the_far_corner_of_a_scaled_monitor(seat):
    seat.gnome.set_scale(1.25)
    seat.stack.callback(seat.gnome.set_scale, 1)
    seat.new_person()
    game = seat.one_stroke("640,140")
    window = seat.window()
    assert window.centre[0] > 950  # so that much of it lies past the monitor's logical width, which is 1024
    with meanwhile(seat.person.answer):
        summary = autoplay.play(levels=1, countdown=0)
    assert summary.cleared == 1, summary.reason
    end(game)
    assert game.stdout.read().count("won") == 1


@pytest.mark.parametrize("way", WAYS_TO_STOP)
def test_each_way_of_stopping_comes_before_the_next_move_and_lets_the_button_up(seat, way):
    game = seat.one_stroke()

    def person():
        seat.person.answer()
        pressed = game.stdout.readline().split()
        assert pressed, "play ended before its first press"
        seat.stop(os.getpid(), way)
        return pressed

    with meanwhile(person) as acts:
        summary = jobs.play(Target(), Options(pace=PACE, countdown=0, kind="one-stroke"))
    assert (summary.stopped, summary.reason) == (True, way)
    until(lambda: select.select([game.stdout], [], [], 0)[0])
    (first, pressed_at), (last, released_at) = acts.result(), game.stdout.readline().split()
    assert (first, last) == ("down", "up") and float(released_at) < float(pressed_at) + PACE


def test_consent_that_is_refused_or_given_without_interaction_says_what_to_do(seat):
    for share, advice in (False, "dialog press Share"), (True, "switch on 'Allow remote interaction' before"):
        with meanwhile(seat.person.answer, share, False), pytest.raises(DesktopError, match=advice):
            jobs.collect(Target(), Options(), False, print, None)


def test_doctor_finds_all_well_and_windows_says_why_it_lists_none(seat, capsys):
    with meanwhile(seat.person.answer), pytest.raises(typer.Exit) as leaving:
        machine.doctor()
    machine.windows()
    printed, said = capsys.readouterr()
    assert leaving.value.exit_code == 0 and "ok   pointer" in printed and "ask each time" in printed
    assert "lists no windows" in said


def test_detect_asks_only_to_look_and_calibrate_is_not_asked_again(seat):
    seat.fifteen("3x3:8,6,7,2,5,4,3,0,1")
    detect = seat.autoplay("detect", "--window", "Mine")
    seat.person.agree_to_be_seen()
    puzzle = json.loads(finish(detect)[0])
    assert puzzle["tiles"][0] == [8, 6, 7] and consent.path(for_input=False).stat().st_mode & 0o77 == 0
    box = ",".join(str(round(part)) for part in puzzle["board"])
    printed, _ = finish(seat.autoplay("calibrate", "--window", "Mine", "--box", box))
    assert 'window = "Mine"' in Path(printed.strip()).read_text()


def test_a_run_that_the_page_starts_is_played(seat):
    seat.fifteen("3x3:1,2,3,0,5,6,4,7,8")
    url = urlsplit(seat.autoplay("ui", "--no-open").stdout.readline().strip())

    def ask(path, body=None):
        with contextlib.closing(http.client.HTTPConnection(url.netloc, timeout=60)) as line:
            line.request("POST" if body else "GET", f"{url.path}api/{path}", body and json.dumps(body))
            return json.loads(line.getresponse().read() or "null")

    assert ask("windows") == {"isShared": True, "windows": []}
    ask("run", {"mode": "play", "name": "the screen", "levels": 1})
    seat.person.answer()
    ending = until(lambda: ask("state")["parts"]["run"]["ending"], seconds=90)
    assert ending["tone"] == "good", ending
    assert tiles(seat) == SOLVED
