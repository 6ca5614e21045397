"""Reading the words in a picture, with RapidOCR. It reads Latin script, Chinese and Japanese."""

import functools
import math
from importlib import resources
from typing import Any, NamedTuple

import cv2
import numpy as np

from autoplay.geometry import Box, Frame
from autoplay.vision import network

_FIND_SCALE = 0.6  # lines of text are found at this scale, at a third of the cost, and read at full size
_SMALL, _LARGE = 40_000, 700_000  # pixels: what is cheap at full size, and the most that is searched
# The least and most width over height, and the most lines. Narrower is one letter, or a tile's number.
_LINES = 1.3, math.inf, 16
_THOROUGH_LINES = 0.9, 22, 60
_SURE = 0.6
_ROOM = 0.7  # line heights at each end: the finder may leave out the first or last letter


class Words(NamedTuple):
    """One line of text."""

    text: str
    box: Box

    @property
    def as_label(self) -> str:
        """Quoted. The round ends of a button may have been read as brackets."""
        return repr(self.text.strip("()[]（） "))


@functools.cache
def engine() -> Any:
    from rapidocr import RapidOCR

    models = resources.files("rapidocr") / "models"
    return RapidOCR(
        params={
            "Global.log_level": "critical",
            "Global.use_cls": False,
            "Det.limit_type": "max",  # by default a small picture is enlarged
            "EngineConfig.onnxruntime.intra_op_num_threads": 1,
            # Named, so that it never goes to fetch them.
            "Det.model_path": str(models / "PP-OCRv6_det_small.onnx"),
            "Rec.model_path": str(models / "PP-OCRv6_rec_small.onnx"),
            "Cls.model_path": str(models / "ch_ppocr_mobile_v2.0_cls_mobile.onnx"),
        }
    )


def _outlines(picture: Frame) -> Frame:
    """Edges, dark on white. In the picture itself the finder overlooks one line in ten that lies on a plain panel."""
    edges = cv2.morphologyEx(picture, cv2.MORPH_GRADIENT, np.ones((2, 2), np.uint8)).max(axis=2)
    return cv2.cvtColor(255 - edges, cv2.COLOR_GRAY2BGR)


def _lines(picture: Frame, thorough: bool) -> list[Box]:
    area = Box.of(picture).area
    scale = min(1.0, 1.0 if thorough else max(_FIND_SCALE, (_SMALL / area) ** 0.5), (_LARGE / area) ** 0.5)
    found = engine()(_outlines(network.rescale(picture, scale)), use_det=True, use_rec=False)
    corners = getattr(found, "boxes", None)
    boxes = [] if corners is None else [Box.around(np.asarray(line) / scale) for line in corners]
    narrowest, widest, most = _THOROUGH_LINES if thorough else _LINES
    wide = [box for box in boxes if narrowest < box.width / box.height < widest]
    return sorted(wide, key=lambda box: -box.height)[:most]  # announcements are in the largest letters


def read(picture: Frame, thorough: bool = False) -> list[Words]:
    """Top to bottom. A `thorough` reading takes in the short, small words on buttons, and leaves out running text."""
    found = []
    for box in sorted(_lines(picture, thorough), key=lambda box: box.y):
        room = _ROOM * box.height
        whole = Box(box.x - room, box.y - 2, box.width + 2 * room, box.height + 4)
        line = engine()(np.ascontiguousarray(whole.cut(picture)), use_det=False, use_rec=True)
        if line.txts and line.txts[0].strip() and line.scores[0] > _SURE:
            found.append(Words(line.txts[0].strip(), box))
    return found
