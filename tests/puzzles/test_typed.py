"""Puzzles as people paste them from other solvers, code and chat."""

import json
import re
from collections import Counter

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import autoplay
from autoplay.core.errors import BadInput
from autoplay.puzzles import documents
from autoplay.puzzles.klotski import rules as klotski
from autoplay.storage import files
from tests import samples

PASTES = json.loads((samples.FIXTURES / "typed.json").read_text(encoding="utf-8"))
REFUSED = {
    "oblong-size-then-list",
    "slip-in-first-line",
    "one-digit-for-all-soldiers",
    "one-digit-for-scattered-soldiers",
    "hex-with-underscores",
}
BOARD, SPIRAL = ((1, 2, 3), (4, None, 6), (7, 5, 8)), ((1, 2, 3), (8, None, 4), (7, 6, 5))

BOARDS = [
    "3\n1 2 3\n4 0 6\n7 5 8",
    "3 3\n1 2 3\n4 0 6\n7 5 8",
    "3\n1 2 3 4 0 6 7 5 8",
    "N = 3\nboard = [1, 2, 3, 4, 0, 6, 7, 5, 8]",
    "Size: 3x3\n1 2 3\n4 x 6\n7 5 8",
    "1 2 3\n4 - 6\n7 5 8\nWhat is the shortest solution?",
    "123\n406\n758",
    "123/4_6/758",
    "1.0e+00 2.0e+00 3.0e+00\n4.0e+00 0.0e+00 6.0e+00\n7.0e+00 5.0e+00 8.0e+00",
    "1\n2\n3\n4\n0\n6\n7\n5\n8",
    "01 02 03\n04 00 06\n07 05 08",
    "start = np.array([[1, 2, 3],\n  [4, 0, 6],\n  [7, 5, 8]], dtype=int)",
    "[[1 2 3]\n [4 0 6]\n [7 5 8]]",
    "int board[3][3] = {\n  {1, 2, 3}, // top\n  {4, 0, 6},\n  {7, 5, 8}\n};",
    "int[][] a = new int[][]{{1,2,3},{4,0,6},{7,5,8}};",
    "const tiles = [1, 2, 3, 4, 0,\n  6, 7, 5, 8];",
    "((1, 2, 3), (4, None, 6), (7, 5, 8))",
    "A = [1 2 3; 4 0 6; 7 5 8];",
    "[['1','2','3'],['4',' ','6'],['7','5','8']]",
    "{'tiles': [[1, 2, 3], [4, None, 6], [7, 5, 8]]}",
    'data = {"tiles": [[1, 2, 3], [4, null, 6], [7, 5, 8]]}',
    '{"size": 3, "board": [1, 2, 3, 4, 0, 6, 7, 5, 8]}',
    "+---+---+---+\n| 1 | 2 | 3 |\n+---+---+---+\n| 4 |   | 6 |\n+---+---+---+\n| 7 | 5 | 8 |\n+---+---+---+",
    "| a | b | c |\n|:-:|:-:|:-:|\n| 1 | 2 | 3 |\n| 4 | _ | 6 |\n| 7 | 5 | 8 |",
    "Row 1: 1 2 3\nRow 2: 4 0 6\nRow 3: 7 5 8",
    "[1] [2] [3]\n[4] [ ] [6]\n[7] [5] [8]",
    "`1 2 3 / 4 _ 6 / 7 5 8`.",
]
WITH_GOALS = [
    "Initial state\n1 2 3\n4 0 6\n7 5 8\n\nGoal state\n1 2 3\n8 0 4\n7 6 5",
    "Goal: 1 2 3 8 0 4 7 6 5\nStart: 1 2 3 4 0 6 7 5 8",
    "start = [[1,2,3],[4,0,6],[7,5,8]]\ngoal_state = [[1,2,3],[8,0,4],[7,6,5]]",
    '{"start": [[1,2,3],[4,0,6],[7,5,8]], "goal": [[1,2,3],[8,0,4],[7,6,5]]}',
    "初始状态：\n1 2 3\n4 0 6\n7 5 8\n目标状态：\n1 2 3\n8 0 4\n7 6 5",
    "1 2 3\n4 0 6\n7 5 8\n->\n1 2 3\n8 0 4\n7 6 5",
    "start 123406758\ngoal 123804765",
    "1 2 3\n4 0 6\n7 5 8\nI want to reach this goal:\n1 2 3\n8 0 4\n7 6 5",
    "1 2 3\n4 0 6\n7 5 8\nand the goal is\n1 2 3\n8 0 4\n7 6 5",
]
KITES = [  # a triangle with a tail
    "A-B, B-C, C-A, C-D",
    "Figure 1\nEdges:\n- A-B\n- B-C\n- C-A\n- C-D\nThanks",
    "AB BC CA CD",
    "E = {AB, BC, CA, CD}",
    "V = {A, B, C, D}\nE = {(A,B), (B,C), (C,A), (C,D)}",
    "1. A-B\n2. B-C\n3. C-A\n4. C-D\nStart from node C",
    "AB, BC\nCA, CD",
    "A B\nB C\nC A\nC D",
    "from,to\nA,B\nB,C\nC,A\nC,D",
    "4\nA B\nB C\nC A\nC D",
    "edges = [\n  ('A', 'B'), ('B', 'C'),\n  ('C', 'A'), ('C', 'D'),\n]",
    'G.add_edges_from([("A", "B"), ("B", "C"), ("C", "A"), ("C", "D")])',
    '[["A", "B"], ["B", "C"], ["C", "A"], ["C", "D"]]',
    '{"nodes": ["A", "B", "C", "D"], "edges": [["A", "B"], ["B", "C"], ["C", "A"], ["C", "D"]]}',
    "graph = {\n  'A': ['B', 'C'],\n  'B': ['A', 'C'],\n  'C': ['A', 'B', 'D'],\n  'D': ['C'],\n}",
    "graph = {'A': {'B', 'C'}, 'B': {'A', 'C'}, 'C': {'A', 'B', 'D'}, 'D': {'C'}}",
    json.dumps({"A": ["B", "C"], "B": ["A", "C"], "C": ["A", "B", "D"], "D": ["C"]}, indent=2),
    "graph G {\n  A -- B;\n  B -- C -- A;\n  C -- D;\n}",
    "graph TD\n  A --- B\n  B --- C\n  C --- A\n  C --- D",
    "Nodes: A, B, C, D\nLines: A-B, B-C, C-A, C-D\nStart at C",
    "  A B C D\nA 0 1 1 0\nB 1 0 1 0\nC 1 1 0 1\nD 0 0 1 0",
    ",A,B,C,D\nA,0,1,1,0\nB,1,0,1,0\nC,1,1,0,1\nD,0,0,1,0",
    "Level: 3\nA: B C\nB: A C\nC: A B D\nD: C",
]


