import numpy as np
import pytest

from autoplay import profiles
from autoplay.core.errors import BadInput
from autoplay.demo.strokes import StrokeGame
from autoplay.demo.tiles import TileGame
from autoplay.profiles import Button, Profile
from autoplay.puzzles import registry
from autoplay.storage.pictures import Pixels
from tests import samples


def fitting(title):
    return profiles.fitting([title], pytest.fail)


def chosen(title, game=None):
    return profiles.choose(fitting(title), (game or TileGame()).render(), registry.named(None))


def remember(title, game, **learned):
    profile, frame = Profile(window=profiles.pattern(title), **learned), game.render()
    profiles.note_colours(profile, registry.read(frame, registry.named(None), {}), frame)
    profiles.save(profile, path := profiles.home(None, title))
    return path


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("pase = 1", "unknown key 'pase'; did you mean 'pace'"),
        (
            'kind = "one-stroke"\n[look]\nnode = "#000000"\nline = "#111111"\ntwise = "#ff0000"',
            "'look.twise'; did you mean 'twice'",
        ),
        ("format = 4", "upgrade autoplay"),
        ('format = "2"', "format must be a number"),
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
    profiles.save(
        Profile(window=profiles.pattern(title), pace=0.1, buttons=[button], way_in=[button]), profiles.home(None, title)
    )
    (loaded,) = fitting("一笔画 [BETA] 第 12 关").values()
    assert (loaded.format, loaded.pace, loaded.buttons[0].at, loaded.way_in[0].spot) == (3, 0.1, (1, 2), (3, 4))
    assert np.array_equal(loaded.buttons[0].picture.frame, pixels)
    assert not fitting("another game")


def test_shipped_profiles_open_and_yield_to_the_users():
    shipped = chosen("Fifteen")
    assert profiles.load(shipped).runs
    assert profiles.load(chosen("Taquin")).control == "click"
    profiles.save(Profile(window="Fifteen", runs=False), profiles.home(shipped, "Fifteen"))
    assert profiles.load(chosen("Fifteen")).runs is False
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


def test_format_2_opens_whole():
    profile = profiles.load(samples.FIXTURES / "formats" / "sliding-2.toml")
    assert (profile.window, profile.goal, profile.colours) == ("Level # of #", "snake", ["#f4eee4 #c8825a"])
    look = profiles.load(samples.FIXTURES / "formats" / "klotski-2.toml").look
    assert (look.layout().blocks, look.target, look.exit, look.at) == (("AB", "A."), "B", (1, 1), (30, 50))


def test_a_number_sign_saved_in_format_1_is_still_that_sign():
    profiles.folder().mkdir(parents=True)
    path = profiles.path_for("old")
    path.write_text('format = 1\nwindow = "Puzzle #* [#*]"')
    for _ in ("as it was stored", "saved again"):
        assert list(fitting("Puzzle #7 #")) == [path] and not fitting("Puzzle 77 #") and not fitting("Puzzle #7 7")
        profiles.save(profiles.load(path), path)


@pytest.mark.parametrize(
    ("title", "fits"),
    [
        ("8 Puzzle - Chromium", True),
        ("8\xa0Puzzle - Chromium", True),
        ("Jigsaw Puzzle - Chromium", False),
        ("15 Puzzle - Chromium - Help", False),
    ],
)
def test_a_number_in_a_title_stands_only_for_numbers(title, fits):
    remember("15 Puzzle - Chromium", TileGame())
    assert bool(fitting(title)) == fits


@pytest.mark.parametrize("game", [TileGame, StrokeGame])
def test_games_of_one_title_are_told_apart_at_any_level_and_zoom(game):
    paths = {skin: remember("15 Puzzle", game(skin, seed=1)) for skin in ("night", "paper")}
    assert paths["night"] != paths["paper"]
    for skin, path in paths.items():
        assert chosen("15 Puzzle", game(skin, seed=2, zoom=1.4, first=1)) == path
    assert chosen("15 Puzzle", game("mint")) is None


def test_a_slip_stops_its_own_game_and_is_mentioned_to_others():
    path = remember("My game", TileGame())
    path.write_text(path.read_text() + "pace = \n")
    with pytest.raises(BadInput, match=r"my-game\.toml: it is not valid TOML"):
        fitting("My game")
    warnings = []
    assert profiles.fitting(["Fifteen"], warnings.append) and "my-game.toml" in warnings[0]


def test_list_show_and_forget(cli):
    button = Button(at=(1, 2), spot=(3, 4), window_size=(5, 6), picture=Pixels(np.zeros((9, 9, 3), np.uint8)))
    remember("Mine", TileGame(), kind="sliding", control="swipe", buttons=[button])
    before = set(profiles.folder().iterdir())
    remember("Mine", TileGame("mint"), buttons=[button])
    rows = {row.split()[0]: row for row in cli("profiles").stdout.splitlines()}
    assert "swipe" in rows["mine"] and "shipped" in rows["fifteen"] and "swipe" not in rows["mine-2"]
    assert 'control = "swipe"' in cli("profiles", "show", "mine").stdout
    assert cli("profiles", "forget", "mine-2").returncode == 0 and set(profiles.folder().iterdir()) == before
    for name, message in {"mine-2": "there is no profile", "fifteen": "comes with autoplay"}.items():
        refused = cli("profiles", "forget", name)
        assert refused.returncode == 2 and message in refused.stderr
