"""Hierholzer's method. Where some lines are one-way, a maximum flow first gives the rest their directions."""

from collections.abc import Sequence
from contextlib import suppress

import numpy as np

from autoplay.core.geometry import Array
from autoplay.core.messages import joined, msg, plural
from autoplay.puzzles.one_stroke import rules
from autoplay.puzzles.one_stroke.rules import Edge, Node, OneStroke, Trail

_MOST_MENDS = 200  # each costs a walk along the trail, so a bound keeps the whole linear


class _NoTrail(Exception):
    pass


def _listed(puzzle: OneStroke, nodes: Sequence[int] | Array) -> str:
    names = [rules.name(puzzle, int(node)) for node in nodes[:8]]
    if len(names) == 1:
        return msg("node {name}", name=names[0])
    if len(nodes) > 8:
        return msg("nodes {names} and {count} more", names=joined(", ", names), count=len(nodes) - 8)
    return msg("nodes {names} and {last}", names=joined(", ", names[:-1]), last=names[-1])


def _parts_apart(puzzle: OneStroke) -> str | None:
    from scipy.sparse import csgraph, csr_matrix  # slow to import, and only a figure with no trail needs it

    ends, count = rules.ends(puzzle), len(puzzle.nodes)
    _, part_of = csgraph.connected_components(csr_matrix((np.ones(len(ends)), ends.T), (count, count)), directed=False)
    parts = np.unique(part_of[ends])
    if len(parts) == 1:
        return None
    first, second = (_listed(puzzle, np.flatnonzero(part_of == part)) for part in parts[:2])
    return msg(
        "the figure is in {count} parts: no line joins {first} to {second}",
        count=len(parts),
        first=first,
        second=second,
    )


def _ends(puzzle: OneStroke, degree: Array) -> list[tuple[int, int]]:
    """The possible first and last nodes."""
    odd, start = np.flatnonzero(degree % 2).tolist(), puzzle.start
    if len(odd) > 2:
        raise _NoTrail(msg("{nodes} each have an odd number of lines; at most two may", nodes=_listed(puzzle, odd)))
    if start is not None and not degree[start]:
        raise _NoTrail(msg("the start, {node}, has no lines", node=_listed(puzzle, [start])))
    if not odd:
        return [(int(np.argmax(degree > 0)) if start is None else start,) * 2]  # type: ignore[list-item]
    if start not in (None, *odd):
        assert start is not None
        raise _NoTrail(
            msg(
                "{nodes} have an odd number of lines, so the stroke must begin at one of them, not at {start}",
                nodes=_listed(puzzle, odd),
                start=_listed(puzzle, [start]),
            )
        )
    return [(a, b) for a, b in (odd, odd[::-1]) if start in (None, a)]


