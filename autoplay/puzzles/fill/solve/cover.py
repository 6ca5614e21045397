"""Covering all the nodes with loops, which is a matching problem and so is quick; and merging those loops."""

from autoplay.puzzles.fill.solve.draft import Contradiction, Draft
from autoplay.puzzles.fill.solve.graph import Graph


def _augment(draft: Draft, origin: int) -> None:
    """Gives the node one more link, along the shortest trail of links that are in turn out of the cover and in it."""
    cover, need = draft.cover, draft.need
    came_from = {origin: origin}
    queue = [origin]
    for node in queue:
        for other in draft.open[node]:
            if other in came_from or other in cover[node]:
                continue
            came_from[other] = node
            if len(cover[other]) < need[other]:
                draft.lay_cover(node, other)
                while node != origin:
                    between = came_from[node]
                    draft.uncover(node, between)
                    node = came_from[between]
                    draft.lay_cover(node, between)
                return
            for partner in cover[other]:
                if partner not in came_from:
                    came_from[partner] = other
                    queue.append(partner)
    raise Contradiction(origin)


def mend(draft: Draft) -> None:
    """Makes the cover meet every need. If none can, neither can a single loop."""
    for node in draft.short:
        while len(draft.cover[node]) < draft.need[node]:
            _augment(draft, node)
    draft.short.clear()


def trace(draft: Draft, origin: int) -> list[int]:
    """The loop of joined and covering links through this node. From the entry, it ends at the exit."""
    joined, cover = draft.joined, draft.cover
    loop, before, node = [origin], origin, (joined[origin] + cover[origin])[0]
    while node != origin:
        loop.append(node)
        links = joined[node] + cover[node]
        if len(links) == 1:
            break
        before, node = node, links[links[0] == before]
    return loop


def _absorb(draft: Draft, loop: list[int], owners: list[list[int]]) -> list[int] | None:
    """Merges it with a loop that runs beside it, by turning two parallel links across. Returns that one."""
    for node in loop:
        for partner in draft.cover[node]:
            for other in draft.open[node]:
                if owners[other] is loop:
                    continue
                for opposite in draft.cover[other]:
                    if partner in draft.open[opposite]:
                        draft.uncover(node, partner)
                        draft.uncover(other, opposite)
                        draft.lay_cover(node, other)
                        draft.lay_cover(partner, opposite)
                        return owners[other]
    return None


def stray_loops(draft: Draft, graph: Graph) -> list[list[int]]:
    """The nodes of each loop but the entry's, after all the merges that are easy."""
    owners: list[list[int]] = [[]] * len(graph.beside)
    loops = []
    for origin in (graph.entry, *range(len(graph.cells))):
        if not owners[origin]:
            loops.append(trace(draft, origin))
            for node in loops[-1]:
                owners[node] = loops[-1]
    for loop in loops[:0:-1]:
        if host := _absorb(draft, loop, owners):
            for node in loop:
                owners[node] = host
            host += loop
            loop.clear()
    return [loop for loop in loops[1:] if loop]
