"""Grids as people type them, and the texts that belong to other kinds."""

import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from autoplay.core.errors import BadInput
from autoplay.puzzles import documents
from autoplay.puzzles.fill import rules
from autoplay.puzzles.fill.rules import Fill

pytestmark = pytest.mark.quick

ROWS = ("...#", "....", "#...")
PLAIN = Fill(cells=ROWS, start=(0, 0))
ZIP = Fill(cells=("...",) * 3, start=(0, 0), waypoints=((0, 0), (1, 1), (2, 2)))
WALLED = ZIP.model_copy(update={"walls": (((0, 1), (0, 2)), ((1, 0), (2, 0)))})


def parsed(text, kind=None):
    (found,) = documents.parse(text, kind)
    return found


@pytest.mark.parametrize(
    "text",
    [
        "S..#/..../#...",
        "S..#\n....\n#...\n",
        "  S..#  \r\n  ....\r\n  #...\r\n",
        "S..# .... #...",
        "S..#\n# the middle\n....\n#...",
        "\t\tS..#\n\t\t....\n\t\t#...",
        "S..#,....,#...",
        "S..#\n\n....\n\n#...",
        "S . . #\n. . . .\n# . . .",
        "S . . # / . . . . / # . . .",
        "S . . #; . . . .; # . . .",
        "S,.,.,#\n.,.,.,.\n#,.,.,.",
        "S,.,.,#,\n.,.,.,.,\n#,.,.,.,\n,,,,",
        "S;.;.;#\n.;.;.;.\n#;.;.;.",
        "S,,,#\n,,,\n#,,,",
        "S\t\t\tx\n\t\t\t\nx\t\t\t",
        "s--x\n----\nx---",
        "S _ _ X\n_ _ _ _\nX _ _ _",
        "Soox/oooo/xooo",
        "Ｓ．．＃\n．．．．\n＃．．．",
        "S。。#\n。。。。\n#。。。",
        "S..#\n….\n#…",
        "起□□■\n□□□□\n■□□□",
        "🟩⬜️⬜️⬛️\n⬜️⬜️⬜️⬜️\n⬛️⬜️⬜️⬜️",
        "S 1 1 0\n1 1 1 1\n0 1 1 1",
        "S001\n0000\n1000",
        "1110\n1111\n0111\nstart: r1c1",
        "0 = wall, 1 = cell, 2 = start\n2 1 1 0\n1 1 1 1\n0 1 1 1",
        "# . is a cell, # is a wall\nS..#\n....\n#...",
        "Level 12\n4x3\nS..#\n....\n#...",
        "# my level\nS..#  # the first row\n....\n#...",
        "3 4\nS . . #\n. . . .\n# . . .",
        "第12关\n...#\n....\n#...\n起点：第1行第1列",
        "...#/..../#...; start: row 1, column 1",
        "start: (0, 0)\n...#\n....\n#...",
        "S...\n....\n....\nholes: r1c4, r3c1",
        '["S..#", "....", "#..."]',
        "grid = [\n  ['S', '.', '.', '#'],\n  ['.', '.', '.', '.'],\n  ['#', '.', '.', '.'],\n]",
        "[S, ., ., #]\n[., ., ., .]\n[#, ., ., .]",
        '{"grid": [[1, 1, 1, 0], [1, 1, 1, 1], [0, 1, 1, 1]], "start": [0, 0]}',
        '{"cells": ["S..#", "....", "#..."]}',
        '{"cells": ["...#", "....", "#..."], "start": [0, 0], "author": "me"}',
        "| S | . | . | # |\n|---|---|---|---|\n| . | . | . | . |\n| # | . | . | . |",
        "| S |   |   | # |\n|---|---|---|---|\n|   |   |   |   |\n| # |   |   |   |",
        "+----+\n|S..#|\n|....|\n|#...|\n+----+",
        "┌─┬─┬─┬─┐\n│S│ │ │#│\n├─┼─┼─┼─┤\n│ │ │ │ │\n├─┼─┼─┼─┤\n│#│ │ │ │\n└─┴─┴─┴─┘",
        "```\nS..#\n....\n#...\n```",
    ],
)
def test_one_grid_in_many_forms(text):
    assert parsed(text) == PLAIN


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("1../.2./..3", ZIP),
        ("1 0 0\n0 2 0\n0 0 3", ZIP),
        ("[[1, null, null], [null, 2, null], [null, null, 3]]", ZIP),
        ("1,,\n,2,\n,,3", ZIP),
        ("1\t\t\n\t2\t\n\t\t3", ZIP),
        ("1️⃣⬜⬜\n⬜2️⃣⬜\n⬜⬜3️⃣", ZIP),
        ("S../.1./..2", ZIP),
        ("1 .|.\n. 2 .\n-\n. . 3", WALLED),
        ("1 . | .\n. 2   .\n_\n. .   3", WALLED),
        ("1.|.\n.2.\n-\n..3", WALLED),
        ("+--+--+--+\n|1    |  |\n+  +  +  +\n|   2    |\n+--+  +  +\n|      3 |\n+--+--+--+", WALLED),
        ("1../.2./..3\nwalls: r1c2-r1c3, r3c1-r2c1", WALLED),
        ("1../.2./..3\nwall: 0,1-0,2\nwall: (1,0)-(2,0)", WALLED),
        ("1../.2./..3\nwall: between row 1, column 2 and row 1, column 3\nwall: r2c1|r3c1", WALLED),
        ("1../.2./..3\nwalls: [[[0, 1], [0, 2]], [[1, 0], [2, 0]]]", WALLED),
        ("S..E", Fill(cells=("....",), start=(0, 0), end=(0, 3))),
        ("S./.G", Fill(cells=("..", ".."), start=(0, 0), end=(1, 1))),
        ("##..\n##..\n....", Fill(cells=("##..", "##..", "...."))),
        ("#####\n#S  #\n# # #\n#####", Fill(cells=("#####", "#...#", "#.#.#", "#####"), start=(1, 1))),
        ("1 1 1\n1 0 1\n1 1 1\n1 1 1", Fill(cells=("...", ".#.", "...", "..."))),
        ("[[1,0,0],[0,0,0],[0,2,-1]]", Fill(cells=("...", "...", "..#"), waypoints=((0, 0), (2, 1)))),
    ],
)
def test_numbers_ends_and_walls(text, expected):
    found = parsed(text)
    assert isinstance(found, Fill), found
    assert rules.is_same_level(found, expected)


