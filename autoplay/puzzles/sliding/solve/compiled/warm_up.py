"""Compiling or loading the kernels, and building or loading the tables, before any search is timed."""

import contextlib
import functools
import threading
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from typing import Any

import numpy as np
from numba.core import event

from autoplay.core.messages import msg
from autoplay.puzzles.effort import Progress
from autoplay.puzzles.sliding.solve import cache
from autoplay.puzzles.sliding.solve.compiled.beam import Beam
from autoplay.puzzles.sliding.solve.compiled.deepen import Prover
from autoplay.puzzles.sliding.solve.compiled.patterns import patterns
from autoplay.puzzles.sliding.solve.guides import guides
from autoplay.puzzles.sliding.solve.problem import Layout, Problem

_TINY = Layout(2, 2, 3)
_TWO_BYTE_TILES = Layout(16, 16, 255)  # for which the beam is compiled once more


class _OnCompiling(event.Listener):  # type: ignore[misc]
    """Numba tells of each function that it compiles, and of none that it loads."""

    def __init__(self, call: Callable[[], None]) -> None:
        self._call = call

    def on_start(self, _: Any) -> None:
        self._call()

    def on_end(self, _: Any) -> None:
        pass


def _almost_solved(layout: Layout) -> Problem:
    return Problem(np.arange(layout.cells), layout).after([layout.blank, layout.blank - 1])


def _run_a_beam(layout: Layout) -> None:
    Beam(_almost_solved(layout), patterns(layout), guides(layout, False)[0], 2, 1).advance(2)


def _run_a_proof(clicks: bool) -> None:
    problem = replace(_almost_solved(_TINY), clicks=clicks)
    Prover(problem, patterns(_TINY), threading.Event()).prove(3, np.inf, lambda bound: None)


# Each makes one kernel run.
_STEPS: list[Callable[[], object]] = [
    functools.partial(patterns, _TINY),
    functools.partial(_run_a_proof, False),
    functools.partial(_run_a_proof, True),
    functools.partial(_run_a_beam, _TINY),
    functools.partial(_run_a_beam, _TWO_BYTE_TILES),
]


def _compile(step: int, progress: Progress) -> None:
    def announce() -> None:
        with contextlib.suppress(OSError):
            cache.compiled_mark().unlink()
        progress(msg("compiling the search, once"), step / len(_STEPS))

    with event.install_listener("numba:compile", _OnCompiling(announce)):
        _STEPS[step]()


def warm_up(layout: Layout, progress: Progress) -> None:
    is_compiled = threading.Event()

    def table_progress(what: str, share: float | None) -> None:
        if is_compiled.is_set():  # there is one bar
            progress(what, share)

    _compile(0, progress)
    with ThreadPoolExecutor(1) as beside:
        tables = beside.submit(patterns, layout, table_progress)
        for step in range(1, len(_STEPS)):
            _compile(step, progress)
        is_compiled.set()
        with contextlib.suppress(OSError):
            cache.compiled_mark().touch()
        tables.result()
    guides(layout, False)
