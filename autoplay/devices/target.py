"""Where the user said that the game is."""

from dataclasses import dataclass

from autoplay.core.errors import BadInput
from autoplay.core.geometry import Box
from autoplay.core.messages import msg


@dataclass(frozen=True)
class Target:
    """With nothing given, it is the whole desktop."""

    window: str | None = None  # part of a window's title, or with `browser` of a tab's
    region: Box | None = None
    url: str | None = None
    headless: bool = False
    phone: bool = False
    browser: str | None = None  # a DevTools address
    android: bool = False
    serial: str | None = None
    handle: int | None = None  # which of several windows with that title, for who has picked one from a list

    def __post_init__(self) -> None:
        if self.window is not None and self.region:
            raise BadInput(msg("give a window or a region, not both"))
        if len(named := self._named()) > 1:
            raise BadInput(msg("give {one} or {other}, not both", one=named[0], other=named[1]))
        if (self.headless or self.phone) and self.url is None:
            raise BadInput(msg("--headless and --phone go with --url"))
        if self.serial is not None and not self.android:
            raise BadInput(msg("--serial goes with --android"))

    def _named(self) -> list[str]:
        is_given = {
            "--window": self.window is not None and self.browser is None,
            "--region": self.region is not None,
            "--url": self.url is not None,
            "--browser": self.browser is not None,
            "--android": self.android,
        }
        return [flag for flag, given in is_given.items() if given]

    @property
    def is_given(self) -> bool:
        return bool(self._named())

    @property
    def is_desktop(self) -> bool:
        return self.url is None and self.browser is None and not self.android
