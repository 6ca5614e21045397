import json
import weakref
from dataclasses import replace
from datetime import datetime
from html.parser import HTMLParser

import numpy as np
import pytest

import autoplay
from autoplay.core.errors import BadInput
from autoplay.player.events import Finished, Found, Solved
from autoplay.player.records import dumps, failures, report
from autoplay.storage import files
from tests.blocks import Blocks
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

    def fill_up(path, data, private):
        if path.suffix == ".json":
            raise BadInput("No space left")
        write(path, data)

    monkeypatch.setattr(files, "write", fill_up)
    with pytest.raises(BadInput):
        Run(Tiles(), listeners=[dumps.Dumps(tmp_path)])
    assert not list(tmp_path.iterdir())


def test_a_failure_is_kept_and_its_place_told(tmp_path):
    said = []
    Run(Tiles("none"), listeners=[failures.Failures(tmp_path, said.append)])
    assert str(tmp_path / "failure-0001.png") in said[0]
    assert "ignores input" in json.loads((tmp_path / "failure-0001.json").read_text())["notes"]


def test_a_dump_from_play_tells_how_it_went(tmp_path):
    Run(game := Tiles(runs=False), listeners=[dumps.Dumps(tmp_path, "数字 game")])
    dump = json.loads((tmp_path / "level-0001.json").read_text())
    assert (dump["title"], dump["outcome"]["status"], dump["outcome"]["moves"]) == ("数字 game", "cleared", game.moves)
    assert len(dump["solution"]["moves"]) == game.moves and datetime.fromisoformat(dump["time"]).tzinfo


class Page(HTMLParser):
    def __init__(self, path):
        super().__init__()
        self.tags, self.texts = [], []
        self.feed(path.read_text(encoding="utf-8"))

    def handle_starttag(self, tag, attrs):
        self.tags.append((tag, dict(attrs)))

    def handle_data(self, data):
        self.texts.append(data)

    def values(self, name):
        return [attrs[name] for _, attrs in self.tags if name in attrs]


def test_the_report_is_self_contained_and_keeps_titles_as_text(tmp_path):
    title = '<script>alert("一笔画")</script>'
    Run(Tiles(ending="icon"), listeners=[writer := report.Report(tmp_path, title)], levels=2, wait=1)
    page = Page(writer.path)
    assert {title, "Level 1: cleared", "No level"} <= set(page.texts)
    assert [tag for tag, _ in page.tags].count("script") == 1  # the page's own
    assert [source[:10] for source in page.values("src")] == ["data:image"] * 4
    assert report.Report(tmp_path, title).path != writer.path


@pytest.mark.parametrize("game", [Tiles, Strokes, Blocks])
def test_the_report_is_whole_after_each_level_and_steps_through_it(tmp_path, game):
    writer, pages = report.Report(tmp_path, "Game"), []

    def read_back(event):
        if isinstance(event, Finished):
            pages.append(Page(writer.path))

    run = Run(game(), listeners=[writer, read_back], levels=2, runs=False)
    for count, page in enumerate(pages, 1):
        assert ("1 of 1 level cleared", "2 of 2 levels cleared")[count - 1] in page.texts
        steps = [len(json.loads(sketch)["steps"]) for sketch in page.values("data-sketch")]
        assert steps == [level.moves for level in run.summary.levels[:count]]
    assert len(pages) == 2 and run.summary.levels[1].waited > 1


def test_200_levels_of_noise_fit_in_10_mb_and_no_frame_is_kept(tmp_path):
    events = Run(Tiles(first=1, zoom=1.5)).events
    found, solved, end = (next(e for e in events if isinstance(e, kind)) for kind in (Found, Solved, Finished))
    writer, frames = report.Report(tmp_path, "Game"), []
    empty = writer.path.stat().st_size
    for seed in range(4):
        noise = np.random.default_rng(seed).integers(0, 256, found.frame.shape, np.uint8)
        frames.append(weakref.ref(noise))
        for event in (replace(found, frame=noise), solved, replace(end, frame=noise)):
            writer(event)
    assert (writer.path.stat().st_size - empty) / 4 * 200 < 10_000_000
    assert [frame() for frame in frames[:-1]] == [None] * 3


@pytest.mark.parametrize("flag", ["--report", "--dump"])
def test_a_folder_that_cannot_be_written_is_reported_before_play(cli, tmp_path, flag):
    (tmp_path / "taken").touch()
    done = cli("play", flag, "taken/out")
    assert done.returncode == 2 and "taken" in done.stderr and "display" not in done.stderr
