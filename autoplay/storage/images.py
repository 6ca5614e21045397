"""The one loader and saver of pictures."""

import io
import math
import struct
import threading
import warnings
from collections.abc import Iterator
from pathlib import Path

import cv2
import numpy as np
from PIL import Image, ImageOps

from autoplay.core.errors import BadInput
from autoplay.core.geometry import Array, Box, Frame
from autoplay.core.messages import msg
from autoplay.storage import files

SUFFIXES = (".png", ".jpg", ".jpeg", ".webp", ".bmp", ".gif")
MOST_PIXELS = 50_000_000
_FORMATS = ("PNG", "JPEG", "WEBP", "BMP", "GIF")
_TOO_LARGE = msg("the image has over {millions} megapixels; crop it or scale it down", millions=MOST_PIXELS // 10**6)
_DAMAGED = msg("the image is cut off or damaged")
_DAMAGE = (OSError, ValueError, SyntaxError, EOFError, TypeError, struct.error)  # what Pillow raises for it
_USUAL_FRAME, _LAST_FRAME = 120, 1500  # milliseconds; after the last, an animation starts again
_GIF_COLOURS = 254  # one is kept for the pixels that have not changed
_FRAMES_SAMPLED, _PIXELS_SAMPLED = 24, 100_000  # for a palette
_quiet = threading.Lock()  # the filter for warnings is shared by all threads


def is_image(data: bytes) -> bool:
    """By its first bytes, so a damaged one counts."""
    Image.init()
    signed = [name for name in _FORMATS if (accepts := Image.OPEN[name][1]) and accepts(data[:16])]
    return bool(signed) and (signed != ["BMP"] or b"\0" in data[:16])  # text may begin with BM too


def _upright(image: Image.Image) -> Image.Image:
    try:
        return ImageOps.exif_transpose(image) if image.getexif() else image
    except (TypeError, ValueError, SyntaxError, struct.error):  # odd EXIF data; the pixels are fine
        return image


def from_pillow(image: Image.Image) -> Frame:
    if image.width * image.height > MOST_PIXELS:  # of a file, only the header has been read so far
        raise BadInput(_TOO_LARGE)
    if not image.width * image.height:
        raise BadInput(msg("the image has no pixels"))
    try:
        with _quiet, warnings.catch_warnings(action="ignore"):
            image.load()
            image = _upright(image)
            if image.mode.startswith("I"):
                return as_frame(np.asarray(image).astype(np.uint16))
            if image.has_transparency_data:
                return as_frame(cv2.cvtColor(np.asarray(image.convert("RGBA")), cv2.COLOR_RGBA2BGRA))
            return cv2.cvtColor(np.asarray(image if image.mode == "RGB" else image.convert("RGB")), cv2.COLOR_RGB2BGR)
    except _DAMAGE:
        raise BadInput(_DAMAGED) from None


def decode(data: bytes) -> Frame:
    if not data:
        raise BadInput(msg("the file is empty"))
    try:
        with _quiet, warnings.catch_warnings(action="ignore"):
            image = Image.open(io.BytesIO(data), formats=_FORMATS)
    except Image.DecompressionBombError:
        raise BadInput(_TOO_LARGE) from None
    except _DAMAGE:
        raise BadInput(_DAMAGED if is_image(data) else msg("it is not a PNG, JPEG, WebP, BMP or GIF image")) from None
    with image:
        return from_pillow(image)


def as_frame(pixels: Array) -> Frame:
    """Grey, BGR or BGRA, of 8 or 16 bits -> a frame."""
    if pixels.dtype not in (np.uint8, np.uint16) or pixels.ndim < 2 or pixels.shape[2:] not in ((), (1,), (3,), (4,)):
        raise BadInput(
            msg(
                "expected grey, BGR or BGRA pixels of 8 or 16 bits, not {dtype} of shape {shape}",
                dtype=pixels.dtype,
                shape=pixels.shape,
            )
        )
    if not pixels.size:
        raise BadInput(msg("the image has no pixels"))
    pixels = np.ascontiguousarray((pixels >> 8).astype(np.uint8) if pixels.dtype == np.uint16 else pixels)
    if pixels.shape[2:] == (3,):
        return pixels
    if pixels.shape[2:] != (4,):
        return cv2.cvtColor(pixels, cv2.COLOR_GRAY2BGR)
    frame, alpha = cv2.cvtColor(pixels, cv2.COLOR_BGRA2BGR), cv2.extractChannel(pixels, 3)
    if alpha.min() == 255:
        return frame
    # White shows through, unless all that is drawn is so light that it would vanish.
    light = (
        cv2.minMaxLoc(cv2.cvtColor(frame, cv2.COLOR_BGR2GRAY), cv2.compare(alpha, np.array(128.0), cv2.CMP_GT))[0] > 200
    )
    cover = cv2.cvtColor(alpha, cv2.COLOR_GRAY2BGR)
    shown = cv2.multiply(frame, cover, scale=1 / 255)
    return shown if light else cv2.add(shown, 255 - cover)


def load(path: Path) -> Frame:
    return decode(files.read(path))


def encode(frame: Frame) -> bytes:
    """As PNG. OpenCV's own settings favour speed, and make a screenshot several times as large."""
    settings = [cv2.IMWRITE_PNG_COMPRESSION, 6, cv2.IMWRITE_PNG_STRATEGY, cv2.IMWRITE_PNG_STRATEGY_DEFAULT]
    return cv2.imencode(".png", frame, settings)[1].tobytes()


def small_webp(frame: Frame, most_bytes: int, quality: int = 70) -> bytes:
    """Shrunk until it fits."""
    while True:
        data = cv2.imencode(".webp", frame, [cv2.IMWRITE_WEBP_QUALITY, quality])[1].tobytes()
        if len(data) <= most_bytes:
            return data
        scale = min(0.9, (most_bytes / len(data)) ** 0.5)
        frame = cv2.resize(frame, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA)


def check_suffix(path: Path, suffixes: tuple[str, ...] = SUFFIXES) -> None:
    if path.suffix.lower() not in suffixes:
        raise BadInput(
            msg("{path}: a picture's name must end in one of {suffixes}", path=path, suffixes=", ".join(suffixes))
        )


def _to_pillow(frame: Frame) -> Image.Image:
    return Image.fromarray(cv2.cvtColor(frame, cv2.COLOR_BGR2RGB))


def _palette(frames: list[Frame]) -> Image.Image:
    """One for all frames. With its own, each would differ from the last in every pixel, and be stored whole."""
    some = frames[:: math.ceil(len(frames) / _FRAMES_SAMPLED)]
    stride = math.ceil((sum(Box.of(frame).area for frame in some) / _PIXELS_SAMPLED) ** 0.5)
    pixels = np.concatenate([frame[::stride, ::stride].reshape(-1, 1, 3) for frame in some])
    # Half go by how common a colour is, for smooth shades, and half by how unlike the rest, for a small arrow's sake.
    methods = Image.Quantize.MEDIANCUT, Image.Quantize.MAXCOVERAGE
    halves = [_to_pillow(pixels).quantize(_GIF_COLOURS // 2, method).getpalette() or [] for method in methods]
    palette = Image.new("P", (1, 1))
    palette.putpalette([value for half in halves for value in half[: 3 * (_GIF_COLOURS // 2)]])
    return palette


def encode_as(suffix: str, frames: list[Frame], milliseconds: int = _USUAL_FRAME) -> bytes:
    """Several frames become an animation where the format has them; elsewhere the first is kept."""
    name = Image.registered_extensions()[suffix.lower()]
    buffer = io.BytesIO()
    if len(frames) == 1 or name not in ("GIF", "PNG", "WEBP"):
        _to_pillow(frames[0]).save(buffer, name)
        return buffer.getvalue()
    pictures: Iterator[Image.Image] = map(_to_pillow, frames)
    if name == "GIF":
        palette = _palette(frames)
        pictures = (picture.quantize(palette=palette, dither=Image.Dither.NONE) for picture in pictures)
    first, *rest = pictures
    times = [milliseconds] * len(rest) + [max(milliseconds, _LAST_FRAME)]
    first.save(buffer, name, save_all=True, append_images=rest, duration=times, loop=0)
    return buffer.getvalue()


def save(path: Path, frames: list[Frame], milliseconds: int = _USUAL_FRAME) -> None:
    check_suffix(path)
    files.write(path, encode_as(path.suffix, frames, milliseconds))
