import contextlib
import sys
from collections import Counter

import pytest

from autoplay.vision import network
from calibration import ship


def test_more_exact_readings_do_not_make_up_for_misreading():
    old = Counter(exact=90, refused=10)
    assert ship.is_better(Counter(exact=91, refused=9), old)
    assert not ship.is_better(Counter(exact=95, refused=3, misread=2), old)


def test_every_network_has_a_gate_and_a_name_of_its_own():
    models = list(ship.PACKAGE.rglob("*.onnx"))
    assert len({model.name for model in models}) == len(models) > 0
    assert all(any(model.is_relative_to(ship.PACKAGE / folder) for folder in ship.GATES) for model in models)


@pytest.mark.parametrize(("trained", "kept"), [(9, b"new"), (8, b"old"), (7, b"old")])
def test_only_a_network_that_reads_better_is_shipped(trained, kept, tmp_path, monkeypatch):
    shipped, checkpoint = tmp_path / "reader" / "scorer.onnx", tmp_path / "checkpoints" / "scorer.onnx"
    for path, weights in ((shipped, b"old"), (checkpoint, b"new")):
        path.parent.mkdir()
        path.write_bytes(weights)

    def gate(count):
        return ["exact"] * (trained if network.load(shipped) == b"new" else 8)

    monkeypatch.setattr(network, "load", lambda model: model.read_bytes())
    monkeypatch.setattr(ship, "PACKAGE", tmp_path)
    monkeypatch.setattr(ship, "GATES", {"reader": gate})
    monkeypatch.setattr(sys, "argv", ["ship", "--checkpoints", str(checkpoint.parent)])
    with contextlib.suppress(SystemExit):
        ship.main()
    assert shipped.read_bytes() == kept
