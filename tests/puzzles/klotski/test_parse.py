"""Layouts as people type and paste them."""

import json
import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import autoplay
from autoplay.core.errors import BadInput
from autoplay.puzzles import documents
from autoplay.puzzles.klotski import rules
from autoplay.puzzles.klotski.parse import one_layout
from autoplay.puzzles.klotski.rules import Block, Klotski
from autoplay.wiring import inputs

ROWS = ["ABBC", "ABBC", "DEEF", "DGHF", "I..J"]
CLASSIC = Klotski(blocks=ROWS, target="B", exit=(3, 1))
LINES, ONE_LINE = "\n".join(ROWS), "/".join(ROWS)
NAMED = "张曹曹马\n张曹曹马\n赵关关黄\n赵卒卒黄\n卒空空卒"
OTHER = "AABB/AACD/EFCG/EFHI/.JJ."


def apart(between, empty=".", before="", after=""):
    return "\n".join(before + between.join(mark.replace(".", empty) for mark in row) + after for row in ROWS)


FORMS = [
    LINES,
    ONE_LINE,
    " / ".join(ROWS),
    " ".join(ROWS),
    ", ".join(ROWS),
    ";".join(ROWS),
    "".join(ROWS),
    "\n\n".join(ROWS),
    LINES.replace("DEEF", "\nDEEF"),
    LINES.lower(),
    LINES.replace(".", "_"),
    LINES.replace(".", "0"),
    LINES.replace(".", "-"),
    "ＡＢＢＣ\nＡＢＢＣ\nＤＥＥＦ\nＤＧＨＦ\nＩ．．Ｊ",
    apart(" "),
    apart(" ").replace("\n", " / "),
    apart(" ").replace("\n", "; "),
    apart(",", ""),
    apart(";", ""),
    apart("\t", ""),
    apart(",", "", before=",", after=",,"),
    apart(", ", "0", after=","),
    "|---|---|---|---|\n" + apart(" | ", " ", "| ", " |"),
    apart(" | ", " ", "| ", " |\n+---+---+---+---+"),
    "\n".join(f"Row {number}: {row}" for number, row in enumerate(ROWS, 1)),
    json.dumps(ROWS),
    json.dumps(ROWS, indent=2),
    json.dumps([list(row) for row in ROWS]),
    json.dumps({"blocks": ROWS}),
    f"layout = {[list(row) for row in ROWS]}",
    "[[1, 2, 2, 3], [1, 2, 2, 3], [4, 5, 5, 6], [4, 7, 8, 6], [9, 0, 0, 10]]",
    "1223\n1223\n4556\n4786\n900a",
    f"81 116 {ONE_LINE} 横刀立马",
    f"Classic: {ONE_LINE}",
    f"Easy\n{LINES}",
    f"KLOTSKI\n{LINES}",
    f"Level 1\n{LINES}\nWhat is the shortest solution?",
    f"横刀立马\n{LINES}",
    f"The red donkey puzzle\n{apart(' ')}",
    f"{LINES}\ntarget: B\nexit: 3, 1",
    f"Target = b\nExit = bottom middle\n\n{LINES}",
    f"{ONE_LINE}; target: B; exit: row 4, column 2",
    f"{ONE_LINE} target: B exit: 3,1",
    f"{ONE_LINE} exit bottom target B",
    f"target: B exit: 3,1 {ONE_LINE}",
    f"{' / '.join(ROWS)} exit = row 4, column 2",
    f"{' '.join(ROWS)} target B exit bottom",
    f"{LINES} target: B",
    f"{LINES}\ntarget: B exit: bottom",
    f"Find the exit: a puzzle\n{LINES}",
    f"{ONE_LINE} the exit is hard to reach",
    LINES.replace(".", " "),
    ONE_LINE.replace(".", " "),
    apart("", " ", before="    "),
    NAMED.replace("空", "\u3000"),
    NAMED.replace("空", "\u3000").replace("\n", "/") + " 目标：曹 出口：下",
    "第一 关\n" + NAMED.replace("空", "\u3000"),
    NAMED,
    NAMED.replace("卒", "兵").replace("空", "□"),
    f"横刀立马\n{NAMED}",
    f"第1关 横刀立马\n{NAMED}\n目标：曹操\n出口：下",
    "張曹曹馬/張曹曹馬/趙關關黃/趙卒卒黃/卒..卒",
    "张曹操马\n飞曹操超\n赵关羽黄\n云卒卒忠\n卒..卒",
    "张曹曹马\n飞操操超\n赵关羽黄\n云兵兵忠\n兵..兵",
    "将曹曹将\n将曹曹将\n将关关将\n将卒卒将\n卒..卒",
    "竖曹曹竖\n竖曹曹竖\n竖横横竖\n竖卒卒竖\n卒..卒",
    "张飞 曹操 曹操 马超\n张飞 曹操 曹操 马超\n赵云 关羽 关羽 黄忠\n赵云 小卒 小卒 黄忠\n小卒 空 空 小卒",
    "Zhang Cao Cao Ma\nZhang Cao Cao Ma\nZhao Guan Guan Huang\nZhao pawn pawn Huang\npawn . . pawn",
    "V1 C C V2\nV1 C C V2\nV3 H1 H1 V4\nV3 S1 S2 V4\nS3 . . S4",
]


