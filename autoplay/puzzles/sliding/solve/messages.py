"""What the engine and its client say to each other."""

from typing import NamedTuple

from autoplay.puzzles.sliding.solve.problem import Layout, Problem, Result, Route


class Prepare(NamedTuple):
    layout: Layout


class Solve(NamedTuple):
    job: int
    problem: Problem
    seconds: float
    optimal: bool


class Cancel(NamedTuple):
    job: int


Request = Prepare | Solve | Cancel


class Building(NamedTuple):
    """Preparing takes seconds, as something has to be compiled or built."""

    what: str
    share: float | None


class Prepared(NamedTuple):
    layout: Layout


class Improved(NamedTuple):
    job: int
    route: Route


class Proving(NamedTuple):
    job: int
    what: str


class Finished(NamedTuple):
    job: int
    result: Result


class Broken(NamedTuple):
    cause: str


News = Building | Prepared | Improved | Proving | Finished | Broken
