"""Kernels: hot loops that are written once, and run as plain Python for a small job or compiled for a large one.

Starting numba, the compiler, takes longer than drawing a whole page. So it is imported only for a job that repays it:

- A function marked `@kernel` is compiled when its first array is long.
- A search can run long on small arrays. Its caller counts the work, and switches to `compile_kernel(search)`.
- Many short searches add up, which `compile_once_repaid(search)` notices.
- A function that kernels call is marked `@helper`, and is compiled into them.

A kernel takes integers, flat arrays of numbers and named tuples of them, and must give the same result either way. It
allocates nothing, so its caller hands it any scratch space. To keep a number between calls, it needs an array too.

Compiled code is cached on disk. numba does not notice an edit to a helper in another file, so delete the `*.nbi` and
`*.nbc` files after one.
"""

import time
from collections.abc import Callable
from contextlib import suppress
from functools import cache, wraps
from inspect import unwrap
from pickle import UnpicklingError
from typing import Any, ParamSpec, TypeVar, cast

import numpy as np

from tileart.runtime.feedback import progress
from tileart.runtime.instructions import register_instructions

Buffer = Any
"""A flat array: a NumPy array when compiled, and a memoryview, which Python indexes faster, when not."""

COMPILE_FROM = 50_000
"""The length of a kernel's first array from which it is compiled."""

_SECONDS_TO_START = 0.2
_OLDEST_TESTED_NUMBA = (0, 60)
_NEWEST_TESTED_NUMBA = (0, 68)

_Arguments = ParamSpec("_Arguments")
_Result = TypeVar("_Result")
_Function = TypeVar("_Function", bound=Callable[..., Any])

_unregistered_helpers: list[Callable[..., Any]] = []


def helper(function: _Function) -> _Function:
    """Mark a function that kernels call. Python can still call it as it is."""
    _unregistered_helpers.append(function)
    return function


def kernel(function: Callable[_Arguments, _Result], threshold_factor: int = 1) -> Callable[_Arguments, _Result]:
    """Make a function run compiled when its first argument is a long array, and as plain Python otherwise.

    The array must be `threshold_factor` times `COMPILE_FROM` long. Raise that if little is done for each entry.
    """

    @wraps(function)
    def run(*arguments: Any) -> Any:
        if len(arguments[0]) >= threshold_factor * COMPILE_FROM and (compiled := _compile(function)):
            return compiled(*arguments)
        plain: Callable[..., Any] = function
        return plain(*map(_as_memoryviews, arguments))

    return cast(Callable[_Arguments, _Result], run)


def compile_kernel(function: Callable[_Arguments, _Result]) -> Callable[_Arguments, _Result]:
    """The compiled form of a kernel, whatever the size of its arrays. Without numba, this is the kernel itself."""
    return cast(Callable[_Arguments, _Result], _compile(unwrap(function)) or function)


def compile_once_repaid(function: Callable[_Arguments, _Result]) -> Callable[_Arguments, _Result]:
    """A kernel that runs as it is until its calls have together taken as long as numba takes to start."""
    seconds_spent = 0.0

    def run(*arguments: _Arguments.args, **keywords: _Arguments.kwargs) -> _Result:
        nonlocal seconds_spent
        if seconds_spent > _SECONDS_TO_START or is_numba_started():
            return compile_kernel(function)(*arguments, **keywords)
        started = time.thread_time()
        result = function(*arguments, **keywords)
        seconds_spent += time.thread_time() - started
        return result

    return run


def is_numba_started() -> bool:
    """Whether some kernel has asked for numba already, so that compiling another costs little."""
    return _compile.cache_info().currsize > 0


def _as_memoryviews(value: Any) -> Any:
    """The argument with each of its arrays replaced by a view of the same memory."""
    if isinstance(value, tuple):
        return type(value)(*map(_as_memoryviews, value))
    return value.data if isinstance(value, np.ndarray) else value


@cache
def _compile(function: Callable[..., Any]) -> Any:
    """The function as numba runs it, or None if there is no numba. The real work is done at its first call."""
    progress("preparing fast code, which is slow only the first time")
    try:
        from numba import njit
        from numba.extending import register_jitable
    except (ImportError, OSError):  # llvmlite raises the second when its library cannot load
        return None

    register_instructions()
    private_options = _private_options()
    while _unregistered_helpers:
        register_jitable(forceinline=True, **private_options)(_unregistered_helpers.pop())

    uncached = njit(nogil=True, **private_options)(function)
    try:
        dispatcher = njit(cache=True, nogil=True, **private_options)(function)
    except RuntimeError:  # no folder to keep the compiled code in
        return uncached
    _load_without_compiler(dispatcher)

    def run(*arguments: Any) -> Any:
        nonlocal dispatcher
        try:
            return dispatcher(*arguments)
        except (EOFError, UnpicklingError, OSError):
            # A kernel raises none of these, so the cache is damaged or full. This clears it for the next run.
            with suppress(OSError):
                dispatcher.recompile()
            dispatcher = uncached
            return dispatcher(*arguments)

    return run


# The two functions at the end hold all of tileart's uses of numba's private names. Both only save time.


def _is_tested_numba() -> bool:
    """Whether this release of numba is known to have the private names. Any other is used by its public API alone."""
    from numba import version_info

    return bool(_OLDEST_TESTED_NUMBA <= version_info.short <= _NEWEST_TESTED_NUMBA)


def _private_options() -> dict[str, bool]:
    """Options that turn off reference counting. Kernels allocate nothing, and it would triple a helper's cost."""
    return {"_nrt": False} if _is_tested_numba() else {}


def _load_without_compiler(dispatcher: Any) -> None:
    """Have cached code loaded directly. numba would first ready its whole compiler, which is most of its start-up."""
    if _is_tested_numba():
        with suppress(AttributeError):  # under NUMBA_DISABLE_JIT, it is a plain function with no cache
            dispatcher._cache.load_overload = dispatcher._cache._load_overload
