"""Skins that are not read on sight, and are after calibrating."""

from dataclasses import replace

import pytest

import autoplay
from autoplay import images, profiles
from calibration.capture_fixtures import board_answer, figure_answer
from calibration.scoring import verdict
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


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        (["--tiles", "1 2/2 _"], "tile 2 is both"),
        (["--kind", "sliding"], "--tiles is needed"),
        (["--node", "1,1"], "inside the board's box"),
    ],
)
def test_bad_corrections_save_nothing(cli, tmp_path, flags, message):
    images.save(tmp_path / "letters.png", [Letters().render()])
    done = cli("calibrate", "letters.png", "--box", "50,120,420,420", *flags)
    assert done.returncode == 2 and message in done.stderr and not profiles.folder().exists()
