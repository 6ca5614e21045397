"""The kinds of puzzle. A new kind is one folder and one entry in KINDS."""

from collections import deque
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Any

from autoplay.core.errors import BadInput
from autoplay.core.geometry import Frame
from autoplay.core.messages import joined, msg
from autoplay.puzzles.fill.kind import FillKind
from autoplay.puzzles.kind import Kind
from autoplay.puzzles.klotski.kind import KlotskiKind
from autoplay.puzzles.one_stroke.kind import OneStrokeKind
from autoplay.puzzles.reading import Reading, Refusal
from autoplay.puzzles.sliding.kind import SlidingKind

KINDS: dict[str, Kind] = {kind.name: kind for kind in (SlidingKind(), OneStrokeKind(), KlotskiKind(), FillKind())}
_SMALLEST = 24  # pixels; no puzzle fits in less
_SURE = 0.9  # confidence


def named(name: str | None) -> list[Kind]:
    """That kind, or all of them."""
    if name is not None and name not in KINDS:
        raise BadInput(msg("there is no kind {name!r}; the kinds are {kinds}", name=name, kinds=joined(", ", KINDS)))
    return [kind for kind in KINDS.values() if name in (None, kind.name)]


def check_goal(goal: str | None) -> None:
    for kind in KINDS.values() if goal is not None else ():
        kind.check_goal(goal or "")


def aim(found: Reading | Refusal, goal: str | None) -> Reading | Refusal:
    """What was found, with this goal in place of the usual one."""
    if goal is None or isinstance(found, Refusal):
        return found
    kind = KINDS[found.puzzle.kind]
    try:
        return found.with_puzzle(kind.with_goal(found.puzzle, goal))
    except BadInput as error:
        return Refusal(str(error), (found.box,), likeness=1)


def expect(found: Reading | Refusal) -> None:
    """It is likely to be played."""
    if isinstance(found, Reading):
        KINDS[found.puzzle.kind].expect(found.puzzle)


def _in_turn(frame: Frame, kinds: Sequence[Kind]) -> Iterator[Reading | Refusal]:
    """Each attempt is made only when it is asked for."""
    queue = deque(kind.read(frame) for kind in kinds)
    while queue:
        attempts = queue.popleft()
        if found := next(attempts, None):
            yield found
            queue.append(attempts)


def _nearest(refusals: list[Refusal]) -> Refusal:
    """That of the kind which the frame most resembles. If it resembles none, that is said first."""
    nearest = max(refusals, key=lambda refusal: refusal.likeness)
    if nearest.is_near_miss:
        return nearest
    missed = nearest.reason if nearest.likeness else joined(", and ", dict.fromkeys(r.reason for r in refusals))
    return replace(nearest, reason=msg("nothing like a puzzle: {missed}", missed=missed))


def read(frame: Frame, kinds: Sequence[Kind], calibrations: Mapping[str, Any] | None = None) -> Reading | Refusal:
    """Calibrated readers go first. Then the kinds take turns, so no kind waits for another's costliest attempt.

    A sure reading ends the search. A weaker one stands only if no other attempt has better evidence.
    """
    if min(frame.shape[:2]) < _SMALLEST:
        return Refusal(msg("the picture is only {width}x{height} pixels", width=frame.shape[1], height=frame.shape[0]))
    refusals: list[Refusal] = []
    for kind in kinds:
        calibration = calibrations.get(kind.name) if calibrations else None
        for found in kind.read(frame, calibration) if calibration else ():
            if isinstance(found, Reading):
                return found
            refusals.append(found)
    claims: list[Reading] = []
    for found in _in_turn(frame, kinds):
        if isinstance(found, Refusal):
            refusals.append(found)
        elif found.confidence >= _SURE:
            return found
        else:
            claims.append(found)
    return max(claims, key=lambda claim: claim.confidence) if claims else _nearest(refusals)
