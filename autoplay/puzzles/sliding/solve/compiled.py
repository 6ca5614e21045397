"""The one place that configures Numba."""

from collections.abc import Callable
from typing import Any, TypeVar, cast

import numba
import numpy as np

from autoplay.geometry import Array

Function = TypeVar("Function", bound=Callable[..., Any])


def kernel(function: Function) -> Function:
    """Compiled on first call, cached on disk where that is possible, and run without the GIL."""
    try:
        compiled = numba.njit(nogil=True, cache=True, error_model="numpy")(function)
    except RuntimeError:  # Numba found nowhere to keep its cache
        return cast(Function, numba.njit(nogil=True, error_model="numpy")(function))
    plain = numba.njit(nogil=True, error_model="numpy")(function)

    def call(*args: Any) -> Any:
        nonlocal compiled
        if compiled.signatures:
            return compiled(*args)
        try:
            return compiled(*args)
        except Exception:  # a damaged or full cache fails in many ways, all before the code runs
            if compiled is plain:
                raise
            compiled = plain
            return compiled(*args)

    return cast(Function, call)


def inline(function: Function) -> Function:
    """A helper that kernels call."""
    return cast(Function, numba.njit(error_model="numpy", no_cpython_wrapper=True)(function))


def neighbours(rows: int, cols: int) -> Array:
    """(cells, 4): the cell above, below, left and right, or -1. Direction d ^ 1 is the opposite of d."""
    grid = np.pad(np.arange(rows * cols, dtype=np.int32).reshape(rows, cols), 1, constant_values=-1)
    return np.stack([grid[:-2, 1:-1], grid[2:, 1:-1], grid[1:-1, :-2], grid[1:-1, 2:]], axis=2).reshape(-1, 4)
