import subprocess
import sys

import pytest

import autoplay
from autoplay.core.errors import BadInput
from autoplay.devices.browser import addresses


@pytest.mark.parametrize(
    ("typed", "url"),
    [
        (" https://games.example/15?level=2 ", "https://games.example/15?level=2"),
        ("games.example/play.html", "https://games.example/play.html"),
        ("localhost:8000", "http://localhost:8000"),
        ("127.0.0.1:8000/#a", "http://127.0.0.1:8000/#a"),
        ("my game", "HERE/my%20game/index.html"),
        ("my game/index.html?level=2#top", "HERE/my%20game/index.html?level=2#top"),
    ],
)
def test_pages_as_people_type_them(typed, url, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "my game").mkdir()
    (tmp_path / "my game" / "index.html").touch()
    assert addresses.page_url(typed) == url.replace("HERE", tmp_path.as_uri())


@pytest.mark.parametrize(
    "typed", ["", "gaem.html", "games/x.html", "javascript:go()", "chrome://flags", "http://", "http://a:b"]
)
def test_what_is_no_page_is_refused(typed):
    with pytest.raises(BadInput):
        addresses.page_url(typed)


@pytest.mark.parametrize("typed", ["9222", "127.0.0.1:9222", "http://127.0.0.1:9222"])
def test_devtools_addresses(typed):
    assert addresses.devtools_url(typed) == "http://127.0.0.1:9222"


def test_sites():
    assert addresses.site("http://www.Games.example/a") == addresses.site("https://me:pw@games.example/b?c")
    assert addresses.site("https://games.example") != addresses.site("https://games.example@shop.example")
    assert addresses.site("http://127.0.0.1:81") != addresses.site("http://127.0.0.1:82")


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ({"url": "a.example", "android": True}, "--url or --android, not both"),
        ({"url": "a.example", "window": "a"}, "--window or --url, not both"),
        ({"browser": "9222", "region": (0, 0, 9, 9)}, "--region or --browser, not both"),
        ({"headless": True}, "go with --url"),
        ({"serial": "R58M"}, "goes with --android"),
    ],
)
def test_targets_that_contradict_each_other(arguments, words):
    with pytest.raises(BadInput, match=words):
        autoplay.play(**arguments)


def test_without_the_extra_only_the_browser_is_missing():
    def run(*words):
        script = "import sys; sys.modules['playwright'] = None; from autoplay.cli import main; main()"
        return subprocess.run([sys.executable, "-c", script, *words], capture_output=True, text=True)

    refused = run("play", "--url", "a.example")
    assert refused.returncode == 2 and 'pip install ".[browser]"' in refused.stderr
    assert run("solve", "1 2 3 / 4 _ 6 / 7 5 8").returncode == 0
    assert "display" in run("play").stderr
