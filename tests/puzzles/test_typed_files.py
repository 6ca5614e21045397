"""Files as people publish them. Each gives its own puzzle, or a refusal with its line."""

import json
import re
from collections import Counter

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from autoplay.core.errors import BadInput
from autoplay.puzzles import documents
from autoplay.puzzles.klotski import rules as klotski

KITE, NUMBERED = "A-B B-C A-C C-D", "1-2 2-3 1-3 3-4"
FROM_0, ARROWS, MIXED = "0-1 1-2 0-2 2-3", "A>B B>C C>A C>D", "A>B B-C A-C C-D"
TOWN = "Fort-Old_Town Fort-Mill Mill-Old_Town Mill-New_Quay"
PAIRS = [("A", "B"), ("B", "C"), ("C", "A"), ("C", "D")]


def table(header, *columns, between=","):
    rows = [between.join(map(str, [*pair, *further])) for pair, *further in zip(PAIRS, *columns, strict=True)]
    return "\n".join([header.replace(",", between), *rows]).strip()


def graphml(default, first=""):
    keys = '<key id="d0" for="edge" attr.name="weight" attr.type="double"/>'
    keys += '<key id="d1" for="edge" attr.name="times" attr.type="int"/>'
    edges = "\n".join(f'<edge source="{a}" target="{b}">{first * (a == "A")}</edge>' for a, b in PAIRS)
    return (
        f'<?xml version="1.0" encoding="UTF-8"?>\n<graphml xmlns="http://graphml.graphdrawing.org/xmlns">\n{keys}\n'
        f'<graph id="G" edgedefault="{default}">\n{edges}\n</graph>\n</graphml>'
    )


