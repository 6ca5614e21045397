"""The one place that configures Numba."""

from collections.abc import Callable
from typing import Any, TypeVar, cast

import numba
from llvmlite import ir
from numba.extending import intrinsic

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
        try:
            compiled.recompile()  # this empties the cache, so that the next run finds a sound one
            return compiled(*args)
        except Exception:
            compiled = plain
            return compiled(*args)

    return cast(Function, call)


@intrinsic  # type: ignore[misc, untyped-decorator]
def prefetch(_: Any, array: Any, item: Any) -> Any:
    """In a kernel: ask the processor for this item of a contiguous array, counted flat, ahead of its use."""

    def generate(context: Any, builder: Any, signature: Any, args: Any) -> None:
        data = context.make_array(array)(context, builder, args[0]).data
        address = builder.bitcast(builder.gep(data, [args[1]]), ir.IntType(8).as_pointer())
        word = ir.IntType(32)
        shape = ir.FunctionType(ir.VoidType(), [address.type, word, word, word])
        function = builder.module.declare_intrinsic("llvm.prefetch", [address.type], shape)
        builder.call(function, [address, word(0), word(3), word(1)])  # for reading, into all caches, as data

    return numba.void(array, numba.int64), generate
