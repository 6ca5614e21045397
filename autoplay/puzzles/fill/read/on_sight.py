"""Reading a grid to fill with no calibration."""

import functools
from collections.abc import Iterator

import numpy as np

from autoplay.core.geometry import Box, Frame
from autoplay.core.messages import msg
from autoplay.puzzles.fill.read import accounts, extent, judge, lattices, looks, numbers, sites
from autoplay.puzzles.fill.read.judge import Finding
from autoplay.puzzles.fill.read.looks import Meaning
from autoplay.puzzles.fill.read.reading import GridReading
from autoplay.puzzles.fill.rules import LARGEST_SIDE, Fill
from autoplay.puzzles.reading import Refusal
from autoplay.vision import network
from autoplay.vision.cell_grid import Grid

_MOST_LATTICES = 6
_MOST_SITES = 2 * (LARGEST_SIDE + 6)  # along a side
_LEAST_STRENGTH = 2.5  # log-odds
_FIRST_LEVELS = 3
_LIKE_PITCH = 1.4
_MOST_LOOKS = 150  # a picture has as many as it has places
_MOSTLY_FOREIGN, _MAY_BE_NUMBERED = 0.5, 0.1  # chances
_LOOKALIKE, _NO_LEVEL, _IN_DOUBT = 0.05, 0.25, 0.75  # likenesses


def _refusal(reason: str, places: list[Box], likeness: float, guess: GridReading | None = None) -> Refusal:
    return Refusal(msg("there is a grid of cells to fill, but {reason}", reason=reason), tuple(places), likeness, guess)


def _reading(frame: Frame, puzzle: Fill, margin: float) -> GridReading:
    assert puzzle.board
    confidence = float(network.sigmoid(np.array(margin)))
    return GridReading(puzzle, confidence, Box(*puzzle.board), judge.may_be_solvable(puzzle), frame)


def _doubt(frame: Frame, survey: sites.Survey, best: list[Finding], playable: list[Finding]) -> Refusal:
    """`playable` are the best of those that have a solution."""
    first, rival = best[0], best[-1]
    assert first.puzzle
    differing = [
        cell for cell, meaning in first.account.meanings.items() if rival.account.meanings[cell] is not meaning
    ]
    walled = [cell for wall in first.account.walls ^ rival.account.walls for cell in wall]
    places = [survey.grid.cell(cell) for cell in differing + walled] or [survey.grid.box]
    guess = _reading(frame, first.puzzle, judge.margin(best))
    if rival.puzzle == first.puzzle.model_copy(update={"start": first.puzzle.end, "end": first.puzzle.start}):
        return _refusal(msg("it is not plain which mark is the start and which the end"), places, _IN_DOUBT, guess)
    reason = msg("a wall is unclear") if walled else msg("it is not plain what some cells are")
    is_the_only_one_to_play = (
        playable and playable[0].puzzle == first.puzzle and judge.margin(playable) >= judge.LEAST_MARGIN
    )
    return _refusal(
        reason, places, _IN_DOUBT if rival.puzzle else _NO_LEVEL, guess if is_the_only_one_to_play else None
    )


def _read_board(frame: Frame, survey: sites.Survey) -> GridReading | Refusal | None:
    """None if it is some other grid."""
    found = looks.of_survey(frame, survey)
    if len(found) > _MOST_LOOKS:
        return None
    found, scores = looks.interpret(frame, survey.grid, found)
    if np.exp(scores[:, Meaning.FOREIGN]).mean() > _MOSTLY_FOREIGN:
        return None
    for look, each in zip(found, scores, strict=True):
        if np.exp(each[Meaning.NUMBER]) > _MAY_BE_NUMBERED:
            each[Meaning.NUMBER] += numbers.legibility(frame, survey.grid, look.cells[0])
    order = functools.cache(functools.partial(numbers.in_order, frame, survey.grid))
    best = judge.best_two(accounts.cheapest_first(survey, found, scores), survey.grid, order)
    if not best:
        return _refusal(msg("they do not make one board with one start"), [survey.grid.box], _LOOKALIKE)
    if best[0].puzzle is None:
        return _refusal(best[0].reason, [survey.grid.box], _NO_LEVEL)
    cells = best[0].account.cells(*judge.TO_VISIT)
    if not best[0].puzzle.waypoints and order(tuple(cells[:_FIRST_LEVELS])):
        return _refusal(msg("its first cells are numbered, as in a menu of levels"), [survey.grid.box], _LOOKALIKE)
    if beyond := extent.unfinished(frame, survey.grid, cells):
        return _refusal(msg("it is cut off, or runs on"), beyond, _IN_DOUBT)
    if judge.margin(best) < judge.LEAST_MARGIN:
        playable = judge.best_two(accounts.cheapest_first(survey, found, scores), survey.grid, order, True)
        return _doubt(frame, survey, best, playable)
    return _reading(frame, best[0].puzzle, judge.margin(best))


def _surveys(frame: Frame) -> list[sites.Survey]:
    """The plainest first."""
    edges = lattices.Edges(frame)
    found = lattices.find(edges, _MOST_LATTICES)
    surveys = (sites.survey(frame, edges, each.sites) for each in found if max(each.sites.shape) <= _MOST_SITES)
    plain = [survey for survey in surveys if survey and survey.strength > _LEAST_STRENGTH]
    return sorted(plain, key=lambda survey: -survey.strength)


def _is_the_same_board(grid: Grid, other: Grid) -> bool:
    """And not one that lies on patterned paper."""
    finer, coarser = sorted([grid.pitch[0], other.pitch[0]])
    return other.box.holds(grid.box.centre) and coarser < _LIKE_PITCH * finer


def read(frame: Frame) -> Iterator[GridReading | Refusal]:
    """Once a board is refused, a poorer survey of it is no answer."""
    nearest = Refusal(msg("there is no grid of cells to fill"))
    yield nearest  # the other kinds' second attempts are cheaper than this one
    tried: list[Grid] = []
    for survey in _surveys(frame):
        if nearest.is_near_miss or any(_is_the_same_board(survey.grid, other) for other in tried):
            continue
        tried.append(survey.grid)
        found = _read_board(frame, survey)
        if isinstance(found, GridReading):
            yield found
            return
        if found and found.likeness > nearest.likeness:
            nearest = found
    yield nearest