FIGURES = [
    (table("Source,Target,Weight", [1, 2, 1, 1]), KITE),
    (table("Source,Target,Type,Id", ["Undirected"] * 4, range(4)), KITE),
    (table("Source,Target,Type", ["Directed"] * 4), ARROWS),
    (table("from,to,one_way", ["yes", "no", "no", ""]), MIXED),
    (table("from,to,bidirectional", ["FALSE", "TRUE", "TRUE", "TRUE"]), MIXED),
    (table("from,to,direction", ["forward", "both", "both", "both"], between="\t"), MIXED),
    (table("u,v,count", [2, 1, 1, 1]), f"{KITE} A-B"),
    (table("City A,City B,Distance (km)", ["1,5", "2,5", "10", "7"], between=";"), KITE),
    (table("origin,destination,airline,price", "wxyz", [120, 80, 95, 60]), KITE),
    (table("here,there,minutes", [12, 8, 9, 6]), KITE),
    (table("起点,终点,权重", [12, 8, 9, 6]), KITE),
    (table("", [0.5, 1.5, 2.25, 4], between=" "), KITE),
    (table("", ["High", "Low", "Mill", "Park"], [120, 80, 95, 60]), KITE),
    (table("", ["{}", "{'weight': 2}", "{}", "{}"], between=" "), KITE),
    (table("from,to") + "\nExported by me", KITE),
    ("id,from,to\n1,A,B\n2,B,C\n3,C,A\n4,C,D", KITE),
    (",source,target\n0,A,B\n1,B,C\n2,C,A\n3,C,D", KITE),
    ('"from","to"\n"A","B"\n"B","C"\n"C","A"\n"C","D"', KITE),
    ("vertex_1 vertex_2\n1 2\n2 3\n3 1\n3 4", NUMBERED),
    ("{0: [1, 2], 1: [0, 2], 2: [0, 1]}", "0-1 0-2 1-2"),
    ('{"points": [[0, 0], [1, 0], [0, 1], [5, 5]], "lines": [[0, 1], [1, 2], [2, 0], [2, 3]]}', FROM_0),
    ("x,y\n1,2\n2,3\n3,1\n3,4", NUMBERED),
    ("Problem 3\n1 2\n2 3\n3 1\n3 4", NUMBERED),
    ("a,b\n1,2\n2,3\n3,1\n3,4", NUMBERED),
    ("# Walks\n\n| From | To | Note |\n|---|---|---|\n| A | B | steep |\n| B | C | |\n| C | A | |\n| C | D | |", KITE),
    ("from,to\nOld Town,Fort\nFort,Mill\nMill,Old Town\nMill,New Quay", TOWN),
    ("Old Town\tFort\nFort\tMill\nMill\tOld Town\nMill\tNew Quay", TOWN),
    ("Sunday walk\nOld Town – Fort\nFort – Mill\nMill – Old Town\nMill – New Quay", TOWN),
    ("Old Town: Fort, Mill\nFort: Old Town, Mill\nMill: Fort, Old Town, New Quay\nNew Quay: Mill", TOWN),
    ("Saint-Denis - Paris\nParis - Orly", "Paris-Saint-Denis Orly-Paris"),
    ("# Undirected graph\n# Nodes: 4 Edges: 4\n# FromNodeId\tToNodeId\n0\t1\n1\t2\n2\t0\n2\t3", FROM_0),
    ("% sym unweighted\n% 4 4 4\n1 2\n2 3\n3 1\n3 4", NUMBERED),
    ("4 4\n1 2 10\n2 3 20\n3 1 15\n3 4 5", NUMBERED),
    ("Sample Input\n4 4\n1 2\n2 3\n3 1\n3 4", NUMBERED),
    ("u,v\n1.0,2\n2,3.0\n3,1E+00\n3,4", NUMBERED),
    (table("from,to,number,timestamp,vote_count", range(1, 5), range(90, 94), range(10, 14)), KITE),
    ('{"multigraph": false, "links": [{"source": 1, "target": 2}, {"source": 2, "target": 1}]}', "1-2"),
    ("level 3\n1 2\n2 3\n3 1\n3 4", NUMBERED),
    ("'A' -> 'B'\n'B' -> 'C'", "A>B B>C"),
    ("graph {\na -- b\nb -- c\n}\nstart: c", "a-b b-c"),
    ("n = 4\nedges = [[0,1],[1,2],[2,0],[2,3]]", FROM_0),
    ("directed: yes\nA B\nB C\nC A\nC D", ARROWS),
    ('{"directed": true, "graph": {"A": ["B"], "B": ["C"], "C": ["A", "D"]}}', ARROWS),
    ('{"start": ["a", "end"], "a": ["start", "end"], "end": ["a", "start"]}', "a-start end-start a-end"),
    ("int g[4][4] = {{0,1,1,0},\n {1,0,1,0},\n {1,1,0,1},\n {0,0,1,0}};", NUMBERED),
    ("Adjacency matrix\n4\n0 1 1 0\n1 0 1 0\n1 1 0 1\n0 0 1 0", NUMBERED),
    ("[[0. 1. 1. 0.]\n [1. 0. 1. 0.]\n [1. 1. 0. 1.]\n [0. 0. 1. 0.]]", NUMBERED),
    ("| |A|B|C|D|\n|-|-|-|-|-|\n|A|0|1|1|0|\n|B|1|0|1|0|\n|C|1|1|0|1|\n|D|0|0|1|0|", KITE),
    ("directed: yes\n0 1 0\n0 0 1\n1 0 0", "1>2 2>3 3>1"),
    (json.dumps({"name": "kite", "version": 2, "directed": True, "edges": PAIRS}, indent=1), ARROWS),
    (json.dumps([{"source": a, "target": b, "value": 2} for a, b in PAIRS]), KITE),
    (json.dumps({"elements": {"edges": [{"data": {"id": a + b, "source": a, "target": b}} for a, b in PAIRS]}}), KITE),
    ('{"nodes": [{"name": "A"}, {"name": "B"}, {"name": "C"}], "links": [{"source": 0, "target": 2}]}', "A-C"),
    (
        '{"nodes": [{"id": 1, "label": "A"}, {"id": 2, "label": "B"}, {"id": 0}], "edges": [{"from": 1, "to": 2}]}',
        "A-B",
    ),
    ('{"nodes": [{"id": 2}, {"id": 1}, {"id": 0}], "edges": [{"from": 0, "to": 1, "arrows": "to"}]}', "0>1"),
    ('{"nodes": [{}, {}], "edges": [{"from": 0, "to": 1, "count": 2}]}', "0-1 0-1"),
    (
        f"import networkx as nx\n\nG = nx.Graph()\nG.add_edges_from({PAIRS + [('B', 'A')]})\nprint(nx.is_eulerian(G))",
        KITE,
    ),
    (f"edges = {PAIRS}\nG = nx.DiGraph()\nG.add_edges_from(edges)\nnx.draw(G, with_labels=True)", ARROWS),
    ("G = nx.MultiGraph()\nG.add_edge('A', 'B', weight=2)\nG.add_edge('A', 'B')", "A-B A-B"),
    ("G.add_weighted_edges_from([(1, 2, 1), (2, 3, 2), (3, 1, 1), (3, 4, 1)])", NUMBERED),
    ("g1 = Graph(4)\ng1.addEdge(0, 1)\ng1.addEdge(1, 2)\ng1.addEdge(2, 0)\ng1.addEdge(2, 3)", FROM_0),
    ("const links = [\n  {from: 'A', to: 'B'},\n  {from: 'B', to: 'C'}, // top\n];", "A-B B-C"),
    (
        '// a kite\ndigraph "G" {\n rankdir=LR;\n node [shape=circle];\n A -> B -> C [color=red];\n C -> {A D};\n}',
        ARROWS,
    ),
    ("digraph { A -> B; edge [dir=none]; B -> C; subgraph s { C -> A } C -> D [label=2] }", MIXED),
    ('strict graph { "A" -- B; B -- A; B -- C; C:n -- A; C -- D }', KITE),
    ("```mermaid\nflowchart LR\n A[Home] --> B(Shop)\n B -->|bus| C\n C -- walk --> A\n C --> D\n```", ARROWS),
    (graphml("undirected", '<data key="d0">2.0</data>'), KITE),
    (graphml("directed"), ARROWS),
    (graphml("undirected", '<data key="d1">2</data>'), f"{KITE} A-B"),
]

