"""Saving a profile changes what was learned, and nothing else that its user wrote."""

import numpy as np
import pytest

from autoplay import BadInput, profiles
from autoplay.profiles import Button
from autoplay.storage import images
from autoplay.storage.pictures import Pixels

WRITTEN = """\
# My notes on this game.
window   = 'Puzzle'   # as the tab calls it
format = 3
pace = 0.50  # slower than it needs
kind = "sliding"
next = [
    "key:n",   # a new game
    "wait:1",  # its animation
]

# Taken at night.
[look]
example = "my example.png"  # cropped
tiles = "1 2 / 3 _"

# The green one.
[[buttons]]
at = [1, 2]  # its middle
spot = [3, 4]
window_size = [5, 6]
picture = "my example.png"
"""


@pytest.fixture
def path(tmp_path):
    images.save(tmp_path / "my example.png", [np.zeros((40, 40, 3), np.uint8)])
    (tmp_path / "game.toml").write_text(WRITTEN)
    return tmp_path / "game.toml"


def save_with(path, **learned):
    profile = profiles.load(path).model_copy(update=learned)
    profiles.save(profile, path)
    assert profiles.load(path).model_dump() == profile.model_dump()
    return path.read_bytes().decode()


@pytest.mark.parametrize("newline", ["\n", "\r\n"])
def test_only_the_value_that_changed_is_rewritten(path, newline):
    path.write_text(WRITTEN, newline=newline)
    assert save_with(path, pace=0.25) == WRITTEN.replace("0.50", "0.25").replace("\n", newline)
    assert sorted(file.name for file in path.parent.iterdir()) == ["game.toml", "my example.png"]


def test_what_is_added_leaves_every_line_in_its_order_and_each_comment_above_its_table(path):
    known = profiles.load(path)
    button = Button(at=(7, 8), spot=(1, 1), window_size=(5, 6), picture=Pixels(np.ones((9, 9, 3), np.uint8)))
    saved = save_with(path, control="click", next=[*known.next, "key:y"], buttons=[*known.buttons, button])
    lines = iter(saved.splitlines())
    assert all(line in lines for line in WRITTEN.splitlines()), saved
    assert "# Taken at night.\n[look]" in saved and "# The green one.\n[[buttons]]" in saved, saved


def test_comments_outlive_the_values_that_go(path):
    saved = save_with(path, pace=None, look=None, buttons=[], next=["wait:1"])
    comments = [line[line.index("#") :] for line in WRITTEN.splitlines() if "#" in line]
    assert [comment for comment in comments if comment not in saved] == []


def test_comments_outlive_the_move_from_format_1(path):
    path.write_text('# Mine.\nwindow = "Puzzle #*"  # any number\n\n# The end.\n')
    saved = save_with(path)
    assert saved.startswith('# Mine.\nwindow = "Puzzle [#]*"  # any number\n') and "# The end." in saved
    assert "format = 3" in saved


def test_a_profile_of_format_2_changes_only_its_number(path):
    path.write_text(WRITTEN.replace("format = 3", "format = 2"))
    assert save_with(path) == WRITTEN


def test_inline_tables_and_dotted_keys_are_edited_where_they_are(path):
    path.write_text('format = 2\nkind = "one-stroke"\nlook.node = "#000000"  # black\nlook.line = "#111111"\n')
    look = profiles.load(path).look.model_copy(update={"node": "#010101", "twice": "#ff0000"})
    assert 'look.node = "#010101"  # black\n' in save_with(path, look=look, pace=1.0)
    path.write_text('format = 2\nkind = "one-stroke"\nlook = {node = "#000000", line = "#111111"}  # mine\n')
    assert "}  # mine\n" in save_with(path, look=look, pace=1.0)


def test_a_file_that_is_being_edited_is_not_overwritten(path):
    profile = profiles.load(path)
    path.write_text(WRITTEN + "at = \n")
    with pytest.raises(BadInput, match="not valid TOML"):
        profiles.save(profile, path)
    assert path.read_text() == WRITTEN + "at = \n"
