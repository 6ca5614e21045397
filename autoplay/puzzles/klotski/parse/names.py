"""The characters of the Chinese game, whose names say how large their blocks are."""

import re

CAO = "曹操"
_GENERALS = ["关羽", "张飞", "赵云", "马超", "黄忠"]
_SOLDIERS = {"卒", "兵", "士", "小卒", "小兵", "士兵", "士卒", "兵卒", "soldier", "pawn"}
_COUNTERS = "一二三四五六七八九十甲乙丙丁"  # that soldiers are told apart by
_SIMPLIFIED = str.maketrans("關張飛趙雲馬黃將豎橫", "关张飞赵云马黄将竖横")
_FULL_NAMES = {part: name for name in (CAO, *_GENERALS) for part in name} | {"cao": CAO, "caocao": CAO}
_HAN = re.compile("[\u3400-\u9fff]")

LYING, STANDING = (0, 1), (1, 0)  # from a general's first cell to his second
_POSTURES = {name: [LYING, STANDING] for name in (*_GENERALS, "将")} | {"横": [LYING], "竖": [STANDING]}


def who(mark: str) -> str:
    """The same for 张, 飛 and 张飞. Any other mark stands for itself."""
    plain = mark.translate(_SIMPLIFIED)
    return _FULL_NAMES.get(plain.lower(), plain)


def is_chinese(mark: str) -> bool:
    return bool(_HAN.search(mark))


def is_a_soldier(mark: str) -> bool:
    return mark.lower() in _SOLDIERS


def is_small(mark: str) -> bool:
    return is_a_soldier(mark) or mark in _COUNTERS


def postures(mark: str) -> list[tuple[int, int]]:
    """The ways in which a general may cover his two cells. Nobody else has any."""
    return _POSTURES.get(who(mark), [])


def is_known(mark: str) -> bool:
    return who(mark) == CAO or is_small(mark) or bool(postures(mark))


def is_made_of_names(word: str) -> bool:
    """As 曹操, or 卒卒."""
    return is_known(word) or all(map(is_known, word))
