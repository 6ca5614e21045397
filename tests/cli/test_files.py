"""The commands that need no display."""

import json
import re
import shutil
import subprocess
import sys

import numpy as np
import pytest
from PIL import Image
from typer.testing import CliRunner

from autoplay.cli.app import app
from tests import samples


def lines(done):
    return [json.loads(line) for line in done.stdout.splitlines()]


def test_detect_prints_a_line_for_each_image_whatever_is_wrong_with_it(cli, tmp_path):
    (tmp_path / "empty.png").touch()
    done = cli("detect", samples.FIFTEEN, "empty.png", "gone.png", samples.SIXTEEN, samples.FIGURE, "--overlay", "out")
    assert ([line["kind"] for line in lines(done)], done.returncode) == (
        ["sliding", "none", "none", "none", "one-stroke"],
        2,
    )
    assert "empty.png: the file is empty" in done.stderr and "gone.png" in done.stderr
    assert len(list((tmp_path / "out").iterdir())) == 3
    assert [
        cli("detect", *words).returncode for words in ([samples.FIFTEEN], [samples.FIFTEEN, "--kind", "one-stroke"], [])
    ] == [0, 1, 2]


def test_folders_wildcards_and_a_console_that_is_not_utf_8(cli, tmp_path):
    (tmp_path / "截图").mkdir()
    for name in ("b.png", "a.png"):
        shutil.copy(samples.FIFTEEN, tmp_path / "截图" / name)
    done = cli("detect", "截图", "截图/b*.png", "没有.png", env={"PYTHONIOENCODING": "cp437"})
    assert [line["file"][-5:] for line in lines(done)] == ["a.png", "b.png", "b.png", "有.png"]
    assert cli("solve", "-", stdin="甲-乙", env={"PYTHONIOENCODING": "cp437"}).stdout == "\\u7532 -> \\u4e59\n"


def test_solve_takes_dumps_screenshots_and_standard_input(cli):
    done = cli(
        "solve",
        "--json",
        samples.FIGURE,
        samples.FIGURE.with_suffix(".json"),
        "-",
        samples.SIXTEEN,
        stdin="1-2 1-3 1-4",
    )
    assert ([line["solvable"] for line in lines(done)], done.returncode) == ([True, True, False, None], 1)


def test_steps_for_a_person_and_pictures(cli, tmp_path):
    assert "1. 5 up, 8 left" in cli("solve", "-", "--picture", "slides.gif", stdin="1 2 3/4 _ 6/7 5 8").stdout
    assert cli("solve", "-", "--picture", "stroke.png", stdin="1->2, 2-3 x2, 2-3, 3-3").stdout.startswith("1 -> 2 -> 3")
    with Image.open(tmp_path / "slides.gif") as slides, Image.open(tmp_path / "stroke.png") as stroke:
        assert (slides.n_frames, stroke.size) == (3, (720, 720))


@pytest.mark.parametrize(
    "words", [["1 2 3 / 4 _ 6 / 7 5 8"], ["1", "2", "3", "4", "0", "6", "7", "5", "8"], ["123406758"]]
)
def test_a_puzzle_as_an_argument(cli, words):
    done = cli("solve", *words)
    assert "2 moves, or 2 clicks" in done.stdout and "Understood: a 3x3 sliding board." in done.stderr


def test_what_was_understood_and_passed_over_is_said(cli):
    said = cli("solve", "-", stdin="My house\nA-B, B->C, C-A x2").stderr
    assert "line 1 is taken as a title: 'My house'" in said
    assert "3 lines between 3 nodes, 1 one-way, 1 drawn more than once" in said


@pytest.mark.parametrize("name", ["level-1", "my board.txt", "x" * 5000])
def test_a_missing_file_is_no_puzzle(cli, name):
    done = cli("solve", name)
    assert (done.returncode, done.stdout) == (2, "") and "cannot be opened" in done.stderr


def test_the_fewest_clicks_are_listed_as_clicks(cli):
    said = cli("solve", "_ 1 2 / 4 5 3 / 7 8 6", "--fewest", "clicks").stdout
    assert "2 clicks, which make 4 moves; proved fewest" in said and said.endswith("1. 2 left, 6 up\n")


