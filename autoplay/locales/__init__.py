"""The words of other languages: a folder of gettext catalogs for each, with a file for each part of the program."""

import functools
from importlib import resources

from babel.messages.pofile import read_po

from autoplay.core.messages import Catalog

LANGUAGES = ("en", "zh")  # English is in the code


@functools.cache
def catalog(language: str) -> Catalog:
    """Read from the .po files themselves, so that nothing has to be compiled. Chinese has one form for plurals."""
    words: dict[str, str] = {}
    if language == "en":
        return words
    for path in sorted(resources.files(__package__).joinpath(language).iterdir(), key=lambda path: path.name):
        with path.open("rb") as file:
            for entry in read_po(file, abort_invalid=True):
                template, translation = (
                    part if isinstance(part, str) else part[0] for part in (entry.id, entry.string or "")
                )
                if template and translation:
                    words[template] = translation
    return words
