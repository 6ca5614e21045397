import numpy as np
import pytest

from autoplay import profiles
from autoplay.errors import BadInput
from autoplay.pictures import Pixels
from autoplay.profiles import Button, Profile
from tests import samples


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("pase = 1", "unknown key 'pase'; did you mean 'pace'"),
        (
            'kind = "one-stroke"\n[look]\nnode = "#000000"\nline = "#111111"\ntwise = "#ff0000"',
            "'look.twise'; did you mean 'twice'",
        ),
        ("format = 2", "upgrade autoplay"),
        ("pace = -1", "pace: Input should be greater"),
        ('kind = "sliding"\ncontrol = "trace"', "'trace' is not one of hover"),
        ('next = ["clik:1,2"]', "not an action"),
        ("pace = ", "not valid TOML"),
        ('kind = "sliding"\n[look]\ntiles = "1 2/3 _"\nexample = "gone.png"', "gone.png: cannot be opened"),
    ],
)
def test_faults_are_named(text, message, tmp_path):
    (path := tmp_path / "game.toml").write_text(text)
    with pytest.raises(BadInput, match=message):
        profiles.load(path)


def test_a_saved_profile_is_found_by_title_and_opens_whole():
    pixels = np.arange(300, dtype=np.uint8).reshape(10, 10, 3)
    button = Button(at=(1, 2), spot=(3, 4), window_size=(5, 6), picture=Pixels(pixels))
    title = "一笔画 [beta] 第 3 关"
    profiles.save(Profile(window=profiles.pattern(title), pace=0.1, buttons=[button]), profiles.home(None, title))
    loaded = profiles.load(profiles.locate(None, "一笔画 [BETA] 第 12 关"))
    assert (loaded.format, loaded.pace, loaded.buttons[0].at) == (1, 0.1, (1, 2))
    assert np.array_equal(loaded.buttons[0].picture.frame, pixels)
    assert profiles.locate(None, "another game") is None


def test_shipped_profiles_open_and_yield_to_the_users():
    shipped = profiles.locate(None, "Fifteen")
    assert profiles.load(shipped).runs
    assert profiles.load(profiles.locate(None, "Taquin")).control == "click"
    profiles.save(Profile(window="Fifteen", runs=False), profiles.home(shipped, "Fifteen"))
    assert profiles.load(profiles.locate(None, "Fifteen")).runs is False
    assert profiles.load(shipped).runs


def test_format_1_opens_whole():
    sliding, figure = (
        profiles.load(samples.FIXTURES / "formats" / f"{name}-1.toml") for name in ("sliding", "one-stroke")
    )
    assert (sliding.control, sliding.runs, sliding.pace, sliding.next, sliding.reset) == (
        "click",
        True,
        0.05,
        ["key:n"],
        ["click:5,6", "wait:1"],
    )
    assert (sliding.look.board().tiles[0], sliding.look.example.frame.shape, sliding.buttons[0].spot) == (
        (1, 2),
        (40, 40, 3),
        (20, 20),
    )
    assert (figure.look.node, figure.look.line, figure.look.twice, figure.look.tolerance) == (
        "#102030",
        "#405060",
        "#ff0000",
        12,
    )
