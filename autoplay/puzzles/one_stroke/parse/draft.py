"""What has been read of a figure so far, and how it becomes the figure."""

import sys
from collections import Counter, defaultdict
from collections.abc import Iterable
from itertools import chain
from operator import attrgetter
from typing import Any

from autoplay.core.messages import msg
from autoplay.puzzles.one_stroke.parse import columns
from autoplay.puzzles.one_stroke.parse.columns import Line
from autoplay.puzzles.one_stroke.rules import OneStroke
from autoplay.puzzles.typed.document import Statement

NAME = r"\w++'*+"
HOW = msg("write lines as 1-2, 2->3 or 1-3 x2, or neighbours as 1: 2,3; put # before a comment")
SAY_DIRECTED = msg("add a line 'directed: yes' or 'directed: no'")


class Draft:
    def __init__(self) -> None:
        self.lines: list[Line] = []
        self.nodes: dict[str, str] = {}  # the name of each, by what its lines call it
        self.directed: bool | None = None
        self.is_simple = False  # a line that is given twice is one line
        self.settings: dict[str, Statement] = {}  # start, end, and the counts of nodes and lines
        self.notes: list[Statement] = []  # not used, so each must prove to be a title
        self.remarks: list[Statement] = []  # known to hold no lines, as comments are
        self.columns: dict[str, list[tuple[Line, str]]] = defaultdict(list)

    def add(self, line: Line, attributes: Iterable[tuple[str, Any]] = ()) -> None:
        line.source, line.target = sys.intern(line.source), sys.intern(line.target)  # one copy of each name
        self.lines.append(line)
        for name, value in attributes:
            if value not in (None, "") and not columns.is_harmless(name):
                self.columns[name].append((line, str(value)))

    def ends(self) -> Counter[str]:
        """How many lines end at each node."""
        return Counter(chain.from_iterable(map(attrgetter("source", "target"), self.lines)))

    def _index(self) -> dict[str, int]:
        """By what the lines call each node. They may call the declared ones by their names, or their places."""
        ends = self.ends().keys()
        if "nodes" not in self.settings:
            self.nodes |= {end: end for end in ends if end not in self.nodes}
        for calls in (self.nodes, self.nodes.values(), map(str, range(len(self.nodes)))):
            index = {call: at for at, call in enumerate(calls)}
            if ends <= index.keys():
                return index
            if not ends.isdisjoint(index):
                break
        raise self.settings["nodes"].fault(
            msg("a line leads to {node}, which is not here", node=min(ends - self.nodes.keys())[:40])
        )

    def _node(self, role: str) -> int | None:
        if not (told := self.settings.get(role)):
            return None
        for calls in (list(self.nodes), list(self.nodes.values())):
            if told.body in calls:
                return calls.index(told.body)
        raise told.fault(
            msg(
                "{what} is unknown node {node}; write one node, as in '{key}: A'",
                what=msg("the start") if role == "start" else msg("the end"),
                node=told.body[:40],
                key=role,
            )
        )

    def _start(self, index: dict[str, int]) -> int | None:
        """The end follows from the start, and so the start from the end."""
        start, end = self._node("start"), self._node("end")
        odd: set[int] = set()
        for line in self.lines if end is not None else []:
            odd ^= {index[line.source]} ^ {index[line.target]} if line.times % 2 else set()
        if end is None or len(odd) > 2:
            return start
        other_end = min(odd - {end}, default=end)
        if (odd and end not in odd) or start not in (None, other_end):
            told = self.settings["end"]
            if start is None:
                raise told.fault(msg("no stroke can end at {end}", end=told.body))
            first = self.settings["start"].body
            raise told.fault(msg("no stroke from {start} can end at {end}", start=first, end=told.body))
        return other_end

    def figure(self) -> OneStroke:
        index = self._index()
        if (told := self.settings.get("node count")) and len(index) > int(told.body):
            raise told.fault(
                msg("it announces {stated} nodes, but the lines have {count}", stated=told.body, count=len(index))
            )
        if (told := self.settings.get("line count")) and len(self.lines) != int(told.body):
            raise told.fault(
                msg(
                    "it announces {stated} lines, but {count} follow; for a line, use a dash",
                    stated=told.body,
                    count=len(self.lines),
                )
            )
        for line in self.lines:
            line.one_way = bool(self.directed) if line.one_way is None else line.one_way
        if self.is_simple:
            kept = {(tuple if line.one_way else frozenset)((line.source, line.target)): line for line in self.lines}
            self.lines = list(kept.values())
        start = self._start(index)
        self.lines.reverse()
        taken = (self.lines.pop() for _ in range(len(self.lines)))  # so that each edge can have its line's memory
        edges = (
            {"from": index[line.source], "to": index[line.target], "times": line.times, "one_way": line.one_way}
            for line in taken
        )
        names = self.nodes.values() if len(set(self.nodes.values())) == len(self.nodes) else self.nodes
        return OneStroke.model_validate({"nodes": ({"name": one} for one in names), "edges": edges, "start": start})
