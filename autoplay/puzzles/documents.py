"""Text -> puzzles. The form is told first, then the kind. A fault spoils only its own puzzle."""

import json
import re
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import accumulate
from typing import Any

from pydantic import ValidationError
from pydantic.json_schema import models_json_schema

from autoplay.core.errors import AutoplayError, BadInput, NoPuzzle
from autoplay.core.messages import joined, msg
from autoplay.puzzles import words
from autoplay.puzzles.kind import Kind
from autoplay.puzzles.reading import FORMAT, Puzzle
from autoplay.puzzles.registry import KINDS, named
from autoplay.puzzles.typed import literals
from autoplay.puzzles.typed.document import SURE, UNLIKE, Document, Say
from autoplay.storage import files

MOST_CHARACTERS = 64_000_000
MOST_DEPTH = 32
_MOST_TYPED = 16_000_000
_VALUE = re.compile(r"^[{\[]", re.MULTILINE)
_NOT_BETWEEN = re.compile(r"[^\s\ufeff,]")
_OPENING = re.compile(r'^[ \t\ufeff]*((\[\s*)?\{\s*")', re.MULTILINE)
_NAMING_KEYS = {"kind", "format"}
_OUR_KEYS = _NAMING_KEYS | {kind.telltale for kind in KINDS.values()}
_DUMP_KEYS = {"format", "title", "time", "solution", "outcome", "confidence", "file"}
_RULE_KEY = re.compile(r"(?i)(goal|target|final).*|(is.?)?direct(ed|ion)|one.?way|count|end|walls|blank.?first")
_MAY_MATTER = re.compile(rf"{_RULE_KEY.pattern}|^id:|[\[{{]|true|false|(\d\W*){{4}}")  # in a key or its value
_PLAIN_TITLES = re.compile(r"(?!.*(goal|exit|start|direct|way))[^\[{=>]*", re.IGNORECASE | re.DOTALL)
_FENCE = re.compile(r"^[ \t]*(```|~~~)[\w+]*[ \t]*$", re.MULTILINE)
_FORMS = joined(", ", ["JSON", *(kind.typed_form for kind in KINDS.values())])

_JSON_FAULTS: dict[str, str] = {  # the decoder's own words, which can be translated as messages
    fault: fault
    for fault in (
        msg("Expecting value"),
        msg("Expecting ',' delimiter"),
        msg("Expecting ':' delimiter"),
        msg("Expecting property name enclosed in double quotes"),
        msg("Illegal trailing comma before end of array"),
        msg("Illegal trailing comma before end of object"),
        msg("Invalid control character at"),
        msg("Invalid \\escape"),
        msg("Invalid \\uXXXX escape"),
        msg("Unterminated string starting at"),
    )
}

Item = Puzzle | AutoplayError


def _kind_of(value: dict[str, Any]) -> Kind:
    if (version := value.get("format", FORMAT)) not in (FORMAT, str(FORMAT)):
        raise BadInput(
            msg(
                "it is in format {version}, and this autoplay reads format {format}; upgrade autoplay",
                version=str(version)[:20],
                format=FORMAT,
            )
        )
    name = value.get("kind") or next((kind.name for kind in KINDS.values() if kind.telltale in value), None)
    if name == "none":
        raise NoPuzzle(msg("no puzzle was read: {reason}", reason=value.get("reason", msg("no reason is given"))))
    if name is None:
        raise BadInput(msg('it has no "kind"; the kinds are {kinds}', kinds=joined(", ", KINDS)))
    return named(str(name)[:40].strip().lower())[0]


def from_json(value: Any) -> Puzzle:
    """Unknown keys are ignored, unless they would change the rules."""
    if not isinstance(value, dict):
        raise BadInput(
            msg('expected a puzzle, such as {{"kind": "sliding", "tiles": ...}}, not {given}', given=str(value)[:30])
        )
    kind = _kind_of(value)
    try:
        puzzle = kind.puzzle.model_validate({**value, "kind": kind.name})
    except ValidationError as error:
        raise BadInput(files.explain(error)) from None
    for key, item in _unknown_keys(value, puzzle):
        if item and (_RULE_KEY.fullmatch(str(key)) or str(key).lower() in kind.rule_keys):
            raise BadInput(
                msg(
                    '{key!r} is no key of format {format}; delete it, or delete "kind" and "format"',
                    key=key,
                    format=FORMAT,
                )
            )
    return puzzle


def _unknown_keys(value: dict[str, Any], model: Any) -> Iterator[tuple[str, Any]]:
    """With their values. Those of the objects in its lists come with their object."""
    known = {key for name, field in type(model).model_fields.items() for key in (name, field.alias)}
    for key, item in value.items():
        if key not in known and key not in _DUMP_KEYS:
            yield key, item
        elif key in known and isinstance(item, list) and item and isinstance(item[0], dict):
            inner = {name: part for part in item for name in part if part[name] is not False}
            yield from _unknown_keys(inner, getattr(model, key)[0])


def _check_depth(text: str) -> None:
    brackets = re.sub(r'"(?:[^"\\\n]|\\.)*"|[^\[\]{}"]+|"', "", text)
    if max(accumulate(1 if sign in "[{" else -1 for sign in brackets), default=0) > MOST_DEPTH:
        raise BadInput(msg("brackets are nested over {most} deep", most=MOST_DEPTH))


