"""The shared monitor, with a stand-in for the portal and its stream."""

import contextlib
import math

import cv2
import numpy as np
import pytest

import autoplay
from autoplay.core.errors import BadInput, Blocked, DesktopError, Interference, NoPuzzle, Stopped
from autoplay.core.geometry import Box
from autoplay.core.gestures import Drag, Key, Tap
from autoplay.demo.tiles import TileGame
from autoplay.devices import wayland
from autoplay.devices.target import Target
from autoplay.devices.wayland import monitor
from autoplay.devices.wayland.device import Shared
from autoplay.devices.wayland.hand import Hand
from autoplay.player.options import Correction, Options
from autoplay.puzzles.reading import Reading, Refusal
from autoplay.vision import outline, privacy
from autoplay.wiring import games, jobs, shared_monitor
from tests.vision.test_outline import desktop, put_window

WINDOW = Box(700, 300, 500, 400)


class Desk:
    """A session and its stream in one. `unit` is the pixels to a unit of an absolute move."""

    def __init__(self, scale=1.0, unit=1.0):
        self.picture, self.pointer, self.fault = desktop(), (5, 5), None
        self.scale, self.unit, self.size = scale, unit, (round(1280 / scale), round(800 / scale))
        self.is_closed, self.has_keyboard = False, True
        self.sent = []
        self._exact = 5.0, 5.0

    def put_pointer(self, x, y):
        self._exact, self.pointer = (x, y), (math.floor(x), math.floor(y))

    def move_to(self, x, y):
        if self.is_closed or x >= self.size[0] or y >= self.size[1]:
            raise wayland.Refused("Invalid position")
        self.put_pointer(x * self.unit, y * self.unit)

    def move_by(self, x, y):
        self.put_pointer(self._exact[0] + x * self.scale, self._exact[1] + y * self.scale)

    def button(self, code, is_down):
        self.sent.append(("down" if is_down else "up", self.pointer))

    def key(self, keysym, is_down):
        self.sent.append((keysym, is_down))

    @contextlib.contextmanager
    def shared(self, for_input=True, say=print):
        shared = monitor.Monitor(self, self)
        shared.user_moved_at = -1e9
        with contextlib.closing(shared.guard):
            shared.guard.start()
            yield shared

    @contextlib.contextmanager
    def device(self):
        put_window(self.picture, WINDOW)
        with self.shared() as shared:
            (hand := Hand(shared)).measure()
            with contextlib.closing(
                Shared(shared, hand, WINDOW, outline.Outline(self.picture, WINDOW).cover)
            ) as device:
                yield device


@pytest.fixture
def desk(monkeypatch):
    desk = Desk()
    monkeypatch.setattr(wayland, "is_session", lambda: True)
    monkeypatch.setattr(monitor, "opened", desk.shared)
    monkeypatch.setattr(shared_monitor, "_PAUSE", 0.01)
    return desk


@pytest.mark.parametrize(("scale", "unit"), [(1, 1), (2, 1), (1.25, 1), (2, 2), (1.25, 1.25)])
def test_a_press_lands_on_its_pixel_whichever_unit_a_scaled_desktop_takes(scale, unit):
    desk = Desk(scale, unit)
    with desk.device() as device:
        device.claim(True)
        device.perform(Tap((10, 10)))
        device.perform(Drag(((490, 20), (20, 390), (480, 380))))
    assert desk.sent == [("down", (710, 310)), ("up", (710, 310)), ("down", (1190, 320)), ("up", (1180, 680))]


def test_a_desktop_whose_pointer_goes_astray_is_refused(monkeypatch):
    monkeypatch.setattr(monitor, "_LAG", 0.02)
    monkeypatch.setattr(monitor, "HAND_STILL", 0)
    with pytest.raises(DesktopError, match="does not go where it is sent"), Desk(2, unit=1.5).device():
        pass


def test_a_still_screen_is_stirred_into_sending_its_first_picture(desk):
    picture, desk.picture = desk.picture, None
    desk.move_by = lambda x, y: setattr(desk, "picture", picture)
    with desk.shared() as shared:
        shared.wait_for_picture(may_stir=True, say=print)
        assert shared.picture() is picture and desk.sent == []


def test_nothing_is_pressed_outside_the_game(desk):
    with desk.device() as device, pytest.raises(Interference, match="outside the game's part"):
        device.perform(Drag(((10, 10), (-5, 10))))
    assert desk.sent == []


def test_a_key_goes_only_after_a_click_and_not_once_the_person_has_had_the_mouse(desk):
    with desk.device() as device:
        with pytest.raises(Blocked, match="only a click"):
            device.perform(Key("n"))
        device.perform(Tap((50, 50)))
        device.perform(Key("ctrl+n"))
        desk.put_pointer(100, 100)
        while not device.obstacle(Key("n")):
            device.sleep(0.01)
    assert desk.sent[2:] == [(0xFFE3, True), (ord("n"), True), (ord("n"), False), (0xFFE3, False)]


