"""What follows from the order of the stops.

A *leg* is the part of the path from one stop to the next, and has the rank of the first. A *room* is a connected
piece of what lies between the strands that have stops, and a *door* is an open link from such a strand into a room.
A leg runs through one room at most, and every room needs a leg.
"""

from autoplay.puzzles.fill.solve.draft import Contradiction, Draft
from autoplay.puzzles.fill.solve.graph import Link


def loose_ends(draft: Draft) -> dict[int, int]:
    """The ends of the strands that have stops, each with the rank of its nearest."""
    return {node: rank for node, rank in enumerate(draft.stop) if rank is not None and draft.need[node]}


def _rooms(draft: Draft, ends: dict[int, int]) -> list[list[Link]]:
    """The doors of each."""
    rooms, seen = [], set(ends)
    for origin in [node for end in ends for node in draft.open[end]]:
        if origin in seen:
            continue
        seen.add(origin)
        queue, doors = [origin], []
        for node in queue:
            for other in (*draft.open[node], draft.mate[node]):
                if other not in seen:
                    seen.add(other)
                    queue.append(other)
                elif other in ends:
                    doors.append((other, node))
        rooms.append(doors)
    return rooms


def cut_doors(draft: Draft) -> bool:
    """Those that no leg can use. Returns whether there were any."""
    ends = loose_ends(draft)
    rooms = []
    for doors in _rooms(draft, ends):
        ranks = {ends[end] for end, _ in doors}
        rooms.append((doors, {rank for rank in ranks if rank + 1 in ranks} - draft.whole))
    owed = {min(legs): doors for doors, legs in rooms if len(legs) == 1}  # to a room that has no other
    possible = {min(rank, ends[other]) for end, rank in ends.items() for other in draft.open[end] if other in ends}
    for doors, legs in rooms:
        legs = {leg for leg in legs if owed.get(leg, doors) is doors}
        if not legs:
            raise Contradiction(*(node for _, node in doors))
        possible |= legs
        for end, node in doors:
            if ends[end] not in legs and ends[end] - 1 not in legs:
                draft.cut(end, node)
    if blocked := set(ends.values()) - possible - draft.whole:
        raise Contradiction(*(end for end in ends if ends[end] - min(blocked) in (0, 1)))
    return bool(draft.changed)


def shortest_way(draft: Draft, end: int, rank: int) -> list[Link]:
    """The open links from a loose end to one of this rank. There are none if it cannot be reached."""
    came_from = {end: end}
    queue = [end]
    for node in queue:
        for other in draft.open[node] if node == end else (*draft.open[node], draft.mate[node]):
            if other in came_from:
                continue
            came_from[other] = node
            if draft.stop[other] is None:
                queue.append(other)
            elif draft.stop[other] == rank:
                way = []
                while other != end:
                    way.append((came_from[other], other))
                    other = came_from[other]
                return [(one, other) for one, other in reversed(way) if other in draft.open[one]]
    return []
