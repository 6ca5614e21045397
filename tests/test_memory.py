"""A level's frames are freed when it ends. Those held in a cycle pile up until Python's collector happens by."""

import gc
import weakref

from autoplay.devices.simulated import Simulated
from tests.faulty import Run, Tiles


class Remembering(Simulated):
    def __init__(self, game):
        super().__init__(game)
        self.frames = []

    def grab(self):
        frame = super().grab().copy()
        self.frames.append(weakref.ref(frame))
        return frame


def frames_left_after(levels):
    game = Tiles()
    game.levels = levels
    gc.disable()
    try:
        run = Run(game, device=Remembering(game), levels=levels)
        assert run.summary.cleared == levels
        run.events.clear()
        return sum(frame() is not None for frame in run.device.frames)
    finally:
        gc.enable()


def test_more_levels_leave_no_more_frames_behind():
    assert frames_left_after(5) <= frames_left_after(2)
