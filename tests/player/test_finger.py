"""A tutorial's finger that moves over the figure."""

import numpy as np
import pytest

from autoplay.core.geometry import Box
from autoplay.player.events import Found
from autoplay.player.screen.finger import FingerWatch
from autoplay.puzzles import registry
from autoplay.puzzles.reading import Refusal
from autoplay.vision import annotate
from tests.faulty import Run, Strokes

SKIN = 170, 205, 250


class Tutorial(Strokes):
    """The finger goes along the lines for as long as the level lasts, and rests on each node."""

    def draw(self, frame):
        super().draw(frame)
        leg, part = divmod(self.now / 0.9, 1)
        way = self.nodes[[3, 1, 0, 2, 1, 4]]
        a, b = way[int(leg) % 6], way[(int(leg) + 1) % 6]
        tip = a + (b - a) * min(1, 1.4 * part)
        annotate.line(frame, np.array([tip, tip + (8, 30)]), 16, SKIN)
        annotate.dot(frame, tip + (8, 30), 32, SKIN)


def has_finger(frame):
    return (frame == SKIN).all(axis=2).any()


@pytest.mark.parametrize(("control", "is_refused"), [("drag", True), ("click", False)])
def test_a_finger_is_no_part_of_the_reading_no_line_and_no_cover(control, is_refused, monkeypatch):
    read = registry.read
    if is_refused:
        doubt = Refusal("a line in doubt", likeness=0.6)
        monkeypatch.setattr(registry, "read", lambda frame, *more: doubt if has_finger(frame) else read(frame, *more))
    run = Run(Tutorial(control), control=control, kind="one-stroke")
    (found,) = (event for event in run.events if isinstance(event, Found))
    assert not has_finger(found.frame)
    assert (run.summary.ok, run.summary.levels[0].moves, run.notes) == (True, 8, [])


@pytest.mark.quick
def test_a_figure_that_is_drawn_in_piece_by_piece_has_no_finger():
    now, frame = 0, np.zeros((400, 400, 3), np.uint8)
    watch = FingerWatch(lambda: now)
    for now in range(9):
        frame = frame.copy()
        annotate.line(frame, np.array([(20, 200), (40 + 40 * now, 200)]), 16, SKIN)
        watch.see(frame)
    assert watch.finger() is None and not watch.may_be_over(Box.of(frame))
