"""Reading the words in a picture. RapidOCR finds the lines, and reads Latin script, Chinese and Japanese."""

import functools
import unicodedata
from collections.abc import Sequence
from importlib import resources
from typing import Any, NamedTuple

import cv2
import numpy as np

from autoplay.core.geometry import Box, Frame
from autoplay.vision import network, tesseract
from autoplay.vision.compare import greatest_channel

_MOST_PIXELS = 700_000  # that are searched; a larger picture is shrunk
_MOST_LINES = 60
_REMEMBERED = 128  # lines; a game shows the same ones after every level
_ONE_CHARACTER, _TWO_CHARACTERS = 0.9, 1.25  # width over height
_SURE = 0.6
_ROOM = 0.7  # line heights at each end: the finder may leave out the first or last letter
_NARROW_LETTER, _WIDE_LETTER = 0.42, 0.8  # in line heights, on average
_FILLED = 0.75  # of its line, that a whole reading takes up
_CYRILLIC_LOOKALIKES = set("ABCEHKMOPTXYaceopxy")


class Words(NamedTuple):
    """One line of text."""

    text: str
    box: Box

    @property
    def as_label(self) -> str:
        """Quoted. The round ends of a button may have been read as brackets."""
        return repr(self.text.strip("()[]（） "))

    def labels(self, number: Box) -> bool:
        """Whether these words could name a number in that place: just under them, or just to their right."""
        under = self.box.shifted((0, 1.4 * self.box.height))
        beside = Box(self.box.x + self.box.width, self.box.y, 1.5 * self.box.height, self.box.height)
        is_near = under.holds(number.centre) or beside.holds((number.x + 1, number.centre[1]))
        return is_near and self.box.height < 1.25 * number.height  # larger words are a heading


@functools.cache
def engine() -> Any:
    from rapidocr import RapidOCR

    models = resources.files("rapidocr") / "models"
    return RapidOCR(
        params={
            "Global.log_level": "critical",
            "Global.use_cls": False,
            "Det.limit_type": "max",  # by default a small picture is enlarged
            "Rec.rec_img_shape": [3, 48, 96],  # by default a short line is padded to over three times that width
            "EngineConfig.onnxruntime.intra_op_num_threads": 1,
            # Named, so that it never goes to fetch them.
            "Det.model_path": str(models / "PP-OCRv6_det_small.onnx"),
            "Rec.model_path": str(models / "PP-OCRv6_rec_small.onnx"),
            "Cls.model_path": str(models / "ch_ppocr_mobile_v2.0_cls_mobile.onnx"),
        }
    )


def _outlines(picture: Frame) -> Frame:
    """Edges, dark on white. In the picture itself the finder overlooks one line in ten that lies on a plain panel."""
    edges = greatest_channel(cv2.morphologyEx(picture, cv2.MORPH_GRADIENT, np.ones((2, 2), np.uint8)))
    return cv2.cvtColor(255 - edges, cv2.COLOR_GRAY2BGR)


def line_boxes(picture: Frame) -> list[Box]:
    scale = min(1.0, (_MOST_PIXELS / Box.of(picture).area) ** 0.5)
    found = engine()(_outlines(network.rescale(picture, scale)), use_det=True, use_rec=False)
    corners = getattr(found, "boxes", None)
    return [] if corners is None else [Box.around(np.asarray(line) / scale) for line in corners]


def _lines(picture: Frame) -> list[Box]:
    """A single character is kept only beside a label: the others are the numbers on tiles."""
    boxes = line_boxes(picture)
    wide = [box for box in boxes if box.width > _ONE_CHARACTER * box.height]
    labelled = [box for box in boxes if box not in wide and any(Words("", label).labels(box) for label in wide)]
    return sorted(wide + labelled, key=lambda box: -box.height)[:_MOST_LINES]  # announcements are among them


@functools.lru_cache(maxsize=_REMEMBERED)
def _text_of(pixels: bytes, shape: tuple[int, ...]) -> str:
    line = engine()(np.frombuffer(pixels, np.uint8).reshape(shape), use_det=False, use_rec=True)
    return line.txts[0].strip() if line.txts and line.scores[0] > _SURE else ""


def _recognise(picture: Frame, box: Box, bounds: Box) -> str:
    room = _ROOM * box.height
    line = Box(box.x - room, box.y - 2, box.width + 2 * room, box.height + 4).overlap(bounds).cut(picture)
    return _text_of(line.tobytes(), line.shape) if line.size else ""


def _may_be_another_script(line: Words) -> bool:
    """RapidOCR leaves Korean and Cyrillic letters out, but for those that look like Latin ones."""
    letters = [char for char in line.text if char.isalpha()]
    if len(letters) > 2:
        return sum(letter not in _CYRILLIC_LOOKALIKES for letter in letters) < len(letters) / 4
    is_a_tile = line.text.isdigit() and line.box.width < (len(line.text) + 0.5) * line.box.height
    is_a_latin_pair = len(letters) == 2 and not _CYRILLIC_LOOKALIKES.issuperset(letters)
    if is_a_latin_pair or is_a_tile or line.box.width < _TWO_CHARACTERS * line.box.height:
        return False
    widths = (_WIDE_LETTER if unicodedata.east_asian_width(char) in "WF" else _NARROW_LETTER for char in line.text)
    is_short = sum(widths) * line.box.height < _FILLED * line.box.width
    return is_short or not line.text[:1].isalnum()  # as ": 12" is, once its label is left out


def read_lines(picture: Frame, boxes: Sequence[Box], bounds: Sequence[Box]) -> list[Words]:
    """Top to bottom. Nothing is read past a line's bounds."""
    lines = [Words(_recognise(picture, box, bound), box) for box, bound in zip(boxes, bounds, strict=True)]
    doubtful = [line.box for line in lines if _may_be_another_script(line)]
    other_script = dict(zip(doubtful, tesseract.read([box.grown(2).cut(picture) for box in doubtful]), strict=True))
    lines = [Words(other_script.get(line.box) or line.text, line.box) for line in lines]
    return sorted((line for line in lines if line.text), key=lambda line: line.box.y)


def read(picture: Frame) -> list[Words]:
    """Top to bottom."""
    boxes = _lines(picture)
    return read_lines(picture, boxes, [Box.of(picture)] * len(boxes))