BOARD, SPIRAL = ((1, 2, 3), (4, None, 6), (7, 5, 8)), ((1, 2, 3), (8, None, 4), (7, 6, 5))
BOARDS = [
    ("c1,c2,c3\n1,2,3\n4,0,6\n7,5,8", None),
    ("8-puzzle, 3 x 3\n\n1 2 3\n4 b 6\n7 5 8", None),
    ('{"name": "easy", "size": [3, 3], "state": "123406758", "optimal": 2}', None),
    ("let board: Vec<u8> = vec![1, 2, 3, 4, 0, 6, 7, 5, 8];", None),
    ("# Start\n1 2 3\n4 0 6\n7 5 8\n\n# Goal\n1 2 3\n8 0 4\n7 6 5", SPIRAL),
    ("**Initial:**\n1 2 3\n4 0 6\n7 5 8\n**Final:**\n1 2 3\n8 0 4\n7 6 5", SPIRAL),
    ('{"tiles": [[1,2,3],[4,0,6],[7,5,8]], "target": [[1,2,3],[8,0,4],[7,6,5]]}', SPIRAL),
    ('{"puzzle": {"initialState": [1,2,3,4,0,6,7,5,8], "goalState": [1,2,3,8,0,4,7,6,5]}}', SPIRAL),
    ("import numpy as np\nSTART = (1,2,3,4,0,6,7,5,8)\nGOAL = (1,2,3,8,0,4,7,6,5)  # the goal: 1 2 3", SPIRAL),
    ("int initial[N][N] = {{1,2,3},{4,0,6},{7,5,8}};\nint final[N][N] = {{1,2,3},{8,0,4},{7,6,5}};", SPIRAL),
    ("start:\n  - [1, 2, 3]\n  - [4, 0, 6]\n  - [7, 5, 8]\ngoal:\n  - [1, 2, 3]\n  - [8, 0, 4]\n  - [7, 6, 5]", SPIRAL),
]

