"""Hot loops, written once: plain Python for a small job, compiled by numba for a large one.

Starting numba takes longer than a whole handout, so it loads only when the arrays are big enough to repay it.
A kernel takes flat integer arrays and integers, allocates nothing, and gives the same result either way.
"""

from collections.abc import Callable
from functools import cache, wraps
from typing import Any, ParamSpec, TypeVar, cast

import numpy as np

from tileart.feedback import progress

Buffer = Any
"""A flat integer array: a NumPy array when compiled, and a memoryview, which Python indexes faster, when not."""

COMPILE_FROM = 50_000
"""The length of a kernel's first array from which it is compiled."""

_Arguments = ParamSpec("_Arguments")
_Result = TypeVar("_Result")
_Function = TypeVar("_Function", bound=Callable[..., Any])
_unregistered: list[Callable[..., Any]] = []


def helper(function: _Function) -> _Function:
    """Mark a function that kernels call."""
    _unregistered.append(function)
    return function


def kernel(function: Callable[_Arguments, _Result]) -> Callable[_Arguments, _Result]:
    @wraps(function)
    def run(*arguments: Any) -> Any:
        if len(arguments[0]) >= COMPILE_FROM and (compiled := _compile(function)):
            return compiled(*arguments)
        plain: Callable[..., Any] = function
        return plain(*(value.data if isinstance(value, np.ndarray) else value for value in arguments))

    return cast(Callable[_Arguments, _Result], run)


@cache
def _compile(function: Callable[..., Any]) -> Any:
    progress("preparing for a large grid")
    try:
        from numba import njit
        from numba.extending import register_jitable
    except ImportError:
        return None
    while _unregistered:
        # Helpers allocate nothing, so they can do without reference counting, which would triple their cost.
        register_jitable(_nrt=False, forceinline=True)(_unregistered.pop())
    try:
        return njit(cache=True, nogil=True)(function)
    except RuntimeError:  # no folder to keep the compiled code in
        return njit(nogil=True)(function)
