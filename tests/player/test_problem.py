"""A problem's archive holds the latest of a run, and nothing of the person."""

import io
import json
import weakref
import zipfile
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

from autoplay.core.gestures import Tap
from autoplay.core.messages import joined, msg
from autoplay.devices.simulated import Simulated
from autoplay.player.events import Found, Grabbed, Note, Performed
from autoplay.player.records import anonymous, problem
from autoplay.player.records.problem import Problem, archive
from autoplay.puzzles.reading import Refusal
from autoplay.storage import images
from autoplay.vision import privacy
from autoplay.wiring.observed import observed
from tests.faulty import Run, trapped

pytestmark = pytest.mark.quick


def contents(record):
    return {part.name: part.data for part in record.parts()}


@pytest.fixture
def person(monkeypatch, tmp_path):
    home = tmp_path / "my home"
    for name in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(name, str(home))
    monkeypatch.setenv("LOGNAME", "someone")
    monkeypatch.setenv("AUTOPLAY_BROWSER", "/opt/secret")
    monkeypatch.setattr(anonymous.socket, "gethostname", lambda: "desk-7.example")
    return home


def test_a_failed_run_gives_its_log_gestures_and_cropped_frames(monkeypatch):
    record, page = Problem(), trapped("tiles", deaf=True)
    with monkeypatch.context() as during_play:
        during_play.delattr(images, "encode")
        run = Run(page, device=observed(Simulated(page), record), listeners=[record])
    held = contents(record)
    frames = ["frame-0002.png", "frame-0002.json", "frame-0001.png", "frame-0001.json"]
    assert list(held) == ["format.json", "versions.json", "system.json", "log.txt", "gestures.jsonl", *frames]
    assert {"autoplay", "python", "numpy"} <= json.loads(held["versions.json"]).keys()
    assert held["log.txt"].decode().endswith(f"end, cleared 0 of 1: {run.summary.reason}\n")
    assert {"tap", "drag", "key"} <= {json.loads(line)["gesture"] for line in held["gestures.jsonl"].splitlines()}
    found = next(event for event in run.events if isinstance(event, Found))
    assert json.loads(held["frame-0001.json"])["tiles"] == found.reading.to_json()["tiles"]
    assert json.loads(held["frame-0002.json"])["status"] == "failed"
    first, last = (images.decode(held[f"frame-000{number}.png"]) for number in (1, 2))
    assert np.array_equal(found.reading.box.cut(first), found.reading.box.cut(found.frame))
    assert (first[:60] == privacy.GREY).all() and (last[:60] == privacy.GREY).all()


def test_the_archive_holds_just_the_parts_that_are_chosen():
    record = Problem()
    record.add_text("1 2 / 3 _", "solved")
    record.add_picture(np.zeros((9, 9, 3), np.uint8), Refusal("nothing like a puzzle"))
    chosen = [part for part in record.parts() if part.name.startswith(("text", "frame")) and ".png" not in part.name]
    with zipfile.ZipFile(io.BytesIO(archive(chosen))) as zipped:
        assert zipped.namelist() == ["text-0001.txt", "frame-0002.json"]
        assert zipped.read("text-0001.txt") == b"1 2 / 3 _"
        assert json.loads(zipped.read("frame-0002.json"))["reason"] == "nothing like a puzzle"


def test_a_frame_that_was_only_grabbed_is_not_kept():
    record, frame = Problem(), np.zeros((9, 9, 3), np.uint8)
    record(Grabbed(frame))
    watch = weakref.ref(frame)
    del frame
    assert watch() is None and not [name for name in contents(record) if "frame" in name]


def test_only_the_latest_is_kept_whichever_thread_tells_it(monkeypatch):
    monkeypatch.setattr(problem, "_MOST_PICTURE_BYTES", 1000)
    record = Problem()

    def tell(_):
        for number in range(2000):
            record(Note(f"note {number}"))
            record(Performed(Tap((number, 0))))
            record.add_picture(np.zeros((10, 10, 3), np.uint8), Refusal("blank"))

    with ThreadPoolExecutor(4) as threads:
        list(threads.map(tell, range(4)))
    record.add_text("1 2\n" * 10**6, "too long")
    held = contents(record)
    assert held["log.txt"].count(b"\n") == 2001 and held["log.txt"].endswith(b"too long\n")
    assert held["gestures.jsonl"].count(b"\n") == 5000 and len(held["text-8001.txt"]) < 201_000
    assert len([name for name in held if name.endswith(".png")]) == 3


@pytest.mark.parametrize(
    ("said", "kept"),
    [
        (
            "cannot open https://me:pw@games.example/a?token=1#b: refused",
            "cannot open https://games.example/a: refused",
        ),
        ("'http://games.example/?mail=a@b.example&key=1' is not", "'http://games.example/' is not"),
        ("at https://me:p?w@games.example", "at https://[left out]"),
        ("at me:pw@games.example/a or games.example/a?key=1", "at games.example/a or games.example/a"),
        ("at ws://127.0.0.1:9222/devtools/browser/0a1b", "at ws://127.0.0.1:9222"),
        (
            "/media/someone/disk of Someone, on desk-7 or desk-7.example",
            "/media/[user]/disk of [user], on [host] or [host]",
        ),
        ("AUTOPLAY_BROWSER is '/opt/secret'", "AUTOPLAY_BROWSER is [left out]"),
        ("did you mean 'pace'? # a -> b", "did you mean 'pace'? # a -> b"),
        (msg("cannot open {url}: {cause}", url="file:///a?name=two words", cause="no"), "cannot open file:///a: no"),
        (
            joined("; ", ["a", msg("covered by {window}", window=msg("{title!r}", title="a"))]),
            "a; covered by [left out]",
        ),
        (msg("no {title!r}; a list:{listing}", title="a", listing="\n  Bank"), "no [left out]; a list:[left out]"),
    ],
)
def test_what_is_private_is_left_out_of_the_log(person, said, kept):
    record = Problem()
    record.note_error(said)
    assert contents(record)["log.txt"].decode().endswith(f" error: {kept}\n")


def test_the_home_folder_is_in_no_part(person):
    record, said = Problem(), f"{person} or {str(person)!r} or {person.as_uri()}/game.html"
    record(Note(said))
    record.add_text(said, said)
    record.add_picture(np.zeros((9, 9, 3), np.uint8), Refusal(said))
    held = contents(record)
    for name in ("log.txt", "text-0001.txt", "frame-0002.json"):
        assert b"~ or '~' or file:" in held[name] and b"home" not in held[name]
