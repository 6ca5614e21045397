"""The two networks: one spots numbers anywhere in a frame, the other says which number a patch shows."""

import functools
from pathlib import Path

import cv2
import numpy as np

from autoplay.core.geometry import Array, Frame, Point
from autoplay.vision import network

SPOTTER = Path(__file__).with_name("spotter.onnx")
NAMER = Path(__file__).with_name("namer.onnx")
STRIDE = 4  # frame pixels to a cell of the spotter's output
PATCH = (48, 32)  # width and height of what the namer sees
# The namer's three heads. Hundreds and tens use their last class for "no such digit".
HUNDREDS, TENS, UNITS = slice(0, 5), slice(5, 16), slice(16, 28)
BLANK, OTHER = 10, 11  # classes of the units head: nothing printed; something that is no number
LARGEST = 400  # a 20x20 board numbered from 2
_LEAST_HEAT = -1.7  # a logit; low, since the lattice and the namer throw out false spots
_MOST_NAMED = 1000  # 6 MB
_MOST_CUT = 256  # patches, kept by the pixels that they came from
_named: dict[bytes, Array] = {}  # from one look at a board to the next, most cells have not changed


def _scaled(frame: Frame, scale: float) -> Frame:
    """Every frame is searched at about a third of its size, which averaging takes as long to make as to search."""
    if not 0.25 < scale < 0.5:
        return network.rescale(frame, scale)
    half = cv2.resize(frame, (frame.shape[1] // 2, frame.shape[0] // 2), interpolation=cv2.INTER_LINEAR)
    return cv2.resize(half, None, fx=2 * scale, fy=2 * scale, interpolation=cv2.INTER_LINEAR)


def spot(frame: Frame, scale: float) -> Array:
    """(n, 4): x, y, height and likelihood of each number that is 7 to 32 pixels high at this scale."""
    small = _scaled(frame, scale)
    heat, dx, dy, size = network.maps(SPOTTER, small)
    at = rows, cols = network.peaks(heat, _LEAST_HEAT)
    x = (cols + 0.5 + dx[at]) * STRIDE * frame.shape[1] / small.shape[1]
    y = (rows + 0.5 + dy[at]) * STRIDE * frame.shape[0] / small.shape[0]
    return np.stack([x, y, 16 * np.exp(size[at]) / scale, network.sigmoid(heat[at])], axis=1)


@functools.lru_cache(maxsize=_MOST_CUT)
def _resampled(pixels: bytes, shape: tuple[int, ...], size: tuple[int, int], centre: Point) -> Frame:
    around = np.frombuffer(pixels, np.uint8).reshape(shape)
    method = cv2.INTER_AREA if size[1] > PATCH[1] else cv2.INTER_LINEAR
    return cv2.resize(cv2.getRectSubPix(around, size, centre), PATCH, interpolation=method)


def patch(frame: Frame, centre: Point, height: float, pitch: Point) -> Frame:
    """Cut out one number of this height, leaving out the cells beside it."""
    size = max(2, round(min(3.1 * height, 1.05 * pitch[0]))), max(2, round(min(1.9 * height, 1.1 * pitch[1])))
    x = min(max(centre[0] - 0.5, 0), frame.shape[1] - 1)
    y = min(max(centre[1] - 0.5, 0), frame.shape[0] - 1)
    x, y = np.array([x, y], np.float32).tolist()  # as OpenCV would round them in the whole frame
    left, top = max(0, int(x - size[0] / 2) - 1), max(0, int(y - size[1] / 2) - 1)
    around = frame[top : top + size[1] + 4, left : left + size[0] + 4]
    return _resampled(around.tobytes(), around.shape, size, (x - left, y - top)).copy()


def standardise(patches: Array) -> Array:
    """(n, h, w, 3) -> (n, 3, h, w), with colour and contrast taken out."""
    planes = np.ascontiguousarray(patches.transpose(0, 3, 1, 2), dtype=np.float32)
    planes -= planes.mean(axis=(2, 3), keepdims=True)
    planes /= planes.std(axis=(1, 2, 3), keepdims=True) + 3  # flat patches stay flat
    return planes


def classes(number: int) -> tuple[int, int, int]:
    return number // 100 - 1 if number > 99 else 4, number // 10 % 10 if number > 9 else 10, number % 10


_CLASSES = np.array([classes(number) for number in range(LARGEST + 1)]).T


def _name_afresh(patches: Array) -> Array:
    logits = network.run(NAMER, standardise(patches))
    hundreds, tens, units = (network.log_softmax(logits[:, head]) for head in (HUNDREDS, TENS, UNITS))
    numbers = hundreds[:, _CLASSES[0]] + tens[:, _CLASSES[1]] + units[:, _CLASSES[2]]
    return np.hstack([numbers, units[:, [BLANK]]])


def name(patches: Array) -> Array:
    """(n, LARGEST + 2) log-likelihoods: a column for each number, and the last for the blank."""
    keys = [patch.tobytes() for patch in patches]
    known = {key: scores for key in keys if (scores := _named.get(key)) is not None}
    new = [index for index, key in enumerate(keys) if key not in known]
    if new:
        known.update(zip([keys[index] for index in new], _name_afresh(patches[new]), strict=True))
    if len(_named) > _MOST_NAMED:
        _named.clear()
    _named.update(known)
    return np.stack([known[key] for key in keys])
