import contextlib
import sys
from collections import Counter

import pytest

from autoplay.puzzles.one_stroke.read import scores
from calibration import ship_figures


def test_more_exact_readings_do_not_make_up_for_misreading():
    old = Counter(exact=90, refused=10)
    assert ship_figures.is_better(Counter(exact=91, refused=9), old)
    assert not ship_figures.is_better(Counter(exact=95, refused=3, misread=2), old)


@pytest.mark.parametrize(("trained", "kept"), [(9, b"new"), (8, b"old"), (7, b"old")])
def test_only_a_network_that_reads_better_is_shipped(trained, kept, tmp_path, monkeypatch):
    shipped, checkpoint = tmp_path / "line_scorer.onnx", tmp_path / "checkpoints" / "line_scorer.onnx"
    checkpoint.parent.mkdir()
    shipped.write_bytes(b"old")
    checkpoint.write_bytes(b"new")
    monkeypatch.setattr(scores, "LINE_SCORER", shipped)
    monkeypatch.setattr(ship_figures, "tally", lambda _, instead: Counter(exact=trained if instead else 8))
    monkeypatch.setattr(sys, "argv", ["ship", "--checkpoints", str(checkpoint.parent), "--count", "0"])
    with contextlib.suppress(SystemExit):
        ship_figures.main()
    assert shipped.read_bytes() == kept