def lines_of(figure):
    names = [node.name for node in figure.nodes]
    found = Counter()
    for edge in figure.edges:
        ends = names[edge.source], names[edge.target]
        found[">".join(ends) if edge.one_way else "".join(sorted(ends))] += edge.times
    return found


def only(text, **options):
    (found,) = documents.parse(text, **options)
    if isinstance(found, Exception):
        raise found
    return found


@pytest.mark.quick
@pytest.mark.parametrize("name", sorted(PASTES.keys() - REFUSED))
def test_pastes(name):
    case = PASTES[name]
    answer = autoplay.solve(case["text"].encode(case.get("encoding", "utf-8")))
    assert answer.solvable == case.get("solvable", True)
    assert len(answer.moves if "moves" in case else answer.edges) == case.get("moves", case.get("lines", 0))
    assert "nodes" not in case or set(answer.names) == set(case["nodes"].split())


@pytest.mark.parametrize("text", BOARDS)
def test_boards(text):
    assert (only(text).tiles, only(text).goal) == (BOARD, None)


@pytest.mark.parametrize("text", WITH_GOALS)
def test_a_start_with_its_goal(text):
    assert (only(text).tiles, only(text).goal) == (BOARD, SPIRAL)


@pytest.mark.parametrize("text", ["3x2:1,2,3,4,0,5", "2 3\n1 2 3\n4 0 5", "rows: 2\ncols: 3\n1 2 3 4 0 5"])
def test_oblong_boards(text):
    assert only(text).tiles == ((1, 2, 3), (4, None, 5))


@pytest.mark.parametrize("text", KITES)
def test_figures(text):
    assert lines_of(only(text)) == Counter(["AB", "BC", "AC", "CD"])


