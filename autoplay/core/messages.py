"""What is said to people, as data, so that the words can be chosen where they are shown.

A Message is its English text, and also keeps the template and the values that made it. Templates are literals in the
calls of `msg` and `plural`, since that is where the catalogs in `autoplay/locales` are checked against. An f-string,
a `+` or a `str.join` gives plain text, which stays English: nest messages as values, or use `joined`.
"""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from typing import Any

Catalog = Mapping[str, str]  # English templates -> those of another language


class Message(str):
    template: str  # of a plural, the singular, by which gettext files it
    values: dict[str, Any]

    def __new__(cls, text: str, template: str, values: dict[str, Any]) -> Message:
        message = super().__new__(cls, text)
        message.template = template
        message.values = values
        return message

    def __getnewargs__(self) -> tuple[str, str, dict[str, Any]]:  # type: ignore[override]
        return super().__str__(), self.template, self.values

    def __str__(self) -> str:
        return self  # so that `str(error)` is still a Message


def _kept(values: dict[str, Any]) -> dict[str, Any]:
    """An error stands for its message."""
    return {name: str(value) if isinstance(value, BaseException) else value for name, value in values.items()}


def msg(template: str, /, **values: Any) -> Message:
    """As in msg("the game is covered by {title!r}", title=title)."""
    return Message(template.format(**values), template, _kept(values))


def plural(one: str, many: str, count: float, /, **values: Any) -> Message:
    """As in plural("{count} move", "{count} moves", 3)."""
    values["count"] = count
    return Message((one if count == 1 else many).format(**values), one, _kept(values))


def joined(separator: str, parts: Iterable[str]) -> Message:
    """A catalog may translate the separator too, as ", " or "; "."""
    kept = list(parts)
    return Message(separator.join(kept), separator, {"*": kept})


def translate(text: Any, catalog: Catalog) -> Any:
    """A Message in the catalog's language. Anything else, such as a title or a number, stays as it is."""
    if not isinstance(text, Message):
        return text
    if "*" in text.values:
        separator = catalog.get(text.template, text.template)
        return separator.join(translate(part, catalog) for part in text.values["*"])
    if text.template not in catalog:
        return text
    values = {name: translate(value, catalog) for name, value in text.values.items()}
    return catalog[text.template].format(**values)
