"""Playing one figure: learn whether it is dragged or clicked, and see each line drawn before the next."""

from __future__ import annotations

import math

import numpy as np

from autoplay.errors import Resized
from autoplay.geometry import Array, Box, Frame, Point
from autoplay.gestures import Drag, Hover, Tap
from autoplay.puzzles import dialogs
from autoplay.puzzles.kind import Effort, Hands, Outcome
from autoplay.puzzles.one_stroke import rules, solve
from autoplay.puzzles.one_stroke.drawn import Probes
from autoplay.puzzles.one_stroke.read.figure import FigureReading
from autoplay.puzzles.one_stroke.read.strokes import spaced
from autoplay.puzzles.one_stroke.rules import Trail
from autoplay.vision.compare import changed_share

# "drag" jumps from node to node, which cannot snap to a node passed on the way; "trace" follows each line.
CONTROLS = ("drag", "trace", "click")
_REST = 0.04  # on each node: over two frames, for games that sample the pointer once a frame
_GLANCE = 0.015
_ANSWER = 0.6  # for a line to show as drawn
_TRIES = 3
_REPLACED = 0.55  # share of the figure's box; drawing a line changes far less
_SAME_COLOUR = 24
_UNCHANGED = 0.05  # share of a line


class _Stuck(Exception):
    pass


class _Unseen(Exception):
    """The last move is made, and a dialog keeps it from showing."""


def _alike(colours: Array, others: Array) -> Array:
    return np.abs(colours[:, None] - others).max(axis=2).min(axis=1) < _SAME_COLOUR


def is_new(reading: FigureReading, last: FigureReading | None) -> bool:
    """A finished figure stays on screen with its lines changed. The same lines, fresh again, are another level."""
    if last is None or last.frame.shape != reading.frame.shape:
        return True
    old, new = (
        rules.places(r.puzzle)[[(edge.source, edge.target) for edge in r.puzzle.edges],] for r in (last, reading)
    )
    apart = np.minimum(*(np.abs(old[:, None] - ends).max(axis=(2, 3)) for ends in (new, new[:, ::-1])))
    shared = apart < max(3, 0.25 * last.radius)
    overlooked = Probes(reading).change(last.frame, reading.frame) < _UNCHANGED  # there all along, if not read
    if not shared.any() or (shared.any(axis=0) | overlooked).mean() < (0.8 if reading.solvable else 0.5):
        return True
    return bool(Probes(last).changed(last.frame, reading.frame)[shared.any(axis=1)].mean() < 0.5)


def _recall_twice(reading: FigureReading, notes: dict[str, Array]) -> rules.OneStroke:
    """A level that is all red looks like a red skin, unless an earlier one showed red beside another colour."""
    puzzle, twice = reading.puzzle, np.array([edge.times == 2 for edge in reading.puzzle.edges])
    if twice.any() and not twice.all() and not _alike(reading.colours[twice], reading.colours[~twice]).any():
        notes["twice"] = reading.colours[twice]
    elif "twice" in notes and _alike(reading.colours, notes["twice"]).all():
        return puzzle.model_copy(update={"edges": tuple(edge.model_copy(update={"times": 2}) for edge in puzzle.edges)})
    return puzzle