@pytest.mark.parametrize("between", ["\n\n", "\nLevel 2\n"])
def test_several_grids(between):
    assert list(documents.parse(f"S..#\n....\n#...{between}1..\n.2.\n..3")) == [PLAIN, ZIP]
    assert list(documents.parse(f"S..#/..../#...{between}1../.2./..3")) == [PLAIN, ZIP]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("S..#\n...\n#...", "row 2 has 3 cells, but row 1 has 4"),
        ("S.##\n..##\n...", "row 3 has 3 cells"),
        ("S..#\n..?.\n#...", "'?' is no known sign"),
        ("S..#\n....\n#..S", "two starts"),
        ("1...\n..2.\n...4", "3 is missing"),
        ("1...\n..2.\n2...", "2 is there twice"),
        ("S.o.\noo.o\n.o..", "could each be a cell"),
        ("1 1 1 0 0\n1 1 0 0 0\n1 1 1 0 0", "which of 0 and 1"),
        ("2 1 1 0\n1 1 1 1\n0 1 1 1", "what 2 stands for"),
        ("...#\n....\n#...\nStart in the top left corner", "a place or a rule is named"),
        ("...#\n....\n#...\nstart: A1", "cannot be read"),
        ("...#\n....\n#...\nstart: r9c1", "outside the grid"),
        ("S..#\n....\n#...\nstart: r2c1", "two places"),
        ("S..#\n....\n#...\nwalls: r1c1-r2c2", "share a side"),
        ("S..#\n....\n#...\nwalls: [[1, 1], [1, 2]]", "walls or holes"),
        ("S . . #\n. . . .\n. . tree .", "may be a row"),
        ("S...\n....\nand then\n....", "stands alone"),
        ("1,,,\n,2,,\n,,3,", "empty row or column"),
        ("5x5\nS..#\n....\n#...", "not the size"),
        ("...#\n....\n\n#...\n....", "one grid or several"),
        ("S..#\n....\nA?B!\n#...", "may be a row"),
        ("\n".join(["." * 31] * 5), "31x5, and the largest that can be solved is 30x30"),
        ("\n".join(["." * 500] * 500), "the largest that can be solved"),
    ],
    ids=lambda value: value[:30],
)
def test_a_fault_is_named(text, cause):
    found = parsed(text)
    assert isinstance(found, BadInput)
    assert cause in str(found)


