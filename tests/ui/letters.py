from autoplay.storage import images
from calibration.capture_fixtures import board_answer
from tests.faulty import Letters


def calibrate_letters(cli, folder, env=None):
    """Saves the profile `letters`, which has no title, and letters.png. Returns the game."""
    game = Letters()
    images.save(folder / "letters.png", [game.render()])
    typed = " / ".join(" ".join(str(tile or "_") for tile in row) for row in board_answer(game)["tiles"])
    done = cli("calibrate", "letters.png", "--box", ",".join(map(str, game.board.rounded())), "--tiles", typed, env=env)
    assert done.returncode == 0, done.stderr
    return game
