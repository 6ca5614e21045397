"""What a label stands for, and what a screen's sentences are about. The phrases are in menus.toml."""

import enum
import re
from collections.abc import Sequence

from autoplay.vision.text import counters, phrases
from autoplay.vision.text.phrases import Meaning

_LONG_LABEL = 6  # bytes in UTF-8: six Latin letters, or two Chinese
_LONGEST_LOOSE = 24  # the same
_SIZE = r"(\d\d?)\s*[x×*х]\s*\d\d?"
_ICON_APART = r"^[^\W\d]\s+(?=\w\w)|(?<=\w\w)\s+[^\W\d]$"  # which OCR has read as a letter


class Role(enum.StrEnum):
    """What a button does. Those before TRIANGLE are tables of menus.toml, and are tried in this order."""

    NEXT_LEVEL = enum.auto()
    AGAIN = enum.auto()
    NEW_GAME = enum.auto()
    RESTART = enum.auto()
    START = enum.auto()
    GO_ON = enum.auto()
    SHUFFLE = enum.auto()
    STOP = enum.auto()
    ACCEPT = enum.auto()
    UNDERSTOOD = enum.auto()
    TO_LEVELS = enum.auto()
    TO_MENU = enum.auto()
    BACK = enum.auto()
    MODE = enum.auto()
    REFUSAL = enum.auto()
    CLOSE = enum.auto()
    SKIP = enum.auto()
    TRIANGLE = enum.auto()
    LURE = enum.auto()  # "Play now", which adverts say more often than games
    ARROW = enum.auto()
    CROSS = enum.auto()
    ENTRY = enum.auto()  # of a list
    TAUGHT = enum.auto()
    OFFER = enum.auto()  # it costs something, or may
    OTHER = enum.auto()


_LABELLED = list(Role)[: list(Role).index(Role.TRIANGLE)]
_MAY_NAME_A_LEVEL = Role.START, Role.GO_ON


def is_a_size(text: str) -> bool:
    return bool(re.search(_SIZE, phrases.plain(text)))


def _role_of_line(text: str) -> Role | None:
    for role in _LABELLED:
        if role is Role.MODE:
            text = re.sub(_SIZE, "", text)
        may_be_a_cost = re.search(r"[-−–]\d", text)
        label = counters.without_level(text) if role in _MAY_NAME_A_LEVEL and not may_be_a_cost else text
        if phrases.is_label(label, role.value, with_number=role is Role.NEXT_LEVEL):
            return Role.LURE if role is Role.START and phrases.is_advert([label]) else role
    return None


def _role_beside_an_icon(text: str) -> Role | None:
    """A letter that touches the label is passed over only where a mistake would cost nothing."""
    if role := _role_of_line(re.sub(_ICON_APART, "", text)):
        return role
    shortened = [rest for rest in (text[1:], text[:-1]) if len(phrases.letters(rest).encode()) >= _LONG_LABEL]
    return next((role for role in map(_role_of_line, shortened) if role in (Role.START, Role.SHUFFLE)), None)


def loose_role(label: str) -> Role | None:
    """Of a button that has some further words, as 'Shuffle and go' has."""
    is_short = len(phrases.letters(label).encode()) <= _LONGEST_LOOSE
    if not is_short or re.search(r"\d", label) or is_a_pitch(label, rewards_count=True):
        return None
    return next((role for role in (Role.STOP, Role.SHUFFLE) if phrases.found_in(label, role.value)), None)


def role_of(face: Sequence[str]) -> Role:
    """Of a button with these lines on it. Its label is the first; a mode's may have a description under it."""
    label, *more = map(phrases.plain, face)
    if any(phrases.is_an_offer(line) for line in face) and _role_of_line(label) is not Role.REFUSAL:
        return Role.OFFER
    if more and (whole := _role_of_line(" ".join([label, *more]))):  # one label over two lines
        return whole
    role = _role_of_line(label) or _role_beside_an_icon(label)
    if role is None and is_a_size(label) and len(phrases.letters(label)) <= 1:
        role = Role.MODE
    further = [counters.without_level(line) for line in more if not is_a_size(line)]
    if any(phrases.found_in(line, "pitch", "reward") for line in further):
        return Role.OFFER
    if role is not Role.MODE and any(re.search(r"\w", line) for line in further):
        return Role.OFFER if role else Role.OTHER  # "50", or words that may be a price
    return role or Role.OTHER


def is_a_pitch(line: str, rewards_count: bool) -> bool:
    tables = ["pitch", "advert", "reward"] if rewards_count else ["pitch", "advert"]
    is_for_coins = re.search(rf"\b(?:for|fur|por|pour|per|за)\s*\d+\s*{phrases.pattern('reward')}", phrases.plain(line))
    is_plainly_one = phrases.has_a_price(line) or phrases.is_an_advert_tag(line)
    return is_plainly_one or bool(is_for_coins or phrases.found_in(line, *tables))


def _says_all_is_done(sentence: str) -> bool:
    counts = re.findall(r"(\d+)\D{1,6}(\d+)", sentence)  # as in "3 of 20"
    unnumbered = re.sub(r"\d+", "", sentence)  # as in "all 20 levels"
    is_told = phrases.found_in(unnumbered, "all_levels") and phrases.found_in(unnumbered, "done")
    is_partial = any(int(done) < int(total) for done, total in counts)
    is_taken_back = is_partial or phrases.found_in(unnumbered, "not_yet", "neither", "denial")
    return bool(is_told) and not is_taken_back


def says_all_is_done(line: str) -> bool:
    return any(map(_says_all_is_done, phrases.sentences(line)))


def offers_next_level(question: str) -> bool:
    """Whether OK, as the answer to a dialog with these words, plainly brings the next level."""
    said = phrases.announcement(question.splitlines())
    if said is None or said.meaning not in (Meaning.WON, Meaning.CLAIMED) or phrases.is_an_offer(question):
        return False
    asked = phrases.asked_about(phrases.sentences(question)[-1])
    ways_on = Role.NEXT_LEVEL, Role.GO_ON, Role.AGAIN, Role.NEW_GAME
    is_a_way_on = any(phrases.is_label(asked, role.value, with_number=False) for role in ways_on)
    return is_a_way_on and not says_all_is_done(question)
