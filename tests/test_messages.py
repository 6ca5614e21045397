"""Messages keep their data, and the catalogs have words for every one."""

import ast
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
from autoplay.player.events import Note
from tests import wording

pytestmark = pytest.mark.quick
PACKAGE = Path(autoplay.__file__).parent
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


def in_python(source):
    """Babel's own extractor loses calls that are nested in others."""
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.Call) and getattr(node.func, "id", None) in ("msg", "plural", "joined"):
            yield ast.literal_eval(node.args[0])


def in_javascript(source):
    return [template for _, template, *_ in extract("javascript", io.BytesIO(source), {"t": (1,)})]


@functools.cache
def templates():
    """Each with the file that says it."""
    return {
        template: path.name
        for find, pattern in ((in_python, "*.py"), (in_javascript, "*.js"))
        for path in PACKAGE.rglob(pattern)
        for template in find(path.read_bytes())
    }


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


def test_the_check_of_a_runs_words_finds_english_at_any_depth():
    wording.check([Note(msg("pressed {button}", button="'Next level'"))])
    for text in (f"{msg('the cross')}!", msg("pressed {button}", button=f"{msg('the cross')}!")):
        with pytest.raises(AssertionError, match="stays English"):
            wording.check([Note(text)])