def test_a_window_across_the_games_edge_gets_no_press_or_key_and_is_not_saved(desk):
    with desk.device() as device:
        device.perform(Tap((50, 50)))
        desk.picture = desk.picture.copy()
        put_window(desk.picture, Box(1000, 550, 260, 220), colour=(0, 0, 255))
        for gesture in (Tap((400, 350), on_dialog=True), Key("n")):
            with pytest.raises(Blocked, match="lies across its edge"):
                device.perform(gesture)
        device.perform(Tap((50, 90), on_dialog=True))
        frame = device.grab()
        saved = device.redact(frame)
    assert len(desk.sent) == 4
    assert (frame == (0, 0, 255)).all(axis=2).any() and not (saved == (0, 0, 255)).all(axis=2).any()
    assert np.array_equal(saved[:200], frame[:200])


@pytest.mark.parametrize("way", ["the mouse was moved", "screen sharing was stopped"])
def test_a_stop_lets_go_of_a_drag(desk, way):
    with pytest.raises(Stopped, match=way), desk.device() as device:
        device.claim(True)
        device.perform(Drag(((10, 10),), lift=False))
        desk.put_pointer(900, 500) if "mouse" in way else setattr(desk, "is_closed", True)
        device.perform(Drag(((50, 10),), lift=False))
    assert [what for what, _ in desk.sent] == ["down", "up"] and desk.pointer != (750, 310)


def test_a_stream_that_ends_gives_an_error_and_no_stale_frame(desk):
    with desk.device() as device, pytest.raises(DesktopError, match="PipeWire.*broken pipe"):
        desk.fault = "broken pipe"
        device.grab()


def put_game(desk, left, seed=1):
    """Returns its window."""
    page = cv2.resize(TileGame("paper", seed).render(), None, fx=0.7, fy=0.7, interpolation=cv2.INTER_AREA)
    desk.picture = desk.picture.copy()
    window = Box(left, 150, page.shape[1], page.shape[0] + 37)
    put_window(desk.picture, window)
    window._replace(y=window.y + 37, height=len(page)).cut(desk.picture)[:] = page
    return window


def opened(target=None, **options):
    return games.opened(target or Target(), Options(countdown=0, kind="sliding", **options), False, print)


def test_the_game_that_was_found_is_kept_to_and_is_not_entered_by_its_menus(desk):
    window = put_game(desk, 700)
    with opened() as game:
        put_game(desk, 100, seed=2)
        assert np.array_equal(game.device.grab(), window.cut(desk.picture)) and not game.is_named
    with opened(Target(region=window)) as game:
        assert game.is_named


def test_of_two_puzzles_neither_is_played(desk):
    windows = put_game(desk, 100), put_game(desk, 700, seed=2)
    with pytest.raises(NoPuzzle, match="two puzzles are in sight") as refusal, opened(wait=0):
        pass
    assert all(",".join(map(str, window)) in str(refusal.value) for window in windows) and desk.sent == []


def test_a_click_by_coordinates_needs_a_region(desk):
    put_game(desk, 700)
    with opened(next=["click:10,10"]) as game, pytest.raises(BadInput, match="needs a --region"):
        game.guess()


def test_a_capture_is_of_the_game_and_a_correction_of_it_finds_its_place_again(desk):
    put_game(desk, 700)
    frame, _, found = jobs.look(Target(), print)
    assert isinstance(found, Reading)
    desk.picture = desktop()
    moved = put_game(desk, 90)
    with opened(correction=Correction(found.puzzle, frame)) as game:
        assert game.device.region == moved
        assert np.array_equal(found.box.cut(game.device.grab()), found.box.cut(frame))


def test_a_correction_of_the_whole_monitor_is_played_in_the_games_part_alone(desk):
    window = put_game(desk, 700)
    puzzle = autoplay.read(desk.picture, kind="sliding")
    with opened(correction=Correction(puzzle, desk.picture)) as game:
        assert np.array_equal(game.device.grab(), privacy.only(desk.picture, window))
        with pytest.raises(Interference, match="outside the game's part"):
            game.device.perform(Tap((50, 50)))
        game.device.perform(Tap((750, 300)))
    assert desk.sent[0] == ("down", (750, 300))


def test_with_no_puzzle_a_capture_is_of_the_monitor_of_which_nothing_is_fit_to_save(desk, monkeypatch):
    monkeypatch.setattr(shared_monitor, "FIRST_WAIT", 0)
    put_window(desk.picture, WINDOW)
    frame, _ = shared_monitor.capture(Target(), lambda frame: Refusal("nothing"), print)
    assert np.array_equal(frame, desk.picture)
    assert np.ptp(shared_monitor.fit_to_save(Target(), frame, Refusal("nothing"))) == 0
