"""What the desktop needs from each operating system. Places are in the pointer's own coordinates."""

from dataclasses import dataclass
from typing import Protocol

from autoplay.core.errors import DesktopError
from autoplay.core.geometry import Box
from autoplay.core.messages import msg
from autoplay.devices import Finding


@dataclass(frozen=True)
class Window:
    handle: int
    title: str
    box: Box  # the inside, without the title bar where the system tells them apart
    process: int = 0
    minimised: bool = False
    own_title: str | None = None  # where `title` has the program's name added

    @property
    def titles(self) -> tuple[str, ...]:
        return (self.title, self.own_title) if self.own_title else (self.title,)


class Unusable(DesktopError):
    """A fault of the machine. `doctor` tells the fault alone, and everyone else is sent to it."""

    def __init__(self, fault: str) -> None:
        self.fault = fault

    def __str__(self) -> str:
        return msg("{fault}; run `autoplay doctor`", fault=self.fault)


class System(Protocol):
    def windows(self) -> list[Window]:
        """Those with a title, topmost first."""

    def window(self, handle: int) -> Window | None:
        """None once it is closed."""

    def window_at(self, x: int, y: int) -> int | None:
        """The window that a click here would reach."""

    def is_dialog_of(self, handle: int, owner: int) -> bool: ...
    def focused(self) -> int | None: ...
    def bring_forward(self, handle: int) -> None: ...

    def pointer(self) -> tuple[int, int, bool]:
        """Its place, and whether the primary button is down."""

    def escape_down(self) -> bool: ...

    def findings(self, target: int | None = None) -> list[Finding]:
        """Permissions, scaling and the like, in general or for one window."""

    def close(self) -> None: ...
