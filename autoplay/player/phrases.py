"""What a game's words mean. The phrases are in phrases.toml."""

import enum
import functools
import re
import tomllib
import unicodedata
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from importlib import resources


class Meaning(enum.Enum):
    """The tables of phrases.toml, weightiest first."""

    NEITHER = "neither"
    LOST = "lost"
    WON = "won"
    PRAISE = "praise"
    SETBACK = "setback"


@dataclass(frozen=True)
class Announcement:
    meaning: Meaning
    text: str  # the line, as the game wrote it

    @property
    def is_loss(self) -> bool:
        return self.meaning in (Meaning.LOST, Meaning.SETBACK)


def plain(text: str) -> str:
    """In lower case, with no accents: OCR is unsure of small marks."""
    return "".join(char for char in unicodedata.normalize("NFKD", text.casefold()) if not unicodedata.combining(char))


@functools.cache
def _phrases(table: str) -> list[str]:
    languages = tomllib.loads(resources.files(__package__).joinpath("phrases.toml").read_text("utf-8"))[table]
    return sorted((plain(phrase) for listed in languages.values() for phrase in listed), key=len, reverse=True)


@functools.cache
def _pattern(table: str) -> re.Pattern[str]:
    patterns = []
    for phrase in _phrases(table):
        letters = r"\W*".join(re.findall(r"\w", phrase))  # OCR drops spaces, and finds them in spaced-out titles
        patterns.append(f"(?<![a-z]){letters}(?![a-z])" if phrase.isascii() else letters)
    not_a_counter = r"(?!\s*:\s*\d)"
    return re.compile(f"(?:{'|'.join(patterns)}){not_a_counter}")


def found_in(line: str, table: str) -> list[str]:
    """The phrases of this table that the line holds."""
    return [re.sub(r"\W", "", phrase) for phrase in _pattern(table).findall(plain(line))]


def _letters(text: str) -> str:
    return "".join(filter(str.isalpha, text))


def _any_of(*tables: str) -> str:
    return "|".join(_letters(phrase) for table in tables for phrase in _phrases(table))


def is_label(line: str, table: str, with_number: bool) -> bool:
    """Whether the whole line is one of these phrases, but for a cheer before it or an arrow beside it."""
    has_a_price = any(unicodedata.category(char) == "Sc" or (char.isdigit() and not with_number) for char in line)
    cheer = f"(?:{_any_of('filler', Meaning.WON.value, Meaning.PRAISE.value)})*"
    arrow = "[一vd]?"  # as OCR reads one
    whole = re.fullmatch(f"{cheer}(?:{_any_of(table)}){arrow if with_number else ''}", _letters(plain(line)))
    return bool(whole) and not has_a_price


def sentences(text: str) -> list[str]:
    return [sentence for sentence in re.split(r"(?<=[.!?])\s+|(?<=[。！？\n])", text) if sentence.strip()]


def asked_about(question: str) -> str:
    """Less the words that only make it a question."""
    return _pattern("asking").sub("", plain(question))


def _meaning_in(line: str, meaning: Meaning) -> list[str]:
    """The phrases by which the line has this meaning."""
    is_a_loss = meaning in (Meaning.LOST, Meaning.SETBACK)
    if is_a_loss:  # it stands, though the next sentence gives the rule that was broken
        line = " ".join(sentence for sentence in sentences(line) if not found_in(sentence, Meaning.NEITHER.value))
    if found_in(line, Meaning.NEITHER.value):
        return []
    if is_a_loss and found_in(line, "pep_talk"):
        return found_in(line, Meaning.LOST.value) + found_in(line, meaning.value) if meaning is Meaning.SETBACK else []
    return found_in(line, meaning.value)


def announcement(lines: Sequence[str], earlier: Sequence[str] = ()) -> Announcement | None:
    """The weightiest thing said in these lines that the earlier ones did not say already."""
    for meaning in Meaning:
        said = Counter(phrase for line in lines for phrase in _meaning_in(line, meaning))
        new = said - Counter(phrase for line in earlier for phrase in _meaning_in(line, meaning))
        for line in sorted(lines, key=lambda line: line in earlier):
            if new.keys() & _meaning_in(line, meaning):
                return Announcement(meaning, line)
    return None
