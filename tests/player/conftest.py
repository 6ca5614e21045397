"""Test after test shows the same frames, tiles and words. Each is read by the real readers, but only once."""

import functools

import numpy as np
import pytest

from autoplay.puzzles import registry
from autoplay.vision import digits, words

_read_afresh = registry.read
_text_of = functools.lru_cache(maxsize=2000)(words._text_of.__wrapped__)


@functools.lru_cache(maxsize=200)
def _reading_of(pixels, shape, kinds):
    return _read_afresh(np.frombuffer(pixels, np.uint8).reshape(shape).copy(), kinds)


def _read(frame, kinds, calibrations=None):
    if calibrations:
        return _read_afresh(frame, kinds, calibrations)
    return _reading_of(frame.tobytes(), frame.shape, tuple(kinds))


@pytest.fixture(autouse=True)
def long_memories(monkeypatch):
    """A test that alters what a reader does must replace `registry.read` itself."""
    monkeypatch.setattr(registry, "read", _read)
    monkeypatch.setattr(digits, "_MOST_NAMED", 40_000)
    monkeypatch.setattr(words, "_text_of", _text_of)
