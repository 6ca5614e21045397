"""Look at skins while writing them: python -m calibration.skins.preview OUT.png SKIN.html...

A row for each skin: three fresh levels, a half-drawn one and a menu. On the first, the truth is marked in green.
"""

import argparse
from pathlib import Path

import cv2
import numpy as np

from autoplay.core.geometry import Frame
from autoplay.vision import network
from calibration.skins.scenes import Scene, State, scene
from calibration.skins.studio import studio

_STATES: tuple[State, ...] = ("fresh", "fresh", "fresh", "half-drawn", "menu")
_SIDE = 400
_GREEN = (0, 255, 0)


def _panel(shown: Scene, with_truth: bool) -> Frame:
    screen = shown.screen
    frame = screen.frame.copy()
    if with_truth:
        for x, y in screen.graph.nodes:
            cv2.circle(frame, (round(x), round(y)), round(screen.radius), _GREEN, 1, cv2.LINE_AA)
        for (x, y), _ in screen.arrows:
            cv2.drawMarker(frame, (round(x), round(y)), _GREEN, cv2.MARKER_CROSS, 8)
    frame = network.rescale(frame, _SIDE / max(frame.shape))
    return cv2.copyMakeBorder(frame, 0, _SIDE + 4 - frame.shape[0], 0, _SIDE + 4 - frame.shape[1], cv2.BORDER_CONSTANT)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("out", type=Path)
    parser.add_argument("skins", type=Path, nargs="+")
    parser.add_argument("--seed", type=int, default=0)
    args = parser.parse_args()
    rows = []
    with studio() as painter:
        for skin in args.skins:
            shown = [scene(painter, skin, args.seed + turn, state) for turn, state in enumerate(_STATES)]
            rows.append(np.hstack([_panel(each, each is shown[0]) for each in shown]))
    cv2.imwrite(str(args.out), np.vstack(rows))


if __name__ == "__main__":
    main()