def test_an_end_settles_the_start():
    assert autoplay.solve("A-B, B-C, C-A, C-D\nend: C").names[0] == "D"


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (PASTES["oblong-size-then-list"]["text"], "does not say which side is the width"),
        (PASTES["slip-in-first-line"]["text"], "line 1: cannot read"),
        ("1 2 3\n4 5 0\n7 8 6 just one more move", "line 3"),
        ("seven 8 6\n1 2 3\n4 5 0", "line 1"),
        ("4x4\n1 2 3\n4 0 6\n7 5 8", "not the size"),
        ("1 2 3\n4 0 6\n7 5 8\nGoal: spiral", "a goal is named"),
        ("Start: 123406758\nBut: 123804765", "line 2: is this the goal"),
        ("1 2 3\n4 06\n7 5 8", "row 2 has 2 cells"),
        ("1,2,3\n4,0,6\n7,5,", "the last cell is empty"),
        ("inf,2,3\n4,0,6\n7,5,8", "line 1, cell 1: 'inf'"),
        ("Easy: 1 2 3 4 0 6 7 5 5", "tile 5 is both"),
        ("1 2\n2 0", "If it is a one-stroke puzzle, say so with --kind"),
        ("Home to A\nA-B\nB-C", "line 1: cannot read"),
        ("Home: A\nA-B\nB-C", "line 1"),
        ("A-B, B-C\nTwice: C-A", "line 2"),
        ("Directed\nA-B, B-C", "line 1"),
        ("A-B, B-C, C-A\nPlease begin the stroke with B", "line 2"),
        ("A-B, B-C, C-A, C-D\nend: A", "line 2: no stroke can end at A"),
        ("3 2\n1 2\n1 3", "line 1: '3 2' may be two counts or a line"),
        ("4 5\n1 2\n2 3\n3 4\n4 1", "announces 5 lines, but 4 follow"),
        ("0 -> 1 2\n1 -> 0 2\n2 -> 0 1", "every arrow has another going back"),
        ("{'A': {'B': 1, 'C': 4}, 'B': {'A': 1}, 'C': {'A': 4}}", "cannot read"),
        ("0 1 0\n0 0 1\n1 0 0", "line 2: 2 and 1 differ"),
        ("P: 0 1 1 0\nQ: 1 0 0 1\nR: 1 0 1\nS: 0 1 1 0", "line 3"),
        ("4 4\n1 2\n2 3\n3 4\n4 1\n0 0", "to itself"),
        ("[[1,3],[0,2],[1,3],[0,2]]", "each node's two neighbours"),
        ("从1出发\n1-2 2-3 3-1", "line 1"),
        ("hello world", "no puzzle is written there"),
    ],
)
def test_what_is_unclear_is_reported_with_its_place(text, message):
    with pytest.raises(BadInput, match=re.escape(message)):
        only(text)


def test_the_kind_can_be_said():
    assert lines_of(only("1 2\n2 0", kind="one-stroke")) == Counter(["12", "02"])
    assert only("1 2\n3 0").kind == "sliding" and only("1 2\n3 0", kind="one-stroke").kind == "one-stroke"


@pytest.mark.parametrize("encoding", ["cp1252", "utf-8", "utf-16"])
def test_western_names(encoding):
    assert files.decode("Köln-Bonn\nBonn-Zürich\n".encode(encoding)) == "Köln-Bonn\nBonn-Zürich\n"


def gist(puzzle):
    """A slip may rename a node; nobody can tell that from a figure that has such a node."""
    if puzzle.kind == "klotski":
        blocks = klotski.blocks_of(puzzle)
        return sorted(blocks.values()), blocks[puzzle.target], puzzle.exit
    return (puzzle.tiles, puzzle.goal) if puzzle.kind == "sliding" else sum(lines_of(puzzle).values())


TEXTS = [*BOARDS, *WITH_GOALS, *KITES, *(case["text"] for name, case in PASTES.items() if name not in REFUSED)]


@settings(max_examples=3000)
@given(st.sampled_from(TEXTS), st.floats(0, 1), st.sampled_from(["?", " ? ", " oops ", "~", "@", "§ "]))
def test_a_slip_in_any_line_never_changes_the_answer_without_a_message(text, where, slip):
    at = round(where * len(text))
    before, after = [], []
    wanted = gist(only(text, say=before.append))
    found = list(documents.parse(text[:at] + slip + text[at:], say=after.append))
    has_a_fault = any(isinstance(one, Exception) for one in found)
    is_a_new_node = any(node.name == slip.strip() for one in found for node in getattr(one, "nodes", ()))
    assert has_a_fault or after != before or is_a_new_node or [gist(one) for one in found] == [wanted]


@pytest.mark.parametrize("filler", " -,")
def test_an_endless_ruler_changes_nothing(filler):
    assert only(filler * 100_000 + "\n1 2 3\n4 0 6\n7 5 8").tiles == BOARD
