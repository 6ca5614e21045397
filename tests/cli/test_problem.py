"""`play` offers a problem's archive after a failure, and saves one when it is asked to."""

import io
import zipfile

import pytest
from typer.testing import CliRunner

from autoplay.cli import problem
from autoplay.cli.app import app
from autoplay.core.errors import BadInput, DesktopError, NoPuzzle
from autoplay.player.events import Summary
from autoplay.wiring import jobs

pytestmark = pytest.mark.quick
FAILED = Summary(reason="the game ignores input")
FAILURES = [(FAILED, 1), (NoPuzzle("the game ignores input"), 1), (DesktopError("the game ignores input"), 2)]
OTHERS = [(Summary(ok=True, reason="done"), 0), (Summary(stopped=True, reason="Esc"), 130), (BadInput("bad"), 2)]


@pytest.fixture
def play(monkeypatch, tmp_path):
    """In an empty folder, with a run that has the given ending."""
    (tmp_path / "work").mkdir()
    monkeypatch.chdir(tmp_path / "work")

    def run(ending, *words, typed=None):
        def job(target, options, profile, listener, dump, report):
            if isinstance(ending, Exception):
                raise ending
            listener(ending)
            return ending

        monkeypatch.setattr(jobs, "play", job)
        if typed is not None:
            monkeypatch.setattr(problem, "_can_ask", lambda: True)
        done = CliRunner().invoke(app, ["play", *words], input="y\n" if typed is None else typed)
        assert not done.stdout
        return done, {path.name: path.read_bytes() for path in (tmp_path / "work").iterdir()}

    return run


def log(data):
    return zipfile.ZipFile(io.BytesIO(data)).read("log.txt").decode()


@pytest.mark.parametrize(("ending", "status"), FAILURES)
def test_away_from_a_terminal_one_line_names_the_flag(play, ending, status):
    done, saved = play(ending)
    hint, reason = done.stderr.splitlines()
    assert (done.exit_code, saved) == (status, {}) and "--problem FILE" in hint and "ignores input" in reason


@pytest.mark.parametrize("typed", [None, "y\n"])
@pytest.mark.parametrize(("ending", "status"), OTHERS)
def test_nothing_is_offered_without_a_failure(play, ending, status, typed):
    done, saved = play(ending, typed=typed)
    assert (done.exit_code, saved) == (status, {}) and "archive" not in done.stderr


@pytest.mark.parametrize("typed", ["\n", "n\n", ""])
def test_a_terminal_lists_the_parts_and_the_default_is_no(play, typed):
    done, saved = play(FAILED, typed=typed)
    assert (done.exit_code, saved) == (1, {}) and "log.txt" in done.stderr and "[y/N]" in done.stderr


def test_a_yes_saves_it_over_no_earlier_one(play):
    play(FAILED, typed="y\n")
    done, saved = play(DesktopError("no display"), typed="Yes\n")
    assert done.exit_code == 2 and "ignores input" in log(saved["autoplay-problem.zip"])
    assert "error: no display" in log(saved["autoplay-problem-2.zip"])


@pytest.mark.parametrize(("ending", "status"), [*FAILURES, *OTHERS, (ZeroDivisionError("a bug"), 1)])
def test_the_flag_saves_it_however_the_run_ends(play, ending, status):
    done, saved = play(ending, "--problem", "run.zip")
    assert done.exit_code == status and str(getattr(ending, "reason", ending)) in log(saved["run.zip"])


@pytest.mark.parametrize(
    "words",
    [
        "--url index.html?level=2 --problem index.html",
        "--url . --problem index.html",
        "--profile game.toml --problem ./game.toml",
        "--dump out --problem out",
        "--report . --problem report.html",
        "--problem .",
    ],
)
def test_it_replaces_no_input_and_no_other_output(play, tmp_path, words):
    before = {"index.html": b"<p>", "game.toml": b'kind = "sliding"'}
    for name, data in before.items():
        (tmp_path / "work" / name).write_bytes(data)
    done, after = play(FAILED, *words.split())
    assert isinstance(done.exception, BadInput) and "--problem" in str(done.exception) and after == before
