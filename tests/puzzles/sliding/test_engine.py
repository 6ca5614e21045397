"""The engine's process, through the command line and from empty caches."""

import json
import os
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest

from autoplay.puzzles.effort import Effort
from autoplay.puzzles.registry import KINDS
from autoplay.puzzles.sliding.rules import Sliding
from autoplay.puzzles.sliding.solve import answer, engine

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="it looks for processes in /proc")

BOARD = "4 9 8 1 7 / 5 3 _ 6 2"  # too large for the plain proof, and in need of no stored table
HARD = "0 15 8 3 / 12 11 7 4 / 14 10 6 5 / 9 13 2 1"


def engines(mark):
    """The ids of the engines whose environment holds this text."""
    found = []
    for process in Path("/proc").glob("[0-9]*"):
        try:
            if b"solve.server" in (process / "cmdline").read_bytes() and mark in (process / "environ").read_text():
                found.append(int(process.name))
        except OSError:
            continue
    return found


def until(condition):
    deadline = time.monotonic() + 240
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.05)


@pytest.fixture
def cold(tmp_path):
    yield {"XDG_CACHE_HOME": str(tmp_path / "cache"), "NUMBA_CACHE_DIR": str(tmp_path / "numba")}
    for process in engines(str(tmp_path)):
        os.kill(process, signal.SIGKILL)


def start(words, env):
    command = [sys.executable, "-m", "autoplay", *words]
    return subprocess.Popen(command, env=os.environ | env, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True)


def test_a_first_run_answers_at_once_and_leaves_its_work_to_the_next(cli, cold, tmp_path):
    mark = tmp_path / "cache" / "autoplay" / "compiled"
    first = cli("solve", "--json", BOARD, env=cold)
    assert json.loads(first.stdout)["solvable"] and "in the background" in first.stderr
    assert not mark.exists() and len(engines(str(tmp_path))) == 1
    builder = engines(str(tmp_path))
    until(lambda: (mark.parent / "lock").exists())
    assert cli("solve", BOARD, env=cold).returncode == 0
    until(lambda: engines(str(tmp_path)) in (builder, []))  # the second does not compile too

    until(lambda: not engines(str(tmp_path)))
    later = cli("solve", "--json", BOARD, env=cold)
    assert json.loads(later.stdout)["optimal"] and later.stderr == ""
    assert "compiling" not in cli("solve", "--optimal", BOARD, env=cold).stderr
    until(lambda: not engines(str(tmp_path)))


def test_a_proof_waits_and_says_why_and_can_be_stopped(cold, tmp_path):
    with start(["solve", "--optimal", BOARD], cold) as run:
        assert any("compiling" in line for line in run.stderr)
        run.send_signal(signal.SIGINT)
        assert run.wait(60) == 130 and "Traceback" not in run.stderr.read()
    assert not (tmp_path / "cache" / "autoplay" / "compiled").exists()  # so it did not wait for the end


def test_a_killed_run_leaves_no_search_behind(tmp_path):
    with start(["solve", "--optimal", "--fewest", "clicks", HARD], {"MARK": str(tmp_path)}) as run:
        assert any("proving" in line for line in run.stderr) and engines(str(tmp_path))
        run.kill()
    until(lambda: not engines(str(tmp_path)))


def test_a_small_board_starts_no_engine(cli, cold, tmp_path):
    done = cli("solve", "--json", "8 6 7 / 2 5 4 / 3 _ 1", env=cold)
    solution = json.loads(done.stdout)
    assert (len(solution["moves"]), solution["optimal"]) == (31, True)
    assert not engines(str(tmp_path)) and not (tmp_path / "cache").exists()


def test_without_numba_it_still_solves_and_says_why_it_cannot_prove(cli, tmp_path):
    (tmp_path / "broken").mkdir()
    (tmp_path / "broken" / "numba.py").write_text("raise ImportError('NumPy is too new')")
    broken = {"PYTHONPATH": str(tmp_path / "broken")}
    assert json.loads(cli("solve", "--json", BOARD, env=broken).stdout)["solvable"]
    done = cli("solve", "--optimal", BOARD, env=broken)
    assert done.returncode == 2 and "NumPy is too new" in done.stderr


def test_an_engine_that_is_killed_is_replaced(monkeypatch):
    monkeypatch.setattr(engine, "_engines", {})
    puzzle = Sliding(tiles=[[4, 9, 8, 1, 7], [5, 3, 0, 6, 2]])
    shortest = KINDS["sliding"].answer(puzzle, Effort(optimal=True)).moves
    first = engine.engine()
    first._process.kill()
    until(lambda: first.fault)
    assert len(KINDS["sliding"].answer(puzzle, Effort(optimal=True)).moves) == len(shortest)
    engine.engine()._process.kill()


def test_a_level_in_play_does_not_wait_even_for_loading(monkeypatch):
    class Loading(engine.Engine):
        def _hear(self, news):
            """It never becomes ready."""

    loading = Loading()
    monkeypatch.setattr(loading, "has_only_to_load", lambda layout: True)
    monkeypatch.setattr(answer, "engine", lambda: loading)
    puzzle = Sliding(tiles=[[4, 9, 8, 1, 7], [5, 3, 0, 6, 2]])
    solution = KINDS["sliding"].answer(puzzle, Effort(is_urgent=True))
    loading._process.kill()
    assert solution.moves and not solution.optimal


def test_a_cache_that_cannot_be_written_is_named_and_nothing_is_left_running(cli, cold, tmp_path):
    (tmp_path / "cache").write_text("a file in the folder's place")
    done = cli("solve", BOARD, env=cold)
    assert done.returncode == 0 and "not kept between runs" in done.stderr
    until(lambda: not engines(str(tmp_path)))
    assert not list(tmp_path.rglob("layers.advance*"))
