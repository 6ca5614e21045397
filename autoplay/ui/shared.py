"""What every tab sees: named parts, each with a version, and a wait for the next change."""

import asyncio
import contextlib
import threading
from collections.abc import Callable, Mapping
from typing import Any

from autoplay.ui.words import as_json

_LONGEST_WAIT = 20  # seconds, after which a tab asks again


class Shared:
    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._version = 0
        self._parts: dict[str, tuple[int, Any]] = {}
        self._waiting: set[Callable[[], object]] = set()

    def publish(self, name: str, value: Any) -> None:
        """From any thread. None says that there is no such thing now."""
        value = as_json(value)
        with self._lock:
            self._version += 1
            self._parts[name] = self._version, value
            for wake in self._waiting:
                wake()

    async def since(self, version: int) -> Mapping[str, Any]:
        """The parts that are newer, as soon as there are any. Version -1 is answered at once."""
        changed = asyncio.Event()
        loop = asyncio.get_running_loop()

        def wake() -> None:
            loop.call_soon_threadsafe(changed.set)

        with self._lock:
            self._waiting.add(wake)
            is_up_to_date = version == self._version
        try:
            if is_up_to_date:
                with contextlib.suppress(TimeoutError):
                    await asyncio.wait_for(changed.wait(), _LONGEST_WAIT)
        finally:
            with self._lock:
                self._waiting.remove(wake)
        with self._lock:
            parts = {name: value for name, (age, value) in self._parts.items() if age > version}
            return {"version": self._version, "parts": parts}