class _Level:
    def __init__(self, reading: FigureReading, frame: Frame, hands: Hands) -> None:
        self.hands, self.habits = hands, hands.habits
        self.puzzle = _recall_twice(reading, hands.habits.notes)
        self.reading, self.fresh, self.probes, self.nodes = (
            reading,
            frame,
            Probes(reading),
            rules.places(reading.puzzle),
        )
        self.trail, self.done = Trail(), 0

    @property
    def rest(self) -> float:
        return _REST if self.habits.pace is None else self.habits.pace

    def node(self, step: int) -> Point:
        x, y = self.nodes[self.trail.path[step]].tolist()
        return x, y

    def grab(self) -> Frame:
        if (frame := self.hands.grab()).shape != self.fresh.shape:
            raise Resized("the window was resized")
        return frame

    def waypoints(self, step: int, control: str) -> tuple[Point, ...]:
        """Curves are followed even when jumping, so that the game can tell two between one pair of nodes apart."""
        edge = self.puzzle.edges[self.trail.edges[step]]
        if control == "drag" and not edge.path:
            return (self.node(step + 1),)
        path = rules.course(edge, self.nodes)[:: 1 if edge.source == self.trail.path[step] else -1]
        points = spaced(path, max(8, self.reading.radius) * (1 if control == "trace" else 2.5))[1:-1]
        others = np.delete(self.nodes, [edge.source, edge.target], axis=0)
        snap = max(2.5 * self.reading.radius, 0.1 * max(self.reading.box[2:]) * (control == "drag"))
        clear = np.linalg.norm(points[:, None] - others, axis=2).min(axis=1, initial=math.inf) > snap
        return (*((x, y) for x, y in points[clear].tolist()), self.node(step + 1))

    def move(self, step: int, control: str) -> None:
        if control == "click":
            self.hands.perform(Tap(self.node(step + 1), min(self.rest, _REST)))
            self.hands.wait(self.rest)
        else:
            *between, end = self.waypoints(step, control)
            if between:
                self.hands.perform(Drag(tuple(between), self.rest / 3, lift=False))
            # Two events on the node: some games take one step for each, and two nodes may all but coincide.
            self.hands.perform(Drag(((end[0] + 1, end[1]), end), self.rest / 2, lift=False))

    def shows(self, step: int, before: Frame, patience: float = _ANSWER) -> bool:
        """Wait for this step's line to change, or one beside it between the same nodes: the game may pick either."""
        ends = {self.trail.path[step], self.trail.path[step + 1]}
        lines = [index for index, edge in enumerate(self.puzzle.edges) if {edge.source, edge.target} == ends]
        deadline = self.hands.now() + patience
        while not self.probes.changed(before, frame := self.grab())[lines].any():
            if self.hands.now() > deadline:
                return False
            self.hands.wait(_GLANCE)
        if step < len(self.trail.edges) - 1 and changed_share(before, frame, self.reading.box) > _REPLACED:
            raise _Stuck("the figure was replaced or covered before the stroke was finished")
        return True

    def last_shows(self, before: Frame) -> bool:
        self.hands.let_go()
        if self.shows(self.done, before):
            return True
        if (dialog := dialogs.wait_out(self.hands, before, self.reading.box)) == "open":
            raise _Unseen
        return dialog == "closed" and self.shows(self.done, before)

    def begin(self, control: str) -> None:
        start = self.node(0)
        self.hands.perform(Tap(start, _REST) if control == "click" else Drag((start,), self.rest, lift=False))
        self.hands.wait(self.rest)

    def probe_drag(self, control: str) -> bool:
        """Drag the first line, and see that it stays: a click game may stretch a band to the pointer."""
        self.begin(control)
        self.move(0, control)
        if not self.shows(0, self.fresh):
            return False
        # Step aside, but not so far as to reach another node.
        start, end = np.array(self.node(0)), np.array(self.node(1))
        room = np.sort(np.linalg.norm(self.nodes - end, axis=1))[1]
        aside = (end - start)[::-1] * (-1, 1) / math.dist(start, end) * 0.35 * room
        x, y = (end + (aside if aside @ (self.reading.box.centre - end) >= 0 else -aside)).tolist()
        self.hands.perform(Drag(((x, y),), self.rest, lift=False))
        self.hands.wait(0.2)
        self.done = int(self.shows(0, self.fresh, 0))
        self.hands.perform(Drag((self.node(1),), self.rest, lift=False))
        return bool(self.done)

    def probe_click(self, pressed: bool) -> bool:
        """A press and release on the start, left by the drag probe, has already been a click on it."""
        x, y = self.node(0)
        near = Box(x, y, 0, 0).grown(1.5 * self.reading.radius)
        if pressed:
            self.hands.perform(Drag(((x, y),), self.rest))
        self.park()
        if not (pressed and changed_share(self.fresh, self.grab(), near) > 0.1):
            self.begin("click")
        self.move(0, "click")
        self.park()
        self.done = int(self.shows(0, self.fresh))
        return bool(self.done)

    def park(self) -> None:
        """Off the figure, so that neither a hover effect nor a band passes for a drawn line."""
        box, sight = self.reading.box.grown(self.reading.radius), Box.of(self.fresh).grown(-2)
        corners = [(box.x + i * box.width, box.y + j * box.height) for i in (0, 1) for j in (0, 1)]
        x, y = min(corners, key=lambda corner: (not sight.holds(corner), math.dist(corner, self.node(1))))
        self.hands.perform(Hover((min(max(x, 2), sight.width), min(max(y, 2), sight.height))))
        self.hands.wait(0.12)

    def start(self) -> str:
        """Draw the first line: straight away in a way that has worked, and else by trying each, the profile's first."""
        known, given = self.habits.control, "control" in self.habits.given
        if known and (given or self.habits.notes.get("worked") == known):
            self.begin(known)
            self.move(0, known)
            if self.shows(0, self.fresh, 2 * _ANSWER):
                self.done = 1
                return known
            if given:
                raise _Stuck(f"the game ignores input: no line was drawn by {known}")
        dragged = False
        for control in sorted(CONTROLS, key=lambda control: control != known):
            if self.probe_click(dragged) if control == "click" else self.probe_drag(control):
                if control != known:
                    self.habits.forget()
                    self.hands.say(f"lines are drawn by {control}")
                self.habits.control = self.habits.notes["worked"] = control
                return control
            dragged = control != "click"
        raise _Stuck("the game ignores input: no line was drawn by dragging or clicking")

    def step(self, control: str) -> None:
        step, before = self.done, self.grab()
        again, last = self.trail.edges[step] in self.trail.edges[:step], step == len(self.trail.edges) - 1
        for attempt in range(3):
            self.move(step, "trace" if attempt == 2 and control == "drag" else control)
            shown = self.last_shows(before) if last else self.shows(step, before)
            # Not every game shows both passes of a twice line.
            if shown or self.puzzle.edges[self.trail.edges[step]].times > 1 and (again or attempt):
                if attempt and "pace" not in self.habits.given:
                    self.habits.pace = min(1.0, 2 * self.rest)
                return
            if control != "click" and last:
                break  # the button is up
        raise _Stuck(f"line {step + 1} of {len(self.trail.edges)} was not drawn")

    def draw(self, trail: Trail) -> Outcome:
        self.trail, self.done = trail, 0
        control = self.start()
        while self.done < len(trail.edges):
            self.hands.progress(self.done, len(trail.edges))
            self.step(control)
            self.done += 1
        self.hands.progress(self.done, len(trail.edges))
        self.hands.let_go()
        return self.judge()

    def judge(self) -> Outcome:
        """Every line was seen to take. It is a win unless the game now leaves some as they were, or takes them back."""
        complete = False
        for _ in range(8):
            self.hands.wait(0.06)
            changed = self.probes.changed(self.fresh, frame := self.grab())
            complete |= bool(changed.all())
        if not changed.any():
            raise _Stuck("the game took the stroke back")
        if changed.all():
            left = self.overlooked(frame)
        else:
            replaced = changed.mean() > 0.5 and changed_share(self.fresh, frame, self.reading.box) > 0.3
            left = 0 if complete or replaced else int((~changed).sum())
        if left:
            return Outcome("played, not confirmed", f"{left} line(s) look as they did before", self.done)
        return Outcome("cleared", "every line shows drawn", self.done)

    def overlooked(self, finished: Frame) -> int:
        """Lines that the first reading missed: they are in the finished figure, and have not changed at all."""
        found = self.hands.read(finished)
        if not isinstance(found, FigureReading) or not found.box.overlap(self.reading.box).area:
            return 0
        return int((Probes(found).change(self.fresh, finished) < _UNCHANGED).sum())

    def is_fresh(self) -> bool:
        """Some games undo a failed stroke by themselves."""
        for _ in range(12):
            if not self.probes.changed(self.fresh, self.grab()).any():
                return True
            self.hands.wait(0.1)
        return False

    def run(self) -> Outcome:
        trail = self.hands.solve(self.puzzle, Effort())
        if not isinstance(trail, Trail) or not trail.solvable:
            return Outcome("failed", f"the figure has no solution: {trail.reason}")
        for variant in range(1, _TRIES + 1):
            try:
                return self.draw(trail)
            except _Unseen:
                return Outcome("played, not confirmed", dialogs.UNSEEN, self.done)
            except _Stuck as stuck:
                reason = str(stuck)
            self.hands.let_go()
            if variant == _TRIES or (variant == 2 and not self.done):
                break
            if not self.is_fresh() and not (self.hands.reset() and self.is_fresh()):
                reason += ", and no way to reset the level is known (see --reset)"
                break
            self.hands.say(f"{reason}; trying another way")
            if self.done and "control" not in self.habits.given:
                self.habits.control = {"drag": "trace", "trace": "drag"}.get(self.habits.control or "")
            trail = self.other_trail(trail, variant)
        return Outcome("failed", reason, self.done)

    def other_trail(self, trail: Trail, variant: int) -> Trail:
        """If not even the first line took, the game may want the stroke to begin at the other end."""
        starts = [trail.path[-1], None] if not self.done else [self.puzzle.start]
        trails = (solve.solve(self.puzzle.model_copy(update={"start": start}), variant) for start in starts)
        return next(other for other in trails if other.solvable)


def play(reading: FigureReading, frame: Frame, hands: Hands) -> Outcome:
    return _Level(reading, frame, hands).run()
