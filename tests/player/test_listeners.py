import json
from html.parser import HTMLParser

import pytest

import autoplay
from autoplay import files
from autoplay.errors import BadInput
from autoplay.player.records import dumps, report
from tests.faulty import Run, Strokes, Tiles


def test_dumps_solve_match_their_frames_and_never_overwrite(tmp_path):
    for game in (Tiles(), Strokes()):
        Run(game, listeners=[dumps.Dumps(tmp_path)])
    assert sorted(path.name for path in tmp_path.iterdir()) == [
        f"level-000{n}.{s}" for n in (1, 2) for s in ("json", "png")
    ]
    for path in tmp_path.glob("*.json"):
        dump = json.loads(path.read_text())
        assert autoplay.solve(dump).solvable
        assert autoplay.read(path.with_suffix(".png")).to_json().items() <= dump.items()


def test_a_full_disk_leaves_no_half_of_a_dump(tmp_path, monkeypatch):
    write = files.write

    def fill_up(path, data):
        if path.suffix == ".json":
            raise BadInput("No space left")
        write(path, data)

    monkeypatch.setattr(files, "write", fill_up)
    with pytest.raises(BadInput):
        Run(Tiles(), listeners=[dumps.Dumps(tmp_path)])
    assert not list(tmp_path.iterdir())


def test_a_failure_is_kept_and_its_place_told(tmp_path):
    said = []
    Run(Tiles("none"), listeners=[dumps.Failures(tmp_path, said.append)])
    assert str(tmp_path / "failure-0001.png") in said[0]
    assert "ignores input" in json.loads((tmp_path / "failure-0001.json").read_text())["notes"]


def test_the_report_is_self_contained_and_keeps_titles_as_text(tmp_path):
    tags, texts, title = [], [], '<script>alert("一笔画")</script>'

    class Reader(HTMLParser):
        def handle_starttag(self, tag, attrs):
            tags.append((tag, dict(attrs)))

        def handle_data(self, data):
            texts.append(data)

    Run(Tiles(ending="dialog"), listeners=[page := report.Report(tmp_path, title)], levels=2, wait=1)
    Reader().feed(page.path.read_text(encoding="utf-8"))
    assert {title, "Level 1: cleared", "No level"} <= set(texts) and "script" not in dict(tags)
    assert [attrs["src"][:10] for _, attrs in tags if "src" in attrs] == ["data:image"] * 5
    assert report.Report(tmp_path, title).path != page.path
