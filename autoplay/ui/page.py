"""All that the routes work on."""

import threading
from collections.abc import Callable

from autoplay.player.records.problem import Part, Problem
from autoplay.ui.desk import Desk
from autoplay.ui.fixer import Fixer
from autoplay.ui.runs import Runs
from autoplay.ui.shared import Shared
from autoplay.ui.teaching import Teaching


class Page:
    def __init__(self, without_address: Callable[[str], str] = str) -> None:
        self.without_address = without_address  # it is on the clipboard of whoever copied it, so it gets pasted
        self.shared = Shared()
        self.problem = Problem()
        self.desk = Desk(self.shared, self.problem)
        self.fixer = Fixer(self.shared, self.desk)
        self.runs = Runs(self.shared, self.problem, self.desk)
        self.teaching = Teaching(self.shared, self.desk)
        self.listing: tuple[int, list[Part]] = 0, []  # the parts of the archive as last shown, with a number
        self.done = threading.Event()  # set it to end the server
