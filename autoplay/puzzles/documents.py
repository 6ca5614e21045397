"""Text -> puzzles: JSON, JSON Lines, or what people type. A fault spoils only its own puzzle."""

import json
import re
import unicodedata
from collections.abc import Iterator
from typing import Any

import numpy as np
from pydantic import ValidationError
from pydantic.json_schema import models_json_schema

from autoplay import files
from autoplay.errors import AutoplayError, BadInput, NoPuzzle
from autoplay.puzzles.reading import FORMAT, Puzzle
from autoplay.puzzles.registry import KINDS, named

MOST_CHARACTERS = 64_000_000
MOST_DEPTH = 32
_MOST_TYPED = 4_000_000
_VALUE = re.compile(r"^[{\[]", re.MULTILINE)
_BETWEEN = re.compile(r"[\s\ufeff,]*")


def from_json(value: Any) -> Puzzle:
    if not isinstance(value, dict):
        raise BadInput(f'expected a puzzle, such as {{"kind": "sliding", "tiles": ...}}, not {str(value)[:30]}')
    if (version := value.get("format", FORMAT)) not in (FORMAT, str(FORMAT)):
        raise BadInput(
            f"it is in format {str(version)[:20]}, and this autoplay reads format {FORMAT}; upgrade autoplay"
        )
    name = value.get("kind") or next((kind.name for kind in KINDS.values() if kind.telltale in value), None)
    if name == "none":
        raise NoPuzzle(f"no puzzle was read: {value.get('reason', 'no reason is given')}")
    if name is None:
        raise BadInput(f'it has no "kind"; the kinds are {", ".join(KINDS)}')
    (kind,) = named(str(name)[:40])
    try:
        return kind.puzzle.model_validate({**value, "kind": kind.name})
    except ValidationError as error:
        raise BadInput(files.explain(error)) from None


def _too_deep(text: str) -> bool:
    brackets = np.frombuffer(re.sub(r'"(?:[^"\\\n]|\\.)*"|[^\[\]{}"]+', "", text).encode(), np.uint8)
    steps = np.isin(brackets, list(b"[{")).astype(np.int32) - np.isin(brackets, list(b"]}"))
    return bool(len(steps) and np.cumsum(steps).max() > MOST_DEPTH)


def _typed(text: str, first_line: int = 1) -> list[Puzzle | AutoplayError]:
    if len(text) > _MOST_TYPED:
        return [BadInput(f"typed puzzles are limited to {_MOST_TYPED:,} characters; use JSON")]
    plain = unicodedata.normalize("NFKC", text).translate(
        {0x3001: ",", 0x2212: "-", 0x2013: "-", 0x2014: "-", 0xFEFF: None, 0x200B: None}
    )
    lines = list(enumerate(plain.split("\n"), first_line))
    for kind in reversed(KINDS.values()):  # a bare grid of numbers is the least telling form, so it is last
        if (found := kind.parse(lines)) is not None:
            return list(found)
    return [BadInput("no puzzle is written there; expected JSON, rows of numbers, or lines such as 1-2")]


def _items(value: Any, line: int) -> Iterator[Puzzle | AutoplayError]:
    listed = value if isinstance(value, list) else [value]
    boards = all(isinstance(item, list) and item and isinstance(item[0], list) for item in listed)
    if listed and not boards and not any(isinstance(item, dict) for item in listed) and isinstance(value, list):
        rows = listed if all(isinstance(item, list) for item in listed) else [listed]
        yield from _typed("\n".join(json.dumps(row, ensure_ascii=False) for row in rows), line)
        return
    for index, item in enumerate(listed or [value]):
        try:
            yield from _items(item, line) if listed and boards else [from_json(item)]
        except AutoplayError as error:
            yield type(error)(f"line {line}{f', puzzle {index + 1}' if len(listed) > 1 else ''}: {error}")


def parse(text: str) -> Iterator[Puzzle | AutoplayError]:
    if len(text) > MOST_CHARACTERS:
        raise BadInput(f"it has over {MOST_CHARACTERS:,} characters")
    text = text.replace("\r\n", "\n").replace("\r", "\n")
    if not text.strip():
        raise BadInput("it is empty")
    opening = re.search(r'^[ \t\ufeff]*(\{\s*["\'}]|\[\s*[\[{]|\{\s*$)', text, re.MULTILINE)
    if not opening:
        yield from _typed(text)
        return
    at, line, counted, decoder = opening.start(1), 1, 0, json.JSONDecoder()
    while at < len(text):
        line, counted = line + text.count("\n", counted, at), at
        following = _VALUE.search(text, at + 1)
        end = following.start() if following else len(text)
        try:
            if _too_deep(text[at:end]):
                raise RecursionError
            value, end = decoder.raw_decode(text, at)
            if not isinstance(value, dict | list):
                raise json.JSONDecodeError("Expecting a puzzle", text, at)
        except RecursionError:
            yield BadInput(f"line {line}: brackets are nested over {MOST_DEPTH} deep")
        except ValueError as error:
            if "{" not in text and at == opening.start(1):  # such as [[1, 2], [3, _]]
                yield from _typed(text)
                return
            where = isinstance(error, json.JSONDecodeError) and error.pos < end
            detail = f"{error.msg} at line {error.lineno}, column {error.colno}" if where else "it is cut off"  # type: ignore[attr-defined]
            yield BadInput(
                f"line {line}: not valid JSON: {detail if hasattr(error, 'msg') else 'a number is too long'}"
            )
        else:
            yield from _items(value, line)
        at = _BETWEEN.match(text, end).end()  # type: ignore[union-attr]


def schema() -> dict[str, Any]:
    """The JSON Schema of what is written."""
    references, shared = models_json_schema([(kind.puzzle, "validation") for kind in KINDS.values()])
    refusal = {"properties": {"kind": {"const": "none"}, "reason": {"type": "string"}}, "required": ["kind", "reason"]}
    return {
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        "title": f"autoplay puzzle, format {FORMAT}",
        "type": "object",
        "properties": {"format": {"const": FORMAT}, "confidence": {"type": "number"}, "file": {"type": "string"}},
        "oneOf": [*references.values(), refusal],
        **shared,
    }
