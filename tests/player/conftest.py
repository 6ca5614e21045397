"""Test after test shows the same frames, tiles and words. Each is read by the real readers, but only once in a run."""

import functools
import hashlib
import os
import pickle
import zlib

import numpy as np
import pytest

from autoplay.puzzles import registry
from autoplay.vision import digits, words

_read_afresh, _line_boxes, _text_of = registry.read, words.line_boxes, words._text_of.__wrapped__
_resampled = functools.lru_cache(maxsize=2000)(digits._resampled.__wrapped__)


class Memory:
    """Answers in files, which all workers share. The folder is new for each run."""

    def __init__(self, folder):
        self.folder = folder
        folder.mkdir(parents=True, exist_ok=True)

    def recall(self, question, pixels, work):
        file = self.folder / hashlib.sha1(repr(question).encode() + pixels).hexdigest()
        if not file.exists():
            draft = file.with_suffix(f".{os.getpid()}")
            draft.write_bytes(zlib.compress(pickle.dumps(work()), 1))  # a reading holds its frame
            draft.replace(file)
        return pickle.loads(zlib.decompress(file.read_bytes()))

    def read(self, frame, kinds, calibrations=None):
        if calibrations:
            return _read_afresh(frame, kinds, calibrations)
        question = "read", frame.shape, [kind.name for kind in kinds]
        return self.recall(question, frame.tobytes(), lambda: _read_afresh(np.array(frame), kinds))

    def line_boxes(self, picture):
        return self.recall(("lines", picture.shape), picture.tobytes(), lambda: _line_boxes(picture))

    def text_of(self, pixels, shape):
        return self.recall(("text", shape), pixels, lambda: _text_of(pixels, shape))


@pytest.fixture(autouse=True)
def long_memories(monkeypatch, cache_home):
    """A test that alters what a reader does must replace `registry.read` itself."""
    memory = Memory(cache_home / "answers")
    monkeypatch.setattr(registry, "read", memory.read)
    monkeypatch.setattr(words, "line_boxes", memory.line_boxes)
    monkeypatch.setattr(words, "_text_of", memory.text_of)
    monkeypatch.setattr(digits, "_MOST_NAMED", 40_000)
    monkeypatch.setattr(digits, "_resampled", _resampled)
