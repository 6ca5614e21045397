"""No output replaces an input, or another output."""

import shutil
import subprocess
import sys

import pytest

from tests import samples


def contents(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


@pytest.fixture
def shots(tmp_path):
    for name in ("mine.png", "mine-2.png", "mine-overlay.png", "example.png"):
        shutil.copy(samples.FIFTEEN, tmp_path / name)
    (tmp_path / "soft.png").symlink_to("mine.png")
    (tmp_path / "hard.png").hardlink_to(tmp_path / "mine.png")
    (tmp_path / "here").symlink_to(".")
    (tmp_path / "index.html").write_text("a game")
    (tmp_path / "two.jsonl").write_text('{"kind": "sliding", "tiles": [[1, 2], [0, 3]]}\n' * 2)
    (tmp_path / "game.toml").write_text('kind = "sliding"\n[look]\ntiles = "1 2/3 _"\nexample = "example.png"\n')


@pytest.mark.parametrize(
    "command",
    [
        "solve mine.png --picture mine.png",
        "solve mine.png --sheet here/new/../mine.png",
        "solve soft.png --picture mine.png",
        "solve hard.png --picture soft.png",
        "solve two.jsonl mine-2.png --picture mine.png",
        "solve mine.png --profile game.toml --picture example.png",
        "solve mine.png --picture new.png --sheet here/new.png",
        "solve two.jsonl --picture new.png --sheet new-2.png",
        "solve --url here --picture index.html",
        "detect mine.png mine-overlay.png --overlay here",
        "calibrate mine.png --box 0,0,500,500 --overlay soft.png",
        "calibrate mine.png --box 0,0,500,500 --name game.toml --overlay example.png",
    ],
)
def test_a_clash_is_refused_before_any_work(cli, shots, tmp_path, command):
    before = contents(tmp_path)
    done = cli(*command.split())
    assert (done.returncode, done.stdout) == (2, "") and "would write" in done.stderr
    assert contents(tmp_path) == before


def test_a_file_on_standard_input_is_an_input(shots, tmp_path):
    with (tmp_path / "mine.png").open("rb") as shot:
        command = [sys.executable, "-m", "autoplay", "solve", "-", "--picture", "mine.png"]
        done = subprocess.run(command, stdin=shot, cwd=tmp_path, capture_output=True, text=True)
    assert done.returncode == 2 and "standard input" in done.stderr
    assert (tmp_path / "mine.png").read_bytes() == samples.FIFTEEN.read_bytes()


def test_an_earlier_picture_is_replaced_and_a_number_that_is_not_reached_is_no_clash(cli, shots, tmp_path):
    shutil.copy(samples.FIGURE, tmp_path / "mine-2.png")
    assert cli("solve", "mine-2.png", "--picture", "mine.png").returncode == 0
    assert (tmp_path / "mine.png").read_bytes() != samples.FIFTEEN.read_bytes()


def test_each_image_gets_an_overlay_of_its_own(cli, tmp_path):
    names = ["a/x.png", "a/x-3.png", "b/x.png"]
    for name in names:
        (tmp_path / name).parent.mkdir(exist_ok=True)
        shutil.copy(samples.FIFTEEN, tmp_path / name)
    assert cli("detect", *names, "--overlay", "out").returncode == 0
    assert len(contents(tmp_path / "out")) == len(names)
