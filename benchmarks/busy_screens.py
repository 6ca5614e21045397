"""Screens with no puzzle that give the readers as much to do as can be: dots, digits, lines and noise all over."""

from collections.abc import Callable
from functools import partial

import cv2
import numpy as np

from autoplay.core.geometry import Frame

_INK = (80, 50, 20)


def _points(frame: Frame, pitch: int) -> list[tuple[int, int]]:
    height, width = frame.shape[:2]
    return [(x, y) for y in range(pitch // 2, height, pitch) for x in range(pitch // 2, width, pitch)]


def _dots(frame: Frame, pitch: int, ruled: bool = False) -> None:
    for x, y in _points(frame, pitch):
        cv2.circle(frame, (x, y), max(3, pitch // 5), _INK, -1, cv2.LINE_AA)
        for end in [(x + pitch, y), (x, y + pitch), (x + pitch, y + pitch)] if ruled else []:
            cv2.line(frame, (x, y), end, _INK, max(1, pitch // 25), cv2.LINE_AA)


def _numbers(frame: Frame, pitch: int) -> None:
    dice = np.random.default_rng(1)
    for place in _points(frame, pitch):
        cv2.putText(frame, str(dice.integers(400)), place, cv2.FONT_HERSHEY_SIMPLEX, pitch / 90, _INK, 1 + pitch // 60)


def _tangle(frame: Frame, nodes: int, lines: int) -> None:
    dice = np.random.default_rng(1)
    places = [(x, y) for x, y in dice.integers(frame.shape[1::-1], size=(nodes, 2)).tolist()]
    for a, b in dice.integers(nodes, size=(lines, 2)).tolist():
        cv2.line(frame, places[a], places[b], _INK, 1 + len(frame) // 300, cv2.LINE_AA)
    for place in places:
        cv2.circle(frame, place, len(frame) // 50, (40, 40, 220), -1, cv2.LINE_AA)


def _rings(frame: Frame, count: int) -> None:
    dice = np.random.default_rng(1)
    for x, y in dice.integers(frame.shape[1::-1], size=(count, 2)).tolist():
        cv2.circle(frame, (x, y), int(dice.integers(len(frame) // 4)), _INK, 1 + len(frame) // 300, cv2.LINE_AA)
    _tangle(frame, count // 2, 0)


def _noise(frame: Frame, grain: int) -> None:
    coarse = np.random.default_rng(1).integers(256, size=(len(frame) // grain, frame.shape[1] // grain, 3))
    frame[:] = cv2.resize(coarse.astype(np.uint8), frame.shape[1::-1], interpolation=cv2.INTER_CUBIC)


PAINTERS: dict[str, Callable[[Frame], None]] = {
    **{f"dots-{pitch}": partial(_dots, pitch=pitch) for pitch in (24, 60, 200)},
    **{f"mesh-{pitch}": partial(_dots, pitch=pitch, ruled=True) for pitch in (60, 130, 250)},
    **{f"numbers-{pitch}": partial(_numbers, pitch=pitch) for pitch in (40, 105)},
    **{f"tangle-{nodes}": partial(_tangle, nodes=nodes, lines=6 * nodes) for nodes in (30, 60, 140)},
    **{f"rings-{count}": partial(_rings, count=count) for count in (40, 200)},
    **{f"noise-{grain}": partial(_noise, grain=grain) for grain in (1, 20, 80)},
}


def screen(name: str, width: int = 3840, height: int = 2160) -> Frame:
    frame = np.full((height, width, 3), 250, np.uint8)
    PAINTERS[name](frame)
    return frame
