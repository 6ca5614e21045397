import pytest

from autoplay.vision.text import phrases
from autoplay.vision.text.phrases import Meaning, announcement, is_label

pytestmark = pytest.mark.quick
SETBACK, PRAISE, CLAIMED, WON, LOST = Meaning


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
        (["Level 7 complete"], WON),
        (["ステージ12クリア"], WON),
        (["第3关完成"], WON),
        (["GAME OVER", "Solved in 31 moves", "Try again"], WON),
        (["Congratulations", "Failed: 0"], WON),
        (["Bravo! You finished the game!"], WON),
        (["Perfect!", "Retry"], PRAISE),
        (["ゲームオーバー"], SETBACK),
        (["失败也没关系"], SETBACK),
        (["Great!", "It's okay to fail, you kept trying"], PRAISE),
        (["Level failed", "Never mind, great effort"], LOST),
        (["ミス", "0"], None),
        (["Wrong 0", "Solved 3"], None),
        (["실 패 했습니다"], LOST),
        (["Головоломка не решена"], LOST),
        (["Победа!", "Ходы: 41"], WON),
        (["You win!", "Watch a video", "Next level"], WON),
        (["You win!", "You earned 50 coins", "Continue"], WON),
        (["example.com says", "Congratulations!", "OK"], WON),
        (["You win!", "Keep your streak", "Continue $0.99"], CLAIMED),
        (["Congratulations!", "Gem Quest awaits", "Continue"], PRAISE),
        (["Congratulations, you have a parcel waiting"], PRAISE),
        (["Sponsored", "Level complete!"], None),
        (["广告", "恭喜过关"], None),
        (["You win!", "Install now"], None),
        (["99% fail this", "Install now"], SETBACK),
        (["You solved the puzzle in 42 moves and 10 seconds"], WON),
        (["恭喜你，顺利通关！"], WON),
        (["Вы собрали пятнашки за 31 ход"], WON),
        (["퍼즐을 완성했습니다!"], WON),
        (["100% completed"], WON),
        (["あなたの勝ちです", "リトライ"], CLAIMED),
        (["成功でございます", "再挑戦"], CLAIMED),
        (["80% completed"], None),
        (["No victory for you"], None),
        (["Your opponent solved it first", "Try again"], SETBACK),
        (["对手获胜"], None),
        (["성공하지 않았습니다"], None),
        (["Victory slipped away"], PRAISE),
        (["Marta solved it first"], PRAISE),
        (["Победа ускользнула"], PRAISE),
        (["Congratulations to the house", "Play again"], PRAISE),
        (["Level complete!", "Dragon Merge", "Try it"], CLAIMED),
        (["恭喜过关！", "传奇霸业", "领取"], CLAIMED),
        (["Solved! What a fine stroke", "OK"], WON),
        (["Window closed", "Flawless", "Moves 12"], None),
        (["If you lift your finger, you lose", "You win a new phone"], None),
    ],
)
def test_meanings(lines, meaning):
    said = announcement(lines)
    assert (said and said.meaning) == meaning


@pytest.mark.parametrize(
    ("tables", "harm"),
    [
        (("offer", "next_level", "go_on", "accept", "won", "claimed", "cheer", "praise"), "lost"),
        (("won", "claimed", "cheer", "praise", "in_a_win"), "denial"),
        (("next_level", "go_on", "start", "shuffle", "again", "to_levels", "mode", "close"), "pitch"),
    ],
)
def test_no_phrase_means_harm_in_another_language(tables, harm):
    assert [phrase for phrase in phrases._phrases(*tables) if phrases.found_in(phrase, harm)] == []


def test_only_what_is_new_counts():
    assert announcement(["3 solved", "1 failed"], earlier=["2 solved", "1 failed"]) is None
    assert announcement(["1 failed", "Level failed"], earlier=["1 failed"]).text == "Level failed"


@pytest.mark.parametrize(
    ("line", "table", "fits"),
    [
        ("NEXT LEVEL →", "next_level", True),
        ("Go to next level (3)", "next_level", True),
        ("太棒了！下一关", "next_level", True),
        ("次のステージへ", "next_level", True),
        ("次へ", "go_on", True),
        ("再来一局", "again", True),
        ("Next article", "go_on", False),
        ("Continue reading", "go_on", False),
        ("Continue 50", "go_on", False),
        ("Next level €1", "next_level", False),
        ("看广告解锁下一关", "next_level", False),
        ("The next level is harder", "next_level", False),
    ],
)
def test_a_label_is_the_phrase_and_little_else(line, table, fits):
    assert is_label(line, table, with_number=table == "next_level") == fits
