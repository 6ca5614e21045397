"""`solve` on what is copied, and on a live game."""

import json
import subprocess

import pytest

from autoplay import BadInput, DesktopError
from autoplay.cli import clipboard
from autoplay.storage import images
from tests import samples

TILES = "1 2 3 / 4 _ 6 / 7 5 8"


@pytest.fixture
def copy(unmanaged):
    def put(data, target="UTF8_STRING"):
        owner = unmanaged.start("xclip", "-quiet", "-selection", "clipboard", "-t", target, stdin=subprocess.PIPE)
        owner.stdin.buffer.write(data)
        owner.stdin.close()
        paste = ["xclip", "-selection", "clipboard", "-t", target, "-o"]
        unmanaged.until(lambda: subprocess.run(paste, capture_output=True).stdout == data)

    return put


def test_text_files_and_pictures_are_taken_from_the_clipboard(copy, cli, tmp_path):
    with pytest.raises(BadInput, match="holds no picture, file or text"):
        clipboard.copied()
    copy(TILES.encode())
    assert json.loads(cli("solve", "--clipboard", "--json").stdout)["moves"] == [5, 8]

    copy(samples.FIGURE.read_bytes(), "image/png")
    assert cli("solve", "--clipboard", "--picture", "out.html").returncode == 0
    assert "data:image/webp" in (tmp_path / "out.html").read_text(encoding="utf-8")
    copy(samples.FIGURE.read_bytes()[:3000], "image/png")
    with pytest.raises(BadInput, match="picture on the clipboard cannot be read"):
        clipboard.copied()

    (shot := tmp_path / "第 1 关.png").write_bytes(samples.FIGURE.read_bytes())
    copy(f"x-special/nautilus-clipboard\ncopy\n{shot.as_uri()}\r\n{samples.FIFTEEN}\n".encode())
    assert clipboard.copied() == [str(shot), str(samples.FIFTEEN)]
    assert "over the input" in cli("solve", "--clipboard", "--picture", shot).stderr


@pytest.mark.parametrize(("display", "advice"), [("DISPLAY", "xclip"), ("WAYLAND_DISPLAY", "wl-clipboard")])
def test_a_missing_tool_is_named(monkeypatch, tmp_path, display, advice):
    with pytest.raises(DesktopError, match="DISPLAY is not set"):
        clipboard.copied()
    monkeypatch.setenv(display, "unused")
    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.setattr(clipboard.pyperclip, "paste", clipboard.pyperclip.determine_clipboard()[1])
    with pytest.raises(DesktopError, match=f"apt install {advice}"):
        clipboard.copied()


def test_a_live_game_is_solved_untouched_and_drawn_without_its_neighbour(live, cli, tmp_path):
    _, game = live.fifteen("3x3:8,6,7,2,5,4,3,0,1")
    live.start("xev", "-geometry", "200x200+500+300")
    other = live.window("Event Tester")
    live.system.bring_forward(game.handle)
    both, pointer = game.box.joined(other.box).grown(4), live.system.pointer()
    done = cli("solve", "--region", ",".join(map(str, both.rounded())), "--json", "--picture", "out.bmp")
    assert len(json.loads(done.stdout)["moves"]) == 31 and live.system.pointer() == pointer
    picture = images.load(tmp_path / "out.bmp")
    assert picture.shape[1] == both.width and (other.box.shifted((-both.x, -both.y)).cut(picture) == 128).all()