ROWS = "ABBC\nABBC\nDEEF\nDGHF\nI..J"
CLASSIC = klotski.blocks_of(klotski.Klotski(blocks=ROWS.split(), target="B", exit=(3, 1)))
WALLED = "\n".join(f"#{row}#" for row in ROWS.split())
LAYOUTS = [
    (f"##..##\n{WALLED}\n######", (0, 1)),
    (f"######\n{WALLED}\n##  ##".replace(".", " "), (3, 1)),
    (f"Red donkey\n######\n{WALLED}\n######", (3, 1)),
    ("######\n#ABBC#\n#ABBC#\n#DEEF#\n#DGHF.\n#I..J.\n######", (3, 2)),
    ("\n".join(" ".join(row) for row in f"######\n{WALLED}\n###..#".split()), (3, 2)),
    ("+----+\n" + WALLED.replace("#", "|") + "\n+----+", (3, 1)),
    (ROWS.replace("B", "*"), (3, 1)),
    ("^AA^\nvAAv\n^<>^\nvoov\no  o", (3, 1)),
    (f"5x4\n{ROWS}", (3, 1)),
    (f"{ROWS}\nThe exit is at the top left.", (0, 0)),
    (f"Initial:\n{ROWS}\nTarget:\nBB..\nBB..\n....\n....\n....", (0, 0)),
    (json.dumps({"name": "Classic", "layout": ROWS.split(), "exit": [0, 1]}), (0, 1)),
    (json.dumps({"blocks": ROWS.split(), "goal": ["....", "....", "....", "BB..", "BB.."]}), (3, 0)),
    (f'LAYOUT = """\n{ROWS}\n"""', (3, 1)),
]