@pytest.mark.parametrize("text", FORMS)
def test_each_form_gives_the_same_layout(text):
    (puzzle,) = documents.parse(text)
    assert isinstance(puzzle, Klotski) and rules.is_same_layout(puzzle, CLASSIC), puzzle


def test_letters_and_names_are_kept():
    assert one_layout("xQQy/xQQy/deef/dghf/i..j").blocks[0] == "xQQy"
    spelt = one_layout("張曹操馬\n飛曹操超\n趙關羽黃\n雲卒卒忠\n卒..卒")
    assert list(spelt.names.values()) == ["張飛", "曹操", "馬超", "趙雲", "關羽", "黃忠", *"卒卒卒卒"]
    assert documents.from_json(spelt.to_json()) == spelt


@pytest.mark.parametrize(
    ("stated", "exit"),
    [
        ("", (3, 2)),
        ("top", (0, 2)),
        ("bottom right", (3, 4)),
        ("左上", (0, 0)),
        ("[2, 4]", (2, 4)),
        ("第2行第1列", (1, 0)),
    ],
)
def test_exits(stated, exit):
    text = "AAB.../AAB.../....../..CC../......" + (f"\nexit: {stated}" if stated else "")
    assert one_layout(text).exit == exit


def test_several_layouts_with_titles_settings_and_a_fault():
    said = []
    text = f"横刀立马\n{LINES}\ntarget: E\nexit: top\nSecond one\n{OTHER}\n{ONE_LINE}\n\n"
    text += f"ABBC\nABB\nDEEF\nDGHF\nI..J\n\n{NAMED}"
    first, second, third, faulty, last = documents.parse(text, say=said.append)
    assert (first.target, first.exit, second.target, second.exit, third) == ("E", (0, 1), "A", (3, 1), CLASSIC)
    assert str(faulty).startswith("lines 13 to 17: row 2 has 3 cells") and rules.is_same_layout(last, CLASSIC)
    assert [re.match(r"line (\d+) is taken as a title", words)[1] for words in said] == ["1", "9"]


