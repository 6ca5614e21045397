"""The one place that configures Numba."""

from collections.abc import Callable
from typing import Any, TypeVar, cast

import numba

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
