"""Where a browser of ours keeps a site's data, and what we set there."""

import json
import stat
import sys
from pathlib import Path

import pytest

from autoplay import BadInput
from autoplay.devices.browser import addresses, privacy, storage

linux = pytest.mark.skipif(sys.platform != "linux", reason="snaps, and modes")


@pytest.fixture
def programs(tmp_path, monkeypatch):
    """As Ubuntu lays them out."""
    monkeypatch.setenv("HOME", str(tmp_path))
    (tmp_path / "snap-bin").mkdir()
    (tmp_path / "snap-bin/snap").touch()
    (tmp_path / "chromium").symlink_to(tmp_path / "snap-bin/snap")
    (tmp_path / "x-www-browser").symlink_to("chromium")
    (tmp_path / "chromium-browser").write_text('#!/bin/sh\nset -e\nexec /snap/bin/chromium "$@"\n')
    return tmp_path


@linux
@pytest.mark.parametrize("name", ["chromium", "x-www-browser", "chromium-browser"])
def test_a_snap_gets_a_folder_that_it_may_use_with_the_progress_so_far(programs, name):
    with storage.opened("games.example", "chrome") as usual:
        (usual / "progress").write_text("level 7")
    with storage.opened("games.example", str(programs / name)) as folder:
        assert folder == Path.home() / "snap/chromium/common/autoplay/games.example"
        assert (folder / "progress").read_text() == "level 7"
        (folder / "progress").write_text("level 8")
    with storage.opened("games.example", str(programs / name)) as folder:
        assert [(place / "progress").read_text() for place in (usual, folder)] == ["level 7", "level 8"]


@linux
def test_the_folder_is_its_owners_alone_even_if_it_was_not():
    with storage.opened("games.example", "chrome") as folder:
        folder.chmod(0o755)
    with storage.opened("games.example", "chrome"):
        assert stat.S_IMODE(folder.stat().st_mode) == 0o700


def test_the_browsers_other_settings_stay(tmp_path):
    (tmp_path / "Default").mkdir()
    (tmp_path / "Default/Preferences").write_text('{"translate": {"enabled": true, "recent": "fr"}, "zoom": 2}')
    (tmp_path / "Local State").write_text("{cut off")
    privacy.write_settings(tmp_path)
    settings = json.loads((tmp_path / "Default/Preferences").read_text())
    assert (settings["translate"], settings["zoom"]) == ({"enabled": False, "recent": "fr"}, 2)


@pytest.mark.parametrize("name", ["game.swf", "https://games.example/Game.SWF?level=1"])
def test_a_flash_game_is_sent_to_ruffle(name):
    with pytest.raises(BadInput, match="plays in Ruffle"):
        addresses.page_url(name)
