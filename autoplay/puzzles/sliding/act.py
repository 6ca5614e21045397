"""Playing one board: learn the controls, send moves in bursts, and look after each burst."""

from __future__ import annotations

from itertools import product

from autoplay.errors import Resized
from autoplay.geometry import Frame
from autoplay.gestures import Tap
from autoplay.puzzles import dialogs
from autoplay.puzzles.kind import Effort, Hands, Outcome, Status
from autoplay.puzzles.pace import CAREFUL, Pacer
from autoplay.puzzles.sliding import rules
from autoplay.puzzles.sliding.controls import CONTROLS, POINTED, gesture
from autoplay.puzzles.sliding.read.numbers import BoardReading
from autoplay.puzzles.sliding.rules import Cells, Slides, Sliding
from autoplay.vision.compare import changed_share

_GLANCE = 0.012  # seconds between looks: under one frame of the game's
_ANSWER = 0.7  # for a game to show a move, until its own lag is known
_UNREADABLE = 4.0  # for a covered or busy board to come back
_MOST_STALLS, _MOST_LOSSES = 5, 60
_THINKING = 0.06  # of the time that the moves will take: about what more search saves


class _Over(Exception):
    """The level has ended in some other way than with a solved board in sight."""

    def __init__(self, detail: str, status: Status = "failed") -> None:
        self.detail, self.status = detail, status


def _slid(cells: Cells, cell: int, cols: int) -> Cells | None:
    beside = 0 <= cell < len(cells) and rules.distance(cell, cells.index(None), cols) == 1
    return rules.slide(cells, cell, cols) if beside else None


