"""Whatever is said of a puzzle can be said in Chinese, with no English left in it."""

import ast
import re
from pathlib import Path

import numpy as np
import pytest

import autoplay
from autoplay import locales
from autoplay.core import errors
from autoplay.core.messages import Message, translate
from autoplay.puzzles import documents, registry, words
from autoplay.puzzles.effort import Effort
from autoplay.puzzles.reading import Refusal
from tests import samples
from tests.puzzles import test_documents, test_typed, test_typed_files
from tests.puzzles.fill import test_parse as test_grids
from tests.puzzles.klotski import test_parse as test_layouts

PACKAGE = Path(autoplay.__file__).parent
# What a person types, or finds in a file, whatever their language.
KEYS = " ".join(
    [
        *registry.KINDS,
        *(key for kind in registry.KINDS.values() for key in kind.puzzle.model_fields),
        "autoplay JSON CSV DOT GraphML null true false blank-first snake spiral",
        "from,to,weight id times one_way graph digraph G.add_edge ABBC",
    ]
)
QUOTED = re.compile(r"""'[^']*'|"[^"]*"|`[^`]*`|--\w+""")
SAYERS = {name for name, value in vars(errors).items() if isinstance(value, type)} | {
    *("Unreadable", "Spent", "_NoTrail", "Refusal", "Menu", "Doubt", "_Doubt"),
    *("fault", "say", "progress", "on_line", "on_lines"),
}

BAD_JSON = [
    '{"kind": "sliding"}',
    '{"kind": "sliding", "tiles": 5}',
    '{"kind": "sliding", "tiles": [[1, 2.5], [3, 0]]}',
    '{"kind": "sliding", "tiles": [[1, "two"], [3, 0]]}',
    '{"kind": "sliding", "tiles": [[1, 2], [3, 0]], "picture": 7}',
    '{"kind": "sliding", "tiles": [[1, 2], [3, 0]], "board": [0, 0, "wide", NaN]}',
    '{"kind": "sliding" "tiles": []}',
    '{"kind": "sliding", "tiles": [1, 2,]}',
    '{"kind": "sliding", "kind": "fill"}',
    '{"kind": "one-stroke", "nodes": [3], "edges": []}',
    '{"kind": "one-stroke", "nodes": [{}], "edges": [{"from": 0, "to": -1}]}',
    '{"kind": "one-stroke", "nodes": [{}], "edges": [{"from": 0, "to": 4}]}',
    '{"kind": "klotski", "blocks": ["A."], "target": "A", "exit": [0, 1, 2]}',
    '{"kind": "klotski", "blocks": ["A."], "target": "A", "exit": [0, 1], "names": {"A": ""}}',
    '{"kind": "fill", "cells": [1]}',
    '{"kind": "fill", "cells": [".."], "waypoints": [[0, 0], [4, 4]]}',
    '{"kind": "none"}',
]
SOLVABLE = [
    "1 2 3\n4 0 6\n7 5 8",
    "1 2\n3 0",
    "A-B, B->C, C-A x3\nstart: A",
    '{"kind": "one-stroke", "nodes": [{"x": 0, "y": 0}, {"x": 9, "y": 9}], "edges": [{"from": 0, "to": 1}]}',
    "AA.\nAA.\nB..\n...\nexit: bottom right",
    "S..#\n....\n#...",
    "1..\n.2.\n...\nwall: r1c2-r2c2",
]
UNSOLVABLE = [
    "2 1 3\n4 5 6\n7 8 0",
    "2 1\n3 0\ngoal:\n1 2\n3 0",
    "A-B, C-D",
    "A-B, A-C, A-D",
    ", ".join(f"0-{node}" for node in range(1, 12)),
    "A-B, B-C\nstart: B",
    "A->B, C->B",
    "AAB\nAAB\nCDE\nexit: bottom right",
    "AAB\nAAB\nCD.\nexit: bottom right",
    "S.#.\n..#.",
    "#.#\n.S.\n#.#",
    ".S.\n...\n...",
    "S...\n...E\n....\n....",
    "#.##\nS...\n#..#",
]


def english_in(said, typed=""):
    """The words of its Chinese that are not the user's own, quoted, or flags and keys."""
    assert isinstance(said, Message), said
    own = f"{KEYS} {typed}".lower()
    chinese = QUOTED.sub(" ", translate(said, locales.catalog("zh")))
    return set(re.findall("[a-z]{2,}", chinese.lower())) - set(re.findall("[a-z]+", own))


