"""Checking that what a run says can all be said in Chinese."""

import ast
import os
import re
from pathlib import Path

from autoplay import locales
from autoplay.core.messages import Message, translate
from autoplay.player.events import Finished, Note, NotFound, Summary, Working

QUOTED, PATH, FLAG = r"""“.*?”|`.*?`|'.*?'|".*?\"""", r"[!-~]*[/\\][!-~]*|\.json", r"--[a-z-]+( [a-z-]+)?"
NAMES = "autoplay|Esc|Ctrl|Tesseract|RapidOCR|blank-first|snake|spiral"  # the last are values of --goal
MAY_STAY = re.compile("|".join([QUOTED, PATH, FLAG, NAMES]))


def said_in(event):
    match event:
        case Note(text) | Working(text) | Summary(reason=text):
            return [text]
        case Finished(level):
            return [level.status.label, level.detail]
        case NotFound(refusal):
            return [refusal.reason]
    return []


def plain_parts(value):
    if isinstance(value, Message | list):
        inner = value.values.values() if isinstance(value, Message) else value
        return [part for one in inner for part in plain_parts(one)]
    return [value] if isinstance(value, str) else []


def english_in(text, made_up=()):
    chinese = translate(text, locales.catalog("zh"))
    for part in set(plain_parts(text)) & set(made_up):
        chinese = chinese.replace(part, "")
    return re.findall(r"[A-Za-z][a-z]+", MAY_STAY.sub(" ", chinese))


def made_up_by_the_test():
    """What its own devices and readers say is plain text: its literals, less those that it expects."""
    tree = ast.parse((Path(__file__).parent.parent / os.environ["PYTEST_CURRENT_TEST"].partition("::")[0]).read_bytes())
    expected = {node for check in ast.walk(tree) if isinstance(check, ast.Assert) for node in ast.walk(check)}
    return [node.value for node in ast.walk(tree) if isinstance(node, ast.Constant) and node not in expected]


def check(events):
    for text in (text for event in events for text in said_in(event)):
        if english_in(text) and "PYTEST_CURRENT_TEST" in os.environ:
            assert not english_in(text, made_up_by_the_test()), (
                f"stays English: {translate(text, locales.catalog('zh'))}"
            )
