"""Text -> puzzles: JSON, JSON Lines, or what people type. A fault spoils only its own puzzle."""

import json
import re
from collections.abc import Callable, Iterator, Sequence
from typing import Any

import numpy as np
from pydantic import ValidationError
from pydantic.json_schema import models_json_schema

from autoplay import files
from autoplay.errors import AutoplayError, BadInput, NoPuzzle
from autoplay.puzzles import typed
from autoplay.puzzles.kind import Kind
from autoplay.puzzles.reading import FORMAT, Puzzle
from autoplay.puzzles.registry import KINDS, named
from autoplay.puzzles.typed import Parse

MOST_CHARACTERS = 64_000_000
MOST_DEPTH = 32
_MOST_TYPED = 4_000_000
_VALUE = re.compile(r"^[{\[]", re.MULTILINE)
_NOT_BETWEEN = re.compile(r"[^\s\ufeff,]")
_OPENING = re.compile(r'^[ \t\ufeff]*(\{\s*["}]|\[\s*[\[{]|\{\s*$)', re.MULTILINE)
_OUR_KEYS = re.compile('"({})"'.format("|".join(["kind", "format", *(kind.telltale for kind in KINDS.values())])))
_FENCE = re.compile(r"^[ \t]*(```|~~~)\w*[ \t]*$", re.MULTILINE)

Item = Puzzle | AutoplayError
Say = Callable[[str], None]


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
    (kind,) = named(str(name)[:40].strip().lower())
    try:
        return kind.puzzle.model_validate({**value, "kind": kind.name})
    except ValidationError as error:
        raise BadInput(files.explain(error)) from None


def _too_deep(text: str) -> bool:
    brackets = np.frombuffer(re.sub(r'"(?:[^"\\\n]|\\.)*"|[^\[\]{}"]+', "", text).encode(), np.uint8)
    steps = np.isin(brackets, list(b"[{")).astype(np.int32) - np.isin(brackets, list(b"]}"))
    return bool(len(steps) and np.cumsum(steps).max() > MOST_DEPTH)


def _best_parse(text: str, first_line: int, kinds: Sequence[Kind]) -> Parse:
    """Of the kind that the whole text looks most like."""
    if len(text) > _MOST_TYPED:
        return Parse([BadInput(f"typed puzzles are limited to {_MOST_TYPED:,} characters; use JSON")], 0)
    statements = typed.statements(text, first_line)
    parses = {kind.name: found for kind in kinds if (found := kind.parse(statements))}
    likely = [name for name, found in parses.items() if found.fit > 0 or len(kinds) == 1]
    if not likely:
        expected = "JSON, rows of numbers, lines such as 1-2, or rows of blocks such as ABBC"
        return Parse([BadInput(f"no puzzle is written there; expected {expected}")], 0)
    name = max(likely, key=lambda name: (parses[name].fit, parses[name].is_whole))
    best = parses[name]
    rival = next((other for other in likely if other != name and parses[other].is_whole), None)
    if rival and best.is_whole and parses[rival].fit == best.fit:
        return Parse([BadInput(f"it may be a {name} or a {rival} puzzle; say which with --kind")], best.fit)
    if rival and len(best.puzzles) == 1 and not best.is_whole:
        return Parse([BadInput(f"{best.puzzles[0]}. If it is a {rival} puzzle, say so with --kind")], best.fit)
    return best


class _Text:
    """One file's text. `say` is told of each line that is passed over."""

    def __init__(self, text: str, kinds: Sequence[Kind], say: Say) -> None:
        self._text = text
        self._kinds = kinds
        self._say = say

    def _used(self, found: Parse) -> list[Item]:
        for title in found.titles:
            self._say(f"line {title.line} is taken as a title: {title.quoted}")
        return list(found.puzzles)

    def _from_json(self, value: Any, line: int) -> list[Item]:
        """An object that is not in our format may be one from somebody's code."""
        try:
            puzzle = from_json(value)
        except BadInput:
            is_foreign = isinstance(value, dict) and not value.keys() & {"kind", "format"}
            if not is_foreign or not any(isinstance(part, list) for part in value.values()):
                raise
            told = [kind for kind in self._kinds if kind.telltale in value]
            found = _best_parse(json.dumps(value, ensure_ascii=False), line, told or self._kinds)
            if told and not found.is_whole:
                raise
            return self._used(found)
        return [puzzle]

    def _items(self, value: Any, line: int) -> Iterator[Item]:
        listed = value if isinstance(value, list) else [value]
        are_boards = all(isinstance(item, list) and item and isinstance(item[0], list) for item in listed)
        if isinstance(value, list) and not are_boards and not any(isinstance(item, dict) for item in listed):
            yield from self._used(_best_parse(json.dumps(value, ensure_ascii=False), line, self._kinds))
            return
        for index, item in enumerate(listed or [value]):
            try:
                yield from self._items(item, line) if listed and are_boards else self._from_json(item, line)
            except AutoplayError as error:
                yield type(error)(f"line {line}{f', puzzle {index + 1}' if len(listed) > 1 else ''}: {error}")

    def _json_values(self, at: int) -> Iterator[tuple[int, Any]]:
        """Each with its line. A fault is given as a BadInput, and reading goes on at the next value."""
        text, decoder = self._text, json.JSONDecoder()
        line, counted = 1, 0
        while at < len(text):
            line += text.count("\n", counted, at)
            counted = at
            following = _VALUE.search(text, at + 1)
            end = following.start() if following else len(text)
            try:
                if _too_deep(text[at:end]):
                    raise RecursionError
                value, stop = decoder.raw_decode(text, at)
                if not isinstance(value, dict | list):
                    raise json.JSONDecodeError("Expecting a puzzle", text, at)
                end = stop
            except RecursionError:
                value = BadInput(f"line {line}: brackets are nested over {MOST_DEPTH} deep")
            except json.JSONDecodeError as error:
                cause = (
                    f"{error.msg} at line {error.lineno}, column {error.colno}" if error.pos < end else "it is cut off"
                )
                value = BadInput(f"line {line}: not valid JSON: {cause}")
            except ValueError:
                value = BadInput(f"line {line}: not valid JSON: a number is too long")
            yield line, value
            at = next_value.start() if (next_value := _NOT_BETWEEN.search(text, end)) else len(text)

    def puzzles(self) -> Iterator[Item]:
        opening = _OPENING.search(self._text)
        before = typed.statements(self._text[: opening.start()]) if opening else []
        titles = [statement for statement in before if statement.text.strip()]
        is_ours = _OUR_KEYS.search(self._text) is not None
        values = self._json_values(opening.start(1)) if opening else iter(())
        if opening and not is_ours and not titles:
            listed = list(values)
            is_ours = _too_deep(self._text) or not any(isinstance(value, BadInput) for _, value in listed)
            values = iter(listed)
        if not (opening and is_ours):
            yield from self._used(_best_parse(self._text, 1, self._kinds))
            return
        self._used(Parse([], 0, titles))
        for line, value in values:
            yield from [value] if isinstance(value, BadInput) else self._items(value, line)


def parse(text: str, kind: str | None = None, say: Say = lambda text: None) -> Iterator[Item]:
    if len(text) > MOST_CHARACTERS:
        raise BadInput(f"it has over {MOST_CHARACTERS:,} characters")
    text = _FENCE.sub("", text.replace("\r\n", "\n").replace("\r", "\n"))
    if not text.strip():
        raise BadInput("it is empty")
    return _Text(text, named(kind), say).puzzles()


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
