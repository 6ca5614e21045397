import pytest

from autoplay.player.phrases import Meaning, announcement

LOST, WON, PRAISE, SETBACK = Meaning.LOST, Meaning.WON, Meaning.PRAISE, Meaning.SETBACK


@pytest.mark.parametrize(
    ("lines", "meaning"),
    [
        (["TIME’S UP"], LOST),
        (["Timesup!"], LOST),
        (["F A I L E D"], LOST),
        (["Level not completed"], LOST),
        (["挑战未成功"], LOST),
        (["クリアできませんでした"], LOST),
        (["Échec"], LOST),
        (["ＹＯＵ ＷＩＮ"], WON),
        (["GAME OVER", "Solved in 31 moves", "Try again"], WON),
        (["Congratulations", "Failed: 0"], WON),
        (["Perfect!", "Retry"], PRAISE),
        (["ゲームオーバー"], SETBACK),
        (["Window closed", "Flawless", "Moves 12"], None),
        (["If you lift your finger, you lose", "You win a new phone"], None),
    ],
)
def test_meanings(lines, meaning):
    said = announcement(lines)
    assert (said and said.meaning) == meaning


def test_only_what_is_new_counts():
    assert announcement(["3 solved", "1 failed"], earlier=["2 solved", "1 failed"]) is None
    assert announcement(["1 failed", "Level failed"], earlier=["1 failed"]).text == "Level failed"
