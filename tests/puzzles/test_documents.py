import json
import re
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import autoplay
from autoplay.core.errors import AutoplayError, BadInput
from autoplay.puzzles import documents
from autoplay.puzzles.reading import Puzzle
from autoplay.storage import files

BOARD = ((1, 2, 3), (4, None, 6), (7, 5, 8))
ROWS, GOOD = "1 2 3\n4 0 6\n7 5 8\n", json.dumps({"kind": "sliding", "tiles": BOARD})


def parsed(text):
    return list(documents.parse(text))


@pytest.mark.parametrize(
    "text",
    [
        *(ROWS.replace("0", blank) for blank in ("0", "-1", "_", ".", "x", "X", " ")),
        *(
            ROWS.replace(" ", between).replace("0", blank)
            for between in ("\t", ",", "，", ";", "/", ", ", "; ")
            for blank in ("0", "")
        ),
        *(
            f"{title}\n{ROWS}"
            for title in (
                "15 puzzle",
                "15-puzzle",
                "Level 3",
                "3x3",
                "数字华容道",
                "# 1 2 3",
                "Puzzle: 7",
                "Saved 12/25/2026",
            )
        ),
        "1 2 3 4 0 6 7 5 8",
        "1,2,3,4,,6,7,5,8,",
        "1/2/3/4/0/6/7/5/8",
        "1 2 3 / 4 0 6 / 7 5 8",
        "1,2,3;4,,6;7,5,8;",
        "1,2,3,\n4,0,6,\n7,5,8",
        ",,,\n,1,2,3,,\n,4,,6,,\n,7,5,8,,",
        '"1","2","3"\n"4","","6"\n"7","5","8"',
        "１　２　３\n４　０　６\n７　５　８",
        "| 1 | 2 | 3 |\n|---|---|---|\n| 4 |   | 6 |\n| 7 | 5 | 8 |",
        ROWS.replace("\n", "\r\n\r\n"),
        "[1,2,3,4,0,6,7,5,8]",
        "[[1,2,3],[4,null,6],[7,5,8]]",
        "[[1,2,3],[4,_,6],[7,5,8]]",
        json.dumps(BOARD, indent=2),
        f"My board\n{GOOD}",
        json.dumps({"tiles": BOARD, "unknown": [1]}, indent=0),
    ],
)
def test_one_board_however_it_is_typed(text):
    assert [getattr(puzzle, "tiles", puzzle) for puzzle in parsed(text)] == [BOARD]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "gb18030"])
def test_encodings(encoding):
    assert parsed(files.decode(f"第一关\n{ROWS}".encode(encoding)))[0].tiles == BOARD


@pytest.mark.parametrize("text", ["0 1\n_ 2", "0 1\n-1 2", "0,1\n,2"])
def test_beside_another_blank_zero_is_a_tile(text):
    assert parsed(text)[0].tiles == ((0, 1), (None, 2))


@pytest.mark.parametrize(
    "text",
    [
        "1: 2,3\n2: 1,3\n3: 1,2",
        "1: 2 3\n2: 3",
        "1：2，3；2：1，3；3：1，2",
        "1-2\n2-3\n3-1",
        "1-2, 2 - 3; 3-1",
        "1-2-3-1",
        "One-stroke\n1-2 2-3\n\n3-1",
        "Level: 3\n1-2-3-1",
        "一笔画第3关\n1-2-3-1",
        "2026-12-25 my figure\n1-2-3-1",
    ],
)
def test_one_triangle_however_it_is_typed(text):
    (puzzle,) = parsed(text)
    assert ([node.name for node in puzzle.nodes], len(puzzle.edges)) == (["1", "2", "3"], 3)


def test_arrows_repeats_and_names():
    (puzzle,) = parsed("甲->乙\n丙<-乙\n甲-丙 x2\n1-2x3")
    assert [(e.source, e.target, e.times, e.one_way) for e in puzzle.edges] == [
        (0, 1, 1, True),
        (1, 2, 1, True),
        (0, 2, 2, False),
        (3, 4, 3, False),
    ]
    assert autoplay.solve("甲->乙->丙").names == ["甲", "乙", "丙"]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("1 2 3\n4 0 6\n7 2 8", "tile 2 is both at row 1, column 2 and at row 3, column 2; 5 is missing"),
        ("1 2 3\n4 0 6\n7 55 8", "tile 55 at row 3, column 2 is out of range; 5 is missing"),
        ("1 2 3\n4 6\n7 5 8", "row 2 has 2 cells where the others have 3"),
        ("1 2 3 0\n5 6 7 8\n9 9 11 12\n13 14 15 4", "tile 9 is both"),
        ("1 2 3\n4 o 6\n7 5 8", "line 2, cell 2: 'o'"),
        ("1 2 3\n4 5 6\n7 8 9", "no blank"),
        ("1 2 3 4 0 5", "6 cells make no square"),
        ("1: 2,9\n2: 1", "line 1: a line leads to unknown node 9"),
        ("1-2\n2-3\n3=>1", "line 3: cannot read"),
        ("1-2 x9999999", "over 1,000,000"),
        ('{"nodes": [{}], "edges": [{"from": 0, "to": 4}]}', "edges[0] names node 4"),
        ('{"tiles": [[1, "a"], [2, null]]}', "tiles[0][1]"),
        ('{"format": 2, "tiles": []}', "upgrade autoplay"),
        ('{"kind": "chess"}', "no kind 'chess'"),
        ('{"tiles": [[1, 2], [3', "not valid JSON"),
        pytest.param("[" * 100_000, "nested over 32 deep", id="deep"),
        pytest.param(
            "\n".join(" ".join(str(21 * r + c) for c in range(21)) for r in range(21)), "from 2 to 20", id="large"
        ),
    ],
)
def test_faults_are_placed(text, message):
    with pytest.raises(BadInput, match=re.escape(message)):
        autoplay.solve(text)


@pytest.mark.parametrize(
    "text",
    [
        f'{GOOD}\n{{"tiles": [[1, 2\n{GOOD}',
        f'{{"tiles": 1}}\n{GOOD}'.join([GOOD + "\n", ""]),
        f"[{GOOD}, 7, {GOOD}]",
        f"{ROWS}\n1 1 3\n4 0 6\n7 5 8\n\n{ROWS}",
        "1 2 3 4 0 6 7 5 8\n1 2 3\n1 2 3 4 0 6 7 5 8",
    ],
)
def test_one_bad_puzzle_does_not_lose_the_others(text):
    first, bad, last = parsed(text)
    assert (first.tiles, last.tiles, type(bad)) == (BOARD, BOARD, BadInput)


@settings(max_examples=600)
@given(
    st.lists(
        st.sampled_from([*'0123 \n,;/-_>x:[]{}"|\t.', '"tiles":', '"edges":', "null", "-1", "start:", "1e999", "ab"]),
        max_size=25,
    ).map("".join)
)
def test_any_text_gives_puzzles_or_messages(text):
    found = parsed(text + "\n") if text.strip() else [BadInput("empty")]
    assert found and all(isinstance(item, Puzzle | AutoplayError) and str(item) for item in found)


def test_the_published_schema_is_the_real_one():
    def plain(part):  # older releases of pydantic repeat a constant as an enum
        return {key: value for key, value in part.items() if key != "enum" or "const" not in part}

    published = json.loads((Path(__file__).parents[2] / "docs" / "puzzle.schema.json").read_text())
    assert published == json.loads(json.dumps(documents.schema()), object_hook=plain)
