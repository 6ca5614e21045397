"""What a game's words mean. The phrases are in phrases.toml and menus.toml."""

import enum
import functools
import re
import tomllib
import unicodedata
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from importlib import resources

_WINS = ("won", "claimed", "cheer", "praise")
_EXPLAINED = (*_WINS, "result", "go_on", "accept", "understood", "restart", "setback")
_MONEY = "usd|eur|gbp|jpy|cny|rmb|krw|rub|brl|euros?|dollars?|cents?|reais|zł|руб|元|円|원"
_AMOUNT = rf"\d\s*(?:{_MONEY})(?![a-z])|\b(?:{_MONEY})\s*\d"
_STRAY_LETTERS = 3  # as OCR reads in stars and icons
_STRAYS_IN_A_WIN = 2


class Meaning(enum.IntEnum):
    """Where a game says several things, the greatest decides."""

    SETBACK = enum.auto()  # a loss, in words that some games also use after a win
    PRAISE = enum.auto()
    CLAIMED = enum.auto()  # a win, among words that may be an advert's
    WON = enum.auto()
    LOST = enum.auto()


@dataclass(frozen=True)
class Announcement:
    meaning: Meaning
    text: str  # the line, as the game wrote it

    @property
    def is_loss(self) -> bool:
        return self.meaning in (Meaning.LOST, Meaning.SETBACK)

    @property
    def is_final(self) -> bool:
        return self.meaning in (Meaning.LOST, Meaning.WON)


def plain(text: str) -> str:
    """In lower case, with no accents: OCR is unsure of small marks. Korean syllables are put together again."""
    parts = unicodedata.normalize("NFKD", text.casefold())
    return unicodedata.normalize("NFC", "".join(char for char in parts if not unicodedata.combining(char)))


def letters(text: str) -> str:
    return "".join(filter(str.isalpha, plain(text)))


@functools.cache
def _book() -> dict[str, dict[str, list[str]]]:
    files = (resources.files(__package__) / name for name in ("phrases.toml", "menus.toml"))
    return tomllib.loads("\n".join(file.read_text("utf-8") for file in files))


@functools.cache
def _phrases(*tables: str) -> list[str]:
    listed = (phrase for table in tables for language in _book()[table].values() for phrase in language)
    return sorted(map(plain, listed), key=len, reverse=True)


@functools.cache
def pattern(*tables: str) -> str:
    """For any phrase of these tables, in plain text."""
    patterns = []
    for phrase in _phrases(*tables):
        spelled = r"\W*".join(re.findall(r"\w", phrase))  # OCR drops spaces, and finds them in spaced-out titles
        start = "(?<![a-zа-я])" if re.match("[a-zа-я]", phrase) else ""
        patterns.append(start + spelled + ("(?![a-z])" if phrase.isascii() else ""))
    return f"(?:{'|'.join(patterns)})"


def found_in(line: str, *tables: str) -> list[str]:
    """The phrases of these tables that the line holds, other than as the label of a counter."""
    return [letters(phrase) for phrase in re.findall(rf"{pattern(*tables)}(?!\s*:\s*\d)", plain(line))]


@functools.cache
def _any_of(*tables: str) -> str:
    return "|".join(map(letters, _phrases(*tables)))


def has_a_price(line: str) -> bool:
    return any(unicodedata.category(char) == "Sc" for char in line) or bool(re.search(_AMOUNT, plain(line)))


def is_an_offer(line: str) -> bool:
    return bool(found_in(line, "offer")) or has_a_price(line)


def is_label(line: str, table: str, with_number: bool) -> bool:
    """Whether the whole line is one of these phrases, but for a cheer before it or an arrow beside it."""
    may_cost = has_a_price(line) or bool(re.search(r"[-−–]\d" if with_number else r"\d", line))
    arrow = "[一vd]?" if with_number else ""  # as OCR reads one
    whole = f"(?:{_any_of('filler', *_WINS)})*(?:{_any_of(table)})(?:{_any_of('tail')})?{arrow}"
    return bool(re.fullmatch(whole, letters(line))) and not may_cost


def sentences(text: str) -> list[str]:
    return [sentence for sentence in re.split(r"(?<=[.!?])\s+|(?<=[。！？\n])", text) if sentence.strip()]


