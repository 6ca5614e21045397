"""The threads that searches run on."""

import functools
import os
from concurrent.futures import ThreadPoolExecutor

WORKERS = min(2, os.cpu_count() or 1)


@functools.cache
def pool() -> ThreadPoolExecutor:
    return ThreadPoolExecutor(WORKERS, thread_name_prefix="search")