REFUSALS = [
    ("| Vertex | Adjacent |\n|---|---|\n| A | B, C |\n| B | A, C |\n| C | A, B, D |\n| D | C |", 3, "as one node"),
    ("A-B: 5\nB-C: 7\nC-A: 4\nC-D: 9", 1, "such as 1-2"),
    ("c a kite\np edge 4 4\ne 1 2\ne 2 3\ne 3 1\ne 3 4", 2, "write lines as"),
    ("1\n4 4\n1 2\n2 3\n3 1\n3 4", 1, "write lines as"),
    ("A B C\nB C\nC D\nD", 1, "neighbours as 1: 2,3"),
    ("adj = [[1, 2], [0, 2], [0, 1, 3], [2]]", 1, "neighbours as 1: 2,3"),
    (
        "{'A': {'B': 7, 'C': 4}, 'B': {'A': 7, 'C': 1}, 'C': {'A': 4, 'B': 1, 'D': 5}, 'D': {'C': 5}}",
        1,
        "neighbours as 1: 2,3",
    ),
    ("g = {'A': [('B', 7), ('C', 4)], 'B': [('C', 1)], 'C': [('D', 5)], 'D': []}", 1, "give one list"),
    (
        'graph [\n directed 1\n node [ id 0 label "A" ]\n node [ id 1 label "B" ]\n edge [ source 1 target 0 ]\n]',
        3,
        "from,to",
    ),
    ("+-  -+\n" + WALLED.replace("#", "|") + "\n+----+", 1, "exit: bottom"),
    (f"######\n{WALLED}\n##..##".replace("#", "X"), 1, "not a rectangle"),
    ("p sp 4 4\na 1 2 7\na 2 3 8\na 3 1 9\na 3 4 6", 1, "Add a header"),
    ("Test 2\n1 2\n2 3\n3 1\n3 4", 1, "put # before a comment"),
    ('{"tiles": [1,2,3,4,0,6,7,5,8], "config": {"order": [1,2,3,8,0,4,7,6,5]}}', 1, "write 'Goal:'"),
    (table("from,to,toll", [0, 1, 0, 0]), 2, "name the column"),
    (table("", [2, 1, 1, 1], between=" "), 1, "name the column"),
    (table("from,to,note", ["", "one way only", "", ""]), 3, "name the column"),
    (table("from,to,direction", ["north", "east", "south", "west"]), 2, "one-way or two-way"),
    (table("from,to,times", [1, 0, 1, 1]), 3, "expected a count"),
    ("Hither,Yon\nQuay,Fort\nFort,Mill\nMill,Quay", 1, "a title, a header or a line"),
    ("from,to\nA,B\nB,A\nB,C\nC,B", 2, "every line has another going back"),
    ("# Directed graph\n0 1\n2 1\n2 3", 1, "directed: yes"),
    ("Directed graph\n0 1\n2 1\n2 3", 1, "directed: yes"),
    ("My sample input\n4 3\n1 2 10\n2 3 20\n3 1 15", 2, ""),
    ("from,to\n#N/A,B\nB,C\nC,D", 2, "cannot read"),
    ("from_x,from_y,to_x,to_y\n0,0,0,5\n0,5,5,5\n5,5,0,0", 1, "a title or a header"),
    ("A-B\nB-C # twice\nC-A", 2, "x2"),
    ("A - B 5\nB - C 7\nC - A 4", 1, "cannot read"),
    ("{'A': ['B', 'C'], 'B': ['C'], 'C': ['B']}", 1, "directed: yes"),
    ("0 -> 1 -> 2\n1 -> 0 -> 2\n2 -> 0 -> 1", 1, "every arrow has another going back"),
    ('{"edges": [[1, 2], [2, 3]],\n "arcs": [[3, 1]]}', 2, "arcs"),
    ('{"edges": [[1, 2], [2, 3]], "edges": []}', 1, "given twice"),
    ("edges = [(1, 2), (2, 3),", 1, "never closed"),
    ("G = nx.Graph([(1, 2), (2, 3)])\nG.remove_edge(1, 2)", 2, "would have to be run"),
    ("G = nx.Graph([(1, 2)])\nfor i in range(3):\n    G.add_edge(i, i + 1)", 2, "cannot read"),
    ("- from: A\n  to: B\n- from: B\n  to: C", 1, ""),
    ("*Vertices 4\n*Arcs\n1 2\n3 2\n3 1\n4 1", 1, "cannot read"),
    ("1,A,B\n2,B,C\n3,C,A\n4,C,D", 1, "name the column"),
    ("Edge 1: A, B\nEdge 2: B, C", 1, "a line's name"),
    ("4 5 0\n0 1 7\n1 2 9\n2 3 4\n3 0 8\n0 2 6", 1, "two counts or a line"),
    ("1 A\n2 B\n3 C\n#\n1 2\n2 3", 4, "a list of nodes"),
    ("1 2\n2 3\n3 1\nstart 2", 4, "a node or a label"),
    ("roads = [(1, 2), (2, 3)]\nferries = [(3, 1)]", 1, "give one list"),
    ("123406758 -> 123804765", 1, "cannot read"),
    ("0 5 7\n5 0 9\n7 9 0", 1, "is not 0, 1 or 2"),
    ("1 2 3\n4 0 6\n7 5 8\n\n1 2 3\n8 0 4\n7 6 5", 5, "Put 'Goal:'"),
    ('{"tiles": [[1,2,3],[4,0,6],[7,5,8]], "wanted": [[2,1,3],[8,0,4],[7,6,5]]}', 1, "Put 'Goal:'"),
    ('{"kind": "sliding", "tiles": [[1,2],[0,3]], "goal_state": [[0,1],[2,3]]}', 1, "no key of format 1"),
    ("1 2 3\n4 0 6\n7 5 8\nThe blank must end in the top left", 4, "write 'Goal:'"),
    ("# goal: 0 1 2 3 4 5 6 7 8\n1 2 3\n4 0 6\n7 5 8", 1, "write 'Goal:'"),
    (f"Move block E to the bottom\n{ROWS}", 1, "target: B"),
    (f"{ROWS}\ngoal\nACEE\nACGH\nDIJF\nDBBF\n.BB.", 1, "the target alone"),
    (f"{ROWS}\n\n....\n....\n....\nBB..\nBB..", 7, "Put 'Goal:'"),
    (ROWS.replace("DGHF", "D#HF"), 1, "walls may only frame"),
    (ROWS.replace(".", "x"), 1, "if x is one"),
]


