"""Calls that build a graph, as networkx spells them. Nothing is run."""

import re
from collections.abc import Collection
from itertools import pairwise

from autoplay.puzzles.one_stroke.parse.draft import Draft
from autoplay.puzzles.typed.document import Statement
from autoplay.puzzles.typed.literals import Call, Variable

_GRAPHS = {"graph", "digraph", "multigraph", "multidigraph"}
_HARMLESS = re.compile(r"print|draw\w*|show|figure|title|axis|savefig|\w+layout|\w*euler\w*|addnodes?(from)?")


def lines_in(statement: Statement, draft: Draft, variables: Collection[str]) -> list[Statement]:
    """The lists of lines that the call is given. A variable's list has been read where it was set."""
    call: Call = statement.value
    name = call.name.lower().replace("_", "")
    given = [argument for argument in call.arguments if not (isinstance(argument, Variable) and argument in variables)]
    lines = None
    if _HARMLESS.fullmatch(name):
        return []
    if name in _GRAPHS and "graph" not in draft.settings and call.keywords.keys() <= {"name"}:
        draft.settings["graph"] = statement
        draft.directed = True if "di" in name else draft.directed
        is_networkx = not (given and isinstance(given[0], int))  # textbooks' classes take the count of nodes
        draft.is_simple = is_networkx and "multi" not in name
        lines = given[0] if given and is_networkx else []
    elif name == "addedge" and len(given) > 1 and not any(isinstance(argument, Variable) for argument in given):
        lines = [[*given, call.keywords] if call.keywords else given]
    elif name in ("addedgesfrom", "addweightededgesfrom") and call.keywords.keys() <= {"weight", "color"}:
        lines = given[0] if given else []
        if "weighted" in name and isinstance(lines, list):
            lines = [line[:2] if isinstance(line, list) else line for line in lines]
    elif name in ("addpath", "addcycle") and given and isinstance(given[-1], list):
        lines = [list(pair) for pair in pairwise(given[-1] + given[-1][: name == "addcycle"])]
    if not isinstance(lines, list | dict):
        raise statement.fault(f"{statement.quoted} would have to be run; list the lines, as in G.add_edge(1, 2)")
    return [statement._replace(label="", value=lines)] if lines else []
