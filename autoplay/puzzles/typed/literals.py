"""JSON and code -> values. Nothing is run. Python's syntax also covers the arrays of C, Java and JavaScript."""

import ast
import json
import re
import warnings
from collections import Counter
from contextlib import suppress
from typing import Any, NamedTuple

from autoplay.core.errors import BadInput
from autoplay.core.messages import msg
from autoplay.puzzles.words import on_line

_CONSTANTS = {"true": True, "false": False, "null": None, "nil": None}
_CONTAINERS = {"array", "asarray", "matrix", "list", "tuple", "set", "frozenset", "dict"}
_DECLARATION = re.compile(r"\bnew\s+\w+(\[\d*\])+|\bnew\s|\bvec!")
_BARE_FROM = re.compile(r"(?<=[{,\s])from(?=\s*:)")  # a key in JavaScript, and a keyword in Python
_ONLY_NUMBERS = re.compile(r"[\d\s,()\[\]]+")


class Variable(str):
    """A name without quotes."""


class Call(NamedTuple):
    name: str  # the last part, as add_edge in G.add_edge
    arguments: list[Any]
    keywords: dict[str, Any]


def unique_keys(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    """A dict would keep only the last of two values."""
    found = dict(pairs)
    if len(found) < len(pairs):
        key, _ = Counter(key for key, _ in pairs).most_common(1)[0]
        raise BadInput(msg("the key {key!r} is given twice; give it once", key=key[:40]))
    return found


def _value(node: ast.expr | None) -> Any:
    match node:
        case ast.Constant(value=str() | int() | float() | None as value):
            return value
        case ast.UnaryOp(op=ast.USub(), operand=ast.Constant(value=int() | float() as number)):
            return -number
        case ast.Name(id=name) | ast.Attribute(attr=name):
            return _CONSTANTS.get(name, Variable(name))
        case ast.List(elts=items) | ast.Tuple(elts=items) | ast.Set(elts=items):
            return [_value(item) for item in items]
        case ast.Dict(keys=keys, values=values):
            return unique_keys([(str(_value(key)), _value(value)) for key, value in zip(keys, values, strict=True)])
        case ast.Call(func=ast.Name(id=name) | ast.Attribute(attr=name)):
            arguments = [_value(argument) for argument in node.args]
            if name in _CONTAINERS and arguments:
                return arguments[0]
            return Call(name, arguments, {str(keyword.arg): _value(keyword.value) for keyword in node.keywords})
    raise ValueError(msg("it would have to be computed"))


def read(text: str, line: int) -> Any:
    """None if the text is no literal and no plain call."""
    text = text.strip().rstrip(",;")
    if _ONLY_NUMBERS.fullmatch(text):  # the syntax tree of a long list of tuples takes ten times the memory
        text = text.replace("(", "[").replace(")", "]")
    try:
        return json.loads(text, object_pairs_hook=unique_keys)
    except BadInput as error:
        raise BadInput(on_line(line, error)) from None
    except ValueError:
        text = _BARE_FROM.sub('"from"', _DECLARATION.sub("", text))
    with suppress(SyntaxError, ValueError, RecursionError, MemoryError), warnings.catch_warnings(action="ignore"):
        return _value(ast.parse(text, mode="eval").body)
    return None
