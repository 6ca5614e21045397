"""Plain figures to read, and whether they were read rightly."""

import numpy as np

from autoplay.puzzles import registry
from autoplay.vision import annotate
from calibration.scoring import verdict

SQUARE = [(100, 100), (400, 100), (400, 400), (100, 400)]
RING = [(0, 1), (1, 2), (2, 3), (3, 0)]
HOUSE = [(100, 200), (400, 200), (400, 450), (100, 450), (250, 70)]
WALLS_AND_ROOF = [*RING, (0, 4), (1, 4), (0, 2)]


def read(frame):
    return registry.read(frame, registry.named("one-stroke"))


def picture(nodes, lines, radius=12, width=5, frame=None, colours=((160, 160, 160), (150, 80, 20))):
    frame = np.full((int(np.max(nodes)) + 100,) * 2 + (3,), 250, np.uint8) if frame is None else frame
    for a, b in lines:
        annotate.line(frame, np.array([nodes[a], nodes[b]]), width, colours[0])
    for node in nodes:
        annotate.dot(frame, node, radius, colours[1])
    return frame


def judged(frame, nodes, lines, twice=()):
    edges = [{"from": a, "to": b, "times": 1 + ((a, b) in twice), "one_way": False} for a, b in lines]
    return verdict(
        {"kind": "one-stroke", "nodes": [{"x": x, "y": y} for x, y in nodes], "edges": edges}, read(frame).to_json()
    )
