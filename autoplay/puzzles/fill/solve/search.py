"""A complete search: join a link or else cut it, draw the conclusions, and start again after a few failures.

The cover is nearly a solution from the start, so only the links where it goes wrong are decided. Nodes where failures
showed get *blame*, and are decided first after a restart.
"""

import random
from collections.abc import Callable, Iterator
from itertools import pairwise

from autoplay.puzzles.fill.solve import cover, legs
from autoplay.puzzles.fill.solve.draft import Contradiction, Draft
from autoplay.puzzles.fill.solve.graph import Graph, Link

_FIRST_FAILURES = 5  # before a restart. An early wrong turn is costly, so these come soon
_MORE_FAILURES = 1.1  # times as many before each next one, so that a proof ends at last
_FADING = 0.6  # what is left of all blame at a restart


class Search:
    def __init__(self, graph: Graph, check_time: Callable[[], None]) -> None:
        self._graph = graph
        self._check_time = check_time
        self._ranks = {node: rank for rank, node in enumerate(graph.stops)}
        self._chance = random.Random(0)
        self._blame = [1.0] * len(graph.beside)
        self._restarts = 0
        self._found: list[list[int]] = []

    def _settle(self, draft: Draft) -> None:
        draft.conclude()
        while self._graph.has_waypoints and legs.cut_doors(draft):
            draft.conclude()
        cover.mend(draft)

    def _urgency(self, node: int) -> float:
        return self._blame[node] * (0.5 + self._chance.random())

    def _tightest(self, draft: Draft) -> Link:
        """At the node with the most blame for its choices, the link to the neighbour that has the fewest."""

        def choices(node: int) -> int:
            return len(draft.open[node]) - draft.need[node] + 1

        needy = [node for node in range(len(self._graph.cells)) if draft.need[node]]
        node = max(needy, key=lambda node: self._urgency(node) / choices(node))
        return node, min(draft.open[node], key=lambda other: choices(other) + 1.5 * self._chance.random())

    def _towards_order(self, draft: Draft, ranks: list[int]) -> Link:
        """Laying a missing leg suits open grids, and the tightest place suits crowded ones. So they take turns."""
        if self._restarts % 2:
            return self._tightest(draft)
        covered = {min(pair) for pair in pairwise(ranks) if abs(pair[0] - pair[1]) == 1}
        wanted = [
            (end, other)
            for end, rank in legs.loose_ends(draft).items()
            for other in (rank - 1, rank + 1)
            if 0 <= other < len(self._ranks) and min(rank, other) not in covered
        ]
        way = legs.shortest_way(draft, *max(wanted, key=lambda leg: self._urgency(leg[0])))
        return next((link for link in way if link[1] not in draft.cover[link[0]]), None) or self._tightest(draft)

    def _way_out(self, draft: Draft, strays: list[list[int]]) -> Link:
        """Of the loop that has the fewest ways out for their blame."""
        ways_out = []
        for loop in strays:
            inside = set(loop)
            ways_out.append([(node, other) for node in loop for other in draft.open[node] if other not in inside])
            if not ways_out[-1]:
                raise Contradiction(*loop)
        ways = max(ways_out, key=lambda ways: sum(self._blame[node] for node, _ in ways) / len(ways) ** 2)
        return max(ways, key=lambda way: (way[1] < self._graph.entry, self._urgency(way[0])))  # ends are scarce

    def _next_link(self, draft: Draft) -> Link | None:
        """The one to decide. None if the cover is a new solution."""
        strays = cover.stray_loops(draft, self._graph)
        path = cover.trace(draft, self._graph.entry)
        ranks = [self._ranks[node] for node in path if node in self._ranks]
        if ranks != list(range(len(self._ranks))):
            return self._towards_order(draft, ranks)
        if strays:
            return self._way_out(draft, strays)
        if path not in self._found:
            self._found.append(path)
            return None
        if not draft.missing:
            raise Contradiction
        return self._tightest(draft)

    def paths(self) -> Iterator[list[int]]:
        """Every path, once, as the nodes of its cells."""
        root = Draft.of(self._graph)
        self._chance.shuffle(root.short)  # in reading order, the last nodes would need long trails
        stack: list[tuple[Draft, Link | None, bool]] = [(root, None, False)]  # each with a link to join or to cut
        failures = 0
        while stack:
            self._check_time()
            draft, link, joins = stack.pop()
            try:
                if link:
                    (draft.join if joins else draft.cut)(*link)
                self._settle(draft)
                while not (following := self._next_link(draft)):
                    yield self._found[-1][1:-1]
                stack += (draft, following, False), (draft.copy(), following, True)
            except Contradiction as failure:
                for node in failure.nodes:
                    self._blame[node] += 1 / len(failure.nodes)
                for node in link or ():
                    self._blame[node] += 1
                failures += 1
            if stack and failures > _FIRST_FAILURES * _MORE_FAILURES**self._restarts:
                stack = [(stack[0][0], None, False)]  # what was ruled out at the root stays so
                self._blame = [1 + _FADING * (blame - 1) for blame in self._blame]
                self._restarts, failures = self._restarts + 1, 0
