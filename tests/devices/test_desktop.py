import contextlib
import signal
from dataclasses import replace

import pytest

from autoplay.cli import options
from autoplay.core.errors import BadInput, Blocked, DesktopError, Interference, Resized, Stopped
from autoplay.core.geometry import Box
from autoplay.core.gestures import Drag, Key, Tap
from autoplay.devices.desktop import device as desktop
from autoplay.devices.desktop import targets
from autoplay.devices.desktop.pointer import Pointer
from autoplay.devices.desktop.screen import BLANK, Screen
from autoplay.devices.desktop.system import Window
from tests.devices.fakes import GAME, Desk, Grabber

COVER = Window(2, "secrets", Box(-1100, 200, 100, 100))


@contextlib.contextmanager
def playing(desk, platform="linux", target=GAME, **screen):
    with desktop.Desktop(desk, Screen(Grabber(**screen)), target, Pointer(desk, platform)) as device:
        device.grab()
        device.claim(True)
        yield device


@pytest.mark.parametrize("density", [1, 2])
def test_retina_and_negative_origins(density):
    with playing(desk := Desk(GAME), density=density) as device:
        assert device.grab().shape == (300 * density, 400 * density, 3)
        device.perform(Tap((50.5 * density, 20.0 * density)))
    assert (desk.log, desk.PAUSE) == ([("move", -1150, 120), ("down", "left"), ("up", "left")], 0)


def test_macos_sees_drags_as_drags():
    with playing(desk := Desk(GAME), "darwin") as device:
        device.perform(Drag(((0, 0), (10, 0)), lift=False))
        device.perform(Drag(((10, 10),)))
    assert desk.log[2:] == [("down", "left"), ("drag", -1190, 100), ("drag", -1190, 110), ("up", "left")]


def test_a_window_partly_off_screen_is_clipped_and_the_void_not_clicked():
    with playing(Desk(window := replace(GAME, box=Box(-1400, 600, 400, 300))), target=window) as device:
        assert device.grab().shape[1] == 280
        with pytest.raises(Interference, match="off the screen"):
            device.perform(Tap((10, 200)))


def test_a_moved_window_is_followed_and_a_resized_or_closed_one_is_not():
    with playing(desk := Desk(GAME)) as device:
        desk.stack = [replace(GAME, box=Box(500, 500, 400, 300))]
        device.perform(Tap((5, 5)))
        assert desk.at == (505, 505)
        for stack, error in (
            ([replace(GAME, box=Box(0, 0, 9, 9))], Resized),
            ([replace(GAME, minimised=True)], Interference),
            ([], Interference),
        ):
            desk.stack = stack
            with pytest.raises(error):
                device.perform(Tap((5, 5)))
    assert len(desk.log) == 3


def test_input_goes_only_to_the_target_and_other_windows_are_not_saved():
    with playing(desk := Desk(COVER, GAME)) as device:
        for gesture, cause in (
            (Tap((150, 150)), "covered by 'secrets'"),
            (Key("enter"), "'secrets' has the focus"),
        ):
            assert cause in device.obstacle(gesture)
            with pytest.raises(Blocked, match=cause):
                device.perform(gesture)
        with pytest.raises(Interference, match="outside"):
            device.perform(Tap((450, 5)))
        assert device.obstacle(Tap((10, 10))) is None
        assert device.redact(device.grab())[[150, 10], [150, 10], 0].tolist() == [128, 90]
        assert device.hindrances() == ["the game is covered by 'secrets'"]
    assert not desk.log


def test_only_buttons_may_land_on_the_games_dialog():
    with playing(desk := Desk(replace(COVER, title="dialog"), GAME)) as device:
        with pytest.raises(Interference):
            device.perform(Tap((150, 150)))
        device.perform(Tap((150, 150), on_dialog=True))
        device.perform(Key("ctrl+r"))
    assert [entry[0] for entry in desk.log] == ["move", "down", "up", "key down", "key down", "key up", "key up"]