def _typed(text: str, first_line: int, kinds: Sequence[Kind], say: Say) -> list[Item]:
    """Only the kind that the text looks most like may answer. Another is at most suggested."""
    if len(text) > _MOST_TYPED:
        raise BadInput(
            msg(
                "typed puzzles are limited to {most:,} characters; use JSON of format {format}",
                most=_MOST_TYPED,
                format=FORMAT,
            )
        )
    _check_depth(text)
    document = Document(text, first_line, say)
    likenesses = {kind: kind.likeness(document) if len(kinds) > 1 else SURE for kind in kinds}
    best, *rivals = sorted(kinds, key=likenesses.__getitem__, reverse=True)
    found = _or_fault(lambda: best.parse(document)) if likenesses[best] > UNLIKE else []
    if not found:
        raise BadInput(
            words.on_line(first_line, msg("no puzzle is written there; expected one of: {forms}", forms=_FORMS))
        )
    is_refused = len(found) == 1 and isinstance(found[0], BadInput)
    document.say = lambda text: None
    for rival in rivals:
        is_in_doubt = likenesses[rival] > UNLIKE and (is_refused or likenesses[rival] == likenesses[best])
        if is_in_doubt and {type(item) for item in _or_fault(partial(rival.parse, document))} == {rival.puzzle}:
            cause = found[0] if is_refused else msg("it may be a {kind} puzzle", kind=best.name)
            raise BadInput(msg("{cause}. If it is a {kind} puzzle, say so with --kind", cause=cause, kind=rival.name))
    return found


def _or_fault(read: Callable[[], Sequence[Item]], line: int | None = None) -> list[Item]:
    try:
        return list(read())
    except ValidationError as error:
        return [BadInput(files.explain(error))]
    except AutoplayError as error:
        return [type(error)(str(error) if line is None else words.on_line(line, error))]


def _from_object(value: Any, line: int, source: str, kinds: Sequence[Kind], say: Say) -> list[Item]:
    """An object that does not name our format may be from somebody's code, where any key may matter."""
    (ours,) = [value] if isinstance(value, BadInput) else _or_fault(lambda: [from_json(value)], line)
    is_named = not isinstance(value, dict) or value.keys() & _NAMING_KEYS
    unknown = _unknown_keys(value, ours)
    if is_named or (
        isinstance(ours, Puzzle) and not any(_MAY_MATTER.search(f"{key}: {item}") for key, item in unknown)
    ):
        return [ours]
    told = [kind for kind in kinds if kind.telltale in value]
    kinds = [kind for kind in told if kind.owns_telltale] or kinds
    fields = (told or kinds)[0].puzzle.model_fields
    is_in_our_keys = {key for key in fields if fields[key].is_required()} <= value.keys() <= fields.keys()
    text = source or json.dumps(value, ensure_ascii=False)
    value.clear()  # a long figure would be in memory twice
    found = _or_fault(lambda: _typed(text, line, kinds, say))
    is_a_slip = is_in_our_keys and isinstance(ours, BadInput) and isinstance(found[0], BadInput)
    return [ours] if is_a_slip else found


def _not_json(line: int, cause: str) -> BadInput:
    return BadInput(words.on_line(line, msg("not valid JSON: {cause}", cause=cause)))


def _json_values(text: str, at: int) -> Iterator[tuple[int, str, Any]]:
    """Each with its line and its source. A fault is given as a BadInput, and reading goes on at the next value."""
    decoder = json.JSONDecoder(object_pairs_hook=literals.unique_keys)
    line, counted = 1, 0
    while at < len(text):
        line += text.count("\n", counted, at)
        counted = at
        following = _VALUE.search(text, at + 1)
        end = following.start() if following else len(text)
        try:
            _check_depth(text[at:end])
            value, end = decoder.raw_decode(text, at)
        except json.JSONDecodeError as error:
            cause = msg(
                "{fault} at line {line}, column {column}",
                fault=_JSON_FAULTS.get(error.msg, error.msg),
                line=error.lineno,
                column=error.colno,
            )
            value = _not_json(line, cause if error.pos < end else msg("it is cut off"))
        except (ValueError, RecursionError) as error:
            value = _not_json(line, str(error) if isinstance(error, BadInput) else str(error).partition(":")[0])
        yield line, text[at:end], value
        at = next_value.start() if (next_value := _NOT_BETWEEN.search(text, end)) else len(text)


def _puzzles(text: str, kinds: Sequence[Kind], say: Say) -> Iterator[Item]:
    opening = _OPENING.search(text)
    has_our_keys = any(f'"{key}"' in text for key in _OUR_KEYS)
    if not (opening and has_our_keys and _PLAIN_TITLES.fullmatch(text[: opening.start()])):
        yield from _or_fault(lambda: _typed(text, 1, kinds, say))
        return
    above = Document(text[: opening.start()], say=say)
    above.pass_over(above.statements())
    for line, source, value in _json_values(text, opening.start(1)):
        is_a_batch = isinstance(value, list) and any(isinstance(one, dict) and one.keys() & _OUR_KEYS for one in value)
        for one in value if is_a_batch else [value]:
            yield from _from_object(one, line, "" if is_a_batch else source, kinds, say)


def parse(text: str, kind: str | None = None, say: Say = lambda text: None) -> Iterator[Item]:
    if len(text) > MOST_CHARACTERS:
        raise BadInput(msg("it has over {most:,} characters", most=MOST_CHARACTERS))
    text = _FENCE.sub("", text.replace("\r\n", "\n").replace("\r", "\n"))
    if not text.strip():
        raise BadInput(msg("it is empty"))
    return _puzzles(text, named(kind), say)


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
