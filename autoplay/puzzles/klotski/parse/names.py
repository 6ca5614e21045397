"""The characters of the Chinese game, whose names say how large their blocks are."""

CAO = "曹操"
SOLDIERS = {"卒", "兵", "士", "小卒", "小兵", "士兵", "士卒", "兵卒", "soldier", "pawn"}
SMALL = SOLDIERS | set("一二三四五六七八九十甲乙丙丁")  # with the characters that soldiers are told apart by
_GENERALS = ["关羽", "张飞", "赵云", "马超", "黄忠"]
_SIMPLIFIED = str.maketrans("關張飛趙雲馬黃將豎橫", "关张飞赵云马黄将竖横")
_FULL_NAMES = {part: name for name in (CAO, *_GENERALS) for part in name} | {"cao": CAO, "caocao": CAO}

LYING, STANDING = (0, 1), (1, 0)  # from a general's first cell to his second
POSTURES = {name: [LYING, STANDING] for name in (*_GENERALS, "将")} | {"横": [LYING], "竖": [STANDING]}


def who(mark: str) -> str:
    """The same for 张, 飛 and 张飞. Any other mark stands for itself."""
    plain = mark.translate(_SIMPLIFIED)
    return _FULL_NAMES.get(plain.lower(), plain)


def is_known(mark: str) -> bool:
    return who(mark) == CAO or mark.lower() in SMALL or who(mark) in POSTURES
