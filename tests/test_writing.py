"""What `files.write` leaves on the disk."""

import os
import stat
import sys

import pytest

from autoplay import BadInput
from autoplay.storage import files

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="Windows has neither modes nor plain links")


def mode(path):
    return stat.S_IMODE(path.stat().st_mode)


def test_a_private_file_is_its_owners_alone_even_in_the_place_of_a_public_one(tmp_path):
    new, old = tmp_path / "new.png", tmp_path / "old.png"
    old.touch()
    old.chmod(0o644)
    for path in (new, old):
        files.write(path, b"picture", private=True)
        assert mode(path) == 0o600


def test_a_new_file_is_as_open_as_any_other(tmp_path):
    (tmp_path / "theirs").touch()
    files.write(tmp_path / "ours", b"")
    assert mode(tmp_path / "ours") == mode(tmp_path / "theirs")


def test_a_replaced_file_keeps_its_permissions_and_its_link(tmp_path):
    real, link = tmp_path / "real.toml", tmp_path / "link.toml"
    real.write_text("old")
    real.chmod(0o640)
    link.symlink_to(real)
    files.write(link, b"new")
    assert (link.is_symlink(), real.read_text(), mode(real)) == (True, "new", 0o640)


def test_a_pipe_is_not_replaced(tmp_path):
    os.mkfifo(tmp_path / "pipe")
    with pytest.raises(BadInput, match="not a plain file"):
        files.write(tmp_path / "pipe", b"")
    assert (tmp_path / "pipe").is_fifo()
