import numpy as np
import pytest

from autoplay.core.geometry import Box
from autoplay.vision import annotate, words
from autoplay.vision.word_process import Unreadable, WordProcess


@pytest.fixture
def frame():
    frame = np.full((400, 600, 3), 240, np.uint8)
    annotate.text(frame, "Level failed", (400, 300), 18, (0, 0, 0))
    annotate.text(frame, "Not asked for", (100, 50), 18, (0, 0, 0))
    return frame


def test_words_are_read_in_another_process_with_their_place(frame):
    with WordProcess() as reader:
        (line,) = reader.submit(frame, [Box(200, 200, 400, 200), Box(0, 380, 9, 3)]).result(60)
    assert line.text == "Level failed" and line.box.holds((400, 300)) and line.box.width < 150


@pytest.mark.parametrize("text", ["Time's up!", "Out of moves", "Game over"])
def test_a_lone_line_on_a_dark_panel_in_a_light_page(text):
    page = np.full((424, 496, 3), (228, 237, 245), np.uint8)
    page[20:406, 58:442] = 85, 68, 51
    annotate.text(page, text, (250, 213), 28, annotate.WHITE)
    assert [line.text for line in words.read(page)] == [text]


def test_a_library_that_does_not_load_is_named(frame, tmp_path, monkeypatch):
    (tmp_path / "rapidocr.py").write_text("raise ImportError('no such DLL')")
    monkeypatch.syspath_prepend(tmp_path)
    with WordProcess() as reader, pytest.raises(Unreadable, match="no such DLL"):
        reader.submit(frame, [Box.of(frame)]).result(60)
