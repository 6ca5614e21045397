"""Taking out of a text what tells of the person or their machine, before it is sent to anyone."""

import contextlib
import getpass
import os
import re
import socket
from collections.abc import Iterator
from pathlib import Path
from urllib.parse import quote

from autoplay.core.messages import Message

_LEFT_OUT = "[left out]"
_PRIVATE_VALUES = ("title", "window", "listing", "serial")  # of messages: they name what else is open, or a phone
_WORD = re.compile(r'[^\s"<>]+')
_QUERY = re.compile(r"[?#].*", re.DOTALL)
_BARE_ADDRESS = re.compile(r"[^:]*:[^@]*@|[^?]*\?.*=")  # with a password or a query, and no scheme
_VARIABLE = re.compile(r"\b[A-Z]+(?:_[A-Z]+)+\b")
_SHORT_NAME = 2  # letters, which may as well be a word or a puzzle's label


def _private_values(value: object) -> Iterator[tuple[str, str]]:
    """Each as the message spells it, with what is to stand in its place."""
    if isinstance(value, list):
        for part in value:
            yield from _private_values(part)
    elif isinstance(value, Message):
        for name, inner in value.values.items():
            if name in _PRIVATE_VALUES and inner:
                yield (repr(inner) if f"{{{name}!r}}" in value.template else str(inner)), _LEFT_OUT
            elif name == "url" and " " in (query := str(inner).partition("?")[2]):  # its end cannot be told later
                yield query, ""
            else:
                yield from _private_values(inner)


def without_titles(text: str) -> str:
    """Only a Message knows which of its words are titles, so this comes before anything that makes it plain."""
    for private, stand_in in list(_private_values(text)):
        text = text.replace(private, stand_in)
    return text


def _without_secrets(word: str) -> str:
    """If it is an address: less its credentials, its query and its fragment."""
    scheme, mark, rest = word.partition("://")
    if not mark:
        if not _BARE_ADDRESS.match(word):
            return word
        scheme, rest = "", word
    address = rest.rstrip("'),.:;")
    place = _QUERY.sub("", address)
    may_end_in_a_password = "@" in address[len(place) :] and "/" not in place
    place = _LEFT_OUT if may_end_in_a_password else place.rpartition("@")[2].partition("/devtools/")[0]
    return scheme + mark + place + rest[len(address) :]


def _without_variables(text: str) -> str:
    """Some errors name a variable of the environment, and quote it."""
    for name in set(_VARIABLE.findall(text)):
        if value := os.environ.get(name):
            text = text.replace(repr(value), _LEFT_OUT)
    return text


def _homes() -> list[str]:
    """As it is spelled in paths, in quoted paths and in addresses."""
    try:
        homes = {Path.home(), Path.home().resolve()}
    except (RuntimeError, OSError):
        return []
    spelled = ((str(home), repr(str(home))[1:-1], home.as_posix(), quote(home.as_posix(), "/:")) for home in homes)
    return sorted({one for several in spelled for one in several if len(one) > 1}, key=len, reverse=True)


def _names() -> Iterator[tuple[str, str]]:
    host = socket.gethostname()
    if host != "localhost":
        yield host, "[host]"
        yield host.partition(".")[0], "[host]"
    with contextlib.suppress(KeyError, OSError, ImportError):  # a container's user may have no name
        yield getpass.getuser(), "[user]"


def _wherever_it_is_meant(name: str) -> str:
    if len(name) <= _SHORT_NAME and name.isascii():
        return rf"(?<=[/\\@]){re.escape(name)}\b|\b{re.escape(name)}(?=@)"
    return rf"(?<![a-z\d]){re.escape(name)}(?![a-z\d])"


def scrubbed(text: str) -> str:
    text = _WORD.sub(lambda word: _without_secrets(word[0]), _without_variables(text))
    for home in _homes():
        text = re.sub(rf"{re.escape(home)}(?![\w-])", "~", text, flags=re.IGNORECASE)
    for name, stand_in in _names():
        if name:
            text = re.sub(_wherever_it_is_meant(name), stand_in, text, flags=re.IGNORECASE)
    return text
