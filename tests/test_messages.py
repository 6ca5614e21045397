"""Messages keep their data, and the catalogs have words for every one."""

import functools
import io
import pickle
import string
from pathlib import Path

import pytest
from babel.messages.extract import extract
from babel.messages.pofile import read_po

import autoplay
from autoplay import BadInput, locales
from autoplay.core.messages import joined, msg, plural, translate

pytestmark = pytest.mark.quick
PACKAGE = Path(autoplay.__file__).parent
CALLS = {"python": {"msg": (1,), "plural": (1, 2), "joined": (1,)}, "javascript": {"t": (1,)}}
WORDS = {"{count} move": "{count} 步", "{title!r} took {moves}": "{title!r}用了 {moves}", "; ": "；"}


def test_a_message_is_english_text_that_can_be_said_again_in_another_language():
    said = joined(
        "; ", [msg("{title!r} took {moves}", title="{x}", moves=plural("{count} move", "{count} moves", 2)), "as is"]
    )
    assert said == "'{x}' took 2 moves; as is"
    for carried in (said, str(BadInput(said)), pickle.loads(pickle.dumps(said))):
        assert translate(carried, WORDS) == "'{x}'用了 2 步；as is"


def test_other_peoples_text_is_never_translated():
    assert translate("{count} move", WORDS) == "{count} move"


@functools.cache
def templates():
    """Each with the file that says it, and the call."""
    found = {}
    for language, pattern in (("python", "*.py"), ("javascript", "*.js")):
        for path in PACKAGE.rglob(pattern):
            for _, template, *_ in extract(language, io.BytesIO(path.read_bytes()), CALLS[language]):
                found[template if isinstance(template, str) else template[0]] = path.name
    return found


def fields(template):
    return {name for _, name, _, _ in string.Formatter().parse(template) if name}


@pytest.mark.parametrize("language", locales.LANGUAGES[1:])
def test_a_catalog_has_every_template_and_no_other(language):
    words = locales.catalog(language)
    needed = {template: place for template, place in templates().items() if any(map(str.isalpha, template))}
    assert {template: place for template, place in needed.items() if template not in words} == {}
    assert [template for template in words if template not in templates() and any(map(str.isalpha, template))] == []
    assert [template for template in words if fields(words[template]) - {"count"} != fields(template) - {"count"}] == []


@pytest.mark.parametrize("language", locales.LANGUAGES[1:])
def test_no_two_files_translate_one_template_differently(language):
    words = locales.catalog(language)
    for path in (PACKAGE / "locales" / language).iterdir():
        for entry in filter(lambda entry: entry.id, read_po(io.BytesIO(path.read_bytes()))):
            template, translation = (entry.id[0], entry.string[0]) if entry.pluralizable else (entry.id, entry.string)
            assert words[template] == translation, path.name
