"""What has been read of a figure so far, and the checks that it must pass as a whole."""

from collections import Counter
from dataclasses import dataclass, field

from pydantic import ValidationError

from autoplay import files
from autoplay.errors import BadInput
from autoplay.plurals import counted
from autoplay.puzzles.one_stroke.parse.forms import Line, Neighbours
from autoplay.puzzles.one_stroke.rules import OneStroke
from autoplay.puzzles.typed import Statement


@dataclass
class Draft:
    lines: list[Line] = field(default_factory=list)
    lists: list[tuple[Statement, Neighbours]] = field(default_factory=list)
    nodes: list[str] = field(default_factory=list)  # that have a row of their own
    settings: dict[str, tuple[Statement, list[str]]] = field(default_factory=dict)  # start, end, nodes, lines

    def _two_way_lists(self) -> list[Line]:
        """A line that is named from both ends counts once."""
        lists = [(statement, row) for statement, row in self.lists if not row.one_way]
        named = Counter((row.node, other) for _, row in lists for other in row.others)
        if any(a != b and (b, a) in named for a, b in named):  # then each node has a row, and one without is a slip
            listed = {row.node for _, row in lists}
            for statement, row in lists:
                for node in set(row.others) - listed:
                    raise statement.fault(f"a line leads to unknown node {node}; if it is meant, add a row '{node}:'")
        lines: dict[frozenset[str], Line] = {}
        for (a, b), times in named.items():
            lines.setdefault(frozenset((a, b)), Line(a, b, max(times, named[b, a])))
        return list(lines.values())

    def _arrow_lists(self) -> list[Line]:
        lists = [(statement, row) for statement, row in self.lists if row.one_way]
        arrows = [Line(row.node, other, one_way=True) for _, row in lists for other in row.others]
        ways = {(line.source, line.target) for line in [*arrows, *self.lines]}
        if arrows and all((b, a) in ways for a, b in ways):
            raise lists[0][0].fault(
                "every arrow has another going back; for two-way lines write 1: 2, 3, and for arrows 1->2, 1->3"
            )
        return arrows

    def _setting(self, name: str, nodes: list[str]) -> str | None:
        if name not in self.settings:
            return None
        statement, (node, *more) = self.settings[name]
        if more or node not in nodes:
            raise statement.fault(f"the {name} is unknown node {' '.join([node, *more])[:40]}")
        return node

    def _start(self, lines: list[Line], nodes: list[str]) -> str | None:
        """The end follows from the start, and so the start from the end."""
        start, end = self._setting("start", nodes), self._setting("end", nodes)
        degrees: Counter[str] = Counter()
        for line in lines if end else []:
            degrees[line.source] += line.times
            degrees[line.target] += line.times
        odd = [node for node, degree in degrees.items() if degree % 2]
        if end is None or len(odd) > 2:
            return start
        other_end = next((node for node in odd if node != end), end)
        if (odd and end not in odd) or start not in (None, other_end):
            raise self.settings["end"][0].fault(f"no stroke {f'from {start} ' if start else ''}can end at {end}")
        return other_end

    def _check_counts(self, lines: list[Line], nodes: list[str]) -> None:
        if "nodes" in self.settings:
            statement, told = self.settings["nodes"]
            is_a_count = len(told) == 1 and told[0].isdecimal()
            if is_a_count and len(nodes) > int(told[0][:9]):
                raise statement.fault(f"the lines have {counted(len(nodes), 'node')}, not {told[0]}")
            for node in [] if is_a_count else sorted(set(nodes) - set(told)):
                raise statement.fault(f"a line leads to {node}, which is not among these nodes")
        if "lines" in self.settings:
            statement, told = self.settings["lines"]
            if told != [str(len(lines))]:
                raise statement.fault(f"it announces {told[0]} lines, but {len(lines)} are given")

    def figure(self) -> OneStroke:
        lines = [*self.lines, *self._arrow_lists(), *self._two_way_lists()]
        ends = [name for line in lines for name in (line.source, line.target)]
        nodes = list(dict.fromkeys([*self.nodes, *(row.node for _, row in self.lists), *ends]))
        self._check_counts(lines, nodes)
        index = {name: at for at, name in enumerate(nodes)}
        start = self._start(lines, nodes)
        edges = [
            {"from": index[line.source], "to": index[line.target], "times": line.times, "one_way": line.one_way}
            for line in lines
        ]
        named = [{"name": name} for name in nodes]
        try:
            return OneStroke.model_validate({"nodes": named, "edges": edges, "start": start and index[start]})
        except ValidationError as error:
            raise BadInput(files.explain(error)) from None
