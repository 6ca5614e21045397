"""Patterns for window titles: * stands for anything, # for a number, and [#] for the sign itself."""

import fnmatch
import glob
import re
import unicodedata

_NUMBER = "\ue000"  # from the private-use area, so in no title
_BRACKETS_OR_SIGN = re.compile(r"\[.[^\]]*\]|#")


def _replace_signs(window: str, by: str) -> str:
    return _BRACKETS_OR_SIGN.sub(lambda found: by if found[0] == "#" else found[0], window)


def with_plain_signs(window: str) -> str:
    return _replace_signs(window, "[#]")


def pattern(title: str) -> str:
    """Numbers in a title are usually the level or the score."""
    whole = with_plain_signs(glob.escape(title))
    has_words = re.search(r"[^\W\d]", title)
    return re.sub(r"\d+", "#", whole) if has_words else whole


def _plain(text: str) -> str:
    """Less differences that nobody can see: spaces that do not break, and accents as signs of their own."""
    return re.sub(r"\s", " ", unicodedata.normalize("NFC", text)).casefold()


def fits(title: str, window: str) -> bool:
    expression = fnmatch.translate(_replace_signs(_plain(window), _NUMBER))
    return bool(re.match(expression.replace(_NUMBER, r"\d+"), _plain(title)))


def _own_words(title: str) -> set[str]:
    """Less the program's name at its end. Chinese and Japanese have no spaces, so pairs of letters stand for words."""
    own = _plain(re.split(r" [-—–] (?!.* [-—–] )", title)[0])
    return {*re.findall(r"[a-zа-я]{4,}", own), *re.findall(r"(?=([\u3040-\ud7af]{2}))", own)}


def are_akin(title: str, other: str) -> bool:
    """Whether they could be of two pages of one game."""
    return bool(_own_words(title) & _own_words(other))
