"""What has been read of a figure so far, and the checks that it must pass as a whole."""

import sys
from collections import Counter, defaultdict
from collections.abc import Iterable
from typing import Any

from pydantic import ValidationError

from autoplay.core.errors import BadInput
from autoplay.puzzles.one_stroke.parse import columns
from autoplay.puzzles.one_stroke.parse.columns import Line
from autoplay.puzzles.one_stroke.rules import OneStroke
from autoplay.puzzles.typed.document import Say, Statement
from autoplay.storage import files

HOW = "write lines as 1-2, 2->3 or 1-3 x2, or neighbours as 1: 2,3; put # before a comment"
SAY_DIRECTED = "add a line 'directed: yes' or 'directed: no'"


class Draft:
    def __init__(self) -> None:
        self.lines: list[Line] = []
        self.nodes: dict[str, str] = {}  # that are declared: the name of each, by what its lines call it
        self.directed: bool | None = None
        self.is_bare = False  # its lines have no signs and no header
        self.is_simple = False  # a line that is given twice is one line
        self.settings: dict[str, Statement] = {}  # start, end, and the counts of nodes and lines
        self.notes: list[Statement] = []  # not used, so each must prove harmless
        self.harmless: list[Statement] = []  # known to hold no lines
        self._columns: dict[str, list[tuple[Line, str]]] = defaultdict(list)

    def add(self, line: Line, attributes: Iterable[tuple[str, Any]] = ()) -> Line:
        line.source, line.target = sys.intern(line.source), sys.intern(line.target)  # one copy of each name
        self.lines.append(line)
        for name, value in attributes:
            if value not in (None, "") and not columns.is_harmless(name):
                self._columns[name].append((line, str(value)))
        return line

    def merge_both_ends(self) -> None:
        """In lists of neighbours, a two-way line that is named from both ends counts once."""
        named = Counter((line.source, line.target) for line in self.lines)
        if self.directed or not any(a != b and (b, a) in named for a, b in named):
            return
        listed = {line.source for line in self.lines} | self.nodes.keys()
        for line in self.lines if self.directed is None else []:
            if line.target not in listed:
                raise line.fault(f"a line leads to unknown node {line.target}; {SAY_DIRECTED}")
            if named[line.source, line.target] != named[line.target, line.source]:
                raise line.fault(f"{line.target} does not name {line.source} in turn; {SAY_DIRECTED}")
        kept: set[tuple[str, str]] = set()
        for (a, b), _ in named.most_common():
            if (b, a) not in kept:
                kept.add((a, b))
        self.lines = [line for line in self.lines if (line.source, line.target) in kept]

    @property
    def has_directions(self) -> bool:
        return any(map(columns.is_a_rule, self._columns))

    def resolve_names(self) -> None:
        """Lines may call the declared nodes by their names, or by their places in the list."""
        ends = {end for line in self.lines for end in (line.source, line.target)} if "nodes" in self.settings else set()
        by_name = {name: node for node, name in self.nodes.items()}
        by_place = {str(place): node for place, node in enumerate(self.nodes)}
        for table in (by_name, by_place):
            if ends and ends.isdisjoint(self.nodes) and ends <= table.keys():
                for line in self.lines:
                    line.source, line.target = table[line.source], table[line.target]
                return

    def all_nodes(self) -> dict[str, str]:
        return self.nodes | {
            end: end for line in self.lines for end in (line.source, line.target) if end not in self.nodes
        }

    def _setting(self, name: str, nodes: dict[str, str]) -> str | None:
        if name not in self.settings:
            return None
        told = self.settings[name].body
        node = told if told in nodes else next((node for node in nodes if nodes[node] == told), None)
        if node is None:
            raise self.settings[name].fault(
                f"the {name} is unknown node {told[:40]}; write one node, as in '{name}: A'"
            )
        return node

    def _start(self, nodes: dict[str, str]) -> str | None:
        """The end follows from the start, and so the start from the end."""
        start, end = self._setting("start", nodes), self._setting("end", nodes)
        degrees: Counter[str] = Counter()
        for line in self.lines if end else []:
            degrees[line.source] += line.times
            degrees[line.target] += line.times
        odd = [node for node, degree in degrees.items() if degree % 2]
        if end is None or len(odd) > 2:
            return start
        other_end = next((node for node in odd if node != end), end)
        if (odd and end not in odd) or start not in (None, other_end):
            raise self.settings["end"].fault(f"no stroke {f'from {start} ' if start else ''}can end at {end}")
        return other_end

    def _check_counts(self, nodes: dict[str, str]) -> None:
        if (told := self.settings.get("node count")) and len(nodes) > int(told.body):
            raise told.fault(f"it announces {told.body} nodes, but the lines have {len(nodes)}")
        if (told := self.settings.get("line count")) and len(self.lines) != int(told.body):
            raise told.fault(
                f"it announces {told.body} lines, but {len(self.lines)} follow; if it is a line, use dashes"
            )
        if (told := self.settings.get("nodes")) and (strays := nodes.keys() - self.nodes.keys()):
            raise told.fault(f"a line leads to {min(strays)[:40]}, which is not among these nodes")

    def figure(self, say: Say) -> OneStroke:
        nodes = self.all_nodes()
        self._check_counts(nodes)
        for name, cells in self._columns.items():
            if not columns.apply(name, cells, nodes):
                say(f"the column {name[:30]!r} gives no direction or count, and is not used")
        for line in self.lines:
            line.one_way = bool(self.directed) if line.one_way is None else line.one_way
        if self.is_simple:
            kept = {(tuple if line.one_way else frozenset)((line.source, line.target)): line for line in self.lines}
            self.lines = list(kept.values())
        index = {node: at for at, node in enumerate(nodes)}
        start = self._start(nodes)
        self._columns.clear()
        self.lines.reverse()
        taken = (self.lines.pop() for _ in range(len(self.lines)))  # so that each edge can have its line's memory
        edges = (
            {"from": index[line.source], "to": index[line.target], "times": line.times, "one_way": line.one_way}
            for line in taken
        )
        are_names_apart = len(set(nodes.values())) == len(nodes)
        named = ({"name": name} for name in (nodes.values() if are_names_apart else nodes))
        try:
            return OneStroke.model_validate({"nodes": named, "edges": edges, "start": start and index[start]})
        except ValidationError as error:
            raise BadInput(files.explain(error)) from None