def _orient(puzzle: OneStroke, tails: Array, heads: Array, fixed: Array, first: int, last: int) -> Array:
    """Which two-way passes to turn round, so that each node is left as often as it is entered.

    Turning a pass moves two units of surplus from its tail to its head: that is a unit of flow.
    """
    from scipy.sparse import csgraph, csr_matrix  # slow to import, and only arrows need it

    count = len(puzzle.nodes)
    surplus = np.bincount(tails, minlength=count) - np.bincount(heads, minlength=count)
    surplus[first] -= 1
    surplus[last] += 1
    free, over, under = (
        np.flatnonzero(~fixed & (tails != heads)),
        np.flatnonzero(surplus > 0),
        np.flatnonzero(surplus < 0),
    )
    starts = np.r_[tails[free], np.full(len(over), count), under].astype(np.int32)
    ends = np.r_[heads[free], over, np.full(len(under), count + 1)].astype(np.int32)
    room = np.r_[np.ones(len(free)), surplus[over] // 2, -surplus[under] // 2].astype(np.int32)
    network = csr_matrix((room, (starts, ends)), shape=(count + 2, count + 2))
    result = csgraph.maximum_flow(network, count, count + 1)
    if result.flow_value < surplus[over].sum() // 2:
        reached = csgraph.breadth_first_order((network - result.flow) > 0, count, return_predecessors=False)
        side = np.isin(np.arange(count), reached)
        out, back = (int((fixed & (side[a] & ~side[b])).sum()) for a, b in ((tails, heads), (heads, tails)))
        either = int((~fixed & (side[tails] != side[heads])).sum())
        arrows = np.flatnonzero(fixed & side[tails] & ~side[heads])[:6]
        shown = joined(", ", (f"{rules.name(puzzle, tails[i])}->{rules.name(puzzle, heads[i])}" for i in arrows))
        raise _NoTrail(
            msg(
                "starting at {start}, {lines} ({arrows}) must lead away from {nodes}, and only {count} can lead back",
                start=_listed(puzzle, [first]),
                lines=plural("{count} one-way line", "{count} one-way lines", out),
                arrows=shown,
                nodes=_listed(puzzle, np.flatnonzero(side)),
                count=back + either,
            )
        )
    flow = result.flow.tocoo()
    left = {(a, b): units for a, b, units in zip(flow.row.tolist(), flow.col.tolist(), flow.data.tolist(), strict=True)}
    turned = np.zeros(len(tails), bool)
    for index, pair in zip(free.tolist(), zip(tails[free].tolist(), heads[free].tolist(), strict=True), strict=True):
        if left.get(pair, 0) > 0:
            left[pair] -= 1
            turned[index] = True
    return turned


def _walk(count: int, tails: list[int], heads: list[int], first: int, directed: bool) -> tuple[list[int], list[int]]:
    """The nodes and passes of a trail. Each node's passes are tried in the order given."""
    leaving: list[list[int]] = [[] for _ in range(count)]
    for index in range(len(tails) - 1, -1, -1):
        leaving[tails[index]].append(index)
        if not directed:
            leaving[heads[index]].append(index)
    used, stack, path, passes = [False] * len(tails), [(first, -1)], [], []
    while stack:
        node, ways = stack[-1][0], leaving[stack[-1][0]]
        while ways and used[ways[-1]]:
            ways.pop()
        if ways:
            used[index := ways.pop()] = True
            stack.append((tails[index] + heads[index] - node, index))
        else:
            path.append(node)
            passes.append(stack.pop()[1])
    return path[::-1], passes[-2::-1]


def _turns_back(path: list[int], edges: list[int]) -> list[int]:
    return [at for at in range(1, len(edges)) if edges[at - 1] == edges[at] and path[at - 1] != path[at]]


def _mend(path: list[int], edges: list[int], at: int, one_way: list[bool]) -> tuple[list[int], list[int]] | None:
    """Remove the turn back at `at` by rearranging the loops that meet at its node; no other turn changes."""
    visits = [index for index, node in enumerate(path) if node == path[at]]

    def smooth(before: int, after: int) -> bool:
        return before < 0 or after >= len(edges) or edges[before] != edges[after]

    for other in visits:
        i, j = sorted((at, other))
        if i < j and smooth(i - 1, j - 1) and smooth(i, j) and not any(one_way[edge] for edge in edges[i:j]):
            return path[:i] + path[i : j + 1][::-1] + path[j + 1 :], edges[:i] + edges[i:j][::-1] + edges[j:]
    for i, j, k in {tuple(sorted((at, a, b))) for a in visits[:12] for b in visits[:12]}:
        if i < j < k and smooth(i - 1, j) and smooth(k - 1, i) and smooth(j - 1, k):
            return path[:i] + path[j:k] + path[i:j] + path[k:], edges[:i] + edges[j:k] + edges[i:j] + edges[k:]
    return None


def _avoid_turning_back(puzzle: OneStroke, path: list[int], edges: list[int]) -> tuple[list[int], list[int]]:
    """Some games take going straight back along a twice line as undo."""
    one_way, stuck = [edge.one_way for edge in puzzle.edges], 0
    for _ in range(min(_MOST_MENDS, 2_000_000 // len(path))):
        turns = _turns_back(path, edges)
        if stuck >= len(turns):
            break
        if mended := _mend(path, edges, turns[stuck], one_way):
            (path, edges), stuck = mended, 0
        else:
            stuck += 1
    return path, edges


def _trail(
    puzzle: OneStroke, order: Array, line: Array, tails: Array, heads: Array, fixed: Array, ends: list[tuple[int, int]]
) -> Trail:
    line, tails, heads, fixed = line[order], tails[order], heads[order], fixed[order]
    first, failures = ends[0][0], []
    for first, last in ends if fixed.any() else []:
        try:
            turned = _orient(puzzle, tails, heads, fixed, first, last)
        except _NoTrail as failure:
            failures.append(str(failure))
            continue
        tails, heads = np.where(turned, heads, tails), np.where(turned, tails, heads)
        break
    if len(failures) == len(ends):
        raise _NoTrail(msg("the arrows conflict: {conflicts}", conflicts=joined("; ", failures)))
    path, passes = _walk(len(puzzle.nodes), tails.tolist(), heads.tolist(), first, bool(fixed.any()))
    if len(passes) < len(line):
        raise _NoTrail(msg("some lines cannot be reached"))
    path, edges = _avoid_turning_back(puzzle, path, line[passes].tolist())
    named = any(node.name for node in puzzle.nodes)
    return Trail(path=path, edges=edges, names=[rules.name(puzzle, node) for node in path] if named else None)


def solve(puzzle: OneStroke, variant: int = 0) -> Trail:
    """Another `variant` gives another trail, where there is one."""
    table = rules.table(puzzle)
    line = np.repeat(np.arange(len(table)), table[:, 3])
    tails, heads, fixed = table[line, 0], table[line, 1], table[line, 2].astype(bool)
    try:
        ends = _ends(puzzle, np.bincount(np.r_[tails, heads], minlength=len(puzzle.nodes)))
        best = _trail(puzzle, np.arange(len(line)), line, tails, heads, fixed, ends) if not variant else None
        # On figures the size of a game's, a few fresh tries remove the turns back that mending cannot.
        dice = np.random.default_rng(variant)
        for _ in range(30 if len(line) <= 400 else int(best is None)):
            if best and not _turns_back(best.path, best.edges):
                break
            flip = ~fixed & (dice.random(len(line)) < 0.5)
            a, b = np.where(flip, heads, tails), np.where(flip, tails, heads)
            anywhere = ends[0][0] == ends[0][1] and puzzle.start is None
            others = [(int(a[dice.integers(len(a))]),) * 2] if anywhere else ends[:: dice.choice([1, -1])]
            other = _trail(puzzle, dice.permutation(len(line)), line, a, b, fixed, others)
            best = min(best or other, other, key=lambda trail: len(_turns_back(trail.path, trail.edges)))
    except _NoTrail as failure:
        return Trail(solvable=False, reason=_parts_apart(puzzle) or str(failure))
    assert best is not None
    rules.verify(puzzle, best)
    return best


def has_trail(passes: Array, start: int | None = None) -> bool:
    """Only whether there is one, which is much quicker to tell. Each row is a pass: from, to, and whether one-way."""
    tails, heads, fixed = passes[:, 0], passes[:, 1], passes[:, 2].astype(bool)
    degree = np.bincount(passes[:, :2].ravel(), minlength=(start or 0) + 1)
    odd = np.flatnonzero(degree % 2).tolist()
    if len(odd) > 2 or (start is not None and (not degree[start] or (odd and start not in odd))):
        return False
    first = int(tails[0]) if start is None else start
    if len(_walk(len(degree), tails.tolist(), heads.tolist(), first, directed=False)[1]) < len(passes):
        return False
    if not fixed.any():
        return True
    edges = (Edge.model_validate({"from": a, "to": b, "one_way": way}) for a, b, way in passes.tolist())
    puzzle = OneStroke(nodes=(Node(),) * len(degree), edges=tuple(edges), start=start)
    for first, last in _ends(puzzle, degree):
        with suppress(_NoTrail):
            _orient(puzzle, tails, heads, fixed, first, last)
            return True
    return False


def is_solvable(puzzle: OneStroke) -> bool:
    table = rules.table(puzzle)
    return has_trail(np.repeat(table[:, :3], table[:, 3], axis=0), puzzle.start)
