"""What a gesture becomes, whichever device sends it."""

import pytest

from autoplay.core.errors import Blocked
from autoplay.core.gestures import Drag, Hover, Key, Tap
from autoplay.devices.performer import Performer

pytestmark = pytest.mark.quick

A, B, COVERED = (1, 1), (2, 2), (9, 9)


class Recorder(Performer):
    """Each press or move takes one second."""

    _is_holding = False

    def __init__(self, waits_for_game):
        self._waits_for_game, self.time, self.log = waits_for_game, 0, []

    def now(self):
        return self.time

    def sleep(self, seconds):
        self.time += seconds

    def _send(self, what, where):
        if where == COVERED:
            raise Blocked("covered")
        self.log.append((self.time, what, where))
        self.time += 1

    def _move(self, to):
        self._send("move", to)

    def _press(self, at, on_dialog):
        self._send("press", at)
        self._is_holding = True

    def _press_key(self, key):
        self._press(key.name, False)

    def _release(self):
        if self._is_holding:
            self.log.append((self.time, "release"))
        self._is_holding = False


@pytest.mark.parametrize(
    ("gestures", "waits_for_game", "expected"),
    [
        ([Tap(A, 5)], True, [(0, "press", A), (6, "release")]),
        ([Key("n", 5)], True, [(0, "press", "n"), (6, "release")]),
        ([Drag((A, B), 5)], True, [(0, "move", A), (1, "press", A), (6, "move", B), (11, "release")]),
        ([Drag((A, B), 5)], False, [(0, "move", A), (6, "press", A), (12, "move", B), (18, "release")]),
        ([Drag((A,), lift=False), Drag((B,))], True, [(0, "move", A), (1, "press", A), (2, "move", B), (3, "release")]),
        ([Drag((A,), lift=False), Hover(B)], True, [(0, "move", A), (1, "press", A), (2, "release"), (2, "move", B)]),
    ],
)
def test_presses_moves_and_rests(gestures, waits_for_game, expected):
    device = Recorder(waits_for_game)
    for gesture in gestures:
        device.perform(gesture)
    assert device.log == expected


def test_a_drag_that_is_cut_short_lets_go():
    device = Recorder(True)
    with pytest.raises(Blocked):
        device.perform(Drag((A, COVERED), lift=False))
    assert device.log[-1] == (2, "release")
