"""Hot loops, written once: plain Python for a small job, compiled by numba for a large one.

Starting numba takes longer than a whole handout, so it loads only when the arrays are big enough to repay it.
A kernel takes integers, flat integer arrays and named tuples of them, allocates nothing, and gives the same result
either way.
"""

from collections.abc import Callable
from contextlib import suppress
from functools import cache, wraps
from inspect import unwrap
from pickle import UnpicklingError
from typing import Any, ParamSpec, TypeVar, cast

import numpy as np

from tileart.runtime.feedback import progress
from tileart.runtime.instructions import teach_numba

Buffer = Any
"""A flat integer array: a NumPy array when compiled, and a memoryview, which Python indexes faster, when not."""

COMPILE_FROM = 50_000
"""The length of a kernel's first array from which it is compiled."""

_NEWEST_NUMBA_TRIED = (0, 68)
_Arguments = ParamSpec("_Arguments")
_Result = TypeVar("_Result")
_Function = TypeVar("_Function", bound=Callable[..., Any])
_unregistered: list[Callable[..., Any]] = []


def helper(function: _Function) -> _Function:
    """Mark a function that kernels call."""
    _unregistered.append(function)
    return function


def kernel(function: Callable[_Arguments, _Result], patience: int = 1) -> Callable[_Arguments, _Result]:
    """A kernel that does very little for each entry stays plain Python until its array is `patience` times as long."""

    @wraps(function)
    def run(*arguments: Any) -> Any:
        if len(arguments[0]) >= patience * COMPILE_FROM and (fast := _compile(function)):
            return fast(*arguments)
        plain: Callable[..., Any] = function
        return plain(*map(_as_views, arguments))

    return cast(Callable[_Arguments, _Result], run)


def compile_kernel(search: Callable[_Arguments, _Result]) -> Callable[_Arguments, _Result]:
    """A kernel compiled whatever the size of its arrays, for a search that has run long enough to repay it."""
    return cast(Callable[_Arguments, _Result], _compile(unwrap(search)) or search)


def is_numba_started() -> bool:
    """Whether numba has started already, so that compiled kernels cost little more."""
    return _compile.cache_info().currsize > 0


def _as_views(value: Any) -> Any:
    if isinstance(value, tuple):
        return type(value)(*map(_as_views, value))
    return value.data if isinstance(value, np.ndarray) else value


@cache
def _compile(function: Callable[..., Any]) -> Any:
    progress("preparing fast code, which is slow only the first time")
    try:
        from numba import njit
        from numba.extending import register_jitable
    except (ImportError, OSError):  # llvmlite raises the second when its library cannot load
        return None
    teach_numba()
    # Nothing here allocates, so it can all do without reference counting, which would triple a helper's cost.
    while _unregistered:
        register_jitable(_nrt=False, forceinline=True)(_unregistered.pop())
    uncached = njit(nogil=True, _nrt=False)(function)
    try:
        fast = njit(cache=True, nogil=True, _nrt=False)(function)
    except RuntimeError:  # no folder to keep the compiled code in
        return uncached
    _load_without_compiler(fast)

    def run(*arguments: Any) -> Any:
        nonlocal fast
        try:
            return fast(*arguments)
        except (EOFError, UnpicklingError, OSError):
            # A kernel raises none of these, so the cache is damaged or full. This clears it for the next run.
            with suppress(OSError):
                fast.recompile()
            fast = uncached
            return fast(*arguments)

    return run


def _load_without_compiler(dispatcher: Any) -> None:
    """numba readies its whole compiler before it loads stored code. That is most of its start, and of no use here.

    This reaches into numba, so it is done only up to the newest version that it has been tried with.
    """
    from numba import version_info

    if version_info.short <= _NEWEST_NUMBA_TRIED:
        with suppress(AttributeError):
            dispatcher._cache.load_overload = dispatcher._cache._load_overload
