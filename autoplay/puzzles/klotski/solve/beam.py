"""Breadth-first search of any box, which keeps only the most promising positions of each layer.

It is run again and again, ever wider, and each time drops whatever cannot beat the best solution so far. A run that
never had to cut a layer has missed nothing, and so is a proof.
"""

from collections.abc import Callable, Iterator
from typing import NamedTuple

import numpy as np

from autoplay.core.geometry import Array
from autoplay.puzzles.klotski.solve import keys
from autoplay.puzzles.klotski.solve.bounds import bounds_of
from autoplay.puzzles.klotski.solve.budget import Budget
from autoplay.puzzles.klotski.solve.places import Hop, Problem

_FIRST_WIDTH = 64
_WIDENING = 6
_PATIENCE = 200  # layers; a narrow run that takes more has lost its way, unless nothing was cut
_BATCH = 150_000  # cells of all the positions that are expanded between two looks at the clock
_COPIES = 3  # of a layer's arrays, alive while they are joined and sorted


class _Layer(NamedTuple):
    positions: Array  # (positions, blocks) of places
    words: Array  # (positions, words): their keys
    parents: Array  # indices into the layer before

    def only(self, chosen: Array) -> "_Layer":
        return _Layer(*(part.take(chosen, axis=0) for part in self))

    @property
    def size(self) -> int:
        return sum(part.nbytes for part in self)


def _first_of_each(sortable: Array) -> Array:
    """Indices of the distinct keys, in the keys' order. Unlike np.unique, this needs no stable sort."""
    order = sortable.argsort()
    in_order = sortable[order]
    is_first = np.ones(len(order), bool)
    is_first[1:] = in_order[1:] != in_order[:-1]
    return order[is_first]


class _Run:
    def __init__(self, problem: Problem, budget: Budget, width: int, to_beat: int | None) -> None:
        self._problem = problem
        self._budget = budget
        self._width = width
        self._to_beat = to_beat
        self._bounds = bounds_of(problem.places, problem.exit, problem.by_steps)
        self._words = keys.whole_words(problem.places)
        start = np.array([problem.start], np.int16)
        self._layers = [_Layer(start, np.bitwise_xor.reduce(self._words[start], axis=1), np.zeros(1, np.int32))]
        self._seen = keys.sortable(self._layers[0].words)  # sorted
        self._kept = 0  # bytes
        self.layers_cut = 0

    def _children(self, batch: slice) -> _Layer:
        """Of this part of the last layer, and not seen before."""
        places, last = self._problem.places, self._layers[-1]
        positions = last.positions[batch]
        empty = places.empty_cells(positions)
        parents, blocks = np.nonzero(places.touches(positions, empty[:, None]))
        sources = positions[parents, blocks]
        which, ends = places.hops(sources, empty[parents], self._problem.by_steps)
        words = (last.words[batch][parents] ^ self._words[sources]).take(which, axis=0)
        words ^= self._words.take(ends, axis=0)

        sortable = keys.sortable(words)
        distinct = _first_of_each(sortable)
        sortable = sortable[distinct]
        new = distinct[self._seen.take(self._seen.searchsorted(sortable), mode="clip") != sortable]

        parents, blocks = parents[which[new]], blocks[which[new]]
        children = positions.take(parents, axis=0)
        children[np.arange(len(new)), blocks] = ends[new]
        return _Layer(children, words[new], (batch.start + parents).astype(np.int32))

    def _hopeful(self, layer: _Layer) -> _Layer:
        if self._to_beat is None:
            return layer
        hops_to_spare = self._to_beat - len(self._layers)
        return layer.only(np.flatnonzero(self._bounds.least(layer.positions).astype(int) < hops_to_spare))

    def _batches(self, count: int) -> Iterator[slice]:
        size = _BATCH // self._problem.cell_count
        return (slice(start, start + size) for start in range(0, count, size))

    def _merged(self, parts: list[_Layer]) -> _Layer:
        """Without repeats, and no wider than the beam."""
        layer = parts[0]
        if len(parts) > 1:
            layer = _Layer(*map(np.concatenate, zip(*parts, strict=True)))
            layer = layer.only(_first_of_each(keys.sortable(layer.words)))
        if len(layer.positions) <= self._width:
            return layer
        self.layers_cut += 1
        guesses = []
        for batch in self._batches(len(layer.positions)):
            self._budget.check(self._kept)
            guesses.append(self._bounds.guess(layer.positions[batch]))
        return layer.only(np.argpartition(np.concatenate(guesses), self._width)[: self._width])

    def _keep(self, layer: _Layer) -> None:
        self._layers.append(layer)
        self._seen = np.concatenate([self._seen, keys.sortable(layer.words)])
        self._seen.sort(kind="stable")  # which is quick where most is in order
        self._kept += layer.size + _COPIES * layer.words.nbytes

    def _trace_back(self, layer: _Layer, index: int) -> list[Hop]:
        blocks, hops = self._problem.places.blocks, []
        for earlier in reversed(self._layers):
            after = layer.positions[index]
            layer, index = earlier, layer.parents[index]
            before = layer.positions[index]
            moved = (before != after).argmax()
            hops.append((blocks[before.item(moved)], blocks[after.item(moved)]))
        return hops[::-1]

    def solution(self) -> list[Hop] | None:
        while len(self._layers[-1].positions) and self.layers_cut < _PATIENCE:
            parts, gathered = [], 0
            for batch in self._batches(len(self._layers[-1].positions)):
                self._budget.check(self._kept + _COPIES * gathered)
                part = self._hopeful(self._children(batch))
                at_exit = np.flatnonzero(part.positions[:, 0] == self._problem.exit)
                if len(at_exit):
                    return self._trace_back(part, at_exit[0])
                parts.append(part)
                gathered += part.size
            self._keep(self._merged(parts))
        return None


def search(problem: Problem, budget: Budget, improved: Callable[[list[Hop]], None]) -> list[Hop] | None:
    """The fewest hops, or None if there is no solution. The target must not be at the exit yet."""
    best: list[Hop] | None = None
    width = _FIRST_WIDTH
    while True:
        run = _Run(problem, budget, width, len(best) if best else None)
        if found := run.solution():
            best = found
            improved(best)
            budget.note_an_answer(len(best))
        if not run.layers_cut:
            return best
        width *= _WIDENING
