"""Running the small shipped networks."""

import functools
from pathlib import Path
from typing import Any

import cv2
import numpy as np

from autoplay.core.geometry import Array, Frame

_MOST_THREADS = 4
_COARSEST = 16  # pixels to a cell of any network's deepest layer
_MOST_PIXELS = 1_300_000  # of one strip; a network takes about 70 bytes for each
_REACH = 96  # pixels, beyond which nothing bears on an output
SURROUND = 33  # pixels; wider than any stroke at the scales that the networks see
# Faint strokes (10 levels of 255) and black on white end up within a factor of four.
_COMPRESS = (np.arcsinh((np.arange(256) - 128) / 12) / 1.5).astype(np.float32)


@functools.cache
def load(model: Path) -> Any:
    import onnxruntime  # slow to import, and solving does not need it

    onnxruntime.disable_telemetry_events()  # a program may have imported it before our package could turn that off
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = min(_MOST_THREADS, cv2.getNumThreads())
    options.add_session_config_entry("session.intra_op.allow_spinning", "0")  # the game needs the cores too
    options.enable_mem_pattern = False  # it plans for each size of input, and no two frames' parts share one
    options.enable_cpu_mem_arena = False  # it would keep the most that any frame has needed
    options.log_severity_level = 3
    return onnxruntime.InferenceSession(model.read_bytes(), options, providers=["CPUExecutionProvider"])


def run(model: Path, *inputs: Array) -> Array:
    session = load(model)
    return session.run(None, {slot.name: given for slot, given in zip(session.get_inputs(), inputs, strict=True)})[0]


def surround(frame: Frame) -> Frame:
    return cv2.blur(frame, (SURROUND, SURROUND), borderType=cv2.BORDER_REPLICATE)


def contrast(frame: Frame, reference: Frame) -> Array:
    """(h, w, 3) twice -> (3, h, w): how each pixel differs from the reference's."""
    difference = cv2.addWeighted(frame, 1, reference, -1, 128)
    planes = np.empty((3, *frame.shape[:2]), np.float32)
    for plane, channel in zip(planes, cv2.split(difference), strict=True):
        cv2.LUT(channel, _COMPRESS, dst=plane)
    return planes


def local_contrast(frame: Frame) -> Array:
    """Each pixel against its surroundings, so the page's colour drops out."""
    return contrast(frame, surround(frame))


def maps(model: Path, frame: Frame) -> Array:
    """Run a convolutional network over a frame of any size: (channels, h / stride, w / stride)."""
    height, width = frame.shape[:2]
    padded = cv2.copyMakeBorder(frame, 0, -height % _COARSEST, 0, -width % _COARSEST, cv2.BORDER_REPLICATE)
    rows = _COARSEST * max(_REACH // _COARSEST, _MOST_PIXELS // width // _COARSEST)
    strips = []
    for top in range(0, len(padded), rows):
        above = min(top, _REACH)
        strip = padded[top - above : top + rows + _REACH]
        out = run(model, local_contrast(strip)[None])[0]
        stride = len(strip) // out.shape[1]
        strips.append(out[:, above // stride : (above + rows) // stride])
    return strips[0] if len(strips) == 1 else np.concatenate(strips, axis=1)


def sigmoid(logits: Array) -> Array:
    return 0.5 + 0.5 * np.tanh(0.5 * logits)


def log_softmax(logits: Array) -> Array:
    shifted = logits - logits.max(axis=1, keepdims=True)
    return shifted - np.log(np.exp(shifted).sum(axis=1, keepdims=True))


def peaks(heat: Array, least: float, reach: int = 1) -> tuple[Array, Array]:
    """Rows and columns of the local maxima above `least`, strongest first."""
    top = cv2.dilate(heat, np.ones((2 * reach + 1,) * 2, np.uint8))
    rows, cols = np.nonzero((heat >= top) & (heat > least))
    order = np.argsort(-heat[rows, cols], kind="stable")
    return rows[order], cols[order]


def rescale(frame: Array, scale: float) -> Array:
    size = max(1, round(frame.shape[1] * scale)), max(1, round(frame.shape[0] * scale))
    if size == frame.shape[1::-1]:
        return frame
    # Halving is several times quicker than any other scale, and blurs nothing while another halving's worth is left.
    while scale <= 0.25 and min(frame.shape[:2]) > 1:
        frame = cv2.resize(frame, (frame.shape[1] // 2, frame.shape[0] // 2), interpolation=cv2.INTER_LINEAR)
        scale *= 2
    return cv2.resize(frame, size, interpolation=cv2.INTER_AREA if scale <= 1 else cv2.INTER_CUBIC)