def test_a_long_file_is_read_to_its_end():
    assert list(documents.parse(f"Layout\n{LINES}\n\n" * 100)) == [CLASSIC] * 100


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (LINES.replace("I..J", "I.J"), "row 5 has 3 cells where the others have 4"),
        (LINES.replace("I..J", "I   J"), "row 5 has 2 cells"),
        (NAMED.replace("空空", "\u3000"), "row 5 has 2 cells"),
        (NAMED.replace("卒空空卒", "卒卒"), "row 5 has 2 cells"),
        ("ABBC / ABBC / DEEF / DGHF / IJ ", "row 5 has 2 cells"),
        (f"No 1\n{LINES.replace('.', ' ')}\nexit: bottom", "row 1 has 2 cells"),
        (f"{ONE_LINE} exit: nowhere", "cannot read the exit"),
        ("ABC\nDE\nFG.\nexit: top", "row 2 has 2 cells"),
        ("2 4 4 2 / 2 4 4 2 / 2 3 3 2 / 2 1 1 2 / 1 0 0 1", "a number stands for one block, not for a shape"),
        ("2112\n2112\n2332\n2442\n4004", "a number stands for one block, not for a shape"),
        ("1 2 2 / 1 5 6 / 7 8 0", "tile 2 is both at"),
        (ONE_LINE.replace("DGHF", "DGHFF"), "row 4 has 5 cells"),
        (LINES.replace("I..J", "I..I"), "block I is not a rectangle"),
        (LINES.replace("DEEF", "DBEF"), "block B is not a rectangle"),
        (LINES.replace("DEEF", "DEeF"), "E and e touch"),
        (LINES.replace("I..J", "I.?J"), "'?' at row 5, column 3 is no letter"),
        ("\n".join(ROWS[:4]), "the box has 4 rows"),
        (f"MOST\n{LINES}", "the box has 6 rows"),
        (f"{LINES}\n{LINES}", "4 wide and 10 high"),
        ("AABB/AABB/..../..../....", "which block must reach the exit"),
        ("AAB../AAB../.....", "the exit is in doubt"),
        (f"{LINES}\ntarget: Z", "'Z' is none of the blocks"),
        (f"{LINES}\ntarget: B\ntarget: E", "given twice"),
        (f"{LINES}\nexit: 4, 2", "stick out"),
        (f"{LINES}\nexit: row 0, column 1", "stick out"),
        (f"{LINES}\nexit: not at the top", "cannot read the exit"),
        (f"{LINES}\nexit: top bottom", "both top and bottom"),
        (f"{LINES}\ngoal: B", "line 6: a goal is named in 'goal: B'"),
        (f"{NAMED}\ntarget: 卒", "4 blocks are called 卒"),
        ("将曹曹卒\n将曹曹卒\n将将卒卒\n将将卒卒\n卒..卒", "can be cut into blocks in several ways"),
        ("张曹操魏\n飞曹操延\n赵关羽黄\n云卒卒忠\n卒..卒", "魏 at row 1, column 4 may be a small block or half"),
    ],
)
def test_what_is_faulty_or_ambiguous_is_told(text, cause):
    (fault,) = documents.parse(text)
    assert isinstance(fault, BadInput) and cause in str(fault), fault


@pytest.mark.parametrize("text", ["", "hello world", f"{ONE_LINE}\n{OTHER}"])
def test_one_layout_takes_exactly_one(text):
    with pytest.raises(BadInput):
        one_layout(text)


@pytest.mark.parametrize("last", ["  IJ", "IJ  ", " IJ ", "I. J"])
def test_spaces_are_empty_cells_wherever_they_lie_in_a_row(last):
    assert one_layout(LINES.replace("I..J", last)).blocks[-1] == last.replace(" ", ".")


@pytest.mark.parametrize("text", [f"{ONE_LINE} target: E exit: top", f"exit top target E {ONE_LINE}"])
def test_settings_on_the_line_of_the_rows_are_used(text):
    assert list(documents.parse(text)) == [Klotski(blocks=ROWS, target="E", exit=(0, 1))]


@pytest.mark.parametrize(
    "text",
    [
        "0 0 1 1 / 0 0 1 1 / 1 1 0 0 / 1 1 0 0",
        "A B C D E\nA 0 2 2 2 2\nB 2 0 0 0 2\nC 2 0 0 0 0\nD 2 0 0 0 0\nE 2 2 0 0 0",
        "AB\nAC\nBC",
        "A: B, C\nB: A, C\nC: A, B",
        "exit hall\nhall kitchen\nkitchen exit",
        "exit a\nexit b\na b",
        "exit left\nleft right\nright exit",
        "exit,top\ntop,hall\nhall,exit",
        "room1 room2\nroom2 room3\nroom3 room1",
        "[(110, 111), (111, 112), (112, 110)]",
        "start: room1\nroom1 room2; room2 room3; room3 room1",
        "hall: wall, exit, mall, ball",
        "exit: [3, 0]\n1: [0]\n2: [3]",
        "11-2\n11-3\n11-4\n11-5\n11-6",
    ],
)
def test_figures_stay_figures(text):
    (puzzle,) = documents.parse(text)
    assert puzzle.kind == "one-stroke"


