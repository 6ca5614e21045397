"""The beam's inner loop: from one layer of boards to the next.

Indices are cast to unsigned, which spares Numba's check for negative ones, and choices that are
hard to predict are made by arithmetic. A board's blank is stored as the number of cells.
"""

import numpy as np
from numpy import uint32 as u

from autoplay.core.geometry import Array
from autoplay.puzzles.sliding.solve.compiled.kernels import kernel, prefetch

# A board's record. TRAIL holds its ancestor at the start of the stretch, and the steps since.
SCORE, HASH, TRAIL, BLANK, WAY, FRONT, SLOT = range(7)
STEP_BITS = 7  # a step is its length and its direction
ALIVE, DEAD = -1, -2
_BUCKETS = 1024
_AHEAD = 10  # boards, by which memory is asked for before it is needed: a wide beam outgrows the caches


@kernel
def advance(
    live: Array, count: int, width: int, layers: int, longest: int, ranks: Array, children: Array, boards: Array,
    words: Array, index: Array, free: Array, seen: Array, keys: Array, beside: Array, ways: Array, cols: int,
    cost: Array, conflict: int, order: Array, rank: Array, lure: Array, weight: int, pull: Array,
    table: Array, group: Array, share: Array,
) -> tuple[int, int, int]:  # fmt: skip
    """Returns the boards alive, the layers done, and the solved board's place or ALIVE or DEAD.

    A solved board's hash is 0. `ways` lists the directions open after each one; free[0] counts free slots.
    """
    cells, slot_words = len(beside), words.shape[1]
    lines = np.full((2, cells + 1), -1, np.int32)  # each cell's row, and its column
    for cell in range(cells):
        lines[0, cell], lines[1, cell] = cell // cols, cell % cols
    histogram, chosen = np.empty(_BUCKETS, np.int32), np.empty(len(ranks) + 1, np.uint32)
    heirs, scratch = np.empty(live.shape[1], np.int32), np.empty(index.shape[1], np.int32)
    for layer in range(layers):
        old, new = u(layer & 1), u(~layer & 1)
        made, low, high = 0, 1 << 30, -(1 << 30)
        for at in range(count):
            parent = u(at)
            if at + _AHEAD < count:
                prefetch(words, live[old, u(at + _AHEAD), SLOT] * slot_words)
                prefetch(words, (live[old, u(at + _AHEAD), SLOT] + 1) * slot_words - 1)
            slot, origin = u(live[old, parent, SLOT]), u(live[old, parent, BLANK])
            heirs[parent] = 0
            open_ways = ways[origin, u(live[old, parent, WAY])]
            while open_ways > 1:
                way, open_ways = u(open_ways & 3), open_ways >> 2
                axis, here, run = u(way >> 1), origin, 0
                score, key, front = live[old, parent, SCORE], live[old, parent, HASH], live[old, parent, FRONT]
                if longest > 1:
                    for which in range(len(scratch)):
                        scratch[which] = index[slot, which]
                while True:
                    to = u(beside[here, way])
                    tile = boards[slot, to]
                    score += cost[tile, here] - cost[tile, to]
                    key ^= keys[tile, here] ^ keys[tile, to]
                    if weight:
                        for view in range(2):
                            part = u(group[view, tile])
                            before = scratch[part] if longest > 1 else index[slot, part]
                            scratch[part] = after = before + share[view, tile, here] - share[view, tile, to]
                            score += weight * (np.int64(table[u(after)]) - table[u(before)])
                    line = lines[axis, tile]
                    sign = conflict * ((line == lines[axis, here]) - (line == lines[axis, to]))
                    if sign:  # count the tiles of its home line that are on its wrong side
                        first, stride, length = (line, cols, cells // cols) if axis else (line * cols, 1, cols)
                        across = u(axis ^ 1)
                        place, home, pairs = lines[across, here], lines[across, tile], 0
                        for spot in range(length):
                            other = boards[slot, u(first + spot * stride)]
                            pairs += (lines[axis, other] == line) & ((spot - place) * (lines[across, other] - home) < 0)
                        score += sign * pairs
                    front = min(front, rank[to])
                    front += (tile == here) & (order[u(front)] == here)
                    here, run = to, run + 1
                    total = score + lure[u(front), here] + pull[here]
                    child = u(made)
                    ranks[child], children[child, 0] = total, key
                    children[child, 1] = score << 32 | at << STEP_BITS | run << 2 | way
                    low, high, made = min(low, total), max(high, total), made + 1
                    if key == 0:
                        live[0, 0, TRAIL] = live[old, parent, TRAIL] << STEP_BITS | run << 2 | way
                        return 1, layer + 1, 0
                    if run == longest or beside[here, way] < 0:
                        break
        shift = 0
        while (high - low) >> shift >= _BUCKETS:
            shift += 1
        buckets = ((high - low) >> shift) + 1
        for bucket in range(buckets):
            histogram[bucket] = 0
        for at in range(made):
            ranks[u(at)] = (ranks[u(at)] - low) >> shift
            histogram[u(ranks[u(at)])] += 1
        # Take whole buckets while they fit, then part of the next; go on if too many were seen before.
        kept = start = 0
        while start < buckets and 2 * kept < width:
            cut, room, taken = start, width - kept, kept
            while cut < buckets - 1 and histogram[cut] < room:
                room, cut = room - histogram[cut], cut + 1
            for at in range(made):
                bucket = ranks[u(at)]
                chosen[u(taken)] = at
                taken += (bucket >= start) & (bucket < cut + (room > 0))
                room -= bucket == cut
            for at in range(kept, taken):
                if at + _AHEAD < taken:
                    prefetch(seen, children[chosen[u(at + _AHEAD)], 0] & len(seen) - 1)
                child = chosen[u(at)]
                key = children[child, 0]
                entry, mark = u(key & len(seen) - 1), np.int32(key >> 30)
                fresh = seen[entry] != mark
                seen[entry], chosen[u(kept)] = mark, child
                heirs[u(u(children[child, 1]) >> STEP_BITS)] += fresh
                kept += fresh
            start = cut + 1
        if kept == 0:
            return 0, 0, DEAD
        spare = free[0]
        for at in range(count):
            free[u(spare + 1)] = live[old, u(at), SLOT]
            spare += heirs[u(at)] == 0
        for at in range(kept):
            if at + _AHEAD < kept:
                coming = live[old, u(u(children[chosen[u(at + _AHEAD)], 1]) >> STEP_BITS), SLOT]
                prefetch(words, coming * slot_words)
                prefetch(words, (coming + 1) * slot_words - 1)
            if spare > _AHEAD:
                prefetch(words, np.int64(free[u(spare - _AHEAD)]) * slot_words)
                prefetch(words, (np.int64(free[u(spare - _AHEAD)]) + 1) * slot_words - 1)
            child, heir = chosen[u(at)], u(at)
            packed = children[child, 1]
            parent, way = u(u(packed) >> STEP_BITS), u(packed & 3)
            slot, here, front = u(live[old, parent, SLOT]), u(live[old, parent, BLANK]), live[old, parent, FRONT]
            heirs[parent] -= 1
            if heirs[parent]:  # the last heir takes its parent's slot; the others get a copy
                source, slot = slot, u(free[u(spare)])
                spare -= 1
                for word in range(slot_words):
                    words[slot, u(word)] = words[source, u(word)]
            for _ in range(packed >> 2 & 31):
                to = u(beside[here, way])
                tile = boards[slot, to]
                boards[slot, here], boards[slot, to] = tile, cells
                if weight:
                    for view in range(2):
                        index[slot, u(group[view, tile])] += share[view, tile, here] - share[view, tile, to]
                here, front = to, min(front, rank[to])
            while boards[slot, u(order[u(front)])] == order[u(front)]:
                front += 1
            live[new, heir, SCORE], live[new, heir, HASH] = packed >> 32, children[child, 0]
            live[new, heir, TRAIL] = live[old, parent, TRAIL] << STEP_BITS | packed & 127
            live[new, heir, BLANK], live[new, heir, WAY] = here, way
            live[new, heir, FRONT], live[new, heir, SLOT] = front, slot
        count, free[0] = kept, spare
    return count, layers, ALIVE