def test_a_screenshots_solution_is_drawn_on_it(cli, tmp_path):
    assert cli("solve", samples.FIGURE, "--picture", "on.png", "--sheet", "sheet.png").returncode == 0
    with Image.open(tmp_path / "on.png") as drawn, Image.open(samples.FIGURE) as original:
        unchanged = (np.asarray(drawn) == np.asarray(original.convert("RGB"))).all(axis=2).mean()
    assert 0.8 < unchanged < 0.99 and (tmp_path / "sheet.png").exists()


@pytest.mark.skipif(sys.platform != "linux", reason="it needs /dev/full")
@pytest.mark.parametrize(
    ("command", "status", "message"),
    [
        ("solve 1-2 >/dev/full", 2, "No space left"),
        ("--help >/dev/full", 2, "No space left"),
        ("solve 1-2 2>/dev/full", 2, ""),
        ("solve 1-2 >&- 2>&-", 0, ""),
        ("solve - <&-", 2, "standard input: it is closed"),
        (f"solve 1-2 --profile {'x' * 300}", 2, "there is no profile"),
        ("solve", 2, "or else --clipboard"),
        ("solve 1-2 --window game", 2, "or else --clipboard"),
        (f"solve 1-2 --picture {'x' * 300}.png", 2, "too long"),
    ],
    ids=lambda value: str(value)[:24],
)
def test_full_and_closed_streams_and_overlong_names(tmp_path, command, status, message):
    done = subprocess.run(
        ["sh", "-c", f'"$0" -m autoplay {command}', sys.executable], capture_output=True, text=True, cwd=tmp_path
    )
    assert done.returncode == status and message in done.stderr
    assert "Traceback" not in done.stderr and "Exception" not in done.stderr


@pytest.mark.parametrize("command", ["demo", "play", "detect", "solve", "calibrate", "windows", "doctor", "profiles"])
def test_each_help_has_an_example_and_no_type_names(command):
    text = CliRunner().invoke(app, [command, "--help"]).output
    assert f"Example: autoplay {command}" in text and not re.search(r"list\[|<str|<path|<bool|\(s\)", text)


@pytest.mark.parametrize(
    ("words", "needed", "needless"),
    [
        (["--help"], "typer", {"numpy", "pydantic", "rich"}),
        (["detect", samples.FIFTEEN], "onnxruntime", {"scipy", "autoplay.player.session"}),
        (["solve", samples.FIGURE], "onnxruntime", {"autoplay.player"}),
        (
            ["solve", "8 6 7 / 2 5 4 / 3 _ 1"],
            "numpy",
            {"onnxruntime", "scipy", "chardet", "autoplay.profiles", "pyperclip"},
        ),
    ],
)
def test_a_command_imports_only_what_it_needs(cli, words, needed, needless):
    done = cli(*words, env={"PYTHONPROFILEIMPORTTIME": "1"})
    loaded = {line.rpartition("|")[2].strip() for line in done.stderr.splitlines()}
    assert done.returncode == 0 and needed in loaded
    assert not loaded & {"numba", "pyautogui", "mss", "tkinter", "Xlib", *needless}


def test_a_missing_libgl_says_what_to_install(cli, tmp_path):
    (tmp_path / "cv2.py").write_text("raise ImportError('libGL.so.1: cannot open shared object file')")
    done = cli("demo", env={"PYTHONPATH": str(tmp_path)})
    assert done.returncode == 2 and "apt install libgl1" in done.stderr


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux can be without a display")
@pytest.mark.parametrize(
    "words", [["play"], ["windows"], ["doctor"], ["demo", "--open"], ["calibrate", "--window", "game"]]
)
def test_with_no_display_each_command_says_so(cli, words):
    done = cli(*words)
    assert done.returncode == 2 and "DISPLAY is not set" in done.stdout + done.stderr


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux can be without a display")
def test_the_demo_with_no_display(cli, tmp_path):
    done = cli("demo")
    assert (done.returncode, done.stdout, done.stderr.count("  cleared")) == (
        0,
        "",
        14,
    ) and "rendered frames" in done.stderr
    with Image.open(tmp_path / "autoplay-demo.gif") as animation:
        assert animation.n_frames > 50
