"""Skins that are not read on sight, and are after calibrating."""

import json
from dataclasses import replace

import pytest

import autoplay
from autoplay import profiles
from autoplay.demo.blocks import LAYOUTS
from autoplay.storage import images
from calibration.capture_fixtures import board_answer, box_answer, figure_answer
from calibration.scoring import verdict
from tests.blocks import SHORT, Blocks, Striped, TopExit
from tests.faulty import Letters, Run, Strokes


def ghost(**options):
    """Lines five levels from the page's colour, in one channel."""
    game = Strokes(skin="paper", **options)
    game.skin = replace(game.skin, quiet=(242, 252, 255), piece=(247, 240, 255))
    return game


def test_letter_tiles_are_rescued_at_any_size_and_can_be_played(cli, tmp_path):
    images.save(tmp_path / "letters.png", [(game := Letters(first=1)).render()])
    assert cli("detect", "letters.png").returncode == 1
    typed = " / ".join(" ".join(str(tile or "_") for tile in row) for row in board_answer(game)["tiles"])
    assert (
        cli("calibrate", "letters.png", "--box", "52,118,419,423", "--tiles", typed, "--next", "key:enter").returncode
        == 0
    )
    for zoom in (0.6, 1, 1.5):
        (later := Letters(first=1, zoom=zoom)).deal()
        assert verdict(board_answer(later), autoplay.read(later.render(), profile="letters").to_json()) == "exact"
    with pytest.raises(autoplay.NoPuzzle):
        autoplay.read(Letters(first=2).render(), profile="letters")
    profile = profiles.load(profiles.locate("letters"))
    assert profile.next == ["key:enter"] and Run(Letters(first=1, zoom=0.8), profile).summary.ok


def test_ghost_lines_are_rescued_at_any_size(cli, tmp_path):
    images.save(tmp_path / "ghost.png", [ghost(first=2).render()])
    assert cli("detect", "ghost.png").returncode == 1
    done = cli("calibrate", "ghost.png", "--box=50,120,420,420", "--node=82,142", "--line=160,142", "--twice=260,230")
    assert done.returncode == 0, done.stderr
    for zoom, level in ((0.7, 1), (1, 2), (1.6, 3)):
        later = ghost(first=level, zoom=zoom)
        assert verdict(figure_answer(later), autoplay.read(later.render(), profile="ghost").to_json()) == "exact"


def box_flag(game):
    """A little off, as by hand."""
    return "--box=" + ",".join(map(str, game.board.shifted((2, -2)).grown(1).rounded()))


def test_another_box_with_a_twin_of_the_target_and_another_exit_is_read_and_played(cli, tmp_path):
    layouts = ["AB..CD/AB.ECD/FFGGHH/FFGGIJ", "A.BC.D/A.BCED/FFHHGG/FFIJGG"]
    images.save(tmp_path / "wide.png", [(game := TopExit(layouts=layouts)).render()])
    assert cli("detect", "wide.png").returncode == 1
    done = cli("calibrate", "wide.png", box_flag(game), "--blocks", f"{layouts[0]}; target: G; exit: 0,2")
    assert done.returncode == 0, done.stderr
    for zoom in (0.7, 1, 1.5):
        later = TopExit(layouts=layouts, first=1, zoom=zoom)
        assert verdict(box_answer(later), autoplay.read(later.render(), profile="wide").to_json()) == "exact"
    assert Run(TopExit(layouts=layouts), profiles.load(profiles.locate("wide"))).summary.ok


@pytest.mark.parametrize(
    ("shown", "typed", "message"),
    [
        (SHORT, "ABBC/ABBC/DEEF/DGHF/I..J", "not what was typed"),
        ("BBAA/BBAA/C..D/E..F/G..H", "BBAA/BBAA/C..D/E..F/G..H; target: B", "target cannot be told"),
    ],
)
def test_a_layout_that_the_picture_does_not_bear_out_is_not_saved(cli, tmp_path, shown, typed, message):
    game = Blocks(layouts=[shown])
    game.target = "C"  # so that the large blocks are alike
    images.save(tmp_path / "box.png", [game.render()])
    done = cli("calibrate", "box.png", box_flag(game), "--blocks", typed)
    assert done.returncode and message in done.stderr and not profiles.folder().exists()


def test_blocks_that_mislead_the_network_are_rescued(cli, tmp_path):
    images.save(tmp_path / "striped.png", [(game := Striped(layouts=LAYOUTS[::-1])).render()])
    assert verdict(box_answer(game), json.loads(cli("detect", "striped.png").stdout)) != "exact"
    assert cli("calibrate", "striped.png", box_flag(game), "--blocks", LAYOUTS[-1]).returncode == 0
    later = Striped(layouts=[SHORT])
    assert verdict(box_answer(later), autoplay.read(later.render(), profile="striped").to_json()) == "exact"
    assert Run(later, profiles.load(profiles.locate("striped"))).summary.ok


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        (["--tiles", "1 2/2 _"], "tile 2 is both"),
        (["--kind", "sliding"], "--tiles is needed"),
        (["--blocks", "ABB/AB."], "not a rectangle"),
        (["--kind", "klotski"], "--blocks is needed"),
        (["--node", "1,1"], "inside the board's box"),
        (["--node", "here"], "a point is X,Y"),
    ],
)
def test_bad_corrections_save_nothing(cli, tmp_path, flags, message):
    images.save(tmp_path / "letters.png", [Letters().render()])
    done = cli("calibrate", "letters.png", "--box", "50,120,420,420", *flags)
    assert done.returncode == 2 and message in done.stderr and not profiles.folder().exists()
