"""Changing some values in a TOML text, and leaving its comments, order and layout as their author made them."""

import contextlib
import difflib
import re
from collections import Counter
from typing import Any

import tomlkit
from tomlkit.exceptions import ParseError

# Strings are matched too, so that a number sign inside one is not taken for a comment.
_STRINGS = (r'"{3}(?:\\.|[^\\])*?"{3,5}', r"'{3}.*?'{3,5}", r'"(?:\\.|[^\\"])*"', r"'[^']*'")
_STRING_OR_COMMENT = re.compile("|".join([*_STRINGS, r"(#[^\n]*)"]), re.DOTALL)
_TABLE_AND_ITS_COMMENTS = re.compile(r"^(?:[ \t]*\n)*(?:[ \t]*#.*\n)*[ \t]*\[", re.MULTILINE)


def _edit_list(written: Any, before: list[Any], after: list[Any]) -> None:
    changes = difflib.SequenceMatcher(None, list(map(repr, before)), list(map(repr, after)), autojunk=False)
    for change, start, end, new_start, new_end in reversed(changes.get_opcodes()):
        if change == "equal":
            continue
        new_items = after[new_start:new_end]
        replaced = min(end - start, len(new_items))
        for index, item in enumerate(new_items[:replaced], start):
            _edit_value(written, index, before[index], item)
        for index in reversed(range(start + replaced, end)):
            del written[index]
        for index, item in enumerate(new_items[replaced:], start + replaced):
            written.insert(index, item)


def _edit_value(holder: Any, key: str | int, before: Any, after: Any) -> None:
    written = holder[key]
    if isinstance(written, dict) and isinstance(before, dict) and isinstance(after, dict):
        _edit_table(written, before, after)
    elif isinstance(written, list) and isinstance(before, list) and isinstance(after, list):
        _edit_list(written, before, after)
    else:
        holder[key] = after


def _edit_table(written: Any, before: dict[str, Any], after: dict[str, Any]) -> None:
    for key in before | after:
        if before.get(key) == after.get(key):
            continue
        if key not in after:
            written.pop(key, None)
        elif key in written:
            _edit_value(written, key, before.get(key), after[key])
        else:
            written[key] = after[key]


def _first_table(text: str) -> int:
    """Where it starts, with the comments just above it."""
    for found in _TABLE_AND_ITS_COMMENTS.finditer(text):
        with contextlib.suppress(ParseError):  # the bracket is inside a value of several lines
            tomlkit.parse(text[: found.start()])
            return found.start()
    return len(text)


def _with_keys(text: str, values: dict[str, Any]) -> str:
    """Left to itself, tomlkit would put them between the first table and its comment."""
    at = _first_table(text)
    return text[:at] + tomlkit.dumps(values) + text[at:]


def _is_plain(value: Any) -> bool:
    """Not a table, nor a list of tables."""
    return not any(isinstance(part, dict) for part in (value if isinstance(value, list) else [value]))


def _comments(text: str) -> Counter[str]:
    return Counter(filter(None, _STRING_OR_COMMENT.findall(text)))


def edited(text: str, before: dict[str, Any], after: dict[str, Any]) -> str:
    """`before` is what the text means, defaults included. Only what differs in `after` is written.

    The comments of a value that has gone move to the end.
    """
    newline = "\r\n" if "\r\n" in text else "\n"
    old = text.replace("\r\n", "\n").removesuffix("\n") + "\n" if text else ""
    changed = {key: value for key, value in after.items() if value != before.get(key)}
    written = tomlkit.parse(old)
    added = {key: value for key, value in changed.items() if key not in written and _is_plain(value)}
    document = tomlkit.parse(_with_keys(old, added))
    _edit_table(document, before | added, after)
    new = document.as_string()
    orphans = "".join(f"{comment}\n" for comment in (_comments(old) - _comments(new)).elements())
    return (f"{new}\n{orphans}" if orphans else new).replace("\n", newline)