@pytest.mark.parametrize(
    ("act", "reason"),
    [
        (lambda desk: setattr(desk, "escape", True), "Esc"),
        (lambda desk: setattr(desk, "at", (0, 0)), "mouse was moved"),
        (lambda desk: signal.raise_signal(signal.SIGTERM), "SIGTERM"),
        (lambda desk: signal.raise_signal(signal.SIGINT), "Ctrl-C"),
    ],
)
def test_each_way_of_stopping_releases_the_button(act, reason):
    with pytest.raises(Stopped, match=reason), playing(desk := Desk(GAME)) as device:
        device.perform(Drag(((5, 5),), lift=False))
        assert desk.down
        act(desk)
        device.sleep(5)
    assert not desk.down and signal.getsignal(signal.SIGTERM) is signal.SIG_DFL


@pytest.mark.skipif(not hasattr(signal, "SIGTSTP"), reason="Windows has no Ctrl-Z")
def test_after_ctrl_z_nothing_is_pressed_until_a_new_frame_is_seen(monkeypatch):
    held_when_suspended = []
    with playing(desk := Desk(GAME)) as device:
        monkeypatch.setattr(signal, "raise_signal", lambda number: held_when_suspended.append(desk.down))
        device.perform(Drag(((5, 5),), lift=False))
        signal.getsignal(signal.SIGTSTP)(signal.SIGTSTP, None)
        with pytest.raises(Blocked, match="suspended"):
            device.perform(Drag(((9, 9),), lift=False))
        assert (held_when_suspended, desk.down) == ([False], False)
        device.grab()
        device.perform(Drag(((9, 9),), lift=False))
        assert desk.down
    assert signal.getsignal(signal.SIGTSTP) is signal.SIG_DFL


def test_play_stops_when_the_guard_fails():
    def broken():
        raise OSError("the display has gone")

    with (
        pytest.raises(DesktopError, match="no longer be watched.*display has gone"),
        playing(desk := Desk(GAME)) as device,
    ):
        device.perform(Drag(((5, 5),), lift=False))
        desk.escape_down = broken
        device.sleep(5)
    assert not desk.down


def test_between_levels_the_pointer_is_the_users_and_their_clicks_are_noted():
    with playing(desk := Desk(GAME)) as device:
        device.claim(False)
        desk.at, desk.down = (-1100, 150), True
        clicks = next(found for _ in range(200) if device.sleep(0.02) or (found := device.user_clicks()))
    assert [click.at for click in clicks] == [(100, 50)]


def test_a_pointer_that_lags_is_not_taken_for_the_user():
    with playing(desk := Desk(GAME)) as device:
        desk.pointer = lambda: (0, 0, False)
        for x in (10, 60, 110):
            device.perform(Tap((x, 0), 0.02))
    assert [entry[0] for entry in desk.log] == ["move", "down", "up"] * 3


def test_a_button_left_down_is_released_at_the_start():
    desk = Desk(GAME)
    desk.down = True
    with playing(desk):
        assert not desk.down


def test_a_blank_capture_is_named():
    with playing(Desk(GAME), shade=0) as device:
        assert device.hindrances() == [BLANK]


def test_titles():
    titles = ["autoplay play --window puzzle", "Puzzle One", "PUZZLE two", "数字华容道"]
    desk = Desk(*(Window(index + 1, title, GAME.box) for index, title in enumerate(titles)))
    assert [targets.by_title(desk, part).handle for part in ("puzzle t", "华容")] == [3, 4]
    with pytest.raises(DesktopError, match="(?s)2 windows.*Puzzle One.*PUZZLE two"):
        targets.by_title(desk, "puzzle")
    with pytest.raises(DesktopError, match="no window has 'chess'"):
        targets.by_title(desk, "chess")


@pytest.mark.parametrize("text", ["1,2,3", "a,b,c,d", "0,0,0,5"])
def test_bad_regions(text):
    with pytest.raises(BadInput, match=text):
        options.box(text)
