"""The edge at which messages become words."""

from collections.abc import Callable, Mapping
from dataclasses import fields, is_dataclass
from typing import Any, Literal

import numpy as np

from autoplay import locales
from autoplay.core.messages import Message, translate
from autoplay.ui.advice import for_the_page

Language = Literal["en", "zh"]


def sayer(language: str) -> Callable[[str], str]:
    """What it gives is plain text, and no longer a Message."""
    catalog = locales.catalog(language)
    return lambda text: str.__str__(translate(for_the_page(text), catalog))


def as_json(value: Any) -> Any:
    """With each Message in every language, so that the switch needs no request."""
    if isinstance(value, Message):
        return {language: sayer(language)(value) for language in locales.LANGUAGES}
    if isinstance(value, Mapping):
        return {key: as_json(item) for key, item in value.items()}
    if is_dataclass(value):
        return {field.name: as_json(getattr(value, field.name)) for field in fields(value)}
    if isinstance(value, list | tuple):
        return [as_json(item) for item in value]
    return value.tolist() if isinstance(value, np.ndarray | np.generic) else value