def test_a_board_with_a_note_of_a_target_is_no_layout():
    (fault,) = documents.parse("4 11 6\n8 5 10\n9 _ 2\n1 3 7\ntarget: 3")
    assert "line 5: a goal is named in 'target: 3'" in str(fault)


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"blocks": []}, "no rows"),
        ({"blocks": ["....", "...."]}, "holds no block"),
        ({"blocks": ["ABBC", "ABBC", "I  J"]}, "' ' at row 3, column 2 is no letter"),
        ({"blocks": ["BB" + "." * 7] * 2}, "9 wide and 2 high"),
        ({"target": "."}, "none of the blocks"),
        ({"exit": [-1, 0]}, "stick out"),
        ({"exit": [2.5, 1]}, "exit"),
        ({"names": {"Z": "曹"}}, "no such block"),
        ({"board": [0, 0, 0, 10]}, "above 0"),
    ],
)
def test_faulty_json_is_told(change, cause):
    with pytest.raises(BadInput, match=cause):
        autoplay.solve(CLASSIC.to_json() | change)


def test_the_largest_box_has_a_letter_for_each_cell():
    blocks = [Block(row, col, 1, 1) for row in range(8) for col in range(8)]
    puzzle = rules.laid_out((8, 8), reversed(blocks), blocks[-1], (0, 0))
    assert list(rules.blocks_of(puzzle).values()) == blocks
    assert one_layout("\n".join(puzzle.blocks) + f"\ntarget: {puzzle.target}\nexit: top left") == puzzle


def test_rows_on_the_command_line_are_not_taken_for_a_path():
    assert all(map(inputs.is_typed, [ONE_LINE, "AABB/CCBB/DDEE/F.GH/I.JH", "AABB CCBB DDEE F.GH I.JH"]))
    assert not any(map(inputs.is_typed, ["dumps/day/one", "abc/def/ghi/a.json", "out/level.png"]))


@pytest.mark.parametrize("text", ["ABBC/ABBC/DEEF/DGHF/IXXJ", "ABBC/ABBC/DEEF/DGHF/IJ", "abbc/abbc/deef/dghf/i.j"])
def test_rows_with_a_slip_are_not_taken_for_a_path(text):
    assert inputs.is_typed(text)


@pytest.mark.parametrize(
    "path",
    [
        "/tmp/foo/bar",
        "shots/level/first",
        "pics/game/one1/x.tiff",
        "book/look/room",
        "../foo/bar/baz",
        "图片/截图/关卡",
    ],
)
def test_folders_of_one_length_are_not_taken_for_rows(path):
    assert not inputs.is_typed(path)


@settings(max_examples=300)
@given(st.sampled_from(FORMS), st.integers(0, 200), st.integers(0, 3), st.text("AB.0 ,;/|[]\n:曹卒将-", max_size=3))
def test_no_slip_crashes(text, at, lost, added):
    at %= len(text)
    for found in documents.parse(text[:at] + added + text[at + lost :], "klotski"):
        assert isinstance(found, Klotski | BadInput)


@pytest.mark.parametrize("row", ["VWXYZabc", "VWcbaXYZ", "Zabcdefg", "abcdefgZ"])
def test_a_row_that_goes_on_in_small_letters_is_no_title(row):
    rows = ("AABCDEFG", "AAHIJKL.", "NOPQRSTU", row, "11..2233", "44556677")
    assert [layout.blocks for layout in documents.parse("\n".join(rows))] == [rows]
