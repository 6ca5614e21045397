import pytest

from autoplay.core.geometry import Box
from autoplay.vision.text import counters, phrases
from autoplay.vision.words import Words

pytestmark = pytest.mark.quick


def lines(*texts):
    return [Words(text, Box(0, 100 * row, 200, 20)) for row, text in enumerate(texts)]


def stacked(label, number, label_height=16):
    return [Words(label, Box(0, 0, 60, label_height)), Words(number, Box(20, label_height + 2, 16, 24))]


@pytest.mark.parametrize(
    ("before", "after", "number"),
    [
        (lines("Level 1"), lines("Level 2"), 2),
        (lines("Level 9 of 30  Moves 41"), lines("Level 10 of 30  Moves 0"), 10),
        (lines("第3关 步数 12"), lines("第4关 步数 0"), 4),
        (lines("레벨: 12/30"), lines("레벨: 13/30"), 13),
        (lines("Уровень 3"), lines("Уровень 4"), 4),
        (stacked("LEVEL", "3"), stacked("LEVEL", "4"), 4),
        (lines("Level 3  Moves 3"), lines("Level 3  Moves 4"), None),
        (lines("第3关 步数 3"), lines("第3关 步数 4"), None),
        (lines("Attempt 1"), lines("Attempt 2"), None),
        (lines("Level 3"), lines("Level 3", "Skip to level 4"), None),
        (lines("Level 3"), lines("Level 1"), None),
        (lines(), lines("Level 2"), None),
    ],
)
def test_a_level_counter_that_goes_up(before, after, number):
    assert counters.next_level(before, after) == number


@pytest.mark.parametrize(
    ("text", "count"),
    [
        ("9/11", (9, 11)),
        ("Lines: 9 of 9", (9, 9)),
        ("Left 2 / 11", (9, 11)),
        ("Level 9/30", None),
        ("Level 9/30  线 9/10", (9, 10)),
        ("00:09/01:00", None),
        ("Hints 1/3", None),
    ],
)
def test_a_counter_of_nine_lines_drawn(text, count):
    assert counters.progress(lines(text), 9) == count


@pytest.mark.parametrize(
    ("text", "left"),
    [
        ("还剩 1 条线", 1),
        ("Lines left: 2", 2),
        ("Lv 4  0 edges left", 0),
        ("Moves left: 3", None),
        ("9 lines", None),
    ],
)
def test_a_counter_of_lines_left(text, left):
    assert counters.lines_left(lines(text)) == left


def test_a_label_over_its_number_says_nothing_and_a_heading_does():
    assert phrases.announcement(counters.with_labels(stacked("Wrong", "0"))) is None
    assert phrases.announcement(counters.with_labels(stacked("FAILED", "0", label_height=40))).is_loss


@pytest.mark.parametrize(
    ("texts", "count"),
    [
        (["1/11", "2/11", "9/11"], (9, 9, 11)),
        (["1/11  Hints 1/3", "2/11  Hints 1/3", "?"], (2, 2, 11)),
        (["Hints 2/12"] * 3, None),
        (["2/60 s", "3/60 s", "5/60 s"], None),
        (["Level 1/30", "Level 2/30", "Level 9/30"], None),
    ],
)
def test_a_counter_that_goes_up_with_the_first_second_and_ninth_move(texts, count):
    moments = [(made, counters.fractions(lines(text))) for made, text in zip((1, 2, 9), texts, strict=True)]
    assert counters.rising(moments) == count
