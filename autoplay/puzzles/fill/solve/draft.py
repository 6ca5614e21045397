"""A loop in the making: the links that are decided, and what follows from them.

Joined links form *strands*. A node with none is a strand by itself.
"""

from __future__ import annotations

from dataclasses import dataclass

from autoplay.puzzles.fill.solve.graph import Graph, Links, without


class Contradiction(Exception):
    """No loop has the links that were decided."""

    def __init__(self, *nodes: int) -> None:
        self.nodes = nodes  # where that showed


@dataclass(slots=True)
class Draft:
    joined: Links
    open: Links  # neither joined nor cut
    cover: Links  # of the open links, a choice that meets the needs. It may form several loops
    need: list[int]  # how many more links each node must get
    mate: list[int]  # for a strand's end, its other end
    stop: list[int | None]  # for a strand's end, the rank of the nearest stop on the strand
    missing: int  # links
    whole: frozenset[int]  # the ranks of the stops that need no way to a next one: they have it, or are the exit
    changed: list[int]  # nodes to draw conclusions from
    short: list[int]  # nodes whose cover may not meet their need

    @classmethod
    def of(cls, graph: Graph) -> Draft:
        count, nodes = len(graph.cells), list(range(len(graph.beside)))
        ranks = {node: rank for rank, node in enumerate(graph.stops)}
        return cls(
            joined=[()] * len(nodes),
            open=graph.beside.copy(),
            cover=[()] * len(nodes),
            need=[2] * count + [1, 1],
            mate=[*range(count), graph.exit, graph.entry],
            stop=list(map(ranks.get, nodes)),
            missing=count + 1,
            whole=frozenset({ranks[graph.exit]}),
            changed=nodes.copy(),
            short=nodes,
        )

    def copy(self) -> Draft:
        lists = self.joined[:], self.open[:], self.cover[:], self.need[:], self.mate[:], self.stop[:]
        return Draft(*lists, self.missing, self.whole, self.changed[:], self.short[:])

    def uncover(self, one: int, other: int) -> None:
        self.cover[one], self.cover[other] = without(self.cover[one], other), without(self.cover[other], one)

    def lay_cover(self, one: int, other: int) -> None:
        self.cover[one] += (other,)
        self.cover[other] += (one,)

    def cut(self, one: int, other: int) -> None:
        self.open[one], self.open[other] = without(self.open[one], other), without(self.open[other], one)
        self.changed += one, other
        if other in self.cover[one]:
            self.uncover(one, other)
            self.short += one, other

    def _may_join(self, one: int, other: int) -> bool:
        """Only the last link may close a loop, and a stop may only follow the one before it."""
        if self.mate[one] == other and self.missing > 1:
            return False
        here, there = self.stop[one], self.stop[other]
        return here is None or there is None or abs(here - there) == 1

    def join(self, one: int, other: int) -> None:
        if not (self.need[one] and self.need[other] and self._may_join(one, other)):
            raise Contradiction(one, other)
        self.cut(one, other)
        self.missing -= 1
        for node, partner in (one, other), (other, one):
            self.joined[node] += (partner,)
            self.need[node] -= 1
            if len(self.cover[node]) > self.need[node]:
                self.short.append(self.cover[node][0])
                self.uncover(node, self.cover[node][0])
        far_one, far_other = self.mate[one], self.mate[other]
        self.mate[far_one], self.mate[far_other] = far_other, far_one
        here, there = self.stop[one], self.stop[other]
        if here is None:
            self.stop[far_one] = there
        elif there is None:
            self.stop[far_other] = here
        else:
            self.whole |= {min(here, there)}
        self.changed += far_one, far_other

    def conclude(self) -> None:
        """Cuts the links that cannot be joined, and joins those that must be, until there are no more."""
        while self.changed:
            node = self.changed.pop()
            need = self.need[node]
            for other in self.open[node]:
                if not (need and self._may_join(node, other)):
                    self.cut(node, other)
            if len(self.open[node]) < need:
                raise Contradiction(node)
            if need and len(self.open[node]) == need:
                self.join(node, self.open[node][0])