def gist(text):
    """What the text means, or its fault."""
    every = list(documents.parse(text))
    (found,) = [one for one in every if not isinstance(one, BadInput)] or every[:1]
    if isinstance(found, BadInput):
        return found
    if found.kind == "sliding":
        return found.tiles, found.goal
    if found.kind == "klotski":
        blocks = klotski.blocks_of(found)
        return sorted(blocks.values()), blocks[found.target], found.exit
    names = [(node.name or str(index)).replace(" ", "_") for index, node in enumerate(found.nodes)]
    lines = Counter()
    for edge in found.edges:
        ends = names[edge.source], names[edge.target]
        lines[">".join(ends) if edge.one_way else "-".join(sorted(ends))] += edge.times
    return lines


@pytest.mark.parametrize(("text", "lines"), FIGURES)
def test_figures(text, lines):
    assert gist(text) == Counter(lines.split())


@pytest.mark.parametrize(("text", "goal"), BOARDS)
def test_boards(text, goal):
    assert gist(text) == (BOARD, goal)


@pytest.mark.parametrize(("text", "exit"), LAYOUTS)
def test_layouts(text, exit):
    assert gist(text) == (sorted(CLASSIC.values()), CLASSIC["B"], exit)


@pytest.mark.parametrize(("text", "line", "advice"), REFUSALS)
def test_a_refusal_names_its_line_and_a_way_out(text, line, advice):
    fault = gist(text)
    assert isinstance(fault, BadInput) and re.match(rf"lines? {line}\b", str(fault)) and advice in str(fault), fault


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("graph {\n a -- b;\n b -- ;\n}", "line:3"),
        ("graph { a -> b }", "one graph with --"),
        ("graph {" * 6 + "a -- b" + "}" * 6, "subgraphs 3 deep"),
        (graphml("directed")[:-20], "as GraphML"),
        (graphml("directed").replace("<graphml", '<!DOCTYPE g [<!ENTITY a "b">]><graphml'), "no entities"),
    ],
)
def test_faulty_graph_files(text, cause):
    assert cause in str(gist(text))


WORDS = st.sampled_from(["node", "kind of road", "Remarks", "x", "Sheet1", "my data", "Nr", "备注", "source", "size"])
CELLS = st.sampled_from(["", "1", "7", "2.5", "red", "High Street", "A", "n/a"])
TEXTS = [text for text, _ in [*FIGURES, *BOARDS, *LAYOUTS]]
NO_MATRICES = [text for text in TEXTS if not re.search(r"0\W+1\W+1\W+0", text)]  # whose header names their nodes
TABLES = [text for text, _ in FIGURES if re.fullmatch(r"([\w .]*,[\w .,]*\n?)+", text)]
OBJECTS = [text for text in TEXTS if text.startswith('{"')]


def assert_same_or_refused(text, changed):
    found = gist(changed)
    assert isinstance(found, BadInput) or found == gist(text), changed


@settings(max_examples=300)
@given(st.sampled_from(NO_MATRICES), st.lists(WORDS, min_size=1, max_size=3), st.sampled_from([" ", ",", "\t"]))
def test_a_header_changes_no_answer(text, words, between):
    assert_same_or_refused(text, f"{between.join(words)}\n{text}")


@settings(max_examples=300)
@given(st.sampled_from(TEXTS), WORDS | CELLS, st.integers(0, 20), st.sampled_from(["\n# ", " # ", "\n// "]))
def test_a_comment_changes_no_answer(text, words, at, sign):
    lines = text.split("\n")
    lines[at % len(lines)] += sign + words
    assert_same_or_refused(text, "\n".join(lines))


@settings(max_examples=300)
@given(st.sampled_from(TABLES), WORDS.filter(lambda word: word != "source"), st.lists(CELLS, min_size=4, max_size=4))
def test_a_column_changes_no_answer(text, name, cells):
    rows = text.split("\n")
    column = [name, *cells][-len(rows) :]
    assert_same_or_refused(text, "\n".join(map(",".join, zip(rows, column, strict=True))))


@settings(max_examples=300)
@given(st.sampled_from(OBJECTS), WORDS, CELLS | st.integers(0, 9) | st.booleans() | st.just({"by": "me"}))
def test_a_key_changes_no_answer(text, key, value):
    assert_same_or_refused(text, json.dumps({key: value} | json.loads(text)))
