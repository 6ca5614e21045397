import re
from pathlib import Path

import cv2
import numpy as np
import pytest

from autoplay.puzzles import registry
from calibration.scoring import verdict
from tests import samples

PICTURES = sorted(path for path in samples.FIXTURES.rglob("*.png") if path.with_suffix(".json").exists())
CHANGES = {
    "as saved": (1, lambda frame: frame),
    "smaller": (0.75, lambda frame: frame),
    "larger": (2, lambda frame: frame),
    "jpeg": (1, lambda frame: cv2.imdecode(cv2.imencode(".jpg", frame, [cv2.IMWRITE_JPEG_QUALITY, 70])[1], 1)),
    "warm": (1, lambda frame: (frame * (0.7, 0.85, 1)).astype(np.uint8)),
}


@pytest.mark.parametrize("change", CHANGES)
@pytest.mark.parametrize("path", PICTURES, ids=lambda path: path.stem)
def test_each_fixture_is_read_exactly(path, change):
    scale, alter = CHANGES[change]
    frame = alter(cv2.resize(samples.frame(path), None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA))
    found = registry.read(frame, registry.named(None)).to_json()
    assert verdict(samples.answer(path), found, scale) == "exact", found


@pytest.mark.parametrize("shape", [(1, 1), (24, 24), (30, 3000), (3000, 30), (500, 700)])
@pytest.mark.parametrize("noisy", [False, True])
def test_empty_and_noisy_frames_of_any_shape_are_refused(shape, noisy):
    frame = np.random.default_rng(0).integers(0, 256 if noisy else 1, (*shape, 3), dtype=np.uint8)
    assert registry.read(frame, registry.named(None)).to_json()["kind"] == "none"


def test_no_shipped_network_has_a_matrix_product_which_aborts_opencv_on_windows():
    models = list(Path(registry.__file__).parent.rglob("*.onnx"))
    assert models and [path.name for path in models if re.search(b"MatMul|Gemm", path.read_bytes())] == []