def asked_about(question: str) -> str:
    """Less the words that only make it a question."""
    return re.sub(pattern("asking"), "", plain(question))


def is_an_advert_tag(line: str) -> bool:
    return bool(re.fullmatch(_any_of("advert_tag"), letters(line)))


def is_advert(lines: Sequence[str]) -> bool:
    return any(found_in(line, "advert") or is_an_advert_tag(line) for line in lines)


def _is_a_result_screen(lines: Sequence[str]) -> bool:
    """Whether it offers another level, or has nothing but a result's phrases and numbers."""
    if any(found_in(line, "next_level", "again") or is_label(line, "new_game", with_number=False) for line in lines):
        return True
    if any(map(is_an_offer, lines)):
        return False
    number_or_site = r"\d|\w\.\w"  # a browser's alert names its site
    wordy = [sentence for line in lines for sentence in sentences(line) if not re.search(number_or_site, sentence)]
    return all(len(letters(re.sub(pattern(*_EXPLAINED), "", plain(words)))) <= _STRAY_LETTERS for words in wordy)


def _clauses_that_affirm(line: str) -> list[str]:
    """In plain text, less those that deny a win or speak of a part of one."""
    unnumbered = re.sub(rf"({pattern('before_level')})\W*\d+", r"\1 ", plain(line))  # as in "Level 7 complete"
    clauses = re.split(r"[,.!?;。、—]|\s-\s", unnumbered)
    return [clause for clause in clauses if not found_in(clause, "denial") and not re.search(r"(?<!100)%", clause)]


def _is_only_a_win(clause: str) -> bool:
    """Unknown words may turn it round, as in 'Victory slipped away'."""
    known = pattern(*_WINS, "result", "in_a_win") + "[а-я]{0,2}"  # Russian words take endings
    return len(letters(re.sub(known, " ", clause))) <= _STRAYS_IN_A_WIN


def _said_in(line: str, table: str) -> list[str]:
    """The phrases of this table that the line announces."""
    is_a_loss = table in ("lost", "setback")
    if is_a_loss:  # it stands, though the next sentence gives the rule that was broken
        line = " ".join(sentence for sentence in sentences(line) if not found_in(sentence, "neither"))
    is_a_counter = re.fullmatch(rf"{pattern(table, *_WINS)}\s*\d+(\s*/\s*\d+)?", plain(line))
    if is_a_counter or found_in(line, "neither"):
        return []
    if is_a_loss and found_in(line, "pep_talk"):
        return found_in(line, "lost", "setback") if table == "setback" else []
    if is_a_loss:
        return found_in(line, table)
    clauses = _clauses_that_affirm(line)
    if table == "praise":
        return [phrase for clause in clauses for phrase in found_in(clause, *_WINS)]
    return [phrase for clause in filter(_is_only_a_win, clauses) for phrase in found_in(clause, table)]


def _meanings(lines: Sequence[str]) -> dict[str, Meaning]:
    """What each table's phrases mean in this company."""
    if is_advert(lines):
        return {"lost": Meaning.SETBACK}  # it may be the game's, under a banner
    is_a_result = _is_a_result_screen(lines)
    beside_the_win = [line for line in lines if not _said_in(line, "won")]
    return {
        "lost": Meaning.LOST,
        "won": Meaning.WON if is_a_result or _is_a_result_screen(beside_the_win) else Meaning.CLAIMED,
        "claimed": Meaning.WON if is_a_result else Meaning.CLAIMED,
        "cheer": Meaning.WON if is_a_result else Meaning.PRAISE,
        "praise": Meaning.PRAISE,
        "setback": Meaning.SETBACK,
    }


def announcement(lines: Sequence[str], earlier: Sequence[str] = ()) -> Announcement | None:
    """The weightiest thing said in these lines that the earlier ones did not say already."""
    for table, meaning in _meanings(lines).items():
        said = Counter(phrase for line in lines for phrase in _said_in(line, table))
        new = said - Counter(phrase for line in earlier for phrase in _said_in(line, table))
        for line in sorted(lines, key=lambda line: line in earlier):
            if new.keys() & _said_in(line, table):
                return Announcement(meaning, line)
    return None