def texts_of(*modules):
    """Those that their tests are given."""
    tests = [test for module in modules for name, test in vars(module).items() if name.startswith("test_")]
    for mark in (mark for test in tests for mark in getattr(test, "pytestmark", ()) if mark.name == "parametrize"):
        names, cases = mark.args
        if names == "text" or names[0] == "text":
            rows = (getattr(case, "values", case) for case in cases)  # some are a pytest.param
            yield from (row if isinstance(row, str) else row[0] for row in rows)


def all_that_is_said_of(text):
    said = []
    try:
        for item in documents.parse(text, say=said.append):
            said.append(str(item) if isinstance(item, Exception) else registry.KINDS[item.kind].describe(item))
    except errors.BadInput as error:
        said.append(str(error))
    return said


def test_the_faults_notes_and_descriptions_of_typed_puzzles():
    borrowed = texts_of(test_documents, test_typed, test_typed_files, test_grids, test_layouts)
    texts = [text for text in (*borrowed, *BAD_JSON) if len(text) < 2000]
    said = [(message, text) for text in texts for message in all_that_is_said_of(text)]
    assert len(set(dict(said))) > 200
    assert {message: left for message, text in said if (left := english_in(message, text))} == {}


@pytest.mark.parametrize("text", SOLVABLE + UNSOLVABLE)
def test_steps_progress_and_reasons_for_no_solution(text):
    (puzzle,), said = documents.parse(text), []
    kind = registry.KINDS[puzzle.kind]
    effort = Effort(optimal=True, say=said.append, progress=lambda what, share: said.append(what))
    solution = kind.solve(puzzle, effort)
    assert solution.solvable == (text in SOLVABLE)
    said.append(kind.instructions(puzzle, solution) if solution.solvable else solution.reason)
    assert [english_in(message, text) for message in said] == [set()] * len(said)


def test_a_place_can_be_typed_as_it_is_named():
    place = translate(words.cell_name((0, 1)), locales.catalog("zh"))
    (grid,), (layout,) = documents.parse(f"...\n...\nstart: {place}"), documents.parse(f"AA.\nAA.\nB..\nexit: {place}")
    assert grid.start == layout.exit == (0, 1)


@pytest.mark.parametrize("side", [10, 100])
def test_an_empty_picture(side):
    frame = np.zeros((side, side, 3), np.uint8)
    refusal = registry.read(frame, registry.named(None))
    assert english_in(refusal.reason) == english_in(refusal.advice(frame)) == set()


@pytest.mark.parametrize(
    ("kind", "name", "covered"),
    [
        ("sliding", "sliding-mint", np.s_[300:400, 200:420]),
        ("klotski", "klotski-mint", np.s_[330:520, 190:420]),
        ("fill", "fill-mint", np.s_[270:360, 170:260]),
        ("one-stroke", "one-stroke-mint-3", np.s_[420:500, 320:410]),
    ],
)
def test_a_board_that_is_partly_covered(kind, name, covered):
    frame = samples.frame(samples.FIXTURES / "synthetic" / f"{name}.png").copy()
    frame[covered] = frame[-1, -1]
    refusal = registry.read(frame, registry.named(kind))
    assert isinstance(refusal, Refusal) and refusal.likeness
    assert english_in(refusal.reason) == english_in(refusal.advice(frame)) == set()


def is_plain_text(node):
    """Such as a literal, an f-string, or what `+`, `join` or `format` makes of one."""
    match node:
        case ast.Constant(value=str()) | ast.JoinedStr():
            return True
        case ast.BinOp(left=one, right=other) | ast.IfExp(body=one, orelse=other):
            return is_plain_text(one) or is_plain_text(other)
        case ast.Call(func=ast.Attribute(value=text, attr="join" | "format")):
            return is_plain_text(text)
    return False


def arguments_that_are_said(path):
    """A ValueError of the rules or of a parser reaches the user. Elsewhere it is a programmer's fault."""
    is_of_input = {"rules.py", "parse", "typed"} & set(path.relative_to(PACKAGE).parts)
    sayers = SAYERS | {"ValueError"} if is_of_input else SAYERS
    for call in ast.walk(ast.parse(path.read_bytes())):
        if isinstance(call, ast.Call):
            name = getattr(call.func, "id", None) or getattr(call.func, "attr", None)
            yield from call.args if name in sayers else ()
            yield from (keyword.value for keyword in call.keywords if keyword.arg in ("reason", "doubt"))


def test_no_error_refusal_or_note_is_given_plain_text():
    paths = [path for folder in ("puzzles", "vision") for path in (PACKAGE / folder).rglob("*.py")]
    said = [(path, argument) for path in paths for argument in arguments_that_are_said(path)]
    assert len(said) > 200
    assert [f"{path}:{argument.lineno}" for path, argument in said if is_plain_text(argument)] == []
