"""The threads that searches run on."""

import os
import threading
import time
from collections.abc import Callable, Sequence
from concurrent.futures import Future, ThreadPoolExecutor, wait
from typing import TypeVar

WORKERS = min(2, os.cpu_count() or 1)
_POLL = 0.05  # seconds

Value = TypeVar("Value")


class Cancelled(Exception):
    """Nobody waits for the answer any more."""


def side_by_side(
    jobs: Sequence[Callable[[], Value]], cancel: threading.Event, stop: Callable[[], None], deadline: float
) -> list[Value]:
    """Run each on a thread. `stop` makes them end, at the deadline or when the search is cancelled."""
    with ThreadPoolExecutor(len(jobs)) as pool:
        running: list[Future[Value]] = [pool.submit(job) for job in jobs]
        while (left := deadline - time.perf_counter()) > 0 and not cancel.is_set():
            if not wait(running, timeout=min(_POLL, left)).not_done:
                break
        stop()
    if cancel.is_set():
        raise Cancelled
    return [job.result() for job in running]