class _Level:
    pacer: Pacer  # made once the first moves have shown the game's lag

    def __init__(self, reading: BoardReading, frame: Frame, hands: Hands) -> None:
        self.reading, self.hands, self.habits = reading, hands, hands.habits
        self.cols, self.goal = reading.grid.cols, rules.goal_of(reading.puzzle)
        self.cells = rules.flatten(reading.puzzle.tiles)  # as last seen
        self.frame = self.last_plain = frame  # the last frame read, and the one before the latest moves
        self.shown: Cells | None = self.cells  # what the last frame showed
        self.route: list[int] = []  # the blank's, from where it is
        self.moves, self.ready = 0, 0.0  # moves seen to land; when the next gesture may go
        self.heeds_dialogs = True  # until what looked like one stays
        self.stalls = self.losses = 0  # bursts in a row that moved nothing; bursts that lost a move

    def look(self) -> Cells | None:
        frame = self.hands.grab()
        if frame.shape != self.frame.shape:
            raise Resized("the window was resized")
        if changed_share(self.frame, frame, self.reading.box):
            self.frame, self.shown = frame, self.reading.look_again(frame)
        return self.shown

    def watch(self, wanted: Cells | None, patience: float) -> Cells | None:
        """Look until the board shows `wanted`, or has shown something else for `patience`; None if it is unreadable."""
        began = since = self.hands.now()
        seen = self.look()
        while seen is None or seen != wanted:
            now = self.hands.now()
            if now - since > (patience if seen else max(patience, 0.8)) or now - began > _UNREADABLE:
                return seen
            self.hands.wait(_GLANCE)
            before, seen = seen, self.look()
            since = since if seen == before else self.hands.now()
        self.habits.lag = max(0.8 * self.habits.lag, self.hands.now() - began)
        return seen

    def settle(self, wanted: Cells | None, patience: float) -> Cells:
        """As `watch`, but find the board again if it has shifted, and wait out a passing cover."""
        deadline = self.hands.now() + _UNREADABLE
        while (seen := self.watch(wanted, patience)) is None:
            found = self.hands.read(frame := self.hands.grab())
            if isinstance(found, BoardReading) and self.is_same_board(found):
                self.reading, self.frame, self.shown = found, frame, rules.flatten(found.puzzle.tiles)
            if self.hands.now() > deadline:
                raise _Over("the board can no longer be read; if fast moves break this game, give a slow --pace")
        return seen

    def is_same_board(self, found: BoardReading) -> bool:
        """The same tiles at the same size, and so not the page's small example."""
        same_tiles = rules.goal_of(found.puzzle) == self.goal and found.grid.cols == self.cols
        return same_tiles and abs(found.box.width / self.reading.box.width - 1) < 0.25

    @property
    def patience(self) -> float:
        return min(2.0, 0.25 + 1.5 * self.habits.lag)

    def plan(self) -> None:
        puzzle = Sliding(tiles=rules.fold(self.cells, self.cols), board=self.reading.puzzle.board)
        steps = 1.5 * sum(rules.distance(cell, home, self.cols) for cell, home in enumerate(rules.homes(puzzle)))
        seconds = min(2.0, max(0.03, _THINKING * steps * (0.02 if self.habits.pace is None else self.habits.pace)))
        solution = self.hands.solve(puzzle, Effort(seconds, fewest="clicks" if self.habits.runs else "moves"))
        if not isinstance(solution, Slides) or not solution.solvable:
            raise _Over(f"the board has no solution: {solution.reason}")
        self.route = rules.blank_route(puzzle, solution.moves)

    def stops(self) -> list[int]:
        """The cells to aim at, in order."""
        return rules.run_ends(self.route) if self.habits.runs else self.route[1:]

    def arrive(self, seen: Cells) -> bool:
        """Take up the plan from this board if it lies along it, and plan anew if not. Returns whether it did."""
        cells = self.cells
        for index, cell in enumerate(self.route):
            cells = rules.slide(cells, cell, self.cols) if index else cells
            if cells == seen:
                self.cells, self.route, self.moves = seen, self.route[index:], self.moves + index
                self.hands.progress(self.moves, self.moves + len(self.route) - 1)
                return True
        self.cells = seen
        self.plan()
        return False

    def send(self, control: str, stops: list[int], pace: float) -> Cells:
        """Returns the board that these should leave."""
        cells = self.cells
        for cell in stops:
            self.hands.wait(self.ready - self.hands.now())
            self.ready = self.hands.now() + pace
            self.hands.perform(gesture(control, self.reading.grid, cells.index(None), cell, pace))
            cells = rules.slide(cells, cell, self.cols)
        return cells

    def focus(self) -> None:
        """Keys go to a browser's address bar until the page is clicked. The blank is safe to click."""
        self.hands.perform(Tap(self.reading.grid.cell(self.cells.index(None)).centre, 0.03))
        self.hands.wait(0.1)

    def probe(self, control: str, patience: float) -> str | None:
        """Make the solution's next move in this way. Returns the control that the game's answer shows, if any."""
        before, blank, cell = self.cells, *self.route[:2]
        wanted = self.send(control, [cell], CAREFUL)
        seen = self.finish(before, patience) if wanted == self.goal else self.watch(wanted, patience)
        seen = seen or self.settle(wanted, _ANSWER)
        self.arrive(seen)
        if control.startswith("keys") and seen == _slid(before, 2 * blank - cell, self.cols):
            return "keys" if control == "keys-reversed" else "keys-reversed"
        return control if seen == wanted else None

    def learn_control(self) -> None:
        """Try each way in turn, beginning with any that was believed. At worst one makes another legal move."""
        known = self.habits.control
        given = known if "control" in self.habits.given else None
        for slowly, control in product((1, 1.5), [given] if given else sorted(CONTROLS, key=lambda way: way != known)):
            found = self.probe(control, slowly * (0.25 if control == "hover" else _ANSWER))
            # A swipe begins with a press, so it also works in a click game that had missed the first click.
            if found == "swipe" != known and len(self.route) > 1:
                found = self.probe("click", _ANSWER) or found
            if found and found != known:
                if known:
                    self.habits.forget()
                self.habits.control = found
                self.hands.say(f"tiles move by {found}")
            if found or len(self.route) == 1:
                return
        raise _Over(f"the game ignores input: no tile moved after {given or 'hovering, clicks, swipes and arrow keys'}")

    def learn_runs(self, control: str) -> None:
        """Aim two tiles away, when the plan goes that way in any case."""
        self.hands.wait(self.patience / 2)
        self.last_plain = self.frame
        wanted = self.send(control, [self.route[2]], CAREFUL)
        if (seen := self.settle(wanted, self.patience)) != wanted and self.dialog() == "closed":
            seen = self.settle(wanted, self.patience)
        self.habits.runs = seen == wanted
        if self.arrive(seen) and self.habits.runs:
            self.hands.say("one move slides a whole run of tiles")
            self.plan()

    def dialog(self) -> str:
        state = dialogs.wait_out(self.hands, self.last_plain, self.reading.box) if self.heeds_dialogs else "none"
        self.heeds_dialogs &= state != "open"
        return state

    def finish(self, before: Cells, patience: float) -> Cells | None:
        """Watch after the last move, which many games answer by covering the board or dealing another."""
        self.hands.let_go()
        if (seen := self.watch(self.goal, patience)) == before:
            if (dialog := self.dialog()) == "open":
                raise _Over(dialogs.UNSEEN, "played, not confirmed")
            seen = self.watch(self.goal, patience) if dialog == "closed" else seen
        if seen is None:
            gone = changed_share(self.last_plain, self.frame, self.reading.box) > 0.02
        else:
            misplaced = sum(a != b for a, b in zip(seen, self.goal, strict=True))
            gone = seen != before and misplaced > max(self.reading.grid.rows, self.cols)
        if gone:
            self.moves += len(self.route) - 1
            raise _Over("the board was replaced or covered after the last move", "cleared")
        return seen

    def moves_before_a_run(self, control: str) -> int | None:
        """While it is not known whether runs slide: how far off the plan's first one is, short of the last move."""
        if self.habits.runs is not None or control not in POINTED:
            return None
        route = self.route
        return next((i for i in range(len(route) - 3) if route[i + 2] - route[i + 1] == route[i + 1] - route[i]), None)

    def recover(self, moved: bool) -> None:
        """After a burst that did not all land: slow down, then doubt the runs, then the control, then give up."""
        if self.dialog() == "closed":  # a lost click made the next one illegal, and the game objected
            self.arrive(self.settle(self.cells, 0.1))
        self.stalls, self.losses = 0 if moved else self.stalls + 1, self.losses + 1
        if moved or self.stalls == 2:
            self.pacer.lost()
            self.hands.say("a move was lost; going on from what the board shows")
        if self.stalls >= _MOST_STALLS or self.losses > _MOST_LOSSES:
            raise _Over("the game ignores input" if self.stalls else "the game keeps losing moves")
        if self.stalls == 2 and self.habits.runs and "runs" not in self.habits.given:
            self.habits.runs = None
        if self.stalls == 3:
            self.learn_control()
            self.pacer = Pacer(self.habits)

    def burst(self, control: str, limit: int | None) -> None:
        (pace, most), stops, before = self.pacer.next(), self.stops(), self.cells
        # The last move goes alone: a board that vanishes is a win only if all before it had landed.
        stops = stops[: max(1, min(most, limit or most, len(stops) - 1))]
        self.last_plain = self.frame
        wanted = self.send(control, stops, pace)
        seen = self.finish(before, self.patience) if wanted == self.goal else self.settle(wanted, self.patience)
        if seen is None:
            raise _Over("the board could not be read after the last move", "played, not confirmed")
        self.arrive(seen)
        if seen == wanted:
            self.pacer.landed(len(stops))
            self.stalls = 0
        else:
            self.recover(moved=seen != before)

    def run(self) -> None:
        """Returns once the board shows solved."""
        self.plan()
        self.arrive(self.settle(self.cells, 0.1))  # thinking took time
        self.last_plain = self.frame
        if self.habits.control and self.habits.control.startswith("keys"):
            self.focus()
        if not self.habits.control and self.cells != self.goal:
            self.learn_control()
        self.pacer = Pacer(self.habits, max(0.05, 1.2 * self.habits.lag))
        while self.cells != self.goal:
            control = self.habits.control or "click"
            if (ahead := self.moves_before_a_run(control)) == 0:
                self.learn_runs(control)
            else:
                self.burst(control, ahead)


def play(reading: BoardReading, frame: Frame, hands: Hands) -> Outcome:
    level = _Level(reading, frame, hands)
    try:
        level.run()
    except _Over as over:
        return Outcome(over.status, over.detail, level.moves)
    return Outcome("cleared", "the board shows solved", level.moves)