@pytest.mark.parametrize(
    ("text", "kind"),
    [
        ("0 1 1\n1 0 1\n1 1 0", "one-stroke"),
        ("S-E\nE-G\nG-S", "one-stroke"),
        ("1 2 / 3 .", "sliding"),
        ('{"cells": [[1, 2, 3], [4, 0, 6], [7, 5, 8]]}', "sliding"),
        ('{"cells": ["ABBC", "ABBC", "DEEF", "DGHF", "I..J"]}', "klotski"),
        ("######\n#CKKD#\n#CKKD#\n#EFGH#\n#MMNP#\n#Q..R#\n##..##", "klotski"),
        (".GG./.GG./..../..../S..E", "klotski"),
    ],
)
def test_other_kinds_keep_their_texts(text, kind):
    assert parsed(text).kind == kind


@pytest.mark.parametrize("text", ["1 2 3 / 4 _ _ / 7 5 6", "1 1 1\n1 0 1\n1 1 1", "S.../.XX./.XX./..../...."])
def test_a_text_in_doubt_needs_its_kind(text):
    assert "If it is a fill puzzle, say so with --kind" in str(parsed(text))
    assert parsed(text, "fill").kind == "fill"


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({"cells": []}, "no cell to visit"),
        ({"cells": ["##"]}, "no cell to visit"),
        ({"cells": ["S."]}, "the rows hold 'S'"),
        ({"cells": ["."] * 31}, "1x31"),
        ({"start": [0, 3]}, "the start, [0, 3], is a hole"),
        ({"end": [-1, 0]}, "the end, [-1, 0], lies outside"),
        ({"waypoints": [[0, 0], [1, 1], [0, 0]]}, "a waypoint twice"),
        ({"start": [0, 0], "waypoints": [[1, 1]]}, "not the first waypoint"),
        ({"walls": [[[0, 0], [0, 2]]]}, "share a side"),
        ({"walls": [[[0, 0], [-1, 0]]]}, "outside"),
        ({"board": [0, 0, 0, 10]}, "above zero"),
        ({"numbers": [[0, 0], [1, 1]]}, "'numbers' is no key"),
        ({"goal": [1, 1]}, "'goal' is no key"),
    ],
)
def test_faulty_json(fields, cause):
    assert cause in str(parsed(json.dumps({"kind": "fill", "cells": ROWS} | fields)))


def test_json_comes_back_as_it_was_written():
    stored = WALLED.to_json()
    assert stored["end"] is None
    assert parsed(json.dumps(stored | {"source": "a friend"})) == WALLED


@given(st.text("..##S12E0|-+/ ,\n\n[]:x", min_size=1, max_size=40), st.sampled_from([None, "fill"]))
def test_any_text_gives_a_puzzle_or_a_message(text, kind):
    if text.strip():
        assert all(isinstance(found, BadInput) or found.kind for found in documents.parse(text, kind))
